"""Remembering a candidate that the user said yes to, with what they wrote under it."""

from dataclasses import dataclass, replace

from vault_memory.draft import Draft
from vault_memory.edit import context_files, remember
from vault_memory.edit.remarks import home_of_remarks
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, Step, VaultError
from vault_memory.inbox.listed import may_be_another
from vault_memory.language import people
from vault_memory.language.vocabulary import has
from vault_memory.language.words import key_of, one_line, without_name
from vault_memory.markdown.formats.candidates import CONTEXT, INBOX, ORGANISATION, Candidate, Waiting, close, take_out
from vault_memory.markdown.syntax.inline import escape, plain
from vault_memory.markdown.write.moving import Move
from vault_memory.markdown.write.profile_edits import add_block
from vault_memory.resolve import choose, look_up, result

ENTRY_KINDS = ("term", "person", "project")


@dataclass(frozen=True)
class Acceptance:
    """A yes to the candidate of this name: as proposed, with another meaning, as another kind, or as an alias."""

    name: str
    meaning: str | None = None
    kind: str | None = None
    alias_of: str | None = None

    def __post_init__(self) -> None:
        if self.kind and self.kind not in ENTRY_KINDS:
            raise VaultError(f"{self.name} can be accepted as a term, person or project, and not as “{self.kind}”.")
        if self.alias_of and (self.kind or self.meaning):
            raise VaultError(f"As another name for {self.alias_of}, {self.name} takes no meaning or kind of its own.")


def accept_item(draft: Draft, item: Waiting, answer: Acceptance) -> str:
    """Move a candidate from the inbox into memory. A preference has no notes, so remarks on one stay in the inbox."""
    if item.candidate.kind == "preference" and item.remarks and not (answer.kind or answer.alias_of):
        close(draft.page(INBOX), item, "accepted")
        return remember_candidate(draft, item.candidate, answer, [])
    take_out(draft.page(INBOX), item)
    remarks = item.remarks_beside(answer.meaning) if answer.meaning else item.remarks
    return remember_candidate(draft, item.candidate, answer, remarks)


def remember_candidate(draft: Draft, candidate: Candidate, answer: Acceptance, remarks: list[str]) -> str:
    """Returns the summary of the change. `remarks` are lines of Markdown, which go under the entry's notes."""
    if answer.meaning and _names_another_firm(candidate, answer.meaning):  # ours would be read beside that
        details = dict(candidate.details)
        details["Was listed as"] = details.pop(ORGANISATION)
        candidate = replace(candidate, details=details)
    summary = _remember(draft, candidate, answer)
    if candidate.is_imported and not (answer.kind or answer.alias_of or answer.meaning):
        candidate = _less_what_was_placed(candidate)
    if candidate.aliases or candidate.details:  # the entry may have had no place for them
        remarks = [*candidate.details_not_in(draft.written_besides(INBOX)), *remarks]
    if remarks:
        _keep_remarks(draft, remarks)
    return summary


def _less_what_was_placed(candidate: Candidate) -> Candidate:
    placed = {"term": CONTEXT, "person": ORGANISATION}.get(candidate.kind)
    details = {label: value for label, value in candidate.details.items() if label != placed}
    return replace(candidate, aliases=[], details=details)


def _remember(draft: Draft, candidate: Candidate, answer: Acceptance) -> str:
    if answer.alias_of:
        note = candidate.meaning if candidate.kind != "alias" else None
        return add_alias(draft, draft.target(answer.alias_of), [candidate.name, *candidate.aliases], note)
    if candidate.kind == "alias" and answer.kind:  # its meaning only named the entry
        candidate = replace(candidate, meaning=None)
    name, kind, meaning = candidate.name, answer.kind or candidate.kind, answer.meaning or candidate.meaning or ""
    if kind == "preference":
        return remember.preference(draft, meaning or name)
    if kind == "project":
        return remember.project(draft, name, aliases=candidate.aliases, background=meaning or None)
    if kind == "correction":
        draft.refuse_a_copy(name)
    if kind == "person" or (kind == "correction" and draft.exact(name, "person") and not draft.exact(name, "term")):
        return _remember_person(draft, candidate, meaning, correcting=kind == "correction")
    if not meaning:
        raise Conflict(f"What's {name}?", Step.GIVE_MEANING, inbox=INBOX)
    is_short_for_someone = kind == "term" and not answer.kind and draft.exact(meaning, "person")
    if kind == "alias" or is_short_for_someone:
        return add_alias(draft, draft.target(meaning), [name, *candidate.aliases])
    return _remember_term(draft, candidate, meaning, correcting=kind == "correction")


