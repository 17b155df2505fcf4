from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vault_memory.hotcache.update import Plan, update
from vault_memory.inbox.discover import discover, presentable

PEOPLE = {
    "memory/people/ann-lee.md": "# Ann Lee\n**Role:** Pilot\n**Also known as:** Skipper\n",
    "People/zq1.md": "---\nname: Cy Roe\n---\n",
    "memory/people/bo-lind.md": "# Bo Lind\n",
}
WEEKS = [
    "Ran the cal on XQoMP frames overnight. The queue on Borrasca is long, so I reran the backfills.",
    "The cal drifted again, so XQoMP needs new flats. Moved the backfills to Borrasca and reran them.",
    "Reran the cal. Borrasca was down, and I’ve had a nap. The flats for XQoMP ran overnight.",
    "After a nap, the cal for XQoMP on Borrasca. I’ve made flats overnight. The nap helped the backfills; I’ve slept.",
]


def found(texts, lexicons=()):
    return discover([(f"{number}.md", text) for number, text in enumerate(texts)], lexicons)


def names(texts, lexicons=()):
    return [candidate.name for candidate in found(texts, lexicons)]


def thrice(word):
    return [f"We moved it to {word} today.", f"The logs of {word} are full.", f"It is slow on {word} again."]


def test_words_that_recur_and_are_rare_are_found_and_ordinary_ones_are_not():
    assert sorted(names(WEEKS)) == ["Borrasca", "XQoMP", "cal"]


@pytest.mark.parametrize(
    "name", ["zorvex", "gpu01", "Tar'Veth", "Quorvane Acoustics", "Oda van der Quorv", "QUORVANIA"]
)
def test_jargon_has_many_shapes(name):
    assert names(thrice(name)) == [name]


@pytest.mark.parametrize(
    "word",
    ["`zorvex`", "src/zorvex", "zorvex.py", "#zorvex", "zorvex_id", "useZorvex", "https://zorvex.example", "[zorvex](https://a.example)",
     "3fa9c1e", "Day12", "upsells", "$O(zorvex)$", "**D**ynamic", "Transitivity", "QZR-0058", "NullZorvexException", ":zorvex:", "ZorvexSocket::open", "gitignored", "d6s", "Zorvex et al.", "DEFT MANEUVERS", "@mention", "#random-samples", "timbral", "ally", "TKTK", "workstreams", "Copenhagen", "DRAFT", "[[2026]]"],
)  # fmt: skip
def test_code_tags_word_forms_and_well_known_names_are_no_jargon(word):
    assert names(thrice(word)) == []


def test_a_word_must_recur_in_lines_of_its_own():
    assert names(thrice("Zorvex")[:2]) == names(["- [ ] Look at Zorvex"] * 30) == []
    assert names(["\n".join(thrice("Zorvex"))]) == ["Zorvex"]


def test_code_in_a_bullet_or_a_callout_is_not_read():
    assert names([f"- ```rust\n  the zorvex {n} QZR\n  ```\n> ```\n> the QZX {n}\n> ```\n" for n in range(4)]) == []


def test_a_word_that_is_also_written_small_is_no_name():
    assert (names(thrice("Paladin")), names([*thrice("Paladin"), "She plays a paladin."])) == (["Paladin"], [])


def test_properties_hold_no_jargon():
    assert names([f"---\ntags: [zorvex, t{n}]\n---\nfiled:: zorvex {n}\n" for n in range(4)]) == []


def test_a_link_to_no_note_is_one_name():
    assert names(thrice("[[Count Zorvex of Tarn]]")) == ["Count Zorvex of Tarn"]


def test_rarity_is_that_of_the_vaults_own_language():
    german = [
        "Die Hafenmeisterin ist nicht mit der Wartung von Zorvex fertig, und das ist ärgerlich.",
        "Das Angebot für Zorvex liegt bei der Hafenmeisterin, und die Wartung ist ärgerlich teuer.",
        "Mit der Hafenmeisterin über die Wartung und Zorvex gesprochen, das war nicht ärgerlich.",
    ]
    assert names(german) == ["Zorvex"]


def test_scraps_of_a_second_language_are_no_jargon():
    mail = [
        "Read the mail from Zorvex, and that was all for the day: de Herinnering voor het team",
        "The reply to Zorvex is with the others, and you are in copy of the Herinnering",
        "This is the last of the week from Zorvex, with the subject een Herinnering, niet urgent",
    ]
    assert names(mail) == ["Zorvex"]


