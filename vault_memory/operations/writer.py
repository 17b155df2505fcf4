"""Every change to memory. Each returns an `Outcome`, or raises a `VaultError` and writes nothing."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import wraps
from typing import Concatenate, ParamSpec

from vault_memory.draft import Draft
from vault_memory.edit import merge, remember, rename, settings
from vault_memory.errors import Conflict, VaultError
from vault_memory.hotcache import pins
from vault_memory.hotcache.update import Plan, update
from vault_memory.inbox import accept, review
from vault_memory.inbox.accept import Acceptance
from vault_memory.memory import Memory
from vault_memory.model import Outcome
from vault_memory.recall import facts, forgetting, notes, standing

P = ParamSpec("P")


def _written(edit: Callable[Concatenate[Draft, P], str]) -> Callable[Concatenate[Writer, P], Outcome]:
    """An edit of a draft as a method of `Writer`, with the edit's own arguments."""

    @wraps(edit, assigned=("__name__", "__doc__"))
    def method(writer: Writer, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        return writer.write(lambda draft: edit(draft, *args, **kwargs))

    return method


@dataclass(frozen=True)
class Writer:
    """The vault that is written to, and how."""

    memory: Memory
    today: date = field(default_factory=date.today)
    dry_run: bool = False
    as_shown: str | None = None  # the diff of a dry run that the user agreed to; any other change is refused

    def write(self, edit: Callable[[Draft], str]) -> Outcome:
        """For the operations of this package. A way in calls those."""
        return self.memory.write(edit, dry_run=self.dry_run, today=self.today, as_shown=self.as_shown)

    remember_term = _written(remember.term)
    remember_person = _written(remember.person)
    remember_project = _written(remember.project)
    remember_preference = _written(remember.preference)
    remember_context = _written(remember.context)
    remember_answer = _written(accept.remember_answer)
    add_alias = _written(accept.add_alias_of)
    forget = _written(forgetting.forget)
    rename = _written(rename.rename)
    merge = _written(merge.merge)
    pin = _written(pins.pin)
    unpin = _written(pins.unpin)
    accept = _written(review.accept)
    dismiss = _written(review.dismiss)
    set_number = _written(settings.set_number)

    def remember_note(
        self, text: str, *, topic: str | None = None, kind: str | None = None, important: bool = False,
        source: str | None = None, supersedes: str | None = None, depends_on: str | None = None,
    ) -> Outcome:  # fmt: skip
        outcome = self.write(
            lambda draft: notes.remember_note(
                draft, text, today=self.today, topic=topic, kind=kind, important=important, source=source,
                supersedes=supersedes, depends_on=depends_on,
            )
        )  # fmt: skip
        if outcome.applied:
            standing.prepare(self.memory.root)
        return outcome

    def remember_fact(
        self, subject: str, relation: str, object: str, *, since: str | None = None, until: str | None = None,
        replace: bool = False,
    ) -> Outcome:  # fmt: skip
        return self.write(
            lambda draft: facts.remember_fact(
                draft, subject, relation, object, today=self.today, since=since, until=until, replace=replace
            )
        )

    def undo(self) -> Outcome:
        return self.memory.undo(dry_run=self.dry_run, as_shown=self.as_shown)

    def update(
        self, *, comprehensive: bool, skip: Sequence[str] = (), agreed: Collection[tuple[str, str]] | None = None
    ) -> tuple[Plan, Outcome]:
        """With `agreed`, the action and name of each move that the user saw, a plan with another move is refused."""
        plan = Plan()

        def edit(draft: Draft) -> str:
            summary = update(draft, plan, self.today, comprehensive=comprehensive, skip=skip)
            if agreed is not None and any((move.action, move.name) not in agreed for move in plan.moves):
                raise Conflict("The plan has changed since it was shown, so nothing was written. Look at it again.")
            return summary

        return plan, self.write(edit)

    def review(
        self, accepted: Sequence[Acceptance], dismissed: Sequence[str], *, defined: bool = False
    ) -> tuple[list[Outcome], list[VaultError]]:
        """What was done, and the questions of the candidates that stay in the inbox."""
        return review.decide(self.memory, accepted, dismissed, defined=defined, dry_run=self.dry_run)
