from playwright.sync_api import expect

from tests.browser.using import FILES, click

MEETING = "# Sync\n\n" + "Filler.\n\n" * 60 + "First line.\nAna Brik saw the pumps drifting. See [[Pump#Seals]].\n"


def test_an_entry_says_where_it_is_mentioned_and_a_mention_is_read_in_its_note(vault, page):
    before = vault.lay(FILES | {
        "2026-05-20.md": MEETING,
        "2026-05-01.md": "Met Ana Brik.\n\n- [ ] Call Ana Brik 📅 2026-05-10\n- [x] Thank Ana Brik\n",
        "memory/notes/hull/decision.md": "- 2026-04-01 — Ana Brik picks the steel.\n",
        "Parts/Pump.md": "# Pump\n\n%% secret %%\n\n## Seals\n\nViton.\n",
    }).snapshot()  # fmt: skip
    page.goto("person?name=Ana Brik")
    expect(page.locator("#tasks li")).to_contain_text(["overdue since 2026-05-10"])
    expect(page.locator("#notes li p")).to_have_text(["Ana Brik picks the steel."])
    expect(page.locator("#mentions .place")).to_have_text(["2026-05-20.md:124", "2026-05-01.md:1", "2026-05-01.md:4"])
    click(page, "2026-05-20.md:124", "link")
    expect(page.locator("#marked")).to_have_text("Ana Brik saw the pumps drifting. See Pump › Seals.")
    expect(page.locator("#marked")).to_be_in_viewport()
    expect(page.locator("mark")).to_have_text(["Ana Brik"])
    click(page, "Pump › Seals", "link")
    expect(page.locator("#marked")).to_have_text("Seals")
    expect(page.locator("main")).not_to_contain_text("secret")
    assert vault.snapshot() == before


def test_a_hit_has_its_words_marked_or_says_that_it_has_none(vault, page):
    vault.lay(FILES | {"2026-05-20.md": MEETING})
    page.goto("search?q=the pump drifts&mode=lexical")
    expect(page.locator(".hit mark").first).to_have_text("pumps drifting")
    expect(page.locator(".unmatched")).to_have_count(0)
    with page.expect_navigation():
        page.locator(".hit .place").first.click()
    expect(page.locator("mark")).to_have_text(["pumps drifting", "Pump"])
    page.goto("search?q=on May 20&mode=lexical")
    expect(page.locator(".unmatched")).to_contain_text("No word of your query is in these passages.")


def test_a_link_to_a_note_that_the_index_lacks_opens_nothing(vault, page):
    vault.lay({"Log.md": "See [[Salaries]].\n", ".trash/Salaries.md": "Secret.\n"})
    page.goto("read?file=Log.md")
    click(page, "Salaries", "link")
    expect(page.get_by_role("alert")).to_contain_text("No note that is read is called Salaries")
    assert page.goto("read?file=.trash/Salaries.md").status == 404
    expect(page.locator("main")).not_to_contain_text("Secret")
