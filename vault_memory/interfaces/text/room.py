"""How much text an agent is given at a time."""

BUDGET = 1_999  # UTF-16 units, which is what the client counts


def size(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(char > "\uffff" for char in text))
