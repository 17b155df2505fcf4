"""Putting an entry into a tier: its hot row, its glossary rows, its profile."""

import re
from dataclasses import replace
from itertools import count
from string import Template

from vault_memory.draft import Draft
from vault_memory.edit import validate
from vault_memory.edit.glossaries import own_glossary
from vault_memory.edit.relink import is_ours
from vault_memory.entries.entry import Entry
from vault_memory.language import people
from vault_memory.language.disclaimers import tells_against
from vault_memory.language.vocabulary import says
from vault_memory.language.words import key_of, one_line, without_name
from vault_memory.markdown.read.fields import detail, without_status
from vault_memory.markdown.read.kinds import section_kind
from vault_memory.markdown.read.tables import says_what_it_is
from vault_memory.markdown.syntax.inline import escape, plain, struck_out_in, without_marks
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.write import field_edits, profile_edits, removing
from vault_memory.markdown.write.captions import warnings
from vault_memory.markdown.write.parts import LISTED_UNDER
from vault_memory.markdown.write.rows import Row, add_row
from vault_memory.markdown.write.spans import table_at
from vault_memory.model import HINTED, Record
from vault_memory.store.location import spelled
from vault_memory.store.personal import OWN_INSTRUCTIONS
from vault_memory.store.shipped import template

GLOSSARY = "memory/glossary.md"
FOLDERS = {"person": "memory/people", "project": "memory/projects"}
ALIAS_LABELS = {"person": "Also known as", "project": "Codename / aliases"}
LONGEST_HOT_MEANING = 140  # characters; the rest stays in deep storage
_MOST_HOT_ALIASES = 6

_OUT_OF_USE = re.compile(r"(?i)^\W*(?:deprecated|retired|obsolete|outdated|no longer)\b|\b(?:do not|don't|never) use\b")


def hot_pages(draft: Draft) -> list[Page]:
    return [draft.page(file) for file in draft.index.hot_files if draft.exists(file)]


def hot_page(draft: Draft, kind: str) -> Page:
    """The hot file with this kind's section, else the one with the other memory sections, else the first.

    That is CLAUDE.md, unless there is only an AGENTS.md.
    """
    pages = [page for page in hot_pages(draft) if not draft.is_only_yours(page.file)]
    kinds = [{section_kind(section) for section in page.document.sections} - {""} for page in pages]
    fitting = [page for page, has in zip(pages, kinds, strict=True) if kind in has]
    fitting += [page for page, has in zip(pages, kinds, strict=True) if has - {"preferences", "me"}]
    return fitting[0] if fitting else draft.page(draft.index.hot_files[0])


def personal_page(draft: Draft, kind: str, *, own: bool = False) -> Page:
    """The hot file for who the user is and what they prefer. With `own`, or in a team's vault, CLAUDE.local.md."""
    if not (own or draft.is_team):
        return hot_page(draft, kind)
    if draft.index.hot_files[0].lower() == "agents.md":  # which a CLAUDE.local.md hides from Claude Code
        return draft.page(OWN_INSTRUCTIONS, f"@{draft.index.hot_files[0]}\n")
    return draft.page(OWN_INSTRUCTIONS)


def glossary(draft: Draft) -> Page:
    """Where a new term goes: into the glossary that has the most."""
    own = own_glossary(draft, than=GLOSSARY)
    return draft.page(own) if own else _our_glossary(draft)


def _our_glossary(draft: Draft) -> Page:
    return draft.page(GLOSSARY, "# Glossary\n")


def add_hot_row(draft: Draft, row: Row) -> None:
    add_row(hot_page(draft, row.kind), replace(row, aliases=_fit_for_its_key(row)), hot=True)


def _fit_for_its_key(row: Row) -> list[str]:
    """The aliases that would read back as such. Deep storage has them all."""
    if not validate.is_alias(row.name) and ", " not in row.name and row.kind != "person":
        return []  # among other names, its brackets would be read as a remark, and its slash as parting two
    if row.kind != "person":
        return row.aliases
    whole = (alias for alias in row.aliases if "/" not in alias and not people.are_several([row.name, alias]))
    return [alias for alias in whole if " " in row.name or not people.is_full_name(alias) or alias == row.full_name]


