"""What looks like private shorthand, whether or not the vault knows it. API and Monday do not."""

from __future__ import annotations

import re

from vault_memory.language.words import listed
from vault_memory.mentions import CUES, is_shouted, whole_around, without_code, word_after, word_before

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_WORD = r"`[^`\n]{1,300}`|[#@]?\w+(?:[-&]\w+)*"
_WITH = (
    "sync",
    "check",
    "meet",
    "meeting",
    "met",
    "talk",
    "talked",
    "speak",
    "spoke",
    "chat",
    "call",
    "up",
    "1:1",
    "lunch",
)
_AFTER_A_NAME = ("about", "if", "whether", "that", "when")
_LONGEST_ACRONYM = 6


def shorthand(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and likely kind of each acronym, handle, person and codename."""
    text = without_code(text)
    taken = 0
    for word in re.finditer(_WORD, text):
        start, end = word.span()
        kind = "" if start < taken or word[0][0] == "`" else _kind(text, word)
        if kind and whole_around(text, start, end) == (start, end):
            if kind != "term" and is_name_word(word_after(text, end)):
                end += 1 + len(word_after(text, end))
            taken = end
            yield start, end, kind


def is_name_word(word: str) -> bool:
    return (
        len(word) > 1 and word.istitle() and (listed(word, "names") or not listed(word, "common", "words", "acronyms"))
    )


def _kind(text: str, match: re.Match[str]) -> str:
    word, start, end = match[0], match.start(), match.end()
    if word[0] in "#@":
        parts = word[1:].split("-")
        is_handle = 1 < len(parts) < 4 and word.islower() and all(part.isalpha() for part in parts)
        named = (
            is_handle
            and not listed(parts[0], "common", "acronyms")
            and (listed(parts[0], "names") or not listed(parts[0], "words"))
            and not any(listed(part, "common", "acronyms") for part in parts)
        )
        return "person" if named else ""
    if _is_acronym(word):
        return "" if is_shouted(text, start, end) else "term"
    before = word_before(text, start)
    if not word.replace("-", "").isalpha() or not before:
        return ""
    if before in ("Project", "project", "codename") and is_name_word(word):
        return (
            "project"
            if before != "project" or word_before(text, start - 8) not in ("a", "the", "this", "my", "our")
            else ""
        )
    cued = before.lower() in CUES[:-2] or (before == "with" and word_before(text, start - 5).lower() in _WITH)
    if cued and is_name_word(word):
        return "person"
    typed_small = before.lower() in CUES[:4] and word.islower() and word_after(text, end) in _AFTER_A_NAME
    return (
        "person"
        if typed_small and len(word) < 8 and not listed(word, "common", "words", "acronyms") and not word.endswith("s")
        else ""
    )


def _is_acronym(word: str) -> bool:
    bare = word.removesuffix("s")
    letters = bare.replace("&", "").rstrip("0123456789")
    if not (2 <= len(letters) <= _LONGEST_ACRONYM and letters.isupper() and letters.isalpha() and letters.isascii()):
        return False
    if len(bare) - len(letters) > 1 or any(
        listed(form, "acronyms", "common", "words") for form in (word, bare, letters)
    ):
        return False
    vowels = sum(letter in "AEIOUY" for letter in letters)
    return len(letters) < 5 or vowels < 2  # a long run with vowels is a word in capitals
