"""Changing a profile: its fields, aliases and sections, under its own labels."""

import json
import re

from vault_memory.language.vocabulary import is_label, is_placeholder, says
from vault_memory.language.words import fold, key_of
from vault_memory.markdown.read.fields import section_pairs
from vault_memory.markdown.read.glossary import title_kind
from vault_memory.markdown.read.records import alias_list
from vault_memory.markdown.syntax.blocks import MARKER, Section
from vault_memory.markdown.syntax.inline import escape, plain
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.syntax.pairs import Pair
from vault_memory.markdown.write.amend import Rewrite, instead, rewrite_cell, rewrite_value

_ALIAS_GROUPS = ("alias", "nickname", "codename")


def _opening(page: Page) -> Section:
    sections = page.document.sections
    return sections[1] if len(sections) > 1 and sections[1].level == 1 else sections[0]


def _fields(page: Page, *groups: str) -> list[Pair]:
    sections = [s for s in page.document.sections if s.level < 2 or (s.level == 2 and not title_kind(s.title))]
    return [
        pair
        for section in sections
        for pair in section_pairs(section)
        if pair.form != "prose" and says(pair.label, *groups)
    ]


def _rewrite(page: Page, pair: Pair, rewrite: Rewrite) -> None:
    if pair.form == "row":
        rewrite_cell(page, pair.line, 1, rewrite)
    else:
        rewrite_value(page, pair.line, pair.line if pair.children else pair.end, rewrite)


def _add_field(page: Page, label: str, markdown: str) -> None:
    opening = _opening(page)
    fields = [
        pair
        for pair in section_pairs(opening)
        if pair.marked and is_label(pair.label) and pair.form in ("bullet", "paragraph")
    ]
    line = f"**{escape(label)}:** {markdown}"
    if fields:
        marker = re.match(MARKER, page[fields[-1].line])
        page.insert(fields[-1].end, [(marker[0] if marker else "") + line])
    else:
        page.insert_block(opening.line, [line])


def set_field(page: Page, group: str, label: str, value: str) -> None:
    """Set the field whose label is in a group of the vocabulary, in the text and in the frontmatter."""
    properties = [name for name in page.document.properties.values if says(name, group)]
    for name in properties:
        first, last = _property_lines(page, name)
        page.replace(first, last, [f"{name}: {_scalar(value)}"], asked=name == properties[0] and first == last)
    if fields := _fields(page, group):
        _rewrite(page, fields[0], instead(page, value))
    elif any(pair.value and says(pair.label, group) for pair in section_pairs(_opening(page))):
        raise Misread(f"the {group} shares its line with other fields")
    elif not properties:
        _add_field(page, label, escape(value))
    page.fields[group] = value


def add_aliases(page: Page, label: str, names: list[str]) -> None:
    if not names:
        return
    added = ", ".join(map(escape, names))
    page.given_up += [pair.value for pair in _fields(page, *_ALIAS_GROUPS) if is_placeholder(plain(pair.value))]
    if fields := _fields(page, *_ALIAS_GROUPS):
        _rewrite(
            page, fields[0], lambda old: added if is_placeholder(plain(old)) else f"{old.removesuffix('.')}, {added}"
        )
    else:
        _add_field(page, label, added)
    if "aliases" in page.document.properties.values:
        _set_listed_aliases(page, "aliases", list(dict.fromkeys([*page.document.properties.aliases, *names])))
    page.expected += [(name, "") for name in names]


def drop_alias(page: Page, alias: str) -> None:
    def others(names: list[str]) -> list[str]:
        return [name for name in names if key_of(name) != key_of(alias)]

    def without(markdown: str) -> str:
        names = alias_list(plain(markdown))
        return markdown if others(names) == names else ", ".join(map(escape, others(names)))

    for pair in reversed(_fields(page, *_ALIAS_GROUPS)):
        for child in reversed(pair.children):
            if not others([child.text]):
                page.replace(child.line, child.end, [])
        _rewrite(page, pair, without)
    listed = page.document.properties.aliases
    for name in list(page.document.properties.values) if others(listed) != listed else ():
        if name.lower() in ("aliases", "alias"):
            _set_listed_aliases(page, name, others(listed))


def _scalar(text: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d_][\w -]*\w", text) and fold(text) not in (
        "no",
        "yes",
        "on",
        "off",
        "true",
        "false",
        "null",
    )
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _property_lines(page: Page, name: str) -> tuple[int, int]:
    end = page.document.properties.lines
    first = last = next(line for line in range(2, end) if re.match(rf"[\"']?{re.escape(name)}[\"']?\s*:", page[line]))
    while last + 1 < end and page[last + 1].startswith((" ", "\t", "- ", "]")):
        last += 1
    return first, last


def _set_listed_aliases(page: Page, name: str, aliases: list[str]) -> None:
    first, last = _property_lines(page, name)
    items = {line: found for line in range(first + 1, last + 1) if (found := re.match(r"(\s*- )(.*)", page[line]))}
    if not items:
        comment = re.search(r"(?<=\])\s+#[^\]]*$", page[last])
        page.replace(first, last, [f"{name}: [{', '.join(map(_scalar, aliases))}]{comment[0] if comment else ''}"])
        return
    before = page.document.properties.aliases
    page.insert(max(items), [items[max(items)][1] + _scalar(alias) for alias in aliases if alias not in before])
    for line, alias in reversed(list(zip(items, before, strict=False))):
        if alias not in aliases:
            page.replace(line, line, [])


def section_titled(page: Page, title: str) -> Section:
    """The section with this title or its like in another language, which is added if there is none."""
    groups = [group for group in ("communication", "background") if says(title, group)]
    sections = [section for section in page.document.sections if section.level > 1]
    same = [s for s in sections if key_of(s.title) == key_of(title)] or [s for s in sections if says(s.title, *groups)]
    return same[0] if same else page.add_section(title)


def has_text(sections: list[Section], text: str) -> bool:
    return any(
        key_of(pair.text) == key_of(plain(escape(text))) for section in sections for pair in section_pairs(section)
    )


def add_note(page: Page, title: str, text: str) -> None:
    if not has_text(page.document.sections, text):
        page.add_item(section_titled(page, title), escape(text))


def retitle(page: Page, old: str, new: str) -> None:
    opening = _opening(page)
    if not opening.level:
        page.insert_block(opening.line, [f"# {escape(new)}"])
    else:
        line = page[opening.line]
        page.replace(
            opening.line, opening.line, [line.replace(old, escape(new), 1) if old in line else f"# {escape(new)}"]
        )
        if old not in line:
            add_note(page, "Notes", f"Was titled: {opening.title}")
    for pair in _fields(page, "name", "full_name"):
        _rewrite(page, pair, lambda value: value.replace(old, escape(new), 1))
    for name, values in page.document.properties.values.items():
        if values == [old] and (name == "title" or says(name, "name", "full_name")):
            page.replace(*_property_lines(page, name), [f"{name}: {_scalar(new)}"])
    page.expected.append((new, ""))
