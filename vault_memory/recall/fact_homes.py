"""Which file takes a fact, and which others go on stating its relation."""

from vault_memory.draft import Draft
from vault_memory.edit import context_files, placement
from vault_memory.edit.two_in_one import refuse_one_of_several
from vault_memory.entries.entry import Entry
from vault_memory.entries.suggest import suggest
from vault_memory.errors import Conflict
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import facts_with_titles
from vault_memory.recall.facts import own_files
from vault_memory.resolve import choose, look_up
from vault_memory.store import contents


def home_of_fact(draft: Draft, subject: str, relation: str) -> tuple[str, str]:
    """The subject's name and file. What is neither a person nor a project gets one in memory/context/, unless a plain
    note on it states this relation already."""
    subject = context_files.title_of_note(draft, subject)
    if any(hit.entry.kind in ("person", "project") for hit in look_up(subject, [draft.index])) or draft.exact(subject):
        entry = _profiled(draft, subject) or draft.target(subject)
        context_files.refuse_another_sign(entry, subject)
        refuse_one_of_several(entry, subject)
        name = placement.title_given(entry, subject) if entry.kind != "person" else entry.name
        if entry.kind == "term" and (stating := _note_stating(draft, name, relation)):
            return name, stating
        if stating := _context_stating(draft, entry, relation):
            return name, stating
        if entry.profile or entry.kind != "term":
            draft.remembered.append((entry.kind, entry.name))
            return name, placement.ensure_profile(draft, entry)
        subject = entry.name
    else:
        _check_new(draft, subject)
    return subject, _note_stating(draft, subject, relation) or context_files.file_for(draft, subject)


def stated_elsewhere(draft: Draft, subject: str, relation: str, home: str) -> str:
    """In words, what other notes and other open vaults go on saying of a relation, which a write does not end."""
    told = ""
    context = [file for entry in draft.exact(subject) for file in _context_on(draft, entry)]
    for file in (*_shadowed_notes(draft, subject), *context):
        own = facts_with_titles(file, draft.page(file).text.removeprefix("\ufeff"))
        if file != home and (open_ended := [f.object for _, f in own if f.relation == relation and not f.until]):
            told += f"; {file} still has {relation} {', '.join(open_ended[:5])}"
    for other in draft.others:
        files = [file for entry in Draft(other).exact(subject) for file in own_files(entry)]
        stated = (facts_with_titles(file, contents.text_or_nothing(other.root, file)) for file in files)
        if open_ended := [f.object for own in stated for _, f in own if f.relation == relation and not f.until]:
            told += f"; the vault “{other.vault}” still has {relation} {', '.join(open_ended[:5])}"
    return told


def _profiled(draft: Draft, subject: str) -> Entry | None:
    """The one person or project that has this name, if nothing else has but context, which is then about it."""
    found = draft.exact(subject, "person") + draft.exact(subject, "project")
    terms = draft.exact(subject, "term")
    return found[0] if len(found) == 1 and terms and all(term.is_only_context for term in terms) else None


def _note_stating(draft: Draft, subject: str, relation: str) -> str:
    best = (file for hit in choose(look_up(subject, [draft.index]))[0] for file in own_files(hit.entry))
    files = [*best, *_shadowed_notes(draft, subject)]
    stating = [file for file in dict.fromkeys(files) if _states(draft, file, relation)]
    if len(stating) > 1:
        raise Conflict(f"{' and '.join(stating[:5])} each give a {relation} of {subject}. Edit the right one by hand.")
    return stating[0] if stating else ""


def _context_stating(draft: Draft, entry: Entry, relation: str) -> str:
    """A fact that is older than its subject's profile or alias is ended where it stands."""
    if entry.profile and _states(draft, entry.profile.file, relation):
        return ""
    return next((file for file in _context_on(draft, entry) if _states(draft, file, relation)), "")


def _states(draft: Draft, file: str, relation: str) -> bool:
    stated = facts_with_titles(file, contents.text_or_nothing(draft.root, file))
    return any(fact.relation == relation for _, fact in stated)


def _context_on(draft: Draft, entry: Entry) -> list[str]:
    """The files in memory/context/ that have a person's or project's name or alias as their title."""
    shares_its_name = entry.kind == "project" and len(draft.exact(entry.name, "project")) > 1  # Acme - Website
    if entry.kind == "term" or shares_its_name:
        return []
    files = []
    for key in map(key_of, (entry.name, *entry.aliases)):
        for record in (record for other in draft.index.entries(key) for record in other.in_tier("context")):
            if record.form == "profile" and not record.own and key_of(record.written or record.name) == key:
                files.append(record.file)
    return list(dict.fromkeys(files))


def _shadowed_notes(draft: Draft, subject: str) -> list[str]:
    """The plain notes that have just this name, or an alias, of an entry. Their facts are listed with the entry's."""
    files = []
    for name in (subject, *(alias for entry in draft.exact(subject) for alias in entry.aliases)):
        shadowed = (hit.entry for hit in choose(look_up(name, [draft.index]))[1] if hit.entry.kind == "note")
        files += [file for note in shadowed if key_of(note.name) == key_of(name) for file in own_files(note)]
    return list(dict.fromkeys(files))


def _check_new(draft: Draft, subject: str) -> None:
    draft.refuse_a_copy(subject)
    elsewhere = [] if draft.is_chosen else [hit.entry for hit in choose(look_up(subject, draft.others))[0]]
    near = [one.name for one in elsewhere if one.kind == "person"]
    if near := near or [one.name for one in suggest(subject, [draft.index]) if one.kind in ("person", "project")]:
        raise Conflict(
            f"By {subject}, do you mean {' or '.join(near)}? Give that name. If {subject} is new, remember it first, "
            "as a person, project or context."
        )
