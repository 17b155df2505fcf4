"""What may be about something else is left by a write, and the reply says so."""

import re

import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import forget, merge, remember, rename
from vault_memory.hotcache import pins

HOT, GLOSSARY = "CLAUDE.md", "memory/glossary.md"
ANN, ATLAS = "memory/people/ann-lee.md", "memory/projects/atlas.md"
HEADER = "| Term | Meaning |\n|---|---|\n"


@pytest.mark.parametrize(
    ("meaning", "name"), [("the map server", "Atlas"), ("new billing", "Orion"), ("codename for Q3", "Orion")]
)
def test_a_term_is_renamed_with_a_project_only_if_it_tells_of_that(vault, meaning, name):
    vault.lay({GLOSSARY: f"{HEADER}| Atlas | {meaning} |\n", ATLAS: "# Atlas\n\nBilling rewrite.\n"})
    summary = vault.write(rename.rename, "Atlas", "Orion").summary
    assert vault.text(GLOSSARY) == f"{HEADER}| {name} | {meaning} |\n"
    assert ("keeps its name" in summary) == (name == "Atlas")


def test_a_rename_by_another_name_gives_both(vault):
    vault.lay({GLOSSARY: f"{HEADER}| PG / postgres | our database |\n"})
    assert vault.write(rename.rename, "postgres", "DB").summary == "Renamed PG (also postgres) to DB"


def test_a_term_and_a_person_of_one_name_are_a_question(vault):
    vault.lay({GLOSSARY: f"{HEADER}| Ada | a language |\n", "memory/people/ada.md": "# Ada\n\n**Role:** CFO\n"})
    with pytest.raises(Conflict, match=r"Ada \(a language\); Ada \(CFO\)"):
        vault.write(forget.forget, "Ada")
    vault.write(forget.forget, "Ada (CFO)")
    assert vault.match("Ada").meaning == "a language" and "CFO" in vault.text(".trash/ada.md")


@pytest.mark.parametrize(("line", "stays"), [("Book through her assistant Tim.", True), ("Likes calls.", False)])
def test_a_number_under_a_line_about_someone_else_is_not_replaced(vault, line, stays):
    vault.lay({ANN: f"# Ann Lee\n\n- {line}\n- Phone: 555 010 2233\n"})
    vault.write(remember.person, "Ann Lee", contact="555 010 9999", replace=True)
    assert "555 010 9999" in vault.text(ANN)
    assert (f"- {line}\n- Phone: 555 010 2233\n" in vault.text(ANN)) == stays


def test_a_role_within_a_sentence_is_said_to_stay(vault):
    vault.lay({ANN: "# Ann Lee\n\nShe joined as [role:: analyst] in May.\n"})
    assert "“analyst” stays too" in vault.write(remember.person, "Ann Lee", role="CFO", replace=True).summary


def test_a_status_within_a_row_is_said_to_stay(vault):
    hot = "## Projects\n\n| Name | What |\n|---|---|\n| Atlas | Billing, paused since March |\n"
    vault.lay({HOT: hot, ATLAS: "# Atlas\n\n**Status:** paused\n"})
    assert "since March” stays too" in vault.write(remember.project, "Atlas", status="active", replace=True).summary


def test_a_row_in_context_is_not_renamed_with_a_project_of_its_name(vault):
    tools = "# Tools\n\n| Tool | Used for |\n|---|---|\n| Atlas | Our bank |\n"
    vault.lay({HOT: "## Projects\n\n- **Atlas** — Website relaunch\n", "memory/context/tools.md": tools})
    vault.write(rename.rename, "Atlas", "Orion")
    assert (vault.text("memory/context/tools.md"), "**Orion**" in vault.text(HOT)) == (tools, True)


@pytest.mark.parametrize(
    "row", ["tsp, tbsp | a teaspoon; a tablespoon", "tsp / DR | small, large", "tsp, k | tea spoon, knit stitch"]
)
def test_one_of_two_terms_in_a_row_is_not_replaced(vault, row):
    vault.lay({GLOSSARY: f"{HEADER}| {row} |\n"})
    with pytest.raises(VaultError, match="together"):
        vault.write(remember.term, "tsp", "5 ml", replace=True)


