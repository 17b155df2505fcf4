"""The questions that are only asked on a terminal. Each can be skipped with Enter."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import typer

from vault_memory import bootstrap
from vault_memory.draft import Draft
from vault_memory.edit import remember
from vault_memory.errors import VaultError
from vault_memory.inbox import review
from vault_memory.interfaces.cli.terminal import ask, print_outcome
from vault_memory.interfaces.text.reports import candidate_line
from vault_memory.language.people import is_given_name, leading_name
from vault_memory.memory import Memory
from vault_memory.model import Answer, Match


def attempt(memory: Memory, operation: Callable[[Draft], str]) -> None:
    """One bad answer does not end the conversation."""
    try:
        print_outcome(memory.write(operation))
    except VaultError as error:
        typer.secho(str(error), fg="yellow")


def _answers(question: str) -> Iterator[tuple[str, str]]:
    """Lines of a name and what it is, as in `Todd, analyst`, `Todd (analyst)` or `PSR means status report`."""
    typer.echo(f"\n{question} One a line; an empty line moves on.")
    for line in iter(lambda: ask(">"), ""):
        name, rest, *_ = *re.split(r"[,=:—]| - | (?:means|stands for|is) | \((?=[^()]*\)$)", line, maxsplit=1), ""
        yield name.strip(), (rest if "(" in rest else rest.removesuffix(")")).strip()


def four_questions(memory: Memory) -> None:
    if me := ask("\nWho are you? (Ana Brik, head of sales at Acme; Enter skips)\n>"):
        attempt(memory, partial(bootstrap.introduce, text=me))
    for name, role in _answers("Who do you work with most? (Todd Marsh, runs the pipeline)"):
        attempt(memory, partial(remember.person, name=name, role=role or None, hot=True))
    for name, about in _answers("What are you working on? (Kestrel, the new optics)"):
        attempt(memory, partial(remember.project, name=name, status="Active", background=about or None, hot=True))
    for name, meaning in _answers("Any shorthand that a newcomer would ask about? (PSR = pipeline status report)"):
        attempt(memory, partial(remember.term, name=name, meaning=meaning or ask(f"What's {name}?"), hot=True))


def offer_to_remember(memory: Memory, answer: Answer) -> None:
    for result in answer.results:
        local = [match for match in result.matches[:5] if match.vault == "local" and match.kind != "note"]
        if result.status == "resolved" or (
            result.status == "ambiguous" and any(match.kind == "term" for match in local)
        ):
            continue
        choices = "".join(f"{number} for {match.name}, " for number, match in enumerate(local, 1))
        reply = ask(f"{result.query}: {choices}{'or ' if choices else ''}type what it means (Enter skips):")
        if reply in [str(number) for number in range(1, len(local) + 1)]:
            attempt(memory, _as_alias(local[int(reply) - 1], result.query))
        elif (stated := leading_name(reply)) and is_given_name(stated.split()[0]):
            attempt(memory, partial(review.accept_person, name=result.query, about=reply, replace=False))
        elif reply:
            attempt(memory, partial(remember.term, name=result.query, meaning=reply))


def _as_alias(match: Match, alias: str) -> Callable[[Draft], str]:
    if match.kind == "term":
        return partial(remember.term, name=match.name, meaning=match.meaning, aliases=[alias])
    return partial(remember.person if match.kind == "person" else remember.project, name=match.name, aliases=[alias])


def review_each(memory: Memory) -> None:
    for candidate in (item.candidate for item in review.waiting(memory.root)):
        typer.echo(f"\n{candidate_line(candidate)[0]}\n  {candidate_line(candidate)[1]}")
        reply = ask("[a]ccept, [e]dit, [d]ismiss, [q]uit, or Enter to leave it:").lower()[:1]
        if reply == "q":
            return
        if reply in ("d", "n"):
            attempt(memory, partial(review.dismiss, identity=candidate.identity))
        elif reply in ("a", "y", "e"):
            needs_meaning = reply == "e" or (candidate.kind != "preference" and not candidate.meaning)
            meaning = ask(f"What's {candidate.name}?") if needs_meaning else None
            attempt(memory, partial(review.accept, identity=candidate.identity, meaning=meaning))
