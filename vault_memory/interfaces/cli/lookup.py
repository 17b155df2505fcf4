"""Commands that answer."""

import sys
from typing import Annotated

import typer

from vault_memory.interfaces.cli.terminal import JsonOption, VaultOption, is_interactive, print_json, print_lines, warn
from vault_memory.interfaces.text.answers import answer_lines, distinct
from vault_memory.memory import MAX_TEXT, Memory
from vault_memory.model import Answer

app = typer.Typer()
_DASHED_TERMS = {"ignore_unknown_options": True}  # --skip-intro may be a term


@app.command(context_settings=_DASHED_TERMS)
def decode(
    text: Annotated[str, typer.Argument(help="A message, or - for stdin.")],
    vault: VaultOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say what the shorthand in a message means, and what has to be asked."""
    answer = Memory.find(vault).decode(sys.stdin.read(MAX_TEXT + 1) if text == "-" else text)
    _show(answer, as_json, details=False)
    raise typer.Exit(_status(answer))


@app.command(context_settings=_DASHED_TERMS)
def resolve(
    terms: Annotated[list[str], typer.Argument(metavar="TERM...")],
    vault: VaultOption = None,
    as_json: JsonOption = False,
) -> None:
    """Look up terms, people and projects, with all that is known of them."""
    memory = Memory.find(vault)
    answer = memory.resolve(*terms)
    _show(answer, as_json, details=True)
    if is_interactive(as_json) and _status(answer):
        from vault_memory.interfaces.cli.interview import offer_to_remember
        from vault_memory.operations.writer import Writer

        offer_to_remember(Writer(memory), answer)
        answer = memory.resolve(*terms)
    raise typer.Exit(_status(answer))


def _show(answer: Answer, as_json: bool, *, details: bool) -> None:
    warn(answer.warnings)
    if as_json:
        print_json(answer)
    elif not answer.results:
        typer.echo("No shorthand found.")
    else:
        print_lines(line for result in distinct(answer.results) for line in answer_lines(result, details=details))


def _status(answer: Answer) -> int:
    return int(any(result.status != "resolved" for result in answer.results))
