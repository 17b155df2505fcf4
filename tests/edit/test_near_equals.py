"""Text that is nearly what a command names, or stands right beside it."""

import pytest

from vault_memory.store.settings import CONFIG, with_setting

ANN, GLOSSARY, INBOX = "People/Ann Lee.md", "memory/glossary.md", "memory/inbox.md"
FACTS = "# Ann Lee\n\n## Facts\n"


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}", GLOSSARY: "- **PSR** — report\n"})


@pytest.mark.parametrize(("one", "other"), [("500", "-500"), ("B", "B-"), ("5 MW", "5 mW"), ("1 2", "1-2")])
def test_in_a_value_signs_and_case_count(vault, one, other):
    vault.lay({ANN: f"{FACTS}- [has:: {one}]\n- [has:: {other}]\n"})
    assert vault.run("forget", "Ann Lee", "has").returncode == 1
    assert vault.run("forget", "Ann Lee", "has", one).returncode == 0
    assert vault.text(ANN) == f"{FACTS}- [has:: {other}]\n"
    assert vault.run("forget", "Ann Lee", "has", one).returncode == 1
    vault.run("remember", "fact", "Ann Lee", "has", one, "--replace", "--today", "2026-06-01")
    assert f"- [has:: {other}] [until:: 2026-06-01]\n- [has:: {one}] [since:: 2026-06-01]\n" in vault.text(ANN)


def test_a_fact_is_not_forgotten_with_the_source_that_someone_wrote_beside_it(vault):
    vault.lay({ANN: (text := f"{FACTS}- [owns:: boat] [source:: Bo told me]\n")})
    assert "stands with other words" in vault.run("forget", "Ann Lee", "owns", "boat").stderr
    assert vault.text(ANN) == text


@pytest.mark.parametrize("mark", ["x", "-"])
@pytest.mark.parametrize(("evidence", "stays"), [("“DSR x” but Bo says “quokka”", True), ("“a “quokka” DSR”", False)])
def test_a_remark_after_a_quotation_may_end_in_one(vault, mark, evidence, stays):
    vault.lay({INBOX: f"- [{mark}] **DSR** (term) — daily\n  - n.md:2: {evidence}\n"}).run("review")
    assert any(b"quokka" in data for data in vault.snapshot().values()) == stays


def test_what_is_struck_out_can_be_said_again(vault):
    vault.lay({"CLAUDE.md": "## Preferences\n- ~~Use tabs~~\n", GLOSSARY: "- **PSR** — ~~report~~\n"})
    vault.lay({ANN: "# Ann Lee\n**Role:** ~~CTO~~\n"}).run("remember", "preference", "Use tabs")
    vault.run("remember", "term", "PSR", "report", "--replace")
    vault.run("remember", "person", "Ann Lee", "--role", "CTO", "--replace")
    assert [vault.text(file) for file in ("CLAUDE.md", GLOSSARY, ANN)] == [
        "## Preferences\n- ~~Use tabs~~\n- Use tabs\n",
        "- **PSR** — report\n",
        "# Ann Lee\n**Role:** CTO\n",
    ]


def test_a_comment_on_a_pin_outlives_it(vault):
    vault.lay({CONFIG: 'pins = [\n  "PSR", # for the audit\n  "C#", # ours\n]\n'}).run("unpin", "PSR")
    assert vault.text(CONFIG) == 'pins = [\n  # "PSR", # for the audit\n  "C#", # ours\n]\n'


def test_a_new_item_does_not_land_in_a_comment():
    text = 'pins = ["B", # ours\n "A"] # all\n'
    assert with_setting(text, "pins", ["B", "N"]) == 'pins = ["B", # ours\n "N",\n] # all\n'


def test_a_note_that_is_there_takes_a_source(vault):
    vault.run("remember", "note", "We use rsync")
    vault.run("remember", "note", "We use rsync", "--source", "standup")
    assert "We use rsync [source:: standup] ^n-" in vault.text("memory/notes/general/note.md")


def test_a_degree_is_no_first_name(vault):
    assert vault.lay({ANN: "---\ntitle: Ann Lee, PhD\n---\n"}).match("Ann Lee").name == "Ann Lee"


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "\n\n"])
def test_a_code_block_that_is_never_closed_is_named(vault, ending):
    vault.lay({ANN: f"# Ann Lee\n\n## Notes\n```\ncode{ending}".encode()})
    done = vault.run("remember", "person", "Ann Lee", "--note", "likes figs")
    assert (done.returncode, "never closed" in done.stderr) == (2, True)


