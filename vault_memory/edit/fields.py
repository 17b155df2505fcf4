"""Editing an entry's fields as a form shows them. Only a wording that the form showed is replaced."""

from collections.abc import Mapping

from vault_memory.draft import Draft
from vault_memory.edit import remember, validate
from vault_memory.edit.description import redescribe
from vault_memory.edit.placement import LONGEST_HOT_MEANING
from vault_memory.edit.shown import sure_name
from vault_memory.entries.entry import Entry
from vault_memory.errors import VaultError
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.read.fields import detail
from vault_memory.markdown.syntax.inline import escape
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import amend, profile_fields
from vault_memory.markdown.write.remarking import remarked
from vault_memory.model import Record

FIELDS = {"person": ("role", "affiliation", "contact"), "project": ("status",), "term": ("meaning", "context")}


def values(entry: Entry) -> dict[str, str]:
    """The fields as the deepest tier has them. The further wordings of a term or project are `meaning-2` and so on."""
    meanings = {field: records[0].meaning for field, records in wordings(entry).items()}
    if entry.kind == "term":
        return meanings | {"context": _context(entry)}
    deep = entry.profile or next(iter(entry.in_tier("glossary")), entry.records[0])
    stated = {field: detail(deep.details, field) or detail(entry.details, field) for field in FIELDS[entry.kind]}
    return (meanings or {"meaning": ""}) | stated if entry.kind == "project" else stated


def wordings(entry: Entry) -> dict[str, list[Record]]:
    """For each field of a meaning, the records that say it, whole or cut short. A person's meaning is their role."""
    alike: dict[str, list[Record]] = {}
    for record in {"term": _rows, "project": _describing}[entry.kind](entry) if entry.kind != "person" else ():
        whole = next((meaning for meaning in alike if _is_cut_from(record.meaning, meaning)), record.meaning)
        alike.setdefault(whole, []).append(record)
    return {f"meaning-{at}" if at > 1 else "meaning": records for at, records in enumerate(alike.values(), 1)}


def _rows(entry: Entry) -> list[Record]:
    """An entry's records but its notes, the hot ones last."""
    rows = (record for record in entry.records if record.form not in ("profile", "note"))
    return sorted(rows, key=lambda record: record.tier == "hot")


def _describing(project: Entry) -> list[Record]:
    """Its profile and rows, less those that only lead from a codename to it."""
    records = [*([project.profile] if project.profile else []), *_rows(project)]
    return [record for record in records if key_of(record.meaning) not in ("", key_of(project.name))]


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
    for field, records in wordings(entry).items():
        for record in records if field in changed else ():
            _reword(draft.page(record.file), record, validate.text(changed[field], "meaning"))
        changed.pop(field, None)
    if "context" in changed:
        _set_context(draft, entry, validate.text(changed["context"], "context"))
    elif entry.kind != "term" and (changed or note.strip()):
        _edit_profile(draft, entry, changed, note.strip() or None)
    return f"Edited {entry.name}"


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _reword(page: Page, record: Record, meaning: str) -> None:
    if record.form == "profile":
        redescribe(page, record, meaning)
        return
    if record.meaning.endswith("…") and record.tier == "hot":
        meaning = one_line(meaning, LONGEST_HOT_MEANING)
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
    groups = [group for group in FIELDS[entry.kind] if group in changed]
    old = {group: field.markdown for group in groups for field in profile_fields.own_fields(page, group) if field.span}
    name = sure_name(draft, entry)
    if entry.kind == "project":
        status, background = changed.get("status"), changed.get("meaning")
        remember.project(draft, name, status=status, background=background, note=note, replace=True)
    else:
        role, affiliation, contact = map(changed.get, FIELDS["person"])
        remember.person(draft, name, role=role, affiliation=affiliation, contact=contact, note=note, replace=True)
    for group, markdown in old.items():
        for field in profile_fields.from_the_bottom(profile_fields.own_fields(page, group)):
            if field.span:
                amend.write(page, field.span, remarked(markdown, changed[group]), in_row=field.in_row)
