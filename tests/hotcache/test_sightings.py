from datetime import date, timedelta

import pytest

from tests.conftest import Scratch
from tests.passes import BERTH, IVO, TODAY, moves, notes, run_pass
from vault_memory.store import usage


@pytest.mark.parametrize(
    "files",
    [
        {"J/2026/05.01.2026.md": "Ivo", ".obsidian/daily-notes.json": '{"folder": "J/", "format": "YYYY/DD.MM.YYYY"}'},
        {"01-05-26 Mon.md": "Ivo", ".obsidian/daily-notes.json": '{"format": "MM-DD-YY ddd"}'},
        {"20260105 sync.md": "Ivo"},
        {"Jan 5th, 2026.md": "Ivo"},
        {"2026/01/05.md": "Ivo"},
        {"sync.md": b"\xef\xbb\xbf---\r\nDate: 2026-01-05T10:00\r\n---\r\nIvo"},
        {"log.md": "## 5 January 2026\n### Calls\nIvo\n## Someday\nIvo\n## 2027-01-01\nIvo"},
        {"tasks.md": "- [x] call Ivo ✅ 2026-01-05\n- [-] drop Ivo 📅 2027-01-01\n- [ ] Ivo, undated"},
        {"tasks.md": "-\xa0[x] call Ivo ✅\xa02026-01-05"},
        {"2026-01-05.md": "Ivo", "memory/notes/2026-05-30.md": "Ivo", "templates/2026-05-30.md": "Ivo"},
    ],
)
def test_where_a_sighting_has_its_day_from(vault, files):
    assert moves(vault.lay(IVO | notes(d1="-") | files))["Ivo Kranz"].startswith("demote: last seen 147 days ago")


def test_a_date_that_reads_two_ways_is_named(vault):
    assert "can be read two ways" in run_pass(vault.lay({"01-02-2026.md": "Ivo"})).warnings[0]


def test_an_open_task_that_is_due_ahead_is_use(vault):
    assert moves(vault.lay(IVO | notes(d90="Ivo", d1="-") | {"tasks.md": "- [ ] pay Ivo 📅 2026-09-01"})) == {}


def test_a_term_remembered_today_gets_its_past_sightings(vault):
    plan = run_pass(vault.lay(notes(d1="the DSR", d2="a DSR")))
    assert [(candidate.name, candidate.count) for candidate in plan.candidates] == [("DSR", 2)]
    vault.run("remember", "term", "DSR", "sea report", "--today", TODAY)
    assert moves(vault)["DSR"].startswith("promote: seen on 3 occasions")


def test_git_dates_added_lines_but_not_renames_imports_or_our_commits(vault, tmp_path):
    vault.git("init")
    inner = Scratch(vault.path / "my notes")
    inner.commit("2026-01-05", IVO | {"plän b.md": "Ivo signed\n" + "filler\n" * 9})
    inner.git("mv", "plän b.md", "plan.md"), inner.commit("2026-05-01")
    inner.commit("2026-05-02", {f"import/{n}.md": "Ivo" for n in range(21)})
    inner.commit("2026-05-03", {"../outside.md": "Ivo", "2025-01-01.md": "Ivo", "memory/notes/a.md": "Ivo"})
    (
        inner.lay({"ours.md": "Ivo"}).git("add", "."),
        inner.git("commit", "-m", "x\n\nWritten-by: vault-memory", day="2026-05-04"),
    )
    assert moves(inner, apply=False) == {"Ivo Kranz": "demote: last seen 147 days ago, plän b.md"}
    inner.commit("2026-05-20", {"plan.md": "Ivo again\n"})
    assert moves(inner, apply=False) == {}
    inner.commit("2026-05-21", {"other.md": "x"})
    vault.git("clone", "--depth", "1", vault.path.as_uri(), tmp_path / "shallow")
    shallow = Scratch(tmp_path / "shallow/my notes").lay(notes(d1="-"))
    assert moves(shallow) == {"Ivo Kranz": "demote: last seen 516 days ago, 2025-01-01.md"}


def test_git_says_when_an_unseen_entry_was_met(vault):
    vault.git("init"), vault.commit("2026-01-05", IVO), vault.commit("2026-05-30", {"x.md": "x"})
    assert moves(vault) == {"Ivo Kranz": "demote: never seen in the 147 days since 2026-01-05"}


