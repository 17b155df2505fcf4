"""Entries from a vault that was not made for us."""

import pytest

OFFICE = {
    ".obsidian/app.json": "{}",
    "People/Ilse Varga.md": '---\nrole: Buyer\ncompany: "[[Tarvek]]"\n---\nOwns the cable budget.\n',
    "People/Lab/Bodil Lind.md": "- bodil@example.org\n- 3 Mill Road\n\n## Overview\nRuns the tank room. Tall.\n",
    "Projects/Heron/Heron.md": "---\nstatus: active\n---\nThe firmware rewrite.\n",
    "Projects/Heron/Flash Steps.md": "Unplug it first.\n",
    "Companies/Tarvek.md": "A cable maker in Turku.\n",
    "Reference/Glossary.md": "### FRR\nField readiness review.\n\n### DSM / dock meeting\nThe Monday call.\n",
    "Concepts/NTC.md": "# NTC — Neap Tide Check\nRuns at two.\n",
    "Templates/Person.md": "---\ntype: person\n---\n",
}


def test_an_untouched_vault_is_understood(vault):
    before = vault.lay(OFFICE).snapshot()
    results = vault.memory.decode("ask ilse and Lind about the heron FRR, the dock meeting, NTC and Tarvek").results
    assert [(m.kind, m.tier, m.name, m.meaning) for result in results for m in result.matches] == [
        ("person", "profile", "Ilse Varga", "Buyer, Tarvek"),
        ("person", "profile", "Bodil Lind", "Runs the tank room."),
        ("project", "profile", "Heron", "The firmware rewrite."),
        ("term", "glossary", "FRR", "Field readiness review."),
        ("term", "glossary", "DSM", "The Monday call."),
        ("term", "glossary", "NTC", "Neap Tide Check — Runs at two."),
        ("term", "context", "Tarvek", "A cable maker in Turku."),
    ]
    assert (vault.match("flash steps").kind, vault.result("Person").status) == ("note", "unknown")
    assert vault.snapshot() == before


