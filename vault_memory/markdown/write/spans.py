"""Where the parts of an entry stand in its page: its key, meaning and fields, and its whole extent."""

import re
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from vault_memory.language.vocabulary import is_label
from vault_memory.markdown.read.headed import meaning_start
from vault_memory.markdown.read.tables import Columns, Table, columns, tables
from vault_memory.markdown.syntax.blocks import MARKER, Document, Section
from vault_memory.markdown.syntax.inline import COMMENT, cell_spans, shown
from vault_memory.markdown.syntax.page import Misread, Page, Span, indent_of
from vault_memory.markdown.syntax.pairs import Pair, is_appendage, is_shorthand, pairs, split_pair
from vault_memory.model import Record

_OPENING = re.compile(rf"[ \t>]*(?:{MARKER}|#+[ \t]+(?:\d+[.)]\s)?)?\s*")
_RUNNING_ON = re.compile(r"(?s)(?<=\s)(?:<!--|%%).*")  # once the comments within a line are blanked
_OPENS_A_BLOCK = re.compile(rf"{MARKER}|#+ |[|>→@<](?!!--)|```|~~~|---|===|\*\*\*|\[[^\]]+\]:")
_last_tables: WeakKeyDictionary[Page, tuple[Document, dict[tuple[int, str], tuple[Table, Columns]]]]
_last_tables = WeakKeyDictionary()


@dataclass
class Spans:
    """An entry as it stands now."""

    form: str  # row | bullet | paragraph | heading
    first: int
    last: int  # with all that stands under it
    key: Span
    meaning: list[Span]  # several in a row with an expansion and a description; none under a heading with no text
    fields: list[tuple[str, Span]]  # a row's other cells, or the labelled lines under a bullet or heading
    body: int  # the first line under its key and meaning
    lead: range = range(0)  # the lines between a heading and its meaning: tags, an image, a subtitle


def locate(page: Page, record: Record) -> Spans:
    """The spans of a row, bullet, paragraph or heading. One that shares its line with another entry has none."""
    first, last = page.span(record)
    section = page.section_at(first)
    if record.form == "row":
        return _row(page, first, record.kind)
    if record.form == "heading" or (section.line == first and not record.owner):
        return _heading(page, section, last, record)
    starting = [pair for pair in _every_pair(section) if pair.line == first]
    is_one = len(starting) == 1 and not record.owner
    if is_one and (record.form != "prose" or (starting[0].form == "bullet" and starting[0].children)):
        return _listed(page, starting[0], record)
    raise Misread(
        f"{record.name} shares {record.file}:{record.line} with other text or entries, and so is never rewritten"
    )


def table_at(page: Page, line: int, kind: str) -> tuple[Table, Columns]:
    """The table that has this row, and its columns. They are worked out once for each state of the page."""
    document, known = _last_tables.get(page, (None, {}))
    if document is not page.document:
        _last_tables[page] = page.document, (known := {})
    if (line, kind) not in known:
        table = next(table for table in tables(page.section_at(line)) if line in table.rows)
        known[line, kind] = table, columns(table, kind)
    return known[line, kind]


def cell(page: Page, line: int, column: int) -> Span:
    """A cell without its padding. One that a short row lacks is an empty span at the row's end."""
    row, cells = page[line], cell_spans(page[line].replace(">", " ", 1) if page[line][:1] == ">" else page[line])
    if column >= len(cells):
        return Span(line, line, len(row), len(row))
    start, end = cells[column]
    text = row[start:end]
    start += len(text) - len(text.lstrip()) if text.strip() else min(len(text), 1)
    return Span(line, line, start, start + len(text.strip()))


def _row(page: Page, line: int, kind: str) -> Spans:
    table, layout = table_at(page, line, kind)
    labels = [*table.header, *[""] * len(cell_spans(page[line]))][: max(len(table.header), len(cell_spans(page[line])))]
    fields = [
        (label, cell(page, line, at)) for at, label in enumerate(labels) if at not in (layout.key, *layout.meaning)
    ]
    meaning = [cell(page, line, at) for at in layout.meaning]
    return Spans("row", line, line, cell(page, line, layout.key), meaning, fields, line + 1)


def _every_pair(section: Section) -> list[Pair]:
    return [each for pair in pairs(section.blocks) for each in (pair, *pair.children)]


def _masked(page: Page, first: int, last: int) -> str:
    """Some lines as the reader sees them, with every character still in its place."""
    text = re.sub(r"(?m)^[ \t]*>[ \t>]*", _blanked, page.between(first, last))
    text = re.sub(
        rf"`[^`\n]+`|(?P<comment>{COMMENT})", lambda part: _blanked(part) if part["comment"] else part[0], text
    )
    return _RUNNING_ON.sub(_blanked, text).replace("\n", " ").replace("\xa0", " ")


def _end(page: Page, first: int, last: int) -> int:
    """Where the text of some lines ends, before a comment that runs on over a line's end."""
    text = page.between(first, last)
    running_on = _RUNNING_ON.search(re.sub(rf"`[^`\n]+`|{COMMENT}", _blanked, text))
    return len(text[: running_on.start() if running_on else None].rstrip())


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])


