"""A Kanban board's settings and an Excalidraw drawing stay at the end of their note."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember
from vault_memory.edit.merge import merge
from vault_memory.edit.rename import rename

KITE = "Projects/Kite.md"
DRAWING = "## Text Elements\nmast ^a1\n\n%%\n## Drawing\n```json\n{}\n```\n%%"
NOTES = [
    ("---\nkanban-plugin: board\n---\n## Todo\n- [ ] a\n\n", "%% kanban:settings\n```\n{}\n```\n%%"),
    ("---\nexcalidraw-plugin: parsed\n---\nA sketch.\n\n", f"# Excalidraw Data\n\n{DRAWING}"),
    ("---\nexcalidraw-plugin: parsed\n---\nA sketch.\n\n", f"%%\n# Excalidraw Data\n\n{DRAWING.replace('%%', '', 1)}"),
    ("---\nexcalidraw-plugin: parsed\n---\nA sketch.\n\n", DRAWING.replace("## ", "# ")),
]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(("text", "footer"), NOTES)
def test_what_is_remembered_goes_above_the_footer(vault, text, footer, ending):
    vault.lay({KITE: (text + footer).replace("\n", ending)})
    vault.write(remember.project, "Kite", background="billing", status="Paused")
    vault.write(remember.context, "Kite", "Due in May")
    vault.run("remember", "fact", "Kite", "lead", "Bo")
    above = vault.text(KITE).replace("\r", "").removesuffix(footer)
    assert "%%" not in above
    assert all(words in above for words in ("billing", "Paused", "Due in May", "[lead:: Bo]"))


@pytest.mark.parametrize(("text", "footer"), NOTES)
def test_a_footer_moves_with_its_note_and_into_no_other(vault, text, footer):
    vault.lay({KITE: text + footer, "Projects/Heron.md": "The firmware.\n"})
    with pytest.raises(VaultError, match="Nothing was changed"):
        vault.write(merge, "Kite", "Heron")
    vault.write(rename, "Kite", "Hawk")
    assert vault.text("Projects/Hawk.md").endswith(footer)
