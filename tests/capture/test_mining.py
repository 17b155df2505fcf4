import json
import os
import re
import zipfile
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.capture.conversation import VAULT, project_folder, talk
from tests.capture.credentials import credentials
from tests.conftest import Scratch
from vault_memory.capture import mining
from vault_memory.capture.checkpoint import advance
from vault_memory.inbox import review
from vault_memory.recall.notes import all_notes
from vault_memory.store import usage


@pytest.fixture(autouse=True)
def _laid(vault):
    vault.lay(VAULT)


def mine(vault, *paths, **options):
    return mining.mine(vault.memory, paths, date(2026, 6, 1), **options)


def inbox(vault):
    return [(c.name, c.kind, c.meaning) for c in (item.candidate for item in review.waiting(str(vault.path)))]


def notes(vault):
    return [(note.topic, note.kind, note.text) for note in all_notes(str(vault.path))]


def sightings(vault):
    return sorted((day, name) for day, _, name, how, _ in usage.spooled(str(vault.path)) if how == usage.SEEN)


def test_a_conversation_yields_sightings_candidates_and_notes(vault, home):
    talk(
        home,
        vault.path,
        "QBR means quarterly business review. Ana Brik is our finance lead.",
        "no, cal is the calendar",
        "From now on, answer in British English.",
        "For Phoenix we decided to use Postgres.",
        "agent: Created the schema.",
        "remember that the VPN drops at noon",
        "agent: Fixed the retry loop.\n\nLong details follow.",
        "8/10, a bit slow",
        "agent: Thanks.",
    )
    report = vault.json("mine")
    assert (report["prompts"], report["summary"]) == (6, "Mined 4 candidates and 4 notes")
    assert inbox(vault) == [
        ("QBR", "term", "quarterly business review"),
        ("Ana Brik", "person", "our finance lead"),
        ("cal", "correction", "the calendar"),
        ("From now on, answer in British English", "preference", None),
    ]
    assert "conversation, 2026-01-05: “no, cal is the calendar”" in vault.text("memory/inbox.md")
    assert [(n.topic, n.kind, n.day, n.text, n.source) for n in all_notes(str(vault.path))] == [
        ("general", "accomplished", "2026-01-05", "Fixed the retry loop.", "the agent's words"),
        ("general", "feedback", "2026-01-05", "8/10, a bit slow", "conversation"),
        ("general", "note", "2026-01-05", "remember that the VPN drops at noon", "conversation"),
        ("phoenix", "decision", "2026-01-05", "For Phoenix we decided to use Postgres.", "conversation"),
    ]
    assert sightings(vault) == [("2026-01-05", "Phoenix"), ("2026-01-05", "cal")]
    assert vault.match("cal").meaning == "calibration"


@pytest.mark.parametrize(
    ("prompt", "name", "term", "told"),
    [
        ("no, cal is the calendar", "cal", "cal", "the calendar"),
        ("PSR means project spend review", "PSR", "PSR", "project spend review"),
        ("Nope, Todd is the CFO", "Todd Marsh", "todd", "the CFO"),
        ("todd prefers Slack over email", "Todd Marsh", "todd", "prefers Slack over email"),
        ("no, Todd is Todd Ames", "Todd", "Todd Ames", "Todd Ames"),
        ("no, todd is the test rig", "todd", "Todd Marsh", "controller"),
        ("no, todd is the test rig", "todd", "todd", "the test rig"),
    ],
)
def test_accepting_a_candidate_does_what_was_said(vault, home, prompt, name, term, told):
    mine(vault, talk(home, vault.path, prompt))
    review.decide(vault.memory, [name], [])
    match = vault.match(term)
    assert told in (match.name, match.meaning, *match.details.values())


def test_what_the_vault_says_already_is_not_proposed(vault, home):
    said = "PSR means Pipeline Status Report", "I prefer metric units.", "No, Todd is the controller"
    assert mine(vault, talk(home, vault.path, *said)).outcome.files == []


