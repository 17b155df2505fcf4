"""Committing our changes, where the user has asked for that."""

import os
from collections.abc import Mapping
from pathlib import Path

import git

from vault_memory.store.git.plumbing import ask

OUR_TRAILER = "Written-by: vault-memory"


def repository(root: str) -> git.Repo | None:
    try:
        return git.Repo(root, search_parent_directories=True)
    except (git.GitError, ValueError):
        return None


def commit(root: str, before: Mapping[str, bytes | None], summary: str) -> str:
    """Commit just these files, given with what they held before the change. Returns what went wrong, if anything.

    Whatever else is staged stays so. If the user had unfinished edits in one of them, nothing is committed.
    """
    if repository(root) is None:
        return ""
    run = git.Git(root)
    run.update_environment(GIT_LITERAL_PATHSPECS="1")
    held = {Path(root, file).resolve().relative_to(root).as_posix(): data for file, data in before.items()}
    try:
        known = _paths(run.ls_files("-z", "--cached", "--others", "--exclude-standard", "--", *held))
        if not known:
            return ""
        if unfinished := _staged(run, known) or [file for file in known if not _was_clean(root, file, held.get(file))]:
            return f"{unfinished[0]} had edits that were not committed, and those are yours to commit"
        run.add("--", *known)
        if changed := _staged(run, known):
            run.commit("--only", "-m", f"{summary}\n\n{OUR_TRAILER}", "--", *changed)
    except git.GitCommandError as error:
        return reason(error)
    return ""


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
