"""`update` and the hooks after ten years of simulated use, against one: python benchmarks/years.py [ROUNDS]

A working day has a daily note, two meeting notes, a filed note, a commit and 80 sightings in four conversations. A year
adds 20 people and 100 terms to the vault's 95 and 500. Each round is one more such day, with one more term remembered.
"""

import contextlib
import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import time
from datetime import timedelta
from functools import partial

from large_vault import PROSE, TODAY, coined
from timing import BARE, COMMAND, run, scratch_vault, spent

from vault_memory.markdown.formats.note_lines import id_for, note_markdown
from vault_memory.store import usage

IDENTITY = ["-c", "user.name=A", "-c", "user.email=a@example.com"]


class Life:
    """One vault, with the names that are in use there. The newest are used most."""

    def __init__(self, root, years):
        self.root, self.rng, self.environment = root, random.Random(2), dict(os.environ)
        self.unused = iter(coined(self.rng, 2_000, 5))
        self.names = [("person", "Todd Marsh"), ("term", "cal")]
        days = (TODAY - timedelta(ago) for ago in range(365 * years, 0, -1))
        history = b"".join(self.as_commit(day, self.live(day)) for day in days if day.weekday() < 5)
        self.git("init", "-b", "main")
        self.git("fast-import", stdin=history)
        self.commit(TODAY)

    def git(self, *arguments, stdin=b"", **variables):
        command = ["git", *IDENTITY, *arguments]
        subprocess.run(command, cwd=self.root, input=stdin, env=os.environ | variables, capture_output=True, check=True)

    def commit(self, day):
        self.git("add", "-A")
        self.git("commit", "-m", "Notes", GIT_AUTHOR_DATE=f"{day}T12:00", GIT_COMMITTER_DATE=f"{day}T12:00")

    def as_commit(self, day, files):
        seconds = int(time.mktime(day.timetuple())) + 12 * 3600
        texts = [(file, (self.root / file).read_bytes()) for file in files]
        changes = b"".join(b"M 644 inline %s\ndata %d\n%s\n" % (f.encode(), len(text), text) for f, text in texts)
        return b"commit refs/heads/main\ncommitter A <a@example.com> %d +0000\ndata 5\nNotes\n" % seconds + changes

    def append(self, file, text):
        (self.root / file).parent.mkdir(parents=True, exist_ok=True)
        with open(self.root / file, "a", encoding="utf-8") as stream:
            stream.write(text)
        return file

    def some_names(self, count):
        weights = itertools.accumulate(1 / rank for rank in range(len(self.names) + 9, 9, -1))
        return self.rng.choices(self.names, cum_weights=list(weights), k=count)

    def sentence(self):
        return f"{' '.join(self.rng.choices(PROSE, k=16))} {self.some_names(1)[0][1]}."

    def learn(self, kind):
        word = next(self.unused)
        if kind == "person":
            name = f"{word[:6]} {word[2:]}".title()
            self.append(f"memory/people/{name.lower().replace(' ', '-')}.md", f"# {name}\n\n**Role:** sensor lead\n")
        else:
            self.append("memory/glossary.md", f"| {(name := word.upper())} | a kind of sensor | |\n")
        self.names.append((kind, name))

    def live(self, day):
        """A working day. Returns the notes that it wrote."""
        for kind, a_year in (("person", 20), ("term", 100)):
            if self.rng.random() < a_year / 260:
                self.learn(kind)
        os.environ.update(self.environment)
        for _ in range(4):
            occasion = f"{self.rng.getrandbits(32):08x}"
            for kind, name in self.some_names(24):
                usage.spool(
                    str(self.root), [(str(day), "", "", "prompt", ""), (str(day), kind, name, "seen", occasion)]
                )
        decided = self.sentence()
        filed = f"memory/notes/topic-{self.rng.randrange(20)}/decision.md"
        self.append(filed, f"- {note_markdown(str(day), decided, [], id_for(decided))}\n")
        notes = [f"daily_notes/{day}.md", *(f"meetings/{day.year}/{day} meeting {at}.md" for at in (1, 2))]
        return [self.append(note, "".join(f"- {self.sentence()}\n" for _ in range(6))) for note in notes]

    def command(self, *arguments, stdin=b""):
        return run([COMMAND, *arguments], stdin, cwd=self.root, env=self.environment, highest=0)

    def update(self, day):
        return self.command("update", "--comprehensive", "--apply", "--today", day)

    def hook(self, name, expected):
        event = {"hook_event_name": name, "session_id": os.urandom(4).hex(), "cwd": str(self.root)}
        event["prompt"] = "ask todd about the cal status"
        assert expected in self.command("hook", stdin=json.dumps(event).encode())


def one_more_day(lives, day):
    """For each label, what each of the lives spent on it."""
    for life in lives:
        life.live(day)
        life.learn("term")
        life.commit(day)
    timed = {"update --comprehensive --apply": [spent(partial(life.update, day)) for life in lives]}
    time.sleep(2.1)  # until the files' stamps are trusted
    timed["SessionStart hook"] = [spent(partial(life.hook, "SessionStart", "vault-memory")) for life in lives]
    timed["prompt hook"] = [spent(partial(life.hook, "UserPromptSubmit", "calibration")) for life in lives]
    timed["bare start"] = [spent(partial(run, BARE)) for _ in lives]
    return timed


def main(rounds):
    with contextlib.ExitStack() as stack:
        lives = [Life(stack.enter_context(scratch_vault(0.1, notes=1)), years) for years in (1, 10)]
        for life in lives:
            life.update(TODAY)
            life.hook("SessionStart", "vault-memory")
            lines = sum(path.read_text().count("\tseen\t") for path in (life.root / usage.USAGE).glob("*.tsv"))
            print(f"{len(list(life.root.rglob('*.md'))):,} files, {lines:,} sightings from prompts")
        days = [one_more_day(lives, TODAY + timedelta(at)) for at in range(1, rounds + 2)][1:]
        for at, clock in enumerate(("wall", "CPU")):
            bare = statistics.median(pair[at] for day in days for pair in day["bare start"])
            for label in list(days[0])[:-1]:
                one, ten = (statistics.median(day[label][life][at] for day in days) / bare for life in (0, 1))
                verdict = "met" if ten <= 2 * one else "MISSED"
                print(f"{label:<32}{clock:<5}{one:6.1f}x, then {ten:6.1f}x: {ten / one:.2f}  target 2: {verdict}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 9)
