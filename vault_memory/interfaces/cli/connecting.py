"""Commands that connect an agent, and those that the agent's client runs."""

import os
from enum import StrEnum
from importlib.util import find_spec
from typing import Annotated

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
    print_lines,
    print_outcome,
    print_warnings,
)
from vault_memory.interfaces.hooks.adapters import ADAPTERS
from vault_memory.memory import Memory
from vault_memory.store.git.checkouts import checkout_of
from vault_memory.store.home import user_settings
from vault_memory.store.location import is_within, locate, nearest
from vault_memory.store.shipped import program

app = typer.Typer()
Name = StrEnum("Name", list(ADAPTERS))  # type: ignore[misc]
ClientsOption = Annotated[list[Name] | None, typer.Option("--client", help="A client. Give it again for another.")]
UserOption = Annotated[bool, typer.Option("--user", help="For all your projects, in your own settings.")]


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
def install_command(
    clients: ClientsOption = None,
    user: UserOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Connect Claude Code, or other clients, in this vault or folder: skills, hooks and the MCP server."""
    from vault_memory.interfaces.install import install, titles, unconnected, where
    from vault_memory.interfaces.install.clients import CLIENTS
    from vault_memory.sharing import merges

    root, names = _root(vault, user), list(dict.fromkeys(map(str, clients or ()))) or ["claude"]
    outcome, commands = install(root, program(), names, with_server=find_spec("mcp") is not None, dry_run=dry_run)
    others = [name for name in unconnected(root) if name not in names]
    driver = merges.register(found, dry_run=dry_run) if root and (found := nearest(root)) else ""
    if as_json:
        more = {"commands": commands, "clients": names, "others": others, "merge_driver": driver}
        return print_json(vars(outcome) | more)
    if outcome.files:
        print_outcome(outcome)
    else:
        print_warnings(outcome.warnings)
        typer.echo(f"{titles(names)} {'is' if len(names) == 1 else 'are'} connected {where(root)} already.")
    print_lines([(driver, "")] if driver else [])
    for plain, name in commands.items():
        if name != f"/{plain}":
            typer.echo(f"You have a /{plain} of your own, so ours is {name}.")
    if not user_settings()["enabled"]:
        print_warnings(["vault-memory is switched off; `vault-memory config enabled true` switches it on"])
    if others:
        options = "".join(f" --client {name}" for name in others) + (" --user" if user else "")
        typer.echo(f"Also on this machine: {titles(others)}. To connect: `vault-memory install{options}`.")
    if outcome.applied:
        print_lines((CLIENTS[name].advice, "") for name in names if CLIENTS[name].advice)
        offer_capture()
        typer.echo(_next_step(root, names, commands))
    return None


def _next_step(root: str | None, names: list[str], commands: dict[str, str]) -> str:
    if "claude" not in names:
        return "Next: `vault-memory doctor` says whether the connection works."
    if not root:
        return f"Next: start Claude Code in any project, and try {commands['start']} if you have no vault yet."
    first = f"{commands['update']} --comprehensive" if nearest(root) else commands["start"]
    return f"Next: start Claude Code in that folder, and try {first}."


@app.command("uninstall")
def uninstall_command(
    clients: ClientsOption = None,
    user: UserOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Remove what install added, for every client unless you name some. Your memory stays."""
    from vault_memory.interfaces.install import uninstall, where
    from vault_memory.sharing import merges

    outcome = uninstall(root := _root(vault, user), list(map(str, clients or ())), dry_run=dry_run)
    driver = merges.unregister(root, dry_run=dry_run) if root and not clients else ""
    if as_json:
        return print_json(vars(outcome) | {"merge_driver": driver})
    if outcome.files:
        print_outcome(outcome)
    if driver or not outcome.files:
        typer.echo(driver or f"Nothing is installed {where(root)}.")
    return None


def _root(vault: str | None, user: bool) -> str | None:
    if user and vault:
        raise VaultError("--user serves every folder, each from its own vault or the global one. Leave out --vault.")
    return None if user else folder_to_connect(vault)


def folder_to_connect(vault: str | None) -> str:
    """The vault that we are in, or else this folder, where /start can then make one."""
    try:
        root, scope = locate(vault)
    except VaultNotFound:
        if vault or os.environ.get("VAULT_MEMORY_VAULT"):
            raise
        scope = ""
    if scope != "local":
        return os.path.realpath(".")
    checkout = None if vault or os.environ.get("VAULT_MEMORY_VAULT") else checkout_of(".")
    is_borrowed = checkout and checkout.main and not is_within(root, checkout.top)  # a client reads a worktree's own
    return checkout.top if checkout and is_borrowed else root


@app.command("mcp")
def mcp_command(vault: VaultOption = None, folder: Annotated[str, typer.Option(hidden=True)] = "") -> None:
    """Serve the vault to an MCP client, over stdio."""
    if find_spec("mcp") is None:
        raise VaultError("The MCP server needs the mcp extra. Install it as the README says.")
    from vault_memory.interfaces.mcp.server import Server

    if os.path.isdir(folder):  # where the agent works, from a client that starts its servers elsewhere
        os.chdir(folder)
    Server(vault).run()


@app.command("hook")
def hook_command(
    client: Annotated[Name | None, typer.Option(help="The client that sends it. Default: Claude Code.")] = None,
    vault: VaultOption = None,
) -> None:
    """Answer one hook event, whose JSON is on stdin. Always exits 0."""
    from vault_memory.interfaces.hooks import hook

    hook.main()
