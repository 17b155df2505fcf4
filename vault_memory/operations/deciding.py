"""Saying what a word is, where the user meets it: in the inbox, or in a sentence."""

from dataclasses import dataclass, replace

from vault_memory.draft import Draft
from vault_memory.edit import shown, validate
from vault_memory.edit.claims import claim
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, VaultError
from vault_memory.inbox.accept import ENTRY_KINDS, Acceptance, accept_item, add_alias, remember_candidate
from vault_memory.markdown.formats.candidates import INBOX, Candidate, Waiting, read_inbox
from vault_memory.model import Outcome
from vault_memory.operations.writer import Writer
from vault_memory.resolve import choose, look_up

ALIAS = "alias"  # as a kind: another name for the entry that the meaning names


@dataclass(frozen=True)
class Deciding:
    writer: Writer

    def accept(self, identity: str, kind: str | None, meaning: str | None) -> Outcome:
        """A kind or meaning that is None is the proposed one. An empty meaning is none."""

        def edit(draft: Draft) -> str:
            item = _waiting(draft, identity)
            if meaning == "" or (meaning and kind == ALIAS):  # the user has deleted or overwritten the proposed one
                item = replace(item, candidate=replace(item.candidate, meaning=None))
            return accept_item(draft, item, _answer(item.candidate, kind, meaning))

        return self.writer.write(edit)

    def accept_as(self, identity: str, entry: Entry) -> Outcome:
        """The candidate is this entry. A remark about one of several Sams does not make Sam his name alone."""

        def edit(draft: Draft) -> str:
            item = _waiting(draft, identity)
            shown.take_up(draft, entry)
            is_shared = len(choose(look_up(item.candidate.name, [draft.index]))[0]) > 1
            if is_shared and item.candidate.meaning and item.candidate.kind == entry.kind == "person":
                return accept_item(draft, item, Acceptance(identity, entry.name))
            return accept_item(draft, item, Acceptance(identity, alias_of=shown.picking_name(draft, entry)))

        return self.writer.write(edit)

    def teach(self, name: str, kind: str, meaning: str) -> Outcome:
        """Remember a word that is not in the inbox, as if it had been accepted there."""
        if kind not in (*ENTRY_KINDS, ALIAS):
            raise VaultError(f"Say whether {name} is a term, a person, a project or another name.")
        word = Candidate(validate.name(name), kind, None, 1, "", "")
        return self.writer.write(lambda draft: remember_candidate(draft, word, _answer(word, kind, meaning), []))

    def settle(self, name: str, entry: Entry) -> Outcome:
        """From now on a doubtful word means this entry, and no other that had it as an alias."""

        def edit(draft: Draft) -> str:
            shown.take_up(draft, entry)
            had_it = any(other.id == entry.id for other in draft.exact(name))
            if had_it:
                claim(draft, [name], entry, replace=True)
            else:
                add_alias(draft, entry, [name])
            return f"{name} now means {entry.name}"

        return self.writer.write(edit)


def _waiting(draft: Draft, identity: str) -> Waiting:
    for item in read_inbox(draft.page(INBOX)):
        if item.candidate.identity == identity:
            return item
    raise Conflict(f"{identity} is no longer in the inbox, so nothing was written.")


def _answer(candidate: Candidate, kind: str | None, meaning: str | None) -> Acceptance:
    if kind == ALIAS and meaning is not None:
        if not meaning:
            raise Conflict(f"Whose other name is {candidate.name}? Give the name of that entry.")
        return Acceptance(candidate.name, alias_of=meaning)
    return Acceptance(candidate.name, meaning or None, None if kind == candidate.kind else kind)
