"""`start` and `doctor` in a vault that is laid out the user's way."""

OWN = {
    ".obsidian/app.json": "{}",
    "People/Ivo Kranz.md": "---\nrole: buyer\n---\n",
    "People/Edda Moss.md": "",
    "Projects/Heron.md": "A barge.\n",
    "Reference/Glossary.md": "- **PSR** — status report\n- **DSR** — daily report\n",
    "Daily/2026-05-04.md": "Calm.\n",
}


def test_start_says_what_it_found_and_adds_only_what_is_missing(vault):
    before = vault.lay(OWN).snapshot()
    printed = vault.run("start").stdout
    assert "Found 2 people in People/, 1 project in Projects/, 2 terms in Reference/Glossary.md\n" in printed
    assert "To correct that, set people, projects, terms or ignore in .vault-memory/config.toml." in printed
    assert vault.snapshot().keys() - before.keys() == {".vault-memory/config.toml", "CLAUDE.md", "memory/context/README.md"}  # fmt: skip
    assert not (vault.path / "daily_notes").exists()
    assert "→ All other shorthand: Reference/Glossary.md. " in vault.text("CLAUDE.md")
    assert vault.json("start")["found"][0] == {"kind": "person", "count": 2, "place": "People/"}
    assert vault.json("search", "other shorthand", "--mode", "lexical")["hits"] == []
    assert vault.run("doctor").stdout == "No faults found.\n"


def test_doctor_names_what_looks_like_entries_and_is_not_read(vault, tmp_path):
    vault.lay(OWN | {f"Harbour/{name}.md": "" for name in ("Anna Lind", "Peter Roe", "Maria Oda")})
    vault.lay({"Words.md": "| Term | Meaning |\n|---|---|\n| AB | a | \n| CD | c |\n| EF | e |\n"})
    (tmp_path / "elsewhere").mkdir()
    (vault.path / "Shared").symlink_to(tmp_path / "elsewhere")
    done = vault.run("doctor")
    assert (done.returncode, done.stdout.splitlines()) == (0, [
        "No faults found.",
        "Not read as entries:",
        '  Harbour/: 3 notes look like people; to read them so, add "Harbour/" to `people` in .vault-memory/config.toml',
        '  Words.md: it defines 3 terms; to read them, add "Words.md" to `terms` in .vault-memory/config.toml',
        "  Shared/: a linked folder, which is skipped; move it into the vault to have it read",
    ])  # fmt: skip
    vault.lay({".vault-memory/config.toml": 'people = ["Harbour/"]\nterms = ["Words.md"]\n'})
    assert [notice["file"] for notice in vault.json("doctor")["notices"]] == ["Shared/"]


def test_doctor_sums_up_a_fault_that_many_files_have(vault):
    vault.lay({f"People/Ivo Kranz{letter}.md": "---\nrole: [[a\n---\n" for letter in "abcdef"})
    first, last = vault.run("doctor").stdout.splitlines()
    assert (first.endswith("(and 5 more like it)"), last) == (True, "--json lists every one.")
    assert len(vault.json("doctor")["problems"]) == 6


def test_a_status_that_the_task_file_overrules_gets_a_warning(vault):
    vault.lay({"memory/glossary.md": "", "tasks/heron.md": "# Heron\n**Status:** Active\n", "memory/projects/heron.md": "# Heron\n"})  # fmt: skip
    assert vault.run("remember", "project", "Heron", "--status", "In progress").stderr == ""
    assert vault.run("remember", "project", "Heron", "--status", "Complete", "--replace").stderr == (
        "warning: its task file tasks/heron.md says “Active”, and a pass goes by that\n"
    )
