"""What every route shares: the open vault, paging, addresses, and writing with a notice that can undo it."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, TypeVar

from flask import current_app, g, redirect, request, url_for
from werkzeug import Response

from vault_memory.entries.entry import Entry
from vault_memory.errors import VaultError
from vault_memory.interfaces.text.answers import outcome_line
from vault_memory.interfaces.text.steps import for_page
from vault_memory.interfaces.web.snapshot import Snapshot
from vault_memory.memory import Memory
from vault_memory.model import Outcome
from vault_memory.operations.editable import digest, stamp
from vault_memory.operations.writer import Writer

PAGE_SIZE = 50
T = TypeVar("T")


@dataclass
class Notice:
    text: str
    warnings: Sequence[str] = ()
    undo: str = ""  # the digest of the diff that takes it back
    failed: bool = False


class Site:
    """One run of the server."""

    def __init__(self, memory: Memory, today: Callable[[], date]) -> None:
        self.memory, self.today = memory, today
        self.notice: Notice | None = None  # for the next view
        self._snapshot: Snapshot | None = None
        self._lock = threading.Lock()

    def snapshot(self, *, notes: bool = True) -> Snapshot:
        with self._lock:
            if not (self._snapshot and self._snapshot.is_current(self.today(), notes=notes)):
                self._snapshot = Snapshot(self.memory, self.today())
            return self._snapshot

    def take_notice(self) -> Notice | None:
        notice, self.notice = self.notice, None
        return notice


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def snapshot(*, notes: bool = True) -> Snapshot:
    """The files are checked once a request. Without `notes`, other notes go unchecked."""
    if "snapshot" not in g:
        g.snapshot = site().snapshot(notes=notes)
    found: Snapshot = g.snapshot
    return found


@dataclass
class Paged(Generic[T]):
    rows: Sequence[T]
    number: int
    last: int
    total: int


def paged(rows: Sequence[T], showing: int = 0) -> Paged[T]:
    """The page asked for, or else the one with the row at `showing`."""
    last = max((len(rows) - 1) // PAGE_SIZE + 1, 1)
    number = min(max(request.args.get("page", showing // PAGE_SIZE + 1, int), 1), last)
    return Paged(rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, last, len(rows))


def entry_url(entry: Entry, endpoint: str = "browse.entries", **more: Any) -> str:
    return url_for(endpoint, kind=entry.kind, name=entry.name, nth=snapshot().nth(entry) or None, **more)


def seen(names: Iterable[str]) -> str:
    """Goes into a form, to tell later whether these files are still as the user saw them."""
    return stamp(site().memory.root, names)


def writer(*, as_shown: str | None = None) -> Writer:
    return Writer(site().memory, site().today(), as_shown=as_shown)


def _undoing(outcome: Outcome) -> str:
    """The digest of the diff that takes a change back, while that is the latest and its files are untouched."""
    memory = site().memory
    try:
        last = memory.last_change() if outcome.applied else None
        return digest([memory.undo(dry_run=True).diff]) if last and last.diff == outcome.diff else ""
    except VaultError:
        return ""


def refuse(error: VaultError) -> None:
    """Tell the next view why nothing was written."""
    site().notice = Notice(for_page(error), failed=True)
    g.pop("snapshot", None)


def attempt(operation: Callable[[], Outcome]) -> bool:
    """Whether a write went through. The next view says what it did, or why it did not."""
    try:
        outcome = operation()
    except VaultError as error:
        refuse(error)
        return False
    site().notice = Notice(outcome_line(outcome)[0], outcome.warnings, _undoing(outcome))
    g.pop("snapshot", None)
    return True


def see(url: str) -> Response:
    return redirect(url, 303)
