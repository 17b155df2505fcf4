import pytest

from vault_memory.errors import Conflict, VaultError
from vault_memory.inbox import review
from vault_memory.inbox.accept import Acceptance

INBOX = "memory/inbox.md"
KNOWN = {
    "memory/glossary.md": "| Term | Meaning |\n|---|---|\n| PSR | pipeline status report |\n",
    "memory/people/todd-marsh.md": "# Todd Marsh\n**Role:** Analyst\n",
    "memory/projects/kestrel.md": "# Kestrel\n",
}


@pytest.fixture
def inbox(vault):
    return lambda *lines: vault.lay(KNOWN | {INBOX: "# Inbox\n\n" + "".join(f"{line}\n" for line in lines)})


def names_waiting(vault):
    return [item.candidate.name for item in review.waiting(str(vault.path))]


def test_all_that_have_a_meaning_are_one_change_and_a_question_stays(inbox):
    vault = inbox(
        "- [ ] **HC** (term) — head count",
        "- [ ] **PSR** (term) — public safety radio",
        "- [ ] **DSR** (term) —",
        "- [ ] **Todd** (person) — drives the van",
        "- [-] **QZ** (term) — quiet zone",
        "- [ ] **Ilse Varga** (person) — Buyer",
        "- [ ] **Osprey** (project) — the new hull",
        "- [ ] **Teddy** (alias) — Todd Marsh",
    )
    before = vault.snapshot()
    done = vault.run("review", "--accept-defined")
    assert (done.returncode, names_waiting(vault)) == (0, ["PSR", "DSR", "Todd", "QZ"])
    assert "PSR is already “pipeline status report”" in done.stderr
    assert "By Todd, do you mean Todd Marsh?" in done.stderr
    kinds = {name: vault.match(name).kind for name in ("HC", "Ilse", "Osprey", "Teddy")}
    assert kinds == {"HC": "term", "Ilse": "person", "Osprey": "project", "Teddy": "person"}
    vault.run("undo")
    assert vault.snapshot() == before


def test_two_that_claim_one_name_are_not_both_taken(vault):
    vault.lay({"team.csv": "Name,Role,Nickname\nRobert Ames,Buyer,Bob\nRoberta Birk,Pilot,Bob\n"})
    vault.run("start", "--from", "team.csv")
    (question,) = vault.json("review", "--accept-defined")["warnings"]
    assert (vault.match("Bob").name, names_waiting(vault)) == ("Robert Ames", ["Roberta Birk"])
    assert question.startswith("Bob also names Robert Ames")


def test_two_aliases_of_one_term_are_accepted_together(inbox):
    vault = inbox("- [ ] **Reconner** (alias) — LRJ", "- [ ] **Nightowl** (alias) — LRJ")
    vault.lay({"memory/context/lrj.md": "# LRJ\nThe late job.\n"}).run("review", "--accept-defined")
    assert vault.match("Reconner").sources == vault.match("Nightowl").sources == vault.match("LRJ").sources
    assert vault.text("memory/glossary.md").count("LRJ") <= 1


def test_a_dry_run_accepts_nothing(inbox):
    vault = inbox("- [ ] **HC** (term) — head count")
    before = vault.snapshot()
    assert "+| HC | head count |" in vault.run("review", "--accept-defined", "--dry-run").stdout
    assert vault.snapshot() == before


@pytest.mark.parametrize(("was", "kind"), [("term", "project"), ("term", "person"), ("person", "term")])
def test_a_candidate_is_accepted_as_another_kind(inbox, was, kind):
    vault = inbox(f"- [ ] **Derecho** ({was}) — runs the nightly jobs")
    vault.run("review", "--accept", "derecho", "--as", kind)
    assert (vault.match("Derecho").kind, vault.match("Derecho").meaning) == (kind, "runs the nightly jobs")


@pytest.mark.parametrize("entry", ["PSR", "Todd Marsh", "Kestrel"])
def test_a_candidate_is_accepted_as_another_name(inbox, entry):
    vault = inbox("- [ ] **Zed** (term) — heard on Friday")
    assert f"another name for {entry}" in vault.run("review", "--accept", "Zed", "--alias-of", entry).stdout
    assert (vault.match("Zed").name, names_waiting(vault)) == (entry, [])
    assert "heard on Friday" in str(vault.match("Zed"))


@pytest.mark.parametrize(
    ("flags", "status"),
    [(["--as", "animal"], 2), (["--alias-of", "Nobody"], 1), (["--alias-of", "PSR", "--as", "term"], 2)],
)
def test_an_unclear_acceptance_writes_nothing(inbox, flags, status):
    vault = inbox("- [ ] **Zed** (term) — a thing")
    before = vault.snapshot()
    assert (vault.run("review", "--accept", "Zed", *flags).returncode, vault.snapshot()) == (status, before)


