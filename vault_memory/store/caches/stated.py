"""The facts that a vault's files state, under a Facts heading or as properties that link."""

import json
import marshal
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import FactLine, facts_with_titles, may_state_facts
from vault_memory.model import Problem
from vault_memory.store import files
from vault_memory.store.caches.whole_vault import WholeVault


class Stated(NamedTuple):
    file: str
    title: str  # that it stands under
    day: str | None  # of its file
    fact: FactLine


class StatedFacts(WholeVault):
    name = "facts"
    schema = """
        CREATE TABLE facts (id INTEGER PRIMARY KEY, file INTEGER REFERENCES files ON DELETE CASCADE, title, day, data);
        CREATE INDEX facts_by_file ON facts (file);
        CREATE TABLE keys (key, fact INTEGER REFERENCES facts ON DELETE CASCADE,
                           PRIMARY KEY (key, fact)) WITHOUT ROWID;
        CREATE INDEX keys_by_fact ON keys (fact)
    """

    def add(self, db: Connection, file_id: int, scope: str, file: str, text: str) -> list[Problem]:
        if may_state_facts(text) and not files.is_template(file):
            day = self.day_of(file, text)
            for title, fact in facts_with_titles(file, text):
                values = file_id, title, day and str(day), marshal.dumps(vars(fact))
                row = db.execute("INSERT INTO facts VALUES (NULL, ?, ?, ?, ?)", values).lastrowid
                db.executemany("INSERT INTO keys VALUES (?, ?)", [(key, row) for key in {key_of(title), *fact.keys}])
        return []

    def every(self) -> list[Stated]:
        return self._where("1")

    def about(self, keys: Iterable[str], own_files: Iterable[str]) -> list[Stated]:
        """Those whose title or object has one of the keys, and those in these files."""
        condition = """facts.id IN (
            SELECT fact FROM keys WHERE key IN (SELECT value FROM json_each(?)) UNION
            SELECT facts.id FROM json_each(?) CROSS JOIN files ON scope IN ('note', 'memory') AND files.path = value
            JOIN facts ON file = files.id)"""
        return self._where(condition, json.dumps(list(keys)), json.dumps(list(own_files)))

    def _where(self, condition: str, *values: str) -> list[Stated]:
        sql = f"SELECT path, title, day, data FROM facts JOIN files ON files.id = file WHERE {condition}"
        rows = self.query(f"{sql} ORDER BY path, facts.id", *values)
        return [Stated(file, title, day, FactLine(**marshal.loads(data))) for file, title, day, data in rows]
