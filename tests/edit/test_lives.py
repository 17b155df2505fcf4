"""A name of any shape is remembered, corrected, moved, renamed, merged and forgotten, and answers all the while."""

import pytest

from vault_memory.edit import remember
from vault_memory.edit.demote import demote
from vault_memory.edit.forget import forget
from vault_memory.edit.merge import merge
from vault_memory.edit.placement import promote
from vault_memory.edit.rename import rename

OURS = {"memory/glossary.md": "# Glossary\n"}
THEIRS = {
    "People/Zed Orr.md": "---\nrole: cook\n---\n",
    "Projects/Zulu.md": "---\nstatus: active\n---\nA radio.\n",
    "Glossary.md": "# Glossary\n\n- **ZZA** — one\n- **ZZB** — two\n",
    "CLAUDE.md": "## People\n- **Zed Orr** — cook\n\n## Projects\n- **Zulu** — a radio\n",
}
NAMES = {
    "person": ["Ann Lee", "Ann Lee, Jr.", "Dr. Ann Lee", "Ann Lee (Acme)", "Ann", "李明"],
    "project": [
        "Kite",
        "Kite - Web",
        "Q3: Kite",
        "Kite (EU)",
        "Kite, phase 1",
        "Kite — Web",
        "Kite/Web",
        "Project Kite",
    ],
    "term": ["KITE", "Kite (EU)", "Kite CI/CD", "C++ port"],
}
KEPT = "Ivy Lane"  # which looks like a person's, whatever it names


def say(vault, kind, name, value, **options):
    if kind == "term":
        return vault.write(remember.term, name, value, **options)
    return vault.write(getattr(remember, kind), name, **{"role" if kind == "person" else "status": value}, **options)


def move(draft, how, name):
    how(draft, draft.target(name))
    return "Moved"


@pytest.mark.parametrize("files", [OURS, THEIRS], ids=["ours", "theirs"])
@pytest.mark.parametrize("kind, name", [(kind, name) for kind, names in NAMES.items() for name in names])
def test_it_answers_after_each_step(vault, files, kind, name):
    def check(value, *names):
        for match in map(vault.match, (name, "Xq", *names)):
            said = " ".join([match.meaning, *match.details.values()])
            assert match.kind == kind and value in said and "first" not in said

    say(vault.lay(files), kind, name, "first")
    say(vault, kind, name, "first", aliases=["Xq"], hot=True)
    say(vault, kind, name, "second", replace=True)
    check("second")
    for how in (demote, promote):
        vault.write(move, how, name)
        check("second")
    for old, new in ((name, "Osprey Quill"), ("Osprey Quill", name)):
        vault.write(rename, old, new)
        check("second", "Osprey Quill")
    say(vault, kind, KEPT, "third")
    vault.write(merge, name, KEPT)
    check("third", KEPT)
    vault.write(forget, KEPT)
    assert vault.result("Xq").status != "resolved" or vault.match("Xq").kind == "note"
