"""A name is not taken for a label, nor a remark for a name."""

import pytest

ANN = "People/Ann Lee.md"


@pytest.fixture
def vault(vault):
    return vault.lay({".obsidian/app.json": "{}"})


@pytest.mark.parametrize("file", ["People/Nick.md", "People/Nick Ek.md", "memory/people/nick.md"])
def test_what_is_said_of_nick_is_no_nickname(vault, file):
    vault.lay({file: "# Nick\n\nOur designer, based in Leeds.\n\n**Projects:** Apollo, Zephyr\n"})
    assert vault.match("Nick").meaning == "Our designer, based in Leeds."
    assert vault.result("Zephyr").status != "resolved"


@pytest.mark.parametrize("text", ["[[Nick]]'s old friend, Zephyr\n", "- Nick: Zephyr\n", "## Nick\n- Zephyr\n"])
def test_a_mention_of_nick_gives_no_nickname(vault, text):
    assert vault.lay({ANN: text}).match("Ann Lee").aliases == []


@pytest.mark.parametrize(
    "files",
    [
        {ANN: "---\nnick: Zephyr\n---\n"},
        {"memory/glossary.md": "| Nick | Name |\n|---|---|\n| Zephyr | Ann Lee |\n"},
        {"memory/glossary.md": "| Name | Nick | Role |\n|---|---|---|\n| Ann Lee | Zephyr | CTO |\n"},
    ],
)
def test_nick_still_labels_a_property_or_a_column(vault, files):
    match = vault.lay(files).match("Zephyr")
    assert (match.kind, match.name) == ("person", "Ann Lee")


def test_a_project_may_have_a_label_for_its_name(vault):
    vault.lay({"memory/projects/alias.md": "# Alias\n\nThe mail relay, in Go.\n"})
    assert (vault.match("Alias").meaning, vault.match("Alias").aliases) == ("The mail relay, in Go.", [])


@pytest.mark.parametrize("remark", ["by [[Torm]]", "to her friends", "in Slack", "since 2019", "for short"])
def test_who_uses_a_nickname_is_no_nickname(vault, remark):
    assert vault.lay({ANN: f"**Called:** Annie, {remark}\n"}).match("Ann Lee").aliases == ["Annie"]


@pytest.mark.parametrize("heading, meaning", [("Tom", "A buyer."), ("Tom Ek", "A buyer."), ("Ann Lee", "chef")])
def test_a_role_under_anothers_name_is_theirs(vault, heading, meaning):
    vault.lay({ANN: f"# Ann Lee\n\nA buyer.\n\n## {heading}\n- Role: chef\n"})
    assert vault.match("Ann Lee").meaning == meaning


def test_a_linked_alias_with_commas_is_one_name(vault):
    vault.lay({"Concepts/PDC.md": "alias:: [[Plan, Do, and Check]]\n\n- A cycle.\n"})
    assert vault.match("PDC").aliases == ["Plan, Do, and Check"]
