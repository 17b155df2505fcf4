"""What is wrong in a vault, with file and line."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from rapidfuzz.distance import OSA

from vault_memory.draft import Draft
from vault_memory.edit.budget import budget
from vault_memory.edit.demote import keep_deep
from vault_memory.edit.placement import check_stands_alone
from vault_memory.entries.entry import Entry, join, says_the_same
from vault_memory.errors import Step, VaultError
from vault_memory.language import people
from vault_memory.language.words import before_copying, key_of, one_line
from vault_memory.markdown.formats.fact_lines import fact_sections, read_facts
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.markdown.syntax.inline import links
from vault_memory.markdown.syntax.page import Misread
from vault_memory.model import DECLARED, Problem, Record
from vault_memory.sharing import merges, team
from vault_memory.store import contents, files
from vault_memory.store.settings import CONFIG, Settings, read_settings

_MOST_COMPARED = 200  # people who share a first name or surname


def _at(record: Record, message: str, step: Step | None = None) -> Problem:
    return Problem(file=record.file, line=record.line, message=one_line(message), step=step)


def _place(record: Record) -> str:
    return f"{record.file}:{record.line}"


def examine(draft: Draft) -> list[Problem]:
    entries = join(draft.index.all_records())
    problems = draft.index.every_problem()
    readable = all(draft.index.checksum(file) is not None for file in draft.index.hot_files if draft.exists(file))
    try:
        settings = read_settings(draft.root)
    except VaultError:  # which is among the index's problems
        settings = Settings()
    problems += [
        Problem(file=CONFIG, line=1, message=warning.removeprefix(f"{CONFIG}: ")) for warning in settings.warnings
    ]
    problems += [
        *_shared_names(entries),
        *_conflicting_meanings(entries),
        *_likely_duplicates(entries),
        *_damaged_files(draft, entries),
    ]
    brought_back = merges.brought_back(draft.index, entries)
    problems += [_without_a_copy(draft, entry) for entry in _hot_only(draft, entries) if entry not in brought_back]
    problems += [*brought_back.values(), *merges.faults(draft.index, entries), *team.faults(draft.root)]
    problems += _over_budget(draft, entries, settings) if readable else []
    return sorted(problems, key=lambda problem: (problem.file, problem.line))


def _without_a_copy(draft: Draft, entry: Entry) -> Problem:
    try:
        check_stands_alone(draft, entry)
    except Misread as fault:
        return _at(entry.records[0], f"{entry.name} is only in the hot cache, and cannot be copied: {fault}.")
    return _at(entry.records[0], f"{entry.name} is only in the hot cache.", Step.MAKE_DEEP_COPIES)


def mend(draft: Draft) -> str:
    """Mend what needs no decision."""
    copied = backfill(draft)
    if not merges.drop_union(draft):
        return copied
    return f"{copied}, and took merge=union out" if draft.subjects else "Took merge=union out"


def backfill(draft: Draft) -> str:
    """A row that a merge has brought back gets no deep copy: it was to be forgotten."""
    entries = join(draft.index.all_records())
    brought_back = merges.brought_back(draft.index, entries)
    missing = [entry for entry in _hot_only(draft, entries) if entry not in brought_back]
    if not missing:
        return "No deep copy is missing"
    if fault := _copy_deep(draft, missing):  # those that cannot be copied are still reported
        missing = [entry for entry in missing if not _copy_deep(draft, [entry])]
        if not missing or _copy_deep(draft, missing):
            raise fault
    return f"Made deep copies of {', '.join(entry.name for entry in missing)}"


def _copy_deep(draft: Draft, entries: list[Entry]) -> Misread | None:
    """On a cleared draft. Returns what is in the way, if anything."""
    draft.clear()
    try:
        for entry in entries:
            keep_deep(draft, entry, entry.in_tier("hot"))
        draft.verify()
    except Misread as fault:
        return fault
    return None


def _hot_only(draft: Draft, entries: list[Entry]) -> list[Entry]:
    """Those that should have a deep copy, and have none. In a team's vault, the user's own should not."""
    copies = {(r.name, r.meaning) for entry in entries for r in entry.in_tier("glossary")}  # a namesake may have it
    return [
        entry
        for entry in entries
        if entry.tier == "hot"
        and (entry.kind != "term" or (entry.name, entry.meaning) not in copies)
        and all(r.tier in ("hot", "note") and not r.owner for r in entry.records)
        and not any(draft.is_only_yours(record.file) for record in entry.records)
    ]


def _shared_names(entries: list[Entry]) -> Iterator[Problem]:
    reported = set()
    for (first, place, name), *others in _claims(entries):
        for entry, record, _ in others:
            if (first.id, entry.id) in reported or _place(record) == _place(place):
                continue
            reported.add((first.id, entry.id))
            if entry.kind == first.kind == "person":
                yield _at(record, f"shared nickname: {name} is {entry.name} here, and {first.name} at {_place(place)}")
            elif not (record.own and record.form == "profile"):  # the user's notes may well have one title
                yield _at(record, _conflict(name, record, place))


def _claims(entries: list[Entry]) -> Iterator[list[tuple[Entry, Record, str]]]:
    """For each declared name, the entries that declare it, with where and how."""
    claims: dict[str, dict[object, tuple[Entry, Record, str]]] = defaultdict(dict)
    for entry in entries:
        for record in (record for record in entry.records if not record.qualifier and not record.archived):
            for key, spelling in ((key, spelling) for key, strength, spelling in record.keys if strength == DECLARED):
                claims[key if entry.kind == "person" else spelling].setdefault(entry.id, (entry, record, spelling))
    return (list(claimants.values()) for claimants in claims.values())


def _conflict(name: str, record: Record, other: Record) -> str:
    ours, theirs = one_line(record.meaning, 60), one_line(other.meaning, 60)
    return f"conflicting meanings: {name} is “{ours}” here, and “{theirs}” at {_place(other)}"


def _conflicting_meanings(entries: list[Entry]) -> Iterator[Problem]:
    """Tiers often word one meaning differently, so only wordings without a word in common are reported."""

    def stems(record: Record) -> set[str]:
        words = key_of(" ".join([record.meaning, *record.details.values()])).split()
        return {word[:5] for word in words if len(word) > 3 or not word.isascii()}

    for entry in (entry for entry in entries if entry.kind == "term"):
        first, *others = entry.records
        for record in others:
            if (
                not record.hinted
                and record.form != "profile"
                and not says_the_same(first.meaning, record.meaning)
                and stems(first).isdisjoint(stems(record))
            ):
                yield _at(record, _conflict(entry.name, record, first))


def _likely_duplicates(entries: list[Entry]) -> Iterator[Problem]:
    """Two notes that the user made are taken to be two people."""
    for one, other in _alike([entry for entry in entries if entry.kind == "person" and not entry.anchor.archived]):
        if not (one.anchor.own and other.anchor.own):
            yield _duplicate(one, other)


def _alike(everyone: list[Entry]) -> Iterator[tuple[Entry, Entry]]:
    parts = {entry: people.identity(entry.name).split() for entry in everyone}
    sharing: dict[tuple[int, str], list[Entry]] = defaultdict(list)
    for entry in (entry for entry in everyone if len(parts[entry]) > 1):
        for end in (0, -1):
            sharing[end, parts[entry][end]].append(entry)
    pairs = dict.fromkeys(pair for group in sharing.values() for pair in combinations(group[:_MOST_COMPARED], 2))
    yield from ((one, other) for one, other in pairs if _may_be_one(parts[one], parts[other]))
    for entry in (entry for entry in everyone if len(parts[entry]) == 1):
        if len(fuller := sharing.get((0, parts[entry][0]), [])) == 1:
            yield fuller[0], entry


def _duplicate(one: Entry, other: Entry) -> Problem:
    where = _place(one.anchor)
    return _at(other.anchor, f"likely duplicate: {other.name} and {one.name} at {where}; if they are one, use merge")


def _may_be_one(ours: list[str], theirs: list[str]) -> bool:
    if set(ours) <= set(theirs) or set(theirs) <= set(ours):
        return True
    if ours[-1] == theirs[-1] and (
        theirs[0] in people.other_forms(ours[0]) or ours[0].startswith(theirs[0]) or theirs[0].startswith(ours[0])
    ):
        return True
    return bool(OSA.distance(" ".join(ours), " ".join(theirs), score_cutoff=1) <= 1)


def _damaged_files(draft: Draft, entries: list[Entry]) -> Iterator[Problem]:
    root = draft.root
    memory = [*draft.index.hot_files, *files.memory_files(root)]
    known = _link_targets([*memory, *draft.index.note_files])
    people = [record.file for entry in entries if entry.kind == "person" for record in entry.in_tier("profile")]
    yield from _sync_copies(draft, {*memory, *people})
    for file in dict.fromkeys([*memory, *files.walk(root, "memory/", lambda _: True)]):
        text = contents.text_or_nothing(root, file)
        yield from _unclear_facts(file, text)
        has_profile_links = file in memory and not file.lower().endswith("readme.md")
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            if line.startswith("<<<<<<< "):
                yield Problem(file=file, line=number, message="git conflict markers; settle the conflict")
            for link in _broken_profile_links(line, known) if has_profile_links else ():
                yield Problem(file=file, line=number, message=f"broken profile link: there is no {link}.md")
    yield from _broken_links([record for entry in entries for record in entry.records if not record.own], known)


def _link_targets(notes: list[str]) -> set[str]:
    """Every ending of every note's path, since a link may give as little as the file's name."""
    paths = [f"/{_bare_path(file)}" for file in notes]
    return {path[at + 1 :] for path in paths for at, char in enumerate(path) if char == "/"}


def _sync_copies(draft: Draft, read: set[str]) -> Iterator[Problem]:
    leaves_out = draft.index.listed.exclusions.leaves_out_folder
    advice = "merge it by hand and delete it"
    for file in sorted(files.walk(draft.root, "", lambda folder: not leaves_out(folder), conflicts=True)):
        yield Problem(file=file, line=1, message=f"a sync-conflict copy, which is not read; {advice}")
    for file in sorted(read):
        twin = before_copying(file)
        if twin != file and twin in read:
            yield Problem(file=file, line=1, message=f"perhaps a sync-conflict copy of {twin}; if so, {advice}")


def _unclear_facts(file: str, text: str) -> Iterator[Problem]:
    for section in fact_sections(parse(text)) if "::" in text else ():
        yield from (Problem(file=file, line=f.line, message=f.problem) for f in read_facts(section) if f.problem)


def _broken_profile_links(line: str, known: set[str]) -> list[str]:
    to_profiles = (link for link in links(line) if re.search(r"(?:^|/)(?:people|projects)/[\w .-]+$", link))
    return [link for link in to_profiles if _bare_path(link) not in known and "//" not in link]


def _broken_links(records: list[Record], known: set[str]) -> Iterator[Problem]:
    for record in records:
        for link in dict.fromkeys(record.links):
            if _bare_path(link) not in known and not re.search(r"(?:^|/)(?:people|projects)/|//", link):
                yield _at(record, f"broken link: there is no {link}.md")


def _bare_path(path: str) -> str:
    return re.sub(r"^(?:\.{0,2}/)+", "", path).lower().removesuffix(".md")


def _over_budget(draft: Draft, entries: list[Entry], settings: Settings) -> list[Problem]:
    uses = budget(draft, entries, settings).items()
    over = ", ".join(f"{use.used} {what} of {use.limit}" for what, use in uses if use.used > use.limit)
    first = min(
        ((r.file, r.line) for entry in entries for r in entry.in_tier("hot")), default=(draft.index.hot_files[0], 1)
    )
    message = f"the hot cache is over budget: {over}."
    return [Problem(file=first[0], line=first[1], message=message, step=Step.RUN_A_PASS)] if over else []
