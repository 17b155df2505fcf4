import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.markdown.merging.sides import NICKNAMES, PROFILE, TERMS, conflict, joined
from vault_memory.markdown.merging.three_way import merge

EXAMPLE = Path(__file__).parents[3] / "examples/vault"


def test_a_forgotten_row_stays_gone_beside_a_new_one():
    base = f"{TERMS}| PSR | status |\n| ECO | change order |\n"
    ours, theirs = base.replace("| ECO | change order |\n", ""), f"{base}| NCR | fault report |\n"
    assert joined(base, ours, theirs) == f"{TERMS}| PSR | status |\n| NCR | fault report |\n"


def test_a_row_stays_in_its_table_when_the_other_side_opens_one_below():
    base = f"{TERMS}| PSR | status |\n"
    ours, theirs = f"{base}{NICKNAMES}| Bo | Bo Ek |\n", f"{base}| NCR | fault report |\n"
    assert joined(base, ours, theirs) == joined(base, theirs, ours) == f"{theirs}{NICKNAMES}| Bo | Bo Ek |\n"


def test_a_table_that_both_sides_began_is_one():
    ours, theirs = f"{TERMS}{NICKNAMES}| Bo | Bo Ek |\n", f"{TERMS}{NICKNAMES}| Cy | Cy Lund |\n"
    assert joined(TERMS, ours, theirs) == f"{ours}| Cy | Cy Lund |\n"


@pytest.mark.parametrize(
    "form", ["| {} | {} |\n", "- **{}** — {}\n", "- {}: {}\n", "\n**{}** — {}\n", "\n### {}\n\n{}\n", "\n**{}**\n{}\n"]
)
def test_in_every_form_different_entries_join_and_one_entry_conflicts(form):
    def glossary(**terms):
        head = TERMS if form[0] == "|" else "# Glossary\n"
        return head + "".join(form.format(name, meaning) for name, meaning in terms.items())

    def merged(check, ours, theirs):
        return check(glossary(**base), glossary(**ours), glossary(**theirs), "Glossary.md", "glossary")

    base = {"PSR": "status report", "ECO": "change order", "RMK": "mooring kit"}
    ours, theirs = (
        {"PSR": "weekly report", "RMK": "mooring kit", "NCR": "fault"},
        base | {"RMK": "a kit", "CTD": "sensor"},
    )
    assert merged(joined, ours, theirs) == glossary(PSR="weekly report", RMK="a kit", NCR="fault", CTD="sensor")
    assert merged(joined, base | {"NCR": "fault"}, base | {"NCR": "fault"}).count("NCR") == 1
    for other in (base | {"PSR": "sales report"}, {"ECO": "change order", "RMK": "mooring kit"}):
        assert "weekly report" in merged(conflict, base | {"PSR": "weekly report"}, other)
    both_added = merged(conflict, base | {"NCR": "fault"}, base | {"NCR": "net call rate"})
    assert "fault" in both_added and "net call rate" in both_added


def test_a_conflict_is_only_about_its_entry():
    base = f"{TERMS}| PSR | status |\n| ECO | order |\n"
    ours, theirs = (
        f"{TERMS}| PSR, psr2 | status |\n| AB | one |\n",
        f"{TERMS}| PSR | sales |\n| ECO | order |\n| CD | two |\n",
    )
    assert conflict(base, ours, theirs) == (
        f"{TERMS}<<<<<<< ours\n| PSR, psr2 | status |\n=======\n| PSR | sales |\n>>>>>>> theirs\n| AB | one |\n| CD | two |\n"
    )


def test_one_name_in_two_tables_is_a_conflict():
    def glossary(first="", second=""):
        return f"{TERMS}{first}\n{TERMS.replace('Terms', 'More terms')}{second}"

    row = "| PSR | status |\n"
    conflict(glossary(), glossary(first=row), glossary(second="| PSR | sales |\n"))
    conflict(glossary(first=row), glossary(second=row), glossary())  # moved here, and forgotten there


