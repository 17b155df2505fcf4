"""Writing in a vault that is laid out the user's way."""

import pytest

from vault_memory.edit import remember
from vault_memory.edit.forget import forget
from vault_memory.edit.rename import rename
from vault_memory.errors import Conflict, VaultError
from vault_memory.hotcache import pins

CONFIG = ".vault-memory/config.toml"
ROLE = "**Role:** pilot\n"


def added(vault, operation, *arguments, **options):
    before = vault.snapshot()
    vault.write(operation, *arguments, **options)
    return {file: data.decode() for file, data in vault.snapshot().items() if before.get(file) != data}


@pytest.mark.parametrize(
    ("others", "file", "text"),
    [
        ({"People/Ivo Kranz.md": ""}, "People/Wren Oda.md", f"# Wren Oda\n\n{ROLE}"),
        ({"people/ivo-kranz.md": "# Ivo Kranz\n"}, "people/wren-oda.md", f"# Wren Oda\n\n{ROLE}"),
        ({"People/Kranz, Ivo.md": ""}, "People/Oda, Wren.md", f"# Wren Oda\n\n{ROLE}"),
        ({"People/IvoKranz.md": ""}, "People/WrenOda.md", f"# Wren Oda\n\n{ROLE}"),
        ({"Person - Ivo Kranz.md": ""}, "Person - Wren Oda.md", f"# Wren Oda\n\n{ROLE}"),
        ({"Notes/@Ivo Kranz.md": ""}, "Notes/@Wren Oda.md", "---\ntype: person\nrole: pilot\n---\n# Wren Oda\n"),
        ({"Notes/Ivo Kranz.md": "#person #golf\n"}, "Notes/Wren Oda.md", f"{ROLE}\n#person\n"),
        ({"Ivo Kranz.md": "---\r\ntype: person\r\nRole: buyer\r\nborn: 1970\r\n---\r\n"}, "Wren Oda.md", "---\ntype: person\nRole: pilot\n---\n"),
        ({"Ivo Kranz.md": "---\ntags: [golf, npc]\nname: Ivo Kranz\ncompany: Tern\n---\n"}, "Wren Oda.md", "---\ntags:\n  - npc\nname: Wren Oda\ncompany:\nrole: pilot\n---\n"),
        ({"Ivo Kranz.md": '---\ncategories:\n  - "[[People]]"\ntype: "[[Authors]]"\n---\n'}, "Wren Oda.md", '---\ncategories:\n  - "[[People]]"\nrole: pilot\n---\n'),
        ({"logseq/config.edn": "{}", "pages/Person___Ivo Kranz.md": "type:: [[person]]\n\n- buys\n"}, "pages/Person___Wren Oda.md", "type:: [[person]]\nrole:: pilot\n"),
        ({"People/Sales/Ivo Kranz.md": "", "People/Legal/Edda Moss.md": "", "Archive/People/Bo Lind.md": ""}, "People/Wren Oda.md", f"# Wren Oda\n\n{ROLE}"),
        ({CONFIG: 'people = ["Crew/"]\n', "Crew/Ivo Kranz.md": ""}, "Crew/Wren Oda.md", f"# Wren Oda\n\n{ROLE}"),
    ],
)  # fmt: skip
def test_a_new_person_follows_the_others(vault, others, file, text):
    assert added(vault.lay(others), remember.person, "Wren Oda", role="pilot") == {file: text}
    assert (vault.match("Wren").meaning, vault.match("Wren").sources[0].file) == ("pilot", file)


@pytest.mark.parametrize(
    ("other", "file"),
    [
        ("Projects/Heron.md", "Projects/Skua Refit.md"),
        ("Projects/Heron/Heron.md", "Projects/Skua Refit/Skua Refit.md"),
        ("projects/heron-two/README.md", "projects/skua-refit/README.md"),
    ],
)
def test_a_new_project_follows_the_others(vault, other, file):
    assert list(added(vault.lay({other: "A barge.\n"}), remember.project, "Skua Refit", aliases=["SKR"])) == [file]
    assert vault.match("SKR").name == "Skua Refit"


def test_ours_stays_the_place_where_it_has_the_most_and_task_files_do_not_count(vault):
    vault.lay({"People/Bo Lind.md": "", "memory/people/ivo-kranz.md": "# Ivo Kranz\n", "memory/people/edda-moss.md": "# Edda Moss\n"})  # fmt: skip
    vault.lay({"projects.md": "- **Heron** (`Projects/Heron.md`) — a barge\n", "Projects/Heron.md": "- [ ] paint\n"})
    assert list(added(vault, remember.person, "Wren Oda", role="pilot")) == ["memory/people/wren-oda.md"]
    assert "memory/projects/skua.md" in added(vault, remember.project, "Skua")


