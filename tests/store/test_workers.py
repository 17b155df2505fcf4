import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from vault_memory.store import workers
from vault_memory.store.caches import read_ahead
from vault_memory.store.caches.fulltext import Passages
from vault_memory.store.caches.index import Index

NOTES = 2 * read_ahead.FEWEST_EACH + 50
SCRIPT = """
import sys
from vault_memory import Vault
print("started")
print(Vault(sys.argv[1]).resolve("Annie").results[0].matches[0].name)
"""


def doubled_elsewhere(number):
    if number == 13:
        os._exit(1)
    return number * 2, os.getpid()


def test_results_come_in_order_from_other_processes():
    with workers.shared_out(doubled_elsewhere, range(10), 3) as results:
        values, processes = zip(*results, strict=True)
    assert values == tuple(range(0, 20, 2))
    assert len(set(processes) - {os.getpid()}) == 3


def test_the_items_of_a_worker_that_has_died_are_left_to_the_caller():
    with workers.shared_out(doubled_elsewhere, range(13, 17), 2) as results:
        assert [result and result[0] for result in results] == [None, 28, None, 32]


@pytest.mark.parametrize("count", [0, 2])
def test_so_are_all_where_none_starts(monkeypatch, tmp_path, count):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no python"))
    with workers.shared_out(doubled_elsewhere, range(3), count) as results:
        assert list(results) == [None] * 3


@pytest.fixture
def large(vault):
    notes = {f"Days/{n}.md": f"# Day {n}\n\n- met [[Ann Lee|Annie]] about the QZR, part {n}\n" for n in range(NOTES)}
    notes |= {"Crew/Ann Lee.md": "Role:: pilot\n", "Days/bad.md": b"\xff\xfe", "Days/odd.md": "---\na: [\n---\n"}
    return vault.lay(notes | {".vault-memory/config.toml": 'people = ["Crew/"]\n'})


def rows_in_new_caches(vault, monkeypatch, home, count):
    monkeypatch.setenv("VAULT_MEMORY_HOME", str(home))
    monkeypatch.setattr(workers, "worth_starting", lambda *_: count)
    index = Index(str(vault.path))
    index.refresh()
    with closing(sqlite3.connect(Passages.following(index).path)) as db:
        passages = [db.execute(f"SELECT * FROM {table}").fetchall() for table in ("parts", "passages", "part_words")]
    shown = index.query("SELECT * FROM shown")
    return index.all_records(), shown, index.notes_with("QZR"), index.every_problem(), passages


def test_workers_fill_the_caches_as_one_process_does(large, monkeypatch, tmp_path):
    alone = rows_in_new_caches(large, monkeypatch, tmp_path / "alone", 0)
    read_here = []
    for kind in (Index, Passages):
        monkeypatch.setattr(kind, "add", lambda _, db, id, scope, file, text: read_here.append(file) or [])
    assert rows_in_new_caches(large, monkeypatch, tmp_path / "shared", 2) == alone
    assert read_here == []
    assert [record.name for record in alone[0]] == ["Ann Lee"] and len(alone[2]) == NOTES and len(alone[3]) == 2


def test_a_script_without_a_main_guard_runs_once(large, tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    assert subprocess.check_output([sys.executable, script, large.path], text=True) == "started\nAnn Lee\n"


def test_discovery_in_a_large_vault_knows_its_entries(large):
    found = {each["name"] for each in large.json("start", "--from", ".", "--dry-run")["candidates"]}
    assert "QZR" in found and "Ann Lee" not in found
