"""What stands around a word in running text."""

import re
from itertools import takewhile

from vault_memory.language.words import is_unspaced, listed

# Words after which a name is expected: first those that leave no doubt, even before a small letter.
ADDRESSING = ("ask", "ping", "tell", "remind")
CUES = (*ADDRESSING, "cc", "email", "dm", "thank", "invite")

# The syllables that open a Korean particle or ending, which is written onto its word.
_ENDINGS = "이가은는을를의에와과도만로으랑한께님씨부까처보하했해할합라야요다입인들나고서엔밖마뿐중별용된되됐였예"

_SHOUT = 20  # characters on either side that are all in capitals
_CODE_BLOCK = r"(?ms)^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|```.*?(?:```|$)"
_CHUNK = r"[!#-&*+./0-9:=?@A-Z\\_a-z~-]+"


def without_code(text: str) -> str:
    """The text with its code blocks blanked, so that offsets and line numbers hold."""
    return re.sub(_CODE_BLOCK, lambda code: re.sub(".", " ", code[0]), text) if "```" in text or "~~~" in text else text


def whole_around(text: str, start: int, end: int) -> tuple[int, int]:
    """A span, widened to the URL, path, identifier or handle that it is only a part of."""
    if not text[start - 1 : start].strip() and not text[end : end + 2].lstrip(".,?!")[:1].strip():
        return start, end
    left, right = _attached_before(text, start), _attached_after(text, end)
    is_a_part = (left or right) and _is_one_token(left, text[start:end], right)
    return (start - len(left), end + len(right)) if is_a_part else (start, end)


def _attached_before(text: str, start: int) -> str:
    before = re.match(_CHUNK, text[max(start - 200, 0) : start][::-1])
    if not before:
        return ""
    is_a_flag = before[0] == "--" and not text[: start - 2][-1:].strip()
    return "--" if is_a_flag else before[0][::-1].lstrip("*_:.!?=+&-")


def _attached_after(text: str, end: int) -> str:
    after = re.match(_CHUNK, text[end : end + 200])
    return after[0].rstrip("*_:.!?=&~-") if after else ""


def _is_one_token(left: str, word: str, right: str) -> bool:
    chunk, around = left + word + right, f"{left}\0{right}"
    if re.search(r"(^|\.\.|[!?])\0($|\.\.|[!?])", around):  # sentences run together
        return False
    if any(mark in around for mark in "_\\@#$=") or "://" in chunk or re.search(r"\w\.\w", chunk):
        return True
    return ("/" in around and _is_a_path(chunk)) or (
        "-" in around and (word.islower() or bool(re.match(r"-\d", right)))
    )


def _is_a_path(chunk: str) -> bool:
    """`src/cal`, but not `Todd/Ana`."""
    return chunk.islower() or chunk[0] in "/.~" or chunk[-1] == "/" or chunk.count("/") > 2


def opens_sentence(text: str, start: int) -> bool:
    before = text[max(start - 20, 0) : start].rstrip(" \t\"'“‘(*_-•>#[]").removesuffix("[x")
    return not before.strip(" \t-") or before[-1] in ".!?\n。"


def word_before(text: str, start: int) -> str:
    words = text[max(start - 30, 0) : start].rsplit(" ", 2)
    return words[-2].rpartition("\n")[2] if len(words) > 1 and not words[-1] else ""


def word_after(text: str, end: int) -> str:
    return "".join(takewhile(str.isalpha, text[end + 1 : end + 30])) if text[end : end + 1] == " " else ""


def is_shouted(text: str, start: int, end: int) -> bool:
    """Whether a word stands among everyday words in capitals, as in FIX IT NOW."""
    neighbours = [word_before(text, start), word_after(text, end)]
    around = text[max(start - _SHOUT, 0) : end + _SHOUT]
    neighbours += re.findall(r"[A-Z]{3,}", around) if around.isupper() else []
    return any(len(word) > 1 and word.isupper() and listed(word, "common", "words") for word in neighbours)


def is_fragment(text: str, start: int, end: int) -> bool:
    """The don of "don't", the ll of "we'll", or a short part of a longer word in an East Asian script."""
    if is_unspaced(text[start]):
        return _is_within_a_word(text[start - 1 : start], text[start:end], text[end : end + 1])
    if text[end : end + 2].lower() in ("'t", "’t") or text[start - 1 : end] in ("'S", "'T"):
        return True
    follows_an_apostrophe = start > 1 and text[start - 1] in "'’" and text[start - 2].isalpha()
    return follows_an_apostrophe and end - start <= 2 and not text[start:end].isupper()


def _is_within_a_word(before: str, word: str, after: str) -> bool:
    if len(word) == 1:
        return is_unspaced(before) or is_unspaced(after)
    if len(word) == 2 and _is_katakana(word[0]):
        return _is_katakana(before) or _is_katakana(after)
    if len(word) == 2 and _is_hangul(word[0]):
        return _is_hangul(before) or (_is_hangul(after) and after not in _ENDINGS)
    return False


def _is_katakana(char: str) -> bool:
    return "ァ" <= char <= "ヺ" or char == "ー"


def _is_hangul(char: str) -> bool:
    return "가" <= char <= "힣"
