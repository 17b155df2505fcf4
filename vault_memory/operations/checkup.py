"""The doctor's visit: what is wrong, what is not read, and mending what needs no decision."""

from dataclasses import dataclass

from vault_memory import doctor
from vault_memory.inbox.unread import unread
from vault_memory.model import Outcome, Problem
from vault_memory.operations.writer import Writer


@dataclass
class Checkup:
    problems: list[Problem]
    notices: list[Problem]  # what looks like entries and is not read, which the user may want so
    fixed: Outcome | None


def check_up(writer: Writer, *, fix: bool) -> Checkup:
    fixed = writer.write(doctor.backfill) if fix else None
    with writer.memory.inspecting() as draft:
        return Checkup(doctor.examine(draft), unread(draft.index), fixed)
