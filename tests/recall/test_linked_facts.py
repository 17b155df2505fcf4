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
