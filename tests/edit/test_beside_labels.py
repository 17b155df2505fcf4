"""Which list a new line joins, where a section has several and sentences between them."""

import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import forget, merge, remember, rename
from vault_memory.hotcache import pins

HOT, GLOSSARY, ANN = "CLAUDE.md", "memory/glossary.md", "People/Ann Lee.md"
HEADER = "| Term | Meaning |\n|---|---|\n"
AREAS = (
    "| Area | Term | Meaning |\n|---|---|---|\n| Sales | AAX | alpha |\n| Legal | CCX | gamma |\n| | DDX | delta |\n"
)


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}", GLOSSARY: f"{HEADER}| ZZT | zeta |\n"})


@pytest.mark.parametrize("label", ["Never use:", "We stopped using these.", "Bo's favourites", "**Finance**"])
def test_a_new_line_joins_the_list_that_has_no_label(vault, label):
    def lists(*more):
        return "".join(["- **AAX** — a\n", *more, f"\n{label}\n\n- **BBX** — b\n"])

    tools = "memory/context/tools.md"
    vault.lay({HOT: f"## Terms\n{lists()}", GLOSSARY: lists(), tools: "# Tools\n- Linear\n\n" + f"{label}\n\n- Jira\n"})
    vault.write(remember.term, "NEW", "n", hot=True)
    vault.write(remember.context, "tools", "Jira")
    assert vault.text(HOT) == f"## Terms\n{vault.text(GLOSSARY)}" == "## Terms\n" + lists("- **NEW** — n\n")
    assert vault.text(tools).startswith("# Tools\n- Linear\n- Jira\n\n")


@pytest.mark.parametrize("start", ["## Terms to avoid\n", "## Terms\nNever use:\n"])
def test_a_new_row_rather_starts_a_section_than_joins_the_banned(vault, start):
    vault.lay({HOT: f"{start}{HEADER}| BBX | b |\n"}).write(pins.pin, "ZZT")
    assert vault.text(HOT).endswith(f"| BBX | b |\n\n## Terms\n{HEADER}| ZZT | zeta |\n")


@pytest.mark.parametrize("remark", ["Never use any of the above.", "I dislike these.", "Both are banned."])
def test_a_new_bullet_is_ruled_off_from_a_closing_remark(vault, remark):
    vault.lay({HOT: f"## Preferences\n- emoji\n\n{remark}\n"})
    for text in ("emoji", "tests", "emoji"):
        vault.write(remember.preference, text)
    assert vault.text(HOT) == f"## Preferences\n- emoji\n\n{remark}\n\n---\n\n- emoji\n- tests\n"


def test_a_note_does_not_come_under_a_doubt(vault):
    vault.lay({ANN: "## Notes\nNone of this is confirmed.\n\n- sails\n"}).write(remember.person, "Ann Lee", note="jazz")
    assert vault.text(ANN).endswith("- jazz\n\nNone of this is confirmed.\n\n- sails\n")


@pytest.mark.parametrize("end", [".", ":"])
def test_a_demoted_row_has_only_its_own_lists_label(vault, end):
    vault.lay({HOT: f"## Terms\nThese are obsolete{end}\n\n- **OLD** — a\n\nThese are current{end}\n\n- **NEW** — b\n"})
    for name in ("NEW", "OLD"):
        vault.write(pins.pin, name, deep=True)
    new, old = vault.text(GLOSSARY).splitlines()[-2:]
    assert ("obsolete" in old, "current" in old, "obsolete" in new, "current" in new) == (True, False, False, True)


@pytest.mark.parametrize(
    ("text", "warning"),
    [("## Retired\n- **BBX** — beta\n", "Retired"), ("| Don't say | Say |\n|--|--|\n| BBX | beta |\n", "Don't say")],
)
def test_a_promoted_row_keeps_the_warning_that_it_stood_under(vault, text, warning):
    vault.lay({GLOSSARY: text})
    for deep in (False, True, False):
        vault.write(pins.pin, "BBX", deep=deep)
    assert vault.text(HOT).count(warning) == 1


def test_a_first_cell_that_later_rows_rely_on_is_handed_down(vault):
    vault.lay({GLOSSARY: AREAS}).write(forget.forget, "CCX")
    assert vault.text(GLOSSARY).endswith("| Sales | AAX | alpha |\n| Legal | DDX | delta |\n")


def test_a_demoted_row_takes_the_first_cell_that_it_relied_on(vault):
    vault.lay({HOT: f"## Terms\n{AREAS}"}).write(pins.pin, "DDX", deep=True)
    assert "| DDX | delta (Listed under: Legal) |" in vault.text(GLOSSARY)


def test_a_team_before_a_name_is_no_nickname(vault):
    vault.lay({HOT: "## People\n| Team | Who | Role |\n|--|--|--|\n| Legal | Cy Dunn | counsel |\n"})
    assert vault.match("Cy Dunn").details["Team"] == "Legal" and vault.result("Legal").status == "unknown"


