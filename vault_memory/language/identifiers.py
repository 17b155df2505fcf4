"""Words that a plain split into letters and digits would lose: `C++`, `C#`, and the parts of `parseConfigFile`."""

import re

_SYMBOLS = {"++": "plusplus", "#": "sharp"}
_WITH_SYMBOL = r"(?<![\w#])([A-Za-z]+)(\+\+|#(?![\w^]))"
_HUMP = r"[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}"
_LATER_CAPITAL = r"[A-Z](?<=[A-Za-z0-9].)"
_WITH_A_LATER_CAPITAL = r"(?<![A-Za-z0-9])[A-Za-z0-9][a-z0-9]*+[A-Z][A-Za-z0-9]*"
_PART = r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+"


def with_symbols_spelled(text: str) -> str:
    """The text with `C++` as one word that is not C. A longer name, such as Notepad++, is also kept as it is."""
    if "++" not in text and "#" not in text:
        return text
    return re.sub(_WITH_SYMBOL, _spelled, text)


def _spelled(found: re.Match[str]) -> str:
    name, word = found[1], found[1].lower() + _SYMBOLS[found[2]]
    return f"{word} " if len(name) == 1 else f"{name} {word} "


def inner_words(word: str) -> list[str]:
    """The words inside `parseHTTPHeader`, or none if it is one word."""
    if word.islower() or word.istitle() or not word.isascii() or not re.search(_HUMP, word):
        return []
    return re.findall(_PART, word)


def with_inner_words(text: str) -> str:
    """The text with the words inside each identifier written out after it."""
    if not re.search(_LATER_CAPITAL, text):
        return text
    return re.sub(_WITH_A_LATER_CAPITAL, lambda word: " ".join([word[0], *inner_words(word[0])]), text)
