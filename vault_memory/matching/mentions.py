"""The one matcher: where running text names an entry. Decoding, the hook, sightings and search all use it."""

from __future__ import annotations

import re

from vault_memory.language.words import fold, key_of, tokenizer
from vault_memory.matching.meant import is_meant
from vault_memory.matching.surroundings import is_fragment, whole_around, without_code
from vault_memory.model import CUED, DERIVED, NEVER, OUTRIGHT, OWN_WORK
from vault_memory.resolve import Hit, base_forms, choose, find, linked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from vault_memory.entries.lexicon import Lexicon

_WIKILINK = r"\[\[(?P<target>[^\[\]\n|]{1,200})(?:\|(?P<text>[^\[\]\n]{0,200}))?\]\]"
_MARKDOWN_LINK = r"\[(?P<text>[^\[\]\n]{0,200})\]\(<?(?P<target>[^():<>\n]{1,200}\.md)(?:#[^()\n]{0,200})?>?\)"


class Mention:
    __slots__ = ("best", "by_context", "end", "shadowed", "start")

    def __init__(self, start: int, end: int, hits: list[Hit]) -> None:
        self.start, self.end = start, end
        self.best, self.shadowed = choose(hits)
        self.by_context = False


class Matcher:
    def __init__(self, lexicons: Sequence[Lexicon], *, notes: bool = True) -> None:
        """Without `notes`, only people, projects and terms are found, also within the title of a note."""
        self.lexicons, self._notes = lexicons, notes
        self._probes: dict[str, tuple[bool, bool]] = {}
        self._dead_ends: set[str] = set()  # words that open no key, which is most words
        self._wants_own_work = False  # whether the last scan passed over a name for lack of that

    def mentions(self, text: str) -> list[Mention]:
        """Longest match first, whole words only."""
        text, self._wants_own_work = without_code(text), False
        found = self._scan(text, own_work=False)
        is_own_work = any(m.best[0].entry.kind in ("person", "project") and not m.best[0].needs for m in found)
        return self._scan(text, own_work=True) if is_own_work and self._wants_own_work else found

    def _scan(self, text: str, *, own_work: bool) -> list[Mention]:
        links = _links(text)
        tokens = list(tokenizer(text).finditer(text))
        found: list[Mention] = []
        taken = 0
        for at, token in enumerate(tokens):
            link = links.get(token.start())
            if token.start() < taken or (token[0] in self._dead_ends and not link):
                continue
            if mention := self._link(link) if link else self._longest(text, tokens, at, own_work):
                found.append(mention)
                taken = mention.end
            elif link and link[0].startswith("[["):
                taken = link.end()
        return found

    def _probe(self, key: str) -> tuple[bool, bool]:
        """Whether these words may name an entry, and whether more words may."""
        if key not in self._probes:
            names = any(lexicon.entries(form) for form in (key, *base_forms(key)) for lexicon in self.lexicons)
            self._probes[key] = names, any(lexicon.opens_a_key(key) for lexicon in self.lexicons)
        return self._probes[key]

    def _wanted(self, hits: list[Hit]) -> list[Hit]:
        return [hit for hit in hits if self._notes or hit.entry.kind != "note"]

    def _link(self, link: re.Match[str]) -> Mention | None:
        hits = self._wanted(linked(link["target"].replace("%20", " "), self.lexicons))
        if not hits and link["text"] and link[0].startswith("[["):
            hits = self._wanted(find(key_of(link["text"]), link["text"], self.lexicons))
        return Mention(link.start(), link.end(), hits) if hits else None

    def _longest(self, text: str, tokens: list[re.Match[str]], first: int, own_work: bool) -> Mention | None:
        key, spans = fold(tokens[first][0]), []
        for at in range(first, len(tokens)):
            names, goes_on = self._probe(key)
            if names:
                spans.append((key, tokens[at].end()))
            if not goes_on or at + 1 == len(tokens) or not _runs_on(text[tokens[at].end() : tokens[at + 1].start()]):
                break
            key += " " + fold(tokens[at + 1][0])
        if not spans and not goes_on and at == first:
            self._dead_ends.add(tokens[first][0])
        for key, end in reversed(spans):
            if mention := self._mention(text, key, tokens[first].start(), end, own_work):
                return mention
        return None

    def _mention(self, text: str, key: str, start: int, end: int, own_work: bool) -> Mention | None:
        opening = _tag_start(text, start)
        if whole_around(text, opening, end) != (opening, end) or is_fragment(text, start, end):
            return None
        hits = [hit for hit in self._wanted(find(key, text[start:end], self.lexicons)) if hit.strength < OUTRIGHT]
        is_a_tag = opening < start
        meant = [
            h for h in hits if (is_a_tag and _can_be_tagged(h)) or is_meant(h, text, start, end, own_work=own_work)
        ]
        self._wants_own_work |= not meant and any(hit.needs == OWN_WORK for hit in hits)
        return Mention(opening, end, meant) if meant else None


def _links(text: str) -> dict[int, re.Match[str]]:
    """By where they begin."""
    patterns = [
        pattern for pattern, mark in ((_WIKILINK, "[["), (_MARKDOWN_LINK, ".md")) if mark in text and "[" in text
    ]
    return {link.start(): link for pattern in patterns for link in re.finditer(pattern, text)}


def _can_be_tagged(hit: Hit) -> bool:
    """A tag needs no capital. But `@theme` and `#include` are code, whatever a note or a surname is."""
    return hit.entry.kind != "note" and not (hit.needs in (CUED, NEVER) and hit.strength >= DERIVED)


def _tag_start(text: str, start: int) -> int:
    """Where the `#bo`, `@bo` or `#people/bo` begins that a word is the name in. Otherwise, where the word does."""
    if start > 0 and text[start - 1] in "#@" and not text[start - 2 : start - 1].isalnum():
        return start - 1
    nested = text[start - 1 : start] == "/" and re.search(r"(?<!\S)#[\w/-]+$", text[max(start - 60, 0) : start])
    return start - len(nested[0]) if nested else start


def _runs_on(gap: str) -> bool:
    return len(gap) <= 1 or not gap.strip(" \t")
