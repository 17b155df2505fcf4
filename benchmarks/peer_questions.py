"""Shorthand questions about the generated vault, and the one rule by which every tool's replies are scored."""

import random
import string
from collections import defaultdict
from typing import NamedTuple

EACH = 20  # questions of a kind, where the vault has that many
RULE = (
    "Each tool is given the shorthand alone, and its whole reply is scored. It is right if the term's meaning or the "
    "person's full name is anywhere in it. It flags a shared first name if it has the full names of two people who "
    "bear it, and flags an unknown if it cites no file."
)


class Question(NamedTuple):
    kind: str
    term: str
    answers: list[str]  # none for an unknown, several for an ambiguity

    def passed_by(self, reply):
        if not self.answers:
            return ".md" not in reply
        return sum(answer in reply for answer in self.answers) >= min(2, len(self.answers))


def questions(people, terms):
    rng = random.Random(1)
    firsts = _bearers(people, lambda name: name.split()[0].lower())
    nicknames = _bearers(people, lambda name: name.split()[1][:6] + "y")
    kinds = {
        "Terms answered": [(term, [meaning]) for term, meaning in terms.items()],
        "Nicknames answered": [pair for pair in nicknames if len(pair[1]) == 1],
        "First names answered": [pair for pair in firsts if len(pair[1]) == 1],
        "Ambiguities flagged": [pair for pair in firsts if len(pair[1]) > 1],
        # The vault has no word with a J.
        "Unknowns flagged": [("J" + "".join(rng.choices(string.ascii_uppercase, k=3)), []) for _ in range(EACH)],
    }
    return [Question(kind, *pair) for kind, pool in kinds.items() for pair in rng.sample(pool, min(EACH, len(pool)))]


def _bearers(people, short):
    found = defaultdict(list)
    for name in people:
        found[short(name)].append(name)
    return list(found.items())
