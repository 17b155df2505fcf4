"""Look for super-linear time: each awkward input, and each writing command, at one size and at four times it.

Usage: python benchmarks/growth.py [inputs] [writes]
"""

import sys
import time

import writes

from vault_memory.entries.entry import join
from vault_memory.entries.lexicon import Lexicon
from vault_memory.inbox.discover import discover
from vault_memory.markdown.read.reader import read
from vault_memory.matching.decode import decode

SIZE, SUSPECT = 25_000, 9  # linear is 4 times, and quadratic 16
SCALES = 0.02, 0.5, 2  # of the vault. What a command takes in the first is taken to be its start-up
NOTICEABLE = 20  # bare starts
UNITS = [
    *" \n\t|-*_`[(<#>:\\%@/.a1船",
    "- a\n",
    " - a\n",
    "| a ",
    "a|\n",
    "|-",
    "| a | b |\n",
    "**a** ",
    "**a** — b, ",
    "[[",
    "<!--",
]
UNITS += [
    "```\n",
    "    ```\n",
    "%% ",
    "## a\n",
    "## a\nb\n",
    "- **a** — b\n",
    "- **a** (b) — c\n",
    "Sam Roe ",
    "Sam ",
    "cal/",
    "ask Ab ",
]
UNITS += [
    "a: b\n",
    "**Role:** a\n",
    "**Alias:** a\n",
    "a, ",
    "AB (",
    "---\n",
    "> a\n\n",
    "**a**\n",
    "|a|b|\n|-|-|\n",
    "- Sam Roe — a\n",
]
PLACES = {"CLAUDE.md": "hot", "memory/glossary.md": "memory", "memory/people/a.md": "memory", "projects.md": "memory"}
KNOWN = [
    Lexicon(join(read("memory/glossary.md", "memory", "- **cal** — x\n## People\n- Sam Roe — a\n- Sam Ito — b\n")[0]))
]


def as_files(text):
    for file, scope in PLACES.items():
        for entry in join(read(file, scope, text)[0]):
            entry.match("local", "exact")


def as_prompt(text):
    decode(text, KNOWN)
    discover([("", text)], KNOWN)


def cpu(work, text):
    start = time.process_time()
    work(text)
    return time.process_time() - start


def suspect_inputs():
    for work, openings in (
        (as_files, ("# Terms\n", "# Terms\n- **x** — ", "| Term | Meaning |\n|-|-|\n| x | ")),
        (as_prompt, ("",)),
    ):
        for opening in openings:
            for unit in UNITS:
                small, large = (cpu(work, opening + unit * (size // len(unit)) + "x") for size in (SIZE, 4 * SIZE))
                if large > 0.25 and large > SUSPECT * small:
                    yield f"{work.__name__} {opening!r} + {unit!r}: {small:.2f} s, then {large:.2f} s"


def suspect_writes():
    """By CPU time, in bare starts."""
    figures = [{label: cpu for label, (_, cpu) in writes.measure(scale, rounds=1)} for scale in SCALES]
    for label in figures[0]:
        start, small, large = (one[label] for one in figures)
        print(f"  {label:<26}{start:6.0f}{small:6.0f}{large:6.0f}")
        if large - start > SUSPECT * max(small - start, NOTICEABLE / 4):
            yield f"{label}: {small - start:.0f} over its start-up, then {large - start:.0f}"


if __name__ == "__main__":
    for name, look in {"inputs": suspect_inputs, "writes": suspect_writes}.items():
        if name in (sys.argv[1:] or [name]):
            suspects = list(look())
            print(*suspects, f"{len(suspects)} suspect {name}", sep="\n", flush=True)
