"""A column that gives the meaning only for want of a better keeps its own sense."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember
from vault_memory.hotcache import pins

HOT, GLOSSARY = "CLAUDE.md", "memory/glossary.md"
HEADER = "| Term | Meaning |\n|---|---|\n"


def test_a_meaning_is_not_written_over_a_column_that_was_only_guessed(vault):
    vault.lay({GLOSSARY: "| Status | Source | Tone |\n|---|---|---|\n| Shipped | has left | success |\n"})
    with pytest.raises(VaultError, match="“Tone” where a meaning would be"):
        vault.write(remember.term, "Shipped", "left the depot", replace=True)


def test_an_address_does_not_become_a_role(vault):
    vault.lay({HOT: "## People\n| Name | Email |\n|---|---|\n| Ann Lee | old@example.com |\n"})
    vault.write(remember.person, "Ann Lee", contact="new@example.com", replace=True)
    assert "**Role:**\n" in vault.text("memory/people/ann-lee.md")


@pytest.mark.parametrize("header", ["Category | Count", "Status | Next step", "Type | Price"])
def test_a_table_whose_meaning_is_only_guessed_takes_none(vault, header):
    table = f"## Terms\n| Code | {header} |\n|---|---|---|\n| HW | heavy wares | 10 or more |\n"
    with pytest.raises(VaultError, match="where a meaning would be"):
        vault.lay({GLOSSARY: table}).write(remember.term, "HW", "home wares", replace=True)
    vault.write(remember.term, "SW", "soft wares")
    assert vault.text(GLOSSARY).startswith(f"{table}\n")


@pytest.mark.parametrize(
    ("kind", "header", "field"),
    [("People", "Name | Birthday | Allergies", "role"), ("Projects", "Project | Deadline | Client", "background")],
)
def test_a_hot_column_that_holds_something_else_keeps_its_sense(vault, kind, header, field):
    vault.lay({HOT: f"## {kind}\n| {header} |\n|---|---|---|\n| Ann Lee | May 3 | Tern |\n", GLOSSARY: HEADER})
    vault.write(remember.person if kind == "People" else remember.project, "Bo Lind", **{field: "new"}, hot=True)
    assert vault.text(HOT).endswith("| Bo Lind |  |  |\n")
    vault.write(pins.pin, "Ann Lee", deep=True)
    assert f"{header.split()[-1]}: Tern" in vault.text(f"memory/{kind.lower()}/ann-lee.md")


def test_a_table_of_slugs_is_not_one_of_people(vault):
    table = "## Mockups\n| Slug | Brand |\n|---|---|\n| bright-dental | Bright Dental |\n"
    vault.lay({HOT: table, "memory/projects/bright-dental.md": "# Bright Dental\n"})
    assert vault.match("Bright Dental").kind == "project"


def test_a_meaning_of_two_cells_goes_to_the_trash(vault):
    row = "| Norvik | Warehouse | Key is with Bo |\n"
    vault.lay({GLOSSARY: f"| Name | Type | Notes |\n|---|---|---|\n{row}"})
    vault.write(remember.term, "Norvik", "Office", replace=True)
    assert vault.text(".trash/norvik.md") == row


@pytest.mark.parametrize(
    ("kind", "header"),
    [("people", "Who | Assistant"), ("people", "Who | Ask about"), ("projects", "Name | Replaced by")],
)
def test_the_only_other_column_keeps_its_header_too(vault, kind, header):
    vault.lay({HOT: f"## {kind}\n| {header} |\n|---|---|\n| Kestrel | the Heron |\n", GLOSSARY: HEADER})
    vault.write(remember.person if kind == "people" else remember.project, "Kestrel", note="hello")
    assert "Heron" not in vault.text(f"memory/{kind}/kestrel.md")
    vault.write(pins.pin, "Kestrel", deep=True)
    assert f"{header.partition('| ')[2]}: the Heron" in vault.text(f"memory/{kind}/kestrel.md")


def test_what_a_term_is_not_is_no_place_for_its_meaning(vault):
    vault.lay({HOT: "## Terms\n| Term | Not to be confused with |\n|---|---|\n| ARR | MRR |\n"})
    with pytest.raises(VaultError, match="where a meaning would be"):
        vault.write(remember.term, "ARR", "annual revenue", replace=True)


@pytest.mark.parametrize("blank", ["", "-", "—", "TBD"])
def test_the_next_cell_does_not_stand_in_for_a_missing_meaning_which_is_filled_in(vault, blank):
    table = (
        "| Term | Meaning | Not to be confused with |\n|---|---|---|\n| PSR | report | pension |\n| {} | {} | sync |\n"
    )
    assert vault.lay({GLOSSARY: table.format("DSX", blank)}).result("DSX").status == "unknown"
    outcome = vault.write(remember.term, "DSX", "dock sheet", aliases=["DS2"], replace=True)
    assert outcome.summary == "Remembered DSX = dock sheet"
    assert vault.text(GLOSSARY) == table.format("DSX, DS2", "dock sheet")


@pytest.mark.parametrize("word", ["Unknown", "None", "todo", "TBD (ask Ivo)"])
def test_a_word_that_may_be_a_meaning_is_not_written_over(vault, word):
    vault.lay({GLOSSARY: f"{HEADER}| UNK | {word} |\n"}).write(remember.term, "UNK", "a token")
    assert vault.text(GLOSSARY) == f"{HEADER}| UNK | {word} |\n| UNK | a token |\n"


@pytest.mark.parametrize(
    ("header", "cells", "meaning"),
    [
        ("Role | Manager", " | Bo Tran", ""),
        ("Role | Company", "- | Tarvek", "Tarvek"),
        ("Role | Notes", " | runs the dock", "runs the dock"),
        ("Manager | Phone", "Bo Tran | 555", "Manager: Bo Tran"),
        ("Manager | Phone", " | 555", "Phone: 555"),
    ],
)
def test_a_cell_that_is_no_role_is_never_told_or_pinned_as_one(vault, header, cells, meaning):
    vault.lay({"memory/people.md": f"| Name | {header} |\n|---|---|---|\n| Fay Orr | {cells} |\n"})
    assert vault.match("Fay Orr").meaning == meaning
    vault.write(pins.pin, "Fay Orr")
    assert vault.text(HOT).endswith(f"| Fay Orr | {meaning} |\n")


def test_nothing_is_written_into_a_formula_that_a_bar_parts(vault):
    vault.lay({GLOSSARY: f"{HEADER}| NB | uses $P(a|b)$ naively |\n| Fee | $5 |\n"})
    with pytest.raises(VaultError, match="inside a formula"):
        vault.write(remember.term, "NB", "naive Bayes", replace=True)
    assert vault.write(remember.term, "Fee", "$6", replace=True).applied
