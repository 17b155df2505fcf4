import pytest

GLOSSARY = "memory/glossary.md"


@pytest.mark.parametrize(
    "text",
    [
        "| Term | Meaning |\n|---|---|\n| berth | a rack slot |\n",
        "| Term | Meaning |\n|---|---|\n|  |  |\n| **berth** | a rack slot |",
        "Word | Sense\n--- | ---\nberth | a rack slot\n",
        "Intro right above.\n| A | B | C |\n|-|---|---|}\n| berth | a rack slot |\n",
        "| # | Name | Meaning |\n|---|---|---|\n| 1 | berth | a rack slot |\n",
        "| Category | Term | Meaning |\n|---|---|---|\n| lab | berth | a rack slot |\n",
        "| Metric | Unit | Meaning |\n|---|---|---|\n| `berth` | count | a rack slot |\n",
        "| Term | Meaning | Term | Meaning |\n|---|---|---|---|\n| keel | base plate | berth | a rack slot |\n",
        "| Term | Meaning |\n|---|---|\n| keel | base plate |\n\n| berth | a rack slot |\n",
        "| Term | Meaning |\n|---|---|\n<!-- newer -->\n| berth | a [[racks|rack]] slot |\n",
        "| Term | Meaning |\n| berth | a rack slot |\n",
        "| | |\n|---|---|\n| 🚢 berth | a rack slot |\n",
        "| Phrase | Sense |\n|---|---|\n| berth ⚓ | a rack slot |\n",
        "| Icon | Segment | Holds |\n|---|---|---|\n| ⚓ | berth | a rack slot |\n",
        "| Layer | Name | Description |\n|---|---|---|\n| lab | berth | a rack slot |\n",
        "| 中文 | 英文 | 解释 |\n|---|---|---|\n| 泊位 | berth | a rack slot |\n",
        "| Name | Date | Story |\n|---|---|---|\n| berth | 2026-01-05 | a rack slot |\n",
        "| Meaning | What we say |\n|---|---|\n| a rack slot | berth |\n",
        "| Part | Used for | Staff call it |\n|---|---|---|\n| R-7 | a rack slot | the berth |\n",
        "- **berth** ⚓ – a rack slot\n",
        "- berth … a rack slot\n",
        "- 【berth】：a rack slot\n",
        "- `berth()` — a rack slot\n",
        "> [!note]\n> | Term | Meaning |\n> |---|---|\n> | berth | a rack slot |\n",
        "- **berth** — a rack\n  slot\n",
        "* **berth** = a rack slot\n",
        "1. **Berth:** a rack slot\n",
        "- `berth`: a rack slot\n",
        "- berth: a rack slot\n",
        "- berth - a rack slot\n",
        "- **Lab**\n    - **berth** → a rack slot\n",
        "- **berth**\n  - a rack slot\n",
        "- **berth** —— a rack slot\n",
        "**keel** — base plate\n**berth** — a rack slot\n",
        "**keel** = base plate · **berth** = a rack slot\n",
        "**Berth**\nA rack slot\n",
        "berth\n: a rack slot\n",
        "### Berth\n\nA rack slot\n",
        "### Berth — a rack slot\n\nMore.\n",
        "### Berth\n- **Meaning:** a rack slot\n- **Example:** the top one\n",
        "### Berth\nA rack slot\n\n#### Sizes\nTwo.\n\n### Keel\nA plate\n",
        "- **berth** — a rack\nslot\n",
        "- **berth**\nA rack slot\n",
        "Berth\n-----\nA rack slot\n",
    ],
)
@pytest.mark.parametrize("saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_every_form_of_entry_reads_the_same(vault, text, saved):
    vault.lay({GLOSSARY: saved("# Glossary\n\n" + text)})
    assert vault.match("berth").meaning.lower() == "a rack slot"
    assert vault.result("Glossary").status == "unknown"


@pytest.mark.parametrize(
    ("key", "names", "not_names"),
    [
        ("**DB** / warehouse", ["db", "warehouse"], []),
        ("S1/S2/S3", ["S2", "S1/S2/S3"], []),
        ("Tide table (TT)", ["tide table", "tt"], []),
        ("80/20", ["80/20"], ["20"]),
        ("A/B", ["A/B"], ["B"]),
        ("sea**lux**", ["sealux"], ["lux"]),
        ('"call it"', ["call it"], ["call"]),
        ("BUG-XXX", ["BUG-72"], ["BUG"]),
        ("INC####", ["INC0042"], []),
        ("H&S", ["H&S"], ["H"]),
        ("§4b", ["§4b"], ["§4a"]),
        ("C++", ["C++"], ["C"]),
        ("**Hull（船体）**", ["hull", "船体"], []),
        ("ＲＯＶ", ["rov"], []),
        ("Søgræs", ["sogræs"], []),
        ("cœur", ["coeur"], []),
        ('GA (not "beta")', ["GA"], ["beta"]),
        ("buoy(s)", ["buoy", "buoys"], []),
        ("REQ-nnn", ["REQ-042"], ["REQ"]),
        ("SAT or FAT2", ["SAT", "FAT2"], []),
        ("make or buy", ["make or buy"], ["buy"]),
        ("**RC1 → RC2 → GM**", ["RC2"], []),
        ("~~Blue Form~~ → Dive Card", ["dive card"], ["blue form"]),
        ("séchoir (dit « le four »)", ["le four"], []),
        ("il Molo", ["molo"], []),
    ],
)
def test_the_names_in_a_key(vault, key, names, not_names):
    vault.lay({GLOSSARY: f"| Term | Meaning |\n|---|---|\n| {key} | the thing |\n"})
    assert [vault.match(name).meaning for name in names] == ["the thing"] * len(names)
    assert [name for name in not_names if vault.result(name).status == "resolved"] == []


def test_parallel_names_and_meanings_pair_up(vault):
    vault.lay({GLOSSARY: "| Term | Meaning |\n|---|---|\n| TX / RX | transmit / receive |\n"})
    assert [vault.match(name).meaning for name in ("TX", "RX")] == ["transmit", "receive"]


def test_a_slash_within_one_meaning_pairs_nothing(vault):
    assert (
        vault.lay({GLOSSARY: "- **WAU/MAU** — active users, weekly / monthly\n"})
        .match("MAU")
        .meaning.startswith("active")
    )


def test_a_term_may_look_like_a_flag(vault):
    results = vault.lay({GLOSSARY: "- `--fast` — no intro\n- `-U` — update\n"}).json("resolve", "--fast", "-U")[
        "results"
    ]
    assert [result["matches"][0]["meaning"] for result in results] == ["no intro", "update"]


def test_a_parenthesis_qualifies_a_key_that_repeats(vault):
    vault.lay({GLOSSARY: "- **Pro** (UK) — 9 pounds\n- **Pro** (CH) — 12 francs\n"})
    assert [vault.result(name).status for name in ("Pro", "UK")] == ["ambiguous", "unknown"]
    assert vault.match("Pro (CH)").meaning == "12 francs"


def test_in_a_group_of_terms_a_key_may_be_a_word_that_labels_fields(vault):
    vault.lay({GLOSSARY: "## Ours\n- **Owner** — who pays\n- **berth** — a rack slot\n"})
    assert vault.match("Owner").meaning == "who pays"


def test_a_wrapped_bullet_and_a_question_may_be_a_meaning(vault):
    vault.lay({GLOSSARY: "- DSR: the report that goes to\nLea and Ivo.\n- WDYT: what do you think?\n"})
    assert [vault.match(name).meaning for name in ("DSR", "WDYT")] == [
        "the report that goes to Lea and Ivo.",
        "what do you think?",
    ]


def test_statuses_may_themselves_be_the_terms(vault):
    assert (
        "started"
        in vault.lay({GLOSSARY: "| Status | Name | Meaning |\n|-|-|-|\n| WIP | Underway | started |\n"})
        .match("WIP")
        .meaning
    )


def test_what_people_say_is_no_list_of_people(vault):
    assert vault.lay({GLOSSARY: "## Things people say\n- **berth** — a rack slot\n"}).match("berth").kind == "term"


def test_a_who_column_may_describe_people_instead_of_naming_them(vault):
    vault.lay({"CLAUDE.md": "| Handle | Who | Trust |\n|---|---|---|\n| gullwing | my cousin | low |\n"})
    assert (vault.match("gullwing").meaning, vault.match("gullwing").details) == ("my cousin", {"Trust": "low"})


def test_other_cells_are_details_even_past_the_header(vault):
    vault.lay({GLOSSARY: "| Term | Meaning | Notes |\n|---|---|---|\n| berth | in \\| out | a note | spilled |\n"})
    match = vault.match("berth")
    assert (match.meaning, match.details) == ("in | out", {"Notes": "a note", "Column 4": "spilled"})
    assert [vars(source) for source in match.sources] == [{"file": GLOSSARY, "line": 3, "text": "in | out"}]


def test_a_status_or_a_plain_remark_does_not_compete_with_a_definition(vault):
    text = "| Term | Meaning |\n|---|---|\n| M2 | second milestone |\n\n- M2: late\n\n| Item | Status |\n|---|---|\n| M2 | red |\n"
    vault.lay({GLOSSARY: text})
    assert [source.text for source in vault.match("M2").sources] == ["second milestone", "late", "red"]


@pytest.mark.parametrize(
    "text",
    [
        "## Commands\n| Command | Does |\n|---|---|\n| berth | starts it |\n",
        "## Licence terms\n| Plan | Days |\n|---|---|\n| berth | 30 |\n",
        "## Project structure\n- **berth** — the source folder\n",
        "## Projects\n### Kestrel\n| Path | Holds |\n|---|---|\n| berth | source |\n",
        "## Preferences\n- **berth** — always\n",
        "## Terms\n```\n- **berth** — in code\n```\n",
        "## Terms\n- Example:\n\n    ```\n    - **berth** — in code\n    ```\n",
        "## Terms\n<!--\n- **berth** — commented out\n-->\n",
        "## Terms\n%% - **berth** — a private thought %%\n",
        "---\nberth: frontmatter\n---\n## Terms\n",
    ],
)
def test_what_is_not_memory_in_claude_md(vault, text):
    vault.lay({"CLAUDE.md": text})
    assert vault.result("berth").status == "unknown"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("## Stack\n| Term | Meaning |\n|---|---|\n| Ivo | it |\n", "term"),
        ("## 📖 Key terms (top 30)\n- **Ivo** — it\n", "term"),
        ("## Memory\n**People**\n- Ivo — it\n", "person"),
        ("## 2. Personnes\n### Bureau\n| Qui | Rôle |\n|---|---|\n| Ivo | it |\n", "person"),
        ("## Who to ask\n| Area | Person |\n|---|---|\n| it | Ivo |\n", "person"),
        ("## 三、当前项目\n- **Ivo**：it\n", "project"),
        ("## Active projects\n### Ivo\nit\n", "project"),
        ("## Now\n| Status | Project | Gist |\n|---|---|---|\n| 🟢 | Ivo | it |\n", "project"),
        ("## Projects\n| Nickname | Matter |\n|---|---|\n| Ivo | it |\n", "project"),
        ("## The usual suspects\n- **Ivo** — it\n\n→ Profiles: memory/people/\n", "person"),
    ],
)
def test_memory_in_claude_md_needs_a_heading_or_a_header(vault, text, kind):
    match = vault.lay({"CLAUDE.md": text}).match("Ivo")
    assert (match.kind, match.meaning, match.tier) == (kind, "it", "hot")


def test_placeholders_are_no_entries_but_tbd_can_be_defined(vault):
    vault.lay({GLOSSARY: "| Term | Meaning |\n|---|---|\n| _(none yet)_ | |\n| TBC | TBC |\n| TBD | to be decided |\n"})
    assert [vault.result(name).status == "resolved" for name in ("none yet", "TBC", "TBD")] == [False, False, True]
