from datetime import date

import pytest

from tests.conftest import Scratch
from vault_memory.edit import remember
from vault_memory.errors import Conflict, VaultError
from vault_memory.recall.fact_changes import remember_fact
from vault_memory.recall.facts import facts

TODAY = date(2026, 6, 1)
BO = "memory/people/bodil-lind.md"
PROFILE = "# Bodil Lind\n\n**Also known as:** Bo\n"


@pytest.fixture(autouse=True)
def bo(vault):
    vault.lay({BO: PROFILE})


def state(vault, *triple, **options):
    return vault.write(remember_fact, *triple, today=TODAY, **options)


def held(vault, subject="Bo", as_of=TODAY, **options):
    return [(fact.object, fact.since, fact.until) for fact in facts(vault.memory, subject, as_of=as_of, **options)]


def test_replacing_closes_the_earlier_fact_and_keeps_it(vault):
    state(vault, "Bo", "works_at", "Acme", since="2024-01-01")
    state(vault, "bodil lind", "Works at", "Borealis", since="1 Feb 2026", replace=True)
    assert vault.text(BO) == PROFILE + (
        "\n## Facts\n- [works_at:: Acme] [since:: 2024-01-01] [until:: 2026-02-01]\n"
        "- [works_at:: Borealis] [since:: 2026-02-01]\n"
    )
    days = [date(2023, 12, 31), date(2024, 1, 1), date(2026, 1, 31), date(2026, 2, 1)]
    assert [[fact[0] for fact in held(vault, as_of=day)] for day in days] == [[], ["Acme"], ["Acme"], ["Borealis"]]
    assert len(held(vault, history=True)) == 2
    assert not state(vault, "Bo", "works_at", "Borealis", since="2026-02-01", replace=True).files
    assert vault.json("facts", "Bo", "--as-of", "June 2025")["facts"] == [
        {"subject": "Bodil Lind", "relation": "works_at", "object": "Acme", "since": "2024-01-01",
         "until": "2026-02-01", "file": BO, "line": 6, "vault": "local"}
    ]  # fmt: skip


def test_without_replace_a_relation_has_several_objects(vault):
    state(vault, "Bo", "speaks", "Danish")
    state(vault, "Bo", "speaks", "Welsh")
    assert held(vault) == [("Danish", None, None), ("Welsh", None, None)]


def test_until_ends_a_fact_which_may_begin_again(vault):
    state(vault, "Bo", "works_at", "Acme", since="2020")
    state(vault, "Bo", "works_at", "Acme", until="2022-03")
    assert held(vault) == []
    state(vault, "Bo", "works_at", "Acme")
    assert held(vault, history=True) == [("Acme", "2020", "2022-03"), ("Acme", "2026-06-01", None)]


def test_another_date_for_a_known_fact_is_a_question(vault):
    state(vault, "Bo", "works_at", "Acme", since="2020")
    with pytest.raises(Conflict, match="have it replaced"):
        state(vault, "Bo", "works_at", "Acme", since="2021")
    state(vault, "Bo", "works_at", "Acme", since="2021", replace=True)
    assert held(vault, history=True) == [("Acme", "2021", None)]


