"""Whether a prompt sounds like something to keep: a decision, a correction, dissatisfaction, or a fix that worked.

These rules only notice. The agent judges, and words the note, so a false alarm costs one line. They know English best.
The prompt hook runs them, so they look phrases up and compile next to nothing.
"""

import re

from vault_memory.capture.signs import DECISION, ENOUGH, FILLERS, NO_SIGNS, SIGNS, Sign
from vault_memory.language.prose import prose_and_pasted

_LONGEST_PHRASE = 4  # words
_LONGEST_SENTENCE = 400  # characters; more is pasted
_LONGEST_MESSAGE = 150  # words; more is a plan or a handover, which has some sign by chance
_OPENING = 2  # sentences that are read of such a text


def sounds_like(prompt: str) -> str | None:
    """The kind of note that a prompt may call for."""
    signs = _signs_in(prose_and_pasted(prompt)[0])
    if sum(sign.weight for sign in signs) < ENOUGH:
        return None
    return next((sign.kind for sign in signs if sign.kind), DECISION)


def _signs_in(prose: str) -> list[Sign]:
    """Each once, however often it is there. A question is no decision, though it may be a reproach."""
    stated, asked = set[str](), set[str]()
    for sentence in _sentences(prose):
        said = asked if sentence.endswith("?") else stated
        for clause in re.split(r"[,;:] | [-–—] ", sentence):
            said |= _phrases_in(clause)
    return [sign for sign in SIGNS if sign.phrases & stated or (sign.may_be_asked and sign.phrases & asked)]


def _sentences(prose: str) -> list[str]:
    pieces = (piece.strip() for piece in re.split(r"(?<=[.!?])\s|\n", prose))
    sentences = [piece for piece in pieces if 0 < len(piece) <= _LONGEST_SENTENCE]
    return sentences[:_OPENING] if len(prose.split()) > _LONGEST_MESSAGE else sentences


def _phrases_in(clause: str) -> set[str]:
    """Its runs of words, and with ^ those that open it."""
    words = re.findall(r"\w+", clause.lower().replace("'", "").replace("’", ""))
    runs = [words[at : at + size] for at in range(len(words)) for size in range(1, _LONGEST_PHRASE + 1)]
    found = {" ".join(run) for run in runs}
    if not found.isdisjoint(NO_SIGNS):
        return set()
    for at, word in enumerate(words):
        found |= {f"^ {word}", "^ " + " ".join(words[at : at + 2])}
        if word not in FILLERS:
            break
    return found
