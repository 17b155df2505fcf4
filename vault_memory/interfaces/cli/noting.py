"""`remember note` and `remember fact`."""

from functools import partial
from typing import Annotated

import typer

from vault_memory.interfaces.cli.terminal import DryRunOption, JsonOption, TodayOption, VaultOption, day
from vault_memory.interfaces.cli.writing import Global, remember_app, write
from vault_memory.recall.facts import remember_fact
from vault_memory.recall.notes import KINDS, remember_note

app = typer.Typer()  # its commands are those that it adds to `remember`


@remember_app.command("note")
def note_command(
    text: str,
    topic: Annotated[str | None, typer.Option(help="A project, a person or any area. Default: general.")] = None,
    kind: Annotated[str | None, typer.Option(help=f"{', '.join(KINDS)}, or your own. Default: note.")] = None,
    important: Annotated[bool, typer.Option("--important", help="Show it first when a session starts.")] = False,
    source: Annotated[str | None, typer.Option(help="Where it comes from: a meeting, a file, a URL.")] = None,
    supersedes: Annotated[str | None, typer.Option(metavar="ID", help="The note that it takes the place of.")] = None,
    depends_on: Annotated[str | None, typer.Option(metavar="ID", help="The note that it rests on.")] = None,
    to_global: Global = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """File a dated note, word for word, in memory/notes/."""
    operation = partial(
        remember_note, text=text, today=day(today), topic=topic, kind=kind, important=important, source=source,
        supersedes=supersedes, depends_on=depends_on,
    )  # fmt: skip
    write(vault, operation, dry_run, as_json, today, to_global=to_global)


@remember_app.command("fact")
def fact_command(
    subject: str,
    relation: str,
    object: str,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="The day, month or year it began.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The first day it no longer holds.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="End the relation's earlier fact, and keep it.")] = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Add a fact that holds for a time, such as: Bo works_at Acme."""
    operation = partial(
        remember_fact, subject=subject, relation=relation, object=object, today=day(today), since=since, until=until,
        replace=replace,
    )  # fmt: skip
    write(vault, operation, dry_run, as_json, today)