def test_a_name_that_a_note_of_theirs_would_not_give_back_gets_a_profile_of_ours(vault):
    vault.lay({"People/Ivo Kranz.md": "---\ntype: person\n---\n"})
    assert list(added(vault, remember.person, "Wren O'Da #2", role="pilot")) == ["memory/people/wren-oda-2.md"]
    assert vault.match("Wren O'Da #2").meaning == "pilot"


def test_a_plain_note_with_the_persons_name_is_marked_and_not_copied(vault):
    vault.lay({"Notes/Wren Oda.md": "Met at the harbour.\r\n", "Books/Ivo Kranz.md": "A biography.\n"})
    assert added(vault, remember.person, "Wren Oda", role="pilot") == {
        "Notes/Wren Oda.md": "---\r\ntype: person\r\nrole: pilot\r\n---\r\nMet at the harbour.\r\n"
    }
    assert "Books/Ivo Kranz.md" not in added(vault, remember.person, "Ivo Kranz", role="buyer")


def test_a_plain_notes_own_role_is_not_overwritten_unasked(vault):
    vault.lay({"Notes/Wren Oda.md": "---\nrole: buyer\n---\n"})
    with pytest.raises(Conflict, match="already “buyer”"):
        vault.write(remember.person, "Wren Oda", role="pilot")


def test_forgetting_leaves_the_note_and_remembering_brings_it_back(vault):
    note = "---\nrole: buyer\naliases: [Ivi]\n---\nLikes tea.\n"
    vault.lay({"People/Ivo Kranz.md": note})
    vault.write(pins.pin, "Ivo Kranz")
    assert vault.write(forget, "Ivi").summary == "Forgot Ivo Kranz; your note People/Ivo Kranz.md stays"
    assert (vault.text("People/Ivo Kranz.md"), vault.result("Ivo Kranz").status) == (note, "unknown")
    assert "Ivo" not in vault.text("CLAUDE.md")
    assert vault.text(CONFIG) == 'format = 1\npins = []\nforgotten = ["People/Ivo Kranz.md"]\n'
    assert [hit["file"] for hit in vault.json("search", "tea", "--mode", "lexical")["hits"]] == ["People/Ivo Kranz.md"]
    with pytest.raises(Conflict, match="already “buyer”"):
        vault.write(remember.person, "Ivo Kranz", role="pilot")
    assert set(added(vault, remember.person, "Ivo Kranz", note="Back in May")) == {CONFIG, "People/Ivo Kranz.md"}
    assert vault.match("Ivi").meaning == "buyer"


def test_forgetting_a_term_forgets_that_it_was_kept_out(vault):
    vault.write(remember.term, "PSR", "status report")
    vault.write(pins.pin, "PSR", deep=True)
    vault.write(forget, "PSR")
    assert "PSR" not in vault.text(CONFIG)


def test_a_links_text_is_no_alias_to_forget(vault):
    vault.lay({"People/Ivo Kranz.md": "", "Day.md": "Saw [[Ivo Kranz|Ivoschka]].\n"})
    with pytest.raises(VaultError, match="the text of links"):
        vault.write(forget, "Ivo Kranz", "Ivoschka")


HEADINGS = "# Glossary\n\n### PSR\nThe status report.\n\n### DSR / daily\nThe daily report.\n"
RETIRED = "\n## Retired names\n| Old | New |\n|---|---|\n| XSR | PSR |\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("| Term | Meaning |\n|---|---|\n| PSR | report |\n", "| Term | Meaning |\n|---|---|\n| PSR | report |\n| QBR | the review |\n"),
        ("- **PSR**: report\n", "- **PSR**: report\n- **QBR**: the review\n"),
        (HEADINGS, f"{HEADINGS}\n### QBR\n\nthe review\n"),
        (HEADINGS + RETIRED, f"{HEADINGS}\n### QBR\n\nthe review\n{RETIRED}"),
        ("", "## Acronyms\n| Term | Meaning | Context |\n|---|---|---|\n| QBR | the review |  |\n"),
    ],
)  # fmt: skip
def test_a_new_term_goes_into_the_users_glossary(vault, before, after):
    vault.lay({"Reference/Glossary.md": before, "Archive/Glossary.md": HEADINGS + "\n### Kelp\nThe old stock.\n"})
    assert added(vault, remember.term, "QBR", "the review") == {"Reference/Glossary.md": after}


def test_the_glossary_with_the_most_terms_takes_the_next(vault):
    vault.lay({"Acronyms.md": "- **HC** — head count\n", "Glossary.md": HEADINGS})
    assert list(added(vault, remember.term, "QBR", "the review")) == ["Glossary.md"]
    vault.lay({"memory/glossary.md": "".join(f"- **T{n}** — test {n}\n" for n in range(4))})
    assert list(added(vault, remember.term, "SLA", "the promise")) == ["memory/glossary.md"]


