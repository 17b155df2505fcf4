"""Words stay with the entry that they are about."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import forget, merge, remember
from vault_memory.hotcache import pins

HOT, GLOSSARY, ANN = "CLAUDE.md", "memory/glossary.md", "People/Ann Lee.md"
ANOTHERS = ["## Her son\n- no nuts\n", "## Notes\n- Husband Tom\n  - no nuts\n", "- Never:\n  - no nuts\n"]
WITH_EXAMPLES = [
    "**ECO** — change order\n\n**NCR** — fault\n> Example: cracked hull\n",
    "**ECO** — change order\n\n**NCR** — fault\n\nNeeds two signatures.\n",
    "**ECO** — change order\n\n**NCR** — fault, with these steps:\n\n1. stop\n2. report\n",
    "- **ECO** — change order\n- **NCR** — raised with:\n\n```\nncr new\n```\n",
    "- **ECO** — change order\n- **NCR** — fault\n\n> Only valid in the EU.\n",
]


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}", GLOSSARY: "| Term | Meaning |\n|---|---|\n| ZZT | zeta |\n"})


@pytest.mark.parametrize("anothers", ANOTHERS)
def test_a_line_that_moves_is_not_said_by_the_same_words_about_another(vault, anothers):
    profile = f"**Role:** buyer\n\n{anothers}"
    vault.lay({HOT: "## People\n- **Ann Lee** — buyer\n  - no nuts\n", ANN: profile})
    vault.write(pins.pin, "Ann Lee", deep=True)
    assert vault.text(ANN).count("no nuts") == 2
    vault.lay({ANN: profile, "People/Annie Ro.md": "- no nuts\n"}).write(merge.merge, "Annie Ro", "Ann Lee")
    assert vault.text(ANN).count("no nuts") == 2


@pytest.mark.parametrize("text", WITH_EXAMPLES)
def test_a_new_term_goes_after_the_last_ones_example(vault, text):
    vault.lay({GLOSSARY: text}).write(remember.term, "QBR", "review")
    assert vault.text(GLOSSARY).startswith(text) and vault.match("QBR").meaning == "review"


@pytest.mark.parametrize("text", WITH_EXAMPLES)
def test_a_term_does_not_leave_its_example_to_another(vault, text):
    vault.lay({HOT: f"## Terms\n{text}"})
    for edit, options in ((pins.pin, {"deep": True}), (forget.forget, {})):
        with pytest.raises(VaultError, match="unindented text under NCR"):
            vault.write(edit, "NCR", **options)
    vault.write(pins.pin, "ECO", deep=True)
    assert "| ECO | change order |" in vault.text(GLOSSARY)


def test_a_remark_on_one_term_is_no_label_of_the_next(vault):
    vault.lay({HOT: "## Terms\n- **ECO** — order\n\n> Only in the EU.\n\n- **NCR** — fault\n"})
    vault.write(pins.pin, "NCR", deep=True)
    assert "| NCR | fault |" in vault.text(GLOSSARY)


@pytest.mark.parametrize("theirs", ["- Her son [at:: MIT]\n", "- Her son\n  - [at:: MIT]\n", "Wife:\n- [at:: MIT]\n"])
def test_a_relatives_fact_is_neither_ended_nor_there_already(vault, theirs):
    vault.lay({ANN: f"## Facts\n- wife:: Eva\n\n{theirs}"})
    vault.run("remember", "fact", "Ann Lee", "at", "KTH", "--replace")
    vault.run("remember", "fact", "Ann Lee", "at", "MIT")
    assert theirs in vault.text(ANN) and vault.text(ANN).count("MIT") == 2
    assert sorted(fact["object"] for fact in vault.json("facts", "Ann Lee")["facts"]) == ["Eva", "KTH", "MIT"]


def test_a_merged_description_does_not_outrank_the_notes_own_text(vault):
    vault.lay({"Concepts/Bias.md": "A constant offset.\n", "Concepts/Drift.md": "---\ndescription: slow change\n---\n"})
    vault.write(merge.merge, "Drift", "Bias")
    assert vault.match("Bias").meaning == "A constant offset." and "slow change" in vault.text("Concepts/Bias.md")


def test_an_aliass_comment_goes_with_it_to_the_trash(vault):
    vault.lay({ANN: "---\naliases:\n  - Annie # only family\n  - AL\n---\n"}).write(forget.forget, "Ann Lee", "Annie")
    assert vault.text(ANN) == "---\naliases:\n  - AL\n---\n" and "only family" in vault.text(".trash/annie.md")


def test_a_promoted_row_keeps_a_context_that_retires_it(vault):
    vault.lay({GLOSSARY: "| Term | Meaning | Context |\n|--|--|--|\n| QBR | review | Deprecated |\n"})
    for deep in (False, True, False):
        vault.write(pins.pin, "QBR", deep=deep)
    assert vault.text(HOT).count("Deprecated") == 1


def test_a_profile_that_cannot_be_read_gets_no_double(vault):
    vault.lay({ANN: "**Role:** rep\n", "People/Bo Ek.md": "Rôle".encode("latin-1")})
    with pytest.raises(VaultError, match="not UTF-8"):
        vault.write(remember.person, "Bo Ek", role="buyer")


def test_a_note_keeps_its_id_when_the_user_writes_on(vault):
    file = "memory/notes/db/note.md"
    vault.lay({file: "- 2026-01-02 — use redis ^n-0000000a\n  for the queue\n"})
    vault.run("remember", "note", "use redis for the queue", "--important")
    assert vault.text(file) == "- 2026-01-02 — use redis [important:: true] ^n-0000000a\n  for the queue\n"
    assert "use redis for the queue" in vault.run("forget", "n-0000000a").stdout


def test_a_struck_out_hot_row_does_not_keep_the_others_from_their_deep_copy(vault):
    vault.lay({HOT: "## Terms\n- ~~**ECO** — change order~~ (dropped 2025)\n- **NCR** — fault\n"}).run(
        "doctor", "--fix"
    )
    assert "| NCR | fault |" in vault.text(GLOSSARY)


def test_a_field_straight_under_a_sentence_is_not_replaced(vault):
    theirs = "Her assistant is Pat Oh.\nEmail: pat@x.example\n"
    vault.lay({ANN: f"# Ann Lee\n\n{theirs}"}).write(remember.person, "Ann Lee", contact="a@x.example", replace=True)
    assert vault.text(ANN).endswith(theirs) and "a@x.example" in vault.text(ANN)


@pytest.mark.parametrize("more", ["", "\n# Max (son)\n"])
def test_what_stands_under_a_second_title_is_anothers(vault, more):
    theirs = f"# Tom (husband)\n\n**Role:** pilot\n\n## Notes\n- tall\n{more}"
    vault.lay({ANN: f"# Ann Lee\n\nA friend.\n\n{theirs}"}).write(remember.person, "Ann Lee", role="pilot", note="tall")
    vault.run("remember", "fact", "Ann Lee", "lives_in", "Oslo")
    assert vault.text(ANN).endswith(theirs)
    assert [vault.text(ANN).count(word) for word in ("pilot", "tall", "Oslo")] == [2, 2, 1]


def test_facts_under_a_second_title_are_neither_ended_nor_forgotten(vault):
    before = vault.lay({ANN: "# Ann Lee\n\n# Tom\n\n## Facts\n- [lives_in:: Rome]\n"}).snapshot()
    for command in (
        ["remember", "fact", "Ann Lee", "lives_in", "Oslo", "--replace"],
        ["forget", "Ann Lee", "lives_in"],
    ):
        assert "may be another's" in vault.run(*command).stderr
    assert vault.snapshot() == before


@pytest.mark.parametrize("role", ["Lu Chen, his assistant", "Lu Chen, replaced him"])
def test_a_row_that_the_next_calls_him_stays(vault, role):
    vault.lay({HOT: f"## People\n| Who | Role |\n|--|--|\n| **Ivo** | Ivo Kranz, buyer |\n| **Lu** | {role} |\n"})
    with pytest.raises(VaultError, match="the line under Ivo"):
        vault.write(pins.pin, "Ivo Kranz", deep=True)


def test_a_term_that_is_out_of_use_is_not_promoted_as_if_it_were_in_use(vault):
    rows = "| Term | Meaning | Status |\n|--|--|--|\n| DBX | prod db | retired, do not use |\n"
    vault.lay({GLOSSARY: f"{rows}\n- **SRVX** — ~~main server~~\n"}).write(pins.pin, "DBX")
    assert "do not use" in vault.text(HOT)
    with pytest.raises(VaultError, match="struck out"):
        vault.write(pins.pin, "SRVX")


def test_an_abbreviated_alias_keeps_its_full_stop(vault):
    vault.lay({ANN: "**Also known as:** A.L.\n"}).write(remember.person, "Ann Lee", aliases=["Annie"])
    assert vault.text(ANN) == "**Also known as:** A.L., Annie\n"


@pytest.mark.parametrize("line", ["FFX = eff, GGX = gee", "FFX: eff; GGX: gee", "FFX — eff · GGX — gee"])
def test_a_second_definition_on_a_line_does_not_go_with_the_first(vault, line):
    before = vault.lay({GLOSSARY: f"- AAX = export\n- {line}\n"}).snapshot()
    for command in (["forget", "FFX"], ["remember", "term", "FFX", "new", "--replace"]):
        assert "shares its line with GGX" in vault.run(*command).stderr
    assert vault.snapshot() == before


def test_further_sentences_in_a_replaced_field_are_kept(vault):
    vault.lay({ANN: "- Role: Chef. Allergic to nuts.\n"}).write(remember.person, "Ann Lee", role="Owner", replace=True)
    assert "Was listed as: Chef. Allergic to nuts." in vault.text(ANN)


def test_the_reply_names_a_field_that_replacing_left(vault):
    vault.lay({ANN: "# Ann Lee\n\n> [!info] Card\n> **Role:** Nurse\n"})
    assert "“Nurse” stays too" in vault.write(remember.person, "Ann Lee", role="Doctor", replace=True).summary


@pytest.mark.parametrize("label", ["Unverified rumours:\n", "- To confirm\n  ", "Not true:\n"])
def test_a_fact_in_doubt_is_not_known(vault, label):
    vault.lay({ANN: f"## Facts\n- [diet:: no nuts]\n\n{label}- [at:: MIT]\n"})
    assert [fact["object"] for fact in vault.json("facts", "Ann Lee")["facts"]] == ["no nuts"]
    vault.run("remember", "fact", "Ann Lee", "at", "MIT")
    assert sorted(fact["object"] for fact in vault.json("facts", "Ann Lee")["facts"]) == ["MIT", "no nuts"]


def test_doctor_copies_no_row_that_needs_the_one_above(vault):
    vault.lay({HOT: "## People\n| Who | Role |\n|---|---|\n| Ann Lee | CFO |\n| Bo Rask | her boss |\n"})
    vault.run("doctor", "--fix")
    assert [file for file, text in vault.snapshot().items() if b"her boss" in text] == [HOT]
    assert any(b"CFO" in text for file, text in vault.snapshot().items() if file != HOT)


@pytest.mark.parametrize(
    "theirs",
    [
        "Assistant:\nEmail: j@x.org\n",
        "**Role:** CFO\n\n**Assistant:** Jo\n**Email:** j@x.org\n",
        "> From Jo\n> Email: j@x.org\n",
    ],
)
def test_an_address_in_anothers_paragraph_is_not_replaced(vault, theirs):
    vault.lay({ANN: f"# Ann Lee\n\n{theirs}"}).write(remember.person, "Ann Lee", contact="a@x.org", replace=True)
    own, _, others = vault.text(ANN).rpartition("\n\n")
    assert "a@x.org" in own and theirs.endswith(others)


JOBS = "## Work\n- Company: Oldco\n- Role: Intern\n\n- Company: Acme\n- Role: Designer\n"


@pytest.mark.parametrize(
    "theirs",
    [
        JOBS,
        "Her husband Bob\nRole: chef\n",
        "Sails.\n\nName: Bob Ray\nRole: chef\n",
        "Sails.\n\nThe regatta\nRole: cook\n",
        "## Contact\n- Assistant: Bob Ray\n- Role: typist\n",
    ],
)
def test_a_role_in_a_history_or_anothers_block_is_neither_replaced_nor_pulled_out(vault, theirs):
    vault.lay({ANN: f"# Ann Lee\n\n{theirs}", "People/Ann Roth.md": "# Ann Roth\n"})
    vault.write(remember.person, "Ann Lee", role="CTO", replace=True)
    assert theirs in vault.text(ANN) and vault.match("Ann Lee").meaning.startswith("CTO")
    vault.write(merge.merge, "Ann Lee", "Ann Roth")
    assert theirs in vault.text("People/Ann Roth.md")


@pytest.mark.parametrize("heading", ["Husband", "Bo Rask", "Rival: Heron", "Old"])
def test_a_named_section_is_not_one_under_anothers_heading(vault, heading):
    theirs = f"## {heading}\n### Health\n- bad knee\n"
    vault.lay({ANN: theirs}).write(remember.person, "Ann Lee", note="fit", section="Health")
    assert vault.text(ANN) == f"{theirs}\n## Health\n- fit\n"
