"""Whether briefs on real vaults hold what links to a person: python benchmarks/briefs.py [-v] VAULT...

The links are found here by a plain scan, apart from the code under test: a wikilink whose target is the file name of
one person's own note and of no other note. A mention's day is that in its file's name, and mentions without one are
not ranked. One counts as held if the brief has its place or, since repeats fold, a line with the same text.
"""

import os
import re
import sys
import tempfile
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path

from vault_memory.briefing.brief import brief
from vault_memory.errors import Conflict
from vault_memory.interfaces.text.briefs import brief_lines
from vault_memory.language.dates import find_date
from vault_memory.memory import Memory

OPEN_TASK = re.compile(r"[\s>]*(?:[-*+]|\d+\.) (?:\[ \]|TODO|DOING|NOW|LATER) ")


def linking_lines(root, names):
    """By the lower-case name that is linked: each line's day, file, number and text."""
    found = defaultdict(list)
    for file in names:
        text = (root / file).read_text(encoding="utf-8-sig", errors="replace")
        text = re.sub(r"(?s)```.*?```|%%.*?%%|<!--.*?-->", lambda hidden: "\n" * hidden[0].count("\n"), text)
        properties = text[: text.find("\n---")].count("\n") + 1 if text.startswith("---") else 0
        number = 0
        for at, line in enumerate(text.split("\n"), 1):
            is_listed_property = at <= properties and line.lstrip().startswith("- ")
            number = number if is_listed_property else at  # an item has the place of its property
            for target in set(re.findall(r"(?<!!)\[\[([^\]|#\\]+)", line)):
                day = find_date(Path(file).stem)
                for name in {target.strip().rpartition("/")[2], target.strip().replace("/", "___")}:  # as Logseq has it
                    found[name.lower()].append((day, file, number, line.strip()))
    return found


def people(memory):
    """The files of the vault's notes, and of those that are a person's own."""
    with memory.reading() as (index,):
        own = {r.file for r in index.all_records() if r.kind == "person" and r.form == "profile"}
        return list(index.note_files), own


def check(found, lines, counts):
    places = {(part.file, part.line) for part in (*found.tasks, *found.mentions, *found.facts)}
    held = {text for _, file, number, text in lines if (file, number) in places}
    tasks = [text for _, _, _, text in lines if OPEN_TASK.match(text)]
    dated = sorted((line for line in lines if line[0] and not OPEN_TASK.match(line[3])), key=lambda line: line[1:3])
    latest = list(dict.fromkeys(line[3] for line in sorted(dated, key=lambda line: line[0], reverse=True)))[:3]
    counts.update(
        tasks=len(tasks), tasks_held=sum(text in held for text in tasks), mentions=len(latest),
        mentions_held=sum(text in held for text in latest), mentioned=bool(latest),
        all_held=bool(latest) and held.issuperset(latest),
    )  # fmt: skip
    for _, file, number, text in lines if "-v" in sys.argv else ():
        if text not in held and (text in tasks or text in latest):
            print(f"    missed: {file}:{number}")


def measure(root):
    memory, counts, longest = Memory(str(root)), Counter(), 0
    names, own = people(memory)
    stems, linking = Counter(Path(file).stem.lower() for file in names), linking_lines(root, names)
    for file in sorted(own):
        stem = Path(file).stem
        if stems[stem.lower()] == 1 and (lines := [line for line in linking[stem.lower()] if line[1] != file]):
            try:
                found = brief(memory, f"[[{file[:-3]}]]", today=date.today())
            except Conflict:
                counts.update(asked=1)
                continue
            counts.update(people=1)
            check(found, lines, counts)
            longest = max(longest, sum(len(line) + len(aside) + 5 for line, aside in brief_lines(found)))
    return counts, longest


def report(label, counts, longest):
    print(
        f"{label:<8}{counts['people']:4} people ({counts['asked']} more were a question); open tasks "
        f"{counts['tasks_held']} of {counts['tasks']}; latest mentions {counts['mentions_held']} of "
        f"{counts['mentions']}, all for {counts['all_held']} of {counts['mentioned']}; at most {longest} characters"
    )


with tempfile.TemporaryDirectory() as folder:
    os.environ["VAULT_MEMORY_HOME"] = folder
    results = []
    for path in (Path(argument) for argument in sys.argv[1:] if argument != "-v"):
        results.append(measure(path.resolve()))
        report(path.name, *results[-1])
    report("all", sum((counts for counts, _ in results), Counter()), max(longest for _, longest in results))
