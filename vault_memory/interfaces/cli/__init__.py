"""The `vault-memory` command."""

import gc
import io
import re
import sys
from importlib import import_module
from typing import Annotated

import typer

from vault_memory.errors import Conflict, VaultError
from vault_memory.interfaces.cli.repeats import refusing_repeats
from vault_memory.interfaces.cli.terminal import fail
from vault_memory.interfaces.text.steps import for_terminal
from vault_memory.model import VERSION

_MODULES = (
    "lookup",
    "writing",
    "recalling",
    "starting",
    "configuring",
    "tending",
    "checking",
    "capturing",
    "connecting",
    "sharing",
    "browsing",
)
_QUICK = {"decode": "lookup", "resolve": "lookup", "search": "recalling", "facts": "recalling", "topics": "recalling"}
_QUICK |= {"brief": "recalling", "update": "tending", "status": "tending", "merge-driver": "sharing"}
_QUICK |= dict.fromkeys(("remember", "forget", "rename", "merge", "undo"), "writing")


def build(command: str = "", subcommand: str = "") -> typer.Typer:
    """A look-up or an edit does not wait for the other commands to load."""
    app = typer.Typer(
        help="Memory for coding agents that lives in your own Markdown vault.",
        context_settings={"max_content_width": 110},
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for name in [_QUICK[command]] if command in _QUICK else _MODULES:
        app.add_typer(_narrowed(import_module(f"{__name__}.{name}").app, command, subcommand))
    return refusing_repeats(app)


def _narrowed(app: typer.Typer, command: str, subcommand: str) -> typer.Typer:
    """For `remember term` and its like, an app of that alone: typer takes half a millisecond to set up each command."""
    groups = (group.typer_instance for group in app.registered_groups if group.name == command)
    wanted = [each for group in groups if group for each in group.registered_commands if each.name == subcommand]
    if not wanted:
        return app
    narrow, group = typer.Typer(), typer.Typer()
    group.registered_commands = wanted
    narrow.add_typer(group, name=command)
    return narrow


def _version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"vault-memory {VERSION}")
        raise typer.Exit


def _options(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(build(*sys.argv[1:3])(sys.argv[1:] or ["--help"], prog_name="vault-memory", standalone_mode=False))
    except Conflict as error:
        fail(for_terminal(error), 1)
    except VaultError as error:
        fail(for_terminal(error), 2)
    except typer.Abort:
        fail("Stopped.", 2)
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "vault-memory")
        is_text = re.match(r"-+[\d\s.]", getattr(error, "option_name", ""))
        advice = "Put `--` before text that starts with a dash" if is_text else f"See `{command} --help`"
        fail(f"{error.format_message().rstrip('.')}. {advice}.".replace("?.", "?"), 2)
    except OSError as error:
        fail(f"{error.filename or 'A file'}: {error.strerror or error}. Check it and try again.", 2)
    finally:
        gc.freeze()  # spares the interpreter a last collection on its way out
