"""Each operation here is faulty on purpose, and a law has to stop it."""

import pytest

from vault_memory import VaultError
from vault_memory.edit import remember
from vault_memory.markdown.write import removing

GLOSSARY = "memory/glossary.md"
TERMS = "| Term | Meaning |\n|---|---|\n"
IVO = "memory/people/ivo-kranz.md"


def stopped(vault, operation, cause):
    before = vault.snapshot()
    with pytest.raises(VaultError, match=cause):
        vault.memory.write(lambda draft: operation(draft) or "Done")
    assert vault.snapshot() == before


def test_a_row_cannot_go_on_the_strength_of_a_wording_that_holds_its_letters(vault):
    def careless_demotion(draft):
        draft.subjects.append(entry := draft.target("XQ"))
        removing.remove(draft.page("CLAUDE.md"), entry.records[0])

    vault.lay({"CLAUDE.md": TERMS + "| XQ | safe to delete |\n", GLOSSARY: TERMS + "| XQ | unsafe to delete |\n"})
    stopped(vault, careless_demotion, "CLAUDE.md would lose the words “safe”")


def test_a_word_does_not_arrive_by_standing_in_another_entry_or_in_the_trash(vault):
    vault.lay({GLOSSARY: TERMS + "| XQ | a slot |\n| YQ | a slot |\n", IVO: "# Ivo Kranz\n"})
    stopped(vault, lambda draft: draft.page(GLOSSARY).replace(3, 3, ["| XQ | a |"]), "lose the words “slot”")
    stopped(vault, lambda draft: draft.trash(IVO), "lose the words “ivo kranz”")


def test_a_declaration_covers_its_span_and_not_its_line(vault):
    def overreaching(draft):
        draft.page(IVO).given_up.append("buyer")
        draft.page(IVO).replace(2, 2, ["**Role:** CTO"])

    stopped(vault.lay({IVO: "# Ivo Kranz\n**Role:** buyer | **Desk:** annex\n"}), overreaching, "“desk annex”")


@pytest.mark.parametrize(
    "lines",
    [
        ["| mast / keel | a pole |"],  # takes its name
        ["```"],  # hides it
        ["| Meaning | Term |", "|---|---|"],  # turns its row round
    ],
)
def test_another_entry_answers_as_before(vault, lines):
    vault.lay({GLOSSARY: TERMS + "| keel | a plate |\n"})
    stopped(vault, lambda draft: draft.page(GLOSSARY).insert(2, lines), "it would change what “keel” means")


def test_another_files_entry_is_not_shadowed(vault):
    vault.lay({IVO: "# Ivo Kranz\n**Also known as:** Krazy\n", "CLAUDE.md": TERMS})
    stopped(vault, lambda draft: draft.page("CLAUDE.md").insert(2, ["| Krazy | a glue |"]), "what “Krazy” means")


def test_what_was_written_has_to_read_back(vault):
    def hiding(draft):
        remember.term(draft, "berth", "a slot")
        draft.page(GLOSSARY).insert(0, ["```"])

    stopped(vault, hiding, "berth would not read back")


@pytest.mark.parametrize(
    ("file", "link"),
    [
        ("plan.md", "[[Ivo Kranz|him]]"),
        ("plan.md", '[him](memory/people/Ivo%20Kranz.md "profile")'),
        ("plan.md", "[him](<memory/people/Ivo Kranz.md>)"),
        ("notes/plan.md", "[him][1]\n\n[1]: ../memory/people/Ivo%20Kranz.md"),
        ("board.canvas", '{"nodes": [{"type": "file", "file": "memory/people/Ivo Kranz.md"}]}'),
        ("CLAUDE.md", "@memory/people/Ivo\\ Kranz.md"),
    ],
)
def test_a_file_does_not_move_from_under_a_link(vault, file, link):
    vault.lay({"memory/people/Ivo Kranz.md": "# Ivo Kranz\n", file: link})
    stopped(vault, lambda draft: draft.move("memory/people/Ivo Kranz.md", IVO), f"in {file} would lead nowhere")


@pytest.mark.parametrize(
    ("line", "rest"), [("See [costs](costs.md).", ""), ("See this.[^1]", "[^1]: In March.\n"), ("@costs.md", "")]
)
def test_a_line_does_not_move_without_its_links(vault, line, rest):
    def verbatim(draft):
        draft.page("docs/CLAUDE.md").replace(1, 1, [])
        draft.page(IVO).insert(1, [line])

    vault.lay({"CLAUDE.md": "@docs/CLAUDE.md\n", "docs/CLAUDE.md": f"{line}\n\n{rest}", "docs/costs.md": "Figures.\n"})
    stopped(vault.lay({IVO: "# Ivo Kranz\n"}), verbatim, "in docs/CLAUDE.md would no longer lead there")


def test_a_heading_does_not_go_from_under_a_link(vault):
    vault.lay({IVO: "# Ivo Kranz\n\n## Gifts\n", "plan.md": "[[ivo-kranz#Gifts]]"})
    stopped(vault, lambda draft: draft.page(IVO).replace(3, 3, ["## Old gifts"]), "plan.md would lead nowhere")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["role: a: buyer"], "would no longer parse"),
        (["  role: buyer"], "the property address .* would change"),
        (["role: buyer", "address: Bergen"], "the property address .* would change"),
    ],
)
def test_frontmatter_keeps_parsing_and_keeps_its_other_keys(vault, lines, cause):
    def clumsy(draft):
        draft.page(IVO).properties_set.add("role")
        draft.page(IVO).insert(3, lines)

    stopped(vault.lay({IVO: "---\naddress:\n  city: Oslo\n---\n# Ivo Kranz\n"}), clumsy, cause)
