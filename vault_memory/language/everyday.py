"""Whether a name is also an everyday word, by how often that is written, and what it then needs in running text.

The thresholds are on the Zipf scale. They were chosen on real vaults and prompts, with benchmarks/silence.py.
"""

import re

from vault_memory.language import people
from vault_memory.language.frequency import is_one_in_a_million, words_from, zipf
from vault_memory.language.vocabulary import has
from vault_memory.language.words import is_unspaced, listed
from vault_memory.model import AS_A_NAME, AS_WRITTEN, CAPITAL, CUED, NEVER, OWN_WORK

UNHEARD_OF = 1.5  # below this, a word is someone's own coinage
RARE = 2.2  # markdown, breadcrumbs
KNOWN = 3.0  # fission, posse
WELL_KNOWN = 3.3  # html, hindsight
FAMILIAR = 3.7  # flats, admin
COMMON = 4.4  # travel, website
EVERYWHERE = 5.3  # the, people, make
_INFLECTION_GAP = 1.5  # a word's plural or tense is at most this much rarer; that of a name is more
_ENDINGS = ("s", "es", "ed", "d", "ing", "ly")
_TRADE_LISTS = ("acronyms", "trade", "things")


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name)


def _frequency(word: str, language: str) -> float:
    """In the note's language or in English, which prompts are often in."""
    return max(zipf(word), zipf(word, language))


def is_word(word: str, language: str = "en") -> bool:
    """Whether it is an ordinary word, and not only a name: Marsh and Admin are, Todd and Phoenix are not."""
    if listed(word, "common", "words", "names", "things"):
        return True
    frequency = _frequency(word, language)
    if frequency < KNOWN or people.is_given_name(word):
        return False
    return frequency >= COMMON or _is_inflected(word, frequency)


def _is_inflected(word: str, frequency: float) -> bool:
    """Whether it has plurals or tenses, or is one, as words do and names do not."""
    others = [word + ending for ending in _ENDINGS]
    others += [word[: -len(ending)] for ending in ("s", "ed", "ing", "ly") if word.endswith(ending) and len(word) > 3]
    return any(zipf(form) >= max(frequency - _INFLECTION_GAP, UNHEARD_OF) for form in others)


def is_phrase(name: str) -> bool:
    """Whether a name is made of ordinary words alone."""
    return not is_unspaced(name) and all(is_word(word) for word in _words(name))


def is_personal_name(name: str) -> bool:
    """Whether a name with nothing else to go by is a person's."""
    words = _words(re.sub(r"\(.*", "", name))
    if not 0 < len(words) <= 4 or has(name, "job") or name.isupper() or is_unspaced(name):
        return False
    if len(words) == 1:
        return people.is_given_name(words[0])
    return any(map(people.is_given_name, words[:2])) or not any(map(is_word, words))


def is_first_name(word: str, name: str) -> bool:
    """Whether a word opens a name as Priya does Priya Raman, and Struct does not Struct By Lightning."""
    first, *others = people.name_parts(name) or [""]
    return word == first and (people.is_given_name(word) or all(_is_given(w) or not is_word(w) for w in others))


def needed_by_person(name: str, language: str, *, is_a_part: bool, is_first: bool = True) -> str:
    """What one of a person's names needs, if anything. `is_a_part`: nobody declared it; it is of a longer name."""
    words = _words(name)
    if is_unspaced(name):
        return ""
    if not words or (len(name) < 3 and not name.isupper()):
        return CUED if words else NEVER
    if not name.isalpha():
        is_a_phrase = all(is_word(word, language) for word in words) and not _is_given(words[0])
        return "" if not is_a_phrase else CUED if name.islower() else AS_WRITTEN
    if listed(name, *_TRADE_LISTS) and not _is_given(name):
        are_initials = name.isupper() and len(name) < 4 and not is_a_part and _frequency(name, language) < WELL_KNOWN
        return AS_WRITTEN if are_initials else CUED
    if is_word(name, language):
        return _needed_by_a_word(name, _frequency(name, language), is_a_part, is_first)
    return "" if is_first or _frequency(name, language) < UNHEARD_OF else AS_A_NAME


def _needed_by_a_word(name: str, frequency: float, is_a_part: bool, is_first: bool) -> str:
    if _is_given(name) and (is_first or frequency < COMMON):
        return AS_A_NAME
    if frequency >= EVERYWHERE:
        return NEVER if is_a_part else CUED
    return AS_A_NAME if not is_a_part or (is_first and frequency < FAMILIAR) else CUED


def _is_given(word: str) -> bool:
    return people.is_given_name(word) or listed(word, "names")


def needed_by_thing(name: str, language: str, *, is_defined: bool) -> str:
    """What the name of a project, organisation or term needs. `is_defined`: someone put it in a glossary."""
    words = _words(name)
    if is_unspaced(name) or (words and not all(is_word(word, language) for word in words)):
        return ""
    if not words:
        return "" if is_defined else NEVER
    rarest = min(_frequency(word, language) for word in words)
    if len(words) > 1:
        return AS_WRITTEN if rarest >= COMMON and len(words) == 2 and not is_defined else ""
    if any(map(str.isdigit, name)):
        return ""
    if rarest >= COMMON or listed(name, "things"):
        return CAPITAL
    return "" if is_defined else OWN_WORK


def needed_by_concept(name: str, language: str) -> str:
    """A note on HTML or caching is an essay. Any agent knows the word, so only its being used as a name counts."""
    if not name.isalpha() or is_unspaced(name):
        return needed_by_thing(name, language, is_defined=False)
    frequency = _frequency(name, language)
    if listed(name, "acronyms", "things") and frequency >= WELL_KNOWN:
        return NEVER
    is_coined = frequency < UNHEARD_OF or (len(name) < 5 and frequency < KNOWN)  # `rtk.md` is about RTK
    return "" if is_coined and not listed(name, "acronyms", "things") else CAPITAL


def known_words() -> str:
    """The English words that could pass for an acronym when shouted, each between two spaces."""
    return f" {' '.join(word for word in words_from(WELL_KNOWN) if 4 <= len(word) <= 6)} "


def needed_by_note(name: str, language: str, *, is_an_alias: bool) -> str:
    """What the title or alias of any other note needs. Only a distinctive one matches at all."""
    words = _words(name)
    if is_unspaced(name):
        return NEVER if len(name) < 3 or any(is_one_in_a_million(name, each) for each in ("zh", "ja")) else ""
    if not words or len(name) < 3 or all(listed(word, "acronyms", "things") for word in words):
        return NEVER
    if is_an_alias and _frequency(name, language) < UNHEARD_OF and name.isalpha():
        return AS_WRITTEN
    if len(words) == 1 and not re.search(r"\d{4}", name):
        return AS_WRITTEN if _is_distinctive(words[0], language) else NEVER
    return _needed_by_a_phrase(name, words, language)


def _needed_by_a_phrase(name: str, words: list[str], language: str) -> str:
    frequencies = [_frequency(word, language) for word in words]
    is_long = sum(frequency < EVERYWHERE for frequency in frequencies) > 2
    if is_long or (people.is_given_name(words[0]) and people.is_full_name(name)):
        return ""
    capitals = sum(not word.islower() for word in words)
    return AS_WRITTEN if capitals > 1 or min(frequencies) < KNOWN or len(words) == 1 else NEVER


def _is_distinctive(word: str, language: str) -> bool:
    """Small letters give no sign that a word is meant as a title."""
    frequency = _frequency(word, language)
    return not word.islower() and frequency < FAMILIAR and not (frequency > RARE and _is_inflected(word, frequency))
