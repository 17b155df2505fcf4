"""After a rename or a merge, words and links are about what they were about."""

import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import forget, merge, remember, rename

HOT, GLOSSARY = "CLAUDE.md", "memory/glossary.md"
ANN, ATLAS = "memory/people/ann-lee.md", "memory/projects/atlas.md"
HEADER = "| Term | Meaning |\n|---|---|\n"


@pytest.mark.parametrize(
    ("meaning", "name"), [("the map server", "Atlas"), ("new billing", "Orion"), ("codename for Q3", "Orion")]
)
def test_a_term_is_renamed_with_a_project_only_if_it_tells_of_that(vault, meaning, name):
    vault.lay({GLOSSARY: f"{HEADER}| Atlas | {meaning} |\n", ATLAS: "# Atlas\n\nBilling rewrite.\n"})
    summary = vault.write(rename.rename, "Atlas", "Orion").summary
    assert vault.text(GLOSSARY) == f"{HEADER}| {name} | {meaning} |\n"
    assert ("keeps its name" in summary) == (name == "Atlas")


def test_a_rename_by_another_name_gives_both(vault):
    vault.lay({GLOSSARY: f"{HEADER}| PG / postgres | our database |\n"})
    assert vault.write(rename.rename, "postgres", "DB").summary == "Renamed PG (also postgres) to DB"


def test_a_row_in_context_is_not_renamed_with_a_project_of_its_name(vault):
    tools = "# Tools\n\n| Tool | Used for |\n|---|---|\n| Atlas | Our bank |\n"
    vault.lay({HOT: "## Projects\n\n- **Atlas** — Website relaunch\n", "memory/context/tools.md": tools})
    vault.write(rename.rename, "Atlas", "Orion")
    assert (vault.text("memory/context/tools.md"), "**Orion**" in vault.text(HOT)) == (tools, True)


def test_an_old_name_is_dropped_with_its_handle(vault):
    vault.write(remember.person, "Sam Ortiz", role="CFO")
    vault.write(rename.rename, "Sam Ortiz", "Sam Vale")
    vault.write(forget.forget, "Sam Vale", "Sam Ortiz")
    assert "ortiz" not in vault.text("memory/people/sam-vale.md").lower()


def test_the_status_of_a_merged_project_does_not_describe_the_other(vault):
    vault.lay(
        {ATLAS: "# Atlas\n\n**Status:** Active\n", "memory/projects/oven.md": "# Oven\n\n**Status:** Cancelled\n"}
    )
    vault.write(merge.merge, "Oven", "Atlas")
    assert "Cancelled" in vault.text(ATLAS) and "Cancelled" not in vault.match("Atlas").meaning


@pytest.mark.parametrize("slash", ["___", "%2F"])
def test_a_link_to_a_page_in_a_namespace_still_leads_there(vault, slash):
    ann, annie = (f"pages/Person{slash}{name}.md" for name in ("Ann Lee", "Annie Lee"))
    journal = {
        "logseq/config.edn": "{}",
        "journals/2026_01_01.md": "- met [[Person/Annie Lee]] and [[Person/Ann Lee]]\n",
    }
    vault.lay({ann: "- designer\n", annie: "- likes tea\n"} | journal)
    vault.write(merge.merge, "Annie Lee", "Ann Lee")
    assert vault.text(annie) == "Merged into [[Person/Ann Lee]].\n"
    assert vault.text(ann) == "alias:: Annie Lee\n\n- designer\n- likes tea\n"
    vault.write(rename.rename, "Ann Lee", "Ann Birk")
    assert "Ann Birk" in vault.text(ann)


def test_a_heading_over_a_merged_term_is_said_of_that_name(vault):
    vault.lay({GLOSSARY: f"## Current\n{HEADER}| PSR | report |\n\n## Deprecated\n{HEADER}| WSR | report |\n"})
    vault.write(merge.merge, "WSR", "PSR")
    assert vault.match("PSR").meaning == "report; WSR was listed under: Deprecated"


