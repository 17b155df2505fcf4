"""Every client's hook. Whatever happens, it exits 0, and promptly: any other status can discard the user's prompt.

This runs on every prompt, so each import on its path is paid for every time. See docs/architecture.md.
"""

from __future__ import annotations

import _thread  # importing `threading` would slow every prompt
import json
import os
import sys
import time

from vault_memory.interfaces.hooks.adapters import ADAPTERS, PROMPT, START, sender
from vault_memory.interfaces.hooks.marker import being_indexed
from vault_memory.store.home import user_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from vault_memory.interfaces.hooks.adapters import Adapter

_IS_DEBUGGED = bool(os.environ.get("VAULT_MEMORY_DEBUG"))
DEADLINE = 100.0 if _IS_DEBUGGED else 4.0  # seconds
START_DEADLINE = DEADLINE + 11  # for SessionStart, which may have a whole vault to index
MAX_EVENT = 32_000_000  # bytes
_BUSY = "vault-memory: the user's notes are being indexed, so nothing was looked up for this message."


def main() -> NoReturn:
    try:
        event: dict[str, Any] = {}
        given = _option("--vault")
        _thread.start_new_thread(_give_up_in_time, (event, given))
        sent = json.loads(sys.stdin.buffer.read(MAX_EVENT).decode(errors="replace").removeprefix("\ufeff"))
        client = ADAPTERS[_option("--client") or sender(sent)]
        event.update(client.event(sent))
        if event["hook_event_name"] and (context := _context(event, given, client)):
            output = client.output(event["hook_event_name"], context.encode(errors="replace").decode())
            print(json.dumps(output), flush=True)  # in ASCII, which no Windows code page can garble
    except Exception:
        if _IS_DEBUGGED:
            sys.excepthook(*sys.exc_info())
    finally:
        os._exit(0)


def _option(name: str) -> str | None:
    words = [word for argument in sys.argv for word in argument.split("=", argument.startswith("--"))]
    return words[words.index(name) + 1] if name in words else None


def _context(event: dict[str, Any], given: str | None, client: Adapter) -> str:
    name = event["hook_event_name"]
    if "--plugin" in sys.argv and client.name == "claude":
        from vault_memory.store.clients.claude_code import has_hook

        if has_hook(client.started_in(event), name):
            return ""
    if (answered := _claim(event, given, client)) is None:
        return ""
    if name in (PROMPT, START) and (busy := being_indexed()) and busy == _vault_of(event, given):
        return _BUSY
    from vault_memory.interfaces.hooks.events import respond

    return respond(event, given, client, answered.get(START))


def _claim(event: dict[str, Any], given: str | None, client: Adapter) -> dict[str, float] | None:
    """When this conversation's events were last answered, or None if another of our hooks answers this one."""
    from vault_memory.store.clients import answers

    if not event.get("session_id") or not user_settings()["enabled"]:
        return {}
    whose = next((flag for flag in ("--plugin", "--user") if flag in sys.argv), "")
    is_borrowed = client.name != "claude" and not _option("--client")  # from Claude Code's settings
    conversation = ascii([client.name, event["session_id"], given])
    return answers.claim(conversation, event["hook_event_name"], f"{whose} {is_borrowed}")


def _vault_of(event: dict[str, Any], given: str | None) -> str | None:
    from vault_memory.errors import VaultError
    from vault_memory.store.layers import first_layer

    try:
        return first_layer(given, event.get("cwd"))[0] if user_settings()["enabled"] else None
    except VaultError:
        return None


def _give_up_in_time(event: dict[str, Any], given: str | None) -> NoReturn:
    """What takes this long is an index in the making. It is finished apart, so that no later prompt waits for it."""
    try:
        time.sleep(DEADLINE)
        if event.get("hook_event_name") == START:
            time.sleep(START_DEADLINE - DEADLINE)
        _thread.start_new_thread(_exit_after, (1.0,))
        sys.setswitchinterval(0.0001)  # or each file that an import opens waits 5 ms for the busy thread
        if event.get("hook_event_name") in (PROMPT, START) and (root := _vault_of(event, given)):
            from vault_memory.interfaces.hooks import indexer

            indexer.start(root)
    finally:
        os._exit(0)


def _exit_after(seconds: float) -> NoReturn:
    time.sleep(seconds)
    os._exit(0)
