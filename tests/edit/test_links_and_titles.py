"""A write keeps where a link led, and which name a note goes by."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember
from vault_memory.edit.forget import forget
from vault_memory.edit.merge import merge
from vault_memory.edit.rename import rename

HOT, GLOSSARY, ANN = "CLAUDE.md", "memory/glossary.md", "memory/people/ann-lee.md"
GRAPH = {"logseq/config.edn": "{}", "pages/Acme.md": "title:: Acme\ntags:: #company\n\n- Makes anvils\n"}


@pytest.mark.parametrize(
    ("header", "cell", "new", "kept"),
    [
        ("Role", "Designer ([calendar](https://c.example/9))", {"role": "CTO"}, "[calendar](https://c.example/9)"),
        ("Role", "Cook at [[Acme Holdings\\|Acme]]", {"role": "CTO"}, "[[Acme Holdings|Acme]]"),
        ("Contact", "[chat](notes/chat.md)", {"contact": "a@new.example"}, "[chat](../../notes/chat.md)"),
    ],
)
def test_the_links_of_a_replaced_cell_move_to_the_profile(vault, header, cell, new, kept):
    vault.lay({HOT: f"## People\n| Who | {header} |\n|--|--|\n| Ann Lee | {cell} |\n", "notes/chat.md": "Hi\n"})
    vault.write(remember.person, "Ann Lee", replace=True, **new)
    assert kept in vault.text(ANN)
    assert vault.text(ANN).count("Was listed as") == 1


def test_the_link_of_a_replaced_field_or_meaning_is_kept(vault):
    link = "[the plan](https://c.example/9)"
    vault.lay({ANN: f"# Ann Lee\n\n**Role:** {link}\n", GLOSSARY: f"- **PSR** — {link}\n"})
    vault.write(remember.person, "Ann Lee", role="CTO", replace=True)
    vault.write(remember.term, "PSR", "status report", replace=True)
    assert f"Was listed as: {link}" in vault.text(ANN)
    assert [link in file.read_text() for file in vault.path.glob(".trash/**/*.md")] == [True]


@pytest.mark.parametrize("file", [HOT, "projects.md"])
@pytest.mark.parametrize("status", ["active", "waiting on [[Legal]]", "**active** until May"])
def test_a_labelled_status_in_a_row_is_replaced_whatever_its_markup(vault, file, status):
    vault.lay({file: f"## Projects\n- **Wren** — search. Status: {status}\n"})
    vault.write(remember.project, "Wren", status="Done", replace=True)
    assert "- **Wren** — search. Status: Done\n" in vault.text(file)


def test_a_retitled_page_answers_to_its_old_title(vault):
    vault.lay(GRAPH).write(rename, "Acme", "Bolton")
    assert "title:: Bolton\n" in vault.text("pages/Acme.md")
    assert "alias:: Acme" in vault.text("pages/Acme.md")


def test_a_merged_page_does_not_bring_its_title(vault):
    vault.lay(GRAPH | {"pages/Zed.md": "tags:: #company\n\n- Makes ropes\n"}).write(merge, "Acme", "Zed")
    assert vault.text("pages/Zed.md") == "tags:: #company\nalias:: Acme\n\n- Makes ropes\n- Makes anvils\n"


@pytest.mark.parametrize("named", ["name: Annie Smith", "first name: Annie\nlast name: Smith", "name: A. Smith-Orr"])
def test_a_merged_note_does_not_bring_its_name(vault, named):
    notes = {"People/Ann Lee.md": "Designer in Leeds.\n", "People/Annie Smith.md": f"---\n{named}\n---\nLikes tea.\n"}
    vault.lay({".obsidian/app.json": "{}"} | notes).write(merge, "Annie Smith", "Ann Lee")
    assert vault.match("Annie Smith").name == "Ann Lee"


def test_namesakes_without_a_meaning_are_told_apart_by_their_files(vault):
    vault.lay({ANN: "# Ann Lee\n", "memory/context/ann-lee.md": "# Ann Lee\n\n## Facts\n- [likes:: tea]\n"})
    with pytest.raises(VaultError, match=rf"Ann Lee \({ANN}\)"):
        vault.write(forget, "Ann Lee")
    vault.write(forget, f"Ann Lee ({ANN})")
    assert not (vault.path / ANN).exists()


def test_facts_under_a_second_name_are_that_persons(vault):
    vault.lay({ANN: "# Ann Lee\n\n## Facts\n- [likes:: tea]\n\n## Jonas\n\n### Facts\n- [likes:: beer]\n"})
    assert "Jonas likes beer" in vault.run("facts", "Jonas").stdout
    assert "Ann Lee likes beer" not in vault.run("facts", "Ann Lee").stdout


@pytest.mark.parametrize("command", [("merge", "Ann Lee", "Bo Kim"), ("forget", "Ann Lee")])
def test_a_table_that_gives_a_person_as_a_value_keeps_its_row(vault, command):
    table = "# Paper\n\n| Field | Value |\n|---|---|\n| Author | Ann Lee |\n| Year | 2026 |\n"
    vault.lay({ANN: "# Ann Lee\n", "memory/people/bo-kim.md": "# Bo Kim\n", "memory/context/paper.md": table})
    assert vault.run(*command).returncode == 0
    assert vault.text("memory/context/paper.md") == table
    assert "Author" not in vault.text("memory/people/bo-kim.md")


def test_two_people_of_one_team_are_not_merged_as_one(vault):
    hot = "## People\n| Who | Role |\n|---|---|\n| Ann | Operations |\n| Cy | Operations |\n| Bo Kim | Lead |\n"
    names = "## Nicknames\n| Nickname | Person |\n|---|---|\n| Ann | {0} |\n| Cy | {0} |\n"
    with pytest.raises(VaultError, match="may be two people"):
        vault.lay({HOT: hot, GLOSSARY: names.format("Operaciones Acme")}).write(merge, "Ann", "Bo Kim")
    vault.lay({GLOSSARY: names.format("Operaciones XYZ")}).write(merge, "Ann", "Bo Kim")
    assert vault.match("Bo Kim").aliases == ["Ann"]


def test_a_fact_may_link_to_a_plain_note_and_is_forgotten_by_its_own_path(vault):
    vault.lay({ANN: "# Ann Lee\n\n## Facts\n- [boss:: [[Sales/Kim]]]\n", "Paris.md": "A city.\n"})
    vault.run("remember", "fact", "Ann Lee", "city", "[[Paris]]")
    assert "no such fact" in vault.run("forget", "Ann Lee", "boss", "[[Legal/Kim]]").stderr
    assert vault.text(ANN).endswith("- [boss:: [[Sales/Kim]]]\n- [city:: [[Paris]]]\n")


def test_undo_says_that_it_takes_away_a_note_that_has_been_linked_to(vault):
    vault.lay({HOT: "# Memory\n"}).run("remember", "person", "Ann Lee")
    result = vault.lay({"Log.md": "Met [[ann-lee]].\n"}).run("undo")
    assert f"Log.md links to {ANN}, which undo takes away" in result.stdout + result.stderr


def test_undo_does_not_put_the_old_meaning_over_a_sentence_on_the_new(vault):
    vault.lay({GLOSSARY: "### PSR\nstatus report\n"}).run("remember", "term", "PSR", "pay slip run", "--replace")
    result = vault.lay({GLOSSARY: vault.text(GLOSSARY) + "Payroll does it on the 25th.\n"}).run("undo")
    assert "undo would lose that edit" in result.stderr


def test_the_reply_names_a_remark_that_stays_under_a_new_role(vault):
    vault.lay({ANN: "# Ann Lee\n\nRole: Designer\n(since 2019)\n"})
    assert "“(since 2019)” stays" in vault.run("remember", "person", "Ann Lee", "--role", "CTO", "--replace").stdout


def test_doctor_does_not_offer_to_copy_a_row_that_needs_the_one_above(vault):
    vault.lay({HOT: "## Terms\n- **PSR** — report\n- **QSR** — its successor\n", GLOSSARY: "- **PSR** — report\n"})
    said = vault.run("doctor").stdout
    assert "QSR is only in the hot cache, and cannot be copied" in said and "--fix" not in said


def test_a_forgotten_row_that_may_be_a_namesakes_is_kept_in_the_trash(vault):
    vault.lay({HOT: "## Terms\n- **PM** — product manager\n", GLOSSARY: "- **PM** — payment method\n"})
    vault.write(forget, "PM (product manager)")
    assert "payment method" in vault.text(".trash/pm.md")


def test_a_new_meaning_goes_into_no_column_of_addresses(vault):
    servers = "## Servers\n| Server | IP | Use |\n|---|---|---|\n| vps-prod | 192.0.2.4 | prod |\n"
    vault.lay({GLOSSARY: "- **vps-prod** — production (192.0.2.4)\n", "memory/context/company.md": servers})
    assert "“192.0.2.4” stays" in vault.run("remember", "term", "vps-prod", "main server", "--replace").stdout
    assert (vault.text("memory/context/company.md"), vault.match("vps-prod").meaning) == (servers, "main server")


def test_undo_says_that_it_takes_away_a_block_that_has_been_linked_to(vault):
    notes = "memory/notes/db/note.md"
    vault.lay({notes: "# db\n\n- 2026-01-01 — Use pg ^n-11111111\n"}).run("remember", "note", "Redis", "--topic", "db")
    target = f"{notes[:-3]}#{vault.text(notes).split()[-1]}"
    result = vault.lay({"Log.md": f"See [[{target}]].\n"}).run("undo")
    assert f"Log.md links to {target}, which undo takes away" in result.stdout + result.stderr


def test_the_facts_of_a_page_go_by_its_name_and_not_by_its_escaped_file(vault):
    vault.lay({"logseq/config.edn": "{}", "pages/Why Tea%3F.md": "author:: [[Ann Lee]]\n\n- text\n"})
    assert vault.run("facts").stdout.startswith("Why Tea? author Ann Lee")


def test_a_reference_keeps_its_file_where_the_target_has_a_namesake(vault):
    row = "- **{}** — see [spec][1]\n\n[1]: spec.md\n"
    specs = {"spec.md": "Ours\n", "memory/spec.md": "Another\n"}
    vault.lay({HOT: f"## Terms\n{row.format('PSR')}", GLOSSARY: row.format("WSR")} | specs).run("pin", "PSR", "--deep")
    assert "see [spec][1-2]\n" in vault.text(GLOSSARY)
    assert "[1-2]: ../spec.md" in vault.text(GLOSSARY)


def test_a_term_that_only_shares_a_projects_name_is_demoted_to_the_glossary(vault):
    profile = {"memory/projects/mercury.md": "# Mercury\n\nMail rewrite.\n"}
    vault.lay({HOT: "## Terms\n- **Mercury** — our bank\n"} | profile).run("pin", "Mercury", "--deep")
    assert "our bank" in vault.text(GLOSSARY)
    assert vault.text("memory/projects/mercury.md") == profile["memory/projects/mercury.md"]


def test_a_renamed_term_gives_its_context_no_second_title(vault):
    file, text = "memory/context/company.md", "# Company Context — Acme Cloud Services (ACS)\n\n## Overview\nIT.\n"
    vault.lay({GLOSSARY: "- **ACS** — Acme Cloud Services\n", file: text}).write(rename, "ACS", "Zed")
    assert "# Zed" not in vault.text(file)
    assert vault.match("Zed").meaning == "Acme Cloud Services"


def test_a_warning_over_a_person_comes_back_with_their_row(vault):
    vault.lay({HOT: "## People\n- **Ann Lee** — CFO\n\nDo not contact:\n- **Bob Ray** — CTO\n"})
    vault.run("pin", "Bob Ray", "--deep"), vault.run("pin", "Bob Ray")
    assert "Do not contact" in next(line for line in vault.text(HOT).splitlines() if "Bob Ray" in line)


def test_doctor_copies_a_term_with_a_projects_name_once(vault):
    hot = "## Terms\n\n- **Falcon** — our CI server\n\n## Projects\n\n- **Falcon** — billing rewrite\n"
    vault.lay({HOT: hot, "memory/projects/falcon.md": "# Falcon\n\n**Status:** Active\n"}).run("doctor", "--fix")
    assert "only in the hot cache" not in vault.run("doctor", "--fix").stdout
    assert vault.text(GLOSSARY).count("our CI server") == 1


def test_a_pages_title_does_not_become_a_role_in_a_merge(vault):
    ann, annie = "title:: Ann Lee\ntype:: person\n\n- likes tea\n", "type:: person\nrole:: Cook\n\n- met at a fair\n"
    vault.lay({**GRAPH, "pages/Ann Lee.md": ann, "pages/Annie Lee.md": annie}).write(merge, "Annie Lee", "Ann Lee")
    assert vault.match("Ann Lee").meaning == "Cook"


@pytest.mark.parametrize(
    ("code", "stays"),
    [
        ("```dataview\nLIST FROM [[Cy Dorn]]\n```", True),
        ("`= [[Cy Dorn]].role`", True),
        ('```dataview\nTASK FROM "People/Cy Dorn"\n```', True),
        ('`$= dv.page("People/Cy Dorn.md").role`', True),
        ('```dataview\nLIST FROM "People"\n```', False),
        ("`[[Cy Dorn]]`", False),
    ],
)
def test_a_note_that_a_query_links_to_keeps_its_file_name(vault, code, stays):
    vault.lay({"People/Cy Dorn.md": "---\nrole: Cook\n---\n", "Home.md": f"{code}\n"}).write(
        rename, "Cy Dorn", "Cy Park"
    )
    assert ("People/Cy Dorn.md" in vault.snapshot()) == stays
    assert vault.match("Cy Park").meaning == "Cook"


@pytest.mark.parametrize("text", ["# Allergies\n- peanuts\n\n# Gift ideas\n- wine\n", "# Allergies\npeanuts\n"])
def test_a_first_heading_that_is_no_name_stays_over_its_lines_in_a_merge(vault, text):
    vault.lay({"People/Bo Karn.md": text, "People/Bob Karn.md": "# Bob Karn\n", "Tea.md": "![[Bo Karn#Allergies]]\n"})
    vault.write(merge, "Bo Karn", "Bob Karn")
    assert vault.match("Bob Karn").details["Allergies"] == "peanuts"
    assert "![[People/Bob Karn#Allergies]]" in vault.text("memory/merged/Bo Karn.md")


def test_a_link_to_a_merged_notes_title_shows_the_whole_note(vault):
    vault.lay({f"People/{name}.md": f"# {name}\n" for name in ("Bo Karn", "Bob Karn")})
    vault.lay({"Tea.md": "![[Bo Karn#Bo Karn]]\n"}).write(merge, "Bo Karn", "Bob Karn")
    assert vault.text("memory/merged/Bo Karn.md").endswith("## Bo Karn\n![[People/Bob Karn]]\n")


@pytest.mark.parametrize("text", ["# Allergies\n- peanuts\n", "# Allergies\npeanuts\n\n# Gift ideas\n- wine\n"])
def test_nothing_is_remembered_under_a_first_heading_that_is_no_name(vault, text):
    vault.lay({"People/Bo Karn.md": text}).write(remember.person, "Bo Karn", role="buyer", note="sails")
    assert vault.text("People/Bo Karn.md") == f"**Role:** buyer\n\n## Notes\n- sails\n\n{text}"


@pytest.mark.parametrize(
    "text", ["---\nfirst_name: Gus\nlast_name: {}\n---\n", "**First name:** Gus\n**Surname:** {}\n"]
)
def test_a_rename_reaches_the_fields_for_the_parts_of_a_name(vault, text):
    vault.lay({"People/Gus Harl.md": text.format("Harl")})
    assert vault.write(rename, "Gus Harl", "Gus Newby").summary == "Renamed Gus Harl to Gus Newby"
    assert vault.match("Gus Harl").name == "Gus Newby"
    assert "still gives the old name" in vault.write(rename, "Gus Newby", "Gus van Tarn").summary


def test_an_old_value_is_noted_without_the_block_id_that_stays_with_the_field(vault):
    vault.lay({ANN: "# Ann Lee\n- Role: Plumber (retired 2021, does odd jobs) ^role\n"})
    vault.write(remember.person, "Ann Lee", role="Chef", replace=True)
    assert vault.text(ANN).endswith("Chef ^role\n\n## Notes\n- Was listed as: Plumber (retired 2021, does odd jobs)\n")


@pytest.mark.parametrize("path", ["./cover.png", "cover.png", "../Alder/cover.png"])
def test_a_relative_path_in_a_property_is_not_moved_to_another_folder(vault, path):
    alder = {"Projects/Alder/Alder.md": f"---\ncover: {path}\n---\n", "Projects/Alder/cover.png": "x"}
    with pytest.raises(VaultError, match="the property cover"):
        vault.lay({**alder, "Projects/Birch/Birch.md": "# Birch\n"}).write(merge, "Alder", "Birch")


def test_a_query_moves_in_a_merge_as_it_is(vault):
    query = '```dataview\nTASK FROM "Day Notes/May" OR "Day Notes"\n```\n'
    vault.lay({"People/Cy Dorn.md": query, "Day Notes/May.md": "x\n", ANN: "# Ann Lee\n"}).write(
        merge, "Cy Dorn", "Ann Lee"
    )
    assert vault.text(ANN).endswith(query)


@pytest.mark.parametrize(("file", "form"), [("Meetings.base", "{}\n"), ("Home.md", "```base\n{}\n```\n")])
@pytest.mark.parametrize("link", ['file.hasLink("People/Cy Dorn")', 'who == link("Cy Dorn")', 'link("[[Cy Dorn]]")'])
def test_a_note_that_a_base_links_to_keeps_its_file_name(vault, file, form, link):
    vault.lay({"People/Cy Dorn.md": "role: Cook\n", file: form.format(f"filters: {link}")})
    vault.write(rename, "Cy Dorn", "Cy Park")
    assert "People/Cy Dorn.md" in vault.snapshot()


def test_a_blocks_id_keeps_its_term_and_meaning_in_a_merge(vault):
    block_id = "id:: 6512a3b4-1111-2222-3333-444455556666"
    glossary = f"- DRV\n\t- daily run\n- KLM\n  {block_id}\n\t- key load\n- PQR\n\t- pump report\n"
    vault.lay({**GRAPH, "pages/Glossary.md": glossary}).write(merge, "KLM", "PQR")
    assert vault.text("pages/Glossary.md").endswith(f"  - KLM\n    {block_id}\n    - key load\n")
