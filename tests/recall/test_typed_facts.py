"""Facts and notes as people type them: a write about one never changes what is said of another."""

import pytest

from tests.recall.stating import BO, FACTS, held, state
from vault_memory import VaultError
from vault_memory.markdown.formats.note_lines import id_for
from vault_memory.recall.forgetting import forget_fact

NOTES = "memory/notes/billing/decision.md"
DECIDED = "- 2026-03-01 — Keep Stripe ^n-aaaaaaaa\n- 2026-03-02 — Drop PayPal ^n-bbbbbbbb\n"


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}"})


@pytest.mark.parametrize(
    "typed",
    [
        "- works_at:: [[Acme]], [[Borealis]]\n",
        "- works_at:: [[Acme]] as contractor\n",
        "- works_at:: [[Borealis]] (was [[Acme]] before)\n",
        "- wife:: [[Kim]]\n  - works_at:: Acme\n",
        "- [works_at:: Borealis]\n- [works_at:: Acme]\n\n> Fired for fraud.\n",
        "- [works_at:: Borealis]\n- [works_at:: Acme]\n- He is CFO there.\n",
        "- [works_at:: Borealis]\n- [works_at:: Acme]\n- She hates it.\n",
        "- [works_at:: Borealis]\n- [works_at:: Acme]\n- They pay late.\n",
        "- [works_at:: Borealis]\n- [works_at:: Acme]\n\n  In the Oslo office.\n",
        "Jonas (husband):\n- [works_at:: Acme]\n",
        "**Jonas**\n- [works_at:: Acme]\n",
        "- Michael\n  - [works_at:: Acme]\n",
        "- [works_at:: Åcme]\n",
        "- [works_at:: [[Åcme]]]\n- [works_at:: [[Acme]]]\n",
    ],
)
def test_forgetting_a_fact_takes_nothing_else_along(vault, typed):
    before = vault.lay({BO: FACTS + typed}).snapshot()
    assert vault.run("forget", "Bo Lind", "works_at", "Acme").returncode
    assert vault.snapshot() == before


def test_a_list_of_links_is_several_facts(vault):
    vault.lay({BO: f"{FACTS}- works_at:: [[Acme]] and [[Borealis]]\n"})
    assert "shares its line" in state(vault, "works_at", "Borealis", "--replace").stderr
    assert held(vault) == [("Acme", None, None), ("Borealis", None, None)]


def test_two_links_that_show_one_name_are_two_facts(vault):
    poe = "- [manager:: [[Sam Poe|Sam]]]\n"
    vault.lay({BO: f"{FACTS}- [manager:: [[Sam Roe|Sam]]]\n{poe}"})
    assert "Sam Roe or Sam Poe" in vault.run("forget", "Bo Lind", "manager", "Sam").stderr
    vault.lay({"People/Sam Roe.md": "# Sam Roe\n"}).run("forget", "Bo Lind", "manager", "Sam Roe")
    assert vault.text(BO) == FACTS + poe


def test_letter_case_counts_in_an_address(vault):
    vault.lay({BO: FACTS})
    for address in ("https://v.example/aB", "https://v.example/Ab"):
        state(vault, "video", address)
    vault.run("forget", "Bo Lind", "video", "https://v.example/Ab")
    assert held(vault) == [("https://v.example/aB", None, None)]


def test_a_new_fact_does_not_part_another_from_its_quotation(vault):
    typed = f"{FACTS}- [works_at:: Acme]\n\n> Fired for fraud.\n"
    state(vault.lay({BO: typed}), "works_at", "Borealis")
    assert vault.text(BO) == f"{typed}\n- [works_at:: Borealis]\n"


def test_undo_leaves_no_bullet_to_go_on_from_another_fact(vault):
    state(vault.lay({BO: f"{FACTS}- [works_at:: Acme]\n"}), "works_at", "Borealis", "--replace")
    before = vault.lay({BO: f"{vault.text(BO)}- He is CFO there.\n"}).snapshot()
    assert "He is CFO there" in vault.run("undo").stderr
    assert vault.snapshot() == before


