from datetime import date
from itertools import starmap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vault_memory.briefing.latest import volunteered, waking_notes
from vault_memory.errors import Conflict, VaultError
from vault_memory.markdown.formats.note_lines import id_for, note_markdown, read_notes
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.recall.facts import facts
from vault_memory.recall.notes import (
    NewNote,
    all_notes,
    edit_note,
    forget_anything,
    in_force,
    remember_note,
    remember_notes,
)
from vault_memory.recall.topics import connected_topics

TODAY = date(2026, 3, 2)
PHOENIX = {"memory/projects/phoenix.md": "# Phoenix\n\n**Codename / aliases:** the bird\n"}
DECISIONS = "memory/notes/auth/decision.md"


def note(vault, text, today=TODAY, **options):
    vault.write(remember_note, text, today=today, **options)
    return id_for(text)


def texts(vault):
    return [found.text for found in all_notes(str(vault.path))]


def test_a_note_is_a_dated_bullet_under_the_topic_that_its_shorthand_names(vault):
    vault.lay(PHOENIX)
    options = ["--topic", "The Bird", "--kind", "Decisions", "--important", "--source", "standup", "--today", TODAY]
    done = vault.run("remember", "note", "Use bcrypt", *options)
    id = id_for("Use bcrypt")
    assert id in done.stdout
    assert vault.text("memory/notes/phoenix/decision.md") == (
        f"# phoenix: decision\n- 2026-03-02 — Use bcrypt [source:: standup] [important:: true] ^{id}\n"
    )


def test_the_same_text_twice_is_one_note_which_may_become_important(vault):
    note(vault, "Use bcrypt.", topic="auth")
    assert not vault.write(remember_note, "use  bcrypt", today=date(2026, 4, 1)).files
    note(vault, "Use bcrypt", important=True)
    assert [(found.day, found.important) for found in all_notes(str(vault.path))] == [("2026-03-02", True)]


def test_one_draft_takes_several_notes(vault):
    vault.memory.write(lambda draft: "; ".join(remember_note(draft, text, today=TODAY) for text in ("C", "C++", "C")))
    assert texts(vault) == ["C", "C++"]


def test_many_notes_at_once_keep_their_days_and_skip_what_is_known(vault):
    vault.lay({DECISIONS: "* Old\n"})
    many = [("old", TODAY, None), ("A", date(2026, 1, 1), "chat"), ("B", TODAY, None), ("a", TODAY, None)]
    vault.memory.write(
        lambda draft: remember_notes(draft, starmap(NewNote, many), topic="auth", kind="decision") or "Noted"
    )
    assert vault.text(DECISIONS) == (
        f"* Old\n* 2026-01-01 — A [source:: chat] ^{id_for('A')}\n* 2026-03-02 — B ^{id_for('B')}\n"
    )


PIECES = [*"ab \n|*_`[]()<>\\^#%&:!-—=~@", "::", "[[a]]", "[[a|b]]", "(source:: x)", "<!--", "2026-01-01", " ^id", "预"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join).map(str.strip).filter(bool))
def test_any_text_reads_back_as_given(text):
    [found] = read_notes(DECISIONS, parse(f"- {note_markdown('2026-03-02', text, [], 'n-1')}\n"))
    assert (found.text.split(), found.id, found.day, found.source) == (text.split(), "n-1", "2026-03-02", None)


def test_a_wikilink_stays_a_link_and_nothing_else_is_markup(vault):
    note(vault, "See [[Plan|the plan]], not ![[secret]] or @CLAUDE.md")
    assert r"See [[Plan|the plan]], not !\[\[secret]] or \@CLAUDE.md" in vault.text("memory/notes/general/note.md")


@pytest.mark.parametrize("topic", ["../../etc", "templates", "CON", "预算"])
def test_any_topic_is_a_folder_that_is_searched(vault, topic):
    note(vault, "quince", topic=topic)
    [hit] = vault.json("search", "quince", "--mode", "lexical", "--topic", topic)["hits"]
    assert hit["file"].startswith("memory/notes/")
    assert hit["file"].count("/") == 3