def key_and_value(page: Page, first: int, last: int, name: str = "") -> tuple[Span, Span]:
    """The two sides of a bullet, field or heading. Without a separator, the key is the `name` that it opens with."""
    text = _masked(page, first, last)
    start = found.end() if (found := _OPENING.match(text)) else 0
    key, value, _ = split_pair(text[start:].rstrip())
    end = _end(page, first, last)
    value_start = len(text.rstrip()) - len(value) if value else end
    if not key:
        key_end = start + len(name) if name and text.startswith(name, start) else start
        value_start = len(text) - len(text[key_end:].lstrip(" ,"))
    elif key in text:
        start = text.index(key, start)
        key_end = start + len(key)
    else:  # the colon is inside the bold
        key_end = text.index("**", text.index("**", start) + 2) + 2
    return Span(first, last, start, key_end), Span(first, last, min(value_start, end), end)


def value_span(page: Page, pair: Pair) -> Span:
    """What follows a field's label, also where the field is a row or shares its line with others."""
    if pair.form == "row":
        return cell(page, pair.line, 1)
    last = _own_end(page, pair)
    text = _masked(page, pair.line, last)
    if pair.form == "prose" and pair.value and (label := text.find(pair.key.strip("*"))) >= 0:
        start = text.find(pair.value, label + len(pair.key.strip("*")))
        if start >= 0:
            return Span(pair.line, last, start, start + len(pair.value))
    if pair.form != "bullet" and not re.match(MARKER, page[pair.line]):
        last = _field_end(page, pair.line, last)
    span = key_and_value(page, pair.line, last)[1]
    is_bracketed = pair.key[:1] + page.read(span)[-1:] in ("[]", "()") and not pair.marked  # [role:: buyer]
    return span._replace(end=span.end - 1) if is_bracketed else span


def _field_end(page: Page, first: int, last: int) -> int:
    """A sentence on the line under a field is no part of its value, though a wrapped line is."""
    for line in range(first + 1, last + 1):
        has_value = page.read(key_and_value(page, first, line - 1)[1])
        if has_value and not page[line].lstrip()[:1].islower():
            return line - 1
    return last


def _own_end(page: Page, pair: Pair) -> int:
    """The last line of a pair's own text, without its children."""
    last = pair.children[0].line - 1 if pair.children else pair.end
    return next((line - 1 for line in range(pair.line + 1, last + 1) if _ends_text(page[line])), last)


def _ends_text(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith(("```", "~~~", "|", "<!--", "%%")) or is_appendage(line)


def _labelled(page: Page, found: list[Pair]) -> list[tuple[str, Span]]:
    return [(pair.label, value_span(page, pair)) for pair in found if pair.key and is_label(pair.label)]


def _listed(page: Page, pair: Pair, record: Record) -> Spans:
    own_end = _own_end(page, pair)
    key, value = key_and_value(page, pair.line, own_end, record.written)
    is_bullet = re.match(MARKER, page[pair.line]) is not None
    last = page.indented_until(own_end, indent_of(page[pair.line]) + 2) if is_bullet else end_of_paragraph(page, pair)
    fields = _labelled(page, pair.children)
    return Spans("bullet" if is_bullet else "paragraph", pair.line, last, key, [value], fields, own_end + 1)


def end_of_paragraph(page: Page, pair: Pair) -> int:
    """The last line of an entry that is no bullet, with the fields, comments and pictures straight under it."""
    last = pair.end
    while (line := page[last + 1].strip()) and not _OPENS_A_BLOCK.match(line):
        key = split_pair(line)[0]
        is_like_a_key = is_shorthand(key) or line.startswith(("**", "__", "`", "[")) or not pair.marked
        is_another_entry = key and is_like_a_key and not is_label(shown(key))
        if is_another_entry or page[last + 2].startswith(": ") or re.search(r"<!--|%%", re.sub(COMMENT, "", line)):
            break
        last += 1
    return last


def _heading(page: Page, section: Section, last: int, record: Record) -> Spans:
    first = section.line
    key, value = key_and_value(page, first, first)
    body = first + (1 if page[first].lstrip().startswith(("#", "**")) else 2)  # or it is underlined
    about = [pair for pair in pairs(section.blocks) if pair.line <= last]
    meaning = [value] if page.read(key) and shown(page.read(value)) and record.written != section.title else []
    if not meaning:
        key = key._replace(end=value.end if page.read(key) else len(_masked(page, first, first).rstrip(" #")))
    at, lead = meaning_start(about, record.kind), range(0)
    if not meaning and about[at:] and _is_its_text(page, about[at], about[at - 1].end + 1 if at else body):
        text = about.pop(at)
        meaning = [Span(text.line, text.end, 0, _end(page, text.line, text.end))]
        lead, body = range(body, text.line), text.end + 1
    if last >= section.end:
        last = _end_of_subsections(page, section)
    return Spans("heading", first, last, key, meaning, _labelled(page, about), body, lead)


def _is_its_text(page: Page, pair: Pair, body: int) -> bool:
    is_field = pair.key and (pair.marked or is_label(pair.label))
    return pair.form == "paragraph" and not is_field and not page.between(body, pair.line - 1).strip()


def _end_of_subsections(page: Page, section: Section) -> int:
    """They end before a rule, a pointer or an import: what follows is the file's."""
    last = section.end
    for below in (other for other in page.document.sections if other.line > section.line):
        if below.level <= section.level or re.search(
            r"(?m)^(?:---|\*\*\*|___)", page.between(last + 1, below.line - 1)
        ):
            break
        last = below.line
        for block in below.blocks:
            if block.ruled_off or re.match(r"→|@\S+\.md\b", block.text):
                return last
            last = block.end
    return last
