import pytest

from vault_memory import Vault, VaultError, VaultNotFound
from vault_memory.store.home import set_user_setting

TERMS = "| Term | Meaning |\n|---|---|\n"
TIERED = {
    "CLAUDE.md": """
        ## People
        | Handle | Full name | Role |
        |---|---|---|
        | `#ivo-kranz` | Ivo Kranz | Buys parts |

        ## Terms
        | Term | Meaning |
        |---|---|
        | DSR | Daily sea report |
        """,
    "memory/glossary.md": TERMS + "| DSR | the morning summary |\n| berth | a rack slot |\n",
    "memory/people/purchasing.md": "# Dr. Ivo Kranz\n\n**Also known as:** Krazy\n**Organization:** Skerrow\n",
    "memory/projects/heron.md": '# Project Heron\n\n**Codename:** Grey, "the rewrite"\n',
    "memory/context/tools.md": '| Tool | Used for | Internal name |\n|---|---|---|\n| Ledgr | invoices | "the ledger" |\n',
    "projects.md": "- **Big Bid** (`big-bid.md`) — the tender.\n",
    "ideas/Wave power.md": "---\naliases: [WPs, berth]\n---\nEnergy from swell.\n",
}


def test_each_tier_answers_in_its_turn(vault):
    vault.lay(TIERED)
    tiers = {"dsr": "hot", "#ivo-kranz": "hot", "berth": "glossary", "Grey": "profile", "heron": "profile"}
    tiers |= {"the ledger": "context", "ledger": "context", "big bid": "note", "WPs": "note"}
    assert {name: vault.match(name).tier for name in tiers} == tiers


def test_an_entry_is_joined_across_tiers_and_the_earliest_gives_the_meaning(vault):
    vault.lay(TIERED)
    assert [source.text for source in vault.match("DSR").sources] == ["Daily sea report", "the morning summary"]
    krazy = vault.match("Krazy")
    assert (krazy.meaning, krazy.tier, krazy.details["Organization"]) == ("Buys parts", "hot", "Skerrow")
    assert [shadowed.name for shadowed in vault.result("berth").also] == ["Wave power"]


def test_a_full_name_in_a_description_joins_and_a_job_title_does_not(vault):
    rows = "| Lea | Lea Sorn — law |\n| Pim | Product Manager |\n| Oda | Product Manager |\n| Uli | — |\n| Eko | — |\n"
    vault.lay({"CLAUDE.md": "| Who | Role |\n|---|---|\n" + rows, "memory/people/legal.md": "# Lea Sorn\n"})
    assert [len(vault.match(name).sources) for name in ("Sorn", "Pim", "Uli")] == [2, 1, 1]


def test_two_rows_in_one_tier_are_two_entries_unless_they_say_the_same(vault):
    vault.lay(
        {"memory/glossary.md": TERMS + "| PM | afternoon |\n| PM | planner |\n| AM | morning |\n| AM | Morning. |\n"}
    )
    assert vault.result("PM").question == "Which PM: PM (afternoon) or PM (planner)?"
    assert len(vault.match("AM").sources) == 2


def test_the_spelling_as_typed_wins_a_tie(vault):
    vault.lay({"memory/glossary.md": TERMS + "| Gate | a check |\n| GATE | the exam |\n"})
    assert (vault.match("Gate").meaning, vault.match("GATE").meaning) == ("a check", "the exam")
    assert vault.result("gate").status == "ambiguous"


def test_strength_comes_before_tier(vault):
    vault.lay(
        {"CLAUDE.md": "| Who | Role |\n|---|---|\n| Kim Aho | law |\n", "memory/people/kim-roe.md": "# Kim Roe\n"}
    )
    assert vault.result("Kim").status == "ambiguous"
    vault.lay({"memory/people/kim-roe.md": "# Kim Roe\n**Also known as:** Kim\n"})
    assert (vault.match("Kim").name, vault.match("Kim").matched_by) == ("Kim Roe", "exact")


@pytest.mark.parametrize("query", ["DSRs", "Ivo's", "Kranz", "the DSR", "rewrite", "[[people/purchasing|him]]"])
def test_derived_forms_resolve(vault, query):
    assert vault.lay(TIERED).result(query).status == "resolved"


@pytest.mark.parametrize(
    ("query", "name"),
    [("Wiliam Tarn", "William Tarn"), ("Bill", "William Tarn"), ("WT", "William Tarn"), ("calib", "calibrator")],
)
def test_a_guess_is_only_ever_suggested(vault, query, name):
    vault.lay({"memory/people/william-tarn.md": "# William Tarn\n", "memory/glossary.md": "- **calibrator** — a jig\n"})
    result = vault.result(query)
    assert (result.status, result.matches[0].name, result.matches[0].matched_by) == ("suggested", name, "fuzzy")


def test_an_unknown_term_is_a_question(vault):
    result = vault.lay(TIERED).result("DSX")
    assert (result.status, result.matches, result.question) == ("unknown", [], "What's DSX? I'll remember it.")


def test_the_global_vault_answers_after_a_miss(vault, tmp_path):
    other = type(vault)(tmp_path / "global").lay(
        {"memory/glossary.md": TERMS + "| berth | a bed |\n| quay | the dock |\n"}
    )
    set_user_setting("global_vault", str(other.path))
    results = Vault(vault.lay(TIERED).path).resolve("berth", "quay").results
    assert [(r.matches[0].meaning, r.matches[0].vault) for r in results] == [
        ("a rack slot", "local"),
        ("the dock", "global"),
    ]


def test_the_api_says_what_to_do_about_bad_input(vault, tmp_path):
    with pytest.raises(VaultNotFound, match="vault-memory start"):
        Vault(tmp_path / "nowhere")
    with pytest.raises(VaultError, match="over the limit of 100,000"):
        Vault(vault.path).decode("x" * 100_001)


