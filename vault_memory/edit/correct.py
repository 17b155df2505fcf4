"""Setting a profile's field: a different value is a question, and replacing it corrects the entry's rows too."""

import re

from vault_memory.draft import Draft
from vault_memory.edit.correct_rows import LABELS, LONGEST_VALUE, correct_rows, stated_in
from vault_memory.edit.two_in_one import refuse_a_mixed_entry
from vault_memory.entries.entry import Entry, says_the_same
from vault_memory.errors import Conflict, Step, VaultError
from vault_memory.language.contact import likes_of, sort_of
from vault_memory.language.vocabulary import is_label, is_someone_else, says
from vault_memory.language.words import key_of, one_line, without_name
from vault_memory.markdown.formats.fact_lines import BLOCK_ID
from vault_memory.markdown.read.fields import OTHER_AFFILIATIONS, detail, section_pairs
from vault_memory.markdown.syntax.blocks import MARKER, Section
from vault_memory.markdown.syntax.dataview import split_fields
from vault_memory.markdown.syntax.inline import cells, hides_an_address, is_struck_out, shown
from vault_memory.markdown.syntax.page import Misread, Page, Span
from vault_memory.markdown.syntax.pairs import may_hold_another_pair
from vault_memory.markdown.write import amend, field_edits, profile_edits, profile_fields
from vault_memory.markdown.write.moving import dedented, indented, on_one_line
from vault_memory.markdown.write.own_words import says_just
from vault_memory.markdown.write.profile_fields import Field
from vault_memory.model import Record

_MORE = r"\n|<br|\w::? |：|[a-z]{3}\. [A-Z]"
# As in "CTO, hates calls", or "Active · due in May".
_REMARK = r"[,;] (?:[a-z]+ \w|\w+ [a-z])|\s[·•|]\s|\s[-–—] [a-z]|\w@\w|\([^()]*\d|（"
_CALLOUT_TITLE = r"(?m)^> ?\[![\w-]+\][+-]? ([\w ]+): (.*\S)"
_A_FIRM = r"(?: at | @ |, | \()[A-Z]"  # after a role
_BETWEEN_ADDRESSES = r"[,;，；|·]|\s(?:/|or)\s|@\S+\s+\S|\d\s+\S+@"


def second_meaning(what: str, old: str, record: Record) -> Conflict:
    return Conflict(f"{what} is already “{one_line(old, 200)}” ({record.file}:{record.line}).", Step.REPLACE)


def set_field(draft: Draft, entry: Entry | None, file: str, group: str, value: str, replace: bool) -> None:
    page = draft.page(file)
    if entry and replace:
        refuse_a_mixed_entry(draft, entry)
        _refuse_a_choice(page, group, value)
    old = _in_profile(page, entry.profile, group, value) if entry and entry.profile else ""
    if entry and not replace:
        _ask_before_replacing(entry, group, old, value)
    own = profile_fields.own_fields(page, group, value)[:1]
    differs = one_line(old) != one_line(value) or any(is_struck_out(field.markdown) for field in own)
    if replace and differs and not own and (section := _section_of(page, group)):
        draft.replaced.append(old)
        was = _overwrite_section(page, section, value)
        if (re.search(_MORE, was) or len(was.split()) > LONGEST_VALUE) and not re.search(_MORE, value):
            profile_edits.add_bullet(page, "Notes", _as_it_was(was))
    elif not old or (replace and differs):
        draft.replaced += [field.text for field in own if field.text and (replace or field.text != value)]
        draft.left += [old] if old and not own else []
        below = (page[field.span.last + 1] for field in own if field.span)
        draft.left += [line for line in below if line.startswith("(")]  # as "(since 2019)" does
        draft.left += _said_in_passing(page, entry, group, old, value)
        several = [on_one_line(field.markdown) for field in own if _holds_more(page, field, group, value)]
        with_children = [_take_children(page, field) for field in own if field.pair and field.pair.children]
        for markdown in [*several, *field_edits.set_field(page, group, LABELS[group], value)]:
            profile_edits.add_bullet(page, "Notes", _as_it_was(markdown))
        for lines in with_children:
            profile_edits.add_block(page, "Notes", lines)
    if replace and group == "contact":
        others = (field.text for field in profile_fields.fields(page, "contact", "phone"))
        draft.left += [text for text in others if likes_of(value, text)]
    if entry and replace:
        correct_rows(draft, entry, page, group, old, value)


def _as_it_was(markdown: str) -> str:
    """A note of an old value. Its block id stays with the field."""
    return f"Was listed as: {re.sub(BLOCK_ID, '', on_one_line(markdown))}".rstrip()


def _refuse_a_choice(page: Page, group: str, value: str) -> None:
    if rivals := profile_fields.rival_fields(page, group, value):
        are_alike = len({field.label for field in rivals}) == 1
        labels = " or ".join(f"“{one_line(field.text, 60) if are_alike else field.label}”" for field in rivals[:3])
        raise Misread(f"the {group} to replace in {page.file} may be {labels}")


