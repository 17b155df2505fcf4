"""What a question asks for: its words, what its shorthand stands for, and its days."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from vault_memory.decode import mentions_in
from vault_memory.entries import Entry
from vault_memory.language.periods import Period, find_period
from vault_memory.language.words import UNSPACED, fold, is_unspaced, key_of, one_line, tokenizer
from vault_memory.lexicon import Lexicon
from vault_memory.mentions import Matcher

MOST_PHRASES = 64
_MOST_NAMES = 6  # for one entry
_LONGEST_SYNONYM = 5  # words; a longer meaning is an explanation, which no note would repeat
_FILLERS = frozenset(
    """a an the i me my you your he him his she her it its we us our they them their this that these those who whom
    whose which what when where why how is are was were be been being am do does did has have had having can
    could would should will shall might of to in on at for from with by about as into and or but if so than then
    there any some s t d ll re ve m""".split()  # noqa: SIM905
)


@dataclass
class Query:
    phrases: list[str]  # a passage should have any of these
    text: str  # for the embedding model, with shorthand spelled out
    period: Period | None
    when: str  # the period as typed, which a passage may also spell out


def understand(question: str, lexicons: Sequence[Lexicon], today: date) -> Query:
    period = find_period(question, today)
    when = question[period.start : period.end] if period else ""
    text = question.replace(when, " ", 1) if when else question
    phrases = _phrases(text, keep_fillers=not period)
    for mention in reversed(mentions_in(text, Matcher(lexicons))):
        if len(mention.best) == 1:
            typed, entry = text[mention.start : mention.end], mention.best[0].entry
            names = [name for name in _names(entry) if key_of(name) != key_of(typed)]
            phrases += [typed, *names]
            if names and entry.kind != "note":
                text = f"{text[: mention.end]} ({names[0]}){text[mention.end :]}"
    return Query(list(dict.fromkeys(map(fold, phrases)))[:MOST_PHRASES], one_line(text), period, when)


def _names(entry: Entry) -> list[str]:
    """What else notes may call it, the most telling first."""
    names = [entry.name, *entry.aliases]
    if entry.kind == "term":
        meaning = re.split(r"[;:,(—–]|\.\s| - ", entry.meaning)[0].strip(" .")
        names[:0] = [meaning] if 0 < len(meaning.split()) <= _LONGEST_SYNONYM else []
    return names[:_MOST_NAMES]


def _phrases(text: str, *, keep_fillers: bool) -> list[str]:
    """Each word, and as phrases: neighbouring words, `DEC-0054`, and pairs of characters where there are no spaces."""
    text = fold(text)
    words = [word for word in tokenizer(text).findall(text) if word[0].isalnum() and not is_unspaced(word)]
    telling = [word for word in words if word not in _FILLERS]
    pairs = [f"{one} {other}" for one, other in pairwise(words) if one not in _FILLERS and other not in _FILLERS]
    runs = [] if text.isascii() else re.findall(f"[{UNSPACED}]+", text)
    unspaced = [run[at : at + 2] for run in runs for at in range(max(len(run) - 1, 1))]
    return [*telling, *unspaced, *pairs] or (words if keep_fillers else [])
