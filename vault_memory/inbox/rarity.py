"""Whether a word is an ordinary one in the languages that some notes are written in."""

from collections import Counter

from vault_memory.inbox.prose import Line
from vault_memory.language.frequency import language_of, zipf

ORDINARY = 3.0  # on the Zipf scale: once in a million words
_ORDINARY_SHORT_PART = 4.5  # any three letters are a rare word of some kind
_SAMPLES = 40  # stretches of the notes whose language is told
_MOST_SENTENCES = 5_000  # that are searched for a second language
_LINES_IN_A_SAMPLE = 25
_SHORTEST_SAMPLED_LINE = 30  # characters
_SMALLEST_SHARE = 0.15  # of the samples, for a language to count
_SHORTEST_PART = 4  # letters of a stem, or of a compound's part
_LONGEST_ENDING = 4
_NATIVE_LEAD = 0.7  # how much more frequent a word is in its own language than in English; a name is alike in both
_RAREST_FORM = 1.2  # how far below a word, on the Zipf scale, its plural or tense may be
_ENDINGS = (
    "s",
    "es",
    "d",
    "ed",
    "ing",
    "ings",
    "er",
    "ers",
    "ly",
    "able",
    "ability",
    "ness",
    "ish",
    "less",
    "ful",
    "y",
)
_WORD_ENDINGS = (  # which a coined name seldom has
    *("ed", "ing", "ies", "ly", "able", "ible", "al", "ic", "ive", "ous", "ary", "ory"),
    *("ion", "ions", "ity", "ism", "ist", "ment", "ness", "ance", "ence", "ize", "ise", "ate"),
)
_NOUN_ENDINGS = ("tion", "sion", "ity", "ism", "ment", "ness")
_PREFIXES = ("un", "re", "de", "pre", "non", "sub", "mis", "co")


def _second_language(sentences: list[str]) -> str:
    """The language of the short words that are not common in English; English, if they have none."""
    words = Counter(" ".join(sentences).split())
    short = (
        word for word, _ in words.most_common() if len(word) <= _SHORTEST_PART and word.isalpha() and word.islower()
    )
    return language_of(" ".join(word for word in short if zipf(word) < _ORDINARY_SHORT_PART))


class Rarity:
    """English always counts, since notes in any language borrow from it."""

    def __init__(self, lines: list[Line]) -> None:
        sentences = [line.text for line in lines if len(line.text) >= _SHORTEST_SAMPLED_LINE and not line.is_property]
        step = max(_LINES_IN_A_SAMPLE, len(sentences) // _SAMPLES)
        samples = [" ".join(sentences[at : at + _LINES_IN_A_SAMPLE]) for at in range(0, len(sentences), step)]
        told = Counter(map(language_of, samples))
        self.languages = {"en"} | {code for code, times in told.items() if times >= _SMALLEST_SHARE * len(samples)}
        self.is_english = self.languages == {"en"}
        self._quoted = _second_language(sentences[:: len(sentences) // _MOST_SENTENCES + 1])

    def is_quoted_from_another_language(self, word: str) -> bool:
        """Whether it is a word of a language that the notes only have scraps of, such as the subjects of mail."""
        if self._quoted in self.languages or len(word) <= _SHORTEST_PART:
            return False
        return zipf(word, self._quoted) > max(zipf(word), _NATIVE_LEAD) + _NATIVE_LEAD

    def zipf(self, word: str) -> float:
        """Its frequency in the language that has it most."""
        if self.is_english:
            return zipf(word)
        return max(zipf(word, language) for language in self.languages)

    def is_built_of_ordinary_words(self, word: str) -> bool:
        """Whether a rare word is only a form of an ordinary one (reran, unlinked), or two joined (Hafenmeister)."""
        word = word.lower()
        if self._is_a_form(word):
            return True
        cuts = range(_SHORTEST_PART - 1, len(word) - _SHORTEST_PART + 2)
        return any(self._is_a_part(word[:cut]) and self._is_a_part(word[cut:]) for cut in cuts)

    def _is_a_part(self, part: str) -> bool:
        return self._is_a_word(part) or (len(part) >= _SHORTEST_PART and self._is_a_form(part))

    def _is_a_word(self, letters: str) -> bool:
        return self.zipf(letters) >= (ORDINARY if len(letters) >= _SHORTEST_PART else _ORDINARY_SHORT_PART)

    def _is_a_form(self, word: str) -> bool:
        rests = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
        if any(len(rest) >= _SHORTEST_PART - 1 and self._is_a_word(rest) for rest in rests):
            return True
        stems = [stem for whole in (word, *rests) for stem in self._stems(whole)]
        return any(len(stem) >= _SHORTEST_PART and self.zipf(stem) >= ORDINARY for stem in stems)

    def _stems(self, word: str) -> list[str]:
        if not self.is_english:
            return [word[:-size] for size in range(1, _LONGEST_ENDING) if size * 3 <= len(word)]
        stems = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
        return [*stems, *(f"{stem}e" for stem in stems), *(f"{stem[:-1]}y" for stem in stems if stem.endswith("i"))]

    def has_relatives(self, word: str) -> bool:
        """Whether the language has it or another form of it, however rarely: upsells, of upsell."""
        if any(self.zipf(stem) for stem in self._stems(word) if len(stem) >= _SHORTEST_PART):
            return True
        return self.zipf(word) > 0 and (word.endswith(_WORD_ENDINGS) or not self.is_english or self.has_forms(word))

    def is_a_rare_noun(self, word: str) -> bool:
        """Whether a rare word with a capital is just a word. German gives every noun one, and joins them freely."""
        if self.zipf(word) > zipf(word) + _NATIVE_LEAD:
            return True
        if "de" in self.languages:
            return self.is_built_of_ordinary_words(word)
        if word.lower().endswith("ing") and self._is_a_form(word.lower()):
            return True
        return self.zipf(word) > 0 and (self._is_a_form(word.lower()) or word.endswith(_NOUN_ENDINGS))

    def has_forms(self, word: str) -> bool:
        """Whether English inflects it, as it does a real word (nap: naps, napping) and not a clipped one (cal)."""
        doubled = word + word[-1]
        stems = [word.removesuffix("e"), *([doubled] if zipf(doubled) < zipf(word) else [])]  # "called" is call's
        forms = [f"{word}s", f"{word[:-1]}ies" if word.endswith("y") else f"{word}es"]
        forms += [stem + ending for stem in stems for ending in ("ed", "ing")]
        return any(zipf(form) >= zipf(word) - _RAREST_FORM for form in forms)

    def is_understood(self, text: str) -> bool:
        """Whether most of a line's small words are ordinary. If not, it is code, or in a language that we lack."""
        words = [word for word in text.split() if word.isalpha() and word.islower()]
        return sum(self.zipf(word) >= ORDINARY for word in words) * 2 >= len(words)
