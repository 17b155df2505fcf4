"""The errors we raise. Each gives its cause in one line, and what the user can do next."""

from __future__ import annotations

from enum import Enum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping


class Step(Enum):
    """A next step that the terminal, an agent and the page each take in a way of their own.

    These words fit any of them. `interfaces.text.steps` has each one's own, which may use the same values.
    """

    REPLACE = "To change it, have it replaced."
    REPLACE_TERM = "Dismiss it, or have the meaning replaced."
    NEW_PERSON = "For someone new, give a handle."
    NEW_PROJECT = "For a new project, give its background."
    OTHER_HANDLE = "Give another handle."
    OTHER_KIND = "Remember it as a {kind}, or forget that name first."
    OTHER_VAULT = "Make the change in that vault, by its name: {vault}."
    OWN_ENTRY = "For an entry of your own, choose this vault by its name."
    GIVE_MEANING = "Accept it with a meaning, or write the meaning after its dash in {inbox}."
    GIVE_FULL_NAME = "Accept it with the full name as its meaning."
    LIST_INBOX = "Look at what is."
    REVIEW = "Review the inbox."
    START_VAULT = "Make one with `vault-memory start`."
    NAME_VAULT = "Or say which folder the vault is in."
    START_GLOBAL = "The user can make one in a terminal, with `vault-memory start`."
    START_TEAM = "Starting the vault as a team's takes it out of git."
    MAKE_DEEP_COPIES = "The doctor can make a deep copy."
    REGISTER_DRIVER = "The doctor can set the merge driver up."
    SKIP_UNDO = "Change it by hand."
    RUN_A_PASS = "A comprehensive update makes room."


class _Value(str):
    """In a step's words, `{value:shell}` is quoted as one argument of a command."""

    def __format__(self, spec: str) -> str:
        import shlex

        return shlex.quote(self) if spec == "shell" else str(self)


class VaultError(Exception):
    """Bad input, or a failure. Nothing was written."""

    def __init__(self, cause: str = "", *steps: Step, **values: str) -> None:
        self.cause, self.steps, self.values = cause, steps, values
        super().__init__(self.worded({}))

    def worded(self, words: Mapping[Step, str]) -> str:
        """The cause and the next steps, in an interface's own words where it has any."""
        values = {name: _Value(value) for name, value in self.values.items()}
        steps = (words.get(step, step.value).format_map(values) for step in self.steps)
        return " ".join(filter(None, (str(self.cause), *steps)))


class VaultNotFound(VaultError):
    """There is no vault where we looked."""


class Conflict(VaultError):
    """Only the user can settle this: a second meaning, an unclear name, or a file that changed meanwhile."""


class Elsewhere(Conflict):
    """What was to be changed is in another of the open vaults."""

    def __init__(self, name: str, vault: str, *otherwise: Step, own: str = "") -> None:
        self.vault = vault
        where = "your global vault" if vault == "global" else f"the attached vault {vault}"
        super().__init__(f"{name} is in {where}.", Step.OTHER_VAULT, *otherwise, vault=vault, own=own)


class Questions(Conflict):
    """Several things that only the user can settle."""

    def __init__(self, questions: list[VaultError]) -> None:
        self.questions = questions
        super().__init__()

    def worded(self, words: Mapping[Step, str]) -> str:
        return " ".join(question.worded(words) for question in self.questions)
