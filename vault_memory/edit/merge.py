"""Merging two entries. Every name, field and section of the one arrives in the other."""

from collections import Counter

from vault_memory.draft import Draft
from vault_memory.edit import context_files, demote, placement, settings, validate
from vault_memory.edit.correct_rows import LABELS
from vault_memory.edit.forwarding import leave
from vault_memory.edit.merge_properties import (
    FIELD_GROUPS,
    carry_page_properties,
    carry_properties,
    carry_unparsed_fields,
)
from vault_memory.edit.told import Told, says_more_than
from vault_memory.edit.two_in_one import mentions, refuse_two_listed
from vault_memory.entries.entry import Entry
from vault_memory.errors import VaultError
from vault_memory.language.vocabulary import says
from vault_memory.language.words import key_of
from vault_memory.markdown.read.fields import labelled_status, stated, status_among_clauses
from vault_memory.markdown.syntax.blocks import Section
from vault_memory.markdown.syntax.dittos import ditto_in
from vault_memory.markdown.syntax.footers import footer_of
from vault_memory.markdown.syntax.inline import escape, shown
from vault_memory.markdown.syntax.links import anchor_key, anchors, namespaced
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.write import field_edits, profile_edits, profile_fields
from vault_memory.markdown.write.moving import Move, definition_lines, on_one_line, trimmed
from vault_memory.markdown.write.profile_edits import ALIAS_GROUPS
from vault_memory.model import Already, Record


def merge(draft: Draft, source: str, into: str) -> str:
    gone, kept = draft.target(source), draft.target(into)
    if gone.id == kept.id:
        return Already(f"{source} and {into} are one entry already")
    if gone.kind != kept.kind and gone.kind != "term":
        raise VaultError(f"{gone.name} is a {gone.kind} and {kept.name} a {kept.kind}, so they cannot be merged.")
    refuse_two_listed(gone)
    _refuse_a_board(draft, gone)
    draft.subjects += [gone, kept]
    gone = gone.without(mentions(gone))
    draft.synonyms += [(gone.name, kept.name)] if validate.is_alias(gone.name) else []
    if kept.kind != "term":
        _secure_own_fields(draft, gone, kept)
    names = [name for row in _merge_rows(draft, gone, kept) for name in demote.names_of(row)]
    for record in gone.records:
        if record.form == "profile" and record.tier != "note":
            _merge_profile(draft, record, kept, names)
    title = placement.title_given(gone, source)
    if title != gone.name and kept.kind != "term" and validate.can_be_listed(title):
        _answer_to_a_title(draft, kept, title)
    if gone.tier == "hot" and kept.tier != "hot" and not settings.is_kept_deep(draft, kept.records):
        row = placement.hot_row(kept)
        row.meaning = _merged_meaning(draft, kept) or row.meaning
        row.aliases += [gone.name] if validate.is_alias(gone.name) else []
        placement.add_hot_row(draft, row)
    settings.keep_one_pin(draft, gone.records, kept.records)
    return f"Merged {title} into {kept.name}{draft.namesake_elsewhere(gone)}"


def _refuse_a_board(draft: Draft, gone: Entry) -> None:
    for file in (record.file for record in gone.records if record.form == "profile"):
        if footer_of(draft.page(file).text):
            raise Misread(f"{file} is a Kanban board or an Excalidraw drawing, which cannot go into another note")


def _merged_meaning(draft: Draft, kept: Entry) -> str:
    """For a hot row, if its profile gives its meaning: that may have gained a role."""
    if not kept.profile or kept.meaning != kept.profile.meaning:
        return ""
    merged = draft.reread_profile(kept.profile.file)
    return placement.hot_row(Entry([merged])).meaning if merged else ""


def _answer_to_a_title(draft: Draft, kept: Entry, title: str) -> None:
    file = placement.ensure_profile(draft, kept)
    if not placement.declares(draft.rereading().get(file) or draft.index.records_in(file), title):
        profile_edits.add_aliases(draft.page(file), placement.ALIAS_LABELS[kept.kind], [title])


