"""What may be about something else is left by a write, and the reply says so."""

import re

import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import forget, remember
from vault_memory.hotcache import pins

HOT, GLOSSARY = "CLAUDE.md", "memory/glossary.md"
ANN, ATLAS = "memory/people/ann-lee.md", "memory/projects/atlas.md"
HEADER = "| Term | Meaning |\n|---|---|\n"


def test_a_term_and_a_person_of_one_name_are_a_question(vault):
    vault.lay({GLOSSARY: f"{HEADER}| Ada | a language |\n", "memory/people/ada.md": "# Ada\n\n**Role:** CFO\n"})
    with pytest.raises(Conflict, match=r"Ada \(a language\); Ada \(CFO\)"):
        vault.write(forget.forget, "Ada")
    vault.write(forget.forget, "Ada (CFO)")
    assert vault.match("Ada").meaning == "a language" and "CFO" in vault.text(".trash/ada.md")


def test_a_role_within_a_sentence_is_said_to_stay(vault):
    vault.lay({ANN: "# Ann Lee\n\nShe joined as [role:: analyst] in May.\n"})
    assert "“analyst” stays too" in vault.write(remember.person, "Ann Lee", role="CFO", replace=True).summary


def test_a_status_within_a_row_is_said_to_stay(vault):
    hot = "## Projects\n\n| Name | What |\n|---|---|\n| Atlas | Billing, paused since March |\n"
    vault.lay({HOT: hot, ATLAS: "# Atlas\n\n**Status:** paused\n"})
    assert "since March” stays too" in vault.write(remember.project, "Atlas", status="active", replace=True).summary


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


def test_aliases_deep_in_a_document_are_not_its_own(vault):
    vault.lay({"memory/context/agents.md": "# Agents\n\nSix of them.\n\n## Running one\n\nAliases: `ops`, `lab`\n"})
    assert "ops" not in vault.match("Agents").aliases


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


def test_a_firm_within_a_role_is_said_to_stay_beside_a_hot_row(vault):
    vault.lay({ANN: "# Ann Lee\n\n**Role:** Designer at Acme\n", HOT: "## People\n\n- **Ann Lee** — Designer\n"})
    assert "at Acme” stays too" in vault.write(remember.person, "Ann Lee", affiliation="Zed", replace=True).summary


def test_a_status_that_only_a_row_has_is_corrected(vault):
    vault.lay({HOT: "## Projects\n\n| Name | What |\n|---|---|\n| Atlas | Billing, active |\n"})
    vault.write(remember.project, "Atlas", status="complete", replace=True)
    assert "| Billing, complete |" in vault.text(HOT) and "active" not in vault.text(ATLAS)


def test_the_reply_says_whose_nickname_was_taken(vault):
    vault.write(remember.person, "Sam Oak", aliases=["Sammy"])
    summary = vault.write(remember.person, "Ann Lee", aliases=["Sammy"], replace=True).summary
    assert summary == "Remembered Ann Lee, in the place of “Sammy = Sam Oak”"


@pytest.mark.parametrize(("heading", "status"), [("Phase 1", ""), ("Overview", "done")])
def test_the_status_of_a_phase_is_not_the_projects(vault, heading, status):
    table = "## Projects\n\n| Name | What | Status |\n|---|---|---|\n"
    vault.lay({HOT: table, ATLAS: f"# Atlas\nNew shop.\n\n## {heading}\n**Status:** done\n"}).write(pins.pin, "Atlas")
    assert vault.text(HOT).endswith(f"| New shop. | {status} |\n")


def test_words_that_found_no_place_to_leave_are_not_called_replaced(vault):
    vault.lay({HOT: "## People\n\n| Who | Role |\n|---|---|\n| Ann Lee | ~~Staff~~ — **LEFT** |\n"})
    summary = vault.write(remember.person, "Ann Lee", role="Cashier", replace=True).summary
    assert "LEFT” stays too" in summary and "in the place of" not in summary


@pytest.mark.parametrize("later", ["It must be v16", "This was reversed"])
def test_a_note_stays_above_one_that_points_to_it(vault, later):
    for text in ("Use MySQL", "Use Postgres", later):
        vault.run("remember", "note", text, "--topic", "db")
    note = re.search(r"Postgres \^(\S+)", vault.text("memory/notes/db/note.md"))[1]
    assert "the line under" in vault.json("forget", note)["error"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "## People\n- **Bo Ek** — CFO\n- **Cy Dunn** — Ops\n- **Di Fox** — Same team as above, since May\n",
            "Cy Dunn",
        ),
        ("## Preferences\n- Never push to main\n- Except for hotfixes\n", "Never push to main"),
    ],
)
def test_what_the_next_line_needs_is_not_forgotten(vault, text, name):
    with pytest.raises(VaultError, match="the line under"):
        vault.lay({HOT: text}).write(forget.forget, name)


