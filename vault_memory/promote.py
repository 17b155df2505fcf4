"""The rules of the hot cache, as a pure function from entries, sightings, settings and today to moves."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from math import sqrt
from typing import NamedTuple

from vault_memory.markdown.read.sizes import MAX_CHARACTERS, Size
from vault_memory.store.settings import Settings

# Tuned by benchmarks/replay.py on nine years of meeting notes.
HALF_LIFE = 90  # days
SITTING_BONUS = 1.5  # against churn

RUNNING, WAITING, COMPLETE, DORMANT, UNCLEAR = "running", "waiting", "complete", "dormant", "unclear"


class Sighting(NamedTuple):
    day: date
    occasion: str  # one note or one conversation
    mentions: int  # 0: it was only one of several that a name may mean

    @property
    def where(self) -> str:
        return self.occasion.partition("#")[0]


class Earlier(NamedTuple):
    """Sightings that are summed up."""

    score: float = 0  # as of today
    occasions: tuple[str, ...] = ()  # each once


@dataclass
class Status:
    state: str
    wording: str
    where: str
    day: date | None = None


@dataclass(eq=False)
class Standing:
    """An entry, as far as the rules care."""

    kind: str
    name: str
    hot: bool
    sightings: list[Sighting] = field(default_factory=list)  # none after today
    earlier: Earlier = Earlier()  # noqa: RUF009  # others, never from the day of its last sighting or last mention
    met: date | None = None  # when git or a pass first met it
    pinned_out: bool = False
    fixed: bool = False  # it stays where it is: a pin, the owner, running prose, statuses that disagree
    status: Status | None = None
    project: "Standing | None" = None  # the one that a term's details name

    @property
    def last(self) -> Sighting | None:
        return max(self.sightings, default=None)

    @property
    def occasions(self) -> int:
        listed = {sighting.occasion for sighting in self.sightings if sighting.mentions}
        return len(listed.difference(self.earlier.occasions)) + len(self.earlier.occasions)


@dataclass
class Move:
    action: str  # promote | demote
    kind: str
    name: str
    reason: str


@dataclass
class Room:
    """The hot cache's size apart from the rows that can move, and what a row or a new section adds."""

    base: Size = Size(0, 0)  # noqa: RUF009
    row: Callable[[Standing], Size] = lambda _: Size(0, 0)
    section: dict[str, Size] = field(default_factory=dict)


def score(sightings: Iterable[Sighting], today: date) -> float:
    by_day: dict[date, int] = {}
    for day, _, mentions in sightings:
        by_day[day] = by_day.get(day, 0) + mentions
    return sum(sqrt(mentions) * 0.5 ** ((today - day).days / HALF_LIFE) for day, mentions in by_day.items())


def moves(
    entries: list[Standing], settings: Settings, today: date, last_active: date | None, room: Room
) -> dict[Standing, Move]:
    """`last_active` is the day of the vault's latest dated note, commit or prompt."""
    leaving, coming = _by_the_rules(entries, settings, today, last_active)
    staying = [entry for entry in entries if entry.hot and not entry.fixed and entry not in leaving]
    fixed = Counter(entry.kind for entry in entries if entry.hot and entry.fixed)

    fitting, _ = _choose(_ranked(staying, today), fixed, settings, room)
    sheltered = dict.fromkeys(entry for entry in fitting if _is_sheltered(entry, settings, today))
    others = _ranked((entry for entry in (*staying, *coming) if entry not in sheltered), today)
    chosen, full = _choose([*sheltered, *others], fixed, settings, room)

    for entry in filter(full.__contains__, staying):
        leaving[entry] = f"{full[entry]}, and it is among the least used ({_last_seen(entry, today)})"
    demotions = {entry: Move("demote", entry.kind, entry.name, why) for entry, why in leaving.items()}
    promotions = {entry: Move("promote", entry.kind, entry.name, coming[entry]) for entry in chosen if entry in coming}
    return demotions | promotions


def _by_the_rules(
    entries: list[Standing], settings: Settings, today: date, last_active: date | None
) -> tuple[dict[Standing, str], dict[Standing, str]]:
    """Those that have to leave, and those that may come if there is room, each with the reason."""
    idle = is_idle(last_active, settings, today)
    as_of = last_active if idle and last_active else today  # an idle vault keeps what it has, but revives nothing
    leaving, coming = {}, {}
    for entry in entries:
        if entry.fixed or (entry.status and entry.status.state == UNCLEAR):
            continue
        if entry.hot:
            if why := why_out(entry, settings, today, stale=not idle):
                leaving[entry] = why
        elif (why := _why_in(entry, settings)) and not why_out(entry, settings, as_of):
            coming[entry] = why
    return leaving, coming


