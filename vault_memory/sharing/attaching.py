"""Attaching a vault, so that it is looked in from every folder, and detaching it. Neither writes in any vault."""

import os
import re
from dataclasses import dataclass

from vault_memory.entries.entry import join
from vault_memory.errors import Conflict, VaultError
from vault_memory.language.words import one_line
from vault_memory.model import GLOBAL, LOCAL
from vault_memory.store import layers
from vault_memory.store.caches.index import Index
from vault_memory.store.home import set_user_setting

MOST_ATTACHED = 16  # each is opened on every prompt
_NAME = r"[^\W_][\w.-]{0,39}"


@dataclass
class Attachment:
    name: str
    folder: str
    applied: bool
    summary: str
    warnings: list[str]


def attach(name: str, folder: str, *, dry_run: bool = False) -> Attachment:
    """A name whose folder has gone may be given its new place."""
    name, root, known = _checked_name(name), _checked_folder(folder), layers.attached()
    for layer in layers.configured():
        is_this_folder = os.path.realpath(layer.root) == root
        if is_this_folder and layer.name != name:
            raise VaultError(f"{root} is open everywhere already, as the vault {layer.name}.")
        if layer.name == name and not is_this_folder and os.path.isdir(layer.root):
            raise Conflict(f"{name} is already the vault in {layer.root}. Give another name, or detach that first.")
    if name not in known and len(known) >= MOST_ATTACHED:
        raise VaultError(f"At most {MOST_ATTACHED} vaults can be attached. Detach one first.")
    index = Index(root, name)  # so that no prompt waits for it
    index.refresh()
    count = len(join(index.all_records()))
    warnings = [f"{name} {problem.file}: {problem.message}" for problem in index.problems()]
    if not count and not index.note_files:
        warnings.append(f"{root} has no entries or notes yet")
    is_new = known.get(name) != root
    if is_new and not dry_run:
        set_user_setting(layers.ATTACHED, known | {name: root})
    verb = "Already attached" if not is_new else "Would attach" if dry_run else "Attached"
    summary = f"{verb} {root} as {name}, with {count:,} {'entry' if count == 1 else 'entries'}"
    return Attachment(name, root, is_new and not dry_run, summary, warnings)


def detach(name: str, *, dry_run: bool = False) -> Attachment:
    known = layers.attached()
    if (name := name.strip().lower()) not in known:
        raise VaultError(f"No vault is attached as {one_line(name, 60)}. Attached: {', '.join(known) or 'none'}.")
    folder = known.pop(name)
    if not dry_run:
        set_user_setting(layers.ATTACHED, known)
    summary = f"{'Would detach' if dry_run else 'Detached'} {name}; its files in {folder} stay as they are"
    return Attachment(name, folder, not dry_run, summary, [])


def _checked_name(typed: str) -> str:
    name = typed.strip().lower()
    if name in (LOCAL, GLOBAL):
        raise VaultError(f"{name} is what one of your own vaults is called. Give another name, such as team.")
    if not re.fullmatch(_NAME, name):
        raise VaultError("A vault's name is one word of up to 40 letters, digits, dots and dashes, such as team.")
    return name


def _checked_folder(folder: str) -> str:
    root = os.path.realpath(os.path.expanduser(folder))
    if not folder or not os.path.isdir(root):
        raise VaultError(f"{folder or 'That'} is not a folder. Clone the vault first, and give its folder.")
    if root in (os.path.dirname(root), os.path.realpath(os.path.expanduser("~"))):
        raise VaultError(f"{root} holds far more than a vault. Give the vault's own folder.")
    return root
