"""Between Markdown and plain text: `plain(escape(text))` is the text as given."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from mistune import InlineParser, InlineState

LONGEST_MARKUP = 10_000  # characters; in a longer cell or paragraph, markup is left as it stands
_MARKUP = re.compile(r"[\\*`\[<]|&#?\w+;|~~|==|(?<![^\W_])_")
_STYLE_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|code|kbd|sub|sup|mark|small)(?:\s[^>]*)?>", re.I)
_CELL_PART = re.compile(r"\\.|`[^`]{1,200}`|\[\[[^\[\]]{1,300}\]\]|\|")
_SHIELDS_A_BAR = re.compile(r"[\\`\[]")
COMMENT = r"(?<!\\)(?:<!--.{0,500}?-->|%%.{0,500}?%%)"
_UNSEEN = re.compile(
    rf"{COMMENT}|(?<!\\)(?:\[\[[^\[\]]+\]\]|\[[^\[\]]*\]\((?:[^()]|\([^()]*\))+\)|~~[^~]+~~|<[a-z]+ [^<>]+>)"
)
_LINK = re.compile(r"\[\[([^\[\]|#\\]{1,200})[^\[\]]{0,200}\]\]|([^\s()\[\]`*<>|]{1,200})\.md\b")
_SIMPLE_LINK = r"""\[(?P<shown>[a-zA-Z\d ,.'-]++)\]\([^\s()<>\\`\[\]]*+(?: "[\w -]*+")?\)"""
_IN_A_SENTENCE = re.compile(
    r"\b(?:to|for|with|of|by|from|under|and|on|replaces|manages|de|con|com|avec|mit|von|an|para|pour|für|с|у) "
    r"(?:\[\[[^\]]{1,300}\]\]|\[[^\]]{1,200}\]\([^)]{1,300}\))",
    re.I,
)


def _wikilink(_: InlineParser, match: re.Match[str], state: InlineState) -> int:
    target, _bar, label = match["target"].replace("\\|", "|").partition("|")
    state.append_token({"type": "codespan", "raw": label or target.rpartition("/")[2]})
    return match.end()


def _styled(_: InlineParser, match: re.Match[str], state: InlineState) -> int:
    """Bold that CommonMark refuses, as next to CJK text or before a colon, and Obsidian's own styles."""
    is_struck = match[0].startswith("~~") and match[0] != state.src  # no longer true, unless it is all there is
    state.append_token({"type": "codespan", "raw": "" if is_struck else plain(match[0][2:-2])})
    return match.end() + (is_struck and state.src.startswith(" ", match.end()))


def _simple_link(_: InlineParser, match: re.Match[str], state: InlineState) -> int:
    """One with no markup in it, as most are. Mistune would walk through its address a character at a time."""
    state.append_token({"type": "codespan", "raw": match["shown"]})
    return match.end()


def _arithmetic(_: InlineParser, match: re.Match[str], state: InlineState) -> int:
    """Without their markup, 2*3*4 and 10<sup>6</sup> would be other numbers."""
    state.append_token({"type": "codespan", "raw": f"^{match['power']}" if match["power"] else "*"})
    return match.end()


_parser = InlineParser()
_parser.register("arithmetic", r"(?<=\d)(?:\*(?=\d)|<sup>(?P<power>[-−]?\d+)</sup>)", _arithmetic, before="emphasis")
_parser.register("simple_link", _SIMPLE_LINK, _simple_link, before="link")
_parser.register("wikilink", r"!?\[\[(?P<target>[^\[\]\n]{1,300})\]\]", _wikilink, before="link")
_parser.register(
    "styled", r"\*\*[^*\s][^*\n]*\*\*(?!\*)|~~[^~\s][^~\n]*~~|==\w[^=\n]*(?<=\S)==", _styled, before="emphasis"
)


@lru_cache(maxsize=16384)
def plain(markdown: str) -> str:
    text = markdown.strip()
    if len(text) > LONGEST_MARKUP or not _MARKUP.search(text):
        return text.replace("\n", " ")
    return "".join(_texts(_parser(text, {"ref_links": {}}))).strip()


def _texts(tokens: list[dict[str, Any]]) -> Iterator[str]:
    for token in tokens:
        raw = token.get("raw", "")
        if token["type"] == "text":
            yield re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), raw)
        elif token["type"] == "inline_html":
            yield "\n" if re.fullmatch(r"<br ?/?>", raw, re.I) else _STYLE_TAG.sub("", raw)
        elif token["type"] in ("softbreak", "linebreak"):
            yield " "
        else:
            yield raw.replace("\\|", "|")
            yield from _texts(token.get("children", []))


def unseen_parts(markdown: str) -> list[str]:
    """What plain text leaves out: links, comments and struck words."""
    return [part.replace("\\|", "|") for part in _UNSEEN.findall(markdown[:LONGEST_MARKUP])]


def hides_an_address(markdown: str) -> bool:
    """Whether it has a link whose text does not say where it leads, so that a reply which quotes it would not."""
    return re.search(r"\]\((?!mailto:|tel:)|\|[^|\[\]]*\]\]", markdown) is not None


def struck_out_in(markdown: str) -> set[str]:
    """The texts that are."""
    return {shown(part) for part in re.findall(r"~~([^~\n]+)~~", markdown)}


def is_struck_out(markdown: str) -> bool:
    """As a whole. Such a text is still read, but saying it again is news."""
    return re.fullmatch(r"~~[^~]+~~", markdown.strip()) is not None


def escape(text: str) -> str:
    """One line of Markdown that shows this text, and can start no cell, comment, block or CLAUDE.md import."""
    text = re.sub(r"\r\n?", "\n", text.strip())
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text)
    marks = r"[\\|`*\[<]|(?<![^\W_])[_@]|_(?![^\W_])|(?<=%)%|%(?=%)|[~=](?=[~=])|^[#>-]|^\+(?!\S)"
    text = re.sub(marks, r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])(?=\s|$)", r"\1\\\2", text).replace("\n", "<br>")


