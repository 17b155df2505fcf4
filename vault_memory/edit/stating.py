"""Where a row's running text states a role, firm or status. Elsewhere, the same words may be about someone else."""

import re

from vault_memory.language.everyday import is_personal_name
from vault_memory.language.vocabulary import RELATIVE, says
from vault_memory.markdown.write.amend import whole_words

_CAPITALISED = r"(?:[A-Z][\w&.'’-]* )*"  # a name, a firm or a rank
_OPENS_A_CLAUSE = rf"(?:^(?:{_CAPITALISED}\(|(?:an?|the|our) )?|[,;.:—–|·/)] | - ){_CAPITALISED}$"
_OPENS_THE_TEXT = rf"(?:{_CAPITALISED}[A-Z][\w.'’-]*(?:,| [—–-]) )?"  # but for the person's own name
_LEADS_TO_A_ROLE = r"(?:works as|now|currently) (?:(?:an?|the|our) )?$"
_ENDS_A_CLAUSE = r"$|[,;.)]| [—–|·/(-]"
_BEFORE_A_PLACE = r" (?:at|of|for|in|on|with|and|[@&]) "
_BEHIND_A_NAME = r"\b(?!at\b|in\b)([a-z]+) ([A-Z][\w'’-]++(?: [A-Z][\w'’-]++){0,2}), $"
_OF_ANOTHER = (  # ", needs Kite (", "replaces Kite (" or an old job
    rf"[,;] [a-z][^,;()]* \($|\b(?:replaces|follows|needs|blocks|after|depends on|blocked by) {_CAPITALISED}\($"
    r"|(?i:\b(?:previously|formerly)\b[^;.()]*$)"
)
_MOST_PLACES = 20  # of the words in one text, that are weighed
_LONGEST_LEAD = 300  # characters that are looked at before each


def places_stating(group: str, text: str, words: str) -> list[re.Match[str]]:
    found = whole_words(text, words)[:_MOST_PLACES]
    if not (is_stated := {"role": _is_a_role, "affiliation": _is_a_firm, "status": _is_a_status}.get(group)):
        return found
    around = ((text[: one.start()][-_LONGEST_LEAD:].rstrip("*_"), text[one.end() :].lstrip("*_")) for one in found)
    return [
        one
        for one, (before, after) in zip(found, around, strict=True)
        if is_stated(before, after) and not _is_said_of_something_else(before, group)
    ]


def _is_said_of_something_else(before: str, group: str) -> bool:
    return goes_on_about_another(before) or _is_under_a_label(before, group) or bool(re.search(_OF_ANOTHER, before))


def goes_on_about_another(before: str) -> bool:
    """As a text does after "married to Sue, ", and not after "Head of Sales, "."""
    found = re.search(_BEHIND_A_NAME, before[-_LONGEST_LEAD:])
    return found is not None and (is_personal_name(found[2]) or found[1] in ("to", "manager"))


def _is_under_a_label(before: str, group: str) -> bool:
    """As what follows "mentor: " or "frontend: " is, to the end of that part of the text."""
    label = re.search(r"([^\W\d]+): [^;:.|·]*$", before)
    return label is not None and label[1].islower() and not says(label[1], group)


def _is_a_role(before: str, after: str) -> bool:
    """Not in "mentors Bo (engineer)", nor in "Engineer turned PM"."""
    before = re.sub(_LEADS_TO_A_ROLE, "", before)
    return bool(re.search(_OPENS_A_CLAUSE, before) and re.match(f"{_ENDS_A_CLAUSE}|{_BEFORE_A_PLACE}", after))


def _is_a_firm(before: str, after: str) -> bool:
    """It opens the text, is a clause, or ends the first. Not in "Designer; owns the Acme contract"."""
    is_in_the_first = not re.search(r"[;(]|\. ", before) and not RELATIVE.search(before)
    is_set_off = is_in_the_first or before.rstrip()[-1] in ",;.(—–|·@"
    return bool(re.fullmatch(_OPENS_THE_TEXT, before) or (is_set_off and re.match(_ENDS_A_CLAUSE, after)))


def _is_a_status(before: str, after: str) -> bool:
    """It is a clause, as in "Radio upgrade (active)". Not in "active cooling"."""
    return bool(re.search(r"(?:^|[(\[]|[,;.:—–|·-] )$", before) and re.match(rf"{_ENDS_A_CLAUSE}|\]", after))
