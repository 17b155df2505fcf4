"""The prompt hook with four vaults open, each of 200 entries, and then of 50 notes too: python benchmarks/layers.py"""

import compileall
import json
import os
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from timing import COMMAND, report, run

import vault_memory

VAULTS = ("repository", "global", "team", "client")
PROMPT = "ask Ana Repository7 whether the GLOBAL12 and TEAM40 plans for Client3wing still hold"


def entries(name):
    """150 terms, 35 people and 15 projects."""
    rows = "".join(f"| {name.upper()}{n} | meaning {n} of {name} |\n" for n in range(150))
    files = {
        "CLAUDE.md": "## Preferences\n- Be brief\n",
        "memory/glossary.md": f"| Term | Meaning |\n|---|---|\n{rows}",
    }
    files |= {f"memory/people/ana-{name}{n}.md": f"# Ana {name.title()}{n}\n**Role:** buyer\n" for n in range(35)}
    files |= {f"memory/projects/{name}{n}wing.md": f"# {name.title()}{n}wing\n**Status:** active\n" for n in range(15)}
    return files


def notes(name, mark):
    """The global vault's belong to the repository."""
    field = f" [repo:: {mark}]" if name == "global" else ""
    lines = (f"- 2026-01-05 — We deploy {name}{n}gadget builds with rsync{field} ^n-{name}{n}\n" for n in range(50))
    return {"memory/notes/general/decision.md": "".join(lines)}


def lay(root, files):
    for file, text in files.items():
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        (root / file).write_text(text, encoding="utf-8")


def hook(folder, prompt, *expected):
    """Each is a new conversation, so that its notes are quoted every time."""
    event = {"hook_event_name": "UserPromptSubmit", "session_id": os.urandom(4).hex(), "cwd": str(folder)}
    told = run([COMMAND, "hook"], json.dumps(event | {"prompt": prompt}).encode())
    assert all(text in told for text in expected), told


compileall.compile_dir(Path(vault_memory.__file__).parent, quiet=1)
with tempfile.TemporaryDirectory() as scratch:
    os.environ["VAULT_MEMORY_HOME"] = f"{scratch}/home"
    os.environ.pop("VAULT_MEMORY_VAULT", None)
    roots = {name: Path(scratch, name).resolve() for name in VAULTS}
    here = roots["repository"]
    git = ["git", "-c", "user.name=Ana", "-c", "user.email=ana@example.org", "-C", here]
    subprocess.run(["git", "init", "-q", here], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Begin"], check=True)
    for name, root in roots.items():
        lay(root, entries(name))
    time.sleep(2.1)  # so that the files' stamps are trusted
    report("hook, one vault", partial(hook, here, PROMPT, "buyer"), 4)
    run([COMMAND, "config", "global_vault", roots["global"]])
    for name in VAULTS[2:]:
        run([COMMAND, "attach", name, roots[name]])
    expected = "buyer", "meaning 12 of global", "meaning 40 of team", "client vault"
    report("hook, four vaults", partial(hook, here, PROMPT, *expected), 4)
    for name, root in roots.items():
        lay(root, notes(name, f"repository {run([*git, 'rev-parse', 'HEAD'])[:12]}"))
    time.sleep(2.1)
    report("the same, with notes filed", partial(hook, here, PROMPT, *expected), 4)
    asked = "do we deploy global9gadget builds with rsync?"
    report("the same, quoting a note", partial(hook, here, asked, "We deploy global9gadget builds"), 4)
