import pytest

from vault_memory import Conflict, VaultError, remember
from vault_memory.forget import forget
from vault_memory.rename import merge, rename

GLOSSARY = "memory/glossary.md"
TERMS = "| Term | Meaning |\n|---|---|\n"
IVO = "memory/people/ivo-kranz.md"


@pytest.mark.parametrize(
    ("before", "added"),
    [
        ("| Term | Meaning |\r\n|---|---|\r\n| **keel** | plate |\r\n", "| **berth** | a slot |\r\n"),
        (
            "| # | Notes | Term | Meaning |\n|--|--|--|--|\n| 1 | x | `keel` | plate |\n",
            "| 2 |  | `berth` | a slot |\n",
        ),
        ("Term | Meaning\n--- | ---\nkeel | plate\n", "berth | a slot\n"),
        ("\ufeff- **keel** — plate\n", "- **berth** — a slot\n"),
        ("* **Keel:** plate\n  and more\n", "* **berth:** a slot\n"),
        ("1. `keel` = plate\n", "2. `berth` = a slot\n"),
        ("- keel: plate", "\n- berth: a slot\n"),
        ("**keel** — plate\n", "\n**berth** — a slot\n"),
        ("### Keel\nPlate.\n\n### Mast\nPole.\n", "\n### berth\n\na slot\n"),
        ("# Glossary\n", "\n## Internal terms\n| Term | Meaning | Context |\n|---|---|---|\n| berth | a slot |  |\n"),
    ],
)
def test_a_new_term_looks_like_its_neighbours(vault, before, added):
    vault.lay({GLOSSARY: before.encode()}).write(remember.term, "berth", "a slot")
    assert vault.text(GLOSSARY) == before + added


def test_a_term_goes_in_the_right_table_and_above_the_pointer(vault):
    tables = "## Acronyms\n| Term | Meaning | Context |\n|---|---|---|\n{}\n## Internal terms\n" + TERMS + "{}"
    vault.lay({GLOSSARY: tables.format("", ""), "CLAUDE.md": f"## Terms\n{TERMS}→ More: glossary\n"})
    vault.write(remember.term, "DSR", "sea report", context="daily", hot=True)
    vault.write(remember.term, "berth", "a slot", context="lab", aliases=["bay"])
    assert vault.text(GLOSSARY) == tables.format("| DSR | sea report | daily |\n", "| berth, bay | a slot (lab) |\n")
    assert vault.text("CLAUDE.md") == f"## Terms\n{TERMS}| DSR | sea report |\n→ More: glossary\n"
    assert vault.write(remember.term, "berth", "a slot", context="lab", aliases=["bay"]).files == []


def test_a_second_meaning_is_a_question_until_replace_corrects_every_tier(vault):
    before = vault.lay({GLOSSARY: "- **DSR** — sea report\n", "CLAUDE.md": TERMS + "| DSR | the report |\n"}).snapshot()
    assert vault.run("remember", "term", "dsr", "Sea report").returncode == 0
    done = vault.run("remember", "term", "DSR", "deck survey")
    assert (done.returncode, done.stderr) == (
        1,
        "DSR is already “the report” (CLAUDE.md:3). To change it, add --replace.\n",
    )
    assert vault.snapshot() == before
    vault.write(remember.term, "DSR", "deck survey", replace=True)
    assert [source.text for source in vault.match("DSR").sources] == ["deck survey", "deck survey"]


@pytest.mark.parametrize("neighbour", [TERMS, "- **keel** — plate\n"])
@pytest.mark.parametrize("text", ["a | b", "x <!-- y", "see @a/b.md", "one\n## People\n- two", "50%% *a* `b` [[c]] \\"])
def test_text_stays_text(vault, neighbour, text):
    vault.lay({GLOSSARY: neighbour, "CLAUDE.md": f"## Terms\n{neighbour}"}).write(remember.term, "XQ", text, hot=True)
    assert [source.text for source in vault.match("XQ").sources] == [text, text]
    assert vault.text("CLAUDE.md").count("\n") == neighbour.count("\n") + 2
    assert " @" not in vault.text("CLAUDE.md")