def test_a_new_title_new_padding_or_new_order_hinders_nothing():
    base = f"{TERMS}| PSR | status |\n| ECO | order |\n| RMK | kit |\n"
    tidied = "## Our terms\n| Term | Meaning |\n| ---- | ------- |\n| ECO  | order   |\n| PSR  | status  |\n| RMK  | kit     |\n"
    theirs = f"{TERMS}| PSR | sales |\n| ECO | order |\n| NCR | fault |\n"
    assert joined(base, theirs, tidied).splitlines() == [
        "## Our terms", "| Term | Meaning |", "| ---- | ------- |", "| ECO  | order   |", "| NCR | fault |", "| PSR | sales |",
    ]  # fmt: skip


def test_a_row_is_not_put_under_columns_that_have_moved():
    base = f"{TERMS}| PSR | status |\n"
    theirs = f"{base}| NCR | fault |\n"
    conflict(base, "## Terms\n| Term | Team | Meaning |\n|---|---|---|\n| PSR | ops | status |\n", theirs)
    appended = "## Terms\n| Term | Meaning | Team |\n|---|---|---|\n| PSR | status | ops |\n"
    assert joined(base, appended, theirs) == f"{appended}| NCR | fault |\n"


def test_a_profile_joins_by_field_and_bullet():
    def profile(role="buyer", firm="", notes="", rest=""):
        return (
            f"---\naliases: []\n---\n# Ana Brik\n\n**Role:** {role}\n**Affiliation:**{firm}\n\n## Notes\n{notes}{rest}"
        )

    ours = profile(role="head of sales", notes="- Heron: leads it\n", rest="\n## Facts\n- [lives_in:: Turku]\n")
    theirs = profile(firm=" Tern", notes="- Heron: is away\n", rest="\n## Facts\n- [speaks:: Finnish]\n")
    facts = "\n## Facts\n- [lives_in:: Turku]\n- [speaks:: Finnish]\n"
    expected = profile("head of sales", " Tern", "- Heron: leads it\n- Heron: is away\n", facts)
    assert joined(profile(), ours, theirs, PROFILE) == expected
    assert joined("", profile(notes="- tea\n"), profile(firm=" Tern"), PROFILE) == profile(
        firm=" Tern", notes="- tea\n"
    )
    conflict(profile(), ours, profile(role="founder"), PROFILE)
    conflict("", ours, profile(role="founder"), PROFILE)


def test_a_bullet_that_both_reworded_is_a_conflict_and_new_ones_are_not():
    base = "## Preferences\n- Use tabs\n"
    assert (
        joined(base, f"{base}- Be brief\n", f"{base}- Be kind\n", "CLAUDE.md", "hot")
        == f"{base}- Be brief\n- Be kind\n"
    )
    conflict(base, "## Preferences\n- Indent by two\n", "## Preferences\n- Four spaces, always\n", "CLAUDE.md", "hot")


def test_a_bullet_does_not_slip_under_the_other_sides_label_or_heading():
    base = "## Preferences\n- Be brief\n"
    for more in ("\nNever:\n- Push to main\n", "\n### Never\n- Push to main\n"):
        for sides in ((base + more, f"{base}- Write tests\n"), (f"{base}- Write tests\n", base + more)):
            assert joined(base, *sides, "CLAUDE.md", "hot") == f"{base}- Write tests\n{more}"


def test_a_bullet_that_one_side_moved_and_the_other_removed_does_not_return_unasked():
    base = "## Preferences\n- Be brief\n- Use tabs\n"
    conflict(base, "## Preferences\n- Be brief\n", base.replace("- Use", "### Code\n- Use"), "CLAUDE.md", "hot")


def test_prose_and_code_are_merged_by_lines():
    base = "# Build\n\n```\nmake a\nmake b\nmake c\n```\n"
    ours, theirs = base.replace("make a", "make all"), base.replace("make c", "make check")
    assert joined(base, ours, theirs, "CLAUDE.md", "hot") == ours.replace("make c", "make check")
    conflict(base, ours, base.replace("make a", "make any"), "CLAUDE.md", "hot")
    assert joined("# A\n", "# A\nOne.\n", "# A\nTwo.\n", "CLAUDE.md", "hot") == "# A\nOne.\n\nTwo.\n"