@pytest.mark.parametrize(
    ("kind", "answer"),
    [
        ("person", answer)
        for answer in ("Todd Marsh", "todd marsh", "Marsh, Todd", "[[Todd Marsh]]", "Todd Marsh, on Fridays")
    ]
    + [("term", "Todd Marsh")],
)
@pytest.mark.parametrize("name", ["Teddy", "Big Bear"])
def test_an_answer_that_names_a_known_person_makes_no_second_one(inbox, name, kind, answer):
    vault = inbox(f"- [ ] **{name}** ({kind}) —")
    review.decide(vault.memory, [name], [], answer)
    assert (vault.match(name).name, vault.match(name).details["Role"]) == ("Todd Marsh", "Analyst")
    assert [path.name for path in (vault.path / "memory/people").iterdir()] == ["todd-marsh.md"]


def test_part_of_a_known_name_is_a_question_and_a_relation_is_a_role(inbox):
    vault = inbox("- [ ] **Teddy** (person) —")
    with pytest.raises(Conflict, match="do you mean Todd Marsh"):
        review.decide(vault.memory, ["Teddy"], [], "Todd")
    review.decide(vault.memory, ["Teddy"], [], "Todd Marsh's assistant")
    assert (vault.match("Teddy").name, vault.match("Teddy").meaning) == ("Teddy", "Todd Marsh's assistant")


def test_several_are_accepted_at_once_each_in_its_own_way(inbox):
    vault = inbox(*(f"- [ ] **{name}** (term) —" for name in ("HC", "DSR", "Zed", "Wren")))
    answers = [Acceptance("HC", "head count"), Acceptance("DSR"), Acceptance("Zed", alias_of="PSR"), Acceptance("Wren", kind="project")]  # fmt: skip
    outcomes, (question,) = review.decide(vault.memory, answers, [])
    assert (len(outcomes), question.cause == "What's DSR?", names_waiting(vault)) == (3, True, ["DSR"])
    assert (vault.match("HC").meaning, vault.match("Zed").name, vault.match("Wren").kind) == (
        "head count",
        "PSR",
        "project",
    )


def test_a_name_that_does_not_wait_stops_all_of_them(inbox):
    vault = inbox("- [ ] **HC** (term) — head count")
    with pytest.raises(VaultError, match="QZ is not in the inbox"):
        review.decide(vault.memory, ["HC", "QZ"], [])
    assert names_waiting(vault) == ["HC"]


def test_any_name_is_dismissed_once(inbox):
    vault = inbox("- [ ] **HC** (term) —")
    review.decide(vault.memory, [], ["WMBT", "hc", "wmbt", "two\nlines"])
    assert vault.text(review.DISMISSED) == "WMBT\nHC\ntwo lines\n"
    assert vault.json("start", "--from", "-", stdin="Send the WMBT")["candidates"] == []


REMARKS = ["- Ingrid said: “see [[Sign-off]]”", "  - since May %% check %%", "", "```", "frr --all", "```"]


@pytest.mark.parametrize(
    ("head", "flags", "file"),
    [
        ("**FRR** (term) — field review", ["--accept", "FRR"], "memory/context/frr.md"),
        ("**FRR** (term) — field review", ["--accept-defined"], "memory/context/frr.md"),
        ("**Ilse Varga** (person) — Buyer", ["--accept", "Ilse Varga"], "memory/people/ilse-varga.md"),
        ("**Wren** (project) —", ["--accept", "Wren"], "memory/projects/wren.md"),
        ("**Teddy** (person) —", ["--accept", "Teddy", "--alias-of", "Todd Marsh"], "memory/people/todd-marsh.md"),
    ],
)
def test_what_the_user_wrote_goes_with_the_entry_as_it_is(inbox, head, flags, file):
    vault = inbox(f"- [ ] {head}", "  - n.md:1: “our own quote”", *(f"  {line}".rstrip() for line in REMARKS))
    assert vault.run("review", *flags).returncode == 0
    assert ("\n".join(REMARKS) in vault.text(file), vault.text(INBOX).strip()) == (True, "# Inbox")
    assert "Ingrid said" in str(vault.match(head.split("**")[1]))
    assert "our own quote" not in str(vault.snapshot())