def test_the_last_meaning_given_to_a_new_term_stands(vault, home):
    mine(vault, talk(home, vault.path, "RC means root cause", "RC means release captain"))
    assert inbox(vault) == [("RC", "term", "release captain")]


def test_mining_twice_changes_nothing_and_then_goes_on_from_there(vault, home):
    path = talk(home, vault.path, "We decided to drop cal.", "QBR means quarterly business review")
    mine(vault, path)
    before = vault.snapshot(), sightings(vault)
    again = mine(vault, path, recount=True)
    assert (again.prompts, again.sightings, again.outcome.applied) == (0, 0, False)
    assert (vault.snapshot(), sightings(vault)) == before
    talk(home, vault.path, "We decided to keep the logs.")
    assert [note.text for note in mine(vault, path).notes] == ["We decided to keep the logs."]


def test_a_replaced_transcript_is_read_from_its_start(vault, home):
    mine(vault, path := talk(home, vault.path, "hello"))
    path.unlink()
    assert mine(vault, talk(home, vault.path, "We decided to keep the logs.", "bye")).prompts == 2


def test_forks_copies_and_the_live_hook_count_once(vault, home):
    vault.hook(prompt="check cal")
    original = talk(home, vault.path, "check cal", day=usage.today())
    fork, copy = original.with_name("s2.jsonl"), original.with_name("copy.jsonl")
    fork.write_text(original.read_text().replace('"s1"', '"s2"'))
    copy.write_text(original.read_text())
    run = mining.mine(vault.memory, [original, fork, copy], date.today())
    assert (run.prompts, run.sightings, sightings(vault)) == (1, 0, [(usage.today(), "cal")])


def test_history_warms_the_hot_cache_also_for_what_is_accepted_later(vault, home):
    for day, prompt in enumerate(["QBR means quarterly business review", "plan the QBR", "move the QBR"], 1):
        talk(home, vault.path, prompt, session=f"s{day}", day=f"2026-01-0{day}")
    vault.run("mine")
    vault.run("review", "--accept", "QBR")
    assert vault.json("mine")["sightings"] == 3
    vault.run("update", "--comprehensive", "--apply", "--today", "2026-01-04")
    assert vault.match("QBR").tier == "hot"


def test_a_run_is_one_change_and_what_was_undone_stays_away(vault, home):
    before = vault.snapshot()
    first = talk(home, vault.path, "QBR means quarterly business review")
    second = talk(home, vault.path, "We decided to use Postgres.", session="s2")
    mine(vault, first, second)
    vault.memory.undo()
    mine(vault, first.rename(first.with_name("moved.jsonl")), second, recount=True)
    assert vault.snapshot() == before


def test_what_was_dismissed_is_not_proposed_when_said_again(vault, home):
    mine(vault, talk(home, vault.path, "QBR means quarterly business review"))
    review.decide(vault.memory, [], ["QBR"])
    mine(vault, talk(home, vault.path, "QBR means quarterly business review", session="s2"))
    assert inbox(vault) == []


def test_a_dry_run_or_a_failed_write_loses_nothing(vault, home):
    talk(home, vault.path, "QBR means quarterly business review, ask todd")
    before = vault.snapshot()
    assert "+- [ ] **QBR**" in vault.run("mine", "--dry-run").stdout
    assert (vault.snapshot(), sightings(vault)) == (before, [])
    vault.lay({"memory/inbox.md": b"\xff"})
    failed = vault.run("mine")
    assert (failed.returncode, "not UTF-8" in failed.stderr) == (2, True)
    (vault.path / "memory/inbox.md").unlink()
    assert [found["name"] for found in vault.json("mine")["candidates"]] == ["QBR"]


