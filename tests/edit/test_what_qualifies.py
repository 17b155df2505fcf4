"""A write neither parts a line from what qualifies it, nor puts one under what was said of others."""

import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import forget, merge, remember
from vault_memory.hotcache import pins

HOT, GLOSSARY, ANN = "CLAUDE.md", "memory/glossary.md", "People/Ann Lee.md"
HEADER = "| Term | Meaning |\n|---|---|\n"
QUALIFIED = {
    "Berlin only": "- Berlin only\n  - **AAX** — alpha\n- Paris only\n  - **BBX** — beta\n",
    "Obsolete": f"{HEADER}| **Obsolete** | |\n| AAX | alpha |\n",
    "Finance": f"{HEADER}| BBX | beta |\n| **Finance** | |\n| AAX | alpha |\n",
    "Don't say": "| Don't say | Say |\n|---|---|\n| AAX | alpha |\n",
    "are secret": "- **AAX** — alpha\n- **BBX** — beta\n\nAll of the above are secret.\n",
    "EU only": f"<details><summary>EU only</summary>\n\n{HEADER}| AAX | alpha |\n\n</details>\n",
    "are deprecated": "All of the following terms were ours once, and are deprecated now.\n\n- **AAX** — alpha\n",
    "Never share": f"{HEADER}| AAX | alpha |\n\nNever share these with clients.\n",
}


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}", GLOSSARY: f"{HEADER}| ZZT | zeta |\n"})


@pytest.mark.parametrize("words", QUALIFIED)
def test_a_demoted_row_takes_along_what_qualified_it(vault, words):
    vault.lay({HOT: f"## Terms\n{QUALIFIED[words]}"}).write(pins.pin, "AAX", deep=True)
    assert "AAX" not in vault.text(HOT)
    assert words in next(line for line in vault.text(GLOSSARY).splitlines() if "AAX" in line)


@pytest.mark.parametrize("words", QUALIFIED)
def test_a_promoted_row_comes_under_nothing_that_is_said_of_others(vault, words):
    vault.lay({HOT: f"## Terms\n{QUALIFIED[words]}"}).write(pins.pin, "ZZT")
    assert vault.match("ZZT").tier == "hot" and QUALIFIED[words] in vault.text(HOT)
    vault.write(pins.pin, "ZZT", deep=True)
    assert vault.text(GLOSSARY) == f"{HEADER}| ZZT | zeta |\n"


@pytest.mark.parametrize(("sign", "remark"), [("*", "\\*"), ("*", "*"), ("†", "†"), (" †", "†"), ("**", "**")])
def test_a_starred_row_takes_its_remark_along(vault, sign, remark):
    vault.lay({HOT: f"## Terms\n{HEADER}| AAX | alpha{sign} |\n| BBX | *beta* |\n\n{remark} until March\n"})
    for name in ("AAX", "BBX"):
        vault.write(pins.pin, name, deep=True)
    assert [line[2:5] for line in vault.text(GLOSSARY).splitlines() if "until March" in line] == ["AAX"]


def test_a_row_that_runs_on_in_the_next_stays(vault):
    before = vault.lay({HOT: f"## Terms\n{HEADER}| BBX | beta |\n| AAX | alpha |\n| | and more |\n"}).snapshot()
    for edit, options in ((pins.pin, {"deep": True}), (forget.forget, {})):
        with pytest.raises(VaultError, match="may say more of it"):
            vault.write(edit, "AAX", **options)
    assert vault.snapshot() == before


@pytest.mark.parametrize("first", ["Site", "Team", "Region"])
def test_a_column_that_only_places_a_term_is_not_its_name(vault, first):
    vault.lay({HOT: f"## Terms\n| {first} | Term | Meaning |\n|---|---|---|\n| Berlin | AAX | alpha |\n"})
    vault.write(pins.pin, "ZZT")
    vault.write(pins.pin, "AAX", deep=True)
    assert "| — | ZZT | zeta |" in vault.text(HOT) and f"| AAX | alpha ({first}: Berlin) |" in vault.text(GLOSSARY)


