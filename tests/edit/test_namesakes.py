"""Names that look alike and mean two people or things: a write to one leaves the other."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember
from vault_memory.edit.forget import forget
from vault_memory.edit.rename import rename
from vault_memory.hotcache import pins

HOT, GLOSSARY = "CLAUDE.md", "Glossary.md"
TWO_PEOPLE = [
    ("Sam A. Okafor", "Sam B. Okafor"),
    ("Sam Okafor", "Sam Okafor Jr"),
    ("Sam Okafor Sr.", "Sam Okafor Jr."),
    ("Sam Okafor", "Sam Okafor III"),
    ("Mr Sam Okafor", "Mrs Sam Okafor"),
]
APART_IN_ONE_LIST = [("Sam Okafor (Acme)", "Sam Okafor (Globex)"), ("Li Wei", "Wei Li")]


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}"})


@pytest.mark.parametrize(("one", "other"), TWO_PEOPLE + APART_IN_ONE_LIST)
def test_forgetting_or_correcting_one_person_leaves_the_other(vault, one, other):
    staying = f"## People\n- **{one}** — CFO\n"
    vault.lay({HOT: f"{staying}- **{other}** — student\n"}).write(forget, other)
    assert vault.text(HOT) == staying
    vault.memory.undo()
    vault.write(remember.person, other, role="intern", replace=True)
    assert vault.text(HOT) == f"{staying}- **{other}** — intern\n"


@pytest.mark.parametrize(("one", "other"), TWO_PEOPLE)
def test_each_person_keeps_their_role_out_of_the_hot_cache(vault, one, other):
    vault.lay({HOT: f"## People\n- **{one}** — CFO\n- **{other}** — student\n"})
    for name in (one, other):
        vault.write(pins.pin, name, deep=True)
    assert [vault.match(name).meaning for name in (one, other)] == ["CFO", "student"]


@pytest.mark.parametrize(("one", "other"), APART_IN_ONE_LIST)
def test_no_profile_is_made_that_a_namesakes_row_would_join(vault, one, other):
    vault.lay({HOT: f"## People\n- **{one}** — CFO\n- **{other}** — student\n"})
    with pytest.raises(VaultError, match="read as one with another"):
        vault.write(pins.pin, one, deep=True)


def test_a_father_is_not_demoted_into_his_sons_note(vault):
    vault.lay({HOT: "## People\n- **Sam Okafor** — CFO\n", "People/Sam Okafor Jr.md": "Role: Student\n"})
    vault.write(pins.pin, "Sam Okafor", deep=True)
    assert (vault.text("People/Sam Okafor Jr.md"), vault.match("Sam Okafor").meaning) == ("Role: Student\n", "CFO")


@pytest.mark.parametrize("name", ["Sam Okafor Jr", "Sam A. Okafor", "Dr Sam Okafor"])
def test_a_fuller_name_with_the_same_role_is_the_same_person(vault, name):
    vault.lay({HOT: "## People\n- **Sam Okafor** — CFO\n", f"People/{name}.md": "Role: CFO\n"})
    assert len(vault.match("Sam Okafor").sources) == 2


def test_letter_case_tells_two_symbols_apart_across_tiers(vault):
    vault.lay({HOT: "## Terms\n- **CR** — change request\n", GLOSSARY: "- **Cr** — creatinine\n"})
    vault.write(pins.pin, "CR", deep=True)
    assert [vault.match(name).meaning for name in ("CR", "Cr")] == ["change request", "creatinine"]
    vault.write(forget, "CR")
    assert vault.text(GLOSSARY) == "- **Cr** — creatinine\n"


def test_one_of_two_terms_on_a_row_is_neither_forgotten_nor_renamed(vault):
    vault.lay(
        {GLOSSARY: "- **ARR / MRR** — annual / monthly recurring revenue\n- **PG / postgres** — store and cache\n"}
    )
    for edit, *more in ([forget], [rename, "MoRR"]):
        with pytest.raises(VaultError, match="gives the meanings of ARR / MRR together"):
            vault.write(edit, "MRR", *more)
    vault.write(forget, "ARR / MRR")
    vault.write(forget, "postgres")
    assert vault.text(GLOSSARY) == ""


def test_a_remark_in_context_that_opens_with_a_term_is_not_its_meaning(vault):
    file, remark = "memory/context/deployment.md", "- **EA:** built from its own folder\n"
    vault.lay({"memory/glossary.md": "- **EA** — executive assistant\n", file: f"# Deployment\n{remark}"})
    vault.write(remember.term, "EA", "early access", replace=True)
    assert remark in vault.text(file) and vault.match("EA").meaning == "early access"
    vault.write(forget, "EA")
    assert vault.text(".trash/ea.md") == remark


@pytest.mark.parametrize(("meaning", "status"), [("our label for textiles", "resolved"), ("a bird", "ambiguous")])
def test_a_term_and_a_project_of_one_name_are_one_if_they_speak_of_the_same(vault, meaning, status):
    vault.lay({HOT: f"## Terms\n- **Heron** — {meaning}\n\n## Projects\n- **Heron** — launching the textiles line\n"})
    assert vault.json("resolve", "Heron")["results"][0]["status"] == status


def test_a_hot_wording_that_only_adds_to_the_glossarys_takes_its_place(vault):
    vault.lay(
        {HOT: "## Terms\n- **DoD** — definition of done, with tests\n", GLOSSARY: "- **DoD** — definition of done\n"}
    )
    vault.write(pins.pin, "DoD", deep=True)
    assert vault.text(GLOSSARY) == "- **DoD** — definition of done, with tests\n"


def test_a_new_status_adds_no_row_to_the_glossary(vault):
    vault.lay({"memory/projects/heron.md": "# Heron\n"})
    assert vault.write(remember.project, "Heron", status="paused").files == ["memory/projects/heron.md"]


@pytest.mark.parametrize("field", ["## Vendor\n- Name: Kestrel\n", "- Name: Kestrel Systems Ltd\n"])
def test_a_rename_leaves_the_name_of_something_else(vault, field):
    vault.lay({"Projects/Kestrel.md": f"# Kestrel\n\n{field}"}).write(rename, "Kestrel", "Merlin")
    assert field.splitlines()[-1] in vault.text("Projects/Merlin.md").splitlines()


@pytest.mark.parametrize(
    ("hot", "deep", "name"),
    [
        ("Gold (EU)", "- **Gold (US)** — plan at 60\n", "Gold (EU)"),
        ("Gold (legacy)", "- **Gold** — plan at 60\n", "Gold (legacy)"),
        ("Basic / Pro", "- **Basic** — ten a month\n- **Pro** — twenty a month\n", "Pro"),
    ],
)
def test_rows_in_two_tiers_that_may_be_two_terms_are_not_changed_as_one(vault, hot, deep, name):
    before = vault.lay({HOT: f"## Terms\n- **{hot}** — sold at 40\n", GLOSSARY: deep}).snapshot()
    for command in (["forget", name], ["remember", "term", name, "new", "--replace"], ["pin", name, "--deep"]):
        assert "two entries" in vault.run(*command).stderr
    assert vault.snapshot() == before


@pytest.mark.parametrize(("remark", "status"), [("Acme", 2), ("Annie", 0), ("Buyer lead", 0)])
def test_a_row_does_not_correct_the_profile_of_a_namesake_at_another_firm(vault, remark, status):
    profile = "# Ann Lee (Tarvek)\n**Role:** Lawyer\n"
    vault.lay({HOT: f"## People\n- **Ann Lee ({remark})** — Buyer\n", "memory/people/ann-lee.md": profile})
    assert vault.run("remember", "person", "Ann Lee", "--role", "CTO", "--replace").returncode == status


def test_a_line_of_progress_is_not_a_terms_meaning(vault):
    text = "## Phases\n| Term | Meaning |\n|---|---|\n| F4 | {} |\n\n## Progress\n- F4: under way, 27 done\n"
    vault.lay({"memory/glossary.md": text.format("frontend")}).write(remember.term, "F4", "the app", replace=True)
    assert vault.text("memory/glossary.md") == text.format("the app")


def test_the_reply_says_what_a_forgotten_name_still_means(vault):
    vault.lay({GLOSSARY: "- **PM** — product manager\n- **PM** — afternoon\n"})
    assert "still means “product manager”" in vault.write(forget, "PM (afternoon)").summary


def test_a_nickname_leads_to_someone_who_has_only_a_first_name(vault):
    rows = "## People\n| Who | Role |\n|---|---|\n| Alex | assistant |\n"
    vault.lay({"memory/glossary.md": rows, "memory/people/alex.md": "# Alex\n"})
    vault.write(remember.person, "Alex", aliases=["Zuzu"])
    assert (vault.match("Zuzu").name, vault.match("Zuzu").meaning) == ("Alex", "assistant")


@pytest.mark.parametrize("file", ["memory/projects/kestrel.md", "Concepts/Kestrel.md", "memory/context/kestrel.md"])
def test_a_term_that_only_shares_an_alias_with_a_note_is_not_forgotten_with_it(vault, file):
    row = "- **CRM** — customer records\n"
    vault.lay({file: "---\naliases: [CRM]\n---\n# Kestrel\nThe new hull.\n", "memory/glossary.md": row})
    assert "CRM stays" in vault.write(forget, "Kestrel").summary
    assert vault.text("memory/glossary.md") == row


def test_nor_is_it_corrected_with_it(vault):
    row = "- **CRM** — customer records\n"
    vault.lay(
        {"memory/context/kestrel.md": "---\naliases: [CRM]\n---\n# Kestrel\nThe hull.\n", "memory/glossary.md": row}
    )
    vault.write(remember.term, "Kestrel", "the mast", replace=True)
    assert row in vault.text("memory/glossary.md") and vault.match("Kestrel").meaning == "the mast"


def test_a_slug_beside_a_name_is_not_renamed(vault):
    table = "## Projects\n| Repo | Name | What |\n|---|---|---|\n| `blue-fern` | {} Fern | Shop |\n"
    vault.lay({HOT: table.format("Blue")}).write(rename, "Blue Fern", "Green Fern")
    assert vault.text(HOT) == table.format("Green")


@pytest.mark.parametrize(
    ("operation", "arguments", "options", "warnings"),
    [
        (remember.term, ("Tran", "a transaction"), {}, ["“Tran” no longer means Bo Tran"]),
        (remember.project, ("Bo",), {"background": "back office"}, ["“Bo” no longer means Bo Tran"]),
        (remember.person, ("Bodil Lind",), {"aliases": ["Bo"]}, ["“Bo” no longer means Bo Tran"]),
        (remember.person, ("Bo Lind",), {"role": "buyer"}, []),
        (remember.person, ("Bo Tran",), {"aliases": ["Bo"]}, []),
    ],
)
def test_a_name_that_changes_hands_is_a_warning(vault, operation, arguments, options, warnings):
    vault.write(remember.person, "Bo Tran", role="cook")
    assert vault.write(operation, *arguments, **options).warnings == warnings


@pytest.mark.parametrize(
    ("folder", "theirs", "new"),
    [
        ("Projects", "Zorbo - Website", "Zorbo - Audit"),
        ("Projects", "Budget - 2026", "Budget - 2027"),
        ("Projects", "Billing — Phase 1", "Billing: Phase 2"),
        ("People", "Bo Tarn - plumber", "Bo Tarn - dentist"),
    ],
)
def test_a_new_name_that_opens_like_that_of_a_note_is_another_entry(vault, folder, theirs, new):
    file, text = f"{folder}/{theirs}.md", "---\nstatus: done\nrole: first\n---\n"
    operation, field = (remember.project, "status") if folder == "Projects" else (remember.person, "role")
    vault.lay({file: text}).write(operation, new, **{field: "second"})
    vault.write(operation, new, **{field: "third"}, note="due on Friday", replace=True)
    assert vault.text(file) == text
    assert [source.file for source in vault.match(theirs).sources] == [file]
    assert "third" in vault.match(new).details.values()
