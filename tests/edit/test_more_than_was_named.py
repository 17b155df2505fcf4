"""A write takes no more than the user named, or says so and keeps it in the trash."""

import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import forget, merge, remember

HOT, GLOSSARY = "CLAUDE.md", "memory/glossary.md"
HEADER = "| Term | Meaning |\n|---|---|\n"


def test_a_row_with_another_term_goes_to_the_trash(vault):
    vault.lay({GLOSSARY: f"{HEADER}| Slack / Teams | chat |\n| PSR | status |\n"})
    assert vault.write(forget.forget, "Slack").summary.startswith("Forgot Slack (also Teams); what stood")
    assert vault.text(".trash/slack.md") == "| Slack / Teams | chat |\n"
    assert vault.write(forget.forget, "PSR").summary == "Forgot PSR"


@pytest.mark.parametrize(("known", "typed"), [("papá", "papa"), ("mW", "MW")])
def test_another_spelling_neither_forgets_nor_replaces_a_term(vault, known, typed):
    vault.lay({GLOSSARY: f"{HEADER}| {known} | one thing |\n"})
    with pytest.raises(Conflict, match=f"only {known}"):
        vault.write(forget.forget, typed)
    with pytest.raises(Conflict, match=f"only {known}"):
        vault.write(remember.term, typed, "another", replace=True)
    vault.write(forget.forget, known)
    assert vault.text(GLOSSARY) == HEADER


@pytest.mark.parametrize("bar", ["|", "·"])
def test_a_role_is_replaced_in_a_line_that_has_an_address_too(vault, bar):
    team = f"# Tern\n- **Ann Lee** — Partner {bar} ann@example.com\n- **Bo Lind** — Clerk {bar} bo@example.com\n"
    vault.lay({"memory/people/tern.md": team}).write(remember.person, "Ann Lee", role="Chair", replace=True)
    assert vault.text("memory/people/tern.md") == team.replace("Partner", "Chair")


@pytest.mark.parametrize("edit", [forget.forget, lambda draft, name: remember.term(draft, name, "later", replace=True)])
def test_one_of_a_series_is_not_the_whole_row(vault, edit):
    vault.lay({GLOSSARY: f"{HEADER}| P0, P1, P2 | urgent, high, normal |\n"})
    with pytest.raises(VaultError, match="together"):
        vault.write(edit, "P2")


def test_what_a_role_said_besides_is_kept(vault):
    vault.lay({"memory/people/ann-lee.md": "# Ann Lee\n\n**Role:** CTO, hates calls\n"})
    vault.write(remember.person, "Ann Lee", role="Chair", replace=True)
    assert "Was listed as: CTO, hates calls" in vault.text("memory/people/ann-lee.md")


@pytest.mark.parametrize(
    ("text", "field", "stays"),
    [
        ("**Role:** CTO at Tern\n**Affiliation:**\n", "affiliation", "CTO at Tern"),
        ("**Role:** CTO at Tern\n**Affiliation:** Tern\n", "affiliation", "CTO at Tern"),
        ("| Field | Value | Source |\n|---|---|---|\n| Role | CTO | HR |\n", "role", "CTO"),
    ],
)
def test_the_reply_names_old_words_that_could_not_be_replaced(vault, text, field, stays):
    vault.lay({"memory/people/ann-lee.md": f"# Ann Lee\n\n{text}"})
    assert f"“{stays}” stays too" in vault.write(remember.person, "Ann Lee", **{field: "Heron"}, replace=True).summary


def test_what_context_says_on_other_matters_is_not_corrected(vault):
    team = "# Company\n\n## Team\n- **Ann Lee**: senior analyst\n\n"
    rest = (
        "## Holidays\n- **Ann Lee**: away in August\n\n## Audits\n| Project | Status |\n|---|---|\n| Heron | failed |\n"
    )
    profiles = {
        "memory/people/ann-lee.md": "# Ann Lee\n**Role:** senior analyst\n",
        "memory/projects/heron.md": "# Heron\n**Status:** active\n",
    }
    vault.lay({"memory/context/company.md": team + rest, **profiles})
    vault.write(remember.person, "Ann Lee", role="lead", replace=True)
    vault.write(remember.project, "Heron", status="paused", replace=True)
    assert vault.text("memory/context/company.md") == team.replace("senior analyst", "lead") + rest


