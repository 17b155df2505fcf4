"""Mining transcripts and auto-memory into a vault, as one change."""

import hashlib
import os
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from vault_memory.capture import filing, findings, reversals, scope
from vault_memory.capture.automemory import read_fact
from vault_memory.capture.filing import AGENT, AUTO_MEMORY, NOTE_KINDS, TYPED, MinedNote
from vault_memory.capture.harvest import Finding, accomplished
from vault_memory.capture.known import kind_of
from vault_memory.capture.sentences import MAX_SENTENCE
from vault_memory.capture.transcripts import Message, Transcript
from vault_memory.capture.typed import ends
from vault_memory.draft import Draft
from vault_memory.entries.entry import join
from vault_memory.entries.lexicon import Lexicon
from vault_memory.inbox import review
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.matching.decode import decode
from vault_memory.memory import Memory
from vault_memory.model import Outcome
from vault_memory.recall.notes import withdraw_notes
from vault_memory.recall.repositories import filing_from
from vault_memory.store import files, ledger, usage

MAX_FINDINGS = 10_000  # in one run, which bounds its memory; the next goes on from there


@dataclass
class Mined:
    """What one run did for one vault."""

    vault: str
    outcome: Outcome
    candidates: list[Candidate]
    notes: list[MinedNote]
    prompts: int  # not read before
    sightings: int  # not known before
    skipped: dict[str, int]  # lines, by cause


def mine(memory: Memory, paths: Iterable[Path], today: date, *, dry_run: bool = False, recount: bool = False) -> Mined:
    """With `recount`, transcripts are searched again for sightings if the vault's names have changed since."""
    with ledger.opened(memory.root, keep=not dry_run) as book:
        run = _Run(memory, book, today, recount)
        for path in paths:
            run.read(path)
        return run.write(dry_run)