def test_a_person_gets_a_profile_nickname_rows_and_a_hot_row(vault):
    vault.lay({"AGENTS.md": "Use tabs.\n", "memory/people/ivo-kranx.md": "# Ivo Kranx\n"})
    vault.write(remember.person, "Ivo Kranz", aliases=["Krazy", "No"], role="Buyer", note="Ivo prefers Slack", hot=True)
    assert vault.text(IVO) == (
        '---\naliases: [Krazy, "No"]\n---\n# Ivo Kranz\n\n**Also known as:** Krazy, No\n**Role:** Buyer\n**Affiliation:**\n'
        "**Email / contact:**\n\n## Projects with the user\n\n## Communication\n- Ivo prefers Slack\n\n## "
        "Context\n\n## Notes\n"
    )
    assert vault.text(GLOSSARY).endswith(
        "| Nickname | Person |\n|---|---|\n| Krazy | Ivo Kranz |\n| No | Ivo Kranz |\n"
    )
    assert (
        vault.text("CLAUDE.md")
        == "@AGENTS.md\n\n## People\n| Who | Role |\n|---|---|\n| Ivo Kranz / Krazy / No | Buyer |\n"
    )
    assert (len(vault.match("Krazy").sources), vault.result("Ivo").status) == (4, "ambiguous")
    again = vault.write(
        remember.person, "Ivo Kranz", aliases=["Krazy"], role="buyer", note="Ivo prefers Slack", hot=True
    )
    assert again.files == []


def test_a_profile_keeps_its_own_labels_and_frontmatter(vault):
    head = "---\n# mine\ntags: [ a ]\naliases:\n  - Krazy\n{}---\n# Ivo Kranz\n\n"
    vault.lay({IVO: head.format("") + "- **Organization:** —\n- **Nickname**: Krazy\n"})
    vault.write(remember.person, "Krazy", affiliation="Skerrow", role="Buyer", aliases=["IK"])
    assert (
        vault.text(IVO)
        == head.format("  - IK\n") + "- **Organization:** Skerrow\n- **Nickname**: Krazy, IK\n- **Role:** Buyer\n"
    )


def test_replacing_a_role_corrects_the_hot_row_too(vault):
    vault.lay(
        {
            IVO: "# Ivo Kranz\n**Role:** Buyer\n",
            "CLAUDE.md": "| Who | Role |\n|---|---|\n| Ivo | Ivo Kranz, buyer, 4th floor |\n",
        }
    )
    with pytest.raises(Conflict, match="The role of Ivo Kranz is already “Buyer”"):
        vault.write(remember.person, "Ivo Kranz", role="Planner")
    vault.write(remember.person, "Ivo Kranz", role="Planner", replace=True)
    assert [source.text for source in vault.match("Ivo").sources] == ["Ivo Kranz, Planner, 4th floor", "Planner"]


def test_the_answer_to_which_sam_sticks_and_can_be_corrected(vault):
    vault.lay({"memory/people/sam-roe.md": "# Sam Roe\n", "memory/people/sam-ito.md": "# Sam Ito\n"})
    with pytest.raises(Conflict, match="By Sam, do you mean Sam Ito or Sam Roe"):
        vault.write(remember.person, "Sam", note="likes tea")
    vault.write(remember.person, "Sam Roe", aliases=["Sam"])
    assert vault.match("Sam").name == "Sam Roe"
    with pytest.raises(Conflict, match="--replace"):
        vault.write(remember.person, "Sam Ito", aliases=["Sam"])
    vault.write(remember.person, "Sam Ito", aliases=["Sam"], replace=True)
    assert vault.match("Sam").name == "Sam Ito"


def test_a_project_gets_a_profile_and_a_codename_row_with_its_file(vault):
    vault.write(
        remember.project, "Heron", aliases=["the rewrite"], status="Active", background="New firmware", hot=True
    )
    assert "| the rewrite | Heron | projects/heron.md |\n" in vault.text(GLOSSARY)
    match = vault.match("the rewrite")
    assert (match.name, match.meaning, match.tier, match.details["Status"]) == (
        "Heron",
        "New firmware",
        "hot",
        "Active",
    )


def test_preferences_and_context_are_bullets_written_once(vault):
    vault.lay({"CLAUDE.md": "## Preferences\n* Be brief\n\n## Build\n"})
    for _ in range(2):
        vault.write(remember.preference, "Metric units")
        vault.write(remember.context, "Our tools", "We plan in Ledgr")
    assert vault.text("CLAUDE.md") == "## Preferences\n* Be brief\n* Metric units\n\n## Build\n"
    assert vault.text("memory/context/our-tools.md") == "# Our tools\n- We plan in Ledgr\n"
    vault.write(forget, "metric units")
    assert "Metric" not in vault.text("CLAUDE.md")


