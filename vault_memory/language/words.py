"""Words as we compare them: without case, accents or width, and one character at a time in scripts without spaces."""

from __future__ import annotations

import os
import re
import unicodedata
from functools import cache, lru_cache

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uff66-\uff9d"
KIN = ("mom", "mum", "dad", "mama", "papa", "grandma", "grandpa")  # words that people use as names
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"  # letters in all but name
_FEW_LOOK_UPS = 500  # in the word lists; past these, sets pay
_SYMBOL = r"[^\w\s-]"
_ASCII_TOKEN = rf"[a-zA-Z0-9]+|{_SYMBOL}"
_TOKEN = rf"[{UNSPACED}][\u3099\u309a\uff9e\uff9f]?|(?:[^\W_{UNSPACED}]|[{_MARKS}])+|(?![\u2010-\u2013\ufe0f]){_SYMBOL}"
_PLAIN_LETTERS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđıħ’‘ʼ", "oldih'''") | {ord("œ"): "oe"}


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS))


def tokenizer(text: str) -> re.Pattern[str]:
    """Words and single symbols; spaces, hyphens and underscores only separate. Wide classes compile slowly."""
    return re.compile(_ASCII_TOKEN if text.isascii() else _TOKEN)


@lru_cache(maxsize=16384)
def key_of(name: str) -> str:
    """The form in which names are looked up: `#Inês-Duarte` and `ines duarte` have the same key."""
    folded = fold(name)
    if folded.replace(" ", "").isalnum() and (folded.isascii() or max(folded) < UNSPACED[0]):  # as most are
        return " ".join(folded.split())
    folded = folded.strip(" \t\n\"'“”„«»「」『』【】《》`*").rstrip(".:")
    if folded[:1] in "#@" and folded[1:2].isalpha():
        folded = folded[1:]
    return " ".join(tokenizer(folded).findall(folded))


def is_unspaced(text: str) -> bool:
    return not text.isascii() and re.match(f"[{UNSPACED}]", text) is not None


def is_in_another_script(text: str) -> bool:
    """Than Latin, by its highest character: from Greek up to the letters of Vietnamese, or from Japanese on."""
    return not text.isascii() and ("\u0370" <= max(text) < "\u1e00" or max(text) >= "\u3040")


def one_line(text: str, limit: int = 0) -> str:
    """Text that is safe to show on one line of a terminal or a prompt."""
    line = " ".join(text.split())
    if not line.isprintable():
        line = "".join(char for char in line if unicodedata.category(char) not in ("Cc", "Cs"))
    return line[: limit - 1].rstrip() + "…" if 0 < limit < len(line) else line


def data_file(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), "data", name), encoding="utf-8") as file:
        return file.read()


@cache
def _word_list(name: str) -> str:
    """One text to search, since building a set takes longer than the hook's few look-ups."""
    lines = data_file(f"{name}.txt").splitlines()
    return f" {' '.join(line for line in lines if not line.startswith('#'))} "


@cache
def _word_set(lists: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for name in lists for word in _word_list(name).split())


@lru_cache(maxsize=16384)
def listed(word: str, *lists: str) -> bool:
    """Whether a word is in one of the lists in data/: common, names, acronyms, trade, words, things."""
    folded = fold(word)
    if listed.cache_info().misses > _FEW_LOOK_UPS:
        return folded in _word_set(lists)
    return bool(folded) and " " not in folded and any(f" {folded} " in _word_list(name) for name in lists)


def without_name(meaning: str, name: str) -> str:
    """“purchasing”, of “Bodil Lind, purchasing”."""
    rest = meaning.removeprefix(f"Also {name}" if meaning.startswith(f"Also {name}") else name)
    if rest == meaning or rest[:1].isalnum() or (rest.strip() and rest.lstrip()[0] not in ",—–-:(，（"):
        return meaning
    rest = rest.lstrip(" ,—–-:，")
    bracketed = re.fullmatch(r"[(（]([^()（）]*)[)）]", rest)
    return bracketed[1] if bracketed else rest


def before_copying(file: str) -> str:
    """`Ann.md`, of a name that iCloud, Drive, OneDrive or a file manager may have given to a copy of it."""
    return re.sub(r"(?: \d| \(\d\)| copy| - Copy|-(?:DESKTOP|LAPTOP)-\w+)\.md$", ".md", file)
