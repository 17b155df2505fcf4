"""Links of every kind: where each stands in a text, and which file it leads to."""

import posixpath
import re
from collections.abc import Callable, Container, Iterator
from itertools import count
from typing import NamedTuple
from urllib.parse import quote, unquote

Exists = Callable[[str], bool]

_CODE = r"^[ \t]*(?:[-*+] )?(?P<fence>```|~~~)[^`\n]*\n(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)|`[^`\n]{1,500}`|\\."
_DESTINATION = r"<[^<>\n]{1,1000}>|(?:[^\s()]|\([^\s()]{0,200}\)){1,1000}"
_WIKILINK = r"\[\[(?P<wiki>[^\[\]|\n]{1,300}?)(?:\\?\|[^\[\]\n]{0,300})?\]\]"
_QUERY = r"`=|[-*+ \t]*(?:```|~~~)(?:dataview|tasks|query|base)\s"  # code in which a link is followed
_IN_A_BASE = r"\b(?:hasLink|link)\(\"(?P<wiki_base>[^\"\[\]|\n]{1,300})\""  # Obsidian's Bases
_DATAVIEW = r"`\$?=|[-*+ \t]*(?:```|~~~)dataview"
_SOURCE = r"""(?:(?i:from|or|and) +-?|dv\.pages?\('?)"(?P<path>[^"\n]{1,300})\""""
_LINK = re.compile(
    rf"{_CODE}|{_WIKILINK}|{_IN_A_BASE}"
    rf"|\]\([ ]?(?P<path_inline>{_DESTINATION})(?=[ )])"
    rf"|^[ ]{{0,3}}\[[^\^\[\]\n][^\[\]\n]{{0,200}}\]:[ \t]*(?P<path_defined>{_DESTINATION})(?=[ \t]*(?:[\"'(]|\r?$))"
    r"|\b(?:href|src)=\"(?P<path_html>[^\"\n]{1,1000})\""
    r"|\"file\": ?\"(?P<path_canvas>[^\"\n]{1,1000})\""
    r"|(?<![^\s|])@(?P<import>(?:\\ |[^\s|]){1,300}?\.md)\b"
    r"|^[ ]{0,3}\[\^[^\[\]\s]{1,100}\]:"
    r"|\[(?P<label>[^\[\]{\n]{1,200})\](?!\()",
    re.M,
)
_DEFINITION = re.compile(
    rf"{_CODE}|^[ ]{{0,3}}\[(?P<label>[^\[\]\n]{{1,200}})\]:(?P<text>.*(?:\n(?:\r?\n)?(?: {{2}}|\t).*)*)", re.M
)
_MENTION = re.compile(r"(?<![\w./%-])[\w./-]{1,300}\.md\b")
_OUTSIDE = re.compile(r"[a-zA-Z][\w+.-]*:|//|~")


class Link(NamedTuple):
    """A link's target, and where that stands in the text."""

    # wiki | path | import | label, for a footnote or reference | mention, for a bare file name | source, of a query
    kind: str
    target: str
    start: int
    end: int

    @property
    def path(self) -> str:
        return self._decoded.partition("#")[0].strip()

    @property
    def anchor(self) -> str:
        return self._decoded.rpartition("#")[2] if "#" in self._decoded else ""

    @property
    def is_local(self) -> bool:
        return self.kind == "wiki" or (self.kind != "label" and not _OUTSIDE.match(self._decoded))

    @property
    def _decoded(self) -> str:
        return unquote(self.target.strip("<>")) if self.kind == "path" else self.target.replace("\\ ", " ")


def find_links(markdown: str) -> list[Link]:
    """The links outside code, and in queries. Any bracketed text is a `label`, a link only where it is defined."""
    links = []
    for found in _LINK.finditer(markdown):
        if (group := found.lastgroup) and group != "fence":
            links.append(Link(group.partition("_")[0], found[group], *found.span(group)))
        else:
            links += _in_a_query(found)
    return links


def _in_a_query(code: re.Match[str]) -> Iterator[Link]:
    patterns = [("wiki", _WIKILINK), ("wiki", _IN_A_BASE)] if re.match(_QUERY, code[0]) else []
    patterns += [("source", _SOURCE)] if re.match(_DATAVIEW, code[0]) else []
    for kind, pattern in patterns:
        for link in re.compile(pattern).finditer(code.string, *code.span()):
            yield Link(kind, link[1], *link.span(1))


def find_mentions(markdown: str) -> list[Link]:
    """The bare file names, such as `projects/heron.md`, also in code."""
    linked = {link.end for link in find_links(markdown)}
    found = (Link("mention", name[0], *name.span()) for name in _MENTION.finditer(markdown))
    return [link for link in found if link.end not in linked and markdown[link.end : link.end + 1] not in ("#", ">")]


