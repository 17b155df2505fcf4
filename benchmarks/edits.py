"""Whether edits to real notes keep to their own lines: python benchmarks/edits.py [-v] [--notes N] VAULT...

Each person's note gets an alias, a note and a role, and each is undone. With --notes, N notes of any kind are made
people through the config. An edit strays if it removes a line that is no field of its kind, or a word other than the
old role. Then each entry in a hot cache is demoted in a dry run. It works on copies.
"""

import argparse
import os
import random
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from vault_memory.edit.demote import demote
from vault_memory.entries.entry import join
from vault_memory.errors import VaultError
from vault_memory.language.vocabulary import says
from vault_memory.memory import Memory
from vault_memory.operations.writer import Writer
from vault_memory.store.settings import CONFIG, with_setting

EDITS = {
    "alias": ({"aliases": ["Zqxwv"]}, ("alias", "nickname")),
    "note": ({"note": "Away in Zqxwv"}, ()),
    "role": ({"role": "Zqxwv pilot", "replace": True}, ("role",)),
}


def strays(before: bytes, after: bytes, groups: tuple[str, ...]) -> list[str]:
    """The lines that are gone, other than blank ones and that one field's."""
    old, new = (data.decode("utf-8-sig").splitlines() for data in (before, after))
    gone = [line for line in (Counter(old) - Counter(new)) if line.strip(" -\t")]
    lost = set(re.findall(r"\w+", " ".join(gone))) - set(re.findall(r"\w+", " ".join(new)))
    others = [line for line in gone if not says(_label_over(line, old), *groups)]
    return others if "role" in groups else [*others, *sorted(lost)]


def _label_over(line: str, lines: list[str]) -> str:
    labelled = (re.match(r"\W*([^:：|]+)[:：|]", own) for own in reversed(lines[: lines.index(line) + 1]))
    return next((found[1].strip("* ") for found in labelled if found), "")


def entries_of(memory):
    with memory.reading() as indexes:
        return join(indexes[0].all_records())


def try_edits(root: Path, counts: Counter, report) -> None:
    to = Writer(Memory(str(root)))
    people = [entry for entry in entries_of(to.memory) if entry.kind == "person" and entry.profile]
    people = [person for person in people if person.profile.own]
    for person in people:
        path = root / person.profile.file
        before = path.read_bytes()
        for what, (arguments, groups) in EDITS.items():
            counts["edits"] += 1
            try:
                outcome = to.remember_person(person.name, **arguments)
            except VaultError as error:
                counts[f"refused: {type(error).__name__}"] += 1
                report(what, person.profile.file, error)
                continue
            faults = strays(before, path.read_bytes(), groups)
            faults += [file for file in outcome.files if file not in {record.file for record in person.records}]
            to.undo()
            counts["strayed"] += bool(faults)
            counts["not restored"] += path.read_bytes() != before
            if faults:
                report(what, person.profile.file, faults)


def try_demotions(root: Path, counts: Counter, report) -> None:
    to = Writer(Memory(str(root)), dry_run=True)
    for entry in entries_of(to.memory):
        if entry.tier == "hot" and not all(record.owner for record in entry.in_tier("hot")):
            counts["hot entries"] += 1
            try:
                to.write(lambda draft, entry=entry: demote(draft, entry) or "Demoted")
            except VaultError as error:
                counts["cannot be demoted"] += 1
                report("demote", entry.name, error)


def keep_only(root: Path, count: int) -> None:
    """Leave that many notes, all of them people."""
    notes = sorted(path for path in root.rglob("*.md") if "template" not in str(path).lower())
    kept = set(random.Random(1).sample(notes, count))
    for path in set(root.rglob("*.md")) - kept:
        path.unlink()
    (root / CONFIG).parent.mkdir(exist_ok=True)
    (root / CONFIG).write_text(with_setting("", "people", ["*.md"]), "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("vaults", nargs="+")
    parser.add_argument("--notes", type=int)
    parser.add_argument("-v", action="store_true")
    options, total = parser.parse_args(), Counter()
    for vault in options.vaults:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["VAULT_MEMORY_HOME"] = f"{scratch}/home"
            root = Path(shutil.copytree(vault, f"{scratch}/vault")).resolve()
            if options.notes:
                keep_only(root, options.notes)
            for trial in (try_edits, try_demotions):
                trial(root, total, (lambda *words, vault=vault: print(vault, *words)) if options.v else lambda *_: None)
    print(dict(total))
