"""What may be about something else is left by a write, and the reply says so."""

import pytest

from vault_memory import Conflict
from vault_memory.edit import forget, remember, rename

HOT, GLOSSARY = "CLAUDE.md", "memory/glossary.md"
ANN, ATLAS = "memory/people/ann-lee.md", "memory/projects/atlas.md"
HEADER = "| Term | Meaning |\n|---|---|\n"


@pytest.mark.parametrize(
    ("meaning", "name"), [("the map server", "Atlas"), ("new billing", "Orion"), ("codename for Q3", "Orion")]
)
def test_a_term_is_renamed_with_a_project_only_if_it_tells_of_that(vault, meaning, name):
    vault.lay({GLOSSARY: f"{HEADER}| Atlas | {meaning} |\n", ATLAS: "# Atlas\n\nBilling rewrite.\n"})
    summary = vault.write(rename.rename, "Atlas", "Orion").summary
    assert vault.text(GLOSSARY) == f"{HEADER}| {name} | {meaning} |\n"
    assert ("keeps its name" in summary) == (name == "Atlas")


def test_a_rename_by_another_name_gives_both(vault):
    vault.lay({GLOSSARY: f"{HEADER}| PG / postgres | our database |\n"})
    assert vault.write(rename.rename, "postgres", "DB").summary == "Renamed PG (also postgres) to DB"


def test_a_term_and_a_person_of_one_name_are_a_question(vault):
    vault.lay({GLOSSARY: f"{HEADER}| Ada | a language |\n", "memory/people/ada.md": "# Ada\n\n**Role:** CFO\n"})
    with pytest.raises(Conflict, match=r"Ada \(a language\); Ada \(CFO\)"):
        vault.write(forget.forget, "Ada")
    vault.write(forget.forget, "Ada (CFO)")
    assert vault.match("Ada").meaning == "a language" and "CFO" in vault.text(".trash/ada.md")


@pytest.mark.parametrize(("line", "stays"), [("Book through her assistant Tim.", True), ("Likes calls.", False)])
def test_a_number_under_a_line_about_someone_else_is_not_replaced(vault, line, stays):
    vault.lay({ANN: f"# Ann Lee\n\n- {line}\n- Phone: 555 010 2233\n"})
    vault.write(remember.person, "Ann Lee", contact="555 010 9999", replace=True)
    assert "555 010 9999" in vault.text(ANN)
    assert (f"- {line}\n- Phone: 555 010 2233\n" in vault.text(ANN)) == stays


def test_a_role_within_a_sentence_is_said_to_stay(vault):
    vault.lay({ANN: "# Ann Lee\n\nShe joined as [role:: analyst] in May.\n"})
    assert "“analyst” stays too" in vault.write(remember.person, "Ann Lee", role="CFO", replace=True).summary


def test_a_status_within_a_row_is_said_to_stay(vault):
    hot = "## Projects\n\n| Name | What |\n|---|---|\n| Atlas | Billing, paused since March |\n"
    vault.lay({HOT: hot, ATLAS: "# Atlas\n\n**Status:** paused\n"})
    assert "since March” stays too" in vault.write(remember.project, "Atlas", status="active", replace=True).summary
