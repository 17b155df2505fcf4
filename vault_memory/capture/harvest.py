"""Rules that find what is worth remembering in a conversation.

Junk costs more than a miss, so in doubt they are silent. Each reads one sentence from its start, in English only.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from vault_memory.capture.introductions import person
from vault_memory.capture.meanings import notice
from vault_memory.capture.sentences import claim, plain, sentences
from vault_memory.language.words import one_line

_MAX_EXCERPT = 280
_MAX_FEEDBACK = 400
_MAX_ASIDE_WORDS = 3  # "Looks fine." is an aside; anything longer may set a task


@dataclass(frozen=True)
class Finding:
    """Something to remember, in the person's own words."""

    kind: str  # definition, correction, person, preference, remember, decision or feedback
    quote: str
    name: str | None = None  # of a definition, correction or person
    meaning: str | None = None  # of those; for feedback, the rating, as in "8/10"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_CONCERNING = r"(?:(?:for|on|re) (?!now\b|example\b|instance\b)[\w-]+(?: [\w-]+){0,2}?[,:]? )?"  # "For Phoenix, …"
_REMEMBER = _pattern(
    rf"{_CONCERNING}(?:(?:can|could|would) you (?:please )?|i (?:want|need) you to )?"
    r"(?:(?:remember|memori[sz]e|don't forget|do not forget|make a note|keep in mind for later)"
    r"(?: that,? |(?: this| that)?: | this, |,? (?=(?:i|my|our|we)\b))"
    r"|(?:for future reference|note to self|note for later|worth remembering|save (?:this )?to memory)[:,] )"
    r"(?!to |when |how |what )(?:\S+(?: \S+){2,}|(?-i:[A-Z])\w+ (?:\w+ed|left|quit)\b)"
)
_REMEMBER_LIST = _pattern(r"remember (?:that|this|these(?: things)?):$")
_PROVISO = _pattern(r"(?:but (?:only|not|never)|except|unless|only (?:if|when|after|on|for)|as long as|because)\b")
_RETRACTION = _pattern(
    r"(?:(?:actually|no|wait|sorry|oh)\W+)*(?:(?:scratch|strike|ignore|forget) that|never ?mind|just kidding)\W*$"
)
# In "remember that bug we fixed", "that" points at a thing, and no fact follows.
_REMINISCENCE = _pattern(r"remember that (?:time|thing|one|(?!the |my |our )\w+ (?:we|you|i|where|when|with|from))\b")

_WE = r"(?:we|i|the (?:team|board|committee|client)|leadership|management)(?:'ve| have| has)?"
_DECISION = _pattern(
    rf"{_CONCERNING}"
    r"(?:(?:after [^,]{1,40}?|(?:talked|spoke) (?:to|with) [^,]{1,40},|yesterday|last week|in the end),? )?"
    rf"(?:decided against|we chose(?= (?!the )\S+ because )|{_WE}(?: finally| all| also)? "
    r"(?:decided(?: yesterday| today| last week)? (?:to|that|on|against|not)"
    r"|agreed (?:that|on|in)|settled on|opted (?:for|to)|chosen to"
    r"|made the (?:call|decision) to|(?:chose|chosen|picked) .{1,40} (?:over|instead of))"
    r"|we(?:'ve| have)? agreed to(?= \S+ \S)|we(?:'re| are) going with(?! the flow)|let's go with(?=.* final(?: \w+)?$)"
    r"|(?:(?:the|our|my) )?(?:final )?decision(?:(?: made)?:| is (?:to|that))"
    r"|it(?:'?s| has| was)(?: been)? (?:decided that|settled[:,]))"
    r" (?!(?:take a look|look|try|check|ask|see|give|test|run|option|it|that|this|(?:the )?(?:first|second|third))\b)\S"
)

