"""What a heading, a section or a table says that it holds."""

import re

from vault_memory.language.vocabulary import ends_with, has, says
from vault_memory.language.words import is_unspaced
from vault_memory.markdown.read.tables import Table
from vault_memory.markdown.syntax.blocks import Section

_GROUPS = {"term": "terms", "project": "projects", "person": "people"}  # of the vocabulary
_ALL_GROUPS = (*_GROUPS.values(), "terms_alone", "projects_alone", "people_alone")
KINDS = tuple(_GROUPS)
_POINTER = re.compile(r"memory/(people|projects|glossary)")
_POINTED = {"people": "person", "projects": "project", "glossary": "term"}  # of several places, the first decides


def title_kind(title: str) -> str:
    """What a heading says that it holds: term, project, person, preferences, me, or nothing."""
    for kind in ("me", "preferences"):
        if says(title, kind):
            return kind
    if is_unspaced(title[-1:]) and ends_with(title, "projects_alone"):  # no plural to go by, but the noun comes last
        return "project"
    kinds = [kind for kind, group in _GROUPS.items() if has(title, group) or says(title, f"{group}_alone")]
    if not kinds:
        return "preferences" if has(title, "preferences") else ""
    if len(kinds) == 1:
        return kinds[0]
    return "project" if "term" not in kinds and has(title, "nickname") else "term"  # "Project nicknames"


def section_kind(section: Section) -> str:
    """Its own kind, or that of a heading above it. A file's title only counts if it says nothing else."""
    at: Section | None = section
    while at:
        kind = title_kind(at.title)
        if kind and (at.level > 1 or says(at.title, kind, *_ALL_GROUPS)):
            return kind
        at = at.parent
    return _pointed_kind(section)


def _pointed_kind(section: Section) -> str:
    """The kind that a closing pointer such as `→ More: memory/people/` gives the rows above it, or nothing."""
    if section.level < 2 or len(section.blocks) < 2:
        return ""
    pointers = [line for line in section.blocks[-1].lines if line.startswith("→")]
    places = _POINTER.findall("\n".join(pointers))
    return next((kind for place, kind in _POINTED.items() if place in places), "")


def table_kind(table: Table, section: Section, default: str) -> str:
    """What a table's rows are, or nothing if they are not memory."""
    above = section_kind(section)
    if above == "project" and says(table.header[0], "nickname"):
        return above
    if title_kind(section.title) == "project" and says(table.header[0], "name") and says(table.header[-1], "meaning"):
        return "person" if any(says(label, "role", "contact") for label in table.header) else "project"  # Ivy Lane
    if table.kind in ("person", "project") or above not in KINDS:
        return table.kind or default
    return above if default or not says(table.header[0], "not_memory") else ""
