"""Notes in which a line only looks like the one that an edit is about."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember
from vault_memory.edit.forget import forget
from vault_memory.edit.merge import merge
from vault_memory.edit.rename import rename
from vault_memory.hotcache import pins
from vault_memory.store.settings import CONFIG

KIM, KITE, INBOX = "People/Kim Lo.md", "Projects/Kite.md", "memory/inbox.md"


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}"})


def test_a_field_under_a_meeting_or_another_person_is_not_replaced(vault):
    sections = "## 2026-01-05 call\nTitle: Budget talk\n\n## Assistant\n**Email:** tor@example.org\n"
    assert vault.lay({KIM: f"# Kim Lo\n\n{sections}"}).match("Kim Lo").meaning != "Budget talk"
    vault.write(remember.person, "Kim Lo", role="Chef", contact="kim@example.org", replace=True)
    assert vault.text(KIM) == f"# Kim Lo\n\n**Role:** Chef\n**Contact:** kim@example.org\n\n{sections}"


def test_the_status_of_a_phase_is_not_the_projects(vault):
    vault.lay({KITE: "# Kite\n\n## Phase 1\n**Status:** shipped\n"})
    vault.write(remember.project, "Kite", status="active", replace=True)
    assert vault.text(KITE) == "# Kite\n\n**Status:** active\n\n## Phase 1\n**Status:** shipped\n"
    assert vault.match("Kite").details["Status"] == "active"


@pytest.mark.parametrize(
    ("phone", "after", "summary"),
    [("**Phone:** 555 1234\n", "{}**Phone:** 555 9999\n", ", in the place of “555 1234”"), ("", "**Contact:** 555 9999\n{}", "")],
)  # fmt: skip
def test_a_number_does_not_replace_an_address(vault, phone, after, summary):
    email = "**Email:** kim@example.org\n"
    outcome = vault.lay({KIM: email + phone}).write(remember.person, "Kim Lo", contact="555 9999", replace=True)
    assert (vault.text(KIM), outcome.summary) == (after.format(email), f"Remembered Kim Lo{summary}")


def test_a_second_field_that_said_more_is_kept_as_a_note(vault):
    vault.lay({KITE: "---\nstatus: active\n---\n# Kite\n## Details\n- **Status:** waits on legal\n"})
    vault.write(remember.project, "Kite", status="complete", replace=True)
    assert vault.text(KITE).endswith("- **Status:** complete\n\n## Notes\n- Was listed as: waits on legal\n")


@pytest.mark.parametrize("rest", ["\n  id:: 64a1\n  source:: Mo", " <!-- ask Mo whether\n  it is secret -->", " %% ask\n  Mo %%"])  # fmt: skip
def test_a_new_meaning_leaves_properties_and_long_comments_whole(vault, rest):
    assert vault.lay({"Glossary.md": f"- **ABC** — alpha{rest}\n"}).match("ABC").meaning == "alpha"
    vault.write(remember.term, "ABC", "new", replace=True)
    assert (vault.text("Glossary.md"), vault.match("ABC").meaning) == (f"- **ABC** — new{rest}\n", "new")


@pytest.mark.parametrize("command", [["remember", "term", "GQX"], ["review", "--accept", "GQX", "--meaning"]])
def test_a_meaning_typed_in_the_inbox_outlives_another(vault, command):
    vault.lay({INBOX: "- [ ] **GQX** (term) — a gearbox? ask Quill\n  - n.md:1: “the GQX”\n"}).run(*command, "quota")
    assert (vault.match("GQX").meaning, "Quill" in vault.text(INBOX)) == ("quota", False)
    assert any(b"- a gearbox? ask Quill" in data for data in vault.snapshot().values())


def test_a_person_with_a_role_typed_in_the_inbox_is_one_candidate(vault):
    vault.lay({"n.md": "met Raj Patel", INBOX: "- [ ] **Raj Patel** (person) — plumber\n  - n.md:1: “met Raj Patel”\n"})
    assert vault.json("start", "--from", "n.md")["candidates"] == []
    vault.write(remember.person, "Raj Patel")
    assert ("plumber" in vault.text("memory/people/raj-patel.md"), "Raj" in vault.text(INBOX)) == (True, False)


def test_a_comment_in_the_inbox_is_no_meaning(vault):
    vault.lay({INBOX: "- [x] **FRR** (term) — field review %% Mo doubts it %%\n"}).run("review")
    assert vault.match("FRR").meaning == "field review"
    assert "%% Mo doubts it %%" in vault.text("memory/context/frr.md")


def test_what_stands_under_a_forgotten_term_goes_to_the_trash(vault):
    last = "## HHH\naitch\n\n> [!warning] For the whole glossary\n"
    outcome = vault.lay({"Glossary.md": f"## GGG\ngee\n\n{last}"}).write(forget, "HHH")
    assert (outcome.summary, vault.text(".trash/hhh.md")) == (
        "Forgot HHH; what stood with it is in .trash/hhh.md",
        last,
    )


def test_comments_among_the_pins_stay(vault):
    config = 'format = 1\npins = [\n  "AAA", # Mo insists\n]\n'
    vault.lay({"Glossary.md": "- **AAA** — a\n- **BBB** — b\n", CONFIG: config}).write(pins.pin, "BBB")
    vault.write(pins.unpin, "BBB")
    assert vault.text(CONFIG) == config


def test_a_teams_vault_gets_no_copy_of_a_private_row(vault):
    private = "## People\n| Who | Role |\n|---|---|\n| Ann Lee | my therapist |\n"
    vault.lay({CONFIG: "team = true\n", "CLAUDE.local.md": private})
    assert vault.run("doctor", "--fix").returncode == 0
    with pytest.raises(VaultError, match="only yours"):
        vault.write(pins.pin, "Ann Lee", deep=True)
    vault.write(remember.person, "Ann Lee", note="late")
    assert [file for file, data in vault.snapshot().items() if b"therapist" in data] == ["CLAUDE.local.md"]


def test_a_rename_that_cannot_move_the_note_says_so(vault):
    outcome = vault.lay({"Projects/Kite/Kite.md": "# Kite\n"}).write(rename, "Kite", "Ibis")
    assert outcome.summary.startswith("Kite answers to Ibis too, but goes by the name of Projects/Kite/Kite.md")


def test_a_note_goes_into_its_section_though_another_has_the_same(vault):
    vault.lay({KIM: "## Monday\n- called\n\n## Tuesday\n"}).write(remember.person, "Kim Lo", note="called", section="Tuesday")  # fmt: skip
    assert vault.text(KIM).endswith("## Tuesday\n- called\n")


@pytest.mark.parametrize("frontmatter", ["---\nrole: buyer\n...\n", '+++\nrole = "buyer"\n+++\n'])
def test_frontmatter_of_another_kind_is_never_written_in(vault, frontmatter):
    vault.lay({KIM: frontmatter}).write(remember.person, "Kim Lo", aliases=["Zork"])
    with pytest.raises(VaultError, match="not YAML between two ---"):
        vault.write(remember.person, "Kim Lo", role="chef", replace=True)
    assert vault.text(KIM) == f"{frontmatter}\n**Also known as:** Zork\n"


def test_a_new_role_leaves_a_nicknames_note_alone(vault):
    table = "## Nicknames\n| Nickname | Person | Note |\n|---|---|---|\n| Kimmy | Kim Lo | only family |\n"
    vault.lay({"memory/glossary.md": table, "memory/people/kim-lo.md": "# Kim Lo\n**Role:** buyer\n"})
    assert vault.write(remember.person, "Kim Lo", role="CFO", replace=True).files == ["memory/people/kim-lo.md"]


def test_a_merged_notes_blocks_and_headings_can_still_be_embedded(vault):
    vault.lay({KIM: "## History\n- sails ^blk\n", "People/Bea Ray.md": "- dives ^blk\n", "n.md": "![[Kim Lo#^blk]] [[Kim Lo#History]]"})  # fmt: skip
    with pytest.raises(VaultError, match=r"both have the block \^blk"):
        vault.write(merge, "Kim Lo", "Bea Ray")
    vault.lay({"People/Bea Ray.md": "- dives\n"}).write(merge, "Kim Lo", "Bea Ray")
    assert vault.text("memory/merged/Kim Lo.md").endswith("![[People/Bea Ray#^blk]] ^blk\n\n## History\n![[People/Bea Ray#History]]\n")  # fmt: skip


def test_a_new_page_has_one_of_the_ways_in_which_its_neighbours_spell_their_type(vault):
    vault.lay(
        {"logseq/config.edn": "{}", "pages/Kim Lo.md": "type:: [[person]]\n", "pages/Bea Ray.md": "type:: person\n"}
    )
    vault.write(remember.person, "Cy Dunn", role="cook")
    assert vault.text("pages/Cy Dunn.md").count("type::") == 1


def test_logseq_pages_have_their_type_once(vault):
    pages = {"pages/Kim Lo.md": "type:: [[person]]\n\n- sails\n", "pages/Bea Ray.md": "- type:: [[person]]\n- dives\n"}
    vault.lay({"logseq/config.edn": "{}"} | pages).write(remember.person, "Cy Dunn", role="cook")
    vault.write(merge, "Kim Lo", "Bea Ray")
    assert [vault.text(f"pages/{name}.md").count("type::") for name in ("Cy Dunn", "Bea Ray")] == [1, 1]


def test_two_notes_of_one_name_are_not_promoted_as_a_conflict(vault):
    vault.lay({"Concepts/01-zorko.md": "# Zorko\n\nMakes pumps.\n", "Concepts/zorko.md": "# Zorko\n\nOur rival.\n"})
    vault.lay({f"Daily/2026-05-0{day}.md": f"[[01-zorko]] and [[zorko]], day {day}" for day in range(1, 5)}).run(
        "start"
    )
    assert vault.json("update", "--comprehensive", "--apply", "--today", "2026-05-06")["moves"] == []
    assert vault.json("doctor")["problems"] == []


def test_a_heading_goes_under_its_letter_of_an_index(vault):
    text = "## A\n\n### ARR\n\nRevenue.\n\n## C\n\n### CAC\n\nCost.\n\n{}## P\n\n### PSR\n\nReport.\n"
    vault.lay({".obsidian/app.json": "{}", "Glossary.md": text.format("")}).write(remember.term, "CSM", "manager")
    assert vault.text("Glossary.md") == text.format("### CSM\n\nmanager\n\n")


def test_the_question_about_a_term_gives_the_accents_that_it_has(vault):
    vault.write(remember.term, "papá", "dad")
    with pytest.raises(VaultError, match="papá is already “dad”"):
        vault.write(remember.term, "papa", "potato")


def test_a_heading_in_other_capitals_takes_the_new_row(vault):
    codenames = "## Project Codenames\n| Codename | Project |\n|---|---|\n| HB | Heron |\n"
    vault.lay({"memory/glossary.md": codenames}).write(remember.project, "Tern", aliases=["TN"])
    assert vault.text("memory/glossary.md").startswith(f"{codenames}| TN | Tern")
