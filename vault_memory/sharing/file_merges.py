"""What the merge driver does with each kind of file in a vault."""

import os
import re
import tomllib

from vault_memory.errors import VaultError
from vault_memory.markdown.merging.joining import changed_one
from vault_memory.markdown.merging.three_way import Merged, merge
from vault_memory.sharing import crossings
from vault_memory.sharing.mistaken_moves import two_subjects
from vault_memory.store.caches.index import Index
from vault_memory.store.git.merging import Commits
from vault_memory.store.location import is_editors, is_within, nearest
from vault_memory.store.settings import CONFIG, with_setting

DISMISSED = ".vault-memory/dismissed.txt"
TRASH = ".trash/"
Texts = tuple[str, str, str]  # the base, ours and theirs


def vault_of(top: str, path: str) -> str:
    """The vault that a file of the checkout belongs to."""
    folder = os.path.dirname(os.path.join(top, path))
    return next((root for root in (nearest(folder), nearest(folder, is_editors)) if root and is_within(root, top)), top)


def merged(index: Index, file: str, texts: Texts, marker_size: int, commits: Commits | None) -> Merged | None:
    """A file of the vault as the merge leaves it, or None if it is for git to merge by lines."""
    if file == CONFIG:
        return _settings(*texts)
    if file == DISMISSED:
        return _names(*texts)
    if file.startswith(TRASH):  # git follows a profile there, and would bury what the other side wrote in it
        return _either(texts, marker_size, "this file is in the trash; move out of it what is to be kept")
    if mistake := two_subjects(index, file, texts, commits):
        return _either(texts, marker_size, f"{mistake}; move to the right file what does not belong here")
    contested = {key for crossing in crossings.between(index, commits) for key in crossing.keys}
    return merge(texts, file, _scope(index, file, texts), marker_size=marker_size, contested=contested)


def _scope(index: Index, file: str, texts: Texts) -> str:
    """How a file is read for entries: hot, memory, glossary or note."""
    if (scope := index.scope_of(file)) != "note":
        return scope or "note"
    records = (record for text in texts for record in index.read(file, text.lstrip("\ufeff")))
    return "glossary" if any(record.form not in ("profile", "note") for record in records) else "note"


def _either(texts: Texts, marker_size: int, reason: str) -> Merged:
    """One conflict, between the two whole files."""
    _, ours, theirs = texts
    opening, middle, closing = (mark * marker_size for mark in "<=>")
    return Merged(f"{opening} ours\n{ours.rstrip()}\n{middle}\n{theirs.rstrip()}\n{closing} theirs ({reason})\n", 1)


def _joined(base: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    """Ours, less what they removed, and with what they added."""
    removed, known = set(base) - set(theirs), {*base, *ours}
    return [item for item in ours if item not in removed] + [item for item in theirs if item not in known]


def _names(base: str, ours: str, theirs: str) -> Merged:
    lines = _joined(*(text.lstrip("\ufeff").splitlines() for text in (base, ours, theirs)))
    return Merged("".join(line + ("\r\n" if "\r\n" in ours else "\n") for line in lines), 0)


def _settings(base: str, ours: str, theirs: str) -> Merged | None:
    """Pins and other lists are joined by their items. Their side's comments would be lost, so git merges those."""
    comments = [set(re.findall(r"#.*", text.replace("\r", ""))) for text in (base, ours, theirs)]
    try:
        before, mine, other = (tomllib.loads(text.lstrip("\ufeff")) for text in (base, ours, theirs))
        if not comments[2] <= comments[0] | comments[1] or before.keys() - other.keys():
            return None
        for name, value in other.items():
            old, own = before.get(name), mine.get(name)
            if isinstance(value, list):
                value = _joined(list(old or ()), list(own or ()), value)
            elif len({repr(old), repr(own), repr(value)}) == 3:
                return None
            else:
                value = changed_one(old, own, value)
            ours = with_setting(ours, name, value) if value != own and (value or own is not None) else ours
        after = tomllib.loads(ours.lstrip("\ufeff"))
        return None if set(after.get("pins", ())) & set(after.get("deep", ())) else Merged(ours, 0)
    except (ValueError, TypeError, VaultError):
        return None
