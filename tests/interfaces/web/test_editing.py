from datetime import date

import pytest

from vault_memory.edit import remember
from vault_memory.recall.notes import all_notes, remember_note

GLOSSARY = "memory/glossary.md"
TABLE = "| Term | Meaning | Context |\n|---|---|---|\n"
HOT = "## Terms\n\n| Term | Meaning |\n|---|---|\n"
PROFILE = "memory/people/ana-brik.md"


def test_a_second_meaning_is_refused_in_the_words_of_the_page(vault, visitor):
    before = vault.lay({GLOSSARY: TABLE + "| cal | calibration | |\n"}).snapshot()
    view = visitor.post("/term/new", name="cal", meaning='a "calendar"')
    assert visitor.notice(view) == "cal is already “calibration” (memory/glossary.md:3). To change it, edit that entry."
    assert visitor.find(view, r'name="meaning" value="(.*?)"') == ['a "calendar"']
    assert vault.snapshot() == before


def test_a_person_and_a_project_are_added_with_their_fields(vault, visitor):
    visitor.post("/person/new", name="Ana Brik", role="Buyer", aliases="Nene, AB", handle="", hot="on")
    view = visitor.post("/project/new", name="Kestrel", status="Active", background="New optics", aliases="")
    assert visitor.find(view, r"<h1.*?>(.*?)</h1>") == ["Kestrel"]
    ana = vault.match("Nene")
    assert (ana.name, ana.tier, ana.details["Role"], sorted(ana.aliases)) == (
        "Ana Brik",
        "hot",
        "Buyer",
        ["AB", "Nene"],
    )
    assert (vault.match("Kestrel").meaning, vault.match("Kestrel").details["Status"]) == ("New optics", "Active")


def test_editing_a_context_leaves_each_tier_its_wording(vault, visitor):
    vault.lay(
        {GLOSSARY: TABLE + "| cal | calibration | bath |\n", "CLAUDE.md": (hot := HOT + "| cal | our tuning |\n")}
    )
    path = "/term/edit?name=cal"
    visitor.post(path, seen=visitor.seen(path), meaning="calibration", context="tank | pier")
    assert vault.text(GLOSSARY) == TABLE + "| cal | calibration | tank \\| pier |\n"
    assert vault.text("CLAUDE.md") == hot


def test_an_untouched_form_changes_nothing_and_an_emptied_field_is_refused(vault, visitor):
    before = vault.lay({PROFILE: "# Ana Brik\n\n**Role:** Buyer\n"}).snapshot()
    path, form = "/person/edit?name=Ana Brik", {"affiliation": "", "contact": "", "was-role": "Buyer"}
    view = visitor.post(path, seen=visitor.seen(path), role="Buyer", **form)
    assert visitor.notice(view) == "Nothing to change: the vault has that already."
    view = visitor.post(path, seen=visitor.seen(path), role=" ", **form)
    assert visitor.notice(view).startswith("The role cannot be emptied here.")
    assert vault.snapshot() == before


def test_editing_a_source_keeps_the_bytes_of_other_lines(vault, visitor):
    vault.lay({PROFILE: "\ufeff# Ana Brik\r\n\n**Role:** Buyer\r\n\r\n- one".encode()})
    path = f"/person/source?name=Ana Brik&file={PROFILE}"
    (text,) = visitor.find(visitor.get(path), r"<textarea.*?>\n(.*?)</textarea>")
    visitor.post(path, seen=visitor.seen(path), text=text.replace("- one", "- two\n- 3").replace("\n", "\r\n"))
    assert vault.text(PROFILE) == "\ufeff# Ana Brik\r\n\n**Role:** Buyer\r\n\r\n- two\r\n- 3"


def test_typed_text_is_kept_even_if_the_entry_is_gone(vault, visitor):
    vault.lay({GLOSSARY: TABLE + "| cal | calibration | |\n"})
    edit, source = "/term/edit?name=cal", f"/term/source?name=cal&file={GLOSSARY}"
    stamp = visitor.seen(edit)
    vault.lay({GLOSSARY: TABLE})
    for view in (visitor.post(edit, seen=stamp, meaning="my words"), visitor.post(source, seen=stamp, text="my words")):
        assert visitor.notice(view) == "cal is no longer in the vault, so nothing was written."
        assert "my words" in view.text
    assert vault.text(GLOSSARY) == TABLE


def test_of_two_namesakes_only_the_one_shown_is_changed(vault, visitor):
    vault.lay({GLOSSARY: TABLE + "| PM | project manager | |\n| PM | maintenance | |\n"})
    assert "shares its name with another entry" in visitor.notice(visitor.post("/term/pin?name=PM&nth=1", how="hot"))
    source = f"/term/source?name=PM&nth=1&file={GLOSSARY}"
    visitor.post(source, seen=visitor.seen(source), text="| PM | upkeep | |")
    assert vault.text(GLOSSARY) == TABLE + "| PM | project manager | |\n| PM | upkeep | |\n"
    visitor.post("/term/forget?name=PM&nth=1", seen=visitor.seen("/term?name=PM&nth=1"))
    assert vault.text(GLOSSARY) == TABLE + "| PM | project manager | |\n"