def test_two_clones_merge_without_conflict_and_both_count(vault, tmp_path):
    vault.git("init"), vault.commit("2026-01-05", BERTH)
    vault.git("clone", vault.path, tmp_path / "laptop")
    laptop = Scratch(tmp_path / "laptop")
    for clone, sessions in ((vault, "aab"), (laptop, "c")):
        for session in sessions:
            clone.hook(prompt="the berth", session_id=session)
        assert moves(clone, date.today()) == {}
        clone.commit(date.today())
    vault.git("pull", "--no-rebase", "--no-edit", laptop.path)
    assert moves(vault, date.today())["berth"].startswith("promote: seen on 3 occasions")
    assert "another device is 31 days old" in run_pass(vault, date.today() + timedelta(31)).warnings[0]


@pytest.mark.parametrize(
    "note",
    [
        {"log.md": "---\ncreated: 2025-01-01\n---\n## 2026-05-28\nIvo signed.\n"},
        {"log.md": "---\ncreated: 2026-05-28\n---\nIvo signed.\n"},
        {"meetings/2026-05-28 call with Ivo.md": "Signed.\n"},
        {"2026-05-28.md": "Signed. #people/ivo-kranz\n"},
        {"Journal/2026/May/28.md": "Ivo signed.\n"},
        {"call.md": "# Call\n**Date:** 28 May 2026\n\nIvo signed.\n"},
        {"tasks.md": "> - [x] Call Ivo ✅ 2026-05-28\n"},
    ],
)
def test_sightings_as_people_keep_their_notes(vault, note):
    reason = moves(vault.lay(IVO | note | notes(d1="-", d150="Ivo")), TODAY.replace(month=7, day=29))["Ivo Kranz"]
    assert reason == f"demote: last seen 62 days ago, {next(iter(note))}"


def test_a_line_committed_to_a_note_counts_on_that_day_whenever_the_note_was_created(vault):
    vault.git("init")
    vault.commit("2026-01-05", IVO | {"todo.md": "---\ncreated: 2026-01-05\n---\nIvo\n"})
    vault.commit("2026-05-28", {"todo.md": "---\ncreated: 2026-01-05\n---\nIvo\nCall Ivo again\n"})
    assert moves(vault) == {}


def test_an_empty_daily_note_does_not_end_an_idle_spell(vault):
    assert moves(vault.lay(IVO | notes(d150="Ivo", d0=""))) == {}


def test_only_first_remembering_is_a_sighting_and_undo_takes_it_back(vault):
    vault.lay(IVO | notes(d1="-", d147="Ivo"))
    vault.run("remember", "person", "Ivo Kranz", "--note", "Likes tea", "--today", TODAY)
    assert moves(vault, apply=False)["Ivo Kranz"].startswith("demote: last seen 147 days ago")
    vault.run("remember", "term", "DSR", "sea report", "--today", TODAY)
    vault.run("remember", "term", "PSR", "status report", "--today", TODAY)
    vault.run("undo")
    assert usage.spooled(str(vault.path)) == {(str(TODAY), "term", "DSR", "seen", "remembered")}


def test_git_settings_do_not_change_what_history_says(vault):
    vault.git("init"), vault.commit("2026-01-05", IVO), vault.commit("2026-05-30", {"x.md": "x"})
    vault.git("config", "log.follow", "true")
    assert moves(vault) == {"Ivo Kranz": "demote: never seen in the 147 days since 2026-01-05"}


def test_a_git_failure_is_a_warning_and_is_tried_again(vault):
    vault.git("init"), vault.commit("2026-01-05", IVO), vault.commit("2026-05-30", {"x.md": "x"})
    vault.git("config", "log.date", "never")
    assert run_pass(vault).warnings[0].startswith("Some commits are not counted. git says: ")
    vault.git("config", "--unset", "log.date")
    assert moves(vault) == {"Ivo Kranz": "demote: never seen in the 147 days since 2026-01-05"}


def test_a_partial_clone_fetches_nothing_and_counts_what_it_has(vault, tmp_path):
    (
        vault.git("init"),
        vault.commit("2026-01-05", IVO | {"x.md": "old", "2025-01-01.md": "Ivo"}),
        vault.commit("2026-05-30", {"x.md": "x"}),
    )
    vault.git("config", "uploadpack.allowFilter", "true")
    vault.git("clone", "--filter=blob:none", vault.path.as_uri(), tmp_path / "partial")
    partial, objects = Scratch(tmp_path / "partial"), tmp_path / "partial/.git/objects"
    before = set(objects.rglob("*.pack"))
    assert "git says" in run_pass(partial.lay(notes(d1="-")), apply=False).warnings[0]
    assert list(moves(partial, apply=False)) == ["Ivo Kranz"]
    partial.commit("2026-05-31", {"new.md": "Ivo called"})
    assert moves(partial, apply=False) == {}
    assert set(objects.rglob("*.pack")) == before
