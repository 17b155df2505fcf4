"""Remembering terms, people, projects, preferences and context. Each edits a draft and returns its summary."""

import re
from collections.abc import Sequence

from vault_memory.draft import Draft
from vault_memory.edit import context_files, placement, terms, validate
from vault_memory.edit.adopt import adopt
from vault_memory.edit.claims import check_near, check_spelling, claim
from vault_memory.edit.correct import set_field
from vault_memory.edit.correct_rows import LABELS
from vault_memory.edit.demote import put_under
from vault_memory.edit.preferences import holds_for_everything
from vault_memory.edit.quotations import Quotations
from vault_memory.edit.remarks import add_remark, home_of_remarks
from vault_memory.edit.settings import is_kept_deep
from vault_memory.edit.two_in_one import is_one_of_several
from vault_memory.entries.entry import Entry, join
from vault_memory.errors import Conflict, Step, VaultError
from vault_memory.language import people
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.formats.candidates import INBOX, Waiting, read_inbox, take_out
from vault_memory.markdown.read.fields import status_among_clauses
from vault_memory.markdown.read.kinds import section_kind
from vault_memory.markdown.syntax.inline import escape
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import profile_edits
from vault_memory.markdown.write.moving import Move
from vault_memory.markdown.write.own_words import has_text, own_sections, says_just
from vault_memory.markdown.write.rows import Row
from vault_memory.model import Record

_ABOUT_COMMUNICATION = re.compile(
    r"\b(prefers?|slack|e-?mails?|texts?|calls?|phone|dms?|chat|async|repl(y|ies)|responds?|reach(able|ed)?|"
    r"time ?zone)\b",
    re.I,
)
_LONGEST_QUOTED = 300  # characters of each text, where one replaces another


def term(
    draft: Draft,
    name: str,
    meaning: str,
    *,
    context: str | None = None,
    aliases: Sequence[str] = (),
    hot: bool = False,
    replace: bool = False,
) -> str:
    row = Row("term", validate.name(name, "term"), validate.text(meaning, "meaning"), validate.aliases(aliases))
    row.details = {"Context": validate.text(context, "context")} if context else {}
    if replace:
        draft.refuse_a_copy(row.name, "term")
    if picked := draft.picked(row.name, "term"):
        row.name = picked.name
    entry = picked or terms.existing(draft, row, replace=replace)
    claim(draft, row.aliases, entry, replace)
    _is_about(draft, entry, row)
    trashed = terms.trash_further_lines(draft, entry, row) if entry and replace else ""
    deep = terms.update(draft, entry, row, replace=replace) if entry else None
    deep = deep or terms.add_deep_row(draft, row)
    if hot and not (entry and entry.tier == "hot"):
        terms.add_hot_row(draft, row, entry)
    if remarks := _remembered(draft, "term", entry.name if entry else row.name, row.aliases, deep.file, row.meaning):
        _keep_under(draft, deep, remarks)
    others = [name for name in (entry.name, *entry.aliases) if key_of(name) != key_of(row.name)] if entry else []
    also = f"; that holds for {', '.join(others[:5])} too" if others and draft.replaced else ""
    also += terms.what_is_read(draft, entry, row) if entry and entry.tier != "hot" and not hot else ""
    return _summary(draft, f"{row.name} = {row.meaning}") + also + trashed + _pinned_out(draft, entry, hot)


def _keep_under(draft: Draft, record: Record, lines: list[str]) -> None:
    if record.form == "profile":
        profile_edits.add_block(draft.page(record.file), "Notes", lines)
    else:
        put_under(draft.page(record.file), record, lines)


def _is_about(draft: Draft, entry: Entry | None, row: Row) -> None:
    draft.subjects += [entry] if entry else []
    draft.names += [row.name, *row.aliases]


def _remembered(draft: Draft, kind: str, name: str, aliases: list[str], file: str, told: str) -> list[str]:
    """Count it as seen, and take it out of the inbox. Returns what the user wrote there, to go in `file`.

    `told` is what is being remembered of it.
    """
    draft.remembered.append((kind, name))
    if not draft.exists(INBOX):
        return []
    inbox, names = draft.page(INBOX), set(map(key_of, (name, *aliases)))
    remarks: list[str] = []
    quotations = Quotations(draft)
    for item in reversed(read_inbox(inbox)):
        is_about_it = key_of(item.subject) in names and item.candidate.kind != "preference"
        if is_about_it and not _is_another_meaning(draft, item, name, told):
            item = quotations.with_typed(item)
            remarks[:0] = [*item.remarks_beside(told), *item.candidate.details_not_in(" ".join([told, *aliases]))]
            take_out(inbox, item)
    move = Move(inbox, draft.page(file), draft.exists)
    remarks = move.lines(remarks)
    move.finish()
    return remarks


