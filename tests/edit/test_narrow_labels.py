"""A label such as University or Maiden name says more than its like, and stays with its value."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember
from vault_memory.edit.merge import merge
from vault_memory.edit.rename import rename
from vault_memory.hotcache import pins

ROE, VOSS = "People/Ann Roe.md", "People/Ann Voss.md"


@pytest.mark.parametrize(
    ("source", "target", "lines"),
    [
        ("**University:** Tarn", "**Company:**", ["**Company:**", "**University:** Tarn"]),
        ("**University:** Tarn", "**University:**", ["**University:** Tarn"]),
        ("**Employer:** Acme", "**University:**", ["**University:**", "**Employer:** Acme"]),
        ("**Relationship:** married", "**Role:**", ["**Role:**", "**Relationship:** married"]),
        ("**Relationship:** aunt", "**Relationship:** friend", ["- Relationship as listed: aunt"]),
        ("**Maiden name:** Kettle", "**Role:** cook", ["- Maiden name as listed: Kettle"]),
        ("**Preferred name:** Nan", "**Role:** cook", ["- Preferred name as listed: Nan"]),
    ],
)
def test_a_merge_keeps_the_label(vault, source, target, lines):
    vault.lay({ROE: f"# Ann Roe\n{source}\n", VOSS: f"# Ann Voss\n{target}\n"}).write(merge, "Ann Roe", "Ann Voss")
    assert set(lines) <= set(vault.text(VOSS).splitlines())


def test_logseq_properties_keep_their_names_in_a_merge(vault):
    properties = ["email:: ann@example.org", "company:: Acme", "relationship:: sister"]
    pages = {"pages/Ann Roe.md": "\n".join(["type:: person", *properties, ""]), "pages/Ann Voss.md": "type:: person\n"}
    vault.lay({"logseq/config.edn": "{}", **pages}).write(merge, "Ann Roe", "Ann Voss")
    assert set(properties) <= set(vault.text("pages/Ann Voss.md").splitlines())


def test_a_demoted_row_keeps_its_headers(vault):
    vault.lay({"CLAUDE.md": "## People\n| Who | Relationship | University |\n|--|--|--|\n| Ann Voss | aunt | Tarn |\n"})
    vault.write(pins.pin, "Ann Voss", deep=True)
    assert vault.match("Ann Voss").details == {"Relationship": "aunt", "University": "Tarn"}


def test_a_firm_does_not_fill_an_empty_university(vault):
    vault.lay({VOSS: "---\nuniversity:\n---\n"}).write(remember.person, "Ann Voss", affiliation="Acme")
    assert vault.text(VOSS) == "---\nuniversity:\naffiliation: Acme\n---\n"


def test_a_new_stage_name_does_not_overwrite_the_real_name(vault):
    vault.lay({"People/Nightjar.md": "# Nightjar\n**Real name:** Anna Roe\n"})
    with pytest.raises(VaultError, match="Nightjar is another name of Anna Roe"):
        vault.write(rename, "Nightjar", "Nighthawk")
    vault.write(rename, "Nightjar", "Anna Voss")
    assert "**Real name:** Anna Voss" in vault.text("People/Nightjar.md")
