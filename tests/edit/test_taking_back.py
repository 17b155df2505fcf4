import pytest

from vault_memory import Conflict
from vault_memory.edit import forget, remember

GLOSSARY = "memory/glossary.md"
TABLE = "# Glossary\n\n| Term | Meaning |\n|---|---|\n| keel | plate |\n"
BULLETS = "- **keel** — plate\n"
BERTH = "| berth | a slot |\n"


def edited(vault, old, new, file=GLOSSARY):
    assert old in vault.text(file)
    return vault.lay({file: vault.text(file).replace(old, new).encode()})


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        ("plate", "steel plate", TABLE.replace("plate", "steel plate")),
        (BERTH, f"{BERTH}| mast | pole |\n", f"{TABLE}| mast | pole |\n"),
        (BERTH, f"| mast | pole |\n{BERTH}\nMy words", f"{TABLE}| mast | pole |\n\nMy words"),
        ("\n", "\r\n", TABLE.replace("\n", "\r\n")),
    ],
)
def test_undo_takes_back_its_own_lines_and_leaves_the_users(vault, old, new, left):
    vault.lay({GLOSSARY: TABLE}).write(remember.term, "berth", "a slot")
    assert edited(vault, old, new).memory.undo().summary == "Undid: Remembered berth = a slot"
    assert vault.snapshot() == {GLOSSARY: left.encode()}


def test_one_edit_by_hand_does_not_block_the_earlier_changes(vault):
    vault.lay({GLOSSARY: TABLE}).write(remember.term, "keel", "fin", replace=True)
    vault.write(remember.term, "berth", "a slot")
    edited(vault, "# Glossary", "# Our words").memory.undo()
    vault.memory.undo()
    assert vault.text(GLOSSARY) == TABLE.replace("# Glossary", "# Our words")


@pytest.mark.parametrize(
    ("text", "old", "new", "shown"),
    [
        (TABLE, "a slot", "a slot at the quay", "| berth | a slot at the quay |"),
        (BULLETS, "a slot\n", "a slot\n  - only in summer\n", "- only in summer"),
        ("Our words.\n", "a slot |  |\n", "a slot |  |\n| mast | pole |\n", "| mast | pole |"),
    ],
)
def test_undo_shows_the_users_lines_that_hang_on_its_own(vault, text, old, new, shown):
    vault.lay({GLOSSARY: text}).write(remember.term, "berth", "a slot")
    before = edited(vault, old, new).snapshot()
    done = vault.run("undo")
    assert (done.returncode, f"“{shown}”" in done.stderr, "`undo --skip`" in done.stderr) == (1, True, True)
    assert vault.snapshot() == before


def test_a_new_file_that_the_user_has_written_in_stays(vault):
    vault.lay({GLOSSARY: TABLE}).write(remember.person, "Ivo Kranz", role="buyer")
    before = edited(vault, "buyer", "buyer\n\nHas a dog.", "memory/people/ivo-kranz.md").snapshot()
    with pytest.raises(Conflict, match=r"ivo-kranz\.md was edited after"):
        vault.memory.undo()
    assert vault.snapshot() == before


def test_a_skipped_change_stays_and_undo_reaches_the_one_before(vault):
    vault.lay({GLOSSARY: TABLE}).write(remember.term, "mast", "pole")
    vault.write(remember.term, "berth", "a slot")
    edited(vault, "a slot", "a quay")
    assert vault.run("undo", "--skip", "--dry-run").stdout == "Would leave as it is: Remembered berth = a slot\n"
    assert vault.run("undo", "--skip").stdout == "Left as it is: Remembered berth = a slot\n"
    assert vault.memory.undo().summary == "Undid: Remembered mast = pole"
    assert vault.text(GLOSSARY) == f"{TABLE}| berth | a quay |\n"


@pytest.mark.parametrize("text", [TABLE, TABLE.replace("| keel", f"{BERTH}| mast | pole |\n| keel")])
def test_undo_does_not_claim_a_line_that_is_gone_or_has_moved(vault, text):
    vault.lay({GLOSSARY: TABLE}).write(remember.term, "berth", "a slot")
    with pytest.raises(Conflict, match=r"nothing to take back|has been moved"):
        vault.lay({GLOSSARY: text}).memory.undo()
    assert vault.memory.last_change().summary == "Remembered berth = a slot"


@pytest.mark.parametrize("ending", ["\n", ""])
@pytest.mark.parametrize("appended", ["\nNever:\n- push to main", "\n## Build\nRun make.", "- sign tags"])
def test_a_last_line_comes_back_above_what_was_appended_since(vault, appended, ending):
    text = "## Preferences\n- use tabs\n- squash commits\n"
    vault.lay({"CLAUDE.md": text}).write(forget.forget, "squash commits")
    edited(vault, "tabs\n", f"tabs\n{appended}{ending}", "CLAUDE.md").memory.undo()
    assert vault.text("CLAUDE.md") == text + appended + ending


