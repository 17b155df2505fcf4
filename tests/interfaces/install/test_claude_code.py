import json
import os
import pty
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.conftest import COMMAND
from vault_memory.interfaces.hooks.adapters import EVENTS
from vault_memory.interfaces.install import install
from vault_memory.interfaces.install.seal import MARK

LOCAL = ".claude/settings.local.json"
GLOSSARY = {"memory/glossary.md": "| Term | Meaning |\n|---|---|\n| cal | calibration |\n"}
THEIRS = {
    LOCAL: {"env": {"A": "é"}, "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}},
    ".mcp.json": {"mcpServers": {"tracker": {"command": "tracker"}}},
}


def commands(vault, event):
    groups = json.loads(vault.text(LOCAL))["hooks"].get(event, [])
    return [hook["command"] for group in groups for hook in group["hooks"]]


def plugin_hook(vault):
    event = {"hook_event_name": "UserPromptSubmit", "cwd": str(vault.path), "prompt": "is cal done?"}
    return vault.run("hook", "--plugin", stdin=json.dumps(event)).stdout


def test_start_suggests_install_only_where_no_agent_is_connected(vault, monkeypatch):
    said = [vault.run("start", "a").stdout, vault.run("install").stdout and vault.run("start").stdout]
    monkeypatch.setenv("CLAUDECODE", "1")
    said.append(vault.run("start", "b").stdout)
    assert [(text.startswith("Started"), "Next:" in text) for text in said] == [
        (True, True),
        (True, False),
        (True, False),
    ]


def test_install_writes_skills_commands_hooks_and_the_server(vault):
    done = vault.json("install")
    assert done["commands"] == {"start": "/start", "update": "/update"}
    assert sorted(vault.snapshot()) == [
        ".claude/.gitignore",
        ".claude/commands/update.md",
        LOCAL,
        ".claude/skills/start/SKILL.md",
        ".claude/skills/vault-memory/SKILL.md",
        ".claude/skills/vault-memory/formats.md",
        ".mcp.json",
    ]
    assert [commands(vault, event) for event in EVENTS] == [[f"{shlex.quote(COMMAND)} hook ; exit 0"]] * 5


def test_a_second_install_and_a_dry_run_change_nothing(vault):
    assert "+++ b/.mcp.json" in vault.run("install", "--dry-run").stdout
    assert vault.snapshot() == {}
    vault.run("install")
    before = vault.snapshot()
    assert vault.run("install").stdout == f"Claude Code is connected in {vault.path} already.\n"
    assert vault.snapshot() == before


@pytest.mark.parametrize(("start", "indent", "ending"), [("", 2, "\n"), ("", "\t", "\r\n"), ("\ufeff", 4, "\n")])
@pytest.mark.parametrize("back", ["uninstall", "undo"])
def test_the_users_settings_are_kept_and_come_back_as_they_were(vault, start, indent, ending, back):
    texts = {file: json.dumps(value, indent=indent, ensure_ascii=False) + "\n" for file, value in THEIRS.items()}
    before = vault.lay({file: (start + text.replace("\n", ending)).encode() for file, text in texts.items()}).snapshot()
    vault.run("install")
    settings, servers = (json.loads((vault.path / file).read_bytes()) for file in THEIRS)
    assert (settings["env"]["A"], len(settings["hooks"]["Stop"])) == ("é", 2)
    assert list(servers["mcpServers"]) == ["tracker", "vault-memory"]
    vault.run(back)
    after = vault.snapshot()
    assert (b"settings.local.json" in after.pop(".claude/.gitignore", b"")) == (back == "uninstall")
    assert after == before


def test_uninstall_leaves_memory_and_no_empty_folder(vault):
    vault.lay(GLOSSARY).run("install")
    vault.run("uninstall")
    assert os.listdir(vault.path) == ["memory"]
    assert vault.run("uninstall").stdout == f"Nothing is installed in {vault.path}.\n"


def test_no_file_that_git_takes_has_a_path_of_this_machine(vault):
    vault.git("init")
    vault.run("config", "commit", "true")
    vault.run("install")
    vault.commit("2026-03-02")
    tracked = vault.git("ls-files").splitlines()
    assert len(tracked) == 6
    assert not [file for file in tracked if COMMAND in vault.text(file) or str(vault.path) in vault.text(file)]


@pytest.mark.parametrize(
    "own", ["My Vault/.claude/commands/{}.md", "My Vault/.claude/skills/{}/SKILL.md", "home/.claude/commands/{}.md"]
)
@pytest.mark.parametrize("name", ["start", "update"])
def test_the_users_own_command_stays_and_ours_takes_another_name(vault, tmp_path, own, name):
    (path := tmp_path / own.format(name)).parent.mkdir(parents=True)
    path.write_text("Mine.")
    assert f"You have a /{name} of your own, so ours is /vault-memory-{name}." in vault.run("install").stdout
    (ours,) = [file for file in vault.snapshot() if f"vault-memory-{name}" in file]
    assert vault.text(ours).startswith(f"---\nname: vault-memory-{name}\n")
    vault.run("uninstall")
    assert path.read_text() == "Mine."
    assert ours not in vault.snapshot()


def test_a_skill_is_upgraded_unless_it_is_the_users(vault):
    skill, formats = ".claude/skills/vault-memory/SKILL.md", ".claude/skills/vault-memory/formats.md"
    vault.lay({skill: "My edits.", formats: f"An old release.\n<!-- {MARK} -->\n"})
    assert vault.json("install")["warnings"] == [f"{skill} is your own, and was left as it is"]
    assert (vault.text(skill), vault.text(formats)[:9]) == ("My edits.", "# Formats")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{,}", "is not valid JSON"), ("[]", "is not laid out"), ('{"hooks": {"Stop": "x"}}', "is not laid out")],
)
def test_settings_that_we_cannot_read_stop_everything(vault, text, cause):
    before = vault.lay({LOCAL: text}).snapshot()
    done = vault.run("install")
    assert (done.returncode, done.stderr.startswith(f"{LOCAL} {cause}")) == (2, True)
    assert vault.snapshot() == before


