"""Pointing the links in memory and the hot cache at where their target went. The user's other notes are not edited."""

from collections.abc import Callable

from vault_memory.draft import Draft
from vault_memory.draft.laws import lost_anchors
from vault_memory.markdown.syntax.links import (
    Link,
    anchor_key,
    anchors,
    find_links,
    find_mentions,
    leads_to,
    target_for,
    with_targets,
)
from vault_memory.markdown.syntax.page import Page


def is_ours(draft: Draft, file: str) -> bool:
    return draft.index.scope_of(file) in ("hot", "memory") or file.lower().startswith("memory/")


def forward(draft: Draft, old: str, new: str) -> None:
    """Point our links to a file at another."""
    for file in {file for file, _, _ in draft.revisions().links_to(old, mentions=True)} - {old}:
        if is_ours(draft, file):
            _retarget(draft.page(file), old, lambda link, file: target_for(link, file, new, link.anchor))


def mend_anchors(draft: Draft, old: str, new: str = "") -> None:
    """Point our links to a heading or block that a file has lost at what became of it, there or in `new`."""
    if not (gone := lost_anchors(draft.revision(old))):
        return
    new = new or old
    present = anchors(draft.page(new).text)

    def mended(link: Link, file: str) -> str:
        key = anchor_key(link.anchor)
        if key not in gone:
            return link.target
        draft.page(file).given_up.append(_written(link))  # its old target, since the heading is no longer there
        anchor = present.get(key) or next((text for own, text in present.items() if key in own), "")
        return target_for(link, file, new, _as_anchor(anchor, link))

    for file in {file for file, _, link in draft.revisions().links_to(old) if anchor_key(link.anchor) in gone}:
        if is_ours(draft, file):
            _retarget(draft.page(file), old, mended)


def _written(link: Link) -> str:
    return f"[[{link.target}]]" if link.kind == "wiki" else f"[]({link.target})"


def _as_anchor(heading: str, link: Link) -> str:
    """As Obsidian writes it in a wikilink, and GitHub in any other."""
    if heading.startswith("^"):
        return heading
    if link.kind == "wiki":
        return " ".join("".join(" " if char in "#|^[]:\\*" else char for char in heading).split())
    return "".join(char for char in heading.lower() if char.isalnum() or char in " -_").replace(" ", "-")


def _retarget(page: Page, old: str, target: Callable[[Link, str], str]) -> None:
    text = page.between(1, len(page))
    links = (link for link in (*find_links(text), *find_mentions(text)) if leads_to(link, page.file, old))
    lines = with_targets(text, {link: target(link, page.file) for link in links}).split("\n")
    for line, new in enumerate(lines, 1):
        if new != page[line]:
            page.replace(line, line, [new])
