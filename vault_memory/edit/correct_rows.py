"""Correcting what a person's or project's rows say, once a field of its profile is replaced."""

import re
from functools import partial

from vault_memory.draft import Draft
from vault_memory.edit.stating import goes_on_about_another, places_stating
from vault_memory.entries.entry import Entry
from vault_memory.errors import VaultError
from vault_memory.language.contact import likes_of, sort_of
from vault_memory.language.people import goes_by, is_given_name
from vault_memory.language.vocabulary import STATUSES, has, says
from vault_memory.language.words import key_of, without_name
from vault_memory.markdown.read import fields
from vault_memory.markdown.read.fields import detail
from vault_memory.markdown.syntax.inline import escape, hides_an_address, shown, without_marks
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import amend, profile_edits, profile_fields
from vault_memory.markdown.write.captions import captions
from vault_memory.markdown.write.moving import Move, on_one_line
from vault_memory.markdown.write.spans import table_at
from vault_memory.model import Record

LABELS = {"role": "Role", "affiliation": "Affiliation", "contact": "Email / contact", "status": "Status"}
LONGEST_VALUE = 4  # words; a section with more may say something else too
_RANK_AND_FIELD = re.compile(  # "VP, Sales" is one title
    r"(?:(?:Senior|Sr\.?) )?(?:[SEA]?VP|Vice President|Director|Head|Manager|Lead), [A-Z][\w&]*(?: (?:[A-Z&][\w&]*))*"
)
_CLAUSE = re.compile(r"(?:\([^()]*\)|(?![;,.] | [—|·] ).)+")


def correct_rows(draft: Draft, entry: Entry, profile: Page, group: str, old: str, new: str) -> None:
    for record in (record for record in entry.records if record.form != "profile"):
        if _is_about_something_else(record, entry, group, old):
            continue
        page = draft.page(record.file)
        earlier = len(page.given_up)
        lost = _correct_row(draft, record, entry.name, group, old, new)
        has_kept_links = _keep_links(Move(page, profile, draft.exists), page.given_up[earlier:])
        if group == "status":
            headings = map(shown, captions(page, page.span(record)[0]))
            draft.left += [text for text in headings if says(text, *STATUSES) and key_of(new) not in key_of(text)]
        if group == "contact":
            _correct_other_contacts(draft, record, new)
        if group == "status" and not old and re.fullmatch(r"\w+( \w+)?", lost):  # "on hold" says no more than that
            draft.replaced.append(lost)
        elif lost:
            draft.replaced += [] if old else [lost]
            if not has_kept_links:
                profile_edits.add_note(profile, "Notes", f"Was listed as: {lost}")


def _keep_links(move: Move, given_up: list[str]) -> bool:
    """Have the profile keep, as typed, what a row gave up with a link in it. Returns whether there was any."""
    linking = [text for text in given_up if hides_an_address(text)]
    for markdown in linking:
        moved = move.text(on_one_line(without_marks(markdown)).replace("\\|", "|"))
        if moved not in move.target.text:
            profile_edits.add_bullet(move.target, "Notes", f"Was listed as: {moved}")
    move.finish()
    return bool(linking)


def _correct_other_contacts(draft: Draft, record: Record, new: str) -> None:
    """A row's one column for numbers is corrected. Whose any other address in it is, only the user can tell."""
    page = draft.page(record.file)
    phones = [(label, text) for label, text in record.details.items() if says(label, "phone")]
    if sort_of(new) == "number" and len(phones) == 1:
        label, old = phones[0]
        if likes_of(new, old) == [old] and amend.set_detail(page, record, label, new):
            draft.replaced.append(old)
    draft.left += likes_of(new, shown(page.what_is_left_of(record)))


def _is_about_something_else(record: Record, entry: Entry, group: str, old: str) -> bool:
    """Context also lists people by their holidays, and projects by their audits. A line there is corrected if it has
    the old words, names a job, or is all that is known."""
    is_a_nicknames = record.tier == "glossary" and bool(amend.whole_words(record.meaning, entry.name))
    if group == "role" and is_a_nicknames and amend.whole_words(_about(record, entry.name), entry.name):
        return not amend.whole_words(record.meaning, old)  # "short for Ann Lee"
    if group == "role" and record.tier == "glossary" and old and _about(record, entry.name) != record.meaning:
        said = stated_in(record, group, entry.name)  # after the name in a nickname's row: "never to his face"
        return not (amend.whole_words(said, old) or has(said, "job"))
    if record.tier != "context" or all(other.tier == "context" for other in entry.records):
        return False
    said = stated_in(record, group, entry.name) or record.meaning
    if group == "role":
        return not (amend.whole_words(said, old) or has(_leading_role(said, said), "job"))
    return bool(old) and not amend.whole_words(said, old)


