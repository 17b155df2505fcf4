"""Giving entries their sightings. Those of earlier months can be summed up once, so that years of use cost no time."""

import hashlib
import marshal
import os
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import cache

from vault_memory.promote import HALF_LIFE, Earlier, Sighting, Standing, score
from vault_memory.store import files, usage
from vault_memory.store.caches import diary

_LISTED_DAYS = 62  # at least; coverage and its trend look back less far
_day = cache(date.fromisoformat)

Name = tuple[str, str, bool]  # kind and name, and whether that may be one that an entry has had before
_Sum = tuple[list[tuple[str, str, int]], str, float, tuple[str, ...]]  # last sightings, met, score, occasions


class Tally:
    def __init__(self, named: Callable[[Name], list[Standing]], today: date) -> None:
        self._find, self._today = named, today
        self._named: dict[Name, list[Standing]] = {}
        self.last_active: date | None = None

    def _standings(self, name: Name) -> list[Standing]:
        if name not in self._named:
            self._named[name] = self._find(name)
        return self._named[name]

    def add(self, passages: Iterable[diary.Passage], uses: Iterable["usage.Use"]) -> None:
        for passage in passages:
            self._add_passage(*passage)
        for use in uses:
            self._add_use(*use)

    def _add_passage(self, stated: str, origin: str, occasion: str, mentioned: bytes) -> None:
        day = min(_day(stated), self._today) if origin == diary.DUE else _day(stated)
        if day > self._today:
            return
        if origin in (diary.NOTE, diary.CREATED, diary.COMMIT):
            self.last_active = max(day, self.last_active or day)
        for kind, name, mentions in marshal.loads(mentioned):
            for standing in self._standings((kind, name, False)):
                if origin == diary.MET:
                    standing.met = min(day, standing.met or day)
                else:
                    standing.sightings.append(Sighting(day, occasion, mentions))

    def _add_use(self, stated: str, kind: str, name: str, how: str, occasion: str) -> None:
        if (day := _day(stated)) > self._today:
            return
        if how == usage.PROMPT:
            self.last_active = max(day, self.last_active or day)
        for standing in self._standings((kind, name, True)):
            if how == usage.MET:
                standing.met = min(day, standing.met or day)
            elif how in (usage.SEEN, usage.MAYBE):
                standing.sightings.append(Sighting(day, _where(occasion), int(how == usage.SEEN)))

    def add_summing_up(self, cache: diary.Diary, uses: set["usage.Use"], parts: dict[str, str]) -> None:
        """As `add` of all the passages, these uses and those in the parts, but with the old ones in `earlier`."""
        horizon = (max(self._today, date(2, 1, 1)) - timedelta(_LISTED_DAYS)).replace(day=1)
        first = str(horizon)
        old_parts = [path for path, last in parts.items() if last < first]
        uses, passages = uses | usage.in_files(parts.keys() - old_parts), cache.passages()
        old_passages = [passage for passage in passages if passage[0] < first]
        old_uses = sorted(use for use in uses if use[0] < first)
        stamps = files.stamps(os.path.join(cache.root, usage.USAGE), map(os.path.basename, old_parts))
        source = hashlib.blake2b(marshal.dumps((first, old_passages, old_uses, stamps), 2)).hexdigest()
        if not self._take(cache.sums(source), horizon):
            self._named = {}
            self.add(old_passages, usage.in_files(old_parts).union(old_uses))
            sums = {names: _sum(standing, horizon) for standing, names in self._names_of_each().items()}
            cache.keep_sums(source, kept := (list(self._named), str(self.last_active or ""), sums))
            self._take(kept, horizon)
        self.add((passage for passage in passages if passage[0] >= first), uses.difference(old_uses))

    def _names_of_each(self) -> dict[Standing, frozenset[Name]]:
        names: dict[Standing, list[Name]] = {}
        for name, standings in self._named.items():
            for standing in standings:
                names.setdefault(standing, []).append(name)
        return {standing: frozenset(own) for standing, own in names.items()}

    def _take(self, kept: tuple[list[Name], str, dict[frozenset[Name], _Sum]] | None, horizon: date) -> bool:
        """Give each entry its sum. Returns False, having given none, if names have come to lead to other entries."""
        if kept is None:
            return False
        names, last_active, sums = kept
        self._named = {name: self._standings(name) for name in names}
        wanted = self._names_of_each()
        if not all(own in sums for own in wanted.values()):
            return False
        self.last_active = _day(last_active) if last_active else None
        for standing, own in wanted.items():
            latest, met, points, occasions = sums[own]
            standing.sightings = [Sighting(_day(day), occasion, mentions) for day, occasion, mentions in latest]
            standing.met = _day(met) if met else None
            standing.earlier = Earlier(points * 0.5 ** ((self._today - horizon).days / HALF_LIFE), occasions)
        return True


@cache
def _where(occasion: str) -> str:
    return "when it was remembered" if occasion == "remembered" else f"in a conversation#{occasion}"


def _sum(standing: Standing, horizon: date) -> _Sum:
    """The days of its last sighting and of its last mention stay listed, since the rules tell of them."""
    mentions = [sighting for sighting in standing.sightings if sighting.mentions]
    last_days = {max(sightings).day for sightings in (standing.sightings, mentions) if sightings}
    latest = [(str(day), occasion, count) for day, occasion, count in standing.sightings if day in last_days]
    points = score(sorted(sighting for sighting in mentions if sighting.day not in last_days), horizon)
    return latest, str(standing.met or ""), points, tuple({sighting.occasion for sighting in mentions})
