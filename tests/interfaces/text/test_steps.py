import re

import pytest

from vault_memory.errors import Conflict, Questions, Step
from vault_memory.interfaces.text.steps import AGENT, PAGE, for_agent, for_page, for_terminal

FLAG = re.compile(r"(?:^|[\s`(])--[a-z]{2,}")


def test_each_way_in_words_the_next_step_its_own_way():
    error = Conflict("cal is already “calibration”.", Step.REPLACE)
    assert [wording(error).removeprefix(error.cause) for wording in (str, for_terminal, for_agent, for_page)] == [
        " To change it, have it replaced.",
        " To change it, add --replace.",
        " To change it, set replace.",
        " To change it, edit that entry.",
    ]


def test_the_users_words_stay_text_in_a_command_and_in_a_cause():
    error = Conflict("{x} is already “--handle”.", Step.REPLACE_TERM, name="{x}", meaning="it's $HOME")
    assert for_terminal(error).endswith("""remember term '{x}' 'it'"'"'s $HOME' --replace""")
    assert for_page(Questions([error, Conflict("Who?")])) == "{x} is already “--handle”. Dismiss it, or edit that entry. Who?"  # fmt: skip


@pytest.mark.parametrize("words", [{}, AGENT, PAGE])
def test_only_the_terminal_is_told_of_flags(words):
    assert [step for step in Step if FLAG.search(words.get(step, step.value))] == []