def test_each_wording_that_a_term_gives_up_is_named(vault):
    vault.lay({"CLAUDE.md": "## Terms\n- **PSR** — report; ask Bo first\n"})
    said = vault.run("remember", "term", "PSR", "review", "--replace").stdout
    assert said.startswith("Remembered PSR = review, in the place of “report; ask Bo first” and “report”")


def test_a_title_that_is_read_as_the_role_is_not_overruled_unasked(vault):
    vault.lay({ANN: "---\ncompany: Norvik\ntitle: Verifier\n---\n"})
    assert vault.run("remember", "person", "Ann Lee", "--role", "Auditor").returncode == 1
    vault.run("remember", "person", "Ann Lee", "--role", "Auditor", "--replace")
    assert vault.match("Ann Lee").meaning == "Auditor, Norvik"


@pytest.mark.parametrize("note", ["---\ncompany: Norvik\n---\n", "# Ann Lee\n**Company:** Norvik\n"])
def test_a_role_may_have_a_colon(vault, note):
    vault.lay({ANN: note}).run("remember", "person", "Ann Lee", "--role", "Buyer: metals")
    assert vault.match("Ann Lee").meaning == "Buyer: metals, Norvik"


def test_a_merge_carries_no_empty_property(vault):
    vault.lay({ANN: "---\ncompany: Norvik\n---\n", "People/Anne Lea.md": "---\ncompany:\n---\n"})
    assert vault.run("merge", "Anne Lea", "Ann Lee").returncode == 0
    assert vault.text(ANN).count("company") == 1


@pytest.mark.parametrize(("config", "home"), [("", ".trash/preference.md"), ("team = true", "CLAUDE.local.md")])
def test_the_lines_under_a_forgotten_preference_are_kept(vault, config, home):
    vault.lay({CONFIG: config, "CLAUDE.local.md": "## Preferences\n- Use tabs\n  - [ ] tell Bo\n- Be brief\n"})
    assert ("the lines under it stay" if config else f"is in {home}") in vault.run("forget", "Use tabs").stdout
    assert "  - [ ] tell Bo\n" in vault.text(home) and "Use tabs" not in vault.text("CLAUDE.local.md")


@pytest.mark.parametrize(
    "command",
    [
        ("remember", "term", "FRR", "field review"),
        ("review", "--accept", "FRR"),
        ("review", "--accept", "FRR", "--as", "project"),
        ("review", "--accept", "FRR", "--as", "person"),
        ("review", "--accept", "FRR", "--alias-of", "PSR"),
        ("review", "--dismiss", "FRR"),
    ],
)
def test_details_that_were_typed_under_a_candidate_are_kept(vault, command):
    details = "  - Other names: Frrx\n  - Context: quokka\n  - Organisation: Norvik\n"
    vault.lay({INBOX: f"- [ ] **FRR** (term) — field review\n{details}  - n.md:1: “field review (FRR)”\n"})
    assert vault.run(*command).returncode == 0
    left = b" ".join(vault.snapshot().values())
    assert (b"Frrx" in left, left.count(b"quokka"), left.count(b"Norvik")) == (True, 1, 1)


def test_the_comments_in_a_list_that_is_replaced_stay(vault):
    vault.lay({ANN: "---\ncompany:\n  - Acme # ask Bo\n  # left in 2019\n  - Globex # now\n---\n"})
    vault.run("remember", "person", "Ann Lee", "--affiliation", "Norvik", "--replace")
    properties = "---\n# was Acme # ask Bo\n# left in 2019\n# was Globex # now\ncompany:\n  - Norvik\n---\n"
    assert vault.text(ANN) == f"{properties}\n## Notes\n- Was listed as: Acme, Globex\n"


@pytest.mark.parametrize(
    "under", [":LOGBOOK:\n  CLOCK: [2026-01-01]\n  :END:", "SCHEDULED: <2026-01-01>", "![[a.png]]"]
)
def test_what_hangs_under_a_meaning_is_no_part_of_it(vault, under):
    assert vault.lay({GLOSSARY: f"- **QBR**: review\n  {under}\n- **PSR**: status\n"}).match("QBR").meaning == "review"
    vault.run("remember", "term", "QBR", "check", "--replace"), vault.run("merge", "PSR", "QBR")
    assert vault.text(GLOSSARY) == f"- **QBR, PSR**: check; status\n  {under}\n"
