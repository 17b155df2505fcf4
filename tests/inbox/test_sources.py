import pytest

from tests.inbox.proposing import INBOX, proposed
from vault_memory.inbox.sources import MOST_FROM_FILES

TERMS = [("HC", "term", "head count"), ("blue run", "term", "a release; with no migration, ever")]
QUOTED = '"a release; with no migration, ever"'


@pytest.mark.parametrize(
    "text",
    [
        f"Term,Meaning\nHC,head count\nblue run,{QUOTED}\n",
        f"\ufeffTERM;DEFINITION\r\nHC;head count\r\n;\r\n\r\nblue run;{QUOTED}",
        f"Begriff\tBedeutung\rHC\thead count\rblue run\t{QUOTED}\r",
        f"sep=;\nOur terms;;\nAs of May;;\n\nNo.;Description;Acronym\n1;head count;HC\n2;{QUOTED};blue run\n",
        f"HC, head count\nblue run, {QUOTED}\n",
        "Term,Meaning\nHC,head count\nTerm,Meaning\nblue run,a release; with no migration, ever\n",
        'Term,Meaning\nHC,head count\nblue run,a release;\n,"with no migration, ever"\n',
        'Name,Description\nHC,head count\nblue run,"a release;\nwith no migration, ever"\n',
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(vault, text):
    assert proposed(vault, {"terms.csv": text}) == (TERMS, [])


def test_other_columns_become_names_and_context(vault):
    proposed(vault, {"t.tsv": "Term\tAlso known as\tMeaning\tNotes\nHC\theads\thead count\tfinance\n"})
    vault.run("review", "--accept-defined")
    assert (vault.match("heads").meaning, vault.match("HC").details) == ("head count", {"Context": "finance"})


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email,Role,Company,Nickname\nIlse Varga,ilse@example.org,Buyer,Tern,Illy\n",
        'Full name;Job title;Organisation;Goes by;Phone\n"Varga, Ilse";Buyer (ilse@example.org);Tern;Illy;+44 20 7946 0000\n',
        "Title,First Name,Last Name,Company,Job Title,Nickname,Home Street\nDr,Ilse,Varga,Tern,Buyer,Illy,14 Quay Street\n",
        "First Name,Last Name,Nickname,Organization Name,Organization Title,Notes\nIlse,Varga,Illy,Tern,Buyer,14 Quay Street\n",
    ],
)
def test_a_list_of_people_gives_roles_and_nicknames_and_no_contact_details(vault, text):
    assert proposed(vault, {"team.csv": text}) == ([("Ilse Varga", "person", "Buyer, Tern")], [])
    assert not any(detail in vault.text(INBOX) for detail in ("example.org", "7946", "Quay"))
    vault.run("review", "--accept-defined")
    assert vault.match("Illy").details | {"Role": "Buyer", "Affiliation": "Tern"} == vault.match("Illy").details


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.csv", 'Term,Meaning\nHC,"head count\nQZ,quiet zone\n', "line 2 opens a quote"),
        ("t.csv", 'Term,Meaning\nHC,"head count\nQZ,quiet zone\nDD,"due day"\n', "line 2 is not CSV"),
        ("t.csv", "Name,Role,Company\nLund, Anna,buyer,Tern\n", "line 2 has more cells than the header"),
        ("t.csv", "Term,Meaning,,Term,Meaning\nHC,heads,,QZ,quiet\n", "two tables side by side"),
        ("t.csv", 'Term,Meaning\nHC,"\nQZ,quiet zone\nDD,"\n', "line 2 has a quote that takes in the rows below"),
        ("t.csv", "Term,Meaning\nHC,Köpfe\n".encode("cp1252"), "not UTF-8"),
        ("t.xlsx", b"PK\3\4", "save it as CSV"),
        ("t.vcf", "Ilse Varga\n", "not a vCard"),
        ("t.ics", "Monday\n", "not an iCalendar"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(vault, name, text, cause):
    found, (warning,) = proposed(vault, {name: text})
    assert (found, warning.startswith(name), cause in warning) == ([], True, True)


def test_a_table_that_is_no_list_is_searched_as_text(vault):
    found, (warning,) = proposed(vault, {"tasks.csv": "Task,Due,Done\nSend the QZR,Friday,no\n"})
    assert (found, "no header names its columns" in warning) == ([("QZR", "term", None)], True)


def test_a_term_with_two_meanings_is_reported(vault):
    found, warnings = proposed(vault, {"t.csv": "Term,Meaning\nHC,head count\nhc,hot cache\nHC,Head count\n"})
    assert (found, warnings) == (TERMS[:1], ["t.csv:3: skipped: hc, as HC, has another meaning at t.csv:2"])


def test_a_markdown_glossary_is_read_as_one(vault):
    assert proposed(vault, {"../glossary.md": "- **blue run** — a quiet release\n"})[0] == [
        ("blue run", "term", "a quiet release")
    ]


def numbered_terms(count):
    return "Term,Meaning\n" + "".join(f"Q{number}Z,thing {number}\n" for number in range(count))


def test_a_file_given_outright_is_taken_whole_up_to_a_limit_that_is_told(vault):
    found, warnings = proposed(vault, {"t.csv": numbered_terms(MOST_FROM_FILES + 5)})
    assert (len(found), warnings) == (
        1000,
        ["Only the first 1,000 of 1,005 candidates are proposed. Run it again for more."],
    )
    assert [name for name, _, _ in proposed(vault, {}, "t.csv")[0]] == [f"Q{number}Z" for number in range(1000, 1005)]


def test_a_folder_gives_fifty_and_its_data_is_no_list(vault):
    files = {
        "in/t.csv": numbered_terms(60),
        "in/a.csv": "name,email\nAnna Varga,a@example.org\n",
        "in/b.csv": "QZX,low\n",
    }
    found, (warning,) = proposed(vault, files, "in")
    assert (len(found), warning.startswith("Only the first 50 of 60")) == (50, True)


def test_a_meaning_from_a_list_completes_a_name_that_waits(vault):
    proposed(vault, {"n.md": "Send the QZR\n"})
    proposed(vault, {"t.csv": "QZR,quiet zone review\n"})
    assert [(c["name"], c["meaning"]) for c in vault.json("review")["candidates"]] == [("QZR", "quiet zone review")]


@pytest.mark.parametrize("path", [".", "Notes"])
def test_what_the_vault_does_not_read_is_passed_over(vault, path):
    files = {
        ".obsidian/app.json": '{"userIgnoreFilters": ["notes/own/", "/secret/"]}',
        "Notes/Own/health.md": "The HBQ went badly.\n",
        "Notes/Own/terms.csv": "Term,Meaning\nHBR,heart burden\n",
        "Notes/top-secret.md": "The ZRF is in.\n",
        "Notes/Templates/day.md": "The TPQ.\n",
        "Notes/day.md": "%% the QZX,\n\nagain %%\n<!-- the QZY -->\nThe DSR.\n",
    }
    assert proposed(vault, files, path) == ([("DSR", "term", None)], [])
    assert "Notes/day.md:5: “The DSR.”" in vault.text(INBOX)
    assert "does not read this folder" in proposed(vault, {}, "Notes/Own")[1][0]


def test_a_glossarys_wrong_meanings_are_not_imported(vault, tmp_path_factory):
    file = tmp_path_factory.mktemp("elsewhere") / "Glossary.md"
    file.write_text(
        "- **HC** — head count\n- **HCX** — ditto\n- **HCY** — ~~heads~~\n\n## Wrong, do not use\n- **AAX** — alpha\n- **BBX** — beta\n"
    )
    found, warnings = proposed(vault, {}, str(file))
    assert [each for each in found if each[2]] == TERMS[:1]
    assert warnings[3] == "Glossary.md:7: skipped: BBX stands under “Wrong, do not use”"


def test_a_nickname_that_may_be_a_namesakes_comes_with_a_warning(vault):
    known = {"memory/people/bo-lind.md": "# Bo Lind\n**Role:** Buyer\n"}
    _, warnings = proposed(vault.lay(known), {"t.csv": "Name,Role,Nickname\nBo Lind,Surgeon,Doc\n"})
    assert warnings == ["t.csv:2: Bo Lind (Surgeon) may not be the one you know as “Buyer”"]
    assert "Bo Lind (Surgeon), also called Doc" in vault.text(INBOX)


def test_a_nickname_that_may_be_a_namesakes_is_not_accepted_with_all_the_rest(vault):
    known = {"memory/people/bo-lind.md": "# Bo Lind\n**Role:** Buyer\n"}
    proposed(vault.lay(known), {"t.csv": "Name,Role,Nickname\nBo Lind,Surgeon,Doc\nJo Fox,Clerk,Foxy\n"})
    vault.run("review", "--accept-defined")
    assert "Doc" in vault.text(INBOX) and vault.match("Foxy").name == "Jo Fox"
    vault.run("review", "--accept", "Doc")
    assert vault.match("Doc").name == "Bo Lind"


def test_a_status_that_retires_a_row_stays_with_its_meaning(vault):
    found, _ = proposed(vault, {"t.csv": "Term,Meaning,Status\nHC,head count,Active\nHCX,heads,Deprecated\n"})
    assert found == [TERMS[0], ("HCX", "term", "heads (Deprecated)")]


def test_two_people_of_one_name_in_a_list_are_not_accepted_as_one(vault):
    proposed(vault, {"t.csv": "Name,Role\nJo Park,CTO\nJo Park,Nurse\n"})
    assert "Jo Park (Nurse) may not be the one" in vault.run("review", "--accept", "Jo Park").stderr
    assert "Nurse" in vault.text(INBOX) and "Nurse" not in vault.text("memory/people/jo-park.md")


@pytest.mark.parametrize(
    ("name", "meaning"), [("Fay Nor (Tern)", "buyer, Tern"), ("Fay Nor (she/her)", "buyer (she/her)")]
)
def test_what_a_list_has_in_brackets_is_no_name_of_the_person(vault, name, meaning):
    assert proposed(vault, {"p.csv": f"Name,Role\n{name},buyer\n"})[0] == [("Fay Nor", "person", meaning)]
    vault.run("review", "--accept-defined")
    assert vault.match("Fay Nor").aliases == []


def test_a_suffix_tells_two_people_apart(vault):
    rows = "First name,Last name,Suffix,Role\nJohn,Vik,Sr.,owner\nJohn,Vik,Jr.,clerk\n"
    assert [name for name, _, _ in proposed(vault, {"p.csv": rows})[0]] == ["John Vik Sr.", "John Vik Jr."]


@pytest.mark.parametrize("name", ["Ilka Fox / Renz Moss", "Sam"])
def test_a_row_that_may_be_about_someone_else_waits(vault, name):
    vault.lay({"memory/people/sam-roe.md": "# Sam Roe\n**Also known as:** Sam\n"})
    proposed(vault, {"p.csv": f"Name,Role\n{name},plumber\n"})
    assert [candidate["name"] for candidate in vault.json("review", "--accept-defined")["candidates"]] == [name]
    assert not vault.match("Sam Roe").meaning


def test_rows_under_a_warning_keep_it(vault):
    rows = "Term,Meaning\nAA,alpha\nDeprecated,\nBB,beta\nFinance,\nCC,gamma\n"
    meanings = {name: meaning for name, _, meaning in proposed(vault, {"t.csv": rows})[0]}
    assert meanings == {"AA": "alpha", "BB": "beta (Deprecated)", "Finance": None, "CC": "gamma"}


def test_a_term_that_is_someones_nickname_is_skipped_with_a_warning(vault):
    vault.run("start"), vault.run("remember", "person", "Ann Lee", "--alias", "AL")
    warning = "t.csv:2: skipped: AL is already the person Ann Lee"
    assert proposed(vault, {"t.csv": "Term,Meaning\nAL,annual leave\n"}) == ([], [warning])


@pytest.mark.parametrize(
    ("old", "new"), [("weekly", "weekly\n  - Context: Oda sends it"), ("report”", "report (Oda sends it)”")]
)
def test_what_was_typed_among_a_candidates_own_lines_is_kept(vault, old, new):
    proposed(vault, {"t.csv": "Term,Meaning,Notes\nPSR,status report,weekly\n"})
    vault.lay({INBOX: vault.text(INBOX).replace(old, new)}).run("review", "--accept", "PSR")
    assert "weekly" in vault.text("memory/glossary.md") and "Oda sends it" in vault.text("memory/context/psr.md")


@pytest.mark.parametrize(("old", "new"), [("— buyer, Tern", "— buyer, Heron"), ("- [ ]", "## Obsolete\n- [ ]")])
def test_a_candidate_that_the_user_has_put_in_doubt_waits(vault, old, new):
    proposed(vault, {"p.csv": "Name,Role,Company\nOda Brill,buyer,Tern\n"})
    vault.lay({INBOX: vault.text(INBOX).replace(old, new)})
    assert [candidate["name"] for candidate in vault.json("review", "--accept-defined")["candidates"]] == ["Oda Brill"]


def test_a_second_table_is_not_read_by_the_first_ones_header(vault):
    found, [warning] = proposed(vault, {"p.csv": "Name,Role\nOda Brill,buyer\n\nTerm,Meaning\nPSR,status\n"})
    assert not found and "line 4 is the header of a second table" in warning


def test_two_namesakes_in_one_list_are_not_accepted_as_one(vault):
    proposed(vault, {"p.csv": "Name,Role,Company,Nickname\nAnn Lee,CFO,Tern,Annie\nAnn Lee,Nurse,Heron,Nan\n"})
    waiting = vault.lay({INBOX: vault.text(INBOX).replace("[ ]", "[x]")}).json("review")["candidates"]
    assert len(waiting) == 1 and len(vault.match("Ann Lee").aliases) == 1


def test_shorthand_under_two_headings_is_no_field_of_theirs(vault):
    text = "## Sales\n\n- **PM** — product manager\n\n## Ops\n\n- **PM** — upkeep\n"
    vault.lay({"memory/glossary.md": text})
    assert [match.meaning for match in vault.result("PM").matches] == ["product manager", "upkeep"]
    assert vault.result("Sales").status == "unknown"


def test_a_row_that_is_passed_over_is_named(vault):
    vault.lay({"memory/people/ann-lee.md": "# Ann Lee\n\n**Role:** CFO\n"})
    lists = {"p.csv": "Name,Role\nAnn Lee,Nurse\n", "t.csv": "Term,Meaning\nMW,megawatt\nmW,milliwatt\n"}
    assert sorted(proposed(vault, lists)[1]) == [
        "p.csv:2: skipped: Ann Lee (Nurse) is known as “CFO”",
        "t.csv:3: skipped: mW, as MW, has another meaning at t.csv:2",
    ]


def test_a_project_that_has_stopped_does_not_pass_for_running(vault):
    found, _ = proposed(vault, {"p.csv": "Project,Description,Status\nKiln,new oven,On hold\nLoft,new roof,Active\n"})
    assert [meaning for _, _, meaning in found] == ["new oven (On hold)", "new roof"]


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Name,Emergency contact,Relationship,Role\nAnna Fenn,Max Fenn,Husband,Welder\n", "Welder"),
        ("Name,Parent,Relationship\nAnna Fenn,Max Fenn,Father\n", None),
        ("Name,Relationship\nAnna Fenn,Sister\n", "Sister"),
        ("Name,Company,Name,Role\nAnna Fenn,Tern,Max Fenn,Welder\n", "Tern"),
    ],
)
def test_a_column_about_someone_else_gives_no_role(vault, text, role):
    assert proposed(vault, {"p.csv": text})[0] == [("Anna Fenn", "person", role)]