@pytest.mark.parametrize(
    ("triple", "options", "message"),
    [
        (("Bo", "works_at", "Zed"), {"since": "01/02/2026"}, "not a clear date"),
        (("Bo", "works_at", "Zed"), {"since": "2026", "until": "2025"}, "before it begins"),
        (("Bo", "works_at", "Acme"), {"until": "2019"}, "before it begins"),
        (("Bo", "works_at", "Zed"), {"since": "2019", "replace": True}, "begins after 2019"),
        (("Bo", "since", "Zed"), {}, "cannot be a relation"),
        (("Bo", "a::b]", "Zed"), {}, "cannot be a relation"),
        (("Bo", "works_at", " "), {}, "object is empty"),
        (("Lind", "works_at", "Zed"), {}, "Do you mean Bodil Lind"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(vault, triple, options, message):
    state(vault, "Bo", "works_at", "Acme", since="2020")
    before = vault.snapshot()
    with pytest.raises(VaultError, match=message):
        state(vault, *triple, **options)
    assert vault.snapshot() == before


def test_facts_are_found_from_their_object_under_any_of_its_names(vault):
    state(vault, "Acme Ltd", "led_by", "Bo")
    state(vault, "acme ltd", "based_in", "Oslo")
    assert vault.text("memory/context/acme-ltd.md") == (
        "# Acme Ltd\n\n## Facts\n- [led_by:: [[bodil-lind|Bodil Lind]]]\n- [based_in:: Oslo]\n"
    )
    for name in ("Bo", "Lind", "OSLO"):
        assert [fact.subject for fact in facts(vault.memory, name, as_of=TODAY)] == ["Acme Ltd"]


@pytest.mark.parametrize("text", ["a] [until:: 2000", "x (since:: 1999)", "[[y]] | *z*", "C:\\", "<!-- c", "预算"])
def test_an_object_stays_text(vault, text):
    state(vault, "Bo", "likes", text, since="2020")
    state(vault, "Bo", "likes", text, until="2030")
    assert held(vault) == [(text, "2020", "2030")]


def test_lines_typed_by_hand_are_read_and_closed_in_place(vault):
    lines = "## FACTS\n* Works At:: [[Acme]] (Since:: 3 March 2021) ^job\n\n**lives_in**:: Oslo\n\nProse.\n"
    vault.lay({BO: f"\ufeff{PROFILE}\n{lines}".replace("\n", "\r\n").encode()})
    state(vault, "Bo", "works_at", "Zed", replace=True)
    assert "* Works At:: [[Acme]] (Since:: 3 March 2021) [until:: 2026-06-01] ^job\r\n* [works_at" in vault.text(BO)
    assert held(vault) == [("Oslo", None, None), ("Zed", "2026-06-01", None)]


def test_a_date_that_reads_two_ways_is_reported_and_not_guessed(vault):
    vault.lay({BO: f"{PROFILE}\n## Facts\n- [works_at:: Acme] [until:: 01/02/2026]\n"})
    assert vault.json("facts") == {
        "facts": [], "warnings": [f"{BO}:6: “01/02/2026” is not a clear date; write it as YYYY-MM-DD"],
    }  # fmt: skip


def test_a_fact_that_shares_its_line_is_not_closed_with_its_neighbour(vault):
    vault.lay({BO: f"{PROFILE}\n## Facts\n- [works_at:: Acme] [lives_in:: Oslo]\n"})
    with pytest.raises(VaultError, match="shares its line"):
        state(vault, "Bo", "works_at", "Zed", replace=True)


def test_a_first_name_as_object_stays_as_typed_and_is_the_same_person(vault):
    state(vault, "Acme", "led_by", "Bodil")
    state(vault, "Acme", "led_by", "Bo", until="2030")
    assert held(vault, "Bodil Lind") == [("Bodil", None, "2030")]


def test_only_current_facts_are_among_an_entrys_details(vault):
    state(vault, "Bo", "works_at", "Acme", until="2020")
    state(vault, "Bo", "works_at", "Zed", since="2020")
    assert vault.match("Bo").details["Facts"] == "works_at Zed (since 2020)"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("~~[likes:: tea]~~", []),
        ("[chairs:: Board] [from:: 2019] [to:: 2021]", [("Board", "2019", "2021")]),
        ("[from:: Sweden] [source:: HR]", [("Sweden", None, None)]),
        ("[source:: referral] [since:: 2020]", [("referral", "2020", None)]),
        ("[team:: Wet] [since:: 2020] [until:: present]", [("Wet", "2020", None)]),
        ("lives_in:: Malmö [since:: 2020] ^abc", [("Malmö", "2020", None)]),
    ],
)
def test_facts_as_people_type_them(vault, line, expected):
    assert held(vault.lay({BO: f"{PROFILE}\n## Facts\n- {line}\n"}), history=True) == expected


def test_a_date_may_be_given_by_today(vault):
    state(vault, "Bo", "works_at", "Acme", since="last year", until="yesterday")
    assert held(vault, history=True) == [("Acme", "2025-01-01", "2026-05-31")]
    assert vault.run("facts", "Bo", "--as-of", "2024").stdout.startswith("No fact holds on 2024-01-01.")


def test_a_subject_that_is_near_a_name_is_a_question_and_one_in_the_global_vault_stays_there(vault, tmp_path):
    Scratch(tmp_path / "global").lay({"memory/people/ivo-kranz.md": "# Ivo Kranz\n"}).run("start", "--global")
    before = vault.snapshot()
    near, known = (vault.json("remember", "fact", name, "works_at", "Acme") for name in ("Bodil Lund", "Ivo Kranz"))
    assert near["question"].startswith("By Bodil Lund, do you mean Bodil Lind?")
    assert (known["vault"], vault.snapshot()) == ("global", before)


def test_facts_stated_before_a_profile_move_into_it(vault):
    state(vault, "Ivo Kranz", "works_at", "Acme", since="2024")
    assert vault.run("decode", "ask Ivo Kranz").stdout.startswith("Ivo Kranz = works_at Acme (since 2024)")
    vault.write(remember.person, "Ivo Kranz")
    state(vault, "Ivo Kranz", "works_at", "Borealis", since="2026", replace=True)
    assert held(vault, "Ivo", history=True) == [("Acme", "2024", "2026"), ("Borealis", "2026", None)]


OWN = {
    "People/Wren Oda.md": '---\nrole: Rigger\ncompany: "[[Tern Marine|Tern]]"\ntags: ["[[Crew]]"]\nphoto: "[[wren.png]]"\n---\nLikes tea.\n',
    "People/Ivo Kranz.md": "---\ncompany: [[Tern Marine]]\nknows:\n  - '[[People/Wren Oda]]'\n  - '[[Uli]]'\n---\n",
    "pages/Uli.md": "type:: person\nWorks-at:: [[Tern Marine]], [[Acme]]\n\n- Tall\n",
    "Companies/Tern Marine.md": '---\nboats: ["[[Gull]]", "[[Skua]]", "[[Auk]]"]\n---\nA yard.\n',
}  # fmt: skip


def triples(vault, name):
    return [(f["subject"], f["relation"], f["object"]) for f in vault.json("facts", name)["facts"]]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_property_that_links_is_a_fact_in_both_directions(vault, ending):
    vault.lay({file: text.replace("\n", ending).encode("utf-8-sig") for file, text in OWN.items()})
    assert triples(vault, "Wren") == [("Ivo Kranz", "knows", "Wren Oda"), ("Wren Oda", "company", "Tern Marine")]
    assert [fact for fact in triples(vault, "Tern Marine") if fact[1] != "boats"] == [
        ("Ivo Kranz", "company", "Tern Marine"), ("Uli", "works_at", "Tern Marine"), ("Wren Oda", "company", "Tern Marine"),
    ]  # fmt: skip
    assert triples(vault, "Acme") == [("Uli", "works_at", "Acme")]


def test_a_fact_goes_into_the_users_own_note_and_ends_a_property_without_touching_it(vault):
    before = vault.lay(OWN).snapshot()
    vault.run("remember", "fact", "Wren Oda", "company", "Tern Marine")
    assert vault.snapshot() == before
    vault.run("remember", "fact", "Wren Oda", "company", "Acme", "--since", "2020-02-01", "--replace")
    assert vault.text("People/Wren Oda.md") == OWN["People/Wren Oda.md"] + (
        "\n## Facts\n- [company:: [[Tern Marine]]] [until:: 2020-02-01]\n- [company:: Acme] [since:: 2020-02-01]\n"
    )
    assert ("Wren Oda", "company", "Acme") in triples(vault, "Wren")
    assert ("Wren Oda", "company", "Tern Marine") not in triples(vault, "Wren")
    vault.run("remember", "fact", "Tern Marine", "based_in", "Oslo")
    assert ("Tern Marine", "based_in", "Oslo") in triples(vault, "Tern Marine")
    assert vault.snapshot().keys() == before.keys()


@pytest.mark.parametrize(
    ("arguments", "file", "old", "new"),
    [
        (["Wren Oda", "company"], "People/Wren Oda.md", ' "[[Tern Marine|Tern]]"', ""),
        (["Ivo Kranz", "knows", "Wren"], "People/Ivo Kranz.md", "  - '[[People/Wren Oda]]'\n", ""),
        (["Uli", "works at", "Tern Marine"], "pages/Uli.md", "[[Tern Marine]], ", ""),
        (["Tern Marine", "boats", "Skua"], "Companies/Tern Marine.md", '"[[Skua]]", ', ""),
        (["Tern Marine", "boats", "Auk"], "Companies/Tern Marine.md", ', "[[Auk]]"', ""),
    ],
)
def test_forgetting_a_property_takes_out_only_its_link(vault, arguments, file, old, new):
    before = vault.lay(OWN).snapshot()
    done = vault.run("forget", *arguments)
    assert done.stdout.startswith(f"Forgot {arguments[0]} "), done.stderr
    assert vault.snapshot() == before | {file: OWN[file].replace(old, new).encode()}


def test_forgetting_a_fact_takes_every_spell_and_asks_which_object(vault):
    facts = "- [likes:: tea] [until:: 2020]\n- [likes:: rum]\n- likes:: tea (since:: 2024)\n"
    vault.lay({"memory/people/bo-lind.md": f"# Bo Lind\n\n## Facts\n{facts}"})
    asked = vault.run("forget", "Bo Lind", "likes")
    assert (asked.returncode, asked.stderr) == (1, "Which likes of Bo Lind: tea or rum? Give the object too.\n")
    assert vault.run("forget", "Bo Lind", "hates").stderr.startswith("Bo Lind has no such fact. It has: likes tea")
    assert vault.run("forget", "Lind", "likes", "tea").returncode == 1
    vault.run("forget", "Bo Lind", "likes", "tea")
    assert vault.text("memory/people/bo-lind.md") == "# Bo Lind\n\n## Facts\n- [likes:: rum]\n"


@pytest.mark.parametrize(
    "line", ["- [likes:: tea] but only green", "- [likes:: tea] [hates:: rum]", "- [likes:: tea]\n  - since her trip", "- [likes:: tea] %%ask why%%", "- likes:: tea <!-- ask why -->"]
)  # fmt: skip
def test_a_fact_that_stands_with_other_words_is_not_forgotten(vault, line):
    before = vault.lay({"memory/people/bo-lind.md": f"# Bo Lind\n\n## Facts\n{line}\n"}).snapshot()
    assert (vault.run("forget", "Bo Lind", "likes", "tea").returncode, vault.snapshot()) == (2, before)


def test_a_fact_that_would_pass_to_no_earlier_one_of_its_kind_does_not_hold_another_back(vault):
    facts = "# Ann Lee\n\n## Facts\n- [city:: Rome]\n- [company:: Zed]\n- [company:: Acme]\n- [city:: Oslo]\n"
    vault.lay({"memory/people/ann-lee.md": facts, "memory/glossary.md": ""}).run("forget", "Ann Lee", "company", "Acme")
    assert vault.text("memory/people/ann-lee.md") == facts.replace("- [company:: Acme]\n", "")
