"""Sightings that cannot be found again in notes: prompts, and first being remembered. Never a prompt's text.

They are spooled outside the vault, and an applied update folds them into `.vault-memory/usage/<device>.tsv`.
Both have a line for each: day, kind, name, how, occasion.
"""

from __future__ import annotations

import os
import time
import zlib

from vault_memory.language.words import one_line
from vault_memory.store.home import folder, make_private, vault_file
from vault_memory.store.location import is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from vault_memory.model import Result

    Use = tuple[str, str, str, str, str]

USAGE = ".vault-memory/usage"
HEADER = "day\tkind\tname\thow\toccasion\n"
SEEN, MAYBE = "seen", "maybe"  # an ambiguous mention is a "maybe" for each entry that it may mean
MET, PROMPT, PASS = "met", "prompt", "pass"  # a pass first met an entry; the vault was in use; a pass was applied
_TAIL = 500_000  # bytes of a file that are searched for an entry's latest use


def today() -> str:
    return time.strftime("%Y-%m-%d")


def of_prompt(results: list[Result], vault: str, day: str, session: str) -> list[Use]:
    """A decoded prompt's sightings of one vault's entries."""
    occasion = f"{zlib.crc32(session.encode(errors='replace')):08x}"
    found = [(match, SEEN if result.status == "resolved" else MAYBE) for result in results for match in result.matches]
    return [(day, "", "", PROMPT, ""), *((day, m.kind, m.name, how, occasion) for m, how in found if m.vault == vault)]


def as_text(uses: Iterable[Use]) -> str:
    return "".join("\t".join(map(one_line, use)) + "\n" for use in sorted(set(uses)))


def spool(root: str, uses: Iterable[Use]) -> None:
    """One append, which does not interleave with another process's. A sighting is not worth an error."""
    path = vault_file(root, "state", "spool.tsv")
    try:
        if not os.path.exists(path):
            make_private(os.path.dirname(path))
        with open(path, "ab", buffering=0) as file:
            file.write(as_text(uses).encode())
    except OSError:
        return


def unspool(root: str, uses: Iterable[Use]) -> None:
    """Blank out their lines where they stand, since a prompt may append to the spool at the same time."""
    try:
        with open(vault_file(root, "state", "spool.tsv"), "r+b") as file:
            spooled = file.read()
            for line in as_text(uses).encode().splitlines(keepends=True):
                if (at := spooled.rfind(line)) >= 0:
                    file.seek(at)
                    file.write(b" " * (len(line) - 1))
    except OSError:
        return


def _read(path: str, tail: int = 1 << 26) -> str:
    try:
        with open(path, "rb") as file:
            file.seek(max(os.fstat(file.fileno()).st_size - tail, 0))
            return file.read(tail).decode(errors="replace").lstrip("\ufeff")
    except OSError:
        return ""


def parse(text: str) -> set[Use]:
    """The well-formed lines; a header or a git conflict marker is none."""
    from datetime import date

    uses = set()
    for line in set(text.splitlines()):
        day, kind, name, how, occasion, *_ = *line.split("\t"), "", "", "", ""
        try:
            uses.add((date.fromisoformat(day).isoformat(), kind, name, how, occasion))
        except ValueError:
            continue
    return uses


def spooled(root: str) -> set[Use]:
    return parse(_read(vault_file(root, "state", "spool.tsv")))


def _device_files(root: str) -> list[str]:
    if not is_within(os.path.join(root, USAGE), root):
        return []
    try:
        return sorted(
            item.path
            for item in os.scandir(os.path.join(root, USAGE))
            if item.name.endswith(".tsv") and item.is_file(follow_symlinks=False)
        )
    except OSError:
        return []


def by_device(root: str) -> dict[str, set[Use]]:
    return {os.path.basename(path).removesuffix(".tsv"): parse(_read(path)) for path in _device_files(root)}


def device(root: str) -> str:
    """A name for this copy of the vault, so that no two copies write one file. It says nothing about the machine."""
    path = os.path.join(folder("state"), "device")
    if not _read(path):
        make_private(os.path.dirname(path))
        with open(path, "w", encoding="utf-8") as file:
            file.write(os.urandom(8).hex())
    return f"device-{zlib.crc32(os.fsencode(_read(path) + root)):08x}"


def recent_file(root: str) -> str:
    """Each entry's latest sighting anywhere, as of the last look at the notes."""
    return vault_file(root, "cache", "recent.tsv")


def recent_uses(root: str) -> list[str]:
    return [
        _read(path, _TAIL) for path in (recent_file(root), vault_file(root, "state", "spool.tsv"), *_device_files(root))
    ]


def latest(texts: list[str], marker: str) -> str:
    """The day of the last line in each text that has this marker; of those, the latest."""
    places = ((text, text.rfind(marker)) for text in texts)
    return max((text[text.rfind("\n", 0, at) + 1 :][:10] for text, at in places if at >= 0), default="")
