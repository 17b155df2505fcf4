"""One name in a key or a list of aliases: finding, replacing and cutting it, with its neighbours left as typed."""

import re

from vault_memory.language.words import key_of
from vault_memory.markdown.syntax.inline import COMMENT, escape, shown

_WHOLE = rf"{COMMENT}|\[\[[^\[\]]*\]\]|\[[^\[\]]*\]\([^()]*\)|`[^`]*`|\\."
_SEPARATOR = r"\s+(?:[/·]|\\\||aka|a\.k\.a\.)\s+|\s*[,;，、；／]\s*|\s*<br ?/?>\s*"
_QUOTED = r"[\"“„«「][^\"“”„«»「」]+[\"”“»」]"


def as_item(name: str) -> str:
    """A name's Markdown in a list of names, where a comma, brackets or a dash need quotes."""
    return f'"{escape(name)}"' if re.search(", | [(—–]", name) else escape(name)


def find_name(markdown: str, name: str) -> tuple[int, int] | None:
    """Where a name stands as an item of its own, with any markup that is only its."""
    if ", " in name and (whole := re.search(rf'"{re.escape(escape(name))}"|^{re.escape(escape(name))}$', markdown)):
        return whole.span()
    for parting in (_SEPARATOR, rf"{_SEPARATOR}|[()（）]", rf"{_SEPARATOR}|[()（）/]"):
        cuts = [found for found in re.finditer(rf"(?P<cut>{parting})|{_WHOLE}", markdown) if found["cut"]]
        starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(markdown)]
        for start, end in map(_trimmed, [markdown] * len(starts), starts, ends):
            if key_of(shown(markdown[start:end])) == key_of(name):
                return start, end
    quoted = (found.span() for found in re.finditer(_QUOTED, markdown) if key_of(found[0]) == key_of(name))
    return next(quoted, None)


def _trimmed(markdown: str, start: int, end: int) -> tuple[int, int]:
    """An item without white space, comments, and the bold or colon that belong to the whole key."""
    item = markdown[start:end]
    bare = re.sub(rf"(?:\s|{COMMENT})+$", "", item).lstrip()
    start += item.index(bare)
    if bare.count("**") % 2 and bare.startswith("**"):
        start, bare = start + 2, bare[2:]
    elif bare.count("**") % 2:
        bare = re.sub(r"[:：]?\*\*$", "", bare)
    if bare.startswith('"') and bare.count('"') == 1:  # it opens a name in quotes
        start, bare = start + 1, bare[1:]
    return start, start + len(bare)


def without(markdown: str, name: str, *, with_remark: bool = False) -> tuple[str, str]:
    """The text without a name and its separator, and what was cut. `with_remark`: its parenthesis goes too."""
    if not (found := find_name(markdown, name)):
        return markdown, ""
    before, cut, after = markdown[: found[0]], markdown[found[0] : found[1]], markdown[found[1] :]
    remark = re.match(r"\s*[(（]([^()（）]*)[)）]", after)
    if remark and with_remark:
        cut, after, remark = cut + remark[0], after[remark.end() :], None
    if parted := re.search(rf"(?:{_SEPARATOR}|/)$", before):
        return before[: parted.start()] + after, cut
    if remark and not before.strip("* "):  # Bo (Bodil)
        return before + _marked_like(cut, remark[1]) + after[remark.end() :], cut
    if parted := re.match(rf"{_SEPARATOR}|/", after):
        return before + after[parted.end() :], cut
    if before.endswith(("(", "（")) and after.startswith((")", "）")):
        return before[:-1].rstrip() + after[1:], cut
    return (before.rstrip() + after).lstrip(), cut


def with_other(markdown: str, name: str, other: str, *, is_a_key: bool = False) -> str:
    """The text with another name in the place of this one. A link keeps its target, and shows the new name."""
    found = find_name(markdown, name)
    if found is None:
        return markdown
    old = markdown[found[0] : found[1]]
    needs_quotes = is_a_key and ", " in other and not markdown[: found[0]].endswith('"')
    new = as_item(other) if needs_quotes else escape(other)
    if link := re.fullmatch(r"(\**)\[\[([^\[\]|]*?)(?:\\?\|[^\[\]]*)?\]\]\**", old):
        new = f"{link[1]}[[{link[2]}|{other}]]{link[1]}"
    elif link := re.fullmatch(r"(\**)\[[^\[\]]*\](\([^()]*\))\**", old):
        new = f"{link[1]}[{new}]{link[2]}{link[1]}"
    else:
        new = _marked_like(old, new)
    return markdown[: found[0]] + new + markdown[found[1] :]


def _marked_like(old: str, new: str) -> str:
    marks = re.fullmatch(r"(\*\*|__|`|\*|_|).*?([:：]?\1)", old)
    return marks[1] + new + marks[2] if marks and marks[1] else new
