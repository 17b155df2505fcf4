"""Forgetting an entry, one of its aliases, or a preference."""

import re

from vault_memory.draft import Draft
from vault_memory.edit import settings
from vault_memory.edit.leftovers import other_names, trash_what_is_under, trash_what_was_with
from vault_memory.edit.placement import declares, title_given
from vault_memory.edit.preferences import bullets_saying, places_saying
from vault_memory.edit.relink import mend_anchors
from vault_memory.edit.remarks import notes_left_under, remarks_on
from vault_memory.edit.trash import copy_to_trash
from vault_memory.edit.two_in_one import (
    mentions,
    refuse_a_mixed_entry,
    refuse_another_spelling,
    refuse_half_a_row,
    strangers,
)
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, Elsewhere, VaultError
from vault_memory.language.vocabulary import says
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.syntax.inline import COMMENT
from vault_memory.markdown.syntax.links import anchor_key, anchors
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.markdown.write import amend, profile_edits, removing
from vault_memory.model import Record

# What a bullet has besides the text that it is known by: a link's address, struck words, words after a note's id.
_UNREAD = rf"{COMMENT}|\]\(|\|[^|\[\]]*\]\]|~~| \^n-[0-9a-f]{{8}}\s+\S"


def forget(draft: Draft, name: str, alias: str | None = None) -> str:
    if not alias and not draft.exact(name) and (summary := _as_a_preference(draft, name)):
        return summary
    entry = draft.target(name)
    draft.subjects.append(entry)
    if alias:
        drop_alias(draft, entry, alias)
        return _without_alias(entry, alias) + trash_what_was_with(draft, entry, alias)
    refuse_another_spelling(entry, name)
    refuse_half_a_row(entry, name)
    refuse_a_mixed_entry(draft, entry)
    if staying := [*strangers(entry, name), *(row for row in mentions(entry) if not declares([row], name))]:
        entry = entry.without(staying)
    within = [record.name for record in _defined_within(draft, entry.profile)] if entry.profile else []
    also = f", with {len(within)} more that it defines: {', '.join(within[:5])}" if within else ""
    others = dict.fromkeys(other for record in entry.records for other in other_names(record, entry, name))
    told = [f" (also {', '.join(list(others)[:5])})" if others else "", trash_what_is_under(draft, entry, name)]
    told += [f"; its profile is in {file}{also}" for file in remove(draft, entry.records)]
    told += [f"; your note {record.file} stays" for record in entry.records if _is_an_own_note(record)]
    told += [f"; {record.name} stays in {record.file}, with a meaning of its own" for record in staying]
    remarks = remarks_on(draft.root, entry, draft.exact(entry.name, "person")) if entry.kind == "person" else {}
    told += [f"; your remarks stay in {file}" for file in remarks]
    told += [f"; a link to it in {file} now leads nowhere" for file in _linking_to_what_went(draft, entry)[:3]]
    title = title_given(entry, name)
    namesakes = _namesakes(draft, entry) if title == entry.name else []
    told += [f"; the name still means “{one_line(other.meaning, 60)}”" for other in namesakes[:1]]
    return f"Forgot {title}{''.join(told)}{draft.namesake_elsewhere(entry)}"


def _as_a_preference(draft: Draft, text: str) -> str:
    """Forget it, or raise where else it is. Returns the summary, or nothing if it is no preference."""
    others = [other for other in draft.others if not other.is_attached]
    if summary := _forget_preference(draft, text):
        having = (other.vault for other in others if bullets_saying(Draft(other), text))
        return summary + "".join(f"; the vault “{vault}” has it too" for vault in having)
    for other in others:
        if _forget_preference(Draft(other), text):
            raise Elsewhere("That preference", other.vault)
    if places := places_saying(draft, text):
        raise Conflict(f"That preference is at {places[0]}, outside the hot cache. Remove it by hand.")
    return ""


def _namesakes(draft: Draft, entry: Entry) -> list[Entry]:
    others = (other for other in draft.index.entries(key_of(entry.name)) if other.id != entry.id and other.meaning)
    return [other for other in others if other.kind != "note" and declares(other.records, entry.name)]


def _linking_to_what_went(draft: Draft, entry: Entry) -> list[str]:
    """The files that link to a profile, heading or block id that was the entry's."""
    linking = []
    for revision in (draft.revision(file) for file in {record.file for record in entry.records}):
        if revision.is_removed:
            links = draft.revisions().links_to(revision.file)
            linking += [file for file, _, _ in links if file != revision.file]
        elif gone := set(anchors(revision.removed)) - set(anchors(revision.after)):
            links = draft.revisions().links_to(revision.file)
            linking += [file for file, _, link in links if anchor_key(link.anchor) in gone]
    return sorted(set(linking))


def _without_alias(entry: Entry, alias: str) -> str:
    if _is_shown_by_links(entry, alias):
        return f"Dropped the alias {alias}, but {entry.name} answers to it while links in your notes show it"
    if entry.kind == "person" and key_of(alias) in key_of(entry.name).split():
        return f"Dropped the alias {alias}, but it is still a part of the name {entry.name}"
    return f"{entry.name} is no longer called {alias}"


