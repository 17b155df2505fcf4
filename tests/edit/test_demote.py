import pytest

from vault_memory import VaultError
from vault_memory.doctor import backfill
from vault_memory.hotcache.pins import pin

GLOSSARY = "memory/glossary.md"
TERMS = "| Term | Meaning |\n|---|---|\n"
IVO = "memory/people/ivo-kranz.md"


@pytest.mark.parametrize(
    ("hot", "deep", "kept"),
    [
        ("safe to park", "unsafe to park", "safe to park; unsafe to park"),
        ("4 kg", "14 kg", "4 kg; 14 kg"),
        ("**a  slot**", "a slot", "a slot"),
        ("a slot", "a slot (in the lab)", "a slot (in the lab)"),
        ("a slot (in the lab)", "a slot", "a slot (in the lab)"),
        ("a slot in th…", "a slot in the lab", "a slot in the lab"),
    ],
)
def test_wordings_that_differ_both_stay_and_each_is_said_once(vault, hot, deep, kept):
    vault.lay({"CLAUDE.md": f"{TERMS}| berth | {hot} |\n", GLOSSARY: f"{TERMS}| berth | {deep} |\n"})
    vault.write(pin, "berth", deep=True)
    assert (vault.text("CLAUDE.md"), vault.text(GLOSSARY)) == (TERMS, f"{TERMS}| berth | {kept} |\n")


def test_a_block_moves_whole_with_its_links_footnotes_and_caption(vault):
    hot = """
        ## People
        ### Former suppliers
        - **Ivo Kranz** — buyer, see [terms](docs/terms.md)[^1]
          - Never on Fridays:
            - [ ] calls
          - Email: i@example.org

        [^1]: Ask first.
    """
    vault.lay(
        {"CLAUDE.md": hot, "docs/terms.md": "", IVO: "# Ivo Kranz\n\nTall.[^1]\n\n[^1]: Very.\n\n## Notes\n- tea\n"}
    )
    vault.write(pin, "Ivo Kranz", deep=True)
    assert vault.text("CLAUDE.md") == "## People\n### Former suppliers\n"
    assert vault.text(IVO) == (
        "# Ivo Kranz\n\n**Role:** buyer, see [terms](../../docs/terms.md)[^2]\n**Email:** i@example.org\n\n"
        "Tall.[^1]\n\n[^1]: Very.\n\n## Notes\n- tea\n- Listed under: Former suppliers\n"
        "- Never on Fridays:\n  - [ ] calls\n\n[^2]: Ask first.\n"
    )


def test_a_row_becomes_a_bullet_to_hold_what_stood_under_the_hot_one(vault):
    vault.lay(
        {"CLAUDE.md": "## Terms\n- **berth** — a slot\n  - [x] measured\n", GLOSSARY: TERMS + "| berth | a slot |\n"}
    )
    vault.write(pin, "berth", deep=True)
    assert vault.text(GLOSSARY) == TERMS + "\n## Other terms\n\n- **berth** — a slot\n  - [x] measured\n"


def test_a_deep_copy_is_not_made_twice(vault):
    vault.lay({"CLAUDE.md": "## Terms\n- **berth** — a slot\n  - wide\n## People\n- **Ivo Kranz** — buyer\n  - tea\n"})
    vault.write(backfill)
    copies = vault.text(GLOSSARY), vault.text(IVO)
    vault.write(pin, "berth", deep=True), vault.write(pin, "Ivo Kranz", deep=True)
    assert (vault.text(GLOSSARY), vault.text(IVO), vault.text("CLAUDE.md")) == (*copies, "## Terms\n## People\n")


def test_links_to_a_heading_follow_it(vault):
    vault.lay({"CLAUDE.md": "[Berth](#berth)\n\n## Terms\n### Berth\nA slot.\n\n    make berth\n"})
    vault.write(pin, "Berth", deep=True)
    assert vault.text("CLAUDE.md") == "[Berth](memory/glossary.md#berth)\n\n## Terms\n"


def test_an_import_stays_where_it_is_loaded(vault):
    vault.lay({"CLAUDE.md": "## Terms\n- **berth** — a slot, see @docs/berth.md\n", "docs/berth.md": "Wide.\n"})
    with pytest.raises(VaultError, match=r"the link to docs/berth\.md in CLAUDE\.md"):
        vault.write(pin, "berth", deep=True)
