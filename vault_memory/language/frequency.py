"""How common a word is in its language, by wordfreq. Too slow to load for a prompt, so the index keeps the answers."""

import os
import string
from functools import cache, lru_cache
from itertools import repeat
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
_MARKED = {
    marker.encode(): [language for language, markers in _MARKERS.items() if f" {marker} " in f" {markers} "]
    for marker in " ".join(_MARKERS.values()).split()
}
_PUNCTUATION = string.punctuation.replace(".", "").replace("/", "").encode()
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_FORMAT = {"format": "cB", "version": 1}


@lru_cache(maxsize=1)  # a note's names and its links both ask
def language_of(text: str) -> str:
    """The code of the language that a text is mostly in. English, unless another has clearly more markers.

    A full stop parts no words here, so that the `.com` of a few addresses does not make a text Portuguese.
    """
    counts = dict.fromkeys(_MARKERS, 0)
    words = text[:_SAMPLE].lower().encode(errors="replace").translate(_TO_SPACES).split()
    for marker in filter(_MARKED.__contains__, words):
        for language in _MARKED[marker]:
            counts[language] += 1
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= _FEWEST_MARKERS else "en"


def zipf(word: str, language: str = "en") -> float:
    """A word's frequency on the Zipf scale: 3 is once in a million words, 6 once in a thousand, and 0 is unlisted."""
    frequency = _frequencies(language).get(word.casefold())
    return log10(frequency) + 9 if frequency else 0.0


def is_one_in_a_million(word: str, language: str) -> bool:
    """Whether it has 3 or more on the Zipf scale. The list of those loads in a tenth of the time."""
    return word.casefold() in _frequencies(language, "small")


def words_from(lowest: float) -> list[str]:
    """The English words that are at least this frequent."""
    return [word for word, frequency in _frequencies("en").items() if frequency >= 10 ** (lowest - 9)]


@cache
def _frequencies(language: str, size: str = "large") -> dict[str, float]:
    frequencies: dict[str, float] = {}
    for centibels, words in enumerate(_bins(language, size)):
        frequencies.update(zip(words, repeat(10 ** (-centibels / 100))))
    return frequencies


def _bins(language: str, wanted: str) -> list[list[str]]:
    """wordfreq's list, from the commonest words down. Importing wordfreq takes thrice as long as reading its file."""
    import gzip
    from importlib.util import find_spec

    import msgpack  # type: ignore[import-untyped]

    folder = os.path.dirname(getattr(find_spec("wordfreq"), "origin", ""))
    for size in (wanted, "small"):
        if os.path.exists(path := os.path.join(folder, "data", f"{size}_{language}.msgpack.gz")):
            with open(path, "rb") as file:
                header, *bins = msgpack.unpackb(gzip.decompress(file.read()))
            if header == _FORMAT:
                return list(bins)
    from wordfreq import get_frequency_list

    return get_frequency_list(language, "best" if wanted == "large" else wanted)