def test_a_form_of_address_is_no_role(vault):
    text = "# Bo Lind\n\n**Title:** Sir\n**Position:** Goalkeeper\n"
    vault.lay({"memory/people/bo-lind.md": text}).write(remember.person, "Bo Lind", role="Captain", replace=True)
    assert vault.text("memory/people/bo-lind.md") == text.replace("Goalkeeper", "Captain")


def test_a_definition_of_a_projects_name_goes_to_the_trash(vault):
    vault.lay({GLOSSARY: f"{HEADER}| Heron | our old office |\n", "memory/projects/heron.md": "# Heron\nA move.\n"})
    vault.write(forget.forget, "Heron")
    assert "our old office" in vault.text(".trash/heron.md")


@pytest.mark.parametrize(
    "old", ["Engineer · Oslo", "Engineer | Oslo", "Engineer (555 1234)", "Engineer ann@example.com"]
)
def test_what_else_a_replaced_field_had_on_its_line_is_kept(vault, old):
    vault.lay({"memory/people/ann-lee.md": f"# Ann Lee\n\n**Role:** {old}\n"})
    vault.write(remember.person, "Ann Lee", role="CTO", replace=True)
    assert f"Was listed as: {old}" in vault.text("memory/people/ann-lee.md")


def test_a_role_that_is_wrapped_is_replaced(vault):
    vault.lay({HOT: "## People\n- **Ann Lee** — Head of the data\n  team in Oslo\n- **Bo Ek** — PM\n"})
    vault.write(remember.person, "Ann Lee", role="CTO", replace=True)
    assert vault.text(HOT) == "## People\n- **Ann Lee** — CTO\n- **Bo Ek** — PM\n"


def test_a_project_may_be_called_website(vault):
    vault.lay({HOT: "## Projects\n- **Website** — redesign, due in May\n"})
    assert vault.match("Website").kind == "project"


@pytest.mark.parametrize("fields", [{"contact": "555 1234"}, {"role": "CTO"}])
@pytest.mark.parametrize(
    "line", ["| Who | Role | Email |\n|---|---|---|\n| Ann Lee | Eng | {} |", "- **Ann Lee** — {}"]
)
def test_an_address_in_a_row_gives_way_only_to_another(vault, line, fields):
    vault.lay({HOT: f"## People\n{line.format('ann@example.com')}\n"})
    vault.write(remember.person, "Ann Lee", **fields, replace=True)
    assert "ann@example.com" in vault.text(HOT)


@pytest.mark.parametrize("below", ["same, but weekly", "↑ weekly"])
def test_a_meaning_that_the_next_row_needs_is_not_replaced(vault, below):
    vault.lay({GLOSSARY: f"{HEADER}| PSR | status report |\n| WSR | {below} |\n"})
    with pytest.raises(VaultError, match="the line under PSR"):
        vault.write(remember.term, "PSR", "port side rail", replace=True)


@pytest.mark.parametrize("edit", [forget.forget, lambda draft, name: remember.term(draft, name, "new", replace=True)])
def test_what_follows_a_line_break_goes_to_the_trash(vault, edit):
    vault.lay({GLOSSARY: "- **NPS** — promoter score<br>**CSAT** — satisfaction\n"}).write(edit, "NPS")
    assert "**CSAT** — satisfaction" in vault.text(".trash/nps.md")


def test_a_new_name_does_not_follow_a_never(vault):
    line = "**Also known as:** Annie, but never Anna\n"
    vault.lay({"memory/people/ann-lee.md": f"# Ann Lee\n{line}"}).write(remember.person, "Ann Lee", aliases=["Nan"])
    assert line in vault.text("memory/people/ann-lee.md") and vault.match("Nan").name == "Ann Lee"


def test_a_nicknames_remark_goes_to_the_trash_with_its_person(vault):
    row = "| Annie | Ann Lee (only at home) |\n"
    vault.lay({GLOSSARY: f"| Nickname | Person |\n|---|---|\n{row}"}).write(forget.forget, "Ann Lee")
    assert vault.text(".trash/ann-lee.md") == row


@pytest.mark.parametrize("opening", ["```", "<!-- todo"])
def test_a_block_that_is_never_closed_is_not_merged_into_another_note(vault, opening):
    vault.lay({"People/Annie.md": f"# Annie\n\n## Notes\n{opening}\nssh box\n", "People/Ann Lee.md": "# Ann Lee\n"})
    with pytest.raises(VaultError, match="never closed"):
        vault.write(merge.merge, "Annie", "Ann Lee")