def test_a_sentence_straight_under_a_forgotten_entry_is_in_the_trash(vault):
    vault.lay({GLOSSARY: "- **AAX** — alpha\n- **CCX** — gamma\nTODO: ask Bo\n"}).write(forget.forget, "CCX")
    assert "TODO: ask Bo" in vault.text(".trash/ccx.md")


@pytest.mark.parametrize(("typo", "mended"), [("Pipline Report", "Pipeline Report"), ("weekly mial", "weekly mail")])
def test_correcting_one_cell_of_a_meaning_leaves_the_other(vault, typo, mended):
    text = "| Acronym | Full name | Description |\n|--|--|--|\n| PSR | Pipline Report | weekly mial |\n"
    outcome = vault.lay({GLOSSARY: text}).write(remember.term, "PSR", mended, replace=True)
    assert vault.text(GLOSSARY) == text.replace(typo, mended) and outcome.summary.endswith(f"of “{typo}”")


def test_a_meaning_in_a_bullet_of_its_own_is_replaced_there(vault):
    text = "- AAX\n  - alpha\n- CCX\n  - gamma\n"
    vault.lay({GLOSSARY: text}).write(remember.term, "CCX", "delta", replace=True)
    assert vault.text(GLOSSARY) == text.replace("gamma", "delta")


def test_a_row_does_not_come_back_under_other_columns(vault):
    vault.lay({GLOSSARY: f"{HEADER}| ZZT | zeta |\n| ECO | change order |\n"}).write(forget.forget, "ECO")
    vault.lay({GLOSSARY: "| Term | Owner | Meaning |\n|---|---|---|\n| ZZT | Bo | zeta |\n"})
    with pytest.raises(Conflict, match="would come back under"):
        vault.memory.undo()


def test_a_merged_lead_in_stays_with_its_own_subsections(vault):
    theirs = "From her first marriage:\n### Max\n"
    vault.lay({ANN: "## Children\n### Tim\n", "People/Annie Ro.md": f"## Children\n{theirs}"})
    vault.write(merge.merge, "Annie Ro", "Ann Lee")
    assert vault.text(ANN).endswith(f"## Children\n### Tim\n\n## Children\n\n{theirs}")


def test_a_label_whose_list_has_gone_gets_no_new_line(vault):
    vault.lay({HOT: "## Preferences\nNever:\n\n## Terms\nNever use:\n"}).write(pins.pin, "ZZT")
    for _ in range(2):
        vault.write(remember.preference, "tests")
    assert vault.text(HOT).startswith("## Preferences\nNever:\n\n---\n\n- tests\n\n## Terms\nNever use:\n\n## Terms\n|")


@pytest.mark.parametrize(
    ("bullets", "typed", "left"),
    [
        ("- branch -d\n- branch -D\n", "branch -D", "- branch -d\n"),
        ("- ~~Use npm~~\n- Use npm\n", "Use npm", "- ~~Use npm~~\n"),
        ("- Use `pnpm`\n- tabs\n", "Use `pnpm`", "- tabs\n"),
        ("Never:\n- emoji\n\n## Preferences\n- emoji\n", "emoji", "Never:\n- emoji\n\n## Preferences\n"),
    ],
)
def test_the_preference_that_is_forgotten_is_the_nearest(vault, bullets, typed, left):
    vault.lay({HOT: f"## Preferences\n{bullets}"}).write(forget.forget, typed)
    assert vault.text(HOT) == f"## Preferences\n{left}"


@pytest.mark.parametrize("bullets", ["### Commits\n- emoji -d\n### Chat\n- emoji -d\n", "- EMOJI -d\n- emoJi -d\n"])
def test_two_preferences_that_are_as_near_are_a_question(vault, bullets):
    with pytest.raises(Conflict, match="have such a preference"):
        vault.lay({HOT: f"## Preferences\n{bullets}"}).write(forget.forget, "emoji -d")


def test_a_preference_is_forgotten_in_each_file(vault):
    vault.lay(dict.fromkeys((HOT, "CLAUDE.local.md"), "## Preferences\n- tabs\n")).write(forget.forget, "tabs")
    assert vault.text(HOT) == vault.text("CLAUDE.local.md") == "## Preferences\n"


@pytest.mark.parametrize("own", ["Never include:\n- salaries\n", "#### Example\nSalaries.\n"])
def test_a_merged_terms_text_goes_above_the_others_labels(vault, own):
    text = f"### PSR\nStatus report.\n\n{own}\n### WSR\nWeekly report.\n\n- revenue\n\n### ECO\nChange order.\n"
    vault.lay({GLOSSARY: text}).write(merge.merge, "WSR", "PSR")
    assert f"\n\n- revenue\n\n{own}" in vault.text(GLOSSARY)


