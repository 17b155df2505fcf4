"""The options that commands share, and how they print."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Annotated, NoReturn, TypeVar

import typer

from vault_memory.errors import VaultError
from vault_memory.interfaces.text.answers import outcome_line, warning_lines
from vault_memory.language.words import one_line
from vault_memory.model import Outcome

VaultOption = Annotated[str | None, typer.Option("--vault", metavar="DIR", help="The vault. Default: the nearest one.")]
ToOption = Annotated[
    str | None, typer.Option("--to", metavar="NAME", help="Write to this vault: local, global or an attached one.")
]
GlobalOption = Annotated[bool, typer.Option("--global", help="Write to your global vault.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Show the change as a diff, and write nothing.")]
TodayOption = Annotated[str | None, typer.Option("--today", metavar="YYYY-MM-DD", help="Act as if it were this day.")]
T = TypeVar("T")


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, default=vars, ensure_ascii=False))


def print_lines(lines: Iterable[tuple[str, str]]) -> None:
    for line, aside in lines:
        text = typer.style(line, fg="yellow") if line.startswith("? ") else line
        typer.echo(text + (typer.style(f"  ({aside})", dim=True) if aside else ""))


def warn(warnings: list[str]) -> None:
    for line in warning_lines(warnings):
        typer.secho(line, fg="yellow", err=True)


def fail(message: str, status: int) -> NoReturn:
    if "--json" in sys.argv:
        print_json({"question" if status == 1 else "error": message})
    typer.secho(one_line(message), fg="yellow" if status == 1 else "red", err=True)
    sys.exit(status)


def day(value: str | None) -> date:
    try:
        found = date.fromisoformat(value) if value else date.today()
    except ValueError:
        found = date.min
    if not 1900 < found.year < 9000:
        raise VaultError(f"{value} is not a date. Write it as YYYY-MM-DD.")
    return found


def is_interactive(as_json: bool = False) -> bool:
    return not as_json and sys.stdin is not None and sys.stdin.isatty()


def ask(question: str) -> str:
    """An answer that may be empty."""
    return str(typer.prompt(question, default="", show_default=False, prompt_suffix=" ")).strip()


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        typer.secho(f"warning: {one_line(warning)}", fg="yellow", err=True)


def print_outcome(outcome: Outcome, as_json: bool = False) -> None:
    print_warnings(outcome.warnings)
    if as_json:
        return print_json(outcome)
    for line in outcome.diff.splitlines() if not outcome.applied else ():
        shown = "".join(char for char in line if char.isprintable() or char == "\t")
        typer.secho(shown, fg={"+": "green", "-": "red", "@": "cyan"}.get(line[:1]))
    return print_lines([outcome_line(outcome)])


def tracked(items: Sequence[T], description: str) -> Iterator[T]:
    """Show progress on stderr, if that is a terminal and the work looks long."""
    with typer.progressbar(
        items, label=description, file=sys.stderr, hidden=len(items) < 50 or not sys.stderr.isatty()
    ) as bar:
        yield from bar
