"""What git knows of use: the lines that each commit added to Markdown files."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import git

from vault_memory.store.git.commits import OUR_TRAILER, reason, repository

MOST_COMMITS = 5_000  # the latest; older ones have long stopped counting
BULK_FILES, BULK_LINES = 20, 2_000  # a commit that adds to more is an import, not a day's writing
_BATCH = 200
_SETTINGS = ("core.quotepath=false", "log.follow=false", "protocol.allow=never")  # a partial clone fetches nothing
_PLAIN = ("--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--no-notes")
_PATCHES = ("--no-walk", "--root", "-p", "-U0", "-M", "--relative", "--no-prefix", "--format=%x00%H")


@dataclass
class Commit:
    sha: str
    day: str
    is_use: bool  # not ours, and not where a shallow clone was cut off
    added: dict[str, list[str]] = field(default_factory=dict)  # by path within the vault

    @property
    def is_bulk(self) -> bool:
        return len(self.added) > BULK_FILES or sum(map(len, self.added.values())) > BULK_LINES


class History:
    """Where git fails, there is less history, and `fault` says why."""

    def __init__(self, root: str) -> None:
        self.fault = ""
        self._repo = repository(root)
        self._is_at_the_top = os.path.exists(os.path.join(root, ".git"))
        self._git = git.Git(root)
        self._git.set_persistent_git_options(c=_SETTINGS)

    def head(self) -> str:
        """The current commit and how much history there is, or nothing."""
        try:
            return f"{self._git.rev_parse('HEAD')} {sorted(self._cut_off())}" if self._repo else ""
        except git.GitCommandError:
            return ""

    def _cut_off(self) -> set[str]:
        path = os.path.join(self._repo.common_dir, "shallow") if self._repo else ""
        if not os.path.isfile(path):
            return set()
        with open(path, encoding="ascii") as file:
            return set(file.read().split())

    def commits(self) -> list[Commit]:
        """Those that touch the vault. A rebase changes a commit's second date only, so the earlier one is used."""
        options = ("--no-show-signature", "--no-merges", f"-{MOST_COMMITS}", "-z", "--format=%H %as %cs %(trailers)")
        paths = () if self._is_at_the_top else (".",)  # with one, git compares the trees of every commit
        try:
            log = self._git.log(*options, "--", *paths)
        except git.GitCommandError as error:
            self.fault = reason(error)
            return []
        cut_off = self._cut_off()
        rows = (row.split(" ", 3) for row in log.split("\0") if row)
        return [
            Commit(sha, min(days), sha not in cut_off and OUR_TRAILER not in trailers) for sha, *days, trailers in rows
        ]

    def with_added_lines(self, commits: list[Commit]) -> Iterator[Commit]:
        """Those that git could show. In a partial clone it stops at the first whose files are not here."""
        for at in range(0, len(commits), _BATCH):
            batch = {commit.sha: commit for commit in commits[at : at + _BATCH]}
            process = self._git.log(*_PLAIN, *_PATCHES, *batch, "--", ":(icase)*.md", as_process=True)
            for sha, added in _additions(line.decode(errors="replace").rstrip("\r\n") for line in process.stdout):
                batch[sha].added = added
            try:
                process.wait()
            except git.GitCommandError as error:
                self.fault = reason(error)
                yield from (commit for commit in batch.values() if commit.added)
                return
            yield from batch.values()


def _additions(lines: Iterable[str]) -> Iterator[tuple[str, dict[str, list[str]]]]:
    """Each commit's added lines by file, less those that it only moved."""
    sha, file, in_hunk = "", "", False
    added: dict[str, list[str]] = {}
    removed: set[str] = set()
    for line in (line for source in (lines, ["\0"]) for line in source):
        if line.startswith("\0"):
            if sha:
                kept = {name: [text for text in texts if text.strip() not in removed] for name, texts in added.items()}
                yield sha, {name: texts for name, texts in kept.items() if texts}
            sha, added, removed, in_hunk = line[1:], {}, set(), False
        elif line.startswith(("diff --git ", "@@")):
            in_hunk = line[0] == "@"
        elif not in_hunk and line.startswith("+++ "):
            file = line[4:].rstrip("\t").strip('"')
        elif in_hunk and line.startswith("+"):
            added.setdefault(file, []).append(line[1:])
        elif in_hunk and line.startswith("-"):
            removed.add(line[1:].strip())
