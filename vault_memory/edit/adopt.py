"""Making an entry of a note that the user has already, so that remembering its subject makes no second copy."""

from dataclasses import replace

from vault_memory.draft import Draft
from vault_memory.edit import settings
from vault_memory.entries.entry import Entry
from vault_memory.language.words import key_of
from vault_memory.markdown.read import roles
from vault_memory.markdown.read.opening import read_opening
from vault_memory.markdown.write import field_edits, profile_fields, property_edits
from vault_memory.model import DECLARED
from vault_memory.store import contents


def adopt(draft: Draft, kind: str, name: str) -> Entry | None:
    """The entry of a forgotten note with this name, or for a person, of the one plain note that is titled so."""
    return _recall(draft, kind, name) or (_mark(draft, name) if kind == roles.PERSON else None)


def _recall(draft: Draft, kind: str, name: str) -> Entry | None:
    layout = replace(draft.layout, forgotten=())
    for file in sorted(file for file in draft.layout.forgotten if file in draft.index.note_files):
        for record in draft.index.read(file, contents.text_or_nothing(draft.root, file), layout):
            is_named = any(key == key_of(name) and strength == DECLARED for key, strength, _ in record.keys)
            if is_named and (record.kind, record.form) == (kind, "profile"):
                settings.set_forgotten(draft, file, forgotten=False)
                return Entry([record])
    return None


def _mark(draft: Draft, name: str) -> Entry | None:
    if not (file := _titled(draft, name)):
        return None
    page = draft.page(file)
    if not roles.is_unplaced(file, read_opening(page.text), draft.layout):
        return None
    if profile_fields.is_outline(page):
        field_edits.add_field(page, "type", "type", roles.PERSON)
    elif property_edits.is_editable(page) or not (page.document.properties.lines or page.document.properties.problem):
        property_edits.set_value(page, "type", roles.PERSON)
    records = [record for record in draft.rereading().get(file, []) if record.form == "profile"]
    return Entry(records) if records else None


def _titled(draft: Draft, name: str) -> str:
    """The one plain note whose file has a full name. A single word may be the title of anything."""
    entries = draft.index.entries(key_of(name)) if " " in name else []
    notes = [entry.anchor.file for entry in entries if entry.kind == "note" and not entry.anchor.archived]
    notes = [file for file in notes if key_of(roles.page_name(file)) == key_of(name)]
    return notes[0] if len(notes) == 1 and draft.index.scope_of(notes[0]) == "note" else ""
