"""vault-memory beside ripgrep, MemPalace and basic-memory, each with its own home and copy of one vault.

Install each peer in an environment of its own, with compiled bytecode, and pass its executable.
"""

import argparse
import asyncio
import compileall
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import peer_tools
from embedding_server import EmbeddingServer
from large_vault import TODAY, generate
from mcp import Client, StdioServerParameters, stdio_client
from peer_questions import RULE, most_linked, questions, scores

import vault_memory

AIM = 10
ROUNDS = 5
FIRST, REFRESH, LOOK_UP = "First index, s", "Refresh after one edit, s", "CLI look-up, ms"
EDITS = ["Flamingos escaped", "Volcano erupted", "Saxophone stolen", "Pancakes burned", "Glacier melted"]
REMEMBER = "Remember a term over MCP, ms"
NEW = {"QJA": "quay jetty audit", "QJB": "quince jam budget", "QJC": "quiet jury count", "QJD": "quartz jewel depot"}
NEW |= {"QJE": "quick jargon exam"}
# A small parent, because a child inherits its parent's peak memory.
_METER = """import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))"""


class Reply(NamedTuple):
    text: str
    seconds: float  # without those spent embedding
    embedding: float = 0.0
    megabytes: float = 0.0


class Trial:
    """One tool at work in a folder of its own."""

    def __init__(self, tool, folder, embedder):
        self.tool, self.vault, self.embedder = tool, folder / tool.name / "vault", embedder
        self.home = self.vault.with_name("home")
        self.env = {"PATH": os.defpath, "HOME": str(self.home)} | peer_tools.OFFLINE | tool.env
        shutil.copytree(folder / "original", self.vault)
        self.home.mkdir()

    def run(self, arguments):
        command, before = [self.tool.program, *arguments], self.embedder.seconds
        metered = [sys.executable, "-S", "-c", _METER, *command]
        done = subprocess.run(metered, cwd=self.vault, env=self.env, input="", capture_output=True, text=True)
        if done.returncode not in (0, 1) or "Traceback" in done.stderr:  # 1: nothing found, or a question
            raise SystemExit(f"{command} failed:\n{done.stdout}{done.stderr}")
        took, peak = map(float, done.stderr.split()[-2:])
        embedding = self.embedder.seconds - before
        return Reply(done.stdout, took - embedding, embedding, peak / (2**20 if sys.platform == "darwin" else 2**10))

    def version(self):
        return re.search(r"\d+\.\d+\.\d+", self.run(["--version"]).text)[0]

    def first_index(self):
        reply = self.run(self.tool.index)
        return {
            FIRST: reply.seconds,
            "Embedding, not counted in that, s": reply.embedding,
            "Peak memory of first index, MB": reply.megabytes,
        }

    def look_ups(self, terms):
        replies = [self.run(self.tool.look_up(term)) for term in terms[:ROUNDS]]
        assert any(".md" in reply.text for reply in replies), replies
        return {
            LOOK_UP: 1000 * median(reply.seconds for reply in replies),
            "Peak memory of CLI look-up, MB": max(reply.megabytes for reply in replies),
        }

    def answers(self, terms, asked):
        """They are scored only where there are questions, whose answers are known."""
        if self.tool.server:
            replies = asyncio.run(self._over_mcp(terms[0], list(map(self.tool.call, terms))))
            latency = {"MCP look-up, ms": 1000 * median(reply.seconds for reply in replies)}
        else:
            replies, latency = [self.run(self.tool.look_up(term)) for term in terms], {}
        return latency | (scores(asked, [reply.text for reply in replies]) if asked else {})

    def remembering(self, term):
        """Each new term is asked for straight after it was given."""
        calls = [call for new in NEW.items() for call in (self.tool.remember(*new), self.tool.call(new[0]))]
        replies = asyncio.run(self._over_mcp(term, calls))
        found = sum(meaning in reply.text for meaning, reply in zip(NEW.values(), replies[1::2], strict=True))
        return {
            REMEMBER: 1000 * median(reply.seconds for reply in replies[::2]),
            "Found straight afterwards": f"{found} of {len(NEW)}",
        }

    async def _over_mcp(self, first_term, calls):
        program, *arguments = self.tool.server
        server = StdioServerParameters(command=program, args=arguments, cwd=self.vault, env=self.env)
        with (self.home / "server.log").open("w") as log:
            async with Client(stdio_client(server, errlog=log)) as client:
                await self._call(client, self.tool.call(first_term))
                await asyncio.sleep(5)  # for what a server does in the background as it starts
                return [await self._call(client, call) for call in calls]

    async def _call(self, client, call):
        before, start = self.embedder.seconds, time.perf_counter()
        result = await client.call_tool(*call)
        took, embedding = time.perf_counter() - start, self.embedder.seconds - before
        assert not result.is_error, result
        return Reply("".join(part.text for part in result.content), took - embedding, embedding)

    def changes(self, original):
        before, after = _files(original), _files(self.vault)
        return {
            "User's files changed": f"{sum(after.get(name) != content for name, content in before.items()):,}",
            "Files added to the vault": f"{len(after.keys() - before.keys()):,}",
        }

    def refresh(self):
        times = []
        (self.vault / "daily_notes").mkdir(exist_ok=True)
        for edit in EDITS:
            with (self.vault / f"daily_notes/{TODAY}.md").open("a") as note:
                note.write(f"\n{edit} this morning.\n")
            times.append(self.run(self.tool.index).seconds)
        found = self.run(self.tool.search(EDITS[-1])).text
        is_found = f"{EDITS[-1]} this morning" in found
        return {REFRESH: median(times), "The edit is then found": "yes" if is_found else "NO"}

    def measure(self, terms, asked, original):
        print(f"{time.strftime('%X')} {self.tool.name}", file=sys.stderr)
        first = self.first_index() if self.tool.index else {}
        figures = self.look_ups(terms) | self.answers(terms, asked) | self.changes(original)
        return first | figures | (self.refresh() | self.remembering(terms[0]) if self.tool.index else {})


