"""The name that a question offers for one of two namesakes is taken by every write."""

import re

import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import forget, remember

GLOSSARY = "memory/glossary.md"
TERMS = "| Term | Meaning |\n|---|---|\n| PM | product manager |\n| PM | afternoon |\n"


def offered(vault, *arguments, **options):
    with pytest.raises(Conflict) as question:
        vault.write(*arguments, **options)
    return re.search(r"Give one of: (.*)\.", str(question.value))[1].split("; ")


def test_a_term(vault):
    first, _ = offered(vault.lay({GLOSSARY: TERMS}), remember.term, "PM", "project manager", replace=True)
    vault.write(remember.term, first, "project manager", replace=True)
    assert vault.text(GLOSSARY) == TERMS.replace("product", "project")


@pytest.mark.parametrize("folder, field", [("People", "role"), ("Projects", "description")])
@pytest.mark.parametrize("by_file", [False, True])
def test_a_person_or_project(vault, folder, field, by_file):
    files = {
        f"{folder}/{year}/Ann Lee.md": f"---\n{field}: {what}\n---\n"
        for year, what in (("2025", "Dev"), ("2026", "Legal"))
    }
    edit = remember.person if folder == "People" else remember.project
    _, second = offered(vault.lay(files), edit, "Ann Lee", note="tea")
    name = f"Ann Lee ({folder}/2026/Ann Lee.md)" if by_file else second
    assert vault.write(edit, name, note="tea").files == [f"{folder}/2026/Ann Lee.md"]


def test_two_rows_of_one_name_with_other_jobs_are_not_corrected_as_one(vault):
    vault.lay({"CLAUDE.md": "## People\n- **Ann Lee** — Developer at Acme\n- **Ann Lee** — Lawyer at Zed\n"})
    with pytest.raises(VaultError, match="may be two people"):
        vault.write(remember.person, "Ann Lee", role="Lead", replace=True)


def test_a_row_that_gives_a_profiles_path_is_of_that_entry_whatever_its_title(vault):
    row = "## Project codenames\n| Codename | Project |\n|---|---|\n| Atlas | Old site (memory/projects/atlas.md) |\n"
    vault.lay({GLOSSARY: row, "memory/projects/atlas.md": "# Atlas (SUPERSEDED)\n\nCoaching.\n"})
    assert vault.write(forget.forget, "Atlas").applied and vault.result("Atlas").status == "unknown"
