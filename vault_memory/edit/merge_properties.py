"""Carrying a merged note's properties into the one that stays: YAML's, and Logseq's."""

import posixpath
import re

from vault_memory.edit import demote
from vault_memory.edit.correct_rows import LABELS
from vault_memory.edit.told import says_more_than
from vault_memory.language.vocabulary import says
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.note_properties import links_as_written
from vault_memory.markdown.read.note_meaning import summary
from vault_memory.markdown.read.note_names import states_a_name
from vault_memory.markdown.read.opening import read_opening
from vault_memory.markdown.syntax.inline import escape
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.write import field_edits, profile_edits, profile_fields, property_edits
from vault_memory.markdown.write.moving import Move, trimmed
from vault_memory.markdown.write.profile_edits import ALIAS_GROUPS
from vault_memory.model import Record

FIELD_GROUPS = ("role", "affiliation", "contact", "status", "file", "full_name", *ALIAS_GROUPS)
_RELATIVE_PATH = r"[^/\\\n\0:]+(?:/[^\n\0:]+)?\.\w+"  # to a file with an extension


def carry_properties(move: Move, names: list[str]) -> None:
    """A property that the target lacks is copied, and tags are joined. One that differs is kept as a note."""
    source, target = move.source, move.target
    if not property_edits.is_editable(source):
        lines = source.between(2, source.document.properties.lines - 1).split("\n")
        return _note_as_yaml(target, trimmed(lines))
    has_its_own = target.document.properties.lines or profile_fields.page_properties(target)  # which must stay on top
    if is_new := source.document.properties.tree and not has_its_own:
        target.insert(0, ["---", "---"])
    differing = []
    for name, typed in property_edits.source_of(source).items():
        _refuse_a_relative_path(move, name)
        lines = move.lines(typed)
        if not _carry_property(move, name, lines, names):
            differing += lines
    if is_new and target[2] == "---":
        target.replace(1, 2, [])
    return _note_as_yaml(target, differing)


def _refuse_a_relative_path(move: Move, name: str) -> None:
    """`cover: ./cover.png` would lead elsewhere from another folder."""
    folder = posixpath.dirname(move.source.file)
    if not folder or folder == posixpath.dirname(move.target.file):
        return
    for value in move.source.document.properties.values[name]:
        if re.fullmatch(_RELATIVE_PATH, value) and move.exists(posixpath.normpath(f"{folder}/{value}")):
            raise Misread(f"the property {name} of {move.source.file} is a path that leads from that note's folder")


def _carry_property(move: Move, name: str, lines: list[str], names: list[str]) -> bool:
    """Returns whether the target has it now."""
    source, target = move.source, move.target
    ours, theirs = source.document.properties, target.document.properties
    has_comments = any(" #" in line or line.startswith("#") for line in lines)
    typed = ", ".join(ours.values[name])
    values = move.text(typed)
    adds_nothing = name in theirs.tree and ours.tree[name] in (theirs.tree[name], None, "", [])
    is_simple = not has_comments and not property_edits.is_nested(source, name) and "\n" not in values
    is_a_name = name.lower() in ("aliases", "alias", "title") or states_a_name(name)
    if is_simple and is_a_name and not says_more_than(values, names):
        source.given_up.append(name)  # the names were carried, and the target has its own label for them
    elif adds_nothing and values == typed and not has_comments:  # a link that had to change led elsewhere
        pass
    elif is_simple and values and profile_fields.page_properties(target):
        _as_a_page_property(target, name, values)
    elif not property_edits.is_editable(target):
        return False
    elif name not in theirs.tree and not _has_a_rival(target, name):
        property_edits.add(target, name, lines)
    elif not has_comments and name == "tags":
        property_edits.add_items(target, name, [tag for tag in ours.values[name] if tag not in theirs.values[name]])
    elif is_simple and values:
        demote.tell_profile(target, "", "Notes", name, values)
    else:
        return False
    return True


def _as_a_page_property(target: Page, name: str, values: str) -> None:
    theirs = [target[at].lstrip("- ").partition("::")[0].lower() for at in profile_fields.page_properties(target)]
    if re.fullmatch(r"[\w-]+", name) and name.lower() not in theirs and not _has_a_rival(target, name):
        field_edits.add_page_property(target, f"{name}:: {values}", None)
    else:
        demote.tell_profile(target, "", "Notes", name, values)


def _has_a_rival(target: Page, label: str) -> bool:
    """Whether the target has a field that this one would be read in the place of."""
    if states_a_name(label):  # it has a name, if only its file's
        return True
    if says(label, "meaning", "background"):  # which outranks the first sentence too
        return bool(summary(target.file, read_opening(target.text), about_a_person=False))
    return bool(profile_fields.fields(target, *(group for group in FIELD_GROUPS if says(label, group))))


def _note_as_yaml(target: Page, lines: list[str]) -> None:
    if lines:
        profile_edits.add_block(target, "Notes", ["```yaml", *trimmed(lines), "```"])
    if links := dict.fromkeys(links_as_written("\n".join(lines))):  # in code, they are no links
        profile_edits.add_block(target, "Notes", [f"Those properties link to {', '.join(links)}."])


def carry_unparsed_fields(move: Move, profile: Record) -> None:
    """Frontmatter that does not parse goes along as code, from which nothing is read."""
    for group, label in LABELS.items():
        if text := profile_fields.in_broken_yaml(move.source, profile.details, group):
            field_edits.fill_field(move.target, group, label, escape(text))


def carry_page_properties(move: Move, taken: set[int], names: list[str]) -> set[int]:
    """Logseq's, such as `type:: [[person]]`. Returns the lines of those that the target has now."""
    source, target, carried = move.source, move.target, set[int]()
    for line in (line for line in profile_fields.page_properties(source) if line not in taken):
        theirs = [target[at].lstrip("- ") for at in profile_fields.page_properties(target)]
        text = move.text(source[line].lstrip("- "))
        label, _, value = text.partition("::")
        if key_of(label) == "title" or states_a_name(label):
            source.given_up.append(label)
            if says_more_than(value, names):
                profile_edits.add_bullet(target, "Notes", f"Was titled: {value.strip()}")
        elif text not in theirs:
            if not profile_fields.is_outline(target):
                continue
            if any(other.partition("::")[0] == label for other in theirs):
                profile_edits.add_bullet(target, "Notes", text)
            else:
                field_edits.add_page_property(target, text, None)
        carried.add(line)
    return carried
