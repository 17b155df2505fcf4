"""What stands in the place of a merged profile, so that the links in the user's own notes still lead on."""

from collections.abc import Container

from vault_memory.draft import Draft
from vault_memory.edit import settings
from vault_memory.edit.relink import forward, is_ours
from vault_memory.markdown.syntax.links import anchor_key, anchors, namespaced, stem_of

FORWARDING = "memory/merged"  # a note here answers the wikilinks to a profile that was merged, and is no entry


def leave(draft: Draft, file: str, successor: str) -> None:
    """Trash a profile. Our links follow it, and the links in the user's own notes find a note that points on."""
    forward(draft, file, successor)
    links = [link for other, _, link in draft.revisions().links_to(file) if not is_ours(draft, other)]
    wanted = {anchor_key(link.anchor) for link in links if link.anchor}
    places = [place for key, place in anchors(draft.page(file).text).items() if key in wanted]
    is_a_page = draft.page(successor).outline  # to which Logseq links by name, and not by path
    name = namespaced(successor) or (stem_of(successor) if is_a_page else successor.removesuffix(".md"))
    note = _forwarding_note(name, places, anchors(draft.page(successor).text))
    if not is_ours(draft, file) and any(link.kind != "wiki" or "/" in link.path for link in links):
        _forward_in_place(draft, file, note)
        return
    draft.trash(file)
    draft.forwarded[file] = successor
    if links:
        draft.page(f"{FORWARDING}/{stem_of(file)}.md", note)


def _forward_in_place(draft: Draft, file: str, note: str) -> None:
    """A link with a path finds nothing else, so the note that points on takes the profile's place, as no entry."""
    page = draft.page(file)
    draft.put(draft.place_in_trash(stem_of(file)), page.text)
    page.properties_set |= set(page.document.properties.tree)
    page.replace(1, len(page), note.splitlines())
    settings.set_forgotten(draft, file, forgotten=True)


def _forwarding_note(successor: str, places: list[str], there: Container[str]) -> str:
    """It shows each heading or block that links name, from where that now is. For a title, that is the whole note."""
    parts = [f"Merged into [[{successor}]]."]
    parts += [f"![[{successor}#{place}]] {place}" for place in places if place.startswith("^")]
    for heading in (place for place in places if not place.startswith("^")):
        anchor = f"#{heading}" if anchor_key(heading) in there else ""
        parts.append(f"## {heading}\n![[{successor}{anchor}]]")
    return "\n\n".join(parts) + "\n"
