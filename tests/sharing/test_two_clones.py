"""Two clones work apart at random, and then merge."""

import tempfile
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.sharing.clones import repository
from vault_memory.operations.checkup import check_up

TODAY = date(2026, 6, 1)
KINDS = {
    **dict.fromkeys(["PSR", "ECO", "dunk test", "NCR", "RMK", "shore box"], "term"),
    **dict.fromkeys(["Ivo Kranz", "Mila Oduya", "Pavel Strand", "Runa Teller"], "person"),
    **dict.fromkeys(["Heronwing", "Limpetrock", "Halyardine", "Tidewatch"], "project"),
}
KNOWN = ["PSR", "ECO", "dunk test", "Ivo Kranz", "Mila Oduya", "Heronwing", "Limpetrock"]
TABLES = {"term": ("Acronyms", "Internal terms", "Terms"), "person": ("Nicknames → full names", "People")}
TABLES["project"] = ("Project codenames", "Active projects")
ACTIONS = ["remember", "remember hot", "nickname", "forget", "note", "use", "pass", "late pass"]
SLOW = settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])


def nickname(name):
    return f"{name.replace(' ', '')[::-1].title()}y"


def remember(to, name, meaning, **options):
    field = {"term": "meaning", "person": "role", "project": "status"}[KINDS[name]]
    return getattr(to, f"remember_{KINDS[name]}")(name, **{field: meaning}, replace=True, **options)


def says(clone, name):
    """All that the vault says of a name, or None."""
    result = clone.result(name)
    return f"{result.matches[0].meaning} {result.matches[0].details}" if result.status == "resolved" else None


def act(clone, action, name, word, expected, others):
    to = replace(clone.do, today=TODAY)
    if action.endswith("pass"):
        to = replace(to, today=TODAY + timedelta(90 if action == "late pass" else 1))
        planned = replace(to, dry_run=True).update(comprehensive=True)[0].moves
        to.update(comprehensive=True, skip=[move.name for move in planned if move.name in others])
    elif action == "note":
        to.remember_note(f"Noted {word}", topic="office"), to.remember_preference(f"Prefer {word}")
    elif action == "use":
        clone.lay({f"daily_notes/{TODAY - timedelta(day)} {word}.md": f"Spoke of {name}.\n" for day in range(4)})
    elif action == "forget":
        if expected.pop(name, None):
            to.forget(name)
    else:
        aliases = [nickname(name)] if action == "nickname" else []
        remember(to, name, word, hot=action == "remember hot", aliases=aliases)
        expected[name] = word


def clones(tmp_path, hot):
    folder = Path(tempfile.mkdtemp(dir=tmp_path))
    ana = repository(folder / "ana").start()
    for name in KNOWN:
        remember(replace(ana.do, today=TODAY), name, "original", hot=name in hot, aliases=[nickname(name)])
    return ana, ana.copy(folder / "bo")


def steps(names):
    return st.lists(st.tuples(st.sampled_from(ACTIONS), st.sampled_from(names)), min_size=3, max_size=8)


@SLOW
@given(st.data(), st.permutations(list(KINDS)), st.sets(st.sampled_from(KNOWN)))
def test_changes_to_different_entries_merge_cleanly(tmp_path, data, names, hot):
    """A pass may move any entry, so it is told to skip those that the other side has."""
    ana, bo = clones(tmp_path, hot)
    expected, notes = dict.fromkeys(KNOWN, "original"), []
    for clone, own, others in ((ana, names[:7], names[7:]), (bo, names[7:], names[:7])):
        for number, (action, name) in enumerate(data.draw(steps(own))):
            word = f"{clone.path.name}word{number}"
            act(clone, action, name, word, expected, others)
            notes += [word] if action == "note" else []
    assert ana.pull(bo) == []
    for name, kind in KINDS.items():
        assert expected[name] in says(ana, name) if name in expected else not says(ana, name)
        assert name in expected or not says(ana, nickname(name))
        for match in ana.result(name).matches if name in expected else ():
            assert {table_of(ana, source) for source in match.sources} <= {*TABLES[kind], None}
    assert all(word in ana.text("CLAUDE.md") and word in ana.text("memory/notes/office/note.md") for word in notes)
    assert check_up(ana.do, fix=False).problems == []


def table_of(clone, source):
    """The heading over a row."""
    above = clone.text(source.file).splitlines()[: source.line]
    return next(line[3:] for line in reversed(above) if line.startswith("## ")) if above[-1][:1] == "|" else None


@SLOW
@given(
    st.sampled_from(list(KINDS)),
    st.sets(st.sampled_from(KNOWN)),
    st.sampled_from(["remember", "remember hot", "forget"]),
    st.data(),
)
def test_one_entry_changed_on_both_sides_is_a_conflict(tmp_path, name, hot, action, data):
    ana, bo = clones(tmp_path, hot)
    others = [other for other in KINDS if other != name]
    for clone, own, last in ((ana, others[:6], action if name in KNOWN else "remember"), (bo, others[6:], "remember")):
        expected = dict.fromkeys(KNOWN, "original")
        for number, (step, about) in enumerate([*data.draw(steps(own))[:3], (last, name)]):
            act(clone, step, about, word := f"{clone.path.name}word{number}", expected, set(KINDS) - set(own))
    torn = ana.pull(bo)
    assert any(word in ana.text(file).partition("=======")[2] for file in torn)
