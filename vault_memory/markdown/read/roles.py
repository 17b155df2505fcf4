"""What a note is: one pure function of its path, its opening and the vault's config.

What is not read at all is decided before this, from the disk, by `store.exclusions`.
"""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from vault_memory.language import people
from vault_memory.language.dates import find_date, is_ambiguous
from vault_memory.language.everyday import is_personal_name, is_phrase
from vault_memory.language.roles import groups_at_an_end, groups_of
from vault_memory.language.vocabulary import has
from vault_memory.language.words import key_of, listed
from vault_memory.markdown.read.opening import Opening, bare

PERSON, PROJECT, ORGANISATION, TERM, GLOSSARY, NOTE = "person", "project", "organisation", "term", "glossary", "note"
NOTHING = ""  # it is searched, but no name leads to it
KINDS = (PERSON, PROJECT, ORGANISATION, TERM)

_PREFIXED = re.compile(r"(?P<kind>[^/]{1,30}?)(?P<parting> [-–—] |/|: |\.(?=[a-z])) *(?P<subject>.+)")
_LONGEST_GLOSSARY_NAME = 5  # words


class Role(NamedTuple):
    kind: str
    rule: str  # config | layout | mark | prefix | folder | name | none


@dataclass
class Layout:
    """What a vault says of its own notes."""

    globs: dict[str, Callable[[str], bool]] = field(default_factory=dict)  # by the kind of note that they match
    forgotten: Collection[str] = ()
    hot_files: Collection[str] = ()


def role_of(file: str, opening: Opening, layout: Layout) -> Role:
    """The role that the first rule to apply gives a note outside deep storage."""
    if file in layout.forgotten:
        return Role(NOTHING, "config")
    if file in layout.hot_files or file.lower().endswith("template.md"):
        return Role(NOTHING, "layout")
    if file.lower().startswith("memory/"):
        return Role(NOTE if opening.aliases else NOTHING, "layout")
    rules: dict[str, Callable[[], str | None]] = {
        "config": lambda: _by_config(file, layout),
        "mark": lambda: _by_mark(file, opening),
        "prefix": lambda: _by_prefix(file),
        "folder": lambda: _by_folder(file, opening),
        "name": lambda: GLOSSARY if _is_a_glossary(file) else None,
    }
    for rule, decide in rules.items():
        if kind := decide():
            return Role(GLOSSARY if kind == TERM and _is_a_glossary(file) else kind, rule)
    return Role(NOTE, "none")


@lru_cache(maxsize=8)  # every rule asks
def page_name(file: str) -> str:
    """A file's name as its editor shows it. Logseq writes the slashes of a namespace as `___` or `%2F`,
    and an export from Notion adds an id."""
    stem = file[:-3].rpartition("/")[2]
    return re.sub(r" [0-9a-f]{32}$", "", unquote(stem)).replace("___", "/")


@lru_cache(maxsize=8)
def subject_of(file: str) -> str:
    """What a file is named after: without a prefix such as `Person - `, and for a README, its folder."""
    name, folder = page_name(file), file.rpartition("/")[0]
    if "main" in groups_of(name) and folder:
        return folder.rpartition("/")[2]
    prefixed = _PREFIXED.fullmatch(name)
    return prefixed["subject"] if prefixed and _kind_in(prefixed["kind"]) else name.removeprefix("@")


def is_archived(file: str) -> bool:
    return any("archive" in groups_of(folder) for folder in file.split("/")[:-1])


def may_hold_entries(folder: str, layout: Layout) -> bool:
    """Whether a new note in this folder may be an entry by its place alone."""
    names = folder.split("/")
    labels = [*names, *(name.rpartition(" ")[2] for name in names)]
    about_things = any(groups_of(label) & {PERSON, "perhaps_person", ORGANISATION, TERM} for label in labels)
    about_projects = any(PROJECT in groups_of(name) for name in names[-2:])
    return about_things or about_projects or any(matches(f"{folder}/new.md") for matches in layout.globs.values())


def _kind_in(label: str) -> str | None:
    return next((kind for kind in KINDS if kind in groups_of(label)), None)


def _by_config(file: str, layout: Layout) -> str | None:
    kind = next((kind for kind, matches in layout.globs.items() if matches(file)), None)
    is_index = "main" in groups_of(page_name(file)) and kind != PROJECT
    return NOTE if kind and is_index else kind


