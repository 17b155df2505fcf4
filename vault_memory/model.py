"""Plain values.

The prompt hook imports this module, and `dataclasses` or `typing` would each cost it half an interpreter start.
So a value is a namespace at run time, and a dataclass to the type checker.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypeVar, dataclass_transform

    from vault_memory.errors import Step

    @dataclass_transform(kw_only_default=True)
    class Value: ...

    V = TypeVar("V", bound=Value)

else:
    from types import SimpleNamespace as Value

VERSION = "0.1.0"
_MOST_OF_A_KIND = 3  # problems that are told one by one

LOCAL, GLOBAL = "local", "global"  # the names of the nearest vault and the global one; any other is attached

TIERS = ("hot", "glossary", "profile", "context", "note")
USUAL_NOTE_KINDS = ("decision", "learning", "feedback", "reference", "research", "idea", "bookmark")

# How firmly a key names a record, strongest first.
DECLARED = 0  # a name, handle or alias
HINTED = 1  # read from a form that is often no definition: a plain bullet, a parenthesis, a file name
DERIVED = 2  # a first name, a surname, a pattern
OUTRIGHT = 3  # derived, and too ordinary to look for in running text: "book" for "the book"

# What a key that is also an everyday word needs, to match in running text. A link or a look-up needs nothing.
AS_WRITTEN = "as written"  # its own capitals
CAPITAL = "capital"  # those, and not just for opening a sentence
OWN_WORK = "own work"  # that, or a text that is about the user's people or projects anyway
AS_A_NAME = "as a name"  # a capital, or a word such as "ask" before it
CUED = "cued"  # both
NEVER = "never"


class Tie:
    """The prefixes of the ties by which records join. Each is followed by a key."""

    FILE = "file:"  # a person's profile, by its file name
    FULL_NAME = "who:"  # in any order of its words
    TWO_WORDS = "part:"  # of a full name, which a longer one may hold
    NICK_AND_SURNAME = "both:"
    SHORT_NAME = "as:"
    FIRST_NAME = "first:"  # joins only where the role is the same too
    MAIN_NAME = "main:"  # of a term or project
    ANY_NAME = "any:"
    PROJECT = "project:"  # by its file or title
    SAME_NOTE = "same:"  # copies of a note, or the main notes of one folder
    SYNC_COPY = "copy:"  # the file that a person's profile may be a copy of; joins only where the role is the same too


def replaced(value: V, **changes: Any) -> V:
    return type(value)(**vars(value) | changes)


class Problem(Value):
    """Something wrong in a file. It hides nothing else."""

    file: str
    line: int
    message: str
    step: Step | None = None  # what mends it


def summed_up(problems: list[Problem]) -> list[Problem]:
    """The problems, with any of a kind that many files have said once. The kind is what comes before a colon."""
    by_kind: dict[str, list[Problem]] = {}
    for problem in problems:
        by_kind.setdefault(problem.message.partition(":")[0], []).append(problem)
    summed = []
    for first, *others in by_kind.values():
        if len(others) < _MOST_OF_A_KIND:
            summed += [first, *others]
        else:
            summed.append(replaced(first, message=f"{first.message} (and {len(others):,} more like it)"))
    return summed


class Source(Value):
    """A place that defines an entry, in its own wording."""

    file: str
    line: int
    text: str


class Match(Value):
    """An entry as the answer to a query."""

    kind: str  # term | person | project | note
    name: str
    meaning: str
    aliases: list[str]
    details: dict[str, str]
    tier: str  # hot | glossary | profile | context | note
    vault: str  # local | global | the name of an attached one
    matched_by: str  # exact | derived | context | fuzzy
    sources: list[Source]


class Result(Value):
    """What one term or mention means, or the question to ask about it."""

    query: str
    status: str  # resolved | ambiguous | suggested | unknown
    matches: list[Match]
    also: list[Match]
    question: str | None
    start: int
    end: int


class Answer(Value):
    results: list[Result]
    warnings: list[str]  # each names a file that could not be read in full


class Outcome(Value):
    """What a write did, or with `dry_run` would do. No files means that there was nothing to change."""

    summary: str
    applied: bool
    files: list[str]
    diff: str
    warnings: list[str]
    vault: str = LOCAL  # the one that has these files


class Already(str):
    """The summary of an edit that found its work done, and says where."""


class Record(Value):
    """One row, bullet, section or profile as read from a file. Entries are joined from these."""

    kind: str
    name: str
    meaning: str
    details: dict[str, str]
    form: str  # row | bullet | paragraph | heading | profile | note, or prose when it shares its lines
    line: int
    end: int  # the last line, inclusive
    file: str = ""
    tier: str = ""
    written: str = ""  # its whole key, as in "PG / postgres"
    aliases: Sequence[str] = ()
    hints: Sequence[str] = ()  # names that are only HINTED
    hinted: bool = False  # all its names are
    qualifier: str = ""  # the EU of "Gold (EU)"
    full_name: str = ""
    guess: str = ""  # perhaps a full name, perhaps a job or a company
    handle: str = ""
    links: Sequence[str] = ()  # files that are about the same thing
    owner: bool = False  # the vault's own user
    own: bool = False  # from one of the user's own notes, outside memory/
    archived: bool = False  # it yields to any other of its name
    everyday: dict[str, str] | None = None  # for the spellings that are also everyday words, what they need
    shown: Sequence[tuple[str, str, str]] = ()  # texts that links to it show: key, spelling, what it needs
    facts: Sequence[tuple[str, str, str]] = ()  # wording, since, until
    keys: Sequence[tuple[str, int, str]] = ()  # key, strength, spelling
    seeks: Sequence[str] = ()  # it joins the first entry that offers one of these
    offers: Sequence[str] = ()
