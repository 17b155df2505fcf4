"""Connecting Claude Code to one folder without the plugin, and taking that back.

Only settings.local.json, which git ignores, holds this machine's paths. All else can be committed.
"""

import contextlib
import copy
import json
import os
import re
import shlex
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vault_memory.errors import VaultError
from vault_memory.model import Outcome
from vault_memory.store import changes, files
from vault_memory.store.changes import Change, FileChange
from vault_memory.store.clients import claude_code
from vault_memory.store.location import spelled
from vault_memory.store.shipped import shipped

NAME = "vault-memory"
EVENTS = ("SessionStart", "UserPromptSubmit", "Stop", "PreCompact", "SessionEnd")
HOOK_TIMEOUT = 30  # seconds; the hook gives up by itself before that
VARIABLE = "VAULT_MEMORY_COMMAND"
MARK = "<!-- Written by `vault-memory install`. Delete this line to keep your own edits. -->"
_HOOK = " hook || exit 0"  # a missing or broken program must not show an error, or discard a prompt
_BY_NAME = {"command": NAME, "args": ["mcp"]}
# The client gives a server the `env` of its settings, but does not expand ${VARIABLE} in .mcp.json from there.
_BY_VARIABLE = {"command": "sh", "args": ["-c", f'exec "$(printenv {VARIABLE} || echo {NAME})" mcp']}
_SERVERS = (_BY_NAME, _BY_VARIABLE)
_IGNORE, _IGNORED = ".claude/.gitignore", "# This machine's path to vault-memory is in here.\nsettings.local.json\n"
_PLACES = {  # a client command holds the name `update` against any skill, but not against a command file
    "start": ".claude/skills/{}/SKILL.md",
    "update": ".claude/commands/{}.md",
}
_SKILL = f".claude/skills/{NAME}"


