"""Our hooks in a client's settings, or the plugin that stands for them."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from vault_memory.interfaces.hooks.adapters import ADAPTERS
from vault_memory.interfaces.install.seal import is_ours, sealed
from vault_memory.interfaces.install.setup import Part, Place, Setup
from vault_memory.model import Problem
from vault_memory.store.clients import claude_code, commands
from vault_memory.store.clients.json_text import JsonText, Path
from vault_memory.store.shipped import template

TIMEOUT = 30  # seconds; the hook gives up by itself before that
VARIABLE = "VAULT_MEMORY_COMMAND"
APPROVED = ("enabledMcpjsonServers",)  # in Claude Code's settings
_LINES = ("command", "bash", "powershell")  # the keys under which clients take a shell line


class Hooks(Part):
    """`handler` gives one hook's settings from its shell line and event. A `version` marks the flat form of file."""

    def __init__(
        self, client: str, place: Place, handler: Callable[[str, str], dict[str, Any]], version: int | None = None
    ) -> None:
        super().__init__(client, place)
        self._handler, self._version = handler, version
        self.events = [theirs for theirs, _ in ADAPTERS[client].events]

    def line(self, setup: Setup) -> str:
        return commands.hook_line(setup.portable_program, _options(self.client, setup))

    def is_served(self, setup: Setup, settings: JsonText, event: str) -> bool:
        """Whether the user runs the hook on this event in a way of their own."""
        is_edited = any(not commands.program_of(line) for line in claude_code.working_hooks(settings.value, event))
        return is_edited or self._is_half_ours(settings, event)

    def _paths(self, settings: JsonText, event: str) -> list[Path]:
        paths: list[Path] = [("hooks", event, at) for at in range(len(settings.get(("hooks", event), list)))]
        if self._version:
            return paths
        return [(*group, "hooks", at) for group in paths for at in range(len(settings.get((*group, "hooks"), list)))]

    def _is_half_ours(self, settings: JsonText, event: str) -> bool:
        """Whether the user has edited a hook's line for one shell, and not that for the other."""
        programs = ([*map(commands.program_of, _lines(settings, path))] for path in self._paths(settings, event))
        return any(any(each) and not all(each) for each in programs)

    def ours(self, settings: JsonText, event: str) -> list[tuple[Path, str]]:
        """Where each hook that we wrote for this event is, and its program."""
        paths = self._paths(settings, event)
        programs = {path: [commands.program_of(line) for line in _lines(settings, path)] for path in paths}
        return [(path, str(each[0])) for path, each in programs.items() if each and all(each)]

    def add(self, setup: Setup) -> None:
        """A hook that is there keeps its place, by which Codex knows it, and the timeout that the user gave it."""
        with setup.editing(self.files(setup)[0], self.place.dialect) as settings:
            if self._version and "version" not in settings.value:
                settings.put(("version",), self._version)
            for event in self.events:
                handler = self._handler(self.line(setup), event)
                if self.is_served(setup, settings, event):
                    self._drop(setup, settings, event)
                elif ours := self.ours(settings, event):
                    self._drop(setup, settings, event, keep=1)
                    for key in handler.keys() & _LINES:
                        settings.put((*ours[0][0], key), handler[key])
                else:
                    settings.append(("hooks", event), handler if self._version else {"hooks": [handler]})

    def remove(self, setup: Setup) -> None:
        with setup.editing(self.files(setup)[0], self.place.dialect, bare=("version",)) as settings:
            for event in self.events:
                self._drop(setup, settings, event)
            running = (e for e in self.events if claude_code.working_hooks(settings.value, e))
            if own := [*running, *(event for event in self.events if self._is_half_ours(settings, event))]:
                file = self.files(setup)[0]
                setup.warnings.append(f"{file} has your own line for our hook ({', '.join(own)}), which still runs")

    def _drop(self, setup: Setup, settings: JsonText, event: str, keep: int = 0) -> None:
        """Any text that the user has added to a hook that goes, or to its group, is quoted in a warning."""
        own = {*self._handler("", event), *_LINES}
        for path, _ in reversed(self.ours(settings, event)[keep:]):
            is_alone_in_group = self._version is None and len(settings.get(path[:-1], list)) == 1
            going = path[:-2] if is_alone_in_group else path
            for key, value in (settings.get(going, dict) | settings.get(path, dict)).items():
                if key not in (*own, "hooks") and value and isinstance(value, str | dict | list):
                    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
                    setup.warnings.append(f"Your {key} “{text}” went with our {event} hook")
            settings.remove(going)

    def programs(self, setup: Setup) -> set[str]:
        with setup.editing(self.files(setup)[0], self.place.dialect) as settings:
            return {program for event in self.events for _, program in self.ours(settings, event)}

    def problems(self, setup: Setup) -> Iterator[Problem]:
        with setup.editing(file := self.files(setup)[0], self.place.dialect) as settings:
            missing = [e for e in self.events if not self.ours(settings, e) and not self.is_served(setup, settings, e)]
        if missing:
            yield setup.problem(file, f"has no hook for {', '.join(missing)}")
        yield from _moved(setup, file, self.programs(setup))


