import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vault_memory.markdown.merging.three_way import merge

EXAMPLE = Path(__file__).parents[3] / "examples/vault"
TERMS = "## Terms\n| Term | Meaning |\n|---|---|\n"
NICKNAMES = "\n## Nicknames\n| Nickname | Person |\n|---|---|\n"
PROFILE = "memory/people/ana-brik.md"


def joined(base, ours, theirs, file="memory/glossary.md", scope="memory"):
    """The text, which is the same whichever side merges, but for the order of lines."""
    one, other = merge((base, ours, theirs), file, scope), merge((base, theirs, ours), file, scope)
    assert (one.conflicts, other.conflicts) == (0, 0), one.text
    assert sorted(one.text.split()) == sorted(other.text.split())
    return one.text


def conflict(base, ours, theirs, file="memory/glossary.md", scope="memory"):
    one, other = merge((base, ours, theirs), file, scope), merge((base, theirs, ours), file, scope)
    assert one.conflicts == other.conflicts == one.text.count("<<<<<<< ours\n") > 0
    return one.text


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


LABELLED = "# Ana Brik\n\nAlways:\n- greet\n- call\n\nNever:\n- shout\n"


def test_the_same_bullet_under_two_labels_is_two():
    ours, theirs = LABELLED.replace("- call\n", "- call\n- email\n"), LABELLED + "- email\n"
    assert joined(LABELLED, ours, theirs, PROFILE) == ours + "- email\n"


@pytest.mark.parametrize(
    ("had", "one", "other"), [("**2026-01-01**", "**2026-01-03**", "**2026-01-04**"), ("### Call",) * 3]
)
def test_two_new_occasions_stay_two(had, one, other):
    base = f"# Ana Brik\n\n## Log\n\n{had}\n- met\n"
    ours, theirs = f"\n{one}\n- sailed\n- paid 50\n", f"\n{other}\n- rowed\n- paid 50\n"
    assert joined(base, base + ours, base + theirs, PROFILE) == base + ours + theirs


def test_a_bullet_does_not_change_its_label():
    assert "swear" in conflict(LABELLED, LABELLED.partition("\nNever")[0], LABELLED + "- swear\n", PROFILE)
    moved, added = LABELLED.replace("- call\n", "") + "- call\n", LABELLED.replace("- call\n", "- call\n- thank\n")
    assert joined(LABELLED, moved, added, PROFILE) == moved.replace("- greet\n", "- greet\n- thank\n")


@pytest.mark.parametrize(
    ("never", "likes", "bullet"),
    [("> [!danger] Never\n", "> [!tip] Likes\n", "> - "), ("She cannot eat these.\n", "She likes these.\n", "- ")],
)
def test_a_callout_or_a_sentence_is_a_label_too(never, likes, bullet):
    first, second = f"# Ana Brik\n\n{never}{bullet}pork\n", f"\n{likes}{bullet}tea\n"
    assert "cake" in conflict(first + second, first, f"{first}{second}{bullet}cake\n", PROFILE)
    base, ours, theirs = "# Ana Brik\n\n- a\n", f"\n{likes}{bullet}cake\n", f"\n{never}{bullet}cake\n"
    assert joined(base, base + ours, base + theirs, PROFILE) == base + ours + theirs


def test_a_remark_does_not_stay_behind_when_its_bullet_is_put_under_another():
    base = "# Ana Brik\n\n- tea\n- coffee\n"
    assert "decaf" in conflict(base, base.replace("- coffee", "- Dislikes:\n  - coffee"), base + "  - decaf\n", PROFILE)


@pytest.mark.parametrize("marker", ["1.", "-"])
def test_the_same_step_in_two_places_is_two_steps(marker):
    def steps(*names):
        return "".join(f"{marker} {name}\n" for name in names)

    sides = (
        steps("stop", "swap", "start"),
        steps("stop", "wait", "swap", "start"),
        steps("stop", "swap", "start", "wait"),
    )
    assert joined(*sides, "memory/context/ops.md") == steps("stop", "wait", "swap", "start", "wait")


@pytest.mark.parametrize("theirs", ["| AAX | alpha |\n", "| AAX | alpha |\n| BBX | beta |\n| CCX | gamma |\n"])
@pytest.mark.parametrize("row", ["| | only in EU |\n", "| DDX | ditto |\n"])
def test_a_row_that_goes_on_from_the_one_above_is_not_merged_under_another(theirs, row):
    header, base = "| Term | Meaning |\n|---|---|\n", "| AAX | alpha |\n| BBX | beta |\n"
    assert merge((header + base, header + theirs, header + base + row), "memory/glossary.md", "memory") is None