def _secure_own_fields(draft: Draft, gone: Entry, kept: Entry) -> None:
    """What only its rows say goes into the profile first, or the other entry's status would take the free field."""
    profile = draft.page(placement.ensure_profile(draft, kept))
    if kept.profile and not kept.profile.meaning and gone.meaning:
        placement.copy_meaning(draft, kept, profile.file)
    for group, label in LABELS.items():
        own = [text for record in kept.records if (text := _stated(record, group)) and text != kept.name]
        if own and any(_stated(record, group) for record in gone.records):
            field_edits.fill_field(profile, group, label, escape(own[0]))


def _stated(record: Record, group: str) -> str:
    """A status may stand in a project's meaning."""
    in_passing = labelled_status(record.meaning) or status_among_clauses(record.meaning)
    return stated(record, group) or (in_passing if group == "status" and record.kind == "project" else "")


def _merge_rows(draft: Draft, gone: Entry, kept: Entry) -> list[Record]:
    """Returns the rows that were carried over. Those of projects.md are the user's, and are only copied."""
    leaving = [record for record in gone.records if record.tier != "note"]
    rows = [record for record in leaving or gone.records if record.form != "profile"]
    is_only_hot = kept.kind == "term" and all(record.tier in ("hot", "note") for record in kept.records)
    copied = [*kept.in_tier("hot")[:1], *rows] if is_only_hot else rows
    home = demote.keep_deep(draft, kept, copied, in_context=True) if copied else ""
    demote.take_out(draft, rows if leaving else [], home)
    return rows


def _merge_profile(draft: Draft, profile: Record, kept: Entry, carried: list[str]) -> None:
    """`carried` are the names that came with its rows."""
    source = draft.page(profile.file)
    source.check_closed(len(source))
    if kept.kind == "term":
        own = kept.profile.file if kept.profile else context_files.path_for(draft, kept.name)
        target = draft.page(own, f"# {escape(kept.name)}\n")
    else:
        target = draft.page(placement.ensure_profile(draft, kept))
    if shared := [place for place in anchors(source.text).values() if place in _block_ids(target)]:
        raise VaultError(f"{source.file} and {target.file} both have the block {shared[0]}. Change one, and try again.")
    names = [name for name in (*demote.names_of(profile), profile.handle) if name and not namespaced(name)]
    _carry_names(
        draft, profile, kept, target.file, [name for name in names if key_of(name) not in map(key_of, carried)]
    )
    move = Move(source, target, draft.exists, with_whole_page=True)
    told = Told(draft, [kept.profile] if kept.profile else [], target, kept.name)
    known = [*names, *kept.aliases, kept.name]
    carry_properties(move, [*filter(validate.can_be_listed, names), *kept.aliases, kept.name])
    taken = _carry_fields(move, told, kept.kind, known)
    taken |= carry_page_properties(move, taken, known)
    carry_unparsed_fields(move, profile)
    _carry_sections(move, told, taken, known)
    move.finish()
    _refuse_an_unclear_link(draft, source, target)
    leave(draft, profile.file, target.file)


def _refuse_an_unclear_link(draft: Draft, source: Page, target: Page) -> None:
    """Of two headings alike, a link leads to the first."""
    titles = Counter(anchor_key(section.title) for section in target.document.sections if section.level)
    twice = {key for key in anchors(source.text) if titles[key] > 1}
    for file, _, link in draft.revisions().links_to(source.file) if twice else ():
        if anchor_key(link.anchor) in twice:
            raise Misread(f"{file} links to {link.target}, and {target.file} has a heading like that already")


def _block_ids(page: Page) -> set[str]:
    return {place for place in anchors(page.text).values() if place.startswith("^")}


def _carry_names(draft: Draft, profile: Record, kept: Entry, file: str, names: list[str]) -> None:
    distinct = {key_of(name): name for name in reversed(names) if validate.can_be_listed(name)}
    new = [name for name in reversed(distinct.values()) if not placement.declares(kept.records, name)]
    is_its_file_name = key_of(profile.handle) == key_of(profile.name) != key_of(kept.name)
    new += [profile.handle] if is_its_file_name and distinct and not new else []
    demote.keep_names(draft, kept, file, kept.records, [profile], new)


