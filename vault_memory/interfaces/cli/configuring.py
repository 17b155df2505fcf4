"""`config`."""

import json
import os
from typing import Annotated

import typer

from vault_memory.errors import VaultError, VaultNotFound
from vault_memory.interfaces.cli.terminal import (
    DryRunOption,
    GlobalOption,
    JsonOption,
    ToOption,
    VaultOption,
    print_json,
    print_lines,
    print_outcome,
    print_warnings,
)
from vault_memory.interfaces.cli.writing import memory_to, writer
from vault_memory.store.home import USER_SETTINGS, set_user_setting, user_settings
from vault_memory.store.settings import NUMBERS, read_settings

app = typer.Typer()
_TRUTH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@app.command()
def config(
    key: Annotated[str | None, typer.Argument()] = None,
    value: Annotated[str | None, typer.Argument()] = None,
    to: ToOption = None,
    to_global: GlobalOption = False,
    vault: VaultOption = None,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show or change your own settings, and the vault's."""
    key = key and key.replace("-", "_")
    if key and key not in (*USER_SETTINGS, *NUMBERS):
        known = ", ".join([*USER_SETTINGS, *NUMBERS])
        raise VaultError(f"{key} is not a setting of this command. These are: {known}.")
    if key in NUMBERS and key and value is not None:
        return print_outcome(writer(vault, to, to_global, dry_run).set_number(key, value), as_json)
    shown: dict[str, object] = dict(user_settings())
    if key and value is not None:
        shown[key] = parsed = _user_value(key, value)
        if dry_run:
            typer.echo("Dry run: nothing was written.", err=True)
        else:
            set_user_setting(key, parsed)
    elif key not in USER_SETTINGS:
        shown |= _vault_numbers(vault, to, to_global, required=bool(key or vault or to or to_global))
    shown = {key: shown[key]} if key else shown
    return (
        print_json(shown)
        if as_json
        else print_lines((f"{name} = {json.dumps(shown[name], ensure_ascii=False)}", "") for name in shown)
    )


def _vault_numbers(vault: str | None, to: str | None, to_global: bool, *, required: bool) -> dict[str, int]:
    try:
        settings = read_settings(memory_to(vault, to, to_global).root)
    except VaultNotFound:
        if required:
            raise
        return {}
    print_warnings(settings.warnings)
    return {name: getattr(settings, name) for name in NUMBERS}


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
