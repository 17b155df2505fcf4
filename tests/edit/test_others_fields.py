"""A field that may be someone or something else's is not replaced, and a new one goes above it."""

import re

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember

ANN, ATLAS = "memory/people/ann-lee.md", "memory/projects/atlas.md"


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
