"""A prompt checks the entries' notes and their folders, and no other note."""

import time

import pytest

from vault_memory.resolve import resolve
from vault_memory.store import files
from vault_memory.store.caches.index import Index


@pytest.fixture
def on_a_prompt(vault, monkeypatch):
    """Looks a name up as the hook does, in a vault whose files have long been settled."""
    monkeypatch.setattr(files, "_SETTLING_NS", 0)

    def meaning(name):
        index = Index(str(vault.path), notes=False)
        index.refresh()
        time.sleep(0.02)  # so that the next edit has another stamp
        return next((match.meaning for match in resolve(name, [index]).matches if match.matched_by != "fuzzy"), None)

    vault.lay(
        {"People/Ilse Varga.md": "Our buyer.", "Notes/Bodil Lind.md": "#person\n", "Ideas/Vellmark.md": "A town."}
    )
    (vault.path / "Projects/Heron").mkdir(parents=True)
    assert meaning("Ilse") == "Our buyer."
    return meaning


@pytest.mark.parametrize(
    ("file", "text", "name"),
    [
        ("People/Ilse Varga.md", "The new one.", "Ilse"),
        ("People/Ivo Kranz.md", "The new one.", "Ivo"),
        ("People/Lab/Ivo Kranz.md", "The new one.", "Ivo"),
        ("Notes/Ivo Kranz.md", "#person\nThe new one.", "Ivo"),
        ("Projects/Heron/Heron.md", "The new one.", "Heron"),
        ("Companies/Tarvek.md", "The new one.", "Tarvek"),
        ("Glossary.md", "- **FRR** — The new one.", "FRR"),
    ],
)
def test_an_edited_or_new_entry_shows_in_the_next_prompt(vault, on_a_prompt, file, text, name):
    vault.lay({file: text})
    assert on_a_prompt(name) == "The new one."


def test_a_deleted_or_newly_excluded_entry_is_gone_from_the_next_prompt(vault, on_a_prompt):
    (vault.path / "People/Ilse Varga.md").unlink()
    assert on_a_prompt("Ilse") is None
    vault.lay({".obsidian/app.json": '{"userIgnoreFilters": ["Notes/"]}'})
    assert on_a_prompt("Bodil") is None


def test_other_notes_wait_for_the_next_command(vault, on_a_prompt):
    vault.lay({"Ideas/Vellmark.md": "A city."})
    assert on_a_prompt("Vellmark") == "A town."
    assert vault.match("Vellmark").meaning == on_a_prompt("Vellmark") == "A city."
