"""What a question asks for: its words, what its shorthand stands for, and its days."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import pairwise

from vault_memory.entries.entry import Entry
from vault_memory.entries.lexicon import Lexicon
from vault_memory.language.identifiers import inner_words, with_symbols_spelled
from vault_memory.language.periods import Period, find_period
from vault_memory.language.words import UNSPACED, data_file, fold, is_unspaced, key_of, listed, one_line, tokenizer
from vault_memory.matching.decode import mentions_in
from vault_memory.matching.mentions import Matcher

MOST_WORDS = 32
_MOST_NAMES = 6  # for one entry
_LONGEST_SYNONYM = 5  # words; a longer meaning is an explanation, which no note would repeat
_FILLERS = """
    a an the i me my you your he him his she her it its we us our they them their this that these those who whom whose
    which what when where why how is are was were be been being am do does did has have had having can could would
    should will shall might of to in on at for from with by about as into and or but if so than then there any some
    s t d ll re ve m
"""


@dataclass
class Query:
    words: dict[str, list[str]]  # each telling word, and the other ways in which a note may say it
    pairs: list[str]  # neighbouring words, as in `DEC-0054`, which count for more when a note has them together
    text: str  # for the embedding model, with shorthand spelled out
    period: Period | None
    when: str  # the period as typed, which a passage may also spell out

    @property
    def phrases(self) -> list[str]:
        others = (other for others in self.words.values() for other in others)
        return list(dict.fromkeys(filter(None, [*self.words, *others, *self.pairs, self.when])))

    @property
    def keywords(self) -> list[str]:
        """The telling words of `text`."""
        return [word for word in re.findall(r"\w+", self.text) if fold(word) not in _FILLERS.split()][:MOST_WORDS]

    @property
    def is_vague(self) -> bool:
        """As "what happened" is."""
        return all(listed(word, "common") and others == _forms().get(word, []) for word, others in self.words.items())


def understand(question: str, lexicons: Sequence[Lexicon], today: date) -> Query:
    period = find_period(question, today)
    when = question[period.start : period.end] if period else ""
    text = question.replace(when, " ", 1) if when else question
    every, fillers = _words(text), _FILLERS.split()
    telling = [word for word in every if word not in fillers] or ([] if period else every)
    words = {word: list(_forms().get(word, ())) for word in telling[:MOST_WORDS]}
    for identifier in re.findall(r"[A-Za-z0-9]+", text):
        if (inner := inner_words(identifier)) and fold(identifier) in words:
            words[fold(identifier)].append(fold(" ".join(inner)))
    pairs = [" ".join(pair) for pair in pairwise(every) if all(w in words and not is_unspaced(w) for w in pair)]
    spelled_out = _add_other_names(words, text, lexicons)
    return Query(words, pairs[:MOST_WORDS], one_line(spelled_out), period, when)


def _add_other_names(words: dict[str, list[str]], text: str, lexicons: Sequence[Lexicon]) -> str:
    """Give the words of each mention its entry's other names. Returns the text with its shorthand spelled out."""
    for mention in reversed(mentions_in(text, Matcher(lexicons))[:MOST_WORDS]):
        typed = text[mention.start : mention.end]
        names = [name for hit in mention.best[:3] for name in _names(hit.entry) if key_of(name) != key_of(typed)]
        for word in _words(typed):
            words.setdefault(word, []).extend(map(fold, names))
        if names and len(mention.best) == 1:
            text = f"{text[: mention.end]} ({names[0]}){text[mention.end :]}"
    return text


def _words(text: str) -> list[str]:
    """Where there are no spaces, any two neighbouring characters may be a word."""
    text = fold(with_symbols_spelled(text))
    words = [word for word in tokenizer(text).findall(text) if word[0].isalnum() and not is_unspaced(word)]
    runs = [] if text.isascii() else re.findall(f"[{UNSPACED}]+", text)
    return [*words, *(run[at : at + 2] for run in runs for at in range(max(len(run) - 1, 1)))]


@cache
def _forms() -> dict[str, list[str]]:
    lines = (line for line in data_file("forms.txt").splitlines() if not line.startswith("#"))
    groups = [group.split() for line in lines for group in line.split(",")]
    return {word: [other for other in group if other != word] for group in groups for word in group}


def _names(entry: Entry) -> list[str]:
    """What else notes may call it, the most telling first."""
    names = [entry.name, *entry.aliases]
    if entry.kind == "term":
        meaning = re.split(r"[;:,(—–]|\.\s| - ", entry.meaning)[0].strip(" .")
        names[:0] = [meaning] if 0 < len(meaning.split()) <= _LONGEST_SYNONYM else []
    return names[:_MOST_NAMES]
