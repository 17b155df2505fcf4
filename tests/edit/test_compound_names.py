"""Names with a comma, dash or colon in them, which elsewhere part one name from another or from a remark."""

import re

import pytest

from vault_memory.edit import remember
from vault_memory.edit.forget import forget
from vault_memory.edit.merge import merge
from vault_memory.edit.rename import rename


def test_father_and_son_are_two_people(vault):
    vault.write(remember.person, "Cy Om, Jr.", role="Chef")
    vault.write(remember.person, "Cy Om, Sr.", role="Cook")
    assert [vault.match(name).meaning for name in ("Cy Om Jr.", "Cy Om, Sr.")] == ["Chef", "Cook"]


@pytest.mark.parametrize("new, key", [("Cy Berg", "Cy Berg"), ("Cy Berg, Jr.", '"Cy Berg, Jr."')])
def test_a_person_is_renamed_whole(vault, new, key):
    vault.write(remember.person, "Cy Om, Jr.", role="Chef", hot=True)
    file = vault.write(rename, "Cy Om, Jr.", new).files[0]
    assert f"| {key} | Chef |" in vault.text("CLAUDE.md") and f"# {new}\n" in vault.text(file)
    assert vault.match("Cy Om, Jr.").name == vault.match(new).name


def test_a_project_is_renamed_whole(vault):
    vault.write(remember.project, "Move, phase 1", status="Done", hot=True)
    vault.write(rename, "Move, phase 1", "Relocation")
    assert "| Relocation | Relocation | projects/relocation.md |" in vault.text("memory/glossary.md")
    assert vault.match("Move, phase 1").name == "Relocation"


def test_a_part_of_a_name_in_quotes_is_renamed_within_them(vault):
    row = '## People\n| Who | Role |\n|---|---|\n| "Cy Om, PhD" | Chef |\n'
    vault.lay({"CLAUDE.md": row, "memory/people/cy-om.md": "# Cy Om, PhD\n"}).write(rename, "Cy Om", "Cy Berg")
    assert vault.text("CLAUDE.md") == row.replace("Cy Om", "Cy Berg")


@pytest.mark.parametrize("zed", ["Parent firm.\n", "---\naliases: [ZD]\n---\nParent firm.\n"])
def test_a_merge_and_a_rename_keep_such_names(vault, zed):
    vault.lay({"Companies/Acme, Inc.md": '---\naliases: ["Widgets, Ltd."]\n---\nMaker.\n', "Companies/Zed.md": zed})
    vault.write(merge, "Acme, Inc", "Zed")
    vault.write(rename, "Zed", "Zed, Inc.")
    assert len({vault.match(name).name for name in ("Acme, Inc", "Widgets, Ltd.", "Zed, Inc.", "Zed")}) == 1


@pytest.mark.parametrize(
    "old, new", [("Acme - Website", "Acme - Shop"), ("Q3: Launch", "Q4: Launch"), ("Site (EU)", "Site (UK)")]
)
def test_a_title_of_several_parts_is_renamed_whole_if_it_is_given_whole(vault, old, new):
    vault.write(remember.project, old, status="Active")
    outcome = vault.write(rename, old, new)
    profile = vault.text(outcome.files[0])
    assert outcome.summary == f"Renamed {old} to {new}" and re.findall("(?m)^# .*", profile) == [f"# {new}"]
    assert f"| {new} | {new} |" in vault.text("memory/glossary.md") and vault.match(new).details["Status"] == "Active"


def test_of_two_projects_that_open_alike_the_reply_names_the_one_that_went(vault):
    for name in ("Q3: Hiring", "Q3: Launch"):
        vault.write(remember.project, name, background="Work")
    assert vault.write(forget, "Q3: Hiring").summary.startswith("Forgot Q3: Hiring; ")
    assert vault.match("Q3: Launch").sources[-1].file == "memory/projects/q3-launch.md"


@pytest.mark.parametrize("new", ["Falcon CI/CD", "Falcon: Phase 2"])
def test_a_name_that_no_file_can_have_becomes_an_alias(vault, new):
    vault.lay({"Projects/Falcon.md": "---\nstatus: active\n---\nA radio.\n"}).write(rename, "Falcon", new)
    assert vault.match(new).meaning == vault.match("Falcon").meaning == "A radio."