@pytest.mark.parametrize("lead", ["*salt circuit, SC*", "#process #plant"])
def test_a_correction_leaves_what_stands_between_a_heading_and_its_meaning(vault, lead):
    vault.lay({"Glossary.md": f"{HEADINGS}\n### Brine loop\n{lead}\n\nThe old cooling line.\n"})
    vault.write(remember.term, "Brine loop", "The new line", replace=True)
    assert vault.text("Glossary.md") == f"{HEADINGS}\n### Brine loop\n{lead}\n\nThe new line\n"


def test_what_is_said_of_a_term_goes_into_its_own_note_whose_text_stays(vault):
    note, text = "Concepts/Brine loop.md", "The old cooling line. It leaks.\n"
    vault.lay({note: text})
    with pytest.raises(Conflict, match="already “The old cooling line"):
        vault.write(remember.term, "Brine loop", "chiller")
    assert added(vault, remember.term, "Brine loop", "chiller", aliases=["BRL"], replace=True) == {
        note: f"---\ndescription: chiller\naliases: [BRL]\n---\n{text}"
    }
    assert vault.match("BRL").meaning == "chiller"


def test_an_organisation_without_a_meaning_takes_one(vault):
    vault.lay({"Companies/Tern Marine.md": "---\nfounded: 1990\n---\n"})
    assert added(vault, remember.term, "Tern Marine", "our shipyard") == {
        "Companies/Tern Marine.md": "---\nfounded: 1990\ndescription: our shipyard\n---\n"
    }


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("People/Ivo Kranz.md", "---\nrole: buyer\ncompany: '[[Tern Marine]]'\naliases: [Ivi]\n---\n"),
        ("People/Kranz, Ivo.md", "Buys the **steel** for [[Heron]]. Likes tea.\n"),
        ("Projects/Ivo Kranz.md", "---\nstatus: active\n---\nA barge.\n"),
        ("Companies/Ivo Kranz.md", "Our shipyard.\n"),
        ("Concepts/Ivo Kranz.md", "A kind of knot.\n"),
    ],
)
def test_into_the_hot_cache_and_out_again_leaves_the_note_as_it_was(vault, file, text):
    vault.lay({file: text})
    assert set(added(vault, pins.pin, "Ivo Kranz")) == {CONFIG, "CLAUDE.md"}
    assert set(added(vault, pins.pin, "Ivo Kranz", deep=True)) == {CONFIG, "CLAUDE.md"}


def test_someone_who_is_only_in_the_hot_cache_is_demoted_to_a_note_beside_the_others(vault):
    vault.lay({"People/Ivo Kranz.md": "---\ntype: person\n---\n", "CLAUDE.md": "## People\n| Who | Role |\n|---|---|\n| Wren Oda | pilot |\n"})  # fmt: skip
    assert (
        added(vault, pins.pin, "Wren Oda", deep=True)["People/Wren Oda.md"] == "---\ntype: person\nrole: pilot\n---\n"
    )


def test_a_renamed_note_keeps_the_style_of_its_name(vault):
    vault.lay({"People/ivo_kranz.md": "Buys steel.\n"})
    vault.write(rename, "Ivo Kranz", "Ivo Moss")
    assert (list(vault.snapshot()), vault.match("Ivo Kranz").name) == (["People/ivo_moss.md"], "Ivo Moss")


@pytest.mark.parametrize("link", ["[Annie](../People/Annie%20Lee.md)", "[[People/Annie Lee]]"])
def test_a_merged_note_that_is_linked_by_its_path_leads_on_from_where_it_was(vault, link):
    old = "---\ncity: Oslo\n---\nLikes tea.\n"
    notes = {"People/Annie Lee.md": old, "People/Ann Lee.md": "Role: CTO\n", "Daily/May.md": f"Met {link}.\n"}
    before = vault.lay({".obsidian/app.json": "{}"} | notes).snapshot()
    vault.run("merge", "Annie Lee", "Ann Lee")
    assert vault.text("People/Annie Lee.md") == "Merged into [[People/Ann Lee]].\n"
    assert (vault.text(".trash/Annie Lee.md"), vault.match("Annie Lee").name) == (old, "Ann Lee")
    assert all(words in vault.text("People/Ann Lee.md") for words in ("city: Oslo", "Likes tea."))
    vault.run("undo")
    assert vault.snapshot() == before


@pytest.mark.parametrize("text", ["---\nrole: Vet\n---\n", "**Title:** Vet\n", "Role: Vet\nLikes cats.\n"])
@pytest.mark.parametrize("role", ["Founder of Cedar Labs", "CEO, Cedar Systems"])
def test_a_role_may_have_the_persons_surname(vault, text, role):
    vault.lay({".obsidian/app.json": "{}", "People/Bo Cedar.md": text})
    vault.write(remember.person, "Bo Cedar", role=role, replace=True)
    assert vault.match("Bo Cedar").meaning == role


