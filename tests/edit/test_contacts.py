"""A new number or address takes the place of the person's own, and of no other."""

import re

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember

HOT, GLOSSARY = "CLAUDE.md", "memory/glossary.md"
ANN, ATLAS = "memory/people/ann-lee.md", "memory/projects/atlas.md"
HEADER = "| Term | Meaning |\n|---|---|\n"


@pytest.mark.parametrize(("line", "stays"), [("Book through her assistant Tim.", True), ("Likes calls.", False)])
def test_a_number_under_a_line_about_someone_else_is_not_replaced(vault, line, stays):
    vault.lay({ANN: f"# Ann Lee\n\n- {line}\n- Phone: 555 010 2233\n"})
    vault.write(remember.person, "Ann Lee", contact="555 010 9999", replace=True)
    assert "555 010 9999" in vault.text(ANN)
    assert (f"- {line}\n- Phone: 555 010 2233\n" in vault.text(ANN)) == stays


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


@pytest.mark.parametrize(("new", "stays"), [("office 555 0999", True), ("555 0999", False)])
def test_only_a_bare_number_replaces_a_mobile(vault, new, stays):
    vault.lay({ANN: "# Ann Lee\n- Mobile: 555 0103\n"}).write(remember.person, "Ann Lee", contact=new, replace=True)
    assert new in vault.text(ANN) and ("- Mobile: 555 0103" in vault.text(ANN)) == stays


@pytest.mark.parametrize(
    ("fields", "new", "stays"),
    [
        ("Next of kin: Mia Lee\nPhone: 555 0100", "555 0777", True),
        ("Accountant: Mia Orr\nPhone: 555 0100\nEmail: mo@old.example", "a@new.example", True),
        ("Manager: Mia Orr\nEmail: ann.lee@old.example", "a@new.example", False),
        ("Town: Turku\nPhone: 555 0100", "555 0777", False),
    ],
)
def test_a_contact_under_another_name_is_not_replaced(vault, fields, new, stays):
    vault.lay({ANN: f"# Ann Lee\n\n{fields}\n"}).write(remember.person, "Ann Lee", contact=new, replace=True)
    assert new in vault.text(ANN) and (fields in vault.text(ANN)) == stays


@pytest.mark.parametrize(
    ("field", "new"),
    [
        ("**Phone:** 555 0100 - gate code 4471", {"contact": "555 0777"}),
        ("Role: plumber — owes me 4471", {"role": "CFO"}),
    ],
)
def test_a_remark_behind_a_dash_outlives_its_field(vault, field, new):
    vault.lay({ANN: f"# Ann Lee\n\n{field}\n"}).write(remember.person, "Ann Lee", replace=True, **new)
    assert re.search("Was listed as: .*4471", vault.text(ANN))


@pytest.mark.parametrize(("contact", "cells"), [("555 0777", " | 555 0777"), ("a@new.example", "a@new.example | ")])
def test_a_new_rows_contact_goes_under_its_sort(vault, contact, cells):
    vault.lay({HOT: "## People\n\n| Name | Role | Email | Phone |\n|---|---|---|---|\n"})
    vault.write(remember.person, "Ann Lee", role="PM", contact=contact, hot=True)
    assert vault.text(HOT).endswith(f"| PM | {cells} |\n")


def test_a_number_that_is_not_replaced_is_said_to_stay(vault):
    vault.lay({ANN: "# Ann Lee\n\nAssistant: Jo\nPhone: 555 0100\n"})
    assert vault.write(remember.person, "Ann Lee", contact="555 0777", replace=True).summary.count("0100” stays") == 1


def test_an_address_under_a_sentence_about_an_agent_is_not_replaced(vault):
    vault.lay({ANN: "# Ann Lee\n\nGo through her agent, Max Orr.\n\nEmail: max@orr.example\n"})
    vault.write(remember.person, "Ann Lee", contact="ann@lee.example", replace=True)
    assert "Max Orr.\n\nEmail: max@orr.example\n" in vault.text(ANN)


def test_a_comment_on_a_replaced_number_names_it(vault):
    vault.lay({ANN: "---\nphone: 555-0101 # evenings only\n---\n# Ann Lee\n"})
    vault.write(remember.person, "Ann Lee", contact="555-0202", replace=True)
    assert vault.text(ANN).startswith('---\n# was 555-0101 # evenings only\nphone: "555-0202"\n')


@pytest.mark.parametrize("fields", ["Role:: Designer\n", "Email::\n"])
def test_a_number_is_not_filed_as_an_address(vault, fields):
    vault.lay({ANN: f"# Ann Lee\n\n{fields}"}).write(remember.person, "Ann Lee", contact="555 0199")
    assert "Contact:: 555 0199" in vault.text(ANN)


