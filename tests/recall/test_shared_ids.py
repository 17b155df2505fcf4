"""An id is made from a note's text, so two clones or two headings can give one id to two notes."""

import pytest

BILLING, MOBILE = "memory/notes/billing/note.md", "memory/notes/mobile/note.md"
NOTE = "- 2026-01-05 — Needs a review ^n-df3dbb94\n"


@pytest.mark.parametrize("command", [["forget"], ["remember", "note", "Review passed", "--supersedes"]])
@pytest.mark.parametrize(
    "files", [{BILLING: NOTE, MOBILE: NOTE}, {BILLING: f"# db\n## Staging\n{NOTE}## Live\n{NOTE}"}]
)
def test_neither_is_picked(vault, files, command):
    before = vault.lay({"memory/glossary.md": "", **files}).snapshot()
    done = vault.run(*command, "n-df3dbb94")
    assert (done.returncode, vault.snapshot()) == (1, before) and "have the same id" in done.stderr


def test_of_a_line_that_is_there_twice_the_copy_is_told(vault):
    vault.lay({"memory/glossary.md": "", BILLING: NOTE * 2})
    assert f"a copy stays at {BILLING}:1" in vault.run("forget", "n-df3dbb94").stdout
