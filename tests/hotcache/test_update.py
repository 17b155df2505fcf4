import tempfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import Scratch
from tests.passes import BERTH, CONFIG, GLOSSARY, IVO, PEOPLE, TERMS, TODAY, moves, notes, run_pass
from vault_memory.edit import remember
from vault_memory.hotcache import pins


def test_60_days_is_stale_and_59_is_not(vault):
    vault.lay(
        {"CLAUDE.md": PEOPLE + "| Ivo | buyer |\n| Lea | law |\n| Pim | new |\n"} | notes(d60="Ivo", d59="Lea", d1="-")
    )
    assert moves(vault) == {"Ivo": "demote: last seen 60 days ago, daily_notes/2026-04-02.md"}


def test_three_occasions_promote_and_one_busy_note_does_not(vault):
    vault.lay(
        {GLOSSARY: TERMS + "| berth | a slot |\n| DSR | report |\n"}
        | notes(d9="berth DSR DSR DSR", d5="berth", d2="berths")
    )
    plan = run_pass(vault)
    assert [move.reason for move in plan.moves] == [
        "seen on 3 occasions, last on 2026-05-30, daily_notes/2026-05-30.md"
    ]
    assert (plan.coverage, vault.text("CLAUDE.md")) == (
        {"before": 0, "after": 0.5},
        f"## Terms\n{TERMS}| berth | a slot |\n",
    )


def test_a_plan_writes_nothing_and_a_pass_is_one_undo(vault):
    before = vault.lay(IVO | notes(d100="Ivo", d1="-")).snapshot()
    assert "last seen 100 days ago" in vault.run("update", "--comprehensive", "--today", TODAY).stdout
    assert vault.snapshot() == before
    assert vault.json("update", "--comprehensive", "--apply", "--today", TODAY)["applied"] is True
    vault.run("undo")
    assert vault.snapshot() == before


def test_a_demotion_keeps_all_that_the_row_said(vault):
    hot = (
        "| Who | Role | Desk |\n|---|---|---|\n| Ivo | Ivo Kranz, buyer | annex |\n\n"
        + TERMS
        + "| berth / bay | rack space |\n"
    )
    run_pass(vault.lay({"CLAUDE.md": hot} | BERTH | notes(d90="Ivo's berth", d1="-")))
    ivo = vault.match("Ivo")
    assert (ivo.name, ivo.meaning, ivo.matched_by, "annex" in ivo.details["Notes"]) == (
        "Ivo Kranz",
        "buyer",
        "exact",
        True,
    )
    assert "| berth, bay | rack space; a slot |" in vault.text(GLOSSARY)


@pytest.mark.parametrize("deep", ["", "| berth | a slot |\n", "| berth | see spec |\n"])
@pytest.mark.parametrize("shape", ["| {} | {} |\n", "- **{}** — {}\n"])
def test_a_demotion_keeps_links_comments_and_struck_words(vault, deep, shape):
    told = "see [spec](https://example.org/a) <!-- ask Bo -->", "~~old~~ buyer at [[Firms\\|Skerrow]]"
    header = TERMS * shape.startswith("|")
    hot = f"## Terms\n{header}{shape.format('[berth](racks.md)', told[0])}\n## People\n{header}{shape.format('Ivo Kranz', told[1])}"
    assert len(moves(vault.lay({"CLAUDE.md": hot, GLOSSARY: TERMS + deep} | notes(d90="berth, Ivo", d1="-")))) == 2
    assert f"| [berth](racks.md) | {told[0]}" in vault.text(GLOSSARY).replace("**", "")
    assert told[1] in vault.text("memory/people/ivo-kranz.md")
    assert vault.match("Ivo").meaning == "buyer at Skerrow"


def test_instructions_and_sentences_under_a_memory_heading_are_never_moved(vault):
    hot = "## Team\n- **Reviews**: two approvals\n- **On-call**: see the rota\n\n## Terms\n**ZQ** means quota, and **ZR** rate.\n"
    assert moves(vault.lay({"CLAUDE.md": hot} | notes(d90="ZQ, Reviews, On-call", d1="-"))) == {}