def test_what_both_machines_came_upon_is_there_once():
    note = "# t: note\n- 2026-03-0{} — Use uv ^n-5f6429b4\n"
    assert merge(("", note.format(1), note.format(2)), "memory/notes/t/note.md", "note") == (note.format(1), 0)
    seen = "# Inbox\n- [ ] **QBR** (term) —\n  - seen {} times, a.md:1: “the QBR”\n"
    assert merge(("# Inbox\n", seen.format(2), seen.format(3)), "memory/inbox.md", "note") == (seen.format(2), 0)


def test_an_answered_candidate_stays_gone_unless_the_other_side_wrote_under_it():
    base = "# Inbox\n- [ ] **QBR** (term) —\n  - a.md:1: “the QBR”\n"
    new = "- [ ] **QBX** (term) —\n  - a.md:2: “the QBX”\n"
    assert joined(base, "# Inbox\n", base + new, "memory/inbox.md", "note") == f"# Inbox\n{new}"
    assert "ask Bo" in conflict(base, "# Inbox\n", f"{base}  - ask Bo\n", "memory/inbox.md", "note")


def test_line_ends_and_a_byte_order_mark_are_no_change():
    base = f"{TERMS}| PSR | status |"
    ours, theirs = "\ufeff" + f"{base}\n| AB | one |".replace("\n", "\r\n"), f"{base}\n| CD | two |"
    assert joined(base, ours, theirs) == f"{ours}\r\n| CD | two |"


LINES = [
    "", "# Title", "## Terms", "## People", "### {}", "| Term | Meaning |", "|---|---|", "| {} | {} |", "- {}", "  - {}",
    "- **{}** — {}", "**Role:** {}", "{} {}", "```", "---", "<!-- {} -->", "> {}", "{}: {}", "Never:", "    {}", "===",
]  # fmt: skip


@st.composite
def edited(draw, lines, mark):
    lines = list(lines)
    for number in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(lines)))
        new = draw(st.sampled_from([*LINES, None]))
        words = (f"{mark}{number}x", f"{mark}{number}y")
        lines[at : at + draw(st.booleans())] = [] if new is None else [new.format(*words)]
    return lines


@settings(max_examples=100)
@given(
    st.data(),
    st.sampled_from(
        [("CLAUDE.md", "hot"), ("memory/glossary.md", "memory"), ("memory/people/todd-marsh.md", "memory")]
    ),
)
def test_no_word_is_lost_and_none_returns(data, place):
    base = data.draw(edited((EXAMPLE / place[0]).read_text(encoding="utf-8").splitlines(), "base"))
    texts = tuple(
        "\n".join(lines) + "\n" for lines in (base, data.draw(edited(base, "our")), data.draw(edited(base, "their")))
    )
    assert merge((texts[0], texts[0], texts[2]), *place) == (texts[2], 0)
    if merged := merge(texts, *place):
        before, ours, theirs, after = (
            set(re.findall(r"(?:base|our|their)\d[xy]", text)) for text in (*texts, merged.text)
        )
        wanted = (ours | theirs) - (before - (ours & theirs))
        assert after >= wanted if merged.conflicts else after == wanted


@pytest.mark.parametrize(
    ("use", "label", "their_use", "their_label"),
    [("[^1]", "^1", "[^2]", "^2"), (" [see][a]", "a", " [see][a-2]", "a-2"), (" [a]", "a", " [a][a-2]", "a-2")],
)
def test_two_footnotes_or_references_under_one_label_each_get_their_own(use, label, their_use, their_label):
    base = "# Wes\n\n- wash\n- cut\n- fry\n"
    ours, theirs = (base.replace(word, word + use) + f"\n[{label}]: {word}.md\n" for word in ("wash", "fry"))
    expected = ours.replace("fry", f"fry{their_use}") + f"\n[{their_label}]: fry.md\n"
    assert merge((base, ours, theirs), PROFILE, "memory") == (expected, 0)
