"""Which files a vault has, whether they changed, and their text."""

from __future__ import annotations

import json
import os
import re
import sys
import time
import zlib
from stat import S_ISREG

from vault_memory.store.held import patiently
from vault_memory.store.location import children, is_within

if sys.platform == "win32":
    from vault_memory.store.windows import change_time_ns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    Stamp = tuple[int, int, int]
    Listing = dict[str, Stamp]

MAX_BYTES = 8_000_000
MAX_IMPORT_DEPTH = 4  # as in Claude Code
_SETTLING_NS = 2_000_000_000  # the coarsest file clock (FAT); an edit within one tick leaves the same stamp
_READING_PATIENCE = 0.5  # seconds
_SUFFIXES = (".md", ".MD", ".Md")
_RULES_FILES = (".cursorrules", ".windsurfrules", ".clinerules")
_TIER_FOLDERS = ("people", "projects", "context", "glossary")
NEVER_NOTES = ("node_modules", "site-packages", "__pycache__", "venv", "templates", "_templates")


class Unreadable(Exception):
    """A file that we pass over, with the reason."""


def raw_bytes(root: str, file: str) -> bytes:
    """For settings, and for files that the user names. Notes are read through `contents`."""
    path = os.path.join(root, file)
    if _may_lead_elsewhere(root, file):
        if not is_within(path, root):
            raise Unreadable("it links to a place outside the vault")
        if os.path.islink(path) and not _is_of_the_same_kind(file, os.path.realpath(path)):
            raise Unreadable("it links to another kind of file")
    try:
        with patiently(lambda: open(path, "rb"), seconds=_READING_PATIENCE) as stream:
            if os.fstat(stream.fileno()).st_size > MAX_BYTES:
                raise Unreadable(f"it is over the limit of {MAX_BYTES // 1_000_000} MB")
            return stream.read()
    except OSError as error:
        raise Unreadable(f"it cannot be read ({error.strerror})") from error


def _may_lead_elsewhere(root: str, file: str) -> bool:
    """A quicker question than where a path really leads. On Windows a junction is no link, so any path may."""
    parts = file.split("/")
    if os.name == "nt" or ".." in parts or not parts[0]:
        return True
    return any(os.path.islink("/".join([root, *parts[: at + 1]])) for at in range(len(parts)))


def _is_of_the_same_kind(link: str, target: str) -> bool:
    """In a stranger's vault, a note may be a link to `.env`. CLAUDE.md may fairly be one to another agent's rules."""
    is_alike = os.path.splitext(link)[1].lower() == os.path.splitext(target)[1].lower()
    return is_alike or os.path.basename(target) in _RULES_FILES


