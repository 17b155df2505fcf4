"""A brief: what somebody needs to know about one entry, in one short answer."""

import threading
from collections import Counter
from datetime import date
from heapq import nlargest
from itertools import islice
from typing import Any

from vault_memory.briefing.belonging import Belonging, Found
from vault_memory.briefing.fitting import MOST, fitted
from vault_memory.briefing.offers import offer_facts, offer_mentions, offer_notes, offer_related, offer_tasks
from vault_memory.briefing.parts import Brief
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, VaultError
from vault_memory.language.vocabulary import gives_names, says
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import holds
from vault_memory.markdown.formats.outline import NOTE, PROPERTY, TASK, TEXT
from vault_memory.markdown.syntax.inline import plain
from vault_memory.memory import MAX_TERM, Memory
from vault_memory.recall.checking import checking_notes
from vault_memory.recall.facts import Fact, as_day, as_fact, own_files
from vault_memory.resolve import Hit, choose, look_up, resolve
from vault_memory.store.caches.index import Index
from vault_memory.store.caches.stated import Stated, StatedFacts
from vault_memory.store.layers import moved

_LINES_FOR_RELATED = 15  # the latest of each list

_lock = threading.Lock()  # one brief at a time, since they share connections


def brief(memory: Memory, name: str, *, today: date, since: str | None = None) -> Brief:
    """Doubt about the name is a `Conflict`. `since` limits notes and mentions; what is open or true is always told."""
    if not name.strip() or len(name) > MAX_TERM:
        raise VaultError(f"A name has 1 to {MAX_TERM} characters. For a question, use search.")
    first_day = str(as_day(since, today)) if since else ""
    with _lock:
        with memory.reading(notes=False) as indexes:
            are_current = checking_notes(indexes)
            best = choose(look_up(name, indexes))[0]
            is_warm = len(best) == 1 and all(index.digest("note") is not None for index in indexes)
            found = _brief(best[0], indexes, str(today), first_day) if is_warm else None
        if found and are_current.result():
            return found
        with memory.reading() as indexes:
            best = choose(look_up(name, indexes))[0]
            if len(best) != 1:
                raise Conflict(str(resolve(name, indexes).question))
            return _brief(best[0], indexes, str(today), first_day)


def _brief(hit: Hit, indexes: list[Index], today: str, since: str) -> Brief:
    belonging = Belonging(hit, indexes)
    facts = _facts(belonging, hit, indexes, today)
    tasks = belonging.lines([TASK], "", MOST["tasks"] + 1)
    notes = belonging.lines([NOTE], since, MOST["notes"] + 1)
    told = {(fact.file, fact.line) for fact in facts} | _definitions(hit.entry)
    mentions = [
        one
        for one in belonging.lines([TEXT, PROPERTY], since, MOST["mentions"] + 1)
        if (one.row.file, one.row.line) not in told and not _is_in_the_head(one, hit.entry)
    ]
    offers = {
        "tasks": offer_tasks(tasks, today),
        "mentions": offer_mentions(mentions),
        "facts": offer_facts(facts),
        "notes": offer_notes(notes),
        "related": offer_related(_connected(belonging, indexes, facts, [tasks, notes, mentions])),
    }
    shown: dict[str, Any] = fitted(offers)
    cut = [name for name in MOST if len(shown[name]) < len(offers[name].parts)]
    warnings = [f"{problem.file}: {problem.message}" for problem in belonging.unread()]
    return Brief(hit.match(), cut=cut, warnings=[*moved().values(), *warnings], **shown)


def _definitions(entry: Entry) -> set[tuple[str, int]]:
    """The places of its rows, which the brief opens with."""
    rows = [record for record in entry.records if record.form not in ("profile", "note")]
    return {(record.file, line) for record in rows for line in range(record.line, record.end + 1)}


def _is_in_the_head(found: Found, entry: Entry) -> bool:
    """Whether a line of its own note only gives its names or meaning. Contact details are for `resolve` to give."""
    if found.row.file not in own_files(entry):
        return False
    label, colon, value = plain(found.row.text).partition(":")
    if colon and (gives_names(label) or says(label, "name", "full_name", "contact", "file")):
        return True
    in_the_head = entry.name, entry.meaning, *entry.meaning.split(", ")
    return key_of(value.lstrip(":") or label) in map(key_of, in_the_head)


def _facts(belonging: Belonging, hit: Hit, indexes: list[Index], today: str) -> list[Fact]:
    """Those that hold, its own first."""
    own, others = [], []
    for index in indexes:
        files = belonging.files if index is hit.lexicon else []
        stated = StatedFacts.following(index).about(belonging.keys, files)
        holding = [one for one in stated if not one.fact.problem and holds(one.fact.since, one.fact.until, today)]
        own += [as_fact(index, one) for one in holding if one.file in files]
        lasting = (one for one in holding if one.file not in files and not _is_attendance(one))
        others += [as_fact(index, one) for one in islice(lasting, MOST["facts"] + 1)]
    return own + others


def _is_attendance(stated: Stated) -> bool:
    """Who was at a meeting is told among the mentions, with its date."""
    return stated.fact.is_property and stated.day is not None


def _connected(belonging: Belonging, indexes: list[Index], facts: list[Fact], lists: list[list[Found]]) -> list[Hit]:
    """The entries at the other end of its facts, and the people and projects that its lines name, by how often."""
    ends = [choose(look_up(name, indexes))[0] for fact in facts for name in (fact.subject, fact.object)]
    hits = _certain(ends, ("person", "project", "term"))
    for found in lists:
        for one in nlargest(_LINES_FOR_RELATED, found, key=lambda one: one.row.day or ""):
            hits += _certain([mention.best for mention in belonging.mentions(one.row.text)], ("person", "project"))
    by_id = {hit.entry.id: hit for hit in hits}
    counts = Counter(hit.entry.id for hit in hits if hit.entry.id != belonging.entry.id)
    return [by_id[id] for id, _ in counts.most_common()]


def _certain(readings: list[list[Hit]], kinds: tuple[str, ...]) -> list[Hit]:
    return [best[0] for best in readings if len(best) == 1 and best[0].entry.kind in kinds]
