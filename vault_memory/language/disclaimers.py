"""Words that tell against what stands under them: "Never", "Retired", "Unverified"."""

import re

from vault_memory.language.vocabulary import RELATIVE

_NEGATION = re.compile(r"\b(?:never|no|none|not|cannot|avoid|dislikes?|hates?)\b|n['’]t", re.I)
_RETIRED = re.compile(
    r"\b(?:archiv\w*|past|former|inactive|completed?|retired|deprecated|obsolete|legacy|old|alumni|do not use"
    r"|cancell?ed|discontinued|rejected|withdrawn|dropped|abandoned|superseded|outdated|wrong|misread\w*"
    r"|misconceptions?|no longer|stopped (?:using|paying))\b",
    re.I,
)
_DOUBTED = re.compile(
    r"(?i)\b(?:rumou?r\w*|hearsay|gossip|alleged\w*|un(?:verified|confirmed|checked|sure|certain)|guess(?:es)?"
    r"|proposed|tentative|hypothetical|lies|untrue|to (?:verify|confirm))\b"
)


def is_negative(label: str) -> bool:
    return _NEGATION.search(label) is not None


def is_retired(label: str) -> bool:
    return _RETIRED.search(label) is not None


def casts_doubt(label: str) -> bool:
    """Whether what stands under it is denied, or not known to be so."""
    return is_negative(label) or _DOUBTED.search(label) is not None


def tells_against(label: str) -> bool:
    return casts_doubt(label) or is_retired(label)


def turns_around(old: str, new: str) -> bool:
    """Whether a label says something else of its lines once it is reworded: that they are not so, or another's."""
    return tells_against(old) != tells_against(new) or bool(RELATIVE.search(new) and not RELATIVE.search(old))
