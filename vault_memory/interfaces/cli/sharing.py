"""Commands for a vault that others have too."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command("merge-driver", hidden=True)
def merge_driver(
    base: Path, ours: Path, theirs: Path, path: str, marker_size: Annotated[int, typer.Option(min=1, hidden=True)] = 7
) -> None:
    """What git runs to merge a file of the vault. `start`, `install` and `doctor --fix` register it."""
    from vault_memory.sharing.merges import drive
    from vault_memory.store.git.driver import CONFLICTED

    conflicts = drive(base, ours, theirs, path, marker_size)
    raise typer.Exit(1 if conflicts is None else CONFLICTED if conflicts else 0)
