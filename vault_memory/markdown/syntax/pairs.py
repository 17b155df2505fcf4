"""Keys with their meanings outside tables: `- **X** — y`, `X = y`, a bold line over its paragraph."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from vault_memory.language.vocabulary import is_label, says
from vault_memory.markdown.syntax.blocks import MARKER, Block
from vault_memory.markdown.syntax.dataview import apart
from vault_memory.markdown.syntax.inline import LONGEST_MARKUP, plain

_BOLD = r"\*\*(?:\\.|[^*\\]|\*(?!\*)){1,200}\*\*|__[^_]{1,200}__"
_MARKED = _BOLD + r"|`[^`]{1,200}`|\[\[[^\]]{1,200}\]\]|\[[^\]]{1,200}\]\([^)]{1,200}\)"
_SEPARATOR = r"—+|[：＝→⇒]|::|:(?=\s|$)|(?<=\s)(?:--?|–|=>?|->|…+|\.{3})(?=\s)"
_KEY_PART = re.compile(rf"{_MARKED}|[(（][^()（）]{{1,100}}[)）]|\\.|(?P<separator>{_SEPARATOR})")
_MARKED_KEY = re.compile(
    rf"[^\w\s*`\[\\(\"]{{0,4}} ?((?:{_MARKED})(?:\s?[/,]\s?(?:{_MARKED}))*(?:\s?[(（][^()（）]{{1,100}}[)）])?)"
)
_NEXT_KEY = re.compile(rf"(?:[,;.]| [·•|]) (?=\*\*[^*]{{1,60}}(?::\*\*|\*\* ?(?:{_SEPARATOR}|[=(])))")
_BOLD_LABEL = re.compile(r"(?<!\S)\*\*([^*:]{1,60})(?::\*\*|\*\*:)")
_COLON_IN_BOLD = re.compile(r"^([^\w*]{0,4}\*\*[^*]{1,200}?) ?([:：])\*\*")
_SENTENCE_OR_TASK = re.compile(r"(?:\w{5}\.|[!?。]) |^\[.\]")
CALLOUT = re.compile(r"\s*\[!([\w-]+)[^\]]*\][+-]?")
_BLOCK_PROPERTY = re.compile(r"(?:id|collapsed|heading|background-color|logseq\.[\w.-]+|card-[\w-]+):: ")  # Logseq's
_AGENDA = re.compile(r"\s*(?::LOGBOOK:|:END:|CLOCK: \[|SCHEDULED: <|DEADLINE: <)")  # Logseq's too
_SHORTHAND = re.compile(r"[A-Za-z]{1,4}[&/.-]?[A-Z\d][\w&/.-]{0,8}")
_TIGHT_DASH = re.compile(r"([A-Z][A-Z\d&]{1,7})(?:[-–] | [-–]|–)(?=[^\W\d]+ \w)")  # PSR- status report
_DECORATION = re.compile(r"(?:(?:#[^\W\d][\w/-]*|!\[\[[^\]]+\]\]|!\[[^\]]*\]\([^)]+\))(?: +|$))+")
_OPENS_A_SENTENCE = re.compile(r"[A-ZÀ-Þ]\w*,? .*[a-z]")
_GOES_ON = re.compile(r"(?:[,;&/—–-]| (?:of|at|for|and|on|in|to|by|with|the))\s*$")
_LONGEST_PLAIN_KEY = 4  # words
_LONGEST_UNWRAPPED = 60  # characters
_FURTHEST_SEPARATOR = 400  # characters into a line


@dataclass
class Pair:
    """A bullet, or a run of a paragraph's lines. Without a key it is just text."""

    key: str
    value: str
    marked: bool  # the key is bold, code or a link
    form: str  # bullet | paragraph | prose
    line: int
    end: int
    markdown: str = ""  # as written, unless it is a table's row
    children: list["Pair"] = field(default_factory=list)  # all that is indented under it, however deep
    lines: list[str] = field(default_factory=list)  # its own, without indent, list marker and Logseq's bookkeeping
    indent: int = 0

    @property
    def label(self) -> str:
        return plain(self.key[1:] if self.is_bracketed else self.key)

    @property
    def is_bracketed(self) -> bool:
        """As `[role:: buyer]` is, whose key and value each have one of the brackets."""
        return self.key[:1] + self.value[-1:] == "[]" and not self.marked and "]" not in self.key

    @property
    def has_colon(self) -> bool:
        """Whether a colon follows its key, as one follows a field's label."""
        return bool(self.label) and self.text.partition(self.label)[2].lstrip().startswith((":", "："))

    @property
    def text(self) -> str:
        return plain(self.markdown) if self.markdown else f"{self.label}: {plain(self.value)}".removesuffix(": ")


