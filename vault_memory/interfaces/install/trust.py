"""Why a client would pass over hooks that are in place: it has them switched off, or does not trust them yet."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from typing import Any

from vault_memory.interfaces.install.hooks import Hooks
from vault_memory.interfaces.install.setup import Setup
from vault_memory.model import Problem
from vault_memory.store.clients import claude_code, toml_text
from vault_memory.store.clients.folders import user_folder
from vault_memory.store.clients.json_text import JsonText
from vault_memory.store.location import is_within

_SWITCHED_OFF = "has its hooks switched off by {}; take that out of its settings"
_NEW_FOLDER = "has not been told to trust this folder, so it skips the hooks; start it here, and say yes"


def by_claude(setup: Setup, hooks: Hooks) -> Iterator[Problem]:
    file = hooks.files(setup)[0]
    every = claude_code.settings_for(setup.root) if setup.root else [claude_code.read(file)]
    if next((settings["disableAllHooks"] for settings in every if "disableAllHooks" in settings), False):
        yield setup.problem(file, _SWITCHED_OFF.format("disableAllHooks"))


def by_codex(setup: Setup, hooks: Hooks) -> Iterator[Problem]:
    file, config = hooks.files(setup)[0], _users("codex", "config.toml")
    if _at(config, "features", "hooks") is False:
        yield setup.problem(file, _SWITCHED_OFF.format("features.hooks"))
    if setup.root:
        projects = {_normal(folder): _at(about, "trust_level") for folder, about in _table(config, "projects").items()}
        folders = (setup.root, claude_code.repository(setup.root) or setup.root)
        if next(filter(None, (projects.get(_normal(folder)) for folder in folders)), None) != "trusted":
            yield setup.problem(file, _NEW_FOLDER)
    if events := [event for event in hooks.events if not _codex_trusts(setup, hooks, event, config)]:
        yield setup.problem(file, f"has not trusted the hooks for {', '.join(events)}; start it, and review /hooks")


def _codex_trusts(setup: Setup, hooks: Hooks, event: str, config: Any) -> bool:
    """Codex keeps a digest of each hook that the user has reviewed, under its file, event and place."""
    states = {}
    for key, state in _table(config, "hooks", "state").items():
        source, *place = key.rsplit(":", 3)
        states[_normal(source), *place] = state
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", event).lower()
    with setup.editing(file := hooks.files(setup)[0]) as settings:
        for path, _ in hooks.ours(settings, event):
            group, handler = settings.get(path[:3], dict), settings.get(path, dict)
            identity = group | {"event_name": name, "hooks": [{"async": False, "timeout": 600} | handler]}
            text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
            state = states.get((_normal(setup.path(file)), name, str(path[2]), str(path[4])))
            is_reviewed = _at(state, "trusted_hash") == f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"
            return is_reviewed and _at(state, "enabled") is not False
    return True


def by_gemini(setup: Setup, hooks: Hooks) -> Iterator[Problem]:
    users = _users("gemini", "settings.json")
    with setup.editing(file := hooks.files(setup)[0], hooks.place.dialect) as settings:
        switches = _table(users, "hooksConfig") | _table(settings.value, "hooksConfig")
    if switches.get("enabled") is False or "vault-memory" in str(switches.get("disabled")):
        yield setup.problem(file, _SWITCHED_OFF.format("hooksConfig"))
    asks = _at(users, "security", "folderTrust", "enabled") is not False
    if setup.root and asks and os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") != "true":
        rules = _table(_users("gemini", os.environ.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or "trustedFolders.json"))
        covering = [
            (len(folder), rule != "DO_NOT_TRUST")
            for folder, rule in rules.items()
            if _holds(os.path.dirname(folder) if rule == "TRUST_PARENT" else folder, setup.root)
        ]
        if not max(covering, default=(0, False))[1]:
            yield setup.problem(file, _NEW_FOLDER)


def by_copilot(setup: Setup, hooks: Hooks) -> Iterator[Problem]:
    file, users = (
        hooks.files(setup)[0],
        _table(_users("copilot", "config.json")) | _table(_users("copilot", "settings.json")),
    )
    if users.get("disableAllHooks"):
        yield setup.problem(file, _SWITCHED_OFF.format("disableAllHooks"))
    trusted = folders if isinstance(folders := users.get("trustedFolders"), list) else []
    if setup.root and not any(_holds(str(folder), setup.root) for folder in trusted):
        yield setup.problem(file, _NEW_FOLDER)


def _users(client: str, name: str) -> Any:
    """One of the user's files for this client. What does not parse trusts nothing."""
    text = Setup(None).glance(os.path.join(user_folder(client), name))
    try:
        return toml_text.parsed(text) if name.endswith(".toml") else JsonText(text, "comments").value
    except (ValueError, RecursionError):
        return None


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _table(value: Any, *keys: str) -> dict[str, Any]:
    return found if isinstance(found := _at(value, *keys), dict) else {}


def _normal(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))


def _holds(folder: str, root: str) -> bool:
    return is_within(root, os.path.realpath(folder))