def test_a_full_run_stops_and_the_next_goes_on(vault, home, monkeypatch):
    monkeypatch.setattr(mining, "MAX_FINDINGS", 2)
    path = talk(home, vault.path, *(f"We decided to close shop {n}." for n in range(3)))
    first, second = mine(vault, path), mine(vault, path)
    assert (len(first.notes), len(first.outcome.warnings), len(second.notes), second.outcome.warnings) == (2, 1, 1, [])


def test_bad_lines_are_counted(vault, home):
    path = talk(home, vault.path, "We decided to use Postgres.")
    path.write_text('{"type":"novelty"}\n{"type":"us\n' + path.read_text() + '{"type":"user","mess')
    report = vault.json("mine", path)
    assert (report["skipped"], len(report["notes"])) == ({"damaged": 2, "unknown": 1, "oversized": 0}, 1)


def test_a_missing_path_is_named(vault):
    done = vault.run("mine", "nowhere.jsonl")
    assert (done.returncode, done.stderr.startswith("nowhere.jsonl is no file or folder")) == (2, True)


def test_our_own_injections_yield_nothing(vault, home):
    vault.run("config", "capture", "true")
    injections = [
        vault.hook(prompt="ask todd about cal. QBR means quarterly business review"),
        vault.run("wake").stdout,
    ]
    assert "calibration" in injections[0]
    path = talk(home, vault.path, *injections, *(f"<system-reminder>{text}</system-reminder>" for text in injections))
    run = mine(vault, path)
    assert (run.prompts, run.sightings, run.outcome.files) == (0, 0, [])


def test_a_remark_on_one_of_two_namesakes_is_filed_once_the_user_says_which(vault, home):
    vault.lay({f"memory/people/sam-{name.lower()}.md": f"# Sam {name}\n" for name in ("Okoro", "Lindt")})
    mine(vault, talk(home, vault.path, "Sam hates long emails"))
    assert "Which Sam" in "".join(vars(vault.run("review", "--accept", "Sam"))[out] for out in ("stdout", "stderr"))
    vault.run("review", "--accept", "Sam", "--meaning", "Sam Okoro")
    assert "- hates long emails" in vault.text("memory/people/sam-okoro.md")
    assert vault.result("Sam").status == "ambiguous"


def test_a_note_from_a_subfolder_is_filed_under_its_repository(vault, home, tmp_path):
    (tmp_path / "shop/.git").mkdir(parents=True)
    mine(vault, talk(home, tmp_path / "shop/src", "We decided to use pnpm."))
    assert notes(vault) == [("shop", "decision", "We decided to use pnpm.")]


def test_private_words_and_the_replies_to_them_leave_nothing(vault, home):
    said = "off the record: we decided to let todd go", "agent: Drafted the letter to Todd."
    run = mine(vault, talk(home, vault.path, *said, "<private>QBR means quit before review, cal</private> hello"))
    assert (run.outcome.files, sightings(vault)) == ([], [])


def test_a_reply_that_may_repeat_a_password_is_not_kept(vault, home):
    assert (
        mine(vault, talk(home, vault.path, "the password is gooseberry", "agent: Set up gooseberry now.")).notes == []
    )


def on_disk(*folders):
    """All the bytes that we wrote, with the undo journal unpacked."""
    paths = [path for folder in folders for path in folder.rglob("*") if path.is_file() and ".claude" not in path.parts]
    archives = [zipfile.ZipFile(path) for path in paths if path.suffix == ".done"]
    unpacked = [archive.read(name) for archive in archives for name in archive.namelist()]
    return b"".join([*(path.read_bytes() for path in paths), *unpacked]).decode("latin-1").replace("\\", "")


