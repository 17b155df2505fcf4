"""Where Claude Code keeps its settings, and whether they run our hook. On the hook's path."""

from __future__ import annotations

import json
import os

from vault_memory.store.clients import commands
from vault_memory.store.clients.folders import user_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LOCAL_SETTINGS = ".claude/settings.local.json"


def shared_settings(project: str) -> list[str]:
    return [os.path.join(project, ".claude", "settings.json"), os.path.join(user_folder("claude"), "settings.json")]


def settings_for(project: str) -> list[Any]:
    """All that apply to a session in this folder, the strongest first."""
    above = repository(project)
    folders = [project, above] if above and above != os.path.realpath(os.path.expanduser("~")) else [project]
    local = [os.path.join(folder, LOCAL_SETTINGS) for folder in dict.fromkeys(folders)]
    return [read(path) for path in (*local, *shared_settings(project))]


def has_hook(project: str, event: str) -> bool:
    """Whether any settings that apply to a session in this folder run our hook on this event."""
    return any(working_hooks(settings, event) for settings in settings_for(project))


def repository(folder: str) -> str | None:
    """The client also reads the local settings at the root of a git repository, through any worktree, unless
    that is the home folder."""
    while not os.path.exists(git := os.path.join(folder, ".git")):
        if folder == (folder := os.path.dirname(folder)):
            return None
    if os.path.isdir(git):
        return folder
    with open(git, "rb") as file:
        target = os.fsdecode(file.read(4096)).removeprefix("gitdir:").strip()
    main, is_worktree, _ = target.partition("/.git/worktrees/")
    return os.path.join(folder, main) if is_worktree else folder


def read(path: str) -> Any:
    """Settings that cannot be read do not apply."""
    try:
        with open(path, "rb") as file:
            return dict(json.loads(file.read()))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}


def working_hooks(settings: Any, event: str) -> list[str]:
    """The commands by which these settings run our hook on every such event."""
    try:
        groups = [group for group in settings["hooks"][event] if group.get("matcher", "") in ("", "*")]
        return [hook["command"] for group in groups for hook in group["hooks"] if _is_working(hook)]
    except (LookupError, TypeError, AttributeError, ValueError):
        return []


def _is_working(hook: dict[str, Any]) -> bool:
    """A hook whose program has been moved or deleted is no reason for another to stand down."""
    if commands.NAME not in (command := hook.get("command", "")):
        return False
    import shlex

    program, *arguments = [command, *hook["args"]] if "args" in hook else shlex.split(command)
    return commands.is_ours(program) and arguments[:1] == ["hook"] and commands.exists(program)
