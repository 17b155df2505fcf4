"""A profile's fields: finding one, setting it, and adding one where and how the note keeps its others."""

import re
from dataclasses import dataclass
from itertools import pairwise

from vault_memory.language.contact import PATTERNS, sort_of
from vault_memory.language.everyday import is_personal_name
from vault_memory.language.vocabulary import (
    ALIAS_LABELS,
    RELATIVE,
    has,
    is_label,
    is_placeholder,
    is_someone_else,
    says,
)
from vault_memory.language.words import fold, key_of
from vault_memory.markdown.read.fields import OVER_OWN_FIELDS, foreign_labels, section_pairs
from vault_memory.markdown.read.kinds import title_kind
from vault_memory.markdown.read.profiles import title_section
from vault_memory.markdown.syntax.blocks import MARKER, Section
from vault_memory.markdown.syntax.inline import as_cell, escape, shown
from vault_memory.markdown.syntax.links import stem_of
from vault_memory.markdown.syntax.page import Misread, Page, Span
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.markdown.write import amend, property_edits
from vault_memory.markdown.write.spans import key_and_value, value_span

_PAGE_PROPERTY = re.compile(r"(?:- |  )?([^\s:*\[]+)::(?: |$)")
_TIES = ("relationship", "relation", "relacion", "relacao", "beziehung", "relazione")  # read as a role, for want of one
_OPENS_WITH_A_LABEL = re.compile(r"\*\*[^*]+(?::\*\*|\*\*:)")
_STATUSES = ("running", "waiting", "complete", "dormant")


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
    is_title = sections and sections[0].level == 1 and (not is_label(sections[0].title) or ":" in sections[0].title)
    return sections[0] if is_title else top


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
    found = []
    for name, values in page.document.properties.values.items() if property_edits.is_editable(page) else ():
        if says(name, *groups) and not property_edits.is_nested(page, name):
            found.append(Field(name, ", ".join(values)))
    listed, labelled = page_properties(page), _under_foreign_labels(page)
    for line in listed:
        key, value = key_and_value(page, line, line)
        if says(page.read(key), *groups):
            found.append(Field(page.read(key), page.read(value), value))
    anothers = _contacts_of_others(page)
    for section, pair in _pairs(page):
        if pair.key and pair.line not in listed and says(pair.label, *groups):
            span = value_span(page, pair)
            is_a_label = _OPENS_WITH_A_LABEL.match(page.read(span)) and not pair.has_colon  # over other fields
            aside = is_aside(page, section) or pair.line in labelled or is_a_label
            aside = aside or pair.line in anothers
            found.append(Field(pair.label, page.read(span), span, pair, bool(aside)))
    return found


def _contacts_of_others(page: Page) -> set[int]:
    """The lines of the numbers and addresses that follow someone else's name, and do not have the page's own."""
    lines, own_name = set[int](), set(key_of(stem_of(page.file)).split())
    for (_, above), (_, pair) in pairwise(_pairs(page)):
        if pair.line != above.end + 1 or not pair.key or not says(pair.label, "contact", "phone"):
            continue
        is_own = not own_name.isdisjoint(re.findall(r"\w+", fold(pair.value.partition("@")[0])))
        if not is_own and (above.line in lines or _brings_up_another(above)):
            lines.add(pair.line)
    return lines


def _brings_up_another(pair: Pair) -> bool:
    """As `Accountant: Jo Orr` does, or "Book through her assistant"."""
    if not pair.key or not pair.value:
        return not pair.key and RELATIVE.search(pair.text) is not None
    if says(pair.label, "name", "full_name", "affiliation", "role", *ALIAS_LABELS):
        return False
    is_a_tie = (
        RELATIVE.fullmatch(pair.label) or has(pair.label, "job") or re.search(r"(?i)\bkin\b|emergency", pair.label)
    )
    return bool(is_a_tie) or is_personal_name(shown(pair.value).partition(",")[0][:100])


def _under_foreign_labels(page: Page) -> set[int]:
    return {line for section in page.document.sections for line in foreign_labels(section, stem_of(page.file))}


def _pairs(page: Page) -> list[tuple[Section, Pair]]:
    sections = [s for s in page.document.sections if s.level < 2 or (s.level == 2 and not title_kind(s.title))]
    return [(section, pair) for section in sections for pair in section_pairs(section)]


def is_aside(page: Page, section: Section) -> bool:
    """Whether the fields under a heading may be another's."""
    is_the_title = section is title_section(page.document, stem_of(page.file)) or section is opening(page)
    is_own = says(section.title, *OVER_OWN_FIELDS) and not is_someone_else(section.title)
    return section.level > 0 and not is_the_title and not is_own


def _foreign_end(page: Page) -> int:
    """The last line of frontmatter that we cannot edit: TOML, or YAML that is closed by dots."""
    closing = {"+++": "+++", "---": "..."}.get(page[1].rstrip()) if not page.document.properties.lines else None
    return next((line for line in range(2, len(page) + 1) if page[line].rstrip() == closing), 0)


