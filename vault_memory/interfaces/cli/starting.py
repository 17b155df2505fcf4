"""`start`."""

import os
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from vault_memory import bootstrap
from vault_memory.draft import Draft
from vault_memory.errors import VaultError
from vault_memory.inbox import review
from vault_memory.inbox.sources import Source, candidates_from, files_under, read_sources
from vault_memory.interfaces.cli import interview
from vault_memory.interfaces.cli.capturing import offer_capture
from vault_memory.interfaces.cli.terminal import (
    DryRunOption,
    JsonOption,
    VaultOption,
    is_interactive,
    print_json,
    print_lines,
    print_outcome,
    print_warnings,
    tracked,
)
from vault_memory.interfaces.text.reports import proposal_lines
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.memory import Memory
from vault_memory.model import Outcome
from vault_memory.store import files
from vault_memory.store.clients import claude_code
from vault_memory.store.home import set_user_setting
from vault_memory.store.settings import CONFIG

app = typer.Typer()
_MOST_WARNINGS = 8


@app.command()
def start(
    folder: Annotated[str | None, typer.Argument(metavar="[DIR]", help="Default: here.")] = None,
    sources: Annotated[
        list[str] | None,
        typer.Option("--from", metavar="PATH", help="Notes, or a CSV, vCard or iCalendar file; - for stdin."),
    ] = None,
    make_global: Annotated[bool, typer.Option("--global", help="Make this your global vault.")] = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Start a vault, or adopt a folder by only adding to it."""
    root = os.path.realpath(os.path.expanduser(folder or vault or "."))
    if os.path.exists(root) and not os.path.isdir(root):
        raise VaultError(f"{folder or vault} is a file. Give a folder to start the vault in.")
    memory, skipped, proposed, created = Memory(root), list[str](), list[Candidate](), list[str]()
    found = candidates_from(memory, list(_read(sources, root, skipped)), skipped) if sources else []

    def operation(draft: Draft) -> str:
        bootstrap.scaffold(draft)
        proposed[:] = review.propose(draft, found)
        created[:] = [*draft.new_files(), *(f"{name}/" for name in draft.folders)]
        return f"Started a vault in {root}" if CONFIG in created else f"Added to the vault in {root}"

    outcome = memory.write(operation, dry_run=dry_run)
    if make_global and not dry_run:
        set_user_setting("global_vault", root)
    print_warnings(_few(skipped))
    if as_json:
        return print_json(
            vars(outcome) | {"created": created, "candidates": proposed, "warnings": skipped + outcome.warnings}
        )
    _print_start(outcome, proposed, scanned=bool(sources), is_global=make_global and not dry_run)
    if CONFIG in created and is_interactive() and not dry_run:
        interview.four_questions(memory)
        offer_capture()
    if CONFIG in created and not dry_run and not _is_connected(root):
        typer.echo("\nNext: `vault-memory install` connects your agent, and `vault-memory remember` adds to memory.")
    return None


def _few(warnings: list[str]) -> list[str]:
    """The last is always among them, since it may say that candidates were left out."""
    if len(warnings) <= _MOST_WARNINGS + 2:
        return warnings
    more = f"and {len(warnings) - _MOST_WARNINGS - 1:,} more, which --json lists"
    return [*warnings[:_MOST_WARNINGS], more, warnings[-1]]


def _is_connected(root: str) -> bool:
    """Claude Code sets CLAUDECODE for the commands that it runs, as it runs this one for /start."""
    return "CLAUDECODE" in os.environ or claude_code.has_hook(root, "UserPromptSubmit")


def _read(sources: list[str], root: str, warnings: list[str]) -> Iterator[Source]:
    paths = files_under([source for source in sources if source != "-"], root, warnings)
    yield from read_sources(tracked(list(paths.items()), "Reading"), root, warnings)
    if "-" in sources:
        if len(text := sys.stdin.read(files.MAX_BYTES + 1)) > files.MAX_BYTES:
            raise VaultError(f"stdin is over the limit of {files.MAX_BYTES // 1_000_000} MB. Hand it over in parts.")
        yield Source("stdin", text)


def _print_start(outcome: Outcome, proposed: list[Candidate], *, scanned: bool, is_global: bool) -> None:
    if outcome.files:
        print_outcome(outcome)
    else:
        typer.echo("The vault is set up already.")
    if is_global:
        typer.echo("It is your global vault now.")
    if proposed:
        print_lines(proposal_lines(proposed))
    elif scanned:
        typer.echo("No new shorthand found.")