def definitions(markdown: str) -> dict[str, Link]:
    """What each footnote and reference label, in lower case, stands for. The span is the whole definition."""
    defined: dict[str, Link] = {}
    for found in _DEFINITION.finditer(markdown) if "]:" in markdown else ():
        if found["label"]:
            defined.setdefault(found["label"].lower(), Link("label", found["text"].rstrip(), *found.span()))
    return defined


def free_label(label: str, used: Container[str]) -> str:
    """One like this that is not among the `used`, which are in lower case."""
    numbered = (f"^{n}" if label[1:].isdigit() and label[0] == "^" else f"{label}-{n}" for n in count(2))
    return next(new for new in numbered if new.lower() not in used)


def relabelled(link: Link, markdown: str, label: str) -> str:
    """The target that gives a link another label. One whose label is also its text, as in `[docs]`, keeps the text."""
    shows_its_label = link.target[0] != "^" and markdown[link.start - 2 : link.start] != "]["
    if shows_its_label and markdown.startswith("][", link.end) and not markdown.startswith("][]", link.end):
        return link.target  # it is only the text of `[docs][other]`
    return f"{link.target}][{label}" if shows_its_label and label != link.target else label


def with_targets(markdown: str, targets: dict[Link, str]) -> str:
    """The text with other targets in the place of some of its links."""
    pieces, at = [], 0
    for link in sorted(targets, key=lambda link: link.start):
        pieces += [markdown[at : link.start], targets[link]]
        at = link.end
    return "".join([*pieces, markdown[at:]])


def stem_of(path: str) -> str:
    return posixpath.basename(path).removesuffix(".md")


def namespaced(path: str) -> str:
    """The name of a Logseq page such as A/B, which it keeps in A___B or A%2FB. Nothing for any other file."""
    name = re.sub("(?i)___|%2F", "/", stem_of(path))
    return name if "/" in name else ""


def destination(link: Link, file: str, exists: Exists) -> str:
    """The file or folder that a path in `file` leads to, or nothing. Obsidian also tries it from the vault's root."""
    if not link.is_local or link.kind == "wiki":
        return ""
    if not link.path:
        return file
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(file), link.path))
    places = (beside, posixpath.normpath(link.path.lstrip("/")))
    return next((place + end for place in places for end in ("", ".md") if exists(place + end)), "")


def leads_to(link: Link, file: str, wanted: str) -> bool:
    """Whether a link in `file` may mean the file `wanted`: by its path, or by the end of it, as in Obsidian."""
    if not link.is_local:
        return False
    if not link.path:
        return file == wanted
    path, wanted = link.path.lower().removesuffix(".md"), wanted.lower().removesuffix(".md")
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(file.lower()), path))
    is_its_page = link.kind == "wiki" and path == namespaced(wanted)
    return is_its_page or beside == wanted or f"/{wanted}".endswith(f"/{path.lstrip('/')}")


def target_for(link: Link, file: str, to: str, anchor: str) -> str:
    """A target in the link's own syntax that leads from `file` to a heading or block of `to`, if one is given."""
    if link.kind == "wiki":
        path = namespaced(to) or (to.removesuffix(".md") if "/" in link.path else stem_of(to))
        return f"{path}#{anchor}" if anchor else path
    if link.kind == "source":  # always from the vault's top
        return to if link.path.endswith(".md") else to.removesuffix(".md")
    if link.kind == "mention":
        return "/".join(to.split("/")[-len(link.path.lstrip("./").split("/")) :])
    path = "" if to == file and anchor else posixpath.relpath(to, posixpath.dirname(file) or ".")
    path += "/" if link.path.endswith("/") else ""
    if link.kind == "import":
        return path.replace(" ", "\\ ")
    target = f"{path}#{anchor}" if anchor else path
    if link.target.startswith("<"):
        return f"<{target}>"
    return re.sub(r"[ %()]", lambda char: quote(char[0]), target)


def anchor_key(anchor: str) -> str:
    """A heading, or the anchor that GitHub or Obsidian makes of it, without what they differ in."""
    return re.sub(r"[\W_]", "", anchor.lower())


def anchors(markdown: str) -> dict[str, str]:
    """The headings and block ids that a link can name, by their keys."""
    found = re.findall(r"^#{1,6}[ \t]+(.+)|[ \t](\^[\w-]+)[ \t|\r]*$", markdown, re.M)
    return {anchor_key(heading or block): (heading or block).strip() for heading, block in found}
