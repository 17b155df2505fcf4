import pytest


@pytest.mark.parametrize(
    "text",
    [
        "# Ivo Kranz\n\n**Also known as:** ivo-kranz, Krazy\n**Role:** Buyer\n",
        "# Ivo Kranz\n\n- **Auch bekannt als**: Krazy\n- **Rolle**: Buyer\n",
        "# Ivo Kranz\n\nNickname:: Krazy\nRole:: Buyer\n",
        "# Ivo Kranz\n\n| Field | Value |\n|---|---|\n| Nickname | Krazy |\n| Role | Buyer |\n",
        '# Ivo Kranz\n\n## Basics\n**Goes by:** "Krazy" (at the lab)\n**Role:** Buyer\n',
        '# Ivo "Krazy" Kranz -- Buyer\n',
        "# Kranz, Ivo („Krazy“)\n\n**Role:** Buyer\n",
        "# Manager — Ivo Kranz (Krazy)\n\n**Role:** Buyer\n---\n",
        "---\nname: Ivo Kranz\naliases:\n  - Krazy\nrole: Buyer\n---\n",
        "---\nalias: Krazy, No\n---\n# Purchasing\n\n**Full name:** Ivo Kranz\n\nBuyer\n",
    ],
)
def test_every_form_of_profile_reads_the_same(vault, text):
    vault.lay({"memory/people/ivo.md": text})
    for name in ("Krazy", "ivo", "Kranz", "Ivo Kranz"):
        assert (vault.match(name).name, vault.match(name).meaning) == ("Ivo Kranz", "Buyer")
    assert vault.result("Role").status == "unknown"


@pytest.mark.parametrize(
    "text",
    [
        "# Board\n\n| Name | Topic |\n|---|---|\n| Dr. Ivo Kranz | money |\n| Lea Sorn | law |\n",
        "# Finance team\n\n**Channel:** #fin\n\n## Members\n- Ivo Kranz - money\n- **Lea Sorn** — law\n",
        "# Contacts\n\n### Ivo Kranz — money\n\n### Lea Sorn\nlaw\n\n## Follow-ups\nCall back.\n",
    ],
)
def test_a_file_may_hold_a_team(vault, text):
    vault.lay({"memory/people/group.md": text})
    assert [vault.match(name).meaning for name in ("Ivo", "Sorn")] == ["money", "law"]
    assert [vault.result(name).status for name in ("Channel", "Follow-ups")] == ["unknown", "unknown"]


@pytest.mark.parametrize(
    "text",
    [
        "# Beta regulars\n\n| Handle | Notes |\n|---|---|\n| gullwing | money |\n| kelp_9 | law |\n",
        "# the group chat\n\n- **gullwing** — money\n- **kelp_9** — law\n",
        "# 各店店长\n\n| 昵称 | 备注 |\n|---|---|\n| gullwing | money |\n| kelp_9 | law |\n",
    ],
)
def test_a_team_need_not_have_full_names(vault, text):
    vault.lay({"memory/people/regulars.md": text})
    assert [vault.match(name).meaning for name in ("gullwing", "kelp_9")] == ["money", "law"]


def test_a_profile_is_its_persons_whatever_else_it_names(vault):
    reports = "| Name | Role | Desk |\n|---|---|---|\n| Lea Sorn | clerk | 4 |\n"
    vault.lay(
        {"memory/people/ivo.md": f"# Ivo Kranz\nBuyer. His reports:\n\n{reports}\nBest time to call him: Friday\n"}
    )
    vault.lay({"memory/projects/heron.md": '# Heron — Replacement for "Atlas"\n'})
    assert (vault.match("Ivo Kranz").aliases, vault.match("Heron").aliases) == ([], [])


def test_an_honorific_goes_with_either_name(vault):
    vault.lay({"memory/people/lea.md": "# Dr. Lea Sorn\n"})
    assert [vault.match(name).name for name in ("Dr. Lea", "Dr. Sorn")] == ["Dr. Lea Sorn"] * 2


@pytest.mark.parametrize(
    "title",
    ["2603 – Kestrel", "[WIP] Kestrel: offline mode", 'Spring launch – "Kestrel"', "Osprey (dawniej „Kestrel”)"],
)
def test_a_project_is_named_anywhere_in_its_title(vault, title):
    vault.lay({"memory/projects/p1.md": f"# {title}\n\n**Status:** Active\n"})
    assert vault.match("Kestrel").kind == "project"


def test_frontmatter_values_stay_as_typed(vault):
    vault.lay({"memory/people/ivo.md": "---\naliases: [No, 007, 1.10]\n---\n# Ivo Kranz\n"})
    assert vault.match("007").aliases == ["No", "007", "1.10"]


def test_readmes_templates_conflict_copies_and_the_trash_hold_no_entries(vault):
    aliased = "---\naliases: [Wraith]\n---\n# Wraith\n"
    names = ["memory/people/README.md", "memory/people/_template.md", "Templates/Person.md", ".trash/old.md"]
    names += [
        "memory/people/x.sync-conflict-20260101-000000-AB.md",
        "x (Conflicted copy pad 2026).md",
        "memory/inbox.md",
    ]
    vault.lay(dict.fromkeys([*names, "Forms/a.md", "Old/b.md"], aliased))
    vault.lay(
        {".obsidian/templates.json": '{"folder": "Forms"}', ".obsidian/app.json": '{"userIgnoreFilters": ["Old/"]}'}
    )
    assert vault.result("Wraith").status == "unknown"


def test_a_key_that_shows_nothing_does_not_hide_its_file(vault):
    vault.lay({"memory/people/ivo-kranz.md": "!`\x1e`"})
    assert vault.match("Ivo Kranz").kind == "person"
