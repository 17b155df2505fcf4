"""The last line of a file that `install` writes whole, by which it later knows that nobody has edited it."""

import zlib

_SEAL = "Written by `vault-memory install` ({:08x}). Once you edit this file, it is left alone."
MARK = "Written by `vault-memory install`. Delete this line to keep your own edits."  # as older installs have it


def sealed(text: str, comment: str) -> str:
    """`comment` has `{}` where the words go."""
    return f"{text}\n{comment.format(_seal(text))}\n"


def is_ours(text: str) -> bool:
    body, _, last = text.rstrip().rpartition("\n")
    return _seal(body) in last or MARK in last or text.startswith(f"// {MARK}")


def _seal(text: str) -> str:
    """Line ends and other white space do not count, as git and editors change those."""
    return _SEAL.format(zlib.crc32("".join(text.split()).encode(errors="replace")))
