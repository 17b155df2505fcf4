"""`install`, `uninstall` and `doctor` for every client, in a project and for the user."""

import json
import os
import shutil
import tomllib
from pathlib import Path

import pytest

from tests.conftest import COMMAND, Scratch
from vault_memory.errors import VaultError
from vault_memory.interfaces.install import install, uninstall
from vault_memory.interfaces.install.checkup import connections
from vault_memory.interfaces.install.clients import CLIENTS
from vault_memory.interfaces.install.setup import Setup

LOCAL = ".claude/settings.local.json"
THEIRS = {"type": "command", "command": "say done"}
GROUPED = json.dumps({"hooks": {"SessionStart": [{"matcher": "startup", "hooks": [THEIRS]}]}, "z": 1.50}, indent=3)
FLAT = '{\n  // mine\n  "hooks": {"sessionStart": [{"command": "say hi"}]}\n}'
SERVERS = '{"mcpServers": {"tracker": {"command": "tracker"}}, "a": "\\u00e9"}'
TOML = '# mine\nmodel = "x"  # why\n\n[mcp_servers.tracker]\ncommand = "tracker"\n# the end'
GEMINI = '{\n    // mine\n    "ui": {"theme": "https://x"}, /* too */\n    "hooks": {},\n    "mcpServers": { }\n}\n'
OPENCODE = '{\n  "$schema": "s", // mine\n  "mcp": {\n    "tracker": {"type": "remote"},\n  },\n}\n'
SETTINGS = {  # a client's file in a project, the same for the user, and what the user has in it
    "claude": [(LOCAL, ".claude/settings.json", GROUPED), (".mcp.json", ".claude.json", SERVERS)],
    "codex": [(".codex/hooks.json",) * 2 + (GROUPED,), (".codex/config.toml",) * 2 + (TOML,)],
    "gemini": [(".gemini/settings.json",) * 2 + (GEMINI,)],
    "copilot": [(".github/mcp.json", ".copilot/mcp-config.json", SERVERS)],
    "opencode": [("opencode.jsonc", ".config/opencode/opencode.jsonc", OPENCODE)],
    "cursor": [(".cursor/hooks.json",) * 2 + (FLAT,), (".cursor/mcp.json",) * 2 + (SERVERS,)],
}


class Scope(Scratch):
    """The folder that `install` writes in: a project, or the home folder."""

    def __init__(self, path, is_users=False):
        super().__init__(path)
        self.root = None if is_users else str(self.path)

    def install(self, *names, program=COMMAND):
        return install(self.root, str(program), names, with_server=True, dry_run=False)[0]

    def uninstall(self, *names):
        return uninstall(self.root, names, dry_run=False)

    def settings(self, name):
        return {row[self.root is None]: row[2] for row in SETTINGS[name]}

    def snapshot(self):
        return {file: data for file, data in super().snapshot().items() if not file.startswith("state/")}

    def installed(self):
        return [name for name, client in CLIENTS.items() if client.is_installed(Setup(self.root))]


@pytest.fixture(autouse=True)
def _not_on_the_path(monkeypatch):
    monkeypatch.setenv("VIRTUAL_ENV", "x")


@pytest.fixture(params=["project", "user"])
def scope(request, vault, home):
    return Scope(vault.path) if request.param == "project" else Scope(home, is_users=True)


@pytest.fixture
def project(vault):
    return Scope(vault.path)


def faults(folder):
    """In the home folder, where a project's files are the user's too, each is still said once."""
    return [problem.message for one in connections(str(folder.path)) for problem in one.problems]


@pytest.mark.parametrize("name", CLIENTS)
@pytest.mark.parametrize("saved", ["as is", "on Windows", "empty", "bare"])
def test_install_keeps_the_users_settings_and_uninstall_gives_back_every_byte(scope, name, saved):
    forms = {
        "as is": lambda text: text,
        "on Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        "empty": lambda text: "",
        "bare": lambda text: "\n" if text == TOML else "{}",
    }
    texts = {file: forms[saved](text) for file, text in scope.settings(name).items()}
    scope.lay({".claude/.gitignore": LOCAL.partition("/")[2]})
    before = scope.lay({file: text.encode() for file, text in texts.items()}).snapshot()
    scope.install(name)
    for file, text in texts.items():
        rest = iter(scope.text(file))
        assert "vault-memory" in scope.text(file)
        assert all(char in rest for char in text if not char.isspace()), "it only adds"
    assert (scope.installed(), scope.install(name).files) == ([name], [])
    scope.uninstall(name)
    assert scope.snapshot() == before


def test_all_clients_at_once_leave_nothing_behind(scope):
    scope.install(*CLIENTS)
    assert scope.installed() == list(CLIENTS)
    scope.uninstall()
    assert [name for name in os.listdir(scope.path) if name != "state"] == []


