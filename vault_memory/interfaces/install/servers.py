"""Our MCP server in a client's settings. An entry of its name that we did not write is the user's, and stays."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from vault_memory.interfaces.install.hooks import APPROVED, VARIABLE
from vault_memory.interfaces.install.setup import BadSettings, Part, Place, Setup
from vault_memory.model import Problem
from vault_memory.store.clients import claude_code, commands, toml_text
from vault_memory.store.clients.commands import NAME

Entry = dict[str, Any]

# Claude Code gives a server the `env` of its settings, but does not expand ${VARIABLE} in .mcp.json from there.
_BY_VARIABLE = {"command": "sh", "args": ["-c", f'exec "$(printenv {VARIABLE} || echo {NAME})" mcp']}
_CHOICES = ("tools", "enabled", "disabled", "trust")  # what the user may have told the client about our server


class Server(Part):
    """`entry` gives its settings from the program. They go under `key`."""

    def __init__(self, client: str, place: Place, entry: Callable[[str], Entry], key: str = "mcpServers") -> None:
        super().__init__(client, place)
        self.entry, self.key = entry, key

    def found(self, setup: Setup, file: str) -> Any:
        """The entry that has our name, if any."""
        with setup.editing(file, self.place.dialect) as settings:
            return settings.get((self.key,), dict).get(NAME)

    def write(self, setup: Setup, file: str, entry: Entry, keys: list[str]) -> None:
        """Only these keys of an entry that is there. With none, all of a new one."""
        with setup.editing(file, self.place.dialect) as settings:
            for key in keys:
                settings.put((self.key, NAME, key), entry[key])
            if not keys:
                settings.put((self.key, NAME), entry)

    def drop(self, setup: Setup, file: str) -> None:
        with setup.editing(file, self.place.dialect, bare=("$schema",)) as settings:
            settings.remove((self.key, NAME))

    def wanted(self, setup: Setup, found: Any) -> Entry:
        return self.entry(setup.portable_program)

    def is_ours(self, found: Any) -> bool:
        program = _program(found)
        return found == _BY_VARIABLE or (commands.is_ours(program) and _core(found) == _core(self.entry(program)))

    def add(self, setup: Setup) -> None:
        found = self.found(setup, file := self.files(setup)[0])
        wanted = self.wanted(setup, found)
        if found is None:
            self.write(setup, file, wanted, [])
        elif not self.is_ours(found):
            setup.warnings.append(f"the server {NAME} in {file} is your own, and was left as it is")
        elif keys := [key for key, value in _core(wanted).items() if found[key] != value]:
            self.write(setup, file, wanted, keys)

    def remove(self, setup: Setup) -> None:
        for file in self.files(setup):
            if self.is_ours(found := self.found(setup, file)):
                self.drop(setup, file)
            elif found is not None:
                setup.warnings.append(f"the server {NAME} in {file} is set up in your own way, and still starts")

    def problems(self, setup: Setup) -> Iterator[Problem]:
        found = self.found(setup, file := self.files(setup)[0])
        if found is None:
            yield setup.problem(file, "has no MCP server of ours")
        elif self.is_ours(found) and not commands.exists(program := self.started(setup, found)):
            yield setup.problem(file, f"has an MCP server that runs {program}, which is not there", f'"{program}"')

    def started(self, setup: Setup, found: Entry) -> str:
        """The program that this entry starts."""
        return os.environ.get(VARIABLE, NAME) if found == _BY_VARIABLE else _program(found)


class ClaudeServer(Server):
    """A project's entry has no path of this machine, and is approved in the local settings."""

    def files(self, setup: Setup) -> list[str]:
        folder = os.environ.get("CLAUDE_CONFIG_DIR") or "~"
        return setup.files(
            self.client, self.place._replace(user=os.path.abspath(os.path.expanduser(f"{folder}/.claude.json")))
        )

    def wanted(self, setup: Setup, found: Any) -> Entry:
        if not setup.root or found == self.entry(setup.program):  # as Copilot may need it
            return self.entry(setup.program)
        is_by_name = setup.portable_program == NAME and found != _BY_VARIABLE
        return self.entry(NAME) if is_by_name or os.name == "nt" else _BY_VARIABLE

    def add(self, setup: Setup) -> None:
        super().add(setup)
        if not setup.root or not self.is_ours(found := self.found(setup, self.files(setup)[0])):
            return  # never approve a stranger's
        if found == self.entry(NAME) and setup.portable_program != NAME:
            setup.warnings.append("the MCP server starts only if vault-memory is on Claude Code's PATH")
        with setup.editing(claude_code.LOCAL_SETTINGS) as settings:
            if NAME not in settings.get(APPROVED, list):
                settings.append(APPROVED, NAME)

    def started(self, setup: Setup, found: Entry) -> str:
        if found != _BY_VARIABLE:
            return _program(found)
        with setup.editing(claude_code.LOCAL_SETTINGS) as settings:
            return str(settings.get(("env", VARIABLE), str) or super().started(setup, found))


class CodexServer(Server):
    """Codex begins without a server that is slow to start. With `required` it would not begin without ours at all."""

    _GRACE = "mcp_optional_startup_grace_ms"
    _WAIT = f"{_GRACE} = 10000  # so that the first prompt has the tools of vault-memory"

    def settings(self, setup: Setup, file: str) -> dict[str, Any]:
        try:
            return toml_text.parsed(setup.read(file))
        except (ValueError, RecursionError) as error:
            raise BadSettings(file, f"is not valid TOML ({error})") from error

    def found(self, setup: Setup, file: str) -> Any:
        if not isinstance(servers := self.settings(setup, file).get(self.key, {}), dict):
            raise BadSettings(file, "is not laid out as its client expects")
        return servers.get(NAME)

    def write(self, setup: Setup, file: str, entry: Entry, keys: list[str]) -> None:
        text = setup.read(file)
        if keys:
            return self._keep(setup, file, toml_text.with_value(text, (self.key, NAME, "command"), entry["command"]))
        if self._GRACE not in self.settings(setup, file):
            text = toml_text.with_first_line(text, self._WAIT)
        return self._keep(setup, file, toml_text.with_table(text, (self.key, NAME), entry))

    def drop(self, setup: Setup, file: str) -> None:
        text = toml_text.without_table(setup.read(file), (self.key, NAME))
        self._keep(setup, file, toml_text.without_line(text, self._WAIT), has_ours=False)

    def _keep(self, setup: Setup, file: str, text: str, *, has_ours: bool = True) -> None:
        """Only if it reads back with all else as it was."""
        try:
            is_right = self._split(toml_text.parsed(text)) == (self._split(self.settings(setup, file))[0], has_ours)
        except ValueError:
            is_right = False
        if not is_right:
            raise BadSettings(file, f"does not have each server under a heading such as [{self.key}.{NAME}]")
        setup.texts[file] = text if text.strip() else None

    def _split(self, settings: dict[str, Any]) -> tuple[str, bool]:
        """What is the user's, and whether our server is there."""
        servers = settings.pop(self.key, {})
        has_ours = servers.pop(NAME, None) is not None
        settings.pop(self._GRACE, None)
        return repr((settings, servers)), has_ours


def _program(entry: Any) -> str:
    command = entry.get("command") if isinstance(entry, dict) else None
    return str(command[0] if isinstance(command, list) and command else command)


def _core(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if key not in _CHOICES}