def test_a_fact_that_was_to_begin_later_is_not_there_already(vault):
    fact = ("remember", "fact", "Ann Lee", "works_at", "Acme", "--today", "2027-01-01")
    vault.lay({ANN: "# Ann Lee\n\n## Facts\n- [works_at:: Acme] [since:: 2027-03-01]\n"})
    assert "2027-03-01" in vault.json(*fact)["question"]
    vault.run(*fact, "--replace")
    assert vault.text(ANN).endswith("[since:: 2027-01-01]\n")


@pytest.mark.parametrize("profile", [{}, {ATLAS: "# Atlas\n**Status:** active\n"}])
def test_a_status_behind_another_name_is_not_corrected(vault, profile):
    hot = "## Projects\n- **Atlas** — app rewrite, depends on Kite (active)\n"
    vault.lay({HOT: hot} | profile).write(remember.project, "Atlas", status="cancelled", replace=True)
    assert vault.text(HOT) == hot


@pytest.mark.parametrize("role", ["CTO, reports to Mia (Acme)", "Sales; previously at Oracle, Acme"])
def test_a_firm_that_is_anothers_or_past_is_not_corrected(vault, role):
    vault.lay({HOT: f"## People\n- **Ann Lee** — {role}\n", ANN: "# Ann Lee\n**Company:** Acme\n"})
    assert "stays too" in vault.write(remember.person, "Ann Lee", affiliation="Zed", replace=True).summary
    assert role in vault.text(HOT)


def test_what_replaced_a_term_keeps_its_header(vault):
    vault.lay({GLOSSARY: "| Term | Meaning | Replaced by |\n|---|---|---|\n| PSR | status report | Dashboard |\n"})
    vault.write(pins.pin, "PSR")
    assert "status report (Replaced by: Dashboard)" in vault.text(HOT)


@pytest.mark.parametrize("after", ["", "- Use uv\n"])
def test_a_sentence_straight_under_a_bullet_stays_with_it(vault, after):
    remarked = "- Deploy freely\nStaging only, Lena insists.\n"
    vault.lay({HOT: f"## Preferences\n- Use tabs\n{remarked}{after}"})
    with pytest.raises(VaultError, match="unindented text"):
        vault.write(forget.forget, "Deploy freely")
    vault.write(remember.preference, "Short answers")
    assert remarked in vault.text(HOT) and "- Short answers" in vault.text(HOT)


def test_two_topics_that_differ_by_a_dot_share_no_file(vault):
    with pytest.raises(Conflict, match="is about Net"):
        vault.lay({"memory/context/net.md": "# Net\n- VLAN 4\n"}).write(remember.context, ".NET", "Version 8")


@pytest.mark.parametrize(
    "command", [("pin", "MSR"), ("pin", "Raj Patel"), ("remember", "person", "Raj Patel", "--hot"), ("forget", "WSR")]
)
def test_a_row_is_not_parted_from_the_one_that_it_needs(vault, command):
    terms = f"{HEADER}| WSR | weekly sales |\n| MSR | same thing, but monthly |\n"
    people = "\n## People\n\n| Who | Role |\n|---|---|\n| Mia Kwan | CFO |\n| Raj Patel | her assistant |\n"
    before = vault.lay({GLOSSARY: terms + people}).snapshot()
    assert "line" in vault.json(*command)["error"] and vault.snapshot() == before


def test_a_role_in_a_nicknames_row_is_said_to_stay(vault):
    vault.lay({GLOSSARY: "## People\n| Nickname | Person |\n|---|---|\n| Annie | Ann Lee (Tern founder) |\n"})
    assert "founder” stays too" in vault.write(remember.person, "Ann Lee", role="Advisor", replace=True).summary


@pytest.mark.parametrize(
    ("name", "text", "staying"),
    [
        ("Ledgerly", "## Tools\n- **Ledgerly** (our CRM)\n  - Deals, offers\n  - A connector\n", "  - Deals, offers\n"),
        (
            "Naming rule",
            "## Naming rule\n\n```\nb.jpg\n```\nExamples:\n- `a.jpg`\n\n## Place\n\nIn img.\n",
            "- `a.jpg`\n",
        ),
    ],
)
def test_a_new_meaning_takes_the_place_of_no_detail_or_example(vault, name, text, staying):
    file = "memory/context/company.md"
    said = vault.lay({file: f"# Company\n\n{text}"}).run("remember", "term", name, "the new words", "--replace")
    assert staying in vault.text(file) and "in the place of" not in said.stdout
    assert "the new words" in vault.match(name).meaning


@pytest.mark.parametrize(
    ("meaning", "row", "noted"),
    [("reports to Ann, designer", "PM", "reports to Ann"), ("on leave, designer", "on leave, PM", "designer")],
)
def test_a_clause_before_the_job_outlasts_a_new_role(vault, meaning, row, noted):
    vault.lay({"CLAUDE.md": f"## People\n- **Cy Fox** — {meaning}\n"})
    vault.run("remember", "person", "Cy Fox", "--role", "PM", "--replace")
    assert vault.text("CLAUDE.md") == f"## People\n- **Cy Fox** — {row}\n"
    assert noted in vault.text("memory/people/cy-fox.md")