def test_forgetting_is_refused_if_the_entry_changed_since_it_was_shown(vault, visitor):
    vault.lay({PROFILE: "# Ana Brik\n"})
    stamp = visitor.seen("/person")
    before = vault.lay({PROFILE: "# Ana Brik\n\n- New and unseen.\n"}).snapshot()
    assert "changed since this was shown" in visitor.notice(visitor.post("/person/forget?name=Ana Brik", seen=stamp))
    assert vault.snapshot() == before


def test_a_note_edited_meanwhile_is_refused_with_both_texts(vault, visitor):
    vault.write(remember_note, "Use steel.", today=date(2026, 5, 1))
    (note,) = all_notes(str(vault.path))
    stamp = visitor.seen(path := f"/notes/edit?id={note.id}")
    before = vault.lay({note.file: vault.text(note.file).replace("steel", "brass")}).snapshot()
    view = visitor.post(path, seen=stamp, text="Use titanium.")
    assert view.status_code == 409
    assert visitor.find(view, r"Use (\w+)\.<") == ["brass", "titanium"]
    assert vault.snapshot() == before


def test_undo_never_takes_back_a_later_change_by_someone_else(vault, visitor):
    stamp = visitor.find(visitor.post("/term/new", name="cal", meaning="calibration"), r'name="seen" value="(\w+)"')[0]
    vault.write(remember.term, "PSR", "status report")
    before = vault.snapshot()
    view = visitor.post("/undo", seen=stamp)
    assert visitor.notice(view) == "That is no longer the latest change, so nothing was undone. This one is."
    assert "Remembered PSR = status report" in view.text
    assert vault.snapshot() == before


def test_a_plan_that_changed_since_it_was_shown_is_not_applied(vault, visitor):
    vault.lay({GLOSSARY: TABLE + "| cal | calibration | |\n| PSR | report | |\n"})
    vault.lay({f"2026-05-2{day}.md": "the cal\n" for day in range(3)})
    stamp = visitor.seen("/hot")
    before = vault.lay({f"2026-05-1{day}.md": "the PSR\n" for day in range(3)}).snapshot()
    view = visitor.post("/hot", seen=stamp)
    assert visitor.notice(view).startswith("The plan changed since it was shown")
    assert visitor.find(view, r'aria-label="Skip (.*?)"') == ["cal", "PSR"]
    assert vault.snapshot() == before


def test_a_refused_candidate_stays_with_the_typed_meaning(vault, visitor):
    inbox = "# Inbox\n\n- [ ] **cal** (term) —\n"
    before = vault.lay({GLOSSARY: TABLE + "| cal | calibration | |\n", "memory/inbox.md": inbox}).snapshot()
    view = visitor.post("/inbox", identity="cal", meaning="calendar")
    assert visitor.notice(view).startswith("cal is already “calibration”")
    assert visitor.find(view, r'name="meaning" value="(.*?)"') == ["calendar"]
    assert vault.snapshot() == before


@pytest.mark.parametrize(
    ("file", "text", "path", "typed", "after"),
    [
        (GLOSSARY, "- **cal** — a `CTD` run in [[Lab|the lab]] ^c\n", "/term/edit?name=cal", {"meaning": "a CTD test in the lab"}, "- **cal** — a `CTD` test in [[Lab|the lab]] ^c\n"),
        (PROFILE, "# Ana Brik\n\n**Role:** Buyer at [[Acme]]\n", "/person/edit?name=Ana Brik", {"role": "Head at Acme"}, "# Ana Brik\n\n**Role:** Head at [[Acme]]\n"),
        ("Projects/Tern.md", "---\ndescription: An old mast\n---\nText here.\n", "/project/edit?name=Tern", {"meaning": "A new mast"}, "---\ndescription: A new mast\n---\nText here.\n"),
        ("Projects/Tern.md", "A **steel** mast for the pier. Due in May.\n", "/project/edit?name=Tern", {"meaning": "A steel mast."}, "A **steel** mast. Due in May.\n"),
        ("memory/projects/tern.md", "# Tern\n", "/project/edit?name=Tern", {"meaning": "A mast"}, "# Tern\n\n## Background\n- A mast\n"),
    ],
)  # fmt: skip
def test_a_field_is_changed_where_it_stands_and_keeps_its_marks(vault, visitor, file, text, path, typed, after):
    vault.lay({file: text})
    view = visitor.post(path, seen=visitor.seen(path), **typed)
    assert vault.text(file) == after, visitor.notice(view)


def test_tiers_that_say_the_same_are_edited_together(vault, visitor):
    vault.lay({GLOSSARY: TABLE + "| cal | calibration run | |\n", "CLAUDE.md": HOT + "| cal | calibration… |\n"})
    visitor.post(path := "/term/edit?name=cal", seen=visitor.seen(path), meaning="tuning")
    assert [source.text for source in vault.match("cal").sources] == ["tuning", "tuning"]


