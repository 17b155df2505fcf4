"""Writing what a setup has planned, as one change."""

import contextlib
import os
from pathlib import Path

from vault_memory.interfaces.install.setup import Setup
from vault_memory.model import Outcome
from vault_memory.store import changes
from vault_memory.store.changes import Change, FileChange
from vault_memory.store.clients import answers, folders


def edits(setup: Setup) -> list[FileChange]:
    """A checkout may have given our own files other line ends, which is no reason to write them again."""
    pairs = {file: (setup.on_disk(file), text) for file, text in setup.texts.items()}
    return [
        FileChange(file, _bytes(old), _bytes(new), None if setup.root else 0o600)
        for file, (old, new) in pairs.items()
        if (old and old.replace("\r\n", "\n")) != (new and new.replace("\r\n", "\n"))
    ]


def write(setup: Setup, summary: str, *, dry_run: bool) -> Outcome:
    """In a project, `undo` takes it back. It is never committed for the user, as it holds this machine's paths."""
    change = Change(summary, edits(setup))
    if change.files and not dry_run:
        for top in {setup.top(edit.file) for edit in change.files}:  # one, but for a user with two drives
            with changes.locked(top):
                changes.apply(top, Change(summary, [edit for edit in change.files if setup.top(edit.file) == top]))
        _remove_empty_folders(setup, [edit.file for edit in change.files if edit.after is None])
        answers.forget()
    return Outcome(
        summary=summary,
        applied=bool(change.files) and not dry_run,
        files=[edit.file for edit in change.files],
        diff=change.diff(),
        warnings=list(dict.fromkeys(setup.warnings)),
    )


def _remove_empty_folders(setup: Setup, removed: list[str]) -> None:
    """A client expects the folder that its variable names."""
    tops = [setup.root] if setup.root else ["~", *filter(None, map(os.environ.get, folders.VARIABLES))]
    staying = {Path(os.path.abspath(os.path.expanduser(top))) for top in tops}
    for file in removed:
        with contextlib.suppress(OSError):  # it holds files
            for folder in Path(setup.path(file)).parents:
                if folder in staying:
                    break
                folder.rmdir()


def _bytes(text: str | None) -> bytes | None:
    return None if text is None else text.encode()