@pytest.mark.parametrize("bullet", ["- wife Eva", "- husband Tim"])
def test_a_merged_section_does_not_join_its_namesake_under_another_heading(vault, bullet):
    theirs = "## Colleague Bo\n### Family\n- husband Tim\n"
    vault.lay({ANN: theirs, "People/Annie Ro.md": f"## Family\n{bullet}\n"}).write(merge.merge, "Annie Ro", "Ann Lee")
    assert vault.text(ANN).endswith(f"{theirs}\n## Family\n{bullet}\n")


@pytest.mark.parametrize(
    ("title", "qualifies"),
    [("Terms (Acme contract only)", True), ("Terms — Tern Corp", True), ("Terms (Top 30)", False), ("Terms (my own)", False)],
)  # fmt: skip
def test_a_heading_may_hold_for_some_only(vault, title, qualifies):
    vault.lay({HOT: f"## {title}\n- **SLA** — four hours\n"}).write(pins.pin, "ZZT")
    vault.write(pins.pin, "SLA", deep=True)
    assert (title in vault.text(GLOSSARY), "## Terms\n" in vault.text(HOT)) == (qualifies, qualifies)


@pytest.mark.parametrize(
    "bullets",
    ["- **BBX** — b\n- ↳ **CCX** — c\n", "- **BBX** — b\n- **CCX** — the opposite of the previous one\n", "<!-- secret -->\n- **BBX** — b\n"],
)  # fmt: skip
def test_a_row_that_its_neighbour_depends_on_is_not_demoted(vault, bullets):
    with pytest.raises(VaultError, match="BBX in CLAUDE"):
        vault.lay({HOT: f"## Terms\n- **AAX** — a\n{bullets}"}).write(pins.pin, "BBX", deep=True)


def test_a_namesake_who_would_be_read_as_the_first_is_a_question(vault):
    with pytest.raises(Conflict, match="would be read as the Ann Lee of"):
        vault.lay({ANN: "# Ann Lee\n**Role:** rep\n"}).write(remember.person, "Ann Lee", handle="ann2", note="owes me")
    vault.write(remember.person, "Ann Lee", handle="ann2", role="pilot")
    assert len(vault.result("Ann Lee").matches) == 2


def test_replacing_a_fact_corrects_its_spelling(vault):
    vault.lay({ANN: "## Facts\n- [lives_in:: Cordoba] [since:: 2020]\n"})
    vault.run("remember", "fact", "Ann Lee", "lives_in", "Córdoba", "--replace")
    assert vault.text(ANN) == "## Facts\n- [lives_in:: Córdoba] [since:: 2020]\n"


def test_of_two_facts_that_differ_in_case_neither_is_forgotten_with_the_other(vault):
    before = vault.lay({ANN: "## Facts\n- [login:: Admin]\n- [login:: admin]\n"}).snapshot()
    assert "differ only in spelling" in vault.run("forget", "Ann Lee", "login", "admin").stderr
    assert vault.snapshot() == before


def test_undoing_a_rename_warns_of_links_to_the_new_name(vault):
    vault.lay({ANN: "**Role:** rep\n"}).write(rename.rename, "Ann Lee", "Ann Fox")
    warnings = vault.lay({"Day.md": "Met [[Ann Fox]].\n"}).memory.undo().warnings
    assert warnings == ["Day.md links to People/Ann Fox.md, which undo takes away"]


def test_a_long_meaning_does_not_crowd_the_replaced_one_out_of_the_reply(vault):
    assert "“zeta”" in vault.write(remember.term, "ZZT", "word " * 200, replace=True).summary


@pytest.mark.parametrize(
    ("finance", "added"),
    [
        (f"{HEADER}| AAX | alpha |\n", "## Acronyms\n| Term | Meaning | Context |\n|---|---|---|\n| NEW | n |  |\n"),
        ("* **AAX** = alpha\n", "## Acronyms\n- **NEW** = n\n"),
    ],
)
def test_a_new_term_does_not_join_a_topic(vault, finance, added):
    before = f"# Glossary\n\n## Finance\n{finance}"
    vault.lay({GLOSSARY: before}).write(remember.term, "NEW", "n")
    assert vault.text(GLOSSARY) == f"{before}\n{added}"
    vault.write(remember.term, "NXT", "x")
    assert vault.text(GLOSSARY).count("## ") == 2


@pytest.mark.parametrize("is_started", [False, True])
def test_a_section_of_ours_takes_each_further_entry(vault, is_started):
    if is_started:
        (vault.path / GLOSSARY).unlink()
        vault.run("start")
    for name, person in (("Falcon", "Ivo Kranz"), ("Heron", "Mia Sorn")):
        vault.write(remember.project, name, background="a plan", hot=True)
        vault.write(remember.person, person, role="buyer", aliases=[f"{name}y"], hot=True)
        vault.write(remember.term, f"{name[0]}QX", "a code", hot=True)
    for file in (HOT, GLOSSARY):
        headings = [line for line in vault.text(file).splitlines() if line.startswith("## ")]
        assert len(headings) == len(set(headings)) > 1
