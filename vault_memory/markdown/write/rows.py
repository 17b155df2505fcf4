"""Adding an entry's row to a glossary or hot cache: in the right place, and in its neighbours' columns and markup."""

import re
from dataclasses import dataclass, field, replace

from vault_memory.language.contact import sort_of
from vault_memory.language.vocabulary import is_label, says
from vault_memory.language.words import fold
from vault_memory.markdown.read.tables import Columns, Table, columns, guessed_column
from vault_memory.markdown.syntax.blocks import MARKER, Section
from vault_memory.markdown.syntax.inline import as_cell, escape, plain
from vault_memory.markdown.syntax.labels import end_of_examples, last_words
from vault_memory.markdown.syntax.page import Page, indent_of
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.markdown.write import places
from vault_memory.markdown.write.moving import at_level, indented
from vault_memory.markdown.write.spans import end_of_paragraph
from vault_memory.model import Record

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
    is_markdown: bool = False  # its meaning and details were moved here as they were typed
    key: str = ""  # Markdown to write in the place of its name, where that has a link or a comment


def add_row(page: Page, row: Row, *, hot: bool) -> Record:
    """Add an entry like its neighbours. Returns where it stands, for further edits."""
    names, row = [row.name, *row.aliases], _in_markdown(row)
    section, place = places.for_row(page, row.kind, row.name, _title_and_header(row, hot)[0], hot=hot)
    if isinstance(place, Pair):
        first = last = _add_pair(page, place, row) if section else _start_list(page, place, row, hot)
        form = "bullet" if re.match(MARKER, page[first]) else "paragraph"
    elif section and place is None and places.is_an_entry(section):
        heading = f"{'#' * section.level} {_key(row, [row.name, *row.aliases], '')}"
        first = page.insert_block(places.end_of(page, section), [heading, "", _told(row)])
        form, last = "heading", first + 2
    else:
        first = last = _add_to_table(page, place or _new_table(page, section, row, hot), row, hot)
        form = "row"
    page.expected += [] if row.is_markdown else [(name, plain(row.meaning)) for name in names]
    return placed(page, row.kind, row.name, form, first, last)


def add_block(page: Page, kind: str, name: str, lines: list[str]) -> Record:
    """Add a bullet or heading with all that stands under it, beside its like. Returns where it stands."""
    page.expected.append((name, ""))
    is_bullet = re.match(MARKER, lines[0]) is not None
    section, place = places.for_block(page, kind, is_bullet=is_bullet)
    if isinstance(place, Pair):
        first = page.indented_until(place.end, indent_of(page[place.line]) + 2) + 1
        page.insert(first - 1, indented(lines, page[place.line].removesuffix(page[place.line].lstrip())))
    elif section and not is_bullet:
        first = page.insert_block(places.end_of(page, section), at_level(lines, section.level))
    else:
        section = next((s for s in page.document.sections if s.title == places.BLOCKS_TITLE), None)
        section = section or page.add_section(places.BLOCKS_TITLE)
        after = section.end if is_bullet else places.end_of(page, section)
        first = page.insert_block(after, at_level(lines, section.level + 1))
    return placed(page, kind, name, "bullet" if is_bullet else "heading", first, first + len(lines) - 1)


def placed(page: Page, kind: str, name: str, form: str, first: int, last: int) -> Record:
    """A record for lines as they now stand, which further edits can find."""
    return page.follow(Record(kind=kind, name=name, meaning="", details={}, form=form, line=first, end=last))


def _in_markdown(row: Row) -> Row:
    extras = {label: escape(value) for label, value in row.extras.items()}
    if row.is_markdown:
        return replace(row, extras=extras)
    details = {label: escape(value) for label, value in row.details.items()}
    return replace(row, meaning=escape(row.meaning), details=details, extras=extras)


def _title_and_header(row: Row, hot: bool) -> list[str]:
    purpose = "acronym" if row.kind == "term" and places.is_acronym(row.name) else row.kind
    return list(HOT_TABLES[row.kind] if hot else _GLOSSARY_TABLES[purpose])


def _start_list(page: Page, model: Pair, row: Row, hot: bool) -> int:
    """Returns the line of its first bullet, in a new section."""
    text = f"- {_key_like(model, page[model.line], row)}{_told(row)}"
    page.insert(page.add_section(_title_and_header(row, hot)[0]).line, [text.rstrip(" —")])
    return len(page)


def _new_table(page: Page, section: Section | None, row: Row, hot: bool) -> Table:
    title, *header = _title_and_header(row, hot)
    lines = [_line(header), "|" + "---|" * len(header)]
    if section and not last_words(section):
        return Table(header, page.insert_block(section.end, lines) + 1, quoted=False)
    page.insert(page.add_section(title).line, lines)
    return Table(header, len(page), quoted=False)


