"""The one write path: lock, check, journal, replace. Undo and crash recovery are the same rolling back."""

import contextlib
import difflib
import json
import os
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from vault_memory.errors import Conflict, VaultError
from vault_memory.store import atomic, usage
from vault_memory.store.held import patiently
from vault_memory.store.home import make_private, vault_file
from vault_memory.store.location import is_within
from vault_memory.store.writers import file_locked, folder_locked, has_finished_saving

KEPT_CHANGES = 200  # how far back undo reaches
LOCK_PATIENCE = 60  # seconds


class ChangedMeanwhile(Conflict):
    def __init__(self, file: str) -> None:
        super().__init__(f"{file} changed while we were writing it, so it was left alone. Try again.")


@dataclass
class FileChange:
    file: str
    before: bytes | None  # None: there is no such file
    after: bytes | None
    mode: int | None = None  # for a file that is created, or restored

    def diff(self) -> str:
        old, new = ((data or b"").decode(errors="replace").splitlines() for data in (self.before, self.after))
        names = (
            "/dev/null" if self.before is None else f"a/{self.file}",
            "/dev/null" if self.after is None else f"b/{self.file}",
        )
        return "".join(f"{line}\n" for line in difflib.unified_diff(old, new, *names, n=2, lineterm=""))


@dataclass
class Change:
    summary: str
    files: list[FileChange]  # in the order of writing, which never leaves an entry in no tier
    folders: list[str] = field(default_factory=list)  # to create, outermost first
    sightings: list["usage.Use"] = field(default_factory=list)  # of the entries that it makes; they go with it

    def diff(self) -> str:
        return "".join(file.diff() for file in self.files)

    def reversed(self) -> "Change":
        return Change(
            f"Undid: {self.summary}", [FileChange(f.file, f.after, f.before, f.mode) for f in self.files[::-1]]
        )


@dataclass
class Rollback:
    change: Change
    is_done: bool  # not if one of its files has been edited since


@contextlib.contextmanager
def locked(root: str) -> Iterator[Rollback | None]:
    """Keep other writers out. Gives what became of a change that a crash had left half made, if any."""
    journal = _journal(root)
    make_private(str(journal))
    try:
        with file_locked(journal / "lock", LOCK_PATIENCE), folder_locked(root, LOCK_PATIENCE):
            recovered = [_roll_back(root, pending) for pending in sorted(journal.glob("*.pending"), reverse=True)]
            yield next(iter(recovered), None)
    except TimeoutError as error:
        raise VaultError(
            f"Another vault-memory has been writing for {LOCK_PATIENCE} s. Try again when it ends."
        ) from error


def apply(root: str, change: Change) -> None:
    """Make a change, whole or not at all. The caller holds the lock."""
    targets = [_writable(root, file.file) for file in change.files]
    wanted = {*(target.parent for target in targets), *(_writable(root, folder) for folder in change.folders)}
    missing = {folder for path in wanted for folder in (path, *path.parents) if not folder.exists()}
    change.folders = [os.path.relpath(folder, root) for folder in sorted(missing)]
    done = sorted(_journal(root).glob("*.done"))
    pending = _journal(root) / f"{int(done[-1].stem) + 1 if done else 1:09}.pending"
    try:
        atomic.write(pending, _packed(change))
        _replace(root, change, targets)
        patiently(pending.rename, pending.with_suffix(".done"))
    except BaseException as error:
        if pending.exists():
            with contextlib.suppress(OSError):  # the next writer tries again
                _roll_back(root, pending, only_ours=True)
        if isinstance(error, OSError):
            is_held = isinstance(error, PermissionError) and os.name == "nt"
            step = "Close any program that has it open, and try again." if is_held else "Mend that and try again."
            where = error.filename2 or error.filename or root
            raise VaultError(f"Nothing was changed: {error.strerror} ({where}). {step}") from error
        raise
    if change.sightings:
        usage.spool(root, change.sightings)
    for old in done[: -KEPT_CHANGES + 1]:
        old.unlink()


def _replace(root: str, change: Change, targets: list[Path]) -> None:
    for folder in change.folders:
        Path(root, folder).resolve().mkdir(exist_ok=True)
    pairs = list(zip(change.files, targets, strict=True))
    staged = [None if file.after is None else atomic.stage(target, file.after, file.mode) for file, target in pairs]
    for (file, target), new in zip(pairs, staged, strict=True):
        patiently(_swap, file, target, new)


def _swap(file: FileChange, target: Path, new: Path | None) -> None:
    """Each try looks again, since the program that held the file may have been saving it."""
    if not has_finished_saving(target) or _current(target) != file.before:
        raise ChangedMeanwhile(file.file)
    if new:
        os.replace(new, target)
    else:
        target.unlink()


