"""Search on the generated vault: python benchmarks/search.py [SCALE]. At scale 1, embedding takes some minutes."""

import asyncio
import os
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing

from mcp import Client, StdioServerParameters
from timing import BARE, COMMAND, megabytes, report, run, scratch_vault, seconds

from vault_memory.store.home import vault_file

QUERIES = ["cal", "what did we decide about the firmware budget in March", "todd sensor drift"]


def embedded(root):
    path = vault_file(str(root), "cache", "vectors.sqlite")
    try:
        with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
            return db.execute("SELECT count(*) FROM vectors").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def lexical(root):
    commands = [[COMMAND, "search", query, "--mode", "lexical", "--vault", root] for query in QUERIES]
    print(f"first index: {seconds(lambda: run(commands[0])):.1f} s")
    for query, command in zip(QUERIES, commands, strict=True):
        assert ".md:" in run(command)
        report(f"CLI: {query[:28]}", lambda command=command: run(command), 15)


def embedding(root):
    command = [COMMAND, "search", "cal", "--vault", root]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and embedded(root) < 500:
            time.sleep(0.2)
        process.kill()
    kept, start = embedded(root), time.perf_counter()
    peak = megabytes(command)
    print(f"killed after {kept} passages; the other {embedded(root) - kept} took {time.perf_counter() - start:.0f} s")
    print(f"memory while embedding: {peak:.0f} MB  target 400 MB: {'met' if peak < 400 else 'MISSED'}")


async def over_mcp(root, rounds=31):
    server = StdioServerParameters(command=COMMAND, args=["mcp"], cwd=root, env=dict(os.environ))
    async with Client(server) as client:

        async def ask(query):
            start = time.perf_counter()
            result = await client.call_tool("search", {"query": query})
            assert not result.is_error, result
            return time.perf_counter() - start, "words only" not in result.content[0].text

        while not (await ask("cal"))[1]:
            await asyncio.sleep(1)
        for query in QUERIES:
            pairs = [(seconds(lambda: run(BARE)), (await ask(query))[0]) for _ in range(rounds)]
            bare, took = (statistics.median(column) for column in zip(*pairs, strict=True))
            verdict = f"target 4x: {'met' if took <= 4 * bare else 'MISSED'}"
            print(f"MCP: {query[:28]:<29}{took * 1000:8.1f} ms {took / bare:6.2f}x of {bare * 1000:.1f} ms  {verdict}")


if __name__ == "__main__":
    with scratch_vault(float(sys.argv[1]) if len(sys.argv) > 1 else 1) as vault:
        lexical(vault)
        embedding(vault)
        asyncio.run(over_mcp(vault))
