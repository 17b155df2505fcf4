"""Git tells a moved file by its likeness, and profiles from one template are alike.

Where one side renames Una and adds Ivo, git may hand the driver Una's old profile and Ivo's as versions of one file.
"""

from posixpath import dirname

from vault_memory.edit.placement import declares
from vault_memory.language.words import key_of
from vault_memory.markdown.syntax.links import stem_of
from vault_memory.model import Record
from vault_memory.store.caches.index import Index
from vault_memory.store.git import merging
from vault_memory.store.git.plumbing import texts_at


def two_subjects(index: Index, file: str, texts: tuple[str, str, str], commits: merging.Commits | None) -> str:
    """Whom git has taken for whom, in words. Nothing if the base, ours and theirs are about one entry."""
    base, *sides = texts
    if not (titled := _profile(index, file, base)):
        return ""
    if commits and (place := _given_away(index, titled, sides, commits)):
        return f"this file is now a namesake's, and the {titled.name} that it was about is in {place}"
    if commits:
        origins = [merging.moves(index.root, commits.base, side).get(file) for side in (commits.ours, commits.theirs)]
    else:  # as when a stash is applied; then only a title tells that the file has moved
        origins = [None if key_of(stem_of(file)) == key_of(titled.name) else file] * 2
    for origin, text in zip(origins, sides, strict=True):
        was, now = _profile(index, origin, base) if origin else None, _profile(index, file, text)
        if was and now and not declares([now], was.name):
            return f"git took the file of {was.name} for that of {now.name}"
    return ""


def _given_away(index: Index, was: Record, sides: list[str], commits: merging.Commits) -> str:
    """The new file in which a side keeps an entry, if it has given the old one to someone else of that name."""
    for commit, side in zip((commits.ours, commits.theirs), sides, strict=True):
        now = _profile(index, was.file, side)
        added = merging.additions(index.root, commits.base, commit) if now and now.meaning != was.meaning else []
        nearby = [file for file in added if dirname(file) in (dirname(was.file), ".trash")]
        for file, text in texts_at(index.root, commit, nearby).items():
            if _is_still(was, _profile(index, was.file if file.startswith(".trash/") else file, text), file):
                return file
    return ""


def _is_still(was: Record, now: Record | None, file: str) -> bool:
    if not now or now.meaning != was.meaning:
        return False
    return stem_of(file).startswith(stem_of(was.file)) if file.startswith(".trash/") else declares([now], was.name)


def _profile(index: Index, file: str, text: str) -> Record | None:
    records = index.read(file, text.lstrip("\ufeff")) if index.scope_of(file) else []
    return next((record for record in records if record.form == "profile"), None)
