"""The questions that are only asked on a terminal. Each can be skipped with Enter."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import typer

from vault_memory.errors import VaultError
from vault_memory.inbox.accept import ENTRY_KINDS
from vault_memory.interfaces.cli.terminal import ask, print_outcome
from vault_memory.interfaces.text.reports import candidate_line
from vault_memory.interfaces.text.steps import for_terminal
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.model import Answer, Match, Outcome, Result
from vault_memory.operations import reports, starting
from vault_memory.operations.writer import Writer

_AFTER_THE_NAME = re.compile(r"[,=:—]| - | (?:means|stands for|is) | \((?=[^()]*\)$)")
_MOST_CHOICES = 5


def attempt(operation: Callable[[], Outcome]) -> None:
    """One bad answer does not end the conversation."""
    try:
        print_outcome(operation())
    except VaultError as error:
        typer.secho(for_terminal(error), fg="yellow")


def _answers(question: str) -> Iterator[tuple[str, str]]:
    """Lines of a name and what it is, as in `Todd, analyst`, `Todd (analyst)` or `PSR means status report`."""
    typer.echo(f"\n{question} One a line; an empty line moves on.")
    for line in iter(lambda: ask(">"), ""):
        name, *rest = _AFTER_THE_NAME.split(line, maxsplit=1)
        about = "".join(rest).strip()
        yield name.strip(), about if "(" in about else about.removesuffix(")").strip()


def first_questions(to: Writer, *, has_entries: bool) -> None:
    """A vault that has entries has answered all but the first."""
    if me := ask("\nWho are you? (Ana Brik, head of sales at Acme; Enter skips)\n>"):
        attempt(partial(starting.introduce, to, me))
    if has_entries:
        return
    for name, role in _answers("Who do you work with most? (Todd Marsh, runs the pipeline)"):
        attempt(partial(to.remember_person, name, role=role or None, hot=True))
    for name, about in _answers("What are you working on? (Kestrel, the new optics)"):
        attempt(partial(to.remember_project, name, status="Active", background=about or None, hot=True))
    for name, meaning in _answers("Any shorthand that a newcomer would ask about? (PSR = pipeline status report)"):
        attempt(partial(to.remember_term, name, meaning or ask(f"What's {name}?"), hot=True))


def offer_to_remember(to: Writer, answer: Answer) -> None:
    for result in answer.results:
        local = [match for match in result.matches[:_MOST_CHOICES] if match.vault == "local" and match.kind != "note"]
        has_two_meanings = result.status == "ambiguous" and any(match.kind == "term" for match in local)
        if result.status != "resolved" and not has_two_meanings:
            _ask_about(to, result, local)


def _ask_about(to: Writer, result: Result, matches: list[Match]) -> None:
    numbered = {str(number): match for number, match in enumerate(matches, 1)}
    choices = "".join(f"{number} for {match.name}, " for number, match in numbered.items())
    reply = ask(f"{result.query}: {choices}{'or ' if choices else ''}type what it means (Enter skips):")
    if reply in numbered:
        attempt(partial(to.add_alias, numbered[reply].name, result.query))
    elif reply:
        attempt(partial(to.remember_answer, result.query, reply))


def review_each(to: Writer) -> None:
    for candidate in reports.waiting(to.memory):
        line, evidence = candidate_line(candidate)
        typer.echo(f"\n{line}\n  {evidence}")
        reply = ask("[a]ccept, [e]dit, other [k]ind, a[l]ias, [d]ismiss, [q]uit, or Enter to leave it:").lower()
        if reply.startswith("q"):
            return
        if operation := _decision(to, candidate, "l" if reply == "alias" else reply[:1]):
            attempt(operation)


def _decision(to: Writer, candidate: Candidate, key: str) -> Callable[[], Outcome] | None:
    accept = partial(to.accept, candidate.identity)
    if key in ("d", "n"):
        return partial(to.dismiss, candidate.identity)
    if key == "l":
        entry = ask(f"{candidate.name} is another name for:")
        return partial(accept, alias_of=entry) if entry else None
    if key not in ("a", "y", "e", "k"):
        return None
    kind = None
    if key == "k":
        kind = ask(f"Which kind: {', '.join(ENTRY_KINDS)}?").lower() or None
    needs_meaning = key == "e" or (candidate.kind != "preference" and not candidate.meaning)
    return partial(accept, kind=kind, meaning=ask(f"What's {candidate.name}?") if needs_meaning else None)
