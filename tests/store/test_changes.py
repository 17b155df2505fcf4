import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.conftest import Scratch
from vault_memory import Conflict, VaultError
from vault_memory.edit import remember
from vault_memory.edit.forget import forget
from vault_memory.edit.merge import merge
from vault_memory.edit.rename import rename
from vault_memory.hotcache.update import Plan, update
from vault_memory.store.home import set_user_setting

GLOSSARY = "memory/glossary.md"
FILES = {
    "CLAUDE.md": b"\xef\xbb\xbf# Build\r\nRun make.  \r\n\r\n## Terms\r\n| A | B |\r\n|--|--|\r\n| keel | plate |\r\n",
    GLOSSARY: b"---\ntags: [ a ]  # mine\n---\n- **mast** \xe2\x80\x94 pole\n",
}


def test_a_dry_run_is_a_diff_and_writes_nothing(vault):
    done = vault.lay(FILES).run("remember", "term", "berth", "a slot", "--dry-run")
    assert "+- **berth** — a slot\n" in done.stdout
    assert vault.snapshot() == FILES


def test_undo_takes_back_one_change_at_a_time_with_its_folders(vault):
    vault.lay(FILES).write(remember.term, "berth", "a slot")
    between = vault.snapshot()
    vault.write(remember.project, "Heron", hot=True)
    assert vault.memory.undo().summary == "Undid: Remembered Heron"
    assert (vault.snapshot(), (vault.path / "memory/projects").exists()) == (between, False)
    vault.memory.undo()
    assert (vault.snapshot(), vault.run("undo").stderr) == (FILES, "There is nothing to undo.\n")


@pytest.mark.parametrize("saves", [1, 3])
def test_an_editor_saving_meanwhile_loses_nothing(vault, saves):
    left = list(range(saves))

    def operation(draft):
        summary = remember.term(draft, "berth", "a slot", hot=True)
        if left:
            vault.lay({"CLAUDE.md": (vault.text("CLAUDE.md") + f"\nmine {left.pop()}\n").encode()})
        return summary

    vault.lay(FILES)
    if saves == 1:
        assert vault.memory.write(operation).applied
    else:
        with pytest.raises(Conflict, match="changed while we were writing"):
            vault.memory.write(operation)
    assert vault.text("CLAUDE.md").count("mine") == saves
    assert [b"berth" in data for data in vault.snapshot().values()] == [saves == 1] * 2


def test_mode_and_links_inside_the_vault_are_kept(vault):
    vault.lay({"AGENTS.md": FILES["CLAUDE.md"]})
    (vault.path / "AGENTS.md").chmod(0o640)
    (vault.path / "CLAUDE.md").symlink_to("AGENTS.md")
    vault.write(remember.term, "berth", "a slot", hot=True)
    assert ((vault.path / "CLAUDE.md").is_symlink(), (vault.path / "AGENTS.md").stat().st_mode & 0o777) == (True, 0o640)
    assert "berth" in vault.text("AGENTS.md")


def test_no_write_leaves_the_vault(vault, tmp_path):
    (tmp_path / "outside").mkdir()
    (vault.path / "memory").symlink_to(tmp_path / "outside")
    with pytest.raises(VaultError, match="outside the vault"):
        vault.write(remember.term, "berth", "a slot")
    assert list((tmp_path / "outside").iterdir()) == []


def test_a_read_only_file_stops_the_whole_change(vault):
    (vault.lay(FILES).path / "CLAUDE.md").chmod(0o444)
    done = vault.run("remember", "term", "berth", "a slot", "--hot")
    assert (done.returncode, "CLAUDE.md is read-only" in done.stderr, vault.snapshot()) == (2, True, FILES)


def test_running_out_of_room_leaves_every_file_whole(vault):
    import resource

    before = vault.lay(FILES | {"CLAUDE.md": FILES["CLAUDE.md"] + b"\n" + b"filler " * 100_000}).snapshot()
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))  # noqa: E731
    done = vault.run("remember", "term", "berth", "a slot", "--hot", preexec_fn=limit)
    assert (done.returncode, done.stderr.startswith("Nothing was changed: File too large")) == (2, True)
    assert vault.snapshot() == before


KILLED = """
import os, sys
from vault_memory.__main__ import main
steps = int(sys.argv.pop(1))
def die(event, arguments):
    global steps
    if event in ("os.rename", "os.remove", "os.chmod", "os.rmdir") and not str(arguments[0]).endswith("lock"):
        steps -= 1
        if steps < 0:
            os.kill(os.getpid(), 9)
sys.addaudithook(die)
main()
"""


