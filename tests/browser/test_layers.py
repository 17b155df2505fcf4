"""The nearest vault, with the global one and an attached one behind it."""

import pytest
from playwright.sync_api import expect

from tests.browser.using import ANA, FILES, GLOSSARY, TABLE, click, leave_by
from tests.conftest import Scratch
from vault_memory.sharing.attaching import attach, detach
from vault_memory.store.home import set_user_setting

INBOX, TODD, IVO = "memory/inbox.md", "memory/people/todd-marsh.md", "memory/people/ivo-kranz.md"


@pytest.fixture
def mine(tmp_path):
    mine = Scratch(tmp_path / "mine").lay({TODD: "# Todd Marsh\n\n**Role:** Finance\n"})
    set_user_setting("global_vault", str(mine.path))
    return mine


@pytest.fixture
def team(tmp_path):
    team = Scratch(tmp_path / "theirs").lay({
        GLOSSARY: TABLE + "| PSR | pipeline review |\n| RMK | mooring kit |\n",
        IVO: "# Ivo Kranz\n\n**Role:** Diver\n",
        "CLAUDE.md": "## Preferences\n\n- Tabs\n",
        "Log.md": "# Log\n\nThe winch jammed, said Ivo Kranz. See [[Winch]].\n",
        "Winch.md": "Grease it monthly.\n",
    })  # fmt: skip
    attach("team", str(team.path))
    return team


@pytest.fixture
def state(vault, mine, team):
    """Returns the files of all three."""
    vault.lay(FILES)
    return lambda: [each.snapshot() for each in (vault, mine, team)]


def shown_vault(page):
    return expect(page.locator(".layers [aria-current]"))


def test_an_answer_says_its_vault_and_is_read_there(vault, state, page):
    vault.lay({"Winch.md": "Another note.\n", "2026-05-20.md": "Lunch with Ivo Kranz.\n"})
    before = state()
    page.goto("search?q=ask Todd if the PSR has the RMK&mode=lexical")
    expect(page.locator(".decoded .vault")).to_have_text(["global", "team", "team"])
    expect(page.locator(".decoded")).to_contain_text("Or else pipeline review")
    click(page, "pipeline review", "link")
    shown_vault(page).to_have_text("team")
    expect(page.locator("#content .warnings")).to_have_text("Your agent takes this name from local: status report")
    page.get_by_label("Search, or decode").fill("Ana saw the winch jammed")
    leave_by(page, "Enter")
    expect(page.locator(".decoded")).to_contain_text("Ana Brik")
    click(page, "Log.md:3", "link")
    expect(page.locator("#marked mark").first).to_have_text("winch jammed")
    click(page, "Winch", "link")
    expect(page.locator("article")).to_have_text("Grease it monthly.")
    assert "theirs%2FWinch.md" in page.get_by_role("link", name="Open in Obsidian").get_attribute("href")
    page.goto("go?name=Ivo")
    expect(page.locator("#mentions footer")).to_contain_text(["local 2026-05-20.md:1", "Log.md:3"])
    click(page, "2026-05-20.md:1", "link")
    shown_vault(page).to_have_text("local")
    assert state() == before


