"""Markdown for a text that the user edited without seeing its markup."""

import re

from vault_memory.markdown.syntax.inline import escape, plain, with_marks_of

_MARKED = re.compile(
    r"\\.|(\[\[[^\[\]]+\]\]|\[[^\[\]]+\]\([^()]+\)|`[^`]+`|\*\*[^*]+\*\*|==[^=]+==|\*[^*\s][^*]*\*|\b_[^_]+_\b)"
)


def remarked(old: str, text: str) -> str:
    """Markdown that shows `text`. Words that `old` has too keep their link, emphasis or code marks."""
    pieces, rest = [], escape(text)
    for marked in filter(None, _MARKED.findall(old)):
        words = escape(plain(marked))
        if words and (found := re.search(rf"(?<![\w\\]){re.escape(words)}(?!\w)", rest)):
            pieces += [rest[: found.start()], marked]
            rest = rest[found.end() :]
    markdown = "".join([*pieces, rest])
    return with_marks_of(old, markdown if plain(markdown) == plain(escape(text)) else escape(text))
