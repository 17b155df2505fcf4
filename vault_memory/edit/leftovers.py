"""What a forgotten entry or alias takes along that the user did not name. It is copied to the trash."""

import re

from vault_memory.draft import Draft
from vault_memory.edit.placement import declares
from vault_memory.edit.told import says_more_than
from vault_memory.edit.trash import copy_to_trash
from vault_memory.entries.entry import Entry, says_the_same
from vault_memory.language import people
from vault_memory.language.words import key_of
from vault_memory.markdown.syntax.inline import COMMENT
from vault_memory.markdown.syntax.pairs import may_hold_another_pair
from vault_memory.markdown.write.spans import locate
from vault_memory.model import Record

_MOST_COMPARED = 20  # records


def other_names(record: Record, entry: Entry, name: str) -> list[str]:
    """A row's names that may be another's, as one is in `Slack / Teams | chat` or in `Ilka, Renz | sales`."""
    if record.form in ("profile", "note") or (entry.profile and key_of(record.meaning) == key_of(entry.name)):
        return []
    others = [own for own in (record.name, *record.aliases) if key_of(own) not in (key_of(name), key_of(entry.name))]
    if record.kind == "term":
        return others
    profiles = [entry.profile] if entry.profile else []
    return [own for own in others if not (declares(profiles, own) or people.goes_by(entry.name, [own]))]


def _says_more_of_a_name(record: Record, entry: Entry) -> bool:
    """Whether a nickname has a remark, or a person's or project's name a definition, which may be of something else."""
    if record.kind == "person" and record.tier == "glossary":
        return "(" in record.meaning
    return record.kind == "term" != entry.kind and not says_the_same(record.meaning, entry.name)


def _may_be_a_namesake(record: Record, entry: Entry, defining: list[Record]) -> bool:
    """Whether it has no word in common with what another record of that name says."""
    own, *others = (_told(one, entry) for one in (record, *defining[:_MOST_COMPARED]))
    return bool(own) and any(words and own.isdisjoint(words) for words in others)


def _told(record: Record, entry: Entry) -> set[str]:
    return set(filter(str.isalnum, key_of(record.meaning).split())) - set(key_of(entry.name).split())


def trash_what_is_under(draft: Draft, entry: Entry, name: str) -> str:
    """Copy to the trash what has more lines under it, a comment or other names, or is no definition. Returns that in
    words."""
    blocks, asides = [], set(map(id, entry.asides))
    defining = [record for record in entry.records if id(record) not in asides]
    for record in entry.records:
        if record.form not in ("profile", "note") and not draft.is_only_yours(record.file):
            spans = locate(page := draft.page(record.file), record)
            whole = page.between(spans.first, spans.last)
            runs_on = record.form != "heading" and "\n" in whole.strip()
            has_a_body = record.form != "row" and page.between(spans.body, spans.last).strip()
            goes_on = any(may_hold_another_pair(page.read(span)) for span in spans.meaning)
            is_about_more = goes_on or other_names(record, entry, name) or _says_more_of_a_name(record, entry)
            is_about_another = id(record) in asides or _may_be_a_namesake(record, entry, defining)
            if re.search(f"{COMMENT}|<br", whole) or runs_on or has_a_body or is_about_more or is_about_another:
                blocks.append(whole)
    return copy_to_trash(draft, entry.name, blocks) if blocks else ""


def trash_what_was_with(draft: Draft, entry: Entry, alias: str) -> str:
    """Copy to the trash a link or remark that went with an alias. Returns that in words."""
    shared = {record.file for record in entry.records if not draft.is_only_yours(record.file)}
    gone = [text for file in sorted(shared) for text in draft.page(file).given_up]
    names = [alias, entry.name, entry.profile.handle if entry.profile else ""]
    more = [text for text in gone if re.search(r"[(（|]| # ", text) and says_more_than(text.replace("|", " "), names)]
    return copy_to_trash(draft, alias, more) if more else ""
