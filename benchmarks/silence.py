"""How many prompts that have nothing to do with a vault get a line of shorthand, and for which words.

    python benchmarks/silence.py VAULT PROMPTS.jsonl [-v]

PROMPTS has an object a line, with `text`.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from vault_memory.capture.typed import ends, own_words
from vault_memory.interfaces.hooks.adapters import Claude
from vault_memory.interfaces.hooks.injection import prompt_context
from vault_memory.interfaces.hooks.loaded import Loaded
from vault_memory.matching.decode import decode
from vault_memory.memory import Memory


def main(vault: str, path: str, *flags: str) -> None:
    prompts = [json.loads(line)["text"] for line in Path(path).read_text(encoding="utf-8").splitlines()]
    root = os.path.realpath(vault)
    with Memory(root).reading() as indexes:
        loaded = Loaded(Claude(), root)
        told = [prompt_context(decode(ends(own_words(text)), indexes), indexes, root, loaded) for text in prompts]
    lines = sum(map(bool, told))
    print(f"{lines} of {len(prompts)} prompts get a line: {lines / len(prompts):.1%}")
    for line, count in Counter(line for text in told for line in text.splitlines()[1:]).most_common():
        if "-v" in flags:
            print(count, line[:60])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("VAULT_MEMORY_HOME", home)
        main(*sys.argv[1:])
