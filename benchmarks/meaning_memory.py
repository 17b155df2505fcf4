"""The memory of search by meaning in a large vault: python benchmarks/meaning_memory.py [SCALE]

Embedding ten times the vault takes half an hour. So the real model begins, and is stopped; all but the last few of the
other passages get a random vector, which takes the same room; and the real model ends the work.
"""

import asyncio
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from mcp import Client, StdioServerParameters
from search import QUERIES, embedded
from timing import BARE, COMMAND, megabytes, run, scratch_vault, seconds

from vault_memory.memory import Memory
from vault_memory.store.caches.fulltext import Passages
from vault_memory.store.caches.vectors import Vectors
from vault_memory.store.embedder import DEFAULT_MODEL, DIMENSIONS

REAL = 1_000  # passages at each end; the last are the longest, which take the model most memory
TARGET = 400  # MB


def tell(label, peak):
    print(f"{label:<44}{peak:5.0f} MB  target {TARGET}: {'met' if peak < TARGET else 'MISSED'}", flush=True)


def peak_of(pid):
    """Linux only."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 2**10


def begin(root, command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and embedded(root) < REAL:
            time.sleep(0.2)
        tell("beginning to embed", peak_of(process.pid))
        process.kill()


def stand_in(root):
    with Memory(str(root)).reading() as indexes:
        passages = Passages.following(indexes[0])
    vectors, rng = Vectors(str(root), DEFAULT_MODEL), np.random.default_rng(1)
    ordered = passages.numbers("SELECT digest FROM passages ORDER BY length(text)")
    digests = list(dict.fromkeys(ordered))[REAL:-REAL]
    for at in range(0, len(digests), 10_000):
        rows = rng.normal(size=(len(some := digests[at : at + 10_000]), DIMENSIONS)) / DIMENSIONS**0.5
        vectors.store(zip(some, map(bytes, rows.astype("<f2")), strict=True))
    print(f"{len(ordered):,} passages")


async def over_mcp(root):
    pid_file = root.parent / "pid"
    arguments = ["-c", 'echo $$ > "$0"; exec "$1" mcp', str(pid_file), COMMAND]
    async with Client(StdioServerParameters(command="sh", args=arguments, cwd=root, env=dict(os.environ))) as client:

        async def ask(query):
            """The seconds of the first answer that has used meaning."""
            while True:
                start, result = time.perf_counter(), await client.call_tool("search", {"query": query})
                assert not result.is_error, result
                if "words only" not in result.content[0].text:
                    return time.perf_counter() - start
                await asyncio.sleep(1)

        for edit in range(3):
            (root / "latest.md").write_text(f"The sensor drifted {edit} times.\n")
            await ask("cal")
        await asyncio.sleep(2.1)
        pairs = [(seconds(lambda: run(BARE)), await ask(query)) for query in QUERIES * 3]
        tell("a server, through edits and searches", peak_of(int(pid_file.read_text())))
        bare, took = (statistics.median(column) for column in zip(*pairs, strict=True))
        print(f"a warm search there: {took:.2f} s, {took / bare:.0f}x")


if __name__ == "__main__":
    with scratch_vault(float(sys.argv[1]) if len(sys.argv) > 1 else 10) as vault:
        search = [COMMAND, "search", QUERIES[1], "--vault", vault]
        begin(vault, search)
        stand_in(vault)
        tell("ending that, and searching", megabytes(search))
        tell("a later search", megabytes(search))
        asyncio.run(over_mcp(vault))
