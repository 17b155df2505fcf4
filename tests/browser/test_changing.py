import pytest
from playwright.sync_api import expect

from tests.browser.using import ANA, FILES, GLOSSARY, HOT, TABLE, click, leave_by

CONFIG = ".vault-memory/config.toml"
STALE = {
    "CLAUDE.md": HOT + "| RMK | mooring kit |\n| ADCP | profiler |\n| BOM | parts list |\n",
    "2026-01-05.md": "the RMK, the ADCP and the BOM\n",
    "2026-05-30.md": "A day.\n",
}


def twice_at_once(page, button):
    """Both clicks reach the server, as they do without scripts. Only the second answer is shown."""
    button.evaluate("b => fetch(b.form.action, {method: 'POST', body: new URLSearchParams(new FormData(b.form, b))})")
    with page.expect_navigation():
        button.click()


def double_click(page, button):
    with page.expect_navigation():
        button.dblclick(delay=20, no_wait_after=True)


@pytest.mark.parametrize("twice", [double_click, twice_at_once])
def test_a_double_click_is_one_decision_that_can_be_undone(vault, page, twice):
    inbox = {"memory/inbox.md": "- [ ] **SAT** (term) — site test\n- [ ] **DVL** (term) — log\n"}
    before = vault.lay(FILES | STALE | inbox).snapshot()
    for view, name, said in [
        ("person/edit?name=Ana Brik", "Save", "Edited Ana Brik"),
        ("person?name=Ana Brik", "Forget", "Forgot Ana Brik"),
        ("hot", "Apply", "Updated: 0 promoted, 3 demoted"),
        ("inbox", "Accept", "Remembered SAT"),
    ]:
        page.goto(view)
        if name == "Save":
            page.get_by_label("Role").fill("Director")
        twice(page, page.get_by_role("button", name=name).first)
        expect(page.get_by_role("status")).to_contain_text(said)
        assert vault.snapshot() != before
        twice(page, page.get_by_role("button", name="Undo"))
        expect(page.get_by_role("status")).to_contain_text(f"Undid: {said}")
        assert vault.snapshot() == before


def test_the_second_half_of_a_double_click_does_nothing_in_the_next_view(vault, page):
    before = vault.lay(FILES).snapshot()
    page.goto("person")
    click(page, "Forget")
    page.get_by_role("button", name="Forget").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    click(page, "Undo")
    expect(page.get_by_role("status")).to_contain_text("Undid: Forgot Ana Brik")
    assert vault.snapshot() == before


def test_skips_outlive_a_refusal_and_the_plan_says_that_a_demoted_entry_is_kept(vault, page):
    vault.lay(FILES | STALE)
    page.goto("hot")
    click(page, "Skip RMK", "link")
    click(page, "Skip ADCP", "link")
    expect(page.get_by_text("A demoted entry is kept")).to_be_visible()
    vault.lay({"CLAUDE.md": STALE["CLAUDE.md"].replace("parts list", "bill")})
    click(page, "Apply")
    expect(page.get_by_role("alert")).to_contain_text("The plan changed")
    expect(page.locator(".skipped b")).to_have_text(["RMK", "ADCP"])
    click(page, "Apply")
    assert vault.text("CLAUDE.md") == HOT + "| RMK | mooring kit |\n| ADCP | profiler |\n"
    assert vault.text(GLOSSARY) == FILES[GLOSSARY] + "| BOM | bill |\n"
    expect(page.locator(".skipped b")).to_have_text(["RMK", "ADCP"])


