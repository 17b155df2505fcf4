"""Commands that remember, forget and rename."""

import shlex
from typing import Annotated

import typer

from vault_memory.interfaces.cli.terminal import DryRunOption, JsonOption, TodayOption, VaultOption, day, print_outcome
from vault_memory.memory import Memory
from vault_memory.operations.writer import Writer
from vault_memory.recall.notes import KINDS

app = typer.Typer()
remember_app = typer.Typer(help="Remember a term, person, project, preference, context, note or fact.")
app.add_typer(remember_app, name="remember")

Aliases = Annotated[list[str] | None, typer.Option("--alias", help="Another name for it; may be repeated.")]
Hot = Annotated[bool, typer.Option("--hot", help="Put it in the hot cache too.")]
Replace = Annotated[bool, typer.Option("--replace", help="Correct what is remembered, in every tier.")]
Note = Annotated[str | None, typer.Option("--note", help="A bullet to add to the profile.")]
Section = Annotated[str | None, typer.Option("--section", help="The profile's section for --note.")]
Global = Annotated[bool, typer.Option("--global", help="Write to your global vault.")]


def writer(vault: str | None, dry_run: bool, today: str | None = None, *, to_global: bool = False) -> Writer:
    return Writer(Memory.global_one() if to_global else Memory.find(vault), day(today), dry_run)


def _say_how_to_undo_globally(to: Writer) -> None:
    command = f"vault-memory undo --vault {shlex.quote(to.memory.root)}"
    typer.echo(f"That is in your global vault; to take it back: {command}")


@remember_app.command("term")
def remember_term(
    term: str,
    meaning: str,
    context: Annotated[str | None, typer.Option(help="Where or how it is used.")] = None,
    aliases: Aliases = None,
    hot: Hot = False,
    replace: Replace = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Add a row to the glossary."""
    outcome = writer(vault, dry_run, today).remember_term(
        term, meaning, context=context, aliases=aliases or (), hot=hot, replace=replace
    )
    print_outcome(outcome, as_json)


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
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Create or update a person's profile, and put their nicknames in the glossary."""
    outcome = writer(vault, dry_run, today).remember_person(
        name, handle=handle, aliases=aliases or (), role=role, affiliation=affiliation, contact=contact, note=note,
        section=section, hot=hot, replace=replace,
    )  # fmt: skip
    print_outcome(outcome, as_json)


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
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Create or update a project's profile, and put its codenames in the glossary."""
    outcome = writer(vault, dry_run, today).remember_project(
        name, aliases=aliases or (), status=status, background=background, note=note, section=section, hot=hot,
        replace=replace,
    )  # fmt: skip
    print_outcome(outcome, as_json)


@remember_app.command("preference")
def remember_preference(
    text: str,
    to_global: Global = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Add to the Preferences in CLAUDE.md."""
    to = writer(vault, dry_run, to_global=to_global)
    print_outcome(to.remember_preference(text), as_json)
    if to_global and not (as_json or dry_run):
        _say_how_to_undo_globally(to)


@remember_app.command("context")
def remember_context(
    topic: str, text: str, vault: VaultOption = None, dry_run: DryRunOption = False, as_json: JsonOption = False
) -> None:
    """Add to what holds across your organisation, in memory/context/."""
    print_outcome(writer(vault, dry_run).remember_context(topic, text), as_json)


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
    to = writer(vault, dry_run, today, to_global=to_global)
    outcome = to.remember_note(
        text, topic=topic, kind=kind, important=important, source=source, supersedes=supersedes, depends_on=depends_on
    )
    print_outcome(outcome, as_json)
    if to_global and not (as_json or dry_run):
        _say_how_to_undo_globally(to)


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
    to = writer(vault, dry_run, today)
    print_outcome(to.remember_fact(subject, relation, object, since=since, until=until, replace=replace), as_json)


@app.command("forget")
def forget_command(
    name: str,
    relation: Annotated[str | None, typer.Argument(help="Remove only its fact of this relation.")] = None,
    object: Annotated[str | None, typer.Argument(help="That fact's object, if it has several.")] = None,
    alias: Annotated[str | None, typer.Option(help="Drop only this alias.")] = None,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Remove an entry from every tier, a note by its id, or a fact. A profile moves to .trash/."""
    print_outcome(writer(vault, dry_run).forget(name, alias, relation, object), as_json)


@app.command("rename")
def rename_command(
    old: str, new: str, vault: VaultOption = None, dry_run: DryRunOption = False, as_json: JsonOption = False
) -> None:
    """Give an entry a new name. The old one keeps working."""
    print_outcome(writer(vault, dry_run).rename(old, new), as_json)


@app.command("merge")
def merge_command(
    source: Annotated[str, typer.Argument(metavar="FROM")],
    into: str,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Make two entries one, with all their names and text."""
    print_outcome(writer(vault, dry_run).merge(source, into), as_json)


@app.command()
def undo(vault: VaultOption = None, dry_run: DryRunOption = False, as_json: JsonOption = False) -> None:
    """Take back the latest change."""
    print_outcome(writer(vault, dry_run).undo(), as_json)
