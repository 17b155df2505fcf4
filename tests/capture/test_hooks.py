import os
import pty
import subprocess
import sys
import time

import pytest
from filelock import FileLock

from tests.capture.conversation import VAULT, miners, settle, talk
from vault_memory.interfaces.hooks.injection import BUDGET, size
from vault_memory.recall.notes import all_notes
from vault_memory.store import sessions, usage
from vault_memory.store.home import set_user_setting, user_settings


@pytest.fixture(autouse=True)
def _capturing(vault):
    vault.lay(VAULT)
    set_user_setting("capture", True)


def noted(vault):
    return [note.text for note in all_notes(str(vault.path))]


def checkpoints(home):
    return list(home.glob("state/capture/checkpoints/*"))


def test_a_definition_is_noticed_and_no_longer_asked_about(vault):
    assert vault.hook(prompt="QBR means quarterly business review. No, cal is the calendar.").splitlines() == [
        "vault-memory: this message gives a meaning that can be remembered",
        "- QBR = quarterly business review",
        "- cal = the calendar (would replace what memory has)",
    ]
    assert "can be remembered" not in vault.hook(prompt="PSR means pipeline status report")
    assert "can be remembered" not in vault.hook(prompt="off the record, QBR means quit before review")


def test_a_notice_shares_the_budget(vault):
    vault.lay({"memory/glossary.md": "".join(f"- **zed{n}** — {'long ' * 40}\n" for n in range(20))})
    context = vault.hook(prompt=" ".join(f"zed{n}" for n in range(20)) + ". QBR means quarterly business review")
    assert ("- zed0 = " in context, "- QBR = " in context, size(context) <= BUDGET) == (True, True, True)


@pytest.mark.parametrize(
    ("prompt", "names"), [("off the record, ask todd", set()), ("<private>ask todd</private> about cal", {"", "cal"})]
)
def test_what_is_private_is_decoded_but_leaves_no_trace(vault, home, prompt, names):
    assert "Todd Marsh" in vault.hook(prompt=prompt)
    assert {name for _, _, name, _, _ in usage.spooled(str(vault.path))} == names
    vault.hook("PreCompact", transcript_path=str(talk(home, vault.path, prompt)))
    assert "todd" not in checkpoints(home)[0].read_text().lower()


def test_with_capture_off_the_hooks_keep_nothing(vault, home):
    set_user_setting("capture", False)
    vault.lay({".vault-memory/config.toml": "capture = true\n"})
    path = str(talk(home, vault.path, *["We decided to use Postgres."] * 15))
    assert "can be remembered" not in vault.hook(prompt="QBR means quarterly business review")
    assert [vault.hook(event, transcript_path=path) for event in ("Stop", "PreCompact", "SessionEnd")] == [""] * 3
    for source in "startup", "compact":
        assert vault.hook("SessionStart", source=source, transcript_path=path).startswith("vault-memory: from the user")
    assert not (home / "state/capture").exists()


def test_stop_checkpoints_every_fifteenth_prompt(vault, home):
    kept = []
    for count in 14, 1, 14, 1:
        path = talk(home, vault.path, *["go on"] * (count - 1), f"We decided to close shop {len(kept)}.")
        assert vault.hook("Stop", transcript_path=str(path)) == ""
        kept.append(len(sessions.checkpoint("s1").get("statements", ())))
    assert kept == [0, 2, 2, 4]


def test_compaction_is_followed_by_the_shorthand_and_decisions_so_far(vault, home):
    before = vault.snapshot()
    path = talk(home, vault.path, "ask todd about cal", "We decided to use Postgres.", "RC means release captain")
    assert vault.hook("PreCompact", transcript_path=str(path), custom_instructions=None) == ""
    path.unlink()
    assert vault.hook("SessionStart", source="compact", transcript_path=str(path)).splitlines()[-7:] == [
        "vault-memory: from this conversation, before it was compacted",
        "The user said:",
        "- We decided to use Postgres.",
        "- RC means release captain",
        "Shorthand used:",
        "- todd = Todd Marsh — controller",
        "- cal = calibration",
    ]
    assert "compacted" not in vault.hook("SessionStart", source="compact", session_id="other")
    assert vault.snapshot() == before


