"""The wake-up, through `wake` and the SessionStart hook."""

import os

import pytest

from tests.conftest import Scratch
from vault_memory.interfaces.hooks.injection import size

HOT = """
    ## Me
    Ana Brik, head of sales.

    ## Terms
    | Term | Meaning |
    |---|---|
    | PSR | pipeline status report |
    | cal | calendar |

    ## Preferences
    - Metric units
    - No **meetings** before 10
"""
TOLD = [
    "The user:",
    "- Ana Brik, head of sales.",
    "Their preferences:",
    "- Metric units",
    "- No meetings before 10",
    "Their everyday shorthand:",
    "- PSR = pipeline status report",
    "- cal = calendar",
]


def wake(vault, *arguments, **options):
    heading, *lines = vault.run("wake", *arguments, **options).stdout.splitlines()
    assert heading == f"vault-memory: from the user's notes in {vault.path}"
    return lines


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_hot_cache_is_told_only_where_the_agent_has_not_loaded_it(vault, tmp_path, ending):
    vault.lay({"CLAUDE.md": HOT}).lay({"CLAUDE.md": vault.text("CLAUDE.md").replace("\n", ending).encode("utf-8-sig")})
    assert wake(vault) == []
    assert wake(vault, cwd=tmp_path) == TOLD


def test_the_global_vault_adds_what_this_one_neither_says_nor_defines(vault, tmp_path):
    own = Scratch(tmp_path / "global").lay({"CLAUDE.md": HOT})
    vault.run("config", "global_vault", own.path)
    vault.lay({"CLAUDE.md": "## Rules\n- metric units.\n", "memory/glossary.md": "- **cal** — calibration\n"})
    assert wake(vault) == [
        line.replace("status report", "status report (global)")
        for line in TOLD
        if line not in ("- Metric units", "- cal = calendar")
    ]


def test_context_files_give_a_quick_reference_unless_they_are_imported(vault):
    vault.run("start", vault.path)
    vault.lay(
        {
            "CLAUDE.md": "@memory/context/teams.md\n",
            "memory/context/teams.md": "# Teams\nThere are three.\n",
            "memory/context/acme.md": "# Acme\nWe make buoys.\n\n| Tool | Used for |\n|---|---|\n| Bosun | tickets |\n",
            "memory/preferences.md": "# Preferences\n- Short answers\n",
        }
    )
    assert wake(vault) == [
        "Their preferences:",
        "- Short answers",
        "Their organisation:",
        "- Acme: We make buoys. — Bosun (memory/context/acme.md)",
    ]


def test_unfinished_work_and_notes_are_listed(vault):
    vault.lay(
        {
            "memory/work/1-hull.md": "---\ntask: Get quotes\nphase: build\n---\n- [x] Ask\n- [ ] Compare\n",
            "memory/work/2-mast.md": "---\ntask: Paint it\nphase: complete\n---\n",
            "memory/notes/buoy/decision.md": "- 2026-01-05 — Use steel [important:: true] ^a\n",
            "memory/notes/buoy/idea.md": "".join(f"- 2026-02-{n:02} — Idea {n} ^b{n}\n" for n in range(1, 21)),
        }
    )
    assert wake(vault) == [
        "Unfinished work:",
        "- Get quotes: build, 1/2 criteria, next: Compare (memory/work/1-hull.md)",
        "Important and recent notes:",
        "- Use steel (2026-01-05 · buoy/decision · a)",
        *(f"- Idea {n} (2026-02-{n:02} · buoy/idea · b{n})" for n in range(20, 6, -1)),
    ]


def test_a_pass_is_due_after_two_weeks_and_a_review_while_the_inbox_holds_anything(vault):
    due = "Due: a comprehensive `update` of the hot cache, as {}."
    vault.lay({"daily_notes/2026-03-01.md": "Began."})
    assert wake(vault, "--today", "2026-03-14") == []
    assert wake(vault, "--today", "2026-03-15") == [due.format("there has been none yet")]
    vault.run("update", "--comprehensive", "--apply", "--today", "2026-03-15")
    assert wake(vault, "--today", "2026-03-28") == []
    assert wake(vault, "--today", "2026-03-29") == [due.format("the last was on 2026-03-15")]
    vault.lay({"memory/inbox.md": "- [ ] **QBR** (term) —\n"})
    assert wake(vault, "--today", "2026-03-16") == ["Due: a `review` of the inbox, which holds 1."]