def _ranked(entries: Iterable[Standing], today: date) -> list[Standing]:
    def rank(entry: Standing) -> tuple[float, bool, str]:
        total = score(entry.sightings, today) + entry.earlier.score
        return -total * (SITTING_BONUS if entry.hot else 1), not entry.hot, entry.name

    return sorted(entries, key=rank)


def is_idle(last_active: date | None, settings: Settings, today: date) -> bool:
    return last_active is None or 0 < settings.stale_days <= (today - last_active).days


def _choose(
    ranked: list[Standing], fixed: Counter[str], settings: Settings, room: Room
) -> tuple[list[Standing], dict[Standing, str]]:
    """Fill the budgets in order. Returns those that fit, and for each of the others what was full."""
    slots = {"person": settings.max_people, "term": settings.max_terms, "project": settings.max_projects}
    plurals = {"person": "people", "term": "terms", "project": "projects"}
    taken, size, sections = fixed.copy(), room.base, dict(room.section)
    chosen, full = [], {}
    for entry in ranked:
        if taken[entry.kind] >= slots[entry.kind]:
            full[entry] = f"there is room for {slots[entry.kind]} {plurals[entry.kind]}"
            continue
        grown = size if size.lines >= settings.max_lines else size.plus(room.row(entry))
        grown = grown if entry.hot else grown.plus(sections.get(entry.kind, Size(0, 0)))
        if size.lines >= settings.max_lines or grown.lines > settings.max_lines or grown.characters > MAX_CHARACTERS:
            full[entry] = f"there is room for {settings.max_lines} lines and {MAX_CHARACTERS:,} characters"
            continue
        chosen.append(entry)
        taken[entry.kind] += 1
        size = grown
        if not entry.hot:
            sections.pop(entry.kind, None)
    return chosen, full


def _is_sheltered(entry: Standing, settings: Settings, today: date) -> bool:
    """Never seen, but not known for long enough to tell."""
    return not entry.sightings and (
        entry.met is None or (today - entry.met).days < (settings.stale_days or Settings.stale_days)
    )


def _why_in(entry: Standing, settings: Settings) -> str:
    if entry.status:
        return _by_status(entry.status) if entry.status.state in (RUNNING, WAITING) else ""
    if entry.sightings and (occasions := entry.occasions) >= max(settings.promote_occasions, 1):
        last = max(sighting for sighting in entry.sightings if sighting.mentions)
        return f"seen on {occasions} occasion{'s' * (occasions > 1)}, last on {last.day}, {last.where}"
    return ""


def why_out(entry: Standing, settings: Settings, today: date, *, stale: bool = True) -> str:
    if entry.pinned_out:
        return "it is pinned out of the hot cache"
    if entry.status and entry.status.state in (COMPLETE, DORMANT):
        return _by_status(entry.status)
    if (shipped := _shipped(entry.project)) and entry.project and (entry.last is None or entry.last.day <= shipped):
        return f"not used since {entry.project.name} shipped on {shipped}"
    left = days_left(entry, settings, today)
    return _last_seen(entry, today) if stale and left is not None and left <= 0 else ""


def days_left(entry: Standing, settings: Settings, today: date) -> int | None:
    """Until it goes stale, if it ever does."""
    since = entry.last.day if entry.last else entry.met
    if not settings.stale_days or since is None or (entry.status and entry.status.state in (WAITING, UNCLEAR)):
        return None
    return settings.stale_days - (today - since).days


def _shipped(project: Standing | None) -> date | None:
    if not (project and project.status and project.status.state == COMPLETE):
        return None
    return project.status.day or (project.last.day if project.last else None)


def _by_status(status: Status) -> str:
    return f"its status is “{status.wording}”, {status.where}"


def _last_seen(entry: Standing, today: date) -> str:
    if last := entry.last:
        days = (today - last.day).days
        return f"last seen {days} day{'s' * (days != 1)} ago, {last.where}"
    return f"never seen in the {(today - entry.met).days} days since {entry.met}" if entry.met else "never seen"