def shown(markdown: str) -> str:
    """What a reader sees of some Markdown, on one line. Two texts are the same if this is."""
    return without_marks(plain(re.sub(COMMENT, "", markdown)))


def without_marks(text: str) -> str:
    """A text on one line, without footnote labels and block id, which mean nothing outside their file."""
    return " ".join(re.sub(r"\[\^[\w-]+\]| \^[\w-]+$", "", text).split())


def as_cell(markdown: str) -> str:
    return re.sub(r"\\.|\|", lambda found: "\\|" if found[0] == "|" else found[0], markdown)


def cell_spans(row: str) -> list[tuple[int, int]]:
    """Where a table row's cells are, with their padding. A bar inside code or a wikilink parts nothing."""
    bars = [match.start() for match in _CELL_PART.finditer(row) if match[0] == "|"]
    spans = [(start + 1, end) for start, end in zip([-1, *bars], [*bars, len(row)], strict=True)]
    if bars and not row[bars[-1] + 1 :].strip():
        spans.pop()
    return spans[1:] if len(spans) > 1 and not row[: bars[0]].strip() else spans


def cells(row: str) -> list[str]:
    if row.startswith("|") and row.endswith("|", 1) and not _SHIELDS_A_BAR.search(row):
        return row.split("|")[1:-1]
    return [row[start:end] for start, end in cell_spans(row)]


def own_links(markdown: str) -> list[str]:
    """Less those that are part of a sentence: "reports to [[Bo]]" is about someone else, "see [[Bo]]" is not."""
    return links(_IN_A_SENTENCE.sub("", markdown[:LONGEST_MARKUP])) if links(markdown) else []


def with_marks_of(old: str, new: str) -> str:
    """Markdown that takes the place of other Markdown, and keeps its comments, footnotes, fields and block id."""
    field = r"\[[\w -]+:: [^\[\]]*\]|[📅⏳🛫➕✅] ?\d{4}-\d\d-\d\d"
    tag = rf"(?<= )#[^\W\d][\w/-]*(?= (?:{field}))"  # any other may be a word of the text
    marks = re.findall(rf"{COMMENT}|\[\^[\w-]+\]|{field}|{tag}|(?<= )\^[\w-]+$", old[:LONGEST_MARKUP], re.M)
    return " ".join([new, *marks]).strip()


def links(markdown: str) -> list[str]:
    """The notes that a text names, by wikilink, Markdown link or bare file name, without `.md`."""
    if "[[" not in markdown and ".md" not in markdown:
        return []
    found = _LINK.findall(markdown[:LONGEST_MARKUP])
    return [(wiki.strip().removesuffix(".md") or path).replace("%20", " ") for wiki, path in found]
