"""A write takes no more than the user named, or says so and keeps it in the trash."""

import pytest

from vault_memory import Conflict, VaultError
from vault_memory.edit import forget, remember
from vault_memory.hotcache import pins

HOT, GLOSSARY = "CLAUDE.md", "memory/glossary.md"
HEADER = "| Term | Meaning |\n|---|---|\n"


def test_a_row_with_another_term_goes_to_the_trash(vault):
    vault.lay({GLOSSARY: f"{HEADER}| Slack / Teams | chat |\n| PSR | status |\n"})
    assert vault.write(forget.forget, "Slack").summary.startswith("Forgot Slack (also Teams); what stood")
    assert vault.text(".trash/slack.md") == "| Slack / Teams | chat |\n"
    assert vault.write(forget.forget, "PSR").summary == "Forgot PSR"


@pytest.mark.parametrize(("known", "typed"), [("papá", "papa"), ("mW", "MW")])
def test_another_spelling_neither_forgets_nor_replaces_a_term(vault, known, typed):
    vault.lay({GLOSSARY: f"{HEADER}| {known} | one thing |\n"})
    with pytest.raises(Conflict, match=f"only {known}"):
        vault.write(forget.forget, typed)
    with pytest.raises(Conflict, match=f"only {known}"):
        vault.write(remember.term, typed, "another", replace=True)
    vault.write(forget.forget, known)
    assert vault.text(GLOSSARY) == HEADER


def test_two_people_who_are_given_one_team_as_their_name_are_not_written_as_one(vault):
    hot = "## People\n| Who | Role |\n|---|---|\n| Ilka | nights |\n| Renz | nights |\n"
    vault.lay({HOT: hot, GLOSSARY: "| Nickname | Person |\n|---|---|\n| Ilka | Planta Sur |\n| Renz | Planta Sur |\n"})
    for edit in (forget.forget, lambda draft, name: pins.pin(draft, name, deep=True)):
        with pytest.raises(VaultError, match="may be two people"):
            vault.write(edit, "Ilka")


@pytest.mark.parametrize("bar", ["|", "·"])
def test_a_role_is_replaced_in_a_line_that_has_an_address_too(vault, bar):
    team = f"# Tern\n- **Ann Lee** — Partner {bar} ann@example.com\n- **Bo Lind** — Clerk {bar} bo@example.com\n"
    vault.lay({"memory/people/tern.md": team}).write(remember.person, "Ann Lee", role="Chair", replace=True)
    assert vault.text("memory/people/tern.md") == team.replace("Partner", "Chair")
