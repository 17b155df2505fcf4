"""Finding the term that is being remembered, and bringing its records up to date."""

import re

from vault_memory.draft import Draft
from vault_memory.edit import placement
from vault_memory.edit.adopt import adopt
from vault_memory.edit.correct import second_meaning
from vault_memory.edit.relink import mend_anchors
from vault_memory.edit.trash import copy_to_trash
from vault_memory.edit.two_in_one import refuse_a_mixed_entry, refuse_a_shared_row, refuse_another_spelling, strangers
from vault_memory.entries.entry import Entry, says_the_same
from vault_memory.entries.namesakes import are_two_symbols
from vault_memory.errors import Conflict, Step
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.formats.fact_lines import differ_in_accents
from vault_memory.markdown.read.fields import detail
from vault_memory.markdown.read.tables import guessed_column, says_what_it_is
from vault_memory.markdown.syntax.inline import escape, hides_an_address, is_struck_out, shown
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.syntax.pairs import further_key, may_hold_another_pair
from vault_memory.markdown.write import amend, field_edits, profile_edits, removing
from vault_memory.markdown.write.moving import on_one_line
from vault_memory.markdown.write.open_rows import fill_open_row
from vault_memory.markdown.write.own_words import says_just
from vault_memory.markdown.write.rows import Row, add_row
from vault_memory.markdown.write.spans import locate, table_at
from vault_memory.model import Record

_EDITABLE = ("row", "bullet", "paragraph", "heading")


def existing(draft: Draft, row: Row, *, replace: bool) -> Entry | None:
    """The term of this name, if any. Of several, `replace` keeps the one with this meaning and removes the others."""
    named = draft.exact(row.name, "term")
    if not named:
        _refuse_another_kind(draft, row.name)
    found = [entry for entry in named if any(_defines(record, row.name) for record in entry.records)]
    if not found:
        return adopt(draft, "term", row.name)
    if all(_is_another_word(entry, row) for entry in found):
        if replace:
            raise Conflict(f"There is only {found[0].name}. Give that spelling to correct it, or add {row.name} anew.")
        return None
    alike = [entry for entry in found if _has_the_meaning(entry, row)]
    if not alike:
        return draft.target(row.name, "term")
    if replace:
        _remove_rows(draft, [entry for entry in found if entry not in alike], row.name)
    return alike[0]


def _is_another_word(entry: Entry, row: Row) -> bool:
    """Whether a spelling with another meaning makes another term, as MW beside mW."""
    spellings = [name for name in (entry.name, *entry.aliases) if key_of(name) == key_of(row.name)]
    are_symbols = all(are_two_symbols(row.name, name) for name in spellings)
    return are_symbols and bool(spellings) and not _has_the_meaning(entry, row)


def _refuse_another_kind(draft: Draft, name: str) -> None:
    for other in draft.exact(name, "person", "project"):
        if name in (other.name, *other.aliases):
            raise Conflict(f"{name} is already the {other.kind} {other.name}.", Step.OTHER_KIND, kind=other.kind)


def _remove_rows(draft: Draft, entries: list[Entry], name: str) -> None:
    draft.subjects += entries
    for record in (record for entry in entries for record in entry.records):
        if record.form != "profile" and record.name == name and not record.aliases:
            removing.remove(draft.page(record.file), record, asked=True)


def _defines(record: Record, name: str) -> bool:
    """`TCP/IP` answers to IP, but a new meaning for IP is not about it."""
    if record.form == "profile":
        return record.own
    return key_of(name) not in map(key_of, record.hints)


def _has_the_meaning(entry: Entry, row: Row) -> bool:
    return any(_tells(record, row) for record in entry.records)


def _tells(record: Record, row: Row) -> bool:
    """Whether a record has this meaning, perhaps with its context behind it or cut short in the hot cache."""
    theirs, ours = one_line(record.meaning), one_line(row.meaning).removesuffix(".")
    if theirs.endswith("…") and says_just(ours[: len(theirs) - 1], theirs[:-1]):
        return True
    if record.own and record.form == "profile" and one_line(record.meaning).removesuffix(".").endswith(f" — {ours}"):
        return True  # behind the rest of its note's title
    has_context = theirs[len(ours) :].lstrip(".").startswith(" (") and theirs.endswith(")")
    return says_just(theirs[: len(ours)] if has_context else theirs, ours)


