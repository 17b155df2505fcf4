"""The one matcher: where running text names an entry. Decoding, the hook, sightings and search all use it."""

from __future__ import annotations

import re
from itertools import takewhile

from vault_memory.language.words import fold, is_unspaced, key_of, listed, tokenizer
from vault_memory.model import HINTED, OUTRIGHT
from vault_memory.resolve import Hit, base_forms, choose, find, link_target

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from vault_memory.entries.lexicon import Lexicon

# Words after which a name is expected.
CUES = ("ask", "ping", "tell", "remind", "cc", "email", "dm", "thank", "invite")

# The syllables that open a Korean particle or ending, which is written onto its word.
_ENDINGS = "이가은는을를의에와과도만로으랑한께님씨부까처보하했해할합라야요다입인들나고서엔밖마뿐중별용된되됐였예"

_UNITS = ("ms", "sec", "min", "hr", "hrs", "mm", "cm", "km", "mg", "kg", "ml", "kb", "mb", "gb", "tb")
_CODE_BLOCK = r"(?ms)^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|```.*?(?:```|$)"
_CHUNK = r"[!#-&*+./0-9:=?@A-Z\\_a-z~-]+"
_LINK = r"\[\[[^\[\]\n]{1,200}\]\]"


class Mention:
    __slots__ = ("best", "by_context", "end", "shadowed", "start")

    def __init__(self, start: int, end: int, hits: list[Hit]) -> None:
        self.start, self.end = start, end
        self.best, self.shadowed = choose(hits)
        self.by_context = False


def without_code(text: str) -> str:
    """The text with its code blocks blanked, so that offsets and line numbers hold."""
    return re.sub(_CODE_BLOCK, lambda code: re.sub(".", " ", code[0]), text) if "```" in text or "~~~" in text else text


def whole_around(text: str, start: int, end: int) -> tuple[int, int]:
    """A span, widened to the URL, path, identifier or handle that it is only a part of."""
    if not text[start - 1 : start].strip() and not text[end : end + 2].lstrip(".,?!")[:1].strip():
        return start, end
    before = re.match(_CHUNK, text[max(start - 200, 0) : start][::-1])
    after = re.match(_CHUNK, text[end : end + 200])
    left = before[0][::-1].lstrip("*_:.!?=+&-") if before else ""
    if before and before[0].startswith("--") and len(before[0]) == 2 and not text[: start - 2][-1:].strip():
        left = "--"
    right = after[0].rstrip("*_:.!?=&~-") if after else ""
    chunk = left + text[start:end] + right
    around = f"{left}\0{right}"
    if not (left or right) or re.search(r"(^|\.\.|[!?])\0($|\.\.|[!?])", around):
        return start, end
    technical = any(mark in around for mark in "_\\@#$=") or "://" in chunk or re.search(r"\w\.\w", chunk)
    path = "/" in around and (chunk.islower() or chunk[0] in "/.~" or chunk[-1] == "/" or chunk.count("/") > 2)
    compound = "-" in around and (text[start:end].islower() or re.match(r"-\d", right))
    return (start - len(left), end + len(right)) if technical or path or compound else (start, end)


def opens_sentence(text: str, start: int) -> bool:
    before = text[max(start - 20, 0) : start].rstrip(" \t\"'“‘(*_-•>#[]").removesuffix("[x")
    return not before.strip(" \t-") or before[-1] in ".!?\n。"


def word_before(text: str, start: int) -> str:
    words = text[max(start - 30, 0) : start].rsplit(" ", 2)
    return words[-2].rpartition("\n")[2] if len(words) > 1 and not words[-1] else ""


def word_after(text: str, end: int) -> str:
    return "".join(takewhile(str.isalpha, text[end + 1 : end + 30])) if text[end : end + 1] == " " else ""