@pytest.mark.parametrize("label", ["**Reports to:**", "Reports to:", "Team:", "Sponsor:", "Emergency contact:"])
def test_replacing_leaves_the_fields_under_anothers_label(vault, label):
    theirs = f"{label}\n- Name: Tom\n- Role: CEO\n- Email: tom@x.example\n"
    vault.lay({ANN: f"# Ann Lee\n\n{theirs}"})
    vault.write(remember.person, "Ann Lee", role="welder", contact="ann@x.example", replace=True)
    assert theirs in vault.text(ANN) and vault.match("Ann Lee").meaning == "welder"


@pytest.mark.parametrize("old", [" intern", ""])
def test_what_stood_under_a_replaced_value_goes_with_it_to_the_notes(vault, old):
    vault.lay({ANN: f"# Ann Lee\n\n- Role:{old}\n  - unpaid\n    - for now\n- Company: Tern\n"})
    vault.write(remember.person, "Ann Lee", role="director", replace=True)
    notes = f"## Notes\n- Was listed as:{old}\n  - unpaid\n    - for now\n"
    assert vault.text(ANN) == f"# Ann Lee\n\n- Role: director\n- Company: Tern\n\n{notes}"
    assert vault.match("Ann Lee").meaning == "director, Tern"


def test_a_replaced_list_of_roles_is_kept_as_a_note(vault):
    vault.lay({ANN: "---\nrole: [CFO, fire warden]\n---\n"}).write(remember.person, "Ann Lee", role="CEO", replace=True)
    assert "- Was listed as: CFO, fire warden" in vault.text(ANN) and vault.match("Ann Lee").meaning == "CEO"


@pytest.mark.parametrize("marker", ["> ", "- ", "1. "])
def test_a_meaning_that_is_quoted_or_listed_under_its_heading_is_replaced(vault, marker):
    text = f"## Terms\n\n### BOM\n{marker}bill of materials\n\n### PO\n{marker}purchase order\n"
    vault.lay({GLOSSARY: text}).write(remember.term, "BOM", "byte order mark", replace=True)
    assert vault.text(GLOSSARY) == text.replace("bill of materials", "byte order mark")


def test_a_struck_out_meaning_is_not_there_already(vault):
    with pytest.raises(Conflict, match="struck out"):
        vault.lay({GLOSSARY: "- **OLD** — ~~old way~~\n"}).write(remember.term, "OLD", "old way")


@pytest.mark.parametrize("other", ["assistant project manager", "no project manager needed", "project manager's desk"])
def test_a_meaning_that_holds_anothers_words_is_a_second_entry(vault, other):
    vault.lay({GLOSSARY: f"{HEADER}| PM | project manager |\n| PM | {other} |\n"})
    assert vault.result("PM").status == "ambiguous"
    vault.write(forget.forget, "PM (project manager)")
    assert vault.text(GLOSSARY) == f"{HEADER}| PM | {other} |\n"


@pytest.mark.parametrize("other", ["The project manager.", "project manager (Berlin)", "Project-manager; weekly"])
def test_a_meaning_with_a_remark_is_the_same_entry(vault, other):
    assert vault.lay({GLOSSARY: f"{HEADER}| PM | project manager |\n| PM | {other} |\n"}).match("PM")


def test_a_symbol_in_other_capitals_is_another_term(vault):
    vault.lay({GLOSSARY: f"{HEADER}| mW | milliwatt |\n"})
    with pytest.raises(Conflict, match="only mW"):
        vault.write(remember.term, "MW", "megawatt", replace=True)
    vault.write(remember.term, "MW", "megawatt")
    assert [vault.match(name).meaning for name in ("mW", "MW")] == ["milliwatt", "megawatt"]


def test_a_preference_for_some_occasions_is_not_the_general_one(vault):
    vault.lay({HOT: "## Preferences\n- tabs\n\n### When reviewing\n- be strict\n"})
    vault.write(remember.preference, "be strict")
    assert vault.text(HOT) == "## Preferences\n- tabs\n- be strict\n\n### When reviewing\n- be strict\n"