@pytest.mark.parametrize("change", [(forget.forget,), (rename.rename, "Preprod")])
def test_a_part_of_a_key_does_not_stand_for_the_whole(vault, change):
    vault.lay({GLOSSARY: f"{HEADER}| Dev/Staging/Prod | our environments |\n"})
    with pytest.raises(Conflict, match="only a part of Dev/Staging/Prod"):
        vault.write(change[0], "Staging", *change[1:])
    assert vault.write(change[0], "Dev/Staging/Prod", *change[1:]).files


def test_one_of_two_things_in_a_row_does_not_rename_both(vault):
    vault.lay({GLOSSARY: f"{HEADER}| Jira / Confluence | our tools |\n"})
    with pytest.raises(Conflict, match="several things"):
        vault.write(rename.rename, "Confluence", "Notion")
    vault.write(rename.rename, "Jira / Confluence", "Suite")
    assert vault.match("Jira").name == "Suite"


def test_labelled_notes_of_two_profiles_are_not_put_under_one_another(vault):
    own, other = "## Notes\nAllergies:\n- nuts\n", "- golf\n\n**Her husband**\n- pilot\n"
    vault.lay({ANN: f"# Ann Lee\n\n{own}", "memory/people/annie-l.md": f"# Annie L\n\n## Notes\n{other}"})
    vault.write(merge.merge, "Annie L", "Ann Lee")
    assert vault.text(ANN).endswith(f"{own}\n## Notes\n{other}")


@pytest.mark.parametrize("theirs", ["", '---\nplan: "[[plan]]"\n---\n'])
def test_a_link_in_a_merged_property_leads_where_it_did(vault, theirs):
    kestrel, falcon = "Projects/Kestrel/Kestrel.md", "Projects/Falcon/Falcon.md"
    plans = {"Projects/Kestrel/plan.md": "K", "Projects/Falcon/plan.md": "F", ".obsidian/app.json": "{}"}
    vault.lay({kestrel: '---\nplan: "[[plan]]"\n---\n# Kestrel\n', falcon: f"{theirs}# Falcon\n"} | plans)
    vault.write(merge.merge, "Kestrel", "Falcon")
    assert "[[Projects/Kestrel/plan]]" in vault.text(falcon)


def test_a_row_in_context_is_not_renamed_with_a_term_of_its_name(vault):
    rota = "# Office\n\n| Slot | Who covers |\n|---|---|\n| AM | Ann |\n| PM | Bob |\n"
    vault.lay({GLOSSARY: f"{HEADER}| PM | product manager |\n", "memory/context/office.md": rota})
    assert "keeps its name" in vault.write(rename.rename, "PM", "PdM").summary
    assert (vault.text("memory/context/office.md"), vault.match("PdM").meaning) == (rota, "product manager")


def test_a_merge_that_would_lead_a_link_to_the_others_heading_is_refused(vault):
    heron = {"memory/projects/heron.md": "# Heron\n\n## Shed\n### Budget\n3k\n", "n.md": "![[heron#Budget]]\n"}
    vault.lay({ATLAS: "# Atlas\n\n## Roof\n### Budget\n40k\n"} | heron)
    with pytest.raises(VaultError, match="links to heron#Budget"):
        vault.write(merge.merge, "Heron", "Atlas")


def test_she_is_not_put_after_a_line_about_a_sister(vault):
    notes = "## Notes\n- Her sister Kim lives in Leeds\n"
    vault.lay({ANN: f"# Ann Lee\n\n{notes}", "memory/people/annie.md": "# Annie\n\nShe is allergic to nuts.\n"})
    vault.write(merge.merge, "Annie", "Ann Lee")
    assert vault.text(ANN).endswith(f"{notes}\n## Notes on Annie\n\nShe is allergic to nuts.\n")


