"""Records from the notes that a user keeps in their own way, outside memory/."""

import re
import zlib

from vault_memory.language import everyday
from vault_memory.language.frequency import language_of
from vault_memory.language.roles import groups_of
from vault_memory.language.vocabulary import has, is_placeholder, says
from vault_memory.language.words import fold, key_of, one_line
from vault_memory.markdown.formats.fact_lines import take_facts
from vault_memory.markdown.read import roles
from vault_memory.markdown.read.fields import OTHER_AFFILIATIONS, add_detail, detail
from vault_memory.markdown.read.glossary import read_glossary
from vault_memory.markdown.read.keys import with_keys
from vault_memory.markdown.read.note_meaning import LONGEST_MEANING, is_fit_for_prompts, summary
from vault_memory.markdown.read.note_names import Names, is_titled_by, note_titles, person_names, thing_names
from vault_memory.markdown.read.opening import Opening, bare, read_opening
from vault_memory.markdown.read.profiles import read_profile
from vault_memory.markdown.read.records import LONGEST_NAME, alias_list
from vault_memory.markdown.read.roles import Layout, role_of
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.markdown.syntax.inline import plain
from vault_memory.model import DERIVED, Problem, Record, Tie

_TIERS = {roles.PERSON: "profile", roles.PROJECT: "profile", roles.TERM: "glossary", roles.ORGANISATION: "context"}
_ROLE_LABELS_LAST = ("relationship", "relation")  # "friend" says less than a job does
_TITLE_LABELS = ("title", "titel", "titre", "titulo", "titolo")
_READ_PROPERTIES = ("role", "affiliation", "status", "contact", "phone")
_LONGEST_ROLE = 120  # characters


def read_own_note(file: str, text: str, layout: Layout) -> tuple[list[Record], list[Problem]]:
    opening = read_opening(text)
    records = _records(file, text, opening, role_of(file, opening, layout))
    records = [record for record in records if key_of(record.name)]
    language, is_archived = language_of(text), roles.is_archived(file)
    for record in records:
        record.file, record.own, record.archived = file, True, is_archived
        keys = with_keys(record).keys
        record.everyday = {name: _needs(record, name, strength, language) for _, strength, name in keys}
        if record.form in ("profile", "note"):
            ties = _same_note_ties(file, text)
            record.seeks, record.offers = [*ties, *record.seeks], [*ties, *record.offers]
    problem = opening.problem
    return records, [Problem(file=file, line=1, message=problem)] if problem else []


def _records(file: str, text: str, opening: Opening, role: roles.Role) -> list[Record]:
    if role.kind == roles.GLOSSARY:
        return _glossary(text) or _plain_note(file, opening)
    if role.kind == roles.TERM and _may_list_terms(file, role) and _is_a_list(listed := _glossary(text)):
        return listed
    if role.kind in _TIERS:
        return [_entry(file, text, opening, role.kind)]
    return _plain_note(file, opening) if role.kind == roles.NOTE else []


def _is_a_list(records: list[Record]) -> bool:
    """Whether a note defines several terms. The note of one term may have a few headings of its own, such as Usage."""
    firm = [record for record in records if not everyday.is_phrase(record.name) or record.form != "heading"]
    return len(firm) > 1


def _may_list_terms(file: str, role: roles.Role) -> bool:
    """`terms` in the config, like a Glossary folder, may hold a note for each term or notes that list them."""
    return role.rule == "config" or "glossary" in groups_of(file.rpartition("/")[0].rpartition("/")[2])


def _glossary(text: str) -> list[Record]:
    records = read_glossary(parse(text, bold_headings=True), "term")
    for record in records:
        record.tier = "glossary"
    return records


def _plain_note(file: str, opening: Opening) -> list[Record]:
    """It answers to its title and its aliases. A README answers to neither its own name nor its folder's."""
    name = roles.page_name(file)
    aliases = [plain(alias) for alias in opening.aliases if len(alias) <= LONGEST_NAME]
    if "main" in groups_of(name):
        if not aliases:
            return []
        name = aliases.pop(0)
    titles = note_titles(file, opening)
    spelled = next((title for title in titles if key_of(title) == key_of(name)), name)
    record = Record(kind="note", name=spelled, meaning="", details={}, form="note", line=1, end=1, tier="note")
    record.aliases, record.hinted = aliases, True
    record.hints = [*titles, name, name.rpartition("/")[2]]
    record.meaning = summary(file, opening, about_a_person=everyday.is_personal_name(name))
    return [record]


def _entry(file: str, text: str, opening: Opening, role: str) -> Record:
    """Its fields and sections are read as a profile's are. Its names and meaning need more care."""
    kind = roles.TERM if role == roles.ORGANISATION else role
    document = parse(text)
    facts = [(fact.text, fact.since or "", fact.until or "") for fact in take_facts(document)]
    record = read_profile(document, file[:-3].rpartition("/")[2], kind)
    _add_properties(record, opening, file)
    names = person_names(file, opening) if kind == roles.PERSON else thing_names(file, opening)
    record.name, record.written, record.hints = names.main, "", names.hints
    record.full_name = names.main if kind == roles.PERSON and " " in names.main else ""
    record.aliases = list(dict.fromkeys([*names.aliases, *_aliases_in_fields(record, names.aliases)]))
    first_text = record.meaning
    record.meaning = _who(file, record, opening, names) if kind == roles.PERSON else _what(file, opening, names)
    if kind != roles.PERSON or is_fit_for_prompts(first_text, about_a_person=True):
        _keep_as_a_note(record, first_text.removeprefix(record.meaning).strip())
    record.tier, record.facts = _TIERS[role], facts
    if "main" in groups_of(record.handle):
        record.handle = roles.subject_of(file)
    return record


