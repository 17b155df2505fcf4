import json
import os
import subprocess
import sysconfig
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import settings

from vault_memory.memory import Memory

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

COMMAND = str(Path(sysconfig.get_path("scripts"), "vault-memory"))
OUTSIDE = ("VAULT_MEMORY_", "XDG_", "GIT_", "CLAUDE", "CODEX_", "GEMINI_", "COPILOT_", "OPENCODE_", "CURSOR_")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees this machine's own settings, agent client or git identity."""
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HF_HOME", os.environ.get("HF_HOME") or str(Path.home() / ".cache/huggingface"))
    for name in [name for name in os.environ if name.startswith(OUTSIDE)]:
        monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "VAULT_MEMORY_HOME"):
        monkeypatch.setenv(name, str(home))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Ana")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "ana@example.org")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("VAULT_MEMORY_DEBUG", "1")
    return home


class Scratch:
    """A vault on disk, with the library (`memory`) and the real command (`run`) pointed at it."""

    def __init__(self, path):
        path.mkdir(parents=True, exist_ok=True)
        self.path = path.resolve()
        self.memory = Memory(str(self.path))

    def lay(self, files):
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else dedent(content).removeprefix("\n").encode()
            (self.path / name).write_bytes(data)
        return self

    def text(self, name):
        return (self.path / name).read_bytes().decode()

    def snapshot(self):
        files = (path for path in self.path.rglob("*") if path.is_file() and ".git" not in path.parts)
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in files}

    def result(self, term):
        return self.memory.resolve(term).results[0]

    def match(self, term):
        result = self.result(term)
        assert result.status == "resolved", result
        return result.matches[0]

    def write(self, operation, *arguments, **options):
        return self.memory.write(lambda draft: operation(draft, *arguments, **options))

    def run(self, *arguments, stdin="", **options):
        command = [COMMAND, *map(str, arguments)]
        options = {
            "cwd": self.path,
            "timeout": 120,
            "env": os.environ | {"VAULT_MEMORY_VAULT": str(self.path)},
        } | options
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", **options)

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def hook(self, event="UserPromptSubmit", **fields):
        """The context that the hook adds."""
        given = {"hook_event_name": event, "session_id": "s1", "cwd": str(self.path), **fields}
        done = self.run("hook", stdin=json.dumps(given))
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"] if done.stdout else ""

    def git(self, *arguments, day=None):
        dates = {f"GIT_{role}_DATE": f"{day}T12:00:00" for role in ("AUTHOR", "COMMITTER") if day}
        options = {"cwd": self.path, "env": os.environ | dates, "capture_output": True, "text": True}
        return subprocess.run(["git", *map(str, arguments)], check=True, **options).stdout

    def commit(self, day, files=()):
        self.lay(dict(files))
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Notes", day=day)


@pytest.fixture
def vault(tmp_path, home):
    return Scratch(tmp_path / "My Vault")
