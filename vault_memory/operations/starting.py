"""Starting a vault, and filling its inbox from texts."""

from dataclasses import dataclass, field

from vault_memory import bootstrap
from vault_memory.draft import Draft
from vault_memory.entries.homes import Home, homes
from vault_memory.errors import VaultError
from vault_memory.inbox import review
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.memory import MAX_TEXT
from vault_memory.model import Outcome
from vault_memory.operations.writer import Writer
from vault_memory.sharing import merges, team
from vault_memory.store.settings import CONFIG


@dataclass
class Start:
    found: list[Home] = field(default_factory=list)  # where the user keeps entries already
    created: list[str] = field(default_factory=list)  # files, and folders with their slash
    candidates: list[Candidate] = field(default_factory=list)  # those that are new in the inbox
    merge_driver: str = ""  # what became of it, if anything

    @property
    def is_new(self) -> bool:
        return CONFIG in self.created


def start(writer: Writer, candidates: list[Candidate], *, as_team: bool = False) -> tuple[Start, Outcome]:
    """Add what the vault lacks, and propose these candidates. `as_team` keeps what is personal out of git."""
    begun = Start()

    def edit(draft: Draft) -> str:
        begun.found = homes(draft.index.all_records())
        bootstrap.scaffold(draft, begun.found)
        if as_team:
            team.mark(draft)
        begun.candidates = review.propose(draft, candidates)
        begun.created = [*draft.new_files(), *(f"{name}/" for name in draft.folders)]
        return f"Started a vault in {draft.root}" if begun.is_new else f"Added to the vault in {draft.root}"

    outcome = writer.write(edit)
    if as_team:
        with writer.memory.reading(notes=False) as indexes:
            outcome.warnings += team.withdraw(indexes[0], dry_run=writer.dry_run)
    begun.merge_driver = merges.register(writer.memory.root, dry_run=writer.dry_run)
    return begun, outcome


def introduce(writer: Writer, text: str) -> Outcome:
    """Say who the user is."""
    return writer.write(lambda draft: bootstrap.introduce(draft, text))


def propose_from(writer: Writer, where: str, text: str) -> Outcome:
    """Put a text's new shorthand in the inbox."""
    if len(text) > MAX_TEXT:
        raise VaultError(f"The text is over the limit of {MAX_TEXT:,} characters. Hand it over in parts.")
    found = bootstrap.candidates_in(writer.memory, [(where, text)])
    return writer.write(lambda draft: f"Added {len(review.propose(draft, found))} to the inbox")
