"""What looks like people or terms and is not read as such, with the setting that would have it read."""

import json
import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator

from vault_memory.language.everyday import is_personal_name
from vault_memory.language.people import is_given_name
from vault_memory.language.roles import groups_of
from vault_memory.language.vocabulary import says
from vault_memory.markdown.read import roles
from vault_memory.markdown.read.glossary import read_glossary
from vault_memory.markdown.read.opening import read_opening
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.model import Problem
from vault_memory.store import contents
from vault_memory.store.caches.index import Index
from vault_memory.store.settings import CONFIG, GLOBS, matcher_of

_FEWEST = 3  # names in a folder, or acronyms in a note, that make it look like a list of them


def unread(index: Index) -> list[Problem]:
    """These are no faults: the user may want it so."""
    entries = {record.file for record in index.all_records()}
    others = [file for file in index.note_files if file not in entries and index.scope_of(file) == "note"]
    others = [file for file in others if file not in index.layout.forgotten and not roles.is_archived(file)]
    texts = {file: contents.text_or_nothing(index.root, file) for file in others}
    found = [*_people(texts), *_terms(texts, index), *_folders(index), *_idle_globs(index)]
    return [Problem(file=file, line=1, message=message) for file, message in found]


def _setting(name: str, path: str) -> str:
    return f"add {json.dumps(path, ensure_ascii=False)} to `{name}` in {CONFIG}"


def _people(texts: dict[str, str]) -> Iterator[tuple[str, str]]:
    by_folder: dict[str, list[str]] = defaultdict(list)
    for file in texts:
        by_folder[posixpath.dirname(file)].append(file)
    for folder, notes in by_folder.items():
        named = [file for file in notes if _looks_like_a_person(file, texts[file])]
        if folder and len(named) >= _FEWEST and len(named) * 2 > len(notes):
            yield (
                f"{folder}/",
                f"{len(named)} notes look like people; to read them so, {_setting('people', folder + '/')}",
            )
        elif named:
            more = f", as do {len(named) - 1} more beside it" if len(named) > 1 else ""
            yield named[0], f"it looks like a person{more}; to read one so, give it the property `type: person`"


def _looks_like_a_person(file: str, text: str) -> bool:
    name = roles.subject_of(file)
    words = name.replace(",", "").replace("-", " ").split()
    if not words or not is_personal_name(name):
        return False
    is_a_full_name = 1 < len(words) < 4 and all(word.istitle() for word in words) and is_given_name(words[0])
    labels = [label for label in read_opening(text).properties if label != "title"]
    return is_a_full_name or any(says(label, "role", "contact") for label in labels)


def _terms(texts: dict[str, str], index: Index) -> Iterator[tuple[str, str]]:
    for file, text in texts.items():
        if roles.role_of(file, read_opening(text), index.layout).kind == roles.GLOSSARY:
            yield file, "it is named like a glossary, but has no table, bullet or heading that defines a term"
        elif "|" in text or "**" in text:
            defined = [record for record in read_glossary(parse(text), "") if record.kind == "term"]
            if len(defined) >= _FEWEST:
                yield file, f"it defines {len(defined)} terms; to read them, {_setting('terms', file)}"


def _folders(index: Index) -> Iterator[tuple[str, str]]:
    for folder in index.listed.linked_folders:
        yield f"{folder}/", "a linked folder, which is skipped; move it into the vault to have it read"
    for name in sorted(os.listdir(index.root)):
        is_of_entries = not groups_of(name).isdisjoint(roles.KINDS) and os.path.isdir(os.path.join(index.root, name))
        if is_of_entries and index.listed.exclusions.excludes(name):
            yield f"{name}/", "it is not read, since .gitignore, Obsidian's excluded files or `ignore` leaves it out"


def _idle_globs(index: Index) -> Iterator[tuple[str, str]]:
    for setting in (name for name in GLOBS if name != "ignore"):
        for glob in getattr(index.listed.exclusions.settings, setting):
            if not glob.startswith("!") and not any(map(matcher_of([glob]), index.note_files)):
                yield CONFIG, f"“{glob}” in `{setting}` matches no note"
