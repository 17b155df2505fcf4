"""A line about several people is not written to as if it were about one."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import forget, remember
from vault_memory.hotcache import pins

HOT, GLOSSARY = "CLAUDE.md", "memory/glossary.md"


def test_two_people_who_are_given_one_team_as_their_name_are_not_written_as_one(vault):
    hot = "## People\n| Who | Role |\n|---|---|\n| Ilka | nights |\n| Renz | nights |\n"
    vault.lay({HOT: hot, GLOSSARY: "| Nickname | Person |\n|---|---|\n| Ilka | Planta Sur |\n| Renz | Planta Sur |\n"})
    for edit in (forget.forget, lambda draft, name: pins.pin(draft, name, deep=True)):
        with pytest.raises(VaultError, match="may be two people"):
            vault.write(edit, "Ilka")


@pytest.mark.parametrize(
    "edit", [forget.forget, lambda draft, name: remember.person(draft, name, role="CFO", replace=True)]
)
def test_a_line_about_several_people_is_not_rewritten_for_one(vault, edit):
    vault.lay({HOT: "## People\n| Who | Role |\n|---|---|\n| Ilka Dunn, Renz Fox | sales |\n"})
    with pytest.raises(VaultError, match="several people"):
        vault.write(edit, "Ilka Dunn")


def test_a_row_with_another_first_name_goes_to_the_trash(vault):
    vault.lay({HOT: "## People\n| Who | Role |\n|---|---|\n| Ilka, Renz | sales |\n"})
    assert "(also Renz)" in vault.write(forget.forget, "Ilka").summary
    assert vault.text(".trash/ilka.md") == "| Ilka, Renz | sales |\n"


def test_a_team_in_the_place_of_a_full_name_joins_nobody(vault):
    vault.lay({GLOSSARY: "| Nickname | Person |\n|---|---|\n| Ilka | Ventas ACM |\n| Renz | Ventas ACM |\n"})
    vault.write(forget.forget, "Ilka")
    assert (vault.match("Renz").name, vault.match("Renz").meaning) == ("Renz", "Ventas ACM")


def test_a_line_about_several_people_keeps_none_of_them_hot(vault):
    context = {"memory/context/me.md": "## People\n- **Ilka Dunn, Renz Fox** — analysts\n"}
    vault.lay({HOT: "## People\n| Who | Role |\n|---|---|\n| Ilka Dunn | buyer |\n", **context})
    vault.write(pins.pin, "Ilka Dunn", deep=True)
    assert "Renz" not in vault.text("memory/people/ilka-dunn.md") and vault.match("Ilka Dunn").meaning == "buyer"


def test_a_row_that_lists_people_is_not_the_first_ones(vault):
    hot = "## People\n| Who | Role |\n|---|---|\n| Legal | Dana Fuller (EU), Eric Nolan |\n"
    vault.lay({HOT: hot, "memory/people/dana-fuller.md": "# Dana Fuller\n**Role:** counsel\n"})
    vault.write(remember.person, "Dana Fuller", role="CTO", replace=True)
    assert vault.text(HOT) == hot and vault.match("Dana Fuller").meaning == "CTO"


@pytest.mark.parametrize("said", ["Acme Robotics, sales lead", "Sue Park (wife), teacher"])
def test_a_name_that_only_opens_a_row_does_not_become_an_alias(vault, said):
    vault.lay({HOT: f"## People\n| Who | Role |\n|---|---|\n| Cy | {said} |\n"}).write(pins.pin, "Cy", deep=True)
    assert (vault.match("Cy").aliases, vault.match("Cy").meaning) == ([], said)
