"""Dated, verbatim notes, filed by topic and kind."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import product
from typing import NamedTuple
from weakref import WeakKeyDictionary

from vault_memory.draft import Draft
from vault_memory.edit import validate
from vault_memory.edit.forget import forget, remove_lines
from vault_memory.edit.preferences import bullets_saying
from vault_memory.errors import Conflict, Elsewhere, VaultError
from vault_memory.language import everyday, people
from vault_memory.language.tokens import redact_keys
from vault_memory.language.words import one_line
from vault_memory.markdown.formats.note_lines import (
    FOLDER,
    NO_TOPIC,
    PREFERENCE,
    REMARK,
    Note,
    filed_under,
    id_for,
    link_to,
    note_markdown,
    own_fields,
    place_for_notes,
    read_notes,
    same_words,
)
from vault_memory.markdown.syntax.blocks import MARKER, Document, parse
from vault_memory.markdown.syntax.dataview import field
from vault_memory.markdown.syntax.inline import escape, unseen_parts
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.model import USUAL_NOTE_KINDS, Already
from vault_memory.recall.topic_folders import folder_name, topic_folders
from vault_memory.resolve import choose, look_up
from vault_memory.store import contents, files
from vault_memory.store.git.identity import Repository
from vault_memory.store.location import spelled
from vault_memory.store.personal import OWN_NOTES

NO_KIND = "note"

_readings: WeakKeyDictionary[Page, tuple[Document, list[Note]]] = WeakKeyDictionary()


class NewNote(NamedTuple):
    text: str
    day: date
    source: str | None
    repositories: Sequence[str] = ()  # the marks of those that it belongs to


def _files(root: str) -> list[str]:
    return sorted(filter(filed_under, files.walk(root, spelled(root, FOLDER) + "/", lambda _: True)))


def all_notes(root: str) -> list[Note]:
    """By file, then by line."""
    return [note for file in _files(root) for note in read_notes(file, parse(contents.text_or_nothing(root, file)))]


def in_force(root: str) -> list[Note]:
    """The notes that no other supersedes, and that the user has not set aside."""
    notes = all_notes(root)
    superseded = _superseded(notes)
    return [note for note in notes if note.id not in superseded and not note.is_set_aside]


def _superseded(notes: list[Note]) -> set[str]:
    return {old for note in notes for old in note.supersedes}


def kind_name(kind: str) -> str:
    name = validate.slug(validate.name(kind, "kind"))
    return name[:-1] if name.endswith("s") and name[:-1] in (*USUAL_NOTE_KINDS, NO_KIND) else name


def remember_note(
    draft: Draft, text: str, *, today: date, topic: str | None = None, kind: str | None = None,
    important: bool = False, source: str | None = None, supersedes: str | None = None, depends_on: str | None = None,
    repository: Repository | None = None,
) -> str:  # fmt: skip
    """With a `repository`, the note belongs to that, unless the one that it supersedes held more widely."""
    text = redact_keys(validate.plain_text(text, "note"))
    related = {name: _find(draft, id) for name, id in (("supersedes", supersedes), ("depends_on", depends_on)) if id}
    note = _noted_already(draft, text, topic, kind, source, related.get("supersedes"))
    is_new = not note
    if not note:
        old = related.get("supersedes")
        file = old.file if old and not topic and not kind else _file_for(draft, topic, kind)
        marks = old.repositories if old and not draft.is_chosen else [repository.mark] if repository else []
        [note] = _add(draft, file, [NewNote(text, today, source, marks)])
    elif note.repositories and (repository or draft.is_chosen):
        _widen(draft, note, repository)
    if source and f"; {one_line(source)}; " not in f"; {one_line(note.source or '')}; ":
        _add_fields(draft, note, _source_field(source))
    if important and not note.important:
        _drop_fields(draft, note, r"important:: *(?i:false|no)")
        _add_fields(draft, note, field("important", "true"))
    for relation, other in related.items():
        _relate(draft, note, relation, other)
    where = f"as {note.id} under {note.topic}/{note.kind}{_only_for(note)}: {text}"
    where += _kept_elsewhere(draft, related["supersedes"]) if supersedes else ""
    if is_new:
        return f"Noted {where}"
    is_superseded = note.id in _superseded(_drafted(draft))
    told = "; a later note supersedes it" if is_superseded else ""
    told += f"; the team does not get {note.file}" if draft.is_only_yours(note.file) else ""
    return Already(f"Already noted {where}{told}")


def _noted_already(
    draft: Draft, text: str, topic: str | None, kind: str | None, source: str | None, superseded: Note | None
) -> Note | None:
    """The note that a new one would only repeat."""
    if not (note := _with_text(draft, text)):
        return None
    folder = superseded.topic if superseded else ""
    filed_as = note.topic.replace("-", " ").title()
    # A source vouches for the words as said of this topic, and "is delayed" is news of each person or project.
    if topic and (source or superseded or all(_is_a_subject(draft, name) for name in (topic, filed_as))):
        folder = _folder_for(draft, validate.name(topic, "topic"))
    note = _with_text(draft, text, folder, kind=PREFERENCE if kind == PREFERENCE else "")
    is_a_return = note and superseded and note.id in _superseded(_drafted(draft))  # to an earlier decision
    return None if is_a_return else note


def _only_for(note: Note) -> str:
    names = ", ".join(mark.partition(" ")[0].rpartition("/")[2] for mark in note.repositories)
    return f", for {names} only" if names else ""


def _widen(draft: Draft, note: Note, repository: Repository | None) -> None:
    """Have a repository's note hold in another too or, without one, everywhere."""
    if not repository:
        _drop_fields(draft, note, r"repo::[^\[\]]*")
        note.repositories = []
    elif not any(map(repository.has_mark, note.repositories)):
        _add_fields(draft, note, field("repo", repository.mark))
        note.repositories.append(repository.mark)


