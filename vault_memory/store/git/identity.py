"""Which repository a folder belongs to: the same one in each clone and worktree, whatever its folder is called.

A repository's **mark** is its address or name, and the start of its first commit: `example.org/acme/site 1a2b3c4d5e6f`.
Two repositories that were copied from one starter share a first commit, so where both have an address, that decides.
"""

from __future__ import annotations

import os
import re
import zlib

from vault_memory.store.git.checkouts import Checkout, checkout_of
from vault_memory.store.home import folder, make_private

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_DIGITS = 12
_REMOTE = r'(?ims)^\s*\[remote\s+"([^"\n]*)"\][^\[]*?^\s*url\s*=\s*"?([^"\s]+)'
_ADDRESS = (
    r"(?:\w+://(?:[^/]*@)?([^/:@]+)(?::\d*)?/|(?:[^/]*@)?([^/:@\\]{2,}):(?!//))/*([^?#]+?)(?:\.git)?/*(?:[?#].*)?"
)


class Repository:
    def __init__(self, checkout: Checkout) -> None:
        self._checkout = checkout
        self._config = os.path.join(checkout.common, "config")
        self._addresses: list[str] | None = None
        self._first_commits: list[str] | None = None

    @property
    def addresses(self) -> list[str]:
        """Its remotes as host and path, that of `origin` first, without scheme, port, user or password."""
        if self._addresses is None:
            remotes = sorted(re.findall(_REMOTE, _text(self._config)), key=lambda remote: remote[0] != "origin")
            found = filter(None, (re.fullmatch(_ADDRESS, url) for _, url in remotes))
            self._addresses = [_plain(f"{address[1] or address[2]}/{address[3]}".lower()) for address in found]
        return self._addresses

    @property
    def name(self) -> str:
        """What people call it."""
        place = self.addresses[0] if self.addresses else self._checkout.main or self._checkout.top
        return _plain(os.path.basename(place)) or "repository"

    @property
    def mark(self) -> str:
        return f"{self.addresses[0] if self.addresses else self.name} {(self.first_commits or [self._place])[0]}"

    def holds(self, path: str) -> bool:
        """Whether a folder is inside this checkout or its main one."""
        inside = os.path.join(os.path.realpath(path), "")
        tops = filter(None, (self._checkout.top, self._checkout.main))
        return any(inside.startswith(os.path.join(top, "")) for top in tops)

    def has_mark(self, mark: str) -> bool:
        """Whether a mark is this repository's. One typed by hand may be only an address, or only a name."""
        label, _, first_commit = mark.strip().partition(" ")
        if "/" in label and self.addresses:
            return label.lower() in self.addresses
        if not first_commit:
            return label.lower() == self.name.lower()
        return first_commit == self._place or first_commit in self.first_commits

    @property
    def _place(self) -> str:
        """Stands in for the first commit, until there is one."""
        path = os.fsencode(self._checkout.common)
        return f"{zlib.crc32(path):08x}{zlib.adler32(path):08x}"[:_DIGITS]

    @property
    def first_commits(self) -> list[str]:
        """Those without a parent, the current branch's first. They are kept until the clone's config changes."""
        if self._first_commits is None:
            kept = os.path.join(folder("cache"), "repositories", self._place)
            stamp = self._stamp()
            seen, *commits = _text(kept).split() or [""]
            if seen != stamp and (commits := self._ask_for_first_commits()):
                _keep(kept, " ".join([stamp, *commits]))
            self._first_commits = commits
        return self._first_commits

    def _stamp(self) -> str:
        try:
            status = os.stat(self._config)
        except OSError:
            return "none"
        return f"{status.st_ino}-{status.st_mtime_ns}"

    def _ask_for_first_commits(self) -> list[str]:
        """A shallow clone does not know them."""
        if os.path.exists(os.path.join(self._checkout.common, "shallow")):
            return []
        from vault_memory.store.git.plumbing import ask

        top = self._checkout.top
        own = ask(top, "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--") or ""
        others = ask(top, "rev-list", "--max-parents=0", "--branches", "--remotes", "--") or ""
        return list(dict.fromkeys(commit[:_DIGITS] for commit in f"{own} {others}".split()))


def repository_of(place: str) -> Repository | None:
    """The repository that a folder is in, if any."""
    return Repository(checkout) if (checkout := checkout_of(place)) else None


def holds_in(marks: Sequence[str], repository: Repository | None) -> bool:
    """Whether a note with these marks is volunteered in a repository, or outside any."""
    return not marks or (repository is not None and any(map(repository.has_mark, marks)))


def are_one(mark: str, other: str) -> bool:
    """Whether two marks are of one repository."""
    (label, _, commit), (other_label, _, other_commit) = mark.partition(" "), other.partition(" ")
    return label == other_label if "/" in label and "/" in other_label else commit == other_commit


def short_id(mark: str) -> str:
    """Four digits that tell a repository from its namesakes."""
    label, _, commit = mark.partition(" ")
    return f"{zlib.crc32((label if '/' in label else commit).encode()):08x}"[:4]


def _plain(name: str) -> str:
    """One word that is no markup."""
    return re.sub(r"[^\w./-]+|_{2,}|\b_|_\b", "-", name).strip("-")


def _text(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return file.read(1_000_000).decode(errors="replace")
    except OSError:
        return ""


def _keep(path: str, text: str) -> None:
    from pathlib import Path

    from vault_memory.store import atomic

    try:
        make_private(os.path.dirname(path))
        atomic.write(Path(path), text.encode())
    except OSError:  # then git is asked again
        return
