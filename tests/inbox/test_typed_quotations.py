"""Words that the user types into a candidate's quotation outlive the candidate."""

import pytest

from tests.inbox.test_sources import INBOX, proposed


@pytest.mark.parametrize("answer", [("--accept", "FRR"), ("--accept-defined",), ("--dismiss", "FRR")])
@pytest.mark.parametrize("typed", ["", ", moved by Jo"])
def test_words_typed_into_the_quotation_of_a_note_are_kept_without_the_journal(vault, answer, typed):
    proposed(vault, {"notes.md": "Field Readiness Review (FRR) is on Monday\n"})
    vault.run("undo", "--skip")
    vault.lay({INBOX: vault.text(INBOX).replace("Monday", f"Monday{typed}")}).run("review", *answer)
    memory = "".join(file.read_text() for file in (vault.path / "memory").rglob("*.md"))
    assert (f"Monday{typed}”" in memory) == bool(typed)


@pytest.mark.parametrize("answer", [("--accept", "FRR"), ("--accept-defined",), ("--dismiss", "FRR")])
@pytest.mark.parametrize("typed", ["", ", moved by Jo"])
def test_words_typed_into_a_quotation_are_kept_when_its_source_is_gone(vault, answer, typed):
    proposed(vault, {"notes.md": "Field Readiness Review (FRR) is on Monday\n"})
    (vault.path / "notes.md").unlink()
    vault.lay({INBOX: vault.text(INBOX).replace("Monday", f"Monday{typed}")}).run("review", *answer)
    memory = "".join(file.read_text() for file in (vault.path / "memory").rglob("*.md"))
    assert (f"Monday{typed}”" in memory) == bool(typed)