@pytest.mark.parametrize(
    ("text", "typed", "said"),
    [
        (TABLE + "| cal | a | |\n", "| cal | a | b | c |", "The table has 3 columns"),
        (TABLE + "| cal | a | |\n", "| | | |", "That would not be read as an entry."),
        (TABLE + "| cal | a | |\n", "| cal | a | |\nloose words", "“loose words” is no row"),
        ("- **cal** — a\n- **PSR** — b\n", "just some words that name nothing.", "That would not be read as an entry."),
    ],
)
def test_a_source_must_stay_an_entry(vault, visitor, text, typed, said):
    before = vault.lay({GLOSSARY: text}).snapshot()
    view = visitor.post(path := f"/term/source?name=cal&file={GLOSSARY}", seen=visitor.seen(path), text=typed)
    assert visitor.notice(view).startswith(said)
    assert vault.snapshot() == before


def test_an_entry_that_is_renamed_in_its_text_opens_under_its_new_name(vault, visitor):
    vault.lay({GLOSSARY: TABLE + "| abc | a | |\n| cal | b | |\n"})
    view = visitor.post(f"/term/source?name=cal&file={GLOSSARY}", was="| cal | b | |", text="| tune | b | |\r\n")
    assert visitor.find(view, r"<h1.*?>(.*?)</h1>") == ["tune"]
    assert vault.text(GLOSSARY) == TABLE + "| abc | a | |\n| tune | b | |\n"


def test_all_that_forgetting_takes_was_shown(vault, visitor):
    notes = "memory/notes/hull/note.md"
    vault.lay({GLOSSARY: "- **cal** — a run\n  - only on Mondays\n", notes: "- Keep ^k\n- Go ^g\n  - one\n\n  two\n"})
    assert "only on Mondays" in visitor.get("/term").text
    assert {"one", "two"} <= set(visitor.find(visitor.get("/notes"), r"<p>(\w+)</p>"))
    visitor.post("/notes/forget?id=g", seen=visitor.seen("/notes"))
    assert vault.text(notes) == "- Keep ^k\n"


def test_a_note_is_edited_on_its_page_and_must_stay_one_note(vault, visitor):
    notes = "memory/notes/hull/idea.md"
    vault.lay({notes: (text := "".join(f"* Try **{number}**\n  twice ^n{number}\n" for number in range(60)))})
    path = "/notes/edit?id=n3&kind=idea&page=2"
    view = visitor.post(path, seen=visitor.seen(path), text="Try\n- this")
    assert visitor.notice(view).startswith("That would not be read as one note.")
    view = visitor.post(path, seen=visitor.seen(path), text="Try **3**\r\nthrice")
    assert vault.text(notes) == text.replace("twice ^n3\n", "thrice ^n3\n")
    assert "2 of 2" in view.text


def test_two_namesakes_are_merged_only_as_shown(vault, visitor):
    vault.lay({GLOSSARY: (text := TABLE + "| PM | upkeep | |\n| PM | maintenance | |\n")})
    (path,) = visitor.find(visitor.get("/term/merge?name=PM&nth=1"), r'href="/token(/term/merge[^"]*)"')
    stamp = visitor.seen(path)
    vault.lay({GLOSSARY: text.replace("maintenance", "servicing")})
    assert visitor.notice(visitor.post(path, seen=stamp)).startswith("The files changed since this was shown")
    visitor.post(path, seen=visitor.seen(path))
    assert vault.match("PM").meaning == "upkeep; servicing"


def test_a_preference_that_changed_meanwhile_is_left_and_the_typed_text_kept(vault, visitor):
    before = vault.lay({"CLAUDE.md": "## Preferences\n- Long answers\n"}).snapshot()
    view = visitor.post("/preferences", file="CLAUDE.md", was="Short answers", text="my words")
    assert visitor.notice(view).startswith("That preference was changed or removed")
    assert ("my words" in view.text, vault.snapshot()) == (True, before)


def test_a_skip_that_the_plan_no_longer_has_keeps_the_others(vault, visitor):
    vault.lay({GLOSSARY: TABLE + "| cal | calibration | |\n| PSR | report | |\n"})
    vault.lay({f"2026-05-2{day}.md": "the cal and the PSR\n" for day in range(3)})
    visitor.post(path := "/hot?skip=gone&skip=cal&skip=cal", seen=visitor.seen(path))
    assert (vault.match("cal").tier, vault.match("PSR").tier) == ("glossary", "hot")


def test_an_empty_note_takes_its_first_text(vault, visitor):
    vault.lay({"People/Ana Brik.md": ""})
    visitor.post("/person/source?name=Ana Brik&file=People/Ana Brik.md", was="", text="Buys steel.")
    assert vault.text("People/Ana Brik.md") == "Buys steel.\n"


def test_a_merge_shows_that_an_empty_note_goes(vault, visitor):
    vault.lay({"People/Ana Brik.md": "", "People/Bo Brik.md": "Role: Buyer\n"})
    (link,) = visitor.find(visitor.get("/person/merge", name="Ana Brik"), r'href="/token([^"]*into=[^"]*)"')
    assert "People/Ana Brik.md (an empty file, made or removed)" in visitor.find(visitor.get(link), "<b>(.*?)</b>")
