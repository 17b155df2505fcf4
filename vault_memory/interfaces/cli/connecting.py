"""Commands that connect an agent, and those that the agent's client runs."""

import os
import shutil
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import typer

from vault_memory.errors import VaultError, VaultNotFound
from vault_memory.interfaces.cli.capturing import offer_capture
from vault_memory.interfaces.cli.terminal import (
    DryRunOption,
    JsonOption,
    TodayOption,
    VaultOption,
    day,
    print_json,
    print_outcome,
    print_warnings,
)
from vault_memory.memory import Memory
from vault_memory.store.home import user_settings
from vault_memory.store.location import locate, nearest

app = typer.Typer()


@app.command("wake")
def wake_command(vault: VaultOption = None, as_json: JsonOption = False, today: TodayOption = None) -> None:
    """Show what an agent that starts in this folder is told, beyond the CLAUDE.md that it loads."""
    from vault_memory.briefing.wake import wake
    from vault_memory.interfaces.text.waking import wake_text

    memory = Memory.find(vault)
    with memory.reading() as indexes:
        text = wake_text(wake(indexes, os.getcwd(), day(today)), memory.root)
    return print_json({"text": text}) if as_json else typer.echo(text)


@app.command("install")
def install_command(vault: VaultOption = None, dry_run: DryRunOption = False, as_json: JsonOption = False) -> None:
    """Connect Claude Code in this vault or folder: skills, /start, /update, hooks and the MCP server."""
    from vault_memory.interfaces.install import install

    root = _folder(vault)
    outcome, commands = install(root, _program(), with_server=find_spec("mcp") is not None, dry_run=dry_run)
    if as_json:
        return print_json(vars(outcome) | {"commands": commands})
    if outcome.files:
        print_outcome(outcome)
    else:
        print_warnings(outcome.warnings)
        typer.echo(f"Claude Code is connected in {root} already.")
    for plain, name in commands.items():
        if name != f"/{plain}":
            typer.echo(f"You have a /{plain} of your own, so ours is {name}.")
    if not user_settings()["enabled"]:
        print_warnings(["vault-memory is switched off; `vault-memory config enabled true` switches it on"])
    if outcome.applied:
        offer_capture()
        first = f"{commands['update']} --comprehensive" if nearest(root) else commands["start"]
        typer.echo(f"Next: start Claude Code in that folder, and try {first}.")
    return None


@app.command("uninstall")
def uninstall_command(vault: VaultOption = None, dry_run: DryRunOption = False, as_json: JsonOption = False) -> None:
    """Remove what install added. Your memory stays."""
    from vault_memory.interfaces.install import uninstall

    outcome = uninstall(root := _folder(vault), dry_run=dry_run)
    return (
        print_outcome(outcome, as_json) if outcome.files or as_json else typer.echo(f"Nothing is installed in {root}.")
    )


def _folder(vault: str | None) -> str:
    """The vault that we are in, or else this folder, where /start can then make one."""
    try:
        root, scope = locate(vault)
    except VaultNotFound:
        if vault or os.environ.get("VAULT_MEMORY_VAULT"):
            raise
        scope = ""
    return root if scope == "local" else os.path.realpath(".")


def _program() -> str:
    """This command's own path, since the client's PATH may lack it."""
    for folder in (os.path.dirname(sys.argv[0]), sysconfig.get_path("scripts"), None):
        if found := shutil.which("vault-memory", path=folder):
            return Path(os.path.abspath(found)).as_posix()
    raise VaultError("The vault-memory command cannot be found. Install the package with pip, pipx or uv.")


@app.command("mcp")
def mcp_command(vault: VaultOption = None) -> None:
    """Serve the vault to an MCP client, over stdio."""
    if find_spec("mcp") is None:
        raise VaultError("The MCP server needs the mcp extra. Install it as the README says.")
    from vault_memory.interfaces.mcp.server import Server

    Server(vault).run()


@app.command("hook")
def hook_command(vault: VaultOption = None) -> None:
    """Answer one Claude Code hook event, whose JSON is on stdin. Always exits 0."""
    from vault_memory.interfaces.hooks import hook

    hook.main()
