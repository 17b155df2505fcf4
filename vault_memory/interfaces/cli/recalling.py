"""Commands that search and list. `search` has a start-up budget, so what only the others need is imported late."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

from vault_memory.interfaces.cli.terminal import (
    JsonOption,
    TodayOption,
    VaultOption,
    day,
    print_json,
    print_lines,
    print_warnings,
    tracked,
)
from vault_memory.interfaces.text.recalled import fact_lines, hit_lines, topic_lines
from vault_memory.memory import Memory
from vault_memory.model import Problem

app = typer.Typer()


def _progress(batches: Sequence[Any], description: str) -> Iterator[Any]:
    if len(batches) > 50:
        typer.echo("The first search by meaning takes a while. Stop it at any time: the next one resumes.", err=True)
    return tracked(batches, description)


@app.command("search")
def search_command(
    query: str,
    mode: Annotated[
        str | None, typer.Option(metavar="hybrid|lexical|semantic", help="Default: hybrid, if it is installed.")
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", help="The most passages to show.")] = 10,
    topic: Annotated[str | None, typer.Option(help="Only the notes of this topic.")] = None,
    kind: Annotated[str | None, typer.Option(help="Only the notes of this kind.")] = None,
    vault: VaultOption = None,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """Find passages in the whole vault. The query may use your shorthand, and dates such as "in March"."""
    from vault_memory.recall.search import search

    found = search(
        Memory.find(vault), query, today=day(today), mode=mode, limit=limit, topic=topic, kind=kind, progress=_progress
    )
    print_warnings(found.warnings)
    print_json(found) if as_json else print_lines(hit_lines(found.hits))


@app.command("brief")
def brief_command(
    name: str,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Only notes and mentions from then on.")] = None,
    vault: VaultOption = None,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """What to know about a person, project or term: facts, open tasks, notes and the latest mentions."""
    from vault_memory.briefing.brief import brief
    from vault_memory.interfaces.text.briefs import brief_lines

    found = brief(Memory.find(vault), name, today=day(today), since=since)
    print_warnings(found.warnings)
    print_json(found) if as_json else print_lines(brief_lines(found))


@app.command("facts")
def facts_command(
    subject: Annotated[str | None, typer.Argument(help="Only facts with this as their subject or object.")] = None,
    as_of: Annotated[str | None, typer.Option(metavar="DATE", help="What held on that day.")] = None,
    history: Annotated[bool, typer.Option("--history", help="What has ever held.")] = False,
    vault: VaultOption = None,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """List the facts that hold now, or held then."""
    from vault_memory.recall.facts import as_day, facts

    problems: list[Problem] = []
    when = as_day(as_of, day(today)) if as_of else day(today)
    found = facts(Memory.find(vault), subject, as_of=when, history=history, problems=problems)
    print_warnings(warnings := [f"{problem.file}:{problem.line}: {problem.message}" for problem in problems])
    print_json({"facts": found, "warnings": warnings}) if as_json else print_lines(
        fact_lines(found, None if history else when)
    )


@app.command("topics")
def topics_command(vault: VaultOption = None, as_json: JsonOption = False) -> None:
    """List the topics of your notes, with their kinds and counts, and the topics they connect to."""
    from vault_memory.recall.topics import connected_topics

    found = connected_topics(Memory.find(vault))
    print_json({"topics": found}) if as_json else print_lines(topic_lines(found))
