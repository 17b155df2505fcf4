"""Adding an entry's row to a glossary or hot cache: in the right place, and in its neighbours' columns and markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from vault_memory.language.vocabulary import is_label, says
from vault_memory.language.words import fold
from vault_memory.markdown.read.glossary import section_kind, table_kind, title_kind
from vault_memory.markdown.read.tables import Table, columns, tables
from vault_memory.markdown.syntax.blocks import MARKER, Section
from vault_memory.markdown.syntax.inline import escape, plain
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.syntax.pairs import Pair, pairs

HOT_TABLES = {
    "person": ("People", "Who", "Role"),
    "term": ("Terms", "Term", "Meaning"),
    "project": ("Active projects", "Name", "What"),
}
_GLOSSARY_TABLES = {
    "acronym": ("Acronyms", "Term", "Meaning", "Context"),
    "term": ("Internal terms", "Term", "Meaning", "Context"),
    "person": ("Nicknames → full names", "Nickname", "Person"),
    "project": ("Project codenames", "Codename", "Project", "File"),
}
_LIKE_LABELS = ("context", "role", "affiliation", "contact", "status", "file")


@dataclass
class Row:
    kind: str
    name: str
    meaning: str
    aliases: list[str] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)  # follow the meaning where there is no column for them
    extras: dict[str, str] = field(default_factory=dict)  # only fill columns that are there
    full_name: str = ""  # of the person or project that `name` is short for
    handle: str = ""
    literal: bool = True  # a comma in the name is part of it


def add_row(page: Page, row: Row, *, hot: bool) -> None:
    places = list(_places(page, row, hot))
    section, place = max(places, key=lambda found: _fit(row, *found)) if places else (None, None)
    if isinstance(place, Pair):
        _add_pair(page, place, row)
    elif section and place is None and section.level > 1 and not title_kind(section.title):
        page.insert_block(
            section.end, [f"{'#' * section.level} {_key(row, [row.name, *row.aliases], '')}", "", escape(_told(row))]
        )
    else:
        _add_to_table(page, place or _new_table(page, section, row, hot), row, hot)
    page.expected += [(name, row.meaning) for name in (row.name, *row.aliases)]


def _places(page: Page, row: Row, hot: bool) -> Iterator[tuple[Section, Table | Pair | None]]:
    default = "" if hot else "term"
    sections = page.document.sections
    entries = [
        s for s in sections if s.level > 1 and not title_kind(s.title) and {b.kind for b in s.blocks} == {"paragraph"}
    ]
    last_entries = {
        id(s) for s in {id(s.parent): s for s in entries if s.parent and title_kind(s.parent.title)}.values()
    }
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        kind = section_kind(section) or default
        for table in tables(section):
            plain_table = len(set(table.header)) == len(table.header) > 1 and not table.quoted
            telling = (
                table.kind
                or (section_kind(section) and section.level > 1)
                or any(says(label, "meaning") for label in table.header)
            )
            if plain_table and telling and table_kind(table, section, default) == row.kind:
                yield section, table
        if kind != row.kind:
            continue
        listed = [p for p in pairs(section.blocks) if p.key and p.value and p.form != "prose" and not is_label(p.label)]
        if listed := [pair for pair in listed if pair.key.startswith(("**", "`")) or pair.form == "bullet"]:
            yield section, listed[-1]
        elif (
            title_kind(section.title) == kind and section.level > 1 and not (following and following.parent is section)
        ) or (section is entries[-1] if len(entries) > 1 and not hot else hot and id(section) in last_entries):
            yield section, None


def _is_acronym(name: str) -> bool:
    return name.removesuffix("s").isupper()


def _fit(row: Row, section: Section, place: Table | Pair | None) -> tuple[bool, ...]:
    title = fold(section.title)
    for_acronyms = re.search("acron|abbrev|abk|sigl", title) is not None
    return (
        not re.search("archiv|past|former|inactive|complete|retired|deprecated|old", title),
        title_kind(section.title) == row.kind
        and section.level > 1
        and for_acronyms == (row.kind == "term" and _is_acronym(row.name)),
        isinstance(place, Table) and place.kind == row.kind,
        isinstance(place, Table),
        isinstance(place, Pair) and place.marked,
        place is not None,
    )


def _new_table(page: Page, section: Section | None, row: Row, hot: bool) -> Table:
    purpose = "acronym" if row.kind == "term" and _is_acronym(row.name) else row.kind
    title, *header = HOT_TABLES[row.kind] if hot else _GLOSSARY_TABLES[purpose]
    lines = [_line(header), "|" + "---|" * len(header)]
    if section:
        return Table(header, page.insert_block(section.end, lines) + 1, quoted=False)
    page.insert(page.add_section(title).line, lines)
    return Table(header, len(page), quoted=False)


def _line(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _add_to_table(page: Page, table: Table, row: Row, hot: bool) -> None:
    layout, header = columns(table, row.kind), table.header
    neighbour = next(
        (cells for cells in reversed(table.rows.values()) if len(cells) > layout.key and cells[layout.key].strip()), []
    )
    if hot and row.kind != "term" and all(says(header[at], "field", "status", "contact") for at in layout.meaning):
        layout.meaning, row.meaning = [], ""  # `Project | Owner | Status` has no place for it
    cells = [""] * len(header)
    names, aliases, details = [row.name], list(row.aliases), dict(row.details)
    if row.handle and says(header[layout.key], "handle") and layout.full_name is not None and row.name == row.full_name:
        names = [f"#{row.handle}"]
    elif row.full_name not in ("", row.name) and any(not says(header[at], "handle") for at in layout.aliases):
        names, aliases, row.meaning = [row.full_name], [row.name, *aliases], ""  # `Full name | Nickname`
    for at, label in enumerate(header):
        if at == layout.full_name:
            cells[at] = escape(row.full_name)
        elif at in layout.aliases and says(label, "handle"):
            cells[at] = f"#{row.handle}" if row.handle else ""
        elif at in layout.aliases:
            cells[at], aliases = escape(", ".join(aliases)), []
        elif at != layout.key and at not in layout.meaning:
            own = like_label(label, details)
            value = details.pop(own) if own else row.extras.get(like_label(label, row.extras), "")
            cells[at] = escape(value)
            if value and says(label, "affiliation"):
                row.meaning = row.meaning.removesuffix(f", {value}")
        if label == "#":
            cells[at] = str(len(table.rows) + 1)
    cells[layout.key] = _key(row, names + aliases, neighbour[layout.key] if neighbour else "")
    if layout.meaning and not cells[layout.meaning[-1]]:
        cells[layout.meaning[-1]] = escape(
            _told(row, details, named=layout.full_name is not None or names == [row.full_name])
        )
    line = _line(cells)
    outer_bars = page[table.end].lstrip().startswith("|") or not (cells[0] and cells[-1])
    page.insert(table.end, [line if outer_bars else line[2:-2]])


def like_label(label: str, details: dict[str, str]) -> str:
    """The detail that belongs under this label: `Organization` is the affiliation."""
    groups = [group for group in _LIKE_LABELS if says(label, group)]
    return next((own for own in details if fold(own) == fold(label) or says(own, *groups)), "")


def _told(row: Row, details: dict[str, str] | None = None, *, named: bool = False) -> str:
    """The meaning, with whatever has no cell of its own."""
    text = row.meaning
    if row.full_name not in (row.name, "") and not named and not text.startswith(row.full_name):
        text = ", ".join(filter(None, (row.full_name, text)))
    remarks = [
        value if says(label, "context", "file") else f"{label}: {value}"
        for label, value in (row.details if details is None else details).items()
    ]
    return f"{text} ({'; '.join(remarks)})" if remarks else text


def _key(row: Row, names: list[str], neighbour: str) -> str:
    name, style = f'"{names[0]}"' if ", " in names[0] and row.literal else names[0], neighbour.strip()
    if style.startswith("`") and not re.search(r"[`|]", name) and (name[0] == "#" or row.kind == "term"):
        first = f"`{name}`"
    else:
        first = (
            f"**{escape(name)}**" if style.startswith("**") else escape(name).replace("\\#", "#", row.kind == "person")
        )
    return (" / " if row.kind == "person" else ", ").join([first, *map(escape, names[1:])])


def _add_pair(page: Page, neighbour: Pair, row: Row) -> None:
    line = page[neighbour.line]
    marker = found[0] if (found := re.match(MARKER, line)) else ""
    simple = re.fullmatch(r"\w+( \w+)?", row.name) and not row.aliases and not is_label(row.name)
    if simple and (not neighbour.marked or neighbour.key[0] == "`"):
        key = _key(row, [row.name], neighbour.key)
    else:
        key = f"**{_key(row, [row.name, *row.aliases], '')}**"
    if key.endswith("**") and f"{plain(neighbour.key)}:**" in line:
        key, separator = key[:-2] + ":**", " "
    else:
        between = re.match(r" ?(—|–|--?|=|→|:|：) ?", line.partition(neighbour.key)[2])
        separator = between[0] if between and between[0] != ":" else " — "
    text = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), marker) + key + separator + escape(_told(row))
    if marker or (neighbour.line > 1 and page[neighbour.line - 1].startswith("**")):
        page.insert(neighbour.end, [text.rstrip(" —")])
    else:
        page.insert_block(neighbour.end, [text])
