"""Every shape of entry under every operation, judged by the raw text of the vault."""

import re

import pytest

from tests.conftest import Scratch
from tests.edit import shapes
from tests.passes import notes, run_pass
from vault_memory import VaultError
from vault_memory.edit import remember
from vault_memory.edit.forget import forget
from vault_memory.edit.merge import merge
from vault_memory.edit.rename import rename
from vault_memory.hotcache import pins

MOST_REFUSED = 0.03
GLOSSARY = "memory/glossary.md"
KINDS = {
    "term": {"title": "Terms", "key": "Term", "what": "Meaning", "name": "Berth", "other": "Keel", "twin": "Slipway"},
    "person": {"title": "People", "key": "Who", "what": "Role", "name": "Dana Roe", "other": "Ivo Kranz", "twin": "Lea Sorn"},
    "project": {"title": "Projects", "key": "Project", "what": "What", "name": "Heron", "other": "Kite", "twin": "Osprey"},
}  # fmt: skip
DEEP = "unsafe to delete, 25 mg, doughnuts[^1]"  # holds some of the shapes' wordings, and one of their labels
FOOTNOTE = "\n[^1]: Since autumn.\n"
OLD_VALUES = "safe to delete 5 mg amber Amber keeper active paused unsafe 25 doughnuts"  # the shapes' own meanings


def deep(kind, name):
    if kind == "term":
        return {GLOSSARY: f"| Term | Meaning |\n|---|---|\n| {name} | {DEEP} |\n{FOOTNOTE}"}
    return {profile(kind, name): f"---\ntags: [old]\n---\n# {name}\n\n**Role:** {DEEP}\n{FOOTNOTE}"}


def profile(kind, name):
    return f"memory/{'people' if kind == 'person' else 'projects'}/{name.lower().replace(' ', '-')}.md"


def passing(vault, kind):
    """A pass in which only the entry is stale."""
    plan = run_pass(vault.lay(notes(d90=KINDS[kind]["name"], d1=KINDS[kind]["other"])))
    if not plan.moves:
        raise VaultError(f"it stays where it is: {plan.warnings}")


def describing(vault, kind, **options):
    name = KINDS[kind]["name"]
    if kind == "term":
        return vault.write(remember.term, name, options.pop("value", vault.match(name).meaning), **options)
    field = {"role" if kind == "person" else "status": options.pop("value", None)}
    return vault.write(getattr(remember, kind), name, **field, **options)


def alias_comes_and_goes(vault, kind):
    describing(vault, kind, aliases=["Newnick"])
    assert vault.match("Newnick").name == vault.match(KINDS[kind]["name"]).name
    vault.write(forget, KINDS[kind]["name"], "Newnick")


def there_and_back(vault, kind):
    name = KINDS[kind]["name"]
    vault.write(pins.pin, name, deep=True)
    once = vault.snapshot()
    vault.write(pins.pin, name), vault.write(pins.pin, name, deep=True)
    assert [data for file, data in vault.snapshot().items() if file.startswith("memory/")] == [
        data for file, data in once.items() if file.startswith("memory/")
    ]


# What is run, whether the entry or its twin is in deep storage first, and whether its meaning is given up.
OPERATIONS = {
    "demote": (lambda vault, kind: vault.write(pins.pin, KINDS[kind]["name"], deep=True), "", False),
    "demote beside a near wording": (there_and_back, "name", False),
    "pass": (passing, "", False),
    "rename": (lambda vault, kind: vault.write(rename, KINDS[kind]["name"], "Wren Oakley"), "", False),
    "merge away": (lambda vault, kind: vault.write(merge, KINDS[kind]["name"], KINDS[kind]["twin"]), "twin", False),
    "merge into": (lambda vault, kind: vault.write(merge, KINDS[kind]["twin"], KINDS[kind]["name"]), "twin", False),
    "alias": (alias_comes_and_goes, "", False),
    "replace": (lambda vault, kind: describing(vault, kind, value="complete", replace=True), "", True),
    "forget the neighbour": (lambda vault, kind: vault.write(forget, KINDS[kind]["other"]), "", False),
}
OF_PROFILES = ("rename", "merge away", "merge into", "alias", "replace", "note", "contact", "promote")
MORE = {
    "note": (lambda vault, kind: describing(vault, kind, note="away in May"), "", False),
    "contact": (lambda vault, kind: vault.write(remember.person, "Dana Roe", contact="d@example.org"), "", False),
    "promote": (there_and_back, "", False),
}


