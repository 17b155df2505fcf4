"""Tables, and which column holds what. Structure decides; header words only refine."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from vault_memory.language import people
from vault_memory.language.disclaimers import tells_against
from vault_memory.language.vocabulary import ends_with, gives_names, has, is_placeholder, says
from vault_memory.markdown.syntax.blocks import DELIMITER_ROW, MARKER, Section
from vault_memory.markdown.syntax.inline import cells, plain

_PERSONAL = ("person", "nickname", "handle")
_NAMING = ("term", "name", "full_name", "project", "codename", *_PERSONAL)
_NEVER_NAMING = ("category", "role", "meaning", "file", "context")
_TELLING = ("meaning", "role", "background", "context", "name", "full_name", "person", "project", "successor")
_NUMBERING = ("", "#", "no", "nr", "n°", "№", "id")
_DELIMITER_ROW = re.compile(DELIMITER_ROW)
_IN_A_BULLET = re.compile(rf"^{MARKER}(?=\|)")  # as Logseq keeps a table
_SAMPLED_ROWS = 10  # that are searched for people's names
_MOST_DISTINCT = 0.6  # the share of different values up to which a column only groups its rows


@dataclass
class Table:
    header: list[str]
    end: int
    quoted: bool
    rows: dict[int, list[str]] = field(default_factory=dict)  # the Markdown of its cells, by line

    @property
    def lead(self) -> int:
        """1 if a column of statuses stands before the projects, else 0."""
        return int(len(self.header) > 2 and says(self.header[0], "status") and says(self.header[1], "project"))

    @property
    def kind(self) -> str:
        """What the header alone says that the rows are; empty if it does not say."""
        labels = [label for label in self.header[self.lead :] if label not in ("", "#")]
        first, second, *_ = [*labels, "", ""]
        if says(first, "project", "codename") or (says(second, "project") and says(first, "nickname", "alias", "term")):
            return "project"
        if self._is_of_people(first, second):
            return "person"
        return "term" if says(first, "term") or ends_with(first, "calling") else ""

    def texts(self, column: int) -> list[str]:
        """The plain text of a column's cells."""
        return [plain(row[column]) for row in self.rows.values() if column < len(row)]

    def _is_of_people(self, first: str, second: str) -> bool:
        if says(first, *_PERSONAL) and first.lower() != "slug":  # which pages and projects have too
            return True
        if says(second, "person") and (gives_names(first) or says(first, "term", "name", "category", "role")):
            return True
        if not says(first, "name", "full_name", "handle"):
            return False
        return self._lists_names() or any(says(label, "role", "nickname", "contact") for label in self.header)

    def _lists_names(self) -> bool:
        """Whether half of the first cells look like full names, and one of them surely is."""
        sample = list(self.rows.values())[:_SAMPLED_ROWS]
        names = [name for row in sample if (name := people.leading_name(plain(row[0])))]
        return len(names) * 2 >= len(sample) and any(people.is_given_name(name.split()[0]) for name in names)


@dataclass
class Columns:
    key: int
    meaning: list[int]  # an expansion and a description together make one meaning
    aliases: list[int]
    full_name: int | None


def tables(section: Section) -> Iterator[Table]:
    """A section's tables. Rows that a blank line or a comment parts from their table still belong to it."""
    found: list[Table] = []
    for block in section.blocks:
        if block.kind != "table":
            continue
        for line, row, is_ruled_off in _rows(block.line, tuple(block.lines)):
            if is_ruled_off or (not found and _reads_as_a_header(row)):
                found.append(Table(_header(row), line, block.quoted))
            elif found:
                found[-1].rows[line] = row
            else:
                found.append(Table([""] * len(row), line, block.quoted, {line: row}))
            found[-1].end = block.end
    return iter(found)


def _header(row: list[str]) -> list[str]:
    """Beside "Name", "Nick" is no one's name."""
    labels = list(map(plain, row))
    has_names = any(says(label, "name", "full_name", "person") for label in labels)
    return [label.lower() if label == "Nick" and has_names else label for label in labels]


@lru_cache(maxsize=4)  # placing one row looks at its table several times
def _rows(first: int, lines: tuple[str, ...]) -> list[tuple[int, list[str], bool]]:
    """Each row's line and cells, and whether a delimiter row under it makes it a header."""
    ruled = [_DELIMITER_ROW.match(line) is not None and ("--" in line or at == 1) for at, line in enumerate(lines)]
    rows = enumerate(zip(lines, [*ruled[1:], False], strict=True))
    return [(first + at, cells(_IN_A_BULLET.sub("", line)), heads) for at, (line, heads) in rows if not ruled[at]]


def _reads_as_a_header(row: list[str]) -> bool:
    return all(says(plain(cell), *_NAMING, "meaning", "role", "context") for cell in row)


def columns(table: Table, kind: str) -> Columns:
    """Which columns hold the key, the meaning and other names, if the rows are of this kind."""
    header = table.header
    filled = [at for at in range(len(header)) if not _only_numbers_rows(table, at)] or [0]
    key = _key_column(table, kind, filled)
    others = [at for at in filled if at != key]
    aliases = [at for at in others if gives_names(header[at]) or says(header[at], "term")]
    free = [at for at in others if at not in aliases]
    if kind == "person":
        return _person_columns(table, key, aliases, free)
    return _thing_columns(header, kind, key, aliases, free)


