import subprocess
import sys

import pytest

from vault_memory.capture.meanings import notice

known = {"cal": "term", "Todd": "person"}.get


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("fyi PSR means pipeline status report, so file it.", [("definition", "PSR", "pipeline status report")]),
        ("When I say “the farm” I mean the GPU cluster", [("definition", "the farm", "the GPU cluster")]),
        ("mx is short for mixing", [("definition", "mx", "mixing")]),
        (
            "RC = root cause and WO = work order",
            [("definition", "RC", "root cause"), ("definition", "WO", "work order")],
        ),
        ("no, cal is the calendar", [("correction", "cal", "the calendar")]),
        ("Nope, Todd is the CFO, not the controller.", [("correction", "Todd", "the CFO")]),
        ("cal doesn't mean calibration, it means calendar", [("correction", "cal", "calendar")]),
        ("no, zed is the calendar", []),
        ("no, cal is the problem", []),
        ("PSR means pipeline status report?", []),
        ("by faster I mean under 100 ms", []),
        ('by "clean up" I mean remove the unused imports', []),
        ("That hook is what we call when the page loads", []),
    ],
)
def test_definitions_and_corrections(prompt, expected):
    assert notice(prompt, known) == [(kind, prompt, name, meaning) for kind, name, meaning in expected]


def test_a_lone_objection_makes_the_next_sentence_a_correction():
    assert notice("No.\r\ncal is the calendar.", known) == [
        ("correction", "cal is the calendar.", "cal", "the calendar")
    ]


def test_an_ordinary_prompt_costs_the_hook_no_import_and_no_pattern():
    script = """
import re, sys, __future__, vault_memory.capture, vault_memory.language
before = set(sys.modules)
re._compile = None
from vault_memory.capture.meanings import notice
from vault_memory.capture.typed import typed
print(notice(typed("the PSR is late, ask todd about the cal status"), {}.get), *sorted(set(sys.modules) - before))
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert output == "[] vault_memory.capture.meanings vault_memory.capture.typed vault_memory.language.private\n"
