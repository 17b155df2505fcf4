"""Commands that remember, forget and rename."""

from typing import Annotated

import typer

from vault_memory.errors import VaultError
from vault_memory.interfaces.cli.terminal import (
    DryRunOption,
    GlobalOption,
    JsonOption,
    TodayOption,
    ToOption,
    VaultOption,
    day,
    print_outcome,
)
from vault_memory.memory import Memory
from vault_memory.model import GLOBAL, LOCAL, USUAL_NOTE_KINDS, Outcome
from vault_memory.operations.writer import Writer

app = typer.Typer()
remember_app = typer.Typer(help="Remember a term, person, project, preference, context, note or fact.")
app.add_typer(remember_app, name="remember")

Aliases = Annotated[list[str] | None, typer.Option("--alias", help="Another name for it; may be repeated.")]
Hot = Annotated[bool, typer.Option("--hot", help="Put it in the hot cache too.")]
Replace = Annotated[bool, typer.Option("--replace", help="Correct what is remembered, in every tier.")]
Note = Annotated[str | None, typer.Option("--note", help="A bullet to add to the profile.")]
Section = Annotated[str | None, typer.Option("--section", help="The profile's section for --note.")]


def writer(vault: str | None, to: str | None, to_global: bool, dry_run: bool, today: str | None = None) -> Writer:
    return Writer(memory_to(vault, to, to_global), day(today), dry_run)


def memory_to(vault: str | None, to: str | None, to_global: bool) -> Memory:
    """The vault that --to or --global names, else the nearest."""
    if to_global and to not in (None, GLOBAL):
        raise VaultError(f"--global and --to {to} name two vaults. Give one.")
    if to is None and not to_global:
        return Memory.find(vault)
    return Memory.find(vault).layer(GLOBAL if to is None else to)


def _print_written(outcome: Outcome, as_json: bool, to: str | None, to_global: bool) -> None:
    print_outcome(outcome, as_json)
    if outcome.applied and not as_json and (to or to_global) and outcome.vault != LOCAL:
        flag = "--global" if outcome.vault == GLOBAL else f"--to {outcome.vault}"
        typer.echo(f"That is in your {outcome.vault} vault; to take it back: vault-memory undo {flag}")