def _is_shown_by_links(entry: Entry, name: str) -> bool:
    return any(key == key_of(name) for record in entry.records for key, _, _ in record.shown)


def _is_an_own_note(record: Record) -> bool:
    return record.own and record.form in ("profile", "note")


def _defined_within(draft: Draft, profile: Record) -> list[Record]:
    return [record for record in draft.index.records_in(profile.file) if record.form != "profile"]


def remove(draft: Draft, records: list[Record]) -> list[str]:
    """Take an entry's records out of their files, as the user asked, and its pin with them. Returns where profiles
    went. A note of the user's own stays as it is, and is only no entry any more."""
    trashed = []
    for record in records:
        draft.names.append(record.name)
        if _is_an_own_note(record):
            settings.set_forgotten(draft, record.file, forgotten=True)
        elif record.form == "profile":
            draft.names += [within.name for within in _defined_within(draft, record)]
            trashed.append(draft.trash(record.file, asked=True))
        else:
            removing.remove(draft.page(record.file), record, asked=True)
    settings.set_pinned(draft, records[0].name, records, "")
    return trashed


def drop_alias(draft: Draft, entry: Entry, alias: str) -> None:
    if key_of(alias) == key_of(entry.name):
        raise VaultError(f"{alias} is the entry's own name. Rename it, or forget it whole.")
    declaring = [record for record in entry.records if declares([record], alias)]
    if not declaring and _is_shown_by_links(entry, alias):
        raise VaultError(f"{alias} is the text of links to {entry.name} in your notes. Edit those by hand.")
    if not declaring:
        raise Conflict(f"{entry.name} has no alias {alias}. It has: {', '.join(entry.aliases) or 'none'}.")
    draft.subjects.append(entry)
    settings.pin_by_its_name(draft, alias, entry.name)
    draft.cautions += notes_left_under(draft, alias, entry)
    for record in declaring:
        _drop_from(draft, entry, record, alias)
        mend_anchors(draft, record.file)
    reread = draft.rereading()
    for record in declaring:
        before = draft.index.records_in(record.file)
        if _count_declaring(reread.get(record.file, before), alias) >= _count_declaring(before, alias):
            place = f"{record.file}:{record.line}"
            raise VaultError(f"{alias} is in a title, link or file name at {place}. Edit that by hand.")


def _drop_from(draft: Draft, entry: Entry, record: Record, alias: str) -> None:
    page = draft.page(record.file)
    if record.form == "profile":
        profile_edits.drop_alias(page, alias)
    elif any(key_of(name) != key_of(alias) for name in (record.name, *record.aliases)):
        amend.drop_name(page, record, alias)
    elif entry.profile and record.tier != "hot" and _is_about_the_name(record, entry):
        removing.remove(page, record, asked=True)
    else:
        page.given_up.append(alias)
        amend.replace_name(page, record, alias, entry.name)


def _is_about_the_name(record: Record, entry: Entry) -> bool:
    """Whether a row only says whose nickname it is, and perhaps remarks on that."""
    if key_of(record.meaning) == key_of(entry.name):
        return True
    has_only_remarks = all(says(label, "context", "person") for label in record.details)
    return record.tier == "glossary" and has_only_remarks and key_of(record.full_name) == key_of(entry.name)


def _count_declaring(records: list[Record], alias: str) -> int:
    return sum(declares([record], alias) for record in records)


def _forget_preference(draft: Draft, text: str) -> str:
    """Returns the summary, or nothing if there is no such preference."""
    found = bullets_saying(draft, text)
    told = [_remove_bullet(draft, page, pair) for page, pair in reversed(found)]
    told += [f"; {place} has it too" for place in places_saying(draft, found[0][1].text)[:3]] if found else []
    return f"Forgot the preference: {found[0][1].text}{''.join(told)}" if found else ""


def _remove_bullet(draft: Draft, page: Page, pair: Pair) -> str:
    own_end = pair.children[0].line - 1 if pair.children else pair.end
    return remove_lines(draft, page, "preference", pair.line, own_end, page.indented_until(pair.end, pair.indent + 2))


def remove_lines(draft: Draft, page: Page, name: str, first: int, own_end: int, last: int) -> str:
    """Remove a bullet, and trash what is under it up to `last`. Returns that in words.

    A team shares its trash, so what is one's own stays in place.
    """
    is_private = draft.is_only_yours(page.file)
    if last > own_end and is_private:
        if any(block.kind == "item" and block.line < first for block in page.section_at(first).blocks):
            raise Misread(f"the lines under {page.file}:{first} would pass to the bullet above, or to the team's trash")
        page.replace(first, own_end, [], asked=True)
        return "; the lines under it stay"
    removing.check_nothing_goes_on(page, first, last, f"line {first}")
    whole = page.between(first, last)
    has_more = last > own_end or (re.search(_UNREAD, whole) and not is_private)
    told = copy_to_trash(draft, name, [whole]) if has_more else ""
    page.replace(first, last, [], asked=True)
    return told
