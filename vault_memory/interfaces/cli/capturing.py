"""Learning from conversations."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from vault_memory.interfaces.cli.terminal import (
    DryRunOption,
    GlobalOption,
    JsonOption,
    TodayOption,
    ToOption,
    VaultOption,
    day,
    is_interactive,
    print_json,
    print_lines,
    print_outcome,
    print_warnings,
    tracked,
)
from vault_memory.interfaces.cli.writing import memory_to
from vault_memory.interfaces.text.reports import candidate_lines
from vault_memory.language.words import one_line
from vault_memory.memory import Memory
from vault_memory.store.clients import conversations
from vault_memory.store.home import set_user_setting, user_settings

if TYPE_CHECKING:
    from vault_memory.capture.mining import Mined

app = typer.Typer()
_MOST_SHOWN = 15
_OFFER = """
Capture reads your connected agents' conversations, past and future, on this machine. It proposes what you define for
your review, and keeps your decisions as notes. It calls no model and redacts secrets. Turn it on?"""


def offer_capture() -> None:
    """Ask on a terminal; elsewhere, say how to turn it on. Silent if it is on."""
    if user_settings()["capture"]:
        return
    if is_interactive() and typer.confirm(_OFFER):
        set_user_setting("capture", True)
        typer.echo("Capture is on. `vault-memory config capture false` turns it off.")
    else:
        typer.echo("To learn from your conversations: `vault-memory mine`, or `vault-memory config capture true`.")


@app.command("mine")
def mine_command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Transcripts or auto-memory. Default: the clients' own folders."),
    ] = None,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Learn from conversations with your agents: sightings, candidates for the inbox, and notes."""
    from vault_memory.capture import scope  # the rules take a while to compile, which no other command should pay
    from vault_memory.capture.mining import mine

    memory = memory_to(vault, to, to_global)
    memory.check_writable()
    root, when, folders = memory.root, day(today), conversations.folders()
    given = [file for path in paths or () for file in conversations.under(path)]
    history = [] if paths else conversations.history(folders)
    named = bool(vault or memory.is_chosen or os.environ.get("VAULT_MEMORY_VAULT"))
    assigned = scope.assign(root, given, history, named=named)
    elsewhere = len(assigned.pop("", []))
    runs = [
        mine(Memory(target), tracked(files, "Mining"), when, dry_run=dry_run, recount=True)
        for target, files in assigned.items()
    ]
    if not given and not history:
        runs[0].outcome.warnings.append(
            f"there is no transcript or auto-memory in {', '.join(paths or folders.values())}"
        )
    if as_json:
        return print_json(_as_json(runs[0]) | {"elsewhere": elsewhere, "others": [_as_json(run) for run in runs[1:]]})
    for run in runs:
        _print_run(run, name_vault=len(runs) > 1)
    if elsewhere:
        typer.echo(f"Files of other projects, left alone: {elsewhere}. To mine one here, give its path and --vault.")
    return None


def _as_json(run: "Mined") -> dict[str, object]:
    notes = [vars(note) | {"day": str(note.day)} for note in run.notes]
    return (
        vars(run.outcome) | {name: value for name, value in vars(run).items() if name != "outcome"} | {"notes": notes}
    )


def _print_run(run: "Mined", *, name_vault: bool) -> None:
    print_lines([(one_line(f"{run.vault}:"), "")] if name_vault else [])
    print_lines(_report_lines(run))
    if run.outcome.files:
        print_outcome(run.outcome)
    else:
        print_warnings(run.outcome.warnings)
        typer.echo("Nothing new to remember.")


def _report_lines(run: "Mined") -> Iterator[tuple[str, str]]:
    from vault_memory.capture.mining import counted

    skipped = ", ".join(f"{count:,} {cause}" for cause, count in run.skipped.items() if count)
    read = f"Read {counted(run.prompts, 'new prompt')}; {counted(run.sightings, 'new sighting')}"
    yield read, f"lines skipped: {skipped}" if skipped else ""
    notes = [
        (f"  {one_line(note.text, 100)}", one_line(f"{note.topic or ''} {note.kind}, {note.day}")) for note in run.notes
    ]
    for title, lines in ("For `vault-memory review`:", candidate_lines(run.candidates)), ("Notes:", notes):
        yield from [(title, ""), *lines[:_MOST_SHOWN]] if lines else ()
        if len(lines) > _MOST_SHOWN:
            yield f"  and {len(lines) - _MOST_SHOWN:,} more", ""
    if run.sightings:
        yield "`vault-memory update --comprehensive` puts what you mention most in the hot cache.", ""
