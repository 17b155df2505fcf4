"""The names in a profile's title, such as `CTO — Otto "Ace" Berg (visiting)`."""

import re

from vault_memory.language import people
from vault_memory.language.disclaimers import is_retired
from vault_memory.language.vocabulary import STATUSES, has, is_placeholder, says
from vault_memory.language.words import key_of
from vault_memory.markdown.read.fields import detail
from vault_memory.markdown.read.records import LONGEST_NAME, split_names, unquoted, without_also
from vault_memory.model import Record

TITLE_PARTING = re.compile(r"\s(?:--?|[|·])\s|[—–：，]|[:,]\s|\s?[(（]|[)）]")
_GENERATION = re.compile(r", (?=(?:[JS]r|I{2,3}|IV)\b)")
_LEADING_TAG = re.compile(r"^\[[^\]]{1,20}\] (?=\w)")  # [WIP]
_LONGEST_ALIAS = 3  # words
_LONGEST_ACRONYM = 3  # letters, of one that may spell a status


def take_names(record: Record, heading: str, untitled: str) -> list[str]:
    """Give a record the names in its title, or else the name `untitled`. Returns the parts that are no names."""
    record.written = people.in_natural_order(heading) if record.kind == "person" else heading
    parts = _parts(_GENERATION.sub(" ", record.written)) or [untitled]
    remarks = []
    for part in _name_person(record, parts) if record.kind == "person" else _name_thing(record, parts):
        if _is_alias(record, part):
            record.aliases = [*record.aliases, *split_names(part)]
        else:
            remarks.append(part)
    return remarks


def is_an_aside(remark: str, record: Record) -> bool:
    """Whether a remark in a title says nothing of what the entry is: a date, "Project context", "(visiting)"."""
    if says(remark, "project", "context", "background"):
        return True
    is_bracketed = any(remark in aside for aside in re.findall(r"[(（]([^()（）]*)[)）]", record.written))
    return (is_bracketed and not has(remark, "job")) or not any(map(str.isalpha, remark))


def _parts(heading: str) -> list[str]:
    first, *others = TITLE_PARTING.split(_LEADING_TAG.sub("", heading[: LONGEST_NAME * 2]))
    return [part for part in map(unquoted, [first, *map(without_also, others)]) if not is_placeholder(part)]


def _name_person(record: Record, parts: list[str]) -> list[str]:
    """Take the part that is most like the person's name. Returns the other parts."""
    best = max(parts, key=lambda part: (not has(part, "job"), _is_name_of_file(part, record.handle)))
    name, nicknames = _name_and_nicknames(best)
    stated = people.leading_name(detail(record.details, "full_name") or detail(record.details, "name"))
    record.name = stated or name
    if stated or people.is_full_name(name) or (" " in name and key_of(name) == key_of(record.handle)):
        record.full_name = record.name
    record.aliases = [*nicknames, *split_names(best)[1:], *record.aliases]
    if name != record.name:
        record.aliases = [*record.aliases, name]
    return [part for part in parts if part != best]


def _name_and_nicknames(part: str) -> tuple[str, list[str]]:
    return people.without_nickname(next(iter(split_names(part)), part))


def _is_name_of_file(part: str, stem: str) -> bool:
    """Whether it is a full name that shares a word with the file's name."""
    shared = set(key_of(stem).split()) & set(key_of(part).split())
    return bool(shared) and people.is_full_name(_name_and_nicknames(part)[0])


def _name_thing(record: Record, parts: list[str]) -> list[str]:
    """Take the first part, unless that only says "Project". Returns the other parts."""
    record.name, *rest = parts[1:] if len(parts) > 1 and says(parts[0], "project", "context") else parts
    return rest


def _is_alias(record: Record, part: str) -> bool:
    """Whether a part is another name: one in brackets or quotes that reads as no job or remark."""
    if record.name.isdigit() and part.istitle() and " " not in part:  # 2603 – Firehouse
        return True
    name = re.escape(part)
    bracketed = rf"[(（](?:aka |formerly |\W?){name}\W?[)）]"
    quoted = rf"(?:[(（]\w+ |[^\w ] ?)[\"“„«「] ?{name} ?[\"”“»」]"
    found = re.search(f"{bracketed}|{quoted}", record.written)
    if not found or (record.kind == "person" and _is_a_workplace(part, record.written[: found.start()], record)):
        return False
    if record.kind != "person" and len(part) > _LONGEST_ACRONYM and (is_retired(part) or says(part, *STATUSES)):
        return False
    return len(part.split()) <= _LONGEST_ALIAS and not (has(part, "job") or part.islower() or part[0].isdigit())


def _is_a_workplace(part: str, before: str, record: Record) -> bool:
    """Whether what is in brackets is the person's organisation, or follows their job, as in `CTO (Turku)`."""
    follows_a_job = has(TITLE_PARTING.split(before.strip())[-1], "job")
    return follows_a_job or key_of(part) == key_of(detail(record.details, "affiliation"))
