"""Where the clients keep transcripts, and Claude Code its auto-memory. We only ever read there."""

import re
from pathlib import Path

from vault_memory.errors import VaultError
from vault_memory.store.clients.folders import user_folder

_AUTO_MEMORY_INDEX = "MEMORY.md"

_KEPT = {  # within each client's own folder
    "claude": ("projects/*/*.jsonl", "projects/*/memory/*.md"),
    "codex": ("sessions/*/*/*/rollout-*.jsonl", "archived_sessions/rollout-*.jsonl"),
    "gemini": ("tmp/*/chats/session-*.jsonl",),
    "copilot": ("session-state/*/events.jsonl",),
}


def folders() -> dict[str, str]:
    """Those of the clients whose transcripts we can read."""
    return {client: user_folder(client) for client in _KEPT}


def slug(folder: str) -> str:
    """The name under which Claude Code files the conversations that began in a folder."""
    return re.sub(r"[^A-Za-z0-9]", "-", folder)


def history(folders: dict[str, str]) -> list[Path]:
    """What these clients keep, each in that folder."""
    found = (Path(folder).glob(pattern) for client, folder in folders.items() for pattern in _KEPT[client])
    return [file for files in found for file in files if _is_readable_kind(file)]


def of_project(folder: Path) -> list[Path]:
    return [file for file in (*folder.glob("*.jsonl"), *folder.glob("memory/*.md")) if _is_readable_kind(file)]


def under(given: str) -> list[Path]:
    """A file, or the transcripts and auto-memory anywhere in a folder."""
    path = Path(given).expanduser().absolute()
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise VaultError(f"{given} is no file or folder. Give a transcript, an auto-memory folder, or no path at all.")
    memories = (file for file in path.rglob("*.md") if _in_auto_memory(file))
    return [file for file in (*path.rglob("*.jsonl"), *memories) if _is_readable_kind(file)]


def _in_auto_memory(file: Path) -> bool:
    is_a_vaults = file.with_name("glossary.md").exists()
    return file.with_name(_AUTO_MEMORY_INDEX).exists() or (file.parent.name == "memory" and not is_a_vaults)


def _is_readable_kind(file: Path) -> bool:
    return file.is_file() and file.parent.name != "subagents" and file.name != _AUTO_MEMORY_INDEX


def oldest_first(files: list[Path]) -> list[Path]:
    """So that what was said last comes last, and an original before its forks as far as file times can tell."""

    def age(file: Path) -> tuple[float, Path]:
        try:
            status = file.stat()
        except OSError:  # the client has just cleaned it up
            return 0, file
        return getattr(status, "st_birthtime", status.st_mtime), file

    return sorted(files, key=age)