def test_a_terms_subsection_goes_along_within_one_glossary(vault):
    glossary = "# Glossary\n\n### PSR\nStatus report.\n\n#### Example\nSent Friday.\n\n### WSR\nWeekly report.\n"
    vault.lay({"memory/glossary.md": glossary}).write(merge.merge, "PSR", "WSR")
    assert vault.text("memory/glossary.md").partition("### WSR, PSR")[2].endswith("#### Example\nSent Friday.\n")


def test_of_two_pins_that_of_the_entry_which_stays_holds(vault):
    config = ".vault-memory/config.toml"
    vault.lay({"memory/glossary.md": "- **AB** — alpha\n- **CD** — cee\n", config: 'pins = ["AB"]\ndeep = ["CD"]\n'})
    vault.write(merge.merge, "AB", "CD")
    assert "AB" not in vault.text(config) and 'deep = ["CD"]' in vault.text(config)


@pytest.mark.parametrize("new", ["Samuel", "Sam O.", "sam adeyemi"])
def test_someone_who_has_only_a_hot_row_stays_one_under_a_new_name(vault, new):
    vault.lay({"CLAUDE.md": "## People\n| Who | Role |\n|---|---|\n| **Sam** | Sam Okafor, Engineer |\n"})
    vault.run("rename", "Sam", new)
    assert vault.run("forget", new).returncode == 0 and "Engineer" not in vault.text("CLAUDE.md")


def test_a_merge_does_not_bring_what_is_kept_deep_into_the_hot_cache(vault):
    vault.lay({"CLAUDE.md": "## Terms\n- **PSR** — status\n", "memory/glossary.md": "- **WSR** — weekly\n"})
    vault.lay({".vault-memory/config.toml": 'deep = ["WSR"]\n'}).write(merge.merge, "PSR", "WSR")
    assert vault.match("PSR").tier == "glossary"


@pytest.mark.parametrize("profile", ["# Kestrel\n\n**Status:** Paused\n\n## Background\n", "# Kestrel\n"])
def test_a_project_with_a_blank_profile_keeps_its_meaning_in_a_merge(vault, profile):
    vault.lay(
        {
            "projects.md": "# Projects\n\n- **Kestrel** — app\n- **Osprey** — api\n",
            "memory/projects/kestrel.md": profile,
        }
    )
    vault.write(merge.merge, "Osprey", "Kestrel")
    assert vault.match("Kestrel").meaning == "app" and "api" in vault.text("memory/projects/kestrel.md")


def test_an_old_name_is_not_listed_as_a_preferred_one(vault):
    vault.lay({".obsidian/app.json": "{}", "People/Vera Roe.md": "Preferred Name: Vicki\n"})
    vault.write(rename.rename, "Vera Roe", "Vera Stone")
    assert "Preferred Name: Vicki\n" in vault.text(vault.match("Vera Roe").sources[0].file)


def test_links_in_properties_that_differ_stay_links_in_a_merge(vault):
    ties = '---\nties:\n  - who: "[[{}]]"\n    how: advisor\n---\n'
    notes = {"People/Ann Lee.md": ties.format("Acme"), "People/Anja Lund.md": ties.format("Zed"), "Zed.md": "A firm.\n"}
    vault.lay({".obsidian/app.json": "{}", **notes}).write(merge.merge, "Anja Lund", "Ann Lee")
    assert "[[Zed]]" in vault.text("People/Ann Lee.md").rpartition("```")[2]


@pytest.mark.parametrize(
    "file, text",
    [
        ("projects/form-plan-2026-04-29.md", "# Form Plan — 2026-04-29\n\nWhat we will build.\n"),
        ("projects/The Long Batch Move Plan For May.md", "What we will build.\n"),
        ("people/pugo.md", "---\ntitle: Pugo\n---\nWhat we will build.\n"),
    ],
)
def test_a_renamed_note_has_the_new_name_and_its_old_meaning(vault, file, text):
    old = file.partition("/")[2].removesuffix(".md")
    vault.lay({".obsidian/app.json": "{}", file: text, "Log.md": "Met [[pugo]].\n"}).write(
        rename.rename, old, "Zora Quill"
    )
    assert (vault.match(old).name, vault.match(old).meaning) == ("Zora Quill", "What we will build.")


