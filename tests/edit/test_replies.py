"""A reply says what stays behind, in words that are still there."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import forget, remember

ANN, HERON = "People/Ann Lee.md", "memory/projects/heron.md"
PEOPLE = "## People\n\n| Who | Role |\n|---|---|\n"


def test_what_stays_is_quoted_as_it_stands(vault):
    vault.lay({ANN: "---\nrole: Designer\n---\n", "CLAUDE.md": f"{PEOPLE}| Ann Lee | Designer at Acme |\n"})
    outcome = vault.write(remember.person, "Ann Lee", role="CTO", affiliation="Zed", replace=True)
    assert "“at Acme” stays too" in outcome.summary


def test_a_new_role_does_not_take_the_old_ones_date(vault):
    vault.lay({ANN: "---\nrole: Designer\n---\n", "CLAUDE.md": f"{PEOPLE}| Ann Lee | Designer at Acme since 2019 |\n"})
    vault.write(remember.person, "Ann Lee", role="CTO", replace=True)
    assert vault.match("Ann Lee").meaning == "CTO" and "Designer at Acme since 2019" in vault.text(ANN)


def test_a_heading_that_gives_the_old_status_is_told(vault):
    vault.lay({"projects.md": "# Projects\n\n## Done\n- **Heron** — a radio\n"})
    assert "“Done” stays too" in vault.write(remember.project, "Heron", status="Active", replace=True).summary


@pytest.mark.parametrize("line", ["> [!info] Status: blocked", "It is now [status:: blocked], sadly."])
def test_a_status_that_is_given_in_passing_too_is_told(vault, line):
    vault.lay({HERON: f"# Heron\n\n**Status:** active\n\n## Log\n\n{line}\n"})
    assert "“blocked” stays too" in vault.write(remember.project, "Heron", status="done", replace=True).summary


@pytest.mark.parametrize("comment, is_told", [("per Bo", True), ("CTO | CEO", False)])
def test_a_yaml_comment_that_now_stands_by_a_new_value_is_told(vault, comment, is_told):
    vault.lay({ANN: f"---\nrole: CTO # {comment}\n---\n"})
    assert ("a comment" in vault.write(remember.person, "Ann Lee", role="CEO", replace=True).summary) == is_told


def test_a_link_to_a_forgotten_profile_is_told(vault):
    vault.lay({HERON: "# Heron\n\nA radio.\n", "Plans.md": "After [[heron]], rest.\n"})
    assert "a link to it in Plans.md now leads nowhere" in vault.write(forget.forget, "Heron").summary


def test_a_fact_is_no_field_to_replace(vault):
    vault.lay({ANN: "# Ann Lee\n\n## Facts\n- [works_at:: Acme]\n"})
    assert "“Acme” stays too" in vault.write(remember.person, "Ann Lee", affiliation="Zed", replace=True).summary
    assert vault.text(ANN) == "# Ann Lee\n\n**Affiliation:** Zed\n\n## Facts\n- [works_at:: Acme]\n"


@pytest.mark.parametrize("role", ["same company, backend", "one step below that"])
def test_a_row_is_not_taken_from_above_one_that_points_to_it(vault, role):
    vault.lay({"CLAUDE.md": f"{PEOPLE}| Cy Dorn | CFO, Acme |\n| Ed Gale | CTO, Zed |\n| Flo Hart | {role} |\n"})
    with pytest.raises(VaultError, match="Nothing was changed"):
        vault.write(forget.forget, "Ed Gale")


def test_a_field_that_is_replaced_is_not_said_to_stay(vault):
    vault.lay({"Projects/Draco.md": "# Draco\n[status:: active]\n"})
    summary = vault.write(remember.project, "Draco", status="Paused", replace=True).summary
    assert summary == "Remembered Draco, in the place of “active”"


@pytest.mark.parametrize(
    "row, corrected",
    [
        ("My sister, works as a nurse", "My sister, works as a doctor"),
        ("Ex-Google, now nurse", "Ex-Google, now doctor"),
        ("My sister, a fine nurse", "doctor; My sister, a fine nurse"),
    ],
)
def test_a_role_takes_the_place_of_no_other_clause(vault, row, corrected):
    vault.lay({ANN: "**Role:** nurse\n", "CLAUDE.md": f"{PEOPLE}| Ann Lee | {row} |\n"})
    summary = vault.write(remember.person, "Ann Lee", role="doctor", replace=True).summary
    assert vault.match("Ann Lee").meaning == corrected and ("stays too" in summary) == ("nurse" in corrected)


def test_the_same_role_replaces_nothing(vault):
    vault.lay({"CLAUDE.md": "## People\n- **Ann Lee** — CFO\n"})
    assert vault.write(remember.person, "Ann Lee", role="CFO", affiliation="Acme").summary == "Remembered Ann Lee"


def test_the_status_of_a_project_that_a_row_mentions_stays(vault):
    vault.lay(
        {HERON: "# Heron\n**Status:** Paused\n", "CLAUDE.md": "## Projects\n- **Heron** — replaces Egret (paused)\n"}
    )
    vault.write(remember.project, "Heron", status="Active", replace=True)
    assert "replaces Egret (paused)" in vault.text("CLAUDE.md")


def test_a_remark_on_a_nickname_is_no_role(vault):
    row = "## Nicknames\n| Nickname | Person |\n|---|---|\n| Nan | Ann Lee, never to her face |\n"
    vault.lay({ANN: "**Role:** buyer\n", "memory/glossary.md": row}).write(
        remember.person, "Ann Lee", role="CFO", replace=True
    )
    assert vault.text("memory/glossary.md") == row


@pytest.mark.parametrize("key, name", [("Sam", "Samuel"), ("Ana", "Ana María de la Cruz López")])
def test_nor_is_the_name_that_a_row_opens_with(vault, key, name):
    vault.lay({"CLAUDE.md": f"{PEOPLE}| **{key}** | {name}, Engineer |\n"}).write(
        remember.person, key, role="CTO", replace=True
    )
    assert f"| {name}, CTO |" in vault.text("CLAUDE.md")


def test_a_hot_row_under_its_old_status_is_told(vault):
    vault.lay(
        {HERON: "# Heron\n**Status:** Paused\n", "CLAUDE.md": "## Projects\n### On hold\n- **Heron** — a radio\n"}
    )
    assert "“On hold” stays too" in vault.write(remember.project, "Heron", status="Active", replace=True).summary


def test_a_preference_that_stays_under_another_heading_is_told(vault):
    vault.lay({"CLAUDE.md": "## Preferences\n### Work\n- Be formal\n### Home\n- Be formal\n"})
    assert vault.write(forget.forget, "Be formal").summary.endswith("; CLAUDE.md:4 has it too")


def test_a_preference_is_not_taken_from_above_its_exception(vault):
    vault.lay({"CLAUDE.md": "## Preferences\n- Use uv\n- Use pnpm\n- Except in legacy/, where it is npm\n"})
    with pytest.raises(VaultError, match="Except"):
        vault.write(forget.forget, "Use pnpm")


@pytest.mark.parametrize(
    "file, text, arguments",
    [
        ("memory/people.md", "## Do not contact\n- **Di Fox** — cook\n", [remember.person, "Di Fox"]),
        ("memory/glossary.md", "## Do not use\n- **PSR** — status\n", [remember.term, "PSR", "status"]),
    ],
)
def test_a_row_that_is_made_hot_on_request_keeps_its_warning(vault, file, text, arguments):
    vault.lay({file: text}).write(*arguments, hot=True)
    assert "(Listed under: Do not " in vault.text("CLAUDE.md")


@pytest.mark.parametrize("role", ["Buyer, Zed", "Buyer (Zed)"])
def test_a_firm_that_stays_in_a_row_is_told(vault, role):
    vault.lay({"CLAUDE.md": f"## People\n| Who | Role |\n|---|---|\n| Cy Dunn | {role} |\n"})
    assert (
        f"“{role}” stays"
        in vault.json("remember", "person", "Cy Dunn", "--affiliation", "Norvik", "--replace")["summary"]
    )
