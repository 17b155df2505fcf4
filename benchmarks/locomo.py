"""Recall on LoCoMo, one dated note a conversation session: python benchmarks/locomo.py LOCOMO.json

Recall@k is the share of a question's evidence sessions among the first k files; a question without evidence counts as
1. The baseline is one FTS5 row a session, with the question's words joined by OR.
"""

import json
import os
import re
import sqlite3
import statistics
import sys
import tempfile
from datetime import datetime
from pathlib import Path

from vault_memory.memory import Memory
from vault_memory.recall.search import search

TUNED_ON = 3  # the first conversations; the weights in recall/ranking.py never saw the others


def sessions(conversation):
    """Each session's number, day and text."""
    for name, turns in conversation.items():
        if found := re.fullmatch(r"session_(\d+)", name):
            day = datetime.strptime(conversation[f"{name}_date_time"].partition(" on ")[2], "%d %B, %Y").date()
            yield int(found[1]), day, "\n\n".join(f"{turn['speaker']}: {turn['text']}" for turn in turns)


def plain_fts5(notes):
    db = sqlite3.connect(":memory:")
    db.execute("CREATE VIRTUAL TABLE notes USING fts5(text, tokenize = 'porter unicode61')")
    db.executemany("INSERT INTO notes (rowid, text) VALUES (?, ?)", [(number, text) for number, _, text in notes])

    def ask(question):
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", question))
        return [row for (row,) in db.execute("SELECT rowid FROM notes(?) ORDER BY rank LIMIT 10", [words])]

    return ask


def ours(root, notes, mode):
    root.mkdir(exist_ok=True)
    numbers = {f"{day} session {number}.md": number for number, day, _ in notes}
    for file, (_, _, text) in zip(numbers, notes, strict=True):
        (root / file).write_text(text + "\n", encoding="utf-8")
    memory, today = Memory(str(root)), max(day for _, day, _ in notes)

    def ask(question):
        found = search(memory, question, today=today, mode=mode, progress=lambda batches, _: batches)
        assert found.mode == mode, found.warnings
        return [numbers[hit.file] for hit in found.hits]

    return ask


def recalls(ask, questions):
    for question in questions:
        wanted = {int(number) for number in re.findall(r"D(\d+)", " ".join(question["evidence"]))}
        found = ask(question["question"])
        yield [len(wanted.intersection(found[:k])) / len(wanted) if wanted else 1 for k in (5, 10)]


def summary(conversations):
    rows = [row for conversation in conversations for row in conversation]
    at_5, at_10 = map(statistics.mean, zip(*rows, strict=True)) if rows else (0, 0)
    return f"{at_5:6.1%} {at_10:6.1%} ({len(rows):4})"


def main(path):
    samples = json.loads(Path(path).read_text(encoding="utf-8"))
    print(f"{'@5, @10 (questions)':<22}{f'first {TUNED_ON}':<23}{'the others':<23}all")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VAULT_MEMORY_HOME"] = f"{folder}/home"
        for mode in ("plain FTS5", "lexical", "hybrid", "semantic"):
            results = []
            for at, sample in enumerate(samples):
                notes = list(sessions(sample["conversation"]))
                ask = plain_fts5(notes) if mode == "plain FTS5" else ours(Path(folder, str(at)).resolve(), notes, mode)
                results.append(list(recalls(ask, sample["qa"])))
            print(f"{mode:<20}", *map(summary, (results[:TUNED_ON], results[TUNED_ON:], results)), sep="   ")


if __name__ == "__main__":
    main(sys.argv[1])