def test_no_credential_reaches_the_disk(vault, home):
    kinds, facts = credentials(), project_folder(home, vault.path) / "memory"
    facts.mkdir()
    for n, (text, _) in enumerate(kinds.values()):
        wordings = "remember that for box {} {}", "We decided that for box {} {}", "From now on, use box {} where {}"
        prompts = [wording.format(n, text) for wording in (*wordings, "when I say box{} I mean our {}")]
        path = talk(home, vault.path, *prompts, "go", f"agent: Configured box {n}, {text}", session=f"s{n}")
        assert advance(f"s{n}", str(path), []).statements
        (facts / f"{n}.md").write_text(f"---\ntype: feedback\n---\nOn host {n} {text}")
    assert len(vault.json("mine")["notes"]) >= 3 * len(kinds)
    vault.run("search", "box", "--mode", "lexical")
    written = on_disk(vault.path, home)
    assert "for box 1 " in written
    parts = {kind: re.findall(r"[A-Za-z0-9]{6,}", secret) or [secret] for kind, (_, secret) in kinds.items()}
    public = ("PRIVATE", "github", "services", "OPENSSH")
    assert [kind for kind in kinds if any(part in written for part in parts[kind] if part not in public)] == []


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*"*_`[]|<>#\\@^~$%&:(\x00\x1b\u2028\t\r ", "a", "::", "<!--", " ^id", "- [x]", "é"])))
def test_no_text_can_stop_a_run(vault, home, pieces):
    text = "".join(pieces)
    said = f"remember that it is {text} so", f"I prefer tea {text} first", f"when I say zed I mean our {text}"
    path = talk(home, vault.path, *said, f"7/10, fine\n{text}\n{text}", f"agent: Fixed the bug {text}")
    assert mine(vault, path).prompts == 4


def test_each_conversation_goes_to_its_own_vault_or_else_the_global_one(vault, home, tmp_path):
    other, everywhere = (Scratch(tmp_path / name).lay(VAULT) for name in ("other", "everywhere"))
    vault.run("config", "global_vault", everywhere.path)
    talk(home, vault.path / "shop", "We decided to sell tea.")
    theirs = talk(home, other.path, "We decided to sell fish.")
    talk(home, tmp_path / "loose-end", "We decided to sell hats.")
    assert vault.json("mine")["elsewhere"] == 2  # a named vault takes only its own
    assert vault.json("mine", env=os.environ)["elsewhere"] == 1
    assert notes(vault) == [("shop", "decision", "We decided to sell tea.")]
    assert (notes(everywhere), notes(other)) == ([("loose-end", "decision", "We decided to sell hats.")], [])
    vault.run("mine", theirs, env=os.environ)
    assert (len(notes(vault)), notes(other)) == (1, [("general", "decision", "We decided to sell fish.")])
    assert len(vault.json("mine", theirs)["notes"]) == 1


def test_auto_memory_is_imported_as_the_agents_words(vault, home):
    folder = project_folder(home, vault.path) / "memory"
    Scratch(folder).lay(
        {
            "MEMORY.md": "- [Role](role.md) — who they are",
            "role.md": "\ufeff---\r\nname: role\r\nmetadata:\r\n  type: User\r\n---\r\nA hydrologist.\r\n".encode(),
            "tests.md": "---\ndescription: tests: how\ntype: feedback\n---\nNever mock SQLite.\n\n**Why:** it hid a bug.",
            "freeze.md": "---\nmetadata: {type: project}\n---\nPhoenix freezes in May. <private>Todd quits.</private>",
            "board.md": "---\ndescription: Bugs are on the OPS board\ntype: reference\n---\n",
            "pay.md": "---\ndescription: off the record\ntype: user\n---\nEarns little.",
        }
    )
    vault.run("mine")
    assert notes(vault) == [
        ("general", "feedback", "Never mock SQLite.\n\n**Why:** it hid a bug."),
        ("general", "reference", "Bugs are on the OPS board"),
        ("general", "user", "A hydrologist."),
        ("phoenix", "project", "Phoenix freezes in May."),
    ]
    assert inbox(vault) == [("Never mock SQLite", "preference", None)]
    assert vault.json("mine", folder)["files"] == []
    (folder / "freeze.md").write_text("---\ntype: project\n---\nPhoenix freezes in June.")
    vault.run("mine")
    old, new = all_notes(str(vault.path))[-2:]
    assert (new.supersedes, new.source) == ([old.id], "the agent's words, from auto-memory My Vault/freeze.md")


