"""The lines around a hit, for an agent that has no file tools. Only what search could find is given out."""

import re
import unicodedata
from dataclasses import dataclass

from vault_memory.errors import VaultError
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.memory import Memory
from vault_memory.store import contents, files
from vault_memory.store.caches.index import Index

BEFORE, AFTER = 10, 40  # lines
LONGEST_EXCERPT = 6_000  # characters
_LONGEST_BEFORE = 1_500


@dataclass
class Excerpt:
    file: str
    first: int
    last: int
    length: int  # of the file, in lines
    lines: list[tuple[int, str]]  # by number, without blank lines and comments


def around(memory: Memory, place: str, line: int = 1) -> Excerpt:
    """`place` is a file as hits name it, with or without its vault and line: `global Notes/Bo.md:12`."""
    file, colon, number = place.strip().rpartition(":")
    file, line = (file, int(number)) if colon and re.fullmatch(r"[0-9]{1,9}", number) else (place.strip(), line)
    with memory.reading() as indexes:
        root, file = _found(file.replace("\\", "/"), indexes)
    try:
        text = files.decoded(contents.read_bytes(root, file))
    except files.Unreadable as error:
        raise VaultError(f"{file} is not read: {error}.") from error
    length = len(re.split(r"\r\n?|\n", text.rstrip("\r\n")))
    if not 1 <= line <= length:
        raise VaultError(f"{file} has lines 1 to {length}. Give one of those.")
    visible = _visible(text)
    before = _within([one for one in reversed(visible) if line - BEFORE <= one[0] < line], _LONGEST_BEFORE)[::-1]
    rest = [one for one in visible if line <= one[0] <= line + AFTER]
    after = _within(rest, LONGEST_EXCERPT - _LONGEST_BEFORE)
    last = after[-1][0] if len(after) < len(rest) else min(line + AFTER, length)
    return Excerpt(file, before[0][0] if before else line, last, length, before + after)


def _found(file: str, indexes: list[Index]) -> tuple[str, str]:
    """The root of the vault that has this note, and its name there."""
    for index in indexes:
        names = [*index.note_files, *index.hot_files, *files.memory_files(index.root)]
        by_spelling = {unicodedata.normalize("NFC", name): name for name in names}
        for given in (file, file.removeprefix(f"{index.vault} "), file.removeprefix(f"{index.root}/")):
            if name := by_spelling.get(unicodedata.normalize("NFC", given)):
                return index.root, name
    raise VaultError(f"{file} is not one of the user's notes. Give a file as a hit or a brief names it.")


def _visible(text: str) -> list[tuple[int, str]]:
    document = parse(text)
    count = document.properties.lines
    lines = dict(enumerate(re.split(r"\r\n?|\n", text)[:count], 1))
    for section in document.sections:
        if section.level:
            lines[section.line] = f"{'#' * section.level} {section.markup}"
        for block in section.blocks:
            lines.update(enumerate((f"> {one}" if block.quoted else one for one in block.lines), block.line))
    return [(number, one.expandtabs(4)) for number, one in sorted(lines.items()) if one.strip()]


def _within(lines: list[tuple[int, str]], room: int) -> list[tuple[int, str]]:
    """The first that fit. The last of them may be cut short."""
    kept = []
    for number, text in lines:
        if room > 0:
            kept.append((number, text if len(text) <= room else f"{text[:room]}…"))
        room -= len(text)
    return kept