def _relate(draft: Draft, note: Note, relation: str, other: Note) -> None:
    if other.id == note.id or note.id in getattr(other, relation):
        raise VaultError(f"{note.id} and {other.id} would point at each other, or are one note. Check the id.")
    if other.id not in getattr(note, relation):
        _add_fields(draft, other)
        _add_fields(draft, note, field(relation, link_to(other)))


def remember_notes(draft: Draft, notes: Iterable[NewNote], *, topic: str | None, kind: str | None) -> None:
    """Many mined notes for one file. Texts that the vault has are passed over."""
    known, new = {same_words(note.text) for note in _drafted(draft)}, []
    for text, day, source, repositories in notes:
        if (words := same_words(text := redact_keys(validate.plain_text(text, "note")))) not in known:
            known.add(words)
            new.append(NewNote(text, day, source, repositories))
    if new:
        _add(draft, _file_for(draft, topic, kind, personal="mined text"), new)


def _file_for(draft: Draft, topic: str | None, kind: str | None, personal: str = "") -> str:
    """In a team's vault, what is `personal`, feedback to the agent, and a note on a person have files of their own."""
    folder = _folder_for(draft, validate.name(topic, "topic")) if topic else NO_TOPIC
    kind = kind_name(kind or NO_KIND)
    if kind in ("feedback", PREFERENCE):
        personal = personal or "a preference"
    elif kind == REMARK or (topic and _is_a_person(draft, topic)):
        personal = personal or "a remark about a person"
    file = spelled(draft.root, f"{FOLDER}/{folder}/{kind}{OWN_NOTES if personal and draft.is_team else '.md'}")
    if personal:
        draft.page(file).personal = personal
    return file


def _is_a_subject(draft: Draft, topic: str) -> bool:
    hits = choose(look_up(topic, [draft.index, *draft.others]))[0]
    is_numbered = topic[-1:].isdigit()  # a ticket, or a release
    return is_numbered or any(hit.entry.kind == "project" for hit in hits) or _is_a_person(draft, topic)


def _is_a_person(draft: Draft, name: str) -> bool:
    """Also one who has no entry, or whose name is mistyped: to keep a note to oneself is the safer mistake."""
    if hits := choose(look_up(name, [draft.index, *draft.others]))[0]:
        return any(hit.entry.kind == "person" for hit in hits)
    return people.is_full_name(name) and everyday.is_personal_name(name)


def _folder_for(draft: Draft, topic: str) -> str:
    """A folder that is there already keeps its topic's notes together, also after a rename."""
    if draft.exists(f"{FOLDER}/{folder_name(topic)}"):
        return folder_name(topic)
    folders = topic_folders(topic, [draft.index])
    return next((folder for folder in folders if draft.exists(f"{FOLDER}/{folder}")), folders[0])


