from datetime import date, timedelta

import pytest

from vault_memory.errors import VaultError
from vault_memory.markdown.formats.note_lines import id_for
from vault_memory.recall.notes import remember_note
from vault_memory.recall.search import search
from vault_memory.store.home import set_user_setting

TODAY = date(2026, 6, 10)


def hits(vault, query, **options):
    return search(vault.memory, query, today=TODAY, mode="lexical", **options).hits


def files(vault, query, **options):
    return [hit.file for hit in hits(vault, query, **options)]


def test_a_hit_is_a_passage_with_its_file_line_and_date_and_nothing_is_written(vault):
    vault.lay({"2026-03-02.md": "\ufeff# Monday\r\n\r\n- Lunch\r\n- Sensors drifted\r\n- Paperwork\r\n".encode()})
    before = vault.snapshot()
    assert vault.json("search", "drifting sensor", "--mode", "lexical") == {
        "hits": [{"file": "2026-03-02.md", "line": 4, "date": "2026-03-02", "text": "Sensors drifted", "id": None,
                  "superseded_by": None, "score": 1.0, "vault": "local", "repeats": 0}],
        "mode": "lexical", "warnings": [],
    }  # fmt: skip
    assert vault.snapshot() == before


def test_shorthand_finds_what_it_stands_for_and_a_person_their_other_names(vault):
    vault.lay(
        {
            "memory/glossary.md": "| Term | Meaning |\n|---|---|\n| cal | calibration, in the bath |\n",
            "memory/people/ines-duarte.md": "# Inês Duarte\n\n**Also known as:** Nene\n",
            "a.md": "The calibration drifted.", "b.md": "Call #ines-duarte.", "c.md": "Nene is away.", "d.md": "A bath.",
        }
    )  # fmt: skip
    assert sorted(files(vault, "cal")) == ["a.md", "memory/glossary.md"]
    for name in ("nene", "Ines Duarte"):
        assert {"b.md", "c.md"} < set(files(vault, name))


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("DEC-0054 moved the C++ work to R&D.", '"DEC-0054 AND (C++ R&D*'),
        ("Not near the door", "NOT NEAR("),
        ("words: none", "words:none ^"),
        ("今天讨论了预算和招聘。", "预算"),
        ("今天讨论了Q3预算。", "预算是多少"),
        ("来週の会議は中止です", "会議"),
        ("예산을 논의했다", "예산"),
        ("ประชุมเรื่องงบประมาณ", "งบประมาณ"),
        ("बजट की बैठक", "बैठक"),
        ("Größe des CAFÉS", "grosse cafes"),
        ("We bought a lathe", "buy"),
        ("It is what it is", "what is it"),
        ("call parse_config first", "parse_config"),
        ("```\nmake deploy\n```", "deploy"),
        ("---\ntags: [budget]\n---\nText", "budget"),
    ],
)
def test_a_query_is_text_in_any_script(vault, text, query):
    vault.lay({"log.md": text, "other.md": "Lunch. 算法 บ้าน बात"})
    assert files(vault, query) == ["log.md"]


@pytest.mark.parametrize("query", ["*", '"', "()", "\udcff?"])
def test_a_query_without_words_finds_nothing(vault, query):
    assert files(vault.lay({"log.md": "Text"}), query) == []


@pytest.mark.parametrize("options", [{"query": " "}, {"query": "a" * 2001}, {"limit": 0}, {"mode": "fuzzy"}])
def test_bad_input_is_refused(vault, options):
    with pytest.raises(VaultError):
        search(vault.memory, **{"query": "a"} | options, today=TODAY)


def test_dates_in_the_question_choose_among_equals(vault):
    days = ["2025-03-05", "2026-03-05", "2026-04-29", "2026-06-09"]
    vault.lay({f"{day}.md": "Auth review." for day in days})
    questions = ["auth last year", "auth in March", "auth six weeks ago", "auth yesterday"]
    assert [hits(vault, question)[0].date for question in questions] == days


def test_a_question_with_only_a_date_gives_that_days_passages(vault):
    vault.lay({"log.md": "## 8 June 2026\n- Rain\n\n## 9 June 2026\n- Sun\n- Wind\n"})
    assert [hit.text for hit in hits(vault, "what happened yesterday?")] == ["Sun", "Wind"]


def test_a_heading_finds_the_passage_under_it(vault):
    vault.lay({"log.md": "## Lunch\nSoup.\n\n## Budget\nTen thousand.\n"})
    assert [(hit.line, hit.text) for hit in hits(vault, "budget")] == [(5, "Ten thousand.")]


def test_each_files_best_passage_comes_first_and_none_is_long(vault):
    vault.lay({"a.md": "- pump pump\n- pump pump seal\n", "b.md": "Other words. " * 500 + "A pump."})
    found = hits(vault, "pump")
    assert [hit.file for hit in found] == ["a.md", "b.md", "a.md"]
    assert found[1].text.endswith("A pump.")
    assert len(found[1].text) <= 700


def test_notes_are_filtered_by_topic_and_kind_and_say_what_supersedes_them(vault):
    vault.lay({"memory/projects/phoenix.md": "# Phoenix\n\n**Aliases:** phx\n", "log.md": "Use it."})
    vault.write(remember_note, "Use JWT", today=TODAY, topic="Phoenix", kind="decision")
    vault.write(remember_note, "Use *cookies*", today=TODAY, supersedes=id_for("Use JWT"))
    vault.write(remember_note, "Use less", today=TODAY, topic="diet", kind="idea")
    assert {hit.text: hit.superseded_by for hit in hits(vault, "use", topic="phx")} == {
        "Use *cookies*": None, "Use JWT": id_for("Use *cookies*"),
    }  # fmt: skip
    assert [hit.id for hit in hits(vault, "use", kind="Ideas")] == [id_for("Use less")]
    assert hits(vault, id_for("Use less"))[0].text == "Use less"
    found = search(vault.memory, "use", today=TODAY, mode="lexical", topic="cars")
    assert (found.hits, found.warnings) == ([], ["No note has that topic and kind. `vault-memory topics` lists them."])


