"""What people mark as not to be kept. The prompt hook imports this, so patterns are compiled on first need."""

import re

_OFF = r"off[\s\u2010\u2011-]++the[\s\u2010\u2011-]++record(?![a-z])"
_REFUSAL = (
    r"(?<!\bi )\b(?:don['’]?t|do not) (?:(?:remember|memori[sz]e) (?:this|that|it)|(?:store|save|record) this)(?! ?\w)"
    r"|\bthis is (?:strictly )?confidential\b"
)
_HINTS = ("record", "t remember", "t memori", "t store this", "t save this", "confidential")
_LASTING = (
    r"(?:(?:next|following)(?: \w+){0,2} (?:messages|prompts|questions|things)|from (?:now|here) on"
    r"|this (?:conversation|chat|session))"
)


def is_off_the_record(text: str) -> bool:
    text = text.lower()
    return any(hint in text for hint in _HINTS) and re.search(f"{_OFF}|{_REFUSAL}", text) is not None


def goes_off_the_record(text: str) -> bool:
    """For more than this prompt: "the next few messages are off the record"."""
    return _says(text, rf"(?:{_LASTING}[^.!?]{{0,40}}|\bgo(?:ing)? ){_OFF}|{_OFF} (?:until|(?:for the )?{_LASTING})")


def takes_back(text: str) -> bool:
    """The prompt before it: "sorry, that was off the record"."""
    earlier = r"(?:that|the above|last message|what i just said)"
    return _says(text, rf"^(?:\w++\W++){{0,3}}{earlier}(?: was| is|['’]s)?(?: all)? {_OFF}")


def is_back_on_the_record(text: str) -> bool:
    return _says(text, r"\bback on the record|\bon the record again")


def _says(text: str, pattern: str) -> bool:
    return "record" in (text := text.lower()) and re.search(pattern, text) is not None


def without_private(text: str, gap: str) -> str:
    """Each `<private>` part leaves its line breaks, or else a `gap`."""
    if "<private" not in text.lower():
        return text
    kept, position, depth = [], 0, 0
    for tag in re.finditer(r"(?i)<(/?)private(?:\s[^<>]{0,200})?>", text):
        if not depth:
            kept.append(text[position : tag.start()])
            position = tag.start()
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if not depth:
            kept.append("\n" * text.count("\n", position, tag.end()) or gap)
            position = tag.end()
    return "".join(kept) + ("" if depth else text[position:])
