"""Accepting every candidate that has a meaning, as one change. One that raises a question stays in the inbox."""

from dataclasses import replace

from vault_memory.draft import Draft
from vault_memory.edit.quotations import Quotations
from vault_memory.errors import Conflict, VaultError
from vault_memory.inbox.accept import Acceptance, remember_candidate
from vault_memory.language.disclaimers import tells_against
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.candidates import INBOX, STRUCK, Candidate, Waiting, close, read_inbox, take_out
from vault_memory.markdown.syntax.page import Misread


def accept_defined(draft: Draft, besides: set[str], questions: dict[str, VaultError]) -> str:
    """Returns the summary of the change. `besides` and the keys that `questions` gets are identities."""
    items = [item for item in read_inbox(draft.page(INBOX)) if item.candidate.meaning and item.mark != STRUCK]
    quotations = Quotations(draft)
    items = [quotations.with_typed(item) for item in items if item.candidate.identity not in besides]
    questions.clear()
    questions.update(_shared_names(draft, items) | _of_namesakes(items) | _under_a_warning(draft, items))
    while True:  # a refused candidate may have left half an edit, so the draft is begun again without it
        items = [item for item in items if item.candidate.identity not in questions]
        if not (refused := _draft_together(draft, items)):
            return f"Accepted {len(items):,} from the inbox"
        questions.update(refused)


def _shared_names(draft: Draft, items: list[Waiting]) -> dict[str, VaultError]:
    """Questions for those that claim a name which an earlier one does. Within a change, neither could see the other."""
    owners: dict[str, Candidate] = {}
    questions: dict[str, VaultError] = {}
    for candidate in (item.candidate for item in items):
        names = [name for name in (candidate.name, *candidate.aliases) if not draft.exact(name, "person")]
        if shared := next((name for name in names if key_of(name) in owners), None):
            first = owners[key_of(shared)]
            question = f"{shared} also names {first.identity}. Accept {candidate.name} by itself, or dismiss it."
            questions[candidate.identity] = Conflict(question)
        else:
            owners.update(dict.fromkeys(map(key_of, names), candidate))
    return questions


def _of_namesakes(items: list[Waiting]) -> dict[str, VaultError]:
    return {
        one.identity: Conflict(f"{one.example}, may be another {one.meaning}. Accept {one.name} by itself if not.")
        for one in (item.candidate for item in items)
        if one.may_be_a_namesakes
    }


def _under_a_warning(draft: Draft, items: list[Waiting]) -> dict[str, VaultError]:
    """Questions for those that the user has put under a heading such as "Obsolete"."""
    warning = [section for section in draft.page(INBOX).document.sections if tells_against(section.title)]
    return {
        item.candidate.identity: Conflict(f"{item.candidate.name} stands under “{section.title}”. Accept it by itself.")
        for section in warning
        for item in items
        if section.line < item.line <= section.end
    }


def _draft_together(draft: Draft, items: list[Waiting]) -> dict[str, VaultError]:
    """Draft these acceptances afresh. Returns why some cannot be made, by their identity."""
    draft.clear()
    for item in reversed(items):
        if item.candidate.kind == "preference" and item.remarks:
            close(draft.page(INBOX), item, "accepted")
        else:
            take_out(draft.page(INBOX), item)
    refused = {}
    for candidate, remarks in _with_aliases_joined(items):
        try:
            remember_candidate(draft, candidate, Acceptance(candidate.name), remarks)
        except (VaultError, Misread) as error:
            refused[candidate.identity] = _question(candidate, error)
    return refused or _misread(draft, items)


def _with_aliases_joined(items: list[Waiting]) -> list[tuple[Candidate, list[str]]]:
    """Each candidate with the remarks for its entry. The aliases of one entry are one, so that it is edited once."""
    joined: dict[tuple[str, str], tuple[Candidate, list[str]]] = {}
    for item in items:
        candidate = item.candidate
        key = candidate.kind, key_of(candidate.meaning or "") if candidate.kind == "alias" else candidate.identity
        if key in joined and candidate.kind == "alias":
            first, remarks = joined[key]
            joined[key] = replace(first, aliases=[*first.aliases, candidate.name]), [*remarks, *item.remarks]
        else:
            joined[key] = candidate, [] if candidate.kind == "preference" else item.remarks
    return list(joined.values())


def _misread(draft: Draft, items: list[Waiting]) -> dict[str, VaultError]:
    """Those that keep the draft from reading back as it was meant, found by halving. If any, the draft is spoilt."""
    try:
        draft.verify()
    except Misread as error:
        if len(items) < 2:
            return {item.candidate.identity: _question(item.candidate, error) for item in items}
        half = len(items) // 2
        refused = _draft_together(draft, items[:half]) | _draft_together(draft, items[half:])
        if not refused:
            raise
        return refused
    return {}


def _question(candidate: Candidate, error: VaultError | Misread) -> VaultError:
    """The error, naming its candidate."""
    question = error if isinstance(error, VaultError) else Conflict(str(error))
    if candidate.name in question.cause:
        return question
    return Conflict(f"{candidate.name}: {question.cause}", *question.steps, **question.values)
