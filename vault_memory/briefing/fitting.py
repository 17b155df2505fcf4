"""Choosing what a brief shows. Each kind of line has a few places of its own, and the kinds then take turns."""

from dataclasses import dataclass, field, replace
from itertools import accumulate, zip_longest

from vault_memory.briefing.parts import Part, Related
from vault_memory.language.words import one_line
from vault_memory.recall.facts import Fact

LONGEST_BRIEF = 4_000  # characters, in words
LONGEST_HEAD = 450  # of those are for the entry itself
MOST = {"facts": 40, "tasks": 40, "notes": 20, "mentions": 25, "related": 6}  # lines in a list
_TITLES = 300  # for the titles of the lists, what they say of a cut, and whose words these are
_WIDTHS = (240, 160, 110, 70)  # of a line's text; it is narrowed until the lines that must be there fit
_LINE_WORDS, _DATE_WORDS = 10, 14
_LEAD = 30  # characters that are shown before a name that a long line has late


@dataclass
class Offer:
    """One list's candidates, each with the words that name the entry in it."""

    parts: list[tuple[Part, str]]
    musts: list[int] = field(default_factory=list)  # places in `parts`, by importance
    order: list[int] = field(default_factory=list)  # in which the others are taken, if not in their own

    def others(self, most: int) -> list[int]:
        """Those that may be shown beside the musts, in a list of at most so many."""
        places = [at for at in self.order or range(len(self.parts)) if at not in self.musts]
        return places[: max(most - len(self.musts), 0)]


def fitted(offers: dict[str, Offer]) -> dict[str, list[Part]]:
    """What each list shows, in its own order."""
    room = LONGEST_BRIEF - LONGEST_HEAD - _TITLES
    musts = _in_turns({name: offer.musts for name, offer in offers.items()})
    others = _in_turns({name: offer.others(MOST[name]) for name, offer in offers.items()})
    width = _width([offers[name].parts[at] for name, at in musts], room)
    chosen: dict[str, dict[int, Part]] = {name: {} for name in offers}
    full = set()  # lists that a line was too long for: to go on in one would leave a gap
    for name, at in musts + others:
        if name in full:
            continue
        part = _shortened(*offers[name].parts[at], width)
        if _cost(part) > room:
            full.add(name)
        else:
            chosen[name][at] = part
            room -= _cost(part)
    return {name: [parts[at] for at in sorted(parts)] for name, parts in chosen.items()}


def _width(parts: list[tuple[Part, str]], room: int) -> int:
    """The widest at which all these fit, else the narrowest."""
    for width in _WIDTHS:
        costs = (_cost(_shortened(part, typed, width)) for part, typed in parts)
        if all(total <= room for total in accumulate(costs)):
            return width
    return _WIDTHS[-1]


def _in_turns(places: dict[str, list[int]]) -> list[tuple[str, int]]:
    lists = ([(name, at) for at in own] for name, own in places.items())
    return [place for turn in zip_longest(*lists) for place in turn if place]


def _shortened(part: Part, typed: str, width: int) -> Part:
    if isinstance(part, Fact):
        return replace(part, subject=one_line(part.subject, width), object=one_line(part.object, width))
    if isinstance(part, Related):
        return part
    text = one_line(part.text)
    at = text.find(typed)
    if len(text) > width and at + len(typed) > width - _LEAD:
        start = max(min(at - _LEAD, len(text) - width + 1), 0)
        text = "…" + text[text.find(" ", start, at) + 1 or start :]
    return replace(part, text=one_line(text, width))


def _cost(part: Part) -> int:
    """The most characters that its line takes in words: its values with what parts them, and a few words of ours."""
    values = [str(value) for value in vars(part).values() if value and value != "local"]
    has_dates = isinstance(part, Fact) and (part.since or part.until)
    return sum(len(value) + 2 for value in values) + (_DATE_WORDS if has_dates else 0) + _LINE_WORDS
