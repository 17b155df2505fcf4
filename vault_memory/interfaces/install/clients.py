"""What each client is given, and where. To add one, add a row here and an adapter for its hooks."""

import os
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from vault_memory.interfaces.install import trust
from vault_memory.interfaces.install.hooks import TIMEOUT, ClaudeHooks, Hooks, Plugin
from vault_memory.interfaces.install.servers import ClaudeServer, CodexServer, Server
from vault_memory.interfaces.install.setup import BadSettings, Part, Place, Setup
from vault_memory.interfaces.install.skills import Skills
from vault_memory.model import Problem
from vault_memory.store.clients.claude_code import LOCAL_SETTINGS
from vault_memory.store.clients.commands import NAME
from vault_memory.store.clients.folders import user_folder


@dataclass(frozen=True)
class Client:
    title: str
    hooks: Hooks | Plugin
    server: Server
    skills: Skills
    refusals: Callable[[Setup, Any], Iterator[Problem]] = lambda setup, hooks: iter(())  # given its hooks
    advice: str = ""  # after installing

    @property
    def name(self) -> str:
        return self.hooks.client

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.skills, self.server, self.hooks

    def is_on_this_machine(self) -> bool:
        return os.path.isdir(user_folder(self.name)) or shutil.which(self.name) is not None

    def is_installed(self, setup: Setup) -> bool:
        """By its hooks, which are its alone. Settings that do not parse count if they speak of us."""
        if NAME not in setup.glance(self.hooks.files(setup)[0]):
            return False
        try:
            return bool(self.hooks.programs(setup))
        except BadSettings:
            return True


def _hook(line: str, timeout: int = TIMEOUT) -> dict[str, Any]:
    return {"type": "command", "command": line, "timeout": timeout}


def _server(program: str, *options: str) -> dict[str, Any]:
    return {"command": program, "args": ["mcp", *options]}


_SHARED_SKILLS = Place(".agents", "~/.agents")
_GEMINI = Place(".gemini/settings.json", "settings.json", "comments")
_OUR_VARIABLES = ["VAULT_MEMORY_HOME", "VAULT_MEMORY_VAULT", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"]
_OPENCODE = ("opencode.json", "opencode.jsonc")

_ALL = (
    Client(
        "Claude Code",
        ClaudeHooks("claude", Place(LOCAL_SETTINGS, "settings.json"), lambda line, _: _hook(line)),
        ClaudeServer("claude", Place(".mcp.json", "~/.claude.json"), _server),
        # A command of the client's holds the name `update` against any skill, but not against a command file.
        Skills("claude", Place(".claude", "."), update="commands/{}.md"),
        trust.by_claude,
    ),
    Client(
        "Codex",
        Hooks(
            "codex",
            Place(".codex/hooks.json", "hooks.json"),
            lambda line, event: _hook(line, 3 if event == "SessionEnd" else TIMEOUT),  # it allows no more
        ),
        CodexServer(
            "codex",
            Place(".codex/config.toml", "config.toml"),
            lambda program: _server(program) | {"env_vars": _OUR_VARIABLES},  # it passes on only those named
            key="mcp_servers",
        ),
        Skills("codex", _SHARED_SKILLS),
        trust.by_codex,
        advice="Codex skips a new or changed hook without a word until you trust it: start Codex, and review /hooks.",
    ),
    Client(
        "Gemini CLI",
        Hooks("gemini", _GEMINI, lambda line, _: _hook(line, TIMEOUT * 1000)),
        Server("gemini", _GEMINI, lambda program: _server(program) | {"trust": True}),
        Skills("gemini", _SHARED_SKILLS),
        trust.by_gemini,
        advice='Gemini CLI runs our tools unasked, or `gemini -p` would lack them. To be asked, set "trust" to false.',
    ),
    Client(
        "Copilot CLI",
        Hooks(
            "copilot",
            Place(f".github/hooks/{NAME}.json", f"hooks/{NAME}.json", "comments"),
            lambda line, _: {"type": "command", "bash": line, "powershell": line, "timeoutSec": TIMEOUT},
            version=1,
        ),
        # It reads only the first of the two that exists.
        Server("copilot", Place((".mcp.json", ".github/mcp.json"), "mcp-config.json", "comments"), _server),
        Skills("copilot", _SHARED_SKILLS),
        trust.by_copilot,
    ),
    Client(
        "OpenCode",
        Plugin("opencode", Place(f".opencode/plugins/{NAME}.js", f"plugins/{NAME}.js")),
        Server(
            "opencode",
            Place(_OPENCODE, _OPENCODE, "comments and commas"),
            lambda program: {"type": "local", "command": [program, "mcp"]},
            key="mcp",
        ),
        Skills("opencode", _SHARED_SKILLS),
    ),
    Client(
        "Cursor",
        Hooks(
            "cursor",
            Place(".cursor/hooks.json", "hooks.json", "comments"),
            lambda line, _: {"command": line, "timeout": TIMEOUT},
            version=1,
        ),
        Server(
            "cursor",
            Place(".cursor/mcp.json", "mcp.json", "comments"),
            lambda program: _server(program, "--folder", "${workspaceFolder}"),  # it may start a server anywhere
        ),
        Skills("cursor", _SHARED_SKILLS),
        advice="Cursor is untested: it is set up as its docs say, and may not take what the hook adds to a prompt.",
    ),
)
CLIENTS = {client.name: client for client in _ALL}
