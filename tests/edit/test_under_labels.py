"""What a line says depends on the heading or label over it."""

import pytest

from vault_memory.edit import merge, remember, rename

ANN, LEIGH, GLOSSARY, INBOX = "People/Ann Lee.md", "People/Ann Leigh.md", "memory/glossary.md", "memory/inbox.md"


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}", GLOSSARY: "| Term | Meaning |\n|---|---|\n| PSR | report |\n"})


def test_merge_leaves_fields_under_their_heading(vault):
    assistant = "## Assistant\n**Role:** secretary\n**Email:** asst@x.example\n"
    vault.lay({ANN: f"# Ann Lee\n\n{assistant}", LEIGH: "# Ann Leigh\n"}).write(merge.merge, "Ann Lee", "Ann Leigh")
    assert assistant in vault.text(LEIGH).replace("\n\n", "\n")
    assert "secretary" not in vault.match("Ann Leigh").meaning


def test_merge_keeps_each_phase_with_its_status(vault):
    phases = "## Phase 1\n**Status:** complete\n## Phase 2\n**Status:** active\n"
    vault.lay({"Projects/Heron.md": f"# Heron\n{phases}", "Projects/Osprey.md": "# Osprey\n\nRadar.\n"})
    vault.write(merge.merge, "Heron", "Osprey")
    assert phases in vault.text("Projects/Osprey.md").replace("\n\n", "\n")


@pytest.mark.parametrize("label", ["Never:", "Her son:", "**2026-01-01**", "She likes these."])
@pytest.mark.parametrize("bullet", ["- bring flowers", "- call at night"])
def test_merge_puts_no_bullet_under_a_label_that_it_did_not_have(vault, label, bullet):
    labelled = f"{label}\n- call at night\n"
    vault.lay({ANN: f"# Ann Lee\n\n## Notes\n{bullet}\n\nSails.\n", LEIGH: f"# Ann Leigh\n\n## Notes\n{labelled}"})
    vault.write(merge.merge, "Ann Lee", "Ann Leigh")
    assert vault.text(LEIGH).endswith(f"## Notes\n\n{bullet}\n\nSails.\n\n{labelled}")


def test_merge_carries_a_section_whose_words_stand_under_another_heading(vault):
    vault.lay({ANN: "# Ann Lee\n\n## Likes\n- nuts\n", LEIGH: "# Ann Leigh\n\n## Allergies\n- nuts\n"})
    vault.write(merge.merge, "Ann Lee", "Ann Leigh")
    assert vault.text(LEIGH).endswith("## Allergies\n- nuts\n\n## Likes\n- nuts\n")


def test_a_new_name_does_not_go_into_anothers_field(vault):
    husband = "## Husband\n\n**Role:** pilot\n**Also known as:** Tommy\n"
    vault.lay({ANN: f"# Ann Lee\n\n{husband}"})
    vault.write(remember.person, "Ann Lee", aliases=["Annie"])
    vault.write(rename.rename, "Ann Lee", "Ann Ray")
    assert vault.text(vault.match("Annie").sources[-1].file).endswith(husband)
    assert vault.result("Tommy").status != "resolved"


@pytest.mark.parametrize(
    "elsewhere",
    [
        "## Notes\nOutdated, do not rely on:\n- vegan\n",
        "## Notes\nShe cannot be this.\n\n- vegan\n",
        "## Notes\n### Her son\n- vegan\n",
        "## Notes\n- Her son\n  - vegan\n",
        "## Notes\n**2020-01-01**\n- vegan\n",
        "## Her son\n### Notes\n- vegan\n",
    ],
)
def test_a_note_is_new_if_its_words_only_stand_under_something_else(vault, elsewhere):
    vault.lay({ANN: f"# Ann Lee\n\n{elsewhere}"})
    assert vault.write(remember.person, "Ann Lee", note="vegan").files == [ANN]
    assert vault.text(ANN).count("vegan") == 2
    assert not vault.write(remember.person, "Ann Lee", note="vegan").files


def test_a_preference_or_context_is_new_if_the_vault_says_the_opposite(vault):
    hot = "## Preferences\n\n### Never\n- commit to main\n\n### General\n- use tabs\n"
    vault.lay({"CLAUDE.md": hot, "memory/context/tools.md": "# Tools\n\n## We dropped\n- Jira\n"})
    assert not vault.write(remember.preference, "use tabs").files
    for written in (True, False):
        assert vault.write(remember.preference, "commit to main").applied == written
        assert vault.write(remember.context, "tools", "Jira").applied == written
    assert vault.text("CLAUDE.md").startswith("## Preferences\n- commit to main\n")


