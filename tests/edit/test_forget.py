import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import remember
from vault_memory.edit.forget import forget

GLOSSARY = "memory/glossary.md"
TERMS = "| Term | Meaning |\n|---|---|\n"
IVO = "memory/people/ivo-kranz.md"


def test_forget_clears_every_tier_and_keeps_the_profile_in_the_trash(vault):
    vault.lay({".trash/ivo-kranz.md": "older"}).write(remember.person, "Ivo Kranz", aliases=["Krazy"], hot=True)
    profile = vault.text(IVO)
    for guess in ("Ivo", "Ivo Kranx"):
        with pytest.raises(Conflict, match="Do you mean Ivo Kranz"):
            vault.write(forget, guess)
    vault.write(forget, "Krazy")
    assert [name for name, data in vault.snapshot().items() if b"Kra" in data] == [".trash/ivo-kranz 2.md"]
    assert vault.text(".trash/ivo-kranz 2.md") == profile


def test_forget_drops_one_alias_everywhere(vault):
    vault.write(remember.person, "Ivo Kranz", aliases=["Krazy", "IK"], role="Buyer", hot=True)
    vault.write(remember.term, "berth", "a slot", aliases=["bay"])
    vault.write(forget, "Ivo Kranz", "krazy"), vault.write(forget, "berth", "bay")
    assert [name for name, data in vault.snapshot().items() if b"Krazy" in data or b"bay" in data] == []
    assert (vault.match("IK").tier, vault.match("berth").meaning) == ("hot", "a slot")


@pytest.mark.parametrize(
    ("entry", "footer"),
    [
        ("### Ivo Kranz\nBuyer.\n", "\n---\n\nIMPORTANT: never push to main.\n"),
        ("### Ivo Kranz\nBuyer.\n#### Notes\n- tea\n", "\n---\n\nIMPORTANT: never push to main.\n"),
        ("### Ivo Kranz\nBuyer.\n", "\n@docs/rules.md\n"),
        ("- **Ivo Kranz** — buyer\n", "Full list in memory/people/, so check it first.\n"),
    ],
)
def test_what_follows_the_last_entry_is_not_part_of_it(vault, entry, footer):
    vault.lay({"CLAUDE.md": f"## People\n{entry}{footer}"}).write(forget, "Ivo Kranz")
    assert vault.text("CLAUDE.md") == f"## People\n{footer}"


def test_a_closing_paragraph_that_may_be_the_files_own_is_not_removed(vault):
    vault.lay({GLOSSARY: "### keel\nA plate.\n\n### berth\nA slot.\n\nKeep this sorted.\n"})
    with pytest.raises(VaultError, match=f"the paragraph at {GLOSSARY}:7 may be the file's own"):
        vault.write(forget, "berth")


@pytest.mark.parametrize(
    "entry", ["### Ivo Kranz\nBuyer\n\n#### Notes\n- async\n", "- **Ivo Kranz** — buyer\n\n  ```\n  x\n  ```\n"]
)
def test_an_entry_goes_with_all_that_stands_under_it(vault, entry):
    vault.lay({"CLAUDE.md": f"## People\n{entry}\n## Build\n"}).write(forget, "Ivo Kranz")
    assert vault.text("CLAUDE.md") == "## People\n\n## Build\n"


def test_forgetting_a_file_names_what_else_it_defined(vault):
    vault.lay({"memory/context/acme.md": "# Acme\nOur firm.\n\n" + TERMS + "| berth | a slot |\n"})
    assert vault.write(forget, "Acme").summary.endswith("with 1 more that it defines: berth")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("| DB / base / store (v2 only) | x |", "| DB / store (v2 only) | x |"),
        ("| `DB`, `base` <!-- ask --> | x |", "| `DB` <!-- ask --> | x |"),
        ("| DB (base) | x |", "| DB | x |"),
        ("- **DB, base:** x", "- **DB:** x"),
        ("- **DB** / base — x", "- **DB** — x"),
    ],
)
def test_an_alias_leaves_a_key_and_the_rest_stays_as_typed(vault, before, after):
    header = TERMS if before.startswith("|") else ""
    vault.lay({GLOSSARY: f"{header}{before}\n"}).write(forget, "DB", "base")
    assert vault.text(GLOSSARY) == f"{header}{after}\n"


def test_forgetting_warns_of_a_logseq_reference_to_the_block(vault):
    block = "6543e1f0-0000-4000-8000-000000000001"
    vault.lay({"memory/glossary.md": f"- **PSR** — report\n  id:: {block}\n", "day.md": f"- (({block}))\n"})
    assert vault.json("forget", "PSR")["warnings"] == [f"day.md refers to the block {block}, which is no longer there"]


def test_a_pin_outlives_the_alias_that_it_was_made_by(vault):
    vault.lay({"memory/glossary.md": "- **WSR, PSR** — status\n", ".vault-memory/config.toml": 'pins = ["PSR"]\n'})
    vault.run("forget", "WSR", "--alias", "PSR")
    assert vault.text(".vault-memory/config.toml") == 'pins = ["WSR"]\n'


def test_dropping_the_name_that_notes_are_filed_under_is_a_warning(vault):
    vault.write(remember.project, "Kite", aliases=["KT"])
    vault.run("remember", "note", "Freeze on Friday", "--topic", "Kite")
    vault.run("rename", "Kite", "Hawk")
    assert vault.write(forget, "Hawk", "KT").warnings == []
    [warning] = vault.write(forget, "Hawk", "Kite").warnings
    assert warning.endswith("move them to memory/notes/hawk/")
    (vault.path / "memory/notes/kite").rename(vault.path / "memory/notes/hawk")
    assert len(vault.json("brief", "Hawk")["notes"]) == 1
