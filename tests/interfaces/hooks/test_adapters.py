"""Each client's events, what it is certain to have loaded, and one answer where it runs several hooks."""

import json
import os
import subprocess
import time

import pytest

from tests.conftest import COMMAND
from vault_memory.interfaces.hooks.adapters import ADAPTERS
from vault_memory.interfaces.hooks.events import respond
from vault_memory.store.clients import answers

HOT = "## People\n| Who | Role |\n|---|---|\n| Todd Marsh | pipeline |\n"
DEEP = {"memory/glossary.md": "- **cal** — étalonnage\n"}
TOLD = "vault-memory: shorthand in this message, from the user's notes\n- cal = étalonnage (memory/glossary.md:1)"
PROMPT = {"hook_event_name": "UserPromptSubmit", "session_id": "s1", "prompt": "is cal done?"}
CURSOR = {"hook_event_name": "beforeSubmitPrompt", "conversation_id": "s1", "prompt": "is cal done?"}


def answer(vault, sent, *options, **env):
    done = vault.run("hook", *options, stdin=json.dumps(sent), env=os.environ | env)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout) if done.stdout else None


def nested(event="UserPromptSubmit"):
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": TOLD}}


@pytest.mark.parametrize(
    ("client", "sent", "output"),
    [
        ("claude", PROMPT, nested()),
        ("codex", PROMPT, nested()),
        ("opencode", PROMPT, nested()),
        ("gemini", PROMPT | {"hook_event_name": "BeforeAgent"}, nested("BeforeAgent")),
        ("copilot", PROMPT, {"additionalContext": TOLD}),
        ("copilot", {"sessionId": "s1", "timestamp": 1, "prompt": "cal"}, {"additionalContext": TOLD}),
        ("cursor", CURSOR, {"continue": True, "additional_context": TOLD}),
    ],
)
def test_each_client_is_answered_in_its_own_form(vault, client, sent, output):
    assert answer(vault.lay(DEEP), sent, "--client", client) == output


@pytest.mark.parametrize("client", ADAPTERS)
def test_an_unknown_event_is_silent(vault, client):
    assert answer(vault.lay(DEEP), PROMPT | {"hook_event_name": "PreCompress"}, f"--client={client}") is None


@pytest.mark.parametrize("options", [["--client", "emacs"], ["--client"]])
def test_an_unknown_client_is_silent(vault, options):
    assert answer(vault.lay(DEEP), PROMPT, *options, VAULT_MEMORY_DEBUG="") is None


def test_a_client_is_guessed_only_where_none_is_named_and_never_from_a_variable_alone(vault):
    copilots = PROMPT | {"timestamp": "2026-01-05T12:00:00Z"}
    assert answer(vault.lay(DEEP), copilots, COPILOT_CLI="1") == {"additionalContext": TOLD}
    assert answer(vault, copilots, "--client", "claude", COPILOT_CLI="1") == nested()
    assert answer(vault, PROMPT, COPILOT_CLI="1") == nested()
    assert answer(vault, CURSOR | {"workspace_roots": [str(vault.path)]})["additional_context"] == TOLD


def test_geminis_prompt_is_decoded_without_our_own_wake_up(vault):
    sent = PROMPT | {"hook_event_name": "BeforeAgent"}
    wrapped = "<hook_context>vault-memory: from the user's notes\n- QZR is late</hook_context>\n\nis cal done?"
    assert answer(vault.lay(DEEP), sent | {"prompt": wrapped}, "--client", "gemini") == nested("BeforeAgent")


def test_cursor_is_found_by_its_workspace_and_gets_the_hot_cache_at_the_start(vault, home):
    sent = {"hook_event_name": "sessionStart", "workspace_roots": [str(vault.lay(DEEP | {"CLAUDE.md": HOT}).path)]}
    done = vault.run("hook", "--client", "cursor", stdin=json.dumps(sent), cwd=home, env=os.environ)
    assert "- Todd Marsh = pipeline" in json.loads(done.stdout)["additional_context"]


IMPORTED = {"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": HOT}