@pytest.mark.parametrize(
    "elsewhere",
    [
        "\n## Husband\n- pilot\n",
        "**Husband:** pilot\n",
        "\n## Notes\n- No longer:\n  - pilot\n",
        "\nWas not:\n- pilot\n",
    ],
)
def test_demotion_keeps_a_wording_that_the_profile_has_of_something_else(vault, elsewhere):
    hot = "## People\n| Who | Role |\n|---|---|\n| Ann Lee | pilot |\n"
    vault.lay({"CLAUDE.md": hot, ANN: f"# Ann Lee\n**Role:** buyer\n{elsewhere}"})
    assert vault.run("pin", "Ann Lee", "--deep").returncode == 0
    assert vault.text(ANN).count("pilot") == 2


@pytest.mark.parametrize(
    ("title", "file", "deep"),
    [
        ("Projects", "memory/projects/osprey.md", "# Osprey\n**Status:** complete\n\n## Out of scope\n- billing\n"),
        ("Projects", "memory/projects/osprey.md", "# Osprey\n**Status:** complete\n**Blocked by:** billing\n"),
        (
            "Terms",
            GLOSSARY,
            "| Term | Meaning | Not to be confused with |\n|---|---|---|\n| Osprey | bird | billing |\n",
        ),
        ("Terms", GLOSSARY, "- **Osprey** — bird\n  - Wrong:\n    - billing\n"),
    ],
)
def test_so_it_does_for_a_project_or_term(vault, title, file, deep):
    vault.lay({"CLAUDE.md": f"## {title}\n| Name | What |\n|---|---|\n| Osprey | billing |\n", file: deep})
    assert vault.run("pin", "Osprey", "--deep").returncode == 0
    assert vault.text(file).count("billing") == 2


def test_demotion_strikes_out_no_wording_of_the_glossary(vault):
    vault.lay({"CLAUDE.md": "## Terms\n| Term | Meaning |\n|---|---|\n| PSR | ~~report~~ |\n"}).run(
        "pin", "PSR", "--deep"
    )
    assert "~~report~~" in vault.text(GLOSSARY)
    assert "report" in vault.text(GLOSSARY).replace("~~report~~", "")


@pytest.mark.parametrize("both", ["ann@z.example, 555-1234", "555-1234 / ann@z.example", "ann@z.example 555-1234"])
def test_one_address_does_not_erase_several(vault, both):
    vault.lay({ANN: f"# Ann Lee\n\n**Contact:** {both}\n"})
    vault.write(remember.person, "Ann Lee", contact="555-9999", replace=True)
    assert vault.text(ANN) == f"# Ann Lee\n\n**Contact:** 555-9999\n\n## Notes\n- Was listed as: {both}\n"


def test_a_second_meaning_waits_on_while_the_first_is_edited(vault):
    vault.lay({"t.csv": "Term,Meaning\nPSR,payment service request\n"}).run("start", "--from", "t.csv")
    assert vault.write(remember.term, "PSR", "report", hot=True, aliases=["PR"]).applied
    assert "payment service request" in vault.text(INBOX)
    vault.write(remember.term, "PSR", "payment service request", replace=True)
    assert "PSR" not in vault.text(INBOX)


def test_of_two_candidates_with_one_name_the_second_stays(vault):
    term = "- [ ] **QQX** (term) — quick query\n  - t.csv:2: “QQX: quick query”\n"
    vault.lay({INBOX: term + "- [ ] **QQX** (project) — the new quay\n  - p.csv:2: “QQX: the new quay”\n"})
    assert vault.run("review", "--accept", "QQX").returncode == 0
    assert vault.text(INBOX).count("**QQX**") == 1


def test_a_preference_does_not_join_what_is_forbidden(vault):
    vault.lay({"CLAUDE.md": "## Preferences\n\n" + (forbidden := "Do not do any of the following.\n- push to main\n")})
    vault.write(remember.preference, "push to main")
    assert vault.text("CLAUDE.md") == f"## Preferences\n\n- push to main\n\n{forbidden}"


@pytest.mark.parametrize("own_list", ["", "- **AAA** — alpha\n"])
def test_a_hot_row_does_not_go_under_a_heading_that_qualifies_it(vault, own_list):
    finance = "### Finance only\n| Term | Meaning |\n|---|---|\n| DDD | delta |\n"
    vault.lay({"CLAUDE.md": f"## Terms\n{own_list}\n{finance}"}).write(remember.term, "NEW", "fresh", hot=True)
    assert vault.text("CLAUDE.md").endswith(finance)
    assert vault.match("NEW").tier == "hot"


def test_demotion_keeps_a_remark_in_the_heading(vault):
    vault.lay({"CLAUDE.md": "## People\n### Customers (be formal)\n- **Ann Lee** — buyer\n", ANN: "# Ann Lee\n"})
    vault.run("pin", "Ann Lee", "--deep")
    assert "Customers (be formal)" in vault.text(ANN)