def add_alias(draft: Draft, entry: Entry, names: list[str], note: str | None = None) -> str:
    """Make an entry answer to more names. Returns the summary of the change."""
    if note and key_of(note) in (key_of(entry.name), key_of(entry.meaning)):
        note = None
    if entry.kind == "person":
        remember.person(draft, entry.name, handle=_handle_among_namesakes(draft, entry), aliases=names, note=note)
    elif entry.kind == "project":
        remember.project(draft, entry.name, aliases=names, note=note)
    else:
        remember.term(draft, entry.name, entry.meaning, aliases=names)
        if note:
            _keep_remarks(draft, [f"- {escape(names[0])}: {escape(note)}"])
    return f"Remembered {names[0]} as another name for {entry.name}"


def add_alias_of(draft: Draft, name: str, alias: str) -> str:
    return add_alias(draft, draft.target(name), [alias])


def remember_answer(draft: Draft, name: str, answer: str) -> str:
    """What the user said that an unknown word is: a person, if the answer names one, and else a term."""
    if _names_a_person(draft, answer):
        return accept_person(draft, name, answer, replace=False)
    return remember.term(draft, name, answer)


def _handle_among_namesakes(draft: Draft, person: Entry) -> str | None:
    return person.profile.handle if person.profile and len(draft.exact(person.name, "person")) > 1 else None


def _remember_term(draft: Draft, candidate: Candidate, meaning: str, *, correcting: bool) -> str:
    name, context = candidate.name, candidate.details.get(CONTEXT)
    try:
        return remember.term(draft, name, meaning, context=context, aliases=candidate.aliases, replace=correcting)
    except Conflict as question:
        others = [entry.meaning for entry in draft.exact(name, "term") if key_of(entry.meaning) != key_of(meaning)]
        if correcting or not others:
            raise
        cause = f"{name} is already “{one_line(others[0], 100)}”."
        raise Conflict(cause, Step.REPLACE_TERM, name=name, meaning=meaning) from question


def _remember_person(draft: Draft, candidate: Candidate, about: str, *, correcting: bool) -> str:
    if candidate.is_imported and about == candidate.meaning:
        _refuse_a_namesake(draft, candidate)
        _refuse_two_firms(candidate, about)
    if not correcting and candidate.meaning and _says_which(draft, candidate.name, about):
        return remember.person(draft, about, note=candidate.meaning)
    if not correcting and about == candidate.meaning and _is_a_remark(draft, candidate):
        return remember.person(draft, candidate.name, aliases=candidate.aliases, note=about)
    if not correcting and about != candidate.meaning and _is_their_full_name(draft, candidate.name, about):
        return remember.person(draft, about, aliases=[candidate.name, *candidate.aliases])
    return accept_person(
        draft, candidate.name, about, replace=correcting, aliases=candidate.aliases,
        organisation=candidate.details.get(ORGANISATION, ""),
    )  # fmt: skip


def _refuse_a_namesake(draft: Draft, candidate: Candidate) -> None:
    """A list may have two people of one name, and its Sam need not be the one whom the user calls so."""
    name, role = candidate.name, candidate.meaning
    if fuller := next((e.name for e in draft.exact(name, "person") if " " not in name and " " in e.name), None):
        raise Conflict(f"{name} ({role}) may not be {fuller}.", Step.NEW_PERSON)
    known = [entry for entry in draft.exact(name, "person") if entry.meaning]
    if known and all(may_be_another(entry, candidate) for entry in known):
        raise Conflict(f"{name} ({role}) may not be the one you know as “{known[0].meaning}”.", Step.NEW_PERSON)


def _names_another_firm(candidate: Candidate, about: str) -> bool:
    firm = candidate.details.get(ORGANISATION, "")
    return bool(firm) and (", " in about or " at " in about) and firm not in about


def _refuse_two_firms(candidate: Candidate, about: str) -> None:
    """The inbox gives the organisation twice, and the user may have corrected only one."""
    if _names_another_firm(candidate, about):
        firm = candidate.details[ORGANISATION]
        raise Conflict(f"{candidate.name} is “{about}”, with the organisation {firm}. Make the two agree in {INBOX}.")


