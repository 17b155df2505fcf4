"""What a form starts with, for the changes in `pointed`."""

from vault_memory.edit import fields, note_text, shown, source_text
from vault_memory.edit.placement import without_name
from vault_memory.entries.entry import Entry
from vault_memory.markdown.syntax.page import Page
from vault_memory.memory import Memory
from vault_memory.model import Record
from vault_memory.recall.notes import Note
from vault_memory.store import files

Clashes = source_text.Clashes
FIELDS = fields.FIELDS
field_values, wordings, tidy = fields.values, fields.wordings, fields.tidy
stamp, digest = shown.stamp, shown.digest


def about(entry: Entry) -> str:
    """Its meaning, without the name that a person's may open with."""
    return without_name(entry.meaning, entry.name) if entry.kind == "person" else entry.meaning


def source_markdown(memory: Memory, record: Record) -> str:
    with memory.inspecting() as draft:
        return source_text.text_of(draft.page(record.file), record)


def note_markdown(memory: Memory, note: Note) -> str:
    """Nothing, for a note that is edited as plain text."""
    return note_text.own_markdown(Page(files.text_or_nothing(memory.root, note.file)), note)
