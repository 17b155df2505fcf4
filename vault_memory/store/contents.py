"""What a vault's files hold. A link is followed only to a file that would be read anyway."""

import os

from vault_memory.store import files

_LOADED_BY_THE_AGENT = ("claude.md", "claude.local.md", "agents.md")  # wherever they lead, as into .github/


def read_bytes(root: str, file: str) -> bytes:
    data = files.raw_bytes(root, file)
    if _links_to_what_is_left_out(root, file):
        raise files.Unreadable("it links to a file that the vault leaves out")
    return data


def text_or_nothing(root: str, file: str) -> str:
    text = files.raw_text(root, file)
    return "" if text and _links_to_what_is_left_out(root, file) else text


def _links_to_what_is_left_out(root: str, file: str) -> bool:
    path, name = os.path.join(root, file), os.path.basename(file).lower()
    if not name.endswith(".md") or name in _LOADED_BY_THE_AGENT or not os.path.islink(path):
        return False
    from vault_memory.store.exclusions import Exclusions

    target = os.path.relpath(os.path.realpath(path), os.path.realpath(root))
    return Exclusions(root).excludes(target.replace(os.sep, "/"))
