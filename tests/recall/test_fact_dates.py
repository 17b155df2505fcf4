"""The dates of facts that people typed: where they stand, and what ending a fact does and says."""

import pytest

from tests.recall.stating import BO, FACTS, held, state
from vault_memory import VaultError
from vault_memory.recall.forgetting import forget_fact


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}"})


@pytest.mark.parametrize(("opening", "indent"), [("- ", "  - "), ("- ", "  "), ("", "")])
def test_dates_may_have_lines_of_their_own(vault, opening, indent):
    vault.lay({BO: f"{FACTS}{opening}works_at:: Acme\n{indent}since:: 2020\n{indent}until:: 2022\n"})
    state(vault, "works_at", "Borealis", "--since", "2026", "--replace")
    state(vault, "works_at", "Acme", "--since", "2020", "--until", "2023", "--replace")
    assert f"{indent}until:: 2023\n" in vault.text(BO)
    assert held(vault, "--history") == [("Acme", "2020", "2023"), ("Borealis", "2026", None)]
    vault.run("forget", "Bo Lind", "works_at", "Acme")
    assert "202" not in vault.text(BO).replace("2026", "")


def test_a_fact_does_not_come_back_between_another_and_its_date(vault):
    vault.lay({BO: f"{FACTS}at:: Acme\nin:: Oslo\n"}).run("forget", "Bo Lind", "in")
    vault.lay({BO: f"{vault.text(BO)}until:: 2020\n"}).run("undo")
    assert vault.text(BO) == f"{FACTS}at:: Acme\nuntil:: 2020\nin:: Oslo\n"


@pytest.mark.parametrize(
    ("line", "ended"),
    [("works_at:: Acme (from:: 2020) (to:: present)", "works_at:: Acme (from:: 2020) [until:: 2024]"),
     ("works_at:: Acme #current", "works_at:: Acme #current\n  until:: 2024")],
)  # fmt: skip
def test_a_typed_fact_is_ended_where_it_stands(vault, line, ended):
    file = "memory/people/bo.md"
    vault.lay({file: f"# Bo Lind\n\n## Facts\n- {line}\n"})
    vault.run("remember", "fact", "Bo Lind", "works_at", "Acme", "--until", "2024", check=True)
    assert vault.text(file) == f"# Bo Lind\n\n## Facts\n- {ended}\n"


def test_a_property_of_a_plain_note_is_ended_there(vault):
    party = '---\nlocation: "[[Oslo]]"\n---\nA party.\n'
    vault.lay({"Events/Harbour party.md": party}).run(
        "remember", "fact", "Harbour party", "location", "Bergen", "--replace"
    )
    assert [fact["object"] for fact in vault.json("facts", "Harbour party")["facts"]] == ["Bergen"]
    assert vault.text("Events/Harbour party.md").startswith(party)


def test_a_fact_in_a_callout_is_ended(vault):
    vault.lay({BO: f"{FACTS}> [!info] Work\n> works_at:: Tern\n> since:: 2020\n"})
    vault.run("remember", "fact", "Bo Lind", "works_at", "Tern", "--until", "2025")
    [fact] = vault.json("facts", "Bo Lind", "--history")["facts"]
    assert (fact["since"], fact["until"]) == ("2020", "2025")


@pytest.mark.parametrize(
    ("dated", "command"),
    [
        (" [until:: 2090-03-03 when the lease ends]", ("remember", "fact", "Bo Lind", "owns", "car", "--replace")),
        (
            "\n  since:: 3 May 2024, by Kim",
            ("remember", "fact", "Bo Lind", "owns", "boat", "--since=2023", "--replace"),
        ),
        (" [since:: 2024-03-03 bought from Kim]", ("forget", "Bo Lind", "owns", "boat")),
    ],
)
def test_words_beside_a_date_do_not_go_with_it(vault, dated, command):
    text = f"# Bo Lind\n\n## Facts\n- [owns:: boat]{dated}\n"
    assert "other words beside its date" in vault.lay({BO: text}).run(*command).stderr
    assert vault.text(BO) == text


KYOTO = '---\nregion: "[[Japan]]"\n---\nThe old capital.\n'