@dataclass
class Setup:
    """The files as they should be; None is no file."""

    root: str
    texts: dict[str, str | None] = field(default_factory=dict)
    commands: dict[str, str] = field(default_factory=dict)  # what /start and /update are called
    warnings: list[str] = field(default_factory=list)

    def read(self, file: str) -> str | None:
        if not os.path.exists(os.path.join(self.root, file)):
            return None
        try:
            files.decoded(data := files.read_bytes(self.root, file))
        except files.Unreadable as error:
            raise VaultError(f"Nothing was changed, since {file} cannot be edited: {error}.") from error
        return data.decode()

    def is_ours(self, file: str) -> bool:
        return MARK in files.text_or_nothing(self.root, file)

    def is_theirs(self, file: str) -> bool:
        return os.path.lexists(os.path.join(self.root, spelled(self.root, file))) and not self.is_ours(file)

    @contextlib.contextmanager
    def editing(self, file: str) -> Iterator[dict[str, Any]]:
        """A JSON file's object. If that is changed, it is written with the file's own indent and line ends."""
        text = self.read(file) or ""
        try:
            before = json.loads(text.removeprefix("\ufeff").strip() or "{}")
            yield (after := copy.deepcopy(before))
        except (ValueError, RecursionError) as error:
            raise VaultError(f"{file} is not valid JSON ({error}), so nothing was changed. Mend it.") from error
        except (TypeError, AttributeError) as error:
            raise VaultError(f"{file} is not laid out as Claude Code's, so nothing was changed. Mend it.") from error
        if after != before:
            indent = re.search(r"\n([ \t]+)", text)
            new = text[:1] if text.startswith("\ufeff") else ""
            new += json.dumps(after, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
            self.texts[file] = (new.replace("\n", "\r\n") if "\r\n" in text else new) if after else None


def install(root: str, program: str, *, with_server: bool, dry_run: bool) -> tuple[Outcome, dict[str, str]]:
    setup = Setup(root)
    _drop_skills(setup)
    _add_skills(setup)
    server = _add_server(setup, with_server)
    with setup.editing(claude_code.LOCAL_SETTINGS) as settings:
        _add_hooks(settings, root, shlex.quote(program) + _HOOK)
        settings.setdefault("env", {})[VARIABLE] = program
        if server in _SERVERS and NAME not in settings.get("enabledMcpjsonServers", []):  # never approve a stranger's
            settings.setdefault("enabledMcpjsonServers", []).append(NAME)
    if "settings.local.json" not in (ignored := setup.read(_IGNORE) or "").split():
        setup.texts[_IGNORE] = ignored + ("\n" if ignored[-1:] not in ("", "\n") else "") + _IGNORED
    return _apply(setup, f"Connected Claude Code in {root}", dry_run), setup.commands


def uninstall(root: str, *, dry_run: bool) -> Outcome:
    setup = Setup(root)
    _drop_skills(setup)
    with setup.editing(".mcp.json") as config:
        if config.get("mcpServers", {}).get(NAME) in _SERVERS:
            _remove(config, "mcpServers", NAME)
    with setup.editing(claude_code.LOCAL_SETTINGS) as settings:
        for event in EVENTS:
            _drop_hook(settings, event)
        _remove(settings, "env", VARIABLE)
        _remove(settings, "enabledMcpjsonServers", NAME)
    if _IGNORED in (ignored := setup.read(_IGNORE) or ""):
        setup.texts[_IGNORE] = ignored.replace(_IGNORED, "") or None
    return _apply(setup, f"Disconnected Claude Code in {root}", dry_run)


def _skill_files() -> dict[str, Path]:
    return {f"{_SKILL}/{path.name}": path for path in sorted((shipped("skills") / NAME).glob("*.md"))}


def _drop_skills(setup: Setup) -> None:
    commands = [place.format(name) for plain, place in _PLACES.items() for name in (plain, f"{NAME}-{plain}")]
    setup.texts |= {file: None for file in (*_skill_files(), *commands) if setup.is_ours(file)}


def _add_skills(setup: Setup) -> None:
    wanted = {file: path.read_text(encoding="utf-8") for file, path in _skill_files().items()}
    for plain, place in _PLACES.items():
        name = f"{NAME}-{plain}" if _is_taken(setup, plain) else plain
        text = (shipped("skills") / plain / "SKILL.md").read_text(encoding="utf-8")
        wanted[place.format(name)] = text.replace(f"name: {plain}\n", f"name: {name}\n", 1)
        setup.commands[plain] = f"/{name}"
    for file, text in wanted.items():
        if setup.is_theirs(file):
            setup.warnings.append(f"{file} is your own, and was left as it is")
        else:
            setup.texts[file] = f"{text}\n{MARK}\n"


def _is_taken(setup: Setup, name: str) -> bool:
    """Whether the user has a command or skill of this name, here or for all their projects."""
    own, everywhere = [place.format(name) for place in _PLACES.values()], Setup(claude_code.user_folder())
    return any(setup.is_theirs(file) or everywhere.is_theirs(file.removeprefix(".claude/")) for file in own)


def _add_server(setup: Setup, is_installed: bool) -> Any:
    """Returns the entry that has our name, which may be the user's own."""
    on_path = shutil.which(NAME) is not None and not {"VIRTUAL_ENV", "CONDA_PREFIX"} & os.environ.keys()
    wanted = _BY_NAME if on_path or os.name == "nt" else _BY_VARIABLE
    with setup.editing(".mcp.json") as config:
        server = config.get("mcpServers", {}).get(NAME)
        if not is_installed:
            setup.warnings.append(
                "the MCP server needs the mcp extra: install it as the README says, then run this again"
            )
        elif server is None or server == _BY_NAME:
            server = config.setdefault("mcpServers", {})[NAME] = wanted
    if is_installed and server == _BY_NAME and not on_path:
        setup.warnings.append("the MCP server starts only if vault-memory is on Claude Code's PATH")
    return server


def _add_hooks(settings: dict[str, Any], root: str, command: str) -> None:
    """An event on which the user runs the hook in their own way gets no second one."""
    shared = [claude_code.read(path) for path in claude_code.shared_settings(root)]
    group = {"hooks": [{"type": "command", "command": command, "timeout": HOOK_TIMEOUT}]}
    for event in EVENTS:
        if group not in settings.get("hooks", {}).get(event, []):
            _drop_hook(settings, event)
            if not any(claude_code.runs_hook(each, event) for each in (settings, *shared)):
                settings.setdefault("hooks", {}).setdefault(event, []).append(group)


def _drop_hook(settings: dict[str, Any], event: str) -> None:
    for group in list(settings.get("hooks", {}).get(event, [])):
        for hook in list(group.get("hooks", [])):
            if re.search(rf"{NAME}(?:\.exe)?'?{re.escape(_HOOK)}$", hook.get("command", ""), re.I):
                _remove(group, "hooks", hook)
                if "hooks" not in group:
                    _remove(settings["hooks"], event, group)
                    if not settings["hooks"]:
                        del settings["hooks"]


def _remove(holder: dict[str, Any], key: str, item: Any) -> None:
    """Take an item out of a list or object, which goes too if that leaves it empty."""
    if item in (items := holder.get(key, ())):
        del items[items.index(item) if isinstance(items, list) else item]
        if not items:
            del holder[key]


def _apply(setup: Setup, summary: str, dry_run: bool) -> Outcome:
    """As one change that `undo` takes back. It is never committed for the user, as it holds this machine's paths."""
    pairs = {file: (setup.read(file), text) for file, text in setup.texts.items()}
    edits = [
        FileChange(file, None if old is None else old.encode(), None if new is None else new.encode())
        for file, (old, new) in pairs.items()
        if (old and old.replace("\r\n", "\n")) != (new and new.replace("\r\n", "\n"))
    ]
    change = Change(summary, edits)
    if edits and not dry_run:
        with changes.locked(setup.root):
            changes.apply(setup.root, change)
        for folder in sorted({folder for edit in edits for folder in Path(edit.file).parents[:-1]}, reverse=True):
            with contextlib.suppress(OSError):  # it holds files
                Path(setup.root, folder).rmdir()
    written = [edit.file for edit in edits]
    return Outcome(
        summary=summary, applied=bool(edits) and not dry_run, files=written, diff=change.diff(), warnings=setup.warnings
    )
