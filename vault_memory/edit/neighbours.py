"""A new person's or project's note: where the user's others are, and named and marked as they are."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from vault_memory.draft import Draft
from vault_memory.edit import file_names
from vault_memory.entries.entry import join
from vault_memory.entries.homes import place_of
from vault_memory.language.disclaimers import is_retired
from vault_memory.language.vocabulary import says
from vault_memory.language.words import fold, key_of
from vault_memory.markdown.read import roles
from vault_memory.markdown.read.note_names import is_titled_by
from vault_memory.markdown.read.opening import Opening, read_opening
from vault_memory.markdown.syntax.inline import escape
from vault_memory.markdown.syntax.properties import read_properties
from vault_memory.markdown.write.property_edits import scalar
from vault_memory.model import Record
from vault_memory.store import contents
from vault_memory.store.location import spelled

T = TypeVar("T", bound=Hashable)
_MOST_MODELS = 30  # notes that are read to see how they are marked
_FIELDS = ("role", "affiliation", "contact", "status")


@dataclass
class _Model:
    """One of the notes to follow."""

    record: Record
    frontmatter: dict[str, list[str]]  # each key as typed, with its lines
    body: list[str]
    opening: Opening


def new_note(draft: Draft, kind: str, name: str, handle: str = "") -> str:
    """Draft the note, and return its file. Nothing, if most of this kind are in memory/ or none would fit in."""
    if not (models := _models(draft, kind)):
        return ""
    file = spelled(draft.root, _file_for(name, handle, [model.record for model in models]))
    if os.path.isfile(os.path.join(draft.root, file)):
        draft.page(file)  # raises if it cannot be read, when it may be this very entry
    if draft.exists(file) or draft.index.scope_of(file) != "note":
        return ""
    for text in _texts(kind, name, models, is_outline=draft.is_a_graph):
        if _reads_as(draft, file, text, kind, name):
            draft.page(file, text).expected.append((name, ""))
            return file
    return ""


def _texts(kind: str, name: str, models: list[_Model], *, is_outline: bool) -> Iterator[str]:
    """The note as the others are; then, in case that is not enough to know it by, with a title and with a type."""
    frontmatter = _frontmatter(kind, name, models)
    marks = _each_once(_usual(_marks_in_text(kind, model) for model in models))
    title = [f"- # {escape(name)}" if is_outline else f"# {escape(name)}"]
    if not _holds_for_half(is_titled_by(model.opening.heading, model.record.file) for model in models):
        yield _text(frontmatter, marks, [])
    yield _text(frontmatter, marks, title)
    if is_outline:
        yield _text(frontmatter, [*marks, f"type:: {kind}"], title)
    else:
        yield _text([*frontmatter, f"type: {kind}"], marks, title)


def _each_once(marks: list[str]) -> list[str]:
    """`type:: [[person]]` and `type:: person` are one mark."""
    spellings = {re.sub(r"[\[\]]", "", mark).lower(): mark for mark in marks}
    return list(spellings.values())


def _text(frontmatter: list[str], marks: list[str], title: list[str]) -> str:
    lines = [*(["---", *frontmatter, "---"] if frontmatter else []), *marks, *([""] if marks and title else []), *title]
    return "".join(f"{line}\n" for line in lines)


def _reads_as(draft: Draft, file: str, text: str, kind: str, name: str) -> bool:
    """An empty text does not, since to a draft an empty file is none."""
    records = draft.index.read(file, text) if text else []
    return any(record.form == "profile" and (record.kind, record.name) == (kind, name) for record in records)


@lru_cache(maxsize=2)  # one change may add a thousand people
def _models(draft: Draft, kind: str) -> list[_Model]:
    entries = join(record for record in draft.index.all_records() if record.kind == kind)
    profiles = [entry.profile for entry in entries if entry.profile and not entry.profile.archived]
    own = sorted((record for record in profiles if record.own), key=lambda record: record.file)
    if len(own) * 2 < len(profiles) or not own:
        return []
    place = place_of([record.file for record in own]) or _commonest(_shelf(record) for record in own)
    own = [record for record in own if record.file.startswith(place)]
    return [_model(draft, record) for record in own[:: len(own) // _MOST_MODELS + 1]]


def _model(draft: Draft, record: Record) -> _Model:
    text = re.sub(r"\r\n?", "\n", contents.text_or_nothing(draft.root, record.file))
    lines, end = text.split("\n"), read_properties(text).lines
    frontmatter: dict[str, list[str]] = {}
    under: list[str] = []
    for line in lines[: max(end - 1, 0)]:  # by its lines, since a template may leave YAML that does not parse
        if key := re.match(r"([^\W\d][\w -]*):(?: |$)", line):
            under = frontmatter[key[1]] = []
        under.append(line.rstrip())
    return _Model(record, frontmatter, lines[end:], read_opening(text))


def _commonest(values: Iterable[T]) -> T:
    return Counter(values).most_common(1)[0][0]


def _usual(of_each: Iterable[Iterable[T]]) -> list[T]:
    """What at least half of the notes have."""
    lists = [list(dict.fromkeys(values)) for values in of_each]
    counts = Counter(value for values in lists for value in values)
    return [value for value, count in counts.items() if count * 2 >= len(lists)]


def _holds_for_half(of_each: Iterable[bool]) -> bool:
    return True in _usual([holds] for holds in of_each)


def _has_its_own_folder(record: Record) -> bool:
    folder = key_of(posixpath.basename(posixpath.dirname(record.file)))
    return bool(folder) and folder in (key_of(record.name), key_of(record.handle))


def _shelf(record: Record) -> str:
    """The folder, with its slash, that holds a note or the note's own folder."""
    folder = posixpath.dirname(record.file)
    return posixpath.join(posixpath.dirname(folder) if _has_its_own_folder(record) else folder, "")


