"""`start`."""

import os
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from vault_memory.errors import VaultError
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
from vault_memory.interfaces.text.reports import found_lines, proposal_lines
from vault_memory.memory import Memory
from vault_memory.model import Outcome
from vault_memory.operations import starting
from vault_memory.operations.writer import Writer
from vault_memory.store import files
from vault_memory.store.clients import claude_code
from vault_memory.store.home import set_user_setting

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
    team: Annotated[bool, typer.Option("--team", help="Others have it too: keep what is personal out of git.")] = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Start a vault, or adopt a folder by only adding to it."""
    root = os.path.realpath(os.path.expanduser(folder or vault or "."))
    if os.path.exists(root) and not os.path.isdir(root):
        raise VaultError(f"{folder or vault} is a file. Give a folder to start the vault in.")
    to, skipped = Writer(Memory(root), dry_run=dry_run), list[str]()
    found = candidates_from(to.memory, list(_read(sources, root, skipped)), skipped) if sources else []
    begun, outcome = starting.start(to, found, as_team=team)
    if make_global and not dry_run:
        set_user_setting("global_vault", root)
    print_warnings(_few(skipped))
    if as_json:
        return print_json(vars(outcome) | vars(begun) | {"warnings": skipped + outcome.warnings})
    _print_start(outcome, begun, scanned=bool(sources), is_global=make_global and not dry_run)
    if team and not dry_run:
        typer.echo("It is a team's vault: preferences, remarks about people, mined text and usage stay out of git.")
    if begun.is_new and not dry_run:
        _welcome(to, has_entries=bool(begun.found))
    return None


def _welcome(to: Writer, *, has_entries: bool) -> None:
    if is_interactive():
        interview.first_questions(to, has_entries=has_entries)
        offer_capture()
    if not _is_connected(to.memory.root):
        typer.echo("\nNext: `vault-memory install` connects your agent, and `vault-memory remember` adds to memory.")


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


def _print_start(outcome: Outcome, begun: starting.Start, *, scanned: bool, is_global: bool) -> None:
    if outcome.files:
        print_outcome(outcome)
    else:
        print_warnings(outcome.warnings)
        typer.echo("The vault is set up already.")
    if is_global:
        typer.echo("It is your global vault now.")
    if begun.merge_driver:
        typer.echo(begun.merge_driver)
    print_lines(found_lines(begun.found))
    if begun.candidates:
        print_lines(proposal_lines(begun.candidates))
    elif scanned:
        typer.echo("No new shorthand found.")