def test_the_global_vault_is_edited_and_undone_in_its_own_view(vault, mine, state, page):
    page.goto("term?name=cal")
    click(page, "Forget")
    before = state()
    click(page, "global", "link")
    leave_by(page, "e")
    page.get_by_label("Role").fill("Treasurer")
    click(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("Edited Todd Marsh (in the vault global)")
    assert state() == [before[0], mine.snapshot() | {TODD: b"# Todd Marsh\n\n**Role:** Treasurer\n"}, before[2]]
    click(page, "Undo")
    shown_vault(page).to_have_text("global")
    assert state() == before


def test_an_attached_vault_is_only_read_until_changes_are_allowed(team, state, page):
    before = state()
    for view in ("person", "term", "notes", "preferences", "hot", "inbox", "undo"):
        page.goto(f"{view}?vault=team")
        expect(page.locator("main button:visible, main .writes:visible")).to_have_count(0)
    page.goto("preferences?vault=team")
    expect(page.locator(".lead")).to_contain_text("does not take them for yours")
    page.goto("person?vault=team")
    page.locator("button.danger").evaluate("button => button.click()")  # as in a tab from before changes were stopped
    expect(page.get_by_role("alert")).to_contain_text("you have not allowed changes")
    assert state() == before
    click(page, "Allow changes to team")
    click(page, "Forget")
    assert not (team.path / IVO).exists()
    click(page, "Undo")
    assert state() == before
    click(page, "Stop changes")
    page.goto("person/edit?name=Ivo Kranz&vault=team")
    page.get_by_label("Role").fill("Pilot")
    leave_by(page, "Control+Enter")
    assert state() == before
    click(page, "Write it to team")
    assert team.text(IVO) == "# Ivo Kranz\n\n**Role:** Pilot\n"


def test_a_change_to_a_global_entry_goes_there_and_undo_follows(mine, state, page):
    page.goto("term?name=cal")
    click(page, "Forget")
    before = state()
    page.goto("person/new")
    page.get_by_label("Full name").fill("Todd Marsh")
    page.get_by_label("Also known as").fill("Toddy")
    click(page, "Remember")
    shown_vault(page).to_have_text("global")
    expect(page.locator(".chip")).to_contain_text(["Toddy"])
    assert "Toddy" in mine.text(TODD)
    page.goto("undo")
    expect(page.locator(".lead")).to_have_text("Remembered Todd Marsh (in the vault global)")
    click(page, "Undo")
    assert state() == before
    expect(page.locator(".lead")).to_have_text("Forgot cal")


@pytest.mark.parametrize(("choice", "written"), [("Write it to team", 2), ("Make a separate entry here", 0)])
def test_a_change_to_an_attached_entry_asks_where_it_goes(state, page, choice, written):
    before = state()
    page.goto("person/new")
    page.get_by_label("Full name").fill("Ivo Kranz")
    page.get_by_label("Contact").fill("by radio")
    click(page, "Remember")
    expect(page.get_by_role("alert")).to_have_text("Ivo Kranz is in the attached vault team. Nothing was written.")
    assert state() == before
    expect(page.get_by_role("button", name=choice)).to_be_in_viewport()
    click(page, choice)
    expect(page.locator(".prose.profile")).to_contain_text("by radio")
    assert [at for at, files in enumerate(state()) if files != before[at]] == [written]
    assert b"by radio" in state()[written][IVO]
    click(page, "Undo")
    assert state() == before


def test_a_candidate_names_an_entry_of_another_vault_and_one_undo_takes_both_changes_back(vault, team, state, page):
    vault.lay({INBOX: "- [ ] **Teddy** (person) —\n  - at the regatta\n- [ ] **Skip** (person) —\n"})
    before = state()
    page.goto("inbox")
    page.get_by_label("Meaning of Teddy").fill("Todd Marsh")
    leave_by(page, "Enter")
    expect(page.get_by_role("status")).to_contain_text("in the vault global")
    assert (vault.match("Teddy").vault, vault.match("Teddy").meaning) == ("global", "Finance")
    assert vault.text(INBOX) == "- Teddy (accepted)\n  - at the regatta\n- [ ] **Skip** (person) —\n"
    click(page, "Undo")
    assert state() == before
    page.get_by_role("form", name="Skip").get_by_label("Another name for…").check()
    page.get_by_label("Meaning of Skip").press_sequentially("Ivo")
    expect(page.locator("#names option")).to_have_text(["Ivo Kranz"])
    page.get_by_label("Meaning of Skip").fill("Ivo Kranz")
    leave_by(page, "Enter")
    assert state() == before
    click(page, "Write it to team")
    assert "Skip" in team.text(IVO)
    assert "Skip" not in vault.text(INBOX)
    click(page, "Undo")
    assert state() == before


def test_a_doubtful_word_is_an_entry_of_the_vault_that_the_button_names(vault, team, state, page):
    vault.lay({INBOX: "- [ ] **Ivo Krantz** (person) —\n"})
    before = state()
    page.goto("search?q=send the RMKK&mode=lexical")
    click(page, "This one, in team: RMK")
    assert (vault.match("RMKK").name, state()[:2]) == ("RMK", before[:2])
    expect(page.locator(".sentence mark.resolved")).to_have_text("RMKK")
    click(page, "Undo")
    assert state() == before
    page.goto("inbox")
    click(page, "This one, in team: Ivo Kranz")
    assert "Ivo Krantz" in team.text(IVO)
    assert "Krantz" not in vault.text(INBOX)


def test_in_a_teams_vault_a_remark_is_kept_apart_and_shown(vault, page):
    vault.lay(FILES).git("init")
    vault.run("start", "--team")
    page.goto("person/edit?name=Ana Brik")
    page.get_by_label("Add a remark").fill("Slow to answer")
    click(page, "Save")
    assert vault.text(ANA) == FILES[ANA]
    assert "Slow to answer" in vault.text("memory/notes/ana-brik/remark.local.md")
    expect(page.locator("#notes")).to_contain_text("Slow to answer")
    page.goto("notes")
    expect(page.locator(".note")).to_contain_text("only yours")


def test_the_vaults_follow_the_settings_while_the_page_runs(team, state, page):
    page.goto("term")
    expect(page.locator(".layers a")).to_have_text(["local", "global", "team"])
    team.path.rename(team.path.with_name("moved"))
    click(page, "team", "link")
    expect(page.locator("main")).to_contain_text("No open vault is called team")
    click(page, "Back to the vault", "link")
    expect(page.locator("p.layers")).to_contain_text("the attached vault team is no longer in")
    detach("team")
    page.reload()
    expect(page.locator(".layers")).to_have_text("Vaults local global")


def test_with_no_vault_of_ones_own_an_attached_one_opens_to_be_read(team, browse, home, page):
    before = team.snapshot()
    page.goto(browse("RMK", cwd=home))
    expect(page.locator(".lead")).to_have_text("mooring kit")
    expect(page.locator("main button:visible")).to_have_count(0)
    click(page, "Allow changes to team")
    click(page, "Forget")
    assert "RMK" not in team.text(GLOSSARY)
    click(page, "Undo")
    assert team.snapshot() == before


def test_the_global_vault_can_be_the_one_that_is_opened(mine, team, browse, page):
    page.goto(browse("Todd", "--vault", mine.path))
    expect(page.locator("h1")).to_have_text("Todd Marsh")
    expect(page.locator(".layers a")).to_have_text(["local", "team"])
