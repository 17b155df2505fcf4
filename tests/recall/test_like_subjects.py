"""Subjects whose names open alike, or differ in a sign, keep their facts and notes apart."""

import pytest


def objects(vault, subject):
    return [fact["object"] for fact in vault.json("facts", subject)["facts"]]


@pytest.mark.parametrize(
    "kind, more", [("context", ["Needs approval"]), ("project", ["--background", "Needs approval"])]
)
@pytest.mark.parametrize("one, other", [("Deploy - staging", "Deploy - live"), ("Portland, Oregon", "Portland, Maine")])
def test_titles_that_open_alike_are_two_subjects(vault, kind, more, one, other):
    for subject in (one, other):
        assert vault.run("remember", kind, subject, *more).returncode == 0
    for subject, host in ((one, "first"), (other, "second"), (other, "third")):
        assert vault.run("remember", "fact", subject, "host", host, "--replace").returncode == 0
    assert (objects(vault, one), objects(vault, other)) == (["first"], ["third"])
    vault.run("remember", "note", "Frozen on Fridays", "--topic", other)
    assert [len(vault.json("brief", subject)["notes"]) for subject in (one, other)] == [0, 1]


@pytest.mark.parametrize("one, other", [("Streamo", "Streamo+"), ("Tier A+", "Tier A-"), ("Budget $", "Budget €")])
def test_names_that_differ_in_a_sign_share_no_file(vault, one, other):
    vault.run("remember", "fact", one, "price", "5")
    before = vault.snapshot()
    assert vault.run("remember", "fact", other, "price", "9", "--replace").returncode == 1
    assert vault.run("remember", "context", other, "Has no ads").returncode == 1
    assert vault.snapshot() == before


def test_a_note_on_one_of_two_namesakes_is_theirs(vault):
    notes = {"People/Ann Lee (Acme).md": "A buyer.\n", "People/Ann Lee (Zed).md": "A pilot.\n"}
    vault.lay({".obsidian/app.json": "{}", **notes}).run(
        "remember", "note", "Wants invoices", "--topic", "Ann Lee (Acme)"
    )
    assert [len(vault.json("brief", f"Ann Lee ({firm})")["notes"]) for firm in ("Acme", "Zed")] == [1, 0]
    assert vault.json("search", "invoices", "--topic", "Ann Lee (Zed)", "--mode", "lexical")["hits"] == []


@pytest.mark.parametrize("name", ["Tess O'Varn", "J.R. Pell"])
def test_notes_stay_in_the_brief_after_a_rename(vault, name):
    vault.lay({".obsidian/app.json": "{}", f"People/{name}.md": "A buyer.\n"})
    vault.run("remember", "note", "Wants invoices", "--topic", name)
    vault.run("rename", name, "Tess Lund")
    assert [note["text"] for note in vault.json("brief", "Tess Lund")["notes"]] == ["Wants invoices"]


TERMS = "| Term | Meaning |\n|---|---|\n| Dev/Staging/Prod | ours |\n| Slack / Teams | chat |\n| TKT-XXX | a ticket |\n"


@pytest.mark.parametrize("whole, part", [("Dev/Staging/Prod", "Staging"), ("Slack", "Teams")])
def test_what_is_said_of_one_name_of_a_row_is_not_filed_under_all(vault, whole, part):
    vault.lay({"memory/glossary.md": TERMS})
    assert vault.run("remember", "fact", whole, "host", "alpha").returncode == 0
    assert "shares a row" in vault.run("remember", "fact", part, "host", "beta", "--replace").stderr
    assert vault.json("remember", "context", part, "Safe to wipe")["files"] == [f"memory/context/{part.lower()}.md"]
    assert vault.json("remember", "note", "Down", "--topic", part)["files"] == [f"memory/notes/{part.lower()}/note.md"]


def test_each_ticket_has_its_own_notes(vault):
    vault.lay({"memory/glossary.md": TERMS})
    for ticket in ("tkt-481", "tkt-502"):
        filed = vault.json("remember", "note", "Will not fix", "--topic", ticket.upper())
        assert filed["files"] == [f"memory/notes/{ticket}/note.md"]