class Matcher:
    def __init__(self, lexicons: Sequence[Lexicon]) -> None:
        self.lexicons = lexicons
        self._probes: dict[str, tuple[bool, bool]] = {}
        self._dead_ends: set[str] = set()  # words that open no key, which is most words

    def mentions(self, text: str) -> list[Mention]:
        """Longest match first, whole words only."""
        text = without_code(text)
        links = {link.start(): link for link in re.finditer(_LINK, text)} if "[[" in text else {}
        tokens = list(tokenizer(text).finditer(text))
        found: list[Mention] = []
        taken = 0
        for at, token in enumerate(tokens):
            if token.start() < taken:
                continue
            if token[0] in self._dead_ends and not links:
                continue
            if link := links.get(token.start()):
                taken = link.end()
                mention = self._link(link)
            else:
                mention = self._longest(text, tokens, at)
            if mention:
                found.append(mention)
                taken = mention.end
        return found

    def _probe(self, key: str) -> tuple[bool, bool]:
        """Whether these words may name an entry, and whether more words may."""
        if key not in self._probes:
            names = any(lexicon.entries(form) for form in (key, *base_forms(key)) for lexicon in self.lexicons)
            self._probes[key] = names, any(lexicon.opens_a_key(key) for lexicon in self.lexicons)
        return self._probes[key]

    def _link(self, link: re.Match[str]) -> Mention | None:
        for name in (link_target(link[0]), link[0][2:-2].partition("|")[2]):
            if hits := find(key_of(name), name, self.lexicons):
                return Mention(link.start(), link.end(), hits)
        return None

    def _longest(self, text: str, tokens: list[re.Match[str]], first: int) -> Mention | None:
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
            if mention := self._mention(text, key, tokens[first].start(), end):
                return mention
        return None

    def _mention(self, text: str, key: str, start: int, end: int) -> Mention | None:
        tagged: int = start > 0 and text[start - 1] in "#@" and not text[start - 2 : start - 1].isalnum()
        if text[start - 1 : start] == "/" and (
            nested := re.search(r"(?<!\S)#[\w/-]+$", text[max(start - 60, 0) : start])
        ):
            tagged = len(nested[0])  # #people/bo-lind
        if whole_around(text, start - tagged, end) != (start - tagged, end) or _is_fragment(text, start, end):
            return None
        hits = find(key, text[start:end], self.lexicons)
        hits = [hit for hit in hits if hit.strength < OUTRIGHT and (tagged or _is_meant(hit, text, start, end))]
        return Mention(start - tagged, end, hits) if hits else None


def _runs_on(gap: str) -> bool:
    return len(gap) <= 1 or not gap.strip(" \t")


def _is_fragment(text: str, start: int, end: int) -> bool:
    """The don of "don't", the ll of "we'll", or a short part of a longer word in an East Asian script."""
    if end - start == 1 and is_unspaced(text[start]):
        return is_unspaced(text[start - 1 : start]) or is_unspaced(text[end : end + 1])
    if end - start == 2 and _is_katakana(text[start]):
        return _is_katakana(text[start - 1 : start]) or _is_katakana(text[end : end + 1])
    if end - start == 2 and _is_hangul(text[start]):
        return _is_hangul(text[start - 1 : start]) or (_is_hangul(text[end : end + 1]) and text[end] not in _ENDINGS)
    if text[end : end + 2].lower() in ("'t", "’t"):
        return True
    return (
        end - start <= 2
        and start > 1
        and text[start - 1] in "'’"
        and text[start - 2].isalpha()
        and not text[start:end].isupper()
    ) or text[start - 1 : end] in ("'S", "'T")


def _is_katakana(char: str) -> bool:
    return "ァ" <= char <= "ヺ" or char == "ー"


def _is_hangul(char: str) -> bool:
    return "가" <= char <= "힣"


def _is_meant(hit: Hit, text: str, start: int, end: int) -> bool:
    """Whether a key that is also an everyday word is meant as the key here."""
    typed, spelling = text[start:end], hit.spelling
    if typed.isdigit():
        return len(typed) > 2
    if not typed.isalpha() or is_unspaced(typed):
        return True
    as_written = typed == spelling or (hit.inflected and typed[: len(spelling)] == spelling)
    if _is_part_of_a_figure(text, start, end, as_written):
        return False
    if len(spelling) == 1 or listed(typed, "common") or listed(spelling, "common"):
        if typed.isupper() and len(typed) > 1:
            return as_written and not is_shouted(text, start, end)
        return (
            as_written
            and typed != "I"
            and not (hit.strength == HINTED and typed.islower())
            and not (typed.istitle() and opens_sentence(text, start))
            and not (hit.inflected and typed.islower() and len(spelling) < 3)
        )
    if hit.entry.kind == "person" and typed.isupper() and (len(typed) < 4 or listed(typed, "acronyms", "trade")):
        return as_written
    if hit.entry.kind == "person" and listed(typed, "names", "words"):
        if word_before(text, start).lower() in CUES[:5]:
            return True
        return not typed.islower() and not (listed(typed, "names") and opens_sentence(text, start))
    if (spelling.isupper() or (hit.inflected and not spelling.islower())) and listed(typed, "words"):
        return as_written
    return as_written or not (hit.strength == HINTED and hit.entry.kind == "term" and spelling.istitle())


def _is_part_of_a_figure(text: str, start: int, end: int, as_written: bool) -> bool:
    """30 ms, 9 AM, 5 May or Jan 5, but not 2 PRs."""
    word = text[start:end].lower()
    is_month, is_unit = word in ("jan", "april", "may", "june", "august"), word in _UNITS and not as_written
    if is_month and text[end : end + 1] == " " and text[end + 1 : end + 2].isdigit():
        return True
    return (is_month or is_unit or word in ("am", "pm")) and word_before(text, start).replace(":", "").isdigit()


def is_shouted(text: str, start: int, end: int) -> bool:
    """Whether a word stands among everyday words in capitals, as in FIX IT NOW."""
    neighbours = (word_before(text, start), word_after(text, end))
    return any(len(word) > 1 and word.isupper() and listed(word, "common", "words") for word in neighbours)
