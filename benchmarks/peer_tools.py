"""How each tool is set up and asked. Commands run in the tool's own copy of the vault."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field

from timing import COMMAND

from vault_memory.store.embedder import DEFAULT_MODEL, DIMENSIONS

OFFLINE = {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "ORT_DISABLE_TELEMETRY": "1"}
CONTEXT = 2  # lines around a match: just enough to reach a profile's title from its nickname


@dataclass
class Tool:
    name: str
    mode: str
    program: str
    look_up: Callable[[str], list]  # the arguments that ask about one piece of shorthand
    search: Callable[[str], list]  # those that find words in any note
    index: list | None = None  # those that make the index, or bring it up to date
    server: list | None = None
    call: Callable[[str], tuple] | None = None  # look_up as an MCP tool and its arguments
    remember: Callable[[str, str], tuple] | None = None  # the MCP tool and arguments that store a term's meaning
    env: dict = field(default_factory=dict)


def ours():
    def search(words):
        return ["search", words, "--mode", "lexical", "--vault", "."]

    return Tool(
        "vault-memory",
        "`resolve`; no embeddings; indexed and refreshed by `search --mode lexical`, which covers every note",
        COMMAND,
        look_up=lambda term: ["resolve", term, "--vault", "."],
        search=search,
        index=search("budget"),
        server=[COMMAND, "mcp", "--vault", "."],
        call=lambda term: ("resolve", {"terms": [term]}),
        remember=lambda term, meaning: ("remember", {"kind": "term", "name": term, "text": meaning}),
    )


def ripgrep():
    def search(words):
        return ["-iwF", "--heading", "-C", str(CONTEXT), words, "."]

    mode = f"`rg -iwF -C {CONTEXT}` over the vault; no index and no server, so its replies are the CLI's"
    return Tool("ripgrep", mode, shutil.which("rg"), look_up=search, search=search)


def mempalace(program, embedder):
    """Its update check is opt-in. `init` is optional, and left out because it writes in the vault."""

    def search(words):
        return ["search", words]

    return Tool(
        "MemPalace",
        f"`mine`, then `search` (5 results; over MCP with keyword candidates too, its `union` strategy); ChromaDB, "
        f"with {DEFAULT_MODEL} on loopback as its `openai-compat` model",
        program,
        look_up=search,
        search=search,
        index=["mine", "."],
        server=[f"{program}-mcp"],
        call=lambda term: ("mempalace_search", {"query": term, "candidate_strategy": "union"}),
        remember=lambda term, meaning: (
            "mempalace_add_drawer",
            {"wing": "vault", "room": "glossary", "content": f"{term} means {meaning}"},
        ),
        env={
            "ANONYMIZED_TELEMETRY": "False",
            "MEMPALACE_HUB_FORWARD": "0",
            "MEMPALACE_EMBEDDING_MODEL": "openai-compat",
            "MEMPALACE_EMBEDDING_API_URL": embedder,
            "MEMPALACE_EMBEDDING_API_MODEL": DEFAULT_MODEL,
        },
    )


def basic_memory(program, embedder, vault):
    """Its `grep` shows the matching lines; `search_notes` shows a note's opening, which misses a glossary's rows."""

    def search(words):
        return ["grep", words, "-C", str(CONTEXT), "--plain"]

    settings = {
        "HOME": str(vault),
        "NO_PROMOS": "1",  # also its analytics
        "AUTO_UPDATE": "false",
        "LOGFIRE_ENABLED": "false",
        "FORCE_LOCAL": "true",
        # Its server embeds wherever SQLite loads extensions, and has no switch for that.
        "SEMANTIC_EMBEDDING_PROVIDER": "openai",
        "SEMANTIC_EMBEDDING_API_BASE": embedder,
        "SEMANTIC_EMBEDDING_API_KEY": "unused",
        "SEMANTIC_EMBEDDING_MODEL": DEFAULT_MODEL,
        "SEMANTIC_EMBEDDING_DIMENSIONS": str(DIMENSIONS),
    }
    return Tool(
        "basic-memory",
        f"text only: `reindex --search`, then `grep -C {CONTEXT}` (10 notes)",
        program,
        look_up=search,
        search=search,
        index=["reindex", "--search"],
        server=[program, "mcp"],
        call=lambda term: ("grep", {"pattern": term, "context_lines": CONTEXT}),
        remember=lambda term, meaning: (
            "write_note",
            {"title": term, "directory": "glossary", "content": f"{term} means {meaning}"},
        ),
        env={f"BASIC_MEMORY_{key}": value for key, value in settings.items()} | {"FASTMCP_CHECK_FOR_UPDATES": "off"},
    )
