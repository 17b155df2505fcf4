"""What stands straight under an entry stays with it, and is said of no other."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember
from vault_memory.edit.forget import forget
from vault_memory.edit.merge import merge
from vault_memory.edit.rename import rename
from vault_memory.hotcache import pins

HOT, GLOSSARY = "CLAUDE.md", "Glossary.md"
BELOW = ["Owner: Kim", "Example: on Fridays", "_Deprecated: do not use._", "![[psr.png]]", "%% unverified %%"]


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}"})


@pytest.mark.parametrize("line", BELOW)
def test_a_new_paragraph_goes_below_the_lines_of_the_last(vault, line):
    text = f"**ARR** — revenue\n\n**PSR** — report\n{line}\n"
    vault.lay({GLOSSARY: text}).write(remember.term, "BBX", "box")
    assert vault.text(GLOSSARY) == f"{text}\n**BBX** — box\n"


@pytest.mark.parametrize("line", BELOW)
def test_they_go_with_a_paragraph_that_is_demoted_or_forgotten(vault, line):
    vault.lay({HOT: f"## Terms\n\n**PSR** — report\n{line}\n\n**ARR** — revenue\n"})
    for edit, options, home in ((pins.pin, {"deep": True}, "memory/glossary.md"), (forget, {}, ".trash/psr.md")):
        vault.write(edit, "PSR", **options)
        assert vault.text(HOT) == "## Terms\n\n**ARR** — revenue\n" and line in vault.text(home)
        vault.memory.undo()


def test_a_bullets_second_paragraph_is_no_label_of_the_next(vault):
    vault.lay({HOT: "## People\n\n- **Ann Lee** — designer\n\n  On leave.\n\n- **Bo Ek** — analyst\n"})
    vault.write(pins.pin, "Bo Ek", deep=True)
    assert "On leave" not in vault.text("memory/people/bo-ek.md")


def test_a_comment_amid_a_list_is_not_left_to_the_bullet_before(vault):
    vault.lay({HOT: "## People\n- **Bo Ek** — analyst\n- **Cy Orr** — ops\n<!-- on leave -->\n- **Di Fox** — chef\n"})
    with pytest.raises(VaultError, match="the comment under Cy Orr"):
        vault.write(forget, "Cy Orr")


def test_a_group_after_the_numbers_is_handed_down(vault):
    head = "| # | Category | Term | Definition |\n|---|---|---|---|\n| 1 | Eng | ZZT | zed |\n"
    vault.lay({GLOSSARY: f"{head}| 2 | Sales | PSR | report |\n| 3 | | ARR | revenue |\n"}).write(forget, "PSR")
    assert vault.text(GLOSSARY) == f"{head}| 3 | Sales | ARR | revenue |\n"


def test_further_lines_of_a_meaning_that_is_replaced_are_in_the_trash(vault):
    vault.lay({GLOSSARY: "**ARR** — revenue\n\n**PSR** — report\nTTR is time to resolve\n"})
    assert ".trash/psr.md" in vault.write(remember.term, "PSR", "review", replace=True).summary
    assert "TTR is time to resolve" in vault.text(".trash/psr.md")


def test_a_term_is_not_added_beside_a_heading_for_it_that_was_passed_over(vault):
    text = (
        "## P\n\n### PSR\nPipeline status report\n\n#### History\nStarted 2019\n\n---\nLast reviewed by Kim in May.\n"
    )
    with pytest.raises(VaultError, match="PSR is there already"):
        vault.lay({GLOSSARY: text}).write(remember.term, "PSR", "review", replace=True)


def test_a_retitled_note_keeps_its_old_name_once_its_file_is_renamed(vault):
    vault.lay({"Projects/Heron.md": "# Heron\nStatus: active\n", "May.md": "[[Heron]]\n"}).write(
        rename, "Heron", "Egret"
    )
    (vault.path / "Projects/Heron.md").rename(vault.path / "Projects/Egret.md")
    assert vault.match("Heron").name == "Egret"


def test_a_nicknames_row_has_the_name_once(vault):
    table = "## Nicknames\n| Nickname | Person | Note |\n|---|---|---|\n| Di | Di Fox | at work |\n"
    vault.lay({"memory/glossary.md": table, "memory/people/bo-ek.md": "# Bo Ek\n"})
    vault.write(remember.person, "Bo Ek", aliases=["Bee"])
    assert vault.text("memory/glossary.md") == f"{table}| Bee | Bo Ek |  |\n"


def test_a_comment_over_a_bullet_is_not_left_to_the_next(vault):
    vault.lay({HOT: "## People\n- **Bo Ek** — analyst\n<!-- leaving -->\n- **Cy Orr** — ops\n- **Di Fox** — chef\n"})
    with pytest.raises(VaultError, match="the comment over Cy Orr"):
        vault.write(forget, "Cy Orr")


def test_an_indented_list_is_not_merged_in_under_a_bullet(vault):
    vault.lay(
        {"People/Ann L.md": "## Notes\n  - diabetic\n    - since May\n", "People/Ann Lee.md": "## Notes\n- Her son\n"}
    )
    vault.write(merge, "Ann L", "Ann Lee")
    assert vault.text("People/Ann Lee.md").endswith("- Her son\n- diabetic\n  - since May\n")


def test_an_old_meaning_does_not_come_back_over_what_was_written_of_the_new(vault):
    vault.lay({GLOSSARY: "- **QRX** — quick exchange\n"}).write(remember.term, "QRX", "queue reader", replace=True)
    vault.lay({GLOSSARY: vault.text(GLOSSARY) + "  - runs nightly\n"})
    with pytest.raises(VaultError, match="runs nightly"):
        vault.memory.undo()


@pytest.mark.parametrize("mark", ["[^1]", " <!-- going bust -->"])
def test_the_reply_tells_of_a_remark_that_now_stands_by_the_new_value(vault, mark):
    vault.lay({"People/Bo Ek.md": f"**Company:** Acme{mark}\n\n[^1]: Bust.\n"})
    assert "comment or footnote" in vault.write(remember.person, "Bo Ek", affiliation="Zed", replace=True).summary


def test_a_task_is_no_status_to_replace(vault):
    with pytest.raises(VaultError, match="holds a task"):
        vault.lay({"Projects/Heron.md": "## Status\n- [ ] sign\n"}).write(
            remember.project, "Heron", status="paused", replace=True
        )


@pytest.mark.parametrize(("comment", "status"), [("wrong, ask Kim", 2), ("add more here", 0)])
def test_a_comment_under_the_last_bullet_may_be_about_it(vault, comment, status):
    vault.lay({GLOSSARY: f"- **BBB** — two\n- **CCC** — three\n<!-- {comment} -->\n"})
    assert vault.run("forget", "CCC").returncode == status


def test_a_nested_term_takes_along_the_warning_of_the_entry_over_it(vault):
    vault.lay({HOT: "## Terms\n- **Retired plans** — never quote these\n  - **Gold** — 60 a month\n  - **Tin** — 5\n"})
    vault.write(pins.pin, "Gold", deep=True)
    assert "never quote these" in vault.text("memory/glossary.md")


@pytest.mark.parametrize("role", ["Reports to him", "Engineer on his team", "same team"])
def test_a_row_is_not_demoted_from_above_one_that_points_to_it(vault, role):
    vault.lay(
        {HOT: f"## People\n| Who | Role |\n|---|---|\n| Ann Lee | CEO |\n| Bo Ek | Buyer |\n| Jo Day | {role} |\n"}
    )
    with pytest.raises(VaultError, match="the line under Bo Ek"):
        vault.write(pins.pin, "Bo Ek", deep=True)


@pytest.mark.parametrize("first", ["Never deploy on Fridays", "VAT: GB123"])
def test_the_first_of_a_headings_bullets_is_not_replaced_as_its_meaning(vault, first):
    file, bullets = "memory/context/stack.md", f"- {first}\n- Hotfixes need two approvals\n"
    vault.lay({file: f"# Stack\n\n## Code freeze\n\n{bullets}"})
    assert "in the place of" not in vault.write(remember.term, "Code freeze", "the last week", replace=True).summary
    assert bullets in vault.text(file) and vault.match("Code freeze").meaning == "the last week"


@pytest.mark.parametrize("words", ["VP Sales (allergic to nuts)", "owes me lunch"])
def test_what_a_row_said_besides_a_job_is_kept_when_the_role_is_replaced(vault, words):
    vault.lay({HOT: f"## People\n- **Di Fox** — {words}\n"}).write(remember.person, "Di Fox", role="CEO", replace=True)
    assert f"Was listed as: {words}" in vault.text("memory/people/di-fox.md")


def test_a_sentence_that_stood_for_a_status_is_kept(vault):
    vault.lay({"Projects/Heron.md": "## Current State\nSee the wiki for our servers.\n"})
    vault.write(remember.project, "Heron", status="paused", replace=True)
    assert "See the wiki for our servers." in vault.text("Projects/Heron.md")


def test_a_paragraph_does_not_become_a_heading_when_the_bullet_over_a_rule_goes(vault):
    vault.lay({GLOSSARY: "Check with legal.\n- **PSR** — report\n---\n"}).write(forget, "PSR")
    assert vault.text(GLOSSARY) == "Check with legal.\n\n---\n"


def test_a_row_stays_while_the_next_is_married_to_him(vault):
    vault.lay({HOT: "## People\n- **Cy Dunn** — CFO\n- **Ed Orr** — dev\n- **Flo Hay** — dev; married to him\n"})
    with pytest.raises(VaultError, match="says “married to him” of it"):
        vault.write(forget, "Ed Orr")


@pytest.mark.parametrize("remark", ["(Both cancelled in 2024.)", "We stopped paying for both in May."])
def test_a_new_bullet_does_not_come_above_words_about_both(vault, remark):
    text = f"# Tools\n\n- Jira\n- Slack\n\n{remark}\n"
    vault.lay({"memory/context/tools.md": text}).run("remember", "context", "tools", "We use Linear")
    assert vault.text("memory/context/tools.md") == f"{text}\n---\n\n- We use Linear\n"


def test_an_underlined_title_keeps_its_line(vault):
    text = "Office\n======\n- Kim has the key\n"
    vault.lay({"memory/context/office.md": text}).run("remember", "context", "office", "Sue waters plants")
    assert vault.text("memory/context/office.md") == f"{text}- Sue waters plants\n"


def test_closing_words_about_all_do_not_go_with_the_last_entry(vault):
    vault.lay({GLOSSARY: "### PSR\nreport\n\nWeekly.\n\n### QBR\nreview\n\nAll terms on this page are secret.\n"})
    with pytest.raises(VaultError, match="may be the file's own"):
        vault.write(merge, "QBR", "PSR")


def test_undo_puts_no_bullet_between_a_line_and_one_about_them(vault):
    vault.lay({HOT: "## Preferences\n- Use tabs\n- Use vim\n- Be brief\n"}).run("forget", "Use vim")
    vault.lay({HOT: "## Preferences\n- Use tabs\n- They must be real\n- Be brief\n"}).run("undo")
    assert "- Use tabs\n- They must be real\n" in vault.text(HOT)


@pytest.mark.parametrize("below", ["- **Email:** ann@x.example", "- Allergic to nuts", "\nThe last one signs."])
def test_a_person_stays_above_a_line_that_may_be_about_them(vault, below):
    vault.lay({HOT: f"## People\n- **Bob Ray** — CTO\n- **Ann Lee** — CFO\n{below}\n"})
    with pytest.raises(VaultError, match=r"names nobody|may mean Ann Lee"):
        vault.write(forget, "Ann Lee")


def test_a_new_line_is_not_among_what_we_stopped_paying_for(vault):
    stopped = "We stopped paying for the following.\n\n- Jira\n"
    vault.lay({"memory/context/tools.md": f"# Tools\n\n{stopped}"}).run("remember", "context", "tools", "Slack")
    assert vault.text("memory/context/tools.md").endswith(f"- Slack\n\n{stopped}")


@pytest.mark.parametrize("label", ["Never:", "Avoid the following"])
def test_a_new_preference_goes_above_a_bullet_that_warns_of_the_next(vault, label):
    vault.lay({HOT: f"## Preferences\n- be brief\n- {label}\n- emojis\n"}).write(remember.preference, "tables")
    assert vault.text(HOT) == f"## Preferences\n- be brief\n- tables\n- {label}\n- emojis\n"


def test_merged_code_does_not_become_a_part_of_a_bullet(vault):
    notes = {"People/Ann Lee.md": "## Todo\n\n- call\n", "People/Bo Kim.md": "## Todo\n\n    ssh bo@host\n"}
    vault.lay(notes).write(merge, "Bo Kim", "Ann Lee")
    assert vault.text("People/Ann Lee.md").endswith("- call\n\n## Todo\n\n    ssh bo@host\n")


PARTS = [
    "- never to clients\n",
    "\n- [ ] drop the old sheet\n- ask Kim\n",
    "\n1. Export\n2. Mail\n",
    "\n| Day | Owner |\n|---|---|\n| Fri | Tom |\n",
    "\n![chart](psr.png)\n",
    "\n**Owner:** Tom\n",
    "\n$$\nx=1\n$$\n",
]


@pytest.mark.parametrize("part", PARTS)
def test_a_paragraph_is_not_parted_from_the_list_table_or_picture_under_it(vault, part):
    entry = f"**PSR** — report\n{part}"
    vault.lay({GLOSSARY: f"**ARR** — revenue\n\n{entry}"})
    with pytest.raises(VaultError, match="the unindented text under PSR"):
        vault.write(forget, "PSR")
    vault.write(remember.term, "BBX", "box")
    assert entry in vault.text(GLOSSARY)
    assert vault.match("BBX").meaning == "box"


def test_undo_leaves_no_list_under_the_paragraph_before(vault):
    vault.lay({GLOSSARY: "**ARR** — revenue\n\n**PSR** — report\n"}).write(remember.term, "BBX", "box")
    vault.lay({GLOSSARY: vault.text(GLOSSARY) + "\n- never to clients\n"})
    assert "undo would lose that edit" in vault.run("undo").stderr


@pytest.mark.parametrize("below", ["- Example: the Friday mail", "- **MBR** — the monthly version of that"])
def test_a_term_stays_above_its_example_or_a_version_of_that(vault, below):
    vault.lay({GLOSSARY: f"- **ARR** — revenue\n- **PSR** — report\n{below}\n"})
    with pytest.raises(VaultError, match="the line under PSR"):
        vault.write(forget, "PSR")


def test_a_new_preference_does_not_fill_an_empty_never(vault):
    vault.lay({HOT: "## Preferences\n- be brief\n- Never do these:\n"}).write(remember.preference, "tables")
    assert vault.text(HOT) == "## Preferences\n- be brief\n- tables\n- Never do these:\n"


@pytest.mark.parametrize("status", ["shipped", "waiting on legal"])
def test_a_sentence_under_a_status_is_no_part_of_it(vault, status):
    vault.lay({"CLAUDE.md": f"## Projects\n### Osprey\nStatus: {status}\nRewrite of billing.\n"})
    reply = vault.json("remember", "project", "Osprey", "--status", "active", "--replace")
    assert reply["summary"] == f"Remembered Osprey, in the place of “{status}”"
    assert (vault.match("Osprey").details["Status"], vault.match("Osprey").meaning) == ("active", "Rewrite of billing.")
