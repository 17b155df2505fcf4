import pytest

from vault_memory import Conflict
from vault_memory.edit import remember

GLOSSARY = "memory/glossary.md"
TERMS = "| Term | Meaning |\n|---|---|\n"
IVO = "memory/people/ivo-kranz.md"


def test_replacing_a_role_corrects_the_hot_row_too(vault):
    vault.lay(
        {
            IVO: "# Ivo Kranz\n**Role:** Buyer\n",
            "CLAUDE.md": "| Who | Role |\n|---|---|\n| Ivo | Ivo Kranz, buyer, 4th floor |\n",
        }
    )
    with pytest.raises(Conflict, match="The role of Ivo Kranz is already “Buyer”"):
        vault.write(remember.person, "Ivo Kranz", role="Planner")
    vault.write(remember.person, "Ivo Kranz", role="Planner", replace=True)
    assert [source.text for source in vault.match("Ivo").sources] == ["Ivo Kranz, Planner, 4th floor", "Planner"]


def test_replacing_a_role_keeps_the_rest_of_a_hot_only_row(vault):
    vault.lay({"CLAUDE.md": "## People\n- **Ivo** — Ivo Kranz, buyer; never call before 10\n"})
    vault.write(remember.person, "Ivo Kranz", role="CFO", replace=True)
    assert vault.match("Ivo").meaning == "Ivo Kranz, CFO; never call before 10"


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        ("| Dev | Ivo Kranz, dev in the Devon office |", "| Dev | Ivo Kranz, CTO in the Devon office |", None),
        ("| Big Ivo | Ivo Kranz, first customer |", "| Big Ivo | Ivo Kranz, CTO |", "first customer"),
        ("| Ivo | Ivo Kranz (he/him), coder, no calls |", "| Ivo | Ivo Kranz (he/him), CTO, no calls |", "coder"),
    ],
)
def test_replacing_a_role_rewrites_whole_words_and_loses_none(vault, before, after, kept):
    profile = "# Ivo Kranz\n**Also known as:** Big Ivo, Dev\n**Role:** {}\n"
    hot, nicknames = (
        "| Who | Role |\n|---|---|\n{}\n",
        "| Nickname | Person |\n|---|---|\n| IK | Ivo Kranz (Kranz AG) |\n",
    )
    vault.lay({"CLAUDE.md": hot.format(before), IVO: profile.format("Dev"), GLOSSARY: nicknames})
    vault.write(remember.person, "Ivo Kranz", role="CTO", replace=True)
    assert (vault.text("CLAUDE.md"), vault.text(GLOSSARY)) == (hot.format(after), nicknames)
    assert vault.text(IVO) == profile.format("CTO") + (f"\n## Notes\n- Was listed as: {kept}\n" if kept else "")


def test_replacing_keeps_comments_footnotes_and_block_ids(vault):
    vault.lay(
        {GLOSSARY: "- **berth** — a slot[^1] <!-- Ann --> ^b1\n", IVO: "# Ivo Kranz\n**Role:** buyer %%check%%\n"}
    )
    vault.write(remember.term, "berth", "a bed", replace=True)
    vault.write(remember.person, "Ivo Kranz", role="CTO", replace=True)
    assert (
        vault.text(GLOSSARY) + vault.text(IVO)
        == "- **berth** — a bed [^1] <!-- Ann --> ^b1\n# Ivo Kranz\n**Role:** CTO %%check%%\n"
    )


def test_a_field_under_a_heading_is_replaced_in_its_own_line(vault):
    team = "## People\n### Ivo Kranz\n**Role:** buyer\n**Email:** {}\n"
    vault.lay({"CLAUDE.md": team.format("i@a.io")}).write(remember.person, "Ivo Kranz", contact="i@b.io", replace=True)
    assert vault.text("CLAUDE.md") == team.format("i@b.io")


def test_one_of_the_fields_that_share_a_line_is_replaced(vault):
    vault.lay({IVO: "# Ivo Kranz\n**Role:** buyer | **Affiliation:** buyer's guild\n"})
    vault.write(remember.person, "Ivo Kranz", role="CTO", replace=True)
    assert vault.text(IVO) == "# Ivo Kranz\n**Role:** CTO | **Affiliation:** buyer's guild\n"