@pytest.mark.parametrize(
    "arguments",
    [
        ["person", "Eve Tarn", "--handle", "../../eve"],
        ["person", "???"],
        ["person", "Eve Tarn", "--alias", "Tarn, Eve"],
        ["term", " ", "nothing"],
        ["term", "X", "a\x1b[2J"],
        ["term", "X", "y" * 4001],
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(vault, arguments):
    done = vault.run("remember", *arguments)
    assert (done.returncode, done.stderr.count("\n"), vault.snapshot()) == (2, 1, {})


@pytest.mark.parametrize("text", ["# Glossary\n```\nnever closed\n", "# Glossary\n<!-- never closed\n"])
def test_a_row_that_would_not_read_back_is_not_written(vault, text):
    with pytest.raises(VaultError, match="never closed"):
        vault.lay({GLOSSARY: text}).write(remember.term, "berth", "a slot")
    assert vault.text(GLOSSARY) == text


def test_a_file_in_another_encoding_is_not_edited(vault):
    with pytest.raises(VaultError, match="not UTF-8"):
        vault.lay({GLOSSARY: "- **café** — x\n".encode("cp1252")}).write(remember.term, "berth", "a slot")


def test_forget_clears_every_tier_and_keeps_the_profile_in_the_trash(vault):
    vault.lay({".trash/ivo-kranz.md": "older"}).write(remember.person, "Ivo Kranz", aliases=["Krazy"], hot=True)
    profile = vault.text(IVO)
    for guess in ("Ivo", "Ivo Kranx"):
        with pytest.raises(Conflict, match="Do you mean Ivo Kranz"):
            vault.write(forget, guess)
    vault.write(forget, "Krazy")
    assert [name for name, data in vault.snapshot().items() if b"Kra" in data] == [".trash/ivo-kranz 2.md"]
    assert vault.text(".trash/ivo-kranz 2.md") == profile


def test_forget_drops_one_alias_everywhere(vault):
    vault.write(remember.person, "Ivo Kranz", aliases=["Krazy", "IK"], role="Buyer", hot=True)
    vault.write(remember.term, "berth", "a slot", aliases=["bay"])
    vault.write(forget, "Ivo Kranz", "krazy"), vault.write(forget, "berth", "bay")
    assert [name for name, data in vault.snapshot().items() if b"Krazy" in data or b"bay" in data] == []
    assert (vault.match("IK").tier, vault.match("berth").meaning) == ("hot", "a slot")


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


def test_a_note_reads_back_with_its_own_punctuation_and_only_once(vault):
    outcomes = [vault.write(remember.project, "Heron", background="Redshift → Iceberg — half done") for _ in range(2)]
    assert (vault.match("Heron").meaning, outcomes[1].files) == ("Redshift → Iceberg — half done", [])


def test_a_part_of_a_compound_key_is_not_its_target(vault):
    vault.lay({GLOSSARY: TERMS + "| TCP/IP | net stack |\n"}).write(remember.term, "IP", "patents", replace=True)
    assert [(vault.match(name).name, vault.match(name).meaning) for name in ("TCP", "IP")] == [
        ("TCP/IP", "net stack"),
        ("IP", "patents"),
    ]


def test_a_name_reads_back_as_given(vault):
    vault.write(remember.term, "R&D, EU", "the lab", aliases=["labs"], hot=True)
    vault.write(remember.person, "Okafor, Sam"), vault.write(remember.person, "Wei (David) Chen")
    assert [vault.match(name).name for name in ("labs", "Sam", "David", "Chen")] == [
        "R&D, EU",
        "Sam Okafor",
        "Wei Chen",
        "Wei Chen",
    ]
    assert vault.result("EU").status == "unknown"


def test_replacing_a_role_keeps_the_rest_of_a_hot_only_row(vault):
    vault.lay({"CLAUDE.md": "## People\n- **Ivo** — Ivo Kranz, buyer; never call before 10\n"})
    vault.write(remember.person, "Ivo Kranz", role="CFO", replace=True)
    assert vault.match("Ivo").meaning == "Ivo Kranz, CFO; never call before 10"


def test_one_of_two_rows_is_picked_by_its_meaning(vault):
    vault.lay({GLOSSARY: TERMS + "| PM | afternoon |\n| PM | planner |\n"})
    assert vault.run("forget", "PM").stderr == "Which PM? Give one of: PM (afternoon); PM (planner).\n"
    vault.write(forget, "PM (planner)")
    assert vault.match("PM").meaning == "afternoon"


@pytest.mark.parametrize("shape", ["## {}\n**Role:** law\n", "- **{}** — law\n"])
def test_the_last_of_a_team_is_still_read(vault, shape):
    vault.lay({"memory/people/quorum.md": "# Quorum\n" + shape.format("Cy Roe") + shape.format("Di Fox")}).write(
        forget, "Cy Roe"
    )
    assert vault.match("Di Fox").meaning == "law"


def test_an_entry_of_the_global_vault_is_not_shadowed_by_accident(vault, tmp_path):
    vault.run("start", tmp_path / "global", "--global")
    vault.run("remember", "person", "Ivo Kranz", "--vault", tmp_path / "global")
    for command in (["remember", "person", "Ivo Kranz", "--note", "likes tea"], ["forget", "Ivo Kranz"]):
        assert vault.run(*command).stderr.startswith("Ivo Kranz is in your global vault. Add --vault ")


def test_rename_and_dropping_an_alias_leave_links_alone(vault):
    links = "https://example.org/Heron/board, [[tasks/Heron]], tasks/heron.md"
    vault.lay({"CLAUDE.md": f"## Projects\n- **Heron** — see {links}\n", "memory/projects/heron.md": "# Heron\n"})
    vault.lay({GLOSSARY: TERMS + "| [PG](https://example.org) / postgres / pgsql <!-- ask Bo --> | the database |\n"})
    vault.write(rename, "Heron", "Grey Egret"), vault.write(forget, "postgres", "pgsql")
    assert vault.text("CLAUDE.md") == f"## Projects\n- **Grey Egret** — see {links}\n"
    assert "| [PG](https://example.org) / postgres <!-- ask Bo --> |" in vault.text(GLOSSARY)


@pytest.mark.parametrize(
    ("entry", "footer"),
    [
        ("### Ivo Kranz\nBuyer.\n", "\n---\n\nIMPORTANT: never push to main.\n"),
        ("### Ivo Kranz\nBuyer.\n", "\n@docs/rules.md\n"),
        ("- **Ivo Kranz** — buyer\n", "Full list in memory/people/, so check it first.\n"),
    ],
)
def test_what_follows_the_last_entry_is_not_part_of_it(vault, entry, footer):
    vault.lay({"CLAUDE.md": f"## People\n{entry}{footer}"}).write(forget, "Ivo Kranz")
    assert vault.text("CLAUDE.md") == f"## People\n{footer}"


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        ("| Dev | Ivo Kranz, dev in the Devon office |", "| Dev | Ivo Kranz, CTO in the Devon office |", None),
        ("| Big Ivo | Ivo Kranz, first customer |", "| Big Ivo | Ivo Kranz, CTO |", "first customer"),
        ("| Ivo | Ivo Kranz (he/him), coder, no calls |", "| Ivo | Ivo Kranz (he/him), CTO, no calls |", "coder"),
    ],
)
def test_replacing_a_role_rewrites_whole_words_and_loses_none(vault, before, after, kept):
    profile = "# Ivo Kranz\n**Also known as:** Big Ivo, Dev\n**Role:** {}\n"
    hot, nicknames = (
        "| Who | Role |\n|---|---|\n{}\n",
        "| Nickname | Person |\n|---|---|\n| IK | Ivo Kranz (Kranz AG) |\n",
    )
    vault.lay({"CLAUDE.md": hot.format(before), IVO: profile.format("Dev"), GLOSSARY: nicknames})
    vault.write(remember.person, "Ivo Kranz", role="CTO", replace=True)
    assert (vault.text("CLAUDE.md"), vault.text(GLOSSARY)) == (hot.format(after), nicknames)
    assert vault.text(IVO) == profile.format("CTO") + (f"\n## Notes\n- Was listed as: {kept}\n" if kept else "")


