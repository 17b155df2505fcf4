"""What Obsidian, its plugins and Logseq are set to: where templates and daily notes are."""

import os
import re
from typing import TYPE_CHECKING

from vault_memory.store import files

if TYPE_CHECKING:
    from vault_memory.markdown.formats.dated import DailyNotes

_LOGSEQ = "logseq/config.edn"
_TEMPLATER = "plugins/templater-obsidian/data"
_PERIODIC_NOTES = "plugins/periodic-notes/data"
_PERIODS = ("daily", "weekly", "monthly", "quarterly", "yearly")
SETTINGS_FILES = (
    *(f".obsidian/{name}.json" for name in ("app", "daily-notes", "templates", _TEMPLATER, _PERIODIC_NOTES)),
    _LOGSEQ,
)


def daily_notes(root: str) -> "DailyNotes":
    """The folder and name format of each tool that makes daily notes here."""
    from vault_memory.markdown.formats.dated import DailyFormat  # which a write need not load

    obsidian = [files.obsidian_settings(root, "daily-notes"), _periodic(root, "daily")]
    found = [DailyFormat(_path(own.get("folder")), str(own.get("format") or "")) for own in obsidian if own]
    if pattern := _logseq_setting(root, "journal/file-name-format"):
        in_moments_letters = pattern[0].replace("y", "Y").replace("d", "D").replace("E", "d")
        found.append(
            DailyFormat("".join(_logseq_setting(root, "journals-directory")) or "journals", in_moments_letters)
        )
    return found


def templates_and_hidden(root: str) -> list[str]:
    """The folders, and the files without `.md`, that the editor uses as templates or keeps to itself."""
    paths = [
        files.obsidian_settings(root, "templates").get("folder"),
        files.obsidian_settings(root, "daily-notes").get("template"),
        files.obsidian_settings(root, _TEMPLATER).get("templates_folder"),
        *(_periodic(root, period).get("template") for period in _PERIODS),
        *_logseq_setting(root, "hidden"),
    ]
    if any(os.path.exists(os.path.join(root, path)) for path in (_LOGSEQ, "logseq/bak")):
        paths.append("logseq")
    return [path.removesuffix(".md") for path in map(_path, paths) if path]


def _periodic(root: str, period: str) -> dict[str, object]:
    settings = files.obsidian_settings(root, _PERIODIC_NOTES).get(period)
    return settings if isinstance(settings, dict) else {}


def _logseq_setting(root: str, name: str) -> list[str]:
    """The text, or list of texts, under a key of config.edn."""
    config = re.sub(r'("[^"\n]*")|;.*', r"\1", files.raw_text(root, _LOGSEQ))
    value = re.search(rf':{name}\s+("[^"]*"|\[[^\]]*\])', config)
    return re.findall(r'"([^"]*)"', value[1]) if value else []


def _path(setting: object) -> str:
    return setting.strip("/ ") if isinstance(setting, str) else ""