def test_a_link_that_a_handle_replaces_is_kept(vault):
    vault.lay({ANN: "# Ann Lee\n\n**Contact:** https://example.com/in/ann\n"})
    vault.write(remember.person, "Ann Lee", contact="@annlee", replace=True)
    assert "Was listed as: https://example.com/in/ann" in vault.text(ANN)


@pytest.mark.parametrize(
    "lines",
    [
        "Emergency contact: Tom Orr\nAge: 40\nOccupation: dentist\nEmployer: Smile\nPhone: 555 123 4567\n",
        "Previous employer: Acme\nRole: intern\n",
        "Partner: Tom\nJob: dentist\nCompany: Smile\nPhone: 555 123 4567\n",
    ],
)
def test_the_fields_that_follow_a_relative_are_not_replaced(vault, lines):
    vault.lay({ANN: f"# Ann Lee\n\n{lines}"})
    vault.write(remember.person, "Ann Lee", role="CTO", affiliation="Zed", contact="555 999 0000", replace=True)
    assert lines in vault.text(ANN)
    assert re.fullmatch(r"CTO(; intern)?, Zed", vault.match("Ann Lee").meaning)


def test_a_role_after_the_name_of_a_boss_is_the_persons_own(vault):
    vault.lay({ANN: "# Ann Lee\n\nBoss: Tom Orr\nRole: dentist\n"})
    vault.write(remember.person, "Ann Lee", role="CTO", replace=True)
    assert vault.text(ANN) == "# Ann Lee\n\nBoss: Tom Orr\nRole: CTO\n"


def test_a_remark_that_an_address_replaces_is_kept(vault):
    vault.lay({ANN: "# Ann Lee\n\n**Contact:** never before ten\n"})
    vault.write(remember.person, "Ann Lee", contact="a@new.example", replace=True)
    assert "Was listed as: never before ten" in vault.text(ANN)


def test_the_status_of_a_task_is_not_the_projects(vault):
    vault.lay({ATLAS: "# Atlas\n\n**Task:** order parts\n**Status:** blocked\n"})
    vault.write(remember.project, "Atlas", status="done", replace=True)
    assert "**Task:** order parts\n**Status:** blocked\n" in vault.text(ATLAS)
    assert "**Status:** done" in vault.text(ATLAS)


def test_of_two_statuses_neither_is_replaced(vault):
    vault.lay({ATLAS: "# Atlas\n\n- Survey\n- Status: done\n- Permit\n- Status: rejected\n"})
    with pytest.raises(VaultError, match="may be “done” or “rejected”"):
        vault.write(remember.project, "Atlas", status="paused", replace=True)


@pytest.mark.parametrize(
    "lines",
    [
        "Her lawyer:\nName: Tom Ash\nEmail: tom@x.example\n",
        "**Billing:**\n**Email:** bills@x.example\n",
        "- Accountant:\n- Email:\n",
        "Her husband is Tom.\n\n**Role:** dentist\n",
        "Her husband Tom:\n\nRole: teacher\n",
        "Her assistant is Tom Fox.\n\nEmail: tom@x.example\n",
        "Wants to hire:\nRole: data engineer\n",
        "## Open position\n- Title: staff engineer\n",
    ],
)
def test_a_field_under_a_bare_label_is_neither_replaced_nor_filled(vault, lines):
    vault.lay({ANN: f"# Ann Lee\n\n{lines}"})
    vault.write(remember.person, "Ann Lee", role="CTO", contact="a@new.example", replace=True)
    assert vault.text(ANN).endswith(lines)
    assert "a@new.example" in vault.text(ANN)


def test_the_empty_fields_of_a_template_are_filled_in_place(vault):
    vault.lay({ANN: "# Ann Lee\n\nHobbies:\nEmail:\nFirst met:\nRole:\n"})
    vault.write(remember.person, "Ann Lee", role="CTO", contact="a@new.example")
    assert vault.text(ANN) == "# Ann Lee\n\nHobbies:\nEmail: a@new.example\nFirst met:\nRole: CTO\n"


@pytest.mark.parametrize(
    "lines",
    ["Phase 1:\nStatus: done\n", "It is blocked by the move to the new host:\nStatus: done\n", "## Status: done\n"],
)
def test_a_status_under_a_phase_or_in_a_heading_stays_and_is_named(vault, lines):
    vault.lay({ATLAS: f"# Atlas\n\n{lines}"})
    assert "“done” stays too" in vault.run("remember", "project", "Atlas", "--status", "paused", "--replace").stdout
    assert lines in vault.text(ATLAS)
