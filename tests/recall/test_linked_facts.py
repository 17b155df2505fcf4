"""Links that end in one name may lead to different notes."""

import pytest

from vault_memory import VaultError
from vault_memory.recall.forgetting import forget_fact

TOOL = "pages/Tool.md"


@pytest.fixture
def vault(vault):
    pages = {f"pages/{name}.md": "- x\n" for name in ("Git___CLI", "Dock___CLI", "CLI")}
    return vault.lay({"logseq/config.edn": "{}", **pages})


@pytest.mark.parametrize("other", ["[[Git/CLI]]", "[[CLI]]", "[[Old/Dock/CLI]]"])
@pytest.mark.parametrize("given", ["[[Dock/CLI]]", "Dock/CLI"])
def test_forgetting_one_link_leaves_its_namesake(vault, other, given):
    vault.lay({TOOL: f"uses:: {other}, [[Dock/CLI]]\n"}).write(forget_fact, "Tool", "uses", given)
    assert vault.text(TOOL) == f"uses:: {other}\n"


@pytest.mark.parametrize("other", ["[[Git/CLI]]", "[[CLI]]"])
def test_a_new_link_neither_hides_its_namesake_nor_takes_it_along(vault, other):
    vault.lay({TOOL: f"uses:: {other}\n"}).run("remember", "fact", "Tool", "uses", "[[Dock/CLI]]")
    assert len(vault.json("facts", "Tool")["facts"]) == 2
    vault.write(forget_fact, "Tool", "uses", "[[Dock/CLI]]")
    assert vault.text(TOOL).startswith(f"uses:: {other}\n") and "Dock" not in vault.text(TOOL)


def test_a_bare_name_does_not_take_two_links_along(vault):
    text = "uses:: [[Git/CLI]], [[Dock/CLI]]\n\n- ## Facts\n\t- [uses:: CLI] [until:: 2020]\n"
    with pytest.raises(VaultError, match="another fact"):
        vault.lay({TOOL: text}).write(forget_fact, "Tool", "uses")
    assert vault.text(TOOL) == text


BILLING, HIRING, WHOLE = "[[Manual#Billing]]", "[[Manual#Hiring|jobs]]", "[[Manual]]"


@pytest.mark.parametrize("form", ["uses:: {}\n", "---\nuses: [{}]\n---\n"])
@pytest.mark.parametrize(
    ("given", "going"),
    [(BILLING, BILLING), ("Manual#Billing", BILLING), ("[[Manual#hiring]]", HIRING), ("Manual", WHOLE)],
)
def test_forgetting_a_link_leaves_those_to_other_headings(vault, form, given, going):
    def page(links):
        return form.format(", ".join(f'"{link}"' if form.startswith("-") else link for link in links))

    vault.lay({"pages/Manual.md": "- x\n", TOOL: page([HIRING, WHOLE, BILLING])}).write(
        forget_fact, "Tool", "uses", given
    )
    assert vault.text(TOOL) == page(link for link in (HIRING, WHOLE, BILLING) if link != going)


@pytest.mark.parametrize(("given", "told"), [("Manual", "Which uses of Tool"), ("[[Manual#Travel]]", "no such fact")])
def test_no_heading_is_forgotten_for_another(vault, given, told):
    with pytest.raises(VaultError, match=told):
        vault.lay({"pages/Manual.md": "- x\n", TOOL: f"uses:: {BILLING}, {HIRING}\n"}).write(
            forget_fact, "Tool", "uses", given
        )


@pytest.mark.parametrize(("given", "left"), [(BILLING, ["Manual#Hiring"]), ("Manual", [])])
def test_ending_a_link_to_one_heading_leaves_a_propertys_link_to_another(vault, given, left):
    vault.lay({"pages/Manual.md": "- x\n", TOOL: f"uses:: {BILLING}, {HIRING}\n\n- x\n"})
    vault.run("remember", "fact", "Tool", "uses", given, "--until", "2020")
    assert [fact["object"] for fact in vault.json("facts", "Tool")["facts"]] == left
