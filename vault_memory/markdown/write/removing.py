"""Taking a row, bullet or heading out of its page, unless what stays would then say something else."""

import re

from vault_memory.language.everyday import is_personal_name
from vault_memory.language.vocabulary import says
from vault_memory.markdown.syntax.blocks import MARKER
from vault_memory.markdown.syntax.dittos import ditto_in
from vault_memory.markdown.syntax.inline import COMMENT
from vault_memory.markdown.syntax.labels import end_of_examples
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.syntax.pairs import further_key, pairs
from vault_memory.markdown.write.amend import write
from vault_memory.markdown.write.captions import group_column
from vault_memory.markdown.write.spans import cell, locate, table_at
from vault_memory.model import Record

_AN_EXCEPTION = re.compile(r"(?i)\W*(?:unless|except|otherwise|but)\b")  # which says nothing by itself
_ABOUT_ALL = r"(?i)^(?:every(?:one|body|thing)|all|none|nobody|these)\b|\b(?:this (?:page|file|list)|above)\b"
_BY_ITS_PLACE = r"(?i)\bthe (?:first|second|last) (?:one|two)\b|^the (?:former|latter)\b"
_ABOUT_THE_LIST = re.compile(r"(?i)\b(?:add|more|keep|max|end|stop)\b|^\W+/")  # as <!-- add more here --> is


def lines_of(page: Page, record: Record) -> range:
    """A record's lines and all under it, with the blank one after it if it stands between two."""
    spans = locate(page, record)
    stands_alone = not page[spans.first - 1].strip() and not page[spans.last + 1].strip() and spans.last < len(page)
    return range(spans.first, spans.last + (2 if stands_alone else 1))


def remove(page: Page, record: Record, *, asked: bool = False) -> None:
    """Take a record out with all that stands under it. Unless the user asked for that, its words must be elsewhere."""
    lines = lines_of(page, record)
    if record.form == "heading" and _ends_in_a_stray_paragraph(page, *page.span(record)):
        raise Misread(f"the paragraph at {record.file}:{record.end} may be the file's own, and not about {record.name}")
    if record.form != "heading":
        _check_neighbours(page, record, lines, is_moved=not asked)
    if record.form == "row":
        _hand_down_its_group(page, lines[0], record.kind)
    page.replace(lines[0], lines[-1], [], asked=asked)


def check_nothing_goes_on(page: Page, first: int, last: int, what: str) -> None:
    """Raise `Misread` if what follows a bullet that is to go would pass for being about the one before it."""
    where, follows_another = f"{what} in {page.file}", any(b.line < first for b in page.section_at(first).blocks)
    if follows_another:
        _check_no_examples(page, last, where)
    if follows_another or _AN_EXCEPTION.match(page[last + 1]):
        check_no_ditto(page, first, last, where)


def check_stands_alone(page: Page, record: Record) -> None:
    """Raise `Misread` if a record that is to be moved or copied needs the line above it."""
    if record.form != "heading" and (ditto := ditto_in(page[page.span(record)[0]])):
        raise Misread(f"{record.name} in {record.file} has “{ditto}”, which needs the line above it")


def _check_neighbours(page: Page, record: Record, lines: range, *, is_moved: bool) -> None:
    """Raise `Misread` if the line below needs this record, or one that is moved needs the line above."""
    where, above = f"{record.name} in {record.file}", page[lines[0] - 1].strip()
    if not is_moved and record.form != "row" and (other := further_key(record.meaning)):
        raise Misread(f"{where} shares its line with {other}")
    if record.form == "row" and _runs_on(page, lines[0], record.kind):
        raise Misread(f"the row under {where} has no name, and may say more of it")
    if record.form != "row":
        _check_no_examples(page, locate(page, record).last, where)
    check_no_ditto(page, lines[0], lines[-1], where)
    _check_nothing_points_at(page, record, lines, where)
    if re.fullmatch(COMMENT, above) and re.match(rf"{MARKER}|\||$", page[lines[0] - 2]):
        raise Misread(f"the comment over {where} may be about it")
    below = page[lines[-1] + 1].strip()
    if re.match(MARKER, page[lines[0]]) and re.fullmatch(COMMENT, below) and not _ABOUT_THE_LIST.search(below):
        raise Misread(f"the comment under {where} may be about it")


def _check_nothing_points_at(page: Page, record: Record, lines: range, where: str) -> None:
    """As a person's bullet without a name does, straight under theirs, or a closing "The first one signs"."""
    section = page.section_at(lines[0])
    paragraphs = (block for block in section.blocks if block.kind == "paragraph" and block.line > lines[-1])
    if found := next(filter(None, (re.search(_BY_ITS_PLACE, block.text) for block in paragraphs)), None):
        raise Misread(f"“{found[0]}” may mean {where}")
    if record.kind != "person" or record.form != "bullet" or section.blocks[0].line >= lines[0]:
        return
    for below in pairs([block for block in section.blocks if block.line == lines[-1] + 1 and block.kind == "item"]):
        is_a_remark = not below.key and " " in below.text and not is_personal_name(below.text.partition(",")[0])
        if says(below.label, "contact", "phone", "role") or (is_a_remark and "memory/" not in below.text):
            raise Misread(f"the bullet under {where} names nobody, and may say more of them")


def _check_no_examples(page: Page, last: int, where: str) -> None:
    section = page.section_at(last)
    ends_its_block = all(not block.line <= last < block.end for block in section.blocks)
    if ends_its_block and end_of_examples(section, last) > last:
        raise Misread(f"the unindented text under {where} may be about it")


def check_no_ditto(page: Page, first: int, last: int, where: str) -> None:
    below = re.sub(r"^- \d{4}-\d\d-\d\d — (?=(?:He|She|His|Her|It|This|That)\b)", "- ", page[last + 1])  # a note
    if ditto := ditto_in(below, page[first]):
        raise Misread(f"the line under {where} says “{ditto}” of it")


def _hand_down_its_group(page: Page, line: int, kind: str) -> None:
    """The rows below may rely on it, as `| | DDX |` does on `| Legal | CCX |`."""
    table, layout = table_at(page, line, kind)
    below, at = table.rows.get(line + 1, []), group_column(table)
    if at is not None and at < min(layout.key, len(below)) and not below[at].strip():
        write(page, cell(page, line + 1, at), page.read(cell(page, line, at)), in_row=True)


def _runs_on(page: Page, line: int, kind: str) -> bool:
    table, layout = table_at(page, line, kind)
    below = [text.strip() for text in table.rows.get(line + 1, [])]
    return any(below) and not any(text for at, text in enumerate(below) if at in (layout.key, layout.full_name))


def _ends_in_a_stray_paragraph(page: Page, first: int, last: int) -> bool:
    """Whether the last of several headings has a closing paragraph more than any of the others, or one about all."""
    own = page.section_at(first)
    *others, final = (section for section in page.document.sections if section.parent is own.parent)
    if own is not final or not others or len(own.blocks) < 2 or own.end != last:
        return False
    closing = own.blocks[-1]
    is_longest = 0 < max(len(section.blocks) for section in others) < len(own.blocks)
    if not is_longest and not re.search(_ABOUT_ALL, closing.text):
        return False
    is_text = closing.kind == "paragraph" and not closing.quoted and closing.indent < 4 and closing.text[0].isalpha()
    return is_text and not pairs(own.blocks)[-1].key
