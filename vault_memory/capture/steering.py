"""Whether a prompt sounds like something to keep: a decision, a correction, dissatisfaction, or a fix that worked.

These rules only notice. The agent judges, and words the note, so a false alarm costs one line. They know English best.
The prompt hook runs them, so they look phrases up and compile next to nothing.
"""

import re
from functools import cache

from vault_memory.language.prose import prose_and_pasted

DECISION, FEEDBACK, LEARNING = "decision", "feedback", "learning"

# Chosen on the tuning parts of the prompts in benchmarks/prompts.py.
# ^ is the start of a clause, after any filler. A phrase is enough alone; hints have to come two to a sentence.
_PHRASES = {
    DECISION: """
        from now on, from here on, going forward, as a rule, ^ always, ^ never, should always,
        should never, we always, we never, must always, must never, to always, remember to, ^ remember, keep in mind,
        keep that in mind, dont forget, do not forget, we decided, i decided, ive decided, weve decided, have decided,
        we agreed, lets go with, going with, well go with, ^ go with, lets use, ^ use, we use, well use, we will use,
        were using, we are using, we should use, lets switch, switching to, stick with, stick to, stay away, lets stay,
        lets keep, i prefer, id prefer, we prefer, id rather, i would rather, not planning, should only, should be only,
        only want, should live, belongs in, belong in, single source, convention, our policy, our standard,
        i just want, i only need, we only, must not, mustnt, should not, we shouldnt, shouldnt be, shouldnt have,
        you shouldnt, we dont need, we dont want, we dont use, we dont support, we do not, we no longer, no need,
        i dont want, i do not want, dont need to, doesnt need to, ^ dont, ^ do not, ^ avoid, ^ no more, in one place,
        we simply dont, i agree with, not allowed, a partir de ahora, en adelante, ^ siempre, ^ nunca,
        ^ recuerda, no quiero, no uses, decidimos, usamos, a partir de agora, ^ sempre, não use, não quero, ab jetzt,
        von nun an, ^ immer, ^ niemals, wir verwenden, wir nutzen, désormais, dorénavant, ^ toujours, on utilise,
        pamiętaj, zapamiętaj, zawsze, używamy, не використовуй, завжди, всегда, не используй, запомни
    """,
    FEEDBACK: """
        ^ stop, i told you, i said, i asked you, i already told, like i asked, what i asked, i dont like, i do not like,
        i hate, why did you, why on earth, you keep, you did it again, did it again, not what i, thats wrong,
        thats not right, thats not how, bad design, too verbose, you ignored, you forgot, you didnt follow,
        you did not follow, you were supposed
    """,
    LEARNING: """
        that fixed it, that solved it, that did it, that did the trick, that was it, that was the issue,
        that was the problem, turns out, turned out, root cause was, the problem was, the issue was, the cause was,
        the fix was, it works now, now it works, that worked
    """,
}
_HINTS = """
    ^ no, ^ actually, instead, rather than, should, shouldnt, must, only, always, never, anymore, ^ keep,
    everywhere, standardized, i want, we want, prefer, ^ ensure, every time, whenever, all the time,
    we dont, dont care, in the future, each, the same, agree, lets do, not
"""
_NOT_QUITE = "dont worry, dont know, dont see, dont understand, dont think, dont have, never mind, dont get, use case"
_FILLERS = "ok, okay, so, and, also, please, pls, just, oh, well, yes, yeah, now, then, but, no, actually, hey"
_ENOUGH_HINTS = 2
_LONGEST_PHRASE = 4  # words
_LONGEST_SENTENCE = 400  # characters; more is pasted
_ENDS = 1_200  # characters that are read at each end of a long prompt; its middle is pasted


@cache
def _table(phrases: str) -> set[str]:
    return {" ".join(phrase.split()) for phrase in phrases.split(",")}


def sounds_like(prompt: str) -> str | None:
    """The kind of note that a prompt may call for."""
    sentences = [set[str]().union(*map(_phrases_in, _clauses(sentence))) for sentence in _statements(prompt)]
    for kind, phrases in _PHRASES.items():
        if any(said & _table(phrases) for said in sentences):
            return kind
    return DECISION if any(len(said & _table(_HINTS)) >= _ENOUGH_HINTS for said in sentences) else None


def _statements(prompt: str) -> list[str]:
    """The person's own sentences: no code, log, quotation or question."""
    prose = prose_and_pasted(prompt)[0]
    if len(prose) > 2 * _ENDS:
        prose = f"{prose[:_ENDS]}\n{prose[-_ENDS:]}"
    sentences = (sentence.strip() for sentence in re.split(r"(?<=[.!?])\s|\n", prose))
    return [sentence for sentence in sentences if len(sentence) <= _LONGEST_SENTENCE and not sentence.endswith("?")]


def _clauses(sentence: str) -> list[str]:
    return re.split(r"[,;:] | [-–—] ", sentence)


def _phrases_in(clause: str) -> set[str]:
    words = re.findall(r"\w+", clause.lower().replace("'", "").replace("’", ""))
    runs = [words[at : at + size] for at in range(len(words)) for size in range(1, _LONGEST_PHRASE + 1)]
    found = {" ".join(run) for run in runs}
    if not found.isdisjoint(_table(_NOT_QUITE)):
        return set()
    for at, word in enumerate(words):
        found |= {f"^ {word}", "^ " + " ".join(words[at : at + 2])}
        if word not in _table(_FILLERS):
            break
    return found
