"""What is offered: the wheel, the Python API, and docs that name every command and setting."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from typer.main import get_command

import vault_memory
from vault_memory.interfaces.cli import build
from vault_memory.store.home import USER_SETTINGS
from vault_memory.store.settings import NUMBERS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_wheel_works_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")

    def python(*arguments):
        options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}, "encoding": "utf-8"}
        return subprocess.check_output([sys.executable, *arguments], **options)

    assert python("-c", "import vault_memory; print(vault_memory.__file__)").startswith(str(tmp_path))
    python("-m", "vault_memory", "start", "v")
    python("-m", "vault_memory", "remember", "person", "Ivo Kranz", "--role", "buyer", "--vault", "v")
    assert python("-m", "vault_memory", "decode", "ask ivo", "--vault", "v").startswith("ivo = Ivo Kranz — buyer")


def test_the_python_api(vault):
    assert all(hasattr(vault_memory, name) for name in vault_memory.__all__)
    opened = vault_memory.Vault(vault.path)
    opened.remember_term("berth", "a slot", aliases=["bay"], hot=True)
    opened.remember_person("Ivo Kranz", role="buyer")
    assert opened.remember_project("Heron", status="Active").files == ["memory/projects/heron.md", "memory/glossary.md"]
    with pytest.raises(vault_memory.Conflict):
        opened.remember_term("berth", "a bed")
    opened.forget("Heron"), opened.undo()
    assert [result.matches[0].name for result in opened.decode("ivo has a bay for Heron").results] == [
        "Ivo Kranz",
        "berth",
        "Heron",
    ]


def test_the_readme_shows_what_the_example_really_prints(vault):
    shutil.copytree(ROOT / "examples/obsidian", vault.path, dirs_exist_ok=True)
    session = re.search(r"```console\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.S)[1]
    for command, _, printed in (part.partition("\n") for part in session.split("$ vault-memory ")[1:]):
        assert vault.run(*(word.strip('"') for word in re.findall(r'"[^"]*"|\S+', command))).stdout == printed
    assert vault.run("doctor").stdout == "No faults found.\n"


def commands(group, path=""):
    for name, command in group.commands.items():
        yield from commands(command, f"{name} ") if hasattr(command, "commands") else [(path + name, command)]


def test_every_command_flag_and_setting_is_documented():
    docs = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    reference = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    offered = dict(commands(get_command(build())))
    flags = {
        flag
        for command in offered.values()
        for option in command.params
        for flag in option.opts
        if flag[0] == "-" and not option.hidden
    }
    assert len(offered) > 25
    assert [
        name
        for name in (*offered, *USER_SETTINGS, *NUMBERS, *vault_memory.__all__)
        if not re.search(f"`{name}[` ]", reference)
    ] == []
    assert [flag for flag in flags if flag not in docs] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_in_the_docs_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"))
    assert [link for link in re.findall(r"\]\((?!http)([^)#]+)", prose) if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    "arguments", [["resolve"], ["frobnicate"], ["status", "--today", "soon"], ["config", "capture", "maybe"]]
)
def test_bad_usage_is_one_line_and_status_2(vault, arguments):
    done = vault.run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_without_a_vault_it_says_how_to_make_one(vault):
    done = vault.run("decode", "hello", env=os.environ)
    assert (done.returncode, "`vault-memory start`" in done.stderr) == (2, True)


def test_the_architecture_page_has_the_layers_of_the_import_contract():
    contract = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"][
        "contracts"
    ][0]
    rows = re.findall(r"(?m)^\| ((?:`\w+` )+)\|", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"))
    assert [re.findall(r"\w+", row) for row in rows] == [re.findall(r"\w+", layer) for layer in contract["layers"]]


def test_the_files_that_the_architecture_page_names_exist():
    named = re.findall(r"`([\w/]+/[\w.]+)`", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"))
    assert len(named) > 20
    assert [path for path in named if not any((top / path).exists() for top in (ROOT, ROOT / "vault_memory"))] == []


def test_text_that_starts_with_a_dash_is_told_how_to_pass(vault):
    vault.lay({"memory/glossary.md": ""})
    assert "Put `--` before" in vault.run("remember", "term", "cold", "-5 degrees").stderr
    assert "cold = -5 degrees" in vault.run("remember", "term", "cold", "--", "-5 degrees").stdout