def test_a_short_link_that_moves_still_leads_to_the_file_beside_it(vault):
    notes = {f"Projects/{name}/{file}": "x\n" for name in ("Osprey", "Kestrel") for file in ("Plan.md", "map.png")}
    notes["Projects/Osprey/Osprey.md"] = "See [[Plan#Cost|the plan]], ![[map.png]] and [[Ann Lee]].\n"
    vault.lay(notes | {"Projects/Kestrel/Kestrel.md": "Radar.\n"}).write(merge.merge, "Osprey", "Kestrel")
    moved = "See [[Projects/Osprey/Plan#Cost|the plan]], ![[Projects/Osprey/map.png]] and [[Ann Lee]]."
    assert moved in vault.text("Projects/Kestrel/Kestrel.md")


@pytest.mark.parametrize(("alias", "why"), [("Nan", "while links in your notes show it"), ("Ann", "part of the name")])
def test_dropping_an_alias_says_if_the_name_still_leads_there(vault, alias, why):
    vault.lay({ANN: f"---\naliases: [{alias}]\n---\n", "Day.md": "Met [[Ann Lee|Nan]].\n"})
    assert why in vault.write(forget.forget, "Ann Lee", alias).summary
    assert vault.match(alias).name == "Ann Lee"


def test_a_new_person_is_neither_former_staff_nor_a_customer(vault):
    notes = {f"People/Former staff/{name}.md": "---\ntags: [person/customer]\n---\n" for name in ("Bo Ek", "Cy Ro")}
    vault.lay(notes).write(remember.person, "Ivo Kranz", role="buyer")
    assert "person" in vault.text("People/Ivo Kranz.md") and "customer" not in vault.text("People/Ivo Kranz.md")


@pytest.mark.parametrize("value", [' "[[Bo Ek]] (dotted line)"', '\n  - "[[Bo Ek]]" # school'])
def test_a_linked_property_with_other_words_is_not_left_in_scraps(vault, value):
    before = vault.lay({ANN: f"---\nmanager:{value}\n---\n"}).snapshot()
    assert "stands with other words" in vault.run("forget", "Ann Lee", "manager", "Bo Ek").stderr
    assert vault.snapshot() == before


def test_review_names_a_ticked_line_that_it_cannot_read(vault):
    vault.lay({"memory/inbox.md": "# Inbox\n\n- [x] **QZR** (term, only in Berlin) — quiet zone review\n"})
    assert "memory/inbox.md:3 does not read" in vault.run("review").stderr


def test_a_project_with_a_task_file_of_its_name_gets_one_profile(vault):
    vault.lay({"projects.md": "- **Tern** (`tasks/tern.md`) — sonar\n", "Projects/Heron.md": "Radar.\n"})
    first, second = (vault.write(remember.project, "Tern", note=note).files for note in ("began", "ended"))
    assert second == ["memory/projects/tern.md"] and second[0] in first


@pytest.mark.parametrize("value", [" [[Acme]]", "\n  - [[Acme]]\n  - [[Beta]]", " [[[Acme]], [[Beta]]]"])
@pytest.mark.parametrize("key", ["Company", "company"])
def test_an_unquoted_link_is_a_value_like_any_other(vault, key, value):
    vault.lay({ANN: f"---\n{key}:{value}\n---\nText\n"})
    with pytest.raises(Conflict, match="is already “Acme"):
        vault.write(remember.person, "Ann Lee", affiliation="Gamma")
    assert "Acme" in vault.write(remember.person, "Ann Lee", affiliation="Gamma", replace=True).summary
    assert vault.match("Ann Lee").meaning == "Gamma" and ("Beta" in vault.text(ANN)) == ("Beta" in value)


def test_a_replaced_cell_is_kept_in_the_profile(vault):
    hot = "## People\n| Who | Role | Email |\n|--|--|--|\n| Ann Lee | buyer | a@x.example, b@x.example (urgent) |\n"
    vault.lay({HOT: hot, ANN: "**Email:** a@x.example\n"})
    vault.write(remember.person, "Ann Lee", contact="z@x.example", replace=True)
    assert "b@x.example (urgent)" in vault.text(ANN)
    vault.lay({HOT: "## Projects\n| Name | What | Status |\n|--|--|--|\n| Heron | dock | blocked; permit 4471 |\n"})
    vault.write(remember.project, "Heron", status="paused", replace=True)
    assert "permit 4471" in vault.text("memory/projects/heron.md")