def test_a_subagents_transcript_is_not_read(vault, home):
    path = talk(home, vault.path, "We decided to use Postgres.")
    (path.parent / "s1/subagents").mkdir(parents=True)
    path.rename(path.parent / "s1/subagents/agent-1.jsonl")
    assert json.loads(vault.run("mine", path.parent, "--json").stdout)["prompts"] == 0


@pytest.mark.parametrize(
    "later",
    [
        ["actually no, scratch that"],
        ["Hmm, let's use SQLite instead."],
        ["Actually, keep the flat files"],
        ["write the schema", "We're going with SQLite instead of Postgres."],
        ["write the schema", "I changed my mind about postgres, it is too heavy"],
        ["write the schema", "ok, ditch Postgres."],
        ["write the schema", "Replace Postgres with SQLite"],
        ["write the schema", "Postgres was a mistake"],
        ["write the schema", "get rid of postgres"],
        ["write the schema", "We're not going to use Postgres."],
        ["write the schema", "Let's switch the queue to SQLite"],
        ["Let's use SQLite for the queue."],
        ["Wait, ops has no time for that. Use SQLite."],
    ],
)
def test_a_decision_that_the_conversation_takes_back_is_not_kept(vault, home, later):
    mine(vault, talk(home, vault.path, "We decided to use Postgres for the queue.", "agent: Fine.", *later))
    assert "We decided to use Postgres for the queue." not in [text for _, _, text in notes(vault)]


@pytest.mark.parametrize(
    "later",
    [
        ["Actually, can you run the tests first?"],
        ["Drop the Postgres table called jobs."],
        ["Use tabs instead of spaces."],
        ["rename the button", "never mind"],
        ["never mind the lint warning"],
        ["it's not Postgres, it's the DNS"],
        ["remove the Postgres password from the logs"],
        ["Let's use SQLite for the tests."],
        ["Let's use a short timeout for the queue."],
        ["Now switch the queue to Postgres"],
        ["Should we go back to SQLite instead of Postgres?"],
        ["scratch that", "We decided to use Postgres for the queue."],
    ],
)
def test_other_second_thoughts_leave_a_decision_alone(vault, home, later):
    mine(vault, talk(home, vault.path, "We decided to use Postgres for the queue.", *later))
    assert notes(vault) == [("general", "decision", "We decided to use Postgres for the queue.")]


def test_what_was_decided_against_is_taken_back_by_keeping_it_and_not_by_dropping_it(vault, home):
    path = talk(home, vault.path, "We decided to drop Redis.", "add a test", "Now drop Redis from the compose file.")
    mine(vault, path)
    assert len(notes(vault)) == 1
    talk(home, vault.path, "Let's keep Redis, the cache needs it.")
    assert mine(vault, path).outcome.summary == "Mined 0 candidates and 0 notes; dropped 1 reversed decision"
    assert notes(vault) == []
    vault.memory.undo()
    assert (mine(vault, path, recount=True).outcome.files, len(notes(vault))) == ([], 1)


def test_a_filed_decision_stays_if_another_conversation_doubts_it_or_the_user_wrote_under_it(vault, home):
    path = talk(home, vault.path, "We decided to use Postgres.")
    mine(vault, path, talk(home, vault.path, "scratch that, not Postgres", session="s2"))
    file = "memory/notes/general/decision.md"
    before = vault.lay({file: vault.text(file) + "  - Bo agrees\n"}).text(file)
    mine(vault, talk(home, vault.path, "scratch that"))
    assert ("Postgres" in before, vault.text(file)) == (True, before)