def guessed_column(table: Table, layout: Columns, kind: str) -> str:
    """The header of the column that gives the meaning, if that is only for want of a better. It may hold
    prices or allergies, so no meaning is written into it. Next to a term, any column is taken to be its meaning."""
    taken = (layout.key, layout.full_name, *layout.aliases)
    others = [at for at, label in enumerate(table.header) if at not in taken and label not in ("", "#")]
    headers = [table.header[at] for at in layout.meaning]
    if len(headers) == 1 and _holds_something_else(headers[0], kind):
        return headers[0]
    is_sure = any(has(label, *_TELLING) for label in headers) or (kind == "term" and layout.meaning == others[:1])
    return headers[-1] if headers and len(others) > 1 and not is_sure else ""


def _holds_something_else(header: str, kind: str) -> bool:
    """As Example, Assistant and “Replaced by” do. A term may well mean what has replaced it."""
    if says(header, "meaning", "role"):
        return False
    return says(header, "field") or (kind != "term" and says(header, "job", "successor"))


def needs_its_header(header: str, kind: str) -> bool:
    """Whether a cell would mislead as a meaning: "Bo Tran", under Manager, is not who somebody is."""
    if says_what_it_is(header) or says(header, "affiliation"):
        return False
    return _holds_something_else(header, kind) or says(header, "contact", "phone")


def says_what_it_is(header: str) -> bool:
    """Whether a cell under this header needs no label to be a person's or project's description."""
    return not header or has(header, "role", "meaning") or (says(header, *_TELLING) and not says(header, "successor"))


def _key_column(table: Table, kind: str, filled: list[int]) -> int:
    """The first of the filled columns, unless its header or its values show that a later one has the names."""
    header, first = table.header, table.lead or filled[0]
    if says(header[first], *_NEVER_NAMING, "field") or (kind == "term" and says(header[first], "full_name")):
        naming = (at for at in filled[1:] if says(header[at], *_NAMING) or ends_with(header[at], "calling"))
        return next(naming, first)
    if len(filled) < 3 or says(header[first], *_NAMING) or says(header[filled[1]], "meaning"):
        return first
    return filled[1] if _only_groups(table, first) else first


def _person_columns(table: Table, key: int, aliases: list[int], free: list[int]) -> Columns:
    header = table.header
    names, free = _take(header, free, "full_name", "name", "person")
    if names and says(header[names[0]], "person") and _describes(table, names[0]):
        return Columns(key, names[:1], aliases, None)  # `Handle | Who`, where who is "my cousin"
    unlikely = ("file", "contact", "field", "affiliation")
    ranked = _ranked_as_meanings(header, key, free, ("role", "meaning"), unlikely)
    return Columns(key, (ranked + names)[:1], aliases, names[0] if names else None)


def _thing_columns(header: list[str], kind: str, key: int, aliases: list[int], free: list[int]) -> Columns:
    expansions, free = _take(header, free, "full_name", "successor")
    ranked = _ranked_as_meanings(header, key, free, ("meaning",), ("file", "category"))
    described = [at for at in ranked[:1] if says(header[at], "meaning")]
    if described and kind == "term":  # `Code | Name | Meaning`: the name is a name too
        names, free = _take(header, free, "name", "english")
        aliases = aliases + names
    if described:  # behind a meaning, what has replaced a term needs its header
        expansions = [at for at in expansions if at < described[0] or not says(header[at], "successor")]
    if expansions:
        return Columns(key, expansions[:1] + described, aliases, None)
    sorts = [at for at in ranked[1:] if at > key and says(header[at], "sort")]
    if sorts and not described and kind == "term":  # `Firm | Type | Notes`: neither says enough alone
        return Columns(key, sorted([sorts[0], ranked[0]]), aliases, None)
    fallbacks = aliases + free if kind == "term" else free
    return Columns(key, (ranked or fallbacks)[:1], aliases, None)


def _take(header: list[str], free: list[int], *groups: str) -> tuple[list[int], list[int]]:
    """The columns whose header is in one of the vocabulary's groups, and the rest."""
    taken = [at for at in free if says(header[at], *groups)]
    return taken, [at for at in free if at not in taken]


def _ranked_as_meanings(
    header: list[str], key: int, free: list[int], preferred: tuple[str, ...], unlikely: tuple[str, ...]
) -> list[int]:
    """The columns that could give the meaning, best first. Last are other fields, and what precedes the key."""
    ranked = [at for group in preferred for at in free if says(header[at], group)]
    others = [at for at in free if not says(header[at], *unlikely)]
    others.sort(key=lambda at: (at < key or says(header[at], "status", "date", "sort"), says(header[at], "field")))
    return sorted(ranked + others, key=lambda at: tells_against(header[at]))  # such as "Old meaning"


def _describes(table: Table, at: int) -> bool:
    """Whether a column holds phrases rather than names."""
    values = [text for text in table.texts(at) if not is_placeholder(text)]
    return bool(values) and all(text[0].islower() and " " in text for text in values)


def _only_groups(table: Table, at: int) -> bool:
    """Whether a column holds icons, or values that repeat, as a layer or category does."""
    values = table.texts(at)
    repeats = len(values) > 2 and len(set(values)) <= len(values) * _MOST_DISTINCT
    return repeats or (bool(values) and not any(map(str.isalnum, "".join(values))))


def _only_numbers_rows(table: Table, at: int) -> bool:
    """Whether a column holds running numbers, ticks or icons."""
    if table.header[at].lower().rstrip(".") not in _NUMBERING:
        return False
    values = table.texts(at)
    return not any(map(str.isalpha, "".join(values))) and (bool(values) or table.header[at] != "")