def test_a_closing_paragraph_is_not_part_of_the_last_heading(vault):
    vault.lay({GLOSSARY: "### keel\nA plate.\n\n### berth\nA slot.\n\nKeep this sorted.\n"}).write(forget, "berth")
    assert vault.text(GLOSSARY) == "### keel\nA plate.\n\nKeep this sorted.\n"


@pytest.mark.parametrize(
    "entry", ["### Ivo Kranz\nBuyer\n\n#### Notes\n- async\n", "- **Ivo Kranz** — buyer\n\n  ```\n  x\n  ```\n"]
)
def test_an_entry_is_not_taken_from_over_what_belongs_to_it(vault, entry):
    with pytest.raises(VaultError, match=r"what stands under Ivo Kranz at CLAUDE\.md:2 would be left behind"):
        vault.lay({"CLAUDE.md": f"## People\n{entry}"}).write(forget, "Ivo Kranz")


def test_forgetting_a_file_names_what_else_it_defined(vault):
    vault.lay({"memory/context/acme.md": "# Acme\nOur firm.\n\n" + TERMS + "| berth | a slot |\n"})
    assert vault.write(forget, "Acme").summary.endswith("with 1 more that it defines: berth")


def test_replacing_keeps_comments_footnotes_and_block_ids(vault):
    vault.lay(
        {GLOSSARY: "- **berth** — a slot[^1] <!-- Ann --> ^b1\n", IVO: "# Ivo Kranz\n**Role:** buyer %%check%%\n"}
    )
    vault.write(remember.term, "berth", "a bed", replace=True)
    vault.write(remember.person, "Ivo Kranz", role="CTO", replace=True)
    assert (
        vault.text(GLOSSARY) + vault.text(IVO)
        == "- **berth** — a bed [^1] <!-- Ann --> ^b1\n# Ivo Kranz\n**Role:** CTO %%check%%\n"
    )