def _is_for_the_past(folder: str) -> bool:
    """As People/Former staff/ and Projects/Done/ are."""
    return is_retired(folder) or says(folder, "complete", "dormant")


def _file_for(name: str, handle: str, records: list[Record]) -> str:
    shelves = [_shelf(record) for record in records]
    shelf = place_of([f"{folder}x" for folder in shelves]) or _commonest(shelves)
    while shelf.count("/") > 1 and _is_for_the_past(shelf.split("/")[-2]):
        shelf = shelf.rsplit("/", 2)[0] + "/"
    stem = handle or file_names.style_of([(record.file, record.name) for record in records])(name)
    in_folders = [record for record in records if _has_its_own_folder(record)]
    if len(in_folders) * 2 <= len(records):
        return f"{shelf}{file_names.prefix_of([record.file for record in records])}{stem}.md"
    main = _commonest(map(_main_notes_name, in_folders)) or stem
    return f"{shelf}{stem}/{main}.md"


def _main_notes_name(record: Record) -> str:
    """README or the like; nothing for a note that is named as its folder is."""
    folder, stem = record.file[:-3].split("/")[-2:]
    return "" if key_of(stem) == key_of(folder) else stem


def _frontmatter(kind: str, name: str, models: list[_Model]) -> list[str]:
    """The usual keys that mark the kind, state the name or hold a field. Those for a field are left empty."""
    marks = _usual(roles.marks_of(kind, model.record.file, model.opening) for model in models)
    lines = []
    for key in _usual(model.frontmatter for model in models):
        having = [model for model in models if key in model.frontmatter]
        if values := [value for label, value in marks if label == fold(key)]:
            lines += _marking(key, values, having)
        elif _holds_for_half(model.opening.first(fold(key)) == model.record.name for model in having):
            lines += [] if says(key, "alias") else [f"{key}: {scalar(name)}"]
        elif says(key, *_FIELDS) and fold(key) != "title":
            lines.append(f"{key}:")
    return lines


def _marking(key: str, values: list[str], models: list[_Model]) -> list[str]:
    """A property as a note has it that has just these values, or else as a list."""
    for model in models:
        if model.opening.properties.get(fold(key)) == values:
            return [line for line in model.frontmatter[key] if line]
    return [f"{key}:", *(f'  - "{value}"' if value[0] == "[" else f"  - {value.lstrip('#')}" for value in values)]


def _marks_in_text(kind: str, model: _Model) -> list[str]:
    """Lines such as `tags:: #Person`, `**Type:** person` or `#npc`, without what else the note has on them."""
    body = read_opening("\n".join(model.body))
    lines = []
    for label, value in roles.marks_of(kind, model.record.file, body):
        opens = (re.match(rf"(?i)(?:[-*] )?[*_]*{re.escape(label)}[*_]* ?[:：]+[*_]* *", line) for line in body.lines)
        lead = next((found[0] for found in opens if found), "") if label else ""
        lines.append((lead.removeprefix("- ") if "::" in lead else lead) + value)  # a page's properties need no bullet
    return lines