def test_a_link_or_comment_in_the_meaning_is_kept(inbox):
    vault = inbox("- [x] **FRR** (term) — the [[Field|field]] review %% ask Ingrid %%")
    vault.run("review")
    assert "- the [[Field|field]] review %% ask Ingrid %%" in vault.text("memory/context/frr.md")


def test_on_a_dismissal_what_the_user_wrote_stays_in_the_inbox(inbox):
    vault = inbox(
        "- [-] **FRR** (term) — Ingrid's typo",
        "  - n.md:1: “the FRR”",
        "  - she meant FFR",
        "- [-] **HC** (term) — head count",
        "  - n.md:2: “the head count (HC)”",
        "- [x] **Use metric units** (preference) —",
        "  - conversation, 2026-05-04: “Use metric units” but not for screens",
    )
    vault.run("review")
    assert vault.text(INBOX).splitlines()[2:] == [
        "- FRR (dismissed) — Ingrid's typo",
        "  - she meant FFR",
        "- Use metric units (accepted)",
        "  - conversation, 2026-05-04: “Use metric units” but not for screens",
    ]
    assert names_waiting(vault) == []


def test_evidence_is_read_in_both_its_forms(inbox):
    vault = inbox(
        "- [ ] **DSR** (term) —",
        "  - seen 3 times, My\\_notes/a.md:2: “Send: “the \\*DSR””",
        "- [ ] **QBR** (term) — quarterly review",
        "  - conversation, 2026-05-04: “QBR means quarterly review”",
    )
    assert [(i.candidate.count, i.candidate.source, i.candidate.example, i.remarks) for i in review.waiting(str(vault.path))] == [
        (3, "My_notes/a.md:2", "Send: “the *DSR”", []), (1, "conversation, 2026-05-04", "QBR means quarterly review", []),
    ]  # fmt: skip


@pytest.mark.parametrize("remark", ["He has left.", "\nHe has left.", "- He has left."])
@pytest.mark.parametrize("decision", ["accept", "dismiss"])
def test_an_unindented_remark_stays_under_the_name_of_its_candidate(inbox, remark, decision):
    first = "- [ ] **Ida Holm** (person) — Clerk"
    vault = inbox(first, "- [ ] **Ola Berg** (person) — Cook", "  - p.csv:3: “Ola Berg, Cook”", remark)
    vault.run("review", f"--{decision}", "Ola Berg")
    assert vault.text(INBOX) == f"# Inbox\n\n{first}\n- Ola Berg ({decision}ed)\n{remark}\n"


def test_a_new_candidate_does_not_come_between_another_and_its_remark(inbox):
    vault = inbox("- [ ] **Ola Berg** (person) — Cook", "", "He has left.")
    before = vault.text(INBOX)
    vault.lay({"p.csv": "Name,Role\nPer Vik,CEO\n"}).run("start", "--from", "p.csv")
    assert vault.text(INBOX).startswith(before) and names_waiting(vault) == ["Ola Berg", "Per Vik"]


def test_a_wrapped_meaning_is_remembered_whole_and_a_footnote_stays_one(inbox):
    vault = inbox(
        "- [x] **BBB** (term) — the rig that we must", "  never run alone", "- [x] **AAA** (term) — alarm[^1]", "",
        "[^1]: from the manual",
    )  # fmt: skip
    vault.run("review")
    assert [vault.match(name).meaning for name in ("BBB", "AAA")] == ["the rig that we must never run alone", "alarm"]
    assert all(text in vault.text("memory/context/aaa.md") for text in ("alarm[^1]", "[^1]: from the manual"))


def test_a_comment_over_a_candidate_does_not_pass_to_the_next(inbox):
    vault = inbox("<!-- ask legal -->", "- [x] **NDB** (term) — a form", "- [ ] **FRR** (term) — a review")
    vault.run("review")
    assert "<!-- ask legal -->\n- NDB (accepted)\n" in vault.text(INBOX)


def test_a_ticked_candidate_that_is_refused_neither_hides_nor_stops_the_others(vault):
    vault.lay({"a.csv": "Name,Role,Nickname\nAda Quill,buyer,Q\nEd Lund,chef,Eddy\nIvo Rusk,nurse,Ivy\n"})
    vault.run("start", "--from", "a.csv")
    ticked = vault.text("memory/inbox.md").replace("- [ ] **", "- [x] **").replace(": Eddy", ": Eddy (family only)")
    outcomes, questions = review.decide(vault.lay({"memory/inbox.md": ticked}).memory, [], [])
    assert [outcome.summary for outcome in outcomes] == ["Remembered Ada Quill", "Remembered Ivo Rusk"]
    assert "Eddy" in str(*questions) and "Ed Lund" in vault.text("memory/inbox.md")
