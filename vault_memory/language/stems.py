"""The words by which two short texts can be seen to be about one thing. On the prompt hook's path."""

import re

from vault_memory.language.identifiers import with_inner_words, with_symbols_spelled
from vault_memory.language.words import UNSPACED, fold

# Words that say nothing of a text's subject: English grammar, and what any request to an agent may have.
_EMPTY = """
a an the i me my you your yourself he him his she her it its we us our they them their this that these those who whom
whose which what when where why how is are was were be been being am do does did done doing have has had having can
could would should will shall may might must cannot of to in on at for from with by about as into onto and or but if so
than then there here any some all each every both either other another such same own no not never always only just also
too very more most much many now still again ever since because while until unless without within through over under
after before out off up down yes ok okay please thanks instead rather don doesn didn isn aren won s t d ll re ve m
let lets want need make made use using used get got go going keep try like one thing way etc
"""
_ENDINGS = ("ations", "ation", "ating", "ated", "ates", "ate", "ings", "ing", "ed", "s")
_SHORTEST_STEM = 3
EMPTY_WORDS = frozenset(_EMPTY.split())


def stem(word: str) -> str:
    """One form for retry, retries and retried. It need be no word."""
    if word.endswith(_ENDINGS) and not word.endswith("ss"):
        word = _without_ending(word)
    while len(word) > _SHORTEST_STEM and word[-1] in "eiy":
        word = word[:-1]
    is_doubled = len(word) > _SHORTEST_STEM and word[-1] == word[-2] and word[-1] in "bdgmnprt"
    return word[:-1] if is_doubled else word


def _without_ending(word: str) -> str:
    for ending in _ENDINGS:
        shortest = _SHORTEST_STEM + 1 if ending.startswith("at") else _SHORTEST_STEM  # update is no form of upd
        if word.endswith(ending) and len(word) - len(ending) >= shortest:
            return word[: -len(ending)]
    return word


def words_of(text: str) -> list[str]:
    """All its words, folded and in order. Where there are no spaces, any two neighbouring characters are one."""
    folded = fold(with_symbols_spelled(with_inner_words(text)))
    if folded.isascii() or max(folded) < "\u0900" or not any(map(_needs_wide_patterns, folded)):
        return re.findall(r"[^\W_]+", folded)
    words = re.findall(rf"(?:[^\W_{UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])+", folded)
    runs = re.findall(f"[{UNSPACED}]+", folded)
    return words + [run[at : at + 2] for run in runs for at in range(len(run) - 1)]


def _needs_wide_patterns(char: str) -> bool:
    """Those take milliseconds to compile, which a dash or an emoji should not cost."""
    return char >= "\u0900" and char.isalpha()


def telling_stems(text: str) -> set[str]:
    """The stems of the words that say what it is about."""
    return {stem(word) for word in words_of(text) if word not in EMPTY_WORDS}