def test_edits_to_other_lines_merge_and_a_clash_is_shown_in_view(vault, page):
    view, text = f"person/source?name=Ana Brik&file={ANA}", FILES[ANA] + "\n" + "- A line.\n" * 40
    vault.lay(FILES | {ANA: text})
    page.goto(view)
    page.get_by_label("Markdown").fill(text.replace("Buyer", "Planner").rstrip())
    vault.lay({ANA: text + "- Appended.\n"})
    twice_at_once(page, page.get_by_role("button", name="Save"))
    text = text.replace("Buyer", "Planner") + "- Appended.\n"
    assert vault.text(ANA) == text
    page.goto(view)
    page.get_by_label("Markdown").fill(text.replace("Acme", "Mine").rstrip())
    vault.lay({ANA: (theirs := text.replace("Acme", "Theirs") + "- Later.\n")})
    click(page, "Save")
    expect(page.locator(".clashes del")).to_have_text("**Affiliation:** Theirs")
    expect(page.locator(".clashes ins")).to_be_in_viewport()
    assert vault.text(ANA) == theirs
    click(page, "Save mine")
    assert vault.text(ANA) == theirs.replace("Theirs", "Mine")


def test_a_row_must_stay_a_row(vault, page):
    before = vault.lay(FILES).snapshot()
    page.goto(f"term/source?name=cal&file={GLOSSARY}")
    for typed, said in [
        ("| cal | a |\n\n| tun | b |", "would split the table"),
        ("just words", "is no row"),
        ("| | |", "not be read as an entry"),
    ]:
        page.get_by_label("Markdown").fill(typed)
        click(page, "Save")
        expect(page.get_by_role("alert")).to_contain_text(said)
        expect(page.get_by_label("Markdown")).to_have_value(typed)
        assert vault.snapshot() == before


def test_an_edit_takes_only_what_was_shown(vault, page):
    notes = "memory/notes/hull/note.md"
    note = "- 2026-05-01 — Use **steel** and `M8`, says [[Ana Brick]] [source:: sync] ^n-1\n  - not brass\n"
    vault.lay(FILES | {"CLAUDE.md": (hot := HOT + "| cal | our tuning |\n"), notes: note})
    page.goto("term/edit?name=cal")
    expect(page.get_by_label("Meaning in CLAUDE.md")).to_have_value("our tuning")
    page.get_by_label(f"Meaning in {GLOSSARY}").fill("calibration run")
    click(page, "Save")
    assert (vault.text("CLAUDE.md"), vault.text(GLOSSARY)) == (hot, FILES[GLOSSARY].replace("ion |", "ion run |"))
    page.goto("notes")
    expect(page.locator(".note")).to_contain_text("not brass")
    click(page, "Edit", "link")
    page.get_by_label("Note").fill(page.get_by_label("Note").input_value().replace("Brick", "Brik"))
    click(page, "Save")
    assert vault.text(notes) == note.replace("Brick", "Brik")


def test_forget_takes_no_line_that_was_not_shown(vault, page):
    notes, note = "memory/notes/hull/note.md", "- Use steel\n  - not brass\n\n    nor tin\n"
    vault.lay({notes: note + "- Paint it\n", GLOSSARY: (terms := "- **cal**: calibration\n  - twice a year\n")})
    for view, file, text, left in [("notes", notes, note, "- Paint it\n"), ("term", GLOSSARY, terms, "")]:
        page.goto(view)
        card = page.locator(".note", has_text="steel") if view == "notes" else page.locator("#content")
        vault.lay({file: text + "  - added since\n" + left})
        before = vault.snapshot()
        with page.expect_navigation():
            card.get_by_role("button", name="Forget").click()
        expect(page.get_by_role("alert")).to_contain_text("changed since this was shown")
        assert vault.snapshot() == before
        for line in (*text.splitlines()[1:], "added since"):
            expect(card).to_contain_text(line.strip(" -"))
        with page.expect_navigation():
            card.get_by_role("button", name="Forget").click()
        assert vault.text(file) == left


def test_an_edit_is_no_sighting_whether_or_not_it_is_undone(vault, page):
    vault.lay(FILES | STALE)
    for is_undone in (True, False):
        page.goto("term/edit?name=RMK")
        page.get_by_label("Meaning").fill("anchor kit")
        click(page, "Save")
        if is_undone:
            click(page, "Undo")
        assert ("anchor kit" in vault.text("CLAUDE.md")) != is_undone
        expect(page.locator("#content")).to_contain_text("last on 2026-01-05")
        page.goto("hot")
        expect(page.get_by_role("link", name="Skip RMK")).to_be_visible()
    click(page, "Apply")
    assert "RMK" not in vault.text("CLAUDE.md")