def test_a_role_in_json_frontmatter_is_not_passed_over(vault):
    before = vault.lay({".obsidian/app.json": "{}", "People/Bo Cedar.md": '---\n{"role": "Vet"}\n---\n'}).snapshot()
    done = vault.run("remember", "person", "Bo Cedar", "--role", "Baker", "--replace")
    assert (done.returncode, "written as JSON" in done.stderr, vault.snapshot()) == (2, True, before)


def test_a_list_of_firms_that_a_new_one_outranks_is_said_to_stay(vault):
    vault.lay({".obsidian/app.json": "{}", "People/Bo Cedar.md": "---\nrole: CFO\ncompanies: [Acme]\n---\n"})
    assert "“Acme” stays too" in vault.write(remember.person, "Bo Cedar", affiliation="Zed", replace=True).summary


def test_a_field_in_frontmatter_that_does_not_parse_is_asked_about_and_said_to_stay(vault):
    note = "---\nCompany: Acme\nRole: Designer\nBirthday: [[June 19th]] 1993\n---\n"
    vault.lay({".obsidian/app.json": "{}", "People/Bo Cedar.md": note}).run("pin", "Bo Cedar")
    assert vault.run("remember", "person", "Bo Cedar", "--role", "Manager").returncode == 1
    assert "“Acme” stays too" in vault.write(remember.person, "Bo Cedar", affiliation="Zed", replace=True).summary
    assert vault.match("Bo Cedar").meaning == "Designer, Zed"


@pytest.mark.parametrize("title", ["Zorb: Market Analysis", "Zorb"])
@pytest.mark.parametrize("meaning", ["a hill ball", "A hill ball. Not for water."])
def test_a_notes_description_is_replaced_once(vault, title, meaning):
    vault.lay({".obsidian/app.json": "{}", "Concepts/Zorb.md": f"# {title}\n\nA big plastic ball.\n"})
    assert vault.write(remember.term, "Zorb", meaning, replace=True).files == ["Concepts/Zorb.md"]
    assert vault.write(remember.term, "Zorb", meaning, replace=True).files == []


def test_a_role_that_is_stated_twice_is_replaced_twice(vault):
    vault.lay({".obsidian/app.json": "{}", "People/Bo Cedar.md": "# Bo Cedar\n\nTitle: Scout\n\n**Role:** Scout\n"})
    vault.write(remember.person, "Bo Cedar", role="Captain", replace=True)
    assert vault.text("People/Bo Cedar.md") == "# Bo Cedar\n\nTitle: Captain\n\n**Role:** Captain\n"


def test_another_field_that_still_sums_a_person_up_is_said_to_stay(vault):
    vault.lay({".obsidian/app.json": "{}", "People/Bo Cedar.md": "# Bo Cedar\n\nJob: Scout\n\n**Role:** Cook\n"})
    assert "“Scout” stays too" in vault.write(remember.person, "Bo Cedar", role="Captain", replace=True).summary


@pytest.mark.parametrize("opening", ["Buyer.\n\n# Background\n\nFrom Oslo.\n\n", "# Background\nFrom Oslo.\n\n"])
@pytest.mark.parametrize("last", ["# Tom Rusk\n\nHer assistant.\n", "# Meetings\n\nMet in May.\n"])
def test_notes_on_an_untitled_profile_go_above_its_other_top_headings(vault, opening, last):
    vault.lay({".obsidian/app.json": "{}", "People/Bo Cedar.md": opening + last})
    for note in ("owns a cat", "owns a boat", "owns a cat"):
        vault.write(remember.person, "Bo Cedar", note=note)
    assert vault.text("People/Bo Cedar.md") == f"{opening}## Notes\n- owns a cat\n- owns a boat\n\n{last}"


@pytest.mark.parametrize("meaning", ["event bus at https://example.com/bus", "cost centre 4471203"])
def test_a_description_that_would_leave_the_old_meaning_standing_is_refused(vault, meaning):
    before = vault.lay({".obsidian/app.json": "{}", "Concepts/Zorb.md": "Our old message queue.\n"}).snapshot()
    done = vault.run("remember", "term", "Zorb", meaning, "--replace")
    assert (done.returncode, "would still be read as" in done.stderr, vault.snapshot()) == (2, True, before)


@pytest.mark.parametrize("meaning, read", [("build step #2", "build step"), ("Event bus. Not in prod.", "Event bus.")])
def test_a_description_that_is_read_in_part_is_said_to_be(vault, meaning, read):
    vault.lay({".obsidian/app.json": "{}", "Concepts/Zorb.md": "Our old message queue.\n"})
    assert vault.write(remember.term, "Zorb", meaning, replace=True).summary.endswith(f"prompts get only “{read}”")
