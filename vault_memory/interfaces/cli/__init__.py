"""The `vault-memory` command. Each command imports its work when it runs, so that a look-up starts quickly."""

import gc
import io
import sys

import typer

from vault_memory.errors import Conflict, VaultError
from vault_memory.interfaces.cli import lookup
from vault_memory.interfaces.cli.terminal import fail

app = typer.Typer(
    help="Memory for coding agents that lives in your own Markdown vault.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (lookup,):
    app.add_typer(module.app)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="vault-memory")
    except Conflict as error:
        fail(str(error), 1)
    except VaultError as error:
        fail(str(error), 2)
    except OSError as error:
        fail(f"{error.filename or 'A file'}: {error.strerror or error}. Check it and try again.", 2)
    finally:
        gc.freeze()  # spares the interpreter a last collection on its way out
