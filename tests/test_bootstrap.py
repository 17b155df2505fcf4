import os
import pty
import subprocess

import pytest

from tests.conftest import COMMAND

INBOX = "memory/inbox.md"
TASKS = """
    - [ ] Send the Harbour Acceptance Trial (HAT2) plan and the DSR to #mira-oak
    - [x] Met Laura Quist about the JSON export; Tasks moved to Friday
    - [ ] Handler for the DSR, ask Laura about it
    """


def on_a_terminal(vault, arguments, typed):
    ours, theirs = pty.openpty()
    os.write(ours, "".join(f"{line}\n" for line in typed).encode())
    done = subprocess.run(
        [COMMAND, *arguments], cwd=vault.path, stdin=theirs, capture_output=True, text=True, timeout=60
    )
    os.close(ours), os.close(theirs)
    return done


def test_start_scaffolds_once_and_undo_takes_it_back(vault):
    assert sorted(vault.json("start")["created"]) == [
        ".vault-memory/config.toml", "CLAUDE.md", "daily_notes/", "memory/context/README.md", "memory/glossary.md",
        "memory/people/README.md", "memory/projects/README.md", "projects.md",
    ]  # fmt: skip
    started = vault.snapshot()
    assert (vault.json("start")["created"], vault.snapshot(), vault.json("doctor")["problems"]) == ([], started, [])
    assert set(vault.json("status")["entries"].values()) == {0}
    vault.run("undo")
    assert list(vault.path.iterdir()) == []


def test_start_adopts_by_only_adding_what_is_missing(vault):
    files = {
        "CLAUDE.md": "@AGENTS.md\n",
        "AGENTS.md": "## Equipo\n- **Ivo** — compras\n",
        "memory/glossary.md": "mine\n",
    }
    vault.lay(files).run("start")
    assert (vault.text("CLAUDE.md"), vault.text("memory/glossary.md")) == ("@AGENTS.md\n", "mine\n")
    headings = [line for line in vault.text("AGENTS.md").splitlines() if line.startswith("#")]
    assert headings == ["## Equipo", "## Terms", "## Active projects", "## Preferences"]


def test_a_repository_with_only_agents_md_keeps_its_hot_cache_there(vault):
    vault.lay({"AGENTS.md": "Use tabs.\n"}).run("start")
    vault.run("remember", "term", "cal", "calibration", "--hot")
    assert vault.text("AGENTS.md").startswith("Use tabs.\n\n## People\n")
    assert (vault.match("cal").sources[0].file, vault.text("CLAUDE.md")) == (
        "AGENTS.md",
        "@AGENTS.md\n\n## Preferences\n",
    )


def test_start_makes_the_folder_and_the_global_vault(vault, tmp_path):
    assert vault.run("start", tmp_path / "a/b", "--dry-run").returncode == 0
    assert not (tmp_path / "a").exists()
    vault.run("start", tmp_path / "a/b", "--global")
    vault.run("remember", "preference", "Be brief", "--global")
    assert (tmp_path / "a/b/CLAUDE.md").read_text().endswith("## Preferences\n- Be brief\n")


def test_on_a_terminal_start_asks_four_skippable_questions(vault):
    done = on_a_terminal(
        vault, ["start"], ["Oda Lund, founder", "Ivo Kranz, buyer", "", "", "DSR = sea report", "", ""]
    )
    assert done.returncode == 0
    assert [vault.match(name).tier for name in ("Oda", "Ivo", "DSR")] == ["hot"] * 3


def test_on_a_terminal_resolve_offers_to_remember(vault):
    vault.lay(
        {"memory/glossary.md": "", "memory/people/sam-ito.md": "# Sam Ito\n", "memory/people/sam-roe.md": "# Sam Roe\n"}
    )
    assert (
        on_a_terminal(vault, ["resolve", "DSR", "Sam", "Mo"], ["sea report", "2", "Maureen Doyle, books"]).returncode
        == 0
    )
    assert (vault.match("Mo").kind, vault.match("Mo").name) == ("person", "Maureen Doyle")
    assert (vault.match("DSR").meaning, vault.match("Sam").name) == ("sea report", "Sam Roe")


