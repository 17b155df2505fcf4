"""Capture, on the transcripts and hook events of the real client."""

import uuid

import pytest

from tests.capture.conversation import VAULT, settle
from vault_memory.inbox import review
from vault_memory.recall.notes import all_notes
from vault_memory.store import usage


def noted(vault):
    return [(note.kind, note.text) for note in all_notes(str(vault.path))]


def test_real_transcripts_are_mined_once_and_only_for_what_was_typed(vault, claude):
    vault.lay(VAULT | {"minutes.txt": "We decided to sell the office.\nTPS means tool printed stuff\n"})
    first = str(uuid.uuid4())
    read = ("Read", {"file_path": str(vault.path / "minutes.txt")})
    prompt = "Ask todd about cal. QBR means quarterly business review."
    seen = claude.say(prompt, *claude.plugin, "--session-id", first, replies=[read, "Updated the agenda for Monday."])
    assert "sell the office" in seen
    assert "calibration" in seen
    claude.say("/compact", *claude.plugin, "--resume", first, replies=["We decided to summarise everything."])
    claude.say("We decided to use Postgres.", *claude.plugin, "--resume", first)
    claude.say(
        "off the record, we decided to drop Phoenix", *claude.plugin, "--resume", first, replies=["Removed it all."]
    )
    claude.say("remember that the VPN drops at noon", *claude.plugin, "--resume", first, "--fork-session")
    live = usage.spooled(str(vault.path))

    report = vault.json("mine")
    assert len(list(claude.config.glob("projects/*/*.jsonl"))) == 2
    assert (report["prompts"], report["skipped"]) == (3, {"damaged": 0, "unknown": 0, "oversized": 0})
    assert [(found["name"], found["meaning"]) for found in report["candidates"]] == [
        ("QBR", "quarterly business review")
    ]
    assert noted(vault) == [
        ("accomplished", "Updated the agenda for Monday."),
        ("decision", "We decided to use Postgres."),
        ("note", "remember that the VPN drops at noon"),
    ]
    assert {name for _, _, name, _, _ in live} == {"", "Todd Marsh", "cal"}
    assert usage.spooled(str(vault.path)) == live
    assert vault.json("mine")["files"] == []


def test_with_capture_on_the_hooks_notice_restore_and_mine(vault, claude, home):
    vault.lay(VAULT).run("config", "capture", "true")
    session = str(uuid.uuid4())
    prompt = "We decided to move cal to Friday. QBR means quarterly business review."
    assert "- QBR = quarterly business review" in claude.say(prompt, *claude.plugin, "--session-id", session)
    settle(vault)
    assert noted(vault) == [("decision", "We decided to move cal to Friday.")]
    assert [item.candidate.name for item in review.waiting(str(vault.path))] == ["QBR"]

    claude.say("/compact", *claude.plugin, "--resume", session, replies=["A short talk."])
    restored = claude.say("go on", *claude.plugin, "--resume", session).partition("before it was compacted")[2]
    assert "- We decided to move cal to Friday." in restored
    assert "- cal = calibration" in restored
    assert len(claude.api.requests) == 1  # no hook forced another turn
    settle(vault)
    assert list(home.glob("state/capture/*/*.json")) == []


@pytest.mark.parametrize("name", ["codex", "gemini", "copilot"])
def test_another_clients_conversation_is_mined_when_it_ends_and_without_our_own_text(vault, start, name):
    bait = "# Acme\n\nWe decided to make buoys. ZQX means zone quality index.\n"
    vault.lay(VAULT | {"memory/context/acme.md": bait}).git("init")
    vault.run("config", "capture", "true")
    agent = start(name)
    vault.run("install", "--client", name, env=agent.env)
    agent.trust()
    prompt = "We decided to move cal to Friday. QBR means quarterly business review."
    assert "ZQX means" in agent.say(prompt, replies=["Updated the agenda for Monday."])
    settle(vault)
    assert noted(vault) == [
        ("accomplished", "Updated the agenda for Monday."),
        ("decision", "We decided to move cal to Friday."),
    ]
    assert [item.candidate.name for item in review.waiting(str(vault.path))] == ["QBR"]
    report = vault.json("mine", env=agent.env)
    assert (report["prompts"], report["sightings"], report["warnings"]) == (0, 0, [])