def test_edits_deletions_and_a_corrupt_index_change_no_answer(vault, home):
    vault.lay({"a.md": "quince", "b.md": "quince!", ".trash/c.md": "quince", "d.md": b"quince \xff"})
    assert files(vault, "quince") == ["a.md", "b.md"]
    (vault.lay({"a.md": "medlar"}).path / "b.md").unlink()
    assert (files(vault, "quince"), files(vault, "medlar")) == ([], ["a.md"])
    for path in home.rglob("passages.sqlite*"):
        path.unlink()
        path.write_bytes(b"rubbish" * 1000)
    found = vault.json("search", "medlar", "--mode", "lexical")
    assert [hit["file"] for hit in found["hits"]] == ["a.md"]
    assert found["warnings"] == ["d.md: skipped: it is not UTF-8; save it as UTF-8"]


def test_a_server_that_has_trusted_every_notes_stamp_still_sees_the_next_edit(vault, monkeypatch):
    monkeypatch.setattr("vault_memory.store.files.is_settled", lambda _: True)
    vault.lay({"a.md": "quince"})
    assert (vault.result("cydonia").status, files(vault, "quince")) == ("unknown", ["a.md"])
    vault.lay({"a.md": "a medlar", "b.md": "---\naliases: [cydonia]\n---\nquince"})
    assert (files(vault, "quince"), files(vault, "medlar")) == (["b.md"], ["a.md"])


def test_the_global_vault_comes_after_and_is_never_crowded_out(vault, tmp_path):
    (tmp_path / "global").mkdir()
    (tmp_path / "global/g.md").write_text("quince")
    set_user_setting("global_vault", str(tmp_path / "global"))
    vault.lay({f"{n}.md": f"quince {n}" for n in range(5)})
    found = vault.json("search", "quince", "--mode", "lexical", "--limit", 3)["hits"]
    assert [hit["vault"] for hit in found] == ["local", "local", "global"]


def test_identical_lines_fold_into_the_latest_and_crowd_nothing_out(vault):
    days = [date(2025, 1, 1) + timedelta(n) for n in range(300)]
    vault.lay({f"Daily/{day}.md": "- Standup with Wren\n" for day in days})
    vault.lay({"Calls.md": "After a long talk about many other things, Wren said that she is moving to Oslo."})
    assert [(hit.file, hit.repeats) for hit in hits(vault, "Wren")] == [(f"Daily/{days[-1]}.md", 299), ("Calls.md", 0)]
    assert "and 299 more like it" in vault.run("search", "Wren", "--mode", "lexical").stdout


@pytest.mark.parametrize(
    "top", ['---\ntype: meeting\nattendees: ["[[Wren]]"]\n---', "type:: meeting\nattendees:: [[Wren]]\n"]
)
def test_who_attended_leads_to_what_was_said(vault, top):
    vault.lay({"2026-03-02 sync.md": f"{top}\n- The pilot slips\n"})
    assert [hit.text for hit in hits(vault, "Wren meeting")] == ["The pilot slips"]


def test_a_property_that_says_something_is_a_passage_of_its_own(vault):
    vault.lay({"Wren.md": "---\ncreated: 2026-01-01\ntags: [crew]\nrole: Rigger\ncity: Oslo\n---\n"})
    assert [(hit.line, hit.text) for hit in hits(vault, "rigger")] == [(4, "role: Rigger")]
    vault.lay({"Bare.md": "---\ntags: [quay]\n---\n"})
    assert [hit.text for hit in hits(vault, "quay")] == ["Bare"]


def test_a_property_that_only_repeats_the_name_is_no_passage(vault):
    vault.lay({"wren.md": "---\nname: Wren\n---\nSews the sails.\n"})
    assert [hit.text for hit in hits(vault, "wren")] == ["Sews the sails."]


def test_what_start_wrote_is_no_hit_but_what_the_user_adds_to_it_is(vault):
    vault.run("start", vault.path)
    query = "project status people glossary remember preferences shorthand context"
    assert hits(vault, query) == []
    vault.lay({"memory/projects/README.md": vault.text("memory/projects/README.md") + "\nOur projects are birds.\n"})
    assert [hit.text for hit in hits(vault, query)] == ["Our projects are birds."]


@pytest.mark.parametrize(
    ("query", "file"),
    [("C++", "cpp"), ("c#?", "sharp"), ("C", "letter"), ("header", "camel"), ("http header", "camel"),
     ("parseHTTPHeader", "camel"), ("retry_limit", "camel"), ("maxDepth", "snake"), ("notepad", "editor")],
)  # fmt: skip
def test_languages_and_the_words_inside_identifiers_are_found(vault, query, file):
    texts = {
        "cpp": "Ported to C++17.", "sharp": "Ported to C#.", "letter": "Plan C", "editor": "Use Notepad++",
        "camel": "parseHTTPHeader has a retryLimit", "snake": "Set MAX_DEPTH",
    }  # fmt: skip
    assert files(vault.lay({f"{name}.md": text for name, text in texts.items()}), query) == [f"{file}.md"]
