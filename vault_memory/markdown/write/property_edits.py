"""Changing one value in a page's frontmatter. Its other lines, comments and quoting stay as typed."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

from vault_memory.language.contact import sort_of
from vault_memory.language.words import fold, key_of
from vault_memory.markdown.syntax.inline import escape, plain
from vault_memory.markdown.syntax.page import Page, Span

if TYPE_CHECKING:
    from yaml import Node

_NOT_TEXT = ("no", "yes", "on", "off", "true", "false", "null", "y", "n")  # to YAML, unless quoted
_DATES_A_VALUE = re.compile(r"(?i)\b(?:since|until|till|as of|for now|acting|interim|temporar\w+|(?:19|20)\d\d)\b")


def is_editable(page: Page) -> bool:
    """Whether the page has frontmatter that parses, with a line to each key."""
    properties = page.document.properties
    return bool(properties.lines) and not properties.problem and not _source(page).lstrip().startswith("{")


def is_nested(page: Page, name: str) -> bool:
    value = page.document.properties.tree[name]
    return any(isinstance(item, dict) for item in (value if isinstance(value, list) else [value]))


def _source(page: Page) -> str:
    return page.between(page.document.properties.start + 1, page.document.properties.lines - 1)


def _span(page: Page, start: int, end: int) -> Span:
    return Span(page.document.properties.start + 1, page.document.properties.lines - 1, start, end)


def _nodes(page: Page) -> dict[str, tuple[Node, Node]]:
    """Each key's node and its value's, which know where they stand."""
    import yaml

    root = yaml.compose(_source(page), Loader=yaml.BaseLoader)
    return {key.value: (key, value) for key, value in root.value} if root else {}


def _end(page: Page, node: Node) -> int:
    """Where a value's own text ends, before any comment or blank line."""
    if isinstance(node.value, list) and not getattr(node, "flow_style", False):
        last = node.value[-1]
        return _end(page, last[1] if isinstance(last, tuple) else last)
    return max(len(_source(page)[: node.end_mark.index].rstrip()), int(node.start_mark.index))


def _line_of(page: Page, offset: int) -> int:
    return page.document.properties.start + 1 + _source(page).count("\n", 0, offset)


def _write(page: Page, name: str, start: int, end: int, text: str, *, asked: bool = False) -> None:
    page.properties_set.add(name)
    needs_space = text[:1] not in (",", "\n", "") and _source(page)[:start].endswith((":", "-"))
    page.rewrite(_span(page, start, end), f" {text}" if needs_space else text, asked=asked)


def scalar(text: str) -> str:
    """A text as YAML that reads back as given."""
    if plain(text) != text:
        text = escape(text)
    is_plain = re.fullmatch(r"[^\W\d_](?:[\w -]*\w)?", text) and fold(text) not in _NOT_TEXT
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def source_of(page: Page) -> dict[str, list[str]]:
    """The lines of each property. A comment goes with the key above it, or with the first."""
    starts = {name: _line_of(page, key.start_mark.index) for name, (key, _) in _nodes(page).items()}
    names = sorted(starts, key=starts.__getitem__)
    bounds = [page.document.properties.start + 1, *(starts[name] for name in names[1:]), page.document.properties.lines]
    return {name: page.between(bounds[at], bounds[at + 1] - 1).split("\n") for at, name in enumerate(names)}


def add(page: Page, name: str, lines: list[str], *, before: str = "") -> None:
    """Add a property's lines: at the end, or above another."""
    page.properties_set.add(name)
    below = _line_of(page, _nodes(page)[before][0].start_mark.index) if before else page.document.properties.lines
    page.insert(below - 1, lines)


def overwrite(page: Page, name: str, text: str) -> None:
    """Give a property's value up for a text, as the user asked. A list stays a list, and its comments go above it."""
    key, value = _nodes(page)[name]
    items = value.value if isinstance(value.value, list) and value.value else [value]
    if isinstance(items[0].value, list):  # an unquoted [[link]]
        items = [value]
    source, end = _source(page), _end(page, items[-1])
    trailing = re.match(r" +#.*", source[end:])
    if trailing and (
        len(items) > 1 or _DATES_A_VALUE.search(trailing[0]) or sort_of(str(items[0].value))
    ):  # it is not about the key
        end += trailing.end()
    elif trailing and "|" not in trailing[0]:  # as a template's `# active | done` has
        page.keeps_a_comment = True
    starts = [item.start_mark.index for item in items]
    gaps = ((item, source[_end(page, item) : stop]) for item, stop in zip(items, [*starts[1:], end], strict=True))
    comments = [comment for item, gap in gaps for comment in _comments(item, gap)]
    _write(page, name, starts[0], end, scalar(text), asked=True)
    page.insert(_line_of(page, key.start_mark.index) - 1, comments)


