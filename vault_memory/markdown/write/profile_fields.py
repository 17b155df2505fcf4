"""Finding a profile's fields, and telling its own from those that may be another's."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from vault_memory.language.contact import PATTERNS, sort_of
from vault_memory.language.everyday import is_phrase
from vault_memory.language.people import is_full_name
from vault_memory.language.vocabulary import (
    STATUSES,
    has,
    is_label,
    is_placeholder,
    is_someone_else,
    says,
)
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import fact_blocks
from vault_memory.markdown.read.fields import OVER_OWN_FIELDS, foreign_labels, section_pairs
from vault_memory.markdown.read.kinds import title_kind
from vault_memory.markdown.read.profiles import title_section
from vault_memory.markdown.read.titles import TITLE_PARTING
from vault_memory.markdown.syntax.blocks import Section
from vault_memory.markdown.syntax.inline import shown
from vault_memory.markdown.syntax.links import stem_of
from vault_memory.markdown.syntax.page import Page, Span
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.markdown.write import property_edits
from vault_memory.markdown.write.others_fields import fields_of_others
from vault_memory.markdown.write.spans import key_and_value, value_span

_PAGE_PROPERTY = re.compile(r"(?:- |  )?([^\s:*\[]+)::(?: |$)")
_TIES = ("relationship", "relation", "relacion", "relacao", "beziehung", "relazione")  # read as a role, for want of one
_OPENS_WITH_A_LABEL = re.compile(r"\*\*[^*]+(?::\*\*|\*\*:)")


@dataclass
class Field:
    label: str
    markdown: str
    span: Span | None = None  # of its value; None in the frontmatter
    pair: Pair | None = None  # None in the frontmatter and among Logseq's page properties
    is_aside: bool = False  # under a heading or label that may make it another's, such as "Assistant" or "Phase 1"

    @property
    def text(self) -> str:
        return "" if is_placeholder(shown(self.markdown)) else shown(self.markdown)

    @property
    def in_row(self) -> bool:
        return self.pair is not None and self.pair.form == "row"


def opening(page: Page) -> Section:
    """The section of the title, or the text above the first heading where there is none."""
    top, *sections = page.document.sections
    title = sections[0].title if sections and sections[0].level == 1 else None
    is_title = title is not None and (not is_label(title) or ":" in title or TITLE_PARTING.search(title))
    return sections[0] if is_title and not _opens_with_a_section(page) else top


def is_not_its_name(page: Page, heading: Section) -> bool:
    """Whether the first heading of a user's note, which goes by its file's name, says something else."""
    if not heading.level or not page.file.endswith(".md") or page.file.lower().startswith("memory/"):
        return False
    from vault_memory.markdown.read.note_names import is_titled_by  # which a write to the glossary need not load

    is_a_persons_name = is_full_name(heading.title) and not is_phrase(heading.title)
    return not (is_a_persons_name or is_titled_by(heading.title, page.file))


def _opens_with_a_section(page: Page) -> bool:
    """As one does with `# Allergies` over a list, or over more top headings."""
    _, *sections = page.document.sections
    if not sections or sections[0].level != 1 or any(is_label(pair.label) for pair in section_pairs(sections[0])):
        return False
    is_one_of_several = any(section.level == 1 for section in sections[1:])
    is_over_a_list = len(sections) == 1 and any(block.kind == "item" for block in sections[0].blocks[:1])
    return (is_one_of_several or is_over_a_list) and is_not_its_name(page, sections[0])


def is_outline(page: Page) -> bool:
    """Whether it is a Logseq page: one of a graph, or page properties over nothing but bullets."""
    if not page.outline and not page_properties(page):
        return False
    below = max(page.document.properties.lines, *page_properties(page), 0)
    lines = [page[line] for line in range(below + 1, len(page) + 1) if page[line].strip()]
    if page.outline:
        return not lines or any(line.startswith("-") for line in lines) or bool(page_properties(page))
    return all(line.startswith(("-", " ", "\t")) for line in lines) and not page.document.properties.lines


def page_properties(page: Page) -> list[int]:
    """The `key:: value` lines that a page opens with."""
    lines: list[int] = []
    for line in range(1, len(page) + 1):
        if not _PAGE_PROPERTY.match(page[line]) or (lines and page[line].startswith("- ")):
            break
        lines.append(line)
    return lines


def fields(page: Page, *groups: str) -> list[Field]:
    """The fields whose labels are in these groups of the vocabulary, from the top. A nested map is not one."""
    return labelled_fields(page, lambda label: says(label, *groups))


def labelled_fields(page: Page, is_wanted: Callable[[str], bool]) -> list[Field]:
    found = []
    for name, values in page.document.properties.values.items() if property_edits.is_editable(page) else ():
        if is_wanted(name) and not property_edits.is_nested(page, name):
            found.append(Field(name, ", ".join(values)))
    listed, labelled = page_properties(page), under_foreign_labels(page)
    for line in listed:
        key, value = key_and_value(page, line, line)
        if is_wanted(page.read(key)):
            found.append(Field(page.read(key), page.read(value), value))
    anothers = fields_of_others([pair for _, pair in _pairs(page)], stem_of(page.file))
    for section, pair in _pairs(page):
        if pair.key and pair.line not in listed and is_wanted(pair.label):
            span = value_span(page, pair)
            is_a_label = _OPENS_WITH_A_LABEL.match(page.read(span)) and not pair.has_colon  # over other fields
            aside = is_aside(page, section) or pair.line in labelled or is_a_label
            if pair.line not in anothers or pair.value or pair.children:
                found.append(Field(pair.label, page.read(span), span, pair, bool(aside) or pair.line in anothers))
    return found


def under_foreign_labels(page: Page) -> set[int]:
    return {line for section in page.document.sections for line in foreign_labels(section, stem_of(page.file))}


def _pairs(page: Page) -> list[tuple[Section, Pair]]:
    sections = [s for s in page.document.sections if s.level < 2 or (s.level == 2 and not title_kind(s.title))]
    facts = fact_blocks(page.document)
    return [(section, pair) for section in sections for pair in section_pairs(section) if pair.line not in facts]


def is_aside(page: Page, section: Section) -> bool:
    """Whether the fields under a heading may be another's."""
    is_read_as_the_title = section is title_section(page.document, stem_of(page.file))
    is_the_title = section is opening(page) or (is_read_as_the_title and not _opens_with_a_section(page))
    is_own = says(section.title, *OVER_OWN_FIELDS) and not is_someone_else(section.title)
    return section.level > 0 and not is_the_title and not is_own