def test_another_server_of_our_name_is_neither_replaced_nor_approved(vault):
    config = '{"mcpServers": {"vault-memory": {"command": "other"}}}'
    vault.lay({".mcp.json": config}).run("install")
    assert "enabledMcpjsonServers" not in vault.text(LOCAL)
    vault.run("uninstall")
    assert vault.text(".mcp.json") == config


def test_a_program_at_an_awkward_path_runs_and_once_it_is_gone_blocks_nothing(vault, tmp_path):
    (program := tmp_path / "Ana's $tools (new)" / "vault-memory").parent.mkdir()
    program.symlink_to(COMMAND)
    vault.lay(GLOSSARY).run("install")
    install(str(vault.path), str(program), with_server=True, dry_run=False)
    (command,) = commands(vault, "UserPromptSubmit")
    options = {"input": '{"prompt": "is cal done?"}', "cwd": vault.path, "capture_output": True, "text": True}
    assert "cal = calibration" in subprocess.run(command, shell=True, **options).stdout
    assert plugin_hook(vault) == ""
    program.unlink()
    assert subprocess.run(command, shell=True, **options).returncode == 0
    assert "cal = calibration" in plugin_hook(vault)
    vault.run("uninstall")
    assert list(vault.snapshot()) == list(GLOSSARY)


@pytest.mark.parametrize("hook", [{"command": f"{COMMAND} hook"}, {"command": COMMAND, "args": ["hook"]}])
def test_a_hook_that_the_user_wrote_is_not_doubled(vault, hook):
    settings = {"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command"} | hook]}]}}
    vault.lay(GLOSSARY | {".claude/settings.json": json.dumps(settings)}).run("install")
    assert (commands(vault, "UserPromptSubmit"), len(commands(vault, "Stop")), plugin_hook(vault)) == ([], 1, "")


def test_the_plugin_and_install_hook_the_same_events():
    assert tuple(json.loads((Path(__file__).parents[3] / "hooks/hooks.json").read_text())["hooks"]) == EVENTS


def test_install_goes_to_the_nearest_vault_and_never_to_the_global_one(vault, tmp_path):
    vault.run("start", vault.path, "--global")
    (elsewhere := tmp_path / "code").mkdir()
    assert "try /start." in vault.run("install", cwd=elsewhere, env=os.environ).stdout
    assert (elsewhere / LOCAL).exists()
    assert "try /update --comprehensive." in vault.run("install", cwd=vault.path / "memory", env=os.environ).stdout
    assert (vault.path / LOCAL).exists()


@pytest.mark.parametrize(("answer", "capture"), [(b"y\n", True), (b"\n", False)])
def test_install_offers_capture_on_a_terminal(vault, answer, capture):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    subprocess.run([COMMAND, "install"], cwd=vault.path, stdin=terminal, capture_output=True, check=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert vault.json("config", "capture") == {"capture": capture}


@pytest.mark.parametrize("command", ["install", "uninstall"])
@pytest.mark.parametrize(("old", "new"), [("# ", "# My "), ("alone. -->\n", "alone. -->\nMy rule.\n")])
def test_an_edited_skill_stays(vault, command, old, new):
    vault.run("install")
    skill, formats = ".claude/skills/vault-memory/SKILL.md", ".claude/skills/vault-memory/formats.md"
    edited = vault.text(skill).replace(old, new)
    vault.lay({skill: edited, formats: vault.text(formats).replace("\n", "\r\n").encode()})
    assert formats not in str(vault.json(command)["warnings"])
    assert (vault.text(skill), formats in vault.snapshot()) == (edited, command == "install")


def test_an_edited_plugin_stays_and_an_older_installs_goes(vault):
    plugin = ".opencode/plugins/vault-memory.js"
    vault.run("install", "--client", "opencode")
    edited = f"// mine\n{vault.text(plugin)}"
    vault.lay({plugin: edited}).run("install", "--client", "opencode")
    assert "has your edits" in vault.json("uninstall", "--client", "opencode")["warnings"][0]
    assert vault.text(plugin) == edited
    vault.lay({plugin: f'// {MARK}\nconst COMMAND = ["vault-memory"];\n'}).run("uninstall", "--client", "opencode")
    assert plugin not in vault.snapshot()


def test_uninstall_says_that_a_hook_with_the_users_edits_still_runs(vault):
    vault.lay(GLOSSARY).run("install")
    file = ".claude/settings.local.json"
    settings = json.loads(vault.text(file))
    settings["hooks"]["SessionStart"][0]["hooks"][0]["command"] += " && echo done"
    warning = vault.lay({file: json.dumps(settings)}).json("uninstall")["warnings"][0]
    assert "SessionStart" in warning and "echo done" in vault.text(file)


def test_uninstall_quotes_what_the_user_added_to_our_hook(vault):
    vault.run("install")
    file = ".claude/settings.local.json"
    vault.lay({file: vault.text(file).replace('"type":', '"statusMessage": "Waking up", "type":', 1)})
    assert "Your statusMessage “Waking up” went with our" in vault.json("uninstall")["warnings"][0]


def test_uninstall_quotes_what_the_user_added_to_our_hooks_group(vault):
    vault.run("install")
    file = ".claude/settings.local.json"
    vault.lay({file: vault.text(file).replace('"hooks": [', '"description": "Memory", "hooks": [', 1)})
    assert "Your description “Memory” went with our" in vault.json("uninstall")["warnings"][0]
