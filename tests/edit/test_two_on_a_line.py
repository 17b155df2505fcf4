"""A second field or term on a line outlives the first, whatever parts the two."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import forget, remember

ANN, GLOSSARY = "People/Ann Lee.md", "memory/glossary.md"
PAIRS = [
    "- **AB**: alpha / **CD**: cee",
    "**AB** — alpha **CD** — cee",
    "- AB = alpha / CD = cee",
    "- AB: alpha / Cd: cee",
]


@pytest.mark.parametrize("between", [" ", " — ", " / "])
def test_a_field_behind_a_replaced_one_is_kept(vault, between):
    vault.lay({ANN: f"# Ann Lee\n\n**Role:** buyer{between}**Allergy:** nuts\n"})
    vault.write(remember.person, "Ann Lee", role="cook", replace=True)
    assert "**Allergy:** nuts" in vault.text(ANN) and vault.match("Ann Lee").meaning == "cook"


@pytest.mark.parametrize("line", PAIRS)
def test_a_term_behind_a_forgotten_one_is_in_the_trash(vault, line):
    vault.lay({GLOSSARY: f"# Glossary\n\n{line}\n"})
    assert ".trash/ab.md" in vault.write(forget.forget, "AB").summary
    assert line in vault.text(".trash/ab.md")


@pytest.mark.parametrize("line", PAIRS)
def test_a_term_behind_a_replaced_meaning_is_in_the_trash(vault, line):
    vault.lay({GLOSSARY: f"# Glossary\n\n{line}\n"}).write(remember.term, "AB", "anew", replace=True)
    assert "cee" in vault.text(".trash/ab.md")


def test_a_plain_meaning_needs_no_trash(vault):
    vault.lay({GLOSSARY: "# Glossary\n\n- **AB**: alpha, at 10:30 (see https://a.example)\n"})
    assert vault.write(forget.forget, "AB").files == [GLOSSARY]


def test_two_names_for_one_thing_with_and_in_it_are_corrected(vault):
    vault.lay({GLOSSARY: "- **PnL, P&L** — profit and loss\n- **R, W** — read and write\n"})
    vault.write(remember.term, "PnL", "income statement", replace=True)
    assert vault.match("P&L").meaning == "income statement"
    with pytest.raises(VaultError, match="together"):
        vault.write(remember.term, "R", "run", replace=True)


def test_a_middle_dot_parts_a_key_from_its_meaning(vault):
    vault.lay({GLOSSARY: "- **PSR** · status report\n"}).write(remember.term, "PSR", "weekly report", replace=True)
    assert vault.text(GLOSSARY) == "- **PSR** · weekly report\n" and vault.match("PSR").meaning == "weekly report"


@pytest.mark.parametrize(
    "row", ["ARR, MRR | annual/monthly revenue", "ARR / MRR | yearly/monthly revenue", "ARR, MRR | yearly/monthly"]
)
def test_a_meaning_that_a_slash_shares_out_is_not_replaced(vault, row):
    vault.lay({"memory/glossary.md": f"| Term | Meaning |\n|---|---|\n| {row} |\n"})
    with pytest.raises(VaultError, match="together"):
        vault.write(remember.term, row.partition(",")[0].partition(" ")[0], "turnover", replace=True)


@pytest.mark.parametrize(
    "row, kept", [("pitch, outreach | DM/email to a lead", "DM/email"), ("pitch | [[Sales\\|our]] talk", "[[Sales")]
)
def test_a_replaced_meaning_with_a_slash_or_a_hidden_link_goes_to_the_trash(vault, row, kept):
    vault.lay({"memory/glossary.md": f"| Term | Meaning |\n|---|---|\n| {row} |\n"})
    vault.write(remember.term, "pitch", "a call", replace=True)
    assert vault.match("pitch").meaning == "a call" and kept in vault.text(".trash/pitch.md")
