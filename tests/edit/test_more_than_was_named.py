"""A write takes no more than the user named, or says so and keeps it in the trash."""

import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import forget, remember
from vault_memory.hotcache import pins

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


def test_two_people_who_are_given_one_team_as_their_name_are_not_written_as_one(vault):
    hot = "## People\n| Who | Role |\n|---|---|\n| Ilka | nights |\n| Renz | nights |\n"
    vault.lay({HOT: hot, GLOSSARY: "| Nickname | Person |\n|---|---|\n| Ilka | Planta Sur |\n| Renz | Planta Sur |\n"})
    for edit in (forget.forget, lambda draft, name: pins.pin(draft, name, deep=True)):
        with pytest.raises(VaultError, match="may be two people"):
            vault.write(edit, "Ilka")


@pytest.mark.parametrize("bar", ["|", "·"])
def test_a_role_is_replaced_in_a_line_that_has_an_address_too(vault, bar):
    team = f"# Tern\n- **Ann Lee** — Partner {bar} ann@example.com\n- **Bo Lind** — Clerk {bar} bo@example.com\n"
    vault.lay({"memory/people/tern.md": team}).write(remember.person, "Ann Lee", role="Chair", replace=True)
    assert vault.text("memory/people/tern.md") == team.replace("Partner", "Chair")


@pytest.mark.parametrize(
    "edit", [forget.forget, lambda draft, name: remember.person(draft, name, role="CFO", replace=True)]
)
def test_a_line_about_several_people_is_not_rewritten_for_one(vault, edit):
    vault.lay({HOT: "## People\n| Who | Role |\n|---|---|\n| Ilka Dunn, Renz Fox | sales |\n"})
    with pytest.raises(VaultError, match="several people"):
        vault.write(edit, "Ilka Dunn")


def test_a_row_with_another_first_name_goes_to_the_trash(vault):
    vault.lay({HOT: "## People\n| Who | Role |\n|---|---|\n| Ilka, Renz | sales |\n"})
    assert "(also Renz)" in vault.write(forget.forget, "Ilka").summary
    assert vault.text(".trash/ilka.md") == "| Ilka, Renz | sales |\n"


def test_a_team_in_the_place_of_a_full_name_joins_nobody(vault):
    vault.lay({GLOSSARY: "| Nickname | Person |\n|---|---|\n| Ilka | Ventas ACM |\n| Renz | Ventas ACM |\n"})
    vault.write(forget.forget, "Ilka")
    assert (vault.match("Renz").name, vault.match("Renz").meaning) == ("Renz", "Ventas ACM")


@pytest.mark.parametrize("edit", [forget.forget, lambda draft, name: remember.term(draft, name, "later", replace=True)])
def test_one_of_a_series_is_not_the_whole_row(vault, edit):
    vault.lay({GLOSSARY: f"{HEADER}| P0, P1, P2 | urgent, high, normal |\n"})
    with pytest.raises(VaultError, match="together"):
        vault.write(edit, "P2")


def test_a_meaning_is_not_written_over_a_column_that_was_only_guessed(vault):
    vault.lay({GLOSSARY: "| Status | Source | Tone |\n|---|---|---|\n| Shipped | has left | success |\n"})
    with pytest.raises(VaultError, match="“Tone” where a meaning would be"):
        vault.write(remember.term, "Shipped", "left the depot", replace=True)


def test_what_a_role_said_besides_is_kept(vault):
    vault.lay({"memory/people/ann-lee.md": "# Ann Lee\n\n**Role:** CTO, hates calls\n"})
    vault.write(remember.person, "Ann Lee", role="Chair", replace=True)
    assert "Was listed as: CTO, hates calls" in vault.text("memory/people/ann-lee.md")


def test_an_address_does_not_become_a_role(vault):
    vault.lay({HOT: "## People\n| Name | Email |\n|---|---|\n| Ann Lee | old@example.com |\n"})
    vault.write(remember.person, "Ann Lee", contact="new@example.com", replace=True)
    assert "**Role:**\n" in vault.text("memory/people/ann-lee.md")


@pytest.mark.parametrize("bullet", ["[Use ruff](https://example.com/style)", "Use ruff ~~not flake8~~"])
def test_what_a_preference_did_not_show_goes_to_the_trash(vault, bullet):
    vault.lay({HOT: f"## Preferences\n- {bullet}\n"}).write(forget.forget, "Use ruff")
    assert vault.text(".trash/preference.md") == f"- {bullet}\n"


@pytest.mark.parametrize(
    ("text", "field", "stays"),
    [
        ("**Role:** CTO at Tern\n**Affiliation:**\n", "affiliation", "CTO at Tern"),
        ("| Field | Value | Source |\n|---|---|---|\n| Role | CTO | HR |\n", "role", "CTO"),
    ],
)
def test_the_reply_names_old_words_that_could_not_be_replaced(vault, text, field, stays):
    vault.lay({"memory/people/ann-lee.md": f"# Ann Lee\n\n{text}"})
    assert f"“{stays}” stays too" in vault.write(remember.person, "Ann Lee", **{field: "Heron"}, replace=True).summary


