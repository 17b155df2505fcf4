"""Facts: `- [works_at:: Acme] [since:: 2024-01-01] [until:: 2026-02-01]`, under a heading that says Facts.

A property that links to a note is one too: `company: "[[Acme]]"`.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from urllib.parse import unquote

from vault_memory.language.disclaimers import casts_doubt
from vault_memory.language.everyday import is_personal_name, is_phrase
from vault_memory.language.people import is_given_name
from vault_memory.language.periods import iso_date
from vault_memory.language.vocabulary import RELATIVE, says
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.note_properties import LINK, link_targets, links_as_written, read_note_properties
from vault_memory.markdown.syntax.blocks import MARKER, Block, Document, Section, parse
from vault_memory.markdown.syntax.dataview import BARE_FIELD, field, field_name, split_fields
from vault_memory.markdown.syntax.inline import links, plain
from vault_memory.markdown.syntax.labels import fold_after, labels_a_list
from vault_memory.markdown.syntax.links import anchor_key
from vault_memory.markdown.syntax.pairs import is_bookkeeping

DATES = ("since", "until")
_ALSO_DATES = {"from": "since", "start": "since", "to": "until", "end": "until"}
_OPEN = ("", "present", "now", "current", "ongoing")
_ATTACHMENTS = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf", ".mp3", ".mp4", ".m4a", ".canvas", ".base")
BLOCK_ID = r" \^[\w-]+$"
_FACTS_BULLET = re.compile(r"(?i)- #{2,6} facts\s*$")
_CLOSING_TAGS = re.compile(r"(?: #[^\W\d][\w/-]*+){1,9}$")
_LONGEST_NAME = 4  # words
DATE_LINE = re.compile(
    r"(?i)[\s>]*+(?:[-*+] )?\[?(?P<name>since|until):: *+(?P<day>(?:\[\[[^\[\]]*\]\]|[^\[\]:])*+)\]?\s*"
)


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
    is_anothers: bool = False  # it stands under the heading of someone else than the file's subject
    label: str = ""  # one over it that may be a name, such as "Jonas"; then it is read, but never edited

    @property
    def object(self) -> str:
        return plain(self.markup)

    @property
    def keys(self) -> set[str]:
        """Those of its object, and of the notes that this links to."""
        return {key_of(self.object) or self.object, *self._linked}

    @property
    def identity(self) -> str:
        """The note that it is a link to, or else its words: `[[Acme]] as contractor` says more than `[[Acme]]`."""
        return self._linked[0] if self._linked and LINK.fullmatch(self.markup) else spelling_of(self.object)

    @property
    def spellings(self) -> set[str]:
        """`[[Sam Poe|Sam]]` is not just any Sam."""
        shown = spelling_of(self.object)
        is_a_part = set(shown.split()) < set(self.identity.split())
        if is_a_part and self._linked:
            return {self.identity, self.markup}
        return {self.identity, self.markup, shown, spelling_of(_CLOSING_TAGS.sub("", self.object))}

    @property
    def path(self) -> str:
        return path_of(self.markup)

    @property
    def anchor(self) -> str:
        return anchor_of(self.markup)

    def has_object(self, spellings: set[str]) -> bool:
        """A link with a folder means only a link with that folder: `[[Sales/Plan]]` is not `[[Legal/Plan]]`."""
        paths = set(filter(None, map(path_of, spellings)))
        return self.path in paths if paths else not spellings.isdisjoint(self.spellings)

    @property
    def _linked(self) -> list[str]:
        return [key_of(link.rpartition("/")[2]) for link in links(self.markup)]

    @property
    def text(self) -> str:
        return f"{self.relation} {self.object}{span(self.since, self.until)}"


def path_of(markup: str) -> str:
    """The key of where it leads, if it is a link that names a folder or namespace."""
    target = "".join(link_targets(markup)[:1]).lstrip("./") if "/" in markup and LINK.fullmatch(markup) else ""
    return key_of(target) if "/" in target else ""


def anchor_of(markup: str) -> str:
    """The key of the heading or block that it leads to, if it is a link to one."""
    return anchor_key(_heading_of(markup)) if "#" in markup and LINK.fullmatch(markup) else ""


def _heading_of(link: str) -> str:
    """With its `#`."""
    found = re.search(r"^\[\[[^|#]*(#[^|\]\\]+)|\.md(#[^()>]+)>?\)$", link)
    return found[1] or unquote(found[2]) if found else ""


def spelling_of(object: str) -> str:
    """A name is compared by its key. In a value, signs and letter case count: -500, B-, 5 mW, an address."""
    is_a_value = re.search(r"\d|^[-–]|[-–]$|\w@\w|://|\.\w+/", object) or not key_of(object)
    return " ".join(object.split()) if is_a_value else key_of(object)


def differ_in_accents(one: str, other: str) -> bool:
    """As Habo and Håbo do, which are two places."""
    letters = {"".join(filter(str.isalnum, unicodedata.normalize("NFC", text.casefold()))) for text in (one, other)}
    return len(letters) > 1 and key_of(one) == key_of(other)


def span(since: str | None, until: str | None) -> str:
    dates = [f"{name} {day}" for name, day in zip(DATES, (since, until), strict=True) if day]
    return f" ({', '.join(dates)})" if dates else ""


def holds(since: str | None, until: str | None, day: str) -> bool:
    return (since or "") <= day and not (until and until <= day)


def fact_sections(document: Document) -> list[Section]:
    found: list[Section] = []
    for section in document.sections:
        found += [section] if section.level > 1 and key_of(section.title) == "facts" else _under_a_bullet(section)
    return found


def is_anothers(title: str, file: str = "") -> bool:
    """Whether the facts under a heading in this file, such as “Spouse: Kim”, are not those of the file's subject."""
    return RELATIVE.search(title) is not None and not RELATIVE.search(file.rpartition("/")[2])


