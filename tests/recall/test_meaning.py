"""With the real model, which is downloaded once."""

import itertools
import subprocess
import sys
import time
from datetime import date

import pytest

from vault_memory.recall import meaning
from vault_memory.recall.search import search
from vault_memory.store import embedder
from vault_memory.store.home import set_user_setting

TODAY = date(2026, 6, 10)
BCRYPT = "switched to bcrypt for credential hashing"
VERBS = ["reviewed", "postponed", "approved", "rewrote", "costed", "presented", "dropped", "shared", "tested", "fixed"]
THINGS = ["pricing strategy", "hiring plan", "database backup", "office lease", "release notes", "cache layer"]
WHOM = ["for the board", "with the supplier", "before the audit", "after the outage", "for the mobile app"]
CHORES = [" ".join(words) for words in itertools.product(VERBS, THINGS, WHOM)]


def waiting(batches, _):
    return batches


def ask(vault, query, progress=waiting, **options):
    return search(vault.memory, query, today=TODAY, progress=progress, **options)


def test_meaning_finds_a_note_among_hundreds_of_which_fifty_share_a_word_with_the_query(vault):
    vault.lay({f"log/{n}.md": text for n, text in enumerate([*CHORES, BCRYPT])})
    found = vault.json("search", "what's our password strategy")
    assert (found["mode"], found["hits"][0]["text"]) == ("hybrid", BCRYPT)
    assert ask(vault, "what's our password strategy", mode="semantic").hits[0].text == BCRYPT
    assert ask(vault, "giraffe").hits == []


def test_an_interrupted_run_resumes_and_only_changed_passages_are_embedded_again(vault):
    def counted(batches, _):
        for batch in batches:
            if len(embedded) == 32 and not stops:
                stops.append(True)
                raise KeyboardInterrupt
            embedded.extend(text for _, text in batch)
            yield batch

    embedded, stops = [], []
    vault.lay({"log.md": "\n\n".join(CHORES[:50])})
    with pytest.raises(KeyboardInterrupt):
        ask(vault, "lease", counted)
    assert ask(vault, "lease", counted).mode == "hybrid"
    (vault.path / "log.md").unlink()
    vault.lay({"moved.md": "\n\n".join([BCRYPT, *CHORES[:50]])})
    assert ask(vault, "passwords", counted).hits[0].text == BCRYPT
    assert sorted(embedded) == sorted([BCRYPT, *CHORES[:50]])


def test_a_server_answers_by_words_until_the_background_is_done(vault, monkeypatch):
    monkeypatch.setattr(meaning, "PATIENCE", 0)
    vault.lay({"log.md": "\n\n".join(CHORES)})
    first = ask(vault, "lease", None)
    assert (first.mode, len(first.hits)) == ("lexical", 10)
    assert first.warnings[0].startswith("Searched by words only")
    deadline = time.monotonic() + 100
    while ask(vault, "lease", None).mode != "hybrid":
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize("progress", [waiting, None])
def test_without_the_model_search_is_lexical_and_says_so(vault, tmp_path, progress):
    set_user_setting("model", str(tmp_path / "gone"))
    found = ask(vault.lay({"log.md": BCRYPT}), "bcrypt", progress, mode="semantic")
    assert (found.mode, len(found.hits)) == ("lexical", 1)
    assert "there is no such folder" in found.warnings[0]


def test_an_empty_vault_has_no_hits(vault):
    found = ask(vault, "anything in March")
    assert (found.mode, found.hits) == ("hybrid", [])


def test_meaning_finds_a_bullet_among_others_and_keeps_to_a_topic(vault):
    vault.lay({"log.md": f"- Lunch\n- {BCRYPT}\n- Dentist\n", "memory/notes/auth/idea.md": "- Allow passphrases\n"})
    assert BCRYPT in [hit.text for hit in ask(vault, "what's our password strategy").hits]
    assert [hit.text for hit in ask(vault, "passwords", topic="auth").hits] == ["Allow passphrases"]


def test_the_model_may_be_a_folder(vault):
    set_user_setting("model", embedder.folder_of(embedder.DEFAULT_MODEL))
    assert ask(vault.lay({"log.md": BCRYPT}), "passwords").hits[0].text == BCRYPT


def test_without_the_extra_search_is_lexical_and_says_so(vault):
    script = "import sys; sys.modules['fastembed'] = None; from vault_memory.__main__ import main; main()"
    command = [sys.executable, "-c", script, "search", "bcrypt", "--vault", vault.lay({"log.md": BCRYPT}).path]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == f"{BCRYPT}  (log.md:1)\n"
    assert "install the semantic extra" in done.stderr


@pytest.mark.parametrize("when", ["yesterday", "on Tuesday", "since Monday"])
def test_a_question_with_only_a_date_gives_that_day_first(vault, when):
    vault.lay({"2026-03-13.md": "It happened on Monday.\n", "2026-06-09.md": "Replaced the modem on buoy 7.\n"})
    assert ask(vault, f"what happened {when}").hits[0].file == "2026-06-09.md"
