"""The skills and the README say only what is so."""

import json
import os
import re
import shutil
import subprocess
from datetime import date
from pathlib import Path

import pytest

from tests.conftest import COMMAND
from vault_memory.briefing.work import unfinished
from vault_memory.model import VERSION
from vault_memory.recall.facts import facts
from vault_memory.recall.notes import all_notes

REPOSITORY = Path(__file__).parents[1]
SKILLS = sorted((REPOSITORY / "skills").iterdir())
PAGES = [*(f"skills/{skill.name}/SKILL.md" for skill in SKILLS), "README.md", "docs/agents.md"]
FORMATS = (REPOSITORY / "skills/vault-memory/formats.md").read_text(encoding="utf-8")


def command_lines(page):
    blocks = re.findall(r"^```(?:sh|console)\n(.*?)^```", (REPOSITORY / page).read_text(encoding="utf-8"), re.M | re.S)
    return re.findall(r"^(?:\$ )?(vault-memory .*)", "".join(blocks).replace("\\\n", ""), re.M)


@pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.name)
def test_the_skill_is_valid(skill):
    done = subprocess.run([Path(COMMAND).with_name("agentskills"), "validate", skill], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES)
def test_every_command_line_runs_in_turn_on_the_example_vault(vault, page):
    shutil.copytree(REPOSITORY / "examples/vault", vault.path, dirs_exist_ok=True)
    (vault.path / "examples").mkdir()
    shutil.copytree(REPOSITORY / "examples/vault", vault.path / "examples/vault")
    env = os.environ | {"PATH": f"{Path(COMMAND).parent}:{os.environ['PATH']}", "HF_HUB_OFFLINE": "1"}
    assert command_lines(page)
    for line in command_lines(page):
        if line.split()[1] == "browse":  # it serves until it is interrupted
            line = line.replace("browse", "browse --help", 1)
        options = {"cwd": vault.path, "env": env, "capture_output": True, "encoding": "utf-8", "timeout": 120}
        done = subprocess.run(line, shell=True, input="", **options)
        asks = done.returncode == 1 and re.search(r'^\? |"question": "', done.stdout, re.M)
        assert done.returncode == 0 or asks, f"{line}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", PAGES[:-2])
def test_every_option_in_a_skills_prose_exists(page):
    from typer.main import get_command

    from vault_memory.interfaces.cli import build

    def options(command):
        own = {name for parameter in command.params for name in parameter.opts}
        return own.union(*map(options, getattr(command, "commands", {}).values()))

    named = set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", (REPOSITORY / page).read_text(encoding="utf-8")))
    assert named
    assert named <= options(get_command(build()))


def test_the_formats_read_back_as_they_say(vault):
    samples = dict(re.findall(r"^## (\S+\.md)\n.*?^```markdown\n(.*?)^```", FORMATS, re.M | re.S))
    vault.lay(samples | {"tasks/petrel.md": "# Petrel\n"})
    names = [vault.match(term).name for term in ("Bodil", "cal", "the new buoy", "Bosun")]
    assert names == ["Bo Lind", "cal", "Petrel", "Bosun"]
    assert [fact.object for fact in facts(vault.memory, "Bo", as_of=date(2024, 1, 1))] == ["Initech"]
    assert [(note.text, note.important) for note in all_notes(str(vault.path))] == [
        ("We use a steel hull, for cost", True)
    ]
    assert [work.phase for work in unfinished(str(vault.path))] == ["plan"]
    assert (REPOSITORY / "templates/work.md").read_text(encoding="utf-8") in samples.values()
    assert vault.run("doctor").stdout == "No faults found.\n"


def test_the_plugin_has_the_packages_version():
    assert json.loads((REPOSITORY / ".claude-plugin/plugin.json").read_text())["version"] == VERSION
