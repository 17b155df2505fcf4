"""Whole small files, and exactly the entries that are read from each."""

import pytest

from vault_memory.edit import remember
from vault_memory.markdown.read.glossary import read_glossary
from vault_memory.markdown.syntax.blocks import parse

BOTH = {"berth": "A rack slot", "keel": "A base plate"}
TABLE = "| Term | Meaning |\n|---|---|\n| berth | A rack slot |\n| keel | A base plate |\n"


def meanings(text, default="term"):
    return {record.name: record.meaning for record in read_glossary(parse(text, bold_headings=True), default)}


STYLES = [
    "# berth\nA rack slot\n\n---\n\n# keel\nA base plate\n",
    "# Glossary\nOur words.\n\n# berth\nA rack slot\n\n# keel\nA base plate\n",
    "## B\n**berth** -- A rack slot\n\n## J–K\n**keel** -- A base plate\n\n## L\n",
    "## B\n### berth\nA rack slot\n## K\n### keel\nA base plate\n",
    "**berth**\n\nA rack slot\n\n**keel**\n\nA base plate\n",
    "## B\n\n**berth**\n\nA rack slot\n\n## K\n\n**keel**\n\nA base plate\n",
    "berth\n: A rack slot\nkeel\n: A base plate\n",
    "berth\n\n: A rack slot\n\nkeel\n\n: A base plate\n",
    "berth - A rack slot ^slot\n\nkeel - A base plate ^k2\n\nmast - ^m\n",
    "berth:: A rack slot\nkeel:: A base plate\n",
    "> [!info] berth\n> A rack slot\n\n> [!info]- keel\n> A base plate\n\n> [!info] How to add one\n> Copy this.\n",
    "- **berth** — A rack slot\n- **keel** — A base plate\n\n## Related\n[[Home]] · [[Yard]]\n",
    "> [!definition] berth\n> A rack slot\n\n> [!tip] Keep it short\n> One line each.\n\n- **keel** — A base plate\n",
    "- berth\n\t- A rack slot\n- keel\n\t- A base plate\n",
    "title:: Words\npublic:: true\n\n- berth\n  collapsed:: true\n\t- A rack slot\n- [[keel]]\n  id:: 64a1\n  A base plate\n",
    "- ## Lab\n\t- berth\n\t\t- A rack slot\n\t- keel\n\t\t- A base plate\n",
    "- Lab\n\t- berth\n\t\t- A rack slot\n\t- keel\n\t\t- A base plate\n",
    "- **Lab**\n  - **berth**\n    - A rack slot\n  - **keel**\n    - A base plate\n",
    "- Site\n\t- Lab\n\t\t- berth\n\t\t\t- A rack slot\n\t\t- keel\n\t\t  A base plate\n",
    "- berth #card\n\t- A rack slot\n- keel\n  definition:: A base plate\n",
    "### berth\n#lab #term\nA rack slot\n\n### keel\n![[keel.png]]\nA base plate\n",
    "- Lab\n\t- berth: A rack slot\n\t- keel: A base plate\n",
    "- ### berth\n  A rack slot\n- ### keel\n\t- A base plate\n- TODO Add more\n\t- Ask Ivo\n",
    "- | Term | Meaning |\n  |---|---|\n  | berth | A rack slot |\n  | keel | A base plate |\n",
    "### berth\n- **What it is:** A rack slot\n- **Size:** small\n\n### keel\n- **Definition:** A base plate\n",
    "## How to use this\nLook a word up.\n\n## berth\nA rack slot\n\n## keel\nA base plate\n\nIn short: flat\n",
    "## berth\n*noun*\n\nA rack slot\n\n## keel\nA base plate\n\n**Why it matters:** it holds\n",
]