def promote(draft: Draft, entry: Entry) -> None:
    if entry.kind == "term" and entry.profile and len(draft.exact(entry.name, "term")) > 1:
        raise Misread(f"several notes are about a {entry.name}, and its row would not say which")
    draft.subjects.append(entry)
    draft.moved.append(entry)
    if _is_struck_out(draft.page(entry.records[0].file), entry.records[0]):
        raise Misread(f"what {entry.records[0].file} says of {entry.name} is struck out")
    if entry.kind == "term" and not entry.meaning:
        raise Misread(f"{entry.name} has no meaning yet for its row to give")
    check_stands_alone(draft, entry)
    row = hot_row(entry)
    row.details = warnings_of(draft, entry, row.meaning)
    add_hot_row(draft, row)


def check_stands_alone(draft: Draft, entry: Entry) -> None:
    """In a hot row, "her assistant" or "ditto" would be said of whatever is above it there."""
    source = next(record for record in entry.records if record.meaning == entry.meaning)
    if source.form in ("row", "bullet", "paragraph"):
        removing.check_stands_alone(draft.page(source.file), source)


def _is_struck_out(page: Page, record: Record) -> bool:
    """Whether its meaning or role is, which a hot row would state as true."""
    struck = struck_out_in(page.text if record.form == "profile" else page.what_is_left_of(record))
    return not struck.isdisjoint([record.meaning, detail(record.details, "role")])


def warnings_of(draft: Draft, entry: Entry, meaning: str) -> dict[str, str]:
    """What deep storage says against an entry, by label, for its hot row to say too."""
    found = []
    for record in (record for record in entry.records if record.form in ("row", "bullet", "paragraph", "heading")):
        page = draft.page(record.file)
        line = page.span(record)[0]
        if re.match(r"[^\w~]*~~(?:(?!~~).)*~~\W*$", page[line]):
            raise Misread(f"{entry.name} is struck out in {record.file}")
        found += [text for text in map(plain, warnings(page, line)) if text not in meaning]
    noted = re.findall(rf"(?:^|; ){LISTED_UNDER}: ([^;]+)", entry.details.get("Notes", ""))
    found += [text for text in noted if tells_against(text) and text not in meaning]
    details = {LISTED_UNDER: " / ".join(dict.fromkeys(found))} if found else {}
    for label, text in entry.details.items() if entry.kind == "term" else ():
        if (_OUT_OF_USE.search(text) or says(label, "successor")) and text not in meaning:
            details[label] = one_line(text, LONGEST_HOT_MEANING)
    return details


def hot_row(entry: Entry) -> Row:
    """An entry in one line."""
    handle = entry.profile.handle if entry.profile else ""
    hidden = {key_of(handle) if "-" in handle else "", key_of(entry.name)}
    aliases = [
        alias
        for alias in entry.aliases
        if key_of(alias) not in hidden and f"{key_of(alias)} (" not in key_of(entry.name) and validate.is_alias(alias)
    ]
    meaning = without_name(entry.meaning, entry.name) if entry.kind != "term" else entry.meaning
    if entry.kind == "person" and entry.profile and _is_a_remark(meaning, entry.profile):
        meaning = ""
    return Row(
        entry.kind, entry.name, one_line(without_marks(meaning), LONGEST_HOT_MEANING), aliases[:_MOST_HOT_ALIASES],
        extras={label: one_line(without_marks(value), 60) for label, value in entry.details.items()},
        full_name=entry.name if entry.kind == "person" else "", handle=as_tag(handle) if entry.kind == "person" else "",
    )  # fmt: skip


def as_tag(stem: str) -> str:
    """A file's name as it can stand after a `#`."""
    return stem if re.fullmatch(r"[\w-]*", stem) else validate.slug(stem)


def _is_a_remark(text: str, profile: Record) -> bool:
    """A profile without a role is summed up by its first note, which is not for a file that is loaded and shared."""
    remarks = (told for label, told in profile.details.items() if key_of(label) in ("notes", "communication"))
    return text == profile.meaning and any(text.removesuffix("…") in told for told in remarks)


def declares(records: list[Record], name: str) -> bool:
    return any(key == key_of(name) and strength <= HINTED for record in records for key, strength, _ in record.keys)


