"""Remarks about people in a team's vault. The profile is shared, so they are notes in a file that git ignores."""

from datetime import date

from vault_memory.draft import Draft
from vault_memory.edit import validate
from vault_memory.entries.entry import Entry
from vault_memory.errors import VaultError
from vault_memory.markdown.formats.note_lines import (
    FOLDER,
    REMARK,
    id_for,
    note_markdown,
    place_for_notes,
    read_notes,
    same_words,
)
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.markdown.syntax.links import stem_of
from vault_memory.store import contents, files
from vault_memory.store.personal import OWN_NOTES


def _file_of(name: str) -> str:
    return f"{FOLDER}/{validate.slug(name)}/{REMARK}{OWN_NOTES}"


def home_of_remarks(draft: Draft, kind: str, name: str, profile: str) -> str:
    """The file that takes what the user says about an entry. Of namesakes, it is named after each one's profile."""
    if kind != "person" or not draft.is_team:
        return profile
    others = _stems([other for other in draft.exact(name, kind) if other.profile and other.profile.file != profile])
    if _file_of(stem_of(profile)) in map(_file_of, others):
        raise VaultError(f"{profile} is named as a namesake's note is, so remarks on the two would mix. Rename one.")
    return _file_of(stem_of(profile) if others or files.is_memory(profile) else name)


def add_remark(draft: Draft, file: str, name: str, text: str) -> None:
    """Its id is of the file too, since the same may be said of two people."""
    page = draft.page(file, f"# {validate.slug(name)}: {REMARK}\n")
    if all(same_words(note.told) != same_words(text) for note in read_notes(page.file, page.document)):
        bullet = note_markdown(str(date.today()), text, [], id_for(f"{file.split('/')[-2]} {text}"))
        page.add_item(place_for_notes(page), bullet)


def remarks_on(root: str, entry: Entry, namesakes: list[Entry]) -> dict[str, list[str]]:
    """What the user has said of a person in a team's vault, by file: under any name that they have or had, unless
    that is the name of another's profile."""
    names = [entry.name, *entry.aliases, *_stems([entry])]
    theirs = set(map(_file_of, _stems(namesakes))) - set(map(_file_of, _stems([entry])))
    own = (file for name in names if any(map(str.isalnum, name)) and (file := _file_of(name)) not in theirs)
    notes = {file: read_notes(file, parse(contents.text_or_nothing(root, file))) for file in dict.fromkeys(own)}
    return {file: [note.told for note in found] for file, found in notes.items() if found}


def notes_left_under(draft: Draft, alias: str, entry: Entry) -> list[str]:
    """A warning, if notes or remarks are tied to an entry by nothing but a name that it is to lose."""
    if not all(any(map(str.isalnum, name)) for name in (alias, entry.name)):
        return []
    old, own = (f"{FOLDER}/{validate.slug(name)}/" for name in (alias, entry.name))
    if old == own or not draft.exists(old.rstrip("/")):
        return []
    return [f"The notes in {old} are no longer filed under {entry.name}; if they should be, move them to {own}"]


def _stems(entries: list[Entry]) -> list[str]:
    stems = (stem_of(entry.profile.file) for entry in entries if entry.profile)
    return [stem for stem in stems if any(map(str.isalnum, stem))]
