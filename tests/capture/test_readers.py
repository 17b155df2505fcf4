"""Codex's, Gemini's and Copilot's transcripts, in the shapes that the real clients write."""

import io
import json

import pytest

from tests.capture.conversation import VAULT, settle
from vault_memory.capture.transcripts import Transcript
from vault_memory.recall.notes import all_notes
from vault_memory.store.home import set_user_setting

TIME = "2026-01-05T12:00:00.000Z"
OURS = "vault-memory: from the user's notes in /v\n- We decided to inject this.\n- ZQX means our own text"


class Codex:
    name, path = "codex", ".codex/sessions/2026/01/05/rollout-{}.jsonl"

    def line(self, kind, payload):
        return {"timestamp": TIME, "type": kind, "payload": payload}

    def opening(self, cwd, is_subagent=False):
        source = {"subagent": "review"} if is_subagent else "exec"
        return [self.line("session_meta", {"id": "s1", "cwd": str(cwd), "source": source})]

    def prompt(self, text, key, is_queued=False):
        said = [("user", "# AGENTS.md instructions\nWe decided to use tabs."), ("developer", OURS), ("user", text)]
        items = [{"type": "message", "role": role, "content": [{"type": "input_text", "text": t}]} for role, t in said]
        item = {"type": "UserMessage", "id": key, "content": [{"type": "text", "text": text}]}
        event = {"type": "item_completed", "turn_id": "0" if is_queued else key, "item": item}
        return [*(self.line("response_item", item) for item in items), self.line("event_msg", event)]

    def reply(self, text, key):
        return [self.line("event_msg", {"type": "task_complete", "turn_id": key, "last_agent_message": text})]

    def tool(self, output):
        return [self.line("response_item", {"type": "function_call_output", "output": output})]


class Gemini:
    name, path = "gemini", ".gemini/tmp/v/chats/session-{}.jsonl"

    def line(self, kind, key, content, **more):
        return {"id": key, "timestamp": TIME, "type": kind, "content": content, **more}

    def opening(self, cwd, is_subagent=False):
        context = [{"text": "<session_context>\nWe decided to use tabs.\n</session_context>"}]
        return [{"sessionId": "s1", "kind": "subagent" if is_subagent else "main"}, self.line("user", "c", context)]

    def prompt(self, text, key):
        wrapped = f"<hook_context>{OURS}</hook_context>"
        attached = ["\n--- Content from referenced files ---", "We decided to attach this."]
        parts = [{"text": part} for part in (f"{wrapped}\n\n{text}", *attached, wrapped)]
        return [self.line("user", key, parts), {"$set": {"lastUpdated": TIME}}]

    def reply(self, text, key):
        return [self.line("gemini", key, text), self.line("gemini", key, text, tokens={"total": 9})]

    def tool(self, output):
        answer = [{"functionResponse": {"response": {"output": output}}}, {"text": output}]
        call = self.line("gemini", "t", "Fixed nothing yet.")
        return [call, call | {"toolCalls": [{"name": "read_file"}]}, self.line("user", "r", answer)]


class Copilot:
    name, path = "copilot", ".copilot/session-state/{}/events.jsonl"
    more = ()

    def line(self, kind, key, **data):
        return {"type": kind, "data": data, "id": key, "timestamp": TIME, **dict(self.more)}

    def opening(self, cwd, is_subagent=False):
        self.more = {"agentId": "a1"} if is_subagent else ()
        skill = self.line("user.message", "k", content="We decided to use tabs.", source="skill-start")
        return [self.line("session.start", "o", sessionId="s1", context={"cwd": str(cwd)}), skill]

    def prompt(self, text, key, is_queued=False):
        sent = f"{text}\n<system_reminder>\n{OURS}\n</system_reminder>"
        prompt = self.line(
            "user.message", key, content=text, transformedContent=sent, delivery="steering" if is_queued else "idle"
        )
        return [self.line("hook.end", "h", output={"additionalContext": OURS}), prompt]

    def reply(self, text, key):
        return [self.line("assistant.message", key, content=text, toolRequests=[])]

    def tool(self, output):
        call = self.line("assistant.message", "t", content="Fixed nothing yet.", toolRequests=[{"name": "view"}])
        return [call, self.line("tool.execution_complete", "r", result={"content": output})]