def _said_in_passing(page: Page, entry: Entry | None, group: str, old: str, value: str) -> list[str]:
    """Other words for a field in a form that we do not edit: a wide table's row, a heading, a field within a
    sentence, or the firm in "CTO at Acme"."""
    own = {field.span.first for field in profile_fields.own_fields(page, group, value) if field.span}
    rest = "\n".join(page[line] for line in range(1, len(page) + 1) if line not in own)
    inline = [shown(text) for name, text in split_fields(rest)[1] if says(name.replace("_", " "), group)]
    inline += [text for label, text in re.findall(_CALLOUT_TITLE, rest) if says(label, group)]
    if old:
        roles = profile_fields.own_fields(page, "role")[:1] if group == "affiliation" else []
        others = [text for text in inline if not amend.whole_words(text, value)]
        return [role.text for role in roles if amend.whole_words(role.text, old)] + others[:1]
    rows = (cells(page[line]) for line in range(1, len(page) + 1) if page[line].startswith("|"))
    said = [shown(row[1]) for row in rows if len(row) > 2 and says(shown(row[0]), group) and not is_label(row[1])]
    headings = (section.title.partition(": ") for section in page.document.sections if section.level > 1)
    said += [text for label, _, text in headings if text and says(label, group)]
    said += inline
    if entry and group == "affiliation":
        placing = (text for label, text in entry.details.items() if key_of(label) in OTHER_AFFILIATIONS)
        said += [text for text in placing if text in entry.meaning]
        meanings = (without_name(record.meaning, entry.name) for record in entry.records)
        said += [meaning for meaning in meanings if re.search(_A_FIRM, meaning)]
    return [text for text in said if not amend.whole_words(text, value)][:1]


def _section_of(page: Page, group: str) -> Section | None:
    """One that stands for a field, such as `## Role` over its value."""
    if group == "contact":
        return None
    for section in page.document.sections:
        if section.level > 1 and section.blocks and says(section.title, group) and not is_someone_else(section.title):
            holds_fields = any(pair.key for pair in section_pairs(section))
            return None if holds_fields else section
    return None


def _overwrite_section(page: Page, section: Section, value: str) -> str:
    """Returns the Markdown that it had."""
    block, *others = section.blocks
    if others or block.kind not in ("paragraph", "item") or len(block.lines) > 1 or block.quoted:
        raise VaultError(f"“{section.title}” in {page.file} is a section of several lines. Edit it by hand.")
    if re.match(r"\[.\] ", block.text):
        raise VaultError(f"“{section.title}” in {page.file} holds a task. Edit it by hand.")
    marker = re.match(MARKER, page[block.line])
    span = Span(block.line, block.line, marker.end() if marker else 0, len(page[block.line]))
    was = page.read(span)
    amend.overwrite(page, span, value)
    return was


def _take_children(page: Page, field: Field) -> list[str]:
    """What stands under a field is said of its old value. Removes that, and returns it under a bullet of its own."""
    assert field.pair
    first, last = field.pair.children[0].line, page.indented_until(field.pair.end, field.pair.indent + 2)
    lines = dedented(page.between(first, last).split("\n"))
    page.replace(first, last, [])
    return [f"- {_as_it_was(field.markdown)}", *indented(lines, "  ")]


def _holds_more(page: Page, field: Field, group: str, new: str) -> bool:
    """Whether a field holds more than may have been meant: another line, sentence or field, a list or a link."""
    old, listed = field.markdown, page.document.properties.values.get(field.label, [])
    if field.pair and field.pair.children:
        return False
    if not field.span and len(listed) > 1:
        return not all(item in new for item in listed)
    if old.count("[[") > 1 or hides_an_address(old) or (may_hold_another_pair(old) and not may_hold_another_pair(new)):
        return True
    if group != "contact" and re.search(_REMARK, old) and not re.search(_REMARK, new):
        return True
    if group == "contact" and field.text and sort_of(field.text) != sort_of(new):
        return True
    if group == "contact" and sort_of(field.text) and _has_a_remark(old, new):
        return True
    has_addresses = group == "contact" and re.search(_BETWEEN_ADDRESSES, old) and not re.search(_BETWEEN_ADDRESSES, new)
    return bool((has_addresses and new not in old) or (re.search(_MORE, old) and not re.search(_MORE, new)))


def _has_a_remark(contact: str, new: str) -> bool:
    """As "555 0100 - gate code 4471" has."""
    return len(set(re.findall(r"(?<!\S)\(?[^\W\d]+\)?(?!\S)", contact)) - set(new.split())) > 1


def _in_profile(page: Page, profile: Record, group: str, value: str) -> str:
    """What a profile's own field says, or else one further down that it is read by, or a section with that title."""
    if own := profile_fields.own_fields(page, group, value):
        return own[0].text or profile.details.get(own[0].label, "")
    if group == "contact" and profile_fields.fields(page, group):
        return ""
    if read := [f.text for f in profile_fields.fields(page, group) if f.is_aside and f.label in profile.details]:
        return read[0]
    if group == "role" and (job := profile.details.get("title")) and profile.meaning.startswith(job):
        return job
    titles = [section.title for section in page.document.sections if section.level > 1]
    in_a_section = detail({title: profile.details.get(title, "") for title in titles}, group)
    return in_a_section or profile_fields.in_broken_yaml(page, profile.details, group)


def _ask_before_replacing(entry: Entry, group: str, old: str, value: str) -> None:
    """Raise the question if the profile says something else, or for want of one, the first row that says anything."""
    if entry.profile:
        record, differs = entry.profile, bool(old) and not says_just(old, value)
    else:
        record = next((record for record in entry.records if stated_in(record, group, entry.name)), entry.records[0])
        old = stated_in(record, group, entry.name)
        differs = not says_the_same(old, value)  # a row says more than one field does, and is left as it is
    if differs:
        raise second_meaning(f"The {group} of {record.full_name or record.name}", old, record)
