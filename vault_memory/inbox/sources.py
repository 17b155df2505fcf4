"""Reading what `start --from` is given: notes and folders of them, spreadsheets, address books and calendars."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from vault_memory.draft import Draft
from vault_memory.edit.placement import GLOSSARY
from vault_memory.entries.entry import says_the_same
from vault_memory.entries.lexicon import Lexicon
from vault_memory.errors import VaultError
from vault_memory.inbox import review
from vault_memory.inbox.contacts import read_address_book, read_calendar
from vault_memory.inbox.discover import MOST_CANDIDATES, Discovery, presentable
from vault_memory.inbox.listed import listed_term, may_be_another
from vault_memory.inbox.spreadsheets import read_spreadsheet
from vault_memory.language.private import without_private
from vault_memory.language.vocabulary import has
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.markdown.read.reader import read
from vault_memory.markdown.read.records import LONGEST_NAME
from vault_memory.markdown.syntax.dittos import ditto_in
from vault_memory.markdown.syntax.inline import plain, struck_out_in
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import captions
from vault_memory.memory import Memory
from vault_memory.model import HINTED
from vault_memory.resolve import choose, look_up
from vault_memory.store import files, workers
from vault_memory.store.caches.index import Index
from vault_memory.store.caches.read_ahead import FEWEST_EACH
from vault_memory.store.exclusions import Exclusions

MOST_FROM_FILES = 1_000  # candidates from files that are given outright; `review --accept-defined` takes them at once
_NOTES = (".md", ".markdown", ".txt")
_SPREADSHEETS = (".csv", ".tsv")
_ADDRESS_BOOKS = (".vcf", ".vcard")
_CALENDARS = (".ics", ".ical")
_OTHERS_WORDS = (
    "clippings",
    "readwise",
    "omnivore",
    "highlights",
)  # folders of articles and books, as importers name them
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


@dataclass(frozen=True)
class Source:
    name: str  # as it is shown beside an example
    text: str
    outright: bool = False  # it is a file that the user named, and not one in a folder


def files_under(paths: list[str], root: str, warnings: list[str]) -> dict[Path, bool]:
    """The files that these paths hold, each with whether it was named outright. What the vault excludes is left out."""
    found: dict[Path, bool] = {}
    exclusions = Exclusions(root)
    for given in paths:
        path = Path(given).expanduser().resolve()
        if not path.exists():
            raise VaultError(f"{given} does not exist. Give a file, a folder, or - for stdin.")
        in_vault = path.is_relative_to(root)
        if not path.is_dir():
            found[path] = True
        elif in_vault and path != Path(root) and exclusions.excludes(path.relative_to(root).as_posix()):
            warnings.append(f"{given}: skipped: the vault does not read this folder; name a file in it to have it read")
        else:
            top, rules = (Path(root), exclusions) if in_vault else (path, Exclusions(str(path)))
            for file in _files_in(path, top, rules):
                found.setdefault(file, False)
    return found


def _files_in(folder: Path, top: Path, exclusions: Exclusions) -> Iterator[Path]:
    """Links are not followed: the folder may be a stranger's, and what they lead to may be excluded."""
    for parent, folders, names in os.walk(folder):
        prefix = "" if Path(parent) == top else f"{Path(parent).relative_to(top).as_posix()}/"
        folders[:] = sorted(name for name in folders if _is_entered(prefix + name, exclusions))
        for name in sorted(names):
            is_readable = name.lower().endswith((*_NOTES, *_SPREADSHEETS, *_ADDRESS_BOOKS, *_CALENDARS))
            if is_readable and not exclusions.leaves_out_file(prefix + name):
                path = Path(parent, name)
                if path.is_file() and not path.is_symlink():
                    yield path


def _is_entered(folder: str, exclusions: Exclusions) -> bool:
    return folder.rpartition("/")[2].lower() not in _OTHERS_WORDS and not exclusions.leaves_out_folder(folder)