def test_replacing_an_affiliation_corrects_a_row_that_names_it(vault):
    vault.lay(
        {
            "CLAUDE.md": "## People\n- **Ivo Kranz** — buyer at Acme (i@acme.io)\n",
            IVO: "# Ivo Kranz\n**Organization:** Acme\n",
        }
    )
    vault.write(remember.person, "Ivo Kranz", affiliation="Globex", replace=True)
    assert vault.match("Ivo").meaning == "buyer at Globex (i@acme.io)"


def test_a_new_role_may_be_a_part_of_the_old(vault):
    vault.write(remember.person, "Ivo Kranz", role="acting buyer", hot=True)
    vault.write(remember.person, "Ivo Kranz", role="buyer", replace=True)
    assert [source.text for source in vault.match("Ivo").sources] == ["buyer", "buyer"]


@pytest.mark.parametrize(
    "listed", ["| Project | Status |\n|---|---|\n| Falcon | active |\n", "- **Falcon** — the app. Status: active\n"]
)
def test_a_status_is_corrected_where_the_list_of_projects_gives_it(vault, listed):
    vault.lay({"projects.md": listed})
    with pytest.raises(Conflict, match="already “active”"):
        vault.write(remember.project, "Falcon", status="paused")
    vault.write(remember.project, "Falcon", status="paused", replace=True)
    assert vault.text("projects.md") == listed.replace("active", "paused")
    assert "active" not in vault.match("Falcon").meaning


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[role:: Buyer] [born:: 3 May]\n", "[role:: CTO] [born:: 3 May]\n"),
        ("[role:: Buyer] at Tern\n", "[role:: CTO] at Tern\n"),
        ("## Role\nBuyer. Reports to Mia.\n", "## Role\nCTO\n\n## Notes\n- Was listed as: Buyer. Reports to Mia.\n"),
    ],
)
def test_what_stands_with_a_role_stays(vault, before, after):
    vault.lay({IVO: f"# Ivo Kranz\n{before}"}).write(remember.person, "Ivo Kranz", role="CTO", replace=True)
    assert vault.text(IVO) == f"# Ivo Kranz\n{after}"


def test_a_role_with_a_link_in_it_is_corrected_in_its_row(vault):
    vault.lay({"CLAUDE.md": "## People\n- **Ivo Kranz** — Buyer at [[Tern]], 4th floor\n"})
    vault.write(remember.person, "Ivo Kranz", role="CTO", replace=True)
    assert vault.text("CLAUDE.md") == "## People\n- **Ivo Kranz** — CTO, 4th floor\n"


def test_a_context_goes_before_a_block_id_and_replaces_no_bullet(vault):
    vault.lay({GLOSSARY: "- **PSR** — report ^psr\n  - on Fridays\n"})
    done = vault.write(remember.term, "PSR", "mail", context="Ops", replace=True)
    assert vault.text(GLOSSARY) == "- **PSR** — mail (Ops) ^psr\n  - on Fridays\n"
    assert done.summary.endswith("in the place of “report”")


def test_the_reply_says_that_an_old_background_stays(vault):
    vault.write(remember.project, "Falcon", background="a modem")
    assert "“a modem” stays" in vault.write(remember.project, "Falcon", background="a radio", replace=True).summary


def test_the_first_field_of_a_callout_is_corrected(vault):
    vault.lay({IVO: "# Ivo Kranz\n> [!info] Details\n> Role:: Buyer\n"})
    vault.write(remember.person, "Ivo Kranz", role="CTO", replace=True)
    assert vault.text(IVO) == "# Ivo Kranz\n> [!info] Details\n> Role:: CTO\n"


def test_a_plain_note_is_not_offered_as_its_own_correction(vault):
    vault.lay({GLOSSARY: TERMS, "Harbour Plan.md": "Text."})
    assert "Harbour Plan is a plain note" in vault.run("pin", "Harbour Plan").stderr


def test_a_context_is_added_to_a_column_of_notes(vault):
    vault.lay({GLOSSARY: "| Term | Meaning | Notes |\n|---|---|---|\n| PSR | report | never send it |\n"})
    for _ in range(2):
        vault.write(remember.term, "PSR", "report", context="sales", replace=True)
    assert vault.text(GLOSSARY).endswith("| PSR | report | never send it; sales |\n")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("VP, Sales", "CTO"),
        ("Buyer (hulls, masts), likes tea", "CTO, likes tea"),
        ("Director, Product Marketing; likes tea", "CTO; likes tea"),
        ("designer\n  Vegan, hates calls.", "CTO\n  Vegan, hates calls."),
    ],
)
def test_a_role_is_replaced_whole_and_nothing_else_of_its_row(vault, old, new):
    vault.lay({"CLAUDE.md": f"## People\n- **Ann Lee** — {old}\n"}).write(
        remember.person, "Ann Lee", role="CTO", replace=True
    )
    assert vault.text("CLAUDE.md") == f"## People\n- **Ann Lee** — {new}\n"


