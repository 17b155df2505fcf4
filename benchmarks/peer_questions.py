"""Shorthand questions about the generated vault, and the one rule by which every tool's replies are scored."""

import random
import re
import string
from collections import Counter, defaultdict
from statistics import median
from typing import NamedTuple

EACH = 20  # questions of a kind, where the vault has that many
RULE = (
    "Each tool is given the shorthand alone, and its whole reply is scored. It is right if the term's meaning or the "
    "person's full name is anywhere in it. It shows an ambiguity if it has the full names of two people with that "
    "first name, and flags it if it also asks a question. It flags an unknown if it cites no file."
)


class Question(NamedTuple):
    kind: str
    term: str
    answers: list[str]  # none for an unknown, several for an ambiguity

    def passed_by(self, reply):
        if not self.answers:
            return ".md" not in reply
        return sum(answer in reply for answer in self.answers) >= min(2, len(self.answers))


def _add_namesakes(root, people):
    """A small vault has hardly any shared first names."""
    namesakes = sorted({f"{name.split()[0]} {name.split()[1][::-1].title()}" for name in people[: EACH // 2]})
    for name in namesakes:
        profile = root / f"memory/people/{name.lower().replace(' ', '-')}.md"
        profile.write_text(f"# {name}\n\n**Role:** buyer\n**Affiliation:** Lakeside\n", encoding="utf-8")
    return namesakes


def questions(root, people, terms):
    """Adds the namesakes that some of the questions are about."""
    rng = random.Random(1)
    firsts = _bearers([*people, *_add_namesakes(root, people)], lambda name: name.split()[0].lower())
    nicknames = _bearers(people, lambda name: name.split()[1][:6] + "y")
    kinds = {
        "Terms answered": [(term, [meaning]) for term, meaning in terms.items()],
        "Nicknames answered": [pair for pair in nicknames if len(pair[1]) == 1],
        "First names answered": [pair for pair in firsts if len(pair[1]) == 1],
        "Ambiguities shown": [pair for pair in firsts if len(pair[1]) > 1],
        # The vault has no word with a J.
        "Unknowns flagged": [("J" + "".join(rng.choices(string.ascii_uppercase, k=3)), []) for _ in range(EACH)],
    }
    return [Question(kind, *pair) for kind, pool in kinds.items() for pair in rng.sample(pool, min(EACH, len(pool)))]


def most_linked(root):
    """What to ask of a real vault: the notes that most of its links lead to."""
    texts = {path: path.read_text(encoding="utf-8", errors="replace") for path in sorted(root.rglob("*.md"))}
    names = {path.stem for path in texts}
    linked = Counter(name for text in texts.values() for name in re.findall(r"\[\[([^\[\]|#]+)", text) if name in names)
    return [name for name, _ in linked.most_common(EACH)]


def scores(asked, replies):
    pairs = list(zip(asked, replies, strict=True))
    passed = [(question, reply) for question, reply in pairs if question.passed_by(reply)]
    cited = [".md" in reply for question, reply in passed if len(question.answers) == 1]
    assert any(cited), "A tool that never cites a file would flag every unknown."
    right, total = Counter(question.kind for question, _ in passed), Counter(question.kind for question in asked)
    flagged = sum("?" in reply for question, reply in passed if len(question.answers) > 1)  # the vault has no "?"
    lengths = [len(reply) for question, reply in pairs if question.answers]
    return {kind: f"{right[kind]} of {count}" for kind, count in total.items()} | {
        "Ambiguities flagged": f"{flagged} of {total['Ambiguities shown']}",
        "Characters returned, median": f"{median(lengths):,.0f}",
        "Characters returned, most": f"{max(lengths):,}",
    }


def _bearers(people, short):
    found = defaultdict(list)
    for name in people:
        found[short(name)].append(name)
    return list(found.items())
