"""Where Claude Code keeps its settings, and whether they run our hook. On the plugin hook's path."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LOCAL_SETTINGS = ".claude/settings.local.json"


def user_folder() -> str:
    return os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")


def shared_settings(project: str) -> list[str]:
    return [os.path.join(project, ".claude", "settings.json"), os.path.join(user_folder(), "settings.json")]


def has_hook(project: str, event: str) -> bool:
    """Whether any settings that apply to a session in this folder run our hook on this event."""
    above = repository(project)
    folders = {project, above} if above and above != os.path.realpath(os.path.expanduser("~")) else {project}
    local = [os.path.join(folder, LOCAL_SETTINGS) for folder in folders]
    return any(runs_hook(read(path), event) for path in (*local, *shared_settings(project)))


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
            return json.loads(file.read())
    except (OSError, ValueError, RecursionError):
        return {}


def runs_hook(settings: Any, event: str) -> bool:
    try:
        groups = [group for group in settings["hooks"][event] if group.get("matcher", "") in ("", "*")]
        return any(_is_working(hook) for group in groups for hook in group["hooks"])
    except (LookupError, TypeError, AttributeError, ValueError):
        return False


def _is_working(hook: dict[str, Any]) -> bool:
    """A hook whose program has been moved or deleted is no reason for another to stand down."""
    if "vault-memory" not in (command := hook.get("command", "")):
        return False
    import shlex

    program, *arguments = [command, *hook["args"]] if "args" in hook else shlex.split(command)
    program = os.path.expanduser(os.path.expandvars(program))
    is_ours = os.path.basename(program).removesuffix(".exe") == "vault-memory" and arguments[:1] == ["hook"]
    folders = [""] if os.path.dirname(program) else os.get_exec_path()
    return is_ours and any(os.path.isfile(os.path.join(at, program + end)) for at in folders for end in ("", ".exe"))
