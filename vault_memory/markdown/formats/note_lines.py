"""Notes: `- 2026-03-02 — text [source:: standup] ^n-1a2b3c4d`, in `memory/notes/<topic>/<kind>.md`."""

import re
import unicodedata
from dataclasses import dataclass, field

from vault_memory.language.dates import MONTHS, find_date
from vault_memory.language.disclaimers import is_retired
from vault_memory.language.vocabulary import says
from vault_memory.language.words import fold
from vault_memory.markdown.syntax import dataview
from vault_memory.markdown.syntax.blocks import Block, Document, Section
from vault_memory.markdown.syntax.inline import escape, is_struck_out, plain
from vault_memory.markdown.syntax.labels import closing_remarks, labels_in
from vault_memory.markdown.syntax.page import Page

FOLDER = "memory/notes"
NO_TOPIC = "general"
ACCOMPLISHED = "accomplished"  # the kind of the agent's reports of work done
REMARK = "remark"  # the kind of what the user says about a person, in a team's vault
PREFERENCE = "preference"  # the kind of one that holds in one repository
RELATIONS = ("supersedes", "depends_on")
BLOCK_ID = re.compile(r"\s\^([A-Za-z0-9-]+)\s*$")
_OUR_ID = re.compile(r"\s\^(n-[0-9a-f]{8})(?= )")  # where the user has written on in the next line
_FIELDS = ("source", "important", "repo", *RELATIONS)
_LINK = re.compile(r"\\.|`[^`]{1,500}`|(\[\[[^\[\]\\]{1,200}\]\])")
_ESCAPED_LINK = re.compile(r"(?<![!\\])\\\[\\\[((?:[\w .,'/#-]|\\\|){1,150})\]\]")
_OPENING = re.compile(r"[*\[]{0,2}([^—–:*\[\]]{8,24}?)[*\]]{0,2}(?::\*{0,2}|\s?[—–]|\s-)\s|(\d{4}-\d\d-\d\d)\s")


@dataclass
class Note:
    id: str  # its block id; for a bullet without one, the id that its text would be given
    text: str
    topic: str
    kind: str
    day: str | None
    source: str | None
    important: bool
    file: str
    line: int
    end: int  # its last line, without any bullets under it
    supersedes: list[str] = field(default_factory=list)  # ids
    depends_on: list[str] = field(default_factory=list)
    vault: str = "local"
    repositories: list[str] = field(default_factory=list)  # their marks; with none, it holds everywhere
    under: str = ""  # what the user's headings, label, closing remark or striking out say of it, beyond a time

    @property
    def told(self) -> str:
        return f"{self.under}: {self.text}" if self.under else self.text

    @property
    def is_set_aside(self) -> bool:
        """As one under "Rejected" or "Old" is."""
        return is_retired(self.under)


def same_words(text: str) -> str:
    """Equal for texts that differ only in spacing, a closing full stop or capitals that open words: not mW and MW."""
    words = unicodedata.normalize("NFC", text).split()
    return " ".join(word if word[1:] != word[1:].lower() else word.lower() for word in words).removesuffix(".")


def id_for(text: str) -> str:
    import hashlib  # which a write of anything but a note need not load

    return "n-" + hashlib.sha256(same_words(text).casefold().encode()).hexdigest()[:8]


def filed_under(file: str) -> tuple[str, str] | None:
    """The topic and kind, for a file of notes."""
    if not file.lower().startswith(f"{FOLDER}/"):
        return None
    topic, _, kind = file[len(FOLDER) + 1 : -3].lower().removesuffix(".local").rpartition("/")
    return None if kind == "readme" else (topic or NO_TOPIC, kind)


def read_notes(file: str, document: Document) -> list[Note]:
    notes = []
    for section in document.sections:
        label, labels, remarks = "", {block.line for block in labels_in(section)}, closing_remarks(section)
        for block in section.blocks:
            if block.kind == "paragraph":
                label = plain(block.lines[-1]).rstrip(":：") if block.line in labels else ""
            elif block.kind == "item" and block.indent < 2 and (note := _note(file, block)).text:
                said_of_it = [label, plain(remarks.get(block.line, "")).rstrip("."), note.under]
                note.under = " / ".join(filter(_qualifies, [*_headings(section, document), *said_of_it]))
                notes.append(note)
    return notes


def _headings(section: Section | None, document: Document) -> list[str]:
    """From the outermost down to this one, without the file's title."""
    if not section or not section.level or (section.level == 1 and section is document.sections[1]):
        return []
    return [*_headings(section.parent, document), section.title]


def _qualifies(heading: str) -> bool:
    words = re.findall(r"\w+", fold(heading))
    is_a_time = find_date(heading) or all(word.isdigit() or word in MONTHS for word in words)
    return not is_a_time and not says(heading, "context")


def place_for_notes(page: Page) -> Section:
    """The last section under no heading that would qualify a new note."""
    sections = reversed(page.document.sections)
    return next(section for section in sections if not any(map(_qualifies, _headings(section, page.document))))


def _note(file: str, item: Block) -> Note:
    topic, kind = filed_under(file) or (NO_TOPIC, "")
    block_id = BLOCK_ID.search(item.text) or _OUR_ID.search(item.text)
    without_id = item.text[: block_id.start()] + item.text[block_id.end() :] if block_id else item.text
    markdown, fields = dataview.split_fields(without_id, _FIELDS)
    is_withdrawn = is_struck_out(markdown)
    markdown = markdown.strip()[2:-2] if is_withdrawn else markdown
    opening = _OPENING.match(markdown)
    day = find_date(opening[1] or opening[2]) if opening and _is_only_a_date(opening) else None
    own = markdown[opening.end() :] if opening and day else markdown
    text, values = _text(own), dict(fields)
    supersedes, depends_on = (
        [target for name, value in fields if name == relation for target in re.findall(r"\^([A-Za-z0-9-]+)", value)]
        for relation in RELATIONS
    )
    return Note(
        block_id[1] if block_id else id_for(text), text, topic, kind, str(day) if day else None,
        "; ".join(plain(value) for name, value in fields if name == "source" and value) or None,
        values.get("important", "").lower() in ("true", "yes"), file, item.line, item.end, supersedes, depends_on,
        repositories=[plain(value) for name, value in fields if name == "repo"],
        under="Withdrawn" if is_withdrawn or is_struck_out(own) else "",
    )  # fmt: skip


def _text(markdown: str) -> str:
    """Plain, but for its wikilinks."""
    return plain(_LINK.sub(lambda found: escape(found[1]) if found[1] else found[0], markdown))


def _is_only_a_date(opening: re.Match[str]) -> bool:
    """“Due 2026-03-02: …” is text."""
    words = re.findall(r"[^\W\d]{3,}", opening[1] or "")
    return not words or (len(words) == 1 and not find_date(opening[1].replace(words[0], "")))


def note_markdown(day: str | None, text: str, fields: list[str], block_id: str) -> str:
    """A bullet without its marker. Of the text's markup, only simple wikilinks stay live."""
    shown = escape(text).replace("::", ":\\:")  # or `(source:: x)` in the text would be a field
    shown = _ESCAPED_LINK.sub(lambda link: "[[{}]]".format(link[1].replace("\\", "")), shown)
    return " ".join([f"{day} — {shown}" if day else shown, *fields, f"^{block_id}"])


def own_fields(markdown: str) -> list[str]:
    return [dataview.field(name, value) for name, value in dataview.split_fields(markdown, _FIELDS)[1]]


def link_to(note: Note) -> str:
    return f"[[{note.file[:-3]}#^{note.id}]]"
