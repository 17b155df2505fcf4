"""What each hook event does, and the context that it adds. Imports that a plain prompt can do without are deferred."""

from __future__ import annotations

from vault_memory.capture.typed import ends, own_words, typed
from vault_memory.errors import VaultNotFound
from vault_memory.interfaces.hooks.injection import prompt_context
from vault_memory.interfaces.text.room import BUDGET, size
from vault_memory.matching.decode import decode
from vault_memory.store import usage
from vault_memory.store.caches.index import open_indexes
from vault_memory.store.home import user_settings
from vault_memory.store.location import locate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from vault_memory.store.caches.index import Index

_PATIENCE = 0.2  # seconds to wait for a locked index
_RESTORED_ROOM = BUDGET * 6 // 10  # after compaction; the wake-up gets the rest


def respond(event: dict[str, Any], given: str | None) -> str:
    name, settings = event.get("hook_event_name", "UserPromptSubmit"), user_settings()
    if name in ("SessionStart", "SessionEnd"):
        from vault_memory.store.sessions import expire_checkpoints

        expire_checkpoints(_session(event) if name == "SessionEnd" else None)
    if not settings["enabled"]:
        return ""
    try:
        indexes = open_indexes(*locate(given, event.get("cwd")), _PATIENCE, notes=False)
    except VaultNotFound:
        return ""
    capture = bool(settings["capture"])
    if name == "UserPromptSubmit":
        return _on_prompt(event, indexes, capture)
    if capture and name in ("SessionStart", "SessionEnd") and event.get("source") != "compact":
        from vault_memory.capture.miner import ask_to_mine

        ask_to_mine(indexes[0].root, given, event.get("transcript_path") or "")
    if capture and name in ("Stop", "PreCompact"):
        from vault_memory.capture.checkpoint import EVERY, advance

        advance(_session(event), event.get("transcript_path") or "", indexes, at_least=EVERY if name == "Stop" else 0)
    return _on_start(event, indexes, capture) if name == "SessionStart" else ""


def _session(event: dict[str, Any]) -> str:
    return str(event.get("session_id"))


def _on_prompt(event: dict[str, Any], indexes: list[Index], capture: bool) -> str:
    """What is private is decoded for the agent like the rest, but leaves no trace with us."""
    words, public = ends(own_words(event["prompt"])), ends(typed(event["prompt"]))
    results = decode(words, indexes)
    sighted = results if public == words else decode(public, indexes)
    for index in indexes if public else ():
        usage.spool(index.root, usage.of_prompt(sighted, index.vault, usage.today(), _session(event)))
    cwd = event.get("cwd") or "."
    if not capture or not (meanings := _new_meanings(public, indexes)):
        return prompt_context(results, indexes, cwd)
    from vault_memory.interfaces.hooks.reminders import noticed, within

    defined = {name.lower() for name, _, _ in meanings}
    notice = noticed(meanings)
    others = prompt_context([found for found in results if found.query.lower() not in defined], indexes, cwd)
    return f"{within(others, BUDGET - size(notice) - 1)}\n{notice}".lstrip()


def _new_meanings(text: str, indexes: list[Index]) -> list[tuple[str, str, bool]]:
    from vault_memory.capture.meanings import has_cue, notice

    if not has_cue(text):
        return []
    from vault_memory.capture.known import is_news, kind_of

    found = notice(text, lambda name: kind_of(name, indexes))
    return [
        (name, meaning, bool(kind_of(name, indexes)))
        for _, _, name, meaning in found
        if is_news(name, meaning, indexes)
    ]


def _on_start(event: dict[str, Any], indexes: list[Index], capture: bool) -> str:
    from vault_memory.interfaces.text.waking import start_context

    earlier = ""
    if capture and event.get("source") == "compact":
        from vault_memory.capture.checkpoint import advance
        from vault_memory.interfaces.hooks.reminders import restored

        earlier = restored(
            advance(_session(event), event.get("transcript_path") or "", indexes), indexes, _RESTORED_ROOM
        )
    return f"{start_context(event, indexes, BUDGET - size(earlier) - bool(earlier))}\n{earlier}".strip()
