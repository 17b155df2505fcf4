"""The sentences in which a person speaks for themselves: no code, quotation, make-believe or text handed over.

The prompt hook reaches this, so it needs only `re`, and patterns are compiled on first use.
"""

import re

MAX_SENTENCE = 400  # characters; nobody states a thing at greater length, and it bounds every rule's work

_CODE_OR_QUOTED = r"(?ms)^[ \t]*+>[^\n]*+|^(?: {4}|\t)[^\n]*+|(```|~~~|\"\"\").*?(?:\1|\Z)"
_SENTENCE = (
    r"""(?:"[^"]*+"|“[^“”]*+”|`[^`\n]*+`"""
    r"""|\b(?:(?:Dr|Mrs?|Ms|Prof|St|vs|e\.g|i\.e)\.|[ap]\.m\.(?= [a-z\d]| \w+day)"""
    r"""|(?:Mon|Tues?|Wed|Thu(?:rs)?|Fri|Sat|Sun|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|etc|approx|incl|Inc|Ltd)\.(?= [a-z\d])"""
    r"""|(?:unless|and|or|but|if|because|the|an?|of)\n(?=\w))"""  # a line that was wrapped
    r"""|[^.!?\n]|[.!?](?=[^\s.!?]))++[.!?]*+"""
)
_MAKE_BELIEVE = (
    r"\b(?:imagine|suppose|pretend|assume|hypothetical\w*|fictional|role-?play|let'?s say|what if|act as"
    r"|you are an?|(?:in|for) (?:the|this|my) (?:story|novel|scene|game|scenario|example)|system prompt|for example"
    r"|write (?:an?|the) (?:\w+ )?(?:story|poem|song|bio|scene|dialogue))\b"
    r"|^(?:dear \w+|(?:hi|hello) (?:all|team|everyone))\b|^(?:proofread|translate|rewrite"
    r"|rephrase) (?:this|the following)"
)
# After any other colon comes someone else's text, or the details of one task.
_OWN_LEAD = (
    r"(?i)\b(?:remember\w*|memor\w+|note|self|later|reference|decision(?: made)?|decided|settled|correction"
    r"|misspoke|rating|score|fyi|btw|nb|ps|also|heads up|know|context|background|glossary|terms|acronyms|shorthand"
    r"|preferences?|things|now on|forward)(?: this| that)?$"
)
_FILLERS = (
    "so you know", "by the way", "heads up", "for context", "for the record", "to be clear", "to clarify", "note that",
    "around here", "internally", "honestly", "oh", "ok", "okay", "so", "and", "also", "btw", "fyi", "jsyk", "fwiw",
    "nb", "ps", "well", "hey", "thanks", "please", "pls", "just",
    *(
        f"{at} {whose} {place}"
        for at in ("in", "at")
        for whose in ("my", "our", "this")
        for place in ("notes", "team", "company", "org", "lab", "repo", "project", "vault")
    ),
)  # fmt: skip
_PAUSES = " ,:—–-"
_DOUBT = (
    r"\?[!.]*$|\b(?:maybe|perhaps|probably|might|i think|i guess|i wonder|not sure|whether|just kidding)\b"
    r"|, (?:right|correct|no)\W*$"
)
_HASTY = {word.replace("'", ""): word for word in ("don't", "doesn't", "isn't", "that's", "we've", "i've", "let's")}


def sentences(prompt: str) -> list[str]:
    """Each is verbatim, but for a list marker."""
    found = []
    if any(mark in prompt for mark in (">", "\t", "    ", "```", "~~~", '"""')):
        prompt = re.sub(_CODE_OR_QUOTED, "\n", prompt)
    for match in re.finditer(_SENTENCE, prompt):
        sentence = match[0].strip()
        sentence = sentence[2:].lstrip() if sentence.startswith(("- ", "* ", "• ")) else sentence
        if re.search(_MAKE_BELIEVE, sentence.lower()):
            break
        if 0 < len(sentence) <= MAX_SENTENCE:
            found.append(sentence)
        colon = re.search(r":(?!\S)", sentence)
        if colon and not re.search(_OWN_LEAD, sentence[: colon.start()]):
            break
    return found


def plain(sentence: str) -> str:
    """The sentence as rules read it: single spaces, straight quotes, its apostrophes, and no opening filler."""
    words = sentence.translate(str.maketrans("‘’“”", "''\"\"")).split()
    text = " ".join(_HASTY.get(word.lower(), word) for word in words)
    while filler := _filler(text.lower()):
        text = text[len(filler) :].lstrip(_PAUSES)
    return text


def _filler(text: str) -> str:
    opening = (words for words in _FILLERS if text.startswith(words) and (text[len(words) :] or ".")[0] in _PAUSES)
    return "note" if text.startswith("note:") else next(opening, "")


def claim(sentence: str) -> str:
    """What the sentence asserts, in plain form without its full stop. A question or a guess asserts nothing."""
    return "" if re.search(_DOUBT, sentence.lower()) else plain(sentence).rstrip(".! ")
