"""A file as a tree of parts, each with its lines as typed: sections hold blocks, tables rows, labels lists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from vault_memory.language.vocabulary import is_label
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import DATE_LINE
from vault_memory.markdown.formats.note_lines import BLOCK_ID
from vault_memory.markdown.syntax.blocks import DELIMITER_ROW, Block, Document
from vault_memory.markdown.syntax.labels import labels_a_list
from vault_memory.markdown.syntax.page import indent_of
from vault_memory.model import Record

PROPERTIES, BLOCK = 101, 100  # as levels: both stand before any heading
UNFILLED = re.compile(r"(?:- )?\*\*[^*]+(?::\*\*|\*\*:)|[\w -]+::|\w+: \[\]")  # a field without a value
_LABEL = re.compile(r"\s*(?:[-*+] )?(?:\*\*([^*]{1,60}?)(?::\*\*|\*\*:)|([\w -]{1,60})::)")
_PROPERTY = re.compile(r"[^\s#-][^:]*(?=:)|---")
_CANDIDATE = re.compile(r"[-*+] \[.\] (\*\*.+?\*\* ?\(\w+\))")
_EVIDENCE = re.compile(r"^\s+[-*+] .{0,500}(?::\d+|, \d{4}-\d\d-\d\d): “.*”")
_FILING_DAY = re.compile(r"^[-*+] \d{4}-\d\d-\d\d — (?=.* \^n-[0-9a-f]{8}$)")


@dataclass(eq=False)
class Part:
    kind: str  # section, table, row, item, candidate, evidence, field, text, code, properties, property or conflict
    lines: list[str]  # its own, without its children's
    line: int = 0
    level: int = BLOCK
    gap: list[str] = field(default_factory=list)  # the blank lines above it
    children: list["Part"] = field(default_factory=list)
    names: frozenset[str] = frozenset()  # by which it is known in another version, whatever else changed
    entry: frozenset[str] = frozenset()  # the names of the entry that it is, or is a piece of

    @cached_property
    def gist(self) -> str:
        """What its own lines say. Padding does not count, nor when or where we came upon the same thing."""
        text = "\n".join(self.lines)
        if self.kind in ("code", "text"):
            return text
        if self.kind == "evidence":
            return _EVIDENCE.sub("", text)
        if self.kind == "table":
            text = self.lines[0] if self.lines else ""
        return unpadded(_FILING_DAY.sub("- ", text))

    @cached_property
    def whole(self) -> tuple[str, ...]:
        """The gist of it and of all that it holds."""
        return self.gist, *(gist for child in self.children for gist in child.whole)

    @property
    def said(self) -> set[str]:
        """Its lines and its children's that have a word, without padding. Headings only arrange those."""
        own = () if self.kind in ("section", "table") else self.lines
        return set(counted(own)).union(*(part.said for part in self.children))

    def written(self) -> Iterator[str]:
        """Its lines and its children's, without the gap above it."""
        yield from self.lines
        for child in self.children:
            yield from child.gap
            yield from child.written()


def unpadded(text: str) -> str:
    return " ".join(text.replace("|", " | ").split())


def counted(lines: Iterable[str]) -> Counter[str]:
    """How often each line that says something is there, by its gist."""
    gists = (unpadded(_FILING_DAY.sub("- ", _EVIDENCE.sub("", line))) for line in lines)
    return Counter(gist for gist in gists if re.search(r"\w", gist) and not UNFILLED.fullmatch(gist))


def entry_names(record: Record) -> frozenset[str]:
    """`Gold (EU)` and `Gold (US)` share an alias, and are two entries."""
    names = [record.name] if record.qualifier else [record.name, *record.aliases]
    return frozenset(key_of(name) or name for name in names)


def read_parts(lines: list[str], document: Document, records: Sequence[Record]) -> Part:
    """The file as one part. `written` gives the lines back, but for blank ones at the end."""
    starts = {record.line for record in records}
    found = [*_properties(lines, document), *_headings(lines, document)]
    found += [
        part for section in document.sections for block in section.blocks for part in _of_block(lines, block, starts)
    ]
    flat = _with_the_rest(lines, sorted(found, key=lambda part: part.line))
    _name_entries(flat, records)
    return _nested(flat)


def _properties(lines: list[str], document: Document) -> Iterator[Part]:
    first, last = document.properties.start, min(document.properties.lines, len(lines))
    if last > first:
        yield Part("properties", [lines[first - 1]], first, PROPERTIES, names=frozenset({"---"}))
        starts = [at for at in range(first + 1, last + 1) if at == first + 1 or _PROPERTY.match(lines[at - 1])]
        for start, following in zip(starts, [*starts[1:], last + 1], strict=True):
            name = _PROPERTY.match(lines[start - 1])
            yield Part("property", lines[start - 1 : following - 1], start, names=frozenset({name[0] if name else ""}))


