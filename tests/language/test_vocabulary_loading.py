import pytest

from vault_memory.language import roles, vocabulary


@pytest.mark.parametrize("load", [vocabulary._phrases, roles._groups])
def test_the_short_list_has_every_phrase_that_ascii_words_can_spell(load):
    whole, short = load(False), load(True)
    spelled = {phrase: groups for phrase, groups in whole.items() if phrase.isascii()}
    assert spelled.items() <= short.items()
    assert len(short) < len(whole)