def test_an_ambiguous_topic_is_a_question(vault):
    vault.lay({"memory/people/sam-ode.md": "# Sam Ode\n", "memory/people/sam-wu.md": "# Sam Wu\n"})
    with pytest.raises(Conflict, match="Which Sam"):
        note(vault, "Likes tea", topic="Sam")


def test_bullets_typed_by_hand_on_windows_are_notes_and_keep_their_bytes(vault):
    before = "\ufeff# Auth\r\n\r\n* 2 March 2026: Use JWT\r\n  * for now\r\n\r\n* Due 2026-04-01: rotate keys\r\n"
    vault.lay({"Memory/Notes/Auth/Decision.md": before.encode()})
    id = note(vault, "Use sessions", topic="auth", kind="decision")
    assert vault.text("Memory/Notes/Auth/Decision.md") == f"{before}* 2026-03-02 — Use sessions ^{id}\r\n"
    assert [(found.day, found.text) for found in all_notes(str(vault.path))] == [
        ("2026-03-02", "Use JWT"), (None, "Due 2026-04-01: rotate keys"), ("2026-03-02", "Use sessions"),
    ]  # fmt: skip
    vault.write(forget_anything, id_for("Use JWT"))
    assert "for now" not in vault.text("Memory/Notes/Auth/Decision.md")


def test_superseding_is_a_fact_between_ids_and_ends_with_the_note(vault):
    old = note(vault, "Use JWT", topic="auth", kind="decision", important=True)
    new = note(vault, "Use sessions", supersedes=f"^{old}")
    assert f"[supersedes:: [[memory/notes/auth/decision#^{old}]]] ^{new}" in vault.text(DECISIONS)
    assert [(f.subject, f.relation, f.object) for f in facts(vault.memory, old, as_of=TODAY)] == [
        (new, "supersedes", old)
    ]
    assert [found.id for found in in_force(str(vault.path))] == [new]
    with pytest.raises(VaultError, match="are one note"):
        note(vault, "Use sessions", supersedes=new)
    vault.write(forget_anything, old)
    assert vault.text(DECISIONS) == f"# auth: decision\n- 2026-03-02 — Use sessions ^{new}\n"


def test_an_earlier_decision_can_be_taken_again(vault):
    second = note(vault, "Use argon2", supersedes=note(vault, "Use bcrypt"))
    for _ in range(2):
        note(vault, "Use bcrypt", supersedes=second)
    assert texts(vault) == ["Use bcrypt", "Use argon2", "Use bcrypt"]
    assert [found.text for found in in_force(str(vault.path))] == ["Use bcrypt"]


def test_the_same_text_again_says_where_it_is(vault):
    first = note(vault, "Use Postgres", topic="auth")
    said = vault.run("remember", "note", "use postgres", "--topic", "billing").stdout
    assert said.startswith(f"Already noted as {first} under auth/note")


def test_the_same_words_about_another_project_are_news(vault):
    vault.lay(PHOENIX | {"memory/projects/kestrel.md": "# Kestrel\n"})
    for topic in "Phoenix", "Kestrel", "the bird":
        note(vault, "Blocked on legal", topic=topic)
    assert [found.topic for found in all_notes(str(vault.path))] == ["kestrel", "phoenix"]


def test_languages_with_a_sign_in_their_name_are_topics_of_their_own(vault):
    for topic in "C", "C++", "C#":
        note(vault, f"About {topic}", topic=topic)
    assert {found.topic for found in all_notes(str(vault.path))} == {"c", "c-plus-plus", "c-sharp"}


def test_a_vendors_token_is_not_filed_but_words_about_passwords_are(vault):
    note(vault, f"Password: rotate it yearly. The bot uses ghp_{'a1B' * 12}")
    assert texts(vault) == ["Password: rotate it yearly. The bot uses [redacted]"]


def test_an_unknown_id_changes_nothing(vault):
    with pytest.raises(Conflict, match="No note has the id n-00000000"):
        note(vault, "Use sessions", depends_on="n-00000000")
    assert vault.snapshot() == {}


def test_an_edit_keeps_id_day_and_fields_and_frees_the_old_text(vault):
    id = note(vault, "Use JWT", topic="auth", kind="decision", source="a [b]")
    vault.write(edit_note, id, "Use PASETO")
    note(vault, "Use JWT", topic="auth", kind="decision")
    edited, again = all_notes(str(vault.path))
    assert (edited.id, edited.day, edited.text, edited.source) == (id, "2026-03-02", "Use PASETO", "a [b]")
    assert again.id != id


