"""Merging a vault in git: setting the driver up, running it, and finding what a merge has left wrong."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from vault_memory.draft import Draft
from vault_memory.entries.entry import Entry
from vault_memory.errors import Step, VaultError
from vault_memory.language.words import key_of
from vault_memory.model import Problem, Record
from vault_memory.sharing import crossings, file_merges
from vault_memory.store import atomic, contents, files
from vault_memory.store.caches.index import Index
from vault_memory.store.git import driver, merging
from vault_memory.store.git.checkouts import checkout_of
from vault_memory.store.location import spelled
from vault_memory.store.settings import CONFIG
from vault_memory.store.shipped import program

ATTRIBUTES = "memory/.gitattributes"
_UNION = (  # as `start` once wrote it
    "# When two machines each add a line, keep both rather than stop the merge. `vault-memory doctor` reports a clash.",
    "glossary.md merge=union",
    "inbox.md merge=union",
    "notes/**/*.md merge=union",
)
_REGISTERED = "Git now merges this vault by rows and bullets, in this clone (.git/info/attributes and .git/config)."


def register(root: str, *, dry_run: bool = False) -> str:
    """Have git merge a vault with our driver, in this clone. Returns what to tell the user, if anything changed."""
    if not checkout_of(root):
        return ""
    try:
        is_new = driver.register(root, program(), _patterns(Index(root)), dry_run=dry_run)
    except (VaultError, OSError) as error:
        return f"The merge driver is not registered: {str(error).rstrip('.')}. `vault-memory doctor --fix` tries again."
    return (_REGISTERED.replace("now merges", "would merge") if dry_run else _REGISTERED) if is_new else ""


def unregister(root: str, *, dry_run: bool = False) -> str:
    """Returns what to tell the user, if the driver was there."""
    was_there = driver.unregister(root, dry_run=dry_run)
    return f"{'Would remove' if dry_run else 'Removed'} the merge driver from this clone." if was_there else ""


def _patterns(index: Index) -> list[str]:
    """The files that we write in. A folder of the user's people or projects is taken whole, for those to come."""
    index.refresh()
    own = {record.file for record in index.all_records() if record.own}
    folders = {file.rpartition("/")[0] for file in own.difference(index.own_glossaries()) if "/" in file}
    single = {*index.hot_files, "CLAUDE.md", spelled(index.root, "projects.md"), CONFIG, file_merges.DISMISSED}
    single |= {file for file in own if file.rpartition("/")[0] not in folders}
    whole = [f"{spelled(index.root, 'memory')}/**/*.md", f"{file_merges.TRASH}*.md"]
    return [*whole, *sorted(f"{driver.literal(name)}/*.md" for name in folders), *sorted(map(driver.literal, single))]


def drive(base: Path, ours: Path, theirs: Path, path: str, marker_size: int) -> int | None:
    """Merge into `ours`, as git asks of a driver. Returns the number of conflicts, or None with nothing written."""
    checkout, versions = checkout_of("."), (base, ours, theirs)
    if not checkout or any(version.stat().st_size > files.MAX_BYTES for version in versions):
        return None
    try:
        texts = base.read_bytes().decode(), ours.read_bytes().decode(), theirs.read_bytes().decode()
    except UnicodeDecodeError:
        return None
    root = file_merges.vault_of(checkout.top, path)
    index = Index(root, notes=False)
    index.refresh()
    file = path.removeprefix(checkout.within(root))
    merged = file_merges.merged(index, file, texts, marker_size, merging.under_way(checkout))
    if merged is None:
        return None
    atomic.write(ours, merged.text.encode())
    return merged.conflicts


def drop_union(draft: Draft) -> bool:
    """Remove the lines that had git keep both sides' rows, and a file left empty. Returns whether any were."""
    file = spelled(draft.root, ATTRIBUTES)
    if not (lines := _union_lines(draft.root)):
        return False
    page = draft.page(file)
    for line in reversed(lines):
        page.replace(line, line, [], asked=True)
    if not page.text.strip("\ufeff \r\n"):
        draft.delete(file)
    return True


def _union_lines(root: str) -> list[int]:
    lines = contents.text_or_nothing(root, spelled(root, ATTRIBUTES)).splitlines()
    return [number for number, line in enumerate(lines, 1) if " ".join(line.split()) in _UNION]


def faults(index: Index, entries: list[Entry]) -> Iterator[Problem]:
    """What is wrong with how the vault is merged, and the rows that `merge=union` has put into the wrong table."""
    yield from _strayed_rows(entries)
    if not (checkout := checkout_of(index.root)):
        return
    if lines := _union_lines(index.root):
        message = "merge=union brings forgotten rows back, and puts rows into the wrong table."
        yield Problem(file=spelled(index.root, ATTRIBUTES), line=lines[0], message=message, step=Step.REGISTER_DRIVER)
    if (registered := driver.registered_program(index.root)) and not shutil.which(registered):
        config = os.path.relpath(os.path.join(checkout.common, "config"), index.root)
        message = f"the merge driver runs {registered}, which is gone."
        yield Problem(file=config, line=1, message=message, step=Step.REGISTER_DRIVER)


def _strayed_rows(entries: list[Entry]) -> Iterator[Problem]:
    """A nickname's row among the projects: a name that a person's profile has too, with that person as its meaning."""
    people = {key_of(entry.name): entry for entry in entries if entry.kind == "person"}
    for row in (record for entry in entries if entry.kind == "project" for record in entry.records):
        person = people.get(key_of(row.meaning)) if row.form == "row" else None
        if person and key_of(row.name) in map(key_of, person.aliases):
            message = f"wrong table: {row.name} is a nickname of {person.name}, but stands among the projects; move it"
            yield Problem(file=row.file, line=row.line, message=message)


def brought_back(index: Index, entries: list[Entry]) -> dict[Entry, Problem]:
    """The entries of which one side of a recent merge has kept what the other forgot or corrected, in another file."""
    found = {}
    crossed = crossings.in_latest_merges(index) if checkout_of(index.root) else []
    standing = {crossings.said(record): (entry, record) for entry in entries for record in entry.records}
    for crossing in crossed:
        entry, record = standing.get(crossings.said(crossing.record), (None, None))
        if entry and record and (message := _still_crossed(crossing, entry, record)):
            found[entry] = Problem(file=record.file, line=record.line, message=message)
    return found


def _still_crossed(crossing: crossings.Crossing, entry: Entry, record: Record) -> str:
    """What to say, unless the user has settled it by remembering the entry again."""
    merge = f"one side of the merge {crossing.merge[:7]}"
    deep = [other for other in entry.records if other.tier != "hot" and other is not record]
    if not crossing.forgotten:
        is_settled = any(record.meaning.removesuffix("…") in other.meaning for other in deep) or not deep
        return "" if is_settled else f"{entry.name} was corrected on {merge}, and not here; correct it again"
    names = {key: spelling for key, _, spelling in record.keys if key in crossing.forgotten}
    kept = {key for other in deep for key, _, _ in other.keys}
    back = [spelling for key, spelling in names.items() if key not in kept]
    if back and (record.tier == "hot" or record.kind != "term"):
        return f"{back[0]} was forgotten on {merge}, and is back; forget it again, or remember it to keep it"
    return ""
