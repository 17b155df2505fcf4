"""Transcripts in Claude Code's format, and a small vault to mine them into."""

import json
import os
import re
import subprocess
import time
import uuid

import pytest

VAULT = {
    "CLAUDE.md": "# Memory\n\n## Preferences\n\n- I prefer metric units\n",
    "memory/glossary.md": """
        # Glossary

        | Term | Meaning |
        |---|---|
        | cal | calibration |
        | PSR | pipeline status report |
        """,
    "memory/people/todd-marsh.md": "# Todd Marsh\n\n**Role:** controller\n",
    "memory/projects/phoenix.md": "# Phoenix\n\n**Status:** active\n",
}


def turns(cwd, *texts, session="s1", day="2026-01-05"):
    """Prompts, and replies where a text starts with `agent: `."""
    lines = []
    for text in texts:
        role, key = "assistant" if text.startswith("agent: ") else "user", uuid.uuid4().hex
        message = {"id": key, "content": [{"type": "text", "text": text.removeprefix("agent: ")}]}
        record = {"type": role, "uuid": key, "sessionId": session, "cwd": str(cwd), "message": message}
        lines.append(json.dumps(record | {"timestamp": f"{day}T12:00:00"}) + "\n")
    return "".join(lines)


def project_folder(home, cwd):
    folder = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(cwd))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def talk(home, cwd, *texts, session="s1", **options):
    """Add to a conversation in the scratch home's history, and return its transcript."""
    path = project_folder(home, cwd) / f"{session}.jsonl"
    with path.open("a") as file:
        file.write(turns(cwd, *texts, session=session, **options))
    return path


def miners(vault):
    """The ids of the background processes that hooks started in this vault."""
    if not os.path.isdir("/proc/self"):
        pytest.skip("telling our processes from others takes /proc")
    found = subprocess.run(["pgrep", "-f", "vault_memory.capture.miner"], capture_output=True, text=True).stdout
    return [pid for pid in found.split() if _folder_of(pid) == str(vault.path)]


def _folder_of(pid):
    try:
        return os.readlink(f"/proc/{pid}/cwd")
    except OSError:  # it has just ended
        return None


def settle(vault):
    deadline = time.monotonic() + 60
    while miners(vault):
        assert time.monotonic() < deadline
        time.sleep(0.1)
