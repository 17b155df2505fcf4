"""Keeping in the trash what goes along with something that the user asked to remove."""

from vault_memory.draft import Draft
from vault_memory.edit import validate


def copy_to_trash(draft: Draft, name: str, blocks: list[str]) -> str:
    """Returns that in words."""
    file = draft.place_in_trash(validate.slug(name) if any(map(str.isalnum, name)) else "forgotten")
    draft.page(file, "\n\n".join(blocks))
    return f"; what stood with it is in {file}"
