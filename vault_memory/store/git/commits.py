"""Committing our changes, where the user has asked for that."""

import os

import git

OUR_TRAILER = "Written-by: vault-memory"


def repository(root: str) -> git.Repo | None:
    try:
        return git.Repo(root, search_parent_directories=True)
    except (git.GitError, ValueError):
        return None


def commit(root: str, files: list[str], summary: str) -> str:
    """Commit just these files, leaving whatever else is staged as it is. Returns what went wrong, if anything."""
    if repository(root) is None:
        return ""
    run = git.Git(root)
    run.update_environment(GIT_LITERAL_PATHSPECS="1")
    paths = [os.path.realpath(os.path.join(root, file)) for file in files]
    try:
        known = run.ls_files("-z", "--cached", "--others", "--exclude-standard", "--", *paths).split("\0")[:-1]
        if known:
            run.add("--", *known)
            if changed := run.diff("-z", "--cached", "--name-only", "--no-renames", "--relative", "--", *known).split(
                "\0"
            )[:-1]:
                run.commit("--only", "-m", f"{summary}\n\n{OUR_TRAILER}", "--", *changed)
    except git.GitCommandError as error:
        return f"the change was made but not committed: {str(error.stderr).strip().removeprefix('stderr: ')}"
    return ""
