import ast
import re
from pathlib import Path

import pytest

import vault_memory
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


def test_no_error_from_below_the_ways_in_names_a_flag():
    package = Path(vault_memory.__file__).parent
    below = [path for path in package.rglob("*.py") if "interfaces" not in path.relative_to(package).parts]
    nodes = [node for path in below for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    raised = [ast.unparse(node) for node in nodes if isinstance(node, ast.Raise)]
    assert len(raised) > 100
    assert [text for text in raised if FLAG.search(text)] == []
