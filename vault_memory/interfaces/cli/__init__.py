"""The `vault-memory` command."""

import gc
import io
import sys
from importlib import import_module

import typer

from vault_memory.errors import Conflict, VaultError
from vault_memory.interfaces.cli.terminal import fail

_MODULES = ("lookup", "writing", "noting", "recalling", "starting", "tending", "capturing", "connecting", "browsing")
_QUICK = {"decode": "lookup", "resolve": "lookup", "search": "recalling", "facts": "recalling", "topics": "recalling"}


def build(command: str = "") -> typer.Typer:
    """A look-up does not wait for the other commands to load."""
    app = typer.Typer(
        help="Memory for coding agents that lives in your own Markdown vault.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in [_QUICK[command]] if command in _QUICK else _MODULES:
        app.add_typer(import_module(f"{__name__}.{name}").app)
    return app


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        build("".join(sys.argv[1:2]))(prog_name="vault-memory")
    except Conflict as error:
        fail(str(error), 1)
    except VaultError as error:
        fail(str(error), 2)
    except OSError as error:
        fail(f"{error.filename or 'A file'}: {error.strerror or error}. Check it and try again.", 2)
    finally:
        gc.freeze()  # spares the interpreter a last collection on its way out
