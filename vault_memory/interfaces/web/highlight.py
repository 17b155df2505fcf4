"""Marking the words of a query in what is shown, in any of their forms."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from vault_memory.interfaces.web.snapshot import Snapshot
from vault_memory.language.stems import stem
from vault_memory.language.words import fold, one_line, tokenizer
from vault_memory.recall.query import understand
from vault_memory.recall.search import MAX_QUERY

_TEXT = re.compile(r"(?<![^>])[^<>]+")  # what stands between two tags
_LEAD = 60  # characters that are shown before the first marked word of a long text


class Words:
    def __init__(self, phrases: Iterable[str] = ()) -> None:
        self._by_first: dict[str, list[list[str]]] = defaultdict(list)
        for phrase in phrases:
            if stems := [word for word, _, _ in _stems(phrase)]:
                self._by_first[stems[0]].append(stems)

    def _spans(self, text: str) -> list[tuple[int, int]]:
        """Where the phrases stand, with neighbours joined."""
        folded = fold(text)
        words = _stems(text) if any(first in folded for first in self._by_first) else []  # a stem opens its word
        spans: list[tuple[int, int]] = []
        for at, (first, start, _) in enumerate(words):
            for phrase in self._by_first.get(first, ()):
                if [word for word, _, _ in words[at : at + len(phrase)]] == phrase:
                    spans.append((start, words[at + len(phrase) - 1][2]))
        joined = spans[:1]
        for start, end in spans[1:]:
            if start <= joined[-1][1] or text[joined[-1][1] : start] == " ":
                joined[-1] = joined[-1][0], max(end, joined[-1][1])
            else:
                joined.append((start, end))
        return joined

    def are_in(self, text: str) -> bool:
        return any(map(self._spans, text.splitlines()))

    def in_text(self, text: str) -> Markup:
        pieces, at = [], 0
        for start, end in self._spans(text):
            pieces += [escape(text[at:start]), Markup('<mark class="word">{}</mark>').format(text[start:end])]
            at = end
        return Markup().join([*pieces, text[at:]])

    def in_html(self, rendered: Markup) -> Markup:
        """For HTML of our own making, in which every < opens a tag."""
        return Markup(_TEXT.sub(self._marked, str(rendered)))

    def _marked(self, found: re.Match[str]) -> str:
        return self.in_text(text) if self._spans(text := html.unescape(found[0])) else found[0]

    def excerpt(self, text: str, length: int) -> str:
        """The text, or as much of it as fits from shortly before its first marked word."""
        first = next((start for start, _ in self._spans(text)), 0) if len(text) > length else 0
        if first > length - _LEAD:
            text = "…" + text[text.find(" ", first - _LEAD, first) + 1 or first - _LEAD :]
        return text if len(text) <= length else one_line(text, length)


def _stems(text: str) -> list[tuple[str, int, int]]:
    return [(_stem(word[0]), *word.span()) for word in tokenizer(text).finditer(text) if word[0][0].isalnum()]


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    return stem(fold(word))


def for_query(query: str, vaults: list[Snapshot]) -> Words:
    """Its telling words, and the other names of the entries that it mentions."""
    if not query.strip():
        return Words()
    lexicons = [now.survey.lexicon for now in vaults]
    return Words(understand(one_line(query[:MAX_QUERY]), lexicons, vaults[0].today).phrases)