def _add(draft: Draft, file: str, notes: list[NewNote]) -> list[Note]:
    page = draft.page(file, "# {}: {}\n".format(*filed_under(file) or ()))
    taken, bullets = {note.id for note in _drafted(draft)}, []
    for text, day, source, repositories in notes:
        block_id = id_for(text)
        while block_id in taken:  # by a note that once had this text
            block_id = id_for(block_id)
        taken.add(block_id)
        fields = [_source_field(source)] if source else []
        fields += [field("repo", escape(mark)) for mark in repositories]
        bullets.append(note_markdown(str(day), text, fields, block_id))
    line = page.add_item(place_for_notes(page), bullets[0])
    page.insert(line, [page[line][:2] + bullet for bullet in bullets[1:]])
    return _read_back(page, file, line, [note.text for note in notes])


def _source_field(source: str) -> str:
    return field("source", escape(validate.text(source, "source")))


def _read_back(page: Page, file: str, line: int, texts: list[str]) -> list[Note]:
    notes = [note for note in _read(file, page) if line <= note.line < line + len(texts)]
    if [note.text.split() for note in notes] != [text.split() for text in texts]:
        raise Misread(f"the note would not read back from {file} as given")
    return notes


def _add_fields(draft: Draft, note: Note, *fields: str) -> None:
    """Also gives a bullet that was typed by hand its block id."""
    page = draft.page(note.file)
    alike = (now for now in _read(note.file, page) if now.id == note.id)
    # A new one above may have moved it down, and a longer line may now be read as running on into the next.
    note = min(alike, key=lambda now: (now.text != note.text, now.line < note.line))
    lines = range(note.line, note.end + 1)
    own_id = re.compile(rf"\s\^{re.escape(note.id)}(?!\S)")
    line = next((line for line in lines if own_id.search(page[line])), note.end)
    text, *after_the_id = own_id.split(page[line].rstrip(), maxsplit=1)
    if fields or not after_the_id:
        page.replace(line, line, [" ".join([text.rstrip(), *fields, f"^{note.id}"]) + "".join(after_the_id)])


def _drop_fields(draft: Draft, note: Note, pattern: str) -> None:
    page = draft.page(note.file)
    for line in range(note.line, note.end + 1):
        page.replace(line, line, [re.sub(rf" ?\[{pattern}\]", "", page[line])], asked=True)


def _read(file: str, page: Page) -> list[Note]:
    """Kept for as long as the page is unchanged, since each new note of a draft is compared with all the others."""
    if page not in _readings or _readings[page][0] is not page.document:
        _readings[page] = page.document, read_notes(file, page.document)
    return _readings[page][1]


def _drafted(draft: Draft) -> list[Note]:
    """Every note, as the draft has them."""
    readable = [file for file in _files(draft.root) if contents.text_or_nothing(draft.root, file)]
    new = filter(filed_under, draft.new_files())
    return [note for file in [*readable, *new] for note in _read(file, draft.page(file))]


def _with_text(draft: Draft, text: str, topic: str = "", kind: str = "") -> Note | None:
    """Of several, one that still stands. Under a heading of the user's, the same words say something else."""
    notes, wanted = _drafted(draft), same_words(text)
    superseded = _superseded(notes)
    alike = (note for note in notes if same_words(note.told) == wanted and topic in ("", note.topic))
    alike = (note for note in alike if kind in ("", note.kind))
    return min(alike, key=lambda note: note.id in superseded, default=None)


def _with_id(draft: Draft, id: str) -> list[Note]:
    """The id may come with its caret, or in a link."""
    wanted = id.strip().rpartition("^")[2].removesuffix("]]").lower()
    return [note for note in _drafted(draft) if note.id.lower() == wanted]


def _find(draft: Draft, id: str) -> Note:
    found = _with_id(draft, id)
    if not found:
        for other in draft.others:
            if _with_id(Draft(other), id):
                raise Elsewhere(f"The note {id}", other.vault)
        raise Conflict(f"No note has the id {id}. Search for the note to see its id.")
    if len({(note.file, note.told, note.source, note.day) for note in found}) > 1:
        places = " and ".join(f"{note.file}:{note.line}" for note in found[:5])
        raise Conflict(f"{places} have the same id. Give one of them another ^id by hand.")
    return found[0]


