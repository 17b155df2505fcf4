"""Facts: `- [works_at:: Acme] [since:: 2024-01-01] [until:: 2026-02-01]`, under a heading that says Facts."""

import re
from dataclasses import dataclass

from vault_memory.language.periods import iso_date
from vault_memory.language.words import key_of
from vault_memory.markdown.syntax.blocks import Block, Document, Section
from vault_memory.markdown.syntax.dataview import BARE_FIELD, field, field_name, split_fields
from vault_memory.markdown.syntax.inline import plain
from vault_memory.markdown.syntax.page import Misread, Page

DATES = ("since", "until")
_ALSO_DATES = {"from": "since", "start": "since", "to": "until", "end": "until"}
_OPEN = ("", "present", "now", "current", "ongoing")
_BLOCK_ID = r" \^[\w-]+$"


@dataclass
class FactLine:
    relation: str
    markup: str  # the object as written, which may be a link
    since: str | None  # its first day: YYYY-MM-DD, or only the month or year
    until: str | None  # the first day on which it no longer holds
    line: int = 0
    end: int = 0
    problem: str = ""  # with one, we cannot tell when it holds
    shares_line: bool = False  # and so its dates, with another fact

    @property
    def object(self) -> str:
        return plain(self.markup)

    @property
    def text(self) -> str:
        return f"{self.relation} {self.object}{span(self.since, self.until)}"


def span(since: str | None, until: str | None) -> str:
    dates = [f"{name} {day}" for name, day in zip(DATES, (since, until), strict=True) if day]
    return f" ({', '.join(dates)})" if dates else ""


def holds(since: str | None, until: str | None, day: str) -> bool:
    return (since or "") <= day and not (until and until <= day)


def fact_sections(document: Document) -> list[Section]:
    return [section for section in document.sections if section.level > 1 and key_of(section.title) == "facts"]


def read_facts(section: Section) -> list[FactLine]:
    return [fact for block in section.blocks for fact in _in_block(block)]


def take_facts(document: Document) -> list[FactLine]:
    """A document's facts, which are taken out of it so that they are not also read as fields or definitions."""
    sections = fact_sections(document)
    found = [fact for section in sections for fact in read_facts(section) if not fact.problem]
    for section in sections:
        section.blocks = [block for block in section.blocks if not _in_block(block)]
    return found


def _in_block(block: Block) -> list[FactLine]:
    if block.kind == "item":
        return _in_text(block.text, block.line, block.end)
    lines = enumerate(block.lines if block.kind == "paragraph" else (), block.line)
    return [fact for number, line in lines for fact in _in_text(line, number, number)]


def _in_text(markdown: str, line: int, end: int) -> list[FactLine]:
    rest, fields = split_fields(re.sub(rf"~~.+?~~|{_BLOCK_ID}", "", markdown))
    if sum(name not in DATES for name, _ in fields) + ("::" in rest) > 1:
        fields = [(_ALSO_DATES.get(n, n) if iso_date(plain(v)) else n, v) for n, v in fields if n != "source"]
    typed = {name: plain(value) for name, value in fields if name in DATES and value.lower() not in _OPEN}
    since, until = (iso_date(typed.get(name, "")) for name in DATES)
    unclear = next((value for value in typed.values() if not iso_date(value)), "")
    problem = unclear and f"“{unclear}” is not a clear date; write it as YYYY-MM-DD"
    bare = BARE_FIELD.match(rest)
    stated = [(field_name(bare[1]), bare[2].strip())] if bare else fields
    stated = [(name, value) for name, value in stated if name not in DATES and value]
    return [FactLine(name, value, since, until, line, end, problem, len(stated) > 1) for name, value in stated]


def add_fact(page: Page, fact: FactLine) -> None:
    sections = fact_sections(page.document)
    dates = [field(name, day) for name, day in zip(DATES, (fact.since, fact.until), strict=True) if day]
    markdown = " ".join([field(fact.relation, fact.markup), *dates])
    page.add_item(sections[0] if sections else page.add_section("Facts"), markdown)


def set_date(page: Page, fact: FactLine, name: str, day: str) -> None:
    """Set `since` or `until`, and leave the rest of the line as it is."""
    if fact.shares_line:
        raise Misread(f"“{fact.text}” shares its line, and so its dates, with another fact")
    setattr(fact, name, day)
    for line in range(fact.line, fact.end + 1):
        text, count = re.subn(
            rf"(?i)(?<!\\)[\[(]{name}::[^\[\])]*+(?:\[\[[^\]]*\]\])?[\])]", field(name, day), page[line]
        )
        if count:
            return page.replace(line, line, [text], asked=True)
    text = page[fact.end].rstrip()
    block_id = re.search(_BLOCK_ID, text)
    at = block_id.start() if block_id else len(text)
    return page.replace(fact.end, fact.end, [f"{text[:at]} {field(name, day)}{text[at:]}"])