@pytest.mark.parametrize(
    ("row", "title", "query"),
    [
        ("**Ivo** (@ikr) | Ivo Kranz — law", "Ivo Kranz", "ikr"),
        ("Ivo | Ivo Kranz at the firm", "Kranz Ivo", "Kranz"),
        ("Dr. Kranz | law", "Dr. Ivo Kranz, MD", "Dr. Kranz"),
        ("Ivo K. | Ivo Kranz, law", "Kranz, Ivo", "Ivo"),
        ("Ivo | Skip-level. Ivo Kranz, law", "Ivo Kranz", "Ivo"),
        ("Ivo @ Skerrow | Ivo Kranz Olmedo, law", "Ivo Kranz", "Ivo"),
        ("Wethouder Kranz | Ivo Kranz (law)", "Wethouder Ivo Kranz", "Kranz"),
        ("Krazy | Walter Kranz, law", "Johannes Kranz (Krazy)", "Krazy"),
        ("Boss | Ivo Kranz, law", "Ivo (Krazy) Kranz", "Krazy"),
    ],
)
def test_a_row_and_a_profile_are_one_person_however_they_name_them(vault, row, title, query):
    vault.lay({"CLAUDE.md": f"| Who | Role |\n|---|---|\n| {row} |\n", "memory/people/kranz.md": f"# {title}\n"})
    assert len(vault.match(query).sources) == 2


def test_namesakes_stay_apart(vault):
    rows = "| Bob | Robert Smith, law |\n| Pepe | José García Pérez, ops |\n| José García | sales |\n"
    vault.lay(
        {"CLAUDE.md": f"| Nickname | Person |\n|---|---|\n{rows}", "memory/people/a.md": "# Robert Jones (Bob)\n"}
    )
    vault.lay({"memory/people/b.md": "# José García López\n"})
    assert [vault.match(name).name for name in ("Bob", "Jones", "Pepe", "López")] == [
        "Robert Smith",
        "Robert Jones",
        "José García Pérez",
        "José García López",
    ]


def test_what_follows_a_comma_qualifies_a_key_that_repeats(vault):
    vault.lay({"memory/glossary.md": TERMS + "| Profit, net | after tax |\n| Profit, gross | before |\n"})
    assert [vault.result(name).status for name in ("Profit", "net", "profit, net")] == [
        "ambiguous",
        "unknown",
        "resolved",
    ]


@pytest.mark.parametrize(
    "row",
    [
        "| Eva | reports to [Tom Berg](memory/people/tom-berg.md) |",
        "| Eva | covers for [[people/tom-berg|Tom]] |",
        "| Tom | intern, works with Tom Berg |",
        "| Tom | intern |",
    ],
)
def test_a_row_that_only_mentions_someone_is_not_theirs(vault, row):
    vault.lay({"CLAUDE.md": f"| Who | Role |\n|---|---|\n{row}\n", "memory/people/tom-berg.md": "# Tom Berg\nOwner\n"})
    assert [source.file for source in vault.match("Tom Berg").sources] == ["memory/people/tom-berg.md"]


@pytest.mark.parametrize(
    "row",
    [
        "| Boss | pays us; see [[people/thomas-berg]] |",
        "| Boss | Payer [[people/thomas-berg]] |",
        "| Thomas | owner |",
        "| Tom | Tom Berg, pays us |",
        "| Big Thomas | Thomas Berg, pays us |",
        "| Gil Ames / Thomas Berg | founders |",
    ],
)
def test_a_row_joins_by_a_pointer_a_like_role_or_a_fuller_name(vault, row):
    profile = "# Thomas Berg\n**Also known as:** Tom\n**Role:** Owner\n"
    match = vault.lay(
        {"CLAUDE.md": f"| Who | Role |\n|---|---|\n{row}\n", "memory/people/thomas-berg.md": profile}
    ).match("Berg")
    assert (match.name, match.tier, len(match.sources), "Gil Ames" in match.aliases) == ("Thomas Berg", "hot", 2, False)


def test_a_question_or_a_log_line_defines_nothing(vault):
    vault.lay({"memory/glossary.md": "- ZZT: what does this mean?\n- 2026-01-02: added MNO\n"})
    assert [vault.result(name).status for name in ("ZZT", "2026-01-02")] == ["unknown", "unknown"]


def test_a_question_cuts_no_word_in_two(vault):
    vault.lay({"memory/glossary.md": "| Term | Meaning |\n|-|-|\n| cal | calibration |\n| cal | calendar |\n"})
    assert vault.memory.resolve("cal").results[0].question == "Which cal: cal (calibration) or cal (calendar)?"


@pytest.mark.parametrize("mark", [" 2", " (1)", " copy", "-LAPTOP-7Q"])
@pytest.mark.parametrize("stem", ["People/Ivo Kranz", "memory/people/ivo-kranz"])
def test_a_sync_copy_of_a_profile_is_no_second_person(vault, stem, mark):
    profile = "# Ivo Kranz\n**Role:** Buyer\n"
    vault.lay({"memory/glossary.md": "", f"{stem}.md": profile, f"{stem}{mark}.md": f"{profile}\n## Notes\n- Sails\n"})
    assert vault.match("Ivo").sources[0].file == f"{stem}.md"
    assert f"perhaps a sync-conflict copy of {stem}.md" in vault.run("doctor").stdout


def test_a_numbered_namesake_with_another_role_is_another_person(vault):
    vault.lay({".obsidian/app.json": "{}", "People/Ivo.md": "Role: buyer\n", "People/Ivo 2.md": "Role: diver\n"})
    assert (vault.match("Ivo").meaning, vault.match("Ivo 2").meaning) == ("buyer", "diver")
