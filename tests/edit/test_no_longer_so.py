"""What is past, struck out or somebody else's does not pass for what holds of an entry now."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import forget, merge, remember
from vault_memory.hotcache import pins

HOT, GLOSSARY, ANN = "CLAUDE.md", "Glossary.md", "People/Ann Lee.md"


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}", GLOSSARY: "- **ZQA** — audit\n"})


def test_a_previous_role_does_not_stand_for_the_row_that_is_demoted(vault):
    vault.lay({HOT: "## People\n- **Ann Lee** — Lead\n", ANN: "---\nrole: Analyst\nprevious_role: Lead\n---\n"})
    vault.write(pins.pin, "Ann Lee", deep=True)
    assert vault.text(ANN).count("Lead") == 2


@pytest.mark.parametrize("header", ["Old meaning | New meaning", "Common misreading | Actual meaning"])
def test_the_meaning_is_in_the_column_that_holds_now(vault, header):
    vault.lay({GLOSSARY: f"| Term | {header} |\n|---|---|---|\n| ABX | old box | audit box |\n"})
    vault.write(remember.term, "ABX", "audit bench", replace=True)
    assert "| ABX | old box | audit bench |" in vault.text(GLOSSARY)


def test_a_struck_out_meaning_does_not_stand_for_a_live_one(vault):
    vault.lay({GLOSSARY: "- **PSR** — ~~report~~\n- **PSX** — report\n"}).write(merge.merge, "PSX", "PSR")
    assert vault.text(GLOSSARY).count("report") == 2


@pytest.mark.parametrize(
    ("name", "files"), [("Ann Lee", {ANN: "**Role:** ~~CTO~~\n"}), ("PSR", {GLOSSARY: "- **PSR** — ~~x~~\n"})]
)
def test_a_struck_out_meaning_is_not_promoted(vault, name, files):
    with pytest.raises(VaultError, match="struck out"):
        vault.lay(files).write(pins.pin, name)


@pytest.mark.parametrize(("typed", "shown"), [("10<sup>6</sup> a day", "10^6 a day"), ("2*3*4 cells", "2*3*4 cells")])
def test_a_promoted_number_is_the_same_number(vault, typed, shown):
    vault.lay({GLOSSARY: f"- **GSZ** — {typed}\n"}).write(pins.pin, "GSZ")
    assert (vault.match("GSZ").tier, vault.match("GSZ").meaning) == ("hot", shown)


def test_a_merged_subsection_is_not_there_already_under_another_heading(vault):
    allergy = "### Allergies\n- peanuts\n"
    vault.lay({ANN: f"# Ann Lee\n## Tim (son)\n{allergy}", "People/Ann Roth.md": f"# Ann Roth\n## Health\n{allergy}"})
    vault.write(merge.merge, "Ann Roth", "Ann Lee")
    assert "peanuts" in vault.text(ANN).partition("## Health")[2]


def test_a_callouts_warning_ends_with_the_callout(vault):
    vault.lay({HOT: "## Terms\n> [!warning] Do not use\n> - **OLD** — a\n\n- **PSR** — report\n"})
    vault.write(pins.pin, "PSR", deep=True)
    assert vault.text(GLOSSARY).endswith("- **PSR** — report\n")


def test_a_title_does_not_pass_to_the_row_below(vault):
    vault.lay(
        {HOT: "## People\n| Title | Name | Role |\n|---|---|---|\n| Dr. | Bo Rask | CTO |\n| | Ann Lee | CFO |\n"}
    )
    vault.write(forget.forget, "Bo Rask")
    assert "Dr." not in vault.text(HOT)


def test_a_comment_over_the_first_bullet_keeps_it_in_place(vault):
    vault.lay({HOT: "## People\n\n<!-- has left -->\n- **Ann Lee** — Lead\n- **Cy Dorn** — CTO\n"})
    with pytest.raises(VaultError, match="the comment over"):
        vault.write(pins.pin, "Ann Lee", deep=True)


def test_an_address_straight_under_an_assistant_is_not_replaced(vault):
    theirs = "**Assistant:** Tim Roe\n**Email:** tim@x.org\n"
    vault.lay({ANN: f"**Role:** CTO\n{theirs}"}).write(remember.person, "Ann Lee", contact="a@x.org", replace=True)
    assert theirs in vault.text(ANN) and "a@x.org" in vault.text(ANN)


def test_a_new_project_is_not_filed_with_those_that_are_done(vault):
    vault.lay({"Projects/Done/Heron.md": "A dock.\n"}).write(remember.project, "Falcon", background="a modem")
    assert "Projects/Falcon.md" in vault.snapshot()


def test_undo_does_not_take_back_a_copy_that_is_now_the_last(vault):
    vault.lay({HOT: "## Terms\n- **PSR** — report\n- **QBR** — review\n"}).run("doctor", "--fix")
    vault.lay({HOT: "## Terms\n- **QBR** — review\n"})
    with pytest.raises(VaultError, match="last copy of PSR"):
        vault.memory.undo()
    assert vault.match("PSR").meaning == "report"


@pytest.mark.parametrize("header", ["Role | Company", "Role | Years", "Title | Team"])
def test_a_table_of_jobs_takes_no_field(vault, header):
    jobs = f"| {header} |\n|---|---|\n| Lead | Acme |\n| Intern | Foo |\n"
    vault.lay({ANN: f"# Ann Lee\n\n{jobs}"}).write(remember.person, "Ann Lee", role="CTO")
    assert vault.text(ANN) == f"# Ann Lee\n\n**Role:** CTO\n\n{jobs}"


@pytest.mark.parametrize(
    ("comment", "after"),
    [("until March", "# was Buyer # until March\nrole: CTO\n"), ("job title", "role: CTO # job title\n")],
)
def test_a_comment_that_dates_a_value_goes_with_it(vault, comment, after):
    vault.lay({ANN: f"---\nrole: Buyer # {comment}\n---\n"}).write(remember.person, "Ann Lee", role="CTO", replace=True)
    assert vault.text(ANN) == f"---\n{after}---\n"


@pytest.mark.parametrize("line", ["**Email:** {} **Phone:** 555 0100\n", "- **Role**: Buyer  **Email**: {}\n"])
def test_a_field_that_shares_its_line_is_replaced_alone(vault, line):
    vault.lay({ANN: line.format("a@x.org")}).write(remember.person, "Ann Lee", contact="b@x.org", replace=True)
    assert vault.text(ANN) == line.format("b@x.org")


def test_undo_puts_no_line_back_under_a_heading_that_now_retires_it(vault):
    vault.lay({GLOSSARY: "## Terms\n- **ZQA** — audit\n- **ZQB** — budget\n- **ZQC** — cost\n"})
    vault.write(forget.forget, "ZQB")
    vault.lay({GLOSSARY: vault.text(GLOSSARY).replace("Terms", "Retired terms")})
    with pytest.raises(VaultError, match="would come back under “## Retired terms”"):
        vault.memory.undo()


def test_a_project_does_not_take_the_status_of_one_that_is_merged_into_it(vault):
    vault.lay({HOT: "## Projects\n\n| Name | Status |\n|---|---|\n| Heron | complete |\n| Kestrel | active |\n"})
    vault.write(merge.merge, "Heron", "Kestrel")
    assert vault.match("Kestrel").details["Status"] == "active"


@pytest.mark.parametrize("line", ["- ~~**PSR** — old report~~\n", "- ~~PSR: old report~~\n"])
def test_a_bullet_that_is_struck_out_whole_is_no_entry(vault, line):
    vault.lay({GLOSSARY: f"- **ZQA** — audit\n{line}"}).write(remember.term, "PSR", "new report", replace=True)
    assert line in vault.text(GLOSSARY) and vault.match("PSR").meaning == "new report"


def test_struck_out_words_that_a_correction_removes_are_named(vault):
    vault.lay({ANN: "**Role:** ~~Intern~~ Engineer\n"})
    assert "Intern" in vault.write(remember.person, "Ann Lee", role="Lead", replace=True).summary


def test_a_position_on_a_map_is_no_role(vault):
    vault.lay({ANN: "---\nposition: [51.5, -0.1]\n---\n"}).write(remember.person, "Ann Lee", role="Lead", replace=True)
    assert "position: [51.5, -0.1]\n" in vault.text(ANN) and vault.match("Ann Lee").meaning == "Lead"
