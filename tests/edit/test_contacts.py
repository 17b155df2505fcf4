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


def test_a_contact_goes_among_the_properties_of_a_first_block(vault):
    vault.lay({"logseq/config.edn": "{}", "pages/Bo Ray.md": "- type:: person\n  role:: CFO\n- tea\n"})
    vault.write(remember.person, "Bo Ray", contact="b@x.example")
    assert vault.text("pages/Bo Ray.md") == "- type:: person\n  role:: CFO\n  contact:: b@x.example\n- tea\n"
