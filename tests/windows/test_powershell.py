"""The lines that `install` and the plugin give a client, run by PowerShell 7 for Linux and by bash."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.conftest import COMMAND
from vault_memory.store.clients.commands import hook_line

SHELLS = {"pwsh": ["pwsh", "-NoProfile", "-NonInteractive", "-Command"], "bash": ["bash", "-c"]}
QUIET = {
    "POWERSHELL_TELEMETRY_OPTOUT": "1",
    "POWERSHELL_UPDATECHECK": "Off",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}


@pytest.fixture(params=SHELLS)
def run(request, vault):
    vault.lay({"memory/glossary.md": "- **cal** — étalonnage\n"})

    def run(line):
        env = os.environ | QUIET | {"PATH": f"{Path(COMMAND).parent}:{os.environ['PATH']}"}
        options = {"input": '{"prompt": "is cal done?"}', "cwd": vault.path, "env": env, "timeout": 60}
        done = subprocess.run([*SHELLS[request.param], line], capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def context(output):
    return json.loads(output)["hookSpecificOutput"]["additionalContext"]


@pytest.mark.parametrize("folder", ["bin", "Program Files (x86)", "Ana’s & O'Hara's $tools;`1 @é“#"])
def test_the_line_runs_the_hook_wherever_the_program_is(run, tmp_path, folder):
    (tmp_path / folder).mkdir()
    line = hook_line(shutil.copy(COMMAND, tmp_path / folder), ["--client", "codex"])
    assert "cal = étalonnage" in context(run(line))
    assert "||" not in line  # which PowerShell 7 takes, but Windows PowerShell does not


def test_the_plugins_line(run):
    hooks = json.loads((Path(__file__).parents[2] / "hooks/hooks.json").read_text())["hooks"]
    (line,) = {groups[0]["hooks"][0]["command"] for groups in hooks.values()}
    assert "cal = étalonnage" in context(run(line))
    assert line == hook_line("vault-memory", ["--plugin"])


def test_a_missing_or_broken_program_exits_0(run, tmp_path):
    line = hook_line(str(program := tmp_path / "vault-memory"), [])
    assert run(line) == ""
    program.write_text("#!/bin/sh\nexit 2\n")
    program.chmod(0o755)
    assert run(line) == ""
