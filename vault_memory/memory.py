"""An open vault: what the command line, the MCP server, the page and the Python API all work through."""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from vault_memory.errors import Conflict, Step, VaultError, VaultNotFound
from vault_memory.language.words import key_of, one_line
from vault_memory.matching.decode import decode
from vault_memory.model import GLOBAL, LOCAL, Already, Answer, Outcome, Result
from vault_memory.resolve import resolve, with_suggestions
from vault_memory.store import layers, usage
from vault_memory.store.caches.index import Index
from vault_memory.store.home import user_settings
from vault_memory.store.layers import Layer

if TYPE_CHECKING:
    from datetime import date

    from vault_memory.draft import Draft
    from vault_memory.store.changes import Change, Rollback

MAX_TEXT = 100_000  # characters to decode
MAX_TERM = 200
_MOST_SUGGESTED = 20  # unknown words in one text that are compared with every key
_LONGEST_SUMMARY = 200  # characters
_LONGEST_ACCOUNT = 1_500  # of one that has to say what was removed, and where that is
_ATTEMPTS = 3  # at a write, while an editor keeps saving the same file


class Memory:
    """One vault, with those that are looked in after it. Writes go to the first only.

    Every call sees the files, and the list of vaults, as they are now. One object may serve several threads.
    """

    def __init__(self, root: str, vault: str = LOCAL, *, is_chosen: bool = False, is_seen: bool = True) -> None:
        """`vault` is its name. `is_chosen`: the user named it to write to. `is_seen`: somebody reads the warnings."""
        self.root, self.vault, self.is_chosen, self._is_seen = root, vault, is_chosen, is_seen
        self._indexes = [Index(root, vault)]
        self._lock = threading.RLock()

    @classmethod
    def find(cls, given: str | None = None) -> Memory:
        """The nearest vault, else the global one, else an attached one, which can only be read."""
        return cls(*layers.first_layer(given))

    @property
    def layers(self) -> list[Layer]:
        """The open vaults in the order of look-up, this one first."""
        return [Layer(name=self.vault, root=self.root), *layers.behind(self.root)]

    def layer(self, name: str, *, is_chosen: bool = True) -> Memory:
        """The open vault of this name, to write to."""
        name = name.strip().lower()
        roots = {layer.name: layer.root for layer in (*layers.configured(), *self.layers)}
        if name == GLOBAL and not os.path.isdir(roots.get(name, "")):
            raise VaultError("There is no global vault.", Step.START_GLOBAL)
        if name not in roots:
            raise VaultError(f"No open vault is called {one_line(name, 60)}. Give one of: {', '.join(roots)}.")
        if not os.path.isdir(roots[name]):
            raise VaultError(f"Nothing was changed: {layers.moved()[name]}.")
        return Memory(os.path.realpath(roots[name]), name, is_chosen=is_chosen, is_seen=self._is_seen)

    def check_writable(self) -> None:
        """An attached vault is a stranger's, and is written to only where the user names it."""
        if self._indexes[0].is_attached and not self.is_chosen:
            cause = f"There is no vault of your own here, only the attached {self.vault}."
            raise VaultNotFound(cause, Step.START_VAULT, Step.OTHER_VAULT, vault=self.vault)

    @contextlib.contextmanager
    def reading(self, *, notes: bool = True) -> Iterator[list[Index]]:
        """The index of each open vault, up to date. Without `notes`, other notes go unchecked."""
        with self._lock:
            opened = {(index.root, index.vault): index for index in self._indexes}
            self._indexes = [opened.get((one.root, one.name)) or Index(one.root, one.name) for one in self.layers]
            for index in self._indexes:
                index.notes = notes
                index.refresh()
            yield self._indexes

    def resolve(self, *terms: str) -> Answer:
        if any(not term.strip() or len(term) > MAX_TERM for term in terms):
            raise VaultError(f"A term has 1 to {MAX_TERM} characters. For a whole message, use decode.")
        with self.reading() as indexes:
            results = [resolve(term, indexes) for term in terms]
            _add_remarks(results, indexes)
            return _answer(results, indexes)

    def decode(self, text: str, *, notes: bool = True) -> Answer:
        if len(text) > MAX_TEXT:
            raise VaultError(f"The text is over the limit of {MAX_TEXT:,} characters. Decode a part of it.")
        with self.reading(notes=notes) as indexes:
            results = decode(text, indexes)
            for unknown in [found for found in results if found.status == "unknown"][:_MOST_SUGGESTED]:
                with_suggestions(unknown, indexes)
            return _answer(results, indexes)

    def write(
        self,
        operation: Callable[[Draft], str],
        *,
        dry_run: bool = False,
        today: date | None = None,
        as_shown: str | None = None,
    ) -> Outcome:
        """Run an operation on a draft, and apply that as one change. The operation returns its summary.

        If an editor saves one of the files meanwhile, the operation runs again on the new text.
        With `as_shown`, the diff of a dry run that the user agreed to, any other change is refused.
        """
        from vault_memory.store import changes

        self.check_writable()
        with self._lock, contextlib.nullcontext() if dry_run else changes.locked(self.root) as recovered:
            for attempt in range(1, _ATTEMPTS + 1):
                try:
                    change, draft = self._drafted(operation, str(today or usage.today()))
                    _check_shown(change, as_shown)
                    warnings = _crash_warnings(recovered) + draft.warnings()
                    if not dry_run and (change.files or change.folders):
                        changes.apply(self.root, change)
                    break
                except changes.ChangedMeanwhile:
                    if attempt == _ATTEMPTS:
                        raise
            return self._outcome(change, dry_run, warnings + self._guard(change, draft, dry_run))

    def _guard(self, change: Change, draft: Draft, dry_run: bool) -> list[str]:
        """Keep what is personal out of git, before any commit. Returns the warnings of what is not."""
        from vault_memory.store import personal

        written = [file.file for file in change.files]
        taken = {file: draft.page(file).personal for file in written if draft.page(file).personal}
        return personal.guard(self.root, taken, written, dry_run=dry_run, is_seen=self._is_seen)

    @contextlib.contextmanager
    def inspecting(self) -> Iterator[Draft]:
        """A draft to look at pages through. It is never applied."""
        from vault_memory.draft import Draft

        with self.reading() as indexes:
            yield Draft(*indexes)

    def _drafted(self, operation: Callable[[Draft], str], day: str) -> tuple[Change, Draft]:
        from vault_memory.draft import Draft
        from vault_memory.markdown.syntax.page import Misread
        from vault_memory.store.settings import read_settings

        read_settings(self.root)  # refuses a vault in a newer format
        with self.reading() as indexes:
            draft = Draft(*indexes, is_chosen=self.is_chosen)
            try:
                summary = operation(draft)
                change = draft.change(one_line(summary, _LONGEST_ACCOUNT if draft.gives_up_words else _LONGEST_SUMMARY))
            except Misread as error:
                raise VaultError(f"Nothing was changed: {error}. Edit the file by hand.") from error
            new = [(kind, name) for kind, name in draft.remembered if not draft.exact(name, kind)]
            change.sightings = [(day, kind, name, usage.SEEN, "remembered") for kind, name in new]
        if not (change.files or change.folders or isinstance(summary, Already)):
            change.summary = "Nothing to change: the vault has that already."
        return change, draft

    def undo(self, *, dry_run: bool = False, as_shown: str | None = None, skip: bool = False) -> Outcome:
        """With `skip`, the latest change stays as it is, and the next undo is of the one before."""
        from vault_memory.edit.taking_back import as_it_stands
        from vault_memory.edit.undo_effects import (
            broken_links,
            files_gone_since,
            refuse_to_take_a_last_copy,
            shared_lines,
        )
        from vault_memory.store import changes

        self.check_writable()
        with self._lock, contextlib.nullcontext() if dry_run else changes.locked(self.root) as recovered:
            if recovered and recovered.is_done:
                return self._outcome(recovered.change.reversed(), dry_run, _crash_warnings(recovered))
            if recovered:
                raise Conflict(f"Nothing was undone: {_crash_warnings(recovered)[0]}.")
            if (change := changes.latest(self.root)) is None:
                raise VaultError("There is nothing to undo.")
            if skip:
                if not dry_run:
                    changes.keep_latest(self.root)
                told = f"{'Would leave' if dry_run else 'Left'} as it is: {change.summary}"
                return self._outcome(changes.Change(told, []), dry_run)
            change = as_it_stands(self.root, change)
            _check_shown(change.reversed(), as_shown)
            with self.reading() as indexes:
                refuse_to_take_a_last_copy(indexes[0], change)
            warnings = files_gone_since(change, self.root) + shared_lines(change, self.root)
            if not dry_run:
                changes.undo(self.root, change)
            return self._outcome(change.reversed(), dry_run, warnings + broken_links(self._indexes[0], change))

    def last_change(self) -> Outcome | None:
        """The change that `undo` would take back, as it was made."""
        from vault_memory.store import changes

        change = changes.latest(self.root)
        return self._outcome(change, dry_run=True) if change else None

    def _outcome(self, change: Change, dry_run: bool, told: Iterable[str] = ()) -> Outcome:
        written, warnings = [file.file for file in change.files], list(told)
        if written and not dry_run:
            index = self._indexes[0]
            index.notes = any(index.scope_of(file) == "note" for file in written)
            index.refresh()  # so that the next prompt does not wait for it
            if user_settings()["commit"]:
                warnings += _commit(self.root, change)
        return Outcome(
            summary=change.summary, applied=bool(written) and not dry_run, files=written, warnings=warnings,
            diff=change.diff(), vault=self.vault,
        )  # fmt: skip


