"""The questions to ask before a name is taken: one that means something else, or is close to one that does."""

from vault_memory.draft import Draft
from vault_memory.edit.correct import second_meaning
from vault_memory.edit.forget import drop_alias
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, Step
from vault_memory.language.words import key_of
from vault_memory.model import DERIVED
from vault_memory.resolve import look_up, resolve

_LONG_NAME = 16  # characters, from which two slips still leave no doubt about who was meant


def claim(draft: Draft, aliases: list[str], entry: Entry | None, replace: bool, *, person: bool = False) -> None:
    """A name that already means something else is a question, and `replace` takes it from there."""
    for alias in aliases:
        for other in draft.exact(alias):
            joins = person and other.kind == "person" and not other.anchor.full_name and not other.profile
            if (entry and other.id == entry.id) or joins or all(record.hinted for record in other.records):
                continue
            if key_of(alias) == key_of(other.name):
                raise Conflict(
                    f"{alias} is the name of the {other.kind} at {other.anchor.file}:{other.anchor.line}. Merge "
                    "the two, or forget that one."
                )
            if not replace:
                raise second_meaning(alias, other.name, other.records[0])
            drop_alias(draft, other, alias)
            draft.replaced.append(f"{alias} = {other.name}")


def check_near(draft: Draft, kind: str, name: str, entry: Entry | None) -> None:
    hits = [hit for hit in look_up(name, [draft.index]) if hit.strength >= DERIVED and hit.entry.kind == kind]
    if near := {hit.entry.name for hit in hits if not entry or hit.entry.id != entry.id}:
        steps = [Step.NEW_PERSON] if kind == "person" else []
        raise Conflict(f"By {name}, do you mean {' or '.join(sorted(near)[:5])}? Give the full name.", *steps)


def check_spelling(draft: Draft, kind: str, name: str, *, introduced: bool) -> None:
    """A new name that is a typo away from a known one is a question, unless it comes with who or what it is."""
    if introduced or draft.exact(name, kind):
        return
    suggested = (match for match in resolve(name, [draft.index]).matches if match.kind == kind)
    if near := [match.name for match in suggested if any(_is_a_typo(name, n) for n in (match.name, *match.aliases))]:
        step = Step.NEW_PERSON if kind == "person" else Step.NEW_PROJECT
        raise Conflict(f"By {name}, do you mean {' or '.join(near[:5])}? Give that name.", step)


def _is_a_typo(name: str, other: str) -> bool:
    """Whether one slip makes the difference, or two in a long name. `Phase 2` and `Plan B` are no slips."""
    from rapidfuzz.distance import OSA

    ours, theirs = key_of(name), key_of(other)
    differing = set(ours.split()) ^ set(theirs.split())
    if any(len(word) < 2 or not word.isalpha() for word in differing):
        return False
    return OSA.distance(ours, theirs) <= (2 if len(ours) >= _LONG_NAME else 1)
