import importlib
import pkgutil
import sqlite3
from contextlib import closing

import pytest

from vault_memory.store import caches
from vault_memory.store.caches.cache import Cache
from vault_memory.store.caches.index import Index

GLOSSARY = "memory/glossary.md"
HEADER = "| Term | Meaning |\n|---|---|\n"


def kinds_of_cache():
    modules = [
        importlib.import_module(one.name) for one in pkgutil.iter_modules(caches.__path__, f"{caches.__name__}.")
    ]
    values = {value for module in modules for value in vars(module).values() if isinstance(value, type)}
    return sorted((value for value in values if issubclass(value, Cache) and value.schema), key=lambda kind: kind.name)


@pytest.mark.parametrize("kind", kinds_of_cache(), ids=lambda kind: kind.name)
def test_deleting_a_row_scans_no_table_for_those_that_go_with_it(kind):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(f"PRAGMA foreign_keys = ON; CREATE TABLE files (id INTEGER PRIMARY KEY); {kind.schema}")
        sql = """SELECT name, "from", "table" FROM sqlite_master, pragma_foreign_key_list(name) WHERE type = 'table'"""
        references = db.execute(sql).fetchall()
        assert references
        for child, column, parent in references:
            join = f"SELECT 1 FROM {parent} AS p CROSS JOIN {child} AS c ON c.{column} = p.id WHERE p.id = 1"
            step = db.execute(f"EXPLAIN QUERY PLAN {join}").fetchall()[-1][-1]
            assert step.startswith("SEARCH") and "AUTOMATIC" not in step, (child, step)


def contents(index):
    index.refresh()
    keys = index.query("SELECT role, key, place FROM keys JOIN records ON record = id ORDER BY 1, 2, 3")
    return index.records_in(GLOSSARY), keys, index.query("SELECT scope, path FROM files ORDER BY 1, 2")


def test_an_index_that_followed_edits_holds_what_a_new_one_would(vault, monkeypatch, tmp_path):
    a, b, c = "| berth | a slot |\n", "| PM | afternoon |\n", "| PM | a manager |\n"
    for at, rows in enumerate([a + b, c + a + b, b + c + c, "| berth, bay | a bed |\n" + b, "", a]):
        vault.lay({GLOSSARY: HEADER + rows})
        followed = contents(Index(str(vault.path)))
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("VAULT_MEMORY_HOME", str(tmp_path / f"home {at}"))
            assert followed == contents(Index(str(vault.path)))


def test_what_a_draft_read_is_not_taken_for_a_file_that_says_otherwise(vault):
    index = Index(str(vault.lay({GLOSSARY: HEADER}).path))
    index.refresh()
    index.read(GLOSSARY, HEADER + "| berth | drafted |\n", index.layout)
    vault.lay({GLOSSARY: HEADER + "| berth | typed |\n"})
    assert [record.meaning for record in contents(index)[0]] == ["typed"]
