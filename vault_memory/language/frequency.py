"""How common a word is in its language, by wordfreq. Too slow to load for a prompt, so the index keeps the answers."""

import re
from collections import Counter
from functools import cache
from math import log10

_SAMPLE = 2_000  # characters that tell a text's language
_FEWEST_MARKERS = 3
_MARKERS = {  # frequent words that the other languages here mostly lack
    "en": "the and of with that this for you are was",
    "de": "der die und das ist nicht mit ein eine von",
    "fr": "le les des et est une dans pour qui avec",
    "es": "el los las y una por con para es pero",
    "pt": "não uma os em do ao são com mais foi",
    "it": "il che di per non sono gli della è più",
    "nl": "het een van niet op zijn voor ook maar naar",
    "da": "og ikke af til jeg på med som har er",
    "sv": "och att inte är för till jag på med som",
    "pl": "się nie jest że na w z jak ale oraz",
    "tr": "bir ve bu için ile çok değil olarak daha gibi",
    "ru": "и не что это он как с на в был",
    "uk": "і не що це він як з на та був",
}


def language_of(text: str) -> str:
    """The code of the language that a text is mostly in. English, unless another has clearly more markers."""
    words = Counter(re.findall(r"\w+", text[:_SAMPLE].lower()))
    counts = {language: sum(words[marker] for marker in set(markers.split())) for language, markers in _MARKERS.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= _FEWEST_MARKERS else "en"


def zipf(word: str, language: str = "en") -> float:
    """A word's frequency on the Zipf scale: 3 is once in a million words, 6 once in a thousand, and 0 is unlisted."""
    frequency = _frequencies(language).get(word.casefold())
    return log10(frequency) + 9 if frequency else 0.0


def words_from(lowest: float) -> list[str]:
    """The English words that are at least this frequent."""
    return [word for word, frequency in _frequencies("en").items() if frequency >= 10 ** (lowest - 9)]


@cache
def _frequencies(language: str) -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict(language)
