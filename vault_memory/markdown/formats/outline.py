"""A note as a brief sees it: lines, each with its day, what it stands under, and whether it is an open task."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from vault_memory.markdown.formats.dated import dated_lines
from vault_memory.markdown.formats.fact_lines import take_facts
from vault_memory.markdown.formats.note_lines import Note, filed_under, read_notes
from vault_memory.markdown.formats.note_properties import link_targets, read_note_properties
from vault_memory.markdown.formats.passages import block_passages, body_blocks
from vault_memory.markdown.syntax.blocks import MARKER, Block, Document, Section, parse

TEXT, TASK, PROPERTY, NOTE = "text", "task", "property", "note"  # TASK is an open one; NOTE is a filed note
_OPEN_TASK = re.compile(r"\[[^xX\-\]]\] +(?=\S)|(?:TODO|DOING|NOW|LATER|WAITING) +(?=\S)")
_DUE = re.compile(r"(?:📅|📆|🗓|\bdue\b|DEADLINE)\W{0,5}(\d{4}-\d\d-\d\d)", re.I)
_DONE = re.compile(r"(?:✅|\bcompletion::)\W{0,3}(\d{4}-\d\d-\d\d)")
_CODE_OR_REFERENCE = re.compile(r"(?:`{3,}|~{3,})[^`]*(?:`{3,}|~{3,})$|\(\([0-9a-f-]{36}\)\)\W*$")
_SAYS_NOTHING = re.compile(r"\[![\w-]+\][+-]?|!\[\[[^\]]+\.(?:png|jpe?g|gif|webp|svg)(?:\|[^\]]*)?\]\]", re.I)
_HEADING = re.compile(r"#{1,6} ")
_WRAPPED = range(60, 121)  # the lengths at which editors wrap
_LONGEST_PARENT = 200  # characters of a bullet that count for those under it


@dataclass
class Line:
    number: int
    form: str
    text: str  # Markdown, without a list marker or an open task's box
    day: str | None
    under: list[str]  # its folder, file name, headings and the bullets that it is nested in; a note's topic
    due: str | None = None
    note: Note | None = None
    opening: str = ""  # of a dated note, which is shown after one of its properties


def read_outline(file: str, text: str, day: date | None, scaffolding: Container[str] = ()) -> list[Line]:
    """All but code, facts and what is in `scaffolding`."""
    document = parse(text)
    if filed_under(file):
        return [_of_note(note) for note in read_notes(file, document)]
    take_facts(document)
    days = [str(line.day) if line.day else None for line in dated_lines(text, day)]
    place = [_as_title(name) for name in file[:-3].split("/")[-2:]]
    lines: list[Line] = []
    for block, under in _nested(document):
        if block.kind != "code" and not _is_only_layout(block):
            lines += _of_block(block, days[block.line - 1], [*place, *under], scaffolding)
    opening = next((line.text for line in lines if line.form == TEXT), "") if day else ""
    for one in read_note_properties(text, document):
        if not one.is_bookkeeping or any(map(link_targets, one.values)):
            said = f"{one.name}: {', '.join(one.values)}"
            lines.append(Line(one.line, PROPERTY, said, days[0], [], opening=opening[:_LONGEST_PARENT]))
    return lines


def _is_only_layout(block: Block) -> bool:
    """In an outliner all is a bullet: code, a heading, a reference to another block. A heading with a link is said."""
    if block.kind != "item":
        return False
    return bool(_CODE_OR_REFERENCE.match(block.text) or (_HEADING.match(block.text) and not link_targets(block.text)))


def _as_title(name: str) -> str:
    """A slug has lost the capitals by which Mark is told from mark."""
    return re.sub(r"[-_]+", " ", name.title() if name.islower() and " " not in name else name)


def _of_note(note: Note) -> Line:
    return Line(note.line, NOTE, note.text, note.day, [_as_title(note.topic)], note=note)


def _nested(document: Document) -> Iterator[tuple[Block, list[str]]]:
    """Each block with the headings and bullets above it. A heading with a link is a line of its own too."""
    parents: list[Block] = []
    latest = None
    for section, block in body_blocks(document):
        if section is not latest:
            latest, parents = section, []
            if link_targets(section.markup):
                yield Block("heading", section.line, [section.markup]), []
        if block.kind == "heading":
            continue
        while parents and parents[-1].indent >= block.indent:
            parents.pop()
        yield block, [*_headings(section), *(parent.text[:_LONGEST_PARENT] for parent in parents)]
        if block.kind == "item":
            parents.append(block)


def _headings(section: Section | None) -> Iterator[str]:
    while section and section.level:
        yield section.markup
        section = section.parent


def _of_block(block: Block, day: str | None, under: list[str], scaffolding: Container[str]) -> Iterator[Line]:
    if block.kind == "item" and (box := _OPEN_TASK.match(block.text)):
        due = _DUE.search(block.text)
        yield Line(block.line, TASK, block.text[box.end() :], day, under, due[1] if due else None)
        return
    for number, text in _pieces(block):
        if text not in scaffolding and not _SAYS_NOTHING.fullmatch(text):
            done = _DONE.search(text)
            yield Line(number, TEXT, re.sub(f"^{MARKER}", "", text), done[1] if done else day, under)


def _pieces(block: Block) -> Iterator[tuple[int, str]]:
    """People break a paragraph's lines to say a new thing, unless their editor wraps them."""
    is_wrapped = any(len(line) in _WRAPPED and below[:1].islower() for line, below in pairwise(block.lines))
    if block.kind == "paragraph" and not is_wrapped:
        for number, line in enumerate(block.lines, block.line):
            yield from block_passages(Block("paragraph", number, [line]))
    else:
        yield from block_passages(block)
