"""Scoring passages by the words of their part, their own words, their meaning and their day."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, timedelta
from heapq import nlargest
from typing import TYPE_CHECKING

from vault_memory.language.periods import Period
from vault_memory.recall.query import Query
from vault_memory.store.caches.fulltext import PLACE_BITS, Passages

if TYPE_CHECKING:
    from vault_memory.recall.meaning import Similarities

# The weights were chosen on the first three conversations of benchmarks/locomo.py.
PART = 0.6  # the share of the part in a score by words; the passage has the rest
MEANING = 0.5  # the share of meaning in a hybrid score, if some part has all the query's words
NEIGHBOUR = 0.15  # how much the passages before and after one count for it, in words and in meaning
WHOLE = 0.3  # the share of the part in a passage's similarity
KEYWORDS = 0.4  # the share of a query's keywords alone in its embedding; its whole text has the rest
EVERYWHERE = 0.8  # a word that more of the parts have, such as the writer's own name, is no keyword
ON_THE_DAY = 0.5  # what being from the days asked about adds to a score of at most 1
WRITTEN_UP = 7  # days after an event in which a note may still tell of it; such a note gains half as much
RELATED = 0.2  # the least cosine at which a passage without any of the words is a hit
CANDIDATES = 100  # parts whose passages are scored, from words and from meaning each
MORE_CANDIDATES = 3_000  # where one line that years of daily notes repeat has taken most of those places


def rank(
    passages: Passages, query: Query, similar: Similarities | None, within: set[int] | None, *, by_words: bool,
    candidates: int = CANDIDATES,
) -> dict[int, float]:  # fmt: skip
    """Scores from 0 to 1, by passage. `within` holds the only parts that count."""
    timely = _timely(passages, query.period)
    scores = _by_words(passages, query.phrases, timely, within, candidates) if by_words else {}
    if similar and query.words:
        share = 1 - (1 - MEANING) * _coverage(passages, query, scores) ** 2
        scores = _with_meaning(scores, similar, timely, within, share, candidates)
    that_day = [part for part, gain in timely.items() if gain == ON_THE_DAY and (within is None or part in within)]
    if that_day and query.is_vague:  # "what happened yesterday": the day counts for more than any words
        scores = {id: score * ON_THE_DAY / 2 for id, score in scores.items()}
        scores = dict.fromkeys(passages.of_parts(that_day[:CANDIDATES]), 0.0) | scores
    most = 1 + ON_THE_DAY if timely else 1
    return {id: (score + timely.get(id >> PLACE_BITS, 0)) / most for id, score in scores.items()}


def _timely(passages: Passages, period: Period | None) -> dict[int, float]:
    """What each part gains by its day."""
    if not period:
        return {}
    later = min(period.last, date.max - timedelta(WRITTEN_UP)) + timedelta(WRITTEN_UP)
    gains = dict.fromkeys(passages.dated(str(period.last), str(later)), ON_THE_DAY / 2)
    return gains | dict.fromkeys(passages.dated(str(period.first), str(period.last)), ON_THE_DAY)


def _scaled(scores: dict[int, float]) -> dict[int, float]:
    best = max(scores.values(), default=0) or 1
    return {id: score / best for id, score in scores.items()}


def _parts(ids: Iterable[int]) -> set[int]:
    return {id >> PLACE_BITS for id in ids}


def _pools(timely: dict[int, float], within: set[int] | None) -> list[set[int] | None]:
    """Where candidates come from: all parts that count, and those of them from the days asked about."""
    return [within, set(timely) if within is None else within.intersection(timely)] if timely else [within]


def _by_words(
    passages: Passages, phrases: list[str], timely: dict[int, float], within: set[int] | None, candidates: int
) -> dict[int, float]:
    parts: dict[int, float] = {}
    for among in _pools(timely, within):
        parts |= passages.matching_parts(phrases, candidates, among)
    parts = _scaled(parts)
    best = nlargest(candidates, parts, key=lambda part: parts[part] + timely.get(part, 0))
    own = passages.matching_passages(phrases, best)
    own = _scaled({id: score + NEIGHBOUR * (own.get(id - 1, 0) + own.get(id + 1, 0)) for id, score in own.items()})
    own |= {part << PLACE_BITS: 0 for part in set(best) - _parts(own)}  # the words are in its file's name or properties
    return {id: PART * parts[id >> PLACE_BITS] + (1 - PART) * score for id, score in own.items()}


def _coverage(passages: Passages, query: Query, scores: dict[int, float]) -> float:
    """The share of the query's words that the best match by words has. The less that is, the more meaning counts."""
    if not scores:
        return 0
    part = max(scores, key=scores.__getitem__) >> PLACE_BITS
    return sum(passages.has_any(part, [word, *others]) for word, others in query.words.items()) / len(query.words)


def _with_meaning(
    scores: dict[int, float], similar: Similarities, timely: dict[int, float], within: set[int] | None, share: float,
    candidates: int,
) -> dict[int, float]:  # fmt: skip
    near: dict[int, float] = {}
    for among in _pools(timely, within):
        near |= similar.nearest(candidates, among)
    cosines = _scaled(similar.of(scores) | {id: cosine for id, cosine in near.items() if cosine >= RELATED})
    return {id: share * max(cosine, 0) + (1 - share) * scores.get(id, 0) for id, cosine in cosines.items()}