@pytest.mark.parametrize(
    ("files", "kept"),
    [
        ({GLOSSARY: f"{HEADER}| ETA, ETD | when it lands, else leaves |\n"}, "else leaves"),
        ({GLOSSARY: "PSR: status\n\nETA: arrival time\nask Ada if unsure\n"}, "ask Ada"),
        ({GLOSSARY: f"{HEADER}| ETA | Greek letter |\n", HOT: "## Terms\n\n- **ETA** — arrival\n"}, "Greek letter"),
    ],
)
def test_what_may_not_be_the_replaced_meaning_goes_to_the_trash(vault, files, kept):
    vault.lay(files).write(remember.term, "ETA", "due time", replace=True)
    assert kept in vault.text(".trash/eta.md")


@pytest.mark.parametrize(
    ("fields", "new"),
    [
        ("- Email (home): a@home.example\n- Email (work): a@old.example\n", {"contact": "a@new.example"}),
        ("- Phone: 555 0101\n- Mobile: 555 0102\n", {"contact": "555 0103"}),
        ("- Position: goalkeeper\n- Occupation: nurse\n", {"role": "midwife"}),
    ],
)
def test_of_two_fields_that_may_be_meant_neither_is_replaced(vault, fields, new):
    vault.lay({ANN: f"# Ann Lee\n\n{fields}"})
    with pytest.raises(VaultError, match=r"may be “.*” or “"):
        vault.write(remember.person, "Ann Lee", replace=True, **new)


def test_a_number_that_an_address_replaces_is_kept(vault):
    vault.lay({ANN: "# Ann Lee\n\n**Contact:** 555 0101\n"})
    vault.write(remember.person, "Ann Lee", contact="a@new.example", replace=True)
    assert "Was listed as: 555 0101" in vault.text(ANN)


@pytest.mark.parametrize(
    ("header", "cell", "new", "told"),
    [
        ("Mobile", "555 0101", "555 0202", "in the place of “555 0101”"),
        ("Slack", "@ann", "@annlee", "“@ann” stays too"),
        ("Notes", "via a@old.example", "a@new.example", "“a@old.example” stays too"),
    ],
)
def test_a_contact_in_a_row_is_corrected_or_said_to_stay(vault, header, cell, new, told):
    vault.lay({HOT: f"## People\n\n| Name | Role | {header} |\n|---|---|---|\n| Ann Lee | CFO | {cell} |\n"})
    assert told in vault.write(remember.person, "Ann Lee", contact=new, replace=True).summary
    assert (cell in vault.text(HOT)) == ("stays" in told)


def test_aliases_deep_in_a_document_are_not_its_own(vault):
    vault.lay({"memory/context/agents.md": "# Agents\n\nSix of them.\n\n## Running one\n\nAliases: `ops`, `lab`\n"})
    assert "ops" not in vault.match("Agents").aliases


def test_an_old_name_is_dropped_with_its_handle(vault):
    vault.write(remember.person, "Sam Ortiz", role="CFO")
    vault.write(rename.rename, "Sam Ortiz", "Sam Vale")
    vault.write(forget.forget, "Sam Vale", "Sam Ortiz")
    assert "ortiz" not in vault.text("memory/people/sam-vale.md").lower()


@pytest.mark.parametrize(
    "lists", ["## People\n### Clients\n- **Bo Ek** — CFO\n", "## Key clients\n- **Bo Ek** — CFO\n"]
)
def test_a_new_person_is_not_listed_among_the_clients(vault, lists):
    vault.lay({HOT: lists}).write(remember.person, "Di Fox", role="sister", hot=True)
    assert re.search(r"## People\n[^#]*Di Fox", vault.text(HOT))
    vault.write(pins.pin, "Bo Ek", deep=True)
    assert re.search("Listed under.*lients", vault.text("memory/people/bo-ek.md"))


@pytest.mark.parametrize(("label", "is_apart"), [("I get annoyed by:", True), ("How I work:", False)])
def test_a_list_under_what_one_says_of_oneself_is_no_plain_list(vault, label, is_apart):
    vault.lay({HOT: f"## Preferences\n\n{label}\n- emoji\n"})
    assert bool(vault.write(remember.preference, "emoji").files) == is_apart
    vault.write(remember.preference, "Short answers")
    assert (f"{label}\n- emoji\n- Short" not in vault.text(HOT)) == is_apart


def test_a_preference_stays_above_one_that_calls_it_it(vault):
    vault.lay({HOT: "## Preferences\n- Use pnpm\n- Always keep it short\n- Use uv\n- Never install it globally\n"})
    vault.write(forget.forget, "Use pnpm")
    with pytest.raises(VaultError, match="Never install it"):
        vault.write(forget.forget, "Use uv")


