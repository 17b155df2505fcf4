"""The candidates for each list of a brief: in their order, and with those marked that must be shown."""

import re
from collections import Counter

from vault_memory.briefing.belonging import LINKS, NAMES, WITHIN, Found
from vault_memory.briefing.fitting import Offer
from vault_memory.briefing.parts import FiledNote, Mentioned, Related, Task
from vault_memory.language.words import one_line
from vault_memory.markdown.formats.outline import PROPERTY
from vault_memory.markdown.syntax.inline import cells, plain
from vault_memory.recall.facts import Fact
from vault_memory.resolve import Hit
from vault_memory.store.caches.lines import Row

_FEW = 3  # lines of one sort that are shown whatever else there is
_FIRST_FACTS = 6
_LINKING_FILES = 5  # the latest notes that link to it have a line each
_FROM_ONE_FILE = 4  # mentions, before other files have had their turn
_MARKS = {r"\[[xX]\] ": "Done: ", r"\[-\] ": "Cancelled: ", r"\[![\w-]+\][+-]? ": ""}  # boxes, and a callout's kind
_NO_DATE = "9"  # later than any


def offer_facts(facts: list[Fact]) -> Offer:
    return Offer([(fact, "") for fact in facts], list(range(len(facts)))[:_FIRST_FACTS])


def offer_tasks(found: list[Found], today: str) -> Offer:
    """Those that name it, or are overdue, matter more than those that only stand near its name."""
    found = sorted(_folded(found), key=lambda one: one.row.due or _NO_DATE)
    offer, overdue = Offer([]), []
    for at, one in enumerate(found):
        row = one.row
        is_overdue = (row.due or _NO_DATE) < today
        task = Task(_shown(row.text), row.due, row.file, row.line, one.vault, is_overdue, row.repeats)
        offer.parts.append((task, plain(one.typed)))
        overdue += [at] if is_overdue else []
    groups = overdue[:_FEW], _places(found, LINKS), overdue, _places(found, NAMES), list(range(len(found)))[:_FEW]
    offer.musts = list(dict.fromkeys(at for group in groups for at in group))
    return offer


def offer_notes(found: list[Found]) -> Offer:
    offer = Offer([])
    for one in _folded(found):
        row = one.row
        note = FiledNote(str(row.note), str(row.kind), row.day, row.text, row.file, row.line, one.vault)
        offer.parts.append((note, ""))
    offer.musts = list(range(len(offer.parts)))[:_FEW]
    return offer


def offer_mentions(found: list[Found]) -> Offer:
    """The latest, the latest that link to it, and how its own note opens. No long meeting takes all the places."""
    found = _folded(found)
    offer, turns, seen = Offer([]), [], Counter[str]()
    said = {(one.row.file, one.row.text) for one in found}
    for one in found:
        row = one.row
        mention = Mentioned(row.day, _shown(_without_echo(row, said)), row.file, row.line, one.vault, row.repeats)
        offer.parts.append((mention, plain(one.typed)))
        turns.append(seen[row.file] // _FROM_ONE_FILE)
        seen[row.file] += 1
    linking = _places(found, LINKS)
    first_in_file = {found[at].row.file: at for at in reversed(linking)}
    latest, own = list(range(len(found)))[:_FEW], _places(found, WITHIN)[:_FEW]
    linking_files = sorted(first_in_file.values())[:_LINKING_FILES]
    offer.musts = list(dict.fromkeys([*linking[:_FEW], *latest, *linking_files, *own]))
    offer.order = sorted(range(len(found)), key=turns.__getitem__)
    return offer


def _without_echo(row: Row, said: set[tuple[str, str]]) -> str:
    """A property of a dated note comes with the note's opening, unless that is a mention itself."""
    own, _, opening = row.text.partition(" — ")
    return own if row.form == PROPERTY and (row.file, opening) in said else row.text


def offer_related(hits: list[Hit]) -> Offer:
    offer = Offer([], list(range(len(hits)))[:_FEW])
    for hit in hits:
        record = hit.entry.profile or hit.entry.records[0]
        offer.parts.append((Related(hit.entry.name, hit.entry.kind, record.file, record.line, hit.lexicon.vault), ""))
    return offer


def _places(found: list[Found], how: int) -> list[int]:
    return [at for at, one in enumerate(found) if one.how == how]


def _folded(found: list[Found]) -> list[Found]:
    """The latest first, and of those that say the same only that one. Without a date, its own note comes first."""
    found = sorted(found, key=lambda one: (one.how != WITHIN, one.row.file, one.row.line))
    found.sort(key=lambda one: one.row.day or "", reverse=True)
    firsts: dict[tuple[str, str | None], Found] = {}
    for one in found:
        first = firsts.setdefault((one_line(plain(one.row.text)).casefold(), one.row.note), one)
        if one.how == LINKS:
            first.how = LINKS
    return list(firsts.values())


def _shown(markdown: str) -> str:
    if markdown.lstrip().startswith("|"):
        return " | ".join(filter(None, map(plain, cells(markdown))))
    text = plain(markdown)
    for mark, words in _MARKS.items():
        text = re.sub(f"^{mark}", words, text)
    return text
