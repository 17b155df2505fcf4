"""Text in any script survives arguments, stdin, stdout and the disk, whatever the locale."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.interfaces.mcp.test_server import over_stdio, said

TERM, MEANING = "Größe", "naïve — 5 €"
NO_UTF8 = {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture(params=["C", "C without UTF-8 mode", "cp1252 streams", "cp1252 locale"])
def env(request, tmp_path):
    if request.param != "cp1252 locale":
        streams = {"PYTHONIOENCODING": "cp1252"} if "streams" in request.param else {}
        return os.environ | {"LC_ALL": "C"} | streams | (NO_UTF8 if "without" in request.param else {})
    command = ["localedef", "-i", "en_US", "-f", "CP1252", tmp_path / "en_US.CP1252"]
    if not shutil.which("localedef") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("no locale sources")
    env = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": "en_US.CP1252"}
    assert (
        subprocess.check_output([sys.executable, "-c", "import sys; print(sys.stdin.encoding)"], env=env) == b"cp1252\n"
    )
    return env


def hooked(vault, prompt, env):
    done = vault.run("hook", stdin=json.dumps({"prompt": prompt}, ensure_ascii=False), env=env)
    return json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]


def test_the_command_line_and_the_hook(vault, env):
    vault.run("start", env=env)
    typed = "cp1252" if "LOCPATH" in env else "utf-8"  # arguments come in the terminal's encoding
    term, meaning = (os.fsdecode(text.encode(typed)) for text in (TERM, MEANING))
    assert vault.run("remember", "term", term, meaning, env=env).stderr == ""
    vault.run("remember", "person", "李明", "--role", MEANING, env=os.environ if typed == "cp1252" else env)
    assert (vault.match(TERM).meaning, vault.match("李明").meaning) == (MEANING, MEANING)
    assert vault.run("resolve", term, env=env).stdout.startswith(f"{TERM} = {MEANING}")
    assert vault.run("decode", "-", stdin=f"the {TERM}", env=env).stdout.startswith(f"{TERM} = {MEANING}")
    context = hooked(vault, f"ask 李明 for the {TERM}", env)
    assert f"{TERM} = {MEANING}" in context
    assert f"李明 = {MEANING} (memory/people/李明.md:" in context


def test_the_hook_reads_a_file_with_a_name_in_another_script(vault, env):
    vault.lay({"memory/glossary.md": "", "memory/people/李明.md": f"# 李明\n**Role:** {MEANING}\n"})
    assert f"李明 = {MEANING} (memory/people/李明.md:" in hooked(vault, "李明", env)


def test_the_mcp_server(vault, env):
    async def talk(client):
        await client.call_tool("remember", {"kind": "term", "name": TERM, "text": MEANING})
        await client.call_tool("remember", {"kind": "person", "name": "李明", "text": MEANING})
        return said(await client.call_tool("decode", {"text": f"{TERM}, 李明"})).splitlines()

    vault.run("start")
    lines = over_stdio(vault, talk, **env)
    assert [line.partition("  (")[0] for line in lines] == [f"{TERM} = {MEANING}", f"李明 = {MEANING}"]
    assert (vault.match(TERM).meaning, vault.match("李明").meaning) == (MEANING, MEANING)