def _is_something_else(field: Field, group: str) -> bool:
    """`title: Ana Brik`, `Title: Sir`, `relationship: sister` and `state: Texas` only look like a role or a status."""
    label = key_of(field.label)
    if group == "role":
        is_only_numbers = bool(field.text) and not any(map(str.isalpha, field.text))  # position: [51.5, -0.1]
        is_no_job = field.pair is None or (says(field.text, "honorific") and not has(field.text, "job"))
        return label in _TIES or is_only_numbers or (label == "title" and is_no_job)
    return group == "status" and label in ("state", "estado") and bool(field.text) and not has(field.text, *_STATUSES)


def _candidates(page: Page, group: str, value: str) -> list[Field]:
    """The fields that a value could go into. A number or handle does not take the place of an e-mail address."""
    if group != "contact" or not value or sort_of(value) == "address":
        return [field for field in fields(page, group) if not _is_something_else(field, group)]
    phones = fields(page, "phone") if PATTERNS["number"].fullmatch(value) else []
    return phones or [f for f in fields(page, group) if not would_lose_an_address(f.label, f.text, value)]


def would_lose_an_address(label: str, old: str, new: str) -> bool:
    """Whether a number or handle would take the place of the address in an `Email` field."""
    return "@" in old and sort_of(new) != "address" and "contact" not in key_of(label)


def own_fields(page: Page, group: str, value: str = "") -> list[Field]:
    """The field that holds a role, status or the like, and any copy of it in the frontmatter or the text."""
    found = [field for field in _candidates(page, group, value) if not (field.is_aside and field.text)]
    if not found:
        return []
    best = min(found, key=lambda field: (not field.text, key_of(field.label) != group))
    alike = [f for f in found if (f.span is None) != (best.span is None) and f.text in ("", best.text)]
    alike += [f for f in found if (f.span is None) != (best.span is None) and key_of(f.label) == key_of(best.label)]
    return [best, *alike[:1]]


def rival_fields(page: Page, group: str, value: str) -> list[Field]:
    """Fields of which a new value may as well be meant for one as for another, such as a work and a home address."""
    filled = [field for field in _candidates(page, group, value) if field.text and not field.is_aside]
    if group == "contact":
        filled = [field for field in filled if sort_of(field.text) == sort_of(value)]
    elif any(key_of(field.label) == group for field in filled):
        return []
    labels, texts = {key_of(field.label) for field in filled}, {key_of(field.text) for field in filled}
    return filled if len(labels) > 1 and len(texts) > 1 and key_of(value) not in texts else []


def set_field(page: Page, group: str, label: str, value: str) -> list[str]:
    """Give the old value of a field up for a new one, or add the field. Returns what a copy of it said otherwise."""
    own = own_fields(page, group, value)
    displaced = [copy.markdown for copy in own[1:] if copy.text and key_of(copy.text) != key_of(own[0].text)]
    for field in sorted(own, key=lambda field: field.span is None):  # from the bottom, as lines may go
        if field.span and field.span.first < _foreign_end(page):
            raise Misread(f"the {group} is in the frontmatter of {page.file}, which is not YAML between two ---")
        if field.span:
            amend.overwrite(page, field.span, value, in_row=field.in_row)
        else:
            property_edits.overwrite(page, field.label, value)
    if not own:
        add_field(page, group, "Contact" if group == "contact" and fields(page, group) else label, escape(value))
    page.fields[group] = value
    return displaced


def set_description(page: Page, value: str) -> str:
    """In the property that a note is summed up by. That outranks all in its text, so no word there has to go.

    Returns the Markdown that the property had.
    """
    stated = [field for field in fields(page, "meaning", "background") if field.pair is None]
    field = next((field for field in stated if field.text), next(iter(stated), None))
    if field and field.span:
        amend.overwrite(page, field.span, value)
    elif field:
        property_edits.overwrite(page, field.label, value)
    elif is_outline(page):
        add_page_property(page, f"description:: {escape(value)}", None)
    elif page.document.properties.lines and not property_edits.is_editable(page):
        raise Misread(f"the frontmatter of {page.file} does not parse, so it cannot take a description")
    else:
        property_edits.set_value(page, "description", value)
    page.fields["meaning"] = value
    return field.markdown if field and field.text else ""


