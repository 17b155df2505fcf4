"""A field, alias or note goes where and how the note already keeps such things, and nothing else changes."""

import pytest

from vault_memory import Conflict
from vault_memory.edit import remember
from vault_memory.edit.forget import forget

ANN = "People/Ann Lee.md"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "**Role:** pilot\n**Also known as:** Zuzu\n"),
        ("Met in May.", "**Role:** pilot\n**Also known as:** Zuzu\n\nMet in May."),
        ("Ann Lee\n===\nText\n", "Ann Lee\n===\n\n**Role:** pilot\n**Also known as:** Zuzu\n\nText\n"),
        ("- **Team**: rigs  \n", "- **Team**: rigs  \n- **Role**: pilot  \n- **Also known as**: Zuzu  \n"),
        ("# Ann Lee\nmet:: May\n\nText\n", "# Ann Lee\nmet:: May\nrole:: pilot\nalias:: Zuzu\n\nText\n"),
        ("type:: person\nalias:: [[Annie]]\n\n- x\n", "type:: person\nalias:: [[Annie]], Zuzu\nrole:: pilot\n\n- x\n"),
        ("---\n---\n", "---\nrole: pilot\naliases: [Zuzu]\n---\n"),
        ("---\r\naliases:\r\nrole:\r\n---\r\n", "---\r\naliases: [Zuzu]\r\nrole: pilot\r\n---\r\n"),
        ("---\naliases:\n- \ntags:\n- a\n---\n", "---\naliases:\n- Zuzu\ntags:\n- a\nrole: pilot\n---\n"),
        ("---\ntags:\n  - a\n---\n", "---\ntags:\n  - a\nrole: pilot\naliases:\n  - Zuzu\n---\n"),
        ("---\naliases: [ 'A' ] # mine\n---\n", "---\naliases: [ 'A', Zuzu ] # mine\nrole: pilot\n---\n"),
        ("---\nalias: Annie, Lee\n---\n", "---\nalias: [Annie, Lee, Zuzu]\nrole: pilot\n---\n"),
        ("---\naliases: null\n---\n", "---\naliases: [Zuzu]\nrole: pilot\n---\n"),
        ("\n---\naliases:\n  - A # old\n---\n", "\n---\naliases:\n  - A # old\n  - Zuzu\nrole: pilot\n---\n"),
        ("---\na: b\n---\n**Team:** rigs\n", "---\na: b\naliases: [Zuzu]\n---\n**Team:** rigs\n**Role:** pilot\n"),
        ("---\na: [b\n---\n", "---\na: [b\n---\n\n**Role:** pilot\n**Also known as:** Zuzu\n"),
        ("**Maiden name:** Roe\n", "**Maiden name:** Roe\n**Role:** pilot\n**Also known as:** Zuzu\n"),
    ],
)
def test_a_role_and_an_alias_are_written_in_the_notes_own_style(vault, before, after):
    vault.lay({ANN: before.encode()}).write(remember.person, "Ann Lee", role="pilot", aliases=["Zuzu"])
    assert vault.text(ANN) == after
    assert (vault.match("Zuzu").name, vault.match("Zuzu").meaning[:5]) == ("Ann Lee", "pilot")


@pytest.mark.parametrize(
    ("before", "section", "after"),
    [
        ("- met\n\t- twice", None, "- met\n\t- twice\n- away\n"),
        ("type:: person\n", None, "type:: person\n\n- away\n"),
        ("- ## Trips\n  - Oslo\n- met\n", "Trips", "- ## Trips\n  - Oslo\n  - away\n- met\n"),
        ("- met\n", "Trips", "- met\n- Trips\n\t- away\n"),
    ],
)
def test_a_logseq_page_gets_outline_bullets(vault, before, section, after):
    vault.lay({ANN: before, "logseq/config.edn": "{}"}).write(remember.person, "Ann Lee", note="away", section=section)
    assert vault.text(ANN) == after


def test_a_note_does_not_part_a_bullet_from_what_stands_under_it(vault):
    before = "## Notes\n- run this\n\n  ```\n  make\n  ```\n"
    vault.lay({ANN: before}).write(remember.person, "Ann Lee", note="away")
    assert vault.text(ANN) == before + "- away\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("status: active # mine\nstate: Texas", "status: complete # mine\nstate: Texas"),
        ("state: Texas", "status: complete\nstate: Texas"),
        ("state: active", "state: complete"),
        ("status:\n  - active\nlead: Ann", "status:\n  - complete\nlead: Ann"),
        ("status: >\n  very\n  late\n\nlead: Ann", "status: complete\n\nlead: Ann"),
    ],
)
def test_setting_a_field_sets_that_field(vault, before, after):
    vault.lay({"memory/projects/kite.md": f"---\n{before}\n---\n# Kite\n"})
    vault.write(remember.project, "Kite", status="complete", replace=True)
    assert vault.text("memory/projects/kite.md") == f"---\n{after}\n---\n# Kite\n"


def test_a_title_a_relationship_and_a_nested_map_are_not_the_field(vault):
    head = "---\ntitle: Ann Lee\n{}relationship: cousin\ncontact:\n  phone: 555\n---\n"
    vault.lay({ANN: head.format("")}).write(remember.person, "Ann Lee", role="CFO", contact="a@example.org")
    assert vault.text(ANN) == head.format("role: CFO\n") + "\n**Email / contact:** a@example.org\n"


@pytest.mark.parametrize(
    ("field", "old", "new"), [("contact", "ann_l@a.io", "ann-l@a.io"), ("role", "head of it", "Head of IT")]
)
def test_case_and_punctuation_can_be_corrected(vault, field, old, new):
    files = {
        ANN: f"**{field.title()}:** {old}\n",
        "CLAUDE.md": f"| Who | {field.title()} |\n|--|--|\n| Ann Lee | {old} |\n",
    }
    with pytest.raises(Conflict, match="is already"):
        vault.lay(files).write(remember.person, "Ann Lee", **{field: new})
    vault.write(remember.person, "Ann Lee", replace=True, **{field: new})
    assert {file: vault.text(file) for file in files} == {file: text.replace(old, new) for file, text in files.items()}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("**Nickname:** Annie (never at work); Zuzu; `AL`\n", "**Nickname:** Annie (never at work); `AL`\n"),
        ("**Nickname:** Zuzu (at home), Annie\n", "**Nickname:** Annie\n"),
        ("**Nickname:** Zuzu\n", "**Nickname:**\n"),
        ("alias:: [[Zuzu]], Annie\n", "alias:: Annie\n"),
        ("---\naliases: [Zuzu,'Annie'] # mine\n---\n", "---\naliases: ['Annie'] # mine\n---\n"),
        ("---\naliases:\n  - Annie # old\n  - zuzu\n---\n", "---\naliases:\n  - Annie # old\n---\n"),
        ("---\nalias: Annie, Zuzu\n---\n", "---\nalias: Annie\n---\n"),
    ],
)
def test_an_alias_goes_and_its_neighbours_stay_as_typed(vault, before, after):
    vault.lay({ANN: before}).write(forget, "Ann Lee", "Zuzu")
    assert vault.text(ANN) == after
