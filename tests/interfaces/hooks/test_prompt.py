import json
import os
import sqlite3
import subprocess
import sys

import pytest

from vault_memory.store.home import vault_file

FILES = {
    "CLAUDE.md": "| Who | Role |\n|---|---|\n| Todd Marsh | pipeline |\n",
    "memory/glossary.md": "- **cal** — calibration\n",
    "memory/people/todd-marsh.md": "# Todd Marsh\n**Also known as:** Swampy\n",
    "memory/people/sam-roe.md": "# Sam Roe\n",
    "memory/people/sam-ito.md": "# Sam Ito\n",
}


def test_it_tells_deep_meanings_doubts_and_three_unknowns(vault):
    assert vault.lay(FILES).hook(prompt="ask todd, Swampy and Sam about cal, cal, QZR, QZS, QZT, QZV").splitlines() == [
        "vault-memory: shorthand in this message, from the user's notes",
        "- Swampy = Todd Marsh (CLAUDE.md:3)",
        "- cal = calibration (memory/glossary.md:1)",
        "- Ambiguous: Which Sam: Sam Ito or Sam Roe?",
        "- Not in memory, so only the user knows: QZR, QZS, QZT",
    ]


@pytest.mark.parametrize(
    "prompt", ["fix the tests", "ask todd", "", '<pasted_content id="1">cal</pasted_content id="1">']
)
def test_it_is_silent_with_nothing_new_to_say(vault, prompt):
    assert vault.lay(FILES).hook(prompt=prompt) == ""


def test_hot_rows_are_told_to_an_agent_that_has_not_loaded_them(vault, tmp_path):
    context = vault.lay(FILES).hook(prompt="ask todd", cwd=str(tmp_path))
    assert f"- todd = Todd Marsh — pipeline ({vault.path}/CLAUDE.md:3)" in context


def test_it_stays_under_2000_characters_on_a_megabyte(vault):
    vault.lay({"memory/glossary.md": "".join(f"- **zz{n}** — {'🙂' * 300}\n" for n in range(100))})
    context = vault.hook(prompt=" ".join(f"zz{n % 100}" for n in range(200_000)))
    assert 1000 < len(context.encode("utf-16-le")) // 2 < 2000


@pytest.mark.parametrize(
    "stdin", ["", "not json", "[]", '{"prompt": 5}', '{"prompt": "cal", "cwd": "/nowhere"}', "[" * 99_999]
)
def test_it_exits_0_whatever_it_is_given(vault, stdin):
    done = vault.run("hook", "--odd", stdin=stdin, env=os.environ | {"VAULT_MEMORY_DEBUG": ""})
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_it_answers_from_the_files_while_the_index_is_locked(vault):
    vault.lay(FILES).hook(prompt="cal")
    db = sqlite3.connect(vault_file(str(vault.path), "cache", "index.sqlite"), isolation_level=None)
    db.execute("BEGIN EXCLUSIVE")
    assert "cal = calendar" in vault.lay({"memory/glossary.md": "- **cal** — calendar\n"}).hook(prompt="cal")
    db.close()


def test_it_keeps_sightings_but_not_the_prompt(vault, home):
    vault.lay(FILES).hook(prompt="the cal is confidential")
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"\tterm\tcal\tseen\t" in stored
    assert b"confidential" not in stored


def test_with_a_fresh_index_it_imports_nothing_heavy(vault):
    vault.lay(FILES).hook(prompt="cal")
    event = json.dumps({"prompt": "ask Sam about cal and QZR", "cwd": str(vault.path)})
    command = [sys.executable, "-X", "importtime", "-c", "from vault_memory.__main__ import main; main()", "hook"]
    done = subprocess.run(command, input=event, capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.partition("| site\n")[2].splitlines()}
    assert "calibration" in done.stdout
    assert "vault_memory.matching.decode" in imported
    assert imported.isdisjoint(
        {"wordfreq", "typer", "mistune", "yaml", "rapidfuzz", "git", "dataclasses", "pathlib", "typing", "tomllib"}
    )
    assert "threading" not in imported
