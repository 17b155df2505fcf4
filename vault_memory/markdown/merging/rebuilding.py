"""A heading, label or table that one side changed so far that new lines of the other would say something else in it."""

import re

from rapidfuzz import fuzz

from vault_memory.language.disclaimers import turns_around
from vault_memory.language.everyday import KNOWN
from vault_memory.language.frequency import zipf
from vault_memory.language.people import is_given_name
from vault_memory.language.vocabulary import is_label, says
from vault_memory.language.words import key_of
from vault_memory.markdown.merging.parts import Part
from vault_memory.markdown.read.kinds import title_kind

_RESPELLED = 75  # of 100
_COLUMNS = ("term", "person", "project", "name", "nickname", "meaning", "role", "status", "context")


def is_rebuilt(base: Part, ours: Part, theirs: Part) -> bool:
    """Whether one side has made it another thing, so that the other's additions would say something else in it."""
    is_put_under_another = any(side.gist != base.gist and base.gist in side.whole[1:] for side in (ours, theirs))
    has_two_changes = len({base.whole, ours.whole, theirs.whole}) == 3
    is_relabelled = any(_is_relabelled(base, one, other) for one, other in ((ours, theirs), (theirs, ours)))
    return (is_put_under_another and has_two_changes) or is_relabelled or _has_other_columns(base, ours, theirs)


def _is_relabelled(base: Part, one: Part, other: Part) -> bool:
    """Whether one side has made a label, bullet or heading say something else, while the other wrote under it."""
    if other.gist != base.gist or one.gist == base.gist or set(other.whole) <= {*base.whole, *one.whole}:
        return False
    is_a_subsection = base.kind == "section" and base.level > 1
    if is_a_subsection and (_names_someone_else(base.gist, one.gist) or _gains_unknown_words(base.gist, one.gist)):
        return True
    if is_a_subsection and _figures(base.gist) and _figures(base.gist) != _figures(one.gist):
        return True
    is_replaced = base.kind == "item" and _loses_a_word(base.gist, one.gist)
    return base.kind == "text" or is_replaced or turns_around(base.gist, one.gist)


def _figures(title: str) -> list[str]:
    """Those that say which it is, as in "Sprint 4". One that opens it only numbers the sections."""
    return re.findall(r"\d+", re.sub(r"^[#*\s]*\d{1,2}[.)]|\(\d+\)", "", title))


def _names_someone_else(old: str, new: str) -> bool:
    """Or something else: a section that was removed, and a new one of its shape, look like one with a new title."""
    if set(key_of(old.lstrip("# ")).split()).isdisjoint(key_of(new).split()) and not _are_labels(old, new):
        return True
    was, now = ({word for word in text.split() if word.istitle() and is_given_name(word)} for text in (old, new))
    return bool(was and now) and was.isdisjoint(now)


def _are_labels(*titles: str) -> bool:
    return all(is_label(title) or title_kind(title) for title in titles)


def _gains_unknown_words(old: str, new: str) -> bool:
    """Only in English can we tell “Former clients” from “Our clients”."""
    come = set(key_of(new).split()) - set(key_of(old).split())
    is_known = says(new, "people", "projects", "terms", "context") and title_kind(new) == title_kind(old)
    return not is_known and any(word.isalpha() and zipf(word) < KNOWN for word in come)


def _loses_a_word(old: str, new: str) -> bool:
    """Other than to a better spelling."""
    was, now = (set(key_of(text[:2000]).split()) for text in (old, new))
    gone, come = filter(str.isalnum, was - now), now - was
    return any(all(fuzz.ratio(word, other) < _RESPELLED for other in come) for word in gone)


def _has_other_columns(base: Part, ours: Part, theirs: Part) -> bool:
    """Whether one side wrote rows for columns that the other has moved since. One more at the end moves none."""
    if base.kind != "table" or ours.gist == theirs.gist:
        return False
    changed, other = (ours, theirs) if theirs.gist == base.gist else (theirs, ours)
    old, new = base.gist.split("|"), changed.gist.split("|")
    are_renamed = len(old) == len(new) and all(map(_is_the_same_column, old, new))
    has_new_rows = not set(other.whole) <= set(base.whole)
    return has_new_rows and not (are_renamed or changed.gist.startswith(base.gist))


def _is_the_same_column(old: str, new: str) -> bool:
    """As Meaning and Definition are. Under “Old meaning”, “Owner” or another unit, a row would say something else."""
    is_respelled = fuzz.ratio(old.lower(), new.lower()) >= _RESPELLED
    is_a_synonym = any(says(old, group) and says(new, group) for group in _COLUMNS)
    units = [re.findall(r"[(\[].*|\d+|[$€£%]|\b[A-Z]{3}\b(?<= ...)", header.strip()) for header in (old, new)]
    return (is_respelled or is_a_synonym) and not turns_around(old, new) and units[0] == units[1]
