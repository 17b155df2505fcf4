"""What people mark as not to be kept. The prompt hook imports this, so patterns are compiled on first need."""

import re

_OFF = r"off[\s\u2010\u2011-]++the[\s\u2010\u2011-]++record(?![a-z])"
_REFUSAL = (
    r"\b(?:don['’]?t|do not) (?:remember|memori[sz]e|store|save|record|log) (?:any of )?(?:this|that|it)\b(?! \w+ )"
    r"|\bthis is (?:strictly )?confidential\b"
)
_LASTING = (
    r"\b(?:next|following|from now|from here|until|rest of|going|let['’]?s go|this (?:conversation|chat|session))\b"
)


def is_off_the_record(text: str) -> bool:
    text = text.lower()
    if "record" in text and re.search(_OFF, text):
        return True
    is_hinted = any(hint in text for hint in (" this", " that", " it", "confidential")) and any(
        hint in text for hint in ("remember", "memori", "store", "save", "record", "log ", "confidential")
    )
    return is_hinted and re.search(_REFUSAL, text) is not None


def goes_off_the_record(text: str) -> bool:
    """For more than this prompt: "the next few messages are off the record"."""
    return _says(text, rf"{_LASTING}[^.!?]{{0,80}}{_OFF}|{_OFF}[^.!?,:]{{0,20}}{_LASTING}")


def takes_back(text: str) -> bool:
    """The prompt before it: "sorry, that was off the record"."""
    return _says(text, rf"\b(?:that|the above|last message|what i just said)(?: was| is|['’]s)?(?: all)? {_OFF}")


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
