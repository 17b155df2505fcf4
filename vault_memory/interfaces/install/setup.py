"""The clients' files of one folder, or of the user, as they are and as they should become."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from vault_memory.errors import VaultError
from vault_memory.model import Problem
from vault_memory.store import files
from vault_memory.store.clients.commands import NAME
from vault_memory.store.clients.folders import user_folder
from vault_memory.store.clients.json_text import Dialect, JsonText, WrongShape


class BadSettings(VaultError):
    """A client's file that cannot be edited."""

    def __init__(self, file: str, fault: str) -> None:
        self.file, self.fault = file, fault
        super().__init__(f"{file} {fault}, so nothing was changed. Mend it.")


class Place(NamedTuple):
    """Where a client reads something. Of several files, the first that exists is used, or else the first."""

    project: str | tuple[str, ...]  # from the project's top
    user: str | tuple[str, ...]  # from the client's own folder, unless it is a whole path
    dialect: Dialect = "plain"


@dataclass
class Setup:
    """A project's files are named from its `root`. The user's have none, and are named by their whole paths."""

    root: str | None
    program: str = NAME
    texts: dict[str, str | None] = field(default_factory=dict)  # None is no file
    commands: dict[str, str] = field(default_factory=dict)  # what /start and /update are called
    warnings: list[str] = field(default_factory=list)

    @property
    def portable_program(self) -> str:
        """For a file that a team may share: the name alone, if a client will find that."""
        is_on_path = shutil.which(NAME) is not None and not {"VIRTUAL_ENV", "CONDA_PREFIX"} & os.environ.keys()
        return NAME if self.root and is_on_path else self.program

    def files(self, client: str, place: Place) -> list[str]:
        """Those that exist first."""
        given = place.project if self.root else place.user
        names = [given] if isinstance(given, str) else list(given)
        if not self.root:
            names = [os.path.normpath(os.path.join(user_folder(client), os.path.expanduser(name))) for name in names]
        return sorted(names, key=lambda name: self.texts.get(name) is None and not os.path.exists(self.path(name)))

    def path(self, file: str) -> str:
        return os.path.join(self.root or "", file)

    def top(self, file: str) -> str:
        """What a link may not lead out of. The user's own settings are often links into a folder of dotfiles."""
        return self.root or Path(os.path.realpath(file)).anchor

    def on_disk(self, file: str) -> str | None:
        if not os.path.exists(self.path(file)):
            return None
        try:
            files.decoded(data := files.raw_bytes(self.top(file), file))
        except files.Unreadable as error:
            raise BadSettings(file, f"cannot be edited ({error})") from error
        return data.decode()

    def read(self, file: str) -> str:
        """As it is to be."""
        return (self.texts[file] if file in self.texts else self.on_disk(file)) or ""

    def glance(self, file: str) -> str:
        """As it is on disk, or nothing if it cannot be read."""
        return files.raw_text(self.top(file), file)

    def problem(self, file: str, message: str, near: str = NAME) -> Problem:
        """At the first line that has the words `near`."""
        before, found, _ = self.glance(file).partition(near)
        return Problem(file=file, line=before.count("\n") + 1 if found else 1, message=message)

    @contextlib.contextmanager
    def editing(self, file: str, dialect: Dialect = "plain", bare: tuple[str, ...] = ()) -> Iterator[JsonText]:
        """A JSON file. It goes if the edit leaves nothing in it but the keys `bare`."""
        text = self.read(file)
        try:
            settings = JsonText(text, dialect)
        except (ValueError, RecursionError) as error:
            raise BadSettings(file, f"is not valid JSON ({error})") from error
        try:
            settings.get((), dict)
            yield settings
        except WrongShape as error:
            raise BadSettings(file, "is not laid out as its client expects") from error
        if settings.text != text:
            self.texts[file] = settings.text if settings.value.keys() - {*bare} or settings.has_comments else None


class Part:
    """One thing that a client is given. `client` is that client's name."""

    def __init__(self, client: str, place: Place) -> None:
        self.client, self.place = client, place

    def files(self, setup: Setup) -> list[str]:
        return setup.files(self.client, self.place)

    def add(self, setup: Setup) -> None:
        raise NotImplementedError

    def remove(self, setup: Setup) -> None:
        raise NotImplementedError

    def problems(self, setup: Setup) -> Iterator[Problem]:
        """What keeps it from working, which installing again would mend."""
        return iter(())
