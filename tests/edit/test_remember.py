import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import remember
from vault_memory.edit.forget import forget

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
        vault.text("AGENTS.md")
        == "Use tabs.\n\n## People\n| Who | Role |\n|---|---|\n| Ivo Kranz / Krazy / No | Buyer |\n"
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
        == head.format("  - IK\n") + "- **Organization:** Skerrow\n- **Nickname**: Krazy, IK\n- **Role**: Buyer\n"
    )


def test_the_answer_to_which_sam_sticks_and_can_be_corrected(vault):
    vault.lay({"memory/people/sam-roe.md": "# Sam Roe\n", "memory/people/sam-ito.md": "# Sam Ito\n"})
    with pytest.raises(Conflict, match="By Sam, do you mean Sam Ito or Sam Roe"):
        vault.write(remember.person, "Sam", note="likes tea")
    vault.write(remember.person, "Sam Roe", aliases=["Sam"])
    assert vault.match("Sam").name == "Sam Roe"
    with pytest.raises(Conflict, match="have it replaced"):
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
        assert (vault.json(*command)["vault"], vault.snapshot()) == ("global", {})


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


def test_a_row_with_only_a_first_name_gets_no_second_profile_unasked(vault):
    vault.lay({"CLAUDE.md": "## People\n- **Ivo** — buyer\n", IVO: "# Ivo Kranz\n"})
    with pytest.raises(Conflict, match="do you mean Ivo Kranz"):
        vault.write(remember.person, "Ivo", note="prefers Slack")
    assert "likely duplicate: Ivo and Ivo Kranz" in vault.run("doctor").stdout


def test_a_placeholder_can_be_a_term(vault):
    vault.write(remember.term, "N/A", "not applicable")
    assert vault.match("n/a").meaning == "not applicable"


def test_an_unclosed_code_block_is_named_with_its_file(vault):
    with pytest.raises(VaultError, match=r"CLAUDE\.md ends inside a code block"):
        vault.lay({"CLAUDE.md": "```sh\nmake\n"}).write(remember.preference, "Be brief")


@pytest.mark.parametrize("caption", ["## Retired terms\n", "## Deprecated\n### Queues\n", "## Terms\nObsolete:\n\n"])
def test_a_new_row_keeps_out_of_a_retired_section(vault, caption):
    before = f"# Glossary\n{caption}{TERMS}| keel | plate |\n"
    vault.lay({GLOSSARY: before}).write(remember.term, "berth", "a slot")
    assert vault.text(GLOSSARY).startswith(before + "\n## Internal terms\n")


def test_a_name_that_is_a_slip_away_is_a_question_unless_it_is_introduced(vault):
    vault.lay({IVO: "# Ivo Kranz\n", "memory/projects/a.md": "# Osprey\n", "memory/projects/b.md": "# Phase 1\n"})
    for operation, name in ((remember.person, "Ivo Karnz"), (remember.project, "Ospray")):
        with pytest.raises(Conflict, match=f"By {name}, do you mean"):
            vault.write(operation, name, note="away")
    assert vault.write(remember.project, "Phase 2", note="next").applied
    assert vault.write(remember.person, "Ivo Karnz", role="pilot").applied


def test_what_the_user_wrote_under_a_candidate_stays_with_the_entry(vault):
    waiting = "- [ ] **{}** ({}) —\n  - a.md:1: “seen here”\n  - ask Lea\n    - [ ] twice\n"
    vault.lay({"memory/inbox.md": waiting.format("DSR", "term") + waiting.format("Ivo Kranz", "person")})
    vault.write(remember.term, "DSR", "sea report"), vault.write(remember.person, "Ivo Kranz")
    assert vault.text("memory/inbox.md") == ""
    assert vault.text(GLOSSARY).endswith("- **DSR** — sea report\n  - ask Lea\n    - [ ] twice\n")
    assert vault.text(IVO).endswith("## Notes\n- ask Lea\n  - [ ] twice\n")


@pytest.mark.parametrize(
    "command",
    [["preference", "use {}"], ["term", "CI", "runs with {}", "--hot"], ["person", "Ivo Kranz", "--note", "{}"]],
)
def test_a_pasted_token_is_not_written(vault, command):
    token = "ghp_" + "aB3dE5fG7h" * 3 + "J9kL1m"
    before = vault.lay({"memory/glossary.md": ""}).snapshot()
    done = vault.run("remember", *(word.format(token) for word in command))
    assert (done.returncode, "looks like a key or token" in done.stderr, token in done.stderr) == (2, True, False)
    assert vault.snapshot() == before