_STANDING = r"(?:from now on|from here on|going forward|in (?:the )?future|as a rule|by default|in general)"
_ORDER = (
    r"(?:use|write|ask|answer|reply|respond|keep|run|add|put|give|show|include|make|send|cc|sign|call|tell|check|start"
    r"|end|format|prefer|avoid|commit|push|force-push|merge|rebase|squash|schedule|book|delete|edit|touch|mock|create"
    r"|open|explain|cite|suggest|mention|say|assume|install|deploy|skip|leave|name|address|spell|confirm"
    r"|apologi[sz]e)"
)
_PREFERENCE = _pattern(
    rf"{_STANDING}[,:]? (?:please )?(?:{_ORDER}|always|never|don't|do not|no more|stop|i (?:want|prefer|'d like))\b"
    rf"|(?:{_ORDER}|don't|stop) .* (?:from now on|going forward)$"
    r"|i'?d rather you .* (?:as a rule|in general)$"
    rf"|i (?:hate|don't like|dislike) .* (?:never|don't ever) {_ORDER} |stop \w+ing .*, i never want "
    r"|i (?:(?:generally|usually|always|strongly|much|really) )?prefer "
    r"(?!(?:the|your|yours|option|version|\w)\b)\S+ \S"
    r"|i (?:always|usually|generally) (?:want|like) |i'd rather you (?:always|never) "
    r"|my (?:preference is|pronouns are) "
    r"|i like (?:my \w+(?: \w+)? (?:as|in|to be)|to (?:see|be|get|have)) "
    r"|i (?:hate|don't like|dislike) (?:it )?when you "
    r"|i (?:don't|never) (?:take|do|work|schedule) .*\b(?:\w+days|weekends|mornings|evenings)$"
    rf"|(?:whenever|every time) you [^,]+(?:,| for me) (?:please |always )?{_ORDER} |call me (?-i:[A-Z]\w+)$"
    rf"|(?:don't|do not) ever {_ORDER} |stop \w+ing .* (?:everything|anything) you "
)
_RULE = _pattern(rf"(?:always|never) {_ORDER} |we always use ")
_ONE_OFF = _pattern(
    r"\b(?:for now|right now|today|tonight|tomorrow|this (?:time|once|one|pr|file|function|task|case|session|chat"
    r"|conversation|draft|version)|(?<!from )here)\b"
)
_POINTING = _pattern(r"i prefer (?:it|this|that|these|those)\b")

_RATING = _pattern(
    r"(?:(?:(?:nice|good|great) (?:work|job)(?: on (?:the|that) \w+)?"
    r"|(?:much )?better|perfect|meh|great|nice)[,: —–-]+)?"
    r"(?:(?:rating|score): ?|(?:that|this)(?: (?:answer|draft|summary|version|reply|response|one))?(?:'s| is| was) "
    r"|(?:i(?:'?d| would|'m)? )?(?:give|giving|rate) (?:it|you|(?:this|that|your)(?: \w+){0,2}?) |i'd say )?"
    r"(?:like |about )?(?:an? )?(?:solid )?(?P<score>\d\d?(?:\.\d)?) ?(?:/|out of) ?(?P<scale>10|5)"
    r"(?: answer| work| job)?(?:$|[,;](?! ?\d)| [-–—] |—| (?:because|but|no notes)\b)"
)

_DONE = (
    r"(?:fixed|added|implemented|created|wrote|written|rewrote|updated|removed|deleted|renamed|refactored|migrated"
    r"|moved|replaced|merged|deployed|released|published|committed|pushed|built|drafted|converted|upgraded|resolved"
    r"|set up|configured|installed|finished|completed|shipped|extracted|reverted|generated)"
)
_ACCOMPLISHED = _pattern(
    rf"(?:(?:all )?done[,:.! —–-]+)?(?:(?:i(?:'ve| have)?(?: (?:now|also|successfully))? |successfully )?{_DONE} "
    rf"(?!nothing|no |by |in |on |at )\S+ \S|(?:the|all|your) [^,.]{{1,60}} (?:is now|are now"
    rf"|ha(?:s|ve) been) {_DONE}\b)"
)
_UNDER_WAY = _pattern(r":$|^(?:now,? |next,? )?(?:let me(?! know)|let's|i'll now)|^(?:now|next),? i(?:'ll| will)")


