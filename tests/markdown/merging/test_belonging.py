"""After a merge, each line still stands with the label, heading or line that it is about."""

import pytest

from tests.markdown.merging.sides import PROFILE, conflict, joined
from vault_memory.markdown.merging.three_way import merge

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


@pytest.mark.parametrize("column", ["Old meaning", "Owner", "Not to be confused with"])
def test_a_new_row_is_not_put_under_a_column_that_now_holds_something_else(column):
    base = "| Term | Meaning |\n|---|---|\n| PSR | status |\n"
    conflict(base, base.replace("Meaning", column), f"{base}| NCR | fault |\n")
    reworded = base.replace("Meaning", "Definition")
    assert joined(base, reworded, f"{base}| NCR | fault |\n") == f"{reworded}| NCR | fault |\n"


@pytest.mark.parametrize(("old", "new"), [("Clientes", "Antiguos clientes"), ("Regeln", "Veraltete Regeln")])
def test_a_new_bullet_is_not_put_under_a_title_that_we_cannot_read(old, new):
    base = f"# Ana Brik\n\n## {old}\n- Tern\n"
    conflict(base, base.replace(old, new), f"{base}- Heron\n", PROFILE)


def test_two_calls_on_one_day_each_keep_their_decisions():
    ours, theirs = (
        f"\n## 2026-05-01\nCall with {who}.\n\n### Decisions\n- {what}\n"
        for who, what in (("Ann", "cancel"), ("Bo", "double"))
    )
    merged = joined("# Ana Brik\n", f"# Ana Brik\n{ours}", f"# Ana Brik\n{theirs}", PROFILE)
    assert ours in merged and theirs in merged


def test_a_remark_stays_under_the_term_that_it_points_to():
    base, remark, term = (
        "**PSR** — status\n\n**KLR** — kill list\n",
        "\nNever say this to clients.\n",
        "\n**FRR** — review\n",
    )
    assert joined(base, base + term, base + remark) == joined(base, base + remark, base + term) == base + remark + term


def test_a_bullet_that_is_a_label_takes_no_line_of_the_other_sides():
    base, own, his = "# Ana Brik\n\n## Notes\n- likes tea\n", "- no nuts\n", "- Her husband Tom:\n- pilot\n"
    assert (
        joined(base, base + his, base + own, PROFILE)
        == joined(base, base + own, base + his, PROFILE)
        == base + own + his
    )


def test_a_new_section_in_the_place_of_one_of_its_shape_takes_none_of_its_lines():
    base = "## Kestrel\n- Status: active\n\n## Osprey\n- Status: active\n"
    conflict(base, base.replace("Osprey", "Falcon"), f"{base}- Budget: 40k\n", "memory/projects/all.md")
