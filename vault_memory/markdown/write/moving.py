"""Moving Markdown as it is, adjusting only indent, heading level, relative links and footnote labels."""

import posixpath
import re
from dataclasses import dataclass, field

from vault_memory.markdown.syntax.blocks import parse
from vault_memory.markdown.syntax.links import (
    Exists,
    Link,
    definitions,
    destination,
    find_links,
    free_label,
    relabelled,
    stem_of,
    target_for,
    with_targets,
)
from vault_memory.markdown.syntax.page import Page, indent_of


def trimmed(lines: list[str]) -> list[str]:
    """The lines without blank ones at either end."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def dedented(lines: list[str]) -> list[str]:
    """The lines without the indent that they all have."""
    common = min((indent_of(line) for line in lines if line.strip()), default=0)
    return [_without_indent(line, common) for line in lines]


def _without_indent(line: str, width: int) -> str:
    cut = next(at for at in range(len(line) + 1) if at == len(line) or len(line[:at].expandtabs(4)) >= width)
    return line[cut:]


def indented(lines: list[str], indent: str) -> list[str]:
    return [indent + line if line else "" for line in lines]


def heading_lines(lines: list[str]) -> dict[int, int]:
    """The level of each `#` heading outside code, by its index."""
    sections = parse("\n".join(["text", "", *lines])).sections[1:]  # under text, no rule is taken for frontmatter
    return {section.line - 3: section.level for section in sections if lines[section.line - 3].startswith("#")}


def text_and_sections(lines: list[str]) -> tuple[list[str], list[str]]:
    """What stands above the first heading, and the rest."""
    first = min(heading_lines(lines), default=len(lines))
    return trimmed(lines[:first]), lines[first:]


def at_level(lines: list[str], level: int) -> list[str]:
    """The lines with their highest headings at this level, and the others as far below them as before."""
    levels = heading_lines(lines)
    shift = level - min(levels.values(), default=level)
    return [
        "#" * min(levels[at] + shift, 6) + line.lstrip("#") if at in levels else line for at, line in enumerate(lines)
    ]


@dataclass
class Move:
    """Markdown on its way from one page to another. Its footnotes and references follow on `finish`."""

    source: Page
    target: Page
    exists: Exists
    with_whole_page: bool = False  # the source goes, so that its headings and definitions come along anyway
    _labels: dict[str, str] = field(default_factory=dict)  # the new one for each label that was met

    def text(self, markdown: str) -> str:
        """The Markdown as it must be written in the target."""
        if self.source is self.target:
            return markdown
        defined = definitions(self.source.text)
        links = find_links(markdown)
        targets = {link: self._rebased(link) for link in links if link.is_local}
        for link in links:
            if link.kind == "label" and link.target.lower() in defined:
                targets[link] = relabelled(link, markdown, self._label(link.target, defined[link.target.lower()]))
        return with_targets(markdown, targets)

    def lines(self, lines: list[str]) -> list[str]:
        return self.text("\n".join(lines)).split("\n") if lines else []

    def _rebased(self, link: Link) -> str:
        if link.kind == "source" or (not link.path and self.with_whole_page):
            return link.target
        if link.kind == "wiki":
            return self._with_its_folder(link) if link.path else stem_of(self.source.file) + link.target
        to = destination(link, self.source.file, self.exists)
        same_folder = self.source.file.rpartition("/")[0] == self.target.file.rpartition("/")[0]
        if not to or link.path.startswith("/") or (same_folder and link.path):
            return link.target
        return target_for(link, self.target.file, to, link.anchor)

    def _with_its_folder(self, link: Link) -> str:
        """Of several files of one name, Obsidian takes that in the vault's top, and else that beside the link."""
        folder = posixpath.dirname(self.source.file)
        if self.source.outline or folder == posixpath.dirname(self.target.file):
            return link.target
        beside = posixpath.normpath(posixpath.join(folder, link.path))
        is_at_the_top, is_beside = (self.exists(path) or self.exists(f"{path}.md") for path in (link.path, beside))
        return link.target.replace(link.path, beside, 1) if is_beside and not is_at_the_top else link.target

    def _label(self, label: str, definition: Link) -> str:
        """The label itself, unless the target uses it for something else."""
        if label.lower() not in self._labels:
            taken = definitions(self.target.text)
            used = {*taken, *(new.lower() for new in self._labels.values())}
            is_there = label.lower() in taken and taken[label.lower()].target == self._as_defined_there(definition)
            is_free = is_there or label.lower() not in used
            self._labels[label.lower()] = label if is_free else free_label(label, used)
        return self._labels[label.lower()]

    def _as_defined_there(self, definition: Link) -> str:
        """What a label stands for, with its paths as the target would have them."""
        markdown = f"[label]:{definition.target}"
        rebased = {link: self._rebased(link) for link in find_links(markdown) if link.is_local}
        return with_targets(markdown, rebased).removeprefix("[label]:")

    def finish(self) -> None:
        """Give the target the definitions that the moved text uses, or all if the whole page goes."""
        defined = definitions(self.source.text)
        for label, definition in defined.items() if self.with_whole_page else ():
            self._label(label, definition)
        done: set[str] = set()
        while waiting := [label for label in self._labels if label not in done]:  # a footnote may have footnotes
            done.update(waiting)
            for label in waiting:
                text = self.text(f"[{self._labels[label]}]:{defined[label].target}".replace("\r", ""))
                if self._labels[label].lower() not in definitions(self.target.text):
                    self.target.insert_block(self.target.end_of_text(), text.split("\n"))


def definition_lines(page: Page) -> dict[str, range]:
    """The lines of each footnote's and reference's definition."""
    text = page.between(1, len(page))
    return {
        label: range(text.count("\n", 0, found.start) + 1, text.count("\n", 0, found.end) + 2)
        for label, found in definitions(text).items()
    }


def drop_unused_definitions(page: Page, moved: str) -> None:
    """Remove the definitions that only some moved text used."""
    labels = {link.target.lower() for link in find_links(moved) if link.kind == "label"}
    if labels:
        labels -= {link.target.lower() for link in find_links(page.text) if link.kind == "label"}
        for label, lines in reversed(definition_lines(page).items()):
            if label in labels:
                is_last = not page[lines[0] - 1].strip() and not page[lines[-1] + 1].strip() and lines[0] > 1
                page.replace(lines[0] - 1 if is_last else lines[0], lines[-1], [])


def on_one_line(markdown: str) -> str:
    return re.sub(r"\s*\n\s*", " ", markdown).strip()
