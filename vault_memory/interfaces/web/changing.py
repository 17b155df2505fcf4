"""Changing the entry that an address names, and finding it again afterwards, whatever it is then called."""

from collections.abc import Callable, Iterable

from flask import request, url_for

from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict
from vault_memory.interfaces.web.answering import attempt, chosen_writer
from vault_memory.interfaces.web.visit import asked_entry, listed_url, snapshot
from vault_memory.model import Outcome
from vault_memory.operations.pointed import OnEntry


def change(kind: str, operation: Callable[[OnEntry], Outcome]) -> str:
    """Returns the address of the entry as it is afterwards, or nothing if the change was refused."""
    entry, before = asked_entry(kind), snapshot().entries[kind]

    def on_it() -> Outcome:
        if not entry:
            raise Conflict(f"{request.args['name']} is no longer in the vault, so nothing was written.")
        return operation(OnEntry(chosen_writer(), entry))

    if not (outcome := attempt(on_it, undone_url=back_to(kind))):
        return ""
    after = touched(kind, before, outcome, request.args["name"])
    return listed_url(after) if after else back_to(kind)


def touched(kind: str, before: Iterable[Entry], outcome: Outcome, name: str = "") -> Entry | None:
    """The entry that a change made or altered. Of several, one that has this name, or else a new name."""
    written = set(outcome.files)
    old = [entry for entry in before if _is_in(entry, written)]
    states, names = set(map(_state, old)), {entry.name for entry in old}
    new = (entry for entry in snapshot().entries[kind] if _is_in(entry, written) and _state(entry) not in states)
    return min(new, key=lambda entry: (entry.name != name, entry.name in names), default=None)


def _is_in(entry: Entry, files: set[str]) -> bool:
    return any(record.file in files for record in entry.records)


def _state(entry: Entry) -> tuple[str, ...]:
    return entry.name, entry.text, *(record.file for record in entry.records)


def back_to(kind: str, **typed: str) -> str:
    entry = asked_entry(kind)
    return listed_url(entry, **typed) if entry else list_url(kind)


def list_url(kind: str) -> str:
    return url_for("browse.entries", kind=kind, filter=request.args.get("filter") or None)
