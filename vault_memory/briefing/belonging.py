"""The lines that belong to an entry: they link to it, name it, or stand in a note or section that is about it."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from vault_memory.entries.entry import Entry
from vault_memory.language.people import is_given_name
from vault_memory.language.words import key_of, listed
from vault_memory.markdown.formats.note_properties import link_targets
from vault_memory.markdown.formats.outline import NOTE
from vault_memory.matching.decode import mentions_in
from vault_memory.matching.mentions import Matcher, Mention
from vault_memory.model import Problem
from vault_memory.recall.facts import entry_keys, own_files
from vault_memory.recall.topic_folders import files_of_topic, topic_names
from vault_memory.resolve import Hit, choose, look_up
from vault_memory.store.caches.index import Index
from vault_memory.store.caches.lines import Lines, Row

LINKS, NAMES, UNDER, WITHIN = range(4)  # how a line belongs
_AFTER_A_VERB = "the|an?|all|any|each|it|this|that|these|those|my|our|your|their|them|we|you|as|up|down|out|for|be"
_OPENING = re.compile(rf"(?:^|[.!?] )[\W\d]*(\w+)\b(?! (?:{_AFTER_A_VERB})\b| [A-Z])")
_WORD_BEFORE = re.compile(r"\b(\w+) $")
_LONGEST_NAME = 30  # characters
_MOST_READ = 400  # of the latest lines that have a name's words; they bound the time that a name such as Will takes


@dataclass
class Found:
    row: Row
    vault: str
    how: int
    typed: str  # the words that name the entry, if the line has them


class Belonging:
    def __init__(self, hit: Hit, indexes: list[Index]) -> None:
        self.entry, self._home = hit.entry, hit.lexicon
        self._caches = {index: Lines.following(index) for index in indexes}
        self._matcher = Matcher(indexes, notes=self.entry.kind == "note")
        self._mentions: dict[str, list[Mention]] = {}
        self.files = own_files(self.entry)
        self.keys = entry_keys(self.entry, indexes)
        self._phrases = _phrases(hit, indexes)
        self._topics = topic_names(self.entry, indexes)

    def lines(self, forms: list[str], since: str, count: int) -> list[Found]:
        """Up to `count` for each way of belonging and each vault: those that are due first, then the latest."""
        found: dict[tuple[str, str, int], Found] = {}
        for index, cache in self._caches.items():
            files = [*self.files, *_task_files(self.entry, cache)] if index is self._home else []
            topics = self._topics if NOTE in forms else []
            filed = [file for topic in topics for file in files_of_topic(index.root, topic)]
            ways = [
                (LINKS, cache.linking(self.keys, forms, since, 2 * count)),
                (WITHIN, cache.within(files, forms, since, count)),
                (WITHIN, cache.within(filed, [NOTE], since, count)),
                *(
                    (NAMES, cache.saying(phrases, forms, since, _MOST_READ, besides=earlier))
                    for earlier, phrases in pairwise([[], *self._phrases])
                ),
                *((UNDER, cache.under(phrases, forms, since, _MOST_READ)) for phrases in self._phrases),
            ]
            for how, rows in ways:
                for one in islice(self._confirmed(rows, index.vault, how), count):
                    found.setdefault((one.vault, one.row.file, one.row.line), one)
        return list(found.values())

    def _confirmed(self, rows: Iterable[Row], vault: str, how: int) -> Iterator[Found]:
        """The index finds words. Whether they mean this entry, and not another Sam, is for the matcher to say."""
        for row in rows:
            if how == WITHIN:
                typed = self.entry.name
            elif how == UNDER:
                typed = next(filter(None, map(self._named, row.under.split("\n"))), "")
            else:
                typed = self._linked(row) or self._named(row.text)
            if typed:
                yield Found(row, vault, how, typed)

    def _linked(self, row: Row) -> str:
        """The name in a link that leads to one of its own notes, by name or by any part of its path."""
        for target in link_targets(row.text):
            path = posixpath.normpath(target).lstrip("./")
            paths = (file[:-3].replace("___", "/") for file in self.files)  # as Logseq names the page A/B
            if any(f" / {key_of(own)}".endswith(f" / {key_of(path)}") for own in paths):
                return target.rpartition("/")[2]
        return ""

    def _named(self, text: str) -> str:
        for mention in self.mentions(text):
            is_it = [(hit.lexicon, hit.entry.id) for hit in mention.best] == [(self._home, self.entry.id)]
            if is_it and not self._is_a_strangers_surname(text, mention):
                return text[mention.start : mention.end]
        return self._opening_name(text) if self.entry.kind == "person" else ""

    def _is_a_strangers_surname(self, text: str, mention: Mention) -> bool:
        """Whether a first name follows another: Rick James is not our James."""
        before = _WORD_BEFORE.search(text, max(mention.start - _LONGEST_NAME, 0), mention.start)
        if self.entry.kind != "person" or " " in text[mention.start : mention.end] or not before:
            return False
        is_name = before[1].istitle() and is_given_name(before[1])
        return is_name and key_of(before[1]) not in key_of(self.entry.name).split()

    def _opening_name(self, text: str) -> str:
        """A name that is also a word proves nothing by the capital that opens a sentence, so the matcher leaves it.
        Here we are asked about Mark, and "Mark left" is about him, though "Mark the date" is not."""
        for opening in _OPENING.finditer(text):
            is_free = not any(mention.start <= opening.start(1) < mention.end for mention in self.mentions(text))
            if is_free and opening[1].istitle() and key_of(opening[1]) in self.keys:
                return opening[1]
        return ""

    def mentions(self, text: str) -> list[Mention]:
        if text not in self._mentions:
            self._mentions[text] = mentions_in(text, self._matcher)
        return self._mentions[text]

    def unread(self) -> list[Problem]:
        """A few of the files that could not be read, and so may hold more."""
        return [problem for cache in self._caches.values() for problem in cache.problems()][:3]


def _phrases(hit: Hit, indexes: list[Index]) -> list[list[str]]:
    """What to look for: its names that nothing else has. Those that are everyday words make a list of their own, so
    that lines with "will" crowd out none with Will Oda."""
    entry = hit.entry
    own = {entry.name, *(name for name in _spellings(entry) if len(choose(look_up(name, indexes))[0]) <= 1)}
    everyday = {name for name in own if listed(name, "common", "words", "names")}
    endings = ("",) if entry.kind == "person" else ("", "s", "es")
    groups = (group for group in (own - everyday, everyday) if group)
    return [[name + ending for name in sorted(group) for ending in endings] for group in groups]


def _spellings(entry: Entry) -> Iterator[str]:
    """Its names, the start of a pattern such as TKT-XXX, and the texts that links to it show."""
    for record in entry.records:
        yield from (key.removesuffix(" #") if key.endswith(" #") else spelling for key, _, spelling in record.keys)
        yield from (spelling for _, spelling, _ in record.shown)


def _task_files(entry: Entry, cache: Lines) -> list[str]:
    """The notes that a project's profile or line names as its own."""
    links = {link for record in entry.records for link in record.links} if entry.kind == "project" else ()
    return [file for link in links for file in cache.files_called(link)]