def test_first_remembering_is_a_sighting_and_undo_takes_it_back(vault, page):
    before = vault.lay(FILES).snapshot()
    page.goto("term/new")
    page.get_by_label("Term").fill("DVL")
    page.get_by_label("Meaning").fill("velocity log")
    click(page, "Remember")
    expect(page.locator("#content")).to_contain_text("Remembered on 2026-06-01.")
    expect(page.locator("#content")).not_to_contain_text("in dated notes")
    click(page, "Undo")
    assert vault.snapshot() == before
    vault.lay({GLOSSARY: FILES[GLOSSARY] + "| DVL | velocity log |\n"})
    page.goto("term?name=DVL")
    expect(page.locator("#content")).to_contain_text("Not yet seen")


def test_aliases_are_split_at_chinese_commas(vault, page):
    vault.lay(FILES)
    page.goto("term?name=cal")
    page.get_by_label("Add an alias").fill("kit one，kit two、套件")
    leave_by(page, "Enter")
    assert vault.match("cal").aliases == ["kit one", "kit two", "套件"]


def test_the_entry_that_was_added_opens(vault, page):
    vault.lay(FILES)
    for name, handle, role, file in [
        ("Brik, Cy", "", "Diver", "cy-brik"),
        ("Ana Brik", "ana-z", "Pilot", "ana-z"),
        ("Brik, Ana", "a-brik", "Cook", "a-brik"),
    ]:
        page.goto("person/new")
        page.get_by_label("Full name").fill(name)
        page.get_by_label("Handle").fill(handle)
        page.get_by_label("Role").fill(role)
        click(page, "Remember")
        expect(page.locator(".lead")).to_have_text(role)
        assert role in vault.text(f"memory/people/{file}.md")


def test_a_change_keeps_the_filter_and_the_page_and_forgetting_drops_the_setting(vault, page):
    vault.lay({GLOSSARY: TABLE + "".join(f"| T{n:03}X | {'odd' if n % 2 else 'even'} |\n" for n in range(130))})
    page.goto("term?filter=odd&page=2")
    leave_by(page, "e")
    page.get_by_label("Meaning").fill("odd one")
    click(page, "Save")
    assert "| T101X | odd one |" in vault.text(GLOSSARY)
    click(page, "Keep out")
    assert "T101X" in vault.text(CONFIG)
    click(page, "Forget")
    expect(page.get_by_label("Filter")).to_have_value("odd")
    expect(page.locator(".pager span")).to_have_text("2 of 2")
    assert "T101X" not in vault.text(GLOSSARY) + vault.text(CONFIG)


def test_the_entry_that_the_command_names_opens_and_is_renamed_and_merged(vault, browse, page):
    vault.lay(FILES)
    page.goto(browse("bo", "--vault", vault.path))
    click(page, "Rename", "link")
    page.get_by_label("New name").fill("Annie Brik")
    click(page, "Rename")
    expect(page.locator("h1")).to_have_text("Annie Brik")
    assert vault.text("memory/people/annie-brik.md").startswith("# Annie Brik\n")
    click(page, "Merge", "link")
    before = vault.snapshot()
    click(page, "Ana Brik", "link")
    expect(page.locator(".diff")).to_contain_text("Engineer")
    assert vault.snapshot() == before
    click(page, "Merge")
    expect(page.locator("h1")).to_have_text("Ana Brik")
    assert vault.match("Bo Lind").name == "Ana Brik"
    assert "Engineer" in vault.text(ANA)


