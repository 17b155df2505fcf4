"""All that the release offered is still there. More may come; nothing may go, or come to be required."""

import asyncio
import inspect
import json
from datetime import date

import pytest
from mcp import Client
from typer.main import get_command
from werkzeug.exceptions import HTTPException

import vault_memory
from tests.release.conftest import RELEASE
from vault_memory.interfaces.cli import build
from vault_memory.interfaces.mcp.server import Server
from vault_memory.interfaces.web.server import create_app

OFFERED = json.loads((RELEASE / "offered.json").read_text(encoding="utf-8"))
NOTES = {
    "daily_notes/2027-03-01.md": "The WQL (wharf queue list) is late. Ask Vo for the WQL, and a berth.\n",
    "memory/context/ships.md": "| Term | Meaning |\n|---|---|\n| berth | a bunk |\n| PSR | port side rail |\n",
}


def commands(group, path=()):
    """Each command's ways to take input, by its words. An argument is known by its place."""
    arguments = [given for given in group.params if given.param_type_name == "argument"]
    inputs = {f"argument {at}": given for at, given in enumerate(arguments, 1)}
    for given in group.params:
        if given.param_type_name == "option":
            inputs |= dict.fromkeys([*given.opts, *given.secondary_opts], given)
    takes = []
    for name, given in inputs.items():
        takes += [name, *(f"{name} {choice}" for choice in getattr(given.type, "choices", ()))]
        if given.multiple or given.nargs < 0:
            takes.append(f"{name} repeated")
    found = {" ".join(path): {"takes": takes, "needs": [name for name, given in inputs.items() if given.required]}}
    for name, command in getattr(group, "commands", {}).items():
        found |= commands(command, (*path, name))
    return found


def tools(vault):
    """Each MCP tool's arguments, with their types and choices."""

    async def listed():
        async with Client(Server(str(vault.path))) as client:
            return (await client.list_tools()).tools

    found = {}
    for tool in asyncio.run(listed()):
        takes = []
        for name, schema in tool.input_schema["properties"].items():
            for form in schema.get("anyOf", [schema]):
                takes += [f"{name}: {form['type']}", *(f"{name} = {choice}" for choice in form.get("enum", ()))]
        found[tool.name] = {"takes": takes, "needs": tool.input_schema.get("required", [])}
    return found


def methods():
    """The parameters of each method of `Vault`. One that can be given by place is also known by its place."""
    found = {}
    for name, method in inspect.getmembers(vault_memory.Vault, inspect.isfunction):
        given = list(inspect.signature(method).parameters.values())[1:]
        takes = [one.name for one in given]
        takes += [f"{one.name} at {at}" for at, one in enumerate(given, 1) if one.kind != one.KEYWORD_ONLY]
        found[name] = {"takes": takes, "needs": [one.name for one in given if one.default is one.empty]}
    return found


def fields(value, path=""):
    """The path of every field in a JSON value, as in `.results[].query`. Details are named by the user."""
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{path}[]")}
    if not isinstance(value, dict) or path.endswith(".details"):
        return set()
    return {field for name, item in value.items() for field in (f"{path}.{name}", *fields(item, f"{path}.{name}"))}


def breaks(released, today):
    """What a caller of the release would trip over."""
    found = [f"{name} is gone" for name in released if name not in today]
    for name in released.keys() & today.keys():
        old, new = released[name], today[name]
        found += [f"{name} no longer takes {given}" for given in old["takes"] if given not in new["takes"]]
        found += [f"{name} now needs {given}" for given in new["needs"] if given not in old["needs"]]
    return found


def test_a_loss_is_noticed_and_a_gain_is_not():
    released = {"pin": {"takes": ["--deep", "--json"], "needs": []}, "undo": {"takes": [], "needs": []}}
    today = {"pin": {"takes": ["--json", "--to"], "needs": ["--to"]}, "brief": {"takes": [], "needs": []}}
    assert breaks(released, today) == ["undo is gone", "pin no longer takes --deep", "pin now needs --to"]


def test_commands_and_flags():
    assert breaks(OFFERED["commands"], commands(get_command(build()))) == []


def test_mcp_tools_and_arguments(vault):
    assert breaks(OFFERED["tools"], tools(vault)) == []


def test_the_python_api():
    assert breaks(OFFERED["methods"], methods()) == []
    assert set(OFFERED["names"]) <= set(vault_memory.__all__)
    for name, attributes in OFFERED["names"].items():
        assert set(attributes) <= set(inspect.get_annotations(getattr(vault_memory, name))), name
    assert issubclass(vault_memory.Conflict, vault_memory.VaultError)
    assert issubclass(vault_memory.VaultNotFound, vault_memory.VaultError)


def test_the_routes_of_the_page(vault):
    routes = create_app(vault.memory, "token", date.today).url_map.bind("localhost")
    for route in OFFERED["routes"]:
        method, path = route.split()
        try:
            routes.match(path, method)
        except HTTPException as error:
            assert error.code < 400, route


@pytest.mark.parametrize("printed", OFFERED["json"], ids=lambda printed: " ".join(printed["command"][:2]))
def test_json_fields(stored, printed):
    words = [word.replace("RELEASE", str(RELEASE)) for word in printed["command"]]
    assert set(printed["fields"]) - fields(stored.lay(NOTES).json(*words)) == set()
