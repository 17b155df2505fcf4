"""A file as what search returns: passages (a bullet, a paragraph, a row), in parts that give them their context."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from datetime import date

from vault_memory.language.vocabulary import is_label
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.dated import dated_lines
from vault_memory.markdown.formats.note_lines import Note, filed_under, read_notes
from vault_memory.markdown.formats.note_properties import Property, property_block, read_note_properties
from vault_memory.markdown.syntax.blocks import DELIMITER_ROW, Block, Document, Section, parse

LONGEST_PASSAGE = 700  # characters; the embedding model was trained on texts of about this length
LONGEST_PART = 8_000  # a long daily note or meeting
_SHORTEST_SENTENCE = 6  # words in a property's value


@dataclass
class Passage:
    line: int
    text: str
    heading: str = ""  # if it is the first under one, whose words then count as its own


@dataclass
class Part:
    """A run of passages from one day, or one note."""

    day: str | None
    title: str  # the file's name and properties, or a note's topic, kind, source and id: they count as its words
    note: Note | None = None
    passages: list[Passage] = field(default_factory=list)
    size: int = 0

    def add(self, passage: Passage) -> None:
        self.passages.append(passage)
        self.size += len(passage.text)


def read_parts(file: str, text: str, day: date | None, scaffolding: Container[str] = ()) -> list[Part]:
    """A file's parts. Passages that are in `scaffolding` are left out."""
    document = parse(text)
    filed = filed_under(file)
    name = " ".join(filed) if filed else file[:-3].rpartition("/")[2]
    notes = {note.line: note for note in read_notes(file, document)} if filed else {}
    days = [str(line.day) if line.day else None for line in dated_lines(text, day)]
    parts: list[Part] = []
    latest = None
    for section, block in body_blocks(document):
        own_day = days[block.line - 1]
        if note := notes.get(block.line):
            passages = [Passage(note.line, piece) for piece in _pieces(note.told if note.is_set_aside else note.text)]
            parts.append(Part(note.day or own_day, f"{name} {note.source or ''} {note.id}", note, passages))
            continue
        for line, passage in block_passages(block):
            if passage not in scaffolding:
                _open_part(parts, own_day, name).add(Passage(line, passage, "" if section is latest else section.title))
                latest = section
    if properties := read_note_properties(text, document):
        _add_properties(parts, properties, Part(days[0], name), is_dated=day is not None)
    return parts


def _open_part(parts: list[Part], day: str | None, name: str) -> Part:
    """The last part, or a new one if that is a note, is full or is from another day."""
    if not parts or parts[-1].note or parts[-1].day != day or parts[-1].size > LONGEST_PART:
        parts.append(Part(day, name))
    return parts[-1]


def _add_properties(parts: list[Part], properties: list[Property], empty: Part, *, is_dated: bool) -> None:
    """Properties help to find a note. One is a passage only if it says something itself: a sentence, or a person's
    role. Who attended a meeting leads to what was said there."""
    first = next((part for part in parts if not part.note), empty)
    name, tells_of_an_event = empty.title, is_dated and first is not empty
    for one in properties:
        value = ", ".join(one.values)
        is_sentence = len(one.values) == 1 and len(value.split()) >= _SHORTEST_SENTENCE and "[[" not in value
        is_its_name = key_of(value) == key_of(name)
        if is_sentence or not (one.is_bookkeeping or tells_of_an_event or is_its_name):
            for piece in _pieces(f"{one.name}: {value}"):
                first.add(Passage(one.line, piece))
        else:
            first.title += f" {value}"
    if first is empty and not parts:
        first.passages = first.passages or [Passage(1, name)]
        parts.append(first)


def body_blocks(document: Document) -> Iterator[tuple[Section, Block]]:
    """All blocks but the properties. A heading with no text of its own is one, unless it waits to be filled in."""
    properties = property_block(document)
    for section in document.sections:
        yield from ((section, block) for block in section.blocks if block is not properties)
        if section.level and not section.blocks and not is_label(section.title):
            yield section, Block("heading", section.line, [section.title])


def block_passages(block: Block) -> Iterator[tuple[int, str]]:
    """A block's passages, by line. A long block is parted between lines, and a long line between sentences or words."""
    lines = [(number, line) for number, line in enumerate(block.lines, block.line) if not _is_scaffold(block, number)]
    if block.kind == "table":
        runs = lines
    elif block.kind == "item":
        runs = _runs(lines, Block("item", block.line, [line for _, line in lines] or [""]).text)
    else:
        runs = _runs(lines, "\n".join(line for _, line in lines).strip())
    for number, run in runs:
        yield from ((number, piece) for piece in _pieces(run) if re.search(r"[^\W_]", piece))


def _runs(lines: list[tuple[int, str]], whole: str) -> list[tuple[int, str]]:
    """The whole, if that is short; else as many lines at a time as fit in a passage."""
    if len(whole) <= LONGEST_PASSAGE:
        return [(number, whole) for number, _ in lines[:1]]
    runs: list[tuple[int, str]] = []
    for number, line in lines:
        if runs and len(runs[-1][1]) + len(line) < LONGEST_PASSAGE:
            runs[-1] = runs[-1][0], f"{runs[-1][1]}\n{line}"
        else:
            runs.append((number, line))
    return runs


def _is_scaffold(block: Block, number: int) -> bool:
    """A table's header, Logseq's own data on a block, or a field that waits to be filled in."""
    line, below, *_ = *block.lines[number - block.line : number - block.line + 2], ""
    if block.kind == "table":
        return "--" in below and re.match(DELIMITER_ROW, below) is not None
    if "::" in line and line.lstrip().startswith(("id:: ", "collapsed:: ")):
        return True
    return block.kind == "paragraph" and line.startswith("**") and line.endswith(":**") and is_label(line)


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > LONGEST_PASSAGE:
        window = start + LONGEST_PASSAGE // 2, start + LONGEST_PASSAGE
        sentence = max(text.rfind(mark, *window) for mark in (". ", "? ", "! ", "。", "\n"))
        end = sentence + 1 or text.rfind(" ", *window) + 1 or window[1]
        yield text[start:end].strip()
        start = end
    yield text[start:].strip()
