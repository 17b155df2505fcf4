"""A small vault, and a user's clicks and keys."""

GLOSSARY, ANA = "memory/glossary.md", "memory/people/ana-brik.md"
TABLE = "| Term | Meaning |\n|---|---|\n"
HOT = "## Terms\n\n" + TABLE
FILES = {
    GLOSSARY: TABLE + "| cal | calibration |\n| PSR | status report |\n",
    ANA: "# Ana Brik\n\n**Role:** Buyer\n**Affiliation:** Acme\n",
    "memory/people/bo-lind.md": "# Bo Lind\n\n**Role:** Engineer\n",
}


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def leave_by(page, key):
    """A key that loads another view."""
    with page.expect_navigation():
        press(page, key)


def click(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).click()
