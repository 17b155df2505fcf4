"""Each stated limit, just under and just over, with 2 GB of address space and 120 s: python benchmarks/limits.py"""

import json
import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from timing import COMMAND

GLOSSARY, PROFILE = "memory/glossary.md", "memory/people/a.md"
RESOLVE = ["resolve", "cal"]
ROWS = "| Term | Meaning |\n|---|---|\n| cal | x |\n" + "".join(f"| t{n} | {'word ' * 30} |\n" for n in range(48_000))
CASES = {  # files, arguments, stdin
    "a glossary of 7.9 MB": ({GLOSSARY: ROWS}, RESOLVE, ""),
    "a glossary of 8.1 MB": ({GLOSSARY: ROWS.ljust(8_100_000)}, RESOLVE, ""),
    "one line of 7.9 MB": ({PROFILE: "# A\n" + "[*a " * 1_975_000}, RESOLVE, ""),
    "frontmatter of 65,000 characters": ({PROFILE: f"---\naliases: [{'ab, ' * 16_000}]\n---\n"}, RESOLVE, ""),
    "frontmatter of 7 MB": ({PROFILE: f"---\na: [{'b, ' * 2_300_000}]\n---\n"}, RESOLVE, ""),
    "frontmatter 30,000 deep": ({PROFILE: f"---\na: {'[' * 30_000}\n---\n"}, RESOLVE, ""),
    "1,000 imports in a chain": ({f"{n or 'CLAUDE'}.md": f"@{n + 1}.md" for n in range(1000)}, RESOLVE, ""),
    "decoding 100,000 characters": ({}, ["decode", "-"], "cal QZR a " * 10_000),
    "decoding 50 MB": ({}, ["decode", "-"], "cal QZR a " * 5_000_000),
    "a meaning of 4,000 characters": ({}, ["remember", "term", "x", "*[a| " * 800], ""),
    "a meaning of 100,000": ({}, ["remember", "term", "x", "a" * 100_000], ""),
    "a name of 121 characters": ({}, ["remember", "term", "x" * 121, "a"], ""),
    "discovery in 7.9 MB": ({}, ["start", "--from", "-"], "Send the QZR to Ana Brik on Monday.\n" * 219_000),
    "discovery in 50 MB": ({}, ["start", "--from", "-"], "a" * 50_000_000),
    "a query of 100,000 characters": ({}, ["search", "a " * 50_000, "--mode", "lexical"], ""),
    "a prompt of 30 MB": ({}, ["hook"], json.dumps({"prompt": "cal " * 7_500_000})),
    "a prompt of 50 MB": ({}, ["hook"], json.dumps({"prompt": "cal " * 12_500_000})),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))


for label, (files, arguments, stdin) in CASES.items():
    with tempfile.TemporaryDirectory() as folder:
        for name, text in ({GLOSSARY: "- **cal** — x\n"} | files).items():
            Path(folder, "v", name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, "v", name).write_text(text, encoding="utf-8")
        options = {"cwd": f"{folder}/v", "env": os.environ | {"VAULT_MEMORY_HOME": folder}, "preexec_fn": cap}
        start = time.perf_counter()
        done = subprocess.run(
            [COMMAND, *arguments], input=stdin, capture_output=True, text=True, timeout=120, **options
        )
        said = (done.stderr or done.stdout).strip().rpartition("\n")[2][:90]
        print(f"{label:<34}{time.perf_counter() - start:6.1f} s  exit {done.returncode}  {said}", flush=True)
