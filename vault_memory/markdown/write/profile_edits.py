"""Changing a profile's aliases, sections and title, in the note's own style."""

import re
from itertools import takewhile

from vault_memory.language.disclaimers import is_negative, tells_against
from vault_memory.language.everyday import is_personal_name
from vault_memory.language.vocabulary import RELATIVE, is_someone_else, says
from vault_memory.language.words import key_of
from vault_memory.markdown.read.fields import section_pairs
from vault_memory.markdown.syntax.blocks import MARKER, Section, parse
from vault_memory.markdown.syntax.inline import COMMENT, escape, plain, shown
from vault_memory.markdown.syntax.labels import labels_in
from vault_memory.markdown.syntax.page import Page, Span
from vault_memory.markdown.write import amend, field_edits, name_lists, property_edits
from vault_memory.markdown.write.moving import at_level, dedented, text_and_sections, trimmed
from vault_memory.markdown.write.own_words import USUAL_SECTIONS, has_text, is_usual, own_sections
from vault_memory.markdown.write.profile_fields import Field, fields, is_outline, opening

ALIAS_GROUPS = ("alias", "nickname", "codename")
_SPECIAL_NAMES = re.compile(r"former|previous|maiden|birth|initials|preferred", re.I)
_FULL_STOP = re.compile(r"(?<!\b[A-Z])(?<!\b[JS]r)\.$")  # but not that of C.F. or Jr.
_LONGEST_ALIAS = 8  # words, or characters of a script without spaces


def add_aliases(page: Page, label: str, names: list[str]) -> None:
    """Add them to the field and the property that list aliases, or else where the note keeps its other fields."""
    if not names:
        return
    found = fields(page, *ALIAS_GROUPS)
    listing = next((f.label for f in found if not f.span and f.label.lower() in ("aliases", "alias")), "")
    if in_text := next((field for field in found if field.span and _takes_any_alias(field)), None):
        _extend(page, in_text, names)
    elif not listing:
        _add_first_aliases(page, label, names)
    if listing:
        listed = page.document.properties.aliases
        property_edits.add_items(page, listing, [name for name in names if name not in listed])
    page.expected += [(name, "") for name in names]


def _add_first_aliases(page: Page, label: str, names: list[str]) -> None:
    """In a note with no field or property for them: under a heading for them, else as a property, else as a field."""
    if section := next((s for s in page.document.sections if s.level > 1 and says(s.title, *ALIAS_GROUPS)), None):
        for name in names:
            page.add_item(page.section_at(section.line), name_lists.as_item(name))
    elif property_edits.is_editable(page) and "aliases" not in page.document.properties.tree:
        property_edits.add_items(page, "aliases", names)
    else:
        field_edits.add_field(page, "alias", label, ", ".join(map(name_lists.as_item, names)))


def _takes_any_alias(field: Field) -> bool:
    """Not one for a certain kind of name, nor one that holds sentences or a “never”, or may be another's."""
    names = re.sub(r"\([^()]*\)", "", field.text)
    if (field.is_aside and field.text) or is_negative(names):
        return False
    items = re.split(r"[,;/、，]", names)
    return not _SPECIAL_NAMES.search(field.label) and all(len(key_of(item).split()) <= _LONGEST_ALIAS for item in items)


def _extend(page: Page, field: Field, names: list[str]) -> None:
    assert field.span
    if not (names := [name for name in names if name not in field.text.split(", ")]):
        return
    added = ", ".join(map(name_lists.as_item, names))
    if not field.text:
        amend.overwrite(page, field.span, plain(added), in_row=field.in_row)
    else:
        amend.write(page, field.span, f"{_FULL_STOP.sub('', field.markdown)}, {added}", in_row=field.in_row)


