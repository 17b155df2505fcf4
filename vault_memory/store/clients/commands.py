"""The shell line that runs our hook. It means the same to sh, bash and PowerShell, whichever a client picks."""

from __future__ import annotations

import os
import re

NAME = "vault-memory"
# Windows PowerShell has no `||`. A missing or broken program must not discard a prompt.
_ENDING = "; exit 0"
_WRITTEN = r"(?is)(.*vault-memory(?:\.exe)?'?) hook(?: --client \w+)?(?: --user)? (?:;|\|\|) exit 0"


def hook_line(program: str, options: list[str]) -> str:
    return " ".join([_quoted(program), "hook", *options, _ENDING])


def _quoted(program: str) -> str:
    """PowerShell takes a line that opens with a quote for a string, so only the odd characters are quoted."""
    return re.sub(r"(['‘’‚‛]+)|[^\w/:.'‘’‚‛-]+", lambda odd: f'"{odd[0]}"' if odd[1] else f"'{odd[0]}'", program)


def program_of(line: object) -> str | None:
    """The program in a line that `install` wrote, now or in an earlier release. None for any other line."""
    import shlex

    written = re.fullmatch(_WRITTEN, line) if isinstance(line, str) else None
    try:
        words = shlex.split(written[1]) if written else []
    except ValueError:
        return None
    return words[0] if len(words) == 1 and is_ours(words[0]) else None


def is_ours(program: object) -> bool:
    return isinstance(program, str) and re.split(r"[/\\]", program)[-1].lower().removesuffix(".exe") == NAME


def exists(program: str) -> bool:
    """At its path or, for a bare name, on the PATH."""
    program = os.path.expanduser(os.path.expandvars(program))
    folders = [""] if os.path.dirname(program) else os.get_exec_path()
    return any(os.path.isfile(os.path.join(folder, program + end)) for folder in folders for end in ("", ".exe"))
