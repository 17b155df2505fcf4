"""Editing an entry's fields as a form shows them. Only a wording that the form showed is replaced."""

import re
from collections.abc import Mapping

from vault_memory.draft import Draft
from vault_memory.edit import remember, validate
from vault_memory.edit.shown import sure_name
from vault_memory.entries.entry import Entry
from vault_memory.errors import VaultError
from vault_memory.markdown.read.fields import detail
from vault_memory.markdown.syntax.inline import escape, plain, with_marks_of
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import amend, field_edits
from vault_memory.model import Record

FIELDS = {"person": ("role", "affiliation", "contact"), "project": ("status",), "term": ("meaning", "context")}
_MARKED = re.compile(
    r"\\.|(\[\[[^\[\]]+\]\]|\[[^\[\]]+\]\([^()]+\)|`[^`]+`|\*\*[^*]+\*\*|==[^=]+==|\*[^*\s][^*]*\*|\b_[^_]+_\b)"
)


def values(entry: Entry) -> dict[str, str]:
    """The fields as the deepest tier has them. A term's further wordings are `meaning-2` and so on."""
    if entry.kind == "term":
        meanings = {field: records[0].meaning for field, records in wordings(entry).items()}
        return meanings | {"context": _context(entry)}
    deep = entry.profile or next(iter(entry.in_tier("glossary")), entry.records[0])
    return {field: detail(deep.details, field) or detail(entry.details, field) for field in FIELDS[entry.kind]}


def wordings(entry: Entry) -> dict[str, list[Record]]:
    """For each field of a term's meaning, the rows that say it, whole or cut short."""
    alike: dict[str, list[Record]] = {}
    for record in _rows(entry):
        whole = next((meaning for meaning in alike if _is_cut_from(record.meaning, meaning)), record.meaning)
        alike.setdefault(whole, []).append(record)
    return {f"meaning-{at}" if at > 1 else "meaning": records for at, records in enumerate(alike.values(), 1)}


def _rows(entry: Entry) -> list[Record]:
    """A term's records but its notes, the hot ones last."""
    rows = (record for record in entry.records if record.form not in ("profile", "note"))
    return sorted(rows, key=lambda record: record.tier == "hot")


def _is_cut_from(short: str, whole: str) -> bool:
    return short.endswith("…") and whole.startswith(short[:-1])


def _context(entry: Entry) -> str:
    return next(filter(None, (detail(record.details, "context") for record in _rows(entry))), "")


def edit_fields(draft: Draft, entry: Entry, typed: Mapping[str, str], note: str = "") -> str:
    """Set the fields that differ from `values`, and add a line to the profile. Returns the summary."""
    now = values(entry)
    changed = {field: tidy(typed[field]) for field in now if field in typed and tidy(typed[field]) != tidy(now[field])}
    if emptied := next((field for field, value in changed.items() if not value), None):
        raise VaultError(f"The {emptied.partition('-')[0]} cannot be emptied here. Edit the text of its source.")
    if entry.kind == "term":
        _edit_term(draft, entry, changed)
    elif changed or note.strip():
        _edit_profile(draft, entry, changed, note.strip() or None)
    return f"Edited {entry.name}"


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _edit_term(draft: Draft, entry: Entry, changed: dict[str, str]) -> None:
    for field, records in wordings(entry).items():
        for record in records if field in changed else ():
            _reword(draft.page(record.file), record, validate.text(changed[field], "meaning"))
    if "context" in changed:
        _set_context(draft, entry, validate.text(changed["context"], "context"))


def _reword(page: Page, record: Record, meaning: str) -> None:
    old = amend.meaning_of(page, record)
    amend.set_meaning(page, record, meaning)
    amend.rewrite_meaning(page, record, lambda _: remarked(old, meaning))


def _set_context(draft: Draft, entry: Entry, context: str) -> None:
    """In the rows that have a place for it and say nothing else there, or else behind the deepest meaning."""
    rows = [record for record in _rows(entry) if detail(record.details, "context") in ("", _context(entry))]
    placed = [record for record in rows if amend.set_detail(draft.page(record.file), record, "Context", context)]
    if rows and not placed:
        amend.rewrite_meaning(draft.page(rows[0].file), rows[0], lambda meaning: f"{meaning} ({escape(context)})")


def _edit_profile(draft: Draft, entry: Entry, changed: dict[str, str], note: str | None) -> None:
    page = draft.page(entry.profile.file) if entry.profile else Page("")
    old = {group: field.markdown for group in changed for field in field_edits.own_fields(page, group) if field.span}
    name = sure_name(draft, entry)
    if entry.kind == "project":
        remember.project(draft, name, status=changed.get("status"), note=note, replace=True)
    else:
        role, affiliation, contact = map(changed.get, FIELDS["person"])
        remember.person(draft, name, role=role, affiliation=affiliation, contact=contact, note=note, replace=True)
    for group, markdown in old.items():
        for field in field_edits.own_fields(page, group):
            if field.span:
                amend.write(page, field.span, remarked(markdown, changed[group]), in_row=field.in_row)


def remarked(old: str, text: str) -> str:
    """Markdown for a text that replaces other Markdown. Words that stay keep their link, emphasis or code marks."""
    pieces, rest = [], escape(text)
    for marked in filter(None, _MARKED.findall(old)):
        words = escape(plain(marked))
        if words and (found := re.search(rf"(?<![\w\\]){re.escape(words)}(?!\w)", rest)):
            pieces += [rest[: found.start()], marked]
            rest = rest[found.end() :]
    markdown = "".join([*pieces, rest])
    return with_marks_of(old, markdown if plain(markdown) == plain(escape(text)) else escape(text))
