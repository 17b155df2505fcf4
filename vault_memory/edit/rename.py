"""Renaming an entry. The name changes where it names the entry, and no other word or link; the old one stays."""

import re

from vault_memory.draft import Draft
from vault_memory.edit import file_names, placement, validate
from vault_memory.edit.placement import title_given
from vault_memory.edit.relink import forward, mend_anchors
from vault_memory.edit.two_in_one import refuse_half_a_row, refuse_renaming_several, unrelated_terms
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict
from vault_memory.language.words import key_of, without_name
from vault_memory.markdown.read.fields import detail
from vault_memory.markdown.read.note_names import FIRST_NAMES, LAST_NAMES
from vault_memory.markdown.syntax.inline import escape
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import amend, field_edits, profile_edits, property_edits
from vault_memory.markdown.write.profile_fields import labelled_fields
from vault_memory.model import Record


def rename(draft: Draft, old: str, new: str) -> str:
    entry, new = draft.target(old), validate.name(new)
    if any(other.id != entry.id for other in draft.exact(new)):
        raise Conflict(f"{new} is already an entry. If the two are one, use merge.")
    refuse_half_a_row(entry, old)
    refuse_renaming_several(entry, old)
    _refuse_a_real_name(entry, old, new)
    draft.subjects.append(entry)
    draft.renamed = [] if entry.kind == "term" else [entry]
    draft.names.append(new)
    staying = unrelated_terms(entry)
    entry = entry.without(staying)
    name = entry.name if entry.kind == "term" else title_given(entry, old)
    if new != name:
        draft.synonyms.append((entry.name, new))
        if entry.kind == "term":
            _rename_term(draft, entry, new)
        else:
            _rename_profiled(draft, entry, name, new)
    if cause := _why_the_name_stays(draft, entry, new):
        return f"{entry.name} answers to {new} too, but {cause}"
    also = f" (also {old})" if entry.kind == "term" and key_of(old) in map(key_of, entry.aliases) else ""
    left = (f"; the term at {row.file}:{row.line} keeps its name, as it may be something else" for row in staying)
    return f"Renamed {name}{also} to {new}{''.join(left)}{draft.namesake_elsewhere(entry)}"


def _why_the_name_stays(draft: Draft, entry: Entry, new: str) -> str:
    """Nothing, unless the user's own note is still read under another name than the new one."""
    if not entry.profile or not entry.profile.own:
        return ""
    file = draft.forwarded.get(entry.profile.file, entry.profile.file)
    goes_by = _read(draft, file).name
    if file == entry.profile.file:
        return f"goes by the name of {file}; rename that in your editor" if goes_by != new else ""
    is_as_before = goes_by == entry.name and key_of(goes_by) not in key_of(new)
    return f"a field of {file} still gives the old name; edit that" if is_as_before else ""


def _refuse_a_real_name(entry: Entry, old: str, new: str) -> None:
    """Where a note is called by a stage name or handle, a new one of those is not meant for its “Real name”."""
    is_stated = entry.profile and detail(entry.profile.details, "full_name") == entry.name
    if is_stated and set(key_of(f"{old} {new}").split()).isdisjoint(key_of(entry.name).split()):
        raise Conflict(
            f"{old} is another name of {entry.name}. To change the full name, give that; to add {new}, remember it "
            "as an alias."
        )


def _rename_term(draft: Draft, entry: Entry, new: str) -> None:
    for record in entry.records:
        page = draft.page(record.file)
        if record.form == "profile" and not record.own and key_of(record.name) != key_of(entry.name):
            _answer_to(draft, record.file, "Also known as", [new])  # its title is about more than the term
        elif record.form == "profile":
            before = page.text
            profile_edits.retitle(page, record.name, new, add_title=not record.own)
            _answer_to(draft, record.file, "Also known as", [record.name], going=page.text != before)
            _answer_to(draft, record.file, "Also known as", [new])
        else:
            _lead_with(draft, record, new)
        mend_anchors(draft, record.file)


def _lead_with(draft: Draft, record: Record, new: str) -> None:
    """Put a name first in a term's key. One that was there already, in whatever case, is not said twice."""
    page = draft.page(record.file)
    page.expected += [(new, ""), (record.name, "")]
    if key_of(new) == key_of(record.name) and amend.replace_name(page, record, record.name, new):
        return
    if key_of(new) in map(key_of, record.aliases):
        amend.drop_name(page, record, new)

    def led(key: str) -> str:
        return amend.joined_key(record, [f"**{escape(new)}**" if key.startswith("**") else escape(new), key])

    amend.rewrite_key(page, record, led)


