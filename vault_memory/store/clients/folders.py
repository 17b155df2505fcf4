"""Where each client keeps what applies to all of the user's projects. On the hook's path."""

import os

_FOLDERS = {  # the variable that moves it, what stands there without that, and the rest of the path
    "claude": ("CLAUDE_CONFIG_DIR", "~/.claude", ""),
    "codex": ("CODEX_HOME", "~/.codex", ""),
    "gemini": ("GEMINI_CLI_HOME", "~", ".gemini"),
    "copilot": ("COPILOT_HOME", "~/.copilot", ""),
    "opencode": ("XDG_CONFIG_HOME", "~/.config", "opencode"),
    "cursor": ("", "~/.cursor", ""),
}
VARIABLES = [variable for variable, _, _ in _FOLDERS.values() if variable]


def user_folder(client: str) -> str:
    variable, default, rest = _FOLDERS[client]
    return os.path.abspath(os.path.join(os.path.expanduser(os.environ.get(variable) or default), rest))
