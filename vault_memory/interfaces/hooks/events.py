"""What each hook event does, and the context that it adds. Imports that a plain prompt can do without are deferred."""

from __future__ import annotations

import os

from vault_memory.capture.steering import sounds_like
from vault_memory.capture.typed import ends, own_words, typed
from vault_memory.errors import VaultNotFound
from vault_memory.interfaces.hooks.adapters import ADAPTERS, COMPACT, END, PROMPT, START, STOP, Adapter
from vault_memory.interfaces.hooks.injection import prompt_context
from vault_memory.interfaces.hooks.loaded import Loaded
from vault_memory.interfaces.hooks.reminders import noticed, quoted, restored, within, worth_filing
from vault_memory.interfaces.text.room import BUDGET, size
from vault_memory.matching.decode import decode
from vault_memory.store import told, usage
from vault_memory.store.caches.index import open_indexes
from vault_memory.store.home import user_settings
from vault_memory.store.layers import first_layer
from vault_memory.store.location import spelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from vault_memory.model import Result
    from vault_memory.recall.standing import Recalled
    from vault_memory.store.caches.index import Index

HINT_EVERY = 5  # prompts; the agent still has the last hint in view
_LEAST_FOR_NOTES = 900  # of the budget, however much shorthand there is
_PATIENCE = 0.2  # seconds to wait for a locked index
_RESTORED_ROOM = BUDGET * 6 // 10  # after compaction; the wake-up gets the rest


def respond(
    event: dict[str, Any], given: str | None, client: Adapter = ADAPTERS["claude"], began: float | None = None
) -> str:
    """`began` is when the client last read its instruction files, if that is known."""
    name, settings = event.get("hook_event_name", PROMPT), user_settings()
    if name in (START, END):
        _tidy(event, has_ended=name == END)
    if not settings["enabled"]:
        return ""
    try:
        indexes = open_indexes(*first_layer(given, event.get("cwd")), _PATIENCE, notes=False)
    except VaultNotFound:
        return ""
    if name == PROMPT:
        return _on_prompt(event, indexes, settings, Loaded(client, client.started_in(event), began))
    if settings["capture"]:
        _capture(name, event, indexes, given, client)
    return _on_start(event, indexes, settings, client) if name == START else ""


def _tidy(event: dict[str, Any], *, has_ended: bool) -> None:
    """After compaction, the agent no longer has what it was told."""
    from vault_memory.store.sessions import expire_checkpoints

    expire_checkpoints(_session(event) if has_ended else None)
    told.expire(_session(event) if event.get("source") in ("compact", "clear") else None)


def _capture(name: str, event: dict[str, Any], indexes: list[Index], given: str | None, client: Adapter) -> None:
    transcript = event.get("transcript_path") or ""
    if name in (START, END) and event.get("source") != "compact" and not indexes[0].is_attached:
        from vault_memory.capture.miner import ask_to_mine

        ask_to_mine(indexes[0].root, given, transcript, client.name)
    if name in (STOP, COMPACT):
        from vault_memory.capture.checkpoint import EVERY, advance

        advance(_session(event), transcript, indexes, at_least=EVERY if name == STOP else 0)


def _session(event: dict[str, Any]) -> str:
    return str(event.get("session_id"))


def _on_prompt(event: dict[str, Any], indexes: list[Index], settings: dict[str, bool | str], loaded: Loaded) -> str:
    """What is private is decoded for the agent like the rest, but leaves no trace with us."""
    words, public = ends(own_words(event["prompt"])), ends(typed(event["prompt"]))
    if not words:
        return ""
    results = decode(words, indexes)
    sighted = results if public == words else decode(public, indexes)
    for index in indexes if public else ():
        usage.spool(index.root, usage.of_prompt(sighted, index.vault, usage.today(), _session(event)))
    meanings = _new_meanings(public, indexes) if settings["capture"] else []
    defined = {name.lower() for name, _, _ in meanings}
    cwd = event.get("cwd") or "."
    shorthand = prompt_context([found for found in results if found.query.lower() not in defined], indexes, cwd, loaded)
    with told.Told(event.get("session_id")) as so_far:
        last = noticed(meanings) or (_hint(public, so_far) if settings["filing_hints"] else "")
        notes = _standing(words, results, indexes, cwd, so_far) if settings["standing_notes"] else []
        room = BUDGET - size(last) - 2
        quotes, shown = quoted(notes, cwd, max(room - size(shorthand), _LEAST_FOR_NOTES))
        so_far.notes += [note.id for note in notes[:shown]]
    return "\n".join(filter(None, [within(shorthand, room - size(quotes)), quotes, last]))


def _hint(text: str, so_far: told.Told) -> str:
    if so_far.quiet_for:
        so_far.quiet_for -= 1
        return ""
    if kind := sounds_like(text):
        so_far.quiet_for = HINT_EVERY - 1
        return worth_filing(kind)
    return ""


def _standing(text: str, results: list[Result], indexes: list[Index], cwd: str, so_far: told.Told) -> list[Recalled]:
    if not (vaults := _with_notes(indexes)):
        return []
    from vault_memory.recall.standing import bearing_on
    from vault_memory.store.caches.note_cues import NoteCues

    caches = [NoteCues(index.root, _PATIENCE, vault=index.vault, folder=cwd) for index in vaults]
    return bearing_on(text, results, caches, besides=so_far.notes)


def _with_notes(indexes: list[Index]) -> list[Index]:
    return [index for index in indexes if os.path.isdir(f"{index.root}/{spelled(index.root, 'memory/notes')}")]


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


def _on_start(event: dict[str, Any], indexes: list[Index], settings: dict[str, bool | str], client: Adapter) -> str:
    from vault_memory.recall.standing import prepare

    earlier = ""
    if settings["capture"] and event.get("source") == "compact":
        from vault_memory.capture.checkpoint import advance

        checkpoint = advance(_session(event), event.get("transcript_path") or "", indexes)
        earlier = restored(checkpoint, indexes, _RESTORED_ROOM)
    context = _wake_up(event, indexes, client, BUDGET - size(earlier) - 1 if earlier else BUDGET)
    for index in _with_notes(indexes):
        prepare(index.root)
    return f"{context}\n{earlier}".strip()


def _wake_up(event: dict[str, Any], indexes: list[Index], client: Adapter, room: int) -> str:
    """This also brings the indexes up to date for the prompts that follow."""
    from datetime import date

    from vault_memory.briefing.wake import wake
    from vault_memory.interfaces.text.waking import wake_text

    for index in indexes:
        index.notes = True
        index.refresh()
    loaded = Loaded(client, client.started_in(event)).of(indexes[0])
    cwd = event.get("cwd") or "."
    waking = wake(indexes, cwd, date.today(), certain=loaded, is_decoded=client.takes_prompt_context)
    return wake_text(waking, indexes[0].root, room)