def test_a_promoted_person_fills_the_tables_own_columns_with_their_nicknames(vault):
    hot = "## People\n| Handle | Full name | Organization | Role |\n|--|--|--|--|\n| `#lea-sorn` | Lea Sorn | | law |\n"
    vault.lay({"CLAUDE.md": hot} | notes(d1="Krazy", d2="Ivo"))
    vault.memory.write(
        lambda d: remember.person(d, "Ivo Kranz", aliases=["Krazy"], role="Buyer", affiliation="Skerrow"), today=TODAY
    )
    run_pass(vault)
    assert vault.text("CLAUDE.md") == hot + "| `#ivo-kranz` / Krazy | Ivo Kranz | Skerrow | Buyer |\n"


def test_an_idle_vault_keeps_what_it_has_and_revives_nothing(vault):
    assert moves(vault.lay(IVO | BERTH | notes(d100="Ivo", d200="berth", d201="berth", d202="berth"))) == {}


def test_an_entry_never_seen_gets_60_days_from_the_first_pass(vault):
    vault.lay(IVO | BERTH | notes(d1="-"))
    assert moves(vault) == {}
    vault.lay({"daily_notes/2026-07-20.md": "-"})
    assert moves(vault, date(2026, 7, 30)) == {}
    assert moves(vault, date(2026, 7, 31)) == {"Ivo Kranz": "demote: never seen in the 60 days since 2026-06-01"}


def test_in_a_full_section_the_higher_score_takes_the_slot_but_not_from_the_unseen(vault):
    hot = f"## Terms\n{TERMS}| keel | plate |\n| mast | pole |\n"
    vault.lay({"CLAUDE.md": hot, CONFIG: "max_terms = 2"} | BERTH | notes(d1="berth", d2="berth", d3="berth keel"))
    assert {name: move.partition(",")[0] for name, move in moves(vault).items()} == {
        "keel": "demote: there is room for 2 terms",
        "berth": "promote: seen on 3 occasions",
    }


def test_an_ambiguous_mention_keeps_fresh_but_promotes_nobody(vault):
    vault.lay({"CLAUDE.md": PEOPLE + "| Sam Roe | law |\n", "memory/people/sam-ito.md": "# Sam Ito\n"})
    assert moves(vault.lay(notes(d90="Sam Roe", d1="Sam", d2="Sam", d3="Sam"))) == {}


def test_pins_the_owner_prose_and_skips_stay(vault):
    hot = (
        "## Me\nOda Lund, founder\n\n"
        + PEOPLE
        + "| Oda Lund | x |\n| Ivo | buyer |\n| Lea | law |\n\n**Pim** (design), **Uli** (ops)\n"
    )
    vault.lay({"CLAUDE.md": hot} | BERTH | notes(d90="Oda, Ivo, Lea, Pim", d1="berth", d2="berth", d3="berth"))
    vault.write(pins.pin, "Ivo"), vault.write(pins.pin, "berth", deep=True)
    plan = run_pass(vault, skip=["Lea"])
    assert (plan.moves, vault.text("CLAUDE.md")) == ([], hot)
    assert plan.warnings == [
        "Pim could go (last seen 90 days ago, daily_notes/2026-03-03.md), but is in running text at CLAUDE.md:11"
    ]
    vault.write(pins.unpin, "Ivo"), vault.write(pins.unpin, "berth")
    assert set(moves(vault)) == {"Ivo", "Lea", "berth"}


def test_a_move_that_would_change_an_answer_is_not_made(vault):
    vault.lay(
        {
            GLOSSARY: TERMS + "| cal | calibration |\n",
            "memory/people/callum-roe.md": "# Callum Roe\n**Also known as:** Cal\n",
        }
    )
    plan = run_pass(vault.lay(notes(d1="Callum", d2="Callum", d3="Callum")))
    assert (plan.moves, plan.warnings) == (
        [],
        ["Callum Roe stays where it is: moving it would change what “Cal” means"],
    )


