"""Connecting agents' clients to one folder, or to all of the user's, and taking that back.

A `root` of None stands for the user. Nothing is written unless all can be.
"""

import json
from collections.abc import Collection

from vault_memory.interfaces.install import ignores, originals, writing
from vault_memory.interfaces.install.clients import CLIENTS, Client
from vault_memory.interfaces.install.setup import Setup
from vault_memory.model import Outcome
from vault_memory.store.clients import commands
from vault_memory.store.git.plumbing import ask


def install(
    root: str | None, program: str, names: Collection[str] = ("claude",), *, with_server: bool, dry_run: bool
) -> tuple[Outcome, dict[str, str]]:
    """What changed, and what /start and /update are called."""
    setup, clients = Setup(root, program), _named(names)
    if not with_server:
        setup.warnings.append("the MCP server needs the mcp extra: install it as the README says, then run this again")
    for client in clients:
        for part in client.parts:
            if with_server or part is not client.server:
                part.add(setup)
    for file in _settings(setup, clients) if root else ():
        if _has_path(setup.read(file), program):
            ignores.hide(setup, file)
    unlike = originals.unlike(setup, lambda trial: _disconnect(trial, clients))
    outcome = writing.write(setup, f"Connected {titles(names)} {where(root)}", dry_run=dry_run)
    if outcome.applied:
        originals.keep(unlike)
    return outcome, setup.commands


def uninstall(root: str | None, names: Collection[str] = (), *, dry_run: bool) -> Outcome:
    """Without names, every client that has anything of ours."""
    setup = Setup(root)
    clients = _named(names) or [client for client in CLIENTS.values() if _is_mentioned(setup, client)]
    title = titles([client.name for client in clients if client.is_installed(setup)] or names or ["claude"])
    _remove_parts(setup, clients)
    originals.restore(setup)  # first, since a file that comes back stays hidden
    _remove_ignores(setup, clients)
    originals.restore(setup)
    removed = [edit.file for edit in writing.edits(setup) if edit.after is None]
    if root and removed and (tracked := ask(root, "ls-files", "-z", "--", *removed)):
        listed = ", ".join(tracked.split("\0")[:-1])
        setup.warnings.append(f"these are committed, so committing their removal takes them from everyone: {listed}")
    outcome = writing.write(setup, f"Disconnected {title} {where(root)}", dry_run=dry_run)
    if outcome.applied:
        originals.discard(map(setup.path, outcome.files))
    return outcome


def unconnected(root: str | None) -> list[str]:
    """The clients that are on this machine, and have our hooks neither here nor for the user."""
    setups = Setup(root), Setup(None)
    return [
        name
        for name, client in CLIENTS.items()
        if client.is_on_this_machine() and not any(map(client.is_installed, setups))
    ]


def titles(names: Collection[str]) -> str:
    *first, last = [client.title for client in _named(names)]
    return f"{', '.join(first)} and {last}" if first else last


def where(root: str | None) -> str:
    return f"in {root}" if root else "for all your projects"


def _named(names: Collection[str]) -> list[Client]:
    return [client for client in CLIENTS.values() if client.name in names]


def _settings(setup: Setup, clients: list[Client]) -> list[str]:
    parts = [part for client in clients for part in (client.hooks, client.server)]
    return list(dict.fromkeys(file for part in parts for file in part.files(setup)))


def _is_mentioned(setup: Setup, client: Client) -> bool:
    """The settings of another client that we never touched are not ours to find fault with."""
    return client.name == "claude" or any(commands.NAME in setup.glance(file) for file in _settings(setup, [client]))


def _has_path(text: str, program: str) -> bool:
    forms = (program, commands.hook_line(program, []).partition(" hook ")[0])
    return any(json.dumps(form, ensure_ascii=escaped)[1:-1] in text for form in forms for escaped in (False, True))


def _disconnect(setup: Setup, clients: list[Client]) -> None:
    _remove_parts(setup, clients)
    _remove_ignores(setup, clients)


def _remove_parts(setup: Setup, clients: list[Client]) -> None:
    """What another client still uses stays."""
    staying = [client for client in CLIENTS.values() if client not in clients and client.is_installed(setup)]
    in_use = {part.files(setup)[0] for client in staying for part in client.parts}
    for part in (part for client in clients for part in client.parts):
        if part.files(setup)[0] not in in_use:
            part.remove(setup)


def _remove_ignores(setup: Setup, clients: list[Client]) -> None:
    for file in _settings(setup, clients) if setup.root else ():
        ignores.show(setup, file)
