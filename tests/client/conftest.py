"""The real Claude Code client, in an empty environment and a scratch home, against a mock of its API on loopback."""

import importlib.util
import json
import subprocess
import sys
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
SYSTEM_PATH = "/usr/bin:/bin"
SWITCHES = (
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "DISABLE_TELEMETRY",
    "DISABLE_ERROR_REPORTING",
    "DISABLE_AUTOUPDATER",
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
)


def events(reply):
    """A streamed message: text for a string, a tool call for a (name, arguments) pair."""
    usage = {"input_tokens": 10, "output_tokens": 1}
    if isinstance(reply, str):
        block, delta, stop = {"type": "text", "text": ""}, {"type": "text_delta", "text": reply}, "end_turn"
    else:
        block = {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": reply[0], "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(reply[1])}, "tool_use"
    message = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant", "model": "mock"}
    return {
        "message_start": {"message": message | {"content": [], "usage": usage}},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": stop}, "usage": usage},
        "message_stop": {},
    }


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.partition("?")[0] != "/v1/messages":
            return self.send_error(404)
        self.server.requests.append(request)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for name, data in events(self.server.replies.pop(0) if self.server.replies else "ok").items():
            self.wfile.write(f"event: {name}\ndata: {json.dumps({'type': name} | data)}\n\n".encode())
        return None

    def log_message(self, *_):
        pass


def strings(value):
    if isinstance(value, dict | list):
        return [text for item in (value.values() if isinstance(value, dict) else value) for text in strings(item)]
    return [value] if isinstance(value, str) else []


class Claude:
    """`plugin` is the options that load this repository as a plugin. Transcripts are under `config / "projects"`."""

    plugin = ("--plugin-dir", str(REPOSITORY))

    def __init__(self, api, home, cwd):
        package = Path(importlib.util.find_spec("claude_agent_sdk").origin).parent
        self.program, self.api, self.cwd, self.config = package / "_bundled/claude", api, cwd, home / ".claude"
        (home / "tmp").mkdir(mode=0o700)
        self.env = {
            "PATH": f"{Path(sys.executable).parent}:{SYSTEM_PATH}",
            "CLAUDE_CONFIG_DIR": str(self.config),
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{api.server_port}",
            "ANTHROPIC_API_KEY": "dummy",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            **dict.fromkeys(("HOME", "VAULT_MEMORY_HOME"), str(home)),
            **dict.fromkeys(("TMPDIR", "CLAUDE_CODE_TMPDIR", "XDG_RUNTIME_DIR"), str(home / "tmp")),
            **dict.fromkeys(SWITCHES, "1"),
        }

    def run(self, *arguments):
        options = {"cwd": self.cwd, "env": self.env, "stdin": subprocess.DEVNULL, "timeout": 120}
        done = subprocess.run([self.program, *arguments], capture_output=True, encoding="utf-8", **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def say(self, prompt, *options, replies=()):
        """All the text in the last request that the model got. It answers with `replies` in turn, and then "ok"."""
        self.api.requests, self.api.replies = [], list(replies)
        self.run("-p", prompt, *options)
        return "\n".join(strings(self.api.requests[-1:]))


@pytest.fixture
def claude(vault, home):
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as api:
        api.requests, api.replies = [], []
        threading.Thread(target=api.serve_forever, args=(0.05,), daemon=True).start()
        yield Claude(api, home, vault.path)
        api.shutdown()