def test_a_field_under_a_heading_is_replaced_in_its_own_line(vault):
    team = "## People\n### Ivo Kranz\n**Role:** buyer\n**Email:** {}\n"
    vault.lay({"CLAUDE.md": team.format("i@a.io")}).write(remember.person, "Ivo Kranz", contact="i@b.io", replace=True)
    assert vault.text("CLAUDE.md") == team.format("i@b.io")


def test_fields_that_share_a_line_are_not_half_replaced(vault):
    vault.lay({IVO: "# Ivo Kranz\n**Role:** buyer | **Affiliation:** Acme\n"})
    with pytest.raises(VaultError, match="the role shares its line"):
        vault.write(remember.person, "Ivo Kranz", role="CTO", replace=True)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Do:\n- Be brief\n\nNever:\n- Force-push\n", "\n- Test first\n\nDo:\n- Be brief\n\nNever:\n- Force-push\n"),
        ("- Be brief\n\nNever:\n- Force-push\n", "- Be brief\n- Test first\n\nNever:\n- Force-push\n"),
        ("How I work:\n- Be brief\n", "How I work:\n- Be brief\n- Test first\n"),
    ],
)
def test_a_bullet_does_not_land_under_never(vault, before, after):
    vault.lay({"CLAUDE.md": f"## Preferences\n{before}"}).write(remember.preference, "Test first")
    assert vault.text("CLAUDE.md") == f"## Preferences\n{after}"


def test_a_hot_section_of_headings_gets_one_more(vault):
    vault.lay({"CLAUDE.md": "## Terms\n\n### keel\nA plate.\n\n## Build\nmake\n"})
    vault.write(remember.term, "berth", "A slot.", hot=True)
    assert vault.text("CLAUDE.md") == "## Terms\n\n### keel\nA plate.\n\n### berth\n\nA slot.\n\n## Build\nmake\n"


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


def test_replacing_an_affiliation_corrects_a_row_that_names_it(vault):
    vault.lay(
        {
            "CLAUDE.md": "## People\n- **Ivo Kranz** — buyer at Acme (i@acme.io)\n",
            IVO: "# Ivo Kranz\n**Organization:** Acme\n",
        }
    )
    vault.write(remember.person, "Ivo Kranz", affiliation="Globex", replace=True)
    assert vault.match("Ivo").meaning == "buyer at Globex (i@acme.io)"


def test_a_row_with_only_a_first_name_gets_no_second_profile_unasked(vault):
    vault.lay({"CLAUDE.md": "## People\n- **Ivo** — buyer\n", IVO: "# Ivo Kranz\n"})
    with pytest.raises(Conflict, match="do you mean Ivo Kranz"):
        vault.write(remember.person, "Ivo", note="prefers Slack")
    assert "likely duplicate: Ivo and Ivo Kranz" in vault.run("doctor").stdout


def test_renaming_project_magpie_renames_magpie(vault):
    vault.lay(
        {"CLAUDE.md": "## Projects\n- **Magpie** — bank feed\n", "memory/projects/magpie.md": "# Project Magpie\n"}
    )
    vault.write(rename, "Magpie", "Jackdaw")
    assert vault.text("CLAUDE.md") == "## Projects\n- **Jackdaw** — bank feed\n"
    assert [source.file for source in vault.match("Magpie").sources] == ["CLAUDE.md", "memory/projects/jackdaw.md"]


def test_a_placeholder_can_be_a_term(vault):
    vault.write(remember.term, "N/A", "not applicable")
    assert vault.match("n/a").meaning == "not applicable"


def test_an_unclosed_code_block_is_named_with_its_file(vault):
    with pytest.raises(VaultError, match=r"CLAUDE\.md ends inside a code block"):
        vault.lay({"CLAUDE.md": "```sh\nmake\n"}).write(remember.preference, "Be brief")
