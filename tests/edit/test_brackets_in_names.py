"""Brackets tell two people apart, belong to a project's name, or only say how something stands."""

import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import forget, placement, remember
from vault_memory.markdown.write.rows import Row, add_row

ACME, ONBOARDING = "People/Ann Lee (Acme).md", "Projects/Onboarding (HR).md"


def test_a_new_person_is_not_joined_to_a_note_with_other_brackets(vault):
    vault.lay({ACME: "**Role:** CFO\n"}).write(remember.person, "Ann Lee (Zed)", role="nurse")
    vault.write(remember.person, "Ann Lee (Zed)", role="doctor", replace=True)
    assert (vault.match("Ann Lee (Zed)").meaning, vault.match("Ann Lee (Acme)").meaning) == ("doctor", "CFO")
    vault.write(forget.forget, "Ann Lee (Zed)")
    assert vault.match("Ann Lee").meaning == "CFO"


def test_a_new_person_who_would_be_joined_is_a_question(vault):
    vault.lay({"People/Ann Lee.md": "**Role:** CFO\n", "memory/people/bo-kim.md": "# Bo Kim\n"})
    vault.lay({"memory/people/cy-orr.md": "# Cy Orr\n"})
    with pytest.raises(Conflict, match="would be read as the Ann Lee of People/"):
        vault.write(remember.person, "Ann Lee (Zed)", role="nurse")


def test_a_hot_row_with_an_alias_stays_one_with_its_note(vault):
    vault.lay({ONBOARDING: "- [ ] forms\n"})
    vault.write(remember.project, "Onboarding (HR)", status="Paused", aliases=["OHR"], hot=True)
    assert vault.write(remember.project, "Onboarding (HR)", status="Done", replace=True).files == [ONBOARDING]
    assert (vault.match("OHR").tier, vault.match("OHR").details["Status"]) == ("hot", "Done")


def test_a_row_that_would_split_its_entry_is_refused(vault):
    def add(draft):
        draft.subjects.append(draft.target("Onboarding (HR)"))
        add_row(placement.hot_page(draft, "project"), Row("project", "Onboarding (HR)", "", ["OHR"]), hot=True)
        return "Added"

    with pytest.raises(VaultError, match="would be read as two entries"):
        vault.lay({ONBOARDING: "- [ ] forms\n"}).write(add)


@pytest.mark.parametrize("remark, aliases", [("SUPERSEDED", []), ("Paused", []), ("KES", ["KES"])])
def test_a_status_in_a_title_is_no_alias(vault, remark, aliases):
    vault.lay({"memory/projects/kestrel.md": f"# Kestrel ({remark})\n\nA radio.\n"})
    assert vault.match("Kestrel").aliases == aliases


@pytest.mark.parametrize("line", ["| Term | Meaning |\n|---|---|\n| ABC[^1] | alphabet |", "- **ABC[^1]** — alphabet"])
def test_a_footnote_is_no_part_of_a_name(vault, line):
    vault.lay({"memory/glossary.md": f"# Glossary\n\n{line}\n\n[^1]: Since May.\n"})
    assert vault.match("ABC").name == "ABC"
    vault.write(remember.term, "ABC", "letters", aliases=["AZ"], replace=True)
    assert vault.match("AZ").meaning == "letters" and vault.text("memory/glossary.md").count("[^1]") == 2
