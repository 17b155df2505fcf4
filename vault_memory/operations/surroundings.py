"""An entry's brief for a view, which has room for all of it: open tasks, notes and mentions, none cut to fit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from vault_memory.briefing.belonging import Belonging, Found
from vault_memory.briefing.offers import offer_mentions, offer_notes, offer_tasks
from vault_memory.briefing.parts import Part
from vault_memory.entries.entry import Entry
from vault_memory.entries.lexicon import Lexicon
from vault_memory.markdown.formats.outline import NOTE, PROPERTY, TASK, TEXT
from vault_memory.memory import Memory
from vault_memory.model import HINTED, Match
from vault_memory.recall.checking import checking_notes
from vault_memory.resolve import choose, find, look_up


@dataclass
class Surroundings:
    """Each line comes with the words that name the entry in it."""

    tasks: list[tuple[Part, str]] = field(default_factory=list)  # open, by their due dates
    notes: list[tuple[Part, str]] = field(default_factory=list)  # not superseded, the latest first
    mentions: list[tuple[Part, str]] = field(default_factory=list)  # the latest first
    elsewhere: list[Match] = field(default_factory=list)  # what other vaults have under its name
    overruled_by: str = ""  # the one of those vaults whose answer is given, if any


def surroundings(memory: Memory, vault: str, entry: Entry, today: date, most: int) -> Surroundings:
    """At least the first `most` of each list, from every layer, less what the entry's own sources say.

    The caller has checked the notes of the entry's own `vault`, which is most of the time that this would take.
    """
    with memory.reading(notes=False) as indexes:
        others = [index for index in indexes if index.vault != vault]
        are_current = not others or checking_notes(others).result()
    with memory.reading(notes=not are_current) as indexes:
        own = [index for index in indexes if index.vault == vault]
        hits = (hit for key, _, spelling in entry.anchor.keys for hit in find(key, spelling, own))
        if not (hit := next((hit for hit in hits if hit.entry.id == entry.id), None)):
            return Surroundings()
        belonging = Belonging(hit, indexes)
        own_lines = sum(record.end - record.line + 1 for record in entry.records)
        said = belonging.lines([TEXT, PROPERTY], "", most + min(own_lines, most))
        return Surroundings(
            offer_tasks(belonging.lines([TASK], "", most), str(today)).parts,
            offer_notes(belonging.lines([NOTE], "", most)).parts,
            offer_mentions([one for one in said if one.vault != vault or not _is_its_own(one, entry)]).parts,
            *_in_other_vaults(entry.name, vault, indexes),
        )


def _in_other_vaults(name: str, vault: str, indexes: Sequence[Lexicon]) -> tuple[list[Match], str]:
    """Their entries of this name, and the vault that answers in the place of this one."""
    best, shadowed = choose([hit for hit in look_up(name, indexes) if hit.entry.kind != "note"])
    theirs = [hit for hit in best + shadowed if hit.lexicon.vault != vault and hit.strength <= HINTED]
    return [hit.match() for hit in theirs], theirs[0].lexicon.vault if theirs and theirs[0] in best else ""


def _is_its_own(found: Found, entry: Entry) -> bool:
    row = found.row
    return any(r.file == row.file and (r is entry.profile or r.line <= row.line <= r.end) for r in entry.records)
