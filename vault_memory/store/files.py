"""Which files a vault has, whether they changed, and their text."""

from __future__ import annotations

import json
import os
import re
import stat
import time

from vault_memory.store.location import children, is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    Stamp = tuple[int, int, int, int]
    Listing = dict[str, Stamp]

MAX_BYTES = 8_000_000
MAX_IMPORT_DEPTH = 4  # as in Claude Code
_SETTLING_NS = 2_000_000_000  # the coarsest file clock (FAT); an edit within one tick leaves the same stamp
_TIER_FOLDERS = ("people", "projects", "context", "glossary")
_NEVER_NOTES = ("node_modules", "site-packages", "__pycache__", "venv", "templates", "_templates")


class Unreadable(Exception):
    """A file that we pass over, with the reason."""


def read_bytes(root: str, file: str) -> bytes:
    path = os.path.join(root, file)
    if not is_within(path, root):
        raise Unreadable("it links to a place outside the vault")
    try:
        with open(path, "rb") as stream:
            if os.fstat(stream.fileno()).st_size > MAX_BYTES:
                raise Unreadable(f"it is over the limit of {MAX_BYTES // 1_000_000} MB")
            return stream.read()
    except OSError as error:
        raise Unreadable(f"it cannot be read ({error.strerror})") from error


def decoded(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Unreadable("it is not UTF-8; save it as UTF-8") from error


def text_or_nothing(root: str, file: str) -> str:
    try:
        return decoded(read_bytes(root, file)) if os.path.isfile(os.path.join(root, file)) else ""
    except Unreadable:
        return ""


def is_settled(stamp: Stamp) -> bool:
    """Whether a file is old enough that any further edit must change its stamp."""
    now = time.time_ns()
    return abs(now - stamp[0]) > _SETTLING_NS and abs(now - stamp[1]) > _SETTLING_NS


def stamps(root: str, files: Iterable[str]) -> Listing:
    listing = {}
    for file in files:
        try:
            status = os.stat(os.path.join(root, file))
        except (OSError, ValueError):
            continue
        if stat.S_ISREG(status.st_mode):
            listing[file] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return listing


def is_conflict_copy(name: str) -> bool:
    return "onflict" in name and (".sync-conflict-" in name or "conflicted copy" in name.lower())


def walk(root: str, folder: str, enters: Callable[[str], bool], *, conflicts: bool = False) -> Listing:
    """The Markdown files under a folder, which is "" or ends in a slash. Hidden and linked folders are left out."""
    listing, folders = {}, [folder]
    while folders:
        folder = folders.pop()
        try:
            found = list(os.scandir(os.path.join(root, folder)))
        except OSError:
            continue
        for item in found:
            name = item.name
            if name[0] == ".":
                continue
            try:
                if name[-3:].lower() == ".md" and item.is_file():
                    if is_conflict_copy(name) == conflicts:
                        status = item.stat()
                        listing[folder + name] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
                elif item.is_dir(follow_symlinks=False) and enters(folder + name):
                    folders.append(f"{folder}{name}/")
            except OSError:  # it went away meanwhile
                continue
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


def is_memory(file: str) -> bool:
    """Whether a file is one of `memory_files`, or the inbox."""
    top, _, rest = file.lower().partition("/")
    return top == "projects.md" or (top == "memory" and ("/" not in rest or rest.partition("/")[0] in _TIER_FOLDERS))


def note_files(root: str) -> Listing:
    """Every other note, less templates and what Obsidian is told to ignore."""
    template = str(obsidian_settings(root, "daily-notes").get("template", "")).strip("/").removesuffix(".md") + ".md"
    ignored = obsidian_settings(root, "app").get("userIgnoreFilters")
    filters = [obsidian_settings(root, "templates").get("folder"), *(ignored if isinstance(ignored, list) else [])]
    skipped = {template, *(str(path).strip("/") for path in filters if path)}

    def enters(path: str) -> bool:
        return (
            path.rpartition("/")[2].lower() not in _NEVER_NOTES
            and path not in skipped
            and not (path.count("/") == 1 and is_memory(f"{path}/"))
        )

    return {
        file: stamp for file, stamp in walk(root, "", enters).items() if file not in skipped and not is_memory(file)
    }


def obsidian_settings(root: str, name: str) -> dict[str, object]:
    try:
        return dict(json.loads(text_or_nothing(root, f".obsidian/{name}.json")))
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
            text = re.sub(r"(?s)```.*?(?:```|\Z)|<!--.*?(?:-->|\Z)|`[^`\n]*`", " ", text_or_nothing(root, file))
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
