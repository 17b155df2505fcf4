"""Claude Code's hooks. Whatever happens, they exit 0, and promptly: any other status can discard the user's prompt.

This runs on every prompt, so each import on its path is paid for every time. See docs/architecture.md.
"""

from __future__ import annotations

import json
import os
import sys
import threading
import time

from vault_memory.interfaces.hooks.marker import being_indexed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

DEADLINE = 4.0  # seconds
START_DEADLINE = 15.0  # for SessionStart, which may have a whole vault to index
MAX_EVENT = 32_000_000  # bytes
_PROMPT, _START = "UserPromptSubmit", "SessionStart"
_BUSY = "vault-memory: the user's notes are being indexed, so nothing was looked up for this message."


def main() -> NoReturn:
    try:
        event: dict[str, Any] = {}
        words = [word for argument in sys.argv for word in argument.split("=", argument.startswith("--"))]
        given = words[words.index("--vault") + 1] if "--vault" in words else None
        threading.Thread(target=_give_up_in_time, args=(event, given), daemon=True).start()
        event.update(
            {"hook_event_name": _PROMPT} | json.loads(sys.stdin.buffer.read(MAX_EVENT).decode("utf-8-sig", "replace"))
        )
        if context := _context(event, given):
            output = {"hookSpecificOutput": {"hookEventName": event["hook_event_name"], "additionalContext": context}}
            sys.stdout.buffer.write(json.dumps(output, ensure_ascii=False).encode(errors="replace") + b"\n")
            sys.stdout.buffer.flush()
    except Exception:
        if os.environ.get("VAULT_MEMORY_DEBUG"):
            sys.excepthook(*sys.exc_info())
    finally:
        os._exit(0)


def _context(event: dict[str, Any], given: str | None) -> str:
    name = event["hook_event_name"]
    if "--plugin" in sys.argv:
        from vault_memory.store.clients.claude_code import has_hook

        if has_hook(os.environ.get("CLAUDE_PROJECT_DIR") or event.get("cwd") or ".", name):
            return ""
    if name in (_PROMPT, _START) and (busy := being_indexed()) and busy == _vault_of(event, given):
        return _BUSY
    from vault_memory.interfaces.hooks.events import respond

    return respond(event, given)


def _vault_of(event: dict[str, Any], given: str | None) -> str | None:
    from vault_memory.errors import VaultError
    from vault_memory.store.home import user_settings
    from vault_memory.store.location import locate

    try:
        return locate(given, event.get("cwd"))[0] if user_settings()["enabled"] else None
    except VaultError:
        return None


def _give_up_in_time(event: dict[str, Any], given: str | None) -> NoReturn:
    """What takes this long is an index in the making. It is finished apart, so that no later prompt waits for it."""
    try:
        time.sleep(DEADLINE)
        if event.get("hook_event_name") == _START:
            time.sleep(START_DEADLINE - DEADLINE)
        threading.Thread(target=_exit_after, args=(1.0,), daemon=True).start()
        sys.setswitchinterval(0.0001)  # or each file that an import opens waits 5 ms for the busy thread
        if event.get("hook_event_name") in (_PROMPT, _START) and (root := _vault_of(event, given)):
            from vault_memory.interfaces.hooks import indexer

            indexer.start(root)
    finally:
        os._exit(0)


def _exit_after(seconds: float) -> NoReturn:
    time.sleep(seconds)
    os._exit(0)
