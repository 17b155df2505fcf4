"""Where every entry stands today: its sightings from notes, git and prompts, its pins and its status."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from vault_memory.decode import mentions_in
from vault_memory.entries import Entry, join
from vault_memory.lexicon import Lexicon
from vault_memory.mentions import Matcher
from vault_memory.model import HINTED
from vault_memory.projects import Statuses
from vault_memory.promote import Sighting, Standing, is_idle
from vault_memory.resolve import choose, look_up
from vault_memory.store import atomic, diary, usage
from vault_memory.store.index import Index
from vault_memory.store.settings import read_settings
from vault_memory.tiers import without_name

RECENT_DAYS = 30  # for coverage, for new shorthand, and for how old another device's usage may be
_day = cache(date.fromisoformat)


class Survey:
    def __init__(self, index: Index, today: date) -> None:
        self.root, self.today, self.settings = index.root, today, read_settings(index.root)
        self.records = index.all_records()
        self.entries = join(self.records)
        self.lexicon = Lexicon(self.entries)
        self.matcher = Matcher([self.lexicon])
        self.standings = {
            entry: Standing(entry.kind, entry.name, entry.tier == "hot") for entry in self.entries if _can_be_hot(entry)
        }
        self.warnings = list(self.settings.warnings)
        self.last_active: date | None = None
        self.diary = diary.Diary(self.root, index.hot_files)
        self.devices = usage.by_device(self.root)
        self.spooled = usage.spooled(self.root)
        self._named: dict[tuple[str, str], list[Standing]] = defaultdict(list)
        for standing in self.standings.values():
            self._named[standing.kind, standing.name].append(standing)
        self._gather_from_diary(index)
        self._gather_from_usage()
        self._note_pins()
        self._note_projects()
        self._keep_recent()
        if self.is_idle and self.last_active:
            self.warnings.append(
                f"the vault has had no note, commit or prompt since {self.last_active}, so nothing is stale"
            )

    def _mentioned(self, text: str) -> diary.Mentioned:
        counts: Counter[tuple[str, str]] = Counter()
        for mention in mentions_in(text, self.matcher):
            for hit in mention.best:
                counts[hit.entry.kind, hit.entry.name] += len(mention.best) == 1
        return [(kind, name, count) for (kind, name), count in counts.items()]

    def _gather_from_diary(self, index: Index) -> None:
        self.diary.match(index.state(), self.lexicon.fingerprints, self._mentioned)
        self.warnings += [f"{problem.file}: {problem.message}" for problem in self.diary.problems()]
        for stated, origin, occasion, mentioned in self.diary.passages():
            day = min(_day(stated), self.today) if origin == diary.DUE else _day(stated)
            if day > self.today:
                continue
            if origin in (diary.NOTE, diary.COMMIT):
                self.last_active = max(day, self.last_active or day)
            for kind, name, mentions in mentioned:
                for standing in self._named.get((kind, name), ()):
                    if origin == diary.MET:
                        standing.met = min(day, standing.met or day)
                    else:
                        standing.sightings.append(Sighting(day, occasion, mentions))

    def _gather_from_usage(self) -> None:
        for stated, kind, name, how, occasion in self.spooled.union(*self.devices.values()):
            if (day := _day(stated)) > self.today:
                continue
            if how == usage.PROMPT:
                self.last_active = max(day, self.last_active or day)
            if name and (kind, name) not in self._named:  # it was renamed or merged since
                self._named[kind, name] = found if len(found := self.declaring(name)) == 1 else []
            for standing in self._named.get((kind, name), ()):
                if how == usage.MET:
                    standing.met = min(day, standing.met or day)
                elif how in (usage.SEEN, usage.MAYBE):
                    where = "when it was remembered" if occasion == "remembered" else f"in a conversation#{occasion}"
                    standing.sightings.append(Sighting(day, where, int(how == usage.SEEN)))

    def declaring(self, name: str) -> list[Standing]:
        best, _ = choose([hit for hit in look_up(name, [self.lexicon]) if hit.strength <= HINTED])
        return [self.standings[hit.entry] for hit in best if hit.entry in self.standings]

    def _note_pins(self) -> None:
        for name in (*self.settings.pins, *self.settings.deep):
            for standing in self.declaring(name):
                standing.fixed |= standing.hot == (name in self.settings.pins)
        for entry, standing in self.standings.items():
            standing.fixed |= standing.hot and is_owner(entry)

    def _note_projects(self) -> None:
        statuses = Statuses(self.root, self.diary.notes())
        for entry, standing in self.standings.items():
            if entry.kind == "project":
                standing.status, disagreement = statuses.of(entry)
                if disagreement:
                    standing.fixed = True
                    self.warnings.append(f"{entry.name} stays where it is, since its statuses disagree: {disagreement}")
            elif entry.kind == "term" and (standing.hot or len(standing.sightings) >= self.settings.promote_occasions):
                standing.project = self._project_in(" ; ".join(entry.details.values()))

    def _project_in(self, text: str) -> Standing | None:
        named = {
            m.best[0].entry
            for m in self.matcher.mentions(text)
            if len(m.best) == 1 and m.best[0].entry.kind == "project"
        }
        return self.standings.get(named.pop()) if len(named) == 1 else None

    def _keep_recent(self) -> None:
        """Lets a look-up put the most recently used of two Sams first without reading the notes."""
        latest = (
            (s, max((day for day, _, mentions in s.sightings if mentions), default=None))
            for s in self.standings.values()
            if s.kind == "person"
        )
        text = usage.as_text((str(day), s.kind, s.name, usage.SEEN, "") for s, day in latest if day)
        try:
            atomic.write(Path(usage.recent_file(self.root)), text.encode())
        except OSError:
            return

    def coverage(self, hot: set[Standing], until: date | None = None, days: int = RECENT_DAYS) -> float | None:
        """The share of some days' mentions that were of these entries."""
        last = until or self.today
        first = last - timedelta(days - 1)
        counts = Counter[bool]()
        for standing in self.standings.values():
            if standing.sightings:
                counts[standing in hot] += sum(
                    mentions for day, _, mentions in standing.sightings if first <= day <= last
                )
        return round(counts[True] / counts.total(), 4) if counts.total() else None

    @property
    def is_idle(self) -> bool:
        return is_idle(self.last_active, self.settings, self.today)

    @property
    def hot(self) -> set[Standing]:
        return {standing for standing in self.standings.values() if standing.hot}

    def old_devices(self) -> Iterator[str]:
        for name, uses in self.devices.items():
            age = (self.today - _day(max(uses)[0])).days if uses else 0
            if age > RECENT_DAYS and name != usage.device(self.root):
                yield (
                    f"the usage from another device is {age} days old, so what is used only there may look stale; "
                    f"run `update --apply` there and sync, or delete {usage.USAGE}/{name}.tsv if it is retired"
                )


def _can_be_hot(entry: Entry) -> bool:
    return entry.kind != "note" and (entry.tier == "hot" or not all(record.hinted for record in entry.records))


def is_owner(entry: Entry) -> bool:
    """Named under "Me", or in a row that says so."""
    return entry.kind == "person" and any(
        record.owner
        or re.search(
            r"(?i)\((?:me|you|self|myself|owner)\)|\b(?:that's me|vault owner)\b",
            f"{record.written} {record.meaning}",
        )
        or without_name(record.meaning, entry.name).partition(",")[0].lower() in ("me", "you", "self", "the user")
        for record in entry.in_tier("hot")
    )
