import pytest

TERMS = "| Term | Meaning |\n|---|---|\n"
GLOSSARY = "memory/glossary.md"
A, B = "memory/people/a-a.md", "memory/people/b-b.md"


@pytest.mark.parametrize(
    ("files", "report"),
    [
        ({A: "# A A\n## Facts\n- [in:: Oslo] [since:: 01/02/2026]\n"}, f"{A}:3: “01/02/2026” is not a clear date"),
        ({GLOSSARY: TERMS, "memory/glossary (1).md": TERMS}, "memory/glossary (1).md:1: perhaps a sync-conflict copy"),
        ({A: "---\nx: [\n---\n"}, f"{A}:1: its frontmatter was skipped"),
        ({GLOSSARY: TERMS + "| PM | afternoon |\n| PM | planner |\n"}, f"{GLOSSARY}:4: conflicting meanings: PM"),
        (
            {GLOSSARY: "- **PM** — planner\n", "CLAUDE.md": TERMS + "| PM | afternoon |\n"},
            f"{GLOSSARY}:1: conflicting meanings",
        ),
        ({A: "# Sam Roe\n**Alias:** Sam\n", B: "# Sam Ito\n**Alias:** sam\n"}, f"{B}:1: shared nickname"),
        ({A: "# Robert Vance\n", B: "# Bob Vance\n"}, f"{B}:1: likely duplicate: Bob Vance and Robert Vance"),
        ({"CLAUDE.md": TERMS + "| PM | planner |\n"}, "CLAUDE.md:3: PM is only in the hot cache"),
        ({GLOSSARY: "See\n[[people/gone]]\n"}, f"{GLOSSARY}:2: broken profile link"),
        ({"memory/projects/a.md": "# Heron\n**Vault file:** gone.md\n"}, "memory/projects/a.md:1: broken link"),
        ({"a (Ana's conflicted copy 2026).md": ""}, "a (Ana's conflicted copy 2026).md:1: a sync-conflict copy"),
        ({GLOSSARY: "x\n<<<<<<< HEAD\n"}, f"{GLOSSARY}:2: git conflict markers"),
        (
            {"CLAUDE.md": "## Preferences\n" + "- x\n" * 100},
            "CLAUDE.md:1: the hot cache is over budget: 102 lines of 100",
        ),
        ({".vault-memory/config.toml": "stale_day = 3"}, ".vault-memory/config.toml:1: stale_day is not a setting"),
    ],
)
def test_each_fault_is_reported_once_with_its_place(vault, files, report):
    done = vault.lay(files).run("doctor")
    assert (done.returncode, [line[: len(report)] for line in done.stdout.splitlines()]) == (1, [report])


def test_fix_makes_the_missing_deep_copies(vault):
    hot = TERMS + "| PM | planner |\n\n## People\n- **Ivo** — Ivo Kranz, buyer\n\n## Projects\n- **Heron** — firmware\n"
    assert vault.lay({"CLAUDE.md": hot}).run("doctor", "--fix").returncode == 0
    assert vault.text("CLAUDE.md") == hot
    vault.lay({"CLAUDE.md": ""})
    assert [vault.match(name).meaning for name in ("PM", "Ivo", "Heron")] == ["planner", "buyer", "firmware"]