@pytest.fixture(params=[Codex, Gemini, Copilot])
def client(request):
    return request.param()


def data(*parts):
    return "".join(json.dumps(line) + "\n" for part in parts for line in part).encode()


def said(text, offset=0):
    return [(message.role, message.text) for message in Transcript(io.BytesIO(text), offset)]


def talk(home, client, cwd, text, session="s1"):
    (path := home / client.path.format(session)).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data(client.opening(cwd), client.prompt(text, session)))
    path.parent.with_name(".project_root").write_text(str(cwd))
    return path


def test_only_what_was_typed_and_the_closing_reply_are_read(client):
    lines = [client.prompt("fix cal", "1"), client.tool("We decided to print this."), client.reply("Fixed it.", "2")]
    assert said(data(client.opening("/v"), *lines)) == [("user", "fix cal"), ("agent", "Fixed it.")]


def test_a_subagents_conversation_is_not_the_users(client):
    assert said(data(client.opening("/v", True), client.prompt("fix cal", "1"), client.reply("Fixed it.", "2"))) == []


def test_reading_goes_on_from_an_offset_and_counts_a_damaged_line(client):
    first = data(client.opening("/v"), client.prompt("fix cal", "1"))
    transcript = Transcript(io.BytesIO(first + b"{oops\n" + data(client.prompt("and PSR", "2"))), len(first))
    assert [(message.text, message.session) for message in transcript] == [("and PSR", "s1")]
    assert (transcript.damaged, transcript.unknown) == (1, 0)


def test_what_is_off_the_record_and_its_reply_are_withheld(client):
    private = client.prompt("off the record, we drop Phoenix", "0")
    steering = [] if client.name == "gemini" else client.prompt("and be quick", "1", is_queued=True)
    read = said(data(client.opening("/v"), private, steering, client.reply("Removed Phoenix.", "2")))
    assert read == ([("user", "and be quick")] if steering else [])


def test_codexs_earlier_form_and_its_editors_preamble():
    text = "# Context from my IDE setup:\nWe decided to select this.\n\n## My request for Codex:\nfix cal"
    event = Codex().line("event_msg", {"type": "user_message", "message": text})
    assert said(data(Codex().opening("/v"), [event])) == [("user", "fix cal")]


def test_mine_finds_each_clients_history_and_keeps_none_of_our_own_text(vault, home, client):
    talk(home, client, vault.lay(VAULT).path, "We decided to use Postgres. QBR means quarterly business review.")
    report = vault.json("mine")
    assert [note["text"] for note in report["notes"]] == ["We decided to use Postgres."]
    assert ([found["name"] for found in report["candidates"]], report["prompts"]) == (["QBR"], 1)
    assert vault.json("mine")["files"] == []


def test_a_hook_mines_neither_another_projects_conversations_nor_another_clients(vault, home, tmp_path):
    vault.lay(VAULT)
    set_user_setting("capture", True)
    own = talk(home, Codex(), vault.path, "We decided to use Postgres.")
    talk(home, Codex(), tmp_path / "other", "We decided to sell the office.", session="s2")
    talk(home, Copilot(), vault.path, "We decided to use Redis.", session="s3")
    event = {"hook_event_name": "SessionEnd", "session_id": "s1", "cwd": str(vault.path), "transcript_path": str(own)}
    vault.run("hook", "--client", "codex", stdin=json.dumps(event))
    settle(vault)
    assert [note.text for note in all_notes(str(vault.path))] == ["We decided to use Postgres."]