def _rename_profiled(draft: Draft, entry: Entry, title: str, new: str) -> None:
    """`title` is its name, or a longer one that the user gave."""
    file = placement.ensure_profile(draft, entry)
    folder, _, stem = file.removesuffix(".md").rpartition("/")
    bare, is_own = re.sub(r"(?i)^project +| +project$", "", entry.name), bool(entry.profile and entry.profile.own)
    slug = _own_stem(file, entry.name, new) if is_own else validate.slug(new)
    moved = f"{folder}/{slug}.md".lstrip("/")
    is_named_after_it = key_of(stem) in map(key_of, (entry.name, bare, validate.slug(title)))
    is_named_after_it = is_named_after_it and stem != folder.rpartition("/")[2]
    moves = is_named_after_it and not draft.exists(moved) and not _is_linked(draft, entry, file)
    before = draft.page(file).text
    profile_edits.retitle(draft.page(file), title, new, add_title=not is_own)
    _rename_parts(draft.page(file), entry.name, new)
    is_retitled = is_own and draft.page(file).text != before  # and only its file has the old name
    if is_own and not moves and entry.kind == "person" and " " in new and _read(draft, file).name != new:
        field_edits.fill_field(draft.page(file), "full_name", "Full name", escape(new))  # this outranks the file's name
    old_names = _old_names(entry, [title, bare, *([stem] if moves and "-" in stem else [])])
    if key_of(entry.name) != key_of(new):
        _answer_to(draft, file, placement.ALIAS_LABELS[entry.kind], old_names, going=moves or is_retitled)
    if not moves or (is_own and re.search(r"[/:]", new)):  # which no file's name can have
        _answer_to(draft, file, placement.ALIAS_LABELS[entry.kind], [new])
    for record in entry.records:
        if record.form not in ("profile", "prose") and record.tier != "note":
            has_the_title = title != entry.name and title in (record.written, record.meaning)
            names = [title] if has_the_title else [entry.name, bare]
            _rename_in_row(draft, record, names, new, (stem, slug) if moves else None)
        mend_anchors(draft, record.file)
    if moves:
        forward(draft, file, moved)
        draft.move(file, moved)


def _rename_parts(page: Page, old: str, new: str) -> None:
    """In `first_name` and `last_name`, where it is clear which word is which."""
    if len(old.split()) == len(new.split()) == 2:
        for labels, was, will in zip((FIRST_NAMES, LAST_NAMES), old.split(), new.split(), strict=True):
            _rename_part(page, labels, was, will)


def _rename_part(page: Page, labels: tuple[str, ...], old: str, new: str) -> None:
    for field in reversed(labelled_fields(page, lambda label: key_of(label) in labels)):
        if field.markdown == old != new and not field.is_aside:
            if field.span:
                page.rewrite(field.span, escape(new))
            else:
                property_edits.overwrite(page, field.label, new)


def _rename_in_row(draft: Draft, record: Record, names: list[str], new: str, handles: tuple[str, str] | None) -> None:
    """In its key and its columns of names, and where its meaning opens with the name, as a nickname's does."""
    page = draft.page(record.file)
    if handles:
        amend.replace_handle(page, record, *handles)
    for old in dict.fromkeys(names):
        amend.replace_name(page, record, old, new)
    meaning = amend.meaning_of(page, record)
    if opening := next((old for old in map(escape, names) if _opens_with(meaning, old)), ""):
        amend.rewrite_meaning(page, record, lambda text: text.replace(opening, escape(new), 1))


def _opens_with(meaning: str, name: str) -> bool:
    """A single word has to be set off, as in "Will, accountant": "Will sign on Friday" names nobody."""
    if " " in name and re.match(rf"{re.escape(name)}(?![\w@-])", meaning):
        return True
    return without_name(meaning, name) != meaning


def _is_linked(draft: Draft, entry: Entry, profile: str) -> bool:
    """Whether anything but its own rows links to the profile, which therefore keeps its file name."""
    for file, text, link in draft.revisions().links_to(profile, mentions=True):
        line = text.count("\n", 0, link.start) + 1
        own = (r for r in entry.records if r.file == file and r.form != "profile" and r.tier != "note")
        if link.path and not any(record.line <= line <= record.end for record in own):
            return True
    return False


def _own_stem(file: str, old: str, new: str) -> str:
    """A file name for one of the user's own notes, in the style of its old one."""
    return file_names.prefix_of([file]) + file_names.style_of([(file, old)])(new)


def _old_names(entry: Entry, others: list[str]) -> list[str]:
    """Those of its old title, and those by which its hot rows are joined to it."""
    hot = (name for record in entry.in_tier("hot") for name in (record.full_name, record.name) if name)
    hot = (name for name in hot if " " in name or not entry.profile)
    return list(dict.fromkeys((entry.name, *hot, *(entry.profile.aliases if entry.profile else ()), *others)))


def _read(draft: Draft, file: str) -> Record:
    """A profile as it reads now."""
    return (draft.rereading().get(file) or draft.index.records_in(file))[0]


def _answer_to(draft: Draft, file: str, label: str, names: list[str], *, going: bool = False) -> None:
    """Add as aliases those names that a profile does not have. If its file's name is `going`, so may its own."""
    profile = _read(draft, file)
    has = [*profile.aliases, *([] if going else [profile.name])]
    lacking = [name for name in names if name not in has and validate.can_be_listed(name)]
    profile_edits.add_aliases(draft.page(file), label, lacking)
