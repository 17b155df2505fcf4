"""What a line of any client's transcript comes to."""

from dataclasses import dataclass
from typing import Any, Literal

Record = dict[str, Any]
FAULTS = (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError)  # of a line in another shape


class UnknownLine(Exception):
    """Of a type that the client did not write when we last looked."""


@dataclass(frozen=True)
class Line:
    """A prompt, some of the agent's words, or a tool call. A prompt that no person typed has no text."""

    role: Literal["user", "agent", "tool"]
    text: str = ""
    key: object = None  # the same in every resumed, forked or copied transcript
    timestamp: str = ""
    session: str = ""
    cwd: str = ""
    is_queued: bool = False  # a prompt that joins the turn under way
    reply: object = None  # shared by the lines of one reply


class Reader:
    """`opening` is the transcript's first record, and `path` its file."""

    def __init__(self, opening: Record, path: str) -> None:
        self.session = self.cwd = ""

    @staticmethod
    def opens_with(record: Record) -> bool:
        """Whether this client's transcripts begin like this."""
        return False

    def read(self, record: Record) -> Line | None:
        """None for a line that says nothing of the conversation."""
        raise NotImplementedError

    def line(self, role: Literal["user", "agent"], text: str, key: object, record: Record, **more: Any) -> Line:
        return Line(role, text, key or record["timestamp"], record["timestamp"], self.session, self.cwd, **more)


def text_of(content: Any) -> str:
    """A string, or the text of a list of blocks."""
    if isinstance(content, str):
        return content
    return "\n".join(block["text"] for block in content if block["type"] == "text")
