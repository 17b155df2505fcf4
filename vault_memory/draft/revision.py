"""What a change does to the vault's Markdown, as raw text: the view that the laws judge."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from vault_memory.markdown.syntax.links import Link, find_links, find_mentions, leads_to, namespaced, stem_of
from vault_memory.markdown.syntax.page import Page
from vault_memory.store import contents
from vault_memory.store.caches.index import Index


@dataclass
class Revision:
    """One file before and after, with line feeds for line ends. A file that is not there has no text."""

    file: str
    before: str
    after: str
    page: Page
    is_removed: bool

    @cached_property
    def removed(self) -> str:
        return _only_in(self.before, self.after)

    @cached_property
    def added(self) -> str:
        return _only_in(self.after, self.before)

    @property
    def given_up(self) -> str:
        """What the operation declared that the user asked to remove or replace."""
        return "\n".join(self.page.given_up).replace("\r", "").removeprefix("\ufeff")


def _only_in(text: str, other: str) -> str:
    return "\n".join((Counter(text.split("\n")) - Counter(other.split("\n"))).elements())


@dataclass
class Revisions:
    index: Index
    changed: list[Revision]
    standing: list[tuple[str, str]]  # the file and text of each record of the entries that the change is about
    forwarded: dict[str, str]  # for a file that goes, the one that its links now mean
    on_disk: dict[str, str]  # filled when first needed

    def existed(self, path: str) -> bool:
        return "\0" not in path and os.path.exists(os.path.join(self.index.root, path))

    def exists(self, path: str) -> bool:
        """Whether it will be there after the change."""
        revision = next((revision for revision in self.changed if revision.file == path), None)
        return not revision.is_removed if revision else self.existed(path)

    def namesakes_of(self, file: str) -> list[str]:
        """The notes in other folders that have its file's name, so that a bare link may mean either."""
        ending = f"/{stem_of(file)}.md".lower()
        return [own for own in self.index.note_files if f"/{own}".lower().endswith(ending) and own != file]

    def every_text(self) -> dict[str, str]:
        """By file, as the change leaves it. It reads the vault."""
        if not self.on_disk:
            self.on_disk.update(_every_text(self.index.root))
        return self.on_disk | {revision.file: revision.after for revision in self.changed}

    def links_to(self, wanted: str, *, mentions: bool = False) -> Iterator[tuple[str, str, Link]]:
        """The file, its text after the change, and the link, for each that may lead to a file. It reads the vault."""
        stem = (namespaced(wanted).rpartition("/")[2] or stem_of(wanted)).lower()
        for file, text in self.every_text().items():
            if file == wanted or stem in unquote(text).replace("\\ ", " ").lower():
                links = [*find_links(text), *(find_mentions(text) if mentions else ())]
                yield from ((file, text, link) for link in links if leads_to(link, file, wanted))


def _every_text(root: str) -> Iterator[tuple[str, str]]:
    """Each note, canvas and base, also those that are not read for entries."""
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if (name[0] != "." or name == ".claude") and name != "node_modules"]
        prefix = "" if folder == root else os.path.relpath(folder, root).replace(os.sep, "/") + "/"
        for name in names:
            if name.lower().endswith((".md", ".canvas", ".base")):
                yield prefix + name, contents.text_or_nothing(root, prefix + name)
