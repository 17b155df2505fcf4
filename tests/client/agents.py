"""The real clients, each in an empty environment and a scratch home, and pointed at the mock."""

import contextlib
import importlib.util
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import tomlkit

from tests.client.model import strings

REPOSITORY = Path(__file__).parents[2]
PACKAGES = Path(__file__).with_name("node_modules")
SYSTEM_PATH = f"{Path(shutil.which('node')).parent}:/usr/bin:/bin"
PATIENCE = 90  # seconds for one run of a client


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


class Agent:
    name = ""
    tool = "{}"  # what the model calls one of our MCP tools

    @property
    def listed(self):
        """How such a tool stands in a request."""
        return self.tool

    def __init__(self, api, home, cwd):
        self.api, self.home, self.cwd = api, home, cwd
        (home / "tmp").mkdir(mode=0o700, exist_ok=True)
        self.env = {
            "PATH": f"{Path(sys.executable).parent}:{SYSTEM_PATH}",
            "HOME": str(home),
            "VAULT_MEMORY_HOME": str(home),
            "NO_PROXY": "127.0.0.1",
            **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), api.url),
            **dict.fromkeys(("TMPDIR", "XDG_RUNTIME_DIR"), str(home / "tmp")),
            **{name: os.environ[name] for name in ("PYTHONPATH",) if name in os.environ},
        }
        self.set_up()

    def trust(self):
        """Do what a user does when the client asks about a new folder or hook."""

    @contextlib.contextmanager
    def started(self, *arguments, **streams):
        """The client's process. It is ended, with all that it started, when its time is up."""
        command = [self.program, *arguments]
        with subprocess.Popen(command, cwd=self.cwd, env=self.env, start_new_session=True, **streams) as process:
            timer = threading.Timer(PATIENCE, os.killpg, (process.pid, signal.SIGKILL))
            timer.start()
            try:
                yield process
            finally:
                if process.stdin:
                    process.stdin.close()
                process.wait()
                timer.cancel()

    def run(self, *arguments):
        with tempfile.TemporaryFile("w+", encoding="utf-8") as output:  # a pipe would wait for the client's children
            with self.started(*arguments, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as process:
                pass
            output.seek(0)
            self.printed = output.read()
        assert process.returncode == 0, self.printed
        return self.printed

    def say(self, prompt, *options, replies=()):
        """All the text in the last request that the model got. It answers with `replies` in turn, and then "ok"."""
        self.api.requests, self.api.replies = [], list(replies)
        self.run(*self.asking, prompt, *options)
        return "\n".join(strings(self.api.requests[-1:]))

    def call(self, tool, prompt="go on", **arguments):
        """Have the model call one of our tools, as the user allows."""
        return self.say(prompt, *self.allowing, replies=[(self.tool.format(tool), arguments)])


class Claude(Agent):
    """`plugin` is the options that load this repository as a plugin. Transcripts are under `config / "projects"`."""

    name, tool = "claude", "mcp__vault-memory__{}"
    asking, allowing = ("-p",), ("--allowedTools", "mcp__vault-memory")
    plugin = ("--plugin-dir", str(REPOSITORY))

    def set_up(self):
        self.program = Path(importlib.util.find_spec("claude_agent_sdk").origin).parent / "_bundled/claude"
        self.config = self.home / ".claude"
        self.env |= {
            "ANTHROPIC_BASE_URL": self.api.url,
            "ANTHROPIC_API_KEY": "dummy",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            "CLAUDE_CODE_TMPDIR": self.env["TMPDIR"],
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
            **dict.fromkeys(("DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING", "DISABLE_AUTOUPDATER"), "1"),
        }


class Codex(Agent):
    name, tool, program = "codex", "mcp__vault_memory.{}", PACKAGES / ".bin/codex"
    asking, allowing = ("exec",), ("-c", 'mcp_servers.vault-memory.default_tools_approval_mode="approve"')
    listed = '"name": "{}"'  # within a namespace

    def set_up(self):
        self.config = self.home / ".codex/config.toml"
        settings = {
            "model": "mock",
            "model_provider": "mock",
            "check_for_update_on_startup": False,
            "model_providers": {"mock": {"name": "mock", "base_url": f"{self.api.url}/v1", "wire_api": "responses"}},
            "analytics": {"enabled": False},
            "feedback": {"enabled": False},
            "features": {"plugins": False, "apps": False},
        }
        write(self.config, tomlkit.dumps(settings))

    def trust(self):
        self.trust_folder()
        self.set("hooks", "state", {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in self.hooks()})

    def trust_folder(self):
        self.set("projects", str(self.cwd), {"trust_level": "trusted"})

    def set(self, table, key, value):
        settings = tomlkit.parse(self.config.read_text())
        settings.setdefault(table, {})[key] = value
        self.config.write_text(tomlkit.dumps(settings))

    def hooks(self):
        """As Codex itself lists them for review."""
        calls = {
            "initialize": {"clientInfo": {"name": "test", "version": "1"}},
            "hooks/list": {"cwds": [str(self.cwd)]},
        }
        with self.started("app-server", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
            for method, parameters in calls.items():
                print(json.dumps({"id": method, "method": method, "params": parameters}), file=server.stdin, flush=True)
                answer = next(line for line in map(json.loads, server.stdout) if line.get("id") == method)
        return answer["result"]["data"][0]["hooks"]


class Gemini(Agent):
    name, tool, program = "gemini", "mcp_vault-memory_{}", PACKAGES / ".bin/gemini"
    asking, allowing = ("-m", "gemini-2.5-flash", "-p"), ()

    def set_up(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        }
        write(self.home / ".gemini/settings.json", json.dumps(settings))
        self.env |= {"GEMINI_API_KEY": "dummy", "GOOGLE_GEMINI_BASE_URL": self.api.url, "GEMINI_CLI_NO_RELAUNCH": "1"}

    def trust(self):
        write(self.home / ".gemini/trustedFolders.json", json.dumps({str(self.cwd): "TRUST_FOLDER"}))


class Copilot(Agent):
    name, tool, program = "copilot", "vault-memory-{}", PACKAGES / ".bin/copilot"
    asking, allowing = ("-p",), ("--allow-tool", "vault-memory")

    def set_up(self):
        self.env |= {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PROVIDER_BASE_URL": f"{self.api.url}/v1",
            "COPILOT_MODEL": "mock",
            "COPILOT_CACHE_HOME": str(PACKAGES / ".cache"),  # where it unpacks itself, once
        }

    def trust(self):
        write(self.home / ".copilot/config.json", json.dumps({"trustedFolders": [str(self.cwd)]}))


class OpenCode(Agent):
    name, tool = "opencode", "vault-memory_{}"
    asking, allowing = ("run",), ()

    def set_up(self):
        self.program = min(PACKAGES.glob("opencode-*-*/bin/opencode"), key=lambda path: len(str(path)))
        options = {"baseURL": f"{self.api.url}/v1", "apiKey": "dummy"}
        provider = {"mock": {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"mock": {}}}}
        settings = {"model": "mock/mock", "autoupdate": False, "share": "disabled", "provider": provider}
        off = ("MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
        self.env |= {"OPENCODE_CONFIG_CONTENT": json.dumps(settings), "npm_config_offline": "true"}
        self.env |= {f"OPENCODE_DISABLE_{name}": "1" for name in off}


AGENTS = {agent.name: agent for agent in (Claude, Codex, Gemini, Copilot, OpenCode)}