def decoded(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Unreadable("it is not UTF-8; save it as UTF-8") from error


def raw_text(root: str, file: str) -> str:
    try:
        return decoded(raw_bytes(root, file)) if os.path.isfile(os.path.join(root, file)) else ""
    except Unreadable:
        return ""


def is_settled(stamp: Stamp) -> bool:
    """Whether a file is old enough that any further edit must change its stamp."""
    return was_settled(stamp, time.time_ns())


def was_settled(stamp: Stamp, now: int) -> bool:
    return abs(now - stamp[0]) > _SETTLING_NS and abs(now - stamp[1]) > _SETTLING_NS


def stamps(root: str, names: Iterable[str], folder: str = "") -> Listing:
    """The stamps of those that are regular files. This is most of the hook's time in a large vault."""
    listing, prefix = {}, os.path.join(root, folder)
    try:  # through a descriptor, a stat has no path to walk
        within = os.open(prefix, os.O_RDONLY) if os.stat in os.supports_dir_fd else None
    except OSError:
        return {}
    for name in names:
        try:
            status = os.stat(prefix + name) if within is None else os.stat(name, dir_fd=within)
        except (OSError, ValueError):
            continue
        if S_ISREG(status.st_mode):
            if sys.platform == "win32":
                changed = change_time_ns(prefix + name)
            else:
                changed = status.st_ctime_ns
            listing[folder + name] = status.st_mtime_ns, changed, status.st_size
    if within is not None:
        os.close(within)
    return listing


def digest(listing: Listing) -> int:
    return hash((*listing.values(), zlib.crc32("\0".join(listing).encode(errors="replace"))))


def is_conflict_copy(name: str) -> bool:
    return ".sync-conflict-" in name or "conflicted copy" in name.lower()


def walk(root: str, folder: str, enters: Callable[[str], bool], *, conflicts: bool = False) -> Listing:
    """The Markdown files under a folder, which is "" or ends in a slash. Hidden and linked folders are left out."""
    listing: Listing = {}
    folders = [folder]
    while folders:
        folder = folders.pop()
        try:
            names = [name for name in os.listdir(os.path.join(root, folder)) if name[0] != "."]
        except OSError:
            continue
        notes = [name for name in names if name.endswith(_SUFFIXES)]
        if conflicts or "onflict" in "".join(notes):
            notes = [name for name in notes if is_conflict_copy(name) == conflicts]
        listing.update(stamps(root, notes, folder))
        for name in sorted(set(names).difference(notes)) if len(notes) < len(names) else ():
            path = os.path.join(root, folder, name)
            if os.path.isdir(path) and enters(folder + name) and not os.path.islink(path):
                folders.append(f"{folder}{name}/")
    return listing


def memory_files(root: str) -> Listing:
    """The files of deep storage, and projects.md."""
    names = children(root)
    listing = stamps(root, [names["projects.md"]] if "projects.md" in names else [])
    if memory := names.get("memory"):
        within = children(os.path.join(root, memory))
        listing |= walk(root, f"{memory}/", lambda _: False)
        listing.pop(f"{memory}/{within.get('inbox.md')}", None)
        for name in _TIER_FOLDERS:
            if name in within:
                listing |= walk(root, f"{memory}/{within[name]}/", lambda path: not path.lower().endswith("templates"))
    return listing


def general_files(root: str) -> list[str]:
    """The memory files that are not about one person or project, and are no glossary."""
    general = (
        file for file in memory_files(root) if re.fullmatch(r"(?i)memory/(?:context/.*|(?!glossary\.md)[^/]*)", file)
    )
    return sorted(file for file in general if not (is_template(file) or file.lower().endswith("/readme.md")))


def is_memory(file: str) -> bool:
    """Whether a file is one of `memory_files`, or the inbox."""
    top, _, rest = file.lower().partition("/")
    return top == "projects.md" or (top == "memory" and ("/" not in rest or rest.partition("/")[0] in _TIER_FOLDERS))


def obsidian_settings(root: str, name: str) -> dict[str, object]:
    try:
        return dict(json.loads(raw_text(root, f".obsidian/{name}.json") or "{}"))
    except (ValueError, TypeError, RecursionError):
        return {}


def instruction_files(root: str) -> list[str]:
    """The files that the agent loads by itself. AGENTS.md is one only where there is no CLAUDE.md."""
    names = children(root)
    own = [names[name] for name in ("claude.md",) if name in names] + list(stamps(root, [".claude/CLAUDE.md"]))
    return (own or [names.get("agents.md", "CLAUDE.md")]) + [
        names[name] for name in ("claude.local.md",) if name in names
    ]


def with_imports(root: str, files: list[str]) -> list[str]:
    """These files and those inside the vault that they import with `@path`, whether or not those exist yet."""
    found = {os.path.realpath(os.path.join(root, file)): file for file in reversed(files)}
    found = dict(reversed(found.items()))
    latest = list(found.values())
    for _ in range(MAX_IMPORT_DEPTH):
        known = len(found)
        for file in latest:
            text = re.sub(r"(?s)```.*?(?:```|\Z)|<!--.*?(?:-->|\Z)|`[^`\n]*`", " ", raw_text(root, file))
            for name in re.findall(r"(?:^|(?<=[\s|]))@((?:\\ |[^\s|\0]){1,300}?\.md)\b", text, re.I):
                path = os.path.realpath(
                    os.path.join(root, os.path.dirname(file), os.path.expanduser(name.replace("\\ ", " ")))
                )
                if is_within(path, root):
                    found.setdefault(path, os.path.relpath(path, root).replace(os.sep, "/"))
        latest = list(found.values())[known:]
    return list(found.values())


def is_template(file: str) -> bool:
    """`_template.md` or `person-template.md`, but not the profile of a project called Template engine."""
    return file.lower().endswith("template.md")
