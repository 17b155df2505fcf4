"""Reading many new files on the other cores, while this process stores their rows."""

import contextlib
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple, Protocol

from vault_memory.model import Problem
from vault_memory.store import contents, files, workers

FEWEST_EACH = 300  # files; a worker takes as long to start as to read some 200


class Rows(Protocol):
    """What one file gives a cache."""

    def add_to(self, db: Connection, file_id: int) -> list[Problem]: ...


Reader = Callable[[str, str], Rows]  # of a file's name and text; it is sent to the workers, so it must pickle


class Read(NamedTuple):
    checksum: int
    rows: Rows


@contextlib.contextmanager
def read_ahead(root: str, reader: Reader, checksums: dict[str, int | None]) -> Iterator[Iterator[Read | None]]:
    """For each file in turn what it gives, or None if that is left to the caller. `checksums` are as last read.

    Only new files count towards a worker: where many known ones have a new stamp, few have a new text.
    """
    count = workers.worth_starting(list(checksums.values()).count(None), FEWEST_EACH)
    with workers.shared_out(partial(_read, root, reader), list(checksums.items()), count) as results:
        yield results


def _read(root: str, reader: Reader, known: tuple[str, int | None]) -> Read | None:
    file, last_read = known
    try:
        data = contents.read_bytes(root, file)
        checksum = zlib.crc32(data)
        return None if checksum == last_read else Read(checksum, reader(file, files.decoded(data)))
    except files.Unreadable:
        return None
