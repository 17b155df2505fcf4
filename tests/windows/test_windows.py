"""What is different on Windows. These run with a Windows Python."""

import contextlib
import ctypes
import json
import os
import subprocess
import threading
import time

import pytest

from vault_memory.edit import remember
from vault_memory.errors import Conflict, VaultError
from vault_memory.interfaces.install.clients import CLIENTS

GLOSSARY, TEXT = "memory/glossary.md", "# Glossary\r\n\r\n| Term | Meaning |\r\n|---|---|\r\n| cal | calibration |\r\n"


@pytest.fixture
def glossary(vault):
    return vault.lay({GLOSSARY: TEXT.encode()}).path / GLOSSARY


@contextlib.contextmanager
def held(path, *, seconds=60, then=lambda: None, is_shared=True):
    """Open as another program has it: no one can replace it, nor read it unless it is shared."""
    kernel = ctypes.WinDLL("kernel32")
    handle, done = (
        kernel.CreateFileW(str(path), ctypes.c_uint(1 << 31), 3 * is_shared, None, 3, 0, None),
        threading.Event(),
    )
    assert handle > 0

    def let_go():
        done.wait(seconds)
        then()
        kernel.CloseHandle(handle)

    (holder := threading.Thread(target=let_go)).start()
    try:
        yield
    finally:
        done.set()
        holder.join()


def test_the_command_reads_writes_passes_and_undoes(vault):
    assert vault.run("start").returncode == 0
    vault.run("remember", "person", "Inês Duarte", "--alias", "Nene", "--role", "buys the moorings")
    assert "Nene = Inês Duarte — buys the moorings  (" in vault.run("decode", "ask Nene").stdout
    vault.lay({f"daily_notes/2026-03-0{day}.md": b"Met Nene at the wharf.\r\n" for day in range(1, 7)})
    assert "daily_notes/2026-03-0" in vault.run("search", "wharf").stdout
    before = vault.snapshot()
    vault.run("update", "--comprehensive", "--apply", "--today", "2026-03-07")
    assert "| Inês Duarte / Nene |" in vault.text("CLAUDE.md")
    vault.run("undo")
    assert vault.snapshot() == before


def test_both_hooks_answer_by_the_line_that_install_wrote(vault, glossary):
    vault.lay({"memory/context/acme.md": "# Acme\n\nWe make wave buoys in Tromsø.\n"})
    vault.lay({"CLAUDE.md": "## Terms\n- **PSR** — port side rail\n"}).run("install")
    hooks = json.loads(vault.text(".claude/settings.local.json"))["hooks"]

    def context(event, **fields):
        sent = json.dumps({"hook_event_name": event, "session_id": "s1", "cwd": str(vault.path), **fields})
        line = hooks[event][0]["hooks"][0]["command"]
        done = subprocess.run(line, input=sent, capture_output=True, encoding="ascii", timeout=60, check=True)
        return json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]

    assert "We make wave buoys in Tromsø." in context("SessionStart", source="startup")
    told = context("UserPromptSubmit", prompt="is cal on the PSR?")
    assert told.splitlines()[1:] == ["- cal = calibration (memory/glossary.md:5)"]


@pytest.mark.parametrize("scope", [(), ("--user",)])
def test_every_client_is_installed_and_uninstalled(vault, glossary, home, scope):
    before = vault.snapshot()
    assert vault.run("install", *scope, *(f"--client={name}" for name in CLIENTS)).returncode == 0
    report = vault.json("doctor")
    assert [one["client"] for one in report["clients"]] == list(CLIENTS)
    assert [one["message"] for one in report["problems"] if "trust" not in one["message"]] == []
    vault.run("uninstall", *scope)
    assert (vault.snapshot(), list(home.glob(".*"))) == (before, [])


@pytest.mark.parametrize("is_shared", [True, False])
def test_a_write_and_its_undo_wait_for_a_file_that_is_held_a_moment(vault, glossary, is_shared):
    vault.write(remember.term, "ebb", "falling tide")
    before = vault.text(GLOSSARY)
    with held(glossary, seconds=1 if is_shared else 0.3, is_shared=is_shared):
        vault.write(remember.term, "berth", "a slot")
    assert vault.text(GLOSSARY) == before + "| berth | a slot |\r\n"
    with held(glossary, seconds=1, is_shared=is_shared):
        vault.memory.undo()
    assert vault.text(GLOSSARY) == before


def test_a_file_that_stays_held_is_named_and_nothing_changes(vault, glossary):
    before = vault.snapshot()
    with held(glossary), pytest.raises(VaultError, match=r"glossary\.md\). Close any program that has it open"):
        vault.write(remember.person, "Ivo Kranz", aliases=["Krazy"], role="buyer")
    assert vault.snapshot() == before


def test_what_the_holder_saves_meanwhile_is_not_lost(vault, glossary):
    vault.write(remember.term, "ebb", "falling tide")
    saved = glossary.read_bytes() + b"| neap | a small tide |\r\n"
    with held(glossary, seconds=1, then=lambda: glossary.write_bytes(saved)), contextlib.suppress(Conflict):
        vault.write(remember.term, "berth", "a slot")
    assert glossary.read_bytes().startswith(saved)


def test_a_file_that_could_not_be_read_is_read_once_it_is_let_go(vault, glossary):
    time.sleep(2.1)  # until its stamp counts
    with held(glossary, is_shared=False):
        assert vault.result("cal").status == "unknown"
    assert vault.match("cal").meaning == "calibration"


def test_an_edit_that_keeps_size_and_modification_time_is_seen(vault, glossary):
    os.utime(glossary, (1e9, 1e9))
    time.sleep(2.1)
    assert vault.match("cal").meaning == "calibration"
    glossary.write_bytes(TEXT.replace("calibration", "calculation").encode())
    os.utime(glossary, (1e9, 1e9))
    assert vault.match("cal").meaning == "calculation"