def test_the_words_of_a_language_that_we_lack_are_no_jargon():
    finnish = ["huomenna palaveri siirtyy taas", "tänään palaveri venyi pitkäksi", "eilen palaveri peruttiin kokonaan"]
    assert names(finnish) == []


def test_a_latin_word_is_found_in_text_without_spaces():
    assert names(["今日はZorvexを直した", "明日もZorvexを使う", "昨日Zorvexが落ちた"]) == ["Zorvex"]


def test_a_name_within_an_entrys_name_has_a_note(vault):
    with vault.lay({"memory/projects/z.md": "# Zorvex harbour works\n"}).memory.reading() as indexes:
        assert names(thrice("Zorvex"), indexes) == []


@pytest.mark.parametrize(
    ("title", "expected"), [("QZR overview", []), ("Quiet zone review (QZR)", []), ("Who signs the QZR", ["QZR"])]
)
def test_an_acronym_has_a_note_only_if_that_is_about_it(vault, title, expected):
    with vault.lay({f"{title}.md": "Text.\n"}).memory.reading() as indexes:
        assert names(thrice("QZR"), indexes) == expected


def test_the_text_of_a_link_is_proposed_as_an_alias_after_the_jargon(vault):
    links = (
        "[[Ann Lee|Annie]], [[Ann Lee|Annie's]] boat, [Lindy](people/Bo%20Lind.md) and [Bosun Zed]([[Bo Lind]]).\n"
        "[[Ann Lee|Ann]], [[Ann Lee|Lees]], [[Ann Lee|his wife]], [[Ann Lee|the Captain]], [[Ann Lee|Skipper]],\n"
        "[[Ann Lee|Dr Ann Lee]], [[Ann Lee|Zuzu]], [[Bo Lind|Zuzu]], [[Nobody|Nono]], [[zq1|zq1]], `[[Ann Lee|Coda]]`. The DSR."
    )
    with vault.lay(PEOPLE).memory.reading() as indexes:
        assert [(c.name, c.kind, c.meaning, c.count) for c in found([links], indexes)] == [
            ("DSR", "term", None, 1), ("Annie", "alias", "Ann Lee", 2), ("Bosun Zed", "alias", "Bo Lind", 1), ("Lindy", "alias", "Bo Lind", 1),
        ]  # fmt: skip


def test_accepting_an_alias_declares_it(vault):
    vault.lay(PEOPLE | {"day.md": "Lunch with [[Ann Lee|Annie]].\n"}).run("start", "--from", ".")
    vault.run("review", "--accept", "Annie")
    assert (vault.match("Annie").name, vault.match("Annie").matched_by) == ("Ann Lee", "exact")
    assert vault.json("start", "--from", ".")["candidates"] == []


def test_an_update_finds_the_same_jargon(vault):
    days = {f"daily_notes/2026-05-{10 + number}.md": text for number, text in enumerate(WEEKS)}
    plan = Plan()
    vault.lay(days | {"memory/glossary.md": ""}).write(update, plan, date(2026, 5, 20), comprehensive=False)
    assert sorted(candidate.name for candidate in plan.candidates) == ["Borrasca", "XQoMP", "cal"]


def test_an_example_holds_no_contact_details():
    (candidate,) = presentable(found(["Send the DSR, to oda@example.org or +44 20 7946 0000"]))
    assert candidate.example == "Send the DSR, to … or …"


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*" \n[]|()'’-`#§12aZß船", "[[", "]]", "Zorv", "QZ", "the ", " (", ".md"]), max_size=25)
)
def test_any_text_can_be_searched(parts):
    texts = [f"{opening} {''.join(parts)}" for opening in ("on", "at", "by")]
    assert all(candidate.name.strip() and candidate.count for candidate in presentable(found(texts)))


def test_among_many_notes_a_name_that_is_used_once_and_not_explained_is_not_in_use():
    notes = ["Sent the QZR.", "The tide gauge report (TGR) is late.", *(f"Day {n} was calm." for n in range(18))]
    assert (sorted(names(notes[:2])), names(notes)) == (["QZR", "TGR"], ["TGR"])


def test_someone_from_a_place_that_has_a_note_is_not_proposed(vault):
    texts = [f"We met the Brekoshan envoy and the Tulvarian guard on day {n}." for n in range(3)]
    with vault.lay({"Places/Brekosha.md": "A port.\n"}).memory.reading() as indexes:
        assert names(texts, indexes) == ["Tulvarian"]
