"""Setting a profile's field: a different value is a question, and replacing it corrects the entry's rows too."""

import re

from vault_memory.draft import Draft
from vault_memory.edit.two_in_one import refuse_a_mixed_entry
from vault_memory.entries.entry import Entry, says_the_same
from vault_memory.errors import Conflict, Step, VaultError
from vault_memory.language.vocabulary import has, is_label, is_someone_else, says
from vault_memory.language.words import key_of, one_line, without_name
from vault_memory.markdown.read import fields
from vault_memory.markdown.read.fields import detail, section_pairs
from vault_memory.markdown.syntax.blocks import MARKER, Section
from vault_memory.markdown.syntax.inline import cells, escape, is_struck_out, shown
from vault_memory.markdown.syntax.page import Page, Span
from vault_memory.markdown.write import amend, field_edits, profile_edits
from vault_memory.markdown.write.field_edits import Field
from vault_memory.markdown.write.moving import dedented, indented, on_one_line
from vault_memory.markdown.write.own_words import says_just
from vault_memory.markdown.write.spans import table_at
from vault_memory.model import Record

LABELS = {"role": "Role", "affiliation": "Affiliation", "contact": "Email / contact", "status": "Status"}
_MORE = r"\n|<br|\w::? |：|[a-z]{3}\. [A-Z]"
_REMARK = r"[,;] [a-z]+ \w|\s[·•|]\s|\w@\w|\([^()]*\d"  # "CTO, hates calls", or "Active · due in May"
_LONGEST_VALUE = 4  # words; a section with more may say something else too
_RANK_AND_FIELD = re.compile(  # "VP, Sales" is one title
    r"(?:(?:Senior|Sr\.?) )?(?:[SEA]?VP|Vice President|Director|Head|Manager|Lead), [A-Z][\w&]*(?: (?:[A-Z&][\w&]*))*"
)
_CLAUSE = re.compile(r"(?:\([^()]*\)|(?![;,.] | [—|·] ).)+")
_BETWEEN_ADDRESSES = r"[,;，；|·]|\s(?:/|or)\s|@\S+\s+\S|\d\s+\S+@"


def second_meaning(what: str, old: str, record: Record) -> Conflict:
    return Conflict(f"{what} is already “{one_line(old, 200)}” ({record.file}:{record.line}).", Step.REPLACE)


def set_field(draft: Draft, entry: Entry | None, file: str, group: str, value: str, replace: bool) -> None:
    page = draft.page(file)
    if entry and replace:
        refuse_a_mixed_entry(draft, entry)
    old = _in_profile(page, entry.profile, group, value) if entry and entry.profile else ""
    if entry and not replace:
        _ask_before_replacing(entry, group, old, value)
    own = field_edits.own_fields(page, group, value)[:1]
    differs = one_line(old) != one_line(value) or any(is_struck_out(field.markdown) for field in own)
    if replace and differs and not own and (section := _section_of(page, group)):
        draft.replaced.append(old)
        was = _overwrite_section(page, section, value)
        if (re.search(_MORE, was) or len(was.split()) > _LONGEST_VALUE) and not re.search(_MORE, value):
            profile_edits.add_bullet(page, "Notes", f"Was listed as: {on_one_line(was)}")
    elif not old or (replace and differs):
        draft.replaced += [field.text for field in own if field.text]
        draft.left += [old] if old and not own else []
        draft.left += [] if old else _said_in_passing(page, entry, group, value)
        several = [on_one_line(field.markdown) for field in own if _holds_more(page, field, group, value)]
        with_children = [_take_children(page, field) for field in own if field.pair and field.pair.children]
        for markdown in [*several, *field_edits.set_field(page, group, LABELS[group], value)]:
            profile_edits.add_bullet(page, "Notes", f"Was listed as: {markdown}")
        for lines in with_children:
            profile_edits.add_block(page, "Notes", lines)
    if entry and replace:
        _correct_rows(draft, entry, page, group, old, value)


def _said_in_passing(page: Page, entry: Entry | None, group: str, value: str) -> list[str]:
    """Other words for a field in a form that we do not edit: a wide table's row, or the firm in "CTO at Acme"."""
    rows = (cells(page[line]) for line in range(1, len(page) + 1) if page[line].startswith("|"))
    said = [shown(row[1]) for row in rows if len(row) > 2 and says(shown(row[0]), group) and not is_label(row[1])]
    if entry and group == "affiliation" and re.search(r" (?:at|@) [A-Z]", entry.meaning):
        said.append(entry.meaning)
    return [text for text in said if not amend.whole_words(text, value)][:1]


def _correct_rows(draft: Draft, entry: Entry, profile: Page, group: str, old: str, new: str) -> None:
    for record in (record for record in entry.records if record.form != "profile"):
        if _is_about_something_else(record, entry, group, old):
            continue
        lost = _correct_row(draft, record, entry.name, group, old, new)
        if group == "status" and not old and re.fullmatch(r"\w+( \w+)?", lost):  # "on hold" says no more than that
            draft.replaced.append(lost)
        elif lost:
            draft.replaced += [] if old else [lost]
            profile_edits.add_note(profile, "Notes", f"Was listed as: {lost}")


def _is_about_something_else(record: Record, entry: Entry, group: str, old: str) -> bool:
    """Context also lists people by their holidays, and projects by their audits. A line there is corrected if it has
    the old words, names a job, or is all that is known."""
    if record.tier != "context" or all(other.tier == "context" for other in entry.records):
        return False
    said = _stated(record, group, entry.name) or record.meaning
    if group == "role":
        return not (amend.whole_words(said, old) or has(_leading_role(said, said), "job"))
    return bool(old) and not amend.whole_words(said, old)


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
    return [f"- Was listed as: {on_one_line(field.markdown)}".rstrip(), *indented(lines, "  ")]


