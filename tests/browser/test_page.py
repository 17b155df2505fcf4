import shutil
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.using import ANA, FILES, GLOSSARY, HOT, TABLE, click, leave_by, press
from vault_memory.recall.notes import all_notes, remember_note
from vault_memory.sharing.attaching import attach


def test_arrow_keys_move_through_the_three_panes(vault, page):
    vault.lay(FILES).write(remember_note, "Use steel.", today=date(2026, 5, 1), topic="hull", kind="decision")
    page.goto("")
    title, focused = page.locator("h1"), page.locator(":focus")
    expect(title).to_have_text("Ana Brik")
    press(page, "ArrowDown")
    expect(title).to_have_text("Bo Lind")
    press(page, "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowRight")
    expect(focused).to_contain_text("calibration")
    press(page, "ArrowDown")
    expect(title).to_have_text("PSR")
    page.reload()
    expect(focused).to_contain_text("status report")
    press(page, "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowRight")
    expect(focused).to_contain_text("All")
    press(page, "ArrowDown", "ArrowRight")
    expect(title).to_have_text("hull / decision")
    expect(focused).to_contain_text("Use steel.")


def test_arrow_keys_turn_the_pages_of_a_long_list(vault, page):
    vault.lay({GLOSSARY: TABLE + "".join(f"| T{number:02}X | meaning |\n" for number in range(60))})
    page.goto("term?name=T49X")
    press(page, "ArrowDown")
    expect(page.locator(":focus")).to_contain_text("T50X")
    expect(page.locator("#items .row")).to_have_count(10)
    press(page, "ArrowUp")
    expect(page.locator("h1")).to_have_text("T49X")


def test_back_returns_to_the_entry_clicked_before(vault, page):
    vault.lay(FILES)
    page.goto("")
    page.get_by_role("link", name="Bo Lind").click()
    expect(page.locator("h1")).to_have_text("Bo Lind")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Ana Brik")


def test_one_box_decodes_and_searches_and_an_unknown_word_can_be_taught(vault, page):
    vault.lay(FILES | {"2026-05-20.md": "The cal drifted overnight.\n"})
    page.goto("search?q=x&mode=lexical")
    press(page, "/")
    page.keyboard.type("has the cal drifted, and is the QZR out?")
    leave_by(page, "Enter")
    expect(page.locator(".sentence mark.resolved")).to_have_text(["cal"])
    expect(page.locator(".sentence mark.unknown")).to_have_text(["QZR"])
    expect(page.locator(".hit .place").first).to_have_text("2026-05-20.md:1")
    page.get_by_text("Say what it is").click()
    page.get_by_label("Meaning of QZR").fill("quiz report")
    leave_by(page, "Enter")
    assert vault.text(GLOSSARY) == FILES[GLOSSARY] + "| QZR | quiz report |\n"


def test_an_edit_is_written_and_undone_by_keyboard(vault, page):
    before = vault.lay(FILES).snapshot()
    page.goto("")
    leave_by(page, "e")
    page.get_by_label("Role").fill("Head of purchasing")
    leave_by(page, "Enter")
    assert vault.snapshot() == before | {ANA: FILES[ANA].replace("Buyer", "Head of purchasing").encode()}
    leave_by(page, "u")
    expect(page.get_by_role("status")).to_have_text("Undid: Edited Ana Brik")
    expect(page.locator("#content")).to_contain_text("Role: Buyer")
    assert vault.snapshot() == before