def _headings(lines: list[str], document: Document) -> Iterator[Part]:
    for section in document.sections[1:]:
        is_underlined = not lines[section.line - 1].lstrip("> \t").startswith(("#", "**")) and section.level < 3
        own = lines[section.line - 1 : section.line + is_underlined]
        yield Part("section", own, section.line, section.level, names=frozenset({f"# {key_of(section.title)}"}))


def _of_block(lines: list[str], block: Block, entry_starts: set[int]) -> Iterator[Part]:
    own = lines[block.line - 1 : block.end]
    if block.kind == "table":
        head = 2 if len(own) > 1 and re.fullmatch(DELIMITER_ROW, block.lines[1]) else 0
        yield Part("table", own[:head], block.line, names=frozenset({f"| {key_of(own[0]) if head else ''}"}))
        yield from (Part("row", [line], at) for at, line in enumerate(own[head:], block.line + head))
    elif block.kind == "item":
        yield _item(own, block.line)
    elif block.kind == "code":
        yield Part("code", own, block.line)
    else:
        starts = _starts(own, {at for at in range(len(own)) if block.line + at in entry_starts})
        for start, following in zip(starts, [*starts[1:], len(own)], strict=True):
            label = _label(own[start])
            yield Part("field" if label else "text", own[start:following], block.line + start, names=label)


def _starts(paragraph: list[str], entries: set[int]) -> list[int]:
    """Where its parts begin. An entry's fields are a piece of it, as a fact's dates are."""
    first_entry = min(entries, default=len(paragraph))
    fields = (at for at, line in enumerate(paragraph[:first_entry]) if _label(line) and not DATE_LINE.fullmatch(line))
    named = (at for at in entries if at == first_entry or not any(map(is_label, _label(paragraph[at]))))
    return sorted({0, *fields, *named})


def _label(line: str) -> frozenset[str]:
    found = _LABEL.match(line)
    return frozenset({f"{key_of(found[1] or found[2])}:"} if found else ())


def _item(lines: list[str], line: int) -> Part:
    if candidate := _CANDIDATE.match(lines[0]):
        return Part("candidate", lines, line, names=frozenset({candidate[1].lower()}))
    if block_id := BLOCK_ID.search(lines[-1][-200:]):
        return Part("item", lines, line, names=frozenset({f"^{block_id[1]}"}))
    return Part("item", lines, line, names=_label(lines[0]))


def _with_the_rest(lines: list[str], parts: list[Part]) -> list[Part]:
    """The parts with their gaps, and with what is no block, such as a comment or a rule, as text between them."""
    flat: list[Part] = []
    done = 0  # lines
    for part in [*parts, Part("end", [], len(lines) + 1)]:
        gap: list[str] = []
        rest: Part | None = None
        for at in range(done + 1, part.line):
            if not lines[at - 1].strip():
                gap, rest = [*gap, lines[at - 1]], None
            elif rest:
                rest.lines.append(lines[at - 1])
            else:
                flat.append(rest := Part("text", [lines[at - 1]], at, gap=gap))
                gap = []
        part.gap, part.lines = gap, part.lines[max(done + 1 - part.line, 0) :]
        done = max(done, part.line - 1) + len(part.lines)
        flat.append(part)
    return flat[:-1]


def _name_entries(flat: list[Part], records: Sequence[Record]) -> None:
    starting: dict[int, frozenset[str]] = {}
    covering: dict[int, frozenset[str]] = {}
    for record in sorted(records, key=lambda record: record.line):
        starting[record.line] = starting.get(record.line, frozenset()) | entry_names(record)
        covering |= dict.fromkeys(range(record.line, record.end + 1), starting[record.line])
    for part in (part for part in flat if part.kind != "table"):
        part.names, part.entry = starting.get(part.line, part.names), covering.get(part.line, frozenset())


def _nested(flat: list[Part]) -> Part:
    open_parts = [Part("section", [], level=0)]
    for part in flat:
        while len(open_parts) > 1 and not _holds(open_parts[-1], part):
            open_parts.pop()
        if open_parts[-1].kind == "candidate" and part.lines and _EVIDENCE.match(part.lines[0]):
            part.kind, part.names = "evidence", frozenset({"evidence"})
        open_parts[-1].children.append(part)
        open_parts.append(part)
    return open_parts[0]


def _holds(outer: Part, part: Part) -> bool:
    if outer.kind == "section":
        return part.level > outer.level
    if outer.kind in ("item", "candidate") and outer.lines and part.lines and part.kind != "section":
        return indent_of(part.lines[0]) >= indent_of(outer.lines[0]) + 2
    if outer.kind in ("text", "field") and outer.lines and part.lines and part.kind in ("item", "table"):
        is_in_its_quote = outer.lines[-1].startswith(">") <= part.lines[0].startswith(">")
        return is_in_its_quote and (bool(outer.children) or labels_a_list(outer.lines[-1], is_adjacent=not part.gap))
    return (outer.kind, part.kind) in (("table", "row"), ("properties", "property"))
