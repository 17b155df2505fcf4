"""Obsidian cannot be run here, so `opened` follows the rules on the "Obsidian URI" page of its help."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest


def opened(uri, vaults):
    """The notes that a URI leads to, among some vaults."""
    action, query = re.fullmatch(r"obsidian://(\w+)\?(.*)", uri).groups()
    encoded = dict(pair.split("=") for pair in query.split("&"))
    assert all(re.fullmatch(r"(?:[A-Za-z0-9._~-]|%[0-9A-F]{2})+", value) for value in encoded.values())
    given = {name: unquote(value) for name, value in encoded.items()}  # a plus is no space
    if action == "search":
        (vault,) = (vault for vault in vaults if vault.name == given["vault"])
        wanted = re.fullmatch(r'path:"(.*)"', given["query"])[1]
        return [note for note in vault.rglob("*.md") if wanted in note.relative_to(vault).as_posix()]
    assert (action, list(given)) == ("open", ["path"])
    path = Path(given["path"])
    vault = max((vault for vault in vaults if path.is_relative_to(vault)), key=lambda vault: len(vault.parts))
    file = path.relative_to(vault).as_posix().partition("#")[0]  # what follows is a heading or block
    return [vault / file]


@pytest.mark.parametrize(
    "name",
    [
        "Ana Brik",
        "R&D = 100% + more",
        "C# notes",
        "#1/Plan",
        "What? Now",
        "a%20b",
        "王小明 备忘",
        "Øre/Заметка é",
        "😀",
    ],
)
def test_a_link_opens_its_note_in_obsidian(vault, visitor, name):
    vault.lay({f"{name}.md": "Text.\n", "C.md": "Another note.\n"})
    (uri,) = visitor.find(visitor.get("/read", file=f"{name}.md"), r'href="([^"]*)">Open in Obsidian')
    assert opened(uri, [vault.path]) == [vault.path / f"{name}.md"]


@pytest.mark.parametrize("name", ["Ana Brik", "C# Brik"])
def test_obsidians_vault_may_be_a_folder_above_ours(vault, visitor, name):
    (vault.path.parent / ".obsidian").mkdir()
    vault.lay({f"People/{name}.md": "Role: Buyer\n"})
    (uri,) = visitor.find(visitor.get("/person"), r'href="([^"]*)">Open in Obsidian')
    assert opened(uri, [vault.path.parent]) == [vault.path / f"People/{name}.md"]


def test_of_two_vaults_around_a_note_the_inner_one_is_obsidians(vault, visitor):
    (vault.path.parent / ".obsidian").mkdir()
    vault.lay({".obsidian/app.json": "{}", "C# & 我.md": "Text.\n"})
    (uri,) = visitor.find(visitor.get("/read", file="C# & 我.md"), r'href="([^"]*)">Open in Obsidian')
    assert uri.startswith("obsidian://search?vault=My%20Vault&query=")
    assert opened(uri, [vault.path.parent, vault.path]) == [vault.path / "C# & 我.md"]


def test_a_file_that_obsidian_hides_has_no_link(vault, visitor):
    vault.lay({".claude/CLAUDE.md": "Rules.\n"})
    view = visitor.get("/read", file=".claude/CLAUDE.md")
    assert "Rules." in view.text
    assert "obsidian://" not in view.text
