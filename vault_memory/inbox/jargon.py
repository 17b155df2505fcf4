"""Words that recur in some notes and are rare in their language: `cal`, `UCoMP`, the name of a machine."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from vault_memory.inbox.cues import is_in_a_persons_place
from vault_memory.inbox.prose import Line, Uses, without_links
from vault_memory.inbox.rarity import ORDINARY, Rarity
from vault_memory.language.people import is_given_name
from vault_memory.language.words import UNSPACED, listed

# Chosen by reading the proposals for public vaults; docs/inbox.md has the measurements, which are from others.
_FEWEST_LINES = 3
_RARE_SMALL_WORD = 1.8  # on the Zipf scale; above it are "composable" and "toolchain"
_RARE_CLIPPED_WORD = 4.2  # "cal" has 4.0, since it is also a name and a unit
_SMALL_SHARE, _SMALL_SHARE_OF_A_WORD = 1, 0.1  # uses without capitals for each with them, to be taken as small
_LONGEST_CLIPPED_WORD = 4
_LONGEST_WORD = 24
_LONGEST_NAME = 4  # words
_SAMPLED_LINES = 20  # of those that use a word, to see what stands around it

_LETTER, _ALPHANUMERIC = rf"[^\W\d_{UNSPACED}]", rf"[^\W_{UNSPACED}]"
_WORD = re.compile(  # not in a path, an identifier, an address or a tag; without the l' of French or the 's of English
    rf"(?<!{_ALPHANUMERIC})(?<![_./\\@#$%=&+:'’-])(?:[a-zA-Z]['’](?=[A-ZÀ-Þaeiouhéè]))?"
    rf"({_LETTER}(?:{_ALPHANUMERIC}|-(?={_ALPHANUMERIC})|['’](?={_LETTER}{{3}}))*+)(?![_/\\@=(-]|\.\w|['’]t\b)"
)
_CAPITALISED = r"[A-ZÀ-ÞА-Я][^\W\d_]+(?:['’-][^\W\d_]{2,})*"
_NAME_PART = re.compile(rf"{_CAPITALISED}(?: (?:van|von|der|den|de|du|del|da|la|le)\b){{0,2}}")
_BEFORE = re.compile(rf"(?<![\w'’-])(?:{_NAME_PART.pattern} ){{1,2}}$")
_AFTER = re.compile(rf"(?: {_CAPITALISED}\b){{1,2}}")
_DETERMINER = re.compile(r"(?i)\b(?:the|a|an|our|my|this|that|next|last|new|each|every) $")
_IN_A_SENTENCE = re.compile(rf"(?:[^\W\d_],? |[{UNSPACED}])$")
_CODE = re.compile(r"[{}]\s*$|[\w)\]];$|\w::\w|\w<[\w&']|@\(|\w\(\)|[!=]= ")  # a line of it outside any fence
_SERIAL = re.compile(r"(?i:[0-9a-f-]{6,})|[A-Z][A-Z-]*-\d\w*")  # a hash, or the number of a ticket
_EVERYDAY_LISTS = ("common", "words", "acronyms", "things", "names")

Place = tuple[str, int, int]  # a line's text, and where a word starts and ends in it


def jargon(lines: list[Line], rarity: Rarity) -> Iterator[tuple[str, str, Uses]]:
    """The name, likely kind and uses of each."""
    used: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        if not line.is_property and not _CODE.search(line.text):
            text, targets = without_links(line)
            targets = [target for target in targets if target and all(map(_WORD.fullmatch, target.split()))]
            for word in (*_WORD.findall(text), *targets):
                used[word].append(line)
    spellings: dict[str, list[str]] = defaultdict(list)
    for word in used:
        spellings[word.casefold()].append(word)
    fewest_texts = min(len({line.where for line in lines}), 2)
    for words in spellings.values():
        uses = Uses([line for word in words for line in used[word]])
        if len(set(uses.lines)) < _FEWEST_LINES or uses.spread < fewest_texts:
            continue
        word = _usual_spelling(Counter({word: len(used[word]) for word in words}), is_listed=rarity.zipf(words[0]) > 0)
        if " " in word:
            if _is_a_rare_name(word, rarity):
                yield word, _kind(word, []), uses
        elif _is_rare(word, rarity) and (named := _named(word, used[word], rarity)):
            yield *named, uses


def _usual_spelling(counts: Counter[str], *, is_listed: bool) -> str:
    """A word that is also written small has its capitals from opening a sentence, a heading or a cell."""
    word = counts.most_common(1)[0][0]
    is_a_word = word.istitle() or (word.isupper() and len(word) > _LONGEST_CLIPPED_WORD)
    is_also_small = counts[word.lower()] >= counts[word] * (_SMALL_SHARE_OF_A_WORD if is_listed else _SMALL_SHARE)
    return word.lower() if is_a_word and is_also_small else word


def _is_rare(word: str, rarity: Rarity) -> bool:
    frequency = rarity.zipf(word)
    if frequency >= _RARE_CLIPPED_WORD or not 2 < len(word) <= _LONGEST_WORD:
        return False
    if listed(word, *_EVERYDAY_LISTS) or listed(word.removesuffix("s"), *_EVERYDAY_LISTS):
        return False
    if rarity.is_quoted_from_another_language(word):
        return False
    if any(map(str.isdigit, word)):
        return frequency < ORDINARY and _is_a_numbered_name(word, rarity)
    if not word.isalpha():
        return not frequency and word[0].isupper() and _has_rare_parts(word, rarity)
    if word.islower():
        return _is_a_rare_small_word(word, rarity)
    if word.istitle() or word.isupper():
        return frequency < ORDINARY and not rarity.is_a_rare_noun(word)
    is_identifier = word[:2].islower() or len(re.findall("[A-Z][a-z]{2}", word)) > 2
    is_plural_acronym = word[:-1].isupper() and word[-1] == "s"
    return frequency < ORDINARY and not is_identifier and not is_plural_acronym


def _is_a_rare_name(target: str, rarity: Rarity) -> bool:
    """Whether the target of a link, which has several words, is a name with a rare one among them."""
    words = target.split()
    is_name = len(words) <= _LONGEST_NAME and words[0][0].isupper() and words[-1][0].isupper()
    return is_name and any(word.istitle() and _is_rare(word, rarity) for word in words)


def _has_rare_parts(word: str, rarity: Rarity) -> bool:
    """Tar'Veth is a name, and Follow-up and Slack-based are not."""
    parts = [part for part in re.split("['’-]", word) if len(part) > 3]
    return bool(parts) and all(rarity.zipf(part) < ORDINARY for part in parts)


