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
from vault_memory.store.location import global_vault

_KEPT = 200  # notices, and answers to forms
T = TypeVar("T")


@dataclass
class Notice:
    text: str
    warnings: Sequence[str] = ()
    undo: str = ""  # the digest of the diff that takes it back
    undone_url: str = ""  # the view for after that, if it is not the one with the notice
    failed: bool = False


class Layer:
    """A vault, under the name that answers from it carry."""

    def __init__(self, name: str, memory: Memory) -> None:
        self.name, self.memory = name, memory
        self._snapshot: Snapshot | None = None
        self._lock = threading.Lock()

    def snapshot(self, today: date, *, notes: bool = True) -> Snapshot:
        with self._lock:
            if not (self._snapshot and self._snapshot.is_current(today, notes=notes)):
                self._snapshot = Snapshot(self.memory, today)
            return self._snapshot

    def state(self, today: date) -> object:
        """A value that is another one once a file has changed."""
        return self.snapshot(today).token


class Site:
    def __init__(self, memory: Memory, today: Callable[[], date]) -> None:
        self.today = today
        self.home = Layer("global" if memory.root == global_vault() else "local", memory)
        self.writing = threading.Lock()  # one form at a time
        self.notices: OrderedDict[str, Notice] = OrderedDict()
        self.answered: OrderedDict[str, str] = OrderedDict()  # where each form that was sent has led
        self._others: dict[tuple[str, str], Layer] = {}

    def layers(self) -> dict[str, Layer]:
        """In the order of look-up, as the user's settings have them now."""
        root = global_vault()
        places = [("global", root)] if root and root != self.home.memory.root else []
        for name, root in (place for place in places if place not in self._others):
            self._others[name, root] = Layer(name, Memory(root, name))
        return {layer.name: layer for layer in (self.home, *(self._others[place] for place in places))}

    def keep_notice(self, notice: Notice) -> str:
        """Returns the key by which an address asks for it."""
        keep(self.notices, key := secrets.token_hex(4), notice)
        return key


def keep(latest: OrderedDict[str, T], key: str, value: T) -> None:
    latest[key] = value
    if len(latest) > _KEPT:
        latest.popitem(last=False)