@pytest.mark.parametrize("label", ["**Assistant**\nJoe\n", "**Assistant:** Joe\n**Phone:** 555\n"])
@pytest.mark.parametrize("own", ["She is leaving in May.\n", "**Email:** ann@example.org\n"])
def test_one_sides_lines_do_not_come_under_the_others_label(label, own):
    base = "# Ann Lee\n\n## Notes\n- tea\n"
    for ours, theirs in ((label, own), (own, label)):
        text = joined(base, f"{base}\n{ours}", f"{base}\n{theirs}", "memory/people/ann-lee.md")
        assert text.index(own) < text.index(label)


@pytest.mark.parametrize(
    ("base", "addition", "file"),
    [
        ("**ECO** — order\n", "\n**X{0}** — thing {0}\n\nNeeds two signatures.\n", "memory/glossary.md"),
        ("# Ann Lee\n\n## Log\n- began\n", "- {0} May: called\n- No answer\n", "memory/people/ann-lee.md"),
    ],
)
def test_the_same_closing_line_of_two_additions_stays_with_each(base, addition, file):
    ours, theirs = addition.format(3), addition.format(5)
    assert joined(base, base + ours, base + theirs, file) == base + ours + theirs


@pytest.mark.parametrize(("marker", "example"), [("", "\nNeeds two signatures.\n"), ("- ", "\n> As in May.\n")])
def test_one_sides_term_goes_after_the_others_example(marker, example):
    base, term = f"{marker}**ECO** — order\n", f"\n{marker}**NCR** — fault\n"
    assert (
        joined(base, base + term, base + example) == joined(base, base + example, base + term) == base + example + term
    )


def test_the_same_words_about_two_people_stay_with_each():
    base, ours, theirs = "- tea\n", "- Met her boss\n- He is leaving\n", "- Met her dad\n- He is leaving\n"
    assert joined(base, base + ours, base + theirs, "memory/people/ann-lee.md") == base + ours + theirs


@pytest.mark.parametrize(
    ("old", "new"), [("Always:", "Never:"), ("Always:", "On Fridays:"), ("## Rules", "## Old rules")]
)
def test_a_new_bullet_under_a_label_that_the_other_side_changed_is_a_conflict(old, new):
    texts = f"{old}\n- lint\n", f"{new}\n- lint\n", f"{old}\n- lint\n- sign commits\n"
    assert merge(texts, "CLAUDE.md", "hot").conflicts == 1


def test_a_new_row_stays_out_of_a_group_that_the_other_side_opened():
    base, group = "| Term | Meaning |\n|---|---|\n| AAX | a |\n", "| **Retired** | |\n| OLD | o |\n"
    for ours, theirs in ((group, "| NEW | n |\n"), ("| NEW | n |\n", group)):
        assert joined(base, base + ours, base + theirs) == f"{base}| NEW | n |\n{group}"


@pytest.mark.parametrize(
    ("old", "new"), [("a |\n", "a |\n\nAll of the above are retired.\n"), ("| AAX", "| **Retired** | |\n| AAX")]
)
def test_a_new_row_under_the_other_sides_new_warning_is_a_conflict(old, new):
    base = "| Term | Meaning |\n|---|---|\n| AAX | a |\n"
    assert "<<<<<<< ours\n| NEW | n |" in conflict(base, f"{base}| NEW | n |\n", base.replace(old, new))


def test_a_quotation_does_not_pass_to_the_bullet_before_the_one_that_was_removed():
    base = "- [at:: Tern]\n- [at:: Acme]\n"
    assert merge((base, "- [at:: Tern]\n", f"{base}\n> Fired.\n"), PROFILE, "memory") is None


@pytest.mark.parametrize(
    ("base", "goes_on", "other"),
    [
        ("at:: Acme\n", "since:: 2020\n", "\n- [in:: Oslo]\n"),
        ("- Assistant: Kim\n", "- Her phone is 5\n", "- Wife: Eve\n"),
    ],
)
def test_a_line_that_goes_on_from_another_stays_under_it(base, goes_on, other):
    for ours, theirs in ((goes_on, other), (other, goes_on)):
        assert joined(base, base + ours, base + theirs, PROFILE) == base + goes_on + other


