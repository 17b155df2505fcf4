"""Commands for a vault that others have too."""

from pathlib import Path
from typing import Annotated

import typer

from vault_memory.errors import VaultError
from vault_memory.interfaces.cli.terminal import DryRunOption, JsonOption, print_json, print_lines, print_warnings
from vault_memory.language.words import one_line
from vault_memory.memory import Memory
from vault_memory.sharing import attaching
from vault_memory.store import layers

app = typer.Typer()


@app.command()
def attach(
    name: Annotated[str | None, typer.Argument(help="What to call it, as in --to NAME.")] = None,
    folder: Annotated[str | None, typer.Argument(metavar="[DIR]")] = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Look things up in another vault too, such as a team's, from every folder. Alone, list the open vaults."""
    if name is None:
        return _print_layers(as_json)
    if folder is None:
        raise VaultError("Give the vault a name, and then its folder: vault-memory attach team DIR")
    return _print(attaching.attach(name, folder, dry_run=dry_run), as_json)


@app.command()
def detach(name: str, dry_run: DryRunOption = False, as_json: JsonOption = False) -> None:
    """Stop looking things up in an attached vault. Its files stay."""
    _print(attaching.detach(name, dry_run=dry_run), as_json)


def _print(done: attaching.Attachment, as_json: bool) -> None:
    print_warnings(done.warnings)
    return print_json(done) if as_json else typer.echo(one_line(done.summary))


def _print_layers(as_json: bool) -> None:
    print_warnings(warnings := list(layers.moved().values()))
    found = Memory.find().layers
    if as_json:
        return print_json({"vaults": found, "warnings": warnings})
    return print_lines((one_line(f"{layer.name}: {layer.root}"), "") for layer in found)


@app.command("merge-driver", hidden=True)
def merge_driver(
    base: Path, ours: Path, theirs: Path, path: str, marker_size: Annotated[int, typer.Option(min=1, hidden=True)] = 7
) -> None:
    """What git runs to merge a file of the vault. `start`, `install` and `doctor --fix` register it."""
    from vault_memory.sharing.merges import drive
    from vault_memory.store.git.driver import CONFLICTED

    conflicts = drive(base, ours, theirs, path, marker_size)
    raise typer.Exit(1 if conflicts is None else CONFLICTED if conflicts else 0)
