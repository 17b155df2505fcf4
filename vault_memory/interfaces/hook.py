"""Claude Code's hooks. Whatever happens, they exit 0, and promptly: any other status can discard the user's prompt.

This runs on every prompt, so each import on its path is paid for every time. See docs/architecture.md.
"""

from __future__ import annotations

import _thread
import json
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

DEADLINE = 4.0  # seconds
MAX_EVENT = 32_000_000  # bytes


def main() -> NoReturn:
    try:
        _thread.start_new_thread(_give_up_after, (DEADLINE,))
        from vault_memory.interfaces.events import respond

        event = json.loads(sys.stdin.buffer.read(MAX_EVENT))
        given = sys.argv[sys.argv.index("--vault") + 1] if "--vault" in sys.argv else None
        if context := respond(event, given):
            output = {"hookEventName": event.get("hook_event_name", "UserPromptSubmit"), "additionalContext": context}
            sys.stdout.buffer.write(
                json.dumps({"hookSpecificOutput": output}, ensure_ascii=False).encode(errors="replace") + b"\n"
            )
            sys.stdout.buffer.flush()
    except Exception:
        if os.environ.get("VAULT_MEMORY_DEBUG"):
            sys.excepthook(*sys.exc_info())
    finally:
        os._exit(0)


def _give_up_after(seconds: float) -> NoReturn:
    time.sleep(seconds)
    os._exit(0)
