"""Where a side's new lines go when the other has changed their surroundings, and when that is a conflict."""

import pytest

from tests.markdown.merging.sides import PROFILE, conflict, joined
from vault_memory.markdown.merging.three_way import merge


def test_a_new_bullet_is_a_conflict_when_its_list_gets_a_heading_of_its_own():
    base = "# Ana Brik\n\n## Notes\n- likes tea\n- married to Kim\n- a vet\n"
    split, added = base.replace("- married", "\n## Kim\n- married"), f"{base}- trained in Oslo\n"
    assert "=======\n- trained in Oslo\n>>>>>>>" in conflict(base, split, added, PROFILE)


def test_a_new_bullet_does_not_come_under_the_other_sides_closing_words():
    base = "# Servers\n\n- Mail\n- Web\n"
    conflict(base, f"{base}\nBoth are in Oslo.\n", f"{base}- Test, in Rome\n", "memory/context/servers.md")


def test_two_new_values_in_the_place_of_one_fact_are_a_conflict():
    base = "# Ana Brik\n\n## Facts\n- [works_at:: Tern]\n"
    ended = base.replace("Tern]", "Tern] [until:: 2026-03-02]")
    heron, wren = (f"- [works_at:: {firm}] [since:: 2026-03-02]\n" for firm in ("Heron", "Wren"))
    assert all(firm in conflict(base, ended + heron, ended + wren, PROFILE) for firm in (heron, wren))
    assert joined(base, ended + heron, ended + heron, PROFILE) == ended + heron
    assert joined(base, base + heron, base + wren, PROFILE) == base + heron + wren


def test_a_new_ditto_is_not_put_under_a_replaced_meaning():
    base = "| Term | Meaning |\n|---|---|\n| BB | beta |\n"
    assert (
        merge((base, base.replace("beta", "delta"), f"{base}| CC | ditto |\n"), "memory/glossary.md", "memory") is None
    )


@pytest.mark.parametrize(("title", "is_one"), [("Call", False), ("Notes", True), ("2026-01-03", True)])
def test_two_new_sections_are_one_unless_each_may_be_an_occasion(title, is_one):
    base = "# Ana Brik\n"
    ours, theirs = f"\n## {title}\n- sailed\n", f"\n## {title}\n- rowed\n"
    assert joined(base, base + ours, base + theirs, PROFILE) == base + ours + ("- rowed\n" if is_one else theirs)


def test_a_note_that_one_forgot_and_the_other_superseded_is_a_conflict():
    base = "# auth\n- 2026-01-01 — Use bcrypt ^n-5fa909f8\n- 2026-01-02 — Use TLS ^n-00000001\n"
    forgotten = base.replace("- 2026-01-01 — Use bcrypt ^n-5fa909f8\n", "")
    later = "- 2026-01-03 — Use argon [supersedes:: [[memory/notes/auth/note#^n-5fa909f8]]] ^n-2f2e3bd9\n"
    assert "argon" in conflict(base, forgotten, base + later, "memory/notes/auth/note.md").partition("=======")[2]


def test_the_markers_stand_around_the_ended_fact_and_not_its_successor():
    base = "# Ana Brik\n\n## Facts\n- [works_at:: Acme] [since:: 2020-01-01]\n"
    ended = base[:-1] + " [until:: 2026-01-01]\n- [works_at:: Zed] [since:: 2026-01-01]\n"
    disputed, _, after = conflict(base, ended, base.replace("2020", "2019"), PROFILE).partition(">>>>>>>")
    assert "until" in disputed.partition("<<<<<<<")[2] and "Zed" in after


def test_a_new_last_step_stays_below_the_one_that_the_other_side_rewrote():
    base = "## Release\n1. Run the tests\n2. Back up\n"
    longer = base.replace("Back up", "Back up the database to the NAS")
    sides = f"{base}3. Drop the old tables\n", longer
    for ours, theirs in sides, sides[::-1]:
        assert joined(base, ours, theirs, "memory/context/ops.md") == f"{longer}3. Drop the old tables\n"


def test_a_line_about_its_budget_is_not_left_under_another_project():
    base = "## Active\n- Kestrel\n- Osprey\n\n## Done\n- Wren\n"
    moved, added = base.replace("- Osprey\n", "") + "- Osprey\n", base.replace("Osprey", "Osprey\n- Its budget is 5k")
    result = merge((base, moved, added), "memory/context/ops.md", "memory")
    assert result is None or result.conflicts


def test_a_new_bullet_under_one_of_two_swapped_headings_is_a_conflict():
    base = "## Staging\n- host alpha\n\n## Prod\n- host beta\n"
    swapped, added = (
        "## Prod\n- host alpha\n\n## Staging\n- host beta\n",
        base.replace("alpha", "alpha\n- safe to wipe"),
    )
    conflict(base, swapped, added, "memory/context/ops.md")


@pytest.mark.parametrize("below", ["", "- Deploy\n"])
def test_a_new_bullet_stays_above_the_one_that_the_other_side_replaced(below):
    base = "## Release\n- Run the tests\n- Back up\n"
    replaced, added = (
        base.replace("Back up", "Take a snapshot"),
        base.replace("- Back", "- Stop writes\n- Back") + below,
    )
    for ours, theirs in (replaced, added), (added, replaced):
        assert joined(base, ours, theirs, "memory/context/ops.md") == added.replace("Back up", "Take a snapshot")