def test_an_acronyms_new_name_is_not_what_it_stands_for(vault):
    vault.lay({".obsidian/app.json": "{}", "Concepts/LAMP.md": "The old web stack.\n"}).write(
        rename.rename, "LAMP", "Torch"
    )
    assert vault.match("Torch").meaning == "The old web stack."


@pytest.mark.parametrize("text", ["", "Likes tea.\n"])
def test_a_merged_hot_row_keeps_the_role_that_the_profile_gains(vault, text):
    notes = {"People/Ann Lee.md": "---\nrole: Designer\n---\n", "People/Annie Leigh.md": f"---\nrole:\n---\n{text}"}
    vault.lay({".obsidian/app.json": "{}", **notes}).run("pin", "Ann Lee")
    vault.write(merge.merge, "Ann Lee", "Annie Leigh")
    assert (vault.match("Ann Lee").tier, vault.match("Ann Lee").meaning) == ("hot", "Designer")


def test_a_merge_lists_a_pinned_name_once(vault):
    notes = {"People/Ann Lee.md": "# Ann Lee\n**Role:** Cook\n", "People/Bo Lind.md": "# Bo Lind\n**Role:** Vet\n"}
    vault.lay({".obsidian/app.json": "{}", **notes}).run("pin", "Ann Lee")
    vault.write(merge.merge, "Ann Lee", "Bo Lind")
    assert "**Also known as:** Ann Lee\n" in vault.text("People/Bo Lind.md")


def test_a_logseq_pages_properties_stay_on_top_in_a_merge(vault):
    pages = {
        "pages/ann-vole.md": "---\ncategories:\n  - Person\nrole: Chef\ntags: [cook]\n---\nMakes soup.\n",
        "pages/Anna Vole.md": "tags:: #Person\nalias:: Annie\n\n- Met at the fair\n",
    }
    vault.lay({"logseq/config.edn": "{}", **pages}).write(merge.merge, "Ann Vole", "Anna Vole")
    properties, _, text = vault.text("pages/Anna Vole.md").partition("\n\n")
    assert properties == "tags:: #Person\nalias:: Annie, Ann Vole\ncategories:: Person\nrole:: Chef"
    assert "cook" in text


def test_a_role_in_frontmatter_that_does_not_parse_is_still_read_after_a_merge(vault):
    note = "---\nRole: Chef\nCompany: Norvik\nInterests: [[Chess]] [[Go]]\n---\n"
    vault.lay({".obsidian/app.json": "{}", "People/Ann Vole.md": note, "People/Anna Vole.md": "# Anna Vole\n"})
    vault.write(merge.merge, "Ann Vole", "Anna Vole")
    assert vault.match("Ann Vole").meaning == "Chef, Norvik"


def test_a_merge_of_two_bare_projects_notes_none_of_our_bookkeeping(vault):
    for name in ("Borvo", "Corva"):
        vault.write(remember.project, name)
    vault.write(merge.merge, "Borvo", "Corva")
    assert "listed" not in vault.text("memory/projects/corva.md")
    assert "borvo" not in vault.text("memory/projects/corva.md") + vault.text("memory/glossary.md")
    assert vault.match("Borvo").name == "Corva"


@pytest.mark.parametrize("meaning", ["Radar rebuild. Status: active.", "Radar rebuild, active"])
def test_a_status_in_its_meaning_is_not_displaced_by_that_of_a_merged_project(vault, meaning):
    vault.lay({"CLAUDE.md": f"## Projects\n### Kestrel\n{meaning}\n\n### Heron\n**Status:** done\nOld billing.\n"})
    vault.write(merge.merge, "Heron", "Kestrel")
    assert vault.match("Kestrel").details["Status"] == "active"
