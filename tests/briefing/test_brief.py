"""Briefs, through the library and the command."""

from datetime import date, timedelta

import pytest

from tests.conftest import Scratch
from vault_memory import Conflict, Vault
from vault_memory.briefing.brief import brief
from vault_memory.store.home import set_user_setting

TODAY = date(2026, 6, 1)
CREW = {
    "People/Wren Oda.md": '---\nrole: Rigger\nemail: wren@example.org\nboss: "[[Ivo Kranz]]"\n---\nPrefers calls.\n',
    "People/Ivo Kranz.md": "---\nrole: Skipper\n---\n",
    "People/Sam Roe.md": '---\nboss: "[[Wren Oda]]"\n---\n',
    "People/Sam Ito.md": "",
}


def briefed(vault, name="Wren", **options):
    return brief(vault.memory, name, today=TODAY, **options)


def texts(parts):
    return [part.text for part in parts]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_brief_has_facts_tasks_notes_and_mentions_each_with_its_place(vault, ending):
    files = CREW | {
        "Meetings/2026-05-28-wren-1-1.md": "- Wants to move ashore\n- [ ] Look up the pay scale 📅 2026-06-03\n",
        "Meetings/2026-05-10 yard.md": '---\nattendees: ["[[Wren Oda]]"]\n---\nThe crane is late.\n- [ ] Call the crane firm\n',
        "Todo.md": "- [ ] Ask Wren for rope [due:: 2026-05-02]\n- [x] Pay Wren ✅ 2026-01-09\n- [ ] Buy paint\n",
        "Daily/2026-05-20.md": "Standup with Wren.\n",
        "Daily/2026-05-21.md": "Standup with Wren.\n",
        "memory/notes/wren-oda/feedback.md": "- 2026-02-01 — Send agendas late ^old\n"
        "- 2026-03-01 — Send agendas early [supersedes:: [[feedback#^old]]] ^new\n",
    }
    before = vault.lay(
        {file: text.replace("\n", ending).encode("utf-8-sig") for file, text in files.items()}
    ).snapshot()
    assert vault.run("brief", "wren", "--today", TODAY).stdout.splitlines() == [
        "Wren Oda — Rigger  (person · People/Wren Oda.md:1)",
        "Facts:",
        "- Wren Oda boss Ivo Kranz  (People/Wren Oda.md:4)",
        "- Sam Roe boss Wren Oda  (People/Sam Roe.md:2)",
        "Open tasks:",
        "- Overdue: Ask Wren for rope [due:: 2026-05-02]  (Todo.md:1)",
        "- Look up the pay scale 📅 2026-06-03  (Meetings/2026-05-28-wren-1-1.md:2)",
        "Notes:",
        "- 2026-03-01 feedback: Send agendas early  (memory/notes/wren-oda/feedback.md:2 · new)",
        "Mentions, the latest first:",
        "- 2026-05-28 Wants to move ashore  (Meetings/2026-05-28-wren-1-1.md:1)",
        "- 2026-05-21 Standup with Wren.  (Daily/2026-05-21.md:1 · 2 times)",
        "- 2026-05-10 attendees: Wren Oda — The crane is late.  (Meetings/2026-05-10 yard.md:2)",
        "- 2026-01-09 Done: Pay Wren ✅ 2026-01-09  (Todo.md:2)",
        "- Prefers calls.  (People/Wren Oda.md:6)",
        "Related:",
        "- Ivo Kranz  (People/Ivo Kranz.md:1)",
        "- Sam Roe  (People/Sam Roe.md:1)",
    ]
    assert vault.snapshot() == before


def test_the_json_and_the_python_api_give_the_same_lists(vault):
    vault.lay(CREW | {"2026-05-20.md": "- [ ] Ring Wren 📅 2026-05-22\n- Wren is back\n"})
    found = vault.json("brief", "Wren")
    assert (found["entry"]["name"], found["cut"]) == ("Wren Oda", [])
    assert found["tasks"] == [
        {"text": "Ring Wren 📅 2026-05-22", "due": "2026-05-22", "file": "2026-05-20.md", "line": 1, "vault": "local",
         "overdue": True, "repeats": 0}
    ]  # fmt: skip
    assert found["mentions"] == [vars(mention) for mention in Vault(vault.path).brief("Wren").mentions]
    assert [hit.text for hit in Vault(vault.path).search("back", mode="lexical").hits] == ["Wren is back"]


