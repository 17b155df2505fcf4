"""What a note is, by the first rule that applies."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vault_memory.markdown.read.opening import read_opening
from vault_memory.markdown.read.own_notes import read_own_note
from vault_memory.markdown.read.roles import Layout, role_of
from vault_memory.store.settings import matcher_of


def role(file, text="", **layout):
    return tuple(role_of(file, read_opening(text), Layout(**layout)))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("---\ntype: person\n---\n", "person"),
        ("---\r\nType: NPC\r\n---\r\n", "person"),
        ("---\ntype: [person]\n---\n", "person"),
        ("---\ntype: [[person]]\n---\n", "person"),
        ("---\ntype:npc\n---\n", "person"),
        ("---\ntags: [person/customer]\n---\n", "person"),
        ("---\ntags:\n  - type/person\n---\n", "person"),
        ("---\nTags: #People\n---\n", "person"),
        ('---\ncategories:\n  - "[[People]]"\ntype:\n  - "[[Authors]]"\n---\n', "person"),
        ("---\ntype: person\nboss: [[Bo]], [[Cy]]\nnote: a: b\n---\n", "person"),
        ("type:: [[person]]\n\n- Keeps the servers.\n", "person"),
        ("alias:: Illy\ntags:: #founder, #Person\n", "person"),
        ("tags:: [[People MOC]]\n", "person"),
        ("#npc \nA smith.\n", "person"),
        ("- #[[人物]]\n", "person"),
        ("# Ilse Varga\n\n**Type:** person\n", "person"),
        ("A smith.\n\nTall.\n\n#person\n", "person"),
        ("---\ntags: [project/active]\n---\n", "project"),
        ("---\ntype: Fraktion\n---\n", "organisation"),
        ("tags:: #acronym\n", "term"),
        ("---\ndef-type: consolidated\n---\n", "glossary"),
    ],
)
def test_a_mark_in_the_note_decides_anywhere(text, kind):
    assert role("Notes/Ilse Varga.md", text) == (kind, "mark")


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("Notes/Budget.md", "---\ntags: [project/heron]\n---\n"),
        ("Notes/Budget.md", "---\ntags: [person/ilse-varga]\n---\n"),
        ("Notes/Budget.md", "Ask a #person about it.\n"),
        ("Notes/Budget.md", "```\n#person\n```\n%% #person %%\n"),
        ("Notes/How to work with people who shout.md", "#people\n"),
        ("Daily/2026-05-04.md", "---\ntags: [people, project]\n---\n"),
        ("Meetings/Heron kickoff.md", "---\ntags: [project]\n---\n"),
        ("People/Ilse Varga catch-up.md", "---\ntype: meeting\n---\n"),
        ("People/Harbour.md", "---\ntags: [MOC]\n---\n"),
        ("pages/Person.md", "type:: person\n"),
    ],
)
def test_a_note_about_people_or_a_project_is_none(file, text):
    assert role(file, text)[0] == "note"


@pytest.mark.parametrize(
    ("file", "kind"),
    [
        ("People/Ilse Varga.md", "person"),
        ("👥 People/Work/ilse-varga.md", "person"),
        ("Areas/02_people/Ilse Varga/Ilse Varga.md", "person"),
        ("People/Ilse Varga/index.md", "person"),
        ("Kampagne/Charaktere/Thalwen.md", "person"),
        ("Персонажи/Ильза.md", "person"),
        ("Notable NPCs/Thalwen.md", "person"),
        ("Family/Ilse.md", "person"),
        ("Clients/Anna Varga.md", "person"),
        ("Clients/Tarvek.md", "organisation"),
        ("Projects/Heron/People/Ilse Varga.md", "person"),
        ("01_Projects/Heron.md", "project"),
        ("Projects/Active/Heron.md", "project"),
        ("Projects/Heron/Heron.md", "project"),
        ("projects/heron/CLAUDE.md", "project"),
        ("Companies/Tarvek.md", "organisation"),
        ("concepts/tides/neap.md", "term"),
        ("Glossary/B.md", "glossary"),
        ("People/People.md", "note"),
        ("People/README.md", "note"),
        ("People/Org chart.md", "note"),
        ("People/Ilse Varga Department.md", "note"),
        ("People/Villains/Villains.md", "note"),
        ("People/Anna Varga/Gift ideas.md", "note"),
        ("People/Meetings/Ilse.md", "note"),
        ("People/2026-05-04 Ilse.md", "note"),
        ("Team/Holiday policy.md", "note"),
        ("Projects/Heron/Cutover steps.md", "note"),
        ("Projects/Projects MOC.md", "note"),
    ],
)
def test_a_folder_decides_for_all_but_its_lists_and_papers(file, kind):
    assert role(file) == (kind, "none" if kind == "note" else "folder")


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("Person - Ilse Varga.md", ("person", "prefix")),
        ("pages/Person___Ilse Varga.md", ("person", "prefix")),
        ("pages/Person%2FIlse Varga.md", ("person", "prefix")),
        ("person.ilse-varga.md", ("person", "prefix")),
        ("@Ilse Varga.md", ("person", "prefix")),
        ("Project - Heron.md", ("project", "prefix")),
        ("pages/Person___Ilse Varga___Blog.md", ("note", "none")),
        ("person.ilse-varga.blog.md", ("note", "none")),
        ("Reference/Team glossary.md", ("glossary", "name")),
        ("Glossary/README.md", ("glossary", "name")),
        ("Abkürzungen.md", ("glossary", "name")),
        ("Payment terms.md", ("note", "none")),
    ],
)
def test_a_name_decides(file, expected):
    assert role(file) == expected


def test_the_config_comes_before_marks_and_folders():
    globs = {"project": matcher_of(["people/"])}
    assert role("People/Heron.md", "#person\n", globs=globs) == ("project", "config")
    assert role("People/Heron.md", globs=globs, forgotten=["People/Heron.md"]) == ("", "config")


PIECES = st.sampled_from(
    [
        *"-_.,:/()[]#@|*\"'>%\n ", "---\n", "::", "___", "People", "Projects", "Glossary", "person", "README", "Ann", "Lee",
        "aliases", "title", "type", "name", "role", "成田", "（", "2026-05-04", " - ", "[[", "]]", "# ", "\r\n",
    ]
)  # fmt: skip
TEXTS = st.lists(PIECES, max_size=25).map("".join)


@settings(max_examples=300)
@given(st.sampled_from(["", "People/", "Projects/", "Concepts/", "Glossary/", "Clients/"]), TEXTS, TEXTS)
def test_any_note_under_any_name_is_read_to_records_with_keys_or_to_none(folder, name, text):
    records, _ = read_own_note(f"{folder}{name}.md", text, Layout())
    assert all(record.own and record.name and record.keys for record in records)