def test_a_bullet_that_one_side_lengthened_and_the_other_removed_is_a_conflict():
    base = "## Release\n- Run the tests\n- Back up\n"
    longer, without = base.replace("up", "up the database to the NAS"), base.replace("- Back up\n", "")
    conflict(base, longer, without, "memory/context/ops.md")


@pytest.mark.parametrize(
    ("base", "one", "other"),
    [
        (
            "- Jira[^1]\n- Slack\n\n[^1]: paid\n",
            "- Zoom[^1]\n- Jira[^2]\n- Slack\n\n[^1]: banned\n[^2]: paid\n",
            "- Jira[^1]\n- Slack\n- Miro[^1]\n\n[^1]: paid\n",
        ),
        ("- [Jira][j]\n- Slack\n\n[j]: /a\n", "- Slack\n", "- [Jira][j]\n- Slack, see [board][j]\n\n[j]: /a\n"),
        ("## Sprint 4\n- ship A\n", "## Sprint 5\n- ship A\n", "## Sprint 4\n- ship A\n- ship B\n"),
        ("1. Stop\n", "1. Stop\n2. Delete the old disk\n", "1. Stop\n2. Verify\n"),
        ("**Affiliation:** Acme\n", "**Affiliation:** Zed\n", "**Affiliation:** Acme\n**Since:** 2015\n"),
        ("**Deputy:** Sue\n", "**Deputy:** Uma\n", "**Deputy:** Sue\n**Deputy phone:** 555 0100\n"),
        (
            "| Term | Price (EUR) |\n|--|--|\n| AA | 10 |\n",
            "| Term | Price (USD) |\n|--|--|\n| AA | 11 |\n",
            "| Term | Price (EUR) |\n|--|--|\n| AA | 10 |\n| BB | 20 |\n",
        ),
    ],
)
def test_a_new_line_that_the_other_sides_change_gives_another_sense_is_a_conflict(base, one, other):
    conflict(*(f"# Ana Brik\n\n{text}" for text in (base, one, other)), PROFILE)


def test_a_new_address_under_a_replaced_role_is_no_conflict():
    base, address = "# Ana Brik\n\n**Role:** chef\n", "**Email:** a@x.example\n"
    promoted = base.replace("chef", "owner")
    assert joined(base, promoted, base + address, PROFILE) == promoted + address


def test_a_bullet_that_ends_on_it_stays_with_the_one_above():
    base, prod, wiped = "# Hosts\n\n- Staging is in Oslo\n", "- Prod is in Rome\n", "- Wiped, so keep nothing on it\n"
    assert joined(base, base + prod, base + wiped, "memory/context/hosts.md") == base + wiped + prod


@pytest.mark.parametrize("label", ["Child", "**Meeting:**"])
def test_two_new_bullets_with_one_label_stay_two(label):
    base = "# Ana Brik\n\n## Notes\n- Likes tea\n"
    ours, theirs = f"- {label}\n  - Tim\n  - six\n", f"- {label}\n  - Eva\n  - nut allergy\n"
    assert joined(base, base + ours, base + theirs, PROFILE) == base + ours + theirs


def test_a_section_on_his_family_is_a_conflict_when_he_is_forgotten():
    ann, bo = "# Team\n\n## Ann Lee\n- CTO\n", "\n## Bo Lind\n- buyer\n"
    conflict(ann + bo, ann, f"{ann}{bo}\n## His family\n- two kids\n", "memory/people/team.md")


def test_a_comment_stays_straight_under_its_bullet():
    base, comment = "# Ana Brik\n\n- Deploy\n", "<!-- safe at any time -->\n"
    assert joined(base, f"{base}- Wipe\n", base + comment, PROFILE).startswith(base + comment)


def test_a_new_bullet_does_not_come_under_the_other_sides_words_about_her_sister():
    base = "# Ana Brik\n\n## Notes\n- likes tea\n"
    conflict(base, base.replace("- ", "The following is about her sister.\n\n- "), f"{base}- nut allergy\n", PROFILE)


@pytest.mark.parametrize("fact", ["[works_at:: Tern]", "works_at:: Tern"])
def test_a_new_fact_under_one_that_the_other_side_ended_is_no_conflict(fact):
    base = f"# Ana Brik\n\n## Facts\n- {fact}\n"
    ended = f"{base.rstrip()} [until:: 2026-03-02]\n- [works_at:: Zed] [since:: 2026-03-02]\n"
    assert joined(base, ended, f"{base}- [lives_in:: Oslo]\n", PROFILE) == f"{ended}- [lives_in:: Oslo]\n"


@pytest.mark.parametrize(
    ("old", "changed", "new"),
    [
        ("- 2026-03-02 — Use pg ^n-1\n", "- 2026-03-02 — Use pg [important:: true] ^n-1\n", "- 2026-03-02 — Go ^n-2\n"),
        ("- Tone: brief\n", "", "- Style: tabs\n"),
    ],
)
def test_a_new_line_under_a_marked_note_or_a_removed_field_is_no_conflict(old, changed, new):
    top = "# Ana Brik\n\n- Likes tea\n"
    assert joined(top + old, top + changed, top + old + new, PROFILE) == top + changed + new


def test_two_new_values_in_the_place_of_one_property_are_a_conflict():
    base = '---\ncompany: "[[Tern]]"\n---\n# Ana Brik\n'
    ended = f"{base}\n## Facts\n- [company:: [[Tern]]] [until:: 2026-03-02]\n"
    heron, wren = (f"- [company:: {firm}] [since:: 2026-03-02]\n" for firm in ("Heron", "Wren"))
    assert all(firm in conflict(base, ended + heron, ended + wren, PROFILE) for firm in (heron, wren))
