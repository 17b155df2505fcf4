import pytest

from vault_memory.edit import remember
from vault_memory.edit.forget import forget
from vault_memory.edit.merge import merge
from vault_memory.edit.rename import rename

GLOSSARY = "memory/glossary.md"
TERMS = "| Term | Meaning |\n|---|---|\n"
IVO = "memory/people/ivo-kranz.md"


def test_rename_keeps_old_names_and_handles(vault):
    vault.write(remember.person, "Ivo Kranz", aliases=["Krazy"], role="Buyer", hot=True)
    vault.write(remember.project, "Heron", aliases=["the rewrite"], hot=True)
    vault.write(remember.term, "berth", "a slot", hot=True)
    for old, new in (("Ivo Kranz", "Ivo Tarn"), ("Heron", "Egret"), ("berth", "bay")):
        vault.write(rename, old, new)
    names = {
        "#ivo-kranz": "Ivo Tarn",
        "Kranz": "Ivo Tarn",
        "#ivo-tarn": "Ivo Tarn",
        "Krazy": "Ivo Tarn",
        "Heron": "Egret",
        "the rewrite": "Egret",
        "berth": "bay",
    }
    assert {name: (vault.match(name).name, vault.match(name).tier) for name in names} == {
        k: (v, "hot") for k, v in names.items()
    }
    assert "| Ivo Tarn / Krazy | Buyer |" in vault.text("CLAUDE.md")
    assert vault.json("doctor")["problems"] == []


def test_rename_keeps_the_names_in_a_title_and_in_a_hot_row(vault):
    vault.lay({"CLAUDE.md": "| Who | Role |\n|---|---|\n| **Big Lou** | Louis Tarn, buyer |\n"})
    vault.lay({"memory/people/zen.md": "# Zen (QA)\n\n**Full name:** Eugenia Sorn\n"})
    vault.write(rename, "Louis Tarn", "Ulo Tarn"), vault.write(rename, "Eugenia Sorn", "Eugenia Holt")
    assert [(vault.match(name).name, vault.match(name).tier) for name in ("Big Lou", "Ulo Tarn", "Zen")] == [
        ("Ulo Tarn", "hot"),
        ("Ulo Tarn", "hot"),
        ("Eugenia Holt", "profile"),
    ]


@pytest.mark.parametrize("link", ["[[ivo-kranz]]", "[[people/Ivo-Kranz|Ivo]]", "[Ivo](../memory/people/ivo-kranz.md)"])
def test_a_renamed_profile_keeps_its_file_while_a_note_links_to_it(vault, link):
    vault.lay({"memory/people/ivo-kranz.md": "# Ivo Kranz\n", "notes/a.md": f"Met {link}.\n"})
    assert vault.write(rename, "Ivo Kranz", "Ivo Tarn").files == ["memory/people/ivo-kranz.md"]
    assert [vault.match(name).name for name in ("#ivo-tarn", "#ivo-kranz")] == ["Ivo Tarn"] * 2


def test_merge_keeps_all_names_and_text(vault):
    other = "# Iwo Kranz\n\n**Also known as:** IK\n**Role:** Planner\n**Email:** i@example.org\n\nMet in Oslo.\n\n## Notes\n- likes [[tea]]\n"
    vault.lay({"memory/people/iwo.md": other, "CLAUDE.md": "| Who | Role |\n|---|---|\n| Iwo Kranz | 4th floor |\n"})
    vault.write(remember.person, "Ivo Kranz", role="Buyer", note="has a dog")
    vault.write(merge, "Iwo Kranz", "Ivo Kranz")
    assert {(vault.match(name).name, vault.match(name).tier) for name in ("IK", "Iwo Kranz", "#iwo")} == {
        ("Ivo Kranz", "hot")
    }
    kept = ("Buyer", "Planner", "i@example.org", "Met in Oslo.", "- likes [[tea]]", "has a dog", "4th floor")
    assert [vault.text(IVO).count(text) for text in kept] == [1] * len(kept)
    assert vault.text(".trash/iwo.md") == other


def test_merging_terms_keeps_both_wordings(vault):
    vault.lay({GLOSSARY: TERMS + "| berth | a slot |\n| bay | rack space |\n"}).write(merge, "bay", "berth")
    assert vault.text(GLOSSARY) == TERMS + "| berth, bay | a slot; rack space |\n"


def test_rename_and_dropping_an_alias_leave_links_alone(vault):
    links = "https://example.org/Heron/board, [[tasks/Heron]], tasks/heron.md"
    vault.lay({"CLAUDE.md": f"## Projects\n- **Heron** — see {links}\n", "memory/projects/heron.md": "# Heron\n"})
    vault.lay({GLOSSARY: TERMS + "| [PG](https://example.org) / postgres / pgsql <!-- ask Bo --> | the database |\n"})
    vault.write(rename, "Heron", "Grey Egret"), vault.write(forget, "postgres", "pgsql")
    assert vault.text("CLAUDE.md") == f"## Projects\n- **Grey Egret** — see {links}\n"
    assert "| [PG](https://example.org) / postgres <!-- ask Bo --> |" in vault.text(GLOSSARY)


def test_merging_into_a_row_makes_one_profile_and_a_manifest_line_can_be_merged(vault):
    vault.lay(
        {"CLAUDE.md": "## People\n- **Ivo Kranz** — buyer\n", "memory/people/i.md": "# Ivo Krans\n\n## Notes\n- Tea\n"}
    )
    vault.lay({"projects.md": "- **Osprey** — a grant\n- **Kestrel** — sensors\n"})
    assert set(vault.write(merge, "Ivo Krans", "Ivo Kranz").files) == {
        IVO,
        "memory/people/i.md",
        ".trash/i.md",
        GLOSSARY,
    }
    vault.write(merge, "Osprey", "Kestrel")
    assert (vault.match("Krans").details["Notes"], vault.match("Osprey").name) == ("Tea", "Kestrel")


def test_renaming_project_magpie_renames_magpie(vault):
    vault.lay(
        {"CLAUDE.md": "## Projects\n- **Magpie** — bank feed\n", "memory/projects/magpie.md": "# Project Magpie\n"}
    )
    vault.write(rename, "Magpie", "Jackdaw")
    assert vault.text("CLAUDE.md") == "## Projects\n- **Jackdaw** — bank feed\n"
    assert [source.file for source in vault.match("Magpie").sources] == ["CLAUDE.md", "memory/projects/jackdaw.md"]
