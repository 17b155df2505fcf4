"""Commands that keep a vault right."""

from dataclasses import replace
from typing import Annotated

import typer

from vault_memory.errors import VaultError
from vault_memory.inbox.accept import Acceptance
from vault_memory.interfaces.cli import interview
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
)
from vault_memory.interfaces.cli.writing import writer
from vault_memory.interfaces.text.reports import candidate_lines, plan_lines, status_lines
from vault_memory.interfaces.text.steps import TERMINAL, for_terminal
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.memory import Memory
from vault_memory.operations import reports
from vault_memory.operations.writer import Writer

app = typer.Typer()


@app.command("update")
def update_command(
    comprehensive: Annotated[bool, typer.Option("--comprehensive", help="Also promote and demote.")] = False,
    apply: Annotated[bool, typer.Option("--apply", help="Apply the plan without asking.")] = False,
    skip: Annotated[
        list[str] | None, typer.Option("--skip", metavar="NAME", help="Leave this out of the plan.")
    ] = None,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Refresh usage and propose new shorthand; with --comprehensive, move entries between the tiers."""
    target = writer(vault, to, to_global, dry_run or not apply, today)
    plan, outcome = target.update(comprehensive=comprehensive, skip=skip or ())
    print_warnings(plan.warnings)
    if as_json:
        return print_json(vars(outcome) | vars(plan) | {"warnings": plan.warnings + outcome.warnings})
    print_lines(plan_lines(plan, comprehensive=comprehensive))
    if outcome.files and (outcome.applied or dry_run):
        print_outcome(outcome)
    elif outcome.files and is_interactive() and typer.confirm("Apply?"):
        agreed = replace(target, dry_run=False, as_shown=outcome.diff)
        print_outcome(agreed.update(comprehensive=comprehensive, skip=skip or ())[1])
    elif outcome.files:
        typer.echo("Nothing was written. To apply this, add --apply.")
    return None


@app.command()
def pin(
    name: str,
    deep: Annotated[bool, typer.Option("--deep", help="Keep it out of the hot cache instead.")] = False,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Keep an entry in the hot cache, whatever its use."""
    print_outcome(writer(vault, to, to_global, dry_run).pin(name, deep=deep), as_json)


@app.command()
def unpin(
    name: str,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Let use decide again."""
    print_outcome(writer(vault, to, to_global, dry_run).unpin(name), as_json)


@app.command("review")
def review_command(
    accept: Annotated[
        list[str] | None, typer.Option("--accept", metavar="NAME", help="Remember this candidate.")
    ] = None,
    meaning: Annotated[str | None, typer.Option(help="The meaning of the one accepted.")] = None,
    kind: Annotated[
        str | None, typer.Option("--as", metavar="KIND", help="Accept it as a term, person or project.")
    ] = None,
    alias_of: Annotated[
        str | None, typer.Option("--alias-of", metavar="ENTRY", help="Accept it as another name for this entry.")
    ] = None,
    defined: Annotated[bool, typer.Option("--accept-defined", help="Accept all that have a meaning.")] = False,
    dismiss: Annotated[
        list[str] | None, typer.Option("--dismiss", metavar="NAME", help="Never propose or ask about this name.")
    ] = None,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Accept or dismiss what waits in the inbox. Boxes ticked there count too."""
    if meaning and len(accept or ()) != 1:
        raise VaultError("--meaning goes with exactly one --accept NAME.")
    if (kind or alias_of) and not accept:
        raise VaultError("--as and --alias-of go with --accept NAME.")
    target = writer(vault, to, to_global, dry_run)
    accepted = [Acceptance(name, meaning, kind, alias_of) for name in accept or ()]
    outcomes, doubts = target.review(accepted, dismiss or [], defined=defined)
    questions = [for_terminal(doubt) for doubt in doubts]
    for outcome in () if as_json else outcomes:
        print_outcome(outcome)
    print_warnings(questions)
    left = reports.waiting(target.memory)
    if as_json:
        print_json({"changes": outcomes, "candidates": left, "warnings": questions})
    elif defined:
        _print_what_stays(len(left), any_accepted=bool(outcomes), dry_run=dry_run)
    elif not (accept or dismiss):
        _offer(target, left, may_ask=is_interactive() and not dry_run)
    if accept and questions:
        raise typer.Exit(1)


def _print_what_stays(left: int, *, any_accepted: bool, dry_run: bool) -> None:
    if not any_accepted:
        typer.echo("Nothing was accepted.")
    if left and not dry_run:
        print_lines([(f"{left:,} still waiting.", "vault-memory review")])


def _offer(to: Writer, left: list[Candidate], *, may_ask: bool) -> None:
    if not left:
        typer.echo("The inbox is empty.")
    elif may_ask:
        interview.review_each(to)
    else:
        print_lines([("Waiting for --accept NAME or --dismiss NAME:", ""), *candidate_lines(left)])


@app.command("status")
def status_command(vault: VaultOption = None, as_json: JsonOption = False, today: TodayOption = None) -> None:
    """Show entries by tier, the budget, coverage, who is going stale, and the inbox."""
    report = reports.status(Memory.find(vault), day(today))
    print_warnings(report.warnings)
    return print_json(report) if as_json else print_lines(status_lines(report, TERMINAL))
