"""Standing notes and filing hints on labelled prompts: python benchmarks/prompts.py LABELLED.jsonl [PART...]

A line is one prompt, in the order typed: `repo`, `file` (its conversation), `text`, `part`, `lasting` (it is a
correction or decision that later conversations should follow), `files` (the notes that it gave rise to), `bears` (the
notes that bear on it) and `near` (those on its subject, which are neither needed nor wrong). Any other note is
irrelevant. Each repository has a vault with all its notes. Prompts go through the hook's own code, once each as the
first of a conversation and once in their real conversations, where a note that was told before is still in view. A
third run has the notes of all the part's repositories in one vault, as a global vault might.
"""

import json
import os
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from vault_memory.interfaces.hooks.events import HINT_EVERY, respond
from vault_memory.markdown.formats.note_lines import id_for, note_markdown


def file_notes(root, texts):
    (root / "memory/notes/general").mkdir(parents=True)
    bullets = [f"- {note_markdown('2026-01-01', text, [], id_for(text))}\n" for text in texts]
    (root / "memory/notes/general/decision.md").write_text("".join(bullets), encoding="utf-8")


def replay(root, prompts, in_conversations):
    counts, in_view, last_hint = Counter(), defaultdict(set), {}
    for at, prompt in enumerate(prompts):
        session = f"{root} {prompt['repo']} {prompt['file'] if in_conversations else at}"
        context = respond({"prompt": prompt["text"], "session_id": session, "cwd": str(root)}, str(root))
        told, is_hinted = set(re.findall(r"n-[0-9a-f]{8}", context)), "`remember`" in context
        bearing, harmless = (set(map(id_for, texts)) for texts in (prompt["bears"], prompt["near"] + prompt["files"]))
        in_view[session] |= told
        if is_hinted:
            last_hint[session] = at
        counts.update(
            prompts=1, borne=bool(bearing), recalled=bool(bearing & in_view[session]),
            irrelevant=bool(told - bearing - harmless), lasting=prompt["lasting"], hinted=is_hinted,
            pointed_out=prompt["lasting"] and is_hinted,
            covered=prompt["lasting"] and at - last_hint.get(session, -HINT_EVERY) < HINT_EVERY,
        )  # fmt: skip
    return counts


def notes_of(prompts):
    return [text for prompt in prompts for text in prompt["files"]]


def report(label, counts):
    shares = {
        "a relevant note": ("recalled", "borne"), "an irrelevant one": ("irrelevant", "prompts"),
        "lasting ones with the hint": ("pointed_out", "lasting"), "or one just before": ("covered", "lasting"),
        "prompts with the hint": ("hinted", "prompts"),
    }  # fmt: skip
    print(label)
    for name, (some, of) in shares.items():
        print(f"  {name:<28}{counts[some] / max(counts[of], 1):6.1%}  ({counts[some]} of {counts[of]})")


def main(path, *parts):
    by_part = defaultdict(lambda: defaultdict(list))
    for prompt in map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()):
        by_part[prompt["part"]][prompt["repo"]].append(prompt)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VAULT_MEMORY_HOME"] = f"{folder}/home"
        for part in parts or by_part:
            alone, together = Counter(), Counter()
            for at, prompts in enumerate(by_part[part].values()):
                root = Path(folder, f"{part}-{at}").resolve()
                file_notes(root, notes_of(prompts))
                alone += replay(root, prompts, in_conversations=False)
                together += replay(root, prompts, in_conversations=True)
            report(f"{part}, each prompt alone", alone)
            report(f"{part}, in their conversations", together)
            everyone = [prompt for prompts in by_part[part].values() for prompt in prompts]
            root = Path(folder, part).resolve()
            file_notes(root, notes_of(everyone))
            report(f"{part}, the same with one vault for all", replay(root, everyone, in_conversations=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