def _line(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _add_to_table(page: Page, table: Table, row: Row, hot: bool) -> int:
    """Returns the new row's line."""
    layout, header = columns(table, row.kind), table.header
    holds_fields = all(says(header[at], "field", "status", "contact") for at in layout.meaning)
    if hot and row.kind != "term" and (holds_fields or guessed_column(table, layout, row.kind)):
        layout.meaning, row.meaning = [], ""  # `Project | Owner | Status` has no place for it
    name = _name_in_key(row, header, layout)
    cells = [_cell(row, table, layout, at) for at in range(len(header))]
    keys = (other[layout.key] for other in reversed(table.rows.values()) if len(other) > layout.key)
    cells[layout.key] = _key(row, [name, *row.aliases], next((key for key in keys if key.strip()), ""))
    if layout.full_name is not None and row.meaning == escape(row.full_name):
        row.meaning = ""  # `Nickname | Person | Note` needs the name once
    if layout.meaning and not cells[layout.meaning[-1]]:
        cells[layout.meaning[-1]] = _told(row, named=layout.full_name is not None or name == row.full_name)
    if layout.key and not cells[0] and header[0] not in ("", "#"):
        cells[0] = "—"  # an empty one would seem to repeat that above it
    line = _line([as_cell(text) for text in cells])
    outer_bars = page[table.end].lstrip().startswith("|") or not (cells[0] and cells[-1])
    page.insert(table.end, [line if outer_bars else line[2:-2]])
    return table.end + 1


def _name_in_key(row: Row, header: list[str], layout: Columns) -> str:
    """The name that this table's key column asks for. A nickname that gives way to it becomes an alias."""
    if row.handle and says(header[layout.key], "handle") and layout.full_name is not None and row.name == row.full_name:
        return f"#{row.handle}"
    if row.full_name not in ("", row.name) and any(not says(header[at], "handle") for at in layout.aliases):
        row.aliases, row.meaning = [row.name, *row.aliases], ""  # `Full name | Nickname`
        return row.full_name
    return row.name


def _cell(row: Row, table: Table, layout: Columns, at: int) -> str:
    """A cell other than the key and the meaning. What it takes is no longer left in the row."""
    label = table.header[at]
    if label == "#":
        return str(len(table.rows) + 1)
    if at == layout.full_name:
        return escape(row.full_name)
    if at in layout.aliases and says(label, "handle"):
        return f"#{row.handle}" if row.handle else ""
    if at in layout.aliases:
        aliases, row.aliases = row.aliases, []
        return escape(", ".join(aliases))
    if at == layout.key or at in layout.meaning:
        return ""
    own = like_label(label, row.details)
    value = row.details.pop(own) if own else _extra_under(label, row.extras)
    if value and says(label, "affiliation") and not row.is_markdown:
        row.meaning = row.meaning.removesuffix(f", {value}")
    return value


def _extra_under(label: str, extras: dict[str, str]) -> str:
    """A number goes under Phone, and not under Email."""
    value = extras.get(like_label(label, extras), "")
    if not value and says(label, "phone"):
        contact = extras.get(like_label("Contact", extras), "")
        return contact if sort_of(contact) == "number" else ""
    return "" if re.fullmatch("(?i)e?-?mail", label) and sort_of(value) in ("number", "handle") else value


def like_label(label: str, details: dict[str, str]) -> str:
    """The detail that belongs under this label: `Organization` is the affiliation."""
    groups = [group for group in _LIKE_LABELS if says(label, group)]
    return next((own for own in details if fold(own) == fold(label) or says(own, *groups)), "")


def labelled(label: str, markdown: str) -> str:
    """A detail as a remark. Context and a file's name need no label."""
    return markdown if not label or says(label, "context", "file") else f"{escape(label)}: {markdown}"


def _told(row: Row, *, named: bool = False) -> str:
    """The meaning, with whatever has no cell of its own."""
    text, full_name = row.meaning, escape(row.full_name)
    if row.full_name not in (row.name, "") and not named and not text.startswith(full_name):
        text = ", ".join(filter(None, (full_name, text)))
    remarks = [labelled(label, value) for label, value in row.details.items()]
    return f"{text} ({'; '.join(remarks)})".lstrip() if remarks else text


def _key(row: Row, names: list[str], neighbour: str) -> str:
    """The names in the markup of a neighbour's key."""
    name = f'"{names[0]}"' if ", " in names[0] and row.literal else names[0]
    style = neighbour.strip()
    if row.key:
        first = row.key
    elif style.startswith("`") and not re.search(r"[`|]", name) and (name[0] == "#" or row.kind == "term"):
        first = f"`{name}`"
    elif style.startswith("**"):
        first = f"**{escape(name)}**"
    else:
        first = escape(name).replace("\\#", "#", 1) if row.kind == "person" else escape(name)
    return (" / " if row.kind == "person" else ", ").join([first, *map(escape, names[1:])])


def _add_pair(page: Page, neighbour: Pair, row: Row) -> int:
    """Returns the new bullet's or paragraph's line."""
    line = page[neighbour.line]
    marker = found[0] if (found := re.match(MARKER, line)) else ""
    next_marker = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), marker)
    text = next_marker + _key_like(neighbour, line, row) + _told(row)
    after = page.indented_until(neighbour.end, indent_of(line) + 2) if marker else end_of_paragraph(page, neighbour)
    if examples := end_of_examples(page.section_at(neighbour.line), neighbour.end):
        return page.insert_block(examples, [text.rstrip(" —")])
    if not marker and not page[neighbour.line - 1].startswith("**"):
        return page.insert_block(after, [text])
    page.insert(after, [text.rstrip(" —")])
    return after + 1


def _key_like(neighbour: Pair, line: str, row: Row) -> str:
    """A key and the separator after it, as a neighbouring bullet or paragraph has them."""
    is_simple = re.fullmatch(r"\w+( \w+)?", row.name) and not (row.aliases or row.key or is_label(row.name))
    if is_simple and (not neighbour.marked or neighbour.key[0] == "`"):
        key = _key(row, [row.name], neighbour.key)
    else:
        key = f"**{_key(row, [row.name, *row.aliases], '').replace('**', '')}**"
    if key.endswith("**") and f"{plain(neighbour.key)}:**" in line:
        return f"{key[:-2]}:** "
    between = re.match(r" ?(—|–|--?|=|→|:|：) ?", line.partition(neighbour.key)[2])
    return key + (between[0] if between and between[0] != ":" else " — ")