def title_given(entry: Entry, name: str) -> str:
    """Its profile's whole title, if the user named it by that: "Acme - Website" is read as Acme, with a remark."""
    title = entry.profile.written if entry.profile else ""
    is_given = key_of(title.replace(",", "")) == key_of(name.replace(",", ""))
    return title if is_given and len(title) > len(entry.name) else entry.name


def new_profile(draft: Draft, kind: str, name: str, handle: str) -> str:
    file = spelled(draft.root, f"{FOLDERS[kind]}/{handle}.md")
    page = draft.page(file, Template(template(f"{kind}.md")).substitute(name=escape(name)))
    page.expected.append((name, ""))
    return file


def profile_file(draft: Draft, entry: Entry) -> str:
    """An entry's profile. If it has none, a blank one is made."""
    from vault_memory.edit.neighbours import new_note  # which a term need not load

    if entry.profile:
        return entry.profile.file
    if entry.id not in draft.profiles:
        would_pass_for_its_task_file = entry.has_task_file(entry.name)
        own = "" if would_pass_for_its_task_file else new_note(draft, entry.kind, entry.name)
        draft.profiles[entry.id] = own or _free_profile(draft, entry)
    return draft.profiles[entry.id]


def _free_profile(draft: Draft, entry: Entry) -> str:
    stem = validate.slug(next((record.handle for record in entry.records if record.handle), entry.name))
    stems = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    free = next(stem for stem in stems if not draft.exists(f"{FOLDERS[entry.kind]}/{stem}.md"))
    return new_profile(draft, entry.kind, entry.name, free)


def ensure_profile(draft: Draft, entry: Entry) -> str:
    """An entry's profile. If it has none, one is made that has its meaning."""
    is_new = not entry.profile and entry.id not in draft.profiles
    file = profile_file(draft, entry)
    if is_new:
        copy_meaning(draft, entry, file)
    return file


def copy_meaning(draft: Draft, entry: Entry, file: str) -> None:
    """Have a profile say what the entry's rows do."""
    is_private = any(draft.is_only_yours(record.file) for record in entry.records)
    about = "" if is_private else without_name(entry.meaning, entry.name)
    if about and entry.kind == "person" and entry.records[0].form == "heading":  # whose meaning has its remarks too
        about = detail(entry.details, "role") or about
    if about and _needs_its_header(draft, entry):
        return
    if about and entry.kind == "person":
        field_edits.fill_field(draft.page(file), "role", "Role", escape(about))
    elif about := without_status(about, detail(entry.details, "status")):
        profile_edits.add_note(draft.page(file), "Background", about)


def _needs_its_header(draft: Draft, entry: Entry) -> bool:
    """Whether its meaning is a cell such as an address or a risk, which is read for want of a description."""
    record = next(record for record in entry.records if record.meaning == entry.meaning)
    if record.form != "row":
        return False
    table, layout = table_at(page := draft.page(record.file), page.span(record)[0], record.kind)
    return not any(says_what_it_is(table.header[at]) for at in layout.meaning)


def add_names(draft: Draft, kind: str, name: str, file: str, names: list[str], records: list[Record]) -> None:
    """Make a person or project answer to more names, in its profile and, if that is ours, in the glossary."""
    distinct: dict[str, str] = {}
    for alias in names:
        distinct.setdefault(key_of(alias), alias)
    names = [alias for key, alias in distinct.items() if key != key_of(name)]
    listed = {key_of(alias) for record in records if record.form == "profile" for alias in record.aliases}
    profile_edits.add_aliases(
        draft.page(file), ALIAS_LABELS[kind], [alias for alias in names if key_of(alias) not in listed]
    )
    for alias in names:
        if not declares([record for record in records if record.tier == "glossary"], alias):
            add_glossary_name(draft, kind, alias, name, file)


def add_glossary_name(draft: Draft, kind: str, alias: str, name: str, file: str) -> None:
    """A note of the user's own is found without one."""
    if not is_ours(draft, file):
        return
    details = {"File": file.partition("/")[2]} if kind == "project" else {}
    add_row(_our_glossary(draft), Row(kind, alias, name, details=details, full_name=name), hot=False)
