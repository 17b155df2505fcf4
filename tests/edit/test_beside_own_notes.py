"""What is remembered of a subject that has a note of the user's already, or context before it has a profile."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember

KESTREL = {
    ".obsidian/app.json": "{}",
    "Areas/Work/Services/Kestrel.md": "The billing service that we run.\n",
    "Log.md": "Restarted [[Kestrel]].\n",
}
SAID = [("fact", "Kestrel", "runs_on", "Debian"), ("context", "Kestrel", "Runs on Debian")]


@pytest.mark.parametrize("said", SAID)
def test_context_hides_neither_a_plain_notes_meaning_nor_its_links(vault, said):
    reply = vault.lay(KESTREL).json("remember", *said)
    assert (reply["files"], reply["warnings"]) == (["memory/context/kestrel.context.md"], [])
    assert "The billing service" in vault.hook(prompt="is Kestrel up?")
    assert "Debian" in vault.run("resolve", "Kestrel").stdout


def test_context_stays_in_its_file_when_the_note_of_that_name_goes(vault):
    vault.lay(KESTREL).run("remember", *SAID[0])
    (vault.path / "Areas/Work/Services/Kestrel.md").unlink()
    reply = vault.json("remember", "fact", "Kestrel", "runs_on", "Alpine", "--replace")
    assert reply["files"] == ["memory/context/kestrel.context.md"]
    assert [fact["object"] for fact in vault.json("facts", "Kestrel")["facts"]] == ["Alpine"]


def test_a_profile_that_may_draw_a_notes_links_is_warned_of_and_its_undo_is_not(vault):
    [warning] = vault.lay(KESTREL).write(remember.project, "Kestrel", status="active").warnings
    assert warning.startswith("[[Kestrel]] in Log.md may now lead to memory/projects/kestrel.md")
    assert vault.memory.undo().warnings == []


def test_a_link_with_its_folder_needs_no_warning(vault):
    vault.lay(KESTREL | {"Log.md": "Restarted [[Services/Kestrel]].\n"})
    assert vault.write(remember.project, "Kestrel", status="active").warnings == []


@pytest.mark.parametrize("file", ["People/Ona Pell.md", "Projects/Ona Pell.md", "memory/people/ona-pell.md"])
def test_context_on_a_person_or_project_goes_into_their_profile(vault, file):
    vault.lay({".obsidian/app.json": "{}", file: "# Ona Pell\n\n## History\nBegan in May.\n"})
    assert vault.write(remember.context, "Ona Pell", "paid by the hour").files == [file]
    assert vault.match("Ona Pell").details["Notes"] == "paid by the hour"


def test_facts_move_to_a_new_profile_and_other_context_stays(vault):
    vault.run("remember", "fact", "Kelpie", "budget", "5000")
    vault.run("remember", "context", "Kelpie", "do not tell sales")
    vault.run("remember", "project", "Kelpie", "--status", "new")
    assert vault.text("memory/context/kelpie.md") == "# Kelpie\n\n## Notes\n- do not tell sales\n"
    vault.run("remember", "fact", "Kelpie", "budget", "7000", "--replace")
    assert [fact["object"] for fact in vault.json("facts", "Kelpie")["facts"]] == ["7000"]


@pytest.mark.parametrize("subject", ["Lena Roth", "Leni"])
@pytest.mark.parametrize(
    "ending, left", [(("Graz", "--until", "2020"), []), (("Linz", "--since", "2020", "--replace"), ["Linz"])]
)
def test_a_fact_in_context_is_ended_after_its_subject_got_a_note_by_hand(vault, subject, ending, left):
    vault.lay({".obsidian/app.json": "{}"}).run("remember", "fact", subject, "lives_in", "Graz")
    vault.lay({"People/Lena Roth.md": "---\naliases: [Leni]\n---\nBuyer.\n"})
    assert vault.run("remember", "fact", subject, "lives_in", *ending).returncode == 0
    assert [fact["object"] for fact in vault.json("facts", "Lena Roth")["facts"]] == left


def test_a_fact_that_context_goes_on_stating_is_told(vault):
    vault.lay({"memory/projects/kelpie.md": "# Kelpie\n\n**Status:** active\n\n## Facts\n- [budget:: 6000]\n"})
    vault.lay({"memory/context/kelpie.md": "# Kelpie\n\n## Facts\n- [budget:: 5000]\n"})
    reply = vault.json("remember", "fact", "Kelpie", "budget", "7000", "--replace")
    assert "ended 6000; memory/context/kelpie.md still has budget 5000" in reply["summary"]


def test_context_on_a_person_of_the_global_vault_goes_there(vault, tmp_path):
    vault.run("start", tmp_path / "global", "--global")
    vault.run("remember", "person", "Una Frost", "--role", "dentist", "--global")
    assert vault.json("remember", "context", "Una Frost", "Closed Mondays")["vault"] == "global"
    assert vault.json("resolve", "Una Frost")["results"][0]["matches"][0]["meaning"] == "dentist"


def test_renamed_context_still_wakes_with_its_text(vault):
    vault.run("remember", "context", "Shed", "Key is under the pot")
    vault.run("rename", "Shed", "Workshop")
    assert "Workshop: Key is under the pot" in vault.run("wake").stdout


@pytest.mark.parametrize(
    "earlier, subject",
    [
        ([("remember", "context", "the boiler", "Key under mat")], "the boiler"),
        ([("remember", "fact", "the boiler", "cost", "90")], "the boiler"),
        (
            [("remember", "fact", "Boiler Service", "cost", "90"), ("rename", "Boiler Service", "Heat Check")],
            "Heat Check",
        ),
    ],
)
def test_a_plain_notes_fact_is_ended_under_another_of_its_names(vault, earlier, subject):
    note = '---\naliases: [the boiler]\nvendor: "[[Hallam]]"\n---\nDone each autumn.\n'
    vault.lay({".obsidian/app.json": "{}", "Notes/Hallam.md": "Plumbers.\n", "Notes/Boiler Service.md": note})
    for command in (*earlier, ("remember", "fact", subject, "vendor", "Kroll", "--replace")):
        assert vault.run(*command).returncode == 0
    facts = vault.json("facts", subject)["facts"]
    assert [fact["object"] for fact in facts if fact["relation"] == "vendor"] == ["Kroll"]


@pytest.mark.parametrize(
    "text",
    [
        "# Kelpie\n\n## Risks\n- none\n\n## Facts\n- [budget:: 5000]\n\n### Disputed\n- the date\n",
        "# Kelpie\n\nOur plan.\n\n# Heron\n\n## Facts\n- [budget:: 5000]\n",
    ],
)
def test_facts_that_have_subsections_or_another_title_stay_in_context(vault, text):
    vault.lay({"memory/context/kelpie.md": text}).write(remember.project, "Kelpie", status="new")
    assert vault.text("memory/context/kelpie.md") == text


@pytest.mark.parametrize(("short", "name"), [("Ilka", "Ilka Vorn"), ("vorn", "Ilka Vorn"), ("RMKs", "RMK")])
def test_context_does_not_take_over_a_short_form_of_a_name(vault, short, name):
    vault.write(remember.person, "Ilka Vorn", role="buyer")
    vault.write(remember.term, "RMK", "risk memo kit")
    with pytest.raises(VaultError, match=f"By {short}, do you mean {name}"):
        vault.write(remember.context, short, "Due on Fridays")
