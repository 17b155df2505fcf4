"""How each client speaks to a hook, and what it loads by itself. The other modules know only Claude Code's words."""

from __future__ import annotations

import os

from vault_memory.store.clients.folders import user_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

START, PROMPT, STOP, COMPACT, END = EVENTS = ("SessionStart", "UserPromptSubmit", "Stop", "PreCompact", "SessionEnd")


class Adapter:
    """What most clients do."""

    name = ""
    events: tuple[tuple[str, str], ...] = tuple(zip(EVENTS, EVENTS, strict=True))  # its names, and ours
    follows_imports = False  # `@path` in an instruction file, at least when it is started in that file's folder
    takes_prompt_context = True  # for certain

    def event(self, sent: dict[str, Any]) -> dict[str, Any]:
        """With Claude Code's fields. An event that we do not know has no name."""
        return sent | {"hook_event_name": dict(self.events).get(sent.get("hook_event_name", PROMPT))}

    def output(self, event: str, context: str) -> dict[str, Any]:
        own_name = next(theirs for theirs, ours in self.events if ours == event)
        return {"hookSpecificOutput": {"hookEventName": own_name, "additionalContext": context}}

    def started_in(self, event: dict[str, Any]) -> str:
        return str(event.get("cwd") or ".")

    def instructions(self, root: str, start: str) -> list[str]:
        """The files of the vault's top that it is certain to load, if they exist, when started there or below."""
        return []


class Claude(Adapter):
    name, follows_imports = "claude", True

    def started_in(self, event: dict[str, Any]) -> str:
        return os.environ.get("CLAUDE_PROJECT_DIR") or super().started_in(event)

    def instructions(self, root: str, start: str) -> list[str]:
        """Whether it loads AGENTS.md depends on its version, and on every folder above."""
        from vault_memory.store.clients.claude_code import settings_for

        is_off = os.environ.get("CLAUDE_CODE_DISABLE_CLAUDE_MDS")
        if is_off or any(settings.get("claudeMdExcludes") for settings in settings_for(start)):
            return []
        return ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"]


class Codex(Adapter):
    name = "codex"
    _MOST_LOADED = 32 * 1024  # bytes

    def instructions(self, root: str, start: str) -> list[str]:
        """Its settings can lower the limit, and it loads nothing from a project that the user distrusts."""
        settings = _start_of(f"{user_folder('codex')}/config.toml") + _start_of(f"{root}/.codex/config.toml")
        is_doubtful = (
            any(word in settings for word in (b"project_doc_max_bytes", b"untrusted"))
            or os.path.exists(f"{root}/AGENTS.override.md")
            or len(_start_of(f"{root}/AGENTS.md")) > self._MOST_LOADED
        )
        return ["AGENTS.md"] if _is_project(root, start) and not is_doubtful else []


class Gemini(Adapter):
    name = "gemini"
    # Its PreCompress comes whether or not anything is compressed.
    events = (("SessionStart", START), ("BeforeAgent", PROMPT), ("AfterAgent", STOP), ("SessionEnd", END))

    def output(self, event: str, context: str) -> dict[str, Any]:
        """It wraps the context in this tag and hands it back as part of the prompt, so no note may close that."""
        return super().output(event, context.replace("</hook_context>", "</hook context>"))


class Copilot(Adapter):
    """Under Claude Code's event names it sends Claude Code's fields. Under its own, it names no event."""

    name, follows_imports = "copilot", True
    _TELLING_FIELDS = (("prompt", PROMPT), ("source", START), ("stopReason", STOP), ("reason", END))

    def event(self, sent: dict[str, Any]) -> dict[str, Any]:
        name = next((name for field, name in self._TELLING_FIELDS if field in sent), None)
        own = {"session_id": sent.get("sessionId"), "transcript_path": sent.get("transcriptPath")}
        return super().event(own | {"hook_event_name": name} | sent)

    def output(self, event: str, context: str) -> dict[str, Any]:
        return {"additionalContext": context}

    def instructions(self, root: str, start: str) -> list[str]:
        return ["CLAUDE.md", "AGENTS.md"] if _is_project(root, start) else []


class OpenCode(Adapter):
    """It has no hooks: our plugin for it sends these events."""

    name = "opencode"
    events = ((START, START), (PROMPT, PROMPT))

    def instructions(self, root: str, start: str) -> list[str]:
        from vault_memory.store.location import nearest

        if not _is_project(root, start) or any(name.startswith("OPENCODE_DISABLE_CLAUDE") for name in os.environ):
            return []
        return ["AGENTS.md" if nearest(start, lambda folder: os.path.exists(f"{folder}/AGENTS.md")) else "CLAUDE.md"]


class Cursor(Adapter):
    """From its docs, which give a prompt's hook no way to add context. Some versions are said to take it."""

    name, takes_prompt_context = "cursor", False
    events = (("sessionStart", START), ("beforeSubmitPrompt", PROMPT))

    def event(self, sent: dict[str, Any]) -> dict[str, Any]:
        folder = os.environ.get("CURSOR_PROJECT_DIR") or next(iter(sent.get("workspace_roots") or ()), None)
        return super().event({"cwd": folder, "session_id": sent.get("conversation_id")} | sent)

    def output(self, event: str, context: str) -> dict[str, Any]:
        return ({"continue": True} if event == PROMPT else {}) | {"additional_context": context}


ADAPTERS = {adapter.name: adapter() for adapter in (Claude, Codex, Gemini, Copilot, OpenCode, Cursor)}


def sender(sent: dict[str, Any]) -> str:
    """The client behind a hook that names none. That is Claude Code's, but others run its settings too.

    A variable alone proves nothing, since one client may have been started from another.
    """
    if "cursor_version" in sent or "workspace_roots" in sent:
        return "cursor"
    if os.path.basename(sent.get("transcript_path") or "").startswith("rollout-") or "turn_id" in sent:
        return "codex"
    if "timestamp" in sent and os.environ.get("GEMINI_SESSION_ID", "") == sent.get("session_id"):
        return "gemini"
    return "copilot" if "timestamp" in sent and "COPILOT_CLI" in os.environ else "claude"


def _is_project(root: str, start: str) -> bool:
    """These clients look upward only as far as a repository's top."""
    from vault_memory.store.location import nearest

    return root in (start, nearest(start, lambda folder: os.path.exists(f"{folder}/.git")))


def _start_of(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(1_000_000)
    except OSError:
        return b""
