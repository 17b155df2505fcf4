"""Setting a profile's field: a different value is a question, and replacing it corrects the entry's rows too."""

import re

from vault_memory.draft import Draft
from vault_memory.edit import placement
from vault_memory.entries.entry import Entry, says_the_same
from vault_memory.errors import Conflict
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.read.fields import detail
from vault_memory.markdown.write import amend, profile_edits
from vault_memory.model import Record

LABELS = {"role": "Role", "affiliation": "Affiliation", "contact": "Email / contact", "status": "Status"}


def second_meaning(what: str, old: str, record: Record) -> Conflict:
    return Conflict(
        f"{what} is already “{one_line(old, 200)}” ({record.file}:{record.line}). To change it, add --replace."
    )


def set_field(draft: Draft, entry: Entry | None, file: str, group: str, value: str, replace: bool) -> None:
    records = entry.records if entry else []
    stated = [(record, text) for record in records if entry and (text := _stated(record, group, entry.name))]
    binding = [(record, text) for record, text in stated if record.form == "profile" or not (entry and entry.profile)]
    for record, text in binding[:1]:
        same = key_of(text) == key_of(value) or (record.form != "profile" and says_the_same(text, value))
        if not same and not replace:
            raise second_meaning(f"The {group} of {record.full_name or record.name}", text, record)
    if not any(record.form == "profile" and key_of(text) == key_of(value) for record, text in stated):
        profile_edits.set_field(draft.page(file), group, LABELS[group], value)
    old = next((text for record, text in binding if record.form == "profile"), "")
    for record in (record for record in records if replace and record.form != "profile"):
        if entry and (lost := _correct_row(draft, record, entry.name, group, old, value)):
            profile_edits.add_note(draft.page(file), "Notes", f"Was listed as: {lost}")


def _correct_row(draft: Draft, record: Record, name: str, group: str, old: str, new: str) -> str:
    """`old` is what the profile said. Returns any other words that had to make way."""
    page, stated = draft.page(record.file), _stated(record, group, name)
    text = stated or (_about(record, name) if group != "status" else "")
    has_old = amend.whole_words(text, old)
    if not text or (amend.whole_words(text, new) and (not has_old or amend.whole_words(new, old))):
        return ""
    if stated and amend.set_detail(page, record, LABELS[group], new):
        return "" if not old or says_the_same(old, stated) else stated
    if has_old:
        amend.replace_in_meaning(page, record, old, new)
    elif group == "role":  # the rest of the row is about other things, and a parenthesis is a remark
        first = re.split(r"[;,] |\. | — ", re.sub(r"^\([^()]*\),? *", "", stated))[0]
        if f"({stated})" not in record.meaning or record.tier == "hot":
            amend.replace_in_meaning(page, record, first, new)
            return "" if first == stated and not old else first
    return ""


def _about(record: Record, name: str) -> str:
    return placement.without_name(placement.without_name(record.meaning, name), record.full_name or name)


def _stated(record: Record, group: str, name: str) -> str:
    """What a record says under a label. A person's row that has no such column gives their role as its meaning."""
    if group == "role" and record.form != "profile":
        return detail(record.details, group) or _about(record, name)
    return detail(record.details, group)
