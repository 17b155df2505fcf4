"""Git tells a moved file by its likeness, and profiles from one template are alike.

Where one side renames Una and adds Ivo, git may hand the driver Una's old profile and Ivo's as versions of one file.
"""

from vault_memory.edit.placement import declares
from vault_memory.language.words import key_of
from vault_memory.markdown.syntax.links import stem_of
from vault_memory.model import Record
from vault_memory.store.caches.index import Index
from vault_memory.store.git import merging


def two_subjects(index: Index, file: str, texts: tuple[str, str, str], commits: merging.Commits | None) -> str:
    """Whom git has taken for whom, in words. Nothing if the base, ours and theirs are about one entry."""
    base, *sides = texts
    if not (titled := _profile(index, file, base)):
        return ""
    if commits:
        origins = [merging.moves(index.root, commits.base, side).get(file) for side in (commits.ours, commits.theirs)]
    else:  # as when a stash is applied; then only a title tells that the file has moved
        origins = [None if key_of(stem_of(file)) == key_of(titled.name) else file] * 2
    for origin, text in zip(origins, sides, strict=True):
        was, now = _profile(index, origin, base) if origin else None, _profile(index, file, text)
        if was and now and not declares([now], was.name):
            return f"git took the file of {was.name} for that of {now.name}"
    return ""


def _profile(index: Index, file: str, text: str) -> Record | None:
    records = index.read(file, text.lstrip("\ufeff")) if index.scope_of(file) else []
    return next((record for record in records if record.form == "profile"), None)
