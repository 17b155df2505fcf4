import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from vault_memory.store.home import set_user_setting, vault_file
from vault_memory.store.location import locate

GLOSSARY = "memory/glossary.md"
BOMB = "a: &a [x, x]\n" + "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True))


def meaning(vault, term="berth"):
    return vault.json("resolve", term)["results"][0]["matches"][0]["meaning"]


def index_path(vault):
    return Path(vault_file(str(vault.path), "cache", "index.sqlite"))


def test_an_edit_of_the_same_size_and_time_shows_at_once(vault):
    for word in ("one", "two", "six"):
        vault.lay({GLOSSARY: f"- **berth** — {word}\n"})
        os.utime(vault.path / GLOSSARY, (1e9, 1e9))
        assert vault.match("berth").meaning == word
    (vault.path / GLOSSARY).unlink()
    assert vault.result("berth").status == "unknown"


@pytest.mark.parametrize("damage", ["garbage", "pages", "outdated"])
def test_a_corrupt_or_outdated_index_is_rebuilt(vault, damage):
    assert meaning(vault.lay({GLOSSARY: "- **berth** — a slot\n"})) == "a slot"
    path = index_path(vault)
    db = sqlite3.connect(path)
    db.executescript("PRAGMA wal_checkpoint(TRUNCATE)")
    if damage == "outdated":
        db.executescript("UPDATE records SET data = 'stale'; PRAGMA user_version = 1")
    db.close()
    if damage != "outdated":
        data = path.read_bytes()
        path.write_bytes((data[:8192] if damage == "pages" else b"").ljust(len(data), b"?"))
    assert meaning(vault) == "a slot"
    assert sqlite3.connect(path).execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_answers_come_without_a_cache_folder(vault, home):
    (home / "cache").write_text("a file, so no folder can be made here")
    assert meaning(vault.lay({GLOSSARY: "- **berth** — a slot\n"})) == "a slot"


def test_many_first_readers_at_once(vault):
    vault.lay({GLOSSARY: "- **berth** — a slot\n"})
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(meaning, [vault] * 6)) == ["a slot"] * 6


def test_reading_writes_nothing_in_the_vault(vault):
    before = vault.lay({GLOSSARY: "- **berth** — a slot\n"}).snapshot()
    vault.run("decode", "the berth"), vault.run("status"), vault.run("doctor"), vault.hook(prompt="the berth")
    assert vault.snapshot() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("# Zoë".encode("cp1252"), "not UTF-8"),
        (b"x" * 8_000_001, "over the limit of 8 MB"),
        ("---\naliases: [open\n---\n# Zoe\n", "frontmatter was skipped"),
        (f"---\n{BOMB}aliases: *i\n---\n# Zoe\n", "YAML references"),
        (f"---\na: {'[' * 30}\n---\n# Zoe\n", "nests over 20 deep"),
    ],
    ids=["encoding", "size", "yaml", "bomb", "depth"],
)
def test_a_bad_file_is_named_and_hides_nothing_else(vault, content, cause):
    done = vault.lay({GLOSSARY: "- **berth** — a slot\n", "memory/people/zoe.md": content}).run("resolve", "berth")
    assert (done.returncode, done.stdout) == (0, "berth = a slot  (glossary · memory/glossary.md:1)\n")
    assert done.stderr.startswith("warning: memory/people/zoe.md: ")
    assert cause in done.stderr


def test_a_link_out_of_the_vault_is_not_read(vault, tmp_path):
    (tmp_path / "outside.md").write_text("- **berth** — a secret\n")
    vault.lay({"memory/x.md": "", "CLAUDE.md": "@../outside.md\n"})
    (vault.path / GLOSSARY).symlink_to(tmp_path / "outside.md")
    answer = vault.memory.resolve("berth")
    assert answer.results[0].status == "unknown"
    assert "outside the vault" in answer.warnings[0]


def test_the_hot_cache_may_be_imported(vault):
    terms = "## Terms\n- **berth** — a slot\n"
    vault.lay({"CLAUDE.md": "@AGENTS.md and `@off.md`\n", "AGENTS.md": "@docs/hot.md @CLAUDE.md\n", "off.md": terms})
    assert vault.result("berth").status == "unknown"
    match = vault.lay({"docs/hot.md": terms}).match("berth")
    assert (match.tier, match.sources[0].file) == ("hot", "docs/hot.md")


def test_file_names_in_any_letter_case(vault):
    vault.lay(
        {"Memory/Glossary.MD": "- **berth** — a slot\n", "Memory/People/Ivo.md": "# Ivo Kranz\n", "claude.md": ""}
    )
    assert [vault.match(name).tier for name in ("berth", "Kranz")] == ["glossary", "profile"]
    vault.run("remember", "term", "quay", "the dock")
    assert vault.text("Memory/Glossary.MD").endswith("- **quay** — the dock\n")


def test_the_vault_is_the_given_one_else_the_nearest_else_the_global(vault, tmp_path, monkeypatch):
    vault.lay({GLOSSARY: "", "a/b/note.md": ""})
    assert locate(None, str(vault.path / "a/b")) == (str(vault.path), "local")
    set_user_setting("global_vault", str(vault.path))
    assert locate(None, str(tmp_path)) == (str(vault.path), "global")
    monkeypatch.setenv("VAULT_MEMORY_VAULT", str(vault.path / "a"))
    assert [locate(given)[0] for given in (None, str(vault.path))] == [str(vault.path / "a"), str(vault.path)]
