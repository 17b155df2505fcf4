"""The doctor's visit: what is wrong, what is not read, and mending what needs no decision."""

from dataclasses import dataclass

from vault_memory import doctor
from vault_memory.inbox.unread import unread
from vault_memory.model import Outcome, Problem
from vault_memory.operations.writer import Writer
from vault_memory.sharing import merges
from vault_memory.store import layers
from vault_memory.store.home import settings_file


@dataclass
class Checkup:
    problems: list[Problem]
    notices: list[Problem]  # what looks like entries and is not read, which the user may want so
    fixed: Outcome | None
    merge_driver: str  # what became of it, if anything


def check_up(writer: Writer, *, fix: bool) -> Checkup:
    fixed = writer.write(doctor.mend) if fix else None
    driver = merges.register(writer.memory.root, dry_run=writer.dry_run) if fix else ""
    with writer.memory.inspecting() as draft:
        moved = [Problem(file=settings_file(), line=1, message=text) for text in layers.moved().values()]
        return Checkup(doctor.examine(draft), [*unread(draft.index), *moved], fixed, driver)