def _is_another_meaning(draft: Draft, item: Waiting, name: str, told: str) -> bool:
    """Whether a candidate is a question of its own. A guess at a new name is not, and what the user typed is moved."""
    candidate = item.candidate
    if not candidate.meaning or candidate.kind == "alias" or item.has_users_meaning:
        return False
    is_told = key_of(candidate.meaning) in (key_of(told), key_of(name))
    return not is_told and (candidate.is_imported or bool(draft.exact(candidate.name)))


def person(
    draft: Draft, name: str, *, handle: str | None = None, aliases: Sequence[str] = (), role: str | None = None,
    affiliation: str | None = None, contact: str | None = None, note: str | None = None, section: str | None = None,
    hot: bool = False, replace: bool = False,
) -> str:  # fmt: skip
    name, nicknames = people.without_nickname(people.in_natural_order(validate.name(name)))
    aliases = [*nicknames, *aliases]
    if people.may_be_several(re.split(" [/&] |, ", name)) and not draft.exact(name, "person"):
        raise Conflict(f"{name} may be several people. Remember each by their own name.")
    if replace or not (handle or role):
        draft.refuse_a_copy(name, "person")
    if not handle and not draft.picked(name, "person"):
        check_spelling(draft, "person", name, introduced=bool(role) and not replace)
    entry, file = _profile(draft, "person", name, validate.handle(handle) if handle else "", bool(role and replace))
    fields = {"role": role, "affiliation": affiliation, "contact": contact}
    row = _describe(draft, Row("person", name, "", validate.aliases(aliases)), entry, file, fields, replace)
    home = home_of_remarks(draft, "person", row.name, file) if note else file
    if note and draft.is_team:
        label = f"{validate.name(section, 'section')}: " if section else ""
        add_remark(draft, home, row.name, label + validate.text(note, "note"))
    else:
        _add_note(draft, file, note, section, "Communication" if _ABOUT_COMMUNICATION.search(note or "") else "Notes")
    if note:
        draft.page(home).personal = "a remark about a person"
    if replace and affiliation and not role:
        row.meaning = _with_the_new_firm(row.meaning, draft.replaced, affiliation)
    if role or not row.meaning:
        row.meaning = one_line(", ".join(filter(None, (role, affiliation))), placement.LONGEST_HOT_MEANING)
    row.full_name, row.handle = row.name, placement.as_tag(file.rpartition("/")[2].removesuffix(".md"))
    if hot and not (entry and entry.tier == "hot"):
        row.details = placement.warnings_of(draft, entry, row.meaning) if entry else {}
        _add_hot_person(draft, row, None if role else entry)
    if entry or not (namesakes := draft.exact(name, "person") or _with_the_bare_name(draft, name, file)):
        return _summary(draft, row.name) + _pinned_out(draft, entry, hot)
    _check_told_apart(draft, file, namesakes)
    return f"Remembered {row.name}, as one more person of that name"


def _with_the_bare_name(draft: Draft, name: str, file: str) -> list[Entry]:
    """The others who have a profile, and this name but for its brackets."""
    found = draft.exact(name.partition(" (")[0], "person")
    return [entry for entry in found if entry.profile and entry.profile.file != file]


def _add_hot_person(draft: Draft, row: Row, described_by: Entry | None) -> None:
    if described_by:
        placement.check_stands_alone(draft, described_by)
    placement.add_hot_row(draft, row)


def _with_the_new_firm(meaning: str, replaced: list[str], firm: str) -> str:
    """A profile is summed up by its role and then its firm, as that was before the change."""
    old = next((text for text in replaced if meaning == text or meaning.endswith(f", {text}")), None)
    return meaning.removesuffix(old) + firm if old else meaning


