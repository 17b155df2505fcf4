"""The rows that one file gives the index. A prompt loads this only when a file has changed."""

import marshal
from sqlite3 import Connection

from vault_memory.language.private import without_private
from vault_memory.language.words import fold, key_of
from vault_memory.markdown.formats.candidates import read_inbox
from vault_memory.markdown.read.usage import capitalised_words, link_key, shown_names
from vault_memory.markdown.syntax.blocks import without_comments
from vault_memory.markdown.syntax.page import Page
from vault_memory.model import Record


def stem_of(record: Record) -> str | None:
    """The key of the links that lead to a person, project or organisation. Links to a concept show any words."""
    has_names = record.form == "profile" and record.tier != "glossary"
    return link_key(record.file) if has_names else None


def add_record(db: Connection, file_id: int, record: Record) -> int | None:
    """Returns its row."""
    is_listed = record.form not in ("profile", "note")
    row = (file_id, stem_of(record), record.kind != "note", is_listed, marshal.dumps(vars(record)))
    return db.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid


def add_usage(db: Connection, file_id: int, text: str) -> None:
    public = without_private(without_comments(text), " ")
    shown = [(file_id, target, key_of(name), name, needs) for target, name, needs in shown_names(public)]
    db.executemany("INSERT INTO shown VALUES (?, ?, ?, ?, ?)", shown)
    db.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (file_id, fold(capitalised_words(public))))


def add_asked(db: Connection, file_id: int, text: str, *, is_dismissed: bool) -> None:
    """The keys of what was dismissed, or the names that wait in the inbox."""
    if is_dismissed:
        names = [key_of(line) for line in text.splitlines()]
    else:
        waiting = (item.candidate for item in read_inbox(Page(text)) if item.mark != "-")
        names = [candidate.name for candidate in waiting if candidate.kind in ("term", "person", "project")]
    db.executemany("INSERT INTO asked VALUES (?, ?, ?)", [(file_id, name, is_dismissed) for name in names if name])