def _is_something_else(field: Field, group: str) -> bool:
    """`title: Ana Brik`, `Title: Sir`, `relationship: sister` and `state: Texas` only look like a role or a status."""
    label = key_of(field.label)
    if group == "role":
        is_only_numbers = bool(field.text) and not any(map(str.isalpha, field.text))  # position: [51.5, -0.1]
        is_no_job = field.pair is None or (says(field.text, "honorific") and not has(field.text, "job"))
        return label in _TIES or is_only_numbers or (label == "title" and is_no_job)
    if group == "affiliation":
        return not field.text and says(label, "narrow")  # an empty `University:` is no place for a firm
    return group == "status" and label in ("state", "estado") and bool(field.text) and not has(field.text, *STATUSES)


def in_json(page: Page, group: str) -> list[Field]:
    """The filled fields of frontmatter that is written as JSON, which is read but never edited."""
    stated = {} if property_edits.is_editable(page) else page.document.properties.values
    found = (Field(name, ", ".join(values)) for name, values in stated.items() if says(name, group))
    return [field for field in found if field.text and not _is_something_else(field, group)]


def in_broken_yaml(page: Page, details: dict[str, str], group: str) -> str:
    """What was read for a field, line by line, from frontmatter that does not parse. A new field outranks it."""
    read = details if page.document.properties.problem and group != "contact" else {}
    found = (Field(label, text) for label, text in read.items() if says(label, group))
    return next((field.text for field in found if not _is_something_else(field, group)), "")


def candidate_fields(page: Page, group: str, value: str) -> list[Field]:
    """The fields that a value could go into. A number or handle does not take the place of an e-mail address."""
    if group != "contact" or not value or sort_of(value) == "address":
        return [field for field in fields(page, group) if not _is_something_else(field, group)]
    phones = fields(page, "phone") if PATTERNS["number"].fullmatch(value) else []
    return phones or [f for f in fields(page, group) if not would_lose_an_address(f.label, f.text, value)]


def would_lose_an_address(label: str, old: str, new: str) -> bool:
    """Whether a number or handle would take the place of the address in an `Email` field."""
    is_for_an_address = "@" in old or "mail" in key_of(label)
    return is_for_an_address and sort_of(new) != "address" and "contact" not in key_of(label)


def own_fields(page: Page, group: str, value: str = "") -> list[Field]:
    """The field that holds a role, status or the like, and any copy of it in the frontmatter or the text."""
    found = [field for field in candidate_fields(page, group, value) if not (field.is_aside and field.text)]
    if not found:
        return []
    best = min(found, key=lambda field: (not field.text, key_of(field.label) != group))
    alike = [f for f in found if (f.span is None) != (best.span is None) and f.text in ("", best.text)]
    alike += [f for f in found if (f.span is None) != (best.span is None) and key_of(f.label) == key_of(best.label)]
    return [best, *alike[:1], *(field for field in found if group != "contact" and _repeats(field, best))]


def from_the_bottom(found: list[Field]) -> list[Field]:
    """The order in which editing one moves no other."""
    return sorted(found, key=lambda field: field.span or (), reverse=True)


def _repeats(field: Field, other: Field) -> bool:
    """Whether it says just the same in the text under another label, with nothing below it."""
    if not (field.pair and other.span and field.text) or field.pair.children:
        return False
    return field.markdown == other.markdown and key_of(field.label) != key_of(other.label)


def rival_fields(page: Page, group: str, value: str) -> list[Field]:
    """Fields of which a new value may as well be meant for one as for another, such as a work and a home address."""
    filled = [field for field in candidate_fields(page, group, value) if field.text and not field.is_aside]
    if group == "contact":
        filled = [field for field in filled if sort_of(field.text) == sort_of(value)]
    elif named := [field for field in filled if key_of(field.label) == group]:
        filled = [field for field in named if field.span]  # one in the frontmatter is a copy
    labels, texts = {key_of(field.label) for field in filled}, {key_of(field.text) for field in filled}
    are_several = len(labels) > 1 or sum(field.span is not None for field in filled) > 1
    return filled if are_several and len(texts) > 1 and key_of(value) not in texts else []