def _by_mark(file: str, opening: Opening) -> str | None:
    """A type says what the note is. A tag may only say what it is about, and so needs a name that fits."""
    if opening.first("def-type"):  # the note-definitions plugin
        return GLOSSARY if opening.first("def-type") == "consolidated" else TERM
    name, types = subject_of(file), list(_marks(opening, "type"))
    if _is_a_category(name.rpartition("/")[2]) and not _is_a_glossary(file):
        return None
    if kind := next(filter(None, (_marked_kind(mark, name) for mark in types)), None):
        return kind
    filed = [*_marks(opening, "filing"), *map(bare, opening.tags)]
    if any("occasion" in groups_of(mark) for mark in types) or any(map(_marks_a_listing, [*types, *filed])):
        return NOTE
    kind = next(filter(None, (_marked_kind(mark, name) for mark in filed)), None)
    return kind if kind and _fits(name, kind) and not _is_about_an_occasion(file, filed) else None


def marks_of(kind: str, file: str, opening: Opening) -> list[tuple[str, str]]:
    """The labels and values, as typed, that mark a note as of this kind. A tag in its text has no label.
    A sort of person, such as Authors, counts only where nothing else says so."""
    labelled = [
        (label, value)
        for label, values in (*opening.properties.items(), *opening.fields.items())
        if not groups_of(label).isdisjoint(("type", "filing"))
        for value in (part for text in values for part in re.split(r" (?=#)", text))
    ]
    tags = [("", tag) for tag in opening.tags]
    marks = [(label, value) for label, value in labelled + tags if _marked_kind(bare(value), subject_of(file)) == kind]
    marks = [(label, _without_its_sort(value, kind)) for label, value in marks]
    return [mark for mark in marks if "perhaps_person" not in groups_of(bare(mark[1]))] or marks


def _without_its_sort(mark: str, kind: str) -> str:
    """`person`, of `person/customer`."""
    parent, _, last = mark.rpartition("/")
    return parent if "[" not in mark and _kind_in(bare(parent).rpartition("/")[2]) == kind != _kind_in(last) else mark


def is_unplaced(file: str, opening: Opening, layout: Layout) -> bool:
    """Whether nothing says what a note is: no rule, no type of another kind, and no folder such as Books."""
    is_filed = any("occasion" in groups_of(folder) for folder in file.split("/")[:-1])
    return role_of(file, opening, layout).rule == "none" and not is_filed and not any(_marks(opening, "type"))


def _marks(opening: Opening, group: str) -> Iterator[str]:
    for label, values in (*opening.properties.items(), *opening.fields.items()):
        if group in groups_of(label):
            for value in values:
                yield from map(bare, value.split(" #"))


def _marked_kind(mark: str, name: str) -> str | None:
    """`person`, `type/person`, `People MOC` or `person/customer`, but not `project/phoenix`."""
    *parents, last = re.sub(r"(?i)[ _-]moc$", "", mark).split("/")
    parent = _kind_in(parents[-1]) if parents else None
    if parent == PROJECT and "stage" in groups_of(last):
        return PROJECT
    if parent in (PERSON, ORGANISATION, TERM) and (is_phrase(last) or has(last, "job")):
        return parent
    return PERSON if _is_a_person_after_all(last, name) else _kind_in(last)


def _is_a_person_after_all(label: str, name: str) -> bool:
    """Under Team or Friends a name has to be no phrase. Under Clients it has to be clearly a person's."""
    groups = groups_of(label)
    ends_in_people = " " in label and PERSON in groups_of(label.rpartition(" ")[2])  # Notable NPCs
    if "perhaps_person" not in groups and not ends_in_people:
        return False
    if ORGANISATION in groups:
        return people.is_given_name(re.split(r"[ _-]", name)[0]) and is_personal_name(name)
    is_one_name = name.isalpha() and (listed(name, "names") or not is_phrase(name))
    return is_one_name or is_personal_name(name)


def _marks_a_listing(mark: str) -> bool:
    return key_of(mark.rpartition("/")[2]) in ("moc", "mocs", "index", "template", "dashboard")


def _is_about_an_occasion(file: str, filed: list[str]) -> bool:
    return any("occasion" in groups_of(label) for label in (*filed, *file.split("/")[-2:-1]))


