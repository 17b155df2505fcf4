"""A preference is added to the user's own, and forgotten without what stands beside it."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import forget, remember

HOT = "CLAUDE.md"


@pytest.mark.parametrize(
    "bullet", ["[Use ruff](https://example.com/style)", "Use ruff ~~not flake8~~", "[[Rules#Lint|Use ruff]]"]
)
def test_what_a_preference_did_not_show_goes_to_the_trash(vault, bullet):
    vault.lay({HOT: f"## Preferences\n- {bullet}\n"}).write(forget.forget, "Use ruff")
    assert vault.text(".trash/preference.md") == f"- {bullet}\n"


@pytest.mark.parametrize("below", ["Otherwise wait a week", "Unless Bo asks"])
def test_a_preference_is_not_forgotten_from_above_its_exception(vault, below):
    vault.lay({HOT: f"## Preferences\n- Use tabs\n- Deploy on Tuesdays\n- {below}\n- Unless asked, do not push\n"})
    with pytest.raises(VaultError, match=below.split()[0]):
        vault.write(forget.forget, "Deploy on Tuesdays")
    vault.write(forget.forget, below)
    vault.write(forget.forget, "Deploy on Tuesdays")


@pytest.mark.parametrize(
    "heading",
    ["## Oda's preferences", "## Client preferences (Tern)", "## People\n### Oda Brill\nBuyer\n#### Preferences"],
)
def test_a_preference_is_not_filed_among_anothers(vault, heading):
    theirs = f"{heading}\n- No calls\n\n"
    vault.lay({HOT: theirs}).write(remember.preference, "No calls")
    assert vault.text(HOT) == f"{theirs}## Preferences\n- No calls\n"


@pytest.mark.parametrize("below", ["It broke twice", "He only reads email", "If he is away, wait"])
def test_a_preference_is_not_forgotten_from_above_one_about_the_same_person(vault, below):
    vault.lay({HOT: f"## Preferences\n- Ask Bram before deploys\n- Ask Ivo about bills\n- {below}\n"})
    with pytest.raises(VaultError, match="the line under"):
        vault.write(forget.forget, "Ask Ivo about bills")


def test_a_bold_label_does_not_run_on_from_a_new_bullet(vault):
    vault.lay({HOT: "## Preferences\n**Avoid**\n- emojis\n"}).write(remember.preference, "Be brief")
    assert vault.text(HOT) == "## Preferences\n- Be brief\n\n**Avoid**\n- emojis\n"


@pytest.mark.parametrize("heading", ["## Client preferences", "## Acme\n\n### Preferences"])
def test_anothers_preferences_are_not_the_users(vault, heading):
    theirs = f"{heading}\n- No slides\n\n## My preferences\n- Short answers\n"
    vault.lay({"CLAUDE.md": theirs}).run("remember", "preference", "No slides")
    assert vault.text("CLAUDE.md") == f"{theirs}- No slides\n"
    vault.run("forget", "No slides")
    assert vault.text("CLAUDE.md") == theirs


def test_a_flag_in_another_case_is_another_preference(vault):
    vault.lay({"CLAUDE.md": "## Preferences\n- Use ls -r\n- Use ls -R\n"})
    assert vault.write(forget.forget, "use ls -R").summary == "Forgot the preference: Use ls -R"
    with pytest.raises(VaultError):
        vault.write(forget.forget, "Use ls -R")
    assert vault.text("CLAUDE.md") == "## Preferences\n- Use ls -r\n"


@pytest.mark.parametrize("file", ["memory/preferences.md", "memory/context/me.md"])
def test_a_preference_that_deep_storage_has_is_pointed_to(vault, file):
    vault.lay(dict.fromkeys([HOT, file], "## Preferences\n- Use tabs\n"))
    assert vault.write(forget.forget, "Use tabs").summary.endswith(f"{file}:2 has it too")
    with pytest.raises(VaultError, match=f"That preference is at {file}:2"):
        vault.write(forget.forget, "Use tabs")
