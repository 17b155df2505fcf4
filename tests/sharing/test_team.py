from datetime import date, timedelta

import pytest

from tests.capture.conversation import settle, talk
from tests.sharing.conftest import Place, project
from vault_memory.store.home import set_user_setting


@pytest.fixture
def shared(tmp_path):
    """A repository that two people commit to."""
    shared = project(tmp_path / "shared")
    shared.git("commit", "--allow-empty", "-m", "More", "--author", "Bo <bo@example.org>")
    return shared


def in_git(place):
    """All that git has after `git add -A`, in any commit: names, messages and text."""
    return place.save().git("log", "--all", "-p", "--stat")


def test_after_a_week_with_capture_on_git_has_nothing_personal(shared, home):
    set_user_setting("capture", True), set_user_setting("commit", True)
    shared.run("start", "--team")
    shared.do.remember_person("Ivo Kranz", role="buyer", hot=True)
    words = ["quince", "medlar", "damson", "loquat", "rowan", "sloe", "bilberry"]
    for number, word in enumerate(words):
        day, session = date.today() - timedelta(6 - number), f"s{number}"
        prompts = [
            f"We decided to use {word}mined for the queue, as Ivo asked.",
            f"From now on, always answer like a {word}habit.",
            f"Ivo prefers {word}chat over email.",
            f"QZ{number}X means {word} yield index.",
            f"agent: I fixed the {word}work parser and added three tests, which pass.",
        ]
        assert "Ivo" in shared.hook("SessionStart", session_id=session) + shared.text("CLAUDE.md")
        shared.hook(prompt=prompts[0], session_id=session)
        transcript = talk(home, shared.path, *prompts, session=session, day=str(day))
        shared.hook("SessionEnd", session_id=session, transcript_path=str(transcript))
        settle(shared)
        shared.do.remember_preference(f"Explain {word}taste like I am new to it")
        shared.do.remember_person("Ivo Kranz", note=f"Sulks about {word}mood")
        shared.do.remember_note(f"Was rude about {word}gossip", topic="Ivo")
        shared.do.remember_note(f"Stop saying {word}scolding", kind="feedback")
        shared.do.remember_note(f"We store {word}crates upstairs", topic="office")
        waiting = [candidate["name"] for candidate in shared.json("review")["candidates"]]
        assert len(waiting) >= 3
        shared.do.review(*(([], waiting) if number == 3 else (waiting, [])))
        shared.do.update(comprehensive=True)
        shared.save()
    history, on_disk = in_git(shared), str(shared.snapshot())
    for mark in ("mined", "habit", "chat", "work", "taste", "mood", "gossip", "scolding"):
        assert f"quince{mark}" in on_disk and [word for word in words if word + mark in history] == []
    assert "usage/device" in on_disk and "usage/device" not in history
    assert "quincecrates" in history and "quince yield index" in history  # what the team is meant to have
    assert "quincetaste" in shared.text("CLAUDE.local.md") and shared.faults() == []
    assert "quincemood" in shared.run("resolve", "Ivo").stdout
    assert (
        "moo" in shared.run("brief", "Ivo Kranz").stdout and "quincemined" in shared.run("search", "quincemined").stdout
    )


def test_a_teammates_clone_is_a_teams_too(shared, tmp_path):
    shared.run("start", "--team")
    shared.save().git("clone", "-q", shared.path, tmp_path / "bo")
    bo = Place(tmp_path / "bo")
    assert bo.json("remember", "preference", "Be brief")["files"] == ["CLAUDE.local.md"]
    assert bo.json("remember", "term", "NCR", "fault report", "--hot")["files"] == ["memory/glossary.md", "CLAUDE.md"]
    assert bo.json("forget", "Be brief")["files"] == ["CLAUDE.local.md"]


def test_a_team_vault_whose_gitignore_was_lost_still_leaks_nothing(shared):
    shared.run("start", "--team")
    (shared.path / ".gitignore").unlink()
    shared.do.remember_person("Ivo Kranz", note="Sulks")
    assert "Sulks" not in in_git(shared)