def _files(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def _cell(value):
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def report(columns):
    print(f"| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    ours = columns["vault-memory"]
    for row in ours:
        print(f"| {row} | {' | '.join(_cell(column.get(row, '–')) for column in columns.values())} |")
    print(f"\n| | Faster memory peer | Its time over ours | Aim: {AIM} times |\n|---|---|--:|---|")
    for row in (FIRST, REFRESH, LOOK_UP, REMEMBER):
        best, peer = min((columns[name][row], name) for name in ("MemPalace", "basic-memory"))
        ratio = best / ours[row]
        print(f"| {row.split(',')[0]} | {peer} | {ratio:.1f} | {'met' if ratio >= AIM else 'MISSED'} |")


def compare(arguments, folder, embedder):
    original = folder / "original"
    if os.path.isdir(arguments.vault):
        asked, terms = [], most_linked(shutil.copytree(arguments.vault, original))
    else:
        asked = questions(original, *generate(original, float(arguments.vault)))
        terms = [question.term for question in asked]
    tools = [
        peer_tools.ours(),
        peer_tools.ripgrep(),
        peer_tools.mempalace(arguments.mempalace, embedder.url),
        peer_tools.basic_memory(arguments.basic_memory, embedder.url, folder / "basic-memory" / "vault"),
    ]
    trials = [Trial(tool, folder, embedder) for tool in tools]
    time.sleep(2.1)  # until the files' stamps are trusted
    sizes = [len(content) for content in _files(original).values()]
    print(f"{arguments.vault}: {len(sizes):,} files, {sum(sizes) / 1e6:.2f} MB; {os.cpu_count()} cores.\n")
    for trial in trials:
        print(f"- {trial.tool.name} {trial.version()}: {trial.tool.mode}.")
    print(f"\n{RULE} Times leave out embedding.\n", flush=True)
    report({trial.tool.name: trial.measure(terms, asked, original) for trial in trials})


def _executable(name):
    if not (path := shutil.which(name)):
        raise argparse.ArgumentTypeError(f"{name} is not an executable")
    return os.path.abspath(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mempalace", type=_executable)
    parser.add_argument("basic_memory", type=_executable)
    parser.add_argument("vault", help="a real one's folder, or the scale of one to generate: 0.02 or more")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(vault_memory.__file__).parent, quiet=1)  # as an installer does
    with tempfile.TemporaryDirectory() as scratch, EmbeddingServer() as server:
        compare(arguments, Path(scratch).resolve(), server)
