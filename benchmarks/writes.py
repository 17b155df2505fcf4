"""Every writing command, whole process, and the first prompt after a hand edit to the glossary.

Usage: python benchmarks/writes.py [--rounds N] [--own-layout] [--only TEXT] [SCALE...]

At scale 1 the glossary has 5,000 rows. Each figure is a multiple of a bare Python start, in wall time and in CPU time.
"""

import argparse
import itertools
import json
import os
import statistics
import string
from functools import partial

from large_vault import TODAY
from timing import BARE, COMMAND, run, scratch_vault, spent

TARGETS = {0.1: 20, 1: 60}  # by scale, for `remember term` and the prompt
KEPT = ("VAULT_MEMORY_HOME", "PYTHONPATH", "LANG")
TERM = ["remember", "term", "{term}", "a thing to time"]
PERSON = ["remember", "person", "Ola {name}", "--role", "pilot"]
# A command that is timed, after those that prepare for it. Each round has another {term} and {name}.
WRITES = {
    "remember term": [TERM],
    "remember term --replace": [TERM, ["remember", "term", "{term}", "another thing", "--replace"]],
    "remember person": [[*PERSON, "--alias", "{term}"]],
    "remember project": [["remember", "project", "{name}", "--background", "a trial"]],
    "remember preference": [["remember", "preference", "Say {name} less"]],
    "remember context": [["remember", "context", "tools", "We use {name}"]],
    "remember note": [["remember", "note", "We chose {name}", "--topic", "sensors"]],
    "remember fact": [["remember", "fact", "Todd Marsh", "visited", "{name}"]],
    "forget": [TERM, ["forget", "{term}"]],
    "rename": [PERSON, ["rename", "Ola {name}", "Ulf {name}"]],
    "merge": [TERM, ["remember", "term", "{name}", "much the same"], ["merge", "{name}", "{term}"]],
    "undo": [TERM, ["undo"]],
    "pin": [TERM, ["pin", "{term}"]],
    "unpin": [TERM, ["pin", "{term}", "--deep"], ["unpin", "{term}"]],
    "config": [["config", "max_lines", "{number}"]],
    "start --from": [["start", "{root}", "--from", "{source}"]],
    "review --accept": [["start", "{root}", "--from", "{source}"], ["review", "--accept", "{term}"]],
    "review --dismiss": [["start", "{root}", "--from", "{source}"], ["review", "--dismiss", "{term}"]],
    "update --apply": [TERM, ["update", "--comprehensive", "--apply", "--today", str(TODAY)]],
    "doctor --fix": [["doctor", "--fix"]],
    "mine": [["mine", "{transcript}"]],
    "install": [["uninstall"], ["install", "--client", "claude"]],
    "uninstall": [["install", "--client", "claude"], ["uninstall"]],
    "attach": [["start", "{other}"], ["attach", "{name}", "{other}"]],
    "detach": [["start", "{other}"], ["attach", "{name}", "{other}"], ["detach", "{name}"]],
}
_NEW = ("".join(letters) for letters in itertools.product(string.ascii_uppercase, repeat=3))
_NUMBERS = itertools.count(101)


def fresh_words(root):
    """Names that the vault has not met, with a note and a conversation that define the term."""
    letters = next(_NEW)
    term, source, transcript = f"ZQ{letters}", root.parent / "source.md", root.parent / f"{letters}.jsonl"
    sentence = f"The zinc quota {' '.join(f'{letter.lower()}ong' for letter in letters)} ({term}) is due."
    source.write_text(f"{sentence} Ask about the {term}.\n")
    message = {"role": "user", "content": f"{term} means zinc quota"}
    said = {"type": "user", "message": message, "cwd": str(root), "sessionId": term, "timestamp": f"{TODAY}T09:00:00Z"}
    transcript.write_text(json.dumps(said) + "\n")
    name = f"V{''.join(f'{letter.lower() * 2}o' for letter in letters)}"
    paths = {"root": root, "source": source, "transcript": transcript, "other": root.parent / letters}
    return {"term": term, "name": name, "number": next(_NUMBERS), **paths}


def command(root, steps):
    """Run all the steps but the last, and return that one as work to time."""
    words = fresh_words(root)
    *before, timed = ([COMMAND, *(word.format(**words) for word in step)] for step in steps)
    for step in before:
        run(step, cwd=root, env=apart(root), highest=0)
    return partial(run, timed, cwd=root, env=apart(root), highest=int("doctor" in timed))


def apart(root):
    """An environment in which no client of the user's own is to be found."""
    (home := root.parent / "user").mkdir(exist_ok=True)
    return {"HOME": str(home), "PATH": os.defpath} | {name: os.environ[name] for name in KEPT if name in os.environ}


def prompt_after_a_hand_edit(root):
    term = fresh_words(root)["term"]
    glossary = next(path for path in (root / "Glossary.md", root / "memory/glossary.md") if path.exists())
    glossary.write_text(glossary.read_text().replace("---|\n", f"---|\n| {term} | typed by hand | |\n", 1))
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "cwd": str(root), "prompt": f"send the {term}"}

    def answered():
        assert "typed by hand" in run([COMMAND, "hook"], json.dumps(event).encode())

    return answered


def multiples(prepare, rounds):
    """The median wall time and CPU time of the work that `prepare` returns, over those of a bare start."""
    prepare()()
    bare, took = [], []
    for _ in range(rounds):
        work = prepare()
        bare += [spent(partial(run, BARE)) for _ in range(3)]
        took.append(spent(work))
    return [statistics.median(t[at] for t in took) / statistics.median(t[at] for t in bare) for at in (0, 1)]


def measure(scale, rounds, only="", own_layout=False):
    """Each label, with its multiples."""
    with scratch_vault(scale, own_layout=own_layout) as root:
        works = {"prompt after a hand edit": partial(prompt_after_a_hand_edit, root)}
        works |= {label: partial(command, root, steps) for label, steps in WRITES.items()}
        run([COMMAND, "resolve", "cal"], cwd=root)
        for label, prepare in works.items():
            if any(part in label for part in only.split(",")):
                yield label, multiples(prepare, rounds)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scales", type=float, nargs="*", default=list(TARGETS))
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--only", default="", help="parts of labels, with commas between")
    parser.add_argument("--own-layout", action="store_true", help="People/, Projects/ and Glossary.md")
    options = parser.parse_args()
    for scale in options.scales:
        print(f"{scale * 5000:,.0f} rows")
        for label, (wall, cpu) in measure(scale, options.rounds, options.only, options.own_layout):
            target = TARGETS.get(scale) if label in ("remember term", "prompt after a hand edit") else None
            verdict = f"  target {target}x: {'met' if wall <= target else 'MISSED'}" if target else ""
            print(f"  {label:<26}{wall:6.1f}x, in CPU {cpu:6.1f}x{verdict}", flush=True)


if __name__ == "__main__":
    main()
