"""A cache of the vault's dated text, from notes and from git, and of what is mentioned in it."""

import json
import marshal
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from vault_memory.language.private import without_private
from vault_memory.language.words import fold
from vault_memory.markdown.formats.dated import TASK_DATE, date_problem, dated_lines, note_date, task_dates
from vault_memory.markdown.read.roles import subject_of
from vault_memory.markdown.syntax.blocks import without_comments
from vault_memory.model import Problem
from vault_memory.store import contents
from vault_memory.store.caches.cache import Cache
from vault_memory.store.caches.index import Index
from vault_memory.store.editors import daily_notes

if TYPE_CHECKING:
    from vault_memory.store.git.history import Commit, History

# Where a passage has its day from.
NOTE, TASK, DUE, COMMIT, MET = "note", "task", "due", "commit", "met"  # DUE: an open task; MET: a hot file's commit
CREATED = "created"  # a note that may have been added to since
_MOST_CHANGED_KEYS = 100  # with more, matching everything again is quicker than searching for each

Roster = list[tuple[object, str, str, str, bool, object]]  # id, a key, kind, name, hot, the id of its project
Mentioned = Iterable[tuple[str, str, int]]  # kind, name, mentions (0: only ambiguous ones)
Passage = tuple[str, str, str, bytes]  # day, origin, occasion, and `Mentioned` as `marshal` has it


def _public(text: str) -> str:
    return without_private(without_comments(text), " ")


def _passages(file: str, text: str, day: date | None) -> dict[tuple[str, str, str], list[tuple[int, str]]]:
    """A note's numbered lines by their day, where they have that from, and their occasion."""
    passages: dict[tuple[str, str, str], list[tuple[int, str]]] = defaultdict(list)
    for line in dated_lines(_public(text), day) if text.strip() else ():
        if line.day:
            origin = NOTE if day or line.by_heading else CREATED
            occasion = f"{file}#{line.day}" if line.by_heading else file
            passages[str(line.day), origin, occasion].append((line.number, line.text))
        for task_day, is_due in task_dates(line.text) if "-" in line.text else ():
            if task_day != str(line.day):
                passages[task_day, DUE if is_due else TASK, f"{file}#{task_day}"].append((line.number, line.text))
    title = subject_of(file)
    for (_, origin, _), lines in passages.items():
        if origin != CREATED and re.search(r"[^\W\d]", title):  # "2026-05-28 call with Bo", or a day in Bo's own note
            lines.append((0, title))
    return passages


def _history(root: str) -> "History | None":
    if not any(os.path.exists(folder / ".git") for folder in (Path(root), *Path(root).parents)):
        return None
    try:
        from vault_memory.store.git.history import History
    except ImportError:  # how GitPython says that there is no git
        return None
    return History(root)


def _label(commit: "Commit") -> str:
    return f"{commit.sha} {commit.is_use}"


