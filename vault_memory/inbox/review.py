"""The user decides what is remembered: candidates wait in the inbox for a yes or a no."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from vault_memory import detours
from vault_memory.draft import Draft
from vault_memory.edit import validate
from vault_memory.edit.quotations import Quotations
from vault_memory.errors import Conflict, Elsewhere, Questions, Step, VaultError
from vault_memory.inbox.accept import Acceptance, accept_item, remember_candidate
from vault_memory.inbox.accept_defined import accept_defined
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.candidates import (
    INBOX,
    STRUCK,
    TICKED,
    Candidate,
    Waiting,
    add_candidates,
    close,
    read_inbox,
    take_out,
    unread_ticks,
)
from vault_memory.markdown.syntax.page import Page
from vault_memory.memory import Memory
from vault_memory.model import Outcome
from vault_memory.store import contents
from vault_memory.store.location import spelled
from vault_memory.store.shipped import template

DISMISSED = ".vault-memory/dismissed.txt"

Operation = Callable[[Draft], str]


def waiting(root: str) -> list[Waiting]:
    return read_inbox(_inbox(root))


def _inbox(root: str) -> Page:
    return Page(contents.text_or_nothing(root, spelled(root, INBOX)))


def dismissed_keys(root: str) -> set[str]:
    return {key_of(line) for line in contents.text_or_nothing(root, DISMISSED).splitlines()}


def only_new(draft: Draft, candidates: list[Candidate]) -> list[Candidate]:
    """Those that are neither waiting nor dismissed, each once. A meaning is new for a name that waits without one."""
    items = waiting(draft.root)
    bare = {key_of(item.candidate.name) for item in items if _is_bare(item)}
    known = dismissed_keys(draft.root) | {key_of(item.candidate.identity) for item in items if not _is_bare(item)}
    known |= {key_of(item.subject) for item in items if not _is_bare(item)}
    fresh = []
    for candidate in candidates:
        key = key_of(candidate.identity)
        if key not in known and (candidate.meaning or key not in bare):
            known.add(key)
            fresh.append(candidate)
    return fresh


def propose(draft: Draft, candidates: list[Candidate]) -> list[Candidate]:
    """Put the new ones in the inbox, and return them. One with a meaning takes the place of its bare name."""
    if fresh := only_new(draft, candidates):
        page = draft.page(INBOX, template("inbox.md"))
        names = {key_of(candidate.name) for candidate in fresh}
        for item in reversed(read_inbox(page)):
            if _is_bare(item) and key_of(item.candidate.name) in names:
                take_out(page, item)
        add_candidates(page, fresh)
    return fresh


def _is_bare(item: Waiting) -> bool:
    """Whether it is only a name, which the user has not touched."""
    candidate = item.candidate
    has_remarks = item.remarks or item.has_loose_text
    return item.mark == " " and not (candidate.meaning or candidate.aliases or candidate.details or has_remarks)


def decide(
    memory: Memory,
    accepted: Sequence[str | Acceptance],
    dismissed: Sequence[str],
    meaning: str | None = None,
    *,
    defined: bool = False,
    dry_run: bool = False,
) -> tuple[list[Outcome], list[VaultError]]:
    """Carry out these decisions, each as its own change; with none, those ticked in the inbox.

    `meaning` is for names that are accepted without one of their own. With `defined`, all other candidates that have a
    meaning are then accepted, as one change. Returns what was done, and the questions of the candidates that stay.
    A question is raised instead where it is all that comes of the names given.
    """
    items = waiting(memory.root)
    operations: list[Operation | Acceptance] = []
    for answer in accepted:
        operations += _acceptances(items, Acceptance(answer, meaning) if isinstance(answer, str) else answer)
    for name in dismissed:
        operations += _dismissals(items, name)
    were_named = bool(operations)
    if not were_named and not defined:
        operations = list(_ticked(items))
    outcomes, questions = _write_each(memory, operations, dry_run)
    if not were_named and not defined:
        form = "does not read “- [x] **name** (kind) — meaning”, and was left"
        questions += [VaultError(f"{INBOX}:{line} {form}.") for line in unread_ticks(_inbox(memory.root))]
    if defined:
        names = [answer if isinstance(answer, str) else answer.name for answer in [*accepted, *dismissed]]
        decided = {item.candidate.identity for name in names for item in _named(items, name)}
        stay: dict[str, VaultError] = {}
        outcome = memory.write(partial(accept_defined, besides=decided, questions=stay), dry_run=dry_run)
        if outcome.files:
            outcomes.append(outcome)
        questions += stay.values()
    if were_named and not outcomes:
        raise Questions(questions)
    return outcomes, questions


def _write_each(
    memory: Memory, operations: list[Operation | Acceptance], dry_run: bool
) -> tuple[list[Outcome], list[VaultError]]:
    write = partial(Memory.write, dry_run=dry_run)
    outcomes, questions = [], list[VaultError]()
    for operation in operations:
        try:
            if isinstance(operation, Acceptance):
                outcomes.append(write_acceptance(memory, operation, write))
            else:
                outcomes.append(write(memory, operation))
        except VaultError as question:
            if not isinstance(question, Conflict) and len(operations) == 1:
                raise
            questions.append(question)  # raising it would hide what the earlier ones wrote
    return outcomes, questions


def write_acceptance(memory: Memory, answer: Acceptance, write: Callable[[Memory, Operation], Outcome]) -> Outcome:
    """Accept the candidate whose identity the answer names. What is about an entry of the global vault goes there."""
    try:
        return write(memory, lambda draft: accept_item(draft, waiting_item(draft, answer.name), answer))
    except Elsewhere as found:
        candidate = _named(waiting(memory.root), answer.name)[0].candidate
        there = partial(remember_candidate, candidate=candidate, answer=answer, remarks=[])
        outcome = detours.follow(memory, found, lambda other: write(other, there))
    write(memory, partial(_close, identity=answer.name))
    return outcome


def _close(draft: Draft, identity: str) -> str:
    close(draft.page(INBOX), waiting_item(draft, identity), "accepted")
    return f"Took {identity} out of the inbox"


def _named(items: list[Waiting], name: str) -> list[Waiting]:
    return [item for item in items if key_of(name) in (key_of(item.candidate.name), key_of(item.candidate.identity))]


def _acceptances(items: list[Waiting], answer: Acceptance) -> list[Acceptance]:
    if not (named := _named(items, answer.name)):
        raise VaultError(f"{answer.name} is not in the inbox.", Step.LIST_INBOX)
    identities = dict.fromkeys(item.candidate.identity for item in named)
    return [replace(answer, name=identity) for identity in identities]


def _dismissals(items: list[Waiting], name: str) -> list[Operation]:
    if named := _named(items, name):
        return [partial(dismiss, identity=item.candidate.identity) for item in named]
    return [partial(dismiss_name, name=validate.name(name))]


def _ticked(items: list[Waiting]) -> Iterator[Operation | Acceptance]:
    for item in items:
        if item.mark == TICKED:
            yield Acceptance(item.candidate.identity)
        elif item.mark == STRUCK:
            yield partial(dismiss, identity=item.candidate.identity)


def waiting_item(draft: Draft, identity: str) -> Waiting:
    for item in read_inbox(draft.page(INBOX)):
        if item.candidate.identity == identity:
            return Quotations(draft).with_typed(item)
    raise Conflict(f"{identity} is no longer in the inbox, so nothing was written. Look at it again.")


def dismiss(draft: Draft, identity: str) -> str:
    """Of someone who has an entry only this remark is held back, and of anyone else the name too."""
    item = waiting_item(draft, identity)
    close(draft.page(INBOX), item, "dismissed")
    dismiss_name(draft, identity)
    if item.candidate.kind == "person" and not draft.exact(item.candidate.name):
        dismiss_name(draft, item.candidate.name)
    return f"Dismissed {item.candidate.name}" + (f": {item.candidate.meaning}" if item.candidate.meaning else "")


def dismiss_name(draft: Draft, name: str) -> str:
    page = draft.page(DISMISSED)
    if key_of(name) not in map(key_of, page.text.removeprefix("\ufeff").splitlines()):
        page.insert(len(page), [name])
    return f"Dismissed {name}"


def accept(
    draft: Draft, identity: str, meaning: str | None = None, *, kind: str | None = None, alias_of: str | None = None
) -> str:
    return accept_item(draft, waiting_item(draft, identity), Acceptance(identity, meaning, kind, alias_of))