def _by_prefix(file: str) -> str | None:
    """`Person - Ann Lee`, Logseq's `Person/Ann Lee`, Dendron's `person.ann-lee` or `@Ann Lee`; no page under one."""
    name = page_name(file)
    if name.startswith("@"):
        return PERSON if is_personal_name(name[1:]) else None
    prefixed = _PREFIXED.fullmatch(name)
    if not prefixed or not (kind := _kind_in(prefixed["kind"])):
        return None
    is_a_subpage = "/" in prefixed["subject"] or (prefixed["parting"] == "." and "." in prefixed["subject"])
    return kind if _fits(prefixed["subject"], kind) and not is_a_subpage else None


def _by_folder(file: str, opening: Opening) -> str | None:
    """The nearest folder that says what it holds decides."""
    folders, name = file.split("/")[:-1], subject_of(file)
    for depth in reversed(range(len(folders))):
        groups, between = groups_of(folders[depth]), folders[depth + 1 :]
        if "occasion" in groups:
            return None
        if _is_a_person_after_all(folders[depth], name) and _fits(name, PERSON):
            return PERSON
        if kind := _kind_in(folders[depth]):
            is_entry = _fits(name, kind) and _is_main_note(file, kind, between) and not _is_a_list(file, opening)
            return kind if is_entry else None
    return None


def _is_main_note(file: str, kind: str, between: list[str]) -> bool:
    """Whether a note in a subfolder is an entry, and not one of the papers of the subfolder's own."""
    stands_for_folder = bool(between) and key_of(subject_of(file)) == key_of(between[-1])
    if kind == TERM:
        return "main" not in groups_of(page_name(file))
    if kind == PERSON:
        if stands_for_folder:
            return not is_phrase(between[-1])
        return not (between and people.is_full_name(between[-1]) and people.is_given_name(between[-1].split()[0]))
    sorting = [name for name in between if name.isdigit() or not groups_of(name).isdisjoint(("stage", "archive"))]
    return len(between) == len(sorting) or (stands_for_folder and between[-1] not in sorting)


def _is_a_list(file: str, opening: Opening) -> bool:
    """Whether a note is named for its folder and only links to others."""
    bullets = [line for line in opening.lines if not line.startswith("#")]
    only_links = len(bullets) > 1 and all(re.fullmatch(r"[-*] \[\[[^\]]+\]\]", line) for line in bullets)
    return only_links and key_of(subject_of(file)) == key_of(file.split("/")[-2])


def _fits(name: str, kind: str) -> bool:
    """Whether a note of this name can be about one thing of this kind."""
    if _is_a_category(name):
        return kind == TERM and "glossary" in groups_of(name)
    if _is_dated(name):
        return kind == PROJECT and len(re.findall(r"[^\W\d_]", name)) > 2 and "occasion" not in groups_at_an_end(name)
    if kind != PERSON:
        return not re.search(r"(?i)(?:^|[ _-])moc$|^untitled\b", name)
    title = re.split(r" [-–—(]|, the ", name)[0]
    is_sentence = len(re.split(r"[ _-]", title)) > 3 and is_phrase(title)
    return _is_a_full_name(title) or (not is_sentence and groups_at_an_end(title).isdisjoint(("listing", "occasion")))


def _is_a_full_name(title: str) -> bool:
    """Ann Lister is, and so is Ann List; Ann Lee Department is not."""
    return len(title.split()) == 2 and people.is_given_name(title.split()[0]) and title.split()[1].istitle()


def _is_a_category(name: str) -> bool:
    """People, Family or Dashboard: a name for a whole kind of note."""
    return not groups_of(name).isdisjoint((*KINDS, "perhaps_person", "main", "listing", "occasion", "template"))


def _is_dated(name: str) -> bool:
    return find_date(name) is not None or is_ambiguous(name)


def _is_a_glossary(file: str) -> bool:
    name = page_name(file)
    if "main" in groups_of(name) or len(name) == 1:  # Glossary/README.md, Glossary/A.md
        return "glossary" in groups_of(file.rpartition("/")[0].rpartition("/")[2])
    is_short = len(key_of(name).split()) <= _LONGEST_GLOSSARY_NAME and not _is_dated(name)
    return "glossary_alone" in groups_of(name) or (is_short and "glossary" in groups_at_an_end(name))