@pytest.mark.parametrize("command", [["pin", "keel", "--deep"], ["undo"]])
def test_a_writer_killed_at_any_step_leaves_files_whole_and_the_entry_somewhere(tmp_path, command):
    for step in range(100):
        vault = Scratch(tmp_path / str(step)).lay(FILES)
        assert vault.run("pin", "keel", "--deep").returncode == 0
        states = [vault.snapshot(), FILES]
        if command != ["undo"]:
            vault.memory.undo()
        done = subprocess.run(
            [sys.executable, "-c", KILLED, str(step), *command, "--vault", vault.path], capture_output=True
        )
        assert all(vault.snapshot()[name] in [state[name] for state in states] for name in FILES)
        assert vault.match("keel").meaning == "plate"
        is_half_made = vault.snapshot() not in states
        warnings = vault.memory.write(lambda _: "the next writer recovers").warnings
        assert not is_half_made or warnings[0].endswith("was cut off half way, and has been rolled back")
        assert vault.snapshot() in states
        if done.returncode == 0:
            break
    assert 5 < step < 99


def test_8_processes_making_50_writes_each_leave_400_entries(vault):
    script = "import sys, vault_memory as m; [m.Vault(sys.argv[1]).remember_term(f'w{sys.argv[2]}n{n}', 'x') for n in range(50)]"
    writers = [subprocess.Popen([sys.executable, "-c", script, vault.path, str(n)]) for n in range(8)]
    assert [writer.wait() for writer in writers] == [0] * 8
    results = vault.memory.resolve(*(f"w{w}n{n}" for w in range(8) for n in range(50))).results
    assert ([result.status for result in results], vault.text(GLOSSARY).count("| x |")) == (["resolved"] * 400, 400)


def test_with_the_setting_on_just_our_files_are_committed(vault):
    vault.git("init"), vault.commit("2026-01-01", FILES)
    vault.lay({"staged.md": "mine"}).git("add", "staged.md")
    set_user_setting("commit", True)
    vault.write(remember.person, "Ivo Kranz", aliases=["Krazy"])
    assert vault.git("show", "--name-only", "--format=%s").split("\n") == [
        "Remembered Ivo Kranz",
        "",
        GLOSSARY,
        "memory/people/ivo-kranz.md",
        "",
    ]
    vault.memory.undo()
    assert (vault.git("status", "--short"), vault.git("diff", "HEAD~2", "HEAD")) == ("A  staged.md\n", "")


@pytest.mark.parametrize("is_staged", [False, True])
def test_the_users_unfinished_edits_are_not_committed(vault, is_staged):
    vault.git("init"), vault.commit("2026-01-01", FILES)
    set_user_setting("commit", True)
    vault.lay({GLOSSARY: FILES[GLOSSARY] + b"- **boom** - half a thought\n"})
    if is_staged:
        vault.git("add", GLOSSARY)
    (warning,) = vault.write(remember.term, "berth", "a slot", hot=True).warnings
    assert warning.endswith(f"{GLOSSARY} had edits that were not committed, and those are yours to commit")
    assert (vault.git("rev-list", "--count", "HEAD"), vault.match("berth").meaning) == ("1\n", "a slot")


def test_line_ends_that_git_converts_are_no_unfinished_edit(vault):
    vault.git("init"), vault.git("config", "core.autocrlf", "true"), vault.commit("2026-01-01", FILES)
    set_user_setting("commit", True)
    assert vault.write(remember.term, "berth", "a slot", hot=True).warnings == []
    assert vault.git("status", "--short") == ""


def test_a_vault_cannot_switch_our_settings_on_and_a_newer_format_is_refused(vault):
    vault.git("init"), vault.commit("2026-01-01", {".vault-memory/config.toml": "commit = true\n"})
    vault.write(remember.term, "berth", "a slot")
    assert vault.git("rev-list", "--count", "HEAD") == "1\n"
    with pytest.raises(VaultError, match="Upgrade"):
        vault.lay({".vault-memory/config.toml": "format = 2\n"}).write(remember.term, "quay", "the dock")


KINDS = dict.fromkeys(["berth", "DSR", "dry dock", "船体", "a|b"], "term") | {"Heron": "project", "Osprey": "project"}
KINDS |= dict.fromkeys(["Ivo Kranz", "Zoë O'Tarn", "Lea Sorn"], "person")
FIELDS = {"term": "meaning", "person": "role", "project": "status"}
TEXTS = st.text("ab |*_`[]<!-%@\\\né/(),", min_size=1, max_size=12).map(lambda text: f"x{text}y")


def not_by_hand(files):
    return {file: data.replace(b"A line of my own.", b"").split() for file, data in files.items()}