def is_shorthand(name: str) -> bool:
    """Whether it is written like PSR, BoM or M2, as no word that opens a sentence is."""
    return _SHORTHAND.fullmatch(name) is not None


def further_key(meaning: str) -> str:
    """The shorthand that a meaning goes on to define, as "eff, GGX = gee" does. Nothing if there is none."""
    keys = re.findall(r"(?:[,;.]| [·•|]) (\S{2,12}?)(?: [=—–]|:) ", meaning)
    return next(filter(is_shorthand, keys), "")


def may_hold_another_pair(value: str) -> bool:
    """Whether the Markdown of a value may go on to another key, whatever parts the two: `buyer **Allergy:** nuts`."""
    marked = r"\s(?:\*\*|__)\S|\w[*_`]*[:：][*_]*\s"
    return re.search(rf"{marked}|(?:\s[A-Z][A-Z\d&]++|\S`) ?[=→—–-] ", value) is not None


def is_property(line: str) -> bool:
    """Whether a line is one of a block's properties in Logseq, such as `source:: Ana`."""
    return re.match(r"\s*[\w.-]+::(?: |$)", line) is not None


def is_bookkeeping(line: str) -> bool:
    """Whether a line is a property that Logseq itself gives a block, such as its `id::`."""
    return _BLOCK_PROPERTY.match(line.strip()) is not None


def is_decoration(line: str) -> bool:
    """Whether a line holds nothing but tags and images."""
    return _DECORATION.fullmatch(line.strip()) is not None


def is_appendage(line: str) -> bool:
    """Whether a line under a bullet's text is no part of that: a property, a date or logbook, or an image."""
    return is_property(line) or bool(_AGENDA.match(line)) or (line.lstrip()[:1] == "!" and is_decoration(line))


@lru_cache(maxsize=4096)  # a template's lines come again in every note
def split_pair(text: str) -> tuple[str, str, bool]:
    """A line's key and value, as Markdown, and whether markup sets the key off."""
    text = _COLON_IN_BOLD.sub(r"\1**\2 ", text)
    separator = next((m for m in _KEY_PART.finditer(text, 0, _FURTHEST_SEPARATOR) if m["separator"]), None)
    marked = _MARKED_KEY.match(text)
    if separator and text.startswith("~~") and text.find("~~", 2) > separator.end():  # struck out, key and all
        return "", text, False
    if separator and (key := text[: separator.start()].strip()):
        value = text[separator.end() :].strip()
        if marked and _continues_a_key(key[marked.end() :]):
            return key[marked.start(1) :], value, True
        if not marked and _is_a_plain_key(key):
            return key, value, key[0] in '*_"“'
    if marked:
        return marked[1], text[marked.end() :].lstrip(" ,=·•"), True
    tight = _TIGHT_DASH.match(text)
    return (tight[1], text[tight.end() :], False) if tight else ("", text, False)


def _continues_a_key(tail: str) -> bool:
    """Whether what stands between a key's markup and the separator is still the key: `**A** / B`, `**sea**lux`."""
    return not re.search(r"\w", tail) or tail.lstrip()[0] == "/" or tail[0].isalnum()


def _is_a_plain_key(key: str) -> bool:
    words = re.sub(r"\(.*\)| / ", " ", key).split()
    return len(words) <= _LONGEST_PLAIN_KEY and not _SENTENCE_OR_TASK.search(key)


def pairs(blocks: list[Block]) -> list[Pair]:
    """The bullets and paragraphs among some blocks; indented bullets are their parent's children."""
    found: list[Pair] = []
    parent: tuple[Block, Pair] | None = None
    for block in blocks:
        if block.kind not in ("item", "paragraph"):
            parent = None
        elif parent and block.indent > parent[0].indent + 1:
            parent[1].children += _in_block(block)
            parent[1].end = block.end
        elif block.kind == "item" or block.indent < 4:
            found += _in_block(block)
            parent = (block, found[-1]) if block.kind == "item" else None
    return found