def _carry_fields(move: Move, told: Told, kind: str, names: list[str]) -> set[int]:
    """Those that the target would read as its own go where it keeps such. Returns their lines."""
    source, taken = move.source, set[int]()
    found = [field for field in profile_fields.fields(source, *FIELD_GROUPS) if field.span and not field.is_aside]
    for field in (field for field in found if field.pair or key_of(field.label) != "title"):  # a page's, in Logseq
        assert field.span
        text = source.between(field.span.first, field.span.last)
        is_alone = text[field.span.end :].strip(" |") == "" and key_of(
            shown(text[: field.span.start]).strip("-*+|: ")
        ) == key_of(field.label)
        if not is_alone or field.in_row or (field.pair and (field.pair.children or field.pair.form == "prose")):
            continue
        taken.update(range(field.span.first, field.span.last + 1))
        source.given_up.append(field.label)  # the target has its own label for it, or needs none
        markdown = move.text(on_one_line(field.markdown))
        is_names = says(field.label, "full_name", *ALIAS_GROUPS) and not says_more_than(markdown, names)
        is_news = says(field.label, "narrow") if is_names else told.is_news(field.label, markdown)
        if markdown.strip("-—– ") and is_news:
            demote.tell_profile(move.target, kind, "Notes", field.label, markdown)
    return taken


def _carry_sections(move: Move, told: Told, taken: set[int], names: list[str]) -> None:
    """Each section goes under its namesake, with its subsections. What stands above the first goes under Notes."""
    source, target = move.source, move.target
    title = profile_fields.opening(source)
    if title.blocks and says_more_than(title.markup, names) and profile_fields.is_not_its_name(source, title):
        title = source.document.sections[0]  # what stands under it may make sense only there
    if title.level and says_more_than(title.markup, names):
        profile_edits.add_bullet(target, "Notes", f"Was titled: {move.text(title.markup)}")
    taken = taken | {line for lines in definition_lines(source).values() for line in lines}
    tops = [section for section in source.document.sections if _is_a_top(section, title)]
    for section, end in zip(tops, [*(top.line - 1 for top in tops[1:]), len(source)], strict=True):
        is_underlined = source[section.line + 1][:3] in ("===", "---") and source[section.line][:1] != "#"
        first = section.line + (2 if section.level and is_underlined else 1)
        lines = move.lines(trimmed([source[line] for line in range(first, end + 1) if line not in taken]))
        is_opening = section is title or not section.level
        if not is_opening:
            _keep_heading(move, section)
        if told.lacks(lines, under="" if is_opening else section.title):
            own = "Notes" if is_opening else section.title
            profile_edits.add_block(target, _apart_from_others(target, own, lines, names[0]), lines)


def _apart_from_others(target: Page, title: str, lines: list[str], name: str) -> str:
    """The title to put lines under. After a line about her sister, "She is…" would be said of the sister."""
    there = (block for s in target.document.sections if key_of(s.title) == key_of(title) for block in s.blocks[-1:])
    follows_another = any(ditto_in(lines[0], block.text) for block in there)
    return f"{title} on {name}" if follows_another else title


def _is_a_top(section: Section, title: Section) -> bool:
    return not section.parent or not section.parent.level or section.parent is title


def _keep_heading(move: Move, section: Section) -> None:
    """Give the target a section for this one. Its heading is written as it was typed."""
    target, before = move.target, len(move.target.document.sections)
    if profile_fields.is_outline(target):
        return
    place = profile_edits.section_titled(target, section.title)
    if len(target.document.sections) > before:
        target.replace(place.line, place.line, [f"## {move.text(section.markup)}"])
    elif shown(section.markup) == section.markup:
        move.source.given_up.append(section.markup)  # the target has this heading in its own words
