"""What the views show, worked out once and kept until a file changes."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from textwrap import dedent

from vault_memory.entries.entry import Entry
from vault_memory.hotcache.sightings import Survey
from vault_memory.hotcache.status import Report
from vault_memory.hotcache.update import Plan
from vault_memory.interfaces.web.freshness import Freshness
from vault_memory.interfaces.web.readable import Readable
from vault_memory.language.words import fold, key_of
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.markdown.formats.note_lines import Note
from vault_memory.markdown.syntax.page import Page
from vault_memory.matching.decode import mentions_in
from vault_memory.memory import MAX_TERM, Memory
from vault_memory.model import Match, Outcome, Problem, Record
from vault_memory.operations import editable, reports
from vault_memory.operations.surroundings import Surroundings, surroundings
from vault_memory.operations.writer import Writer
from vault_memory.recall.facts import Fact, entry_keys, facts_in_profiles
from vault_memory.recall.notes import all_notes
from vault_memory.recall.topics import connected_topics
from vault_memory.resolve import resolve
from vault_memory.store import personal

KINDS = {"person": "People", "project": "Projects", "term": "Terms"}
REMEMBERED = "when it was remembered"  # the occasion of a sighting that is no mention
MOST_RELATED = 8
_KEPT = 200  # entries whose surroundings are not looked for again


@dataclass
class Pending:
    plan: Plan
    outcome: Outcome


def pointer(to: Entry | Match) -> str:
    """How a form or an address tells one entry from its namesakes. It holds for as long as the entry stays put."""
    first = to.records[0] if isinstance(to, Entry) else to.sources[0]
    return f"{first.line}\t{first.file}\t{to.name}"


class Snapshot:
    def __init__(self, memory: Memory, today: date) -> None:
        self.memory, self.today = memory, today
        self._pending: dict[tuple[str, ...], Pending] = {}
        self._pages: dict[str, Page] = {}
        self._doubts: dict[str, list[Entry]] = {}
        self.token = object()  # stands for it, without keeping it alive
        self._freshness = Freshness(memory.root)
        self._surroundings = lru_cache(_KEPT)(
            lambda entry, most, home, _states: surroundings(home, memory.vault, entry, today, most)
        )

    def is_current(self, today: date, *, notes: bool) -> bool:
        return today == self.today and self._freshness.holds(notes=notes)

    @cached_property
    def survey(self) -> Survey:
        with self.memory.reading() as indexes:
            return Survey(indexes[0], self.today)

    @cached_property
    def problems(self) -> list[Problem]:
        with self.memory.reading() as indexes:
            return indexes[0].problems()

    @cached_property
    def entries(self) -> dict[str, list[Entry]]:
        """By kind: the hot ones first, then by name."""
        ordered = sorted(self.survey.entries, key=lambda entry: (entry.tier != "hot", key_of(entry.name), entry.id))
        return {kind: [entry for entry in ordered if entry.kind == kind] for kind in KINDS}

    @cached_property
    def _wording(self) -> dict[Entry, str]:
        return {entry: fold(" ".join([entry.name, *entry.aliases, entry.meaning])) for entry in self.survey.entries}

    def listed(self, kind: str, containing: str) -> list[Entry]:
        wanted = fold(containing.strip())
        return (
            [entry for entry in self.entries[kind] if wanted in self._wording[entry]] if wanted else self.entries[kind]
        )

    @cached_property
    def _namesakes(self) -> dict[tuple[str, str], list[Entry]]:
        found = defaultdict(list)
        for entry in sorted(self.survey.entries, key=lambda entry: entry.id):
            found[entry.kind, entry.name].append(entry)
        return found

    def find(self, kind: str, name: str, nth: int = 0) -> Entry | None:
        return next((entry for at, entry in enumerate(self._namesakes.get((kind, name), ())) if at == nth), None)

    def nth(self, entry: Entry) -> int:
        """Tells an entry from others of its kind and name."""
        return self._namesakes[entry.kind, entry.name].index(entry)

    @cached_property
    def _by_file(self) -> dict[str, list[tuple[Record, Entry]]]:
        found = defaultdict(list)
        for entry in (entry for listed in self.entries.values() for entry in listed):
            for record in entry.records:
                found[record.file].append((record, entry))
        return found

    def at(self, file: str, line: int, name: str | None = None) -> Entry | None:
        """The entry that a line is part of. An empty note has its first line too."""
        within = self._by_file.get(file, ())
        around = (entry for record, entry in within if record.line <= line <= max(record.line, record.end))
        return next((entry for entry in around if name in (None, entry.name)), None)

    def pointed_at(self, given: str) -> Entry | None:
        """The entry that this is the `pointer` of."""
        file = given.partition("\t")[2].partition("\t")[0]
        return next((entry for _, entry in self._by_file.get(file, ()) if pointer(entry) == given), None)

    def with_profile(self, file: str) -> Entry | None:
        return next((entry for record, entry in self._by_file.get(file, ()) if record is entry.profile), None)

    def may_mean(self, name: str) -> list[Entry]:
        """The entries that a word from the inbox could be: those that it names in part, or is a slip away from."""
        if name not in self._doubts:
            matches = resolve(name, [self.survey.lexicon]).matches if len(name) <= MAX_TERM else []
            self._doubts[name] = [entry for match in matches if (entry := self.pointed_at(pointer(match)))]
        return self._doubts[name]

    @cached_property
    def files(self) -> Readable:
        return Readable(self.memory.root, self._freshness.hot_files)

    def around(self, entry: Entry, most: int, vaults: list["Snapshot"]) -> Surroundings:
        """Its tasks, notes and mentions in all the open `vaults`. They are kept until one of those changes."""
        return self._surroundings(entry, most, vaults[0].memory, tuple(now.token for now in vaults))

    def page(self, file: str) -> Page:
        if file not in self._pages:
            self._pages[file] = editable.page_of(self.memory, file)
        return self._pages[file]

    def under(self, record: Record) -> str:
        """The Markdown under the first lines of a bullet or heading, which is forgotten with it."""
        if record.form in ("row", "profile", "note"):
            return ""
        return dedent(editable.source_markdown(self.page(record.file), record).partition("\n")[2]).strip("\n")

    def note_parts(self, note: Note) -> tuple[str, str]:
        """A note's own Markdown if it has any, and that of the lines under it."""
        page = self.page(note.file)
        return editable.note_markdown(page, note), editable.under_note(page, note)

    @cached_property
    def preferences(self) -> list[editable.Preference]:
        return editable.every_preference(self.memory)

    @cached_property
    def is_team(self) -> bool:
        return personal.is_team(self.memory.root)

    def is_only_yours(self, file: str) -> bool:
        """Whether this is a team's vault, and keeps the file out of git."""
        return self.is_team and personal.is_own(file)

    def pin(self, entry: Entry) -> str:
        """The setting that lists it: "pins", "deep", or none."""
        settings, standing = self.survey.settings, self.survey.standings.get(entry)
        listed = (("pins", settings.pins), ("deep", settings.deep))
        return next((how for how, names in listed if any(standing in self.survey.declaring(n) for n in names)), "")

    @cached_property
    def _company(self) -> dict[str, set[Entry]]:
        """Who was mentioned on each occasion."""
        found = defaultdict(set)
        for entry, standing in self.survey.standings.items():
            for sighting in standing.sightings:
                if sighting.mentions and sighting.occasion != REMEMBERED:
                    found[sighting.occasion].add(entry)
        return found

    def related(self, entry: Entry) -> list[Entry]:
        """Those that its own text names, and then those most often mentioned along with it."""
        text = "\n".join([entry.meaning, *entry.details.values()])[:10_000]
        named = [found.best[0].entry for found in mentions_in(text, self.survey.matcher) if len(found.best) == 1]
        together = Counter(other for company in self._company.values() if entry in company for other in company)
        often = sorted((e for e, count in together.items() if count > 1), key=lambda e: (-together[e], e.name))
        return [other for other in dict.fromkeys([*named, *often]) if other != entry and other.kind in KINDS][
            :MOST_RELATED
        ]

    @cached_property
    def _facts(self) -> list[tuple[Fact, set[str]]]:
        with self.memory.reading() as indexes:
            return [(fact, keys) for fact, keys, problem in facts_in_profiles(indexes[0]) if not problem]

    def timeline(self, entry: Entry) -> list[Fact]:
        """The facts that name an entry, latest first."""
        names = entry_keys(entry, [self.survey.lexicon])
        about = [fact for fact, keys in self._facts if not names.isdisjoint(keys)]
        return sorted(about, key=lambda fact: fact.since or "", reverse=True)

    @cached_property
    def topics(self) -> dict[str, list[Note]]:
        """Each topic's notes, latest first."""
        found = defaultdict(list)
        for note in sorted(all_notes(self.memory.root), key=lambda note: (note.day or "", note.line), reverse=True):
            found[note.topic].append(note)
        return dict(sorted(found.items()))

    @cached_property
    def connections(self) -> dict[str, dict[str, int]]:
        return {topic.name: topic.connections for topic in connected_topics(self.memory)}

    @cached_property
    def superseded(self) -> set[str]:
        return {old for notes in self.topics.values() for note in notes for old in note.supersedes}

    @cached_property
    def inbox(self) -> list[Candidate]:
        return reports.waiting(self.memory)

    @cached_property
    def report(self) -> Report:
        return reports.status(self.memory, self.today)

    def pending(self, skip: tuple[str, ...]) -> Pending:
        if skip not in self._pending:
            trial = Writer(self.memory, self.today, dry_run=True)
            self._pending[skip] = Pending(*trial.update(comprehensive=True, skip=skip))
        return self._pending[skip]