def test_another_wording_in_context_is_said_to_stay(vault):
    vault.lay({GLOSSARY: f"{HEADER}| PSR | status |\n", "memory/context/a.md": f"{HEADER}| PSR | weekly report |\n"})
    assert "“weekly report” stays too" in vault.write(remember.term, "PSR", "safety review", replace=True).summary


def test_the_status_of_a_merged_project_does_not_describe_the_other(vault):
    vault.lay(
        {ATLAS: "# Atlas\n\n**Status:** Active\n", "memory/projects/oven.md": "# Oven\n\n**Status:** Cancelled\n"}
    )
    vault.write(merge.merge, "Oven", "Atlas")
    assert "Cancelled" in vault.text(ATLAS) and "Cancelled" not in vault.match("Atlas").meaning


@pytest.mark.parametrize(("new", "stays"), [("office 555 0999", True), ("555 0999", False)])
def test_only_a_bare_number_replaces_a_mobile(vault, new, stays):
    vault.lay({ANN: "# Ann Lee\n- Mobile: 555 0103\n"}).write(remember.person, "Ann Lee", contact=new, replace=True)
    assert new in vault.text(ANN) and ("- Mobile: 555 0103" in vault.text(ANN)) == stays


def test_a_firm_within_a_role_is_said_to_stay_beside_a_hot_row(vault):
    vault.lay({ANN: "# Ann Lee\n\n**Role:** Designer at Acme\n", HOT: "## People\n\n- **Ann Lee** — Designer\n"})
    assert "at Acme” stays too" in vault.write(remember.person, "Ann Lee", affiliation="Zed", replace=True).summary


@pytest.mark.parametrize(
    ("fields", "new", "stays"),
    [
        ("Next of kin: Mia Lee\nPhone: 555 0100", "555 0777", True),
        ("Accountant: Mia Orr\nPhone: 555 0100\nEmail: mo@old.example", "a@new.example", True),
        ("Manager: Mia Orr\nEmail: ann.lee@old.example", "a@new.example", False),
        ("Town: Turku\nPhone: 555 0100", "555 0777", False),
    ],
)
def test_a_contact_under_another_name_is_not_replaced(vault, fields, new, stays):
    vault.lay({ANN: f"# Ann Lee\n\n{fields}\n"}).write(remember.person, "Ann Lee", contact=new, replace=True)
    assert new in vault.text(ANN) and (fields in vault.text(ANN)) == stays


@pytest.mark.parametrize(
    ("field", "new"),
    [
        ("**Phone:** 555 0100 - gate code 4471", {"contact": "555 0777"}),
        ("Role: plumber — owes me 4471", {"role": "CFO"}),
    ],
)
def test_a_remark_behind_a_dash_outlives_its_field(vault, field, new):
    vault.lay({ANN: f"# Ann Lee\n\n{field}\n"}).write(remember.person, "Ann Lee", replace=True, **new)
    assert re.search("Was listed as: .*4471", vault.text(ANN))


def test_a_status_that_only_a_row_has_is_corrected(vault):
    vault.lay({HOT: "## Projects\n\n| Name | What |\n|---|---|\n| Atlas | Billing, active |\n"})
    vault.write(remember.project, "Atlas", status="complete", replace=True)
    assert "| Billing, complete |" in vault.text(HOT) and "active" not in vault.text(ATLAS)


def test_the_reply_says_whose_nickname_was_taken(vault):
    vault.write(remember.person, "Sam Oak", aliases=["Sammy"])
    summary = vault.write(remember.person, "Ann Lee", aliases=["Sammy"], replace=True).summary
    assert summary == "Remembered Ann Lee, in the place of “Sammy = Sam Oak”"


@pytest.mark.parametrize("slash", ["___", "%2F"])
def test_a_link_to_a_page_in_a_namespace_still_leads_there(vault, slash):
    ann, annie = (f"pages/Person{slash}{name}.md" for name in ("Ann Lee", "Annie Lee"))
    journal = {
        "logseq/config.edn": "{}",
        "journals/2026_01_01.md": "- met [[Person/Annie Lee]] and [[Person/Ann Lee]]\n",
    }
    vault.lay({ann: "- designer\n", annie: "- likes tea\n"} | journal)
    vault.write(merge.merge, "Annie Lee", "Ann Lee")
    assert vault.text(annie) == "Merged into [[Person/Ann Lee]].\n"
    assert vault.text(ann) == "alias:: Annie Lee\n\n- designer\n- likes tea\n"
    vault.write(rename.rename, "Ann Lee", "Ann Birk")
    assert "Ann Birk" in vault.text(ann)


