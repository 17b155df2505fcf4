"""Our skills in a client's folder. A file that is not as we wrote it is the user's, and stays."""

import os

from vault_memory.interfaces.install.seal import is_ours, sealed
from vault_memory.interfaces.install.setup import Part, Place, Setup
from vault_memory.store.clients.commands import NAME
from vault_memory.store.location import spelled
from vault_memory.store.shipped import shipped

_SKILL = "skills/{}/SKILL.md"


class Skills(Part):
    """Its place is the folder above `skills/`. `update` is where the client takes a command of that name."""

    def __init__(self, client: str, place: Place, update: str = _SKILL) -> None:
        super().__init__(client, place)
        self._forms = {"start": _SKILL, "update": update}

    def _file(self, setup: Setup, name: str) -> str:
        return f"{self.files(setup)[0]}/{name}"

    def _guides(self, setup: Setup) -> dict[str, str]:
        paths = sorted((shipped("skills") / NAME).glob("*.md"))
        return {self._file(setup, f"skills/{NAME}/{path.name}"): path.read_text(encoding="utf-8") for path in paths}

    def add(self, setup: Setup) -> None:
        self.remove(setup)
        wanted = self._guides(setup)
        for plain, form in self._forms.items():
            name = f"{NAME}-{plain}" if self._is_taken(setup, plain) else plain
            text = (shipped("skills") / plain / "SKILL.md").read_text(encoding="utf-8")
            wanted[self._file(setup, form.format(name))] = text.replace(f"name: {plain}\n", f"name: {name}\n", 1)
            setup.commands.setdefault(plain, f"/{name}")
        for file, text in wanted.items():
            if _is_theirs(setup, file):
                setup.warnings.append(f"{file} is your own, and was left as it is")
            else:
                setup.texts[file] = sealed(text, "<!-- {} -->")

    def remove(self, setup: Setup) -> None:
        names = [form.format(name) for plain, form in self._forms.items() for name in (plain, f"{NAME}-{plain}")]
        for file in (*self._guides(setup), *(self._file(setup, name) for name in names)):
            if is_ours(setup.glance(file)):
                setup.texts[file] = None

    def _is_taken(self, setup: Setup, name: str) -> bool:
        """Whether the user has a command or skill of this name, here or for all their projects."""
        forms = self._forms.values()
        return any(
            _is_theirs(each, self._file(each, form.format(name))) for each in (setup, Setup(None)) for form in forms
        )


def _is_theirs(setup: Setup, file: str) -> bool:
    path = setup.path(spelled(setup.root, file)) if setup.root else file
    return os.path.lexists(path) and not is_ours(setup.glance(file))
