"""Notice where a person defines or corrects shorthand.

The prompt hook calls this on every prompt. Until a substring hints at a finding, nothing is imported or compiled.
"""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Known = Callable[[str], str | None]

_CUES = (
    " means ",
    " i mean ",
    " we mean ",
    " i meant ",
    " to mean ",
    "stands for",
    "short for",
    "shorthand for",
    "abbreviation for",
    "acronym for",
    "term for",
    "name for",
    "refers to",
    "we call ",
    "i call ",
)
_OBJECTIONS = ("no", "actually", "wrong", "correction", "sorry", "that's", "that’s", "thats", "you got")

_QUOTED = r"""(?:"\w[^"]{0,40}"|'\w[^']{0,40}')"""
_NAME = (
    r"""(?:the (?:abbreviation|acronym|term|word) |an? (?=["']))?"""
    rf"(?P<name>{_QUOTED}|`\w[^`]{{0,40}}`|[\w&/-]+(?: [\w&/-]+){{0,2}}?)"
)
_MEANING = r"(?P<meaning>.+)"
_OBJECTION = (
    r"(?i)(?:(?:no|nope|actually|wrong(?! \w+$)|not quite|correction|sorry|i misspoke"
    r"|that's (?:wrong|not right|incorrect)|you (?:got|have) (?:it|that) wrong|wrong \w+$)"
    r"(?:[ ,:—–-]++|$))++"
)
# Each wording takes the hook a millisecond to compile, so it comes with words of which a clause must have one.
# Wordings that do nothing but define.
_EXPLICIT = {
    rf"{_NAME} is (?:just )?(?:an?|my|our|the) (?:shorthand|abbreviation|acronym|code ?name|nickname) for {_MEANING}": (
        "hand for|tion for|nym for|name for"
    ),
    rf"{_NAME} is (?:shorthand for|(?:my|our) (?:internal )?(?:term|name|word) for|what (?:we|i) call) {_MEANING}": (
        "hand for|term for|name for|word for| call "
    ),
    rf"when(?:ever)? (?:i|we) (?:say|write) {_NAME},? (?:(?:i|we) mean|(?:that|it) means) {_MEANING}": " say | write ",
    rf"by {_NAME},? (?:i|we) mean (?P<meaning>(?:our|my) .+)": " mean ",
    rf"(?:we|i) use {_NAME} to mean {_MEANING}": " to mean ",
    rf"""(?:we|i) call (?P<meaning>(?:the|our|my) [^"']+) (?P<name>{_QUOTED})$""": " call ",
}
# Wordings that also serve other ends, so the name has to look like shorthand.
_LOOSE = {
    rf"by {_NAME},? (?:i|we) meant? {_MEANING}": " mean | meant ",
    rf"{_NAME} (?:doesn't mean|does not mean|isn't|is not) [^,;]+[,;] it(?P<denial> means|'s| is) {_MEANING}": " it",
    rf"{_NAME} (?:means|stands for|is short for|refers to) {_MEANING}": " means |stands for|short for|refers to",
}
# Wordings that seldom define, so the name's letters have to spell the meaning.
_SPELLED = {rf"{_NAME} = {_MEANING}": " = ", rf"{_NAME} is {_MEANING}": " is "}
_RESTATED = {rf"{_NAME} is (?P<meaning>(?:the|our|my|(?-i:[A-Z]\w+ [A-Z]\w+))\b.*)": " is "}

_MEANING_END = r"[,;:(]| [-–—] |—| (?:so|but|because|in case|btw|fyi|(?:here|in my notes|now)$)\b"
_NO_MEANING = (
    r"(?i)(?:that|this|it|we|i|you|they|there|nothing|something|a lot|more|less|when|if|from|on|in|to)(?![\w-])"
)
_PASSING = (
    r"(?i)\b(?:wrong|problem|issue|culprit|bottleneck|reason|cause|priority|one|same|first|next|last|only|best)\b"
)
_CLAUSE = r"(?i)\b(?:is|are|was|were|has|have|had|will|can|did|does|\w+n't)\b"
_MAX_MEANING_WORDS = 14


