"""What reaches the model, with vault-memory as a plugin, installed in the vault, and both."""

import json
import re
import shutil
import uuid

import pytest

from tests.client.agents import REPOSITORY, SYSTEM_PATH

VAULT = {
    "CLAUDE.md": "## Terms\n| Term | Meaning |\n|---|---|\n| PSR | pipeline status report |\n",
    "memory/glossary.md": "# Glossary\n\n| Term | Meaning |\n|---|---|\n| cal | calibration |\n",
    "memory/people/ines-duarte.md": "# Inês Duarte\n\n**Also known as:** Nene\n**Role:** buys the moorings\n",
    "memory/context/acme.md": "# Acme\n\nWe make wave buoys.\n",
}
MEANING, WAKE_UP = "Nene = Inês Duarte — buys the moorings", "Acme: We make wave buoys."


class Connected:
    def __init__(self, claude, way):
        self.claude, self.options = claude, claude.plugin if way in ("plugin", "both") else ()
        self.server = "mcp__plugin_vault-memory_vault-memory" if way == "plugin" else "mcp__vault-memory"
        self.update = "/vault-memory:update" if way == "plugin" else "/update"

    def say(self, prompt, *options, replies=()):
        return self.claude.say(prompt, *self.options, *options, replies=replies)

    def call(self, tool, **arguments):
        name = f"{self.server}__{tool}"
        return self.say("go on", "--allowedTools", name, replies=[(name, arguments)])


@pytest.fixture(params=["plugin", "install", "both"])
def agent(request, claude, vault):
    vault.lay(VAULT)
    if request.param == "install":
        claude.env["PATH"] = SYSTEM_PATH  # as when the package is in a virtual environment
    if request.param != "plugin":
        assert vault.run("install", env=claude.env).returncode == 0
    return Connected(claude, request.param)


def test_a_nickname_in_deep_storage_and_the_wake_up_each_arrive_once(agent):
    request = agent.say("ask Nene for a quote")
    assert (request.count(MEANING), request.count(WAKE_UP)) == (1, 1)


def test_the_commands_reach_our_skills(agent):
    assert "Arguments, which may name a folder or a task list: tasks.md" in agent.say("/start tasks.md")
    assert "# Update the user's memory\n\nArguments: --comprehensive" in agent.say(f"{agent.update} --comprehensive")


def test_a_tool_call_writes_the_glossary(agent, vault):
    request = agent.call("remember", kind="term", name="QBR", text="révision")
    assert "Remembered QBR = révision" in request
    assert set(re.findall(r"(mcp__\S+)__decode", request)) == {agent.server}
    assert vault.text("memory/glossary.md") == VAULT["memory/glossary.md"] + "| QBR | révision |\n"
    assert "QBR = révision" in agent.say("when is the QBR?")


def test_the_wake_up_returns_after_compaction(agent):
    session = str(uuid.uuid4())
    agent.say("tell me about anchors", "--session-id", session)
    agent.say("/compact", "--resume", session, replies=["<summary>We spoke of moorings.</summary>"])
    lines = [json.loads(line) for line in next(agent.claude.config.rglob(f"{session}.jsonl")).read_text().splitlines()]
    boundary = next(at for at, line in enumerate(lines) if line.get("subtype") == "compact_boundary")
    assert any(WAKE_UP in json.dumps(line.get("attachment")) for line in lines[boundary:])
    request = agent.say("ask Nene", "--resume", session, "--settings", '{"disableAllHooks": true}')
    assert "We spoke of moorings." in request
    assert "tell me about anchors" not in request
    assert request.count(WAKE_UP) == 1


def test_the_off_switch_silences_hooks_and_tools(agent, vault):
    vault.run("config", "enabled", "false")
    request = agent.say("ask Nene for a quote")
    assert "ask Nene for a quote" in request
    assert MEANING not in request
    assert WAKE_UP not in request
    assert "The user has switched vault-memory off" in agent.call("decode", text="Nene")


def test_the_plugin_installs_from_the_marketplace(claude, vault, tmp_path):
    for name in (".claude-plugin", "hooks", "skills"):  # the client would copy the virtual environment too
        shutil.copytree(REPOSITORY / name, tmp_path / "clone" / name)
    shutil.copy(REPOSITORY / ".mcp.json", tmp_path / "clone")
    claude.run("plugin", "marketplace", "add", str(tmp_path / "clone"))
    claude.run("plugin", "install", "vault-memory@vault-memory")
    assert "# Set up the user's memory" in claude.say("/start")
    vault.lay(VAULT)
    assert MEANING in claude.say("ask Nene")