def _check_shown(change: Change, as_shown: str | None) -> None:
    if as_shown is not None and as_shown != change.diff():
        raise Conflict("The vault changed since that was shown, so nothing was written. Look at it again.")


def _crash_warnings(recovered: Rollback | None) -> list[str]:
    if not recovered:
        return []
    cut_off = f"“{recovered.change.summary}” was cut off half way"
    if recovered.is_done:
        return [f"{cut_off}, and has been rolled back"]
    written = ", ".join(file.file for file in recovered.change.files)
    return [f"{cut_off}, and stays so, as one of its files was edited since; look at {written}"]


def _commit(root: str, change: Change) -> list[str]:
    try:
        from vault_memory.store.git.commits import commit
    except ImportError:  # how GitPython says that there is no git
        return ["the change was made but not committed: git is not installed"]
    fault = commit(root, {file.file: file.before for file in change.files}, change.summary)
    return [f"the change was made but not committed: {fault}"] if fault else []


def _add_remarks(results: list[Result], indexes: list[Index]) -> None:
    """In a team's vault, the user's remarks about a person are not in the profile."""
    for match in (match for result in results for match in result.matches if match.kind == "person"):
        from vault_memory.edit.remarks import remarks_on

        home = next(index for index in indexes if index.vault == match.vault)
        named = home.entries(key_of(match.name))
        for entry in (entry for entry in named if entry.match(match.vault, match.matched_by).sources == match.sources):
            said = (texts for index in indexes for texts in remarks_on(index.root, entry, named).values())
            if remarks := "; ".join(text for texts in said for text in texts):
                match.details["Your remarks"] = remarks


def _answer(results: list[Result], indexes: list[Index]) -> Answer:
    faults = [
        f"{f'{index.vault} ' if at else ''}{problem.file}: {problem.message}"
        for at, index in enumerate(indexes)
        for problem in index.problems()
    ]
    return Answer(results=results, warnings=[*layers.moved().values(), *faults])