class _Run:
    def __init__(self, memory: Memory, book: ledger.Ledger, today: date, recount: bool) -> None:
        self.memory, self.ledger, self.today, self.recount = memory, book, today, recount
        self.lexicons: dict[str, Lexicon] = {}
        with memory.reading() as indexes:
            for index in indexes:
                self.lexicons[index.root] = lexicon = Lexicon(join(index.all_records()))
                lexicon.vault = index.vault
        self.known = list(self.lexicons.values())
        self.names = zlib.crc32(repr([sorted(lexicon.all_keys()) for lexicon in self.known]).encode())
        self.waiting = {key_of(item.candidate.name): item.candidate.kind for item in review.waiting(memory.root)}
        self.uses: dict[str, set[usage.Use]] = {root: set() for root in self.lexicons}
        self.candidates: dict[tuple[str, str | None], Candidate] = {}
        self.notes: dict[str, MinedNote] = {}
        self.marks: dict[str, str] = {}  # by folder
        self.reversed: set[str] = set()  # decisions that their conversation took back
        self.unread: set[str] = set()  # of the transcript at hand: the ids of its new prompts,
        self.has_decided = False  # and whether one of them has a decision
        self.prompts, self.skipped, self.warnings = 0, Counter(damaged=0, unknown=0, oversized=0), list[str]()

    @property
    def is_full(self) -> bool:
        return len(self.candidates) + len(self.notes) >= MAX_FINDINGS

    def read(self, path: Path) -> None:
        try:
            if not self.is_full:
                (self._auto_memory if path.suffix == ".md" else self._transcript)(path)
        except (OSError, files.Unreadable) as error:
            self.warnings.append(f"{path} was skipped: {getattr(error, 'strerror', error)}")

    def _transcript(self, path: Path) -> None:
        with path.open("rb") as file:
            start = self.ledger.place(path, file, self.names if self.recount else None)
            transcript = Transcript(file, start)
            self.unread, self.has_decided = set(), False
            stopped_at = self._messages(transcript)
            if self.unread and (start or self.has_decided):
                self._drop(reversals.taken_back(Transcript(file), self.unread))
            self.ledger.advance(path, file, stopped_at, None if start else self.names)
        self.skipped.update(damaged=transcript.damaged, unknown=transcript.unknown, oversized=transcript.oversized)

    def _messages(self, transcript: Transcript) -> int:
        """Deal with each, and return where to go on. Of the replies, only the last that reports work is kept."""
        prompt, closing, stopped_at = "", None, None
        for message in transcript:
            is_new, session = self.ledger.claim(message.id, message.session)
            if message.role == "user":
                prompt = message.text
                self._sight(message, session)
                if is_new:
                    self._harvest(message)
            elif is_new and accomplished(message.text):
                closing = message, prompt
            if self.is_full:
                stopped_at = message.offset
                break
        if closing and (finding := findings.in_reply(closing[0].text, closing[1])):
            self._note(finding, closing[0], closing[1], AGENT)
        return transcript.offset if stopped_at is None else stopped_at

    def _drop(self, decisions: set[str]) -> None:
        """An earlier run may have filed some of them."""
        self.reversed |= decisions
        for quote in decisions:
            self.notes.pop(quote, None)

    def _day(self, message: Message) -> date:
        return min(message.timestamp.date(), self.today)

    def _sight(self, message: Message, session: str) -> None:
        results = decode(ends(message.text), self.known)
        for root, lexicon in self.lexicons.items():
            self.uses[root].update(usage.of_prompt(results, lexicon.vault, str(self._day(message)), session))

    def _kind_of(self, name: str) -> str | None:
        """A name that waits in the inbox can be corrected too."""
        return kind_of(name, self.known) or self.waiting.get(key_of(name))

    def _harvest(self, message: Message) -> None:
        self.prompts += 1
        self.unread.add(message.id)
        for finding in findings.in_prompt(message.text, self._kind_of):
            self.has_decided |= finding.kind == "decision"
            if finding.kind in NOTE_KINDS:
                self._note(finding, message, message.text, TYPED)
            else:
                self._propose(finding, f"{TYPED}, {self._day(message)}")

    def _propose(self, finding: Finding, source: str) -> None:
        if candidate := filing.candidate(finding, source, self.known):
            if earlier := self.candidates.pop((candidate.name, candidate.meaning), None):
                candidate.count += earlier.count
            self.candidates[candidate.name, candidate.meaning] = candidate
            self.waiting.setdefault(key_of(candidate.name), candidate.kind)

    def _note(self, finding: Finding, message: Message, prompt: str, source: str) -> None:
        if finding.quote not in self.notes:
            where = message.cwd, self.memory.root, self.known
            by_folder = filing.topic([], *where) if source == AGENT else None  # so that it is told only there
            topic = by_folder or filing.topic([finding.quote, prompt], *where)
            kind, day = NOTE_KINDS[finding.kind], self._day(message)
            self.notes[finding.quote] = MinedNote(finding.quote, topic, kind, day, source, self._mark(message.cwd))

    def _mark(self, folder: str) -> str:
        """That of the repository which a note from this folder belongs to, if any."""
        if folder not in self.marks:
            repository = filing_from(folder, self.memory.root)
            self.marks[folder] = repository.mark if repository else ""
        return self.marks[folder]

    def _auto_memory(self, path: Path) -> None:
        text = files.decoded(files.raw_bytes(os.path.realpath(path.parent), path.name))
        if not (fact := read_fact(text.replace("\r\n", "\n"))):
            raise files.Unreadable("it has no auto-memory type (user, feedback, project or reference)")
        kind, text = fact
        if not text or not self.ledger.claim(hashlib.sha256(text.encode()).hexdigest()[:20], "")[0]:
            return
        day = min(date.fromtimestamp(path.stat().st_mtime), self.today)
        folder = scope.origin(path, self.memory.root)
        topic = None if kind == "user" else filing.topic([text], folder, self.memory.root, self.known)
        mark = "" if kind == "user" else self._mark(folder)
        place = findings.keepable(one_line(f"{os.path.basename(folder)}/{path.name}".lstrip("/")))
        self.notes[text] = MinedNote(text, topic, kind, day, f"{AUTO_MEMORY} {place}", mark)
        if kind == "feedback" and len(rule := one_line(re.split(r"\n(?![a-z])", text)[0])) <= MAX_SENTENCE:
            self._propose(Finding("preference", rule), f"auto-memory, {day}")

    def write(self, dry_run: bool) -> Mined:
        candidates, notes = list[Candidate](), list[MinedNote]()

        def operation(draft: Draft) -> str:
            candidates[:] = filing.propose(draft, list(self.candidates.values()))
            withdrawn = withdraw_notes(draft, gone, TYPED) if (gone := self.reversed - self.notes.keys()) else 0
            notes[:] = filing.write_notes(draft, list(self.notes.values()))
            summary = f"Mined {counted(len(candidates), 'candidate')} and {counted(len(notes), 'note')}"
            return f"{summary}; dropped {counted(withdrawn, 'reversed decision')}" if withdrawn else summary

        outcome = self.memory.write(operation, dry_run=dry_run)
        outcome.warnings += self.warnings
        if self.is_full:
            outcome.warnings.append(f"one run stops at {MAX_FINDINGS:,} findings; run `mine` again for the rest")
        return Mined(
            self.memory.root, outcome, candidates, notes, self.prompts, self._spool(dry_run), dict(self.skipped)
        )

    def _spool(self, dry_run: bool) -> int:
        count = 0
        for root, uses in self.uses.items():
            if uses and (new := usage.not_recorded(root, uses)):
                count += sum(how == usage.SEEN for _, _, _, how, _ in new)
                if not dry_run:
                    usage.spool(root, new)
        return count


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
