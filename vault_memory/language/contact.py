"""Ways to reach someone. One of a sort only takes the place of its like."""

import re

PATTERNS = {
    "address": re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@\w[\w.-]*\w|\w@\w"),  # of e-mail, unlike "Slack @ann"
    "link": re.compile(r"(?:https?://|www\.)\S+|\.com/\S+"),
    "number": re.compile(r"(?<![\w-])(?!\d{4}-\d\d-\d\d)\+?[\d(][\d ()./-]{4,20}\d"),
    "handle": re.compile(r"(?<!\w)@\w[\w.-]*"),
}


def sort_of(text: str) -> str:
    """A key of `PATTERNS`, or nothing."""
    return next((sort for sort, pattern in PATTERNS.items() if pattern.search(text)), "")


def likes_of(contact: str, text: str) -> list[str]:
    """The others of its sort in a text."""
    if not (sort := sort_of(contact)):
        return []
    own = PATTERNS[sort].findall(contact)
    return [found for found in PATTERNS[sort].findall(text) if found not in own]
