"""What an entry stands under, such as "Deprecated" or "Clients", which is part of what it says."""

import re

from vault_memory.language.disclaimers import is_retired, tells_against
from vault_memory.language.vocabulary import has, says
from vault_memory.markdown.read.kinds import title_kind
from vault_memory.markdown.read.tables import Table, tables
from vault_memory.markdown.syntax.blocks import Block, Section
from vault_memory.markdown.syntax.inline import escape, plain
from vault_memory.markdown.syntax.labels import closing_remark, fold_around, introduces, is_under_a_bullet
from vault_memory.markdown.syntax.page import Page, indent_of
from vault_memory.markdown.syntax.pairs import split_pair
from vault_memory.model import Record

_KIND_WORDS = ("people", "people_alone", "terms", "terms_alone", "projects", "projects_alone", "term", "person")
_MEMORY = re.compile(r"\b(?:memor\w+|hot cache|quick reference)\b", re.I)
_ABOUT_ALL = re.compile(r"(?i)\b(?:following|below|these)\b")
_SIGN = re.compile(r"(?<=[\w)])(?:\\?\*)+|[†‡¹²³]+")
_INDEX_LETTERS = re.compile(r"[^\W\d_](?: ?[-–] ?\w)?")
_NEUTRAL = re.compile(r"(?i)\d|\b(?:top|most|frequent|common|active|current|recent|regular|key|main|hot|quick|see)|/")
_RATHER = re.compile(r"(?i)\binstead\b")
_LONGEST_LABEL = 8  # words; a longer paragraph over a list is an introduction


def captions(page: Page, line: int) -> list[str]:
    """What a line stands under, outermost first: headings and a label that say more than "People" or "Terms"."""
    section: Section | None = page.section_at(line)
    assert section
    found = [*_label_over(section, line), *qualifiers(section, line), *_starred_remarks(section, page[line])]
    if section.line == line:
        section = section.parent
    while section and section.level > 1:
        is_qualified = (section.level > 2 and "(" in section.title) or is_restricted(section.title)
        is_qualified = is_qualified or _names_a_circle(section.title)
        is_a_kind = says(section.title, *_KIND_WORDS, "project", "codename", "nickname")
        if is_retired(section.title) or is_qualified or not is_a_kind:
            found.insert(0, section.markup)
        if title_kind(section.title):
            break
        section = section.parent
    return [text for text in dict.fromkeys(found) if is_retired(text) or not _only_arranges(plain(text))]


def is_restricted(title: str) -> bool:
    """Whether a heading holds for some only, as "Terms (Acme contract)" does, and "People (top 30)" does not."""
    rest = "".join(re.split(r" ?[(—–:]| - ", title, maxsplit=1)[1:])
    is_neutral = _NEUTRAL.search(rest) or has(rest, *_KIND_WORDS, "nickname", "alias", "codename")
    return bool(re.search(r"(?i)\bonly\b", title) or (rest != rest.lower() and not is_neutral))


def _names_a_circle(title: str) -> bool:
    """As "Clients" does, and "Team and clients" does not."""
    return has(title, "circle") and not re.search(r"[&/,+]| and ", title) and title_kind(title) == "person"


def warnings(page: Page, line: int) -> list[str]:
    """Those captions that tell against a line, such as "Retired" or "Never use"."""
    return [text for text in captions(page, line) if tells_against(text)]


def warnings_by_line(page: Page, records: list[Record]) -> dict[int, list[str]]:
    """For many records, in order. Each look reads a whole section, so one that follows its like shares the answer."""
    found: dict[int, list[str]] = {}
    for at, record in enumerate(records):
        is_alike = at > 0 and _follows_its_like(page, records[at - 1], record)
        found[record.line] = found[records[at - 1].line] if is_alike else warnings(page, record.line)
    return found


def _follows_its_like(page: Page, above: Record, record: Record) -> bool:
    is_level = indent_of(page[above.line]) == indent_of(page[record.line])
    is_next = not any(page[line].strip() for line in range(above.end + 1, record.line))
    return above.form == record.form != "heading" and is_level and is_next


def qualifiers(section: Section, line: int) -> list[str]:
    """What is said of a line within its list or table, or around that."""
    remark = closing_remark(section, line)
    found = [fold_around(section, line), *_parents(section, line), *_within_its_table(section, line)]
    return [text for text in (*found, remark.text if remark else "") if text]


