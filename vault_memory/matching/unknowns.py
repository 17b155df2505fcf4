"""What looks like private shorthand, whether or not the vault knows it. API and Monday do not."""

from __future__ import annotations

import re

from vault_memory.language.words import listed
from vault_memory.matching.surroundings import (
    ADDRESSING,
    CUES,
    is_shouted,
    whole_around,
    without_code,
    word_after,
    word_before,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_WORD = r"`[^`\n]{1,300}`|[#@]?\w+(?:[-&]\w+)*"
_MEETING = r"(?i)\b(?:sync|check|meet|meeting|met|talk|talked|speak|spoke|chat|call|up|1:1|lunch) with $"
_AFTER_A_NAME = ("about", "if", "whether", "that", "when")
_NOUN = r".*(?:tion|ment|ure|ing|ager|ity|ory|view|line|[^uaio]s)"  # Project Settings is no codename, but Atlas is
_DETERMINERS = ("a", "the", "this", "my", "our")
_LONGEST_ACRONYM = 6
_LONGEST_SMALL_NAME = 7


def shorthand(text: str, *, own_work: bool) -> Iterator[tuple[int, int, str]]:
    """The start, end and likely kind of each acronym, handle, person and codename.

    In text about the user's own work, an acronym from some trade is more likely their own than that trade's.
    """
    text = without_code(text)
    taken = 0
    before = ""
    for word in re.finditer(_WORD, text):
        is_plain = word[0].islower() and word[0].isalpha() and before not in CUES
        before = word[0].lower()
        if is_plain:
            continue
        start, end = word.span()
        kind = "" if start < taken or word[0][0] == "`" else _kind(text, word, own_work)
        if kind and whole_around(text, start, end) == (start, end):
            if kind != "term" and is_name_word(word_after(text, end)):
                end += 1 + len(word_after(text, end))
            taken = end
            yield start, end, kind


def is_name_word(word: str) -> bool:
    is_capitalised = len(word) > 1 and (word.istitle() or (word[:2] in ("Mc", "De", "Di") and word[2:].istitle()))
    return is_capitalised and (listed(word, "names") or not listed(word, "common", "words", "acronyms", "things"))


def _kind(text: str, match: re.Match[str], own_work: bool) -> str:
    """What a word is shorthand for, by its looks and the word before it; nothing if it is none."""
    word, (start, end) = match[0], match.span()
    if word[0] in "#@":
        return "person" if _is_handle(word[1:]) else ""
    if _is_acronym(word, own_work):
        return "" if is_shouted(text, start, end) or _is_masked(text, start) else "term"
    before = word_before(text, start)
    if not word.replace("-", "").isalpha() or not before:
        return ""
    if before in ("Project", "project", "codename"):
        return "project" if _is_a_codename(text, word, start) else ""
    return "person" if _is_someone(text, word, start) else ""


def _is_masked(text: str, start: int) -> bool:
    """The end of a key whose other characters are hidden, as in `****HTW7`."""
    return re.search(r"(?:[*•]{4}|\.{3}|…)$", text[max(start - 4, 0) : start]) is not None


def _is_a_codename(text: str, word: str, start: int) -> bool:
    is_generic = word_before(text, start) == "project" and word_before(text, start - 8) in _DETERMINERS
    return is_name_word(word) and not is_generic and not re.fullmatch(_NOUN, word)


def _is_someone(text: str, word: str, start: int) -> bool:
    before = word_before(text, start)
    if word.islower():
        between_cues = before.lower() in ADDRESSING and word_after(text, start + len(word)) in _AFTER_A_NAME
        is_short = len(word) <= _LONGEST_SMALL_NAME and not word.endswith("s")
        return between_cues and is_short and not listed(word, "common", "words", "acronyms", "things")
    is_cued = before.lower() in CUES or (before == "with" and re.search(_MEETING, text[max(start - 20, 0) : start]))
    return bool(is_cued) and is_name_word(word)


def _is_handle(tag: str) -> bool:
    """`mira-oak` rather than `code-review`."""
    parts = tag.split("-")
    if not (1 < len(parts) < 4 and tag.islower() and all(part.isalpha() for part in parts)):
        return False
    return is_name_word(parts[0].title()) and (listed(parts[-1], "names") or not listed(parts[-1], "common", "words"))


def _is_acronym(word: str, own_work: bool) -> bool:
    known = ("acronyms", "common", "words") if own_work else ("acronyms", "common", "words", "trade")
    bare = word.removesuffix("s")
    letters = bare.replace("&", "").rstrip("0123456789")
    if not (2 <= len(letters) <= _LONGEST_ACRONYM and letters.isupper() and letters.isalpha() and letters.isascii()):
        return False
    if len(bare) - len(letters) > 1 or any(listed(form, *known) for form in (word, bare, letters)):
        return False
    if len(letters) > 2 and len(set(letters)) == 1:  # a placeholder, a colour or a date format
        return False
    return len(letters) < 4 or not (_is_a_word_in_capitals(letters) or _is_a_slip(letters))


def _is_a_word_in_capitals(letters: str) -> bool:
    """DAMMIT has a word's vowels, and FFMPEG is built on a known acronym."""
    vowels = sum(letter in "AEIOUY" for letter in letters)
    return len(letters) > 4 and (vowels > 1 or listed(letters[:4], "acronyms") or listed(letters[-4:], "acronyms"))


def _is_a_slip(letters: str) -> bool:
    """JSNO, for JSON."""
    swaps = (letters[:at] + letters[at + 1] + letters[at] + letters[at + 2 :] for at in range(len(letters) - 1))
    return any(listed(swapped, "acronyms") for swapped in swaps)