class ClaudeHooks(Hooks):
    """They name no client, since Copilot and Cursor run them too. A project's are in a file that git ignores."""

    def line(self, setup: Setup) -> str:
        return commands.hook_line(setup.program, [] if setup.root else ["--user"])

    def is_served(self, setup: Setup, settings: JsonText, event: str) -> bool:
        """Our own hook for all projects does not count, as it may be taken away by itself."""
        shared = map(claude_code.read, claude_code.shared_settings(setup.root) if setup.root else ())
        lines = [line for each in shared for line in claude_code.working_hooks(each, event) if " --user " not in line]
        return bool(lines) or super().is_served(setup, settings, event)

    def add(self, setup: Setup) -> None:
        super().add(setup)
        with setup.editing(self.files(setup)[0]) as settings:
            settings.put(("env", VARIABLE), setup.program)

    def remove(self, setup: Setup) -> None:
        super().remove(setup)
        with setup.editing(self.files(setup)[0]) as settings:
            settings.remove(("env", VARIABLE))
            if setup.root and commands.NAME in (approved := settings.get(APPROVED, list)):
                settings.remove((*APPROVED, approved.index(commands.NAME)))

    def programs(self, setup: Setup) -> set[str]:
        with setup.editing(self.files(setup)[0]) as settings:
            return super().programs(setup) | {settings.get(("env", VARIABLE), str)} - {""}


class Plugin(Part):
    """A script that runs the hook for a client that has none of its own."""

    def add(self, setup: Setup) -> None:
        text = setup.read(file := self.files(setup)[0])
        if text and not is_ours(text):
            setup.warnings.append(f"{file} is your own, and was left as it is")
        else:
            command = [setup.portable_program, "hook", *_options(self.client, setup)]
            script = f"const COMMAND = {json.dumps(command)};\n{template(f'{self.client}.js')}"
            setup.texts[file] = sealed(script, "// {}")

    def remove(self, setup: Setup) -> None:
        if is_ours(setup.glance(file := self.files(setup)[0])):
            setup.texts[file] = None
        elif self.programs(setup):
            setup.warnings.append(f"{file} has your edits, so it stays and still runs. Delete it to disconnect.")

    def programs(self, setup: Setup) -> set[str]:
        named = re.search(r'const COMMAND = \[\s*("(?:[^"\\]|\\["\\]|\\u\w{4})*")', setup.glance(self.files(setup)[0]))
        return {json.loads(named[1])} if named else set()

    def problems(self, setup: Setup) -> Iterator[Problem]:
        if not (programs := self.programs(setup)):
            yield setup.problem(self.files(setup)[0], "has no plugin of ours")
        yield from _moved(setup, self.files(setup)[0], programs)


def _lines(settings: JsonText, hook: Path) -> list[object]:
    return [line for line in map(settings.get(hook, dict).get, _LINES) if line]


def _options(client: str, setup: Setup) -> list[str]:
    return ["--client", client, *([] if setup.root else ["--user"])]


def _moved(setup: Setup, file: str, programs: set[str]) -> Iterator[Problem]:
    for program in sorted(programs):
        if not commands.exists(program):
            yield setup.problem(file, f"has hooks that run {program}, which is not there")