@pytest.mark.parametrize(
    ("file", "text", "name", "others"),
    [
        ("IlseVarga", "", "Ilse Varga", ["IlseVarga", "Varga"]),
        ("Ilse-Varga", "", "Ilse Varga", ["Varga"]),
        ("林美玲", "", "林美玲", ["美玲"]),
        ("ilse_varga", "", "Ilse Varga", ["#ilse-varga"]),
        ("Varga, Ilse Marie", "", "Ilse Marie Varga", ["Varga, Ilse Marie", "Ilse Varga"]),
        ("Ilse V", "# Ilse Varga\n", "Ilse Varga", ["Ilse V"]),
        ("ivarga", "# Ilse Varga\n", "Ilse Varga", ["ivarga"]),
        ("Ilse", "**First name:** Ilse\n**Last name:** Varga\n", "Ilse Varga", ["Varga"]),
        ("Ilse Varga", "# Notes\n", "Ilse Varga", []),
        ("Ilse Varga", "# <font color=red>Ilse Varga</font> (Illy)\n", "Ilse Varga", ["Illy"]),
        ("Ilse Varga (1711—1776)", "# PNJ : Ilse Varga\n", "Ilse Varga", ["Ilse"]),
        ("Ilse Varga 0123456789abcdef0123456789abcdef", "", "Ilse Varga", []),
        ("Thalwen, the smith", "", "Thalwen", []),
        ("Mayor Thalwen", "", "Mayor Thalwen", ["Thalwen"]),
        ("mori", "# 森田（Aki Morita）\n", "森田", ["Aki Morita", "Mori"]),
        ("Ilse Varga", "alias:: [[Person/Illy]], #iv\n", "Ilse Varga", ["Illy", "iv"]),
        ("Ilse Varga", "---\naliases:\n- @illy\n---\n", "Ilse Varga", ["illy"]),
        ("Ilse Varga", "**Also known as:** Illy, IV\n", "Ilse Varga", ["Illy", "IV"]),
    ],
)
def test_a_person_is_found_however_the_note_is_named(vault, file, text, name, others):
    vault.lay({f"People/{file}.md": text})
    assert {vault.match(query).name for query in (name, *others)} == {name}


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("---\ntitle: Buyer at Tern\n---\n", "Buyer at Tern"),
        ("---\ntitle: Ilse Varga\nrole:\n---\n", ""),
        ("---\nrelationship: friend\nrole: Buyer\ncompany: [[Tern]]\n---\n", "Buyer, Tern"),
        ("# Ilse Varga\n\n## Role & Context\n- **Role:** Buyer\n- **Team:** Dock\n- **Focus:**\n", "Buyer, Dock"),
        ("role:: Buyer\norg:: [[Tern]]\n", "Buyer, Tern"),
        ("org:: [[Tern]]\n\n- TODO call [[Bo Rask]]\n  role:: Buyer\n", "Tern"),
        ("---\ndescription: Buys our cables.\n---\nTall and loud.\n", "Buys our cables."),
        ("# Ilse Varga\n\n> Buys cables for Dr. Lind\n> at the dock. Tall.\n", "Buys cables for Dr. Lind at the dock."),
        ("Tall and loud.\n\n> [!summary]\n> Buys our cables.\n", "Buys our cables."),
        ("- # Ilse Varga\n\t- ## About\n\t\t- Buys our [[cables]] #work\n", "Buys our cables"),
        ("ilse@example.org\n", ""),
        ("- +44 20 7946 0958\n", ""),
        ("- Storgatan 14, Umeå\n", ""),
        ("Lives in the last house on Quay Street.\n", ""),
        ("Her number is 850101-1234.\n", ""),
        ("---\nrole: call 020 7946 0958\n---\n", ""),
        ("Address: by the old mill\n", ""),
        ("![photo](ilse.png)\n[![badge](b.svg)](https://example.org)\n", ""),
        ("#person #work\n[[Tern]] [[Bo]]\n", ""),
        ("%% owes me money %%\n<!-- and lies -->\n<private>Was in prison.</private>\n", ""),
        ("- [ ] Send her the plots\n", ""),
        ("## 2026-05-04\nShe is thinking of leaving.\n", ""),
    ],
)
def test_the_meaning_is_a_role_or_prose_and_never_a_contact_detail(vault, text, meaning):
    assert vault.lay({"People/Ilse Varga.md": text}).match("Ilse").meaning == meaning


@pytest.mark.parametrize(
    ("folder", "text", "notes"),
    [
        ("Terms", "---\ndescription: a toothed wheel\n---\nFrom the gearbox.\n\nBrass.\n", "From the gearbox.; Brass."),
        ("Projects", "The new quay. It opens in May.\n", "It opens in May."),
        ("People", "---\ndescription: a neighbour\n---\nMet at the fair.\n", "Met at the fair."),
        ("Projects", "The new quay.\n", None),
        ("People", "Lives at 3 Mill Road.\n", None),
    ],
)
def test_what_the_meaning_leaves_of_the_first_paragraph_is_a_note(vault, folder, text, notes):
    assert vault.lay({f"{folder}/Sela Tarvek.md": text}).match("Sela Tarvek").details.get("Notes") == notes


@pytest.mark.parametrize("field", ["- [company:: Tarvek]", "[company:: [[Tarvek]]]", "## Work\n- [company:: Tarvek]"])
def test_a_lone_field_in_brackets_is_read_without_them(vault, field):
    match = vault.lay({"People/Ilse Varga.md": f"# Ilse Varga\n{field}\n"}).match("Ilse")
    assert (match.meaning, match.details["company"]) == ("Tarvek", "Tarvek")