def test_discovery_proposes_by_spread_and_remembers_nothing(vault):
    vault.lay({"TASKS.md": TASKS, "todo.txt": "(A) send DSR +Osprey @phone due:2026-01-01\n"})
    found = vault.json(
        "start", "--from", ".", "--from", "-", stdin="QZR means quiet zone review. password: hunter2xyz!"
    )["candidates"]
    assert [(c["name"], c["kind"], c["meaning"], c["count"]) for c in found] == [
        ("DSR", "term", None, 3), ("Laura Quist", "person", None, 2), ("HAT2", "term", "Harbour Acceptance Trial", 1),
        ("QZR", "term", "quiet zone review", 1), ("mira-oak", "person", None, 1), ("Osprey", "project", None, 1),
    ]  # fmt: skip
    assert "- [ ] **HAT2** (term) — Harbour Acceptance Trial\n  - TASKS.md:1: “Send the Harbour" in vault.text(INBOX)
    assert ("hunter2" in vault.text(INBOX), vault.result("HAT2").status) == (False, "unknown")
    assert vault.json("start", "--from", "TASKS.md")["candidates"] == []


@pytest.fixture
def proposed(vault):
    vault.lay({"TASKS.md": TASKS}).run("start", "--from", "TASKS.md")
    return vault


def test_review_by_flags_and_what_was_dismissed_stays_dismissed(proposed):
    assert proposed.run("review", "--accept", "DSR").returncode == 1
    proposed.run("review", "--accept", "DSR", "--meaning", "sea report", "--dismiss", "laura quist")
    proposed.run("review", "--accept", "HAT2", "--accept", "mira-oak")
    assert [proposed.match(name).name for name in ("dsr", "hat2", "#mira-oak")] == ["DSR", "HAT2", "Mira Oak"]
    assert proposed.json("start", "--from", "TASKS.md")["candidates"] == proposed.json("review")["candidates"] == []


def test_review_by_ticks_in_the_inbox(proposed):
    text = (
        proposed.text(INBOX)
        .replace("[ ] **DSR** (term) —", "[X] **DSR** (term) — sea report")
        .replace("[ ] **HAT2", "[-] **HAT2")
    )
    left = proposed.lay({INBOX: text.replace("\n", "\r\n").encode()}).json("review")["candidates"]
    assert ([c["name"] for c in left], proposed.match("DSR").meaning) == (["Laura Quist", "mira-oak"], "sea report")


@pytest.mark.parametrize(("yes", "no"), ["ad", "yn"])
def test_review_on_a_terminal(proposed, yes, no):
    on_a_terminal(proposed, ["review"], [yes, "sea report", no, "", "q"])
    assert [candidate["name"] for candidate in proposed.json("review")["candidates"]] == ["HAT2", "mira-oak"]
    assert proposed.match("DSR").meaning == "sea report"


def test_a_name_is_found_by_its_setting_and_leaves_the_inbox_once_remembered(vault):
    found = vault.json("start", "--from", "-", stdin="Met Raj Patel. Oyin Bello said no.")["candidates"]
    assert [candidate["name"] for candidate in found] == ["Raj Patel", "Oyin Bello"]
    vault.run("remember", "person", "Raj Patel")
    assert [candidate["name"] for candidate in vault.json("review")["candidates"]] == ["Oyin Bello"]


def test_replace_settles_two_rows_that_a_merge_has_left_for_one_term(vault):
    vault.lay({"memory/glossary.md": "| Term | Meaning |\n|---|---|\n| QZR | one |\n| QZR | two |\n"})
    assert vault.result("QZR").status == "ambiguous"
    vault.run("remember", "term", "QZR", "two", "--replace")
    assert vault.match("QZR").meaning == "two"


def test_a_file_with_conflict_markers_is_not_written(vault):
    done = vault.lay({"memory/glossary.md": "<<<<<<< HEAD\n=======\n>>>>>>> b\n"}).run("remember", "term", "QZR", "one")
    assert (done.returncode, "Settle the conflict first" in done.stderr) == (2, True)


def test_discovery_follows_no_link_out_of_the_folder_and_our_folders_are_private(vault, tmp_path, home):
    (tmp_path / "private.md").write_text("The QZR is secret")
    (vault.path / "note.md").symlink_to(tmp_path / "private.md")
    assert vault.json("start", "--from", ".")["candidates"] == []
    assert {(home / name).stat().st_mode & 0o777 for name in ("cache", "state")} == {0o700}


def test_a_source_folder_called_memory_makes_no_vault(vault):
    done = vault.lay({"CLAUDE.md": "", "memory/alloc.c": ""}).run("status", env=os.environ)
    assert done.stderr.startswith("No vault in ")


def test_private_text_is_not_searched_for_shorthand(vault):
    text = "<private>PLQ is the\nlayoff plan</private>\nSend the QZR <private>and PLQ</private> today"
    found = vault.json("start", "--from", "-", stdin=text)["candidates"]
    assert [(c["name"], c["example"], c["source"]) for c in found] == [("QZR", "Send the QZR today", "stdin:3")]