def test_an_edit_over_a_changed_file_is_refused_and_the_typed_text_kept(vault, page):
    vault.lay(FILES)
    page.goto("person/edit?name=Ana Brik")
    page.get_by_label("Role").fill("Director")
    vault.lay({ANA: (theirs := "# Ana Brik\n\n**Role:** Planner\n**Affiliation:** Zenith\n")})
    click(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text(f"{ANA} changed since this was shown")
    expect(page.get_by_label("Role")).to_have_value("Director")
    expect(page.get_by_text("The file now says: Planner")).to_be_visible()
    assert vault.text(ANA) == theirs
    click(page, "Save")
    assert vault.text(ANA) == theirs.replace("Planner", "Director")


def test_an_entry_is_pinned_given_an_alias_and_forgotten(vault, page):
    vault.lay(FILES | {"CLAUDE.md": HOT + "| PSR | status report |\n"})
    page.goto("term?name=cal")
    leave_by(page, "p")
    assert vault.text("CLAUDE.md") == HOT + "| PSR | status report |\n| cal | calibration |\n"
    assert 'pins = ["cal"]' in vault.text(".vault-memory/config.toml")
    leave_by(page, "p")
    assert "pins = []" in vault.text(".vault-memory/config.toml")
    page.get_by_label("Add an alias").fill("calib")
    leave_by(page, "Enter")
    assert vault.match("cal").aliases == ["calib"]
    click(page, "Drop the alias calib")
    assert vault.match("cal").aliases == []
    before = vault.snapshot()
    click(page, "Forget")
    assert vault.text(GLOSSARY) == TABLE + "| PSR | status report |\n"
    click(page, "Undo")
    assert vault.snapshot() == before


def test_a_note_is_added_edited_and_forgotten(vault, page):
    def stored():
        return [(note.file, note.day, note.text) for note in all_notes(str(vault.path))]

    page.goto("notes")
    leave_by(page, "n")
    page.get_by_label("Note").fill("Use steel.")
    page.get_by_label("Topic").fill("Hull")
    leave_by(page, "Enter")
    assert stored() == [("memory/notes/hull/note.md", "2026-06-01", "Use steel.")]
    press(page, "ArrowRight")
    leave_by(page, "e")
    page.get_by_label("Note").fill("Use brass.\nIt lasts.")
    leave_by(page, "Control+Enter")
    assert stored() == [("memory/notes/hull/note.md", "2026-06-01", "Use brass.\nIt lasts.")]
    click(page, "Forget")
    assert stored() == []


def test_candidates_are_accepted_edited_and_dismissed_by_keyboard(vault, page):
    inbox = "# Inbox\n\n- [ ] **SAT** (term) — site test\n- [ ] **XYZ** (term) —\n- [ ] **DVL** (term) — log\n"
    vault.lay({GLOSSARY: TABLE, "memory/inbox.md": inbox})
    page.goto("")
    leave_by(page, "3")
    expect(page.locator(":focus h3")).to_have_text("SAT")
    press(page, "ArrowDown")
    leave_by(page, "Delete")
    assert vault.text(".vault-memory/dismissed.txt") == "XYZ\n"
    expect(page.locator(":focus")).to_contain_text("DVL")
    page.keyboard.type("Doppler log")
    leave_by(page, "Enter")
    assert vault.text(GLOSSARY) == TABLE + "| DVL | Doppler log |\n"
    expect(page.locator(":focus")).to_contain_text("SAT")
    leave_by(page, "Enter")
    assert vault.text(GLOSSARY) == TABLE + "| DVL | Doppler log |\n| SAT | site test |\n"
    assert vault.text("memory/inbox.md") == "# Inbox\n\n"
    expect(page.locator("h1")).to_have_text("The inbox is empty")


def test_a_plan_is_shown_as_a_diff_trimmed_applied_and_undone(vault, page):
    notes = {f"2026-05-2{day}.md": "the cal and the PSR\n" for day in range(3)} | {"2026-01-05.md": "the RMK\n"}
    before = vault.lay(FILES | notes | {"CLAUDE.md": HOT + "| RMK | mooring kit |\n"}).snapshot()
    page.goto("hot")
    expect(page.locator(".fading li")).to_have_text(["RMK stale"])
    click(page, "Skip PSR", "link")
    expect(page.locator(".diff b")).to_contain_text(["CLAUDE.md", GLOSSARY, ".vault-memory/config.toml (new)"])
    expect(page.locator(".diff del")).to_have_text(["| RMK | mooring kit |"])
    assert vault.snapshot() == before
    click(page, "Apply")
    assert vault.text("CLAUDE.md") == HOT + "| cal | calibration |\n"
    assert vault.text(GLOSSARY) == FILES[GLOSSARY] + "| RMK | mooring kit |\n"
    leave_by(page, "4")
    click(page, "Undo")
    assert vault.snapshot() == before


@pytest.fixture
def other_site():
    """A second server on loopback, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append((self.path, self.headers["Referer"], self.headers["Cookie"]))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_markup_in_notes_stays_text_and_loads_nothing(vault, page, other_site):
    site, asked = other_site
    markup = f'<script>document.title=1</script> <img src="{site}/a"> ![b]({site}/b) [c](javascript:document.title=1)'
    vault.lay(
        {ANA: f"# Ana Brik\n\n**Role:** {markup}\n\n[minutes]({site}/minutes)\n", "2026-05-20.md": f"Ana {markup}"}
    )
    vault.write(remember_note, markup, today=date(2026, 5, 1))
    for view in ("notes", "search?q=document.title&mode=lexical", "undo", "person"):
        page.goto(view)
        expect(page.locator("main")).to_contain_text("script>document.title=1")
        expect(page.locator("main :is(script, img, [href^=javascript i])")).to_have_count(0)
    with page.expect_response(f"{site}/minutes"):
        page.get_by_role("link", name="minutes", exact=True).click(no_wait_after=True)
    assert asked == [("/minutes", None, None)], "a link that is followed carries no token"


@pytest.mark.parametrize("width", [360, 375])
def test_no_view_and_no_tab_bar_is_wider_than_a_narrow_window(vault, page, width):
    shutil.copytree(Path(__file__).parents[2] / "examples/vault", vault.path, dirs_exist_ok=True)
    vault.lay({"memory/inbox.md": "".join(f"- [ ] **Q{number}X** (term) —\n" for number in range(120))})
    vault.write(remember_note, "long" * 100, today=date(2026, 5, 1))
    (team := vault.path.with_name("team")).mkdir()
    attach("a-team-with-a-long-name", str(team))
    page.set_viewport_size({"width": width, "height": 700})
    for view in (
        "person", "project", "term", "notes", "preferences", "search?q=ask Sam about QZR&mode=lexical", "hot", "inbox",
        "undo", "read?file=memory/glossary.md", "person/merge?name=Sam Okafor", "person/mentions?name=Todd Marsh",
        "term?vault=a-team-with-a-long-name",
    ):  # fmt: skip
        assert page.goto(view).ok
        assert page.evaluate("document.documentElement.scrollWidth") == width, view
        tabs = [tab.bounding_box() for tab in page.locator(".tabs a").all()]
        assert len({round(box["y"]) for box in tabs}) == 1
        assert tabs[-1]["x"] + tabs[-1]["width"] <= width