def _check_told_apart(draft: Draft, file: str, namesakes: list[Entry]) -> None:
    """Two notes of one name may be read as a person and their stub."""
    profiles = [entry.profile for entry in namesakes if entry.profile]
    if len(join([*profiles, *draft.rereading().get(file, [])[:1]])) == len(profiles):
        raise Conflict(
            f"That would be read as the {namesakes[0].name} of {profiles[0].file}. Give a role or a fuller name."
        )


def project(
    draft: Draft, name: str, *, aliases: Sequence[str] = (), status: str | None = None, background: str | None = None,
    note: str | None = None, section: str | None = None, hot: bool = False, replace: bool = False,
) -> str:  # fmt: skip
    name = validate.name(name)
    if replace or not background:
        draft.refuse_a_copy(name, "project")
    check_spelling(draft, "project", name, introduced=bool(background or draft.picked(name, "project")))
    has_an_old_status = any(status_among_clauses(known.meaning) for known in draft.exact(name, "project"))
    entry, file = _profile(draft, "project", name, "", bool(status and replace and has_an_old_status))
    row = _describe(
        draft, Row("project", name, "", validate.aliases(aliases)), entry, file, {"status": status}, replace
    )
    _add_note(draft, file, background, None, "Background")
    if replace and background and entry and entry.meaning and not says_just(entry.meaning, background):
        draft.left.append(entry.meaning)  # a background is only ever added to
    _add_note(draft, file, note, section, "History")
    if not aliases and not (entry and (entry.profile or entry.in_tier("glossary"))):
        placement.add_glossary_name(draft, "project", row.name, row.name, file)
    row.meaning = row.meaning or one_line(background or "", placement.LONGEST_HOT_MEANING)
    if hot and not (entry and entry.tier == "hot"):
        row.details = placement.warnings_of(draft, entry, row.meaning) if entry else {}
        placement.add_hot_row(draft, row)
    return _summary(draft, row.name) + _pinned_out(draft, entry, hot)


def _summary(draft: Draft, what: str) -> str:
    old = " and ".join(f"“{one_line(text, _LONGEST_QUOTED)}”" for text in draft.all_replaced())
    told = f"Remembered {one_line(what, _LONGEST_QUOTED)}, in the place of {old}" if old else f"Remembered {what}"
    staying = draft.all_left()
    left = (f"; “{one_line(text, 50)}” stays too, as it may be about something else" for text in staying)
    marks = "; a comment or footnote on the old words now stands by the new" if draft.keeps_marks else ""
    return told + "".join(left) + marks


def _pinned_out(draft: Draft, entry: Entry | None, hot: bool) -> str:
    is_pinned_out = hot and entry and is_kept_deep(draft, entry.records)
    return "; it is pinned out of the hot cache, so unpin it, or the next pass moves it back" if is_pinned_out else ""


def _profile(draft: Draft, kind: str, name: str, handle: str, blank: bool = False) -> tuple[Entry | None, str]:
    """The entry that this name or handle declares, if any, and the file of its profile.

    A new one takes the meaning of the entry's rows, unless it is to be `blank`.
    """
    from vault_memory.edit.neighbours import new_note  # which a term need not load

    found = [picked] if (picked := draft.picked(name, kind)) else draft.exact(name, kind)
    if not found and not handle and (adopted := adopt(draft, kind, name)) and adopted.profile:
        return adopted, adopted.profile.file
    if handle:
        found = [entry for entry in found if not entry.profile or key_of(entry.profile.handle) == key_of(handle)]
    if found:
        entry = found[0] if len(found) == 1 else draft.target(name, kind)
        return entry, _profile_of(draft, entry, name, handle, blank)
    if not handle:
        check_near(draft, kind, name, None)
    stem = handle or validate.slug(name)
    file = new_note(draft, kind, name, handle) or _new_profile(draft, kind, name, stem)
    context_files.hand_over_facts(draft, stem, file)
    return None, file


def _profile_of(draft: Draft, entry: Entry, name: str, handle: str, blank: bool) -> str:
    """The file of its profile, which is made if it has only rows."""
    if entry.profile:
        return placement.ensure_profile(draft, entry)
    if handle and not draft.exists(f"{placement.FOLDERS[entry.kind]}/{handle}.md"):
        entry.anchor.handle = handle
    if entry.kind == "person" and not (handle or entry.anchor.full_name):  # a row with a first name only
        check_near(draft, entry.kind, name, entry)
    return placement.profile_file(draft, entry) if blank else placement.ensure_profile(draft, entry)