def test_undo_leaves_a_line_that_was_put_under_another_heading(vault):
    vault.lay({ANN: "# Ann Lee\n\n## Notes\n- a\n"}).write(remember.person, "Ann Lee", note="cats")
    vault.lay({ANN: (edited := "# Ann Lee\n\n## Notes\n- a\n\n## Hates\n- cats\n")})
    assert "has been moved" in vault.run("undo").stdout + vault.run("undo").stderr
    assert vault.text(ANN) == edited


@pytest.mark.parametrize("decision", [["--dismiss"], ["--accept"], ["--meaning", "Ann Lee", "--accept"]])
def test_a_detail_that_was_typed_under_an_imported_candidate_stays(vault, decision):
    typed = "- [ ] **Una Voll** (person) — pilot\n  - Context: met at the fair\n  - t.csv:2: “Una Voll, pilot”\n"
    assert vault.lay({INBOX: typed, ANN: "# Ann Lee\n"}).run("review", *decision, "Una Voll").returncode == 0
    assert any(b"met at the fair" in data for data in vault.snapshot().values())


def test_merge_keeps_a_property_of_several_lines(vault):
    role = "role: |\n  Controller\n  and treasurer\n"
    vault.lay({ANN: f"---\n{role}---\nYo\n", LEIGH: "---\nrole: CFO\n---\nHi\n"})
    vault.write(merge.merge, "Ann Lee", "Ann Leigh")
    assert role in vault.text(LEIGH)


def test_merge_keeps_an_outlines_properties_and_levels(vault):
    vault.lay({ANN: "type:: person\nteam2:: [[Ops]]\n\n- calls\n\t- two\n", LEIGH: "type:: person\n\n- met\n\t- one\n"})
    vault.write(merge.merge, "Ann Lee", "Ann Leigh")
    properties, _, outline = vault.text(LEIGH).partition("\n\n")
    assert "team2:: [[Ops]]" in properties
    assert outline == "- met\n\t- one\n- calls\n\t- two\n"


def test_merge_writes_into_no_open_code_block(vault):
    vault.lay({ANN: "# Ann Lee\n\n## Notes\n- vegan\n", LEIGH: "# Ann Leigh\n\n## Notes\n- a\n\n```\nunclosed"})
    assert "never closed" in vault.run("merge", "Ann Lee", "Ann Leigh").stderr


@pytest.mark.parametrize(
    "anothers",
    [
        "**Assistant:**\n- Role: pilot\n- Email: bo@example.org\n- Nickname: Bobo\n",
        "Her husband:\n\n- Role: pilot\n- Email: bo@example.org\n- Nickname: Bobo\n",
        "> [!info] Her assistant\n> - Role: pilot\n> - Email: bo@example.org\n",
        "**Previous job**\n**Role:** pilot\n**Company:** Oldco\n",
    ],
)
@pytest.mark.parametrize("file", [ANN, "memory/people/ann-lee.md"])
def test_no_field_is_set_under_a_label_that_makes_it_anothers(vault, file, anothers):
    vault.lay({file: f"# Ann Lee\n\n{anothers}"})
    own = {"role": "chef", "contact": "z@example.org", "affiliation": "Zen", "aliases": ["Nan"]}
    vault.write(remember.person, "Ann Lee", **own, replace=True)
    assert vault.text(file).endswith(f"\n\n{anothers}")
    assert vault.match("Nan").meaning == "chef, Zen"


def test_anothers_role_is_not_there_already(vault):
    vault.lay({ANN: "# Ann Lee\n\nHer husband:\n- Role: pilot\n"})
    assert vault.write(remember.person, "Ann Lee", role="pilot").files == [ANN]


def test_a_phase_keeps_its_status(vault):
    phases = "Phase 1:\n- Status: complete\n\nPhase 2:\n- Status: blocked\n"
    vault.lay({"Projects/Atlas.md": f"# Atlas\n\n{phases}"}).write(
        remember.project, "Atlas", status="paused", replace=True
    )
    assert vault.text("Projects/Atlas.md").endswith(phases)
    assert vault.match("Atlas").details["Status"] == "paused"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (GLOSSARY, "## Nicknames\n| Nickname | Person | Note |\n|---|---|---|\n| Nan | Ann Lee | quokka |\n"),
        ("memory/people.md", "| Name | Team | Notes |\n|---|---|---|\n| Ann Lee | Ops | quokka |\n"),
        ("CLAUDE.md", "## People\n| Name | Allergies |\n|---|---|\n| Ann Lee | quokka |\n"),
        ("CLAUDE.md", "## People\n| Name | Notes |\n|---|---|\n| Ann Lee | quokka |\n"),
        (ANN, "# Ann Lee\nRole: cook | Team: quokka\n"),
        (ANN, "# Ann Lee\n**Role:** cook<br>Has a quokka\n"),
        (ANN, "# Ann Lee\n- Role: cook\n  Has a quokka.\n"),
    ],
)
def test_a_new_role_erases_nothing_but_the_old_one(vault, file, text):
    done = vault.lay({file: text}).run("remember", "person", "Ann Lee", "--role", "seller", "--replace")
    assert done.returncode == (2 if "Allergies" in text else 0), done.stderr
    assert any(b"quokka" in data for data in vault.snapshot().values())