def trash_further_lines(draft: Draft, entry: Entry, row: Row) -> str:
    """A meaning that is to be replaced may take a link, or words about something else. Returns where they go."""
    rows = (record for record in _defining_rows(draft, entry, row.name) if record.form in _EDITABLE)
    going = [record for record in rows if not _tells(record, row) and not draft.is_only_yours(record.file)]
    texts = [amend.meaning_of(draft.page(record.file), record) for record in going]
    running_on = [f"{entry.name}: {text}" for text in texts if _may_say_more(text)]
    more = (record for record in going if _takes_two_cells(draft, record, row) or _may_be_anothers(record, entry))
    running_on += [draft.page(record.file)[record.line] for record in more]
    sections = (record for record in going if record.form == "heading" and record.tier == "context")
    running_on += [draft.page(record.file).what_is_left_of(record) for record in sections]
    return copy_to_trash(draft, entry.name, running_on) if running_on else ""


def _may_say_more(meaning: str) -> bool:
    return bool(re.search(r"\n|<br", meaning)) or hides_an_address(meaning) or may_hold_another_pair(meaning)


def _may_be_anothers(record: Record, entry: Entry) -> bool:
    """Whether a part of its meaning may be that of its other name, or all of it that of a namesake."""
    if record.aliases and re.search("[,;] | (?:and|or) |/", record.meaning):
        return True
    return bool(record.meaning) and not Entry(entry.records[:1]).has_a_word_of(record.meaning)


def _takes_two_cells(draft: Draft, record: Record, row: Row) -> bool:
    page = draft.page(record.file)
    filled = [span for span in locate(page, record).meaning if page.read(span)]
    return len(filled) > 1 and not amend.respelled_cell(page, record, row.meaning)


def update(draft: Draft, entry: Entry, row: Row, *, replace: bool) -> Record | None:
    """Write what is new into each of a term's records. Returns the one in deep storage, if any."""
    if entry.meaning and not replace and not _has_the_meaning(entry, row):
        is_accented = differ_in_accents(entry.name, row.name)  # papa is not papá
        raise second_meaning(entry.name if is_accented else row.name, entry.meaning, entry.records[0])
    if replace:
        refuse_another_spelling(entry, row.name)
        refuse_a_mixed_entry(draft, entry)
        draft.left += [aside.meaning for aside in entry.asides if not _tells(aside, row)][:2]
        draft.left += [datum.meaning for datum in _data_rows(draft, entry) if not _tells(datum, row)][:2]
    rows = _defining_rows(draft, entry, row.name)
    for record in rows:
        _update_row(draft, record, row, replace)
    deep = next((record for record in rows if record.tier != "hot"), None)
    if note := next((record for record in entry.records if record.form == "profile" and record.own), None):
        _update_note(draft, note, row, replace, has_a_row=bool(deep))
    return deep or note


def _data_rows(draft: Draft, entry: Entry) -> list[Record]:
    """Its rows in context whose cell is read as a meaning for want of one, as an address or a price is."""
    found = []
    for record in (record for record in entry.in_tier("context") if record.form == "row" and record.meaning):
        table, layout = table_at(page := draft.page(record.file), page.span(record)[0], "term")
        if not any(says_what_it_is(table.header[at]) for at in layout.meaning):
            found.append(record)
    return found


def _defining_rows(draft: Draft, entry: Entry, name: str) -> list[Record]:
    others = set(map(id, [*entry.asides, *strangers(entry, name), *_data_rows(draft, entry)]))
    return [record for record in entry.records if record.form != "profile" and id(record) not in others]


def _update_row(draft: Draft, record: Record, row: Row, replace: bool) -> None:
    page = draft.page(record.file)
    wordings = (row.meaning, f"{row.meaning} ({row.details.get('Context')})")
    is_cut_short = record.meaning.endswith("…") and row.meaning.startswith(record.meaning[:-1])
    differs = record.meaning not in wordings and not is_cut_short
    reworded = replace and (differs or is_struck_out(amend.meaning_of(page, record)))
    if is_struck_out(amend.meaning_of(page, record)) and not replace:
        raise Conflict(f"The meaning of {row.name} is struck out ({record.file}:{record.line}).", Step.REPLACE)
    if reworded and record.form != "row" and (other := further_key(record.meaning)):
        raise Misread(f"{row.name} in {record.file} shares its line with {other}")
    if reworded:
        refuse_a_shared_row(record)
        _refuse_a_guessed_column(page, record)
        if (spans := locate(page, record)).form != "heading":
            removing.check_no_ditto(page, spans.first, spans.last, f"{row.name} in {record.file}")
        earlier = len(page.given_up)
        amend.set_meaning(page, record, row.meaning)
        is_partly_kept = amend.meaning_of(page, record).count(" — ") > row.meaning.count(" — ")  # in a second cell
        if record.meaning and any(page.given_up[earlier:]) and not is_partly_kept:
            draft.replaced.append(record.meaning)
    amend.add_names(page, record, [alias for alias in row.aliases if not placement.declares([record], alias)])
    mend_anchors(draft, record.file)
    if context := row.details.get("Context"):
        _update_context(draft, record, row.name, context, replace=replace, reworded=reworded)


