"""What each hook event does, and the context that it adds."""

from __future__ import annotations

from vault_memory.capture.typed import own_words
from vault_memory.decode import decode
from vault_memory.errors import VaultNotFound
from vault_memory.interfaces.injection import prompt_context
from vault_memory.store import usage
from vault_memory.store.home import user_settings
from vault_memory.store.index import open_indexes
from vault_memory.store.location import locate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from vault_memory.store.index import Index

PROMPT_ENDS = 3_000  # characters decoded at each end of a long prompt; the middle of one is pasted
_PATIENCE = 0.2  # seconds to wait for a locked index


def respond(event: dict[str, Any], given: str | None) -> str:
    settings = user_settings()
    if not settings["enabled"]:
        return ""
    try:
        indexes = open_indexes(*locate(given, event.get("cwd")), _PATIENCE, notes=False)
    except VaultNotFound:
        return ""
    if event.get("hook_event_name", "UserPromptSubmit") == "UserPromptSubmit":
        return _on_prompt(event, indexes)
    return ""


def _on_prompt(event: dict[str, Any], indexes: list[Index]) -> str:
    text = own_words(event["prompt"])
    if len(text) > 2 * PROMPT_ENDS:
        text = text[:PROMPT_ENDS].rpartition(" ")[0] + "\n\n" + text[-PROMPT_ENDS:].partition(" ")[2]
    results = decode(text, indexes)
    for index in indexes if text else ():
        usage.spool(index.root, usage.of_prompt(results, index.vault, usage.today(), str(event.get("session_id"))))
    return prompt_context(results, indexes, event.get("cwd") or ".")
