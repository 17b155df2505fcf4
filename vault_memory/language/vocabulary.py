"""The words by which headings, column headers and field labels say what they hold, in many languages."""

import re
import tomllib
from functools import cache, lru_cache

from vault_memory.language.words import data_file, fold, is_in_another_script, key_of

STATUSES = ("running", "waiting", "complete", "dormant")
ALIAS_LABELS = ("alias", "nickname", "codename", "handle")
_LABELS = (*ALIAS_LABELS, "name", "full_name", "role", "affiliation", "contact", "status", "file", "meaning", "context")
_OTHER_LABELS = ("background", "communication", "preferences", "field", "remark")
_SLOT = re.compile(r"\{\{[^{}]*\}\}")  # of a template
_UNSURE_END = re.compile(r" [—–-] | \(|[,:;]")
_ASCII_WORD = re.compile("[a-z0-9]+")
_PLAIN_PHRASE = re.compile("[a-z]+(?: [a-z]+)*")  # as most are, which spares parting them into words
RELATIVE = re.compile(
    r"(?i)\b(?:(?:her|his|their) )?(?:sons?|daughters?|kids?|child(?:ren)?|sister|brother|mother|father|mum|mom|dad"
    r"|wife|husband|partner|spouse|assistant|boss)\b"
)
_A_MANS_NAME = re.compile(r"\bNick\b(?! [Nn]ame)")  # with its capital, and not short for "nickname"
_BYGONE = re.compile(r"(?i)\W*(?:previous|past)[ _-]")  # filler in "Past projects", but "Previous role" is no role
_CURRENT = ("role", "affiliation", "meaning", "status", "contact", "phone")
_LONGEST_PHRASE = 10  # tokens
_LONGEST_LABEL = 200  # characters


@cache
def _phrases(ascii_only: bool) -> dict[str, set[str]]:
    """The groups of each phrase. Those in other scripts take most of the time to load, and match no ASCII words."""
    phrases: dict[str, set[str]] = {}
    for group, text in tomllib.loads(data_file("vocabulary.toml")).items():
        for phrase in re.split(r"[,\n]", text):
            if _PLAIN_PHRASE.fullmatch(phrase := phrase.strip()):
                phrases.setdefault(phrase, set()).add(group)
            elif not ascii_only or not is_in_another_script(phrase):
                phrases.setdefault(" ".join(_words(phrase)), set()).add(group)
    del phrases[""]
    return phrases


def _groups_of(words: list[str]) -> set[str]:
    phrase = " ".join(words)
    return _phrases(phrase.isascii()).get(phrase, set())


def _words(label: str) -> list[str]:
    if (folded := fold(label[:_LONGEST_LABEL])).isascii():
        return _ASCII_WORD.findall(folded)
    words = key_of(label[:_LONGEST_LABEL]).split()
    return [word for word in words if word.isalnum() or (not word.isascii() and len(word) > 1)]


@lru_cache(maxsize=4096)
def _spans(label: str) -> list[set[str]]:
    """For each phrase of a label, longest first from the left, the groups that it is in."""
    words, spans = _words(_A_MANS_NAME.sub("Nicholas", label)), []
    phrases = _phrases("".join(words).isascii())
    while words:
        sizes = range(min(len(words), _LONGEST_PHRASE), 1, -1)
        size = next((size for size in sizes if " ".join(words[:size]) in phrases), 1)
        spans.append({"filler"} if words[0].isdigit() else phrases.get(" ".join(words[:size]), set()))
        del words[:size]
    return spans


def has(label: str, *groups: str) -> bool:
    """Whether any part of a label is in one of the groups."""
    return any(not span.isdisjoint(groups) for span in _spans(label))


@lru_cache(maxsize=4096)
def says(label: str, *groups: str) -> bool:
    """Whether a label, or one of its alternatives ("Role / context"), is a phrase of the groups and filler."""
    for part in re.split(r"[/|,&+→—–:]| - ", re.sub(r"[(（][^()（）]*[)）]", "", label[:_LONGEST_LABEL])):
        own = [group for group in groups if group not in _CURRENT] if _BYGONE.match(part) else groups
        if has(part, *own) and all(not span.isdisjoint((*own, "filler")) for span in _spans(part)):
            return True
    return False


def opens_with(label: str, group: str) -> bool:
    return any(group in span for span in _spans(label)[:1])


def ends_with(label: str, group: str) -> bool:
    return any(group in span for span in _spans(label)[-1:])


def asks(text: str) -> bool:
    """Whether it is worded like "Why it matters" or "How to use this", and not like "WHO code" or "What-if"."""
    first, _, rest = text.partition(" ")
    return bool(rest) and opens_with(text, "asking") and not first.isupper() and "-" not in first


def is_someone_else(title: str) -> bool:
    """Whether a heading in a person's note opens fields that are not theirs: "Assistant", or "Previous job"."""
    if re.match(r"(?i)(?:previous|former|past|prior|open|vacant) ", title):
        return True
    title = re.sub(r"(?i)^(?:her|his|their) ", "", title)
    return says(title, "job") and not says(title, "basics", "role", "affiliation")


def is_a_relation(label: str) -> bool:
    """Whether it is worded like "Relationship to Ana"."""
    return opens_with(label, "relation")


@lru_cache(maxsize=4096)
def is_label(text: str) -> bool:
    """Whether it labels a field of a profile."""
    return says(text, *_LABELS, *_OTHER_LABELS)


def gives_names(label: str) -> bool:
    """Whether a field or column holds other names for its subject."""
    return says(label, *ALIAS_LABELS) or ends_with(label, "calling")


@lru_cache(maxsize=4096)
def is_placeholder(text: str) -> bool:
    """Whether it is empty, or what people put in an empty cell: —, TBD, (nothing yet), {{ROLE}}."""
    if len(text) > 40:
        return False
    bare = text.strip(" -—–_?.…()[]（）/")
    return not bare or _SLOT.fullmatch(bare) is not None or "placeholder" in _groups_of(_words(bare))


def is_unsure(meaning: str) -> bool:
    """Whether a meaning only says that it is not known yet: "?", "TBD (ask Ivo)", "Unknown — confirm"."""
    opening = _UNSURE_END.split(meaning[:_LONGEST_LABEL], maxsplit=1)[0]
    return set(opening) == {"?"} or "unsure" in _groups_of(_words(opening))