def test_a_date_does_not_pass_to_the_fact_before_the_one_that_was_removed():
    base = "at:: Acme\nin:: Oslo\n"
    assert "=======\nin:: Oslo\nuntil:: 2020\n" in conflict(base, "at:: Acme\n", f"{base}until:: 2020\n", PROFILE)


@pytest.mark.parametrize("written", ["\nOnly in Norway.\n", "```sh\nccd start\n```\n"])
def test_text_under_a_forgotten_entry_does_not_pass_to_the_one_before(written):
    left = "- **AAB** — board\n"
    base = f"{left}- **CCD** — centre\n"
    assert merge((base, left, base + written), "memory/glossary.md", "memory") is None


@pytest.mark.parametrize("label", ["Her assistant Kim:", "**Her assistant Kim**"])
def test_a_new_bullet_stays_above_the_other_sides_new_label(label):
    base, labelled = "# Ana Brik\n\n## Notes\n- Likes tea\n", f"\n{label}\n- Works Mondays\n"
    assert joined(base, base + labelled, f"{base}- Is diabetic\n", PROFILE) == f"{base}- Is diabetic\n{labelled}"


def test_a_pronoun_is_not_parted_from_the_line_that_the_other_side_removed():
    rest = "# Ana Brik\n\n## Notes\n- Likes tea\n"
    base = f"{rest}- Has a dog, Rex\n"
    assert merge((base, rest, f"{base}- He bites\n"), PROFILE, "memory") is None


@pytest.mark.parametrize(
    ("file", "base", "ours", "theirs", "repeated"),
    [
        ("memory/glossary.md", "**AA** — alpha\n", "\n**BB** — beta\n", "\n**CC** — gamma\n", "**Status:** old\n"),
        (PROFILE, "## Facts\nworks_at:: Acme\n", "plays:: chess\n", "lives_in:: Oslo\n", "since:: 2015\n"),
        (PROFILE, "## Notes\n- tea\n", "- Asked for a raise\n", "- Asked for leave\n", "- Declined\n"),
    ],
)
def test_a_line_that_belongs_to_two_new_things_stays_with_each(file, base, ours, theirs, repeated):
    text = joined(base, base + ours + repeated, base + theirs + repeated, file)
    assert ours + repeated in text and theirs + repeated in text


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (
            "\n## Call with Acme\n- Agreed\n\n## Actions\n- Sign\n",
            "\n## Call with Zed\n- Too dear\n\n## Actions\n- Decline\n",
        ),
        ("\n## Acme\n- Cheap\n\n## Decision\nApproved.\n", "\n## Zed\n- Dear\n\n## Decision\nApproved.\n"),
    ],
)
def test_a_section_stays_after_the_new_one_that_it_belongs_to(ours, theirs):
    assert joined("# Kestrel\n", f"# Kestrel\n{ours}", f"# Kestrel\n{theirs}", PROFILE) == f"# Kestrel\n{ours}{theirs}"


def test_under_one_date_each_sides_lines_stay_whole():
    ours, theirs = (
        f"- Call with {who}\n- Price agreed\n- {end}\n" for who, end in (("Acme", "We sign"), ("Zed", "No"))
    )
    day = "# Kestrel\n\n### 2026-02-03\n"
    assert joined("# Kestrel\n", day + ours, day + theirs, PROFILE) == day + ours + theirs


def test_a_new_line_does_not_come_under_someone_elses_name():
    base = "# Kestrel\n\n## Lead: Ann Lee\n- runs standup\n- signs invoices\n"
    assert "on leave" in conflict(base, base.replace("Ann Lee", "Kim Aas"), f"{base}- on leave\n", PROFILE)


@pytest.mark.parametrize("line", ["- [manager:: {}]\n", "- **Manager:** {}\n", "- Works closely with {}\n"])
def test_a_remark_does_not_come_under_what_took_its_bullets_place(line):
    base, remark = f"## Notes\n{line.format('Annika Lee')}", "  - on leave\n"
    assert remark in conflict(base, base.replace("Annika Lee", "Mira Lee"), base + remark, PROFILE)
    respelled = base.replace("Annika", "Anika")
    assert joined(base, respelled, base + remark, PROFILE) == respelled + remark