def test_a_vault_in_use_becomes_a_teams_and_says_what_stays(shared):
    shared.lay({".gitignore": "dist"}).run("start")
    shared.do.remember_preference("Be brief"), shared.do.review([], ["Gossip"])
    shared.save()
    assert "would no longer track" in shared.run("start", "--team", "--dry-run").stderr and not shared.git(
        "status", "-s"
    )
    told = shared.run("start", "--team").stderr
    assert "no longer tracks .vault-memory/dismissed.txt" in told and "under Me and Preferences stays shared" in told
    assert "dismissed" not in shared.save().git("ls-files") and shared.text(".vault-memory/dismissed.txt") == "Gossip\n"
    assert shared.text(".gitignore").startswith("dist\n\n") and not shared.json("start", "--team")["files"]
    shared.git("add", "-f", ".vault-memory/dismissed.txt")
    assert shared.faults() == ["git tracks this file, which is only yours. `start --team` takes it out of git."]


@pytest.mark.parametrize("write", [("preference", "Be brief"), ("person", "Ivo Kranz", "--note", "Sulks")])
def test_without_team_a_personal_write_gets_one_warning(shared, write):
    shared.run("start")
    assert shared.json("remember", "term", "NCR", "fault report")["warnings"] == []
    assert len(shared.json("remember", *write, "--dry-run")["warnings"]) == 1
    told = shared.run("remember", *write).stderr
    assert (told.count("\n"), "`vault-memory start --team`" in told) == (1, True)
    assert shared.json("remember", "preference", "Be kind")["warnings"] == []


def test_one_author_or_an_ignored_vault_gets_no_warning(shared, tmp_path):
    alone = project(tmp_path / "alone")
    for author in ("Ana <ana@work.example.org>", "helper[bot] <bot@example.org>"):
        alone.git("commit", "--allow-empty", "-m", "More", "--author", author)
    for place in (alone, shared.lay({".gitignore": "CLAUDE.md\n"})):
        place.run("start")
        assert place.json("remember", "preference", "Be brief")["warnings"] == []


def test_a_worktrees_own_copy_says_that_what_is_personal_goes_with_it(shared, tmp_path):
    shared.run("start", "--team")
    shared.save().git("worktree", "add", "-q", tmp_path / "tree")
    assert "goes when the worktree does" in Place(tmp_path / "tree").run("remember", "preference", "Be brief").stderr


@pytest.mark.parametrize(("topic", "file"), [("Orla Quenby", "orla-quenby/note.local.md"), ("Release Process", "release-process/note.md")])  # fmt: skip
def test_a_note_on_someone_without_an_entry_stays_ones_own(vault, topic, file):
    vault.git("init"), vault.run("start", "--team"), vault.run("remember", "note", "was late", "--topic", topic)
    assert "was late" in vault.text(f"memory/notes/{file}")


def test_forgetting_a_person_says_where_the_remarks_stay(vault):
    vault.git("init"), vault.run("start", "--team"), vault.run("remember", "person", "Orla Quenby", "--note", "leaves")
    assert "your remarks stay in memory/notes/orla-quenby/remark.local.md" in vault.run("forget", "Orla Quenby").stdout


def test_a_remark_keeps_its_section(shared):
    shared.run("start", "--team")
    for section in ("Dislikes", "Likes", "Likes"):
        shared.do.remember_person("Ann Lee", note="jazz", section=section)
    assert shared.match("Ann Lee").details["Your remarks"] == "Dislikes: jazz; Likes: jazz"


def test_namesakes_keep_their_own_remarks(shared):
    shared.run("start", "--team")
    shared.do.remember_person("Sam Roe", role="buyer", note="owes me money")
    shared.do.remember_person("Sam Roe", handle="sam2", role="pilot", note="is on leave")
    remarks = {match.meaning: match.details["Your remarks"] for match in shared.result("Sam Roe").matches}
    assert remarks == {"buyer": "owes me money", "pilot": "is on leave"}
    assert "memory/notes/sam2/remark.local.md" in shared.do.forget("sam2").summary
    assert shared.match("Sam Roe").details["Your remarks"] == "owes me money"


def test_a_note_that_only_you_have_is_not_said_to_be_the_teams(shared):
    shared.run("start", "--team")
    shared.run("remember", "note", "Use pg", "--kind", "feedback")
    assert (
        "the team does not get memory/notes/general/feedback.local.md"
        in shared.run("remember", "note", "Use pg").stdout
    )