def test_the_reply_names_only_the_part_of_a_row_that_went(vault):
    vault.lay({"CLAUDE.md": "## People\n- **Ann Lee** — Buyer, likes tea\n"})
    summary = vault.write(remember.person, "Ann Lee", role="CTO", replace=True).summary
    assert summary == "Remembered Ann Lee, in the place of “Buyer”"


@pytest.mark.parametrize(
    ("field", "before", "after"),
    [
        ("affiliation", "Designer; her husband works at Tern", "Designer; her husband works at Tern"),
        ("affiliation", "Designer at Tern; owns the Tern contract", "Designer at New; owns the Tern contract"),
        ("affiliation", "Designer (Tern)", "Designer (New)"),
        ("affiliation", "Dev (manager Tom Ray, Tern)", "Dev (manager Tom Ray, Tern)"),
        ("affiliation", "Ann Lee — Tern sales lead", "Ann Lee — New sales lead"),
        ("role", "Assistant to Di Fox, engineer; in Oslo", "New; in Oslo"),
        ("affiliation", "Head of Sales, Tern", "Head of Sales, New"),
        ("affiliation", "Director of Product Marketing, Tern", "Director of Product Marketing, New"),
        ("role", "Head of Sales, owns the pipeline", "New, owns the pipeline"),
        ("affiliation", "Engineer; husband: Tom, Tern", "Engineer; husband: Tom, Tern"),
        ("role", "Engineer; mentor: Bo Ek, Engineer", "New; mentor: Bo Ek, Engineer"),
        ("role", "Engineer turned PM", "New"),
        ("role", "Engineer; mentors Bo (engineer)", "New; mentors Bo (engineer)"),
        ("role", "Tern engineer, hiring a second engineer", "Tern New, hiring a second engineer"),
    ],
)
def test_old_words_are_replaced_only_where_they_state_the_field(vault, field, before, after):
    hot = "## People\n| Who | Role |\n|---|---|\n| Ann Lee | {} |\n"
    profile = "# Ann Lee\n**Role:** Engineer\n**Company:** Tern\n"
    vault.lay({"CLAUDE.md": hot.format(before), "memory/people/ann-lee.md": profile})
    vault.write(remember.person, "Ann Lee", **{field: "New"}, replace=True)
    assert vault.text("CLAUDE.md") == hot.format(after)


@pytest.mark.parametrize(
    ("before", "after"), [("Radio (active)", "Radio (paused)"), ("active cooling",) * 2, ("Radio; mast: active",) * 2]
)
def test_a_status_in_a_rows_text_is_corrected(vault, before, after):
    hot = "## Projects\n| Name | What |\n|---|---|\n| Heron | {} |\n"
    vault.lay({"CLAUDE.md": hot.format(before), "memory/projects/heron.md": "# Heron\n**Status:** active\n"})
    vault.write(remember.project, "Heron", status="paused", replace=True)
    assert vault.text("CLAUDE.md") == hot.format(after)


def test_a_new_hot_row_has_the_new_firm(vault):
    vault.lay({"memory/people/ann-lee.md": "# Ann Lee\n**Role:** Engineer\n**Company:** Tern\n"})
    vault.write(remember.person, "Ann Lee", affiliation="Heron", replace=True, hot=True)
    assert (vault.match("Ann Lee").tier, vault.match("Ann Lee").meaning) == ("hot", "Engineer, Heron")


@pytest.mark.parametrize("role", ["**Role:** Finance Lead\n", ""])
@pytest.mark.parametrize("person", ["Also Todd Marsh", "also Todd Marsh", "short for Todd Marsh", "Todd Marsh again"])
def test_a_new_role_is_not_written_over_the_name_in_a_nicknames_row(vault, person, role):
    glossary = f"## Nicknames\n| Nickname | Person |\n|---|---|\n| T | {person} |\n"
    profile = f"# Todd Marsh\n\n**Also known as:** T\n{role}"
    vault.lay({"memory/glossary.md": glossary, "memory/people/todd-marsh.md": profile})
    vault.write(remember.person, "Todd Marsh", role="CFO", replace=True)
    assert vault.text("memory/glossary.md") == glossary