@pytest.mark.parametrize(
    "earlier", [("context", "Kyoto", "Hot in July"), ("fact", "Kyoto", "seen_with", "Ann"), ("term", "Kyoto", "a city")]
)
def test_a_fact_of_a_plain_note_is_ended_though_an_entry_has_its_name(vault, earlier):
    vault.lay({"Places/Kyoto.md": KYOTO}).run("remember", *earlier)
    vault.run("remember", "fact", "Kyoto", "region", "Kansai", "--replace")
    facts = vault.json("facts", "Kyoto")["facts"]
    assert [fact["object"] for fact in facts if fact["relation"] == "region"] == ["Kansai"]


def test_what_a_plain_note_goes_on_saying_of_a_project_is_told(vault):
    vault.lay({"Places/Kyoto.md": KYOTO, "memory/projects/kyoto.md": "# Kyoto\n\n**Status:** active\n"})
    reply = vault.json("remember", "fact", "Kyoto", "region", "Kansai", "--replace")["summary"]
    assert "Places/Kyoto.md still has region Japan" in reply


@pytest.mark.parametrize(("marker", "indent"), [("", ""), ("- ", "  "), ("\t- ", "\t  ")])
def test_a_field_without_brackets_gets_its_date_on_a_line_below(vault, marker, indent):
    opening = FACTS + ("- Jobs\n" if "\t" in marker else "")
    vault.lay({BO: opening + "".join(f"{marker}works_at:: {firm}\n" for firm in ("Zarn", "Acme", "Tern"))})
    state(vault, "works_at", "Zarn", "--since", "2026-02-01", "--replace")
    dated = {"Zarn": "since", "Acme": "until", "Tern": "until"}
    lines = (f"{marker}works_at:: {firm}\n{indent}{name}:: 2026-02-01\n" for firm, name in dated.items())
    assert vault.text(BO) == opening + "".join(lines)
    assert held(vault) == [("Zarn", "2026-02-01", None)]


def test_an_end_that_is_moved_forward_is_named(vault):
    vault.lay({BO: f"{FACTS}- [works_at:: Acme] [since:: 2015] [until:: 2024-06-30]\n"})
    assert (
        "ended Acme, which was until 2024-06-30"
        in state(vault, "works_at", "Zarn", "--since", "2020", "--replace").stdout
    )


def test_a_fact_that_is_stated_twice_is_ended_twice_but_not_a_later_spell(vault):
    spells = ["[since:: 2020]", "", "[since:: 2040]"]
    vault.lay({BO: FACTS + "".join(f"- [works_at:: Acme] {dates}\n" for dates in spells)})
    state(vault, "works_at", "Acme", "--until", "2025")
    assert (held(vault), vault.text(BO).count("until:: 2025")) == ([], 2)


@pytest.mark.parametrize("words", [("Zarn", "--replace"), ("Acme", "--until", "2024")])
def test_the_reply_says_that_what_has_ended_is_still_in_the_meaning(vault, words):
    vault.lay({BO: '---\nrole: Buyer\ncompany: "[[Acme]]"\n---\n'})
    assert "prompts still get “Buyer, Acme”" in state(vault, "company", *words).stdout


@pytest.mark.parametrize("date", ["(since:: 2020, after the flood)", "[until:: when Tam is back]"])
def test_a_remark_in_a_date_field_is_not_forgotten_with_the_fact(vault, date):
    with pytest.raises(VaultError, match="other words"):
        vault.lay({BO: f"{FACTS}- [desk:: 4] {date}\n"}).write(forget_fact, "Bo Lind", "desk", "4")


@pytest.mark.parametrize(
    ("text", "relation"),
    [("---\ncompany: Acme\n---\n", "works_at"), ("company:: Acme\n", "company"), ("**Role:** Acme\n", "role")],
)
def test_the_reply_says_that_a_field_goes_on_giving_what_a_fact_replaces(vault, text, relation):
    assert "prompts still get “Acme”" in state(vault.lay({BO: text}), relation, "Zarn", "--replace").stdout
    assert "prompts" not in state(vault, "lives_in", "Oslo", "--replace").stdout