def drop_alias(page: Page, alias: str) -> None:
    """Take an alias out of every list of them, with its own remark. Its neighbours stay as typed."""
    for section in reversed(page.document.sections):
        lists_aliases = section.level > 1 and says(section.title, *ALIAS_GROUPS)
        for pair in reversed(section_pairs(section)):
            items = [pair] if lists_aliases else pair.children if says(pair.label, *ALIAS_GROUPS) else []
            for item in reversed(items):
                if not item.children and not name_lists.without(item.markdown, alias, with_remark=True)[0]:
                    page.replace(item.line, item.end, [], asked=True)
    for field in reversed(fields(page, *ALIAS_GROUPS)):
        if field.span:
            rest, cut = name_lists.without(field.markdown, alias, with_remark=True)
            page.given_up.append(cut)
            if cut and name_lists.find_name(rest, alias):  # as a name and as a handle
                rest, again = name_lists.without(rest, alias, with_remark=True)
                page.given_up.append(again)
            is_emptied = cut and not rest and not field.in_row and page[field.span.first][field.span.start - 1] == " "
            page.rewrite(field.span._replace(start=field.span.start - 1) if is_emptied else field.span, rest)
        else:
            property_edits.drop_item(page, field.label, alias)


def section_titled(page: Page, title: str, *, at_any_depth: bool = False) -> Section:
    """The section with this title or its like in another language, which is added if there is none.

    One under a heading such as "Personal" counts only `at_any_depth`, and never for a title such as Notes.
    """
    groups = [group for group in ("communication", "background") if says(title, group)]
    sections = [section for section in page.document.sections if section.level and section is not opening(page)]
    own = own_sections(page)
    if is_usual(title) or not at_any_depth:
        sections = [section for section in sections if section.parent in own]
    sections = [section for section in sections if not _is_anothers(section.parent, own)]
    sections.sort(key=lambda section: section.parent not in own)
    same = [s for s in sections if key_of(s.title) == key_of(title)] or [s for s in sections if says(s.title, *groups)]
    return same[0] if same else page.add_section(title, _end_of_subject(page))


def _is_anothers(section: Section | None, own: list[Section]) -> bool:
    """Whether it is, or is under, a heading such as "Husband", "Bo Rask" or "Competitor: Heron"."""
    if section is None or section in own:
        return False
    title = section.title
    names_one = RELATIVE.search(title) or is_someone_else(title) or is_personal_name(title) or ": " in title
    return bool(names_one) or tells_against(title) or _is_anothers(section.parent, own)


def _end_of_subject(page: Page) -> int | None:
    """The last line before a top heading that is not its title, if there is one."""
    tops = [section.line for section in page.document.sections if section.level == 1]
    own = {section.line for section in own_sections(page)}
    others = tops[1:] if opening(page).level else [line for line in tops if line not in own]
    returns_to_its_subject = bool(others) and tops[-1] > others[0] and tops[-1] in own
    if not others or returns_to_its_subject:
        return None
    filled = [0, *(line for line in range(1, others[0]) if page[line].strip())]
    announces_it = filled[-1] and re.fullmatch(COMMENT, page[filled[-1]].strip())
    return filled[-2] if announces_it else filled[-1]


def add_note(page: Page, title: str, text: str, *, just_there: bool = False) -> None:
    """Unless the page has it already; with `just_there`, unless that section has."""
    sections = own_sections(page)
    sections += [s for s in page.document.sections if key_of(s.title) == key_of(title) and not is_usual(title)]
    if just_there and not is_outline(page):
        sections = [section_titled(page, title, at_any_depth=True)]
    if not has_text(sections, text, title):
        add_bullet(page, title, escape(text))


def add_bullet(page: Page, title: str, markdown: str) -> None:
    if is_outline(page):
        _add_to_outline(page, title, [f"- {markdown}"])
    else:
        page.add_item(section_titled(page, title, at_any_depth=True), markdown)


