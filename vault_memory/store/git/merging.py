"""The merge or rebase that git is making now. It tells a driver no commits, but leaves traces of them."""

import os
from typing import NamedTuple

from vault_memory.store.git.checkouts import Checkout
from vault_memory.store.git.plumbing import ask


class Commits(NamedTuple):
    base: str
    ours: str
    theirs: str


def with_base(folder: str, ours: str, theirs: str) -> Commits | None:
    base = (ask(folder, "merge-base", ours, theirs) or "").strip()
    return Commits(base, ours, theirs) if base else None


def under_way(checkout: Checkout) -> Commits | None:
    merged = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    if len(merged) == 1:
        return with_base(checkout.top, "HEAD", merged[0])
    done = os.path.join(checkout.own, "rebase-merge", "done")
    if merged or not os.path.isfile(done):
        return None
    with open(done, encoding="utf-8", errors="replace") as file:
        step = ["", *file.read().splitlines()][-1].split()
    return Commits(f"{step[1]}^", "HEAD", step[1]) if step[:1] == ["pick"] else None


def moves(folder: str, base: str, side: str) -> dict[str, str]:
    """For each file that git takes for a moved one, the path that it had. Paths are from `folder`."""
    options = ("--name-status", "--find-renames", "--diff-filter=R", "--relative", "-r", "-z")
    fields = (ask(folder, "diff-tree", *options, base, side) or "").split("\0")
    return dict(zip(fields[2::3], fields[1::3], strict=True))


def additions(folder: str, base: str, side: str) -> list[str]:
    options = ("--name-only", "--no-renames", "--diff-filter=A", "--relative", "-r", "-z")
    return (ask(folder, "diff-tree", *options, base, side, "--", ":(icase)*.md") or "").split("\0")[:-1]
