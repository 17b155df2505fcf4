"""Commands that set things up."""

import json
import os
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from vault_memory import bootstrap, review
from vault_memory.discover import discover, presentable
from vault_memory.draft import Draft
from vault_memory.errors import VaultError, VaultNotFound
from vault_memory.interfaces.cli import interview
from vault_memory.interfaces.cli.capturing import offer_capture
from vault_memory.interfaces.cli.terminal import (
    DryRunOption,
    JsonOption,
    VaultOption,
    is_interactive,
    print_json,
    print_lines,
    print_outcome,
    print_warnings,
    tracked,
    warn,
)
from vault_memory.interfaces.reports import candidate_lines
from vault_memory.markdown.inbox import Candidate
from vault_memory.memory import Memory
from vault_memory.model import Outcome, Problem
from vault_memory.store import files
from vault_memory.store.home import USER_SETTINGS, set_user_setting, user_settings
from vault_memory.store.settings import CONFIG, NUMBERS, read_settings, with_setting

app = typer.Typer()
_TRUTH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@app.command()
def start(
    folder: Annotated[str | None, typer.Argument(metavar="[DIR]", help="Default: here.")] = None,
    sources: Annotated[
        list[str] | None,
        typer.Option("--from", metavar="PATH", help="Notes or a task list to find shorthand in; - for stdin."),
    ] = None,
    make_global: Annotated[bool, typer.Option("--global", help="Make this your global vault.")] = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Start a vault, or adopt a folder by only adding to it."""
    root = os.path.realpath(os.path.expanduser(folder or vault or "."))
    if os.path.exists(root) and not os.path.isdir(root):
        raise VaultError(f"{folder or vault} is a file. Give a folder to start the vault in.")
    memory, problems = Memory(root), list[Problem]()
    found, proposed, created = _discover(memory, sources or [], problems), list[Candidate](), list[str]()

    def operation(draft: Draft) -> str:
        bootstrap.scaffold(draft)
        proposed[:] = review.propose(draft, found)
        created[:] = [*draft.new_files(), *(f"{name}/" for name in draft.folders)]
        return f"Started a vault in {root}" if CONFIG in created else f"Added to the vault in {root}"

    outcome = memory.write(operation, dry_run=dry_run)
    if make_global and not dry_run:
        set_user_setting("global_vault", root)
    warn(problems)
    if as_json:
        return print_json(vars(outcome) | {"created": created, "candidates": proposed})
    _print_start(outcome, proposed, scanned=bool(sources), is_global=make_global and not dry_run)
    if CONFIG in created and is_interactive() and not dry_run:
        interview.four_questions(memory)
        offer_capture()
    if CONFIG in created and not dry_run:
        typer.echo("\nNext: `vault-memory install` connects your agent, and `vault-memory remember` adds to memory.")
    return None


def _discover(memory: Memory, sources: list[str], problems: list[Problem]) -> list[Candidate]:
    paths = bootstrap.files_under([source for source in sources if source != "-"])

    def texts(draft: Draft) -> Iterator[tuple[str, str]]:
        yield from bootstrap.read_texts(tracked(paths, "Reading"), draft, problems)
        if "-" in sources:
            if len(text := sys.stdin.read(files.MAX_BYTES + 1)) > files.MAX_BYTES:
                raise VaultError(
                    f"stdin is over the limit of {files.MAX_BYTES // 1_000_000} MB. Hand it over in parts."
                )
            yield "stdin", text

    if not sources:
        return []
    with memory.inspecting() as draft, memory.reading() as indexes:
        return presentable(review.only_new(draft, discover(texts(draft), indexes)))


def _print_start(outcome: Outcome, proposed: list[Candidate], *, scanned: bool, is_global: bool) -> None:
    if outcome.files:
        print_outcome(outcome)
    else:
        typer.echo("The vault is set up already.")
    if is_global:
        typer.echo("It is your global vault now.")
    if proposed:
        print_lines([("Waiting in the inbox for `vault-memory review`:", ""), *candidate_lines(proposed)])
    elif scanned:
        typer.echo("No new shorthand found.")


@app.command()
def config(
    key: Annotated[str | None, typer.Argument()] = None,
    value: Annotated[str | None, typer.Argument()] = None,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show or change your own settings, and the vault's."""
    key = key and key.replace("-", "_")
    if key and key not in (*USER_SETTINGS, *NUMBERS):
        raise VaultError(f"{key} is not a setting. These are: {', '.join([*USER_SETTINGS, *NUMBERS])}.")
    if key in NUMBERS and key and value is not None:
        outcome = Memory.find(vault).write(lambda draft: _set_number(draft, key, value), dry_run=dry_run)
        return print_outcome(outcome, as_json)
    shown: dict[str, object] = dict(user_settings())
    if key and value is not None:
        shown[key] = parsed = _user_value(key, value)
        if not dry_run:
            set_user_setting(key, parsed)
    elif key not in USER_SETTINGS:
        shown |= _vault_numbers(vault, required=bool(key or vault))
    shown = {key: shown[key]} if key else shown
    return (
        print_json(shown)
        if as_json
        else print_lines((f"{name} = {json.dumps(shown[name], ensure_ascii=False)}", "") for name in shown)
    )


def _vault_numbers(vault: str | None, *, required: bool) -> dict[str, int]:
    try:
        settings = read_settings(Memory.find(vault).root)
    except VaultNotFound:
        if required:
            raise
        return {}
    print_warnings(settings.warnings)
    return {name: getattr(settings, name) for name in NUMBERS}


def _set_number(draft: Draft, key: str, value: str) -> str:
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise VaultError(f"{key} takes a whole number, not “{value}”.")
    draft.put(CONFIG, with_setting(draft.page(CONFIG).text, key, int(value)))
    return f"Set {key} to {value}"


def _user_value(key: str, value: str) -> bool | str:
    if isinstance(USER_SETTINGS[key], bool):
        if value.lower() not in _TRUTH:
            raise VaultError(f"{key} takes true or false, not “{value}”.")
        return _TRUTH[value.lower()]
    if os.path.isdir(path := os.path.expanduser(value)):
        return os.path.realpath(path)
    if key == "global_vault" and value:
        raise VaultError(f"{value} is not a folder. Make a global vault with: vault-memory start DIR --global")
    return value
