import time
from datetime import date
from urllib.parse import quote

import pytest

from vault_memory.interfaces.web.site import Layer
from vault_memory.recall.fact_changes import remember_fact
from vault_memory.recall.notes import all_notes, remember_note
from vault_memory.store import files

TODAY = date(2026, 6, 1)
TABLE = "| Term | Meaning |\n|---|---|\n"
PEOPLE = {
    "memory/people/ana-brik.md": "# Ana Brik\n\n**Role:** Runs the PSR\n",
    "memory/people/bo-lind.md": "# Bo Lind\n\n**Role:** Buyer\n",
    "memory/glossary.md": TABLE + "| PSR | status report |\n| cal | calibration |\n",
}


def listed(visitor, response):
    return visitor.find(response, r'<span class="name">([^<]*)</span>\s*(?:<span class="tag hot">hot</span>\s*)?<small')


def test_lists_are_paged_and_open_at_the_entry_asked_for(vault, visitor):
    names = [f"T{number:03}X" for number in range(120)]
    vault.lay({"memory/glossary.md": TABLE + "".join(f"| {name} | meaning |\n" for name in names)})
    assert listed(visitor, visitor.get("/term")) == names[:50]
    assert listed(visitor, visitor.get("/term", page="2")) == names[50:100]
    assert listed(visitor, visitor.get("/term", name="T119X")) == names[100:]
    assert listed(visitor, visitor.get("/term", page="99")) == names[100:]
    assert listed(visitor, visitor.get("/term", page="two")) == names[:50]
    assert listed(visitor, visitor.get("/term", filter=" t11")) == names[110:]


def test_an_entry_shows_sightings_facts_and_related_entries(vault, visitor):
    notes = {"2026-05-30.md": "Ana Brik did the cal.\n", "2026-05-20.md": "Ana Brik, Bo Lind, cal. Ana Brik again.\n"}
    vault.lay(PEOPLE | notes).write(remember_fact, "Bo Lind", "reports_to", "Ana Brik", today=TODAY, since="2025-03")
    view = visitor.get("/person", name="Ana Brik")
    assert visitor.find(view, r'class="bar".*?<title>(.*?)</title>') == [
        "2 mentions in the week to 2026-05-25",
        "1 mention in the week to 2026-06-01",
    ]
    assert visitor.find(view, r'<a class="chip".*?>(.*?)</a>') == ["PSR", "cal"]
    assert visitor.find(view, r"<small>since 2025-03</small>\s*(.*?) <b>Ana Brik") == ["Bo Lind reports to"]
    path = quote(f"{vault.path}/memory/people/ana-brik.md", safe="")
    assert visitor.find(view, r'href="([^"]*)">Open in Obsidian') == [f"obsidian://open?path={path}"]
    assert "reports_to::" not in visitor.get("/person", name="Bo Lind").text


def test_the_timeline_has_the_facts_that_the_command_has(vault, visitor):
    vault.lay(PEOPLE | {"memory/people/bo-lind.md": "# Bo Lind\n\n## Facts\n- mentors:: Ana\n"})
    assert [fact["subject"] for fact in vault.json("facts", "Ana Brik")["facts"]] == ["Bo Lind"]
    assert "Bo Lind mentors" in " ".join(visitor.get("/person", name="Ana Brik").text.split())


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("a <b onclick=x>b</b>", "a &lt;b onclick=x&gt;b&lt;/b&gt;"),
        ("<script>go()</script>", "&lt;script&gt;go()&lt;/script&gt;"),
        ("[a](javascript:go)", "a (javascript:go)"),
        ("[a](JaVaScRiPt&#58;go)", "a (JaVaScRiPt:go)"),
        ("[a](../forget)", '<a href="/token/follow?link=../forget&amp;in=memory/people/ana-brik.md">a</a>'),
        ("[a](//example.org/a)", "a (//example.org/a)"),
        ("a &amp; <!-- hidden -->b %%hidden%%&lt;i>", "a &amp; b &lt;i&gt;"),
        ("![plot](https://example.org/a.png)", '<span class="quiet">[image: plot]</span>'),
        ("[a](https://example.org/?a&b)", '<a href="https://example.org/?a&amp;b" rel="noreferrer">a</a>'),
        ("[[bo-lind|<i>Bo]]", '<a href="/token/follow?link=bo-lind&amp;in=memory/people/ana-brik.md">&lt;i&gt;Bo</a>'),
    ],
)
def test_markdown_in_a_profile_is_inert(vault, visitor, markdown, shown):
    vault.lay(
        {"memory/people/ana-brik.md": f"\ufeff---\r\ntags: [a]\r\n---\r\n# Ana Brik\r\n\r\n{markdown}\r\n".encode()}
    )
    assert f'dir="auto"><p>{shown}</p>' in visitor.get("/person").text


