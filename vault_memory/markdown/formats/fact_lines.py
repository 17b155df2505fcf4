"""Facts: `- [works_at:: Acme] [since:: 2024-01-01] [until:: 2026-02-01]`, under a heading that says Facts.

A property that links to a note is one too: `company: "[[Acme]]"`.
"""

import re
from dataclasses import dataclass

from vault_memory.language.periods import iso_date
from vault_memory.language.vocabulary import RELATIVE
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.note_properties import link_targets, read_note_properties
from vault_memory.markdown.syntax.blocks import Block, Document, Section, parse
from vault_memory.markdown.syntax.dataview import BARE_FIELD, field, field_name, split_fields
from vault_memory.markdown.syntax.inline import links, plain
from vault_memory.markdown.syntax.labels import casts_doubt
from vault_memory.markdown.syntax.page import Misread, Page, Span

DATES = ("since", "until")
_ALSO_DATES = {"from": "since", "start": "since", "to": "until", "end": "until"}
_OPEN = ("", "present", "now", "current", "ongoing")
_ATTACHMENTS = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf", ".mp3", ".mp4", ".m4a", ".canvas", ".base")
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
    is_property: bool = False

    @property
    def object(self) -> str:
        return plain(self.markup)

    @property
    def keys(self) -> set[str]:
        """Those of its object, and of the notes that this links to."""
        return {key_of(self.object) or self.object, *self._linked}

    @property
    def spellings(self) -> set[str]:
        return {spelling_of(self.object), *self._linked}

    def has_object(self, spellings: set[str]) -> bool:
        return not spellings.isdisjoint(self.spellings)

    @property
    def _linked(self) -> list[str]:
        return [key_of(link.rpartition("/")[2]) for link in links(self.markup)]

    @property
    def text(self) -> str:
        return f"{self.relation} {self.object}{span(self.since, self.until)}"


def spelling_of(object: str) -> str:
    """A name is compared by its key. In a value, signs and letter case count: -500, B-, 5 mW."""
    is_a_value = re.search(r"\d|^[-–]|[-–]$", object) or not key_of(object)
    return " ".join(object.split()) if is_a_value else key_of(object)


def span(since: str | None, until: str | None) -> str:
    dates = [f"{name} {day}" for name, day in zip(DATES, (since, until), strict=True) if day]
    return f" ({', '.join(dates)})" if dates else ""


def holds(since: str | None, until: str | None, day: str) -> bool:
    return (since or "") <= day and not (until and until <= day)


def fact_sections(document: Document) -> list[Section]:
    return [section for section in document.sections if section.level > 1 and key_of(section.title) == "facts"]


def read_facts(section: Section) -> list[FactLine]:
    """Less those that are another's or in doubt: after words such as "Her son" or "Unverified:", or under them."""
    found: list[FactLine] = []
    under: Block | None = None
    for block in section.blocks:
        is_listed_under = under and block.kind == "item" and (under.kind != "item" or block.indent > under.indent)
        if not is_listed_under:
            under = block if _names_another(block.text) or _casts_doubt(block) else None
            found += [] if under else _in_block(block)
    return found


def _names_another(markdown: str) -> bool:
    """Not `wife:: Eva`, nor "Wife of [spouse:: Bo]"."""
    found = RELATIVE.match(markdown.lstrip("*_"))
    return found is not None and not re.match(r"[\w*]*::| (?:of|to|at|is)\b", found.string[found.end() :])


def _casts_doubt(block: Block) -> bool:
    """Only a label does: `[diet:: no nuts]` is a fact."""
    return casts_doubt(block.text) and not _in_block(block)


def may_state_facts(text: str) -> bool:
    """A quick look, which spares most notes a reading."""
    top = text[: text.find("\n---", 3) + 1] if text.startswith("---") else ""
    return "::" in text or "[[" in top or ".md" in top


def facts_with_titles(file: str, text: str) -> list[tuple[str, FactLine]]:
    """All that a file states, each with the title that it stands under. A line with dates overrides a property."""
    document, name = parse(text), file[:-3].rpartition("/")[2].replace("___", "/")  # as Logseq names the page A/B
    stated = [
        ((section.parent or section).title or name, fact)
        for section in fact_sections(document)
        for fact in read_facts(section)
    ]
    dated = {(fact.relation, key) for _, fact in stated for key in fact.keys}
    linked = property_facts(text, document)
    return [(name, fact) for fact in linked if (fact.relation, key_of(fact.object)) not in dated] + stated


def property_facts(text: str, document: Document) -> list[FactLine]:
    """One for each link to a note. Its object is that note's name, whatever the link shows."""
    return [
        FactLine(field_name(one.name), f"[[{target}]]", None, None, one.line, one.end, is_property=True)
        for one in read_note_properties(text, document)
        if not one.is_bookkeeping
        for target in dict.fromkeys(link_targets("\n".join(one.values)))
        if not target.lower().endswith(_ATTACHMENTS)
    ]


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
    rest, fields = _fields(markdown)
    typed = {name: plain(value) for name, value in fields if name in DATES and value.lower() not in _OPEN}
    since, until = (iso_date(typed.get(name, "")) for name in DATES)
    unclear = next((value for value in typed.values() if not iso_date(value)), "")
    problem = unclear and f"“{unclear}” is not a clear date; write it as YYYY-MM-DD"
    if bare := BARE_FIELD.match(rest):
        fields = [(field_name(bare[1]), bare[2].strip())]
    stated = [(name, value) for name, value in fields if name not in DATES and value]
    return [FactLine(name, value, since, until, line, end, problem, len(stated) > 1) for name, value in stated]


def _fields(markdown: str) -> tuple[str, list[tuple[str, str]]]:
    """A line without its fields, and those. Beside a fact, `from` and `to` are its dates and `source` is no other."""
    rest, fields = split_fields(re.sub(rf"~~.+?~~|{_BLOCK_ID}", "", markdown))
    others = [name for name, _ in fields if name not in DATES]
    if len(others) > 1 or (others and "::" in rest):
        fields = [(_ALSO_DATES.get(n, n) if iso_date(plain(v)) else n, v) for n, v in fields if n != "source"]
    return rest, fields


def add_fact(page: Page, fact: FactLine) -> None:
    sections = fact_sections(page.document)
    dates = [field(name, day) for name, day in zip(DATES, (fact.since, fact.until), strict=True) if day]
    markdown = " ".join([field(fact.relation, fact.markup), *dates])
    page.add_item(sections[0] if sections else page.add_section("Facts", _before_a_second_title(page)), markdown)


def _before_a_second_title(page: Page) -> int | None:
    tops = [at for at, section in enumerate(page.document.sections) if section.level == 1]
    return page.document.sections[tops[1] - 1].end if len(tops) > 1 else None


def check_whose_facts(page: Page) -> None:
    """Raise `Misread` if a profile has facts under any heading but its title, such as "Tom (husband)"."""
    for section in fact_sections(page.document):
        if section.parent and section.parent not in page.document.sections[:2]:
            raise Misread(f"the facts under “{section.parent.title}” in {page.file} may be another's")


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


def set_object(page: Page, fact: FactLine, markup: str) -> None:
    """Respell it, as the user asked."""
    for line in range(fact.line, fact.end + 1):
        if found := re.search(rf"::\s*({re.escape(fact.markup)})", page[line]):
            page.rewrite(Span(line, line, *found.span(1)), markup, asked=True)
            fact.markup = markup
            return
    raise Misread(f"{page.file}:{fact.line} states the fact in a form that we do not edit")
