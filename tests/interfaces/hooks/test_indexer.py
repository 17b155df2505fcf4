"""A hook that runs out of time leaves the index getting finished."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from vault_memory.interfaces.hooks.marker import marker
from vault_memory.store.caches.index import Index

GLOSSARY = {"memory/glossary.md": "- **cal** — calibration\n"}


def test_a_prompt_that_runs_out_of_time_hands_over_to_an_indexer(vault):
    vault.lay(GLOSSARY | {f"memory/people/p{n}.md": f"# Person N{n}\n**Role:** diver\n" for n in range(1500)})
    Path(marker()).parent.mkdir(parents=True)
    hurried = "from vault_memory.interfaces.hooks import events, hook; hook.DEADLINE = 0.05; hook.main()"
    event = json.dumps({"prompt": "is cal done?", "cwd": str(vault.path)})
    done = subprocess.run([sys.executable, "-c", hurried], input=event, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
    for _ in range(1200):
        if not os.path.exists(marker()):
            break
        time.sleep(0.1)
    index = Index(str(vault.path))
    index.update = lambda db: None
    assert (len(index.all_records()), os.path.exists(marker())) == (1501, False)


def test_prompts_stand_aside_only_for_a_live_indexer_of_their_own_vault(vault):
    vault.lay(GLOSSARY).hook(prompt="hello")
    Path(marker()).write_text(str(vault.path))
    os.utime(marker(), (time.time() + 4,) * 2)
    assert vault.hook(prompt="is cal done?") == (
        "vault-memory: the user's notes are being indexed, so nothing was looked up for this message."
    )
    os.utime(marker(), (0, 0))
    assert "cal = calibration" in vault.hook(prompt="is cal done?")
    Path(marker()).write_text("/another/vault")
    assert "cal = calibration" in vault.hook(prompt="is cal done?")