def test_a_line_comes_back_below_what_was_added_to_its_neighbour(vault):
    vault.lay({GLOSSARY: f"{BULLETS}- **mast** — pole\n"}).write(forget.forget, "mast")
    edited(vault, "plate\n", "plate\n  - of steel\n").memory.undo()
    assert vault.text(GLOSSARY) == f"{BULLETS}  - of steel\n- **mast** — pole\n"


def test_a_line_does_not_come_back_under_a_new_label(vault):
    vault.lay({"CLAUDE.md": "## Preferences\n- tabs\n- force-push\n- squash\n"}).write(forget.forget, "squash")
    before = edited(vault, "- force", "\nNever:\n- force", "CLAUDE.md").snapshot()
    with pytest.raises(Conflict, match="“- squash” would come back under “Never:”"):
        vault.memory.undo()
    assert vault.snapshot() == before


@pytest.mark.parametrize("typed", ["\nOnly in harbours.\n", "\n> Only in harbours.\n"])
def test_a_paragraph_under_a_new_bullet_is_not_left_to_the_one_before(vault, typed):
    vault.lay({GLOSSARY: BULLETS}).write(remember.term, "berth", "a slot")
    before = edited(vault, "a slot\n", f"a slot\n{typed}").snapshot()
    with pytest.raises(Conflict, match="Only in harbours"):
        vault.memory.undo()
    assert vault.snapshot() == before


def test_nothing_is_undone_between_conflict_markers(vault):
    vault.lay({GLOSSARY: TABLE}).write(remember.term, "berth", "a slot")
    edited(vault, BERTH, f"<<<<<<< ours\n{BERTH}=======\n>>>>>>> theirs\n")
    with pytest.raises(Conflict, match="conflict markers"):
        vault.memory.undo()


def test_a_subsection_is_not_left_to_the_heading_before(vault):
    ann = "memory/people/ann-lee.md"
    vault.lay({ann: "# Ann Lee\n\n## Likes\n- tea\n"}).write(remember.person, "Ann Lee", note="jam", section="Hates")
    edited(vault, "- jam\n", "- jam\n\n### Food\n- olives\n", ann)
    with pytest.raises(Conflict, match="### Food"):
        vault.memory.undo()


@pytest.mark.parametrize("typed", ["\nBanned in the EU.\n", "\n> [!warning] Never in production.\n"])
@pytest.mark.parametrize("second", ["- **mast** — pole\n", "\n**mast** — pole\n"])
def test_an_entry_does_not_come_back_between_another_and_what_was_typed_under_it(vault, second, typed):
    first = BULLETS if second[0] == "-" else BULLETS[2:]
    vault.lay({GLOSSARY: first + second}).write(forget.forget, "mast")
    done = edited(vault, "plate\n", f"plate\n{typed}").run("undo")
    assert vault.text(GLOSSARY).startswith(first + typed)
    assert typed.strip() in done.stderr if done.returncode else vault.match("mast").meaning == "pole"


@pytest.mark.parametrize("rewritten", ["aliases:\n    - Annie\n", "aliases: [Annie]\n", ""])
def test_an_alias_does_not_come_back_into_a_list_that_was_rewritten(vault, rewritten):
    ann = "memory/people/ann-lee.md"
    vault.lay({ann: "---\nrole: Lead\naliases:\n  - Annie\n  - Nan\ncity: York\n---\n# Ann Lee\n"})
    vault.write(forget.forget, "Ann Lee", "Nan")
    before = edited(vault, "aliases:\n  - Annie\n", rewritten, ann).snapshot()
    with pytest.raises(Conflict):
        vault.memory.undo()
    assert vault.snapshot() == before


def test_undo_tells_of_a_new_note_that_it_does_not_find(vault):
    vault.write(remember.person, "Ann Lee", role="CTO", hot=True)
    (vault.path / "memory/people/ann-lee.md").rename(vault.path / "memory/people/ann.md")
    assert vault.memory.undo().warnings == [
        "memory/people/ann-lee.md was not there any more; if you moved it, it stays"
    ]


@pytest.mark.parametrize("author, is_told", [("Bo <bo@example.org>", True), ("Ana <Ana@example.org>", False)])
def test_undo_says_that_a_teammate_committed_the_row_too(vault, author, is_told):
    vault.lay({"memory/glossary.md": "# Glossary\n\n- **AB** — alpha\n"}).git("init", "-q")
    vault.commit("2025-01-01")
    vault.run("remember", "term", "CD", "cee")
    vault.git("commit", "-am", "Add CD", "--author", author)
    assert any("has committed “- **CD** — cee” too" in warning for warning in vault.json("undo")["warnings"]) == is_told