def test_an_owner_is_no_meaning(vault):
    vault.lay({GLOSSARY: "| Term | Owner | Spoken as |\n|---|---|---|\n| PSR | Kim | report |\n"})
    assert vault.match("PSR").meaning == "report"


def test_a_replaced_meaning_leaves_its_tags_and_inline_fields(vault):
    vault.lay({GLOSSARY: "- **PSR** — report #finance [owner:: Kim] 📅 2027-01-01\n"})
    vault.write(remember.term, "PSR", "new", replace=True)
    assert vault.text(GLOSSARY) == "- **PSR** — new #finance [owner:: Kim] 📅 2027-01-01\n"


def test_merged_blocks_keep_their_ids(vault):
    blocks = "- **PSR** — report\n  id:: 1\n  - child\n- **ABC** — alphabet\n  id:: 2\n  owner:: Lo\n"
    vault.lay({GLOSSARY: blocks}).write(merge.merge, "ABC", "PSR")
    assert vault.text(GLOSSARY).endswith("  id:: 1\n  - child\n  - alphabet\n    id:: 2\n    owner:: Lo\n")


@pytest.mark.parametrize(
    ("file", "text", "forgotten"),
    [
        (GLOSSARY, "- **PSX, [PSR](https://example.org/quokka)** — report\n", ["PSX", "--alias", "PSR"]),
        (ANN, "# Ann Lee\n**Also known as:** Nan (quokka only), Annie\n", ["Ann Lee", "--alias", "Nan"]),
        (
            GLOSSARY,
            "| Nickname | Person | Notes |\n|---|---|---|\n| Nan | Ann Lee | quokka |\n",
            ["Nan", "--alias", "Nan"],
        ),
        ("memory/notes/ops/note.md", "- 2026-01-01 — limit is 5 ^n-11111111\n  - [ ] quokka\n", ["n-11111111"]),
        ("CLAUDE.md", "## Preferences\n- Be brief %% quokka %%\n", ["Be brief"]),
        (GLOSSARY, "| Term | Meaning |\n|---|---|\n| PSR | report | <!-- quokka -->\n", ["PSR"]),
    ],
)
def test_what_stood_beside_something_forgotten_is_in_the_trash(vault, file, text, forgotten):
    assert ".trash/" in vault.lay({ANN: "# Ann Lee\n", file: text}).run("forget", *forgotten).stdout
    assert [name[:7] for name, data in vault.snapshot().items() if b"quokka" in data] == [".trash/"]


@pytest.mark.parametrize("remark", ["Bo said at 10:30: “quokka”", "see minutes.md:4: “quokka”", "b.md:4: “FRR quokka”"])
def test_a_remark_that_looks_like_evidence_is_kept(vault, remark):
    vault.lay({INBOX: f"- [x] **FRR** (term) <!-- sure? --> — review\n  - {remark}\n  - n.md:1: “FRR is due.”\n"})
    assert vault.run("review").returncode == 0
    assert any(b"quokka" in data for data in vault.snapshot().values())
    assert vault.match("FRR").meaning == "review"


def test_a_handle_does_not_take_the_place_of_an_address(vault):
    vault.lay({ANN: "# Ann Lee\n\n**Email:** a@example.org\n"})
    vault.write(remember.person, "Ann Lee", contact="Slack @ann", replace=True)
    assert vault.text(ANN).endswith("**Contact:** Slack \\@ann\n**Email:** a@example.org\n")


@pytest.mark.parametrize("marker", ["", "- "])
def test_a_role_that_is_a_section_is_replaced_there(vault, marker):
    vault.lay({ANN: f"# Ann Lee\n\n## Role\n{marker}buyer\n"}).write(
        remember.person, "Ann Lee", role="chef", replace=True
    )
    assert vault.text(ANN) == f"# Ann Lee\n\n## Role\n{marker}chef\n"
    vault.lay({ANN: "# Ann Lee\n\n## Role\n- buyer\n- cook\n"})
    assert "by hand" in vault.run("remember", "person", "Ann Lee", "--role", "chef", "--replace").stderr
