"""The options that commands share, and how they print."""

import json
import sys
from collections.abc import Iterable
from typing import Annotated, NoReturn

import typer

from vault_memory.interfaces.answers import warning_lines
from vault_memory.language.words import one_line
from vault_memory.model import Problem

VaultOption = Annotated[str | None, typer.Option("--vault", metavar="DIR", help="The vault. Default: the nearest one.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, default=vars, ensure_ascii=False))


def print_lines(lines: Iterable[tuple[str, str]]) -> None:
    for line, aside in lines:
        text = typer.style(line, fg="yellow") if line.startswith("? ") else line
        typer.echo(text + (typer.style(f"  ({aside})", dim=True) if aside else ""))


def warn(problems: list[Problem]) -> None:
    for line in warning_lines(problems):
        typer.secho(line, fg="yellow", err=True)


def fail(message: str, status: int) -> NoReturn:
    if "--json" in sys.argv:
        print_json({"question" if status == 1 else "error": message})
    typer.secho(one_line(message), fg="yellow" if status == 1 else "red", err=True)
    sys.exit(status)