def _correct_row(draft: Draft, record: Record, name: str, group: str, old: str, new: str) -> str:
    """`old` is what the profile said. Returns any other words that had to make way."""
    page, stated = draft.page(record.file), stated_in(record, group, name)
    if group == "status" and not stated and not old:
        stated = _status_in(record.meaning)
    find = partial(places_stating, group)
    text = stated or (_about(record, name) if group != "status" or find(record.meaning, old) else "")
    if not text:
        has_the_old = group == "status" and amend.whole_words(record.meaning, old) and new not in record.meaning
        draft.left += [record.meaning] if has_the_old else []
        return ""
    if _is_correct(text, old, new):
        return ""
    if group == "contact" and profile_fields.would_lose_an_address(_label_of(record, stated), stated, new):
        return ""
    if stated and amend.set_detail(page, record, LABELS[group], new):
        return "" if amend.whole_words(old, stated) else stated
    if find(record.meaning, old) and not (group == "role" and _is_dated(record.meaning, old)):
        amend.replace_in_meaning(page, record, old, new, find)
    elif group == "affiliation" and amend.whole_words(text, old):
        draft.left.append(text)
    elif group == "status" and amend.whole_words(record.meaning, stated):
        return _replace_words(draft, record, stated, new)
    elif group == "role" and not _is_a_remark(page, record):
        return _replace_leading_role(draft, record, stated, old, new)
    return ""


def _is_dated(meaning: str, role: str) -> bool:
    """As in "Designer at Acme since 2019", which would not be true of another role."""
    return re.match(rf"(?i){re.escape(role)} [^,;.()]*\b(?:since|until|from \d)", meaning) is not None


def _status_in(meaning: str) -> str:
    clause = fields.labelled_status(meaning) or fields.status_among_clauses(meaning)
    return clause if places_stating("status", meaning, clause) else ""


def _replace_words(draft: Draft, record: Record, old: str, new: str) -> str:
    """Returns them if they made way. If not, the new ones stand ahead of them, and the reply says so."""
    if amend.replace_in_meaning(draft.page(record.file), record, old, new):
        return old
    draft.left.append(old)
    return ""


def _replace_leading_role(draft: Draft, record: Record, stated: str, old: str, new: str) -> str:
    """Returns the words that made way, unless they were just the job that was to be replaced."""
    page = draft.page(record.file)
    first = _leading_role(stated, amend.meaning_of(page, record))
    is_a_name = is_given_name(first.partition(" ")[0]) and goes_by(first.partition(",")[0], [record.name])
    if (" " in first or is_a_name) and not has(first.partition(",")[0] if is_a_name else first, "job"):
        # As in "on leave until May, designer", or "Samuel, designer".
        jobs = (clause for clause in re.split("[,;] ", stated) if says(clause, "job") and "(" not in clause)
        first = next((job for job in jobs if is_a_name or places_stating("role", stated, job)), first)
    if amend.whole_words(stated, old) and not amend.whole_words(first, old) and not has(first, "job"):
        amend.extend_meaning(page, record, escape(new), ahead=True)  # "My sister" is no role
        draft.left.append(stated)
    elif re.fullmatch(r"\S+@\S+", first):
        amend.extend_meaning(page, record, escape(new), ahead=True)
    elif f"({stated})" not in record.meaning or record.tier == "hot":
        if not _replace_words(draft, record, first, new):
            return ""
        is_one_clause = "(" not in first and (", " not in first or _RANK_AND_FIELD.fullmatch(first))
        is_brief = len(first.split()) <= LONGEST_VALUE and is_one_clause
        is_only_a_job = first == stated and has(first, "job") and is_brief
        return "" if is_only_a_job and not old and not _other_column(page, record) else first
    else:
        draft.left.append(stated)
    return ""


def _label_of(record: Record, text: str) -> str:
    return next((label for label, own in record.details.items() if own == text), "")


def _leading_role(stated: str, markdown: str) -> str:
    """The rest of a row is about other things, as is a line that opens with a capital. A parenthesis is a remark."""
    first_line = shown(re.split(r"\n\s*(?=[A-Z][a-z])", markdown)[0])
    text = re.sub(r"^\([^()]*\),? *", "", first_line if stated.startswith(first_line) else stated)
    clause = _RANK_AND_FIELD.match(text) or _CLAUSE.match(text)
    if clause and goes_on_about_another(text[: clause.end() + 2]):  # "Assistant to Di Fox, CFO"
        clause = _CLAUSE.match(text, clause.end() + 2) or clause
    return text[: clause.end()] if clause else text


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


def stated_in(record: Record, group: str, name: str) -> str:
    """What a record says under a label. A person's row that has no such column gives their role as its meaning."""
    if group == "role" and record.form != "profile":
        return detail(record.details, group) or _about(record, name)
    return fields.stated(record, group)