@pytest.mark.parametrize(
    "following",
    [
        "\n> A mistake\n",
        "- ditto for Klarna\n",
        "- That was a mistake\n",
        "- It must never run\n",
        "- It loses money\n",
        "\nThis was a mistake.\n",
    ],
)
def test_a_note_is_not_forgotten_from_above_what_is_said_of_it(vault, following):
    before = vault.lay({NOTES: DECIDED + following}).snapshot()
    assert vault.run("forget", "n-bbbbbbbb").returncode == 2
    assert vault.snapshot() == before


def test_forgetting_warns_of_a_link_to_what_goes(vault):
    vault.lay({NOTES: DECIDED, "Log.md": "![[decision#^n-bbbbbbbb]]\n"})
    assert vault.json("forget", "n-aaaaaaaa")["warnings"] == []
    [warning] = vault.json("forget", "n-bbbbbbbb")["warnings"]
    assert warning == "Log.md links to decision#^n-bbbbbbbb, which is no longer there"


@pytest.mark.parametrize(
    "withdrawn", [DECIDED.replace("Drop PayPal", "~~Drop PayPal~~"), f"{DECIDED}\nAll of the above are obsolete.\n"]
)
def test_a_withdrawn_note_is_neither_in_force_nor_there_already(vault, withdrawn):
    vault.lay({NOTES: withdrawn})
    assert "PayPal" not in vault.run("wake").stdout
    assert vault.run("remember", "note", "Drop PayPal").stdout.startswith("Noted")


def test_a_line_that_only_opens_with_it_holds_nothing_back(vault):
    vault.lay({NOTES: f"{DECIDED}- It is fine to squash\n"}).run("forget", "n-bbbbbbbb")
    assert "PayPal" not in vault.text(NOTES)


def test_an_accent_makes_another_object(vault):
    state(vault.lay({BO: f"{FACTS}- [in:: Habo] [since:: 2010]\n"}), "in", "Håbo", "--since", "2025", "--replace")
    assert held(vault, "--history") == [("Habo", "2010", "2025"), ("Håbo", "2025", None)]


def test_a_markdown_link_may_be_an_object(vault):
    vault.lay({BO: f"{FACTS}- [site:: [docs](https://example.org/a)]\n"})
    assert held(vault) == [("docs", None, None)]
    vault.run("forget", "Bo Lind", "site")
    assert vault.text(BO) == FACTS


def test_a_link_with_a_folder_is_kept_as_typed(vault):
    vault.lay({BO: f"{FACTS}- [knows:: [[Sam]]]\n", "Sam.md": "My boss.", "Family/Sam.md": "My cousin."})
    for _ in range(2):
        state(vault, "knows", "[[Family/Sam]]")
    assert vault.text(BO) == f"{FACTS}- [knows:: [[Sam]]]\n- [knows:: [[Family/Sam]]]\n"


def test_forgetting_the_middle_of_three_decisions_does_not_revive_the_first(vault):
    vault.lay({NOTES: DECIDED})
    vault.run("remember", "note", "Drop PayPal", "--supersedes", "n-aaaaaaaa")
    vault.run("remember", "note", "Use cash", "--supersedes", "n-bbbbbbbb")
    vault.run("forget", "n-bbbbbbbb")
    woken = vault.run("wake").stdout
    assert ("Use cash" in woken, "Keep Stripe" in woken) == (True, False)


@pytest.mark.parametrize("option", ["--supersedes", "--depends-on"])
@pytest.mark.parametrize("above", ["", "- Use TLS\n", "- Use ports\n  ```\n  80\n  ```\n"])
def test_the_id_goes_on_the_note_that_is_meant_when_the_new_one_goes_above_it(vault, option, above):
    typed, old = f"## Infrastructure\n{above}- Use Oracle", id_for("Use Oracle")
    vault.lay({NOTES: f"# Billing\n\n{typed}\n"})
    vault.run("remember", "note", "Use DB2", "--topic", "billing", "--kind", "decision", option, old)
    assert vault.text(NOTES).endswith(f"\n{typed} ^{old}\n")


@pytest.mark.parametrize("indent", ["", "\t"])
def test_facts_under_a_heading_that_logseq_made_a_bullet(vault, indent):
    page = f"type:: person\n\n- ## Facts\n{indent}- works_at:: [[Acme]]\n{{}}- ## Son\n- lives_in:: Rome\n"
    vault.lay({"logseq/config.edn": "{}", "pages/Ann Lee.md": page.format("")})
    vault.run("remember", "fact", "Ann Lee", "lives_in", "Oslo")
    assert vault.text("pages/Ann Lee.md") == page.format(f"{indent}- [lives_in:: Oslo]\n")
    assert {fact["object"] for fact in vault.json("facts", "Ann Lee")["facts"]} == {"Acme", "Oslo"}


