"""Lines that say nothing without the one above them. Most writes never ask, so no pattern is compiled ahead."""

import re

from vault_memory.language.vocabulary import RELATIVE

_CELL_END = r"(?= *(?:\||$))"
_OPPOSITE = "(?:opposite|reverse|inverse)"
_FORMS = (
    r"(?:ditto|dito|dto(?=\.)|idem|ídem|ibid|(?:same as|as|see|like)(?: the)? (?:above|previous))\b",
    rf"(?:same|likewise|the {_OPPOSITE}|(?:the )?{_OPPOSITE} of (?:that|this|it)|[〃″\"^↑⬆]|\^\^|''){_CELL_END}",
    r"(?:the )?(?:same|likewise)(?:,| but| except| for)(?= )",
    r"(?:the )?same \w+,? (?:but|except|only|just)(?= )",
    rf"(?:(?:\w+ (?:on|in) )?(?:his|her|their|its)(?: \w+){{1,2}}|same \w+){_CELL_END}",  # her deputy; same team
    r"(?:the )?same (?:company|firm|employer|team|department|office|role|manager)(?=[,;])",
    rf"(?:\w+ ){{1,2}}(?:him|her){_CELL_END}",  # reports to him
    r"(?:\w+ ){1,4}as (?:the one )?above\b",
    r"(?:\w+ ){0,5}the (?:previous one|preceding|above|one above)\b",
    rf"(?:\w+ ){{1,3}}(?:of|below|above|under|than) that{_CELL_END}",
    r"[↳└⤷]|↑(?= [a-z])",
)
_TIED_TO_THEM = r"(?:married|engaged|related|reports|reporting|works) (?:to|with|for|under) (?:him|her)\b(?! \w)"
_DITTO = rf"(?i)(?:[|—–:=,]|(?:^| )-) *({'|'.join(_FORMS)})|[;.(] *({_TIED_TO_THEM})"
_PAST = "broke|took|made|went|cost|got|gave|left|lost|came|ran|fell|kept|led|hurt|brought"
_PRESENT = "is|has|does|means|needs|goes|applies|includes|covers"
_VERB = rf"(?:['’]s| (?:{_PRESENT}|was|had|did|must|should|will|would|can|may|\w+ed|{_PAST})\b)"
_POINTING = r"(?:to|about|with) (?:that|this)|about it"
_AN_EXCEPTION = r"(?:unless|except)(?![^,]*+,(?! (?:where|which|when)\b))"  # not "Unless asked, do not push"
_GOING_ON = (  # as a bullet or paragraph opens; in a cell, "It was" is said of the row
    r"(?i)\s*+(?:[-*+] ++)?"
    rf"(?:((?:this|that|it){_VERB}|it (?:also |still |now )?\w+s\b)"
    r"(?! (?!out )\w+ (?:to|that|if) )"  # not "It is fine to"
    r"|((?:never|always|don['’]t|do not) (?!keep|make|take|over|sugar)\w+ it\b)"  # not "Always keep it short"
    r"|((?:this|that) one\b|its(?= \w)|(?:reason|why|rationale|example):)"
    rf"|(because|otherwise|but|then|if so|if not,|{_AN_EXCEPTION})(?!\w)"
    rf"|((?:he|she|they) \w+ (?:it|that))\b|(since::|until::)|(?<=[-*+] )[^:—\[|]* (there|{_POINTING})\.?$)"
)
_PERSONAL = r"(?i)\s*+(?:[-*+] ++)?(?:(?:if|when|unless) (?=s?he\b))?(he|she|they|his|her|their)\b"
_A_NAME = r"[a-z] [A-Z][a-z]"
_THERE = r"\s*+[-*+] ++[^:—\[|]*? (there)\b(?!['’]s| (?:is|are|was|were)\b)"  # "Moved there in May"


def ditto_in(line: str, above: str = "") -> str:
    """The words with which a line points to the one above, if any. "Her" does under a name, relative, note or fact."""
    may_name_another = "::" in above or " ^n-" in above or RELATIVE.search(above) or re.search(_A_NAME, above)
    found = re.search(_DITTO, line) or re.match(_GOING_ON, line)
    if not found and may_name_another:
        found = re.match(_PERSONAL, line)
    if not found and "::" in above:
        found = re.match(_THERE, line)
    return found[found.lastindex or 0] if found else ""


def opens_by_going_on(text: str) -> bool:
    """As "This was a mistake" does."""
    return re.match(_GOING_ON, text) is not None


def opens_with_a_pronoun(line: str) -> bool:
    return re.match(_PERSONAL, line) is not None


def leans_on(above: str, line: str) -> bool:
    """As a row without its first cell does, or a line with "ditto"."""
    return re.match(r"\s*\|\s*\|", line) is not None or bool(ditto_in(line, above))
