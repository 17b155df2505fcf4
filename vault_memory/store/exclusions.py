"""What a vault does not read: templates, trash, copies, and what Obsidian, Logseq, git or its config leave out."""

from __future__ import annotations

import os
import re
from functools import cache, cached_property

from vault_memory.language.roles import groups_of
from vault_memory.model import Problem
from vault_memory.store import editors, files
from vault_memory.store.git.ignore_file import GitIgnore
from vault_memory.store.location import children, is_editors
from vault_memory.store.settings import CONFIG, layout_settings, matcher_of

_MANIFESTS = ("package.json", "pyproject.toml", "cargo.toml", "go.mod", "pom.xml", "gemfile", "composer.json")
_PATTERN_PATIENCE = 0.05  # seconds for one of Obsidian's regular expressions on one path
_APP = ".obsidian/app.json"


class Exclusions:
    """Paths are relative to the vault, with forward slashes. memory/ and the hot cache are never excluded."""

    def __init__(self, root: str) -> None:
        self._root = root
        self.settings = layout_settings(root)
        self.problems = [Problem(file=CONFIG, line=1, message=fault) for fault in self.settings.faults]
        self._is_ignored = matcher_of(self.settings.ignore)
        self._prefixes, self._patterns = self._obsidian_filters()
        self._own_paths = {path.lower() for path in editors.templates_and_hidden(root)}
        self._daily_folders = [daily.folder for daily in editors.daily_notes(root) if daily.folder]
        self._gitignores = cache(self._read_gitignores)
        self.rules = (self.settings.ignore, self._prefixes, list(self._patterns), sorted(self._own_paths))

    def excludes(self, path: str) -> bool:
        """Whether a file or folder is left out, by itself or by a folder above it."""
        parts = path.strip("/").split("/")
        folders = ["/".join(parts[:depth]) for depth in range(1, len(parts))]
        leaves_out = self.leaves_out_folder if os.path.isdir(os.path.join(self._root, path)) else self.leaves_out_file
        return path not in ("", ".") and (any(map(self.leaves_out_folder, folders)) or leaves_out("/".join(parts)))

    def leaves_out_folder(self, folder: str) -> bool:
        """Whether a folder is left out, given that those above it are not."""
        name = folder.rpartition("/")[2]
        if name.startswith(".") or name.lower() in files.NEVER_NOTES:
            return True
        if _is_ours(folder):
            return False
        if "template" in groups_of(name) or folder.lower() in self._own_paths:
            return True
        leads_to_daily_notes = any(f"{daily}/".startswith(f"{folder}/") for daily in self._daily_folders)
        return self._is_filtered(f"{folder}/") or (not leads_to_daily_notes and self._git_ignores(f"{folder}/"))

    def leaves_out_file(self, file: str) -> bool:
        """Whether a file is left out, given that its folder is not."""
        name = file.rpartition("/")[2]
        if name.startswith(".") or files.is_conflict_copy(name):
            return True
        if _is_ours(file):
            return False
        if name.lower() == "_template.md" or file.lower().removesuffix(".md") in self._own_paths:
            return True
        return self._is_filtered(file) or self._matches_a_pattern(file) or self._git_ignores(file)

    def _is_filtered(self, path: str) -> bool:
        return path.lower().startswith(self._prefixes) or self._is_ignored(path)

    def _obsidian_filters(self) -> tuple[tuple[str, ...], list[str]]:
        """Obsidian's "Excluded files": path prefixes, and the regular expressions that it writes between slashes."""
        listed = files.obsidian_settings(self._root, "app").get("userIgnoreFilters")
        filters = [item.strip() for item in listed if isinstance(item, str)] if isinstance(listed, list) else []
        patterns = [item for item in filters if len(item) > 2 and item[0] == item[-1] == "/"]
        prefixes = tuple(item.lower() for item in filters if item and item not in patterns)
        return prefixes, [pattern[1:-1] for pattern in patterns]

    def _matches_a_pattern(self, file: str) -> bool:
        for pattern in list(self._patterns):
            import regex  # which has JavaScript's syntax for groups, and a time limit

            try:
                if regex.search(pattern, file, regex.IGNORECASE, timeout=_PATTERN_PATIENCE):
                    return True
            except (regex.error, TimeoutError, RecursionError) as error:
                self._patterns.remove(pattern)
                message = f"the filter /{pattern[:60]}/ excludes nothing: {error}"
                self.problems.append(Problem(file=_APP, line=1, message=message))
        return False

    @cached_property
    def _is_code(self) -> bool:
        """In a vault of notes, .gitignore only says what is private, and that is still the user's."""
        return not is_editors(self._root) or any(name in _MANIFESTS for name in children(self._root))

    def _git_ignores(self, path: str) -> bool:
        """The nearest .gitignore with a matching line decides, as in git."""
        if not self._is_code:
            return False
        for folder, gitignore in self._gitignores(path.rstrip("/").rpartition("/")[0]):
            verdict = gitignore.verdict(path[len(folder) :].lstrip("/"))
            if verdict is not None:
                return verdict and not self._is_daily(path)
        return False

    def _is_daily(self, path: str) -> bool:
        in_their_folder = any(path.startswith(f"{folder}/") for folder in self._daily_folders)
        is_named_for_a_day = re.search(r"(?:^|/)\d{4}-\d\d-\d\d\.md$", path) is not None
        return in_their_folder or is_named_for_a_day or "daily" in groups_of(path.partition("/")[0])

    def _read_gitignores(self, folder: str) -> list[tuple[str, GitIgnore]]:
        """Those that hold in a folder, each with its own folder, the nearest first."""
        above = self._gitignores(folder.rpartition("/")[0]) if folder else []
        lines = files.raw_text(self._root, os.path.join(folder, ".gitignore")).splitlines()
        return [(folder, GitIgnore(lines)), *above] if lines else above


def _is_ours(path: str) -> bool:
    top = path.lower().partition("/")[0]
    return top in ("memory", "projects.md", "claude.md", "claude.local.md", "agents.md")