@pytest.mark.parametrize(
    "lines", ["- lives_in:: Oslo (to:: please Ann)\n", "- [lives_in:: Oslo]\n- Moved there in May\n"]
)
def test_a_fact_is_not_forgotten_from_beside_words_about_it(vault, lines):
    text = f"# Bo Lind\n\n## Facts\n- [works_at:: Acme]\n{lines}"
    done = vault.lay({"memory/people/bo.md": text}).run("forget", "Bo Lind", "lives_in", "Oslo")
    assert (done.returncode, vault.text("memory/people/bo.md")) == (2, text)
    assert "lives_in Oslo" in done.stderr


def test_a_paragraph_under_the_last_fact_stays_with_it(vault):
    file, text = "memory/people/bo.md", "# Bo Lind\n\n## Facts\n- [works_at:: Zed]\n- [works_at:: Acme]\n\nFired.\n"
    assert "may be about it" in vault.lay({file: text}).run("forget", "Bo Lind", "works_at", "Acme").stderr
    for place in ("Oslo", "Rome"):
        vault.run("remember", "fact", "Bo Lind", "lives_in", place, check=True)
    assert vault.text(file) == f"{text}\n---\n\n- [lives_in:: Oslo]\n- [lives_in:: Rome]\n"


def test_a_short_sentence_over_a_fact_is_not_taken_for_a_name(vault):
    vault.lay({"memory/people/bo.md": "# Bo Lind\n\n## Facts\nFun fact: she juggles.\n"})
    assert vault.run("remember", "fact", "Bo Lind", "lives_in", "Oslo").returncode == 0


def test_logseqs_bookkeeping_is_no_fact(vault):
    under = "  id:: 6543a1b2-0000-4000-8000-00000000abcd\n  collapsed:: true\n"
    vault.lay({"memory/people/bo.md": f"# Bo Lind\n\n## Facts\n- works_at:: Acme\n{under}- [heading:: north]\n"})
    assert {fact["relation"] for fact in vault.json("facts", "Bo Lind")["facts"]} == {"works_at", "heading"}


def test_a_job_is_not_forgotten_from_above_its_role(vault):
    jobs = f"{FACTS}- works_at:: Tern\n- role:: clerk\n- works_at:: Heron\n- role:: chair\n"
    refused = vault.lay({BO: jobs}).run("forget", "Bo Lind", "works_at", "Heron")
    assert refused.returncode == 2 and vault.text(BO) == jobs
    vault.run("forget", "Bo Lind", "role", "chair")
    vault.run("forget", "Bo Lind", "works_at", "Heron")
    assert vault.text(BO) == f"{FACTS}- works_at:: Tern\n- role:: clerk\n"


def test_a_remark_after_a_notes_id_goes_to_the_trash(vault):
    vault.lay({NOTES: DECIDED.replace("aaaaaaaa", "aaaaaaaa but ask Bo first")}).run("forget", "n-aaaaaaaa")
    assert "but ask Bo first" in vault.text(".trash/n-aaaaaaaa.md")


@pytest.mark.parametrize("heading", ["## Spouse: Kim Lind\n#", "# Tim Lind (son)\n"])
def test_a_relatives_facts_in_a_note_without_a_title_are_theirs(vault, heading):
    text = f"Cook.\n\n{heading}## Facts\n- [born:: 1970]\n"
    assert vault.lay({BO: text}).run("remember", "fact", "Bo Lind", "works_at", "Tern").returncode == 2
    assert vault.text(BO) == text and "Facts" not in vault.match("Bo Lind").details
    assert "Bo Lind" not in [fact["subject"] for fact in vault.json("facts")["facts"]]


def test_two_spellings_do_not_share_their_facts(vault):
    vault.lay({"memory/glossary.md": "- **CR** — change request\n- **Cr** — chromium\n"})
    vault.run("remember", "fact", "CR", "owner", "Bo")
    assert vault.run("remember", "fact", "Cr", "owner", "Lab", "--replace").returncode == 1
    assert [fact["object"] for fact in vault.json("facts", "CR")["facts"]] == ["Bo"]


