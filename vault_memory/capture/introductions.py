"""Notice where a sentence introduces a person, or says something lasting about one.

Tools have names too, and "run", "manage" and "prefer" things. So either the wording fits only people, or the name has
to be a person's.
"""

import re
from collections.abc import Callable

from vault_memory.language.people import is_given_name
from vault_memory.language.words import fold, listed

_WORD = r"[^\W\d_][\w'-]*"
_NAME = rf"(?P<name>(?:(?:Dr|Mrs?|Ms|Prof)\.? )?{_WORD}(?: (?:(?:van|von|de|da|der|bin|al) )*(?![a-z]){_WORD}){{0,2}})"
_ROLE = (
    r"(?i:(?<!package )(?<!build )(?<!password )(?<!window )(?<!state )(?<!secrets )(?<!task )(?<!file )(?<!version )"
    r"manager|boss|lead|head of \w+|director|vp|c[efimot]o|pm|sre|engineer|developer|designer|analyst|scientist"
    r"|architect|researcher|postdoc|student|professor|advis[eo]r|supervisor|mentor|intern|colleague|coworker"
    r"|teammate|co-?founder|founder|recruiter|accountant|lawyer|counsel|consultant|contractor|landlord|doctor|dentist"
    r"|teacher|contact|rep|product owner|scrum master|coordinator|officer|skip[ -]level|wife|husband|brother"
    r"|sister|mother|father|son|daughter|friend|neighbou?r)"
)
_POST = rf"(?:[\w&-]+ ){{0,3}}?{_ROLE}(?:-in-law)?"
_PLACE = r"(?: (?:at|on|in|of|for|from) [^,;]+)?"
_SOMEWHERE = r"(?:(?:at|on|in|for) (?:our|my)|on the|at(?= [A-Z])) [^,;]+"
_OUR_POST = rf"(?P<meaning>(?i:my|our) {_POST})"
_END = r"(?=$|[,;]| (?:so|but|and|now)\b)"

_OF_PEOPLE_ONLY = [
    re.compile(wording)
    for wording in (
        rf"{_NAME} is (?P<meaning>(?:my|our|the new) {_POST}{_PLACE}){_END}",
        rf"{_NAME} is (?P<meaning>(?:an?|the) {_POST} {_SOMEWHERE}|the C[EFIMOT]O){_END}",
        rf"(?:[a-z]+ ){{1,2}}(?![a-z]){_NAME}, s?he(?:'s| is) (?P<meaning>(?:my|our|the) {_POST}{_PLACE}){_END}",
        rf"{_NAME} \({_OUR_POST}\)",
        rf"(?i:meet|this is) {_NAME}, (?P<meaning>(?:my|our) {_POST}{_PLACE}){_END}",
        rf"(?P<meaning>(?i:my|our) {_POST}(?: at [A-Z]\w+)?)(?: is|,|'s name is) (?![a-z]){_NAME}{_END}",
        rf"{_NAME} (?P<meaning>(?:works at|goes by) [A-Z][^,;]*)",
        rf"{_NAME} (?P<meaning>works in (?:legal|finance|sales|marketing|accounting|procurement|HR)\b[^,;]*)",
        rf"{_NAME} (?P<meaning>(?:just |has )?joined (?:us )?as (?:an?|our|the) {_POST}{_PLACE}){_END}",
        rf"{_NAME} (?P<meaning>(?:just |has )?(?:joined (?:us|(?:the|our) (?:\w+ )?team)|left the company)\b[^,;]*)",
        rf"{_NAME} (?P<meaning>(?:leads|manages|heads|runs) (?:the|our) (?:\w+ ){{1,2}}(?:team|department|lab)){_END}",
    )
]
_OF_ANYTHING = re.compile(
    rf"{_NAME} (?P<meaning>(?:(?:always|usually|really|only) )?(?:prefers|likes to|(?:hates|dislikes)(?! the | my )"
    r"|owns the (?:\w+ ){1,2}(?:service|product|budget|roadmap|account)|reports to"
    r"|works (?:for|from|remotely|part-time|mornings)"
    r"|(?:doesn't|does not|never) works? (?:on )?\w+days"
    r"|is (?:based in|in charge of|responsible for|allergic to|the one who (?:owns|runs|manages)))[^,;]*?)"
    rf"{_END}"
)
_PASSING = re.compile(r"(?i)\b(?:today|tomorrow|tonight|this|that|it|right now|for now)\b")


def person(claim: str, known: Callable[[str], str | None]) -> tuple[str, str] | None:
    """The name, and what is said of them."""
    for wording in _OF_PEOPLE_ONLY:
        if (match := wording.match(claim)) and _may_be_person(match["name"], known):
            return match["name"], match["meaning"]
    match = _OF_ANYTHING.match(claim)
    if match and not _PASSING.search(match["meaning"]) and _is_person(match["name"], known):
        return match["name"], match["meaning"]
    return None


def is_post(text: str) -> bool:
    """Whether this is what someone does for a living, or is to the speaker."""
    return re.fullmatch(rf"{_POST}{_PLACE}", text) is not None


def _may_be_person(name: str, known: Callable[[str], str | None]) -> bool:
    if kind := known(name):
        return kind == "person"
    first = name.split()[0]
    if not first[0].isupper():
        return is_given_name(first) and not listed(first, "common", "words", "names")
    is_word = listed(first, "common", "words") and not listed(first, "names") and not first.endswith(".")
    return not (is_word or first.isupper() or name.endswith("'s") or fold(first) in ("claude", "copilot", "chatgpt"))


def _is_person(name: str, known: Callable[[str], str | None]) -> bool:
    return _may_be_person(name, known) and (known(name) == "person" or is_given_name(name.split()[0]))