def read_sources(paths: Iterable[tuple[Path, bool]], root: str, warnings: list[str]) -> Iterator[Source]:
    """The vault's own memory files are passed over, since they hold nothing to discover."""
    loaded = files.with_imports(root, files.instruction_files(root))
    for path, outright in paths:
        in_vault = path.is_relative_to(root)
        name = path.relative_to(root).as_posix() if in_vault else path.name
        if in_vault and name.lower().endswith(".md") and (files.is_memory(name) or name in loaded):
            continue
        if name.lower().endswith(_WORKBOOKS):
            warnings.append(f"{name}: skipped: it is a workbook; save it as CSV in UTF-8")
            continue
        try:
            yield Source(name, files.decoded(files.raw_bytes(str(path.parent), path.name)), outright)
        except files.Unreadable as error:
            if outright or name.lower().endswith(_NOTES):
                warnings.append(f"{name}: skipped: {error}")


def candidates_from(memory: Memory, sources: Sequence[Source], warnings: list[str]) -> list[Candidate]:
    """What the sources name that neither resolves, nor waits, nor was dismissed. A cut is told in `warnings`."""
    given: list[Candidate] = []
    come_across: list[Candidate] = []
    texts: list[tuple[str, str]] = []
    for source in sources:
        try:
            listed, prose = _contents(source, warnings)
        except files.Unreadable as error:
            warnings.append(f"{source.name}: skipped: {error}")
            continue
        (given if source.outright else come_across).extend(listed)
        texts += prose
    with _indexing_meanwhile(memory.root, len(texts)):
        discovery = Discovery(texts)
    with memory.reading() as indexes:
        draft = Draft(*indexes)
        given, come_across = (_news(draft, listed, indexes, warnings) for listed in (given, come_across))
        listed_names = {key_of(name) for each in (*given, *come_across) for name in (each.name, *each.aliases)}
        found = [each for each in discovery.candidates(indexes) if key_of(each.name) not in listed_names]
        found = review.only_new(draft, found)
    most = MOST_FROM_FILES if all(source.outright for source in sources) else MOST_CANDIDATES
    taken = [*given, *[*presentable(found, most), *come_across][:most]][:MOST_FROM_FILES]
    if len(found) + len(come_across) > most or len(given) + len(found) + len(come_across) > MOST_FROM_FILES:
        total = len(given) + len(found) + len(come_across)
        warnings.append(f"Only the first {len(taken):,} of {total:,} candidates are proposed. Run it again for more.")
    return taken


@contextlib.contextmanager
def _indexing_meanwhile(root: str, texts: int) -> Iterator[None]:
    """Many texts take about as long to go through as their vault takes to index, so another process does that."""
    with workers.shared_out(_index, [root], min(workers.worth_starting(texts, FEWEST_EACH), 1)) as done:
        yield
        next(done)


def _index(root: str) -> None:
    with contextlib.closing(Index(root)) as index:
        index.refresh()


def _contents(source: Source, warnings: list[str]) -> tuple[list[Candidate], list[tuple[str, str]]]:
    """The candidates that a source lists, and its running text as (where, text) pairs."""
    name, text = source.name, re.sub(r"\r\n?", "\n", source.text.removeprefix("\ufeff"))
    opening = text.lstrip()[:20].upper()
    if name.lower().endswith(_ADDRESS_BOOKS) or opening.startswith("BEGIN:VCARD"):
        return read_address_book(text, name, warnings), []
    if name.lower().endswith(_CALENDARS) or opening.startswith("BEGIN:VCALENDAR"):
        attendees, events = read_calendar(text, name, warnings)
        return attendees, [(f"{name}:{line}", words) for line, words in events]
    if name.lower().endswith(_SPREADSHEETS):
        return _spreadsheet(replace(source, text=text), warnings)
    if source.outright and has(Path(name).stem, "terms", "terms_alone"):
        return _glossary(text, name, warnings), [(name, text)]
    return [], [(name, text)]


def _spreadsheet(source: Source, warnings: list[str]) -> tuple[list[Candidate], list[tuple[str, str]]]:
    """In a folder, a table that is no list is someone's data. Named outright, it may be a list of tasks."""
    listed = read_spreadsheet(source.text, source.name, surely_a_list=source.outright)
    if listed or not source.outright:
        return listed or [], []
    if listed is not None or not source.text.strip():
        raise files.Unreadable("it has no row with a name")
    warnings.append(
        f"{source.name}: read as plain text: no header names its columns. "
        "For a list, put one such as “Term, Meaning” or “Name, Role” above the rows."
    )
    return [], [(source.name, re.sub(r"[,;\t]", r"\g<0> ", source.text))]