@pytest.mark.parametrize(
    "text",
    [
        "- [ ] Splice for [[Wren Oda|the rigger]]",
        "* [/] Splice for [her](../People/Wren%20Oda.md)",
        "1. [ ] Splice for #wren-oda",
        "> [!todo]\n> - [ ] Splice for Wren",
        "## With Wren\n### Soon\n- [ ] Splice",
        "- [[Wren Oda]]\n\t- TODO Splice\n\t  id:: 64caf7f2",
    ],
)
def test_a_task_belongs_by_a_link_a_name_or_what_it_stands_under(vault, text):
    others = "\n\n## Others\n- [ ] Varnish\n- [-] Cancelled for Wren\n```\n- [ ] Code for Wren\n```\n%%\n- [ ] Hidden from Wren\n%%\n"
    [task] = briefed(vault.lay(CREW | {"Work/List.md": text + others, "Templates/Day.md": "- [ ] Greet Wren"})).tasks
    assert task.text.startswith("Splice")


def test_a_projects_task_file_and_folder_belong_to_it(vault):
    vault.lay(
        {
            "memory/projects/heron.md": "# Heron\n\n**Vault file:** lists/q3.md\n",
            "lists/q3.md": "- [ ] Order floats\n", "lists/q4.md": "- [ ] Order ink\n", "Heron/Ideas.md": "- [ ] Try cork\n",
        }
    )  # fmt: skip
    assert sorted(texts(briefed(vault, "Heron").tasks)) == ["Order floats", "Try cork"]


def test_a_name_that_two_people_share_belongs_to_neither(vault):
    vault.lay(
        CREW | {"2026-05-20.md": "- Sam left\n- [[Sam Ito|Sam]] came\n- Sam Roe slept\n", "2026-05-21 Sam.md": "Hm"}
    )
    assert texts(briefed(vault, "Sam Ito").mentions) == ["Sam came"]


@pytest.mark.parametrize(
    ("name", "question"),
    [("Sam", "Which Sam: "), ("Wern Oda", "By Wern Oda, do you mean Wren Oda"), ("QZR", "What's QZR?")],
)
def test_doubt_is_a_question(vault, name, question):
    done = vault.lay(CREW).run("brief", name, "--json")
    assert (done.returncode, done.stdout[: 14 + len(question)]) == (1, '{"question": "' + question)
    with pytest.raises(Conflict):
        Vault(vault.path).brief(name)


@pytest.mark.parametrize("arguments", [[" "], ["x" * 201], ["Wren", "--since", "a while ago"]])
def test_bad_input_is_refused(vault, arguments):
    assert vault.lay(CREW).run("brief", *arguments).returncode == 2


def test_since_limits_mentions_but_not_what_is_open(vault):
    vault.lay(CREW | {"2026-04-01.md": "- Wren came\n- [ ] Thank Wren\n", "2026-05-02.md": "- Wren left\n"})
    found = briefed(vault, since="2026-05")
    assert (texts(found.mentions), texts(found.tasks)) == (["Wren left"], ["Thank Wren"])


def test_any_number_of_lines_gives_one_short_brief_that_keeps_the_links(vault):
    long = "and so the day went on " * 12
    for n in range(300):
        lines = "".join(f"- {long} with Wren on item {n}.{k}\n- [ ] {long} Wren {n}.{k}\n" for k in range(3))
        vault.lay({f"Journal of a rather long name/{TODAY - timedelta(n)}.md": lines})
    vault.lay(CREW | {f"2020-01-0{n}.md": f"- Met [[Wren Oda]] {n}\n- [ ] Pay [[Wren Oda]] {n}\n" for n in (1, 2, 3)})
    vault.lay({f"People/Hand {n}.md": '---\nboss: "[[Wren Oda]]"\n---\n' for n in range(60)})
    vault.lay({"memory/notes/wren-oda/note.md": "".join(f"- 2026-01-01 — {long} {n}\n" for n in range(40))})
    printed = vault.run("brief", "Wren").stdout
    assert 3000 < len(printed) <= 4000
    assert printed.count("more left out") == 5
    assert all(f"{verb} Wren Oda {n}" in printed for verb in ("Met", "Pay") for n in (1, 2, 3))
    assert "with Wren on item 0.0" in printed


