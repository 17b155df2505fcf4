import os
import subprocess
import sys
import threading
import time

import pytest
from filelock import FileLock

from vault_memory.edit import remember
from vault_memory.errors import Conflict
from vault_memory.store.writers import file_locked

GLOSSARY = "| Term | Meaning |\n|---|---|\n| PSR | status report |\n| DSR | daily report |\n"
WRITER = """
import sys
from vault_memory import Vault
vault = Vault(sys.argv[1])
for number in range(12):
    vault.remember_term(f"{sys.argv[2]}{number}", "a test")
"""
only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux says who has a file open")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot lock a folder")
def test_writers_with_their_own_state_folders_lose_no_write(vault, tmp_path):
    vault.lay({"memory/glossary.md": GLOSSARY})
    homes = {name: os.environ | {"VAULT_MEMORY_HOME": str(tmp_path / name)} for name in ("HOST", "BOX", "VM")}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, vault.path, name], env=env) for name, env in homes.items()]  # fmt: skip
    assert [writer.wait(timeout=120) for writer in writers] == [0, 0, 0]
    assert vault.text("memory/glossary.md").count("a test") == 36


@pytest.mark.parametrize("written", [0, pytest.param(GLOSSARY.index("| DSR"), marks=only_on_linux)])
def test_a_write_waits_for_an_editor_that_has_emptied_the_file(vault, written):
    vault.lay({"memory/glossary.md": GLOSSARY})
    has_drafted = threading.Event()
    with open(vault.path / "memory/glossary.md", "wb", buffering=0) as editor:
        editor.write(GLOSSARY[:written].encode())

        def finish_saving():
            has_drafted.wait(timeout=60)
            time.sleep(0.3)
            editor.write(GLOSSARY[written:].encode())
            editor.close()

        def edit(draft):
            summary = remember.term(draft, "QBR", "the review")
            has_drafted.set()
            return summary

        (saving := threading.Thread(target=finish_saving)).start()
        vault.memory.write(edit)
        saving.join()
    assert vault.text("memory/glossary.md") == f"{GLOSSARY}| QBR | the review |\n"


@only_on_linux
def test_a_file_that_stays_open_for_writing_is_left_alone(vault):
    vault.lay({"memory/glossary.md": GLOSSARY})
    with open(vault.path / "memory/glossary.md", "ab"), pytest.raises(Conflict, match="left alone"):
        vault.write(remember.term, "QBR", "the review")
    assert vault.text("memory/glossary.md") == GLOSSARY


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege there")
def test_a_note_that_links_to_another_kind_of_file_is_not_read(vault):
    vault.lay({".env": "DB: hunter2\n", ".cursorrules": "## Terms\n- **PSR** — status report\n", "memory/context/x.md": ""})  # fmt: skip
    (vault.path / "memory/context/org.md").symlink_to("../../.env")
    (vault.path / "CLAUDE.md").symlink_to(".cursorrules")
    assert "hunter2" not in vault.run("wake").stdout + vault.run("search", "DB", "--mode", "lexical").stdout
    assert vault.memory.resolve("PSR").warnings == ["memory/context/org.md: skipped: it links to another kind of file"]
    assert vault.match("PSR").meaning == "status report"


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege there")
@pytest.mark.parametrize("target", [".private/keys.md", "Secret/keys.md", "node_modules/keys.md"])
def test_a_note_that_links_to_one_that_is_left_out_is_not_read(vault, target):
    vault.lay({target: "# Org\nDB: hunter2\n", ".obsidian/app.json": '{"userIgnoreFilters": ["Secret/"]}'})
    vault.lay({"memory/context/x.md": "", ".github/rules.md": "## Terms\n- **PSR** — status report\n"})
    vault.lay({"Shared/words.md": "- **QBR** — quarterly review\n"})
    (vault.path / "memory/context/org.md").symlink_to(f"../../{target}")
    (vault.path / "memory/glossary.md").symlink_to("../Shared/words.md")
    (vault.path / "CLAUDE.md").symlink_to(".github/rules.md")
    assert "hunter2" not in vault.run("wake").stdout + vault.run("search", "DB", "--mode", "lexical").stdout
    assert vault.memory.resolve("PSR").warnings == [
        "memory/context/org.md: skipped: it links to a file that the vault leaves out"
    ]
    assert (vault.match("PSR").meaning, vault.match("QBR").meaning) == ("status report", "quarterly review")


def test_the_lock_keeps_out_a_release_that_takes_it_through_filelock(tmp_path):
    with file_locked(tmp_path / "lock", 1), pytest.raises(TimeoutError):
        FileLock(tmp_path / "lock", timeout=0).acquire()
    with FileLock(tmp_path / "lock"), pytest.raises(TimeoutError), file_locked(tmp_path / "lock", 0.05):
        pass