def _is_a_second_name(heading: Section) -> bool:
    """Whether it names someone else than the title that it stands under."""
    title = heading.parent.title if heading.parent and heading.parent.level else ""
    is_another = set(key_of(title).split()).isdisjoint(key_of(heading.title).split())
    is_a_name = is_personal_name(heading.title) or (heading.title.istitle() and not is_phrase(heading.title))
    return bool(title) and is_another and is_a_name


def _under_a_bullet(section: Section) -> list[Section]:
    """Logseq writes a heading as a bullet, `- ## Facts`. Its facts are indented under that, or follow it."""
    at = next((at for at, block in enumerate(section.blocks) if _FACTS_BULLET.match(block.lines[0])), None)
    if at is None or section.blocks[at].kind != "item":
        return []
    heading, *below = section.blocks[at:]
    own = list(takewhile(lambda block: block.indent > heading.indent, below))
    own = own or list(takewhile(lambda block: not block.text.startswith("#"), below))
    return [Section("Facts", "Facts", 2, heading.line, (own or [heading])[-1].end, section, own)]


def read_facts(section: Section) -> list[FactLine]:
    """Less those that are another's or in doubt: after words such as "Her son" or "Unverified:", or under them."""
    found: list[FactLine] = []
    under: Block | None = None
    label: Block | None = None
    fold = ""
    for block in _with_their_dates(section.blocks):
        if block.ruled_off:
            under = label = None
        fold = fold_after(block, fold)
        if _is_under(block, under) or (fold and (RELATIVE.search(fold) or casts_doubt(fold))):
            continue
        is_set_apart = _names_another(block.text) or _sets_apart(block, section)
        own = [] if is_set_apart else _in_block(block)
        leads_to_another = block.kind == "item" and any(not _is_a_post(fact.relation) for fact in own)
        under = block if is_set_apart or leads_to_another else None
        if label and _is_under(block, label):
            own = [replace(fact, label=plain(label.text).rstrip(":")) for fact in own]
        else:
            label = None if own or not _may_be_a_name(block) else block
        found += own
    return found


def _is_under(block: Block, label: Block | None) -> bool:
    return label is not None and block.kind == "item" and (label.kind != "item" or block.indent > label.indent)