def test_a_meaning_that_the_user_corrected_is_not_restored(vault, home):
    path = talk(home, vault.path, "is the cal done?", "no, cal is the calendar", "check the cal and the PSR")
    context = vault.hook("SessionStart", source="compact", transcript_path=str(path))
    assert context.splitlines()[-3:] == [
        "- no, cal is the calendar",
        "Shorthand used:",
        "- PSR = pipeline status report",
    ]


def test_the_latest_decisions_and_the_wake_up_share_the_budget(vault, home):
    for n in range(15):
        vault.lay({f"memory/notes/t{n}/note.md": f"- 2026-01-01 — {n} {'long ' * 40}\n"})
    path = talk(home, vault.path, "check cal", *(f"We decided to close shop {n} {'🙂' * 50}." for n in range(60)))
    context = vault.hook("SessionStart", source="compact", transcript_path=str(path))
    assert all(text in context for text in ("shop 59", "cal = calibration", "long long"))
    assert size(context) <= BUDGET


def test_a_checkpoint_expires_with_its_conversation_or_after_a_week(vault, home):
    for session in "abandoned", "s1", "running":
        vault.hook("PreCompact", session_id=session, transcript_path=str(talk(home, vault.path, "check cal")))
        if session == "abandoned":
            os.utime(checkpoints(home)[0], (0, time.time() - 8 * 86_400))
    set_user_setting("capture", False)
    vault.hook("SessionEnd")
    assert (len(checkpoints(home)), bool(sessions.checkpoint("running"))) == (1, True)


def test_conversations_that_end_together_are_mined_as_one_change_by_a_process_that_then_ends(vault, home):
    before = vault.snapshot()
    paths = [talk(home, vault.path, f"We decided to close shop {n}.", session=f"s{n}") for n in range(3)]
    with FileLock(home / "state/capture/lock"):  # as if a miner were at work
        assert [vault.hook("SessionEnd", transcript_path=str(path)) for path in paths[:2]] == ["", ""]
        settle(vault)
        assert noted(vault) == []
    vault.hook("SessionEnd", transcript_path=str(paths[2]))
    assert len(miners(vault)) == 1  # the hook did not wait for it
    settle(vault)
    assert (len(noted(vault)), sessions.pending()) == (3, [])
    assert "Mined 0 candidates and 3 notes" in (home / "state/capture/mine.log").read_text()
    vault.memory.undo()
    assert vault.snapshot() == before


def test_a_start_catches_up_on_this_vaults_conversations_only(vault, home, tmp_path):
    missed = talk(home, vault.path, "We decided to use Postgres.")
    talk(home, tmp_path, "We decided to sell hats.")
    vault.hook("SessionStart", source="startup", session_id="s2", transcript_path=str(missed.with_name("s2.jsonl")))
    settle(vault)
    assert noted(vault) == ["We decided to use Postgres."]


def test_a_failure_in_the_background_is_logged(vault, home):
    vault.lay({"memory/inbox.md": b"\xff"})
    vault.hook("SessionEnd", transcript_path=str(talk(home, vault.path, "RC means release captain")))
    settle(vault)
    assert "memory/inbox.md cannot be edited" in (home / "state/capture/mine.log").read_text()


@pytest.mark.parametrize(("answer", "turned_on"), [(b"y\n", True), (b"\n", False), (None, False)])
def test_capture_is_offered_on_a_terminal_and_off_by_default(answer, turned_on):
    set_user_setting("capture", False)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer or b"y\n")
    script = "from vault_memory.interfaces.cli.capturing import offer_capture; offer_capture()"
    subprocess.run([sys.executable, "-c", script], stdin=terminal if answer else subprocess.DEVNULL, check=True)
    os.close(keyboard), os.close(terminal)
    assert user_settings()["capture"] is turned_on
