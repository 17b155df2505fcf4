"""One run of the server: the vaults that it has open, and what it remembers between requests."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from vault_memory.interfaces.web.snapshot import Snapshot
from vault_memory.memory import Memory
from vault_memory.model import GLOBAL, LOCAL

_KEPT = 200  # notices, and answers to forms
T = TypeVar("T")


@dataclass
class Notice:
    text: str
    warnings: Sequence[str] = ()
    undo: Sequence[tuple[str, str]] = ()  # each vault that was written to, with the digest of its change
    undone_url: str = ""  # the view for after an undo, if it is not the one with the notice
    failed: bool = False


class Layer:
    """A vault, under the name that answers from it carry."""

    def __init__(self, memory: Memory) -> None:
        self.name, self.is_attached = memory.vault, memory.vault not in (LOCAL, GLOBAL)
        self.is_locked = self.is_attached  # until the user allows changes to it
        self.memory = memory.layer(self.name) if self.is_attached else memory  # so that a plan can be tried
        self._snapshot: Snapshot | None = None
        self._lock = threading.Lock()

    def snapshot(self, today: date, *, notes: bool = True) -> Snapshot:
        with self._lock:
            if not (self._snapshot and self._snapshot.is_current(today, notes=notes)):
                self._snapshot = Snapshot(self.memory, today)
            return self._snapshot


class Site:
    def __init__(self, memory: Memory, today: Callable[[], date]) -> None:
        self.today = today
        self.home = Layer(memory)
        self.writing = threading.Lock()  # one form at a time
        self.notices: OrderedDict[str, Notice] = OrderedDict()
        self.answered: OrderedDict[str, str] = OrderedDict()  # where each form that was sent has led
        self._others: dict[tuple[str, str], Layer] = {}

    def layers(self) -> dict[str, Layer]:
        """In the order of look-up, as the user's settings have them now."""
        found = {self.home.name: self.home}
        for behind in self.home.memory.layers[1:]:
            if (place := (behind.name, behind.root)) not in self._others:
                self._others[place] = Layer(self.home.memory.layer(behind.name))
            found.setdefault(behind.name, self._others[place])
        return found

    def keep_notice(self, notice: Notice) -> str:
        """Returns the key by which an address asks for it."""
        keep(self.notices, key := secrets.token_hex(4), notice)
        return key


def keep(latest: OrderedDict[str, T], key: str, value: T) -> None:
    latest[key] = value
    if len(latest) > _KEPT:
        latest.popitem(last=False)
