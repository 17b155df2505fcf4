"""Whether a later prompt takes a decision back. A reversed decision that is kept misleads, so in doubt it goes."""

import re
from collections.abc import Container, Iterable

from vault_memory.capture import findings
from vault_memory.capture.sentences import plain, sentences
from vault_memory.capture.transcripts import Message
from vault_memory.language.stems import telling_stems

_SECOND_THOUGHTS = re.compile(
    r"\b(?:(?:scratch|strike|scrap|ignore|forget|disregard|undo|revert|reverse|cancel) (?:that|the last|my last|what i)"
    r"|never ?mind(?! the| my| about the)|on reflection"
    r"|changed? (?:of |my |our )(?:minds?|plans?|heart)|second thoughts?|take (?:that|it) back|after all"
    r"|(?:i was|we were) wrong|bad idea|let's not|(?:actually|wait|hmm+),? no\b|no,? wait"
    r"|(?:go|going|switch|switching|change|revert) back)"
)
_OTHER_CHOICE = re.compile(
    r"^(?:(?:actually|no|nope|wait|hmm+|sorry|hold on)\W+)+(?:let's |we(?:'ll| will| should|'re)? |just )?"
    r"(?:use|go with|going with|keep|stay|stick|switch|make it|do)\b"
    r"|\b(?:use|go with|going with|keep|stay|stick|switch)\b.* instead\W*$"
)
_HESITATION = re.compile(r"(?:actually|wait|hmm+|hold on)\b")
_CHOICE = re.compile(r"(?:let's |we'll |just )?(?:use|go with|switch to)\b|do that\b")
_OBJECT = r" (.{1,60}?)(?=[,;:.!?](?: |$)| (?:for|in|to|and|but|because|since|from|on|as|after|again|any ?more)\b|$)"
_REJECTING = re.compile(
    r"\b(?:instead of|rather than|over|against|(?<!'s )(?<!is )not(?! going)|no more|no longer|stop using"
    r"|^no|remove|get rid of|rip out|(?:don't|won't|can't|cannot|never|not going to) (?:use|want|need|run)"
    r"|drop(?:ping)?|ditch(?:ing)?|abandon(?:ing)?|forget(?: about)?|replac(?:e|ing)(?= .* with)"
    rf"|(?:switch(?:ing)?|mov(?:e|ing)|away) (?:from|off)){_OBJECT}"
)
_REGRETTED = re.compile(r"(\S+) (?:is|was) (?:overkill|a mistake|the wrong (?:choice|call)|a dead end)")
_REASSIGNING = re.compile(r"\b(?:switch|migrate) (.{1,60}?) (?:over )?to\b")
_CHOSEN_FOR = re.compile(rf"^(?:let's |we'll |just )?(?:use|go with) \S+ for{_OBJECT}")
_PURPOSE = re.compile(rf"\bfor{_OBJECT}")
_RESTORING = re.compile(
    rf"\b(?:back to|bring back|keep(?:ing)?|stick(?:ing)? (?:with|to)|stay(?:ing)? (?:on|with)){_OBJECT}"
)
_OPEN_DECISIONS = 20  # a prompt is compared with so many of the latest, which bounds the work
_OF_ANY_DECISION = telling_stems("decided decision agreed settled opted chose chosen picked final team actually")


def taken_back(messages: Iterable[Message], new: Container[str]) -> set[str]:
    """The decisions of a conversation that a prompt with a `new` id took back, and that none then made again."""
    standing: dict[str, int] = {}  # each with its turn
    gone: set[str] = set()
    for turn, prompt in enumerate(message for message in messages if message.role == "user"):
        if standing and prompt.id in new and may_take_back(prompt.text):
            latest = list(standing.items())[-_OPEN_DECISIONS:]
            gone |= {quote for quote, made in latest if takes_back(prompt.text, quote, is_next=made == turn - 1)}
        for finding in findings.in_prompt(prompt.text, lambda _: None):
            if finding.kind == "decision":
                standing[finding.quote] = turn
                gone.discard(finding.quote)
    return gone


def may_take_back(prompt: str) -> bool:
    """Whether it has the words to take any decision back."""
    cues = (_SECOND_THOUGHTS, _OTHER_CHOICE, _HESITATION, _REJECTING, _REGRETTED, _REASSIGNING, _RESTORING, _CHOSEN_FOR)
    return any(cue.search(text) for text in _statements(prompt) for cue in cues)


def takes_back(prompt: str, decision: str, *, is_next: bool) -> bool:
    """`is_next`: the decision is in the prompt before, so that "scratch that" needs no object."""
    statements, decided = _statements(prompt), plain(decision).lower()
    rejected = {word for words in _objects(_REJECTING, [decided]) for word in words}
    subject = telling_stems(decided) - _OF_ANY_DECISION
    given_up = _objects(_REJECTING, statements) + _objects(_REGRETTED, statements)
    if any(words <= subject - rejected for words in given_up):
        return True
    if any(words <= rejected for words in _objects(_RESTORING, statements)):
        return True
    said = telling_stems(" ".join(statements))
    if _fills_its_place(statements, decided, is_next=is_next) and not subject <= said:
        return True
    return _has_turned(statements) and (is_next or not subject.isdisjoint(said))


def _fills_its_place(statements: list[str], decided: str, *, is_next: bool) -> bool:
    """Whether they choose for the decision's purpose: "switch the queue to X" or, at once, "use X for the queue"."""
    purposes = _objects(_REASSIGNING, statements) + _objects(_CHOSEN_FOR, statements if is_next else [])
    return any(purpose in purposes for purpose in _objects(_PURPOSE, [decided]))


def _has_turned(statements: list[str]) -> bool:
    """Whether they have second thoughts, or hesitate and then choose."""
    if any(_SECOND_THOUGHTS.search(text) or _OTHER_CHOICE.search(text) for text in statements):
        return True
    return bool(statements and _HESITATION.match(statements[0]) and any(map(_CHOICE.match, statements)))


def _statements(prompt: str) -> list[str]:
    return [
        plain(sentence).lower() for sentence in sentences(prompt[: findings.MAX_PROMPT]) if not sentence.endswith("?")
    ]


def _objects(cue: re.Pattern[str], texts: list[str]) -> list[set[str]]:
    """The stems of each thing that follows the cue."""
    found = (telling_stems(thing.partition(" with ")[0]) for text in texts for thing in cue.findall(text))
    return [words for words in found if words]
