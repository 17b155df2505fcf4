"""The detached process that serves the hooks' requests to mine. There is one at a time, and it ends with its work."""

import contextlib
import os
import time
from datetime import date
from pathlib import Path
from typing import Any

from vault_memory.store import background, sessions
from vault_memory.store.clients import conversations

QUIET = 1.0  # seconds without a new request before mining starts; the client's last writes land meanwhile
_MOST_WAITS = 10


def ask_to_mine(root: str, given: str | None, transcript: str, client: str) -> None:
    """Returns at once. If it fails, the next conversation's start catches up.

    Only that client's conversations are read, since the user may not want those of one that they have not connected.
    """
    if not (folder := conversations.folders().get(client)):
        return
    named, transcript = bool(given or os.environ.get("VAULT_MEMORY_VAULT")), transcript and os.path.abspath(transcript)
    with contextlib.suppress(OSError):
        sessions.request({"vault": root, "named": named, "folders": {client: folder}, "transcript": transcript})
        background.start(__name__)


def main() -> None:
    while sessions.pending():  # one may have come while we held the lock, and its own process has left
        with sessions.only_miner() as alone:
            if not alone:
                return
            _wait_for_quiet()
            sessions.log([line for request in sessions.take_requests() for line in _serve(request)])


def _wait_for_quiet() -> None:
    for _ in range(_MOST_WAITS):
        before = sessions.pending()
        time.sleep(QUIET)
        if sessions.pending() == before:
            return


def _serve(request: dict[str, Any]) -> list[str]:
    """Imports wait until now, so that a process that finds a miner at work is gone at once."""
    from vault_memory.capture import scope
    from vault_memory.capture.mining import mine
    from vault_memory.errors import VaultError
    from vault_memory.memory import Memory
    from vault_memory.store.home import user_settings

    lines = []
    given, history = _files(request)
    for root, files in scope.assign(request["vault"], given, history, named=request["named"]).items():
        try:
            if root and files and user_settings()["capture"]:
                outcome = mine(Memory(root, is_seen=False), files, date.today()).outcome
                lines += [f"{root}: {line}" for line in (outcome.summary, *outcome.warnings)]
        except (VaultError, OSError) as error:
            lines.append(f"{root}: {error}")
        except Exception as error:  # nobody sees our stderr, and the message might quote a prompt
            lines.append(f"{root}: {type(error).__name__}. Run `vault-memory mine` there to see more.")
    return lines


def _files(request: dict[str, Any]) -> tuple[list[Path], list[Path]]:
    """A vault named for the hook is this project's, so it gets this project's conversations wherever they began."""
    folders = request.get("folders", {})
    history = conversations.history(folders)
    if not request["transcript"]:
        return [], history
    transcript = Path(request["transcript"])
    beside = conversations.of_project(transcript.parent)
    if "claude" not in folders:  # only Claude Code's folder is sure to be one project's
        beside = [file for file in beside if file == transcript]
    return [file for file in beside if request["named"] or file == transcript], history + beside


if __name__ == "__main__":
    main()
