"""Notes and preferences that belong to one repository, in a vault that serves several."""

import os
from datetime import date

from vault_memory.draft import Draft
from vault_memory.edit import remember
from vault_memory.errors import Elsewhere, VaultError
from vault_memory.markdown.formats.note_lines import PREFERENCE
from vault_memory.model import GLOBAL
from vault_memory.recall.notes import remember_note
from vault_memory.store.git.identity import Repository, repository_of
from vault_memory.store.location import global_vault


def working_in(folder: str) -> Repository | None:
    """The repository that a folder is in. One that is the home folder keeps dotfiles, and is no project."""
    found = repository_of(folder) if folder else None
    return found if found and not found.holds(os.path.expanduser("~")) else None


def filing_from(folder: str, root: str) -> Repository | None:
    """The repository that a note belongs to, if it is filed from this folder into a vault that is the global one."""
    found = working_in(folder) if root == global_vault() else None
    return found if found and not found.holds(root) else None


def remember_preference_here(draft: Draft, *, text: str, folder: str, today: date) -> str:
    """It goes to the global vault as a note, so that it holds in every clone. Without one, to CLAUDE.local.md."""
    repository, is_global = working_in(folder), draft.root == global_vault()
    if repository and global_vault() and not (is_global or draft.is_chosen):
        raise Elsewhere("A preference for one repository", GLOBAL)
    if repository and (is_global or not repository.holds(draft.root)):
        return remember_note(draft, text, today=today, kind=PREFERENCE, repository=repository)
    if is_global or draft.index.is_attached:
        raise VaultError(f"{os.path.realpath(folder)} is in no git repository, so a preference cannot be for it alone.")
    return remember.preference(draft, text, here=True)
