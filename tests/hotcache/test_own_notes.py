"""The user's own notes are sighted and promoted like ours."""

import pytest

from tests.passes import moves, notes, run_pass

ILSE = {"People/Ilse Varga.md": "---\nrole: Buyer\n---\n"}


@pytest.mark.parametrize(
    "files",
    [
        {f"Meetings/Sync 2026-05-0{day}.md": '---\nattendees: ["[[Ilse Varga]]"]\n---\n' for day in (4, 5, 6)},
        {f"journals/2026_05_0{day}.md": "- Lunch with [[Ilse Varga|her]]" for day in (4, 5, 6)},
        {f"May {day}th, 2026, Monday.md": "[Her](People/Ilse%20Varga.md) again" for day in (4, 5, 6)},
        {f"Calls/0{day}.05.2026 Ilse.md": "Short." for day in (4, 5, 6)},
        {f"pages/Call {day}.md": f"date:: 2026-05-0{day}\npeople:: [[Ilse Varga]]\n" for day in (4, 5, 6)},
        {"Tasks.md": "".join(f"- [x] Thank Ilse ✅ 2026-05-0{day}\n" for day in (4, 5, 6))},
        {"People/Ilse Varga.md": "".join(f"## 2026-05-0{day}\nTalked.\n" for day in (4, 5, 6))},
        {".obsidian/daily-notes.json": '{"folder": "D", "format": "DD-MM-YYYY"}'}
        | {f"D/2026/0{day}-05-2026.md": "Ilse" for day in (4, 5, 6)},
        {".obsidian/plugins/periodic-notes/data.json": '{"daily": {"folder": "D", "format": "MM-DD-YYYY"}}'}
        | {f"D/05-0{day}-2026.md": "Ilse" for day in (4, 5, 6)},
    ],
)
def test_each_of_these_is_an_occasion(vault, files):
    assert moves(vault.lay(ILSE | files))["Ilse Varga"].startswith("promote: seen on 3 occasions, last on 2026-05-06")


def test_comments_are_no_sighting_and_no_candidate(vault):
    hidden = "A day. %% Ilse has the QZX (quiet zone exit),\n\nI think %%"
    plan = run_pass(vault.lay(ILSE | notes(d1=hidden, d2=hidden, d3=hidden)))
    assert (plan.moves, plan.candidates) == ([], [])


def test_a_pass_fills_the_hot_cache_leaves_the_notes_alone_and_nothing_for_doctor(vault):
    own = ILSE | {
        "Projects/Heron.md": "---\nstatus: active\n---\nThe rewrite.\n",
        "Glossary.md": "### FRR\nA review.\n",
    }
    own |= {"Archive/Projects/Wren.md": "---\nstatus: active\n---\n"}
    vault.lay(own | notes(d1="Ilse, FRR", d2="Ilse, FRR", d3="Ilse, FRR")).run("start")
    assert sorted(moves(vault)) == ["FRR", "Heron", "Ilse Varga"]
    assert "| Ilse Varga | Buyer |" in vault.text("CLAUDE.md")
    assert (moves(vault), vault.run("doctor").stdout) == ({}, "No faults found.\n")
    assert {file: vault.text(file) for file in own} == own


def test_a_task_file_overrules_the_profile_that_remember_made(vault):
    vault.lay(notes(d1="A day.")).run(
        "remember", "project", "Heron", "--status", "Active", "--hot", "--today", "2026-05-30"
    )
    vault.lay({"Work/heron.md": "---\nstatus: complete\n---\n"})
    assert moves(vault) == {"Heron": "demote: its status is “complete”, Work/heron.md"}