@pytest.mark.parametrize(
    ("files", "folder", "have_it"),
    [
        ({"CLAUDE.md": HOT}, ".", "claude copilot opencode"),
        ({"CLAUDE.md": HOT}, "src", "claude"),
        ({"CLAUDE.md": HOT, ".git/HEAD": ""}, "src", "claude copilot opencode"),
        ({"CLAUDE.md": HOT, "src/.git": "gitdir: ../.git/worktrees/src"}, "src", ""),
        ({"CLAUDE.md": HOT, "AGENTS.md": "Use tabs."}, ".", "claude copilot"),
        ({"CLAUDE.md": HOT, ".claude/settings.json": '{"claudeMdExcludes": ["**"]}'}, ".", "copilot opencode"),
        ({"AGENTS.md": HOT}, ".", "codex copilot opencode"),
        ({"AGENTS.md": HOT, "AGENTS.override.md": "Mine."}, ".", "copilot opencode"),
        ({"AGENTS.md": "words " * 6000 + "\n\n" + HOT}, ".", "copilot opencode"),
        (IMPORTED, ".", "claude codex copilot opencode"),
        (IMPORTED, "src", ""),
        ({"CLAUDE.md": "See @docs/a.md too.\r\n", "docs/a.md": "@hot.md", "docs/hot.md": HOT}, ".", "claude copilot"),
        ({"CLAUDE.md": "~~~\n@hot.md\n~~~\n", "hot.md": HOT}, ".", ""),
        ({"CLAUDE.md": "|a|\n|-|\n|@hot.md|\n", "hot.md": HOT}, ".", ""),
    ],
)
def test_a_hot_entry_is_left_out_only_for_a_client_that_is_certain_to_have_it(vault, files, folder, have_it):
    event = {"prompt": "ask todd", "cwd": str(vault.lay(files | {"src/main.c": ""}).path / folder)}
    told = {name: respond(event, str(vault.path), client) for name, client in ADAPTERS.items()}
    assert [name for name, text in told.items() if "Todd Marsh — pipeline" not in text] == have_it.split()


def test_a_hot_entry_that_came_after_the_conversation_began_is_told(vault):
    vault.lay({"CLAUDE.md": HOT}).hook("SessionStart", source="startup")
    assert vault.hook(prompt="ask todd") == ""
    vault.run("remember", "term", "PSR", "port side rail", "--hot")
    assert "PSR = port side rail" in vault.hook(prompt="check the PSR")
    vault.hook("SessionStart", source="compact")
    assert vault.hook(prompt="check the PSR") == ""


def test_the_wake_up_has_what_a_file_says_of_the_user_only_if_it_is_not_loaded(vault):
    vault.lay({"CLAUDE.md": "@AGENTS.md\n\n## Me\nI survey.\n", "AGENTS.md": f"## Preferences\n- Metric\n\n{HOT}"})

    def lines(client, folder="."):
        event = {"hook_event_name": "SessionStart", "cwd": str(vault.path / folder)}
        return [line for line in respond(event, str(vault.path), ADAPTERS[client]).splitlines() if line[0] == "-"]

    assert (lines("claude"), lines("gemini")) == ([], ["- I survey.", "- Metric"])
    assert (lines("codex"), lines("claude", "src")) == (["- I survey."], ["- Metric"])


def test_of_several_hooks_that_run_at_once_exactly_one_answers_each_prompt(vault):
    vault.lay(DEEP).hook(prompt="cal", session_id="earlier")
    for _ in range(3):
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": vault.path, "text": True}
        hooks = [subprocess.Popen([COMMAND, "hook", *whose], **options) for whose in ([], ["--user"], ["--plugin"])]
        for hook in hooks:
            hook.stdin.write(json.dumps(PROMPT))
            hook.stdin.close()
        outputs = [hook.stdout.read() for hook in hooks]
        assert ([hook.wait() for hook in hooks], sum(map(bool, outputs))) == ([0, 0, 0], 1)


def test_no_hook_stands_down_for_another_conversation_or_for_one_that_is_gone(vault):
    vault.lay(DEEP).run("install")
    assert (answer(vault, PROMPT), answer(vault, PROMPT, "--user")) == (nested(), None)
    assert answer(vault, PROMPT | {"session_id": "s2"}, "--user") == nested()
    vault.run("uninstall")
    assert answer(vault, PROMPT, "--user") == nested()


def test_a_hook_takes_over_from_one_that_has_fallen_silent(monkeypatch):
    now = time.time()
    assert (answers.claim("c", "e", "one") is not None, answers.claim("c", "e", "other")) == (True, None)
    monkeypatch.setattr(time, "time", lambda: now + 31)
    assert (answers.claim("c", "e", "other"), answers.claim("c", "e", "one")) == ({"e": now + 31}, None)


def test_a_damaged_record_of_answers_silences_nothing(vault, home):
    (home / "state").mkdir()
    (home / "state/answers.sqlite").write_text("not a database" * 100)
    assert [answer(vault.lay(DEEP), PROMPT, *whose) for whose in ([], [], ["--user"])] == [nested(), nested(), None]
