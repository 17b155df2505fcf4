"""Which part of one version is which of another: by text, then by name, then by likeness in the same place."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable

from rapidfuzz import fuzz

from vault_memory.language.dates import find_date
from vault_memory.markdown.merging.parts import Part
from vault_memory.markdown.merging.places import is_standard

Pairs = dict[Part, Part]

_ALIKE = 60  # of 100; a reworded bullet scores more, and two about different things less
_MOST_COMPARED = 50  # parts in one place


def paired(base: list[Part], side: list[Part]) -> Pairs:
    """For each part of the base that a side still has, that part."""
    pairs: Pairs = {}
    _pair_by(lambda part: [part.whole], base, side, pairs)
    _pair_by(lambda part: [part.gist], base, side, pairs)
    _pair_by(lambda part: sorted(part.names), base, side, pairs)
    for old, newcomers in in_their_place(base, side, pairs).items():
        taken = set(pairs.values())
        scored = [(_likeness(old, new), new) for new in newcomers if new not in taken]
        score, best = max(scored, key=lambda found: found[0], default=(0, old))
        if score >= _ALIKE:
            pairs[old] = best
    return pairs


def twins(ours: list[Part], theirs: list[Part], base: list[Part], places: dict[Part, Hashable]) -> Pairs:
    """Of what each side added, the parts that are one thing. The inbox may hold two proposals for a name, and under a
    heading that the base has too, such as "Call", each side tells of another occasion. The same words in two `places`
    may be two steps of a procedure."""
    pairs: Pairs = {}
    _pair_by(lambda part: [(places[part], part.whole)], ours, theirs, pairs)
    recurring = {part.gist for part in base if part.children and part.kind != "table" and not part.entry}
    recurring |= {part.gist for part in (*ours, *theirs) if _tells_a_story(part)}
    ours = [part for part in ours if part.gist not in recurring]
    _pair_by(lambda part: [(places[part], part.gist)], ours, theirs, pairs)
    ours = [part for part in ours if part.kind != "candidate"]
    _pair_by(lambda part: [(places[part], name) for name in sorted(part.names)], ours, theirs, pairs)
    return pairs


def _tells_a_story(part: Part) -> bool:
    """Whether a section, or a bullet over others, may tell of one occasion, as "Call" may. A date's section does if it
    has a paragraph that what follows may be about, such as "Call with Ann"."""
    if part.kind == "item":
        return bool(part.children) and not part.entry and not is_standard(part) and "^" not in part.gist
    if part.kind != "section" or part.level < 2 or part.entry or is_standard(part):
        return False
    if not find_date(part.gist) and all(child.kind in ("item", "text") and not child.entry for child in part.children):
        return True
    return any(child.kind == "text" and not child.entry for child in part.children[:-1])


def _pair_by(keys: Callable[[Part], Iterable[Hashable]], ones: list[Part], others: list[Part], pairs: Pairs) -> None:
    taken = set(pairs.values())
    waiting: dict[Hashable, deque[Part]] = defaultdict(deque)
    for other in (other for other in others if other not in taken):
        for key in keys(other):
            waiting[_shape(other), key].append(other)
    for one in ones:
        for queue in (waiting[_shape(one), key] for key in keys(one)):
            while queue and one not in pairs:
                if (other := queue.popleft()) not in taken:
                    pairs[one] = other
                    taken.add(other)


def _shape(part: Part) -> str:
    return "text" if part.kind == "field" else part.kind


def in_their_place(base: list[Part], side: list[Part], pairs: Pairs) -> dict[Part, list[Part]]:
    """For each unpaired part of the base, those that a side has in its place and that may be it, rewritten."""
    kept, after = set(pairs.values()), defaultdict[Part | None, list[Part]](list)
    anchor = None
    for part in side:
        if part in kept:
            anchor = part
        elif _may_be_rewritten(part):
            after[anchor].append(part)
    found, anchor = {}, None
    for old in base:
        if old in pairs:
            anchor = pairs[old]
        elif _may_be_rewritten(old):
            found[old] = [new for new in after[anchor][:_MOST_COMPARED] if new.kind == old.kind]
    return found


def _may_be_rewritten(part: Part) -> bool:
    """A row with another name is another entry. A section or table with another heading may be the same one."""
    return not part.names or (part.kind in ("section", "table") and not part.entry)


def _likeness(old: Part, new: Part) -> float:
    if old.kind == "item" and new.gist.startswith(f"{old.gist} ["):  # a fact that was ended, and not its successor
        return 100
    if old.kind == "item" and re.match(rf"{re.escape(old.gist[:2000].rstrip('.'))}\W", new.gist):  # it was lengthened
        return max(_ALIKE, fuzz.ratio(old.gist[:2000], new.gist[:2000]))
    if not old.children or old.kind not in ("section", "table"):
        return fuzz.ratio(old.gist[:2000], new.gist[:2000])
    had = {child.whole for child in old.children}
    return max(100 * len(had & {child.whole for child in new.children}) / len(had), _overlap(old, new))


def _overlap(old: Part, new: Part) -> float:
    """How alike all their text is, for a table that gained a column or a profile that has a new title."""
    return fuzz.ratio(" ".join(old.whole[1:])[:2000], " ".join(new.whole[1:])[:2000])
