INBOX = "memory/inbox.md"
SAMS = {
    f"memory/people/sam-{name.lower()}.md": f"# Sam {name}\n\n**Also known as:** Sammy\n" for name in ("Oda", "Witt")
}


def this_one(visitor, view, name):
    return visitor.find(view, rf'name="this" value="([^"]*)" aria-label="This one: {name}"')[0]


def test_a_proposed_meaning_that_was_deleted_is_not_remembered(vault, visitor):
    vault.lay({INBOX: "- [ ] **Ilse Varga** (person) — wrong job\n"})
    visitor.post("/inbox", identity="Ilse Varga: wrong job", meaning="", **{"as": "person"})
    assert vault.match("Ilse Varga").meaning == ""


def test_a_remark_about_one_of_two_sams_goes_to_him_and_leaves_the_name_to_both(vault, visitor):
    vault.lay(SAMS | {INBOX: "- [ ] **Sam** (person) — is on leave\n"})
    visitor.post("/inbox", identity="Sam: is on leave", this=this_one(visitor, visitor.get("/inbox"), "Sam Witt"))
    assert "is on leave" in vault.text("memory/people/sam-witt.md")
    assert vault.result("Sam").status == "ambiguous"


def test_an_alias_that_two_have_is_settled_for_one(vault, visitor):
    vault.lay(SAMS)
    path = "/search?q=Sammy&mode=lexical"
    view = visitor.post(path, word="Sammy", this=this_one(visitor, visitor.get(path), "Sam Oda"))
    assert (visitor.notice(view), vault.match("Sammy").name) == ("Sammy now means Sam Oda", "Sam Oda")


def test_a_full_name_for_an_unknown_word_is_no_role(vault, visitor):
    visitor.post("/search?q=ask Teddy&mode=lexical", word="Teddy", meaning="Todd Marsh", **{"as": "person"})
    assert (vault.match("Teddy").name, vault.match("Teddy").details.get("Role")) == ("Todd Marsh", None)


def test_a_refused_answer_comes_back_with_the_sentence(vault, visitor):
    view = visitor.post("/search?q=the QZR is out&mode=lexical", word="QZR", meaning="Nobody", **{"as": "alias"})
    assert visitor.notice(view).startswith("Nothing is called exactly Nobody.")
    assert visitor.find(view, r'name="(?:q" type="search|meaning)" value="(.*?)"') == ["the QZR is out", "Nobody"]
    assert vault.snapshot() == {}
