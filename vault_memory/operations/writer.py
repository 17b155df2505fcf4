"""Every change to memory. Each returns an `Outcome`, or raises a `VaultError` and writes nothing.

Loading is most of a write's time, so what only one kind needs is imported there.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial, wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from vault_memory import detours
from vault_memory.draft import Draft
from vault_memory.edit import remember, settings
from vault_memory.errors import Conflict, Elsewhere, VaultError
from vault_memory.hotcache import folding, pins
from vault_memory.memory import Memory
from vault_memory.model import GLOBAL, Outcome
from vault_memory.store import usage

if TYPE_CHECKING:
    from vault_memory.hotcache.update import Plan
    from vault_memory.inbox.accept import Acceptance
    from vault_memory.store.git.identity import Repository

P = ParamSpec("P")


def _written(edit: Callable[Concatenate[Draft, P], str]) -> Callable[Concatenate[Writer, P], Outcome]:
    """An edit of a draft as a method of `Writer`, with the edit's own arguments."""

    @wraps(edit, assigned=("__name__", "__doc__"))
    def method(writer: Writer, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        return writer.write(lambda draft: edit(draft, *args, **kwargs))

    return method


@dataclass(frozen=True)
class Writer:
    """The vault that is written to, and how.

    `Writer(memory.layer(name))` writes to that vault and no other. Else a change to what only the global vault has
    goes there, and one to what only an attached vault has is a question.
    """

    memory: Memory
    today: date = field(default_factory=date.today)
    dry_run: bool = False
    as_shown: str | None = None  # the diff of a dry run that the user agreed to; any other change is refused
    folder: str = "."  # where the user works

    def write(self, edit: Callable[[Draft], str]) -> Outcome:
        """For the operations of this package. A way in calls those."""
        try:
            return self._write_to(self.memory, edit)
        except Elsewhere as found:
            return detours.follow(self.memory, found, lambda memory: self._write_to(memory, edit))

    def _write_to(self, memory: Memory, edit: Callable[[Draft], str]) -> Outcome:
        return memory.write(edit, dry_run=self.dry_run, today=self.today, as_shown=self.as_shown)

    remember_term = _written(remember.term)
    remember_person = _written(remember.person)
    remember_context = _written(remember.context)
    pin = _written(pins.pin)
    unpin = _written(pins.unpin)
    set_number = _written(settings.set_number)

    def remember_project(
        self, name: str, *, aliases: Sequence[str] = (), status: str | None = None, background: str | None = None,
        note: str | None = None, section: str | None = None, hot: bool = False, replace: bool = False,
    ) -> Outcome:  # fmt: skip
        outcome = self.write(
            lambda draft: remember.project(
                draft, name, aliases=aliases, status=status, background=background, note=note, section=section,
                hot=hot, replace=replace,
            )
        )  # fmt: skip
        if status:
            outcome.warnings += _overruling(self.memory.layer(outcome.vault), name, status)
        return outcome

    def remember_preference(self, text: str, *, here: bool = False) -> Outcome:
        """With `here` it is the user's alone, and holds only in the repository that they work in."""
        if not here:
            return self.write(lambda draft: remember.preference(draft, text))
        from vault_memory.recall import repositories

        edit = partial(repositories.remember_preference_here, text=text, folder=self.folder, today=self.today)
        return self.write(edit)

    def forget(
        self, name: str, alias: str | None = None, relation: str | None = None, object: str | None = None
    ) -> Outcome:
        from vault_memory.recall import forgetting

        return self.write(lambda draft: forgetting.forget(draft, name, alias, relation, object, folder=self.folder))

    def rename(self, old: str, new: str) -> Outcome:
        from vault_memory.edit.rename import rename

        return self.write(lambda draft: rename(draft, old, new))

    def merge(self, source: str, into: str) -> Outcome:
        from vault_memory.edit import merge

        def edit(draft: Draft) -> str:
            if bool(draft.exact(source)) == bool(draft.exact(into)):
                return merge.merge(draft, source, into)
            try:
                return merge.merge(draft, source, into)
            except Elsewhere as found:
                raise Conflict(f"{found.cause} Entries of two vaults cannot be merged; forget one.") from found

        return self.write(edit)

    def accept(
        self, identity: str, meaning: str | None = None, *, kind: str | None = None, alias_of: str | None = None
    ) -> Outcome:
        from vault_memory.inbox import accept, review

        return review.write_acceptance(
            self.memory, accept.Acceptance(identity, meaning, kind, alias_of), self._write_to
        )

    def dismiss(self, identity: str) -> Outcome:
        from vault_memory.inbox import review

        return self.write(lambda draft: review.dismiss(draft, identity))

    def remember_answer(self, name: str, answer: str) -> Outcome:
        from vault_memory.inbox import accept

        return self.write(lambda draft: accept.remember_answer(draft, name, answer))

    def add_alias(self, name: str, alias: str) -> Outcome:
        from vault_memory.inbox import accept

        return self.write(lambda draft: accept.add_alias_of(draft, name, alias))

    def remember_note(
        self, text: str, *, topic: str | None = None, kind: str | None = None, important: bool = False,
        source: str | None = None, supersedes: str | None = None, depends_on: str | None = None,
    ) -> Outcome:  # fmt: skip
        from vault_memory.recall import notes

        outcome = self.write(
            lambda draft: notes.remember_note(
                draft, text, today=self.today, topic=topic, kind=kind, important=important, source=source,
                supersedes=supersedes, depends_on=depends_on,
                repository=self._repository(draft),
            )
        )  # fmt: skip
        if outcome.applied:
            from vault_memory.recall import standing

            standing.prepare(self.memory.layer(outcome.vault).root)
        return outcome

    def _repository(self, draft: Draft) -> Repository | None:
        """A note is for everywhere if the user has named the global vault, by any means."""
        from vault_memory.recall import repositories

        is_by_default = draft.index.vault == GLOBAL and not draft.is_chosen
        return repositories.filing_from(self.folder, draft.root) if is_by_default else None

    def remember_fact(
        self, subject: str, relation: str, object: str, *, since: str | None = None, until: str | None = None,
        replace: bool = False,
    ) -> Outcome:  # fmt: skip
        from vault_memory.recall import fact_changes

        return self.write(
            lambda draft: fact_changes.remember_fact(
                draft, subject, relation, object, today=self.today, since=since, until=until, replace=replace
            )
        )

    def undo(self, *, skip: bool = False) -> Outcome:
        memory = detours.last_written(self.memory)
        if not (self.dry_run or skip):
            folding.hand_back(memory.root)
        return memory.undo(dry_run=self.dry_run, as_shown=self.as_shown, skip=skip)

    def update(
        self, *, comprehensive: bool, skip: Sequence[str] = (), agreed: Collection[tuple[str, str]] | None = None
    ) -> tuple[Plan, Outcome]:
        """With `agreed`, the action and name of each move that the user saw, a plan with another move is refused."""
        from vault_memory.hotcache.update import Plan, update

        plan = Plan()

        def edit(draft: Draft) -> str:
            summary = update(draft, plan, self.today, comprehensive=comprehensive, skip=skip)
            if agreed is not None and any((move.action, move.name) not in agreed for move in plan.moves):
                raise Conflict("The plan has changed since it was shown, so nothing was written. Look at it again.")
            return summary

        outcome = self.write(edit)
        if not self.dry_run:
            usage.prune(self.memory.root)
        return plan, outcome

    def review(
        self, accepted: Sequence[Acceptance], dismissed: Sequence[str], *, defined: bool = False
    ) -> tuple[list[Outcome], list[VaultError]]:
        """What was done, and the questions of the candidates that stay in the inbox."""
        from vault_memory.inbox import review

        return review.decide(self.memory, accepted, dismissed, defined=defined, dry_run=self.dry_run)


def _overruling(memory: Memory, name: str, status: str) -> list[str]:
    """A warning if a project's task file, which we never edit, gives another status than this."""
    from vault_memory.hotcache.project_status import Statuses, read_status

    with memory.inspecting() as draft:
        statuses = Statuses(draft.root, list(draft.index.note_files))
        stated = [found for project in draft.exact(name, "project") if (found := statuses.in_task_file(project))]
    others = [found for found in stated if found.state != read_status(status, "").state]
    return [f"its task file {found.where} says “{found.wording}”, and a pass goes by that" for found in others]
