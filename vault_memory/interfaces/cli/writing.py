"""Commands that remember, forget and rename."""

import shlex
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from vault_memory.draft import Draft
from vault_memory.edit import remember
from vault_memory.edit.rename import merge, rename
from vault_memory.interfaces.cli.terminal import DryRunOption, JsonOption, TodayOption, VaultOption, day, print_outcome
from vault_memory.memory import Memory
from vault_memory.recall.facts import remember_fact
from vault_memory.recall.forgetting import forget
from vault_memory.recall.notes import KINDS, remember_note
from vault_memory.recall.standing import prepare

app = typer.Typer()
remember_app = typer.Typer(help="Remember a term, person, project, preference, context, note or fact.")
app.add_typer(remember_app, name="remember")

Aliases = Annotated[list[str] | None, typer.Option("--alias", help="Another name for it; may be repeated.")]
Hot = Annotated[bool, typer.Option("--hot", help="Put it in the hot cache too.")]
Replace = Annotated[bool, typer.Option("--replace", help="Correct what is remembered, in every tier.")]
Note = Annotated[str | None, typer.Option("--note", help="A bullet to add to the profile.")]
Section = Annotated[str | None, typer.Option("--section", help="The profile's section for --note.")]
Global = Annotated[bool, typer.Option("--global", help="Write to your global vault.")]


def write(
    vault: str | None,
    operation: Callable[[Draft], str],
    dry_run: bool,
    as_json: bool,
    today: str | None = None,
    *,
    to_global: bool = False,
) -> Memory:
    memory = Memory.global_one() if to_global else Memory.find(vault)
    print_outcome(memory.write(operation, dry_run=dry_run, today=day(today)), as_json)
    if to_global and not (as_json or dry_run):
        typer.echo(
            f"That is in your global vault; to take it back: vault-memory undo --vault {shlex.quote(memory.root)}"
        )
    return memory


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
    operation = partial(
        remember.term, name=term, meaning=meaning, context=context, aliases=aliases or (), hot=hot, replace=replace
    )
    write(vault, operation, dry_run, as_json, today)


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
    operation = partial(
        remember.person, name=name, handle=handle, aliases=aliases or (), role=role, affiliation=affiliation,
        contact=contact, note=note, section=section, hot=hot, replace=replace,
    )  # fmt: skip
    write(vault, operation, dry_run, as_json, today)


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
    operation = partial(
        remember.project, name=name, aliases=aliases or (), status=status, background=background, note=note,
        section=section, hot=hot, replace=replace,
    )  # fmt: skip
    write(vault, operation, dry_run, as_json, today)


@remember_app.command("preference")
def remember_preference(
    text: str,
    to_global: Global = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Add to the Preferences in CLAUDE.md."""
    write(vault, partial(remember.preference, text=text), dry_run, as_json, to_global=to_global)


@remember_app.command("context")
def remember_context(
    topic: str, text: str, vault: VaultOption = None, dry_run: DryRunOption = False, as_json: JsonOption = False
) -> None:
    """Add to what holds across your organisation, in memory/context/."""
    write(vault, partial(remember.context, topic=topic, text=text), dry_run, as_json)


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
    memory = write(vault, operation, dry_run, as_json, today, to_global=to_global)
    if not dry_run:
        prepare(memory.root)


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
    write(vault, partial(forget, name=name, alias=alias, relation=relation, object=object), dry_run, as_json)


@app.command("rename")
def rename_command(
    old: str, new: str, vault: VaultOption = None, dry_run: DryRunOption = False, as_json: JsonOption = False
) -> None:
    """Give an entry a new name. The old one keeps working."""
    write(vault, partial(rename, old=old, new=new), dry_run, as_json)


@app.command("merge")
def merge_command(
    source: Annotated[str, typer.Argument(metavar="FROM")],
    into: str,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Make two entries one, with all their names and text."""
    write(vault, partial(merge, source=source, into=into), dry_run, as_json)


@app.command()
def undo(vault: VaultOption = None, dry_run: DryRunOption = False, as_json: JsonOption = False) -> None:
    """Take back the latest change."""
    print_outcome(Memory.find(vault).undo(dry_run=dry_run), as_json)
