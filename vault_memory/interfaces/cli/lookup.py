"""Commands that answer."""

import sys
from typing import Annotated

import typer

from vault_memory.interfaces.answers import answer_lines, distinct
from vault_memory.interfaces.cli.terminal import JsonOption, VaultOption, print_json, print_lines, warn
from vault_memory.model import Answer
from vault_memory.vault import MAX_TEXT, Vault

app = typer.Typer()


@app.command()
def decode(
    text: Annotated[str, typer.Argument(help="A message, or - for stdin.")],
    vault: VaultOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say what the shorthand in a message means, and what has to be asked."""
    answer = Vault(vault).decode(sys.stdin.read(MAX_TEXT + 1) if text == "-" else text)
    _show(answer, as_json, details=False)
    raise typer.Exit(_status(answer))


@app.command()
def resolve(
    terms: Annotated[list[str], typer.Argument(metavar="TERM...")],
    vault: VaultOption = None,
    as_json: JsonOption = False,
) -> None:
    """Look up terms, people and projects, with all that is known of them."""
    answer = Vault(vault).resolve(*terms)
    _show(answer, as_json, details=True)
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