def _is_their_full_name(draft: Draft, name: str, answer: str) -> bool:
    """Whether the user, asked who a new one-word name is, gave nothing but a new full name: that is no role."""
    is_a_name = " " not in name and people.leading_name(answer) == answer != "" and not people.is_ordinary(answer)
    return is_a_name and not draft.exact(name, "person") and not look_up(answer, [draft.index])


def _is_a_remark(draft: Draft, candidate: Candidate) -> bool:
    """Whether what a conversation said of someone is no name or job. In a team's vault, that is no role."""
    about = candidate.meaning or ""
    is_mined = candidate.source.startswith("conversation")
    return draft.is_team and is_mined and not (has(about, "job") or people.leading_name(about))


def _says_which(draft: Draft, name: str, answer: str) -> bool:
    """Something was said of a Sam, and there are several: whether the answer says which. If not, that is asked."""
    best = choose(look_up(name, [draft.index]))[0]
    if len(best) > 1 and not people.leading_name(answer):
        raise Conflict(str(result(name, 0, best, []).question), Step.GIVE_FULL_NAME)
    return len(best) > 1 and key_of(answer) in {key_of(hit.entry.name) for hit in best}


def accept_person(
    draft: Draft, name: str, about: str, *, replace: bool, aliases: list[str] | None = None, organisation: str = ""
) -> str:
    """Remember who a name is, from an answer such as "Todd Marsh" or "runs the pipeline". Returns the summary."""
    draft.refuse_a_copy(name, "person")
    aliases, known = aliases or [], draft.exact(name, "person")
    if not known and (named := _known_person_in(draft, about)):
        person, rest = named
        return add_alias(draft, person, [name, *aliases], rest)
    stated = people.leading_name(about)
    is_theirs = stated and (replace or _may_be_short_for(name, stated)) and not organisation
    if is_theirs and key_of(stated) != key_of(name):
        note = without_name(about, stated) or None
        return remember.person(draft, stated, aliases=[name, *aliases], note=note, replace=replace)
    fills_role = known and not known[0].meaning and (organisation or has(about, "job"))
    if known and not replace and not fills_role:
        return remember.person(draft, name, aliases=aliases, note=about or None)
    full_name = name.replace("-", " ").title() if name.islower() else name
    role = without_name(about, full_name).removesuffix(organisation).rstrip(", ")
    return remember.person(
        draft, full_name, aliases=aliases, role=role or None, affiliation=organisation or None, replace=replace
    )


def _names_a_person(draft: Draft, answer: str) -> bool:
    """Whether an answer opens with someone who is known, or with a full name."""
    stated = people.leading_name(answer)
    return bool(draft.exact(stated or answer, "person") or (stated and people.is_given_name(stated.split()[0])))


def _known_person_in(draft: Draft, answer: str) -> tuple[Entry, str] | None:
    """The known person whom an answer opens with, and the rest of it. A part of someone's name is a question."""
    whole = people.in_natural_order(plain(answer).rstrip("."))
    opening, _, rest = whole.partition(",")
    if stated := people.leading_name(whole):
        opening, rest = stated, without_name(whole, stated)
    if not key_of(opening):
        return None
    if draft.exact(opening, "person"):
        return draft.target(opening, "person"), rest.strip()
    near = sorted({hit.entry.name for hit in look_up(opening, [draft.index]) if hit.entry.kind == "person"})
    if near and not has(opening, "job"):
        raise Conflict(f"By {opening}, do you mean {' or '.join(near[:5])}? Give the full name.")
    return None


def _may_be_short_for(name: str, full_name: str) -> bool:
    return people.goes_by(full_name, [name]) or (" " not in name and people.is_given_name(full_name.split()[0]))


def _keep_remarks(draft: Draft, remarks: list[str]) -> None:
    """Add lines as they are to the notes of the entry that was remembered last. A row's notes are in context/."""
    kind, name = draft.remembered[-1]
    file = _profile_of(draft, kind, name) or context_files.path_for(draft, name)
    file = home_of_remarks(draft, kind, name, file)
    page = draft.page(file, f"# {escape(name)}\n")
    move = Move(draft.page(INBOX), page, draft.exists)
    add_block(page, "Notes", move.lines(remarks))
    move.finish()


def _profile_of(draft: Draft, kind: str, name: str) -> str:
    """The file of an entry's profile, which this change may have made; nothing if it has none."""
    for file, records in draft.rereading().items():
        for record in records:
            if record.form == "profile" and record.kind == kind and name in (record.name, record.full_name):
                return file
    return next((entry.profile.file for entry in draft.exact(name, kind) if entry.profile), "")