def test_edits_and_the_global_vault_are_seen_by_the_next_brief(vault, tmp_path, monkeypatch):
    monkeypatch.setattr("vault_memory.store.files.is_settled", lambda _: True)
    set_user_setting("global_vault", str(Scratch(tmp_path / "global").lay(CREW | {"2026-05-01.md": "Wren sang"}).path))
    vault = Scratch(vault.path).lay({"2026-05-02.md": "Wren came"})
    assert [(one.text, one.vault) for one in briefed(vault).mentions[:2]] == [
        ("Wren came", "local"),
        ("Wren sang", "global"),
    ]
    vault.lay({"2026-05-02.md": "Wren went away"})
    assert briefed(vault).mentions[0].text == "Wren went away"


def test_a_name_that_is_also_a_word_is_taken_for_the_person_where_it_reads_as_one(vault):
    lines = [
        "Mark left early",
        "Mark the date",
        "Mark Twain wrote it",
        "A mark on the hull",
        "Rain. Mark: no objection",
    ]
    vault.lay({"People/Mark Oda.md": "", "2026-05-20.md": "".join(f"- {line}\n" for line in lines)})
    assert texts(briefed(vault, "Mark Oda").mentions) == ["Mark left early", "Rain. Mark: no objection"]


def test_lines_with_an_everyday_word_or_a_shared_name_crowd_out_no_mention(vault):
    chatter = "".join(f"- It will rain on day {n}, says Sam\n" for n in range(500))
    vault.lay(CREW | {"People/Will Oda.md": "", "2026-05-20.md": chatter, "2026-01-01.md": "Will Oda met Sam Ito"})
    assert [texts(briefed(vault, name).mentions) for name in ("Will Oda", "Sam Ito")] == [["Will Oda met Sam Ito"]] * 2


def test_a_term_is_found_in_the_plural_and_by_its_pattern(vault):
    glossary = "- **PSR** — status report\n- **TKT-XXX** — a ticket\n"
    vault.lay({"memory/glossary.md": glossary, "2026-05-20.md": "- Two PSRs are late\n- Closed TKT-481\n"})
    assert [texts(briefed(vault, name).mentions) for name in ("PSR", "TKT-1")] == [
        ["Two PSRs are late"],
        ["Closed TKT-481"],
    ]


def test_an_outliners_code_and_headings_are_no_mentions_and_hide_none(vault):
    journal = (
        "- Build\n\t- ```sh\n\t  make Wren\n\n\t  - [ ] Wren in code\n\t  ```\n"
        "- Met [[Wren Oda]] %%my own aside%%\n- TODO Call [[Wren Oda]]\n"
    )
    page = "- ## About\n\t- Sails\n\t- Sews\n- ((64caf7f2-3f1d-4969-95f1-000000000000))\n"
    found = briefed(vault.lay({"journals/2026_05_02.md": journal, "People/Wren Oda.md": page}))
    assert (texts(found.tasks), texts(found.mentions)[0], texts(found.mentions)[-1]) == (
        ["Call Wren Oda"],
        "Met Wren Oda",
        "Sews",
    )
    assert [text for text in texts(found.mentions) if "About" in text or "make" in text] == []


def test_a_brief_says_nothing_twice(vault):
    files = {
        "People/Wren Oda.md": "---\nrole: Rigger\ncompany: Yardarm\n---\n",
        "2026-05-28 Wren 1-1.md": '---\nattendees: ["[[Wren Oda]]"]\n---\n- Wants to move ashore\n',
    }
    assert texts(briefed(vault.lay(files)).mentions) == ["attendees: Wren Oda", "Wants to move ashore"]


def test_a_logseq_page_is_the_subject_of_its_facts_by_its_own_name(vault):
    found = briefed(vault.lay(CREW | {"pages/Book___Knots.md": "author:: [[Wren Oda]]\n"}))
    assert "Book/Knots" in [fact.subject for fact in found.facts]


def test_a_first_name_is_not_found_in_a_strangers_full_name(vault):
    lines = ["A film on Rick James", "Ask James about rope", "Met Rick, James and Bo", "Will James sail"]
    vault.lay(CREW | {"People/James Oda.md": "", "Log.md": "".join(f"- {line}\n" for line in lines)})
    assert texts(briefed(vault, "James Oda").mentions) == lines[1:]


def test_pictures_and_the_marks_of_callouts_are_left_out(vault):
    profile = "Rigger.\n\n![[wren.JPG|200]]\n\n> [!note]\n> Sews\n\n> [!warning]- Away in May\n"
    assert texts(briefed(vault.lay({"People/Wren Oda.md": profile})).mentions) == ["Sews", "Away in May"]