def harvest(prompt: str, known: Callable[[str], str | None]) -> list[Finding]:
    """What a typed prompt holds, in order. `known` gives a name's kind in the vault: person, term or project."""
    meanings: dict[str, list[Finding]] = {}
    for kind, quote, name, meaning in notice(prompt, known):
        meanings.setdefault(quote, []).append(Finding(kind, quote, name, meaning))
    found: list[Finding] = []
    findings: list[Finding] = []
    in_task = in_list = False
    for sentence in sentences(prompt):
        if _RETRACTION.match(sentence):
            found, findings = found[: len(found) - len(findings)], []
            continue
        if findings and not findings[-1].name and _PROVISO.match(sentence):
            found[-1] = replace(found[-1], quote=f"{found[-1].quote} {sentence}")
            continue
        in_list = in_list and any(f"{marker} {sentence}" in prompt for marker in "-*•")
        findings = meanings.get(sentence) or (
            [Finding("remember", sentence)] if in_list else _read(sentence, in_task, known)
        )
        in_list = in_list or bool(_REMEMBER_LIST.match(plain(sentence)))
        in_task = in_task or (not findings and len(sentence.split()) > _MAX_ASIDE_WORDS)
        found += findings
    return [_with_reasons(finding, prompt) for finding in dict.fromkeys(found)]


def accomplished(reply: str) -> str | None:
    """A short excerpt of the agent's closing reply, if it opens by reporting something done.

    Redact the reply first: a secret that the excerpt cuts short may no longer look like one.
    """
    lines = [line for line in reply.splitlines() if not line.startswith("#")]
    text = "\n".join(lines).replace("**", "").strip()
    if not text or _UNDER_WAY.search(plain(re.split(r"[.!?]\s|\n", text)[-1])):
        return None
    for paragraph in text.split("```")[0].split("\n\n", 2)[:2]:
        excerpt = one_line(paragraph, _MAX_EXCERPT).removeprefix("- ")
        if any(_ACCOMPLISHED.match(claim(sentence)) for sentence in sentences(excerpt)[:2]):
            return excerpt
    return None


def _read(sentence: str, in_task: bool, known: Callable[[str], str | None]) -> list[Finding]:
    text = claim(sentence)
    if _asks_to_remember(sentence):
        return [Finding("remember", sentence)]
    if (rating := _RATING.match(text)) and float(rating["score"]) <= int(rating["scale"]):
        return [Finding("feedback", sentence, meaning=f"{rating['score']}/{rating['scale']}")]
    if _DECISION.match(text) and "for now" not in text:
        return [Finding("decision", sentence)]
    if _is_preference(text, in_task):
        return [Finding("preference", sentence)]
    if introduced := person(text, known):
        return [Finding("person", sentence, *introduced)]
    return []


def _asks_to_remember(sentence: str) -> bool:
    """A polite request ends in a question mark too."""
    text = plain(sentence)
    is_question = text.endswith("?") and not text.lower().startswith(("can you", "could you", "would you"))
    return bool(_REMEMBER.match(text)) and not (is_question or _REMINISCENCE.search(text) or _ONE_OFF.search(text))


def _is_preference(text: str, in_task: bool) -> bool:
    """Once a task is set, a bare "always" or "never" is one of its requirements."""
    is_standing = _PREFERENCE.match(text) or (not in_task and _RULE.match(text))
    return bool(is_standing) and not (_ONE_OFF.search(text) or _POINTING.match(text))


def _with_reasons(finding: Finding, prompt: str) -> Finding:
    """A rating says little without the words around it."""
    if finding.kind == "feedback" and len(prompt) <= _MAX_FEEDBACK:
        return Finding("feedback", prompt.strip(), meaning=finding.meaning)
    return finding
