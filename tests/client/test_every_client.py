"""What reaches the model under each client, once `install` has connected it."""

import json
import shutil
import subprocess

import pytest

from tests.client.agents import AGENTS, SYSTEM_PATH
from tests.conftest import COMMAND

HOT_CACHE = (
    "## Me\nI survey the estuary.\n\n## People\n| Who | Role |\n|---|---|\n| Todd Marsh | keeps the tide gauges |\n"
)
DEEP_STORAGE = {
    "memory/glossary.md": "# Glossary\n\n| Term | Meaning |\n|---|---|\n| cal | calibration of the buoys |\n",
    "memory/context/acme.md": "# Acme\n\nWe make wave buoys.\n",
}
VAULT = DEEP_STORAGE | {"CLAUDE.md": HOT_CACHE}
PROMPT = "ask todd about cal"
FACTS = {
    "hot": "keeps the tide gauges",
    "deep": "cal = calibration of the buoys",
    "wake-up": "We make wave buoys.",
    "the user": "I survey the estuary.",
}
ONCE = dict.fromkeys(FACTS, 1)
OTHERS = [name for name in AGENTS if name != "claude"]
SKILL = "Keep vault-memory current"  # how the update skill describes itself


def counts(request):
    return {fact: request.count(text) for fact, text in FACTS.items()}


def connect(vault, agent, *options):
    done = vault.run("install", "--client", agent.name, *options, env=agent.env)
    assert done.returncode == 0, done.stderr


def repository(vault, files):
    vault.lay(files).git("init")
    return vault


def checked(vault, agent):
    """Doctor's word on each connection."""
    return {(one["client"], one["scope"]): one["connected"] for one in vault.json("doctor", env=agent.env)["clients"]}


def test_a_term_remembered_under_one_client_is_decoded_under_the_others(vault, start):
    """Every client is installed in the one folder, so Copilot also runs Claude Code's hooks."""
    repository(vault, VAULT)
    agents = [start(name) for name in AGENTS]
    for agent in agents:
        connect(vault, agent)
        agent.trust()
    terms = {}
    for agent in agents:
        term, meaning = f"{agent.name[:3].upper()}Q", f"the queue of {agent.name}"
        request = agent.call("remember", f"{PROMPT}, {', '.join(terms)}", kind="term", name=term, text=meaning)
        assert counts(request) == ONCE, agent.name
        assert f"Remembered {term} = {meaning}" in request
        assert [request.count(f"- {name} = {text}") for name, text in terms.items()] == [1] * len(terms), agent.name
        tools = json.dumps(agent.api.requests[0])
        assert [tool for tool in ("decode", "brief", "remember") if agent.listed.format(tool) not in tools] == []
        assert SKILL in request or "update/SKILL.md" in request, agent.name
        terms[term] = meaning
    assert checked(vault, agents[0]) == {(name, "project"): True for name in AGENTS}
    request = agents[0].say(", ".join(terms))
    assert [request.count(f"- {name} = {text}") for name, text in terms.items()] == [1] * 5


@pytest.mark.parametrize("name", OTHERS)
def test_hooks_for_the_user_and_the_project_tell_a_hot_cache_in_agents_md_once(vault, start, name):
    repository(vault, DEEP_STORAGE | {"AGENTS.md": HOT_CACHE})
    connect(vault, agent := start(name))
    connect(vault, agent, "--user")
    agent.trust()
    assert counts(agent.say(PROMPT)) == ONCE


@pytest.mark.parametrize("name", AGENTS)
def test_installed_for_the_user_alone_it_serves_a_subfolder_of_any_repository(vault, start, name):
    repository(vault, VAULT | {"src/main.c": ""})
    agent = start(name)
    agent.env["PATH"] = SYSTEM_PATH
    connect(vault, agent, "--user")
    agent.trust()
    agent.cwd /= "src"
    request = agent.call("decode", PROMPT, text="the word cal")
    assert counts(request) == ONCE | {"deep": 2}
    assert checked(vault, agent) == {(name, "user"): True}


@pytest.mark.parametrize("folder", [".", "src", ".claude/worktrees/branch"])
@pytest.mark.parametrize("hot", [{"CLAUDE.md": HOT_CACHE}, {"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": HOT_CACHE}])
@pytest.mark.parametrize("is_committed", [True, False])
def test_claude_code_gets_each_once_from_a_subfolder_and_a_worktree(vault, claude, folder, hot, is_committed):
    repository(vault, {"src/main.c": ""}).commit("2026-03-02", DEEP_STORAGE | hot if is_committed else {})
    connect(vault.lay(DEEP_STORAGE | hot), claude)
    if "branch" in folder:
        vault.git("worktree", "add", folder)
    claude.cwd = (vault.path / folder).resolve()
    assert counts(claude.say(PROMPT)) == ONCE


def test_claude_code_with_the_plugin_and_hooks_for_the_user_and_the_project(vault, claude):
    connect(repository(vault, VAULT), claude, "--user")
    assert counts(claude.say(PROMPT, *claude.plugin)) == ONCE
    connect(vault, claude)
    assert counts(claude.say(PROMPT, *claude.plugin)) == ONCE


def test_copilot_is_served_by_the_hooks_that_the_first_release_wrote_for_claude_code(vault, start):
    hooks = [{"hooks": [{"type": "command", "command": "vault-memory hook || exit 0", "timeout": 30}]}]
    settings = {"hooks": {"SessionStart": hooks, "UserPromptSubmit": hooks}}
    repository(vault, VAULT | {".claude/settings.local.json": json.dumps(settings)})
    (copilot := start("copilot")).trust()
    assert counts(copilot.say(PROMPT)) == ONCE


def test_doctor_agrees_with_codex_about_what_is_trusted(vault, start):
    repository(vault, VAULT)
    connect(vault, codex := start("codex"))

    def verdicts():
        return checked(vault, codex)["codex", "project"], FACTS["deep"] in codex.say(PROMPT)

    codex.trust_folder()
    assert verdicts() == (False, False)
    codex.trust()
    assert verdicts() == (True, True)
    vault.lay({".codex/hooks.json": vault.text(".codex/hooks.json").replace('"timeout": 30', '"timeout": 31')})
    assert verdicts() == (False, False)


@pytest.mark.parametrize("name", OTHERS)
def test_a_program_that_has_gone_blocks_no_prompt_and_doctor_names_it(vault, start, tmp_path, name):
    repository(vault, VAULT)
    agent, moved = start(name), tmp_path / "Ana's tools"
    agent.env["PATH"] = SYSTEM_PATH
    moved.mkdir()
    program = shutil.copy(COMMAND, moved)
    subprocess.run([program, "install", "--client", name], cwd=vault.path, env=agent.env, check=True, timeout=60)
    agent.trust()
    shutil.rmtree(moved)
    request = agent.say(PROMPT)
    assert (PROMPT in request, FACTS["deep"] in request) == (True, False)
    assert f"run {program}, which is not there" in vault.run("doctor", env=agent.env).stdout