def add_block(page: Page, title: str, lines: list[str]) -> None:
    """Put lines under a section as they are, but for the level of their headings and an indent that they open with."""
    if lines[0][:1].isspace() and re.match(MARKER, lines[0]):  # or they would be about the last bullet there
        indented = list(takewhile(lambda line: not line[:1].strip(), lines))
        lines = [*dedented(indented), *lines[len(indented) :]]
    if is_outline(page):
        is_list = re.match(MARKER, lines[0])
        return _add_to_outline(page, title, lines if is_list else [f"- {lines[0]}", *(f"  {s}" for s in lines[1:])])
    section = section_titled(page, title)
    if all(text_and_sections(lines)) and any(other.parent is section for other in page.document.sections):
        section = page.add_section(title, _end_of_subject(page))  # or its lead-in would stand over the page's own parts
    elif labels_in(section) and labels_in(parse("\n".join(lines)).sections[0]):
        section = page.add_section(title, _end_of_subject(page))  # or one's label would stand under the other's
    elif lines[0][:1].isspace() and any(block.kind == "item" for block in section.blocks[-1:]):
        section = page.add_section(title, _end_of_subject(page))  # or indented code would be a part of the last bullet
    lines = at_level(lines, section.level + 1)
    page.check_closed(section.end)
    if re.match(MARKER, lines[0]) and labels_in(section):
        listed = next((at for at, line in enumerate(lines) if not re.match(rf"{MARKER}|\s|$", line)), len(lines))
        page.add_to_list(section, trimmed(lines[:listed]))
        return add_block(page, title, lines[listed:]) if lines[listed:] else None
    text, subsections = text_and_sections(lines)
    if text and (labels := labels_in(section)):
        page.insert_block(labels[0].line - 1, text)
        return add_block(page, title, subsections) if subsections else None
    if re.match(MARKER, lines[0]) and (not section.blocks or section.blocks[-1].kind == "item"):
        follows = page[section.end + 1].strip() and not re.match(rf"{MARKER}|\s", lines[-1])
        return page.insert(section.end, [*lines, ""] if follows else lines)
    page.insert_block(section.end, lines)
    return None


def _add_to_outline(page: Page, title: str, lines: list[str]) -> None:
    """Under the top bullet with this title. Without one, at the end, under a new one if the title is the user's."""
    tops = (line for line in range(1, len(page) + 1) if page[line].startswith(("- ", "#")))
    parent = next((line for line in tops if key_of(shown(page[line].lstrip("-# "))) == key_of(title)), 0)
    last = next((line for line in range(len(page), 0, -1) if page[line].strip()), 0)
    if parent:
        child = re.match(r"\s+(?=- )", page[parent + 1])
        after, lines = page.indented_until(parent, 1), [(child[0] if child else "\t") + line for line in lines]
    elif title in USUAL_SECTIONS:
        after = last
    else:
        after, lines = last, [f"- {escape(title)}", *(f"\t{line}" for line in lines)]
    under_properties = after and not re.match(r"[-#\s]", page[after])
    page.insert(after, ["", *lines] if under_properties else lines)


def retitle(page: Page, old: str, new: str, *, add_title: bool = True) -> None:
    """Put a new name in the title, and in the fields that state the old one.

    Without `add_title`, the note is named by its file, and only a title that has the old name is touched.
    """
    named = [field for field in fields(page, "name", "full_name", "role") if _states_name(field, old)]
    for field in reversed(named):
        if field.span:
            page.rewrite(field.span, field.markdown.replace(old, escape(new), 1))
        else:
            property_edits.overwrite(page, field.label, field.markdown.replace(old, new, 1))
    title = opening(page)
    if title.level and (add_title or amend.whole_words(title.title, old) or _words(title.title) == _words(old)):
        _replace_title(page, title, old, new)
    elif add_title and not named:
        page.insert_block(title.line, [f"# {escape(new)}"])
    page.expected.append((new, ""))


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", key_of(name))


def _states_name(field: Field, name: str) -> bool:
    """Not one under "Vendor" or "Son", nor one in which the name goes on, as in Kestrel Systems Ltd."""
    is_title = key_of(field.label) == "title" and field.pair is None
    is_own = not field.is_aside and (is_title or not says(field.label, "role"))
    return is_own and re.search(rf"{re.escape(name)}(?! ?\w)", field.markdown) is not None


def _replace_title(page: Page, title: Section, old: str, new: str) -> None:
    line = page[title.line]
    renamed = name_lists.with_other(title.markup, old, new)
    if renamed == title.markup and (found := amend.whole_words(title.markup, old)):
        renamed = title.markup[: found[0].start()] + escape(new) + title.markup[found[0].end() :]
    start = line.find(title.markup)
    if renamed != title.markup and start >= 0:
        page.rewrite(Span(title.line, title.line, start, start + len(title.markup)), renamed)
    else:
        page.replace(title.line, title.line, [f"# {escape(new)}" if line.startswith("#") else escape(new)])
        add_bullet(page, "Notes", f"Was titled: {line.lstrip('# ')}")
