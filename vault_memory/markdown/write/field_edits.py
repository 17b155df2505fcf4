"""Setting a profile's field, and adding one where and how the note keeps its others."""

import re
from itertools import pairwise

from vault_memory.language.contact import sort_of
from vault_memory.language.vocabulary import (
    is_label,
    says,
)
from vault_memory.language.words import key_of
from vault_memory.markdown.read.fields import section_pairs
from vault_memory.markdown.syntax.blocks import MARKER
from vault_memory.markdown.syntax.inline import as_cell, escape, shown
from vault_memory.markdown.syntax.links import stem_of
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.markdown.write import amend, property_edits
from vault_memory.markdown.write.others_fields import fields_of_others, opens_anothers_fields
from vault_memory.markdown.write.profile_fields import (
    Field,
    candidate_fields,
    fields,
    from_the_bottom,
    in_json,
    is_outline,
    opening,
    own_fields,
    page_properties,
    under_foreign_labels,
)


def set_field(page: Page, group: str, label: str, value: str) -> list[str]:
    """Give the old value of a field up for a new one, or add the field. Returns what a copy of it said otherwise."""
    if any(field.text != value for field in in_json(page, group)):
        raise Misread(f"the {group} is in the frontmatter of {page.file}, which is written as JSON")
    own = own_fields(page, group, value)
    displaced = [copy.markdown for copy in own[1:] if copy.text and key_of(copy.text) != key_of(own[0].text)]
    for field in from_the_bottom(own):
        if field.span and field.span.first < _foreign_end(page):
            raise Misread(f"the {group} is in the frontmatter of {page.file}, which is not YAML between two ---")
        if field.span:
            amend.overwrite(page, field.span, value, in_row=field.in_row)
        else:
            property_edits.overwrite(page, field.label, value)
    if not own:
        is_no_email = group == "contact" and (fields(page, group) or sort_of(value) != "address")
        add_field(page, group, "Contact" if is_no_email else label, escape(value))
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
    if any(field.is_aside and field.text for field in candidate_fields(page, group, "")):
        return False  # it may be the profile's own after all
    if any(field.markdown.strip("-—– ") for field in own) or any(field.pair and field.pair.children for field in own):
        return False
    if any(section.level > 1 and section.blocks and says(section.title, group) for section in page.document.sections):
        return False
    if says(label, "narrow"):
        own = [field for field in fields(page, group) if key_of(field.label) == key_of(label)]
        if any(field.markdown.strip("-—– ") or field.is_aside for field in own):
            return False
    in_text = next((field for field in own if field.span), None)
    if in_text and in_text.span:
        amend.write(page, in_text.span, markdown, in_row=in_text.in_row)
    elif markdown not in (shown(markdown), escape(shown(markdown))) and (own or _takes_a_property(page, group, label)):
        return False  # its links and comments belong in the text
    elif own:
        property_edits.overwrite(page, own[0].label, shown(markdown))
    else:
        add_field(page, group, label, markdown)
    return True


def add_field(page: Page, group: str, label: str, markdown: str) -> None:
    """Add a field beside the others, and above any that would be read in its place."""
    rival, neighbour, key = _rival(page, group), _last_field(page), _as_a_key(group, label)
    if _foreign_end(page) or (page.document.properties.problem and not page.document.properties.lines):
        page.insert_block(page.end_of_text(), [f"**{escape(label)}:** {markdown}".strip()])
    elif _takes_a_property(page, group, label):
        line = f"{key}: {property_edits.scalar(shown(markdown) if '<br>' not in markdown else _lines(markdown))}"
        property_edits.add(page, key, [line], before=rival.label if rival else "")
    elif is_outline(page):
        add_page_property(page, f"{key}:: {markdown}", rival)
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


def _as_a_key(group: str, label: str) -> str:
    """A property's name. A `title` would name the note."""
    is_fit = label.isalpha() and group != "alias" and key_of(label) != "title"
    return label.lower() if is_fit else group


def _takes_a_property(page: Page, group: str, label: str) -> bool:
    """Whether a new field belongs in the frontmatter."""
    if not property_edits.is_editable(page) or _as_a_key(group, label) in page.document.properties.tree:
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
    """The last of the first run of fields under the title, or above it, short of any that may be another's."""
    found = [*section_pairs(opening(page)), *section_pairs(page.document.sections[0])]
    anothers = fields_of_others(section_pairs(opening(page)), stem_of(page.file))
    mentions = {above.line for above, pair in pairwise(found) if pair.line in anothers}
    last, labelled = None, under_foreign_labels(page) | mentions
    for pair in found:
        has_colon = re.match(r"[^:：]{1,60}(?:::|[:：]\*\*|\*\*[:：])", page[pair.line])
        is_field = pair.key and pair.form != "prose" and (is_label(pair.label) or has_colon)
        if pair.line in labelled or opens_anothers_fields(pair):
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
        label = _as_a_key(group, label)
    if "::" in line:
        key = f"**{label}**::" if "**::" in line else f"{label.partition(' /')[0]}::"
    elif not neighbour.key.startswith("**"):
        key = f"{label}:"
    else:
        key = f"**{label}**:" if re.match(r"[^:]*\*\*:", line) else f"**{label}:**"
    return f"{marker}{key} {markdown}".rstrip() + ("  " if line.endswith("  ") else "")


def _foreign_end(page: Page) -> int:
    """The last line of frontmatter that we cannot edit: TOML, or YAML that is closed by dots."""
    closing = {"+++": "+++", "---": "..."}.get(page[1].rstrip()) if not page.document.properties.lines else None
    return next((line for line in range(2, len(page) + 1) if page[line].rstrip() == closing), 0)
