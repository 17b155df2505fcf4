"""Whether each client that has been installed is really connected."""

import os
from dataclasses import dataclass
from importlib.util import find_spec

from vault_memory.interfaces.install.clients import CLIENTS, Client
from vault_memory.interfaces.install.setup import BadSettings, Setup
from vault_memory.model import Problem


@dataclass
class Connection:
    client: str
    scope: str  # project or user
    connected: bool
    problems: list[Problem]

    def __str__(self) -> str:
        where = "this folder" if self.scope == "project" else "all your projects"
        return (
            f"{CLIENTS[self.client].title} is {'connected' if self.connected else 'not fully connected'} for {where}."
        )


def connections(root: str) -> list[Connection]:
    """Those of this folder, then the user's."""
    found, project, user = [], Setup(root), Setup(None)
    own = [client for client in CLIENTS.values() if _hooks_file(client, project) != _hooks_file(client, user)]
    for scope, setup, clients in (("project", project, own), ("user", user, list(CLIENTS.values()))):
        for client in (client for client in clients if client.is_installed(setup)):
            problems = _problems(client, setup)
            found.append(Connection(client.name, scope, not problems, problems))
    return found


def _hooks_file(client: Client, setup: Setup) -> str:
    """In the home folder, a project's is often the user's."""
    return os.path.realpath(setup.path(client.hooks.files(setup)[0]))


def _problems(client: Client, setup: Setup) -> list[Problem]:
    again = f"run `vault-memory install --client {client.name}{'' if setup.root else ' --user'}`"
    parts = [part for part in client.parts if part is not client.server or find_spec("mcp")]
    try:
        found = [(problem, f"; {again}") for part in parts for problem in part.problems(setup)]
        found += [(problem, "") for problem in client.refusals(setup, client.hooks)]
    except BadSettings as error:
        found = [(Problem(file=error.file, line=1, message=f"cannot use this file, which {error.fault}"), "; mend it")]
    return [Problem(file=one.file, line=one.line, message=f"{client.title} {one.message}{step}") for one, step in found]