def latest(root: str) -> Change | None:
    return _unpacked(file) if (file := _latest_file(root)) else None


def lines_added_to(root: str, file: str) -> set[str]:
    """Those that the changes still in the journal wrote into a file."""
    added: set[str] = set()
    for done in _journal(root).glob("*.done"):
        with contextlib.suppress(VaultError, FileNotFoundError):  # damaged or pruned, so it tells nothing
            for edit in _unpacked(done, only=file).files:
                before, after = ((data or b"").decode().splitlines() for data in (edit.before, edit.after))
                added |= set(after) - set(before)
    return added


def _latest_file(root: str) -> Path | None:
    return max([*_journal(root).glob("*.done"), *_journal(root).glob("*.pending")], default=None)


def undo(root: str, change: Change) -> None:
    """Roll back the latest change, given as it now stands in its files. The caller holds the lock."""
    if done := _latest_file(root):
        atomic.write(done, _packed(change))
        if not _roll_back(root, done.rename(done.with_suffix(".pending"))).is_done:
            atomic.write(done, _packed(change))
            raise ChangedMeanwhile("A file")
        usage.unspool(root, change.sightings)


def keep_latest(root: str) -> None:
    """Leave the latest change in its files for good, so that undo reaches the one before. The caller holds the lock."""
    if done := _latest_file(root):
        done.unlink()


def _roll_back(root: str, pending: Path, *, only_ours: bool = False) -> Rollback:
    """Restore the files that hold what a change wrote.

    If one was edited after a crash, an entry may by now be only in what the change added, so all stay as they are.
    """
    change = _unpacked(pending)
    targets = [(file, Path(os.path.realpath(Path(root, file.file)))) for file in reversed(change.files)]
    intact = only_ours or all(_current(target) in (file.before, file.after) for file, target in targets)
    for _, target in targets:
        atomic.remove_staged(target)
    for file, target in targets:
        if intact and _current(target) == file.after:
            _restore(file, target)
    for folder in reversed(change.folders):
        with contextlib.suppress(OSError):  # it holds other files by now
            Path(root, folder).resolve().rmdir()
    pending.unlink()
    return Rollback(change, intact)


def _restore(file: FileChange, target: Path) -> None:
    old = None
    if file.before is not None:
        target.parent.mkdir(parents=True, exist_ok=True)
        old = atomic.stage(target, file.before, file.mode)
    try:
        patiently(_swap, FileChange(file.file, file.after, file.before), target, old)
    finally:
        atomic.remove_staged(target)


def has_conflict_markers(data: bytes | None) -> bool:
    return re.search(rb"(?m)^<{7} ", data or b"") is not None


def current(root: str, file: str) -> bytes | None:
    return _current(_writable(root, file))


def _current(path: Path) -> bytes | None:
    return patiently(path.read_bytes) if path.exists() else None


def _writable(root: str, file: str) -> Path:
    """The real place of a file, so that a link inside the vault stays a link."""
    path = Path(os.path.realpath(Path(root, file)))
    if not is_within(str(path), root) or ".git" in path.relative_to(root).parts:
        raise VaultError(
            f"{file} leads outside the vault, where we never write. Replace the link with a file or folder."
        )
    if path.is_file() and not (path.stat().st_mode & 0o200 and os.access(path, os.W_OK)):
        raise VaultError(f"{file} is read-only, so nothing was changed. Make it writable and try again.")
    return path


def _journal(root: str) -> Path:
    return Path(vault_file(root, "state", "journal"))


def _packed(change: Change) -> bytes:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        files = [{"file": file.file, "mode": file.mode} for file in change.files]
        about = {"summary": change.summary, "files": files, "folders": change.folders, "sightings": change.sightings}
        archive.writestr("change.json", json.dumps(about))
        for at, file in enumerate(change.files):
            for side, data in (("before", file.before), ("after", file.after)):
                if data is not None:
                    archive.writestr(f"{at}.{side}", data)
    return packed.getvalue()


def _unpacked(path: Path, *, only: str = "") -> Change:
    """With all its files, or `only` one."""
    try:
        with zipfile.ZipFile(path) as archive:
            about, names = json.loads(archive.read("change.json")), set(archive.namelist())

            def part(name: str) -> bytes | None:
                return archive.read(name) if name in names else None

            files = [
                FileChange(f["file"], part(f"{at}.before"), part(f"{at}.after"), f["mode"])
                for at, f in enumerate(about["files"])
                if only in ("", f["file"])
            ]
    except zipfile.BadZipFile as error:
        raise VaultError(f"The undo journal is damaged. Delete {path} and try again.") from error
    return Change(about["summary"], files, about["folders"], [tuple(use) for use in about.get("sightings", ())])