@pytest.mark.parametrize("text", STYLES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_glossary_in_any_style_gives_its_terms_and_nothing_else(text, line_end):
    assert meanings(text.replace("\n", line_end)) == BOTH


@pytest.mark.parametrize(
    "opening",
    [
        "The whole list — look here when in doubt.",
        "Scope: the lab and the yard.\nDate: 2026-01-05",
        "_Refreshed on: 2026-01-05_",
        "Hot cache (most used): `CLAUDE.md`",
        "**Purpose:** to decode notes\n**Owner:** Ivo\n**Status:** draft",
        "> Our shorthand: add to it freely.",
        "> [!note] Read this first\n> It is short.",
        "Profiles: memory/people/",
    ],
)
def test_the_words_that_open_a_glossary_are_no_term(opening):
    assert meanings(f"# Glossary\n\n{opening}\n\n{TABLE}") == BOTH


def test_an_empty_glossary_has_no_terms():
    assert meanings("# Tinroof\n\nThe whole list — look here for shorthand.\n") == {}
    assert (
        meanings("# Glossary\n\nThe whole list — look here first.\n\n## Tags\nAdd some.\n\n| Tag | Use |\n|-|-|\n")
        == {}
    )


def test_shorthand_in_the_opening_is_a_term():
    assert meanings(f"# Glossary\n\nPSR: a report\n\n{TABLE}") == {"PSR": "a report"} | BOTH


@pytest.mark.parametrize(
    "row",
    [
        "| _still empty, to be grown_ | | |",
        "| nobody yet — ask around | | |",
        "| TBD | TBD | After the audit. |",
        "| \\<Term-1> | \\<definition-1> | |",
        "| _example: PSR_ | _a report_ | |",
        "| {{name}} | {{meaning}} | |",
        "| [имя] | [роль] | |",
        "| e.g. PSR | a report | |",
        "| PSR (example) | a report | |",
    ],
)
@pytest.mark.parametrize(
    "header", ["| Term | Meaning | Notes |", "| Who | Role | Notes |", "| Project | What | Notes |"]
)
def test_a_row_that_holds_a_place_is_no_entry(header, row):
    assert meanings(f"{header}\n|---|---|---|\n{row}\n", default="") == {}


@pytest.mark.parametrize("key", ["`<slot>`", "[WIP]", "Sample rate", "*ad hoc*", "Ex works"])
def test_a_term_may_look_like_a_placeholder(key):
    assert list(meanings(f"| Term | Meaning |\n|---|---|\n| {key} | ours |\n").values()) == ["ours"]


def test_among_headings_that_are_terms_any_word_is_one():
    words = ["berth", "keel", "User", "Team", "Status", "Note"]
    records = read_glossary(parse("".join(f"### {word}\nOur {word}.\n\n" for word in words)), "term")
    assert [(record.kind, record.name, record.meaning) for record in records] == [
        ("term", word, f"Our {word}.") for word in words
    ]


def test_a_term_keeps_its_meaning_above_a_list_or_a_table():
    text = "### berth\nA rack slot\n\n### keel\nA base plate\n\n### Tier\nA price band\n\n- **Gold** — dear\n- **Tin** — cheap\n"
    assert meanings(text) == BOTH | {"Tier": "A price band", "Gold": "dear", "Tin": "cheap"}


def test_a_meaning_may_be_the_first_of_some_bullets():
    assert meanings("### berth\n- A rack slot\n- Depth: 2 m\n\n### keel\n- A base plate\n") == BOTH


def test_bold_words_that_open_a_definition_are_no_term():
    assert meanings("### Sluice\n\n**Never** open: the lower gate.\n") == {"Sluice": "Never open: the lower gate."}


def test_a_heading_over_plain_entries_only_groups_them():
    text = "## Yard\nBoM - bill of materials\n\n## Office\n[[Finance]]\nPO : purchase order\nnet : after tax\n"
    assert meanings(text) == {"BoM": "bill of materials", "PO": "purchase order", "net": "after tax"}


def test_before_a_dash_a_word_that_labels_fields_is_a_term():
    text = "## Ours\n- **Source** — where rows come from\n- **berth** — a slot\n- **Note:** ask first\n"
    assert meanings(text) == {"Source": "where rows come from", "berth": "a slot"}


def test_a_retired_name_means_what_replaced_it():
    text = "## Retired\n| Old name | Use instead | Meaning |\n|---|---|---|\n| bay | berth | a rack slot |\n"
    assert meanings(text) == {"bay": "berth — a rack slot"}


def test_a_line_in_italics_under_a_term_gives_its_other_names(vault):
    vault.lay(
        {"memory/glossary/sluice.md": "# Sluice\n\n*lower gate, LG*\n\nWhat lets the water out.\n\n# Weir\nA dam.\n"}
    )
    assert [vault.match(name).meaning for name in ("sluice", "LG", "lower gate")] == ["What lets the water out."] * 3


def test_a_column_of_names_and_notes_gives_only_quoted_names(vault):
    rows = '| Tool | Used for | Internal name / notes |\n|-|-|-|\n| Quayside | tickets | "the pile", self-hosted |\n'
    assert vault.lay({"memory/context/tools.md": rows}).match("Quayside").aliases == ["the pile"]


@pytest.mark.parametrize(
    ("remark", "aliases"),
    [
        ("Vo", ["Vo"]),
        ("intern, Turku", []),
        ("Ivolo, finance", ["Ivolo"]),
        ("cousin of Lea Sorn", []),
        ("@ik, ops", ["@ik"]),
    ],
)
def test_brackets_after_a_person_hold_names_or_remarks(remark, aliases):
    [record] = read_glossary(parse(f"## People\n- Ivo ({remark}): buys parts\n"), "")
    assert list(record.aliases) == aliases


def test_instructions_and_pointers_among_people_are_no_people():
    text = "## People\n- **Ivo** — buyer\n\n**Hard limits:** never call at night\n\nProfiles: `memory/people/`\n"
    assert meanings(text, default="") == {"Ivo": "buyer"}


@pytest.mark.parametrize(
    "text",
    [
        "# Ivo — Legal\n\n**Desk ID:** L4\n**Reports to:** Lea\n**Mode:** Remote Only\n\n## What Ivo Does\n- contracts\n",
        "# Ivo Kranz\n\n- **Relationship to Lea:** Brother\n- **Lives with:** Ann Kranz\n- **Friends:** Tom Kranz\n",
        "# Ivo Kranz\n\n- **Band:** Rad Lads\n- **Van:** blue\n- **Desk:** four\n- **Lives with:** Ann Kranz\n- **Pal:** Tom Ode\n",
    ],
)
def test_a_profile_whose_fields_look_like_names_is_no_team(vault, text):
    vault.lay({"memory/people/ivo.md": text})
    assert vault.match("Ivo").name.startswith("Ivo")
    assert [vault.result(label).status for label in ("Mode", "Lives with")] == ["unknown", "unknown"]


@pytest.mark.parametrize("fields", ["**Role:**\n", "**Role:**\n**Affiliation:** Tinroof\n"])
def test_a_remark_in_a_title_is_no_role(vault, fields):
    vault.lay({"memory/people/ivo-kranz.md": f"# Ivo Kranz (visiting)\n\n{fields}"})
    assert "visiting" not in vault.match("Ivo").meaning
    assert vault.match("Ivo").details["Heading"] == "visiting"
    assert vault.run("remember", "person", "Ivo Kranz", "--role", "buyer").returncode == 0
    assert vault.text("memory/people/ivo-kranz.md").startswith("# Ivo Kranz (visiting)\n\n**Role:** buyer\n")


def test_a_job_in_a_title_stands_in_for_a_missing_role(vault):
    vault.lay({"memory/people/ivo-kranz.md": "# Ivo Kranz (analyst)\n\n**Affiliation:** Tinroof\n"})
    assert vault.match("Ivo").meaning == "analyst, Tinroof"


@pytest.mark.parametrize("text", STYLES)
def test_a_glossary_in_any_style_takes_new_terms_and_keeps_its_own(vault, text):
    vault.lay({"memory/glossary.md": text})
    added = {"PSR": "a report", "mast": "a pole", "cold list": "old leads"}
    for name, meaning in added.items():
        vault.write(remember.term, name, meaning)
    assert {name: vault.match(name).meaning for name in BOTH | added} == BOTH | added


def test_plain_lines_above_a_table_stay_terms():
    text = f"# Glossary\nCold list: old leads.\nPayment terms: net 30\n\n{TABLE}"
    assert meanings(text) == {"Cold list": "old leads.", "Payment terms": "net 30"} | BOTH


@pytest.mark.parametrize("meaning", ["TBD", "??", "Unknown — confirm", "TBC (ask Ivo)"])
def test_a_term_whose_meaning_is_still_open_is_not_defined_by_its_notes(meaning):
    rows = f"| QZ | {meaning} | seen in a memo |\n| TBC | to be confirmed | |\n| UE | unknown error | |\n"
    assert meanings(f"| Term | Meaning | Notes |\n|-|-|-|\n{rows}") == {"TBC": "to be confirmed", "UE": "unknown error"}


def test_a_table_that_tracks_things_does_not_compete_with_their_definitions(vault):
    tracker = "| Firm | Type | Status | Notes |\n|-|-|-|-|\n| berth | buyer | warm | call in May |\n"
    vault.lay({"memory/glossary.md": f"{TABLE}\n## Leads\n{tracker}"})
    assert [source.text for source in vault.match("berth").sources] == ["A rack slot", "buyer — call in May"]


@pytest.mark.parametrize("text", ["# Ivo Kranz — CTO (Turku)\n", "# Ivo Kranz (Turku)\n\n**Company:** Turku\n"])
def test_a_workplace_in_a_title_is_no_other_name(vault, text):
    assert vault.lay({"memory/people/ivo.md": text}).match("Ivo").aliases == []


def test_an_outline_of_any_depth_is_read_as_far_as_terms_can_be():
    stairs = "".join(f"{'  ' * depth}- step {depth}\n" for depth in range(2000))
    assert meanings(f"{stairs}- berth\n  - A rack slot\n") == {"berth": "A rack slot"}


@pytest.mark.parametrize(
    "line",
    [
        "- PSR (pier safety review)",
        "- **PSR** (pier safety review)",
        "- pier safety review (PSR)",
        "PSR- pier safety review",
        "PSR–pier safety review",
    ],
)
def test_an_acronym_needs_little_to_part_it_from_its_words(line):
    others = "- ask the yard (ASAP)\n- Ivo (CFO)\n\nUK-based firms only\n"
    assert meanings(f"# Acronyms\n\n{line}\n\n{others}") == {"PSR": "pier safety review"}


def test_a_property_of_a_bullet_may_give_another_name():
    [record] = read_glossary(parse("- berth\n  alias:: bay\n\t- A rack slot\n"), "term")
    assert (record.name, record.aliases, record.meaning) == ("berth", ["bay"], "A rack slot")