def fill_field(page: Page, group: str, label: str, markdown: str) -> bool:
    """Give a profile a field that it lacks or has left empty. Returns whether it did."""
    own = own_fields(page, group)
    if any(field.is_aside and field.text for field in _candidates(page, group, "")):
        return False  # it may be the profile's own after all
    if any(field.markdown.strip("-—– ") for field in own) or any(field.pair and field.pair.children for field in own):
        return False
    if any(section.level > 1 and section.blocks and says(section.title, group) for section in page.document.sections):
        return False
    in_text = next((field for field in own if field.span), None)
    if in_text and in_text.span:
        amend.write(page, in_text.span, markdown, in_row=in_text.in_row)
    elif markdown not in (shown(markdown), escape(shown(markdown))) and (own or _takes_a_property(page, group)):
        return False  # its links and comments belong in the text
    elif own:
        property_edits.overwrite(page, own[0].label, shown(markdown))
    else:
        add_field(page, group, label, markdown)
    return True


def add_field(page: Page, group: str, label: str, markdown: str) -> None:
    """Add a field beside the others, and above any that would be read in its place."""
    rival, neighbour = _rival(page, group), _last_field(page)
    if _foreign_end(page) or (page.document.properties.problem and not page.document.properties.lines):
        page.insert_block(len(page), [f"**{escape(label)}:** {markdown}".strip()])
    elif _takes_a_property(page, group):
        line = f"{group}: {property_edits.scalar(shown(markdown) if '<br>' not in markdown else _lines(markdown))}"
        property_edits.add(page, group, [line], before=rival.label if rival else "")
    elif is_outline(page):
        add_page_property(page, f"{group}:: {markdown}", rival)
    elif rival and rival.pair and rival.pair.form != "prose":
        page.insert(rival.pair.line - 1, [_like(page, rival.pair, group, label, markdown)])
    elif neighbour:
        after = page.indented_until(neighbour.end, 2) if neighbour.form == "bullet" else neighbour.end
        page.insert(after, [_like(page, neighbour, group, label, markdown)])
    else:
        page.insert_block(_heading_end(page), [f"**{escape(label)}:** {markdown}".strip()])


def _rival(page: Page, group: str) -> Field | None:
    """The first field that would be read in the place of a new one. Aliases have none: all are read."""
    rivals = (
        field for field in fields(page, group) if key_of(field.label) != "title" and field.text and not field.is_aside
    )
    return next(rivals, None) if group != "alias" else None


def _takes_a_property(page: Page, group: str) -> bool:
    """Whether a new field belongs in the frontmatter."""
    if not property_edits.is_editable(page) or group in page.document.properties.tree:
        return False
    rival = _rival(page, group)
    return rival.span is None if rival else not _last_field(page)


def _lines(markdown: str) -> str:
    return "\n".join(map(shown, markdown.split("<br>")))


def _heading_end(page: Page) -> int:
    section = opening(page)
    return section.line + 1 if section.level and page[section.line + 1].startswith("===") else section.line


def add_page_property(page: Page, line: str, rival: Field | None) -> None:
    listed = page_properties(page)
    if not listed:
        page.insert_block(page.document.properties.lines, [line])
        return
    in_a_bullet = page[listed[0]].startswith("- ")
    after = rival.span.first - 1 if rival and rival.span and rival.span.first in listed else listed[-1]
    page.insert(
        max(after, 1) if in_a_bullet else after, [f"  {line}" if page[listed[-1]].startswith(("- ", " ")) else line]
    )


def _last_field(page: Page) -> Pair | None:
    """The last of the first run of fields under the title, or above it."""
    last, labelled = None, _under_foreign_labels(page)
    for pair in [*section_pairs(opening(page)), *section_pairs(page.document.sections[0])]:
        has_colon = re.match(r"[^:：]{1,60}(?:::|[:：]\*\*|\*\*[:：])", page[pair.line])
        is_field = pair.key and pair.form != "prose" and (is_label(pair.label) or has_colon)
        if pair.line in labelled:
            break
        is_field = is_field and not (pair.form == "paragraph" and _opens_a_list(page, pair))
        if last and (not is_field or not 0 < pair.line - last.end <= 2):
            break
        last = pair if is_field else None
    return last


def _opens_a_list(page: Page, pair: Pair) -> bool:
    return (not pair.value and re.match(MARKER, page[pair.end + 1]) is not None) or not pair.has_colon


def _like(page: Page, neighbour: Pair, group: str, label: str, markdown: str) -> str:
    """A field's line in the markup of its neighbour."""
    line = page[neighbour.line]
    if neighbour.form == "row":
        return (
            f"| **{label}** | {as_cell(markdown)} |"
            if "**" in line.split("|")[1]
            else f"| {label} | {as_cell(markdown)} |"
        )
    marker = found[0] if (found := re.match(MARKER, line)) else ""
    if neighbour.label.islower():
        label = group
    if "::" in line:
        key = f"**{label}**::" if "**::" in line else f"{label.partition(' /')[0]}::"
    elif not neighbour.key.startswith("**"):
        key = f"{label}:"
    else:
        key = f"**{label}**:" if re.match(r"[^:]*\*\*:", line) else f"**{label}:**"
    return f"{marker}{key} {markdown}".rstrip() + ("  " if line.endswith("  ") else "")