def _may_be_a_name(label: Block) -> bool:
    is_a_sentence = re.search(r" [a-z]{3,}\.$", label.text) is not None
    return len(label.text.split()) <= _LONGEST_NAME and not is_a_sentence and not is_phrase(label.text)


def _with_their_dates(blocks: list[Block]) -> list[Block]:
    """The blocks, with each bullet that has only a date taken into the one that it is indented under."""
    joined: list[Block] = []
    for block in blocks:
        above = joined[-1] if joined and joined[-1].kind == "item" and joined[-1].end + 1 == block.line else None
        if above and block.indent > above.indent and all(map(DATE_LINE.fullmatch, block.lines)):
            above.lines += block.lines
        else:
            joined.append(replace(block, lines=list(block.lines)))
    return joined


def _is_a_post(relation: str) -> bool:
    """What is indented under `works_at:: Acme` is still the subject's, and what is under `wife:: Kim` is hers."""
    return says(relation.replace("_", " "), "affiliation", "role")


def _names_another(markdown: str) -> bool:
    """Not `wife:: Eva`, nor "Wife of [spouse:: Bo]"."""
    found = RELATIVE.match(markdown.lstrip("*_"))
    return found is not None and not re.match(r"[\w*]*::| (?:of|to|at|is)\b", found.string[found.end() :])


def _sets_apart(block: Block, section: Section) -> bool:
    """Whether it is a label such as "Unverified:" or "Jonas (husband):". `[diet:: no nuts]` is a fact."""
    if "::" in block.text and _in_block(block):
        return False
    subject = (section.parent.title if section.parent else "").split()
    names = (word for word in re.findall(r"\w+", block.text[:200]) if word.istitle() and word not in subject)
    is_a_label = block.kind == "item" or labels_a_list(block.lines[-1], is_adjacent=False)
    names_someone = bool(RELATIVE.search(block.text)) or any(map(is_given_name, names))
    return casts_doubt(block.text) or (is_a_label and names_someone)


def may_state_facts(text: str) -> bool:
    """A quick look, which spares most notes a reading."""
    top = text[: text.find("\n---", 3) + 1] if text.startswith("---") else ""
    return "::" in text or "[[" in top or ".md" in top


def facts_with_titles(file: str, text: str) -> list[tuple[str, FactLine]]:
    """All that a file states, each with the title that it stands under. A line with dates overrides a property."""
    document = parse(text)
    name = unquote(file[:-3].rpartition("/")[2]).replace("___", "/")  # as Logseq files the pages A? and A/B
    stated = [
        ((section.parent or section).title or name, replace(fact, is_anothers=_is_under_a_relative(section, document)))
        for section in fact_sections(document)
        for fact in read_facts(section)
    ]
    lines = [fact for _, fact in stated]
    return [(name, fact) for fact in _not_overridden(property_facts(text, document), lines)] + stated


def _not_overridden(properties: list[FactLine], lines: list[FactLine]) -> Iterator[FactLine]:
    """A line about a whole note overrides the links to any part of it; one about a heading, only those to that."""
    said = {(line.relation, key, line.anchor) for line in lines for key in ([line.path] if line.path else line.keys)}
    for fact in properties:
        ways = ((fact.relation, key, anchor) for key in (fact.identity, fact.path) for anchor in ("", fact.anchor))
        if said.isdisjoint(ways):
            yield fact


def property_facts(text: str, document: Document) -> list[FactLine]:
    """One for each link to a note. Its object is that note's name and any heading, whatever the link shows."""
    return [
        FactLine(field_name(one.name), f"[[{target}{heading}]]", None, None, one.line, one.end, is_property=True)
        for one in read_note_properties(text, document)
        if not one.is_bookkeeping
        for target, heading in dict.fromkeys(_places_linked("\n".join(one.values)))
        if not target.lower().endswith(_ATTACHMENTS)
    ]


def _places_linked(markdown: str) -> list[tuple[str, str]]:
    return [(target, _heading_of(link)) for link in links_as_written(markdown) for target in link_targets(link)]