class Diary(Cache):
    name = "diary"
    schema = """
        CREATE TABLE passages (id INTEGER PRIMARY KEY, file INTEGER REFERENCES files ON DELETE CASCADE,
                               day, origin, occasion, matched);
        CREATE INDEX passages_by_file ON passages (file);
        CREATE TABLE texts (passage INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE, line, text);
        CREATE TABLE mentions (passage INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE, found, worth)
    """

    def __init__(self, index: Index) -> None:
        """The index must be fresh, as to other notes too."""
        super().__init__(index.root)
        self._notes, self._hot_files, self._daily = index.note_files, index.hot_files, daily_notes(index.root)
        self.git_fault = ""  # why the history could not be read in full
        self._exclusions, self._glossaries = index.listed.exclusions, index.own_glossaries()

    def update(self, db: Connection) -> None:
        settings = repr((self._daily, self._hot_files, self._glossaries, self._exclusions.rules))
        if self.recall(db, "settings") != settings:
            db.executescript("BEGIN IMMEDIATE; DELETE FROM files; DELETE FROM meta; COMMIT")
            self.keep(db, "settings", settings)
        self.sync(db, "note", {file: stamp for file, stamp in self._notes.items() if self._is_users(file)})
        self._sync_history(db)

    def _is_users(self, file: str) -> bool:
        """Whether naming something in this file is a use of it. Defining it is not."""
        if file.lower().startswith(("memory/", "projects.md")) or file in self._hot_files or file in self._glossaries:
            return False
        return file in self._notes or not self._exclusions.excludes(file)

    def add(self, db: Connection, file_id: int, scope: str, file: str, text: str) -> list[Problem]:
        day = note_date(file, text, self._daily)
        for (passage_day, origin, occasion), lines in _passages(file, text, day).items():
            self._add_passage(db, file_id, passage_day, origin, occasion, lines[0][0], [text for _, text in lines])
        return [Problem(file=file, line=1, message=problem)] if not day and (problem := date_problem(file)) else []

    def _add_passage(
        self, db: Connection, file_id: int, day: str, origin: str, occasion: str, line: int, lines: list[str]
    ) -> None:
        row = db.execute(
            "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, 0)", (file_id, day, origin, occasion)
        ).lastrowid
        db.execute("INSERT INTO texts VALUES (?, ?, ?)", (row, line, "\n".join(lines)))

    def _sync_history(self, db: Connection) -> None:
        history = _history(self.root)
        head = history.head() if history else ""
        if head == (self.recall(db, "head") or ""):
            return
        commits = {_label(commit): commit for commit in history.commits()} if history and head else {}
        if history and history.fault:  # what was known stays
            self.git_fault = history.fault
            return
        with db:
            db.execute("BEGIN IMMEDIATE")
            gone = "DELETE FROM files WHERE scope = 'git' AND path NOT IN (SELECT value FROM json_each(?))"
            db.execute(gone, (json.dumps(list(commits)),))
            for (known,) in db.execute("SELECT path FROM files WHERE scope = 'git'").fetchall():
                del commits[known]
            for commit in history.with_added_lines(list(commits.values())) if history else ():
                self._add_commit(db, commit)
            self.git_fault = history.fault if history else ""
            self.keep(db, "head", "incomplete" if self.git_fault else head)

    def _add_commit(self, db: Connection, commit: "Commit") -> None:
        row = db.execute("INSERT INTO files (scope, path) VALUES ('git', ?)", (_label(commit),)).lastrowid or 0
        if commit.is_use:  # any commit shows that the vault is in use
            self._add_passage(db, row, commit.day, COMMIT, "", 0, [])
        is_writing = commit.is_use and not commit.is_bulk
        for file, lines in commit.added.items():
            if file in self._hot_files:
                self._add_passage(db, row, commit.day, MET, file, 0, lines)
            elif is_writing and self._is_users(file) and not note_date(file, "", self._daily):
                self._add_passage(db, row, commit.day, COMMIT, file, 0, self._still_shown(file, lines))

    def _still_shown(self, file: str, lines: list[str]) -> list[str]:
        """A commit's undated lines, less comments. A diff does not show where one begins, but the file does."""
        text = contents.text_or_nothing(self.root, file)
        hidden = set(text.splitlines()) - set(_public(text).splitlines())
        kept = _public("\n".join(lines)).split("\n")
        return [line for line in kept if line not in hidden and not TASK_DATE.search(line)]

    def roster(self, state: int, work_out: Callable[[], tuple[Roster, dict[str, str]]]) -> Roster:
        """The vault's entries, worked out again only in a new `state`. Passages with a key whose meaning has come,
        gone or changed are then marked for matching."""

        def work(db: Connection) -> Roster:
            with db:
                db.execute("BEGIN IMMEDIATE")
                if self.recall(db, "state") != state:
                    roster, keys = work_out()
                    changed = {key for key, _ in json.loads(self.recall(db, "keys") or "{}").items() ^ keys.items()}
                    self._unmatch(db, {key.partition(" ")[0].removesuffix("y") for key in changed})
                    for name, value in (
                        ("keys", json.dumps(keys)),
                        ("roster", marshal.dumps(roster)),
                        ("state", state),
                    ):
                        self.keep(db, name, value)
                return list(marshal.loads(self.recall(db, "roster")))

        return self.run(work)

    def match(self, mentioned: Callable[[str], Mentioned]) -> None:
        def work(db: Connection) -> None:
            with db:
                db.execute("BEGIN IMMEDIATE")
                for row, text in db.execute(
                    "SELECT id, text FROM passages JOIN texts ON passage = id WHERE NOT matched"
                ):
                    db.execute("REPLACE INTO mentions VALUES (?, ?, NULL)", (row, marshal.dumps(list(mentioned(text)))))
                db.execute("UPDATE passages SET matched = 1 WHERE NOT matched")

        self.run(work)

    def _unmatch(self, db: Connection, words: set[str]) -> None:
        def has_any(text: str) -> bool:
            folded = fold(text)
            return len(words) > _MOST_CHANGED_KEYS or any(word in folded for word in words)

        db.create_function("has_any", 1, has_any)
        db.execute(
            "UPDATE passages SET matched = 0 WHERE matched AND has_any((SELECT text FROM texts WHERE passage = id))"
        )

    def passages(self) -> list[Passage]:
        """Commits to a note with dates of its own add nothing."""
        return self.query(
            """SELECT day, origin, occasion, found FROM passages JOIN mentions ON passage = id
               WHERE origin != ? OR occasion NOT IN (
                   SELECT path FROM files JOIN passages ON file = files.id WHERE origin = ?)""",
            COMMIT, NOTE,
        )  # fmt: skip

    def sums(self, source: str) -> Any:
        """What `keep_sums` was last given, if that was from this source."""
        kept = self.run(lambda db: self.recall(db, "sums"))
        was_from, sums = marshal.loads(kept) if kept else ("", None)
        return sums if was_from == source else None

    def keep_sums(self, source: str, sums: Any) -> None:
        self.run(lambda db: self.keep(db, "sums", marshal.dumps((source, sums))))

    def notes(self) -> list[str]:
        return [path for (path,) in self.query("SELECT path FROM files WHERE scope = 'note'")]

    def lines_with(self, word: str) -> list[str]:
        rows = self.query("SELECT text FROM texts WHERE instr(text, ?)", word)
        return [line for (text,) in rows for line in text.split("\n") if word in line]

    def texts(self, since: str, until: str, worth_reading: Callable[[str], bool]) -> list[tuple[str, str]]:
        """Those of some days' notes and commits that are worth it, as (file, text), with the text on its own lines."""
        recent = f"""passages JOIN texts ON texts.passage = id JOIN mentions ON mentions.passage = id
                    WHERE day BETWEEN ? AND ? AND origin IN ('{NOTE}', '{CREATED}', '{COMMIT}')"""
        for row, text in self.query(f"SELECT id, text FROM {recent} AND worth IS NULL", since, until):
            self.query("UPDATE mentions SET worth = ? WHERE passage = ?", worth_reading(text), row)
        sql = f"SELECT occasion, line, text FROM {recent} AND worth ORDER BY day DESC, occasion"
        rows = self.query(sql, since, until)
        return [(re.sub(r"#[\d-]{10}$", "", occasion), "\n" * (line - 1) + text) for occasion, line, text in rows]