def test_what_the_user_adds_after_our_part_stays(project):
    project.lay({".codex/config.toml": TOML, ".gemini/settings.json": GEMINI}).install("codex", "gemini")
    approval = '\n[mcp_servers.vault-memory.tools.decode]\napproval_mode = "approve"\n'
    later = '\n# about the next table\n[projects."/v"]\ntrust_level = "trusted"\n'
    project.lay({".codex/config.toml": project.text(".codex/config.toml") + approval + later})
    gemini = project.text(".gemini/settings.json").replace('"trust": true', '// ask me\n"trust": false')
    assert project.lay({".gemini/settings.json": gemini}).install("codex", "gemini").files == []
    project.uninstall()
    assert project.text(".codex/config.toml") == f"{TOML}\n{later}"
    assert "// ask me" in project.text(".gemini/settings.json")
    assert "vault-memory" not in project.text(".gemini/settings.json")


def test_what_clients_share_stays_until_the_last_one_goes(project):
    project.install("claude", "codex", "copilot")
    project.uninstall("claude", "codex")
    assert {".mcp.json", ".agents/skills/vault-memory/SKILL.md"} <= project.snapshot().keys()
    assert (project.installed(), [fault for fault in faults(project) if "trust" not in fault]) == (["copilot"], [])
    project.uninstall("copilot")
    assert project.snapshot() == {}


@pytest.mark.parametrize("name", CLIENTS)
@pytest.mark.parametrize("text", [b"{ = oops", b"\xff\xfe{\0}\0"])
def test_settings_that_do_not_parse_are_named_and_nothing_is_written(scope, name, text):
    for file in scope.settings(name):
        before = scope.lay({file: text}).snapshot()
        for command in (scope.install, scope.uninstall):
            with pytest.raises(VaultError, match=f"{Path(file).name} (is not valid|cannot be edited)"):
                command("claude", name)
        assert scope.snapshot() == before
        (scope.path / file).unlink()


def test_uninstall_finds_no_fault_with_a_client_that_it_never_touched(project):
    project.lay({".gemini/settings.json": "{oops"}).install("codex")
    project.uninstall()
    assert list(project.snapshot()) == [".gemini/settings.json"]


def test_servers_in_an_inline_table_are_refused_with_the_reason(project):
    project.lay({".codex/config.toml": 'mcp_servers = { tracker = { command = "t" } }\n'})
    with pytest.raises(VaultError, match="does not have each server under a heading"):
        project.install("codex")


def test_a_server_that_the_user_set_up_stays(project):
    own = '[mcp_servers.vault-memory]\ncommand = "/bin/vault-memory"\nargs = ["mcp", "--vault", "/v"]\n'
    assert "is your own" in project.lay({".codex/config.toml": own}).install("codex").warnings[0]
    assert "still starts" in project.uninstall().warnings[0]
    assert project.text(".codex/config.toml") == own


def test_the_first_releases_hooks_are_upgraded_where_they_stand(project):
    old = {"type": "command", "command": "'/old place/vault-memory' hook || exit 0", "timeout": 45}
    project.lay({LOCAL: json.dumps({"hooks": {"Stop": [{"hooks": [old]}, {"hooks": [THEIRS]}]}})}).install("claude")
    new = old | {"command": f"{COMMAND} hook ; exit 0"}
    assert json.loads(project.text(LOCAL))["hooks"]["Stop"] == [{"hooks": [new]}, {"hooks": [THEIRS]}]


@pytest.mark.parametrize("name", CLIENTS)
def test_doctor_names_a_program_that_has_moved_and_install_mends_it(scope, tmp_path, name):
    (old := tmp_path / "Ana's tools").mkdir()
    scope.install(name, program=(program := shutil.copy(COMMAND, old)))
    assert [fault for fault in faults(scope) if "trust" not in fault] == []
    shutil.rmtree(old)
    assert sum(f"{program}, which is not there; run `vault-memory install" in fault for fault in faults(scope)) == 2
    scope.install(name)
    assert [fault for fault in faults(scope) if "trust" not in fault] == []
    assert not any(b"tools/vault-memory" in data for data in scope.snapshot().values())