@remember_app.command("term")
def remember_term(
    term: str,
    meaning: str,
    context: Annotated[str | None, typer.Option(help="Where or how it is used.")] = None,
    aliases: Aliases = None,
    hot: Hot = False,
    replace: Replace = False,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Add a row to the glossary."""
    outcome = writer(vault, to, to_global, dry_run, today).remember_term(
        term, meaning, context=context, aliases=aliases or (), hot=hot, replace=replace
    )
    _print_written(outcome, as_json, to, to_global)


@remember_app.command("person")
def remember_person(
    name: str,
    handle: Annotated[str | None, typer.Option(help="The profile's file name. Default: firstname-lastname.")] = None,
    aliases: Aliases = None,
    role: Annotated[str | None, typer.Option(help="What they do.")] = None,
    affiliation: Annotated[str | None, typer.Option(help="Their organisation.")] = None,
    contact: Annotated[str | None, typer.Option(help="How to reach them.")] = None,
    note: Note = None,
    section: Section = None,
    hot: Hot = False,
    replace: Replace = False,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Create or update a person's profile, and put their nicknames in the glossary."""
    outcome = writer(vault, to, to_global, dry_run, today).remember_person(
        name, handle=handle, aliases=aliases or (), role=role, affiliation=affiliation, contact=contact, note=note,
        section=section, hot=hot, replace=replace,
    )  # fmt: skip
    _print_written(outcome, as_json, to, to_global)


@remember_app.command("project")
def remember_project(
    name: str,
    aliases: Aliases = None,
    status: Annotated[str | None, typer.Option(help="Such as Active, or Shipped 2026-05-12.")] = None,
    background: Annotated[str | None, typer.Option(help="What it is.")] = None,
    note: Note = None,
    section: Section = None,
    hot: Hot = False,
    replace: Replace = False,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Create or update a project's profile, and put its codenames in the glossary."""
    outcome = writer(vault, to, to_global, dry_run, today).remember_project(
        name, aliases=aliases or (), status=status, background=background, note=note, section=section, hot=hot,
        replace=replace,
    )  # fmt: skip
    _print_written(outcome, as_json, to, to_global)


@remember_app.command("preference")
def remember_preference(
    text: str,
    here: Annotated[bool, typer.Option("--here", help="Only for you, and only in this repository.")] = False,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Add to the Preferences in CLAUDE.md."""
    target = writer(vault, to, to_global, dry_run)
    _print_written(target.remember_preference(text, here=here), as_json, to, to_global)


@remember_app.command("context")
def remember_context(
    topic: str,
    text: str,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Add to what holds across your organisation, in memory/context/."""
    _print_written(writer(vault, to, to_global, dry_run).remember_context(topic, text), as_json, to, to_global)


@remember_app.command("note")
def note_command(
    text: str,
    topic: Annotated[str | None, typer.Option(help="A project, a person or any area. Default: general.")] = None,
    kind: Annotated[
        str | None, typer.Option(help=f"{', '.join(USUAL_NOTE_KINDS)}, or your own. Default: note.")
    ] = None,
    important: Annotated[bool, typer.Option("--important", help="Show it first when a session starts.")] = False,
    source: Annotated[str | None, typer.Option(help="Where it comes from: a meeting, a file, a URL.")] = None,
    supersedes: Annotated[str | None, typer.Option(metavar="ID", help="The note that it takes the place of.")] = None,
    depends_on: Annotated[str | None, typer.Option(metavar="ID", help="The note that it rests on.")] = None,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """File a dated note, word for word, in memory/notes/."""
    target = writer(vault, to, to_global, dry_run, today)
    outcome = target.remember_note(
        text, topic=topic, kind=kind, important=important, source=source, supersedes=supersedes, depends_on=depends_on
    )
    _print_written(outcome, as_json, to, to_global)


@remember_app.command("fact")
def fact_command(
    subject: str,
    relation: str,
    object: str,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="The day, month or year it began.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The first day it no longer holds.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="End the relation's earlier fact, and keep it.")] = False,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Add a fact that holds for a time, such as: Bo works_at Acme."""
    target = writer(vault, to, to_global, dry_run, today)
    _print_written(
        target.remember_fact(subject, relation, object, since=since, until=until, replace=replace),
        as_json,
        to,
        to_global,
    )


@app.command("forget")
def forget_command(
    name: str,
    relation: Annotated[str | None, typer.Argument(help="Remove only its fact of this relation.")] = None,
    object: Annotated[str | None, typer.Argument(help="That fact's object, if it has several.")] = None,
    alias: Annotated[str | None, typer.Option(help="Drop only this alias.")] = None,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Remove an entry from every tier, a note by its id, or a fact. A profile moves to .trash/."""
    _print_written(writer(vault, to, to_global, dry_run).forget(name, alias, relation, object), as_json, to, to_global)


@app.command("rename")
def rename_command(
    old: str,
    new: str,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Give an entry a new name. The old one keeps working."""
    _print_written(writer(vault, to, to_global, dry_run).rename(old, new), as_json, to, to_global)


@app.command("merge")
def merge_command(
    source: Annotated[str, typer.Argument(metavar="FROM")],
    into: str,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Make two entries one, with all their names and text."""
    _print_written(writer(vault, to, to_global, dry_run).merge(source, into), as_json, to, to_global)


@app.command()
def undo(
    skip: Annotated[bool, typer.Option("--skip", help="Leave it as it is, to reach the one before.")] = False,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Take back the latest change."""
    print_outcome(writer(vault, to, to_global, dry_run).undo(skip=skip), as_json)