def test_every_part_gets_a_share_of_the_budget(vault, tmp_path):
    rows = "".join(f"| T{n} | {'🌊' * 30} |\n" for n in range(50))
    preferences = "".join(f"- Rule {n} {'🌊' * 30}\n" for n in range(50))
    vault.lay(
        {"CLAUDE.md": f"## Terms\n| Term | Meaning |\n|---|---|\n{rows}\n## Preferences\n{preferences}"}
        | {f"memory/context/site-{n}.md": f"# Site {n}\nA pier.\n" for n in range(30)}
        | {f"memory/work/{n}.md": f"# Task {n}\n- [ ] Begin\n" for n in range(30)}
    )
    context = vault.hook("SessionStart", source="startup", cwd=str(tmp_path))
    assert 1900 < size(context) < 2000
    titles = [line.partition(" (")[0] for line in context.splitlines() if line.endswith("0):")]
    assert titles == ["Their preferences", "Unfinished work", "Their organisation", "Their everyday shorthand"]


@pytest.mark.parametrize("source", ["startup", "compact"])
def test_the_hook_gives_the_wake_up_and_indexes_other_notes_for_the_prompts_that_follow(vault, source):
    vault.lay({"memory/context/acme.md": "# Acme\nWe make buoys.\n", "Pool.md": "Loaners."})
    assert vault.hook(prompt="is zorp ready?") == ""
    before = vault.lay({"Pool.md": "---\naliases: [zorp]\n---\nLoaners."}).snapshot()
    assert vault.hook("SessionStart", source=source) == vault.json("wake")["text"]
    assert "- zorp = Pool" in vault.hook(prompt="is zorp ready?")
    assert vault.snapshot() == before


def test_outside_any_vault_the_hook_says_nothing(vault):
    event = '{"hook_event_name": "SessionStart"}'
    assert vault.run("hook", stdin=event, env=os.environ).stdout == ""


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("memory/context/goals.md", "# Goals\nFor now:\n## This year\n- Chart the bay\n  - by boat\n- [x] Buy a boat\n## Achieved\n- Swim\n"),
        ("memory/me.md", "## My goals for 2026\n- [ ] Chart the bay\n## Goals 2024\n- Swim\n"),
        ("Life/Goals 2026.md", "---\ntags: [life]\n---\n1. Chart the **bay**\n"),
        ("Ziele.md", "Chart the bay\n"),
        ("About me.md", "I row.\n## Goals\n| Goal |\n|---|\n| Chart the bay |\n"),
        ("TELOS/MISSION.md", "- Chart the bay\n"),
        ("Goals/2026 Q2.md", "- Chart the bay\n"),
        ("telos.md", "## Problems\n- Fog\n## Goals\n- Chart the bay\n"),
    ],
)  # fmt: skip
def test_goals_are_told_from_a_section_a_note_or_telos_files(vault, file, text):
    others = [
        "Projects/Buoy/Goals.md",
        "Goals 2019.md",
        "Archive/Goals.md",
        "Goal setting.md",
        "Plan.md",
        "Goals/2019.md",
    ]
    vault.lay(dict.fromkeys(others, "## Goals\n- Not these\n") | {file: text})
    assert wake(vault, "--today", "2026-06-01") == ["Their goals:", "- Chart the bay"]


def test_goals_that_the_agent_has_loaded_are_not_told_again(vault):
    assert wake(vault.lay({"CLAUDE.md": "## Goals\n- Chart the bay\n", "Goals.md": "- Chart the bay\n"})) == []


def test_of_the_global_vaults_notes_the_important_ones_are_told(vault, tmp_path):
    notes = "- 2026-01-05 — No Friday releases [important:: true] ^a\n- 2026-01-06 — Tea is at four ^b\n"
    vault.run("config", "global_vault", Scratch(tmp_path / "global").lay({"memory/notes/ops/decision.md": notes}).path)
    assert wake(vault) == ["Important and recent notes:", "- No Friday releases (2026-01-05 · global ops/decision · a)"]


def test_one_report_of_work_is_told_and_only_this_repositorys(vault, tmp_path):
    vault.lay(
        {
            "memory/notes/buoy/accomplished.md": "- 2026-01-05 — Fixed the mast ^a\n- 2026-01-06 — Fixed the hull ^b\n",
            "memory/notes/site/accomplished.md": "- 2026-01-07 — Fixed the logo ^c\n",
        }
    )
    for name in ("buoy/.git", "buoy/src", "other/.git"):
        (tmp_path / name).mkdir(parents=True)
    assert wake(vault, cwd=tmp_path / "buoy/src")[1:] == ["- Fixed the hull (2026-01-06 · buoy/accomplished · b)"]
    assert wake(vault, cwd=tmp_path / "other") == []
    assert wake(vault)[1:] == ["- Fixed the logo (2026-01-07 · site/accomplished · c)"]
