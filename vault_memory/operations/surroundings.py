"""An entry's brief for a view, which has room for all of it: open tasks, notes and mentions, none cut to fit."""

from dataclasses import dataclass, field
from datetime import date

from vault_memory.briefing.belonging import Belonging, Found
from vault_memory.briefing.offers import offer_mentions, offer_notes, offer_tasks
from vault_memory.briefing.parts import Part
from vault_memory.entries.entry import Entry
from vault_memory.markdown.formats.outline import NOTE, PROPERTY, TASK, TEXT
from vault_memory.memory import Memory
from vault_memory.recall.checking import checking_notes
from vault_memory.resolve import find


@dataclass
class Surroundings:
    """Each line comes with the words that name the entry in it."""

    tasks: list[tuple[Part, str]] = field(default_factory=list)  # open, by their due dates
    notes: list[tuple[Part, str]] = field(default_factory=list)  # not superseded, the latest first
    mentions: list[tuple[Part, str]] = field(default_factory=list)  # the latest first


def surroundings(memory: Memory, entry: Entry, today: date, most: int) -> Surroundings:
    """At least the first `most` of each list, from every layer, less what the entry's own sources say.

    The caller has checked the notes of the entry's own vault, which is most of the time that this would take.
    """
    with memory.reading(notes=False) as indexes:
        are_current = len(indexes) == 1 or checking_notes(indexes[1:]).result()
    with memory.reading(notes=not are_current) as indexes:
        hits = (hit for key, _, spelling in entry.anchor.keys for hit in find(key, spelling, indexes[:1]))
        if not (hit := next((hit for hit in hits if hit.entry.id == entry.id), None)):
            return Surroundings()
        belonging, home = Belonging(hit, indexes), indexes[0].vault
        own_lines = sum(record.end - record.line + 1 for record in entry.records)
        said = belonging.lines([TEXT, PROPERTY], "", most + min(own_lines, most))
        return Surroundings(
            offer_tasks(belonging.lines([TASK], "", most), str(today)).parts,
            offer_notes(belonging.lines([NOTE], "", most)).parts,
            offer_mentions([one for one in said if one.vault != home or not _is_its_own(one, entry)]).parts,
        )


def _is_its_own(found: Found, entry: Entry) -> bool:
    row = found.row
    return any(r.file == row.file and (r is entry.profile or r.line <= row.line <= r.end) for r in entry.records)
