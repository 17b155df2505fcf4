"""Precision, recall and F1 of finding definitions in running text.

Usage: python -m benchmarks.definitions ABBREVIATIONS.jsonl

The data is the Ab3P corpus (https://github.com/ncbi-nlp/Ab3P, public domain): MEDLINE abstracts labelled by Sunghwan
Sohn, Donald C. Comeau, Won Kim and W. John Wilbur for "Abbreviation definition identification based on automatic
precision estimates" (BMC Bioinformatics, 2008). Each line is one abstract:
{"pmid": "...", "text": "...", "pairs": [["short form", "long form"], ...]}.

Each abstract's distinct (short, long) pairs are compared exactly, letter case included, and the counts are summed.
The rules were developed on the abstracts with an even PMID, so the odd ones are the fair test.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from vault_memory.language.definitions import definitions


def score(abstracts: list[dict[str, Any]]) -> str:
    """One line of figures for these abstracts."""
    labelled = {(each["pmid"], short, long) for each in abstracts for short, long in each["pairs"]}
    found = {(each["pmid"], short, long) for each in abstracts for short, long, _ in definitions(each["text"])}
    right = len(found & labelled)
    return (
        f"{len(abstracts)} abstracts, {len(labelled)} pairs: precision {right / max(len(found), 1):.1%}, "
        f"recall {right / max(len(labelled), 1):.1%}, F1 {2 * right / max(len(found) + len(labelled), 1):.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the corpus, as JSON lines")
    abstracts = [json.loads(line) for line in parser.parse_args().data.read_bytes().splitlines() if line.strip()]
    for name, remainders in {"even": {0}, "odd": {1}, "all": {0, 1}}.items():
        print(f"{name:4}", score([each for each in abstracts if int(each["pmid"]) % 2 in remainders]))


if __name__ == "__main__":
    main()
