"""What is one person's in a vault that others have too: the files that keep it out of git, and the one warning."""

from collections.abc import Mapping
from pathlib import Path

from vault_memory.store import atomic, files
from vault_memory.store.git import privacy
from vault_memory.store.git.checkouts import checkout_of
from vault_memory.store.home import vault_file
from vault_memory.store.settings import layout_settings, matcher_of

OWN_INSTRUCTIONS = "CLAUDE.local.md"
OWN_NOTES = ".local.md"  # ends the name of a file of notes
PATTERNS = (  # as in .gitignore
    f"/{OWN_INSTRUCTIONS}",
    "/memory/inbox.md",
    f"/memory/notes/**/*{OWN_NOTES}",
    "/.vault-memory/dismissed.txt",
    "/.vault-memory/usage/",
)
_WAY_OUT = "`vault-memory start --team` keeps preferences, remarks about people, mined text and usage out of git"
_TOLD = b"told"


def is_team(root: str) -> bool:
    return layout_settings(root).team


def is_own(file: str) -> bool:
    """Whether a team's vault keeps this file out of git."""
    return matcher_of(list(PATTERNS))(file)


def main_checkouts(root: str) -> str | None:
    """For a vault that a worktree has its own copy of, the folder of the main checkout's."""
    checkout = checkout_of(root)
    if checkout and checkout.main and (folder := Path(checkout.main, checkout.within(root))).is_dir():
        return str(folder)
    return None


def guard(root: str, personal: Mapping[str, str], written: list[str], *, dry_run: bool, is_seen: bool) -> list[str]:
    """After a change: keep its personal files out of git where that is asked for, and return the warnings.

    `personal` says for a file what personal thing it took. A warning that nobody `is_seen` by waits for the wake-up.
    """
    if not checkout_of(root):
        return []
    team = is_team(root)
    own = [file for file in written if is_own(file) and (team or file.lower() == OWN_INSTRUCTIONS.lower())]
    if exposed := privacy.exposed(root, own):
        privacy.exclude(root, [] if dry_run else exposed)
        if still := privacy.tracked(root, [f":(literal){file}" for file in exposed]):
            return [f"git tracks {still[0]}, which holds what is only yours; `vault-memory start --team` stops that"]
    if set(own) & set(personal) and main_checkouts(root):
        return [f"{own[0]} is this worktree's own, and goes when the worktree does; the global vault keeps it"]
    shared = {file: what for file, what in personal.items() if file in written and file not in own}
    return [] if team else _warning(root, shared, dry_run=dry_run, is_seen=is_seen)


def _warning(root: str, personal: dict[str, str], *, dry_run: bool, is_seen: bool) -> list[str]:
    if not personal or _state(root) == _TOLD:
        return []
    exposed = privacy.exposed(root, list(personal))
    if not exposed or not privacy.has_several_authors(root):
        return []
    place = f"{personal[exposed[0]]} in {exposed[0]} will reach the others who commit to this repository"
    warning = f"{place}; {_WAY_OUT}"
    if not dry_run:
        atomic.write(_state_file(root), _TOLD if is_seen else warning.encode())
    return [f"{warning}, and `vault-memory undo` takes this back"]


def unseen_warning(root: str) -> list[str]:
    """The warning of a write in the background, once."""
    if (state := _state(root)) in (b"", _TOLD) or is_team(root):
        return []
    atomic.write(_state_file(root), _TOLD)
    return [state.decode(errors="replace")]


def _state_file(root: str) -> Path:
    return Path(vault_file(root, "state", "shared-warning"))


def _state(root: str) -> bytes:
    return _state_file(root).read_bytes() if _state_file(root).is_file() else b""


def missing_patterns(root: str) -> list[str]:
    """Those that the vault's .gitignore lacks."""
    lines = {line.strip() for line in files.raw_text(root, ".gitignore").splitlines()}
    return [pattern for pattern in PATTERNS if pattern not in lines]


def tracked_files(root: str) -> list[str]:
    """The files that a team's vault keeps out of git, and that git tracks all the same."""
    specs = [f":(glob,icase){pattern[1:]}{'**' * pattern.endswith('/')}" for pattern in PATTERNS]
    return privacy.tracked(root, specs) if checkout_of(root) else []
