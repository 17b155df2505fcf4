"""`doctor`."""

from typing import Annotated

import typer

from vault_memory.interfaces.cli.connecting import folder_to_connect
from vault_memory.interfaces.cli.terminal import (
    DryRunOption,
    GlobalOption,
    JsonOption,
    ToOption,
    VaultOption,
    print_json,
    print_lines,
    print_outcome,
)
from vault_memory.interfaces.cli.writing import writer
from vault_memory.interfaces.text.steps import TERMINAL
from vault_memory.language.words import one_line
from vault_memory.model import Problem, summed_up
from vault_memory.operations.checkup import check_up

app = typer.Typer()


@app.command("doctor")
def doctor_command(
    fix: Annotated[bool, typer.Option("--fix", help="Make missing deep copies; set up git's merge driver.")] = False,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Report what is wrong in the vault or with a client, and what looks like people or terms but is not read."""
    from vault_memory.interfaces.install.checkup import connections

    checkup = check_up(writer(vault, to, to_global, dry_run), fix=fix)
    problems = [_with_its_step(problem) for problem in checkup.problems]
    clients = connections(folder_to_connect(vault))
    problems += [problem for client in clients for problem in client.problems]
    if as_json:
        print_json(vars(checkup) | {"problems": problems, "clients": clients})
    else:
        if checkup.fixed and checkup.fixed.files:
            print_outcome(checkup.fixed)
        if checkup.merge_driver:
            typer.echo(checkup.merge_driver)
        print_lines((str(client), "") for client in clients)
        _print_findings(problems, checkup.notices)
    raise typer.Exit(int(bool(problems)))


def _with_its_step(problem: Problem) -> Problem:
    step = f" {TERMINAL[problem.step]}" if problem.step else ""
    return Problem(file=problem.file, line=problem.line, message=problem.message + step)


def _print_findings(problems: list[Problem], notices: list[Problem]) -> None:
    faults = [f"{problem.file}:{problem.line}: {problem.message}" for problem in summed_up(problems)]
    unread = [f"  {notice.file}: {notice.message}" for notice in summed_up(notices)]
    print_lines((one_line(line), "") for line in faults or ["No faults found."])
    if unread:
        typer.echo("Not read as entries:")
        print_lines((f"  {one_line(line)}", "") for line in unread)
    if len(faults) + len(unread) < len(problems) + len(notices):
        typer.echo("--json lists every one.")
