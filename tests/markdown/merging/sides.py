"""Merging two sides, in both directions."""

from vault_memory.markdown.merging.three_way import merge

TERMS = "## Terms\n| Term | Meaning |\n|---|---|\n"
NICKNAMES = "\n## Nicknames\n| Nickname | Person |\n|---|---|\n"
PROFILE = "memory/people/ana-brik.md"


def joined(base, ours, theirs, file="memory/glossary.md", scope="memory"):
    """The text, which is the same whichever side merges, but for the order of lines."""
    one, other = merge((base, ours, theirs), file, scope), merge((base, theirs, ours), file, scope)
    assert (one.conflicts, other.conflicts) == (0, 0), one.text
    assert sorted(one.text.split()) == sorted(other.text.split())
    return one.text


def conflict(base, ours, theirs, file="memory/glossary.md", scope="memory"):
    one, other = merge((base, ours, theirs), file, scope), merge((base, theirs, ours), file, scope)
    assert one.conflicts == other.conflicts == one.text.count("<<<<<<< ours\n") > 0
    return one.text
