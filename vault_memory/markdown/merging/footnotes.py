"""Two sides that each add a footnote or reference tend to give it the same label, such as `[^1]`."""

from vault_memory.markdown.syntax.links import Link, definitions, find_links, free_label, relabelled, with_targets


def with_own_labels(base: str, ours: str, theirs: str) -> str:
    """Their text, with another label wherever we have begun to use theirs for something else."""
    old, our_own, their_own = definitions(base), definitions(ours), definitions(theirs)
    used = {*old, *our_own, *their_own}
    targets: dict[Link, str] = {}
    for label, definition in their_own.items():
        if label in old or our_own.get(label, definition).target == definition.target:
            continue
        used.add(new := free_label(label, used))
        start = theirs.index("[", definition.start) + 1
        defining = Link("label", label, start, theirs.index("]", start))
        uses = (link for link in find_links(theirs) if link.kind == "label" and link.target.lower() == label)
        targets |= {link: relabelled(link, theirs, new) for link in uses if link.start != start} | {defining: new}
    return with_targets(theirs, targets)