def forget_note(draft: Draft, id: str) -> str:
    """The bullets under it go to the trash, and other notes' links to it go. What it superseded stays so, if it has a
    successor."""
    note = _find(draft, id)
    page = draft.page(note.file)
    under = remove_lines(draft, page, note.id, note.line, note.end, page.indented_until(note.end, 2))
    link = re.compile(rf" ?\[(?:supersedes|depends_on):: \[\[[^\[\]]*#\^{note.id}\]\]\]")
    older = [other for other in _drafted(draft) if other.id in note.supersedes]
    for other in _drafted(draft):
        if note.id in (*other.supersedes, *other.depends_on):
            page = draft.page(other.file)
            for line in (line for line in range(other.line, other.end + 1) if link.search(page[line])):
                page.replace(line, line, [link.sub("", page[line])], asked=True)
            for old in older if note.id in other.supersedes else ():
                _relate(draft, other, "supersedes", old)
    copies = "".join(f"; a copy stays at {copy.file}:{copy.line}" for copy in _with_id(draft, note.id)[:1])
    return f"Forgot the note {note.id}{_only_for(note)}: {note.text}{under}{copies}{_kept_elsewhere(draft, note)}"


def _kept_elsewhere(draft: Draft, note: Note) -> str:
    """One text has one id in every vault."""
    having = (other.vault for other in draft.others if any(own.id == note.id for own in in_force(other.root)))
    return "".join(f"; the vault “{vault}” still has {note.id}" for vault in having)


def withdraw_notes(draft: Draft, texts: Iterable[str], source: str) -> int:
    """Forget those with these texts and this source, unless somebody has built on them. Returns how many went."""
    wanted, notes = set(map(same_words, texts)), _drafted(draft)
    built_on = {id for note in notes for id in (*note.supersedes, *note.depends_on)}
    found = [
        note
        for note in notes
        if same_words(note.text) in wanted and note.source == source and not (note.important or note.id in built_on)
    ]
    bare = [note for note in found if not draft.page(note.file)[note.end + 1].startswith((" ", "\t"))]
    for note in reversed(bare):
        draft.page(note.file).replace(note.line, note.end, [], asked=True)
    return len(bare)


def edit_note(draft: Draft, id: str, text: str) -> str:
    """It keeps its id, day and fields."""
    note, text = _find(draft, id), validate.text(text, "note")
    if (same := _with_text(draft, text)) and same.id != note.id:
        raise Conflict(f"The note {same.id} says that already. Forget one of the two.")
    if text != note.text:
        page = draft.page(note.file)
        marker = re.match(MARKER, page[note.line])
        old = " ".join(page[line] for line in range(note.line, note.end + 1))
        markdown = note_markdown(note.day, text, own_fields(old), note.id)
        if not set(unseen_parts(old)) <= set(unseen_parts(markdown)):
            raise VaultError(
                f"This note has links or comments that would be lost. Edit {note.file}:{note.line} by hand."
            )
        page.replace(note.line, note.end, [(marker[0] if marker else "- ") + markdown], asked=True)
        _read_back(page, note.file, note.line, [text])
    return f"Changed the note {note.id}: {text}"


def _forget_here(draft: Draft, note: Note, here: Repository | None) -> str:
    """A preference for several repositories stays for the others."""
    others = [mark for mark in note.repositories if here and not here.has_mark(mark)]
    if not others:
        return forget_note(draft, note.id)
    if others == note.repositories:
        raise Conflict(f"That preference is{_only_for(note)[1:]}. To remove it, give {note.id}.")
    note = _find(draft, note.id)
    page = draft.page(note.file)
    for mark, line in product(set(note.repositories) - set(others), range(note.line, note.end + 1)):
        page.replace(line, line, [page[line].replace(f" {field('repo', escape(mark))}", "")], asked=True)
    note = _find(draft, note.id)
    if note.repositories != others:
        raise Misread(f"{note.file}:{note.line} names its repositories in a form that we do not edit")
    return f"Forgot the preference here. It stays{_only_for(note)[1:]}: {note.text}"


def forget_anything(draft: Draft, name: str, alias: str | None = None, here: Repository | None = None) -> str:
    """A note by its id, else an entry, alias or preference. One for a repository is a note."""
    for vault in [draft, *map(Draft, draft.others)] if not alias and not draft.exact(name) else ():
        if (note := _with_text(vault, name, kind=PREFERENCE)) and not vault.index.is_attached:
            also = (f"; {page.file}:{pair.line} has it too" for page, pair in bullets_saying(draft, name))
            return _forget_here(draft, note, here) + "".join(also)
    is_id = not alias and not draft.exact(name) and (_with_id(draft, name) or re.fullmatch(r"\^?n-[0-9a-f]{8}", name))
    return forget_note(draft, name) if is_id else forget(draft, name, alias)