class Remembering(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.vault = Scratch(Path(self.folder.name)).lay(FILES)
        self.known = {}  # for each entry's names, the latest first, the texts that it must tell
        self.history = []  # what undo should restore, and whether it may
        self.today = date(2030, 1, 1)

    def changing(self, names, known, operation, *arguments, **options):
        before = self.vault.snapshot()
        outcome = self.vault.write(operation, *arguments, **options)
        after = self.vault.snapshot()
        for file in FILES:
            later = iter(after[file].splitlines(keepends=True))
            lines = before[file].splitlines(keepends=True)
            about_others = [line for line in lines if not any(n.encode() in line.replace(b"\\", b"") for n in names)]
            assert all(line in later for line in about_others)
        if outcome.files:
            self.history.append((before, self.known, {file: after.get(file) for file in outcome.files}))
        self.known = known

    def without(self, *entries):
        return {names: texts for names, texts in self.known.items() if names not in entries}

    def unused(self, kind):
        return [name for name in KINDS if KINDS[name] == kind and not any(name in names for names in self.known)]

    @rule(name=st.sampled_from(sorted(KINDS)), text=TEXTS, hot=st.booleans())
    def remember(self, name, text, hot):
        names, kind = next((names for names in self.known if name in names), (name,)), KINDS[name]
        options = {"hot": hot, "replace": True, FIELDS[kind]: text}
        self.changing(names, self.known | {names: [text]}, getattr(remember, kind), names[0], **options)

    @precondition(lambda self: self.known)
    @rule(data=st.data())
    def forget(self, data):
        names = data.draw(st.sampled_from(sorted(self.known)))
        self.changing(names, self.without(names), forget, names[0])

    @precondition(lambda self: self.known)
    @rule(data=st.data())
    def rename(self, data):
        names = data.draw(st.sampled_from(sorted(self.known)))
        for new in self.unused(KINDS[names[0]])[:1]:
            self.changing(names, self.without(names) | {(new, *names): self.known[names]}, rename, names[0], new)

    @precondition(lambda self: len(self.known) > 1)
    @rule(data=st.data())
    def merge(self, data):
        kept, *others = data.draw(st.permutations(sorted(self.known)))
        for gone in [names for names in others if KINDS[names[0]] == KINDS[kept[0]]][:1]:
            known = self.without(kept, gone) | {kept + gone: self.known[kept] + self.known[gone]}
            self.changing(kept + gone, known, merge, gone[0], kept[0])

    @rule(used=st.lists(st.sampled_from(sorted(KINDS)), max_size=4))
    def make_a_pass(self, used):
        """After some months in which only a few names were used."""
        self.today += timedelta(90)
        self.vault.lay(
            {f"daily_notes/{self.today - timedelta(ago)}.md": ", ".join(["keel", *used]) for ago in (1, 2, 3)}
        )
        every = [name for names in self.known for name in names]
        self.changing(every, self.known, update, Plan(), self.today, comprehensive=True)

    @rule(file=st.sampled_from(sorted(FILES)))
    def edit_by_hand(self, file):
        self.vault.lay({file: self.vault.snapshot()[file] + b"\nA line of my own.\n"})

    @precondition(lambda self: self.history)
    @rule()
    def undo(self):
        self.undone()

    def undone(self):
        now, (before, known, written) = self.vault.snapshot(), self.history[-1]
        is_edited = any(now.get(file) != data for file, data in written.items())
        try:
            self.vault.memory.undo()
        except Conflict:
            assert (is_edited, self.vault.snapshot()) == (True, now)
            return False
        restored = {
            file: data for file, data in (now | {f: before.get(f) for f in written}).items() if data is not None
        }
        undone = self.vault.snapshot()
        assert not_by_hand(undone) == not_by_hand(restored) if is_edited else undone == restored
        assert all(undone[file].count(b"my own") == now[file].count(b"my own") for file in FILES)
        self.known = known
        return self.history.pop()

    @invariant()
    def what_was_remembered_resolves(self):
        for names, texts in (self.known | {("keel",): ["plate"], ("mast",): ["pole"]}).items():
            for match in map(self.vault.match, names):
                told = [match.meaning, *match.details.values(), *(source.text for source in match.sources)]
                assert match.name == names[0]
                assert all(" ".join(text.split()) in " ".join(" ".join(told).split()) for text in texts)

    def teardown(self):
        while self.history and self.undone():
            pass
        left = {file: data for file, data in self.vault.snapshot().items() if not file.startswith("daily_notes/")}
        assert left == FILES or any(b"my own" in data for data in left.values())
        self.folder.cleanup()


TestRemembering = Remembering.TestCase
TestRemembering.settings = settings(max_examples=30, stateful_step_count=14)


def test_a_commit_that_fails_without_a_word_is_reported(vault):
    vault.git("init"), vault.commit("2026-01-01", FILES)
    set_user_setting("commit", True)
    vault.lay({".git/hooks/pre-commit": "#!/bin/sh\nexit 1\n"})
    (vault.path / ".git/hooks/pre-commit").chmod(0o755)
    (warning,) = vault.write(remember.term, "berth", "a slot").warnings
    assert warning.endswith("not committed: git ended with status 1 and no message")
    assert vault.git("diff", "--cached") == ""


@pytest.mark.parametrize("operation", ["merge", "rebase"])
def test_a_note_that_is_filed_amid_a_conflict_outlasts_its_abort(vault, operation):
    vault.git("init", "-b", "main"), vault.commit("2026-01-01", FILES | {"x.md": "a"})
    vault.git("checkout", "-b", "other"), vault.commit("2026-01-02", {"x.md": "b"})
    vault.git("checkout", "main"), vault.commit("2026-01-03", {"x.md": "c"})
    with pytest.raises(subprocess.CalledProcessError):
        vault.git(operation, "other")
    set_user_setting("commit", True)
    assert f"a {operation} is under way" in vault.run("remember", "note", "Keep the limit").stderr
    vault.git(operation, "--abort")
    assert "Keep the limit" in vault.text("memory/notes/general/note.md")