def cases(kind):
    """The label, files and operation of each."""
    names = KINDS[kind] | {"anchor": KINDS[kind]["name"].lower().replace(" ", "-")}
    for shape, text in shapes.LISTED.items():
        hot = {"CLAUDE.md": f"# Build\nRun make.\n\n## {names['title']}\n\n{text.format(**names)}"}
        yield from ((f"{shape}: {operation}", hot, operation) for operation in OPERATIONS)
    for shape, text in shapes.PROFILES.items() if kind == "person" else ():
        files = {profile(kind, names["name"]): text.format(**names)}
        yield from ((f"{shape}: {operation}", files, operation) for operation in OF_PROFILES)


def given_up(label, before, operation, gives_up):
    """The words that an operation was asked to remove: the neighbour's line, or the entry's meaning."""
    if operation == "forget the neighbour":
        return {"Keel", "Ivo", "Kranz", "Kite", "bystander", "Bystander", "no", "aisle"}
    lines = [line for text in shapes.live(before).values() for line in text.splitlines()]
    of_the_meaning = " ".join(
        line for line in lines if re.search(r"amber|delete|5 mg|Berth|wrapped|second", line, re.I)
    )
    is_all_of_it = gives_up and label.startswith("term")
    return set(re.findall(r"[^\W_]+", of_the_meaning if is_all_of_it else OLD_VALUES)) if gives_up else set()


def faults(label, before, after, operation, gives_up):
    # A profile has its own label for a field, and `Oldnick` is listed under one of them.
    labels = (
        {"alias", "aliases", "title", "role", "Role", "Also", "known", "as", "Email"}
        if "merge" in operation
        else {"Email"}
    )
    lost = set(shapes.words(before)) - set(shapes.words(after)) - given_up(label, before, operation, gives_up) - labels
    if lost:
        yield f"lost {sorted(lost)}"
    if not gives_up and (broken := shapes.reached(before) - shapes.reached(after)):
        yield f"no link leads to {broken}"
    if not shapes.footnotes(before) <= shapes.footnotes(after):
        yield "a footnote lost its text"
    if flattened := shapes.nesting(before, 2) - shapes.nesting(after, 1):
        yield f"flattened {flattened}"
    text = "\n".join(shapes.live(after).values())
    for line in re.findall(r"(?m)^.*(?:ystander|make |\[[ x]\] ).*$", "\n".join(shapes.live(before).values())):
        if line.strip() not in text and operation != "forget the neighbour":
            yield f"changed “{line}”"


@pytest.mark.parametrize("kind", KINDS)
def test_no_word_is_lost_and_few_operations_are_refused(kind, tmp_path):
    wrong, refused, every = [], [], list(cases(kind))
    for at, (label, files, operation) in enumerate(every):
        run, is_deep, gives_up = (OPERATIONS | MORE)[operation]
        files = shapes.LINKED | (deep(kind, KINDS[kind][is_deep]) if is_deep else {}) | files
        as_saved = (lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")) if at % 2 else str.encode
        vault = Scratch(tmp_path / str(at)).lay({name: as_saved(text) for name, text in files.items()})
        before = vault.snapshot()
        try:
            run(vault, kind)
        except VaultError as error:
            refused.append(f"{label}: {error}")
        except AssertionError as error:
            wrong.append(f"{label}: {error}")
        wrong += [
            f"{label}: {fault}" for fault in faults(f"{kind} {label}", before, vault.snapshot(), operation, gives_up)
        ]
    print(f"{kind}: {len(refused)} of {len(every)} refused", *refused, *wrong, sep="\n")
    assert wrong == []
    assert len(refused) <= MOST_REFUSED * len(every)
