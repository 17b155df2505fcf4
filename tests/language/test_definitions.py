import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vault_memory.language.definitions import Definition, definitions

FRR = ("FRR", "Field Readiness Review")


def pairs(text):
    return [(short, long) for short, long, _ in definitions(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Book the Field Readiness Review (FRR) for May.",
        "Book the FRR (Field Readiness Review) for May.",
        "Book the Field Readiness Review [FRR] for May.",
        "Book the FRR [Field Readiness Review] for May.",
        "Book it (Field Readiness Review, FRR) for May.",
        "Book it (after the Field Readiness Review (FRR) ends).",
        "The Field Readiness Review (FRR; see below)",
        "The Field Readiness Review ( FRR )",
        "The **Field Readiness Review** (“FRR”)",
        "The `FRR` (the _Field Readiness Review_)",
        "The Field Readiness\nReview (FRR)",
        "The Field Readiness\r\n  Review\r\n(FRR)",
        "The Field\u00a0Readiness Review\u00a0(FRR)",
        "FRR stands for Field Readiness Review and runs each May.",
        "FRR is short for the Field Readiness Review.",
        "FRR = Field Readiness Review",
        "FRR=Field Readiness Review\nAsk Bo",
        "- **FRR:** Field Readiness Review, each May\r\n",
        "- **FRR**: Field Readiness Review (each May)",
        "\ufeffFRR: Field Readiness Review",
        "\ufeffField Readiness Review (FRR)",
    ],
)
def test_each_way_of_writing_a_definition(text):
    assert list(definitions(text)) == [Definition(*FRR, text.index("FRR"))]


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("SOW", "statement of work"),
        ("TBC", "to be confirmed"),
        ("R&D", "research and development"),
        ("KPIs", "key performance indicators"),
        ("DB", "database"),
        ("cal", "calibration"),
        ("k8s", "Kubernetes"),
        ("2FA", "2-factor authentication"),
        ("NASA", "National Aeronautics and Space Administration"),
        ("ÉTS", "École de technologie supérieure"),
        ("ТЗ", "техническое задание"),
    ],
)
def test_the_long_form_starts_where_the_letters_do(short, long):
    assert pairs(f"We discussed {long} ({short}) today.") == [(short, long)]


def test_wording_defines_what_punctuation_cannot():
    assert pairs("Cal (calibration)") == []
    assert pairs("Cal is short for calibration") == [("Cal", "calibration")]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "call foo(bar)",
        "call find_best_route(FBR)",
        "[text](url)",
        "the Field Readiness Review [FRR](frr.md)",
        "the Field Readiness Review [FRR][1]",
        "the Field Readiness Review [[FRR]]",
        "- [x] xylophone\n- [ ] drums",
        "Ana (PM)",
        "Paloma (PM)",
        "Ana (analyst)",
        "Ana: analysis",
        "Friday (TBC)",
        "Move it to the big conference room (TBC)",
        "Send it to me (Tom)",
        "Update the pipeline (P1)",
        "Review the questions (Q3)",
        "- Pay rent\n- Meeting (PM)",
        "We need a plan. Meeting (PM)",
        "TODO: take out the bins",
        "PR: please fix the tests before review",
        "Time is short for the release.",
        "IBM stands for quality.",
        "path = pathlib.Path(name)",
        "list: listing",
        "PyPI: pypi.org",
    ],
)
def test_ordinary_notes_define_nothing(text):
    assert pairs(text) == []


def test_definitions_come_in_order_with_repeats():
    text = "QA = quality assurance\n\nA pull request (PR), then PR (pull request)."
    assert list(definitions(text)) == [
        ("QA", "quality assurance", 0),
        ("PR", "pull request", 40),
        ("PR", "pull request", 50),
    ]


@pytest.mark.parametrize("unit", ["(", " [", ")", "a", " ", "*"])
def test_a_definition_is_found_after_a_long_run_of_anything(unit):
    assert pairs(unit * 100_000 + " Field Readiness Review (FRR)") == [FRR]


PIECES = ["PR", "pull request", " (PR)", " (pull request)", " stands for ", "İß", *" \n()[]*:=,."]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_start_is_the_offset_of_the_short_form(noise):
    text = f"{noise}\n\npull request (PR)\n\n{noise}"
    found = list(definitions(text))
    assert ("PR", "pull request", len(noise) + 16) in found
    assert all(text.startswith(short, start) for short, _, start in found)
