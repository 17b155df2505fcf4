"""The signs that a prompt says something lasting, and what each weighs. On the prompt hook's path.

A strong sign is enough alone. Weak ones add up: "the filter should be in the query" is a request, but with "no," before
it, it is a correction. The weights were fitted to the tuning prompts of benchmarks/prompts.py, and
rounded. In a phrase, ^ is the start of a clause, after any filler.
"""

DECISION, FEEDBACK, LEARNING = "decision", "feedback", "learning"
ENOUGH = 4


def _table(phrases: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in phrases.split(","))


class Sign:
    __slots__ = ("kind", "may_be_asked", "phrases", "weight")

    def __init__(self, weight: int, phrases: str, kind: str | None = None, *, may_be_asked: bool = False) -> None:
        self.weight = weight
        self.phrases = _table(phrases)
        self.kind = kind  # of the note that it calls for, if it tells
        self.may_be_asked = may_be_asked


_RULE = """
    from now on, from here on, going forward, in future, next time, as a rule, a rule, ^ always, ^ never, should always,
    should never, we always, we never, must always, must never, to always, to never, always use, never use, remember to,
    ^ remember, keep in mind, keep that in mind, dont forget, do not forget, convention, our policy, our standard,
    source of truth, in one place, not allowed, should only, should be only, should live, belongs in, belong in,
    a partir de ahora, en adelante, siempre, nunca, ^ recuerda, a partir de agora, sempre, ab jetzt, von nun an,
    ^ immer, ^ niemals, désormais, dorénavant, ^ toujours, pamiętaj, zapamiętaj, zawsze, завжди, всегда, запомни
"""
_CHOICE = """
    we decided, i decided, ive decided, weve decided, have decided, we agreed, lets go with, going with, well go with,
    ^ go with, ^ use, lets use, we use, well use, we will use, were using, we are using, we should use, want to use,
    lets switch, switching to, stick with, stick to, lets stay, lets keep, i prefer, id prefer, we prefer, id rather,
    i would rather, changed my mind, only want, i only need, we only, decidimos, usamos, prefiero, prefiro,
    wir verwenden, wir nutzen, on utilise, używamy
"""
_REFUSAL = """
    dont want, do not want, dont need, do not need, doesnt need, no need, we dont, we do not, we no longer,
    not planning, stay away, must not, mustnt, should not, shouldnt, dont use, do not use, ^ no more, no quiero,
    no uses, no necesitamos, não use, não quero, не використовуй, не используй
"""
_REPROACH = """
    ^ stop, i told you, i said, i asked you, i have asked, i already told, like i asked, what i asked, i dont like,
    i do not like, i hate, why did you, why didnt you, why are you, why are we, why on earth, you keep, did it again,
    not what i, thats wrong, thats not right, thats not how, bad design, too verbose, you ignored, you forgot,
    you didnt follow, you did not follow, you were supposed
"""
_OUTCOME = """
    that fixed it, that solved it, that did it, that did the trick, that was it, that was the issue,
    that was the problem, turns out, turned out, root cause was, the problem was, the issue was, the cause was,
    the fix was, it works now, now it works, that worked
"""
_PROHIBITION = "^ dont, ^ do not, ^ avoid, evita"
_NORM = "should, must, ensure, needs to, has to, supposed to, debe, deben, deberia, debería, debemos"
_SCOPE = (
    "always, never, only, every, everywhere, whenever, each, all, anymore, ever, consistent, default, in the future"
)
_CONTRAST = "instead, rather than, ^ no, ^ actually, ^ not"
_WISH = "i want, we want, i just want, i also want, id like, i would like, prefer, agree, quiero"
_MEANS = "use, using, keep, follow, avoid, usa"
_PASSING = "yet, this time, no code, right now"

SIGNS = (
    Sign(4, _RULE, DECISION),
    Sign(4, _CHOICE, DECISION),
    Sign(4, _REFUSAL, DECISION),
    Sign(4, _PROHIBITION, DECISION),
    Sign(4, _REPROACH, FEEDBACK, may_be_asked=True),
    Sign(4, _OUTCOME, LEARNING),
    Sign(1, _NORM),
    Sign(2, _SCOPE),
    Sign(3, _CONTRAST),
    Sign(3, _WISH),
    Sign(2, _MEANS),
    Sign(-1, _PASSING),
)
# A clause with one of these only looks as if it had a sign.
NO_SIGNS = _table("""
    dont worry, dont know, dont see, dont understand, dont think, dont have, never mind, dont get, use case
""")
FILLERS = _table("ok, okay, so, and, also, please, pls, just, oh, well, yes, yeah, now, then, but, no, actually, hey")
