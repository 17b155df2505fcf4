"""The command that serves the page."""

import threading
from functools import partial
from importlib.util import find_spec
from typing import Annotated

import typer

from vault_memory.errors import VaultError
from vault_memory.interfaces.cli.terminal import JsonOption, TodayOption, VaultOption, day, print_json
from vault_memory.memory import Memory

app = typer.Typer()


@app.command()
def browse(
    name: Annotated[str | None, typer.Argument(show_default=False, help="The entry to open on.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, show_default=False, help="Default: any free one.")] = 0,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
    vault: VaultOption = None,
    as_json: JsonOption = False,
    today: TodayOption = None,
) -> None:
    """See and tend the memory in a local page."""
    if not (find_spec("flask") and find_spec("waitress")):
        raise VaultError('The page needs the web extra. In your clone of vault-memory, run: pip install ".[web]"')
    import webbrowser
    from urllib.parse import urlencode

    from vault_memory.interfaces.web.server import listen

    day(today)  # a bad date is refused now, not at the first view
    memory = Memory.find(vault)
    server, url = listen(memory, partial(day, today), port)
    url += f"go?{urlencode({'name': name})}" if name else ""
    if as_json:
        print_json({"url": url})
    else:
        typer.echo(f"Serving {memory.root} at\n\n    {url}\n\nKeep that address to yourself. Ctrl-C stops it.")
    if not no_open:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()  # a text browser does not return
    server.run()
