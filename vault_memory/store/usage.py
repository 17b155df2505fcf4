"""Sightings that cannot be found again in notes: prompts, and first being remembered. Never a prompt's text.

They are spooled outside the vault, and an applied update folds them into `.vault-memory/usage/<device>.tsv`.
Both have a line for each: day, kind, name, how, occasion. A device's older lines move on into parts beside its file,
`<device>.<the part's last day>.<number>.tsv`, so that no file grows for ever and a reader can pass over the old ones.
"""

from __future__ import annotations

import contextlib
import os
import re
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
_WHOLE = 1 << 40  # bytes
_ATTEMPTS = 20
_PART = r"(.+)\.(\d{4}-\d\d-\d\d)\.\d+\.tsv"


def today() -> str:
    return time.strftime("%Y-%m-%d")


def of_prompt(results: list[Result], vault: str, day: str, session: str) -> list[Use]:
    """A decoded prompt's sightings of one vault's entries."""
    occasion = f"{zlib.crc32(session.encode(errors='replace')):08x}"
    found = [(match, SEEN if result.status == "resolved" else MAYBE) for result in results for match in result.matches]
    return [(day, "", "", PROMPT, ""), *((day, m.kind, m.name, how, occasion) for m, how in found if m.vault == vault)]


def as_text(uses: Iterable[Use]) -> str:
    ordered = sorted(set(uses))
    clean = {field: one_line(field) for field in {field for use in ordered for field in use}}
    return "".join("\t".join(map(clean.__getitem__, use)) + "\n" for use in ordered)


def spool(root: str, uses: Iterable[Use]) -> None:
    """A sighting is not worth an error."""
    try:
        append(root, uses)
    except OSError:
        return


def append(root: str, uses: Iterable[Use]) -> None:
    """One write, which does not interleave with another process's; and again if `prune` took the spool meanwhile."""
    path = vault_file(root, "state", "spool.tsv")
    data = b"\n" + as_text(uses).encode()  # ends a line that a full disk cut short
    if not os.path.exists(path):
        make_private(os.path.dirname(path))
    for _ in range(_ATTEMPTS):
        with open(path, "ab", buffering=0) as file:
            if file.write(data) != len(data):
                raise OSError("the spool is cut short")
            with contextlib.suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(file.fileno()), os.stat(path)):
                    return


def prune(root: str) -> None:
    """Drop from the spool what the vault has. It is set aside first, so that prompts can go on appending."""
    path = vault_file(root, "state", "spool.tsv")
    try:
        if os.path.exists(path):
            os.rename(path, f"{path}.{os.urandom(4).hex()}")
        for aside in _set_aside(root):
            if left := not_folded(root, _in_spool(aside)):
                append(root, left)
            os.remove(aside)
    except OSError:  # what is aside is still read, and the next update tries again
        return


def _set_aside(root: str) -> list[str]:
    state, name = os.path.split(vault_file(root, "state", "spool.tsv"))
    try:
        return [os.path.join(state, other) for other in os.listdir(state) if other.startswith(f"{name}.")]
    except OSError:
        return []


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
            size = os.fstat(file.fileno()).st_size
            file.seek(max(size - tail, 0))
            return file.read(min(size, tail)).decode(errors="replace").lstrip("\ufeff")
    except OSError:
        return ""


def parse(text: str) -> set[Use]:
    """The well-formed lines; a header or a git conflict marker is none."""
    from datetime import date

    uses = set()
    days: dict[str, str] = {}
    for line in set(text.splitlines()):
        day, kind, name, how, occasion = f"{line}\t\t\t\t".split("\t")[:5]
        try:
            day = days.get(day) or days.setdefault(day, date.fromisoformat(day).isoformat())
            uses.add((day, kind, name, how, occasion))
        except ValueError:
            continue
    return uses


def spooled(root: str) -> set[Use]:
    paths = [vault_file(root, "state", "spool.tsv"), *_set_aside(root)]
    return set().union(*map(_in_spool, paths))


def _in_spool(path: str) -> set[Use]:
    """Whole lines only: a reader can see the first half of a write that is under way."""
    *ended, _ = _read(path, _WHOLE).split("\n")
    return parse("\n".join(line for line in ended if line.count("\t") == HEADER.count("\t")))


def _files(root: str) -> list[str]:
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


def _device_files(root: str) -> list[str]:
    return [path for path in _files(root) if not _part_of(path)]


def _part_of(path: str) -> re.Match[str] | None:
    """A part's device and last day."""
    return re.fullmatch(_PART, os.path.basename(path))


def by_device(root: str) -> dict[str, set[Use]]:
    """What each device's file has, without its parts."""
    return {os.path.basename(path).removesuffix(".tsv"): parse(_read(path)) for path in _device_files(root)}


def parts(root: str, of_device: str = "") -> dict[str, str]:
    """The path of each part, with its last day."""
    found = {path: part for path in _files(root) if (part := _part_of(path))}
    return {path: part[2] for path, part in found.items() if of_device in ("", part[1])}


def in_files(paths: Iterable[str]) -> set[Use]:
    return set().union(*(parse(_read(path)) for path in paths))


def not_in_parts(root: str, uses: set[Use], of_device: str = "") -> set[Use]:
    first = min(uses, default=("9",))[0]
    return uses - in_files(path for path, last in parts(root, of_device).items() if last >= first)


def not_folded(root: str, uses: set[Use]) -> set[Use]:
    """Those that this device's file and parts lack."""
    name = device(root)
    return not_in_parts(root, uses - in_files([os.path.join(root, USAGE, f"{name}.tsv")]), name)


def not_recorded(root: str, uses: set[Use]) -> set[Use]:
    """Those that are neither spooled nor in any device's file or parts."""
    return not_in_parts(root, uses.difference(spooled(root), *by_device(root).values()))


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