def fact_blocks(document: Document) -> set[int]:
    """The first line of each block that states a fact."""
    return {block.line for section in fact_sections(document) for block in section.blocks if _in_block(block)}


def take_facts(document: Document) -> list[FactLine]:
    """A document's facts, which are taken out of it so that they are not also read as fields or definitions."""
    if not (sections := fact_sections(document)):
        return []
    own = (section for section in sections if not _is_under_a_relative(section, document))
    found = [fact for section in own for fact in read_facts(section) if not fact.problem]
    taken = fact_blocks(document)
    for section in document.sections:
        section.blocks = [block for block in section.blocks if block.line not in taken]
    return found


def _is_under_a_relative(section: Section, document: Document) -> bool:
    parent = section.parent
    is_the_title = parent in document.sections[:2] and parent and parent.level < 2 and not document.sections[0].blocks
    return parent is not None and not is_the_title and (is_anothers(parent.title) or _is_a_second_name(parent))


def _in_block(block: Block) -> list[FactLine]:
    """A bullet's text may run on over lines, and a fact's dates may have lines of their own."""
    runs: dict[int, list[str]] = {}  # by their first line
    for number, line in enumerate(block.lines if block.kind in ("item", "paragraph") else (), block.line):
        dated = DATE_LINE.fullmatch(line)
        if runs and (dated or (block.kind == "item" and not BARE_FIELD.match(line.strip()))):
            runs[next(reversed(runs))].append(field(dated["name"], dated["day"]) if dated else line)
        else:
            runs[number] = [line if runs or block.kind != "item" else re.sub(f"^{MARKER}", "", line)]
    runs = {first: run for first, run in runs.items() if first == block.line or not is_bookkeeping(run[0])}
    texts = {first: " ".join(re.sub(BLOCK_ID, "", line).strip() for line in run) for first, run in runs.items()}
    return [fact for first, text in texts.items() for fact in _in_text(text, first, first + len(runs[first]) - 1)]


def _in_text(markdown: str, line: int, end: int) -> list[FactLine]:
    rest, fields = _fields(markdown)
    typed = {name: plain(value) for name, value in fields if name in DATES and value.lower() not in _OPEN}
    since, until = (iso_date(typed.get(name, "")) for name in DATES)
    unclear = next((value for value in typed.values() if not iso_date(value)), "")
    problem = unclear and f"“{unclear}” is not a clear date; write it as YYYY-MM-DD"
    if bare := BARE_FIELD.match(rest):
        fields = [(field_name(bare[1]), bare[2].strip())]
    stated = [(name, one) for name, value in fields if name not in DATES and value for one in _objects(value)]
    return [FactLine(name, value, since, until, line, end, problem, len(stated) > 1) for name, value in stated]


def has_other_fields(markdown: str, relation: str) -> bool:
    """Whether a fact's line has any but that fact and its dates, as `lent:: saw (to:: Ann)` does."""
    return any(name != relation and date_name(name, value) not in DATES for name, value in split_fields(markdown)[1])


def date_name(name: str, value: str) -> str:
    """`since` for `from:: 2020` and `until` for `to:: present`. Any other field keeps its name."""
    return _ALSO_DATES.get(name, name) if iso_date(plain(value)) or value.lower() in _OPEN else name


def _objects(value: str) -> list[str]:
    """Several, where it is a list of links."""
    is_a_list = value.count("[") > 2 and re.fullmatch(r"(?:[\s,;&/]|and)*", LINK.sub("", value))
    return [link[0] for link in LINK.finditer(value)] if is_a_list else [value]


def _fields(markdown: str) -> tuple[str, list[tuple[str, str]]]:
    """A line without its fields, and those. Beside a fact, `from` and `to` are its dates and `source` is no other."""
    rest, fields = split_fields(re.sub(rf"~~.+?~~|{BLOCK_ID}", "", markdown))
    others = [name for name, _ in fields if name not in DATES]
    if len(others) > 1 or (others and "::" in rest):
        fields = [(date_name(name, value), value) for name, value in fields if name != "source"]
    return rest, fields