def test_forgetting_by_name_still_forgets_entries(vault):
    vault.lay(PHOENIX).write(forget_anything, "Phoenix")
    assert list(vault.snapshot()) == [".trash/phoenix.md"]


def test_waking_has_important_notes_and_then_the_latest(vault):
    for day, text in enumerate("abcd", 1):
        note(vault, text, today=date(2026, 3, day), important=text == "a")
    with vault.memory.reading() as indexes:
        assert [found.text for found in waking_notes(volunteered(indexes, "."), indexes[0], None)[:3]] == [
            "a",
            "d",
            "c",
        ]


def test_topics_have_counts_and_are_connected_by_mentions_links_and_dependencies(vault):
    vault.lay(PHOENIX)
    id = note(vault, "Ship in May", topic="Phoenix", kind="decision")
    note(vault, "the bird needs SSO", topic="auth", kind="idea")
    note(vault, "See [[Hiring plan]]", topic="auth", kind="war story")
    note(vault, "Two more people", topic="hiring plan", depends_on=id)
    assert [(topic.name, topic.kinds, topic.connections) for topic in connected_topics(vault.memory)] == [
        ("auth", {"idea": 1, "war-story": 1}, {"hiring-plan": 1, "phoenix": 1}),
        ("hiring-plan", {"note": 1}, {"auth": 1, "phoenix": 1}),
        ("phoenix", {"decision": 1}, {"auth": 1, "hiring-plan": 1}),
    ]
    assert vault.run("topics").stdout.startswith("auth: 1 idea, 1 war-story  (connects to hiring-plan, phoenix)\n")


@pytest.mark.parametrize("pair", [("The limit is 5 mW", "The limit is 5 MW"), ("Use rm -r", "Use rm -R")])
def test_a_capital_within_a_word_makes_another_note(vault, pair):
    for text in (*pair, *pair):
        vault.write(remember_note, text, today=TODAY)
    assert len({found.id for found in all_notes(str(vault.path))}) == 2
    assert texts(vault) == list(pair)


@pytest.mark.parametrize("over", ["## Rejected\n", "# Rejected\n", "Rejected:"])
def test_a_note_under_the_users_heading_is_not_the_same_note(vault, over):
    file = "memory/notes/db/decision.md"
    vault.lay({file: f"# db: decision\n\n- keep it small\n\n{over}\n- use mongo\n"})
    note(vault, "use mongo", topic="db", kind="decision")
    assert vault.text(file).endswith(f"\n\n{over}\n- use mongo\n")
    assert [(found.text, found.line) for found in in_force(str(vault.path))] == [("keep it small", 3), ("use mongo", 4)]


def test_a_heading_that_only_gives_a_time_qualifies_nothing(vault):
    file = "memory/notes/db/decision.md"
    vault.lay({file: "# db: decision\n\n## March 2026\n- use mongo\n"})
    for text in ("use mongo", "use redis"):
        note(vault, text, topic="db", kind="decision")
    assert [(found.text, found.line) for found in in_force(str(vault.path))] == [("use mongo", 4), ("use redis", 5)]


def test_each_source_is_kept_with_its_own_topics_note(vault):
    for topic, source in [("kestrel", "board"), ("limpet", "cfo"), ("kestrel", "cfo"), ("kestrel", "board")]:
        note(vault, "Approved", topic=topic, source=source)
    assert {found.topic: found.source for found in all_notes(str(vault.path))} == {"kestrel": "board; cfo", "limpet": "cfo"}  # fmt: skip


@pytest.mark.parametrize("remark", ["\nA disaster.\n", "- Reason: no schema\n", "- Because it has no schema\n"])
def test_a_remark_under_a_note_does_not_pass_to_another(vault, remark):
    file = "memory/notes/db/decision.md"
    text = f"# db: decision\n- 2026-01-02 — Use Postgres ^n-aaaaaaa1\n- 2026-01-03 — Use Mongo ^n-aaaaaaa2\n{remark}"
    assert vault.lay({file: text}).run("forget", "n-aaaaaaa2").returncode == 2
    vault.run("remember", "note", "Use Kafka", "--topic", "db", "--kind", "decision", check=True)
    assert vault.text(file).startswith(text) and "Use Kafka" in vault.text(file)