def notice(prompt: str, known: Known) -> list[tuple[str, str, str, str]]:
    """The kind (definition or correction), quote, name and meaning of each one in a typed prompt.

    `known` gives the kind of entry that a name has in the vault: person, term or project.
    """
    if not has_cue(prompt):
        return []
    from vault_memory.capture.sentences import claim, sentences

    found, objected = [], False
    for sentence in sentences(prompt):
        text = claim(sentence)
        if text[:8].lower() == "remember":
            text = re.sub(r"(?i)^remember(?: that,?| this:|:|,)? ", "", text)
        objection = text.lower().startswith((*_OBJECTIONS, "i miss", "you have")) and re.match(_OBJECTION, text)
        if objection:
            text, objected = text[objection.end() :], True
        for clause in re.split(r"(?:,| and|;) (?=\S+ (?:=|means|stands for) )(?!it )", text):
            if reading := _read(clause, objected, known):
                found.append((reading[0], sentence, reading[1], reading[2]))
        objected = bool(objection) and not text  # a lone "No." carries over to the next sentence
    return found


def has_cue(prompt: str) -> bool:
    words = prompt.lower().split()
    text = " ".join(words)
    if any(cue in text for cue in _CUES) or (text.startswith(_OBJECTIONS) and " is " in text):
        return True
    if " is" not in text and " = " not in text:
        return False
    typed = prompt.split()
    return any(
        word in ("isn't", "isnt")
        or _spells_initials(_as_acronym(typed[at - 1], word), " ".join(words[at + 1 : at + 12]))
        for at, word in enumerate(words)
        if at and word in ("is", "=", "isn't", "isnt") and _as_acronym(typed[at - 1], word).isupper()
    )


def _as_acronym(name: str, verb: str) -> str:
    """Before an equals sign, three small letters may be initials too."""
    return name.upper() if verb == "=" and len(name) > 2 else name


def _read(clause: str, objected: bool, known: Known) -> tuple[str, str, str] | None:
    for wording, cues in (_EXPLICIT | _LOOSE | _SPELLED | (_RESTATED if objected else {})).items():
        match = any(cue in clause.lower() for cue in cues.split("|")) and re.match(wording, clause, re.IGNORECASE)
        if not match:
            continue
        name = match["name"].strip("\"'`")
        meaning = re.split(_MEANING_END, match["meaning"])[0].strip("\"'` ")
        if not meaning or len(meaning.split()) > _MAX_MEANING_WORDS or re.match(_NO_MEANING, meaning):
            continue
        if wording in _EXPLICIT:
            is_sound = name.lower() not in ("it", "this", "that", "which", "what", "here")
        elif wording in _LOOSE:
            is_sound = _is_shorthand(match["name"], meaning, known) and not re.search(_CLAUSE, meaning)
        elif wording in _SPELLED:
            is_sound = _spells_initials(_as_acronym(name, clause[match.end("name") + 1]), meaning)
        else:
            is_sound = known(name) is not None and not re.search(_PASSING, meaning)
        if is_sound:
            return "correction" if objected or "denial" in match.groupdict() else "definition", name, meaning
    return None


def _is_shorthand(name: str, meaning: str, known: Known) -> bool:
    """Whether a name is quoted, in the vault, a private acronym, or a clipped form of its meaning."""
    from vault_memory.language.words import listed

    if name[0] in "\"'":  # people also quote a word of their own to explain one request
        return meaning.lower().startswith(("the ", "a ", "an ", "our ", "my ", "one ")) or _is_shorthand(
            name[1:-1], meaning, known
        )
    if _spells_initials(name, meaning):
        return True
    if listed(name, "common") or name.startswith("`"):
        return False
    if known(name) in ("term", "project"):
        return True
    if listed(name, "words") or " " in name or not name[0].isalpha():
        return False
    letters = iter(meaning.lower())
    is_clipped = name[0].lower() == meaning[0].lower() and all(letter in letters for letter in name.lower())
    return len(name) <= 6 and (
        is_clipped or (name.isupper() and len(name) > 1 and not listed(name, "acronyms", "trade"))
    )


def _spells_initials(name: str, meaning: str) -> bool:
    """Whether an acronym's letters open the meaning's words. Small words may give a letter or not."""
    letters = [letter for letter in name.lower() if letter.isalpha()]
    if not name.isupper() or len(letters) < 2:
        return False
    for word in meaning.lower().replace("-", " ").removeprefix("the ").split():
        if letters and word[0] == letters[0]:
            del letters[0]
        elif letters and word not in ("a", "an", "of", "and", "for", "to", "the", "in", "on"):
            return False
    return not letters
