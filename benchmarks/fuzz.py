"""Fuzz our own parsers with atheris (`pip install atheris`): python benchmarks/fuzz.py TARGET [FLAGS]

The targets are vault, edits, prompt, transcript and merge.
libFuzzer's flags follow, such as `-max_total_time=120 -timeout=5` and folders of seed files.
"""

import io
import os
import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["vault_memory"]):
    from vault_memory.capture.harvest import harvest
    from vault_memory.capture.transcripts import Transcript
    from vault_memory.capture.typed import typed
    from vault_memory.entries.entry import join
    from vault_memory.entries.lexicon import Lexicon
    from vault_memory.errors import VaultError
    from vault_memory.inbox.discover import discover
    from vault_memory.markdown.formats.candidates import read_inbox
    from vault_memory.markdown.formats.dated import DailyFormat, dated_lines, note_date, task_dates
    from vault_memory.markdown.merging.parts import counted
    from vault_memory.markdown.merging.three_way import merge
    from vault_memory.markdown.read.own_notes import read_own_note
    from vault_memory.markdown.read.reader import read
    from vault_memory.markdown.read.roles import Layout
    from vault_memory.markdown.syntax.page import Page
    from vault_memory.matching.decode import decode
    from vault_memory.memory import Memory
    from vault_memory.operations.writer import Writer
    from vault_memory.resolve import resolve

PLACES = {"CLAUDE.md": "hot", "projects.md": "memory", "memory/glossary.md": "memory"}
PLACES |= {f"memory/{folder}/a-b.md": "memory" for folder in ("people", "projects", "context")}
SAMPLE = "- **cal** — x\n- **TKT-XXX** — y\n- **船体** — z\n## People\n- Sam Roe — a\n- Sam Ito — b\n- Will Hart — c\n"
KNOWN = [Lexicon(join(read("memory/glossary.md", "memory", SAMPLE)[0]))]


def vault(data):
    text = data.decode(errors="ignore")
    for entry in join(record for file, scope in PLACES.items() for record in read(file, scope, text)[0]):
        entry.match("local", "exact")
    name, _, body = text.partition("\n")
    for folder in ("", "People/", "Projects/", "Concepts/", "Glossary/"):
        join(read_own_note(f"{folder}{name[:100]}.md", body, Layout())[0])
    assert Page(text).text == text
    read_inbox(Page(text))
    for line in dated_lines(text, note_date(text[:40] + ".md", text, [DailyFormat("", text[-20:])])):
        task_dates(line.text)


EDITS = (
    lambda to: to.pin("Ann Roe", deep=True),
    lambda to: to.pin("cal", deep=True),
    lambda to: to.rename("Ann Roe", "Ann Ito"),
    lambda to: to.rename("cal", "calib"),
    lambda to: to.merge("Ann Roe", "Bo Dahl"),
    lambda to: to.remember_person("Ann Roe", aliases=["Nan"], note="sails"),
    lambda to: to.remember_term("cal", "x", aliases=["calib"]),
)


def edits(data):
    """A byte picks the edit, and the rest is a hot cache and a profile. No word that opens with zq may be lost."""
    hot, _, profile = data[1:].decode(errors="ignore").partition("\f")
    texts = {"CLAUDE.md": hot, "People/Ann Roe.md": profile, "People/Bo Dahl.md": "", "memory/glossary.md": ""}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VAULT_MEMORY_HOME"] = f"{folder}/home"
        root = Path(folder, "vault").resolve()
        for file, text in texts.items():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_bytes(text.encode())
        try:
            EDITS[sum(data[:1]) % len(EDITS)](Writer(Memory(str(root))))
        except VaultError:
            return
        left = " ".join(path.read_text(encoding="utf-8") for path in root.rglob("*.md") if ".trash" not in path.parts)
    assert all(word in left for word in re.findall(r"(?<![\w%&#\\])zq[a-z]+", f"{hot} {profile}"))


def prompt(data):
    text = data.decode(errors="ignore")
    assert all(text[result.start : result.end] == result.query for result in decode(text, KNOWN))
    resolve(text[:200], KNOWN)
    discover([("", text)], KNOWN)
    harvest(typed(text), lambda _: None)


def transcript(data):
    list(Transcript(io.BytesIO(data)))


def merged(data):
    """A line that opens with < is only ours, with > only theirs, with [ removed by us, and with ] by them."""
    lines = data.decode(errors="ignore").replace("\r", "").replace("\ufeff", "").split("\n")
    base, ours, theirs = (
        "\n".join(line[1:] if line[:1] in "<>[]" else line for line in lines if not line.startswith(absent))
        for absent in (("<", ">"), (">", "["), ("<", "]"))
    )
    for file, scope in (("CLAUDE.md", "hot"), ("memory/people/a-b.md", "memory"), ("Glossary.md", "glossary")):
        assert merge((base, ours, ours), file, scope) in (None, (ours, 0))
        if result := merge((base, ours, theirs), file, scope):
            before, mine, other, after = (counted(text.split("\n")) for text in (base, ours, theirs, result.text))
            assert {*mine, *other} - set(before) <= set(after)


if __name__ == "__main__":
    targets = {"vault": vault, "edits": edits, "prompt": prompt, "transcript": transcript, "merge": merged}
    target = targets[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
