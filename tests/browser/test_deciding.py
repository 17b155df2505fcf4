from playwright.sync_api import expect

from tests.browser.using import FILES, GLOSSARY, click, leave_by

INBOX, TODD = "memory/inbox.md", "memory/people/todd-marsh.md"


def waiting(*names, kind="term"):
    return {INBOX: "# Inbox\n\n" + "".join(f"- [ ] **{name}** ({kind}) —\n" for name in names)}


def test_a_candidate_becomes_the_kind_that_is_chosen(vault, page):
    vault.lay(
        FILES
        | {TODD: "# Todd Marsh\n\n**Role:** Finance\n"}
        | waiting("Teddy", "Osprey", "Nene", "Calib", kind="person")
    )
    page.goto("inbox")
    for name, kind, meaning in [
        ("Teddy", "Person", "Todd Marsh"),
        ("Osprey", "Project", "A new mast"),
        ("Nene", "Another name for…", "Ana Brik"),
        ("Calib", "Term", "the calibration lab"),
    ]:
        page.get_by_role("form", name=name).get_by_label(kind, exact=True).check()
        page.get_by_label(f"Meaning of {name}").fill(meaning)
        leave_by(page, "Enter")
    assert (vault.match("Teddy").name, vault.match("Teddy").meaning) == ("Todd Marsh", "Finance")
    assert "A new mast" in vault.text("memory/projects/osprey.md")
    assert vault.match("Nene").name == "Ana Brik"
    assert "| Calib | the calibration lab |" in vault.text(GLOSSARY)
    assert vault.text(INBOX) == "# Inbox\n\n"


def test_a_doubtful_word_is_this_one_or_something_new_and_the_sentence_stays(vault, page):
    sams = {f"memory/people/sam-{name.lower()}.md": f"# Sam {name}\n" for name in ("Okafor", "Whitlock")}
    vault.lay(FILES | sams)
    page.goto("search?q=ask Sam about the PSRR&mode=lexical")
    click(page, "This one: Sam Whitlock")
    assert "Sam" in vault.match("Sam Whitlock").aliases
    expect(page.locator(".sentence")).to_have_text("ask Sam about the PSRR")
    expect(page.get_by_role("button", name="This one: PSR")).to_be_visible()
    page.get_by_text("Something new").click()
    page.get_by_label("Project", exact=True).check()
    page.get_by_label("Meaning of PSRR").fill("Pier refit")
    leave_by(page, "Enter")
    assert "Pier refit" in vault.text("memory/projects/psrr.md")
    expect(page.locator(".sentence mark.resolved")).to_have_text(["Sam", "PSRR"])


def test_what_is_typed_in_other_cards_outlives_a_decision(vault, page):
    vault.lay(FILES | waiting("AAX", "BBX", "CCX"))
    page.goto("inbox")
    page.get_by_role("form", name="CCX").get_by_label("Project").check()
    for name in ("AAX", "CCX", "BBX"):
        page.get_by_label(f"Meaning of {name}").fill(f"all about {name.lower()}")
    leave_by(page, "Enter")
    assert vault.text(GLOSSARY) == FILES[GLOSSARY] + "| BBX | all about bbx |\n"
    expect(page.get_by_label("Meaning of AAX")).to_have_value("all about aax")
    expect(page.get_by_label("Meaning of CCX")).to_have_value("all about ccx")
    expect(page.get_by_role("form", name="CCX").get_by_label("Project")).to_be_checked()


def test_typing_on_a_focused_card_writes_its_meaning_and_decides_nothing(vault, page):
    before = vault.lay(FILES | waiting("AAX", "BBX")).snapshot()
    page.goto("inbox")
    expect(page.locator(":focus h3")).to_have_text("AAX")
    page.keyboard.type("1 dead adder, a joke")
    expect(page.get_by_label("Meaning of AAX")).to_have_value("1 dead adder, a joke")
    assert vault.snapshot() == before
    leave_by(page, "Enter")
    assert vault.match("AAX").meaning == "1 dead adder, a joke"
    leave_by(page, "Control+z")
    assert vault.snapshot() == before


def test_this_one_needs_no_meaning_and_keeps_one_that_was_typed(vault, page):
    sams = {f"memory/people/sam-{name.lower()}.md": f"# Sam {name}\n" for name in ("Okafor", "Whitlock")}
    vault.lay(FILES | sams | {INBOX: "- [ ] **PSRR** (term) —\n- [ ] **Sam** (person) — likes tea\n"})
    page.goto("inbox")
    click(page, "This one: PSR")
    assert vault.match("PSRR").name == "PSR"
    page.get_by_label("Meaning of Sam").fill("likes green tea")
    click(page, "This one: Sam Whitlock")
    assert "likes green tea" in vault.text("memory/people/sam-whitlock.md")


def test_in_a_search_a_full_name_for_an_unknown_one_is_no_role(vault, page):
    vault.lay(FILES)
    page.goto("search?q=Teddy&mode=lexical")
    page.get_by_text("Say what it is").click()
    page.get_by_label("Meaning of Teddy").fill("Todd Marsh")
    leave_by(page, "Enter")
    assert (vault.match("Teddy").name, vault.match("Teddy").details.get("Role")) == ("Todd Marsh", None)
    assert "Teddy" in vault.text(TODD)
    expect(page.locator(".sentence mark.resolved")).to_have_text("Teddy")
