"""Where every entry stands today: its sightings from notes, git and prompts, its pins and its status."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path

from vault_memory.entries.entry import Entry, join
from vault_memory.entries.lexicon import Lexicon
from vault_memory.hotcache.project_status import Statuses
from vault_memory.hotcache.tally import Name, Tally
from vault_memory.language.words import one_line, without_name
from vault_memory.matching.decode import mentions_in
from vault_memory.matching.mentions import Matcher
from vault_memory.model import HINTED, Record
from vault_memory.promote import Standing, is_idle
from vault_memory.resolve import choose, look_up
from vault_memory.store import atomic, usage
from vault_memory.store.caches import diary
from vault_memory.store.caches.index import Index
from vault_memory.store.changes import ChangedMeanwhile
from vault_memory.store.settings import read_settings

RECENT_DAYS = 30  # for coverage, for new shorthand, and for how old another device's usage may be


class Survey:
    """Joining every entry is much of a pass's time, so it is only done when one has changed or all are asked for."""

    def __init__(self, index: Index, today: date, *, sums_up: bool = False) -> None:
        """With `sums_up`, an entry lists only its sightings of the last months, and its very last."""
        self.index, self.root, self.today, self.settings = index, index.root, today, read_settings(index.root)
        self.warnings = list(self.settings.warnings)
        self.last_active: date | None = None
        self.diary = diary.Diary(index)
        self.devices = usage.by_device(self.root)
        self.spooled = usage.spooled(self.root)
        self._by_id: dict[object, Standing] = {}
        self._places: dict[Standing, tuple[object, str]] = {}  # its entry's id, and a key that leads to it
        self._named: dict[tuple[str, str], list[Standing]] = defaultdict(list)
        self._take_roster(self.diary.roster(index.state(), self._roster))
        self._gather(sums_up)
        self._note_pins()
        self._note_projects()
        self._keep_recent()
        if self.is_idle and self.last_active:
            self.warnings.append(
                f"the vault has had no note, commit or prompt since {self.last_active}, so nothing is stale"
            )

    @cached_property
    def records(self) -> list[Record]:
        return self.index.all_records()

    @cached_property
    def entries(self) -> list[Entry]:
        return join(self.records)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.entries)

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher([self.lexicon], notes=False)

    @cached_property
    def standings(self) -> dict[Entry, Standing]:
        return {entry: self._by_id[entry.id] for entry in self.entries if entry.id in self._by_id}

    @property
    def everyone(self) -> list[Standing]:
        return list(self._places)

    def entry(self, standing: Standing) -> Entry:
        own, key = self._places[standing]
        if found := [entry for entry in self.index.entries(key) if entry.id == own]:
            return found[0]
        raise ChangedMeanwhile(f"The file of {standing.name}")

    def _roster(self) -> tuple[diary.Roster, dict[str, str]]:
        """The entries that can be hot, and what each key means."""
        roster: diary.Roster = [
            (e.id, e.anchor.keys[0][0], e.kind, e.name, e.tier == "hot", self._project_of(e))
            for e in self.entries
            if e.anchor.keys and _can_be_hot(e)
        ]
        return roster, self.lexicon.fingerprints()

    def _project_of(self, entry: Entry) -> object:
        """The id of the one project that a term's details name."""
        mentions = self.matcher.mentions(" ; ".join(entry.details.values())) if entry.kind == "term" else []
        named = {m.best[0].entry.id for m in mentions if len(m.best) == 1 and m.best[0].entry.kind == "project"}
        return named.pop() if len(named) == 1 else None

    def _take_roster(self, roster: diary.Roster) -> None:
        for own, key, kind, name, hot, _ in roster:
            standing = self._by_id[own] = Standing(kind, name, hot)
            self._places[standing] = own, key
            self._named[kind, name].append(standing)
        for own, *_, project in roster:
            self._by_id[own].project = self._by_id.get(project)

    def _mentioned(self, text: str, matcher: Matcher) -> diary.Mentioned:
        counts: Counter[tuple[str, str]] = Counter()
        for mention in mentions_in(text, matcher):
            for hit in mention.best:
                counts[hit.entry.kind, hit.entry.name] += len(mention.best) == 1
        return [(kind, name, count) for (kind, name), count in counts.items()]

    def _gather(self, sums_up: bool) -> None:
        matcher = self.matcher if "lexicon" in vars(self) else Matcher([self.index], notes=False)
        self.diary.match(lambda text: self._mentioned(text, matcher))
        self.warnings += [f"{problem.file}: {problem.message}" for problem in self.diary.problems()]
        if self.diary.git_fault:
            self.warnings.append(f"Some commits are not counted. git says: {one_line(self.diary.git_fault, 200)}")
        tally = Tally(self._called, self.today)
        uses, parts = self.spooled.union(*self.devices.values()), usage.parts(self.root)
        if sums_up:
            tally.add_summing_up(self.diary, uses, parts)
        else:
            tally.add(self.diary.passages(), uses | usage.in_files(parts))
        self.last_active = tally.last_active

    def _called(self, called: Name) -> list[Standing]:
        kind, name, may_be_renamed = called
        if (kind, name) in self._named or not (name and may_be_renamed):
            return self._named.get((kind, name), [])
        return found if len(found := self.declaring(name)) == 1 else []

    def declaring(self, name: str) -> list[Standing]:
        best, _ = choose([hit for hit in look_up(name, [self.index]) if hit.strength <= HINTED])
        return [self._by_id[hit.entry.id] for hit in best if hit.entry.id in self._by_id]

    def _note_pins(self) -> None:
        for name in (*self.settings.pins, *self.settings.deep):
            for standing in self.declaring(name):
                standing.fixed |= standing.hot == (name in self.settings.pins)
                standing.pinned_out |= name not in self.settings.pins
        for standing in self.hot:
            standing.fixed |= is_owner(entry := self.entry(standing)) or _is_an_instruction(entry)

    def _note_projects(self) -> None:
        statuses = Statuses(self.root, self.diary.notes())
        for standing in (standing for standing in self._places if standing.kind == "project"):
            standing.status, disagreement = statuses.of(self.entry(standing))
            if disagreement:
                standing.fixed = True
                self.warnings.append(f"{standing.name} stays where it is, since its statuses disagree: {disagreement}")

    def _keep_recent(self) -> None:
        """Lets a look-up put the most recently used of two Sams first without reading the notes."""
        latest = (
            (s, max((day for day, _, mentions in s.sightings if mentions), default=None))
            for s in self._places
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
        for standing in self._places:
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
        return {standing for standing in self._places if standing.hot}

    def old_devices(self) -> Iterator[str]:
        for name, uses in self.devices.items():
            age = (self.today - date.fromisoformat(max(uses)[0])).days if uses else 0
            if age > RECENT_DAYS and name != usage.device(self.root):
                yield (
                    f"the usage from another device is {age} days old, so what is used only there may look stale; "
                    f"apply an update there and sync, or delete {usage.USAGE}/{name}.tsv if it is retired"
                )


def _can_be_hot(entry: Entry) -> bool:
    return entry.kind != "note" and (entry.tier == "hot" or not all(record.hinted for record in entry.records))


def _is_an_instruction(entry: Entry) -> bool:
    """It is there for the agent to obey, and so is in use although nobody mentions it."""
    return any(re.search(r"\b(?:MUST|NEVER|ALWAYS|DO NOT|IMPORTANT)\b", r.meaning) for r in entry.in_tier("hot"))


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