def _in_block(block: Block) -> Iterator[Pair]:
    form = "bullet" if block.kind == "item" else "paragraph"
    for run in [block] if block.kind == "item" else _runs(block):
        yield from _in_run(run, "prose" if block.quoted else form)


def _in_run(run: Block, form: str) -> Iterator[Pair]:
    """The one pair that some lines hold, or the several of `**a** = x · **b** = y`."""
    first = re.sub(f"^{MARKER}", "", run.lines[0]) if run.kind == "item" else run.lines[0]
    lines = [first.strip(), *(line for line in map(str.strip, run.lines[1:]) if not is_bookkeeping(line))]
    is_defined = len(lines) > 1 and all(split_pair(lines[0])[:2]) and not is_property(lines[0])
    whole = " ".join(line for line in lines if not (is_defined and is_appendage(line)))
    texts = (apart(whole) or _in_parts(whole)) if len(whole) < LONGEST_MARKUP else [whole]
    for text in texts:
        key, value, marked = split_pair(text)
        if len(texts) > 1 and not value.strip(". ") and key.endswith(")"):  # **Todd** (finance), **Ana** (legal)
            key, _, value = key[:-1].rpartition("(")
        pair = Pair(key, value, marked, form, run.line, run.end, text, lines=lines, indent=run.indent)
        if len(texts) > 1 or _is_a_sentence(pair, run.lines[0]):
            pair.form = "prose"
        yield pair


def _in_parts(text: str) -> list[str]:
    """Between two fields a space is enough: `**Email:** a@b.org **Phone:** 555 0100`."""
    parts = _NEXT_KEY.split(text)
    if len(parts) > 1 or text.count("**") < 4:
        return parts
    starts = [found.start() for found in _BOLD_LABEL.finditer(text) if is_label(found[1])]
    return [text[start:end].rstrip() for start, end in pairwise([*starts, None])] if starts[:1] == [0] else parts


def _is_a_sentence(pair: Pair, line: str) -> bool:
    """Whether the key only opens a sentence: `**Kelp** is what we call…`."""
    runs_on = re.match(r" [a-z]", line.partition(pair.key)[2]) if pair.marked and pair.key else None
    return bool(runs_on) and (pair.form != "bullet" or "**" in pair.value)


def _runs(paragraph: Block) -> list[Block]:
    """A paragraph's lines, parted wherever one opens with a key or is the term of a definition list."""
    runs: list[Block] = []
    lines = paragraph.lines
    for at, line in enumerate(lines):
        is_defined_below = at + 1 < len(lines) and lines[at + 1].startswith(": ") and not line.startswith(": ")
        if not runs or is_defined_below or _opens_a_pair(line, lines[at - 1]):
            runs.append(Block("paragraph", paragraph.line + at, []))
        runs[-1].lines.append(line)
    return runs


def _opens_a_pair(line: str, previous: str) -> bool:
    """Whether a line is a pair of its own. Under a lone key or a callout's title, it is rather their value."""
    if is_decoration(previous) or (_OPENS_A_SENTENCE.match(line) and _is_a_whole_field(previous)):
        return True
    key, _, marked = split_pair(line.strip())
    if not key or line.startswith("→"):
        return line.startswith("→")
    if is_shorthand(key):
        return True
    if callout := CALLOUT.match(previous):
        return marked or is_property(line) or not previous[callout.end() :].strip()
    previous_key, previous_value, _ = split_pair(previous.strip())
    return not previous_key or bool(previous_value) or previous.rstrip(" *").endswith((":", "："))


def _is_a_whole_field(line: str) -> bool:
    """As `Status: shipped` is: too short to have been wrapped, so that a sentence below it is no part of its value."""
    if len(line) > _LONGEST_UNWRAPPED or ":" not in line or _GOES_ON.search(line):
        return False
    key, value, _ = split_pair(line.strip())
    return bool(value) and says(plain(key), "status", "role", "affiliation")
