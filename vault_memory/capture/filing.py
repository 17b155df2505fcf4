"""Where a finding goes: what would change the meaning of a name waits in the inbox, and the rest become notes."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from vault_memory.capture.findings import keepable
from vault_memory.capture.harvest import Finding
from vault_memory.capture.introductions import is_post
from vault_memory.capture.known import entries_named, is_news
from vault_memory.capture.sentences import plain
from vault_memory.capture.typed import ends
from vault_memory.draft import Draft
from vault_memory.entries.lexicon import Lexicon
from vault_memory.errors import Conflict
from vault_memory.inbox import review
from vault_memory.language.people import leading_name
from vault_memory.language.vocabulary import has
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.formats.candidates import INBOX, Candidate
from vault_memory.markdown.formats.note_lines import Note, same_words
from vault_memory.matching.decode import decode
from vault_memory.model import HINTED
from vault_memory.recall.notes import NewNote, all_notes, remember_note, remember_notes
from vault_memory.resolve import look_up
from vault_memory.store import contents
from vault_memory.store.clients.claude_code import repository
from vault_memory.store.git.identity import are_one, short_id
from vault_memory.store.location import is_within

NOTE_KINDS = {"remember": "note", "decision": "decision", "feedback": "feedback", "accomplished": "accomplished"}
TYPED, AGENT, AUTO_MEMORY = "conversation", "the agent's words", "the agent's words, from auto-memory"  # sources
_LONGEST_TOPIC = 60


@dataclass(frozen=True)
class MinedNote:
    text: str
    topic: str | None
    kind: str
    day: date
    source: str
    repository: str = ""  # the mark of the one that it belongs to


def candidate(finding: Finding, source: str, lexicons: Sequence[Lexicon]) -> Candidate | None:
    """Nothing, if the vault says so already."""
    quote = one_line(finding.quote)
    if not (finding.name and finding.meaning):
        return Candidate(plain(quote).rstrip(".! "), "preference", None, 1, quote, source)
    if not is_news(finding.name, finding.meaning, lexicons):
        return None
    name, kind = _proposal(finding.kind, finding.name, finding.meaning, lexicons)
    return Candidate(name, kind, finding.meaning, 1, quote, source)


def _proposal(kind: str, name: str, meaning: str, lexicons: Sequence[Lexicon]) -> tuple[str, str]:
    """The name and kind under which accepting it does what was said."""
    entries = entries_named(name, lexicons)
    people = [entry for entry in entries if entry.kind == "person"]
    full_name = people[0].name if len(people) == 1 else name
    if kind == "person":
        return full_name, "person"
    if not people:
        return name, "correction" if entries or kind == "correction" else "term"
    if leading_name(meaning):  # someone else: only a declared name has to be taken from its owner
        is_declared = any(hit.strength <= HINTED for hit in look_up(name, lexicons))
        return name, "correction" if is_declared else "person"
    return (full_name, "correction") if is_post(meaning) or has(meaning, "job") else (name, "term")


def topic(texts: Sequence[str], folder: str, root: str, lexicons: Sequence[Lexicon]) -> str | None:
    """The one project that the first such text names, else the folder's."""
    for text in texts:
        matches = [found.matches[0] for found in decode(ends(text), lexicons) if found.status == "resolved"]
        if len(projects := {match.name for match in matches if match.kind == "project"}) == 1:
            return projects.pop()
    folder = repository(folder) or folder if folder and not is_within(folder, root) else folder
    name = one_line(keepable(os.path.basename(folder)), _LONGEST_TOPIC)
    if known := entries_named(name, lexicons):
        return known[0].name if len(known) == 1 and known[0].kind != "person" else None
    is_project = any(map(str.isalnum, name)) and os.path.realpath(folder) not in (root, os.path.expanduser("~"))
    return name if is_project else None


def propose(draft: Draft, candidates: list[Candidate]) -> list[Candidate]:
    """Of several meanings given to a new term, the last stands. A preference in the hot cache needs no asking."""
    hot = [key_of(contents.text_or_nothing(draft.root, file)) for file in draft.index.hot_files]
    latest = {key_of(found.identity): found for found in candidates}
    unsaid = [c for key, c in latest.items() if c.kind != "preference" or not any(key in text for text in hot)]
    if proposed := review.propose(draft, unsaid):
        draft.page(INBOX).personal = "mined text"
    return proposed


def write_notes(draft: Draft, notes: list[MinedNote]) -> list[MinedNote]:
    """Write those that the vault does not have, and return them."""
    old = all_notes(draft.root) if notes else []
    had = {same_words(note.text) for note in old}
    firsts = {same_words(note.text): note for note in reversed(notes)}
    new = sorted((note for words, note in reversed(firsts.items()) if words not in had), key=lambda note: note.day)
    by_file = defaultdict(list)
    new = _in_topics_of_their_own(draft, old, new)
    for note in new:
        marks = [note.repository] if note.repository else []
        by_file[note.topic, note.kind].append(NewNote(note.text, note.day, note.source, marks))
    for (name, kind), group in by_file.items():
        try:
            remember_notes(draft, group, topic=name, kind=kind)
        except Conflict:  # two projects of one name, and nobody here to ask
            remember_notes(draft, group, topic=None, kind=kind)
    _supersede(draft, old, new)
    return new


def _in_topics_of_their_own(draft: Draft, old: list[Note], new: list[MinedNote]) -> list[MinedNote]:
    """Of two repositories with one name, the second one's topic has a few digits too."""
    owners = {key_of(note.topic): note.repositories[0] for note in reversed(old) if note.repositories}
    filed = []
    for note in new:
        is_a_folders = note.topic and note.repository and not draft.exact(note.topic)
        owner = owners.setdefault(key_of(note.topic or ""), note.repository) if is_a_folders else note.repository
        is_taken = owner != note.repository and not are_one(owner, note.repository)
        filed.append(replace(note, topic=f"{note.topic}-{short_id(note.repository)}") if is_taken else note)
    return filed


def _supersede(draft: Draft, old: list[Note], new: list[MinedNote]) -> None:
    """An auto-memory file's note supersedes that of its earlier text."""
    latest = {note.source: note.id for note in sorted(old, key=lambda note: note.day or "")}
    for note in new:
        if note.source.startswith(AUTO_MEMORY) and note.source in latest:
            with contextlib.suppress(Conflict):  # its id was copied to another note
                remember_note(draft, note.text, today=note.day, supersedes=latest[note.source])