def test_crlf_and_a_bom_change_nothing(vault):
    text = "---\ntype: person\nrole: Buyer\naliases: [Illy]\n---\n"
    vault.lay({"Ilse Varga.md": ("\ufeff" + text.replace("\n", "\r\n")).encode()})
    assert (vault.match("Illy").kind, vault.match("Illy").meaning) == ("person", "Buyer")


def test_broken_frontmatter_hides_no_entry_and_is_one_warning(vault):
    broken = "---\nrole: Buyer\nboss: [[Bo]], [[Cy]]\n---\n"
    vault.lay({f"People/Ilse {name}.md": broken for name in ("Varga", "Berg", "Lund", "Holt", "Roe")})
    answer = vault.memory.resolve("Ilse Varga")
    assert answer.results[0].matches[0].meaning == "Buyer"
    assert [warning.endswith("(and 4 more like it)") for warning in answer.warnings] == [True]


def test_the_text_of_a_link_is_a_name_for_as_long_as_the_link_is_there(vault):
    vault.lay({"People/Ilse Varga.md": "", "n.md": "[[Ilse Varga|Illy]] and [[Ilse Varga|his wife]] came."})
    assert (vault.match("Illy").name, vault.match("Illy").matched_by) == ("Ilse Varga", "derived")
    assert vault.result("his wife").status == "unknown"
    assert vault.lay({"n.md": "%% [[Ilse Varga|Illy]] %%"}).result("Illy").status != "resolved"


def test_namesakes_are_a_question_that_a_link_answers(vault):
    vault.lay({"A/People/Sam.md": "Our buyer.", "B/People/Sam.md": "Their lawyer."})
    assert vault.result("Sam").status == "ambiguous"
    links = vault.memory.decode("[[B/People/Sam]] and [him](A/People/Sam.md)").results
    assert [[match.meaning for match in result.matches] for result in links] == [["Their lawyer."], ["Our buyer."]]


def test_a_copy_an_archived_note_and_our_own_profile_make_no_second_person(vault):
    vault.lay({"People/Ilse Varga.md": "Our buyer.", "public/People/Ilse Varga.md": "Our buyer."})
    vault.lay({"Archive/People/Ilse Varga.md": "An intern.", "memory/people/ilse-varga.md": "# Ilse Varga\n"})
    match = vault.match("Ilse")
    assert (match.meaning, match.sources[0].file) == ("Our buyer.", "People/Ilse Varga.md")
    assert "memory/people/ilse-varga.md" in [source.file for source in match.sources]


def test_a_stub_beside_a_persons_note_is_that_person(vault):
    vault.lay({"People/Ilse V.md": "# Ilse Varga\nOur buyer.", "Work/People/Ilse Varga.md": ""})
    assert vault.match("Ilse").meaning == "Our buyer."


def test_a_project_with_a_readme_beside_its_note_is_one(vault):
    vault.lay({"Projects/Heron/README.md": "# Project: Heron (HRN)\n", "Projects/Heron/Heron.md": "The rewrite."})
    assert [source.file for source in vault.match("HRN").sources] == [
        "Projects/Heron/Heron.md",
        "Projects/Heron/README.md",
    ]


def test_the_config_names_what_no_rule_finds_and_takes_effect_at_once(vault):
    vault.lay({"Crew/Ilse Varga.md": "Our buyer.", "Words.md": "- **FRR** — a review\n- **DSM** — a call\n"})
    assert vault.result("Ilse").status != "resolved"
    vault.lay({".vault-memory/config.toml": 'people = ["crew/"]\nterms = "Words.md"\n'})
    assert (vault.match("Ilse").kind, vault.match("DSM").meaning) == ("person", "a call")


def test_a_note_title_yields_to_an_entry_of_the_global_vault(vault, tmp_path):
    vault.run("start", tmp_path / "global", "--global")
    vault.run("remember", "term", "FRR", "a review", "--vault", tmp_path / "global")
    assert (
        vault.lay({"docs/FRR.md": "Minutes of it."}).json("resolve", "FRR")["results"][0]["matches"][0]["vault"]
        == "global"
    )
