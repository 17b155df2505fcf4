"""Remarks about people in a team's vault. The profile is shared, so they are notes in a file that git ignores."""

from datetime import date

from vault_memory.draft import Draft
from vault_memory.edit import validate
from vault_memory.markdown.formats.note_lines import FOLDER, REMARK, id_for, note_markdown, read_notes, same_words
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.store import contents
from vault_memory.store.personal import OWN_NOTES


def remarks_file(name: str) -> str:
    return f"{FOLDER}/{validate.slug(name)}/{REMARK}{OWN_NOTES}"


def home_of_remarks(draft: Draft, kind: str, name: str, profile: str) -> str:
    """The file that takes what the user says about an entry."""
    return remarks_file(name) if kind == "person" and draft.is_team else profile


def add_remark(draft: Draft, name: str, text: str) -> None:
    """Its id is of the name too, since the same may be said of two people."""
    page = draft.page(remarks_file(name), f"# {validate.slug(name)}: {REMARK}\n")
    if all(same_words(note.text) != same_words(text) for note in read_notes(page.file, page.document)):
        page.add_item(page.document.sections[-1], note_markdown(str(date.today()), text, [], id_for(f"{name} {text}")))


def remarks_on(root: str, names: list[str]) -> list[str]:
    """What the user has said of a person in a team's vault, under the name that they have or one that they had."""
    found = dict.fromkeys(remarks_file(name) for name in names if any(map(str.isalnum, name)))
    return [note.text for file in found for note in read_notes(file, parse(contents.text_or_nothing(root, file)))]
