"""What a form starts with, for the changes in `pointed`."""

from vault_memory.edit import fields, note_text, preferences, shown, source_text
from vault_memory.entries.entry import Entry
from vault_memory.errors import VaultError
from vault_memory.language.words import one_line, without_name
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import profile_fields
from vault_memory.memory import Memory

Clashes = source_text.Clashes
Preference = preferences.Preference
FIELDS = fields.FIELDS
field_values, wordings, tidy = fields.values, fields.wordings, fields.tidy
source_markdown = source_text.text_of
note_markdown, under_note = note_text.own_markdown, note_text.lines_under
stamp, digest = shown.stamp, shown.digest


def about(entry: Entry) -> str:
    """Its meaning, without the name that a person's may open with."""
    return without_name(entry.meaning, entry.name) if entry.kind == "person" else entry.meaning


def other_wordings(page: Page, entry: Entry) -> dict[str, str]:
    """For a field that a profile has twice, as a property and in its text, the wording that `field_values` lacks."""
    values = field_values(entry)
    stated = ((group, field.text) for group in FIELDS[entry.kind] for field in profile_fields.own_fields(page, group))
    return {group: text for group, text in stated if text and one_line(text) != one_line(values[group])}


def page_of(memory: Memory, file: str) -> Page:
    """A file as an edit would see it."""
    with memory.inspecting() as draft:
        return draft.page(file)


def every_preference(memory: Memory) -> list[Preference]:
    """None, if a file of the hot cache cannot be read: the index names that as a fault."""
    try:
        with memory.inspecting() as draft:
            return preferences.listed(draft)
    except VaultError:
        return []