def _is_a_rare_small_word(word: str, rarity: Rarity) -> bool:
    if len(word) <= _LONGEST_CLIPPED_WORD and rarity.is_english:
        return rarity.zipf(word) < _RARE_SMALL_WORD or not rarity.has_forms(word)
    is_unheard_of = rarity.zipf(word) < _RARE_SMALL_WORD and not rarity.has_relatives(word)
    return is_unheard_of and not rarity.is_built_of_ordinary_words(word)


def _is_a_numbered_name(word: str, rarity: Rarity) -> bool:
    """gpu01, but not a version, a hash, Day12 or omega-3."""
    letters = max(re.findall(r"[^\W\d]+", word), key=len)
    if _SERIAL.fullmatch(word) or len(re.findall(r"\d+", word)) > 2:
        return False
    return len(letters) > 1 and rarity.zipf(letters) < (ORDINARY if "-" in word else _RARE_CLIPPED_WORD)


def _named(word: str, lines: list[Line], rarity: Rarity) -> tuple[str, str] | None:
    """The name that a rare word is or belongs to, and its kind; nothing if it does not stand where a name would."""
    sample = list(dict.fromkeys(lines))[:_SAMPLED_LINES]
    places = [place for line in sample if rarity.is_understood(line.text) and (place := _place(word, line.text))]
    if len(places) * 2 <= len(sample):
        return None
    if word.islower() and word.isalpha():
        return (word, "term") if _is_used_as_a_noun(word, places, rarity) else None
    if not word.istitle():
        return word, _kind(word, [])
    may_be_a_word = rarity.zipf(word) or rarity.is_built_of_ordinary_words(word)
    if may_be_a_word and not any(_IN_A_SENTENCE.search(text, max(start - 3, 0), start) for text, start, _ in places):
        return None
    if any(text.startswith(" et al", end) for text, _, end in places):  # an author who is cited
        return None
    name = _usual_phrase(word, places)
    return name, _kind(name, places)


def _is_used_as_a_noun(word: str, places: list[Place], rarity: Rarity) -> bool:
    """Whether a word without capitals follows "the" or "our", or is coined and no verb. A surname is not."""
    if sum(_follows_a_first_name(text, start) for text, start, _ in places) * 2 > len(places):
        return False
    determined = sum(bool(_DETERMINER.search(text, max(start - 8, 0), start)) for text, start, _ in places)
    is_coined = len(word) > _LONGEST_CLIPPED_WORD and rarity.is_english and not rarity.zipf(word)
    return determined >= max(2, len(places) / 4) or (is_coined and not word.endswith(("ed", "ing", "ly")))


def _follows_a_first_name(text: str, start: int) -> bool:
    before = text[max(start - 20, 0) : start].split()
    return bool(before) and is_given_name(before[-1])


def _place(word: str, text: str) -> Place | None:
    start = text.find(word)
    while start > 0 and text[start - 1].isascii() and text[start - 1].isalnum():
        start = text.find(word, start + 1)
    return (text, start, start + len(word)) if start >= 0 else None


def _kind(name: str, places: list[Place]) -> str:
    first = re.match(r"[A-ZÀ-Þ][a-zà-ÿ]++(?=$| |\w{4})", name)  # also of AnnBerg
    is_person = (first and is_given_name(first[0])) or sum(is_in_a_persons_place(*place) for place in places) > 1
    return "person" if is_person else "term"


def _usual_phrase(word: str, places: list[Place]) -> str:
    """Tern Acoustics, for Tern, if the word hardly stands without the other."""
    phrases: Counter[str] = Counter()
    for text, start, end in places:
        before = _NAME_PART.findall(found[0]) if (found := _BEFORE.search(text, max(start - 60, 0), start)) else []
        after = found[0].split() if (found := _AFTER.match(text, end)) else []
        if before and listed(before[0].split()[0], "common"):  # it only opens the sentence
            del before[0]
        for first in range(len(before) + 1):
            for last in range(len(after) + 1):
                phrases[" ".join([*before[first:], word, *after[:last]])] += 1
    return max((phrase for phrase, times in phrases.items() if times * 3 >= len(places) * 2), key=len)
