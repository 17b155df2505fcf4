"""Telling what a person wrote in a prompt from the logs and code that they pasted. On the prompt hook's path."""

_PUNCTUATION = ".,;:!?()\"'`*“”‘’¿¡"
_OUTPUT_OPENINGS = (">", "//", "|", "│", "┃", "[", "<", "$ ", "at ")
_LEAST_WORDS = 0.6  # the share of plain words among the pieces of a line of prose


def prose_and_pasted(prompt: str) -> tuple[str, str]:
    """The lines that read as sentences, and the others. A line amid logs or code is one of them, however it reads."""
    prose, pasted = [], []
    for at, piece in enumerate(prompt.split("```")):
        lines = piece.splitlines()
        reads = [at % 2 == 0 and _is_prose(line) for line in lines]
        for line, before, itself, after in zip(lines, [True, *reads], reads, [*reads[1:], True], strict=False):
            if itself and (before or after or not line.strip()):
                prose.append(line)
            else:
                pasted.append(line)
    return "\n".join(prose), "\n".join(pasted)


def _is_prose(line: str) -> bool:
    """A sentence may name a file with @ or in backticks, and a short one any other thing."""
    if _is_output(line.strip()):
        return False
    pieces = [piece for piece in line.split() if not piece.startswith(("@", "`", "#"))]
    words = sum(piece.strip(_PUNCTUATION).replace("'", "").replace("’", "").isalpha() for piece in pieces)
    return words >= _LEAST_WORDS * len(pieces) or (words > 0 and len(pieces) - words <= 2) or _is_unspaced(line)


def _is_output(line: str) -> bool:
    """Whether it starts as a quotation, a command or a log line does, or is laid out in columns or as data."""
    opening = line.partition(" ")[0]
    is_timed = opening[:2].isdigit() and len(opening) >= len("12:00:00") and any(mark in opening for mark in ":-/")
    is_data = line.startswith('"') and '": ' in line
    return line.startswith(_OUTPUT_OPENINGS) or is_timed or is_data or "     " in line


def _is_unspaced(line: str) -> bool:
    return not line.isascii() and sum(char >= "\u0e00" and char.isalpha() for char in line) > len(line) / 3