def _comments(item: Node, gap: str) -> list[str]:
    """Those after an item of a list. The one on its line is about it, and so names it."""
    beside, *below = gap.split("\n")
    own = [f"# was {' '.join(str(item.value).split())} {found}" for found in re.findall(r"#.*", beside)]
    return own + re.findall(r"#.*", "\n".join(below))


def set_value(page: Page, name: str, text: str) -> None:
    """Overwrite a property or add it, with frontmatter if the page has none."""
    if not page.document.properties.lines:
        page.insert(0, ["---", "---"])
    if name in page.document.properties.tree:
        overwrite(page, name, text)
    else:
        add(page, name, [f"{name}: {scalar(text)}"])


def add_items(page: Page, name: str, texts: list[str]) -> None:
    """Add to a list, in its own style. A missing or single value becomes one."""
    for text in texts:
        if name not in page.document.properties.tree:
            add(page, name, [f"{name}:"])
        value = _nodes(page)[name][1]
        if isinstance(value.value, list):
            _append(page, name, value, scalar(text))
        else:
            _start_list(page, name, value, scalar(text))


def _append(page: Page, name: str, values: Node, item: str) -> None:
    if not values.value:
        return _write(page, name, values.start_mark.index + 1, values.start_mark.index + 1, item)
    last = values.value[-1]
    end = _end(page, last)
    if getattr(values, "flow_style", False):
        return _write(page, name, end, end, f", {item}")
    if last.start_mark.index == end:  # a dash with nothing after it
        rest = re.match(r" *(?=\n|$)|", _source(page)[end:])
        return _write(page, name, end, end + (rest.end() if rest else 0), item)
    page.properties_set.add(name)
    indent = " " * values.start_mark.column
    dash = re.match(r"\s*- +", page[_line_of(page, last.start_mark.index)])
    return page.insert(_line_of(page, end), [(dash[0] if dash else f"{indent}- ") + item])


def _start_list(page: Page, name: str, value: Node, item: str) -> None:
    start, end = value.start_mark.index, _end(page, value)
    old = page.document.properties.values[name]
    dashed = re.search(r"(?m)^ *- ", _source(page))
    if start == end and dashed:
        page.properties_set.add(name)
        return page.insert(_line_of(page, end), [dashed[0] + item])
    items = [scalar(part.strip()) for text in old for part in text.split(",") if part.strip()]
    if old and "," not in old[0] and getattr(value, "style", None) in ("'", '"'):
        items = [_source(page)[start:end]]
    if start == end:
        end += len(found[0]) if (found := re.match(r" +(?=\n|$)", _source(page)[end:])) else 0
    return _write(page, name, start, end, f"[{', '.join([*items, item])}]", asked=not old)


def drop_item(page: Page, name: str, text: str) -> None:
    """Take a text out of a list, or out of a single value with commas, as the user asked."""
    value = _nodes(page)[name][1]
    items = value.value if isinstance(value.value, list) else [value]
    for item in reversed([item for item in items if isinstance(item.value, str)]):
        start, end = item.start_mark.index, _end(page, item)
        parts = [part.strip() for part in item.value.split(",")] if item is value else [item.value]
        others = [part for part in parts if key_of(plain(part)) != key_of(text)]
        if len(others) == len(parts):
            continue
        if others:
            page.given_up.append(text)
            _write(page, name, start, end, scalar(", ".join(others)))
        else:
            _write(page, name, *_with_its_separator(_source(page), start, end), "", asked=True)


def _with_its_separator(source: str, start: int, end: int) -> tuple[int, int]:
    if dash := re.search(r"\n *- +$", source[:start]):
        comment = re.match(r" +#.*", source[end:])
        return dash.start(), end + (comment.end() if comment else 0)
    if comma := re.search(r",\s*$", source[:start]):
        return comma.start(), end
    if comma := re.match(r"\s*,\s*", source[end:]):
        return start, end + comma.end()
    return len(source[:start].rstrip(" ")), end