@pytest.mark.parametrize(
    ("status", "was_hot", "is_hot"),
    [
        ("Active — pilot completed", False, True),
        ("🟢 Awarded", False, True),
        ("Under review", False, True),
        ("Idea", False, False),
        ("Phase 1 complete", True, True),
        ("Delivered v1, v2 in progress", True, True),
        ("Shipped 2026-05-12", True, False),
        ("Closed beta", True, True),
        ("Complete: 40%", True, True),
        ("On hold", True, False),
    ],
)
def test_a_project_follows_the_leading_word_of_its_status(vault, status, was_hot, is_hot):
    vault.lay(
        {
            "CLAUDE.md": "## Projects\n" + "- **Heron** — firmware\n" * was_hot,
            "tasks/h.md": f"# Heron\n**Status:** {status}\n",
        }
    )
    run_pass(
        vault.lay(
            {"memory/projects/heron.md": "# Heron\n**Vault file:** [[h]]\n"} | notes(d1="Heron", d2="Heron", d3="Heron")
        )
    )
    assert (vault.match("Heron").tier == "hot") == is_hot


def test_statuses_that_disagree_are_named_and_nothing_moves(vault):
    vault.lay(
        {
            "memory/projects/heron.md": "# Heron\n**Status:** Active\n",
            "projects.md": "## Completed\n- **Heron** (`h.md`) — x\n",
        }
    )
    plan = run_pass(vault)
    assert plan.moves == []
    assert plan.warnings[0].endswith("“Active” in memory/projects/heron.md but “Completed” in projects.md")


def test_a_shipped_project_takes_along_the_terms_not_used_since(vault):
    rows = "| Term | Meaning | Context |\n|--|--|--|\n| berth | slot | Heron |\n| keel | plate | Heron |\n"
    vault.lay({"CLAUDE.md": rows, "memory/projects/heron.md": "# Heron\n**Status:** Shipped 12 May 2026\n"})
    assert moves(vault.lay(notes(d21="berth", d2="keel"))) == {
        "berth": "demote: not used since Heron shipped on 2026-05-12"
    }


def test_status(vault):
    vault.lay(IVO | BERTH | notes(d50="Ivo", d1="berth"))
    assert vault.run("status", "--today", TODAY).stdout.splitlines()[1:] == [
        "Entries      1 hot, 1 glossary, 0 profile, 0 context, 0 note  (each in its earliest tier)",
        "Facts        0 current",
        "Budget       1/30 people, 0/30 terms, 0/15 projects, 5/100 lines, 63/8000 characters",
        "Coverage     0% in the last 30 days  (by week: █······▁)",
        "Going stale  Ivo Kranz (10 days left)  (Run `vault-memory update --comprehensive`.)",
        "Inbox        nothing waiting",
    ]


KEYS = ["berth", "DSR", "Gold (EU)", "Gold (US)", "PG / postgres", "postgres", "cal", "Heron"]
NAMES = ["Ivo Kranz", "Ivo Tarn", "Lea Sorn", "Cal", "Pim (Pimmy)"]
WORDS = st.sampled_from(["alpha", "beta one", "gamma \\| two", "Ivo Kranz, buyer", "delta " * 40])
ROWS = st.dictionaries(st.sampled_from(KEYS), WORDS, max_size=5)
FOLK = st.dictionaries(st.sampled_from(NAMES), WORDS, max_size=4)
QUERIES = [*KEYS, *NAMES, "Gold", "PG", "Ivo", "Lea", "Pimmy", "Sorn"]


