"""The user decides what is remembered: candidates wait in the inbox for a yes or a no."""

from functools import partial

from vault_memory.draft import Draft
from vault_memory.edit import remember
from vault_memory.edit.placement import without_name
from vault_memory.errors import Conflict, VaultError
from vault_memory.language import people
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.candidates import INBOX, Candidate, Waiting, add_candidates, read_inbox
from vault_memory.markdown.syntax.page import Page
from vault_memory.memory import Memory
from vault_memory.model import Outcome
from vault_memory.resolve import choose, look_up, result
from vault_memory.store import files
from vault_memory.store.location import spelled
from vault_memory.store.shipped import template

DISMISSED = ".vault-memory/dismissed.txt"


def waiting(root: str) -> list[Waiting]:
    return read_inbox(Page(files.text_or_nothing(root, spelled(root, INBOX))))


def only_new(draft: Draft, candidates: list[Candidate]) -> list[Candidate]:
    """Those that are neither waiting nor dismissed."""
    dismissed = {key_of(line) for line in files.text_or_nothing(draft.root, DISMISSED).splitlines()}
    known = dismissed | {key_of(item.candidate.identity) for item in waiting(draft.root)}
    fresh = {key_of(candidate.identity): candidate for candidate in reversed(candidates)}
    return [candidate for key, candidate in reversed(fresh.items()) if key not in known]


def propose(draft: Draft, candidates: list[Candidate]) -> list[Candidate]:
    """Put the new ones in the inbox, and return them."""
    if fresh := only_new(draft, candidates):
        add_candidates(draft.page(INBOX, template("inbox.md")), fresh)
    return fresh


def _named(root: str, name: str) -> list[Candidate]:
    found = [
        item.candidate
        for item in waiting(root)
        if key_of(name) in (key_of(item.candidate.name), key_of(item.candidate.identity))
    ]
    if not found:
        raise VaultError(f"{name} is not in the inbox. `vault-memory review` lists what is.")
    return found


def decide(
    memory: Memory, accepted: list[str], dismissed: list[str], meaning: str | None = None, *, dry_run: bool = False
) -> tuple[list[Outcome], list[str]]:
    """Carry out these decisions, each as its own change; with none, those ticked in the inbox.

    Returns what was done, and the questions that ticked candidates raise.
    """
    operations = [
        partial(accept, identity=c.identity, meaning=meaning) for name in accepted for c in _named(memory.root, name)
    ]
    operations += [partial(dismiss, identity=c.identity) for name in dismissed for c in _named(memory.root, name)]
    outcomes, questions = [memory.write(operation, dry_run=dry_run) for operation in operations], []
    for item in () if operations else waiting(memory.root):
        try:
            if item.mark in "x-":
                operation = partial(accept if item.mark == "x" else dismiss, identity=item.candidate.identity)
                outcomes.append(memory.write(operation, dry_run=dry_run))
        except Conflict as question:
            questions.append(str(question))
    return outcomes, questions


def _take(draft: Draft, identity: str) -> Candidate:
    page = draft.page(INBOX)
    item = next((item for item in read_inbox(page) if item.candidate.identity == identity), None)
    if item is None:
        raise Conflict(f"{identity} is no longer in the inbox. Look at it again.")
    page.replace(item.line, item.end, [], asked=True)
    return item.candidate


def dismiss(draft: Draft, identity: str) -> str:
    candidate = _take(draft, identity)
    page = draft.page(DISMISSED)
    page.insert(len(page), [candidate.identity])
    return f"Dismissed {candidate.name}"


def accept(draft: Draft, identity: str, meaning: str | None = None) -> str:
    candidate = _take(draft, identity)
    name, meaning = candidate.name, meaning or candidate.meaning
    if candidate.kind == "preference":
        return remember.preference(draft, meaning or name)
    if candidate.kind == "project":
        return remember.project(draft, name, background=meaning)
    if candidate.kind == "person" or (
        candidate.kind == "correction" and draft.exact(name, "person") and not draft.exact(name, "term")
    ):
        if candidate.kind == "person" and candidate.meaning and _is_one_of(draft, name, meaning or ""):
            return remember.person(draft, meaning or name, note=candidate.meaning)
        return accept_person(draft, name, meaning or "", replace=candidate.kind == "correction")
    if not meaning:
        raise Conflict(f"What's {name}? Accept it with --meaning, or write the meaning after its dash in {INBOX}.")
    return remember.term(draft, name, meaning, replace=candidate.kind == "correction")


def _is_one_of(draft: Draft, name: str, answer: str) -> bool:
    """Something was said of a Sam, and there are several: whether the answer says which. If not, that is asked."""
    best = choose(look_up(name, [draft.index]))[0]
    if len(best) > 1 and not people.leading_name(answer):
        raise Conflict(f"{result(name, 0, best, []).question} Accept it with --meaning and the full name.")
    return len(best) > 1 and key_of(answer) in {key_of(hit.entry.name) for hit in best}


def _is_theirs(full_name: str, name: str) -> bool:
    return people.goes_by(full_name, [name]) or (" " not in name and people.is_given_name(full_name.split()[0]))


def accept_person(draft: Draft, name: str, about: str, *, replace: bool) -> str:
    stated = people.leading_name(about)
    if stated and key_of(stated) != key_of(name) and (replace or _is_theirs(stated, name)):
        return remember.person(draft, stated, aliases=[name], note=without_name(about, stated) or None, replace=replace)
    if draft.exact(name, "person") and not replace:
        return remember.person(draft, name, note=about or None)
    full_name = name.replace("-", " ").title() if name.islower() else name
    return remember.person(draft, full_name, role=without_name(about, full_name) or None, replace=replace)