@pytest.mark.parametrize(
    "aside",
    [
        "<details><summary>Old, ignore</summary>\n\n- use tabs\n\n</details>\n",
        "<details>\n<summary>Old</summary>\n\nOnce we said this.\n\n- use tabs\n</details>\n",
        "> [!danger] Never\n> - use tabs\n",
        "Bo said:\n\n> use tabs\n",
        "Bo said:\n\nuse tabs\n",
    ],
)
def test_words_in_a_fold_or_quotation_are_not_there_already(vault, aside):
    vault.lay({HOT: f"## Preferences\n{aside}", ANN: f"## Notes\n{aside}"})
    for written in (True, False):
        assert vault.write(remember.preference, "use tabs").applied == written
        assert vault.write(remember.person, "Ann Lee", note="use tabs").applied == written
    assert aside in vault.text(HOT) and aside in vault.text(ANN)


def test_a_new_term_stays_out_of_a_fold(vault):
    fold = f"<details><summary>EU only</summary>\n\n{HEADER}| AAX | alpha |\n\n</details>\n"
    vault.lay({GLOSSARY: f"# Glossary\n\n{fold}"}).write(remember.term, "BBX", "beta")
    assert fold in vault.text(GLOSSARY) and vault.match("BBX").meaning == "beta"


@pytest.mark.parametrize(("old", "shown"), [("Disorder. Never say it.", "Disorder."), ("See https://x.example", "")])
def test_a_description_that_was_not_shown_whole_is_kept(vault, old, shown):
    vault.lay({"Concepts/Entropy.md": f"---\ndescription: {old}\n---\n"})
    assert shown in vault.write(remember.term, "Entropy", "chaos", replace=bool(shown)).summary
    assert f"Was described as: {old}" in vault.text("Concepts/Entropy.md") and vault.match("Entropy").meaning == "chaos"


def test_replacing_a_meaning_minds_the_terms_other_names(vault):
    vault.lay({GLOSSARY: "- **ARR / MRR** — annual / monthly recurring revenue\n- **PG, postgres** — database\n"})
    with pytest.raises(VaultError, match="meanings of ARR / MRR together"):
        vault.write(remember.term, "MRR", "run rate", replace=True)
    assert vault.write(remember.term, "PG", "our store", replace=True).summary.endswith("holds for postgres too")


@pytest.mark.parametrize(
    "ditto",
    ["ditto", "same as above, for EU", '"', "〃", "↑", "same", "same, but yearly", "her deputy", "the opposite"],
)
def test_a_ditto_keeps_its_row_and_the_one_above_in_place(vault, ditto):
    before = vault.lay({HOT: f"## Terms\n{HEADER}| CCX | gamma |\n| AAX | alpha |\n| BBX | {ditto} |\n"}).snapshot()
    for name in ("AAX", "BBX"):
        with pytest.raises(VaultError):
            vault.write(pins.pin, name, deep=True)
    with pytest.raises(VaultError, match="the line under AAX"):
        vault.write(forget.forget, "AAX")
    assert vault.snapshot() == before


def test_undo_leaves_no_row_that_ran_on_under_another(vault):
    vault.write(remember.term, "AAX", "alpha")
    vault.lay({GLOSSARY: f"{vault.text(GLOSSARY)}| | only in EU |\n"})
    with pytest.raises(Conflict, match="only in EU"):
        vault.memory.undo()


def test_forget_says_which_links_lead_nowhere_now(vault):
    vault.lay({GLOSSARY: "- **CAC** — cost ^abc\n- **LTV** — value\n", "Day.md": "![[glossary#^abc]]\n"})
    assert vault.write(forget.forget, "CAC").summary.endswith("a link to it in Day.md now leads nowhere")


def test_a_new_term_goes_under_its_letter(vault):
    vault.lay({GLOSSARY: "".join(f"## {letter}\n- **{letter * 3}** — x\n\n" for letter in "AMZ")})
    vault.write(remember.term, "MRR", "run rate")
    assert "- **MMM** — x\n- **MRR** — run rate\n" in vault.text(GLOSSARY)


def test_the_reply_names_each_row_that_replacing_removed(vault):
    vault.lay({GLOSSARY: f"{HEADER}| PM | afternoon |\n| PM | the manager |\n"})
    assert "afternoon" in vault.write(remember.term, "PM", "the manager", replace=True).summary
