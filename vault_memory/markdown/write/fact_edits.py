"""Adding a fact to a page, and correcting the dates or spelling of one that is there."""

import re
from itertools import pairwise

from vault_memory.language.periods import says_more_than_a_date
from vault_memory.markdown.formats.fact_lines import (
    BLOCK_ID,
    DATE_LINE,
    DATES,
    FactLine,
    date_name,
    fact_sections,
    is_anothers,
)
from vault_memory.markdown.syntax.blocks import MARKER, Section
from vault_memory.markdown.syntax.dataview import BARE_FIELD, field, split_fields
from vault_memory.markdown.syntax.page import Misread, Page, Span

_DATE_FIELD = re.compile(r"(?<!\\)[\[(](?P<name>\w+)::(?P<day>[^\[\])]*+(?:\[\[[^\]]*\]\])?)[\])]")


def add_fact(page: Page, fact: FactLine) -> None:
    sections = fact_sections(page.document)
    dates = [field(name, day) for name, day in zip(DATES, (fact.since, fact.until), strict=True) if day]
    markdown = " ".join([field(fact.relation, fact.markup), *dates])
    section = sections[0] if sections else page.add_section("Facts", _before_another_title(page))
    line = page.add_item(section, markdown)
    if page[section.line].startswith("- ") and section.blocks:  # a heading in an outline, whose facts may be nested
        first = section.blocks[0].lines[0]
        page.replace(line, line, [first.removesuffix(first.lstrip()) + page[line]])


def _before_another_title(page: Page) -> int | None:
    pairs = pairwise(page.document.sections)
    return next((above.end for above, top in pairs if top.level == 1 and not _is_the_title(page, top)), None)


def check_whose_facts(page: Page) -> None:
    """Raise `Misread` if a profile has facts under any heading but its title, such as "Tom (husband)"."""
    for section in fact_sections(page.document):
        if section.parent and not _is_the_title(page, section.parent):
            raise Misread(f"the facts under “{section.parent.title}” in {page.file} may be another's")


def _is_the_title(page: Page, section: Section) -> bool:
    """The first heading is not, if it names a relative in a note that has begun without a title."""
    top, *headed = page.document.sections
    opens_the_note = section.level == 1 and not top.blocks
    return section is top or (section is headed[0] and (opens_the_note or not is_anothers(section.title, page.file)))


def check_whose_fact(page: Page, fact: FactLine) -> None:
    if fact.label:
        raise Misread(f"“{fact.text}” stands under “{fact.label}” in {page.file}, and may be another's")


def check_only_dates(page: Page, fact: FactLine, *names: str) -> None:
    """Raise `Misread` if one of these date fields has other words too, which would go with it."""
    for text in (page[line] for line in range(fact.line, fact.end + 1)):
        for found in filter(None, (*_DATE_FIELD.finditer(text), DATE_LINE.fullmatch(text))):
            name = date_name(found["name"].lower(), found["day"].strip())
            if name in names and says_more_than_a_date(found["day"]):
                raise Misread(f"the {name} of “{fact.text}” in {page.file} has other words beside its date")


def set_date(page: Page, fact: FactLine, name: str, day: str) -> None:
    """Set `since` or `until`, and leave the rest of the line as it is. It may take a new line below the fact."""
    if fact.shares_line:
        raise Misread(f"“{fact.text}” shares its line, and so its dates, with another fact")
    check_only_dates(page, fact, name)
    setattr(fact, name, day)
    for line in range(fact.line, fact.end + 1):
        text = page[line]
        for found in _DATE_FIELD.finditer(text):
            if found["name"] != fact.relation and date_name(found["name"].lower(), found["day"].strip()) == name:
                return page.replace(line, line, [text.replace(found[0], field(name, day))], asked=True)
        if (dated := DATE_LINE.fullmatch(text)) and dated["name"].lower() == name:
            return page.replace(line, line, [f"{text[: dated.start('day')].rstrip()} {day}"], asked=True)
    last = max(line for line in range(fact.line, fact.end + 1) if not DATE_LINE.fullmatch(page[line]))
    text = page[last].rstrip()
    block_id = re.search(BLOCK_ID, text)
    if not block_id and (indent := _indent_of_a_bare_field(text)) is not None:
        page.insert(last, [f"{indent}{name}:: {day}"])
        fact.end += 1
        return None
    at = block_id.start() if block_id else len(text)
    return page.replace(last, last, [f"{text[:at]} {field(name, day)}{text[at:]}"])


def _indent_of_a_bare_field(line: str) -> str | None:
    """That of its text. Dataview reads `key:: value` only on a line without bracketed fields."""
    marker = found[0] if (found := re.match(rf"{MARKER}|\s*", line)) else ""
    is_bare = BARE_FIELD.match(line, len(marker)) and not split_fields(line)[1]
    return re.sub(r"\S", " ", marker) if is_bare else None


def set_object(page: Page, fact: FactLine, markup: str) -> None:
    """Respell it, as the user asked."""
    for line in range(fact.line, fact.end + 1):
        if found := re.search(rf"::\s*({re.escape(fact.markup)})", page[line]):
            page.rewrite(Span(line, line, *found.span(1)), markup, asked=True)
            fact.markup = markup
            return
    raise Misread(f"{page.file}:{fact.line} states the fact in a form that we do not edit")