def _new_profile(draft: Draft, kind: str, name: str, stem: str) -> str:
    if draft.exists(file := f"{placement.FOLDERS[kind]}/{stem}.md"):
        cause = f"{file} is there already, and is not about {name}."
        raise Conflict(cause, Step.OTHER_HANDLE) if kind == "person" else Conflict(f"{cause} Give another name.")
    return placement.new_profile(draft, kind, name, stem)


def _describe(
    draft: Draft, row: Row, entry: Entry | None, file: str, fields: dict[str, str | None], replace: bool
) -> Row:
    """Write a profile's fields and aliases. Returns the entry as a hot row."""
    claim(draft, row.aliases, entry, replace, person=row.kind == "person")
    _is_about(draft, entry, row)
    aliases = row.aliases
    if entry:
        row = placement.hot_row(entry)
        row.aliases += [alias for alias in aliases if not placement.declares(entry.records, alias)]
    for group, value in fields.items():
        if value:
            row.extras[LABELS[group]] = one_line(value := validate.text(value, group), 60)
            set_field(draft, entry, file, group, value, replace)
    if replace and entry and (role := fields.get("role")):
        _say_if_read_as_before(draft, entry, role)
    home = home_of_remarks(draft, row.kind, row.name, file) if draft.exists(INBOX) else file
    if from_inbox := _remembered(draft, row.kind, row.name, aliases, home, ", ".join(filter(None, fields.values()))):
        profile_edits.add_block(draft.page(home), "Notes", from_inbox)
    placement.add_names(draft, row.kind, row.name, file, aliases, entry.records if entry else [])
    return row


def _say_if_read_as_before(draft: Draft, entry: Entry, role: str) -> None:
    """Another field may go on summing a person up, in spite of a new role."""
    if entry.profile and (now := draft.reread_profile(entry.profile.file)):
        is_as_before = now.meaning and now.meaning == entry.profile.meaning
        if is_as_before and key_of(role) not in key_of(now.meaning):
            draft.left.append(now.meaning)


def _add_note(draft: Draft, file: str, note: str | None, section: str | None, default: str) -> None:
    if section and not note:
        raise VaultError("A section says where a note goes. Give the note too.")
    if note:
        title = validate.name(section, "section") if section else default
        profile_edits.add_note(draft.page(file), title, validate.text(note, "note"), just_there=bool(section))


def preference(draft: Draft, text: str, *, here: bool = False) -> str:
    """With `here`, or in a team's vault, it goes into the instructions that git does not have."""
    text = validate.text(text, "preference")
    page = placement.personal_page(draft, "preferences", own=here)
    page.personal = "a preference"
    sections = [section for section in page.document.sections if section_kind(section) == "preferences"]
    general = [section for section in sections if holds_for_everything(section)]
    if not has_text(general, text):
        page.add_item(general[0] if general else page.add_section("Preferences"), escape(text))
    return f"Remembered the preference: {text}"


def context(draft: Draft, topic: str, text: str) -> str:
    """What is said of a person or project that has a profile is a note there."""
    topic, text = context_files.title_of_note(draft, validate.name(topic, "topic")), validate.text(text, "text")
    entries = draft.exact(topic)
    for entry in entries:
        context_files.refuse_another_sign(entry, topic)
    if not entries:
        draft.refuse_a_copy(topic, "person", "project")
    wholes = (entry for entry in draft.exact(topic, "term") if not is_one_of_several(entry, topic))
    if known := [entry.profile.file for entry in wholes if entry.profile]:
        _add_context(draft.page(known[0]), text)
    elif len(entries) == 1 and entries[0].profile and entries[0].kind != "term":
        if entries[0].kind == "person":
            person(draft, topic, note=text)
        else:
            project(draft, topic, note=text, section="Notes")
        topic = entries[0].name
    else:
        _add_context(draft.page(context_files.file_for(draft, topic)), text)
    return f"Remembered about {topic}: {text}"


def _add_context(page: Page, text: str) -> None:
    if not has_text(own_sections(page), text):
        last = page.document.sections[-1]
        page.add_item(last if last.level < 2 else profile_edits.section_titled(page, "Notes"), escape(text))