def _holds_more(page: Page, field: Field, group: str, new: str) -> bool:
    """Whether a field holds more than may have been meant: another line, sentence or field, or a list."""
    old, listed = field.markdown, page.document.properties.values.get(field.label, [])
    if field.pair and field.pair.children:
        return False
    if not field.span and len(listed) > 1:
        return not all(item in new for item in listed)
    if old.count("[[") > 1 or (group != "contact" and re.search(_REMARK, old) and not re.search(_REMARK, new)):
        return True
    has_addresses = group == "contact" and re.search(_BETWEEN_ADDRESSES, old) and not re.search(_BETWEEN_ADDRESSES, new)
    return bool((has_addresses and new not in old) or (re.search(_MORE, old) and not re.search(_MORE, new)))


def _in_profile(page: Page, profile: Record, group: str, value: str) -> str:
    """What a profile's own field says, or else one further down that it is read by, or a section with that title."""
    if own := field_edits.own_fields(page, group, value):
        return own[0].text or profile.details.get(own[0].label, "")
    if group == "contact" and field_edits.fields(page, group):
        return ""
    if read := [f.text for f in field_edits.fields(page, group) if f.is_aside and f.label in profile.details]:
        return read[0]
    if group == "role" and (job := profile.details.get("title")) and profile.meaning.startswith(job):
        return job
    titles = [section.title for section in page.document.sections if section.level > 1]
    return detail({title: profile.details.get(title, "") for title in titles}, group)


def _ask_before_replacing(entry: Entry, group: str, old: str, value: str) -> None:
    """Raise the question if the profile says something else, or for want of one, the first row that says anything."""
    if entry.profile:
        record, differs = entry.profile, bool(old) and not says_just(old, value)
    else:
        record = next((record for record in entry.records if _stated(record, group, entry.name)), entry.records[0])
        old = _stated(record, group, entry.name)
        differs = not says_the_same(old, value)  # a row says more than one field does, and is left as it is
    if differs:
        raise second_meaning(f"The {group} of {record.full_name or record.name}", old, record)


def _correct_row(draft: Draft, record: Record, name: str, group: str, old: str, new: str) -> str:
    """`old` is what the profile said. Returns any other words that had to make way."""
    page, stated = draft.page(record.file), _stated(record, group, name)
    text = stated or (_about(record, name) if group != "status" else "")
    if not text or _is_correct(text, old, new):
        return ""
    if group == "contact" and field_edits.would_lose_an_address(_label_of(record, stated), stated, new):
        return ""
    if stated and amend.set_detail(page, record, LABELS[group], new):
        return "" if amend.whole_words(old, stated) else stated
    if amend.whole_words(text, old):
        amend.replace_in_meaning(page, record, old, new)
    elif group == "status" and amend.whole_words(record.meaning, stated):
        amend.replace_in_meaning(page, record, stated, new)
        return stated
    elif group == "role" and not _is_a_remark(page, record):
        first = _leading_role(stated, amend.meaning_of(page, record))
        if re.fullmatch(r"\S+@\S+", first):
            amend.extend_meaning(page, record, escape(new), ahead=True)
        elif f"({stated})" not in record.meaning or record.tier == "hot":
            amend.replace_in_meaning(page, record, first, new)
            is_brief = len(first.split()) <= _LONGEST_VALUE and "(" not in first
            is_only_a_job = first == stated and has(first, "job") and is_brief
            return "" if is_only_a_job and not old and not _other_column(page, record) else first
    return ""


def _label_of(record: Record, text: str) -> str:
    return next((label for label, own in record.details.items() if own == text), "")


def _leading_role(stated: str, markdown: str) -> str:
    """The rest of a row is about other things, as is a line that opens with a capital. A parenthesis is a remark."""
    first_line = shown(re.split(r"\n\s*(?=[A-Z][a-z])", markdown)[0])
    text = re.sub(r"^\([^()]*\),? *", "", first_line if stated.startswith(first_line) else stated)
    clause = _RANK_AND_FIELD.match(text) or _CLAUSE.match(text)
    return clause[0] if clause else text


def _other_column(page: Page, record: Record) -> str:
    """The header of the column that a row's meaning is read from, if that is only for want of a better."""
    if record.form != "row":
        return ""
    table, layout = table_at(page, page.span(record)[0], record.kind)
    headers = [table.header[at] for at in layout.meaning]
    return next(
        (header for header in headers if not says(header, "role", "meaning", "person", "name", "full_name")), ""
    )


def _is_a_remark(page: Page, record: Record) -> bool:
    """Whether a row's meaning is no role. In the hot cache a column of notes stands in for one, and no other does."""
    header = _other_column(page, record)
    if header and record.tier == "hot" and not says(header, "context"):
        raise VaultError(
            f"The row at {record.file}:{record.line} has “{header}” where a role would be. Edit it by hand."
        )
    return bool(header) and record.tier != "hot"


def _is_correct(text: str, old: str, new: str) -> bool:
    """Whether a text has the new words, and the old only as a part of them. A respelling needs them as typed."""
    found = amend.whole_words(text, new)
    only_respells = key_of(new) in (key_of(old), key_of(text))
    has_new = any(words[0] == new for words in found) if only_respells else bool(found)
    return has_new and (not amend.whole_words(text, old) or bool(amend.whole_words(new, old)))


def _about(record: Record, name: str) -> str:
    return without_name(without_name(record.meaning, name), record.full_name or name)


def _stated(record: Record, group: str, name: str) -> str:
    """What a record says under a label. A person's row that has no such column gives their role as its meaning."""
    if group == "role" and record.form != "profile":
        return detail(record.details, group) or _about(record, name)
    return fields.stated(record, group)
