"""Precision and recall of the capture rules on labelled prompts.

    python benchmarks/harvest.py [PROMPTS.jsonl] [--errors]

Each line has a `prompt`, the `kinds` of finding that it holds, and optionally the names `known` to the vault. Each kind
counts once a prompt. The default set is model-labelled; docs/capture.md gives its figures from before and after the
rules were tuned on it.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from vault_memory.capture.harvest import harvest
from vault_memory.capture.typed import typed

PROMPTS = Path(__file__).parent.parent / "tests/data/capture_prompts.jsonl"


def outcomes(path: Path) -> list[tuple[str, str, str]]:
    """The outcome (right, false or missed), kind and prompt of everything found or labelled."""
    judged = []
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        found, labelled = _kinds(row["prompt"], row.get("known", {})), set(row["kinds"])
        for outcome, kinds in ("right", found & labelled), ("false", found - labelled), ("missed", labelled - found):
            judged += [(outcome, kind, row["prompt"]) for kind in sorted(kinds)]
    return judged


def _kinds(prompt: str, known: dict[str, str]) -> set[str]:
    return {finding.kind for finding in harvest(typed(prompt), lambda name: known.get(name.lower()))}


def _share(part: int, rest: int) -> str:
    return f"{part / (part + rest):6.1%} ({part}/{part + rest})" if part + rest else "none"


def main() -> None:
    parser = argparse.ArgumentParser(description="Precision and recall of the capture rules.")
    parser.add_argument("prompts", nargs="?", type=Path, default=PROMPTS)
    parser.add_argument("--errors", action="store_true", help="list false and missed findings")
    arguments = parser.parse_args()
    judged = outcomes(arguments.prompts)
    for name in [*sorted({kind for _, kind, _ in judged}), "all"]:
        counts = Counter(outcome for outcome, kind, _ in judged if name in (kind, "all"))
        precision, recall = _share(counts["right"], counts["false"]), _share(counts["right"], counts["missed"])
        print(f"{name:12}precision {precision:18}recall {recall}")
    for outcome, kind, prompt in sorted(judged):
        if arguments.errors and outcome != "right":
            print(f"{outcome} {kind}: {prompt!r}")


if __name__ == "__main__":
    main()