def test_search_marks_mentions_and_suggests_for_a_typo(vault, visitor):
    vault.lay(PEOPLE)
    view = visitor.get("/search", q="😀 <Ana Brik> has the QZR", mode="lexical")
    marked = '😀 &lt;<mark class="resolved">Ana Brik</mark>&gt; has the <mark class="unknown">QZR</mark>'
    assert f">{marked}</p>" in view.text
    view = visitor.get("/search", q="ana brick", mode="lexical")
    assert 'href="/token/person?name=Ana+Brik">Ana Brik — Runs the PSR' in view.text
    assert "nonsense is not a mode" in visitor.get("/search", q="cal", mode="nonsense").text


def test_a_snapshot_is_kept_until_something_that_it_shows_changes(vault, monkeypatch):
    vault.lay(PEOPLE).git("init")
    vault.commit("2026-05-01")
    today = [TODAY]
    layer = Layer(vault.memory)
    monkeypatch.setattr(files, "is_settled", lambda _: True)
    for change in (
        lambda: vault.lay({"memory/people/bo-lind.md": "# Bo Lind\n"}),
        lambda: vault.lay({"2026-05-30.md": "cal\n"}),
        lambda: vault.lay({"New/Deep/a.md": "cal\n"}),
        lambda: vault.lay({"New/.gitignore": "Deep\n"}),
        lambda: vault.lay({".obsidian/app.json": '{"userIgnoreFilters": ["New"]}'}),
        lambda: vault.lay({"CLAUDE.md": "@.claude/terms.md\n"}),
        lambda: vault.lay({".claude/terms.md": "# Terms\n"}),
        lambda: vault.lay({"memory/inbox.md": "# Inbox\n"}),
        lambda: vault.lay({".vault-memory/config.toml": "max_terms = 3\n"}),
        lambda: vault.lay({".vault-memory/usage/laptop.tsv": "2026-05-30\tterm\tcal\tseen\ta\n"}),
        lambda: vault.hook(prompt="the cal"),
        lambda: vault.commit("2026-05-31"),
        lambda: today.insert(0, date(2026, 6, 2)),
    ):
        time.sleep(0.01)
        assert (before := layer.snapshot(today[0])) is layer.snapshot(today[0])
        change()
        assert layer.snapshot(today[0]) is not before


def test_an_edit_within_one_tick_of_a_coarse_file_clock_is_noticed(vault, visitor, monkeypatch):
    stamps, tick = files.stamps, time.time_ns()
    monkeypatch.setattr(files, "stamps", lambda *where: {f: (tick, tick, s[2]) for f, s in stamps(*where).items()})
    monkeypatch.setattr(files, "is_settled", lambda _: False)
    for name in ("AAA", "BBB"):
        vault.lay({"memory/glossary.md": TABLE + f"| {name} | meaning |\n"})
        assert listed(visitor, visitor.get("/term")) == [name]


def test_notes_show_what_is_superseded_and_which_topics_connect(vault, visitor):
    vault.write(remember_note, "Use steel.", today=date(2026, 5, 1), topic="hull")
    (old,) = all_notes(str(vault.path))
    vault.write(remember_note, "Use brass, like the mast.", today=TODAY, supersedes=old.id)
    vault.write(remember_note, "Two metres.", today=TODAY, topic="mast")
    view = visitor.get("/notes", topic="hull")
    assert visitor.find(view, r">(Use .*?|superseded)<") == ["Use brass, like the mast.", "Use steel.", "superseded"]
    assert visitor.find(view, r'<a class="chip".*?>(.*?)</a>') == ["mast"]
