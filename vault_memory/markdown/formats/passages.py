"""A file as what search returns: passages (a bullet, a paragraph, a row), in parts that give them their context."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from vault_memory.language.vocabulary import is_label
from vault_memory.markdown.formats.dated import dated_lines
from vault_memory.markdown.formats.note_lines import Note, filed_under, read_notes
from vault_memory.markdown.syntax.blocks import DELIMITER_ROW, Block, Document, Section, parse

LONGEST_PASSAGE = 700  # characters; the embedding model was trained on texts of about this length
LONGEST_PART = 8_000  # a long daily note or meeting


@dataclass
class Passage:
    line: int
    text: str
    heading: str = ""  # if it is the first under one, whose words then count as its own


@dataclass
class Part:
    """A run of passages from one day, or one note."""

    day: str | None
    title: str  # the file's name, or a note's topic, kind, source and id, which count as its words
    note: Note | None = None
    passages: list[Passage] = field(default_factory=list)
    size: int = 0


def read_parts(file: str, text: str, day: date | None) -> list[Part]:
    document = parse(text)
    filed = filed_under(file)
    name = " ".join(filed) if filed else file[:-3].rpartition("/")[2]
    notes = {note.line: note for note in read_notes(file, document)} if filed else {}
    days = [line.day for line in dated_lines(text, day)]
    parts: list[Part] = []
    latest = None
    for section, block in _blocks(document):
        own_day = str(days[block.line - 1] or "") or None
        if note := notes.get(block.line):
            passages = [Passage(note.line, piece) for piece in _pieces(note.text)]
            parts.append(Part(note.day or own_day, f"{name} {note.source or ''} {note.id}", note, passages))
            continue
        for line, passage in _passages(block):
            if not parts or parts[-1].note or parts[-1].day != own_day or parts[-1].size > LONGEST_PART:
                parts.append(Part(own_day, name))
            parts[-1].passages.append(Passage(line, passage, "" if section is latest else section.title))
            latest = section
            parts[-1].size += len(passage)
    return parts


def _blocks(document: Document) -> Iterator[tuple[Section, Block]]:
    """Frontmatter is a block too, and so is a heading with no text of its own, unless it only waits to be filled in."""
    values = [f"{name}: {', '.join(texts)}" for name, texts in document.properties.values.items() if texts]
    if values:
        yield document.sections[0], Block("paragraph", 2, ["; ".join(values)])
    for section in document.sections:
        yield from ((section, block) for block in section.blocks)
        if section.level and not section.blocks and not is_label(section.title):
            yield section, Block("heading", section.line, [section.title])


def _passages(block: Block) -> Iterator[tuple[int, str]]:
    """A long block is parted between lines, and a long line between sentences or words."""
    lines = [(number, line) for number, line in enumerate(block.lines, block.line) if not _is_scaffold(block, number)]
    whole = block.text if block.kind == "item" else "\n".join(line for _, line in lines).strip()
    if block.kind != "table" and len(whole) <= LONGEST_PASSAGE:
        runs = [(number, whole) for number, _ in lines[:1]]
    else:
        runs = []
        for number, line in lines:
            if runs and block.kind != "table" and len(runs[-1][1]) + len(line) < LONGEST_PASSAGE:
                runs[-1] = runs[-1][0], f"{runs[-1][1]}\n{line}"
            else:
                runs.append((number, line))
    return ((number, piece) for number, run in runs for piece in _pieces(run) if re.search(r"[^\W_]", piece))


def _is_scaffold(block: Block, number: int) -> bool:
    """A table's header, or a field that waits to be filled in."""
    line, below, *_ = *block.lines[number - block.line : number - block.line + 2], ""
    if block.kind == "table":
        return "--" in below and re.match(DELIMITER_ROW, below) is not None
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
