"""A brief: what somebody needs to know about one entry, in one short answer."""

import re
import threading
from collections import Counter
from datetime import date

from vault_memory.briefing.belonging import LINKS, NAMES, WITHIN, Belonging, Found
from vault_memory.briefing.fitting import LONGEST_BRIEF, LONGEST_HEAD, Offer, fitted
from vault_memory.briefing.parts import Brief, FiledNote, Mentioned, Related, Task
from vault_memory.errors import Conflict, VaultError
from vault_memory.markdown.formats.fact_lines import holds
from vault_memory.markdown.formats.outline import NOTE, PROPERTY, TASK, TEXT
from vault_memory.markdown.syntax.inline import cells, plain
from vault_memory.memory import MAX_TERM, Memory
from vault_memory.recall.checking import checking_notes
from vault_memory.recall.facts import Fact, as_day, as_fact
from vault_memory.resolve import Hit, choose, look_up, resolve
from vault_memory.store.caches.index import Index
from vault_memory.store.caches.stated import StatedFacts

_MOST = {"facts": 40, "tasks": 60, "notes": 20, "mentions": 25, "related": 6}  # more could not be shown
_LATEST = 3  # mentions, and notes, that are shown whatever else there is
_FIRST_FACTS = 6
_FROM_ONE_FILE = 4  # mentions, before other files have had their turn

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
    told = {(fact.file, fact.line) for fact in facts} | _definitions(hit)
    lines = {
        "tasks": belonging.lines([TASK], "", _MOST["tasks"] + 1),
        "notes": belonging.lines([NOTE], since, _MOST["notes"] + 1),
        "mentions": belonging.lines([TEXT, PROPERTY], since, _MOST["mentions"] + 1),
    }
    lines["mentions"] = [one for one in lines["mentions"] if (one.row.file, one.row.line) not in told]
    lines = {name: _folded(found) for name, found in lines.items()}
    offers = {
        "tasks": _tasks(lines["tasks"], today),
        "mentions": _mentions(lines["mentions"]),
        "facts": Offer([(fact, "") for fact in facts], list(range(len(facts)))[:_FIRST_FACTS]),
        "notes": _notes(lines["notes"]),
        "related": _related(belonging, [one for found in lines.values() for one in found[: _MOST["mentions"]]]),
    }
    for name, offer in offers.items():
        offer.order = offer.others[: max(_MOST[name] - len(offer.musts), 0)] or offer.musts
    shown = fitted(offers, LONGEST_BRIEF - LONGEST_HEAD)
    cut = [name for name in _MOST if len(shown[name]) < len(offers[name].parts)]
    warnings = [f"{problem.file}: {problem.message}" for problem in belonging.unread()]
    return Brief(hit.match(), cut=cut, warnings=warnings, **shown)  # type: ignore[arg-type]


def _definitions(hit: Hit) -> set[tuple[str, int]]:
    """The places of its rows, which the brief opens with."""
    rows = [record for record in hit.entry.records if record.form not in ("profile", "note")]
    return {(record.file, line) for record in rows for line in range(record.line, record.end + 1)}


def _facts(belonging: Belonging, hit: Hit, indexes: list[Index], today: str) -> list[Fact]:
    """Its own first. That somebody attended a meeting is a mention, with a date."""
    found: list[tuple[bool, Fact]] = []
    for index in indexes:
        own = belonging.files if index is hit.lexicon else []
        stated = StatedFacts.following(index).about(belonging.keys, own)
        lasting = [one for one in stated if one.file in own or not (one.day and one.fact.is_property)]
        holding = [one for one in lasting if not one.fact.problem and holds(one.fact.since, one.fact.until, today)]
        holding.sort(key=lambda one: one.file not in own)
        found += [(one.file in own, as_fact(index, one)) for one in holding[: _MOST["facts"] + 1]]
    return [fact for _, fact in sorted(found, key=lambda pair: not pair[0])]


def _folded(found: list[Found]) -> list[Found]:
    """The latest first, and of those that say the same only that one."""
    found = sorted(found, key=lambda one: (one.row.file, one.row.line))
    found.sort(key=lambda one: one.row.day or "", reverse=True)
    firsts: dict[tuple[str, str | None], Found] = {}
    for one in found:
        firsts.setdefault((one.row.text, one.row.note), one)
    return list(firsts.values())


def _shown(markdown: str) -> str:
    text = " | ".join(filter(None, map(plain, cells(markdown)))) if markdown.lstrip().startswith("|") else plain(markdown)
    return re.sub(r"^\[[xX]\] ", "Done: ", re.sub(r"^\[-\] ", "Cancelled: ", text))


def _tasks(found: list[Found], today: str) -> Offer:
    """Those that name it, or are overdue, matter more than those that only stand near its name."""
    found = sorted(found, key=lambda one: one.row.due or "9")
    offer = Offer([])
    for one in found:
        row = one.row
        overdue = row.due is not None and row.due < today
        offer.parts.append((Task(_shown(row.text), row.due, row.file, row.line, one.vault, overdue, row.repeats), plain(one.typed)))
    named = [at for at, one in enumerate(found) if one.how in (LINKS, NAMES) or (one.row.due or "9") < today]
    offer.musts = sorted(named, key=lambda at: ((found[at].row.due or "9") >= today, found[at].how))
    offer.musts = offer.musts or list(range(len(found)))[:_LATEST]
    return offer


def _notes(found: list[Found]) -> Offer:
    offer = Offer([], list(range(len(found)))[:_LATEST])
    for one in found:
        row = one.row
        offer.parts.append((FiledNote(str(row.note), str(row.kind), row.day, row.text, row.file, row.line, one.vault), ""))
    return offer


def _mentions(found: list[Found]) -> Offer:
    """The latest, the latest that link to it, and what its own note says. No long meeting takes all the places."""
    offer = Offer([])
    turns, seen = [], Counter[str]()
    for one in found:
        row = one.row
        offer.parts.append((Mentioned(row.day, _shown(row.text), row.file, row.line, one.vault, row.repeats), plain(one.typed)))
        turns.append(seen[row.file] // _FROM_ONE_FILE)
        seen[row.file] += 1
    linking = [at for at, one in enumerate(found) if one.how == LINKS]
    first_in_file = {found[at].row.file: at for at in reversed(linking)}
    own = [at for at, one in enumerate(found) if one.how == WITHIN]
    groups = (linking, sorted(first_in_file.values()), list(range(len(found))), own)
    offer.musts = list(dict.fromkeys(at for group in groups for at in group[:_LATEST]))
    offer.order = sorted(range(len(found)), key=turns.__getitem__)
    return offer


def _related(belonging: Belonging, found: list[Found]) -> Offer:
    """The people and projects that its lines name most often."""
    counts, entries = Counter[object](), {}
    for one in found:
        for mention in belonging.mentions(one.row.text):
            if len(mention.best) == 1 and mention.best[0].entry.kind in ("person", "project"):
                hit = mention.best[0]
                entries[hit.entry.id] = hit
                counts[hit.entry.id] += 1
    counts.pop(belonging.entry.id, None)
    offer = Offer([])
    for id, _ in counts.most_common(_MOST["related"]):
        entry = entries[id].entry
        record = entry.profile or entry.records[0]
        offer.parts.append((Related(entry.name, entry.kind, record.file, record.line, entries[id].lexicon.vault), ""))
    offer.musts = list(range(len(offer.parts)))[:1]
    return offer
