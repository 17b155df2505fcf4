"""What may be about something else is left by a write, and the reply says so."""

import pytest

from vault_memory import Conflict, VaultError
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


def test_a_row_in_context_is_not_renamed_with_a_project_of_its_name(vault):
    tools = "# Tools\n\n| Tool | Used for |\n|---|---|\n| Atlas | Our bank |\n"
    vault.lay({HOT: "## Projects\n\n- **Atlas** — Website relaunch\n", "memory/context/tools.md": tools})
    vault.write(rename.rename, "Atlas", "Orion")
    assert (vault.text("memory/context/tools.md"), "**Orion**" in vault.text(HOT)) == (tools, True)


@pytest.mark.parametrize(
    "row", ["tsp, tbsp | a teaspoon; a tablespoon", "tsp / DR | small, large", "tsp, k | tea spoon, knit stitch"]
)
def test_one_of_two_terms_in_a_row_is_not_replaced(vault, row):
    vault.lay({GLOSSARY: f"{HEADER}| {row} |\n"})
    with pytest.raises(VaultError, match="together"):
        vault.write(remember.term, "tsp", "5 ml", replace=True)


@pytest.mark.parametrize(
    ("files", "kept"),
    [
        ({GLOSSARY: f"{HEADER}| ETA, ETD | when it lands, else leaves |\n"}, "else leaves"),
        ({GLOSSARY: "PSR: status\n\nETA: arrival time\nask Ada if unsure\n"}, "ask Ada"),
        ({GLOSSARY: f"{HEADER}| ETA | Greek letter |\n", HOT: "## Terms\n\n- **ETA** — arrival\n"}, "Greek letter"),
    ],
)
def test_what_may_not_be_the_replaced_meaning_goes_to_the_trash(vault, files, kept):
    vault.lay(files).write(remember.term, "ETA", "due time", replace=True)
    assert kept in vault.text(".trash/eta.md")


@pytest.mark.parametrize(
    ("fields", "new"),
    [
        ("- Email (home): a@home.example\n- Email (work): a@old.example\n", {"contact": "a@new.example"}),
        ("- Phone: 555 0101\n- Mobile: 555 0102\n", {"contact": "555 0103"}),
        ("- Position: goalkeeper\n- Occupation: nurse\n", {"role": "midwife"}),
    ],
)
def test_of_two_fields_that_may_be_meant_neither_is_replaced(vault, fields, new):
    vault.lay({ANN: f"# Ann Lee\n\n{fields}"})
    with pytest.raises(VaultError, match=r"may be “.*” or “"):
        vault.write(remember.person, "Ann Lee", replace=True, **new)


def test_a_number_that_an_address_replaces_is_kept(vault):
    vault.lay({ANN: "# Ann Lee\n\n**Contact:** 555 0101\n"})
    vault.write(remember.person, "Ann Lee", contact="a@new.example", replace=True)
    assert "Was listed as: 555 0101" in vault.text(ANN)


@pytest.mark.parametrize(
    ("header", "cell", "new", "told"),
    [
        ("Mobile", "555 0101", "555 0202", "in the place of “555 0101”"),
        ("Slack", "@ann", "@annlee", "“@ann” stays too"),
        ("Notes", "via a@old.example", "a@new.example", "“a@old.example” stays too"),
    ],
)
def test_a_contact_in_a_row_is_corrected_or_said_to_stay(vault, header, cell, new, told):
    vault.lay({HOT: f"## People\n\n| Name | Role | {header} |\n|---|---|---|\n| Ann Lee | CFO | {cell} |\n"})
    assert told in vault.write(remember.person, "Ann Lee", contact=new, replace=True).summary
    assert (cell in vault.text(HOT)) == ("stays" in told)


def test_aliases_deep_in_a_document_are_not_its_own(vault):
    vault.lay({"memory/context/agents.md": "# Agents\n\nSix of them.\n\n## Running one\n\nAliases: `ops`, `lab`\n"})
    assert "ops" not in vault.match("Agents").aliases


def test_an_old_name_is_dropped_with_its_handle(vault):
    vault.write(remember.person, "Sam Ortiz", role="CFO")
    vault.write(rename.rename, "Sam Ortiz", "Sam Vale")
    vault.write(forget.forget, "Sam Vale", "Sam Ortiz")
    assert "ortiz" not in vault.text("memory/people/sam-vale.md").lower()