@pytest.mark.parametrize(("topic", "folder"), [("page", "page"), ("Page", "ann-page"), ("ann", "ann-page")])
def test_an_everyday_word_as_a_topic_is_nobodys_surname(vault, topic, folder):
    vault.lay({"People/Ann Page.md": "Buyer.\n"}).run("remember", "note", "Loads badly", "--topic", topic)
    assert "Loads badly" in vault.text(f"memory/notes/{folder}/note.md")


def test_the_words_that_a_forgotten_link_showed_go_to_the_trash(vault):
    vault.lay({BO: '---\nfriends:\n  - "[[Cy Ek|my old flatmate]]"\n---\n'}).run(
        "forget", "Bo Lind", "friends", "Cy Ek"
    )
    assert vault.text(".trash/bo-lind.md") == "[[Cy Ek|my old flatmate]]\n"


@pytest.mark.parametrize(("link", "given"), [("[[Heron#Billing]]",) * 2, ("[a blog](https://example.org/a)", "a blog")])
def test_the_address_of_a_forgotten_link_goes_to_the_trash(vault, link, given):
    vault.lay({BO: f"{FACTS}- wrote:: {link}\n"}).run("forget", "Bo Lind", "wrote", given)
    assert vault.text(".trash/bo-lind.md") == f"{link}\n"


def test_undo_leaves_a_note_that_a_typed_line_points_to(vault):
    vault.lay({NOTES: DECIDED}).run("remember", "note", "Drop the backups", "--topic", "billing", "--kind", "decision")
    text = f"{vault.text(NOTES)}- Bo objected to that\n"
    assert vault.lay({NOTES: text}).run("undo").returncode and vault.text(NOTES) == text


def test_another_topics_note_with_the_same_words_supersedes_nothing(vault):
    vault.lay({NOTES: DECIDED}).run("remember", "note", "Budget approved", "--topic", "heron")
    vault.run("remember", "note", "Budget approved", "--supersedes", "n-aaaaaaaa")
    assert "Budget approved" in vault.text(NOTES) and "supersedes" not in vault.text("memory/notes/heron/note.md")


@pytest.mark.parametrize(
    "record",
    [
        '  - who: "[[Cy]]"\n    owes: 500\n',
        '  - owes: 500\n    who: "[[Cy]]"\n',
        '  - {who: "[[Cy]]", owes: 500}\n',
    ],
)
def test_a_link_is_not_taken_out_of_a_record_about_it(vault, record):
    before = vault.lay({BO: f"---\nties:\n{record}---\n"}).snapshot()
    with pytest.raises(VaultError, match="record"):
        vault.write(forget_fact, "Bo Lind", "ties", "Cy")
    assert vault.snapshot() == before


def test_facts_are_not_filed_under_a_heading_that_is_no_title(vault):
    vault.lay({BO: "## Books\n\nSome.\n\n# Clippings\n\nMore.\n\n# Podcasts\n"})
    state(vault, "works_at", "Acme")
    state(vault, "lives_in", "Oslo")
    assert len(held(vault)) == 2 and vault.text(BO).endswith("# Clippings\n\nMore.\n\n# Podcasts\n")


@pytest.mark.parametrize("file", ["People/Pat O'Brien.md", "Concepts/MAU.md", "Projects/C++ port.md"])
def test_a_note_that_is_filed_under_an_entry_is_in_its_brief(vault, file):
    name = file.partition("/")[2].removesuffix(".md")
    vault.lay({file: "Ours since May.\n"}).run("remember", "note", "Check the invoice", "--topic", name)
    assert [note["text"] for note in vault.json("brief", name)["notes"]] == ["Check the invoice"]


@pytest.mark.parametrize("summary", ["Her son Tim", "Unverified"])
def test_a_fold_gets_no_new_fact_and_gives_none_that_is_anothers(vault, summary):
    text = f"{FACTS}- [works_at:: Acme]\n\n<details>\n<summary>{summary}</summary>\n\n- [lives_in:: Bergen]\n\n</details>\n"
    state(vault.lay({BO: text}), "speaks", "Danish")
    assert vault.text(BO).startswith(text)
    assert sorted(object for object, _, _ in held(vault)) == ["Acme", "Danish"]
