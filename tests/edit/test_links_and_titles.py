"""A write keeps where a link led, and which name a note goes by."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember
from vault_memory.edit.forget import forget
from vault_memory.edit.merge import merge
from vault_memory.edit.rename import rename

HOT, GLOSSARY, ANN = "CLAUDE.md", "memory/glossary.md", "memory/people/ann-lee.md"
GRAPH = {"logseq/config.edn": "{}", "pages/Acme.md": "title:: Acme\ntags:: #company\n\n- Makes anvils\n"}


@pytest.mark.parametrize(
    ("header", "cell", "new", "kept"),
    [
        ("Role", "Designer ([calendar](https://c.example/9))", {"role": "CTO"}, "[calendar](https://c.example/9)"),
        ("Role", "Cook at [[Acme Holdings\\|Acme]]", {"role": "CTO"}, "[[Acme Holdings|Acme]]"),
        ("Contact", "[chat](notes/chat.md)", {"contact": "a@new.example"}, "[chat](../../notes/chat.md)"),
    ],
)
def test_the_links_of_a_replaced_cell_move_to_the_profile(vault, header, cell, new, kept):
    vault.lay({HOT: f"## People\n| Who | {header} |\n|--|--|\n| Ann Lee | {cell} |\n", "notes/chat.md": "Hi\n"})
    vault.write(remember.person, "Ann Lee", replace=True, **new)
    assert kept in vault.text(ANN)
    assert vault.text(ANN).count("Was listed as") == 1


def test_the_link_of_a_replaced_field_or_meaning_is_kept(vault):
    link = "[the plan](https://c.example/9)"
    vault.lay({ANN: f"# Ann Lee\n\n**Role:** {link}\n", GLOSSARY: f"- **PSR** — {link}\n"})
    vault.write(remember.person, "Ann Lee", role="CTO", replace=True)
    vault.write(remember.term, "PSR", "status report", replace=True)
    assert f"Was listed as: {link}" in vault.text(ANN)
    assert [link in file.read_text() for file in vault.path.glob(".trash/**/*.md")] == [True]


@pytest.mark.parametrize("file", [HOT, "projects.md"])
@pytest.mark.parametrize("status", ["active", "waiting on [[Legal]]", "**active** until May"])
def test_a_labelled_status_in_a_row_is_replaced_whatever_its_markup(vault, file, status):
    vault.lay({file: f"## Projects\n- **Wren** — search. Status: {status}\n"})
    vault.write(remember.project, "Wren", status="Done", replace=True)
    assert "- **Wren** — search. Status: Done\n" in vault.text(file)


def test_a_retitled_page_answers_to_its_old_title(vault):
    vault.lay(GRAPH).write(rename, "Acme", "Bolton")
    assert "title:: Bolton\n" in vault.text("pages/Acme.md")
    assert "alias:: Acme" in vault.text("pages/Acme.md")


def test_a_merged_page_does_not_bring_its_title(vault):
    vault.lay(GRAPH | {"pages/Zed.md": "tags:: #company\n\n- Makes ropes\n"}).write(merge, "Acme", "Zed")
    assert vault.text("pages/Zed.md") == "tags:: #company\nalias:: Acme\n\n- Makes ropes\n- Makes anvils\n"


@pytest.mark.parametrize("named", ["name: Annie Smith", "first name: Annie\nlast name: Smith", "name: A. Smith-Orr"])
def test_a_merged_note_does_not_bring_its_name(vault, named):
    notes = {"People/Ann Lee.md": "Designer in Leeds.\n", "People/Annie Smith.md": f"---\n{named}\n---\nLikes tea.\n"}
    vault.lay({".obsidian/app.json": "{}"} | notes).write(merge, "Annie Smith", "Ann Lee")
    assert vault.match("Annie Smith").name == "Ann Lee"


def test_namesakes_without_a_meaning_are_told_apart_by_their_files(vault):
    vault.lay({ANN: "# Ann Lee\n", "memory/context/ann-lee.md": "# Ann Lee\n\n## Facts\n- [likes:: tea]\n"})
    with pytest.raises(VaultError, match=rf"Ann Lee \({ANN}\)"):
        vault.write(forget, "Ann Lee")
    vault.write(forget, f"Ann Lee ({ANN})")
    assert not (vault.path / ANN).exists()


def test_facts_under_a_second_name_are_that_persons(vault):
    vault.lay({ANN: "# Ann Lee\n\n## Facts\n- [likes:: tea]\n\n## Jonas\n\n### Facts\n- [likes:: beer]\n"})
    assert "Jonas likes beer" in vault.run("facts", "Jonas").stdout
    assert "Ann Lee likes beer" not in vault.run("facts", "Ann Lee").stdout