def _glossary(text: str, name: str, warnings: list[str]) -> list[Candidate]:
    """The terms of a Markdown glossary, in any of the forms that the vault's own may have."""
    found, page = [], Page(without_private(text, " "))
    terms = [r for r in read(GLOSSARY, "memory", page.text)[0] if r.kind == "term" and r.meaning and not r.hinted]
    warned = captions.warnings_by_line(page, terms)
    for record in terms:
        source = f"{name}:{record.line}"
        if against := warned.get(record.line):
            warnings.append(f"{source}: skipped: {record.name} stands under “{plain(against[0])}”")
        elif ditto := ditto_in(page[record.line]):
            warnings.append(f"{source}: skipped: {record.name} has “{ditto}”, which needs the line above it")
        elif record.meaning in struck_out_in(page[record.line]):
            warnings.append(f"{source}: skipped: {record.name} is struck out")
        else:
            led_up_to = record.details.get("Notes", "") if record.meaning.endswith(":") else ""
            meaning = f"{record.meaning} {led_up_to}"
            found.append(listed_term(record.name, source, meaning=meaning, aliases=record.aliases))
    return [candidate for candidate in found if candidate]


def _news(draft: Draft, listed: list[Candidate], lexicons: Sequence[Lexicon], warnings: list[str]) -> list[Candidate]:
    """What some rows and cards add to the vault and to the inbox."""
    dismissed = review.dismissed_keys(draft.root)
    news = []
    for candidate in _each_once(listed, warnings):
        if len(candidate.name) > LONGEST_NAME:
            warnings.append(f"{candidate.source}: skipped: its name is over the limit of {LONGEST_NAME} characters")
        elif key_of(candidate.name) not in dismissed:
            news += _unknown_part(candidate, lexicons, warnings)
    return review.only_new(draft, news)


def _each_once(listed: list[Candidate], warnings: list[str]) -> list[Candidate]:
    """Of rows with one name, the one with a meaning stands. Two people may share a name, and two terms may not."""
    defined = {key_of(candidate.name) for candidate in listed if candidate.meaning}
    firsts: dict[str, Candidate] = {}
    for candidate in listed:
        if candidate.meaning or key_of(candidate.name) not in defined:
            first = firsts.setdefault(key_of(candidate.identity), candidate)
            if key_of(first.meaning or "") != key_of(candidate.meaning or ""):
                who = first.name if first.name == candidate.name else f"{candidate.name}, as {first.name},"
                warnings.append(f"{candidate.source}: skipped: {who} has another meaning at {first.source}")
    return list(firsts.values())


def _unknown_part(candidate: Candidate, lexicons: Sequence[Lexicon], warnings: list[str]) -> list[Candidate]:
    """A row for a known entry gives only the meaning that it lacks, a term's other meaning, or its new names."""
    hits = [hit for hit in look_up(candidate.name, lexicons) if hit.strength <= HINTED]
    known = [hit.entry for hit in choose(hits)[0] if hit.entry.kind != "note"]
    if not known:
        return [candidate]
    entry, meaning = known[0], candidate.meaning
    is_other_meaning = entry.kind == "term" and not any(says_the_same(e.meaning, meaning or "") for e in known)
    if meaning and (not entry.meaning or is_other_meaning):
        return [candidate]
    if meaning and candidate.kind == "term" != entry.kind and not entry.has_a_word_of(meaning):
        warnings.append(f"{candidate.source}: skipped: {candidate.name} is already the {entry.kind} {entry.name}")
        return []
    declared = set(map(key_of, (entry.name, *entry.aliases)))
    new = [alias for alias in candidate.aliases if key_of(alias) not in declared]
    who = entry.name
    if meaning and may_be_another(entry, candidate):
        who += f" ({meaning})"
        doubt = f"{who} may not be the one you know as" if new else f"skipped: {who} is known as"
        warnings.append(f"{candidate.source}: {doubt} “{entry.meaning}”")
    return [Candidate(alias, "alias", entry.name, 1, f"{who}, also called {alias}", candidate.source) for alias in new]