def test_preferences_and_a_projects_description_are_edited(vault, page):
    hot, kestrel = "## Preferences\n\n- Short **answers**\n- No emoji\n  - ever\n", "memory/projects/kestrel.md"
    vault.lay(
        {"CLAUDE.md": hot, kestrel: (profile := "# Kestrel\n\n## Background\n\nA [[CTD]] for gliders.\n\nMore.\n")}
    )
    page.goto("project/edit?name=Kestrel")
    page.get_by_label("Description").fill("A CTD for floats.")
    click(page, "Save")
    assert vault.text(kestrel) == profile.replace("gliders", "floats")
    page.locator("#groups").get_by_text("Preferences").click()
    page.get_by_text("Edit", exact=True).first.click()
    page.get_by_label("Markdown").first.fill("Brief **answers**")
    leave_by(page, "Control+Enter")
    with page.expect_navigation():
        page.locator(".card", has_text="ever").get_by_role("button", name="Forget").click()
    page.get_by_label("A new preference").fill("Metric units")
    leave_by(page, "Enter")
    assert vault.text("CLAUDE.md") == "## Preferences\n\n- Brief **answers**\n- Metric units\n"


def test_of_notes_that_read_the_same_only_the_one_pointed_at_changes(vault, page):
    hull, mast = "memory/notes/hull/note.md", "memory/notes/mast/note.md"
    vault.lay(
        {hull: (first := "- Use steel\n  - never shown here\n"), mast: "- Use steel\n  - one\n- Use steel\n  - two\n"}
    )
    page.goto("notes?topic=mast")
    with page.expect_navigation():
        page.locator(".note", has_text="two").get_by_role("button", name="Forget").click()
    assert (vault.text(hull), vault.text(mast)) == (first, "- Use steel\n  - one\n")
    click(page, "Edit", "link")
    page.get_by_label("Note").fill("Use oak")
    click(page, "Save")
    assert (vault.text(hull), vault.text(mast)) == (first, "- Use oak\n  - one\n")


def test_what_is_typed_outlives_a_refused_alias_and_a_change_to_another_preference(vault, page):
    vault.lay(FILES | {"CLAUDE.md": "## Preferences\n\n- Tabs\n- Metric\n"})
    page.goto("term?name=cal")
    page.get_by_label("Add an alias").fill("tuning, PSR")
    leave_by(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("PSR")
    expect(page.get_by_label("Add an alias")).to_have_value("tuning, PSR")
    page.goto("preferences")
    for at, typed in enumerate(["Tabs, four wide", "Metric units"]):
        page.get_by_text("Edit", exact=True).nth(at).click()
        page.get_by_label("Markdown").nth(at).fill(typed)
    leave_by(page, "Control+Enter")
    assert vault.text("CLAUDE.md") == "## Preferences\n\n- Tabs\n- Metric units\n"
    expect(page.get_by_label("Markdown").first).to_have_value("Tabs, four wide")


def test_a_note_for_one_repository_stays_so_when_it_is_edited(vault, page):
    file, note = "memory/notes/site/note.md", "- 2026-05-01 — Deploy on Fridays [repo:: example.org/a/site 1a2b] ^n-1\n"
    vault.lay({file: note})
    page.goto("notes")
    expect(page.locator(".note")).to_contain_text("only in site")
    click(page, "Edit", "link")
    page.get_by_label("Note").fill("Deploy on Mondays")
    click(page, "Save")
    assert vault.text(file) == note.replace("Fri", "Mon")


def test_a_field_that_a_profile_words_twice_shows_both(vault, page):
    vault.lay({"People/Cy Dahl.md": "---\nrole: Diver\n---\n**Role:** Deep diver, and welder\n"})
    page.goto("person/edit?name=Cy Dahl")
    shown = page.get_by_label("Role").input_value() + page.locator(".field").first.inner_text()
    assert all(wording in shown for wording in ("Diver", "Deep diver, and welder", "moves that to its notes"))
    page.get_by_label("Role").fill("Pilot")
    click(page, "Save")
    assert vault.text("People/Cy Dahl.md") == "---\nrole: Pilot\n---\n**Role:** Pilot\n\n## Notes\n- Was listed as: Deep diver, and welder\n"  # fmt: skip