@settings(max_examples=60)
@given(
    hot=ROWS, deep=ROWS, hot_people=FOLK, profiles=FOLK, bullets=st.booleans(), cap=st.integers(1, 4), lines=st.integers(14, 22),
    used=st.dictionaries(st.sampled_from([1, 5, 20, 59, 70, 200]), st.lists(st.sampled_from(QUERIES), max_size=8), min_size=2),
)  # fmt: skip
def test_any_pass_keeps_every_answer_and_the_budget_and_settles(
    hot, deep, hot_people, profiles, bullets, cap, lines, used
):
    def listed(rows, header):
        shape = "- **{}** — {}\n" if bullets else "| {} | {} |\n"
        return ("" if bullets else header) + "".join(shape.format(*row) for row in rows.items())

    above, below = "# Build\n\n| Command | Does |\n|--|--|\n| make | all |\n\n", "\n## Style\nTabs.\n"
    memory = f"## People\n{listed(hot_people, PEOPLE[10:])}\n## Terms\n{listed(hot, TERMS)}"
    files = {"CLAUDE.md": above + memory + below, GLOSSARY: listed(deep, TERMS)}
    files |= {
        f"memory/people/p-{at}.md": f"# {name}\n**Role:** {role}\n" for at, (name, role) in enumerate(profiles.items())
    }
    files |= {CONFIG: f"max_people = {cap}\nmax_terms = {cap}\nmax_lines = {lines}\npromote_occasions = 1"}
    with tempfile.TemporaryDirectory() as folder:
        vault = Scratch(Path(folder)).lay(files | notes(**{f"d{ago}": ", ".join(words) for ago, words in used.items()}))
        before = vault.memory.resolve(*QUERIES).results
        plan = run_pass(vault)
        for old in (result for result in before if result.status == "resolved"):
            told = str(vars(vault.match(old.query)))
            assert old.matches[0].name in told
            assert all(
                part.rstrip("…") in told for source in old.matches[0].sources for part in source.text.split(", ")
            )
        assert vault.text("CLAUDE.md").startswith(above)
        assert below in vault.text("CLAUDE.md")
        if not any("stays where it is" in warning for warning in plan.warnings):
            assert [
                problem for problem in vault.json("doctor")["problems"] if "over budget" in problem["message"]
            ] == []
        assert run_pass(vault).moves == []


def test_an_instruction_is_never_stale(vault):
    hot = "## Key concepts\n- **Isolation**: a query MUST filter by org\n- **berth**: a slot\n"
    assert list(moves(vault.lay({"CLAUDE.md": hot} | notes(d90="Isolation, berth", d1="-")))) == ["berth"]


def test_a_private_note_does_not_become_a_hot_role(vault):
    vault.write(remember.person, "Ivo Kranz", note="going through a divorce")
    vault.write(pins.pin, "Ivo Kranz")
    assert vault.text("CLAUDE.md") == PEOPLE + "| Ivo Kranz |  |\n"


def test_a_demoted_rows_old_status_does_not_bring_it_back(vault):
    hot = "## Projects\n| Name | What | Status |\n|--|--|--|\n| Kite | ui | Active |\n"
    vault.lay(
        {"CLAUDE.md": hot, "memory/projects/kite.md": "# Kite\n\n## Status\nCompleted in April.\n"} | notes(d1="-")
    )
    assert [list(moves(vault)) for _ in range(2)] == [["Kite"], []]


@pytest.mark.parametrize(
    "status", ["Complete by June 30", "Done with phase 1", "Active → Complete", "Complete | Active"]
)
def test_a_status_that_only_looks_finished_moves_nothing(vault, status):
    vault.lay(
        {"CLAUDE.md": "## Projects\n- **Kite** — ui\n", "memory/projects/kite.md": f"# Kite\n**Status:** {status}\n"}
    )
    assert moves(vault.lay(notes(d1="Kite"))) == {}


@pytest.mark.parametrize("more", ["\n```sh\nmake berth\n```\n", "\n> [!warning] Heavy\n", "![[berth.png]]\n"])
def test_an_entry_that_a_row_cannot_hold_moves_as_it_is(vault, more):
    block = f"### berth\nA slot.\n{more}"
    run_pass(vault.lay({"CLAUDE.md": f"## Terms\n{block}"} | notes(d90="berth", d1="-")))
    assert (vault.text("CLAUDE.md"), vault.text(GLOSSARY)) == ("## Terms\n", f"# Glossary\n\n## Other terms\n\n{block}")


def test_skipping_a_demotion_keeps_the_budget(vault):
    vault.lay(BERTH | {"CLAUDE.md": TERMS + "| keel | a plate |\n", CONFIG: "max_terms = 1\n"})
    vault.lay(notes(d50="keel", d3="berth", d2="berth", d1="berth"))
    assert [len(moves(vault, apply=False, skip=skip)) for skip in ([], ["keel"], ["berth"])] == [2, 0, 0]


def test_a_promotion_puts_no_description_under_owner(vault):
    hot = "## Projects\n| Project | Owner | Status |\n|---|---|---|\n"
    profile = "# Kite\n**Status:** Active\n**Owner:** Ivo\n\n## Background\nSensors.\n"
    run_pass(vault.lay({"CLAUDE.md": hot, "memory/projects/kite.md": profile}))
    assert vault.text("CLAUDE.md") == hot + "| Kite | Ivo | Active |\n"