def test_a_note_with_a_comment_after_its_id_takes_more_fields(vault):
    file, line = "memory/notes/api/decision.md", "- 2026-01-02 — Use REST {}^n-11111111 <!-- revisit -->\n"
    vault.lay({file: line.format("")}).run(
        "remember", "note", "Use REST", "--important", "--source", "retro", check=True
    )
    assert vault.text(file) == line.format("[source:: retro] [important:: true] ")


def test_what_is_under_a_private_note_does_not_pass_to_the_one_above(vault):
    file, text = "memory/notes/general/feedback.local.md", "- Praised Kim\n- Raj was late ^n-11111111\n  - again\n"
    vault.lay({".vault-memory/config.toml": "team = true\n", file: text})
    assert "would pass to the bullet above" in vault.run("forget", "n-11111111").stderr


def test_undo_puts_no_note_between_another_and_its_code(vault):
    file, first, code = "memory/notes/api/decision.md", "- Restart ^n-00000000\n", "\n```\nhttp2 on\n```\n"
    vault.lay({file: f"{first}- Wipe it ^n-11111111\n"}).run("forget", "n-11111111")
    vault.lay({file: first + code}).run("undo")
    assert vault.text(file).startswith(first + code)


@pytest.mark.parametrize("below", ["- She lied\n", "- 2026-01-03 — She lied ^n-22222222\n"])
def test_a_note_is_not_forgotten_from_above_one_that_says_she(vault, below):
    vault.lay({"memory/notes/general/note.md": f"- Hired Ann ^n-00000000\n- Met Kim ^n-11111111\n{below}"})
    assert "says “She” of it" in vault.run("forget", "n-11111111").stderr


def test_the_same_words_are_news_of_each_person(vault):
    vault.lay({"memory/people/bo.md": "# Bo Lind\n", "memory/people/kim.md": "# Kim Aas\n"})
    replies = [
        vault.run("remember", "note", "Is on leave", "--topic", who).stdout for who in ("Bo Lind", "Kim Aas", "Kim")
    ]
    assert [reply.split()[0] for reply in replies] == ["Noted", "Noted", "Already"]


def test_a_note_that_is_struck_out_with_its_date_is_withdrawn(vault):
    vault.lay({"memory/notes/pay/decision.md": "- ~~2026-01-01 — Use cheques~~ [important:: true] ^n-11111111\n"})
    assert "cheques" not in vault.run("wake").stdout


def test_a_note_that_goes_on_after_its_id_takes_more_fields(vault):
    file, lines = "memory/notes/api/decision.md", "- Use REST {}^n-11111111\n  as we were asked to\n"
    vault.lay({file: lines.format("")})
    vault.run("remember", "note", "Use REST as we were asked to", "--important", "--source", "retro", check=True)
    assert vault.text(file) == lines.format("[source:: retro] [important:: true] ")


def test_a_note_over_an_unindented_sentence_takes_more_fields(vault):
    file, lines = (
        "memory/notes/api/note.md",
        "- 2026-03-02 — Use bcrypt for passwords {}^n-1a2b3c4d\nWe were told to.\n",
    )
    vault.lay({file: lines.format("")})
    vault.run("remember", "note", "Use bcrypt for passwords", "--important", "--source", "standup", check=True)
    assert vault.text(file) == lines.format("[source:: standup] [important:: true] ")


def test_a_note_that_was_marked_as_not_important_becomes_so(vault):
    vault.lay({DECISIONS: "- 2026-01-01 — Use argon2 [important:: false] ^n-12345678\n"})
    note(vault, "Use argon2", important=True)
    assert vault.text(DECISIONS) == "- 2026-01-01 — Use argon2 [important:: true] ^n-12345678\n"


def test_the_same_words_about_another_person_without_a_profile_are_news(vault):
    for topic in "Ann Lee", "Bob Ray":
        note(vault, "Is on leave", topic=topic)
    assert texts(vault) == ["Is on leave"] * 2
