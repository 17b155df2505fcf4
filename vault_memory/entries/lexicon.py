"""What the matcher asks of a vault: which keys there are, and the entries behind one."""

from __future__ import annotations

from vault_memory.entries.entry import Entry
from vault_memory.model import GLOBAL, LOCAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Lexicon:
    """Entries held in memory. The index answers the same questions from disk."""

    vault = LOCAL

    @property
    def is_attached(self) -> bool:
        """Whether it is somebody else's, and so has no say in what is asked, told or written."""
        return self.vault not in (LOCAL, GLOBAL)

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._entries: dict[str, list[Entry]] = {}
        self._openings: set[str] = set()
        for entry in entries:
            for key in {own[0] for record in entry.records for own in (*record.keys, *record.shown)}:
                self._entries.setdefault(key, []).append(entry)
        for key in self._entries:
            while key := key.rpartition(" ")[0]:
                self._openings.add(key)

    def entries(self, key: str) -> list[Entry]:
        return self._entries.get(key, [])

    def opens_a_key(self, words: str) -> bool:
        """Whether some longer key begins with these words."""
        return words in self._openings

    def all_keys(self) -> list[str]:
        return sorted(self._entries)

    def fingerprints(self) -> dict[str, str]:
        """For each key, all that decides what it matches: when that changes, old text must be matched again."""
        return {key: repr([_fingerprint(key, entry) for entry in found]) for key, found in self._entries.items()}

    def dismissed(self) -> set[str]:
        """The keys of the names that the user wants no question about."""
        return set()

    def is_known_word(self, word: str) -> bool:
        """Whether something that looks like an acronym is only an English word in capitals."""
        return False

    def waiting(self) -> list[str]:
        """The names that wait in the inbox."""
        return []

    def last_used(self, entry: Entry) -> str:
        """The day of its latest sighting, or nothing."""
        return ""


def _fingerprint(key: str, entry: Entry) -> object:
    ways = [(r.tier, r.archived, own) for r in entry.records for own in (*r.keys, *r.shown) if own[0] == key]
    return entry.kind, entry.name, ways
