"""A comma parts the names of a list, and so a name that has one stands in quotes."""

import pytest

from vault_memory.edit import remember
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
