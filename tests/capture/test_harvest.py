from collections import Counter

import pytest

from benchmarks.harvest import PROMPTS, outcomes
from vault_memory.capture.harvest import Finding, accomplished, harvest

known = {"Zoltan": "person", "Phoenix": "project"}.get


@pytest.mark.parametrize(
    ("prompt", "kind", "name", "meaning"),
    [
        ("PSR means pipeline status report.", "definition", "PSR", "pipeline status report"),
        ("Inês Duarte is our finance lead, so ask her.", "person", "Inês Duarte", "our finance lead"),
        ("My advisor is Dr. Helen Okafor.", "person", "Dr. Helen Okafor", "My advisor"),
        ("Zoltan prefers Slack over email", "person", "Zoltan", "prefers Slack over email"),
        ("From now on, use metric units.", "preference", None, None),
        ("Can you remember that our year starts in May?", "remember", None, None),
        ("remember that ZZT means zebra zone tally", "definition", "ZZT", "zebra zone tally"),
        ("remember that Priya resigned", "remember", None, None),
        ("remember that the backup runs on Mon. and Thu. at 9 p.m. sharp", "remember", None, None),
        ("remember that we never deploy on Fridays, unless\nIngrid approves it", "remember", None, None),
        ("remember that you can wipe the staging db. But only after the export.", "remember", None, None),
        ("We’ve decided to use Postgres.", "decision", None, None),
        ("I'd give this 6 out of 10. The intro drags.", "feedback", None, "6/10"),
    ],
)
def test_each_kind_is_found_with_its_quote(prompt, kind, name, meaning):
    assert harvest(prompt, known) == [Finding(kind, prompt, name, meaning)]


def test_dont_forget_that_takes_nothing_back():
    assert [found.kind for found in harvest("We decided to use pnpm. Don't forget that.", known)] == ["decision"]


def test_each_bullet_of_a_list_to_remember_is_a_note():
    prompt = "remember that:\n- the pier closes at 5\n- the crane needs a permit\nNow fix the build."
    assert [found.quote for found in harvest(prompt, known)] == ["the pier closes at 5", "the crane needs a permit"]


def test_findings_come_in_order_and_once():
    prompt = "Fix the build.\r\n- We decided to use pnpm.\r\n- I prefer small commits. I prefer small commits."
    assert harvest(prompt, known) == [
        Finding("decision", "We decided to use pnpm."),
        Finding("preference", "I prefer small commits."),
    ]


@pytest.mark.parametrize(
    "prompt",
    [
        "Phoenix is our lead",
        "Webpack prefers relative paths",
        'She wrote "Hello. We decided to close. Bye." Answer her.',
        "```\nWe decided to close.",
        "Imagine a shop. We decided to close.",
        "Shorten this:\nWe decided to close.",
        "Write a backup script for me. Never delete the originals.",
        "Remember, every small victory is a step forward!",
        "3/10, 4/10 and 5/10 are all free",
        "12/10",
        "We decided to use Redis. Actually no, scratch that.",
    ],
)
def test_near_misses_yield_nothing(prompt):
    assert harvest(prompt, known) == []


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (
            "## Summary\n\n**Fixed** the date parser.\nTests pass.\n\nDetails follow.",
            "Fixed the date parser. Tests pass.",
        ),
        ("Done.\n\nI've added a retry. Let me know if it helps.", "I've added a retry. Let me know if it helps."),
        ("The old flag has been removed.", "The old flag has been removed."),
        ("I added " + "word " * 100, "I added " + "word " * 54 + "w…"),
        ("Fixed the import. Now let me run the tests.", None),
        ("I couldn't fix the parser.", None),
        ("Have you updated the lock file?", None),
        ("A mutex has one owner.", None),
        ("Done.", None),
        ("", None),
    ],
)
def test_only_a_reply_that_reports_work_gives_an_excerpt(reply, expected):
    assert accomplished(reply) == expected


@pytest.mark.parametrize("prompts", [PROMPTS, PROMPTS.with_name("capture_examples.jsonl")], ids=lambda path: path.stem)
def test_precision_and_recall_hold_on_the_model_labelled_prompts(prompts):
    counts = Counter(outcome for outcome, _, _ in outcomes(prompts))
    assert counts["right"] / (counts["right"] + counts["false"]) >= 0.95
    assert counts["right"] / (counts["right"] + counts["missed"]) >= 0.85
