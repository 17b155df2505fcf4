"""Renaming an entry, and merging two. Old names and handles stay as aliases, and no text is lost."""

import re

from vault_memory.draft import Draft
from vault_memory.edit import placement, validate
from vault_memory.edit.demote import keep_deep
from vault_memory.edit.forget import remove
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, VaultError
from vault_memory.language.words import key_of
from vault_memory.markdown.read.fields import section_pairs
from vault_memory.markdown.syntax.inline import escape, unseen_parts
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import amend, profile_edits
from vault_memory.model import Record, replaced
from vault_memory.store import files


def rename(draft: Draft, old: str, new: str) -> str:
    entry, new = draft.target(old), validate.name(new)
    if any(other.id != entry.id for other in draft.exact(new)):
        raise Conflict(f"{new} is already an entry. If the two are one, use merge.")
    if new != entry.name:
        (_rename_term if entry.kind == "term" else _rename_profiled)(draft, entry, new)
    return f"Renamed {entry.name} to {new}"


def _rename_term(draft: Draft, entry: Entry, new: str) -> None:
    for record in entry.records:
        page = draft.page(record.file)
        if record.form == "profile":
            profile_edits.retitle(page, record.name, new)
            profile_edits.add_aliases(page, "Also known as", [record.name])
            continue
        amend.rewrite_key(page, record, _led_by(new, record))
        page.expected += [(new, ""), (record.name, "")]


def _led_by(name: str, record: Record) -> amend.Rewrite:
    return lambda key: amend.joined_key(record, [f"**{escape(name)}**" if key.startswith("**") else escape(name), key])


def _rename_profiled(draft: Draft, entry: Entry, new: str) -> None:
    file = placement.ensure_profile(draft, entry)
    folder, _, stem = file.removesuffix(".md").rpartition("/")
    page, moved = draft.page(file), f"{folder}/{validate.slug(new)}.md"
    bare = re.sub(r"(?i)^project +| +project$", "", entry.name)
    moves = (
        key_of(stem) in map(key_of, (entry.name, bare))
        and not draft.exists(moved)
        and not _is_linked(draft, entry, stem)
    )
    profile_edits.retitle(page, entry.name, new)
    if key_of(entry.name) != key_of(new):
        _keep_old_names(draft, entry, file, [bare, *([stem] if moves and "-" in stem else [])])
    for record in entry.records:
        if record.form not in ("profile", "prose") and record.tier != "note":
            for old in (f"{folder.rpartition('/')[2]}/{stem}", f"#{stem}") if moves else ():
                amend.substitute(
                    draft.page(record.file), record, old, old.removesuffix(stem) + validate.slug(new), in_links=True
                )
            if not amend.substitute(draft.page(record.file), record, entry.name, new):
                amend.substitute(draft.page(record.file), record, bare, new)
    if moves:
        draft.move(file, moved)


def _is_linked(draft: Draft, entry: Entry, stem: str) -> bool:
    """Whether a file that we will not edit links to the profile, which therefore keeps its file name."""
    others = {*files.memory_files(draft.root), *draft.index.note_files} - {record.file for record in entry.records}
    link = re.compile(rf"\[\[(?:[^\[\]|]*/)?{re.escape(stem)}(?:\.md)?[\]|#\\]|[(/]{re.escape(stem)}\.md[)#]", re.I)
    return any(link.search(files.text_or_nothing(draft.root, file)) for file in others)


def _keep_old_names(draft: Draft, entry: Entry, file: str, others: list[str]) -> None:
    """Those of its old title, and those by which its hot rows are joined to it."""
    hot = (name for record in entry.in_tier("hot") for name in (record.full_name, record.name) if " " in name)
    names = (entry.name, *hot, *(entry.profile.aliases if entry.profile else ()), *others)
    listed = [alias for record in draft.rereading()[file][:1] for alias in record.aliases]
    lost = [name for name in dict.fromkeys(names) if name not in listed and validate.is_alias(name)]
    profile_edits.add_aliases(draft.page(file), placement.ALIAS_LABELS[entry.kind], lost)


def merge(draft: Draft, source: str, into: str) -> str:
    gone, kept = draft.target(source), draft.target(into)
    if gone.id == kept.id:
        return f"{source} and {into} are one entry already"
    if gone.kind != kept.kind and gone.kind != "term":
        raise VaultError(f"{gone.name} is a {gone.kind} and {kept.name} a {kept.kind}, so they cannot be merged.")
    leaving = [record for record in gone.records if record.tier != "note"]
    for record in (record for record in leaving if record.form != "profile"):
        amend.check_movable(draft.page(record.file), record)
    if kept.kind == "term" and not kept.in_tier("glossary"):
        keep_deep(draft, kept, [*kept.records, *leaving])
    else:
        keep_deep(draft, kept, [_without_sections(draft, record, kept) for record in leaving or gone.records])
    if gone.profile and kept.kind != "term":
        _copy_sections(draft.page(gone.profile.file), draft.page(placement.ensure_profile(draft, kept)))
    remove(draft, leaving, asked=False)
    if gone.tier == "hot" and kept.tier != "hot":
        row = placement.hot_row(kept)
        row.aliases += [gone.name] if validate.is_alias(gone.name) else []
        placement.add_hot_row(draft, row)
    return f"Merged {gone.name} into {kept.name}"


def _without_sections(draft: Draft, record: Record, kept: Entry) -> Record:
    """A profile's names and fields. Its sections are copied as they stand."""
    if record.form != "profile" or kept.kind == "term":
        return record
    titles = {section.title for section in draft.page(record.file).document.sections if section.level > 1}
    details = {
        label: text
        for label, text in record.details.items()
        if label not in titles and not set(record.aliases) >= set(text.split(", "))
    }
    return replaced(record, details=details, meaning="", aliases=[*record.aliases, record.handle])


def _copy_sections(source: Page, target: Page) -> None:
    """Each section goes under its namesake, with its subsections; loose text and tags go under Notes."""
    sections = [
        section
        for section in source.document.sections
        if section.level < 2 or not section.parent or section.parent.level < 2
    ]
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        fields = [pair for pair in section_pairs(section) if pair.marked and section.level < 2]
        kept_apart = [range(p.line, p.end + 1) for p in fields if not unseen_parts(source[p.line])]
        span = range(section.line + 1, following.line if following else len(source) + 1)
        text = "\n".join(source[line] for line in span if not any(line in lines for lines in kept_apart)).strip("\n")
        if text.strip():
            place = profile_edits.section_titled(target, section.title if section.level > 1 else "Notes")
            if text.startswith("- ") and (not place.blocks or place.blocks[-1].kind == "item"):
                target.insert(place.end, text.split("\n"))
            else:
                target.insert_block(place.end, text.split("\n"))
    if tags := [
        tag for tag in source.document.properties.get("tags") if tag not in target.document.properties.get("tags")
    ]:
        profile_edits.add_note(target, "Notes", "Tags: " + ", ".join(f"#{tag.lstrip('#')}" for tag in tags))
