"""All that a user stored with the release opens whole."""

from tests.release.conftest import RELEASE

TODAY = ("--today", "2026-12-26")  # the day after the stored sightings
CHANGES = 17  # in the stored journal, from `start` on


def test_entries_resolve_by_every_name(stored):
    ivo = stored.match("Vo")
    assert (ivo.name, ivo.tier) == ("Ivo Kranz", "hot")
    assert {"ivo@example.org", "Prefers calls"} <= set(ivo.details.values())
    assert "buyer" in ivo.meaning
    assert stored.match("pier check").meaning == "pier safety review"
    assert stored.match("berth").meaning == "a slot | for one ship"
    assert stored.match("Heron").details["Status"] == "Active"
    assert stored.result("Edda Moss").status == "unknown"
    assert stored.json("doctor")["problems"] == []


def test_notes_facts_and_candidates_are_there(stored):
    assert "n-8326e6b3" in stored.run("search", "diesel", "--mode", "lexical", "--json").stdout
    assert "Tickets live in Quayside" in stored.run("search", "quayside", "--mode", "lexical").stdout
    assert "2026-03-01" in stored.run("facts", "Ivo Kranz").stdout
    assert [(found["name"], found["meaning"]) for found in stored.json("review")["candidates"]] == [
        ("QBR", "quay budget review")
    ]


def test_what_was_dismissed_or_mined_does_not_come_again(stored):
    text = "The ZRF (zone repair form) and the WQL (wharf queue list) are late. Send the ZRF and the WQL today."
    proposed = {found["name"] for found in stored.json("start", "--from", "-", stdin=text)["candidates"]}
    assert proposed & {"ZRF", "WQL"} == {"WQL"}
    assert stored.json("mine", RELEASE / "conversation.jsonl")["prompts"] == 0


def test_settings_and_pins_hold(stored):
    settings = stored.json("config")
    assert (settings["capture"], settings["model"], settings["stale_days"]) == (True, "my-model", 45)
    assert stored.json("unpin", "PSR")["files"] == [".vault-memory/config.toml"]


def test_the_spool_is_folded_in_beside_the_stored_sightings(stored):
    def sightings():
        return "".join(path.read_text(encoding="utf-8") for path in stored.path.glob(".vault-memory/usage/*.tsv"))

    spooled, folded = "2026-12-25\tterm\tberth\tseen\tfa1b59dc", "2026-12-25\tterm\tPSR\tseen\t141538f0"
    assert spooled not in sightings()
    assert stored.json("status", *TODAY)["coverage"] == 0.7143
    assert stored.run("update", "--comprehensive", "--apply", *TODAY).returncode == 0
    assert spooled in sightings()
    assert folded in sightings()


def test_every_change_in_the_journal_can_be_undone(stored):
    assert stored.json("undo")["summary"].startswith("Undid: Forgot Edda Moss")
    assert stored.match("Edda Moss").meaning == "pilot"
    for _ in range(CHANGES - 1):
        assert stored.memory.undo().applied
    assert stored.snapshot() == {}


def test_a_new_change_goes_on_top_of_the_stored_journal(stored):
    before = stored.snapshot()
    stored.run("remember", "term", "quay", "a landing", check=True)
    stored.run("undo", check=True)
    assert stored.snapshot() == before
    assert stored.json("undo")["summary"].startswith("Undid: Forgot Edda Moss")
