"""Links that open a note in Obsidian."""

import os
from pathlib import Path
from urllib.parse import quote


def obsidian_url(root: str, file: str) -> str:
    """The URI of a note; nothing for one in a hidden folder, which Obsidian does not show.

    In the path of a note, Obsidian takes a # for the start of a heading, encoded or not. Such a note is searched for.
    """
    path = Path(root, file)
    vault = next((folder for folder in path.parents if (folder / ".obsidian").is_dir()), Path(root))
    within = path.relative_to(vault)
    if any(part.startswith(".") for part in within.parts):
        return ""
    if "#" not in str(within):
        return f"obsidian://open?path={_encoded(str(path))}"
    phrase = within.as_posix().replace('"', '\\"')
    query = f'path:"{phrase}"'
    return f"obsidian://search?vault={_encoded(vault.name)}&query={_encoded(query)}"


def _encoded(value: str) -> str:
    return quote(os.fsencode(value), safe="")
