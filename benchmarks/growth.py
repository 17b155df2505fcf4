"""Look for super-linear time: each awkward input at one size and at four times it. python benchmarks/growth.py"""

import time

from vault_memory.entries.entry import join
from vault_memory.entries.lexicon import Lexicon
from vault_memory.inbox.discover import discover
from vault_memory.markdown.read.reader import read
from vault_memory.matching.decode import decode

SIZE, SUSPECT = 25_000, 9  # linear is 4 times, and quadratic 16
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


suspects = 0
for work, openings in (
    (as_files, ("# Terms\n", "# Terms\n- **x** — ", "| Term | Meaning |\n|-|-|\n| x | ")),
    (as_prompt, ("",)),
):
    for opening in openings:
        for unit in UNITS:
            small, large = (cpu(work, opening + unit * (size // len(unit)) + "x") for size in (SIZE, 4 * SIZE))
            if large > 0.25 and large > SUSPECT * small:
                suspects += 1
                print(f"{work.__name__} {opening!r} + {unit!r}: {small:.2f} s, then {large:.2f} s", flush=True)
print(f"{suspects} suspect inputs")