def _starred_remarks(section: Section, text: str) -> list[str]:
    """A remark such as `† until March`, if the line has its sign."""
    unstyled = re.sub(r"(?<![\w)*\\])(\*\*?)[^*|]+\1", "x", text)
    signs = {sign.replace("\\", "") for sign in _SIGN.findall(unstyled)}
    lines = (line for block in section.blocks if signs and block.kind in ("paragraph", "item") for line in block.lines)
    remarks = (re.fullmatch(r"([*†‡¹²³]+) ?([^*]+)", line.replace("\\", "").strip()) for line in lines)
    return [remark[2] for remark in remarks if remark and remark[1] in signs]


def _parents(section: Section, line: int) -> list[str]:
    """The bullets that group those under them, such as "Berlin only"."""
    above: list[Block] = []
    for block in (block for block in section.blocks if block.line <= line):
        above = [*(other for other in above if other.kind == "item" and other.indent + 1 < block.indent), block]
    return [block.text.replace("**", "").rstrip(":") for block in above[:-1] if _speaks_of_those_under(block.text)]


def _speaks_of_those_under(bullet: str) -> bool:
    key, value, _ = split_pair(bullet)
    return not (key and value) or tells_against(key) or _ABOUT_ALL.search(value) is not None


def _within_its_table(section: Section, line: int) -> list[str]:
    """A header that says more than what the cells are, as `Don't say | Say` does, and a row that opens a group."""
    for table in (table for table in tables(section) if line in table.rows or line == table.end):
        is_telling = any(tells_against(label) or _RATHER.search(label) for label in table.header[:2])
        header = [escape(" → ".join(table.header[:2]))] if is_telling else []
        above = (row for at, row in table.rows.items() if at < line or (at == line and is_retired("".join(row[:1]))))
        groups = [row[0].strip() for row in above if opens_a_group(row)]
        return header + _carried_down(table, line) + [group.replace("**", "").rstrip(":") for group in groups[-1:]]
    return []


def _carried_down(table: Table, line: int) -> list[str]:
    """The group of an earlier row, where this one leaves it empty, as in `| Legal | CCX |` over `| | DDX |`."""
    if (column := group_column(table)) is None:
        return []
    groups = [row[column].strip() for at, row in table.rows.items() if len(row) > column and at <= line]
    return [group for group in groups if group][-1:] if groups and not groups[-1] else []


def group_column(table: Table) -> int | None:
    """The first one after any numbering, where an empty cell may repeat the one above. Under "Title" it does not."""
    at = next((at for at, label in enumerate(table.header[:2]) if label not in ("", "#")), None)
    return None if at is None or says(table.header[at], "role", "alias", "nickname", "contact") else at


def opens_a_group(row: list[str]) -> bool:
    """Whether a row has only its first cell, and that is no name that waits for its meaning."""
    first, *others = (cell.strip() for cell in row or [""])
    return not any(others) and bool(first) and (is_retired(first) or first.endswith((":", "**")) or first[0] in "_—")


def is_an_index_letter(title: str) -> bool:
    """Such as "D" or "D–F"."""
    return _INDEX_LETTERS.fullmatch(title) is not None


def _only_arranges(title: str) -> bool:
    if is_an_index_letter(title):
        return True
    is_short = len(title.split()) <= 3 and not is_restricted(title) and not _names_a_circle(title)
    return is_short and ((bool(title_kind(title)) and has(title, "filler")) or _MEMORY.search(title) is not None)


def _label_over(section: Section, line: int) -> list[str]:
    """The paragraph over a line's list or table, if it is a label or tells against the lines."""
    above = [at for at, block in enumerate(section.blocks) if block.end < line and block.kind == "paragraph"]
    above = [at for at in above if not is_under_a_bullet(section, at)]
    if not above:
        return []
    block = section.blocks[above[-1]]
    text, (key, value, _) = block.text.replace("**", ""), split_pair(block.text)
    is_quoted_apart = block.quoted and any(not b.quoted and block.end < b.line <= line for b in section.blocks)
    if (key and value) or text.startswith("<") or (is_quoted_apart and section.blocks[above[-1] + 1].quoted):
        return []
    is_against, is_an_introduction = tells_against(text), introduces(section, above[-1])
    if len(text.split()) > _LONGEST_LABEL:
        return [text.rstrip(":")] if is_against and _ABOUT_ALL.search(text) and is_an_introduction else []
    is_a_label = text.endswith(":") or (is_an_introduction and (is_against or block is not section.blocks[0]))
    return [text.rstrip(":")] if is_a_label else []
