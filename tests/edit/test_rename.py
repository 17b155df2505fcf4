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


def test_rename_changes_the_name_and_no_other_word(vault):
    row = "| Who | Role |\n|---|---|\n| **{}** | clerk; she will mark the Mark II, mark@example.org |\n"
    vault.lay({"CLAUDE.md": row.format("Mark")}).write(rename, "Mark", "Marka Holt")
    assert vault.text("CLAUDE.md") == row.format("Marka Holt")


@pytest.mark.parametrize(
    ("file", "link"),
    [
        ("a.md", '[him](memory/people/Ivo%20Kranz.md "profile")'),
        ("a.md", "[him]: <memory/people/Ivo Kranz.md>"),
        ("a.canvas", '{"nodes":[{"file":"memory/people/Ivo Kranz.md"}]}'),
        ("CLAUDE.md", "@memory/people/Ivo\\ Kranz.md"),
        (GLOSSARY, TERMS + "| berth | ask [[Ivo Kranz]] |\n"),
    ],
)
def test_any_kind_of_link_keeps_a_renamed_profile_in_its_place(vault, file, link):
    vault.lay({"memory/people/Ivo Kranz.md": "# Ivo Kranz\n", file: link})
    assert vault.write(rename, "Ivo Kranz", "Ivo Tarn").files == ["memory/people/Ivo Kranz.md"]


def test_the_links_in_its_own_rows_follow_a_renamed_profile(vault):
    row = "| Who | Role |\n|---|---|\n| [{0}](memory/people/{1}.md) / #{1} | buyer, see `people/{1}.md` |\n"
    vault.lay({"CLAUDE.md": row.format("Ivo Kranz", "ivo-kranz"), IVO: "# Ivo Kranz\n"})
    vault.write(rename, "Ivo Kranz", "Ivo Tarn")
    assert vault.text("CLAUDE.md") == row.format("Ivo Tarn", "ivo-tarn")


def test_merge_keeps_short_fields_nested_properties_and_footnotes(vault):
    gone = "---\nhome:\n  city: Oslo\ntags: [a]\n---\n# Iwo\n\n**Allergy:** nuts\n**Keys:** no\n\nLate.[^1]\n\n[^1]: Twice.\n"
    vault.lay(
        {
            "memory/people/iwo.md": gone,
            IVO: "---\ntags: [b]\n---\n# Ivo Kranz\n\nNow doughnuts.[^1]\n\n[^1]: Fridays.\n",
        }
    )
    vault.write(merge, "Iwo", "Ivo Kranz")
    assert vault.text(IVO) == (
        "---\ntags: [b, a]\naliases: [Iwo]\nhome:\n  city: Oslo\n---\n# Ivo Kranz\n\nNow doughnuts.[^1]\n\n[^1]: Fridays.\n\n"
        "## Notes\n\n**Allergy:** nuts\n**Keys:** no\n\nLate.[^2]\n\n[^2]: Twice.\n"
    )


def test_links_to_a_merged_profile_still_lead_somewhere(vault):
    files = {"memory/people/iwo.md": "# Iwo\n", IVO: "# Ivo Kranz\n", "a.md": "Met [[iwo]].\n"}
    vault.lay(files | {"CLAUDE.md": "Ask [him](memory/people/iwo.md).\n"}).write(merge, "Iwo", "Ivo Kranz")
    assert (vault.text("CLAUDE.md"), vault.text("a.md")) == (f"Ask [him]({IVO}).\n", files["a.md"])
    assert vault.text("memory/merged/iwo.md") == "Merged into [[memory/people/ivo-kranz]].\n"
    assert vault.match("Iwo").name == "Ivo Kranz"


def test_terms_merge_with_their_own_files(vault):
    vault.lay(
        {
            "memory/context/acme.md": "# Acme\nOur firm.\n\n## Sites\n- Oslo\n",
            GLOSSARY: TERMS + "| HQ | head office |\n",
        }
    )
    vault.write(merge, "Acme", "HQ")
    assert (vault.match("Acme").name, vault.match("Acme").details["Sites"]) == ("HQ", "Oslo")


def test_a_row_merges_into_a_term_that_only_has_its_own_file(vault):
    vault.lay({"memory/context/acme.md": "# Acme\nOur firm.\n", GLOSSARY: TERMS + "| HQ | head office |\n"})
    vault.write(merge, "HQ", "Acme")
    assert (vault.match("HQ").name, vault.text(GLOSSARY)) == ("Acme", TERMS)
    assert vault.text("memory/context/acme.md").endswith("## Notes\n- head office\n")


@pytest.mark.parametrize(
    ("file", "link", "after", "name"),
    [
        ("People/Ann Lee.md", "", {"People/Ann Roe.md": "---\naliases: [Ann Lee]\n---\nMet.\n"}, "Ann Roe"),
        (
            "People/Ann Lee.md",
            "[[Ann Lee]]",
            {"People/Ann Lee.md": "---\nfull_name: Ann Roe\naliases: [Ann Lee]\n---\nMet.\n"},
            "Ann Roe",
        ),
        (
            "Projects/Ann Lee.md",
            "[[Ann Lee]]",
            {"Projects/Ann Lee.md": "---\naliases: [Ann Roe]\n---\nMet.\n"},
            "Ann Lee",
        ),
    ],
)
def test_a_renamed_note_of_the_users_own_stays_one_entry_with_its_row(vault, file, link, after, name):
    hot = f"## {file.partition('/')[0]}\n- **Ann Lee** — first\n"
    vault.lay({file: "---\n---\nMet.\n", "a.md": link, "CLAUDE.md": hot}).write(rename, "Ann Lee", "Ann Roe")
    assert {file: vault.text(file) for file in after} == after
    assert [(vault.match(n).name, len(vault.match(n).sources)) for n in ("Ann Lee", "Ann Roe")] == [(name, 2)] * 2


def test_someone_merges_into_a_member_of_a_team_file(vault):
    team = "# Team\n- **Ivo Kranz** — buyer\n- **Lea Sorn** — law\n"
    vault.lay({"memory/people/team.md": team, "CLAUDE.md": "## People\n- **Iwo Krans** — annex\n"})
    vault.write(merge, "Iwo Krans", "Ivo Kranz")
    assert (vault.match("Iwo Krans").name, vault.text("memory/people/team.md")) == ("Ivo Kranz", team)


def test_a_merge_keeps_an_alias_that_has_a_comma(vault):
    gone = '---\naliases: ["Baker, Ann"]\n---\nWorks at Baker Ltd.\n'
    vault.lay({".obsidian/app.json": "{}", "People/Ann Lee.md": gone, "People/Ann Marsh.md": "Lead.\n"})
    vault.run("merge", "Ann Lee", "Ann Marsh")
    assert "Baker, Ann" in vault.text("People/Ann Marsh.md")