@pytest.mark.parametrize("header", ["Category | Count", "Status | Next step", "Type | Price"])
def test_a_table_whose_meaning_is_only_guessed_takes_none(vault, header):
    table = f"## Terms\n| Code | {header} |\n|---|---|---|\n| HW | heavy wares | 10 or more |\n"
    with pytest.raises(VaultError, match="where a meaning would be"):
        vault.lay({GLOSSARY: table}).write(remember.term, "HW", "home wares", replace=True)
    vault.write(remember.term, "SW", "soft wares")
    assert vault.text(GLOSSARY).startswith(f"{table}\n")


@pytest.mark.parametrize(
    ("kind", "header", "field"),
    [("People", "Name | Birthday | Allergies", "role"), ("Projects", "Project | Deadline | Client", "background")],
)
def test_a_hot_column_that_holds_something_else_keeps_its_sense(vault, kind, header, field):
    vault.lay({HOT: f"## {kind}\n| {header} |\n|---|---|---|\n| Ann Lee | May 3 | Tern |\n", GLOSSARY: HEADER})
    vault.write(remember.person if kind == "People" else remember.project, "Bo Lind", **{field: "new"}, hot=True)
    assert vault.text(HOT).endswith("| Bo Lind |  |  |\n")
    vault.write(pins.pin, "Ann Lee", deep=True)
    assert f"{header.split()[-1]}: Tern" in vault.text(f"memory/{kind.lower()}/ann-lee.md")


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


@pytest.mark.parametrize("below", ["Otherwise wait a week", "Unless Bo asks"])
def test_a_preference_is_not_forgotten_from_above_its_exception(vault, below):
    vault.lay({HOT: f"## Preferences\n- Use tabs\n- Deploy on Tuesdays\n- {below}\n- Unless asked, do not push\n"})
    with pytest.raises(VaultError, match=below.split()[0]):
        vault.write(forget.forget, "Deploy on Tuesdays")
    vault.write(forget.forget, below)
    vault.write(forget.forget, "Deploy on Tuesdays")


def test_a_table_of_slugs_is_not_one_of_people(vault):
    table = "## Mockups\n| Slug | Brand |\n|---|---|\n| bright-dental | Bright Dental |\n"
    vault.lay({HOT: table, "memory/projects/bright-dental.md": "# Bright Dental\n"})
    assert vault.match("Bright Dental").kind == "project"


def test_a_line_about_several_people_keeps_none_of_them_hot(vault):
    context = {"memory/context/me.md": "## People\n- **Ilka Dunn, Renz Fox** — analysts\n"}
    vault.lay({HOT: "## People\n| Who | Role |\n|---|---|\n| Ilka Dunn | buyer |\n", **context})
    vault.write(pins.pin, "Ilka Dunn", deep=True)
    assert "Renz" not in vault.text("memory/people/ilka-dunn.md") and vault.match("Ilka Dunn").meaning == "buyer"


@pytest.mark.parametrize(
    "heading",
    ["## Oda's preferences", "## Client preferences (Tern)", "## People\n### Oda Brill\nBuyer\n#### Preferences"],
)
def test_a_preference_is_not_filed_among_anothers(vault, heading):
    theirs = f"{heading}\n- No calls\n\n"
    vault.lay({HOT: theirs}).write(remember.preference, "No calls")
    assert vault.text(HOT) == f"{theirs}## Preferences\n- No calls\n"


@pytest.mark.parametrize("below", ["He only reads email", "If he is away, wait"])
def test_a_preference_is_not_forgotten_from_above_one_about_the_same_person(vault, below):
    vault.lay({HOT: f"## Preferences\n- Ask Bram before deploys\n- Ask Ivo about bills\n- {below}\n"})
    with pytest.raises(VaultError, match="the line under"):
        vault.write(forget.forget, "Ask Ivo about bills")


def test_a_bold_label_does_not_run_on_from_a_new_bullet(vault):
    vault.lay({HOT: "## Preferences\n**Avoid**\n- emojis\n"}).write(remember.preference, "Be brief")
    assert vault.text(HOT) == "## Preferences\n- Be brief\n\n**Avoid**\n- emojis\n"


def test_a_row_that_lists_people_is_not_the_first_ones(vault):
    hot = "## People\n| Who | Role |\n|---|---|\n| Legal | Dana Fuller (EU), Eric Nolan |\n"
    vault.lay({HOT: hot, "memory/people/dana-fuller.md": "# Dana Fuller\n**Role:** counsel\n"})
    vault.write(remember.person, "Dana Fuller", role="CTO", replace=True)
    assert vault.text(HOT) == hot and vault.match("Dana Fuller").meaning == "CTO"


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


def test_a_meaning_of_two_cells_goes_to_the_trash(vault):
    row = "| Norvik | Warehouse | Key is with Bo |\n"
    vault.lay({GLOSSARY: f"| Name | Type | Notes |\n|---|---|---|\n{row}"})
    vault.write(remember.term, "Norvik", "Office", replace=True)
    assert vault.text(".trash/norvik.md") == row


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