def _keep_as_a_note(record: Record, text: str) -> None:
    """The text that a note opens with is in no detail, and the meaning may be a description, or a part of it."""
    if not any(key_of(text) in key_of(told) for told in (record.meaning, *record.details.values())):
        record.details["Notes"] = "; ".join(filter(None, (text, record.details.get("Notes"))))


def _add_properties(record: Record, opening: Opening, file: str) -> None:
    """Those that YAML did not give, and a `title` that is a job."""
    known = set(map(key_of, record.details))
    for label, values in opening.properties.items():
        if says(label, *_READ_PROPERTIES) and label != "title" and key_of(label) not in known:
            add_detail(record, label, ", ".join(plain(bare(value)) for value in values))
    title = opening.first("title")
    if record.kind == roles.PERSON and title and not is_titled_by(title, file) and "title" not in known:
        add_detail(record, "title", plain(title))


def _aliases_in_fields(record: Record, declared: list[str]) -> list[str]:
    labelled = (value for label, value in record.details.items() if says(label, "alias", "nickname", "codename"))
    whole = {name for name in declared if "," in name}  # as `alias:: [[Plan, Do, Check]]` is one name
    labelled = (value for value in labelled if value not in whole)
    names = (name for value in labelled for part in value.split("; ") for name in alias_list(part))
    return [name.rpartition("/")[2].removeprefix("#") for name in names if _is_no_sentence(name)]


def _is_no_sentence(name: str) -> bool:
    """A long name has capitals, as a title has."""
    return sum(not word[0].isupper() for word in name.split()) <= 2 or len(name.split()) <= 5


def _who(file: str, record: Record, opening: Opening, names: Names) -> str:
    """A person's role, or else a description, and their organisation."""
    details = {label: text for label, text in _brief_fields(record, opening).items() if text != names.main}
    job = _job(file, details) or summary(file, opening, about_a_person=True) or names.remark
    place = detail(details, "affiliation") or next((details[own] for own in OTHER_AFFILIATIONS if own in details), "")
    if not job or not place or key_of(place) in key_of(job):
        return job or place
    return f"{job.removesuffix('.')}, {place}"


def _brief_fields(record: Record, opening: Opening) -> dict[str, str]:
    """Those that could stand in a meaning, by the keys of their labels."""
    in_first_lines = [(label, plain(", ".join(map(bare, values)))) for label, values in opening.fields.items()]
    labels = {*opening.fields, *opening.properties}
    fields: dict[str, str] = {}
    for label, text in (*record.details.items(), *in_first_lines):
        is_a_run_of_fields = re.search(r":(?:[ ;]|$)", text) and fold(label) not in labels
        if _is_brief_and_fit(text) and not is_a_run_of_fields:  # as a section called "Role and context" may be
            fields.setdefault(key_of(label), text)
    return fields


def _job(file: str, fields: dict[str, str]) -> str:
    labels = [label for label in fields if says(label, "role") and not _is_a_name(label, fields[label], file)]
    return fields[min(labels, key=lambda label: label in _ROLE_LABELS_LAST)] if labels else ""


def _is_a_name(label: str, text: str, file: str) -> bool:
    """A `title` may be the person's name. Bo Cedar's is not, if it is "Founder of Cedar Labs"."""
    before_a_firm = re.split(", | of | at ", text)[0]
    is_a_job = has(before_a_firm, "job") and not is_titled_by(before_a_firm, file)
    return label in _TITLE_LABELS and is_titled_by(text, file) and not is_a_job


def _is_brief_and_fit(text: str) -> bool:
    is_brief = len(text) <= _LONGEST_ROLE and not text.endswith(":")
    return is_brief and not is_placeholder(text) and is_fit_for_prompts(text, about_a_person=False)


def _what(file: str, opening: Opening, names: Names) -> str:
    """What an acronym stands for, and then the description."""
    expansion = names.remark or next((name for name in names.aliases[:1] if _may_stand_for(names.main, name)), "")
    described = summary(file, opening, about_a_person=False)
    parts = [described] if key_of(expansion) in key_of(described) else [expansion, described]
    return one_line(" — ".join(filter(None, parts)), LONGEST_MEANING)


def _may_stand_for(acronym: str, name: str) -> bool:
    """Not for one word with another initial, such as the new name of a renamed note."""
    return acronym.isupper() and (" " in name or not name.isascii() or name[0].upper() == acronym[0])


def _needs(record: Record, spelling: str, strength: int, language: str) -> str:
    """What one of a record's names needs to match in running text."""
    if record.kind == "note":
        return everyday.needed_by_note(spelling, language, is_an_alias=spelling in record.aliases)
    if record.kind == roles.PERSON:
        is_a_part = strength >= DERIVED
        is_first = not is_a_part or any(
            everyday.is_first_name(spelling, name) for name in (record.name, *record.aliases)
        )
        return everyday.needed_by_person(spelling, language, is_a_part=is_a_part, is_first=is_first)
    if record.form == "profile" and record.tier == "glossary":
        return everyday.needed_by_concept(spelling, language)
    return everyday.needed_by_thing(spelling, language, is_defined=record.form != "profile")


def _same_note_ties(file: str, text: str) -> list[str]:
    """A copy of a note is that note, and `X/X.md` and `X/README.md` are about one thing."""
    folder, _, name = file.rpartition("/")
    ties = [f"{Tie.SAME_NOTE}{name}:{zlib.crc32(text.encode(errors='replace'))}"]
    if key_of(roles.subject_of(file)) == key_of(folder.rpartition("/")[2]):
        ties.append(f"{Tie.SAME_NOTE}{folder}")
    return ties
