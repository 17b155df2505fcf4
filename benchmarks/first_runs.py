"""Discovery and a first search in a real vault, from an empty home and in turn, beside another checkout's.

Usage: python benchmarks/first_runs.py VAULT OTHER_CHECKOUT [--rounds N]

The two take turns. Nothing is written in the vault.
"""

import argparse
import compileall
import os
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import run, spent

OURS = Path(__file__).resolve().parent.parent


def cold_and_warm(checkout, *commands):
    """Wall and CPU seconds of the last command's first run in a home, then those of its second."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"VAULT_MEMORY_HOME": home, "PYTHONPATH": str(checkout)}
        *before, work = (
            partial(run, [sys.executable, "-m", "vault_memory", *arguments], env=environment, cwd=home, highest=0)
            for arguments in commands
        )
        for earlier in before:
            earlier()
        return *spent(work), *spent(work)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("vault", type=lambda path: Path(path).resolve())
    parser.add_argument("other", type=lambda path: Path(path).resolve())
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for checkout in (OURS, options.other):
        compileall.compile_dir(checkout / "vault_memory", quiet=1)
    discovery = ["start", options.vault, "--from", options.vault, "--dry-run"]
    search = ["search", "spaced repetition", "--mode", "lexical", "--vault", options.vault]
    runs = {"discovery": [discovery], "search": [search], "search after discovery": [discovery, search]}
    for name, commands in runs.items():
        rounds = [[cold_and_warm(each, *commands) for each in (OURS, options.other)] for _ in range(options.rounds)]
        for at, label in enumerate(("first, wall", "first, CPU", "again, wall", "again, CPU")):
            ours, other = (statistics.median(both[side][at] for both in rounds) for side in (0, 1))
            print(f"{name:<24}{label:<12}{ours:6.1f} s against {other:5.1f} s: {ours / other:.2f}", flush=True)


if __name__ == "__main__":
    main()