@pytest.mark.parametrize(("heading", "status"), [("Phase 1", ""), ("Overview", "done")])
def test_the_status_of_a_phase_is_not_the_projects(vault, heading, status):
    table = "## Projects\n\n| Name | What | Status |\n|---|---|---|\n"
    vault.lay({HOT: table, ATLAS: f"# Atlas\nNew shop.\n\n## {heading}\n**Status:** done\n"}).write(pins.pin, "Atlas")
    assert vault.text(HOT).endswith(f"| New shop. | {status} |\n")


def test_words_that_found_no_place_to_leave_are_not_called_replaced(vault):
    vault.lay({HOT: "## People\n\n| Who | Role |\n|---|---|\n| Ann Lee | ~~Staff~~ — **LEFT** |\n"})
    summary = vault.write(remember.person, "Ann Lee", role="Cashier", replace=True).summary
    assert "LEFT” stays too" in summary and "in the place of" not in summary


def test_a_heading_over_a_merged_term_is_said_of_that_name(vault):
    vault.lay({GLOSSARY: f"## Current\n{HEADER}| PSR | report |\n\n## Deprecated\n{HEADER}| WSR | report |\n"})
    vault.write(merge.merge, "WSR", "PSR")
    assert vault.match("PSR").meaning == "report; WSR was listed under: Deprecated"


@pytest.mark.parametrize(("contact", "cells"), [("555 0777", " | 555 0777"), ("a@new.example", "a@new.example | ")])
def test_a_new_rows_contact_goes_under_its_sort(vault, contact, cells):
    vault.lay({HOT: "## People\n\n| Name | Role | Email | Phone |\n|---|---|---|---|\n"})
    vault.write(remember.person, "Ann Lee", role="PM", contact=contact, hot=True)
    assert vault.text(HOT).endswith(f"| PM | {cells} |\n")


def test_a_number_that_is_not_replaced_is_said_to_stay(vault):
    vault.lay({ANN: "# Ann Lee\n\nAssistant: Jo\nPhone: 555 0100\n"})
    assert vault.write(remember.person, "Ann Lee", contact="555 0777", replace=True).summary.count("0100” stays") == 1


@pytest.mark.parametrize("change", [(forget.forget,), (rename.rename, "Preprod")])
def test_a_part_of_a_key_does_not_stand_for_the_whole(vault, change):
    vault.lay({GLOSSARY: f"{HEADER}| Dev/Staging/Prod | our environments |\n"})
    with pytest.raises(Conflict, match="only a part of Dev/Staging/Prod"):
        vault.write(change[0], "Staging", *change[1:])
    assert vault.write(change[0], "Dev/Staging/Prod", *change[1:]).files


def test_one_of_two_things_in_a_row_does_not_rename_both(vault):
    vault.lay({GLOSSARY: f"{HEADER}| Jira / Confluence | our tools |\n"})
    with pytest.raises(Conflict, match="several things"):
        vault.write(rename.rename, "Confluence", "Notion")
    vault.write(rename.rename, "Jira / Confluence", "Suite")
    assert vault.match("Jira").name == "Suite"


def test_labelled_notes_of_two_profiles_are_not_put_under_one_another(vault):
    own, other = "## Notes\nAllergies:\n- nuts\n", "- golf\n\n**Her husband**\n- pilot\n"
    vault.lay({ANN: f"# Ann Lee\n\n{own}", "memory/people/annie-l.md": f"# Annie L\n\n## Notes\n{other}"})
    vault.write(merge.merge, "Annie L", "Ann Lee")
    assert vault.text(ANN).endswith(f"{own}\n## Notes\n{other}")


def test_a_note_stays_above_one_that_says_what_it_must_be(vault):
    for text in ("Use MySQL", "Use Postgres", "It must be v16"):
        vault.run("remember", "note", text, "--topic", "db")
    note = re.search(r"Postgres \^(\S+)", vault.text("memory/notes/db/note.md"))[1]
    assert "It must" in vault.json("forget", note)["error"]
