"""A filed note's own Markdown, and the lines under it."""

import re
from textwrap import dedent

from vault_memory.draft import Draft
from vault_memory.edit import validate
from vault_memory.errors import VaultError
from vault_memory.markdown.formats.note_lines import Note, read_notes
from vault_memory.markdown.syntax.blocks import MARKER
from vault_memory.markdown.syntax.inline import escape, unseen_parts
from vault_memory.markdown.syntax.page import Page

_HEAD = re.compile(rf" *(?:{MARKER})\s*(?:\d{{4}}-\d\d-\d\d — )?")
_FIELD = r"\[(?:source|important|repo|supersedes|depends_on)::(?:\\.|\[\[[^\[\]]*+\]\]|[^\[\]\\])*+\]"
_TAIL = re.compile(rf"(?: {_FIELD})*(?: \^[A-Za-z0-9-]+)?[ \t]*\Z")


def _parts(page: Page, note: Note) -> tuple[str, str, str]:
    """A bullet's marker and date, its words, and our fields and id."""
    bullet = page.between(note.line, note.end)
    start = head.end() if (head := _HEAD.match(bullet)) else 0
    end = tail.start() if (tail := _TAIL.search(bullet, start)) else len(bullet)
    return bullet[:start], bullet[start:end], bullet[end:]


def own_markdown(page: Page, note: Note) -> str:
    """A note's words as they are written; nothing if its plain text says all there is."""
    words = re.sub(r"\n[ \t]+", "\n", _parts(page, note)[1])
    is_plain = words.replace(":\\:", "::") in (escape(note.text), note.text) and not unseen_parts(words)
    return "" if is_plain else words


def lines_under(page: Page, note: Note) -> str:
    """The Markdown that is indented under a note, and goes with it."""
    return dedent(page.between(note.end + 1, page.indented_until(note.end, 2))).strip("\n")


def edit_markdown(draft: Draft, note: Note, markdown: str) -> str:
    """Give a note other words. It keeps its marker, day, fields and id. Returns the summary."""
    page, markdown = draft.page(note.file), validate.text(markdown, "note")
    head, old, tail = _parts(page, note)
    indent = found[1] if (found := re.search(r"\n([ \t]+)", old)) else "  "
    lines = (head + markdown.replace("\n", f"\n{indent}") + tail).split("\n")
    page.replace(note.line, note.end, lines, asked=True)
    read = next((new for new in read_notes(note.file, page.document) if new.line == note.line), None)
    if not read or read.end != note.line + len(lines) - 1:
        raise VaultError("That would not be read as one note. Leave out blank lines, bullets and headings.")
    return f"Changed the note {note.id}: {read.text}"


def remove(draft: Draft, note: Note) -> str:
    """Take out this bullet and the lines under it. Links to its id stay, for another note that has it."""
    page = draft.page(note.file)
    page.replace(note.line, page.indented_until(note.end, 2), [], asked=True)
    return f"Forgot the note in {note.file}:{note.line}: {note.text}"