@pytest.mark.parametrize(
    ("name", "file", "text", "fault"),
    [
        ("claude", ".claude/settings.json", '{"disableAllHooks": true}', "switched off by disableAllHooks"),
        ("codex", ".codex/config.toml", "[features]\nhooks = false", "switched off by features.hooks"),
        ("codex", ".codex/config.toml", "", "has not trusted the hooks for SessionStart, UserPromptSubmit"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}', "switched off by hooksConfig"),
        ("gemini", ".gemini/trustedFolders.json", '{"/elsewhere": "TRUST_FOLDER"}', "not been told to trust"),
        ("copilot", ".copilot/config.json", '// managed\n{"trustedFolders": []}', "not been told to trust"),
    ],
)
def test_doctor_says_why_a_client_would_skip_the_hooks(project, home, name, file, text, fault):
    Scratch(home).lay({file: text})
    project.install(name)
    done = project.run("doctor")
    assert done.stdout.startswith(f"{CLIENTS[name].title} is not fully connected for this folder.\n")
    assert (done.returncode, fault in done.stdout) == (1, True)


def test_doctor_names_settings_that_broke_later(project):
    project.install("gemini")
    project.lay({".gemini/settings.json": project.text(".gemini/settings.json")[:-3]})
    assert faults(project)[0].startswith("Gemini CLI cannot use this file, which is not valid JSON")


def test_git_is_given_no_path_of_this_machine_without_a_warning(project):
    project.lay({".cursor/mcp.json": SERVERS}).git("init")
    (warning,) = project.install(*CLIENTS).warnings
    project.commit("2026-03-02")
    assert [file for file in project.git("ls-files").split() if COMMAND in project.text(file)] == [".cursor/mcp.json"]
    assert warning.startswith(".cursor/mcp.json has this machine's path")


def test_a_program_on_the_path_is_named_so_that_the_files_can_be_shared(project, monkeypatch):
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(Path(COMMAND).parent), prepend=os.pathsep)
    assert project.install(*CLIENTS).warnings == []
    assert [file for file in project.snapshot() if COMMAND in project.text(file)] == [LOCAL]
    assert tomllib.loads(project.text(".codex/config.toml"))["mcp_servers"]["vault-memory"]["command"] == "vault-memory"


def test_uninstall_keeps_a_key_hidden_and_names_the_committed_files(project):
    project.git("init")
    project.install("claude")
    project.commit("2026-03-02", {LOCAL: project.text(LOCAL).replace('"env": {', '"env": {"KEY": "k",')})
    hidden, committed = project.uninstall().warnings
    assert (json.loads(project.text(LOCAL)), "??" in project.git("status", "--short")) == ({"env": {"KEY": "k"}}, False)
    assert hidden == f".claude/.gitignore still hides {LOCAL}, which has settings of yours"
    assert committed.partition(": ")[2].split(", ") == project.git("ls-files", "--deleted").split()


def test_the_users_folders_may_be_moved_or_linked(home, tmp_path, monkeypatch):
    dotfiles = Scope(tmp_path / "dotfiles", is_users=True).lay({"gemini.json": GEMINI})
    (home / ".gemini").mkdir()
    (link := home / ".gemini/settings.json").symlink_to(dotfiles.path / "gemini.json")
    for name in ("CODEX_HOME", "CLAUDE_CONFIG_DIR"):
        (dotfiles.path / name).mkdir()
        monkeypatch.setenv(name, str(dotfiles.path / name))
    dotfiles.install("claude", "codex", "gemini")
    assert {"CODEX_HOME/hooks.json", "CLAUDE_CONFIG_DIR/.claude.json"} <= dotfiles.snapshot().keys()
    assert (link.is_symlink(), "--client gemini --user" in link.read_text()) == (True, True)
    dotfiles.uninstall()
    assert (link.read_text(), len(os.listdir(dotfiles.path))) == (GEMINI, 3)


def test_the_command_connects_those_named_and_mentions_the_others(vault, home):
    for folder in (".codex", ".cursor", ".gemini"):
        (home / folder).mkdir()
    env = os.environ | {"PATH": str(Path(COMMAND).parent)}
    said = vault.run("install", "--client", "cursor", "--client=codex", env=env).stdout
    assert said.startswith(f"Connected Codex and Cursor in {vault.path}")
    assert "Also on this machine: Gemini CLI. To connect: `vault-memory install --client gemini`." in said
    assert ("review /hooks" in said, "Cursor is untested" in said, LOCAL in vault.snapshot()) == (True, True, False)
    assert vault.run("uninstall", "--client", "cursor").stdout.startswith("Disconnected Cursor in")


@pytest.mark.parametrize("options", [["--client", "emacs"], ["--user", "--vault", "."]])
def test_bad_usage_changes_nothing(vault, options):
    done = vault.run("install", *options)
    assert (done.returncode, done.stderr.count("\n"), vault.snapshot()) == (2, 1, {})


def test_a_comment_at_the_end_of_one_of_our_lines_stays(project):
    project.install("codex")
    project.lay({".codex/config.toml": project.text(".codex/config.toml").replace('["mcp"]', '["mcp"] # ask Kim')})
    project.uninstall()
    assert project.text(".codex/config.toml") == "# ask Kim\n"
