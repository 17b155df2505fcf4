"""Committing our changes, where the user has asked for that."""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path

import git

from vault_memory.store.git.plumbing import ask

OUR_TRAILER = "Written-by: vault-memory"
_UNDER_WAY = {  # by what git keeps in its folder meanwhile
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}


def repository(root: str) -> git.Repo | None:
    try:
        return git.Repo(root, search_parent_directories=True)
    except (git.GitError, ValueError):
        return None


def commit(root: str, before: Mapping[str, bytes | None], summary: str) -> str:
    """Commit just these files, given with what they held before the change. Returns what went wrong, if anything.

    Whatever else is staged stays so. If the user had unfinished edits in one of them, nothing is committed.
    """
    if (found := repository(root)) is None:
        return ""
    if under_way := next((name for file, name in _UNDER_WAY.items() if Path(found.git_dir, file).exists()), None):
        return f"a {under_way} is under way; commit it afterwards, and mind that aborting may discard it"
    run = git.Git(root)
    run.update_environment(GIT_LITERAL_PATHSPECS="1")
    held = {Path(root, file).resolve().relative_to(root).as_posix(): data for file, data in before.items()}
    try:
        known = _paths(run.ls_files("-z", "--cached", "--others", "--exclude-standard", "--", *held))
        if not known:
            return ""
        if unfinished := _staged(run, known) or [file for file in known if not _was_clean(root, file, held.get(file))]:
            return f"{unfinished[0]} had edits that were not committed, and those are yours to commit"
        _commit_only(run, known, f"{summary}\n\n{OUR_TRAILER}")
    except git.GitCommandError as error:
        return reason(error)
    return ""


def _commit_only(run: git.Git, files: list[str], message: str) -> None:
    """If that fails they are not left staged, where a later commit would take them or a reset delete them."""
    run.add("--", *files)
    try:
        if changed := _staged(run, files):
            run.commit("--only", "-m", message, "--", *changed)
    except git.GitCommandError:
        with contextlib.suppress(git.GitCommandError):
            run.reset("-q", "--", *files)
        raise


def reason(error: git.GitCommandError) -> str:
    return str(error.stderr).strip().removeprefix("stderr: ") or f"git ended with status {error.status} and no message"


def _paths(listed: str) -> list[str]:
    return listed.split("\0")[:-1]


def _staged(run: git.Git, files: list[str]) -> list[str]:
    return _paths(run.diff("-z", "--cached", "--name-only", "--no-renames", "--relative", "--", *files))


def _was_clean(root: str, file: str, held: bytes | None) -> bool:
    """Whether it held what git's index has, as git would store it."""
    indexed = ask(root, "rev-parse", "--verify", "--quiet", f":./{file}")
    if held is None:
        return indexed is None
    return indexed == ask(root, "hash-object", "--stdin", f"--path={file}", given=os.fsdecode(held))