def _refuse_a_guessed_column(page: Page, record: Record) -> None:
    if record.form == "row" and (header := guessed_column(*table_at(page, page.span(record)[0], "term"), "term")):
        raise Misread(f"the row at {record.file}:{record.line} has “{header}” where a meaning would be")


def _update_context(draft: Draft, record: Record, name: str, context: str, *, replace: bool, reworded: bool) -> None:
    page, old = draft.page(record.file), detail(record.details, "context")
    is_in_notes = record.form == "row" and not any(re.match("[ck]ontex", key_of(label)) for label in record.details)
    if context == old or (says_just(context, old) and not replace) or (is_in_notes and context in old.split("; ")):
        return
    if not old and not reworded and amend.whole_words(record.meaning, context):
        return
    if old and not replace:
        raise second_meaning(f"The context of {name}", old, record)
    if old and is_in_notes:
        amend.extend_detail(page, record, "Context", escape(context))  # a column of notes holds more than contexts
    elif amend.set_detail(page, record, "Context", context):
        draft.replaced += [old] if old else []
    elif record.tier != "hot":
        amend.rewrite_meaning(page, record, lambda meaning: f"{meaning} ({escape(context)})")


def _update_note(draft: Draft, note: Record, row: Row, replace: bool, *, has_a_row: bool) -> None:
    """The user's own note on a term. A new meaning becomes its description, so its text stays as it is."""
    page = draft.page(note.file)
    lacks_one = not note.meaning and not has_a_row
    if lacks_one or (replace and note.meaning and not _tells(note, row)):
        old = field_edits.set_description(page, row.meaning)
        old = "" if shown(old) == one_line(row.meaning) else old
        described = old if note.meaning.endswith(f" — {old}") else note.meaning
        draft.replaced += [described] if old and described else []
        if old and (old != described or has_a_row):  # the user was shown only its first sentence, or the row
            profile_edits.add_bullet(page, "Notes", f"Was described as: {on_one_line(old)}")
    if not has_a_row:
        names = [alias for alias in row.aliases if not placement.declares([note], alias)]
        profile_edits.add_aliases(page, "Also known as", names)
        if context := row.details.get("Context"):
            profile_edits.add_note(page, "Notes", context)


def what_is_read(draft: Draft, entry: Entry, row: Row) -> str:
    """In words, what look-ups give of a note's new description, if that is not all of it."""
    note = next((record for record in entry.records if record.form == "profile" and record.own), None)
    if not note or "meaning" not in draft.page(note.file).fields:
        return ""
    read = draft.reread_profile(note.file)
    if not read or _tells(read, row) or (not read.meaning and len(entry.records) > 1):
        return ""
    if read.meaning and read.meaning == note.meaning and not says_the_same(read.meaning, row.meaning):
        cause = "a description with an address or a long number, or of nothing but a link, is passed over"
        raise Misread(f"{note.file} would still be read as “{one_line(read.meaning, 80)}”, since {cause}")
    part = f"only “{read.meaning}”" if read.meaning else "nothing"
    return f"; of its description, prompts get {part}"


def add_deep_row(draft: Draft, row: Row) -> Record:
    page = placement.glossary(draft)
    if filled := fill_open_row(page, row):
        _update_row(draft, filled, row, replace=False)
        return filled
    for section in page.document.sections:
        if section.level > 1 and section.title == row.name and [b.kind for b in section.blocks[:1]] == ["paragraph"]:
            raise Misread(f"{row.name} is there already, at {page.file}:{section.line}, in a form that is not read")
    return add_row(page, row, hot=False)


def add_hot_row(draft: Draft, row: Row, entry: Entry | None) -> None:
    is_short = len(row.meaning) <= placement.LONGEST_HOT_MEANING
    short = row.meaning if is_short else one_line(row.meaning, placement.LONGEST_HOT_MEANING)
    warnings = placement.warnings_of(draft, entry, short) if entry else {}
    placement.add_hot_row(draft, Row("term", row.name, short, row.aliases, warnings, extras=row.details))
