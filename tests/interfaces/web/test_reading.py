import re

import pytest

NOTE = """\
---
up: [[Home]]
---
# Title

One
two <!-- hidden -->
three

- [ ] task
  - child ^block

| A | B |
|---|---|
| cell | [[Home\\|home]] |

```
code <b>
```

%%
hidden too
%%
> [!note] Quoted
"""


def marked(visitor, view):
    (inner,) = visitor.find(view, r'<(?:(?:span|h\d|tr) id="marked"|dl[^>]*id=marked)>(.*?)</(?:span|h\d|tr|dl)>')
    return " ".join(re.sub(r"</?(?:a|td|dt|dd|strong)\b[^>]*>", " ", inner).split())


@pytest.mark.parametrize("saved", [str.encode, lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode()])
def test_any_line_can_be_marked_and_no_comment_shows(vault, visitor, saved):
    vault.lay({"a.md": saved(NOTE)})
    views = {line: visitor.get("/read", file="a.md", line=line) for line in (2, 4, 7, 11, 15, 18, 24)}
    shown = [marked(visitor, view) for view in views.values()]
    assert shown == ["up Home", "Title", "two", "child", "cell home", "code <b>", "Quoted"]
    assert not any(re.search(r"hidden( too)?\s*(<|--|&|%)|<b>", view.text) for view in views.values())


def test_only_notes_that_the_index_has_are_opened(vault, visitor, tmp_path):
    (outside := tmp_path / "outside.md").write_text("confidential")
    hidden = ["Private/a.md", ".trash/a.md", "templates/a.md", "a.txt", ".vault-memory/dismissed.txt"]
    vault.lay(dict.fromkeys(hidden, "confidential") | {".obsidian/app.json": '{"userIgnoreFilters": ["Private/"]}'})
    (vault.path / "link.md").symlink_to(outside)
    for file in (*hidden, "link.md", "../outside.md", str(outside)):
        assert visitor.get("/read", file=file).status_code == 404
        for view in (visitor.get("/follow", link=file), visitor.get("/follow", link="#x", **{"in": file})):
            assert "confidential" not in view.text


@pytest.mark.parametrize(
    ("link", "file", "line"),
    [
        ("[[plan]]", "A/Plan.md", "own"),
        ("[[B/Plan#Next steps|there]]", "B/Plan.md", "Next steps"),
        ("[x](../B/Plan.md#next-steps)", "B/Plan.md", "Next steps"),
        ("[[B/Plan#^b1]]", "B/Plan.md", "Block"),
        ("[x](R%26D%20%C3%A9.md)", "A/R&D é.md", "research"),
        ("[x][ref]\n\n[ref]: ../B/Plan.md", "B/Plan.md", "Block"),
        ("[[Boats/Tern]]", "pages/Boats___Tern.md", "tern"),
        ("[[#Here]]\n\n## Here", "A/From.md", "Here"),
    ],
)
def test_links_lead_to_their_notes(vault, visitor, link, file, line):
    vault.lay({
        "A/From.md": link, "A/Plan.md": "own", "B/Plan.md": "Block ^b1\n\n## Next steps\n", "A/R&D é.md": "research",
        "pages/Boats___Tern.md": "tern",
    })  # fmt: skip
    (url,) = visitor.find(visitor.get("/read", file="A/From.md"), r'href="/token(/follow[^"]*)"')
    view = visitor.get(url)
    assert visitor.find(view, r'<span class="place">(.*?)<') == [file]
    assert marked(visitor, view) == line if "#" in link else line in view.text


def test_a_link_without_a_note_leads_to_its_entry_or_says_so(vault, visitor):
    vault.lay({"memory/glossary.md": "- **PSR** — status report\n"})
    assert visitor.find(visitor.get("/follow", link="PSR"), r"<h1.*?>(.*?)</h1>") == ["PSR"]
    assert visitor.notice(visitor.get("/follow", link="Nowhere")).startswith("No note that is read is called Nowhere.")


def test_words_are_marked_in_their_forms_and_other_names(vault, visitor):
    vault.lay(
        {"memory/glossary.md": "- **PSR** — status report\n", "a.md": "Réports & the status report, 校准完成 amp\n"}
    )
    view = visitor.get("/read", file="a.md", q="reporting PSR 校准 amp")
    assert visitor.find(view, r'<mark class="word">(.*?)</mark>') == ["Réports", "status report", "校准", "amp"]
    assert "No word of “zebra” is in this note." in visitor.get("/read", file="a.md", q="zebra").text


def test_a_long_note_opens_on_the_page_of_its_line(vault, visitor):
    vault.lay({"a.md": "".join(f"- line {number}\n" for number in range(1, 1001))})
    view = visitor.get("/read", file="a.md", line=801)
    assert (marked(visitor, view), visitor.find(view, r"<span>(\d of \d)<")) == ("line 801", ["3 of 4"])
    assert "no longer has a line 2000" in visitor.get("/read", file="a.md", line=2000).text


def test_all_mentions_are_listed_latest_first_and_not_a_namesakes(vault, visitor):
    days = {f"2026-05-{day:02}.md": f"Saw [[ana-b]] on day {day}.\n" for day in range(1, 21)}
    vault.lay(days | {f"memory/people/ana-{letter}.md": f"# Ana Brik\n\n**Role:** {letter}\n" for letter in "ab"})
    places = r'class="place".*?>(2026.*?):1<'
    assert visitor.find(visitor.get("/person", name="Ana Brik", nth=1), places) == list(days)[:-9:-1]
    assert visitor.find(visitor.get("/person/mentions", name="Ana Brik", nth=1), places) == list(days)[::-1]
    assert visitor.find(visitor.get("/person", name="Ana Brik"), places) == []


def test_a_name_opens_its_entry_also_if_the_note_is_empty(vault, visitor):
    vault.lay({"People/Brik, Ana.md": ""})
    assert visitor.get("/go", name="Ana Brik").request.path.endswith("/person")


def test_a_property_with_keys_has_a_line_for_each(vault, visitor):
    vault.lay({"Plan.md": "---\ncrew:\n  - name: Ana\n    job: pilot\ntags: [a, b]\n---\n"})
    assert visitor.find(visitor.get("/read", file="Plan.md"), "<dd[^>]*>(.*?)</dd>") == [
        "name: Ana<br>job: pilot",
        "a, b",
    ]
