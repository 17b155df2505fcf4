"""Changing what the user pointed at in a view: an entry rather than a name, and only while it is as it was shown."""

import hashlib
from collections.abc import Iterable, Iterator

from vault_memory.draft import Draft
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict
from vault_memory.store import contents


def digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(repr(list(texts)).encode()).hexdigest()


def stamp(root: str, names: Iterable[str]) -> str:
    """A text to keep with a view, by which `check_unchanged` tells whether these files have changed since."""
    return digest(contents.text_or_nothing(root, name) for name in sorted(set(names)))


def check_unchanged(draft: Draft, names: Iterable[str], seen: str) -> None:
    names = sorted(set(names))
    if digest(draft.page(name).text.removeprefix("\ufeff") for name in names) != seen:
        raise Conflict(
            f"{' or '.join(names)} changed since this was shown, so nothing was written. "
            "Look at what it says now, and try again."
        )


def take_up(draft: Draft, entry: Entry) -> None:
    """Make an entry the subject of a change. It was read before the vault was locked, so its lines may have moved."""
    for record in entry.records:
        places = {(now.line, now.end, now.name) for now in draft.index.records_in(record.file)}
        if (record.line, record.end, record.name) not in places:
            raise Conflict(f"{record.file} has just changed, so nothing was written. Try again.")
    draft.subjects.append(entry)


def own_name(draft: Draft, entry: Entry) -> str:
    """A name that no other entry declares first, for the operations that go by name; nothing if it has none."""
    return next((name for name in _names(entry) if [found.id for found in draft.exact(name)] == [entry.id]), "")


def sure_name(draft: Draft, entry: Entry) -> str:
    if name := own_name(draft, entry):
        return name
    raise Conflict(f"{entry.name} shares its name with another entry. Rename one, merge the two, or forget one.")


def picking_name(draft: Draft, entry: Entry) -> str:
    """What `Draft.target` takes for this entry: among namesakes, its name with its meaning in a parenthesis."""
    if name := own_name(draft, entry):
        return name
    name = f"{entry.name} ({entry.meaning})"
    if draft.target(name).id != entry.id:
        raise Conflict(f"{entry.name} cannot be told from its namesake. Edit the text of its source first.")
    return name


def _names(entry: Entry) -> Iterator[str]:
    yield from (entry.name, *entry.aliases)
    yield from (name for record in entry.records for name in (record.written, record.handle) if name)