def test_a_meaning_that_leads_up_to_a_list_has_the_list(vault):
    text = "## Terms\n\n### Churn\nA customer is lost when:\n\n- no login for 90 days\n\n### Lead\nA new name.\n"
    (vault.path.parent / "glossary.md").write_text(text)
    found, _ = proposed(vault, {}, str(vault.path.parent / "glossary.md"))
    assert ("Churn", "term", "A customer is lost when: no login for 90 days") in found


def test_a_parents_job_is_not_the_childs(vault):
    assert proposed(vault, {"p.csv": "Name,Parent,Occupation\nAnn Lee,Tom Lee,dentist\n"})[0] == [
        ("Ann Lee", "person", None)
    ]


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("Term,Meaning\nDeprecated,\nXY,x-ray\n,\nPO,order\n", ["x-ray (Deprecated)", "order"]),
        ("Project,Description\nOsprey,antenna\nOn hold,\n\nKestrel,modem\n", ["antenna", "modem (On hold)"]),
        ("Name,Role\nFormer staff,\nAnn Lee,\nTom Orr,buyer\n", ["Former staff", "buyer (Former staff)"]),
    ],
)
def test_a_status_on_a_row_of_its_own_holds_until_a_gap(vault, text, meanings):
    assert [meaning for _, _, meaning in proposed(vault, {"t.csv": text})[0]] == meanings


def test_an_answer_that_names_another_firm_overrules_the_imported_one(vault):
    proposed(vault, {"p.csv": "Name,Role,Company\nOda Brill,buyer,Tern\n"})
    vault.run("review", "--accept", "Oda Brill", "--meaning", "pilot at Skyway")
    assert vault.match("Oda Brill").meaning == "pilot at Skyway"


def test_ditto_is_no_meaning(vault):
    assert proposed(vault, {"t.csv": "Term,Meaning\nHC,heads\nQZ,ditto\n"})[0][1] == ("QZ", "term", None)


def test_a_relation_in_an_address_book_is_not_a_role(vault):
    text = "Name,Relation 1 - Label,Relation 1 - Value,Organization 1 - Title\nEve Gray,Manager,Tom,chief\n"
    assert proposed(vault, {"a.csv": text})[0] == [("Eve Gray", "person", "chief")]


def test_a_row_without_a_term_does_not_go_on_with_a_finished_meaning(vault):
    assert proposed(vault, {"t.csv": "Term,Meaning\nHC,Heads.\n,FINANCE TERMS\n"})[0] == [("HC", "term", "Heads.")]
