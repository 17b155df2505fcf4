"""Telling what a person wrote in a prompt from the logs and code that they pasted. On the prompt hook's path."""

_PUNCTUATION = ".,;:!?()\"'`*“”‘’¿¡"
_LEAST_WORDS = 0.6  # the share of plain words among the pieces of a line of prose


def prose_and_pasted(prompt: str) -> tuple[str, str]:
    """The lines that read as sentences, and the others."""
    prose, pasted = [], []
    for at, piece in enumerate(prompt.split("```")):
        for line in piece.splitlines():
            if at % 2 == 0 and _is_prose(line):
                prose.append(line)
            else:
                pasted.append(line)
    return "\n".join(prose), "\n".join(pasted)


def _is_prose(line: str) -> bool:
    """A sentence may name a file with @ or in backticks, and a short one any other thing."""
    if line.lstrip().startswith((">", "//", "|", "[", "<", "$ ", "at ")):
        return False
    pieces = [piece for piece in line.split() if not piece.startswith(("@", "`", "#"))]
    words = sum(piece.strip(_PUNCTUATION).replace("'", "").replace("’", "").isalpha() for piece in pieces)
    return words >= _LEAST_WORDS * len(pieces) or (words > 0 and len(pieces) - words <= 2) or _is_unspaced(line)


def _is_unspaced(line: str) -> bool:
    return not line.isascii() and sum(char >= "\u0e00" and char.isalpha() for char in line) > len(line) / 3
