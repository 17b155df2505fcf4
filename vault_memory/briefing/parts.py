"""What a brief is made of."""

from dataclasses import dataclass, field

from vault_memory.model import Match
from vault_memory.recall.facts import Fact


@dataclass
class Task:
    text: str
    due: str | None
    file: str
    line: int
    vault: str
    overdue: bool
    repeats: int  # how many earlier lines say the same


@dataclass
class FiledNote:
    id: str
    kind: str
    date: str | None
    text: str
    file: str
    line: int
    vault: str


@dataclass
class Mentioned:
    date: str | None
    text: str
    file: str
    line: int
    vault: str
    repeats: int


@dataclass
class Related:
    """Another entry that the brief's lines name, and where it is defined."""

    name: str
    kind: str
    file: str
    line: int
    vault: str


Part = Fact | Task | FiledNote | Mentioned | Related


@dataclass
class Brief:
    entry: Match
    facts: list[Fact] = field(default_factory=list)  # those that hold, its own first
    tasks: list[Task] = field(default_factory=list)  # open, by their due dates and then the latest first
    notes: list[FiledNote] = field(default_factory=list)  # not superseded, the latest first
    mentions: list[Mentioned] = field(default_factory=list)  # the latest first
    related: list[Related] = field(default_factory=list)
    cut: list[str] = field(default_factory=list)  # the names of the lists that the vault has more for
    warnings: list[str] = field(default_factory=list)