@pytest.mark.parametrize("manifest", ["plugin.json", "marketplace.json"])
def test_the_plugin_is_valid(claude, manifest):
    assert "passed" in claude.run("plugin", "validate", "--strict", str(REPOSITORY / ".claude-plugin" / manifest))


def test_start_makes_a_vault_that_the_running_server_finds(claude, vault):
    tool = "mcp__plugin_vault-memory_vault-memory__remember"
    replies = [("Bash", {"command": "vault-memory start ."}), (tool, {"kind": "term", "name": "cal", "text": "tuning"})]
    claude.say("/start", *claude.plugin, "--allowedTools", f"Bash(vault-memory *),{tool}", replies=replies)
    assert vault.match("cal").meaning == "tuning"


def test_the_users_own_commands_keep_their_names(claude, vault):
    vault.lay(VAULT | {".claude/commands/start.md": "Start my day.", ".claude/commands/update.md": "Update my deps."})
    vault.run("install")
    assert "Start my day." in claude.say("/start")
    assert "Update my deps." in claude.say("/update")
    assert "# Set up the user's memory" in claude.say("/vault-memory-start")
    assert "# Update the user's memory" in claude.say("/vault-memory-update")


@pytest.mark.parametrize("script", [None, "#!/bin/sh\nexit 2\n"], ids=["missing", "broken"])
def test_a_missing_or_broken_program_blocks_no_prompt(claude, vault, tmp_path, script):
    vault.lay(VAULT)
    if script:
        (tmp_path / "vault-memory").write_text(script)
        (tmp_path / "vault-memory").chmod(0o755)
    claude.env["PATH"] = f"{tmp_path}:{SYSTEM_PATH}"
    request = claude.say("ask Nene for a quote", *claude.plugin)
    assert "ask Nene for a quote" in request
    assert MEANING not in request


@pytest.mark.parametrize("repository", [None, ".", ".."])
@pytest.mark.parametrize("folder", [".", "memory"])
def test_the_plugin_stands_down_exactly_where_the_installed_hook_applies(claude, vault, repository, folder):
    vault.lay(VAULT).run("install")
    if repository:
        vault.git("init", repository)
    claude.cwd = vault.path / folder
    assert claude.say("ask Nene", *claude.plugin).count(MEANING) == 1


def test_the_plugin_stands_down_in_a_worktree(claude, vault):
    vault.lay(VAULT).run("install")
    vault.git("init")
    vault.commit("2026-03-02")
    vault.git("worktree", "add", "../branch")
    claude.cwd = vault.path.parent / "branch"
    assert claude.say("ask Nene", *claude.plugin).count(MEANING) == 1


def test_the_plugin_answers_in_a_vault_under_a_home_that_is_a_repository(claude, vault, home):
    shutil.copytree(vault.lay(VAULT).path, home / "notes")
    vault.run("install", "--vault", home)
    vault.git("init", home)
    claude.cwd = home / "notes"
    assert claude.say("ask Nene", *claude.plugin).count(MEANING) == 1


def test_a_remembered_at_sign_imports_no_file(claude, vault):
    vault.lay(VAULT | {"secret.md": "The safe opens with 4711."})
    vault.run("remember", "term", "X", "see @secret.md", "--hot")
    request = claude.say("hello")
    assert "secret.md" in request
    assert "The safe opens" not in request
    vault.lay({"CLAUDE.md": vault.text("CLAUDE.md").replace("\\@", "@")})
    assert "The safe opens" in claude.say("hello")


def test_a_decision_filed_in_one_conversation_reaches_the_model_with_a_later_ones_prompt(agent):
    decision, name = "Never cache GET /tides, since the feed is corrected later", f"{agent.server}__remember"
    filing = [(name, {"kind": "note", "text": decision, "note_kind": "decision"})]
    first = agent.say("no, don't cache that, they correct the feed", "--allowedTools", name, replies=filing)
    assert first.count("can be kept with `remember` as a note of kind decision") == 1
    assert agent.say("put a cache in front of GET /tides").count(f'- "{decision}" (decision, ') == 1
    assert f'- "{decision}"' not in agent.say("rename the logger")
