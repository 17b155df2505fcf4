from pathlib import Path

import pytest

KEYS = [
    "cal",
    "DSR",
    "the rewrite",
    "IT",
    "OR",
    "oracle",
    "CAP",
    "BUG-XXX",
    "I/O",
    "lag_seconds",
    "船体",
    "雨",
    "dry dock",
    "dock",
    "제이",
    "give/get",
    "AW",
    "PO",
    "POS",
    "MS",
    "PM",
    "パス",
]
PEOPLE = ["Todd Marsh", "Will Hart", "Mark Ito", "Don Reyes", "Sam Okoro", "Sam Lindt", "Jan Holm", "Lu Tarn"]


@pytest.fixture
def known(vault):
    vault.lay({f"memory/people/{name.lower().replace(' ', '-')}.md": f"# {name}\n" for name in PEOPLE})
    vault.lay({"memory/people/sam-okoro.md": "# Sam Okoro\n## Projects with the user\n- heron.md — optics\n"})
    rows = "".join(f"| {key} | a thing |\n" for key in KEYS)
    return vault.lay(
        {"memory/glossary.md": f"| Term | Meaning |\n|---|---|\n{rows}", "memory/projects/heron.md": "# Heron\n"}
    )


def found(vault, text, *statuses):
    results = vault.memory.decode(text).results
    assert all(text[result.start : result.end] == result.query for result in results)
    return [result.query for result in results if result.status in statuses]


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("ask todd about the cal status", ["todd", "cal"]),
        ("🙂 Is the rewrite late? #todd-marsh has the DSRs.", ["the rewrite", "#todd-marsh", "DSRs"]),
        (
            "@todd and [[Todd Marsh|him]] read Todd's DSR-based (cal) note",
            ["@todd", "[[Todd Marsh|him]]", "Todd", "DSR", "cal"],
        ),
        ("the dry dock, not the dock", ["dry dock", "dock"]),
        ("BUG-12 slows I/O, see `lag_seconds`; DSR/CAP", ["BUG-12", "I/O", "lag_seconds", "DSR", "CAP"]),
        ("请检查船体，雨伞不用带", ["船体"]),
        ("ask Will if IT has the OR for oracle, then ask mark", ["Will", "IT", "OR", "oracle", "mark"]),
        ("제이가 제이슨 파싱을 고쳐요", ["제이"]),
        ("get the give/get figure", ["give/get"]),
        ("AWS took 30 ms at 3 PM on Jan 5, by LU decomposition, パスワード", []),
        ("2 PMs told Jan. Remind Marsh, and Dr Marsh", ["PMs", "Jan", "Marsh", "Marsh"]),
        ("Q3 PM review: in Q3 Jan has 2 pos and the DSRS. Tell Todd Q&A", ["PM", "Jan", "pos", "DSRS", "Todd"]),
        ("a local calendar scale on Marsh Lane", []),
        ("see https://example.org/cal?x=DSR, src/cal/run.py, cal.py, cal_id, --cal and todd@example.org", []),
        ("```\ncal = todd\n```\n", []),
        ("it will be one or the other; don't mark the cap", []),
        ("Will you rewrite it? Mark it done. FIX IT NOW", []),
    ],
)
def test_mentions_in_running_text(known, text, mentions):
    assert found(known, text, "resolved") == mentions


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Send the QZR to todd by Monday", ["QZR"]),
        ("Does todd have the GLSL?", ["GLSL"]),
        ("Write it in GLSL #code-review", []),
        ("ping Sam about it", ["Sam"]),
        ("ask Priya about Project Zephyr, cc #mira-oak", ["Priya", "Zephyr", "#mira-oak"]),
        ("is Todd Smith in? or Jane Marsh, or #todd-smith?", ["Todd Smith", "Jane Marsh", "#todd-smith"]),
        (
            "Sarah Marsh called Todd McKay, Todd O'Brien and Todd van Buren",
            ["Sarah Marsh", "Todd McKay", "Todd O'Brien", "Todd van Buren"],
        ),
        ("is Mary-Lu with Todd S. or Todd M.?", ["Mary-Lu", "Todd S"]),
        ("Sam Lindt is out, so ask Sam about Heron", ["Sam"]),
        ("ping Redis, tell Finance, and ask Copilot about Project Nimbus in Project Settings", ["Nimbus"]),
        ("Fix the JSON API and the README. NEVER use `QZR` or $QZR_HOME", []),
    ],
)
def test_what_has_to_be_asked(known, text, asked):
    assert found(known, text, "unknown", "suggested", "ambiguous") == asked


def test_a_project_in_the_same_message_settles_which_sam(known):
    sam = known.memory.decode("ping Sam about Heron").results[0]
    assert (sam.matches[0].name, sam.matches[0].matched_by, sam.also[0].name) == ("Sam Okoro", "context", "Sam Lindt")


def test_an_initial_and_a_small_s_pick_what_is_meant(known):
    results = known.memory.decode("Sam L. has two POs for Heron").results
    assert [result.matches[0].name for result in results] == ["Sam Lindt", "PO", "Heron"]


def test_the_sam_used_last_is_offered_first(known):
    for name in ("Sam Okoro", "Sam Lindt"):
        known.hook(prompt=f"thank {name}")
        known.run("remember", "person", name, "--today", "2090-01-01" if "Okoro" in name else "2090-01-02")
        assert known.result("Sam").matches[0].name == name


def test_at_most_two_in_a_hundred_ordinary_prompts_raise_a_question(vault):
    prompts = (Path(__file__).parents[1] / "data/ordinary_prompts.txt").read_text(encoding="utf-8").splitlines()
    asked = [prompt for prompt in prompts if found(vault, prompt, "unknown", "suggested", "ambiguous")]
    assert len(prompts) == 200
    assert len(asked) <= 4, asked
