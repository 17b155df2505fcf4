"""A stay in the hot cache changes neither what names mean nor the user's note."""

import pytest

from vault_memory.edit import rename
from vault_memory.hotcache.pins import pin

HOOK = "type:: term\nalias:: [[Agent Hooks]]\n\n- A handler of [[event]]s.\n"
NOTES = [  # the entry, its note, and a piece of its row that is no name of it
    ("Sue", "People/Sue.md", "---\ncompany: Morgan Stanley\n---\n", "Morgan Stanley"),
    ("Sue", "People/Sue.md", "---\nrole: Harbour Pilot\n---\n", "Harbour Pilot"),
    ("Wrenfoot", "People/wrenfoot.md", "---\ntitle: Richard Ekholm\n---\n", "Richard Ekholm"),
    ("Dan Wick", "People/DanWick.md", "---\ntitle: Director\n---\n# DanWick\n", "Director"),
    ("Ann Lee", "People/Ann Lee.md", "---\naliases: [GitHub/alee]\n---\nA buyer.\n", "GitHub"),
    ("Onboarding (HR)", "Projects/Onboarding (HR).md", "- [ ] forms\n", "HR"),
    ("Software/Bug", "pages/Software___Bug.md", "type:: term\n\n- When it misbehaves.\n", "Software"),
    ("Agent/Hook", "pages/Agent___Hook.md", HOOK, "Agent"),
]


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}", "CLAUDE.md": "# Memory\n"})


@pytest.mark.parametrize("name, file, text, piece", NOTES)
def test_an_entry_comes_back_from_the_hot_cache_as_it_went_in(vault, name, file, text, piece):
    before = vault.lay({file: text}).match(name)
    vault.write(pin, name)
    hot = vault.match(name)
    assert (hot.tier, hot.name, hot.aliases) == ("hot", before.name, before.aliases)
    assert vault.result(piece).status != "resolved"
    vault.write(pin, name, deep=True)
    assert vault.text(file) == text and vault.match(name).tier != "hot"


def test_a_name_that_only_the_row_has_is_kept(vault):
    row = "## People\n\n| Who | Role |\n|---|---|\n| Sue / Morgan | Morgan Stanley |\n"
    vault.lay({"People/Sue.md": "---\ncompany: Morgan Stanley\n---\n", "CLAUDE.md": row}).write(pin, "Sue", deep=True)
    assert vault.match("Sue").aliases == ["Morgan"]


def test_an_epithet_does_not_become_the_name_of_a_hot_person(vault):
    vault.lay({"People/Praga.md": "---\naliases: [The Silent Grave]\n---\n# Praga, the Silent Grave\n\nA dragon.\n"})
    vault.write(pin, "Praga")
    vault.write(rename.rename, "Praga", "Vexa")
    assert "# Vexa, the Silent Grave" in vault.text(vault.match("Vexa").sources[-1].file)


@pytest.mark.parametrize("said", [("term", "Kelp", "a weed"), ("person", "Ann Lee"), ("project", "Osprey")])
def test_a_hot_row_for_what_is_pinned_out_is_said_not_to_last(vault, said):
    vault.run("remember", *said)
    vault.run("pin", said[1], "--deep")
    assert "pinned out of the hot cache" in vault.json("remember", *said, "--hot")["summary"]
    vault.run("update", "--comprehensive", "--apply")
    assert vault.match(said[1]).tier != "hot"


def test_a_remark_on_a_nickname_is_no_role_for_a_hot_row(vault):
    glossary = "## Nicknames\n| Nickname | Person |\n|---|---|\n| Gigi | Gina Gold (she dislikes it) |\n"
    vault.lay({"memory/glossary.md": glossary, "memory/people/gina-gold.md": "# Gina Gold\n\n**Role:** Counsel\n"})
    vault.run("pin", "Gina Gold")
    assert (vault.match("Gigi").tier, vault.match("Gigi").meaning) == ("hot", "Counsel")


def test_namesakes_each_have_their_own_pin(vault):
    vault.lay({"CLAUDE.md": "## People\n| Who | Role |\n|---|---|\n| Sam (design) | intern |\n| Sam (ops) | SRE |\n"})
    vault.run("doctor", "--fix")
    vault.run("pin", "Sam (design)")
    assert vault.json("pin", "Sam (ops)", "--deep")["summary"] == "Pinned Sam (ops) out of the hot cache"
    vault.run("unpin", "Sam (ops)")
    assert 'pins = ["Sam (design)"]\ndeep = []' in vault.text(".vault-memory/config.toml")


@pytest.mark.parametrize("parts", [("Risks", "Next steps"), ("Loose ends", "Loose ends")])
def test_a_projects_subsection_is_no_project_and_moves_with_it(vault, parts):
    sections = (
        f"### {name}\nThe {what}.\n\n#### {part}\n- **Disk** — may fill up\n\n"
        for name, what, part in zip(("Kestrel", "Osprey"), ("migration", "app"), parts, strict=True)
    )
    vault.lay({"CLAUDE.md": "## Projects\n\n" + "".join(sections)})
    assert [vault.result(name).status for name in ("Kestrel", parts[0], "Disk")] == ["resolved", "unknown", "unknown"]
    vault.run("pin", "Kestrel", "--deep")
    assert f"# {parts[0]}\n- **Disk** — may fill up" in vault.text("memory/projects/kestrel.md")
    assert vault.text("CLAUDE.md").count("Disk") == 1
