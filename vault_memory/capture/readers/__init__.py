"""One reader a client: each says what a line of its transcripts means. What is then kept is not theirs to decide."""

import json
from typing import BinaryIO

from vault_memory.capture.readers.claude import Claude
from vault_memory.capture.readers.codex import Codex
from vault_memory.capture.readers.copilot import Copilot
from vault_memory.capture.readers.gemini import Gemini
from vault_memory.capture.readers.line import FAULTS, Reader

_TRIES = 3  # lines, as the first may be damaged


def reader_for(file: BinaryIO, longest_line: int) -> Reader:
    """By the file's opening, so that a copy under any name is read too."""
    file.seek(0)
    for _ in range(_TRIES):
        try:
            record = json.loads(file.readline(longest_line))
            for kind in (Codex, Copilot, Gemini):
                if kind.opens_with(record):
                    return kind(record, str(getattr(file, "name", "")))
        except FAULTS:
            continue
    return Claude({}, "")
