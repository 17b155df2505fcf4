"""How many prompts that have nothing to do with a vault get a line from decoding it, and for which words.

    python benchmarks/silence.py VAULT PROMPTS.jsonl [-v]

PROMPTS has an object a line, with `repo` and `text`. Every other repository is the part that rules are tuned on.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from vault_memory.capture.typed import ends, own_words
from vault_memory.matching.decode import decode
from vault_memory.memory import Memory


def main(vault: str, path: str, *flags: str) -> None:
    prompts = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    repositories = sorted({prompt["repo"] for prompt in prompts})
    with Memory(os.path.realpath(vault)).reading() as indexes:
        for part, chosen in (("tuned on", repositories[::2]), ("held out", repositories[1::2])):
            decoded = [decode(ends(own_words(p["text"])), indexes) for p in prompts if p["repo"] in chosen]
            lines = sum(map(bool, decoded))
            matched = sum(any(result.matches for result in results) for results in decoded)
            print(f"{part}: {lines} of {len(decoded)} prompts get a line ({lines / len(decoded):.1%}); {matched} match")
            if "-v" in flags and part == "tuned on":
                said = ({(r.matches[0].kind if r.matches else "unknown", r.query) for r in found} for found in decoded)
                for (kind, word), count in Counter(item for items in said for item in items).most_common():
                    print(f"  {kind} {word} {count}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("VAULT_MEMORY_HOME", home)
        main(*sys.argv[1:])
