"""Where a new part stands. The same words that both sides add are one thing only if they stand in the same place."""

import re
from collections.abc import Hashable, Mapping

from vault_memory.language.dates import find_date
from vault_memory.language.vocabulary import says
from vault_memory.markdown.merging.parts import Part
from vault_memory.markdown.read.kinds import title_kind

PRONOUN = re.compile(r"(?i)\W*(?:he|she|they|it|his|her|their|that|this)\b")
_OUTCOME = re.compile(r"\W*(?:\w+ed\W*$|\w+: )")  # "Declined", "Outcome: no"


def places_of(side: list[Part], kept: Mapping[Part, Hashable], parent: Part) -> dict[Part, Hashable]:
    """For each of a side's parts, the nearest above it that is `kept` in all three versions, and any new one in between
    that it may go on from, as "No answer" does from "3 May: called". Under a date, each line may go on from the last.
    """
    is_a_log = parent.kind == "section" and find_date(parent.gist) is not None
    places: dict[Part, Hashable] = {}
    above: Hashable = None
    opener = previous = occasion = 0  # digests of what is new since `above`
    for part in side:
        if part.kind == "section":
            places[part] = None if part.entry or _lists_entries(part) else occasion
        elif part.names:
            places[part] = None
        else:
            goes_on = is_a_log or PRONOUN.match(part.gist) or _OUTCOME.match(part.gist)
            places[part] = above, previous if goes_on else opener
        if part in kept:
            above, opener, previous, occasion = kept[part], 0, 0, 0
            continue
        previous = hash((previous, part.gist) if is_a_log else part.gist)
        if part.kind != "item" or part.entry or re.search(r"\d", part.gist):
            opener = hash(part.gist)
        if part.kind == "section" and not is_standard(part):
            occasion = hash((occasion, part.gist))  # such as "Call with Acme", which a later "Actions" belongs to
    return places


def is_standard(section: Part) -> bool:
    """Whether any glossary or profile may have it, so that it tells of no one occasion."""
    return _lists_entries(section) or _is_in_any_profile(section)


def _lists_entries(section: Part) -> bool:
    title = section.gist.lstrip("-# ")
    return bool(title_kind(title)) or title.lower() == "facts"


def _is_in_any_profile(section: Part) -> bool:
    title = section.gist.lstrip("-# ")
    return says(title, "context", "background") or title.lower() in ("communication", "history")
