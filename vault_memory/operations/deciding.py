"""Saying what a word is, where the user meets it: in the inbox, or in a sentence."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from vault_memory.draft import Draft
from vault_memory.edit import shown, validate
from vault_memory.edit.claims import claim
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, VaultError
from vault_memory.inbox.accept import ENTRY_KINDS, Acceptance, accept_item, add_alias, remember_candidate
from vault_memory.inbox.review import waiting_item
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.candidates import INBOX, Candidate, close
from vault_memory.model import Outcome
from vault_memory.operations.writer import Writer
from vault_memory.resolve import choose, look_up

ALIAS = "alias"  # as a kind: another name for the entry that the meaning names


@dataclass(frozen=True)
class OnCandidate:
    """A method returns the outcome of remembering it and, if another vault took that, of its leaving the inbox."""

    writer: Writer  # for the vault whose inbox has it
    identity: str
    to: Writer  # for the vault that is to remember it

    def accept(self, kind: str | None, meaning: str | None) -> list[Outcome]:
        """A kind or meaning that is None is the proposed one. An empty meaning is none."""

        def answer(_: Draft, candidate: Candidate) -> tuple[Candidate, Acceptance]:
            if meaning == "" or (meaning and kind == ALIAS):  # the user has deleted or overwritten the proposed one
                candidate = replace(candidate, meaning=None)
            return candidate, _answer(candidate, kind, meaning)

        return self._write(answer)

    def accept_as(self, entry: Entry, meaning: str | None) -> list[Outcome]:
        """The candidate is this entry, and its meaning a remark on that. None is the proposed meaning.

        A remark about one of several Sams does not make Sam his name alone.
        """

        def answer(draft: Draft, candidate: Candidate) -> tuple[Candidate, Acceptance]:
            shown.take_up(draft, entry)
            if meaning is not None and key_of(meaning) != key_of(entry.name):
                candidate = replace(candidate, meaning=meaning or None)
            is_shared = len(choose(look_up(candidate.name, [draft.index]))[0]) > 1
            if is_shared and candidate.meaning and candidate.kind == entry.kind == "person":
                return candidate, Acceptance(self.identity, entry.name)
            return candidate, Acceptance(self.identity, alias_of=shown.picking_name(draft, entry))

        return self._write(answer)

    def _write(self, answer: Callable[[Draft, Candidate], tuple[Candidate, Acceptance]]) -> list[Outcome]:
        home = self.writer.memory
        with home.inspecting() as before:
            waiting = waiting_item(before, self.identity).candidate

        def edit(draft: Draft) -> str:
            if draft.root != home.root:
                return remember_candidate(draft, *answer(draft, waiting), [])
            item = waiting_item(draft, self.identity)
            candidate, acceptance = answer(draft, item.candidate)
            return accept_item(draft, replace(item, candidate=candidate), acceptance)

        outcome = self.to.write(edit)
        try:
            return [outcome] if outcome.vault == home.vault else [outcome, self.writer.write(self._close)]
        except VaultError as error:
            outcome.warnings.append(f"it was not taken out of the inbox: {error.cause}")
            return [outcome]

    def _close(self, draft: Draft) -> str:
        close(draft.page(INBOX), waiting_item(draft, self.identity), "accepted")
        return f"Took {self.identity} out of the inbox"


@dataclass(frozen=True)
class OnWord:
    writer: Writer
    name: str

    def teach(self, kind: str, meaning: str) -> Outcome:
        """Remember a word that is not in the inbox, as if it had been accepted there."""
        if kind not in (*ENTRY_KINDS, ALIAS):
            raise VaultError(f"Say whether {self.name} is a term, a person, a project or another name.")
        word = Candidate(validate.name(self.name), kind, None, 1, "", "")
        return self.writer.write(lambda draft: remember_candidate(draft, word, _answer(word, kind, meaning), []))

    def settle(self, entry: Entry) -> Outcome:
        """From now on a doubtful word means this entry, and no other that had it as an alias."""

        def edit(draft: Draft) -> str:
            shown.take_up(draft, entry)
            had_it = any(other.id == entry.id for other in draft.exact(self.name))
            if had_it:
                claim(draft, [self.name], entry, replace=True)
            else:
                add_alias(draft, entry, [self.name])
            return f"{self.name} now means {entry.name}"

        return self.writer.write(edit)


def _answer(candidate: Candidate, kind: str | None, meaning: str | None) -> Acceptance:
    if kind == ALIAS and meaning is not None:
        if not meaning:
            raise Conflict(f"Whose other name is {candidate.name}? Give the name of that entry.")
        return Acceptance(candidate.name, alias_of=meaning)
    return Acceptance(candidate.name, meaning or None, None if kind == candidate.kind else kind)
