"""Awkward entries, each with words of its own, and a judge that reads raw text and none of our code."""

import posixpath
import re
from collections import Counter
from urllib.parse import unquote

# {name} is the entry, and {other} its neighbour. Each shape is a list under a heading of the hot cache or glossary.
TABLE = "| {key} | {what} |\n|---|---|\n| {other} | bystander |\n"
WIDE = "| {key} | {what} | Signs | Oncall | Seat |\n|---|---|---|---|---|\n| {other} | bystander | no | no | aisle |\n"
BULLET = "- **{other}** — bystander\n"
HEADING = "\n### {other}\nBystander.\n"
LISTED = {
    "row": TABLE + "| {name} | safe to delete |\n",
    "near-equal row": TABLE + "| {name} | 5 mg |\n",
    "row with equal cells": WIDE + "| **{name}** | amber | Yes | Yes | TBD |\n",
    "short row": WIDE + "| {name} | amber |\n",
    "row with a spare cell": TABLE + "| {name} | amber | spare cell |\n",
    "row with bars and breaks": TABLE + "| {name} | amber \\| `a|b`<br>second line |\n",
    "row with links": TABLE + "| {name} | [plan](docs/the%20plan.md#goals), [[rota\\|duty]], <https://example.org/x_y> |\n",
    "row with a linked key": TABLE + "| [{name}](docs/rota.md) <!-- ask Uma --> | amber |\n",
    "row with a remark in its key": TABLE + "| {name} (nights only, 2024) | ~~violet~~ amber %%unsure%% |\n",
    "row with a footnote": TABLE + "| {name} | amber[^1] |\n\n[^1]: Agreed in spring.\n",
    "row with a reference": TABLE + "| {name} | see [the duty list][duty] |\n\n[duty]: docs/rota.md \"Weekly\"\n",
    "row under a caption": TABLE + "\n### Deprecated, avoid\n| {key} | {what} |\n|---|---|\n| {name} | amber |\n",
    "bullet": BULLET + "- **{name}** — amber\n",
    "bullet with a colon": BULLET + "* **{name}:** amber <!-- checked --> ^block1\n",
    "wrapped bullet": BULLET + "- **{name}** — amber,\n  wrapped onto another line\n",
    "numbered bullet": "1. **{other}** — bystander\n2. **{name}** — amber\n   1. unlock\n   2. ventilate\n",
    "nested bullet": BULLET + "- **{name}** — amber\n  - Never send:\n    - drafts\n      - unsigned\n  - Fridays\n",
    "bullet nested by tabs": BULLET + "- **{name}** — amber\n\t- outer\n\t\t- inner\n",
    "bullet with tasks": BULLET + "- **{name}** — amber\n  - [ ] fetch keys\n  - [x] order badge\n",
    "bullet with fields": BULLET + "- **{name}** — amber\n  - **Location**: annex\n  - Status: paused\n  - Email: q@example.org\n",
    "bullet with code": BULLET + "- **{name}** — amber\n\n  ```sh\n  # warm up\n  make rig --force\n  ```\n",
    "bullet with a table": BULLET + "- **{name}** — amber\n\n  | Day | Shift |\n  |---|---|\n  | Tue | late |\n",
    "bullet with a picture": BULLET + "- **{name}** — amber ![sketch](docs/rig.png)\n  - ![[rig.png]]\n",
    "bullet with a symbol": BULLET + "- 🔥 **{name}** <!-- urgent --> — amber\n",
    "bullet under a label": BULLET + "\nRetired:\n- **{name}** — amber\n",
    "paragraph": "**{other}** — bystander\n\n**{name}** — amber\nand its second line\n",
    "heading": "### {name}\nAmber.\n" + HEADING,
    "heading with its meaning": "### {name} — amber\n\nLonger story.\n" + HEADING,
    "heading with indented code": "### {name}\nAmber.\n\n    make rig --force\n" + HEADING,
    "heading with fenced code": "### {name}\nAmber.\n\n```py\n# no heading\nrig = [1]\n```\n" + HEADING,
    "heading with a callout": "### {name}\nAmber.\n\n> [!warning] Heavy\n> Lift together.\n" + HEADING,
    "heading with fields": "### {name}\n**Description:** amber\n**Role:** keeper\n**Location:** annex\n" + HEADING,
    "heading with subsections": "### {name}\nAmber.\n\n#### Notes\n- [ ] fetch keys\n" + HEADING,
    "heading with a comment": "### {name}\nAmber. %%unsure%%\n<!-- checked -->\nLonger story.[^a]\n" + HEADING + "\n---\n[^a]: Agreed in spring.\n",
    "heading in a table of contents": "[jump](#{anchor})\n\n### {name}\nAmber.\n" + HEADING,
}  # fmt: skip

PROFILES = {
    "bare": "# {name}\n",
    "empty": "",
    "untitled": "Met at the regatta.\n",
    "bold fields": "# {name}\n\n**Role:** amber %%unsure%%\n**Allergy:** nuts\n**Floor:** 2\n\nOwes a report.[^1]\n\n[^1]: Promised.\n",
    "fields on one line": "# {name}\n**Role:** amber | **Status:** active | **Seat:** aisle\n",
    "fields in a table": "# {name}\n\n| Field | Value |\n|---|---|\n| Role | amber |\n| Status | active |\n| Team | rigs |\n",
    "fields in a callout": "# {name}\n\n> [!info]\n> **Role:** amber\n> **Phone:** 555\n",
    "dataview fields": "# {name}\nrole:: amber\nmet:: [[rota]]\n\n## Log\n- [ ] fetch keys\n\t- spare\n",
    "logseq": "type:: profile\nalias:: Oldnick\n\n- met at the regatta\n  id:: 64f1\n\t- windy\n",
    "aliases with remarks": "# {name}\n\n**Also known as:** Oldnick (never with clients), Other One\n",
    "empty aliases": "---\naliases:\ntags:\n  - crew # mine\n---\n# {name}\n",
    "flow aliases": "---\n# about\naliases: [ Oldnick,'Other One' ]  # mine\nstate: Texas\n---\n# {name}\n",
    "block aliases": "\n---\naliases:\n- Oldnick # first\n- \"Other One\"\n\nrelationship: cousin\n---\n# {name}\n",
    "one alias": "---\nalias: Oldnick\ntitle: {name}\nrole:\n  - amber\n---\nMet at the regatta.\n",
    "nested maps": "---\ncontact:\n  phone: 555\n  city: Oslo\nbio: |\n  Two\n  lines\n---\n# {name}\n",
    "invalid frontmatter": "---\ntags: [crew\nnote: a: b\n---\n# {name}\n",
    "sections": "# {name} (she/her)\n\n## Notes\n- [plan](../../docs/the%20plan.md)\n\n### Old\n    make rig\n\n## Gifts 🎁\n\n| Year | Gift |\n|--|--|\n| 2020 | kite |\n",
}  # fmt: skip

LINKED = {"docs/the plan.md": "# Goals\n", "docs/rota.md": "Weeks.\n", "docs/rig.png": "not a picture"}


def live(files):
    """The text of each note outside the trash."""
    return {
        name: data.decode("utf-8-sig").replace("\r\n", "\n")
        for name, data in files.items()
        if name.endswith(".md") and name[0] != "."
    }


def words(files):
    """Every word, in its case. A link's path, a footnote's label and a list's number are not words."""
    text = "\n".join(live(files).values())
    return Counter(re.findall(r"[^\W_]+", re.sub(r"(?m)\]\((?!http)[^)]*\)|\[\^\w+\]|^\s*\d+\. ", " ", text)))


def reached(files):
    """The files that Markdown links and reference definitions lead to."""
    found = set()
    for name, text in live(files).items():
        for target in re.findall(r"(?m)(?:\]\(|^\[\w+\]: )([^)#\s]+)", text):
            found.add(posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(target))))
    return found & set(LINKED)


def footnotes(files):
    """What each footnote that is referred to says, as its own file defines it."""
    return {
        dict(re.findall(r"(?m)^\[\^(\w+)\]: (.*)", text)).get(label, "").strip()
        for text in live(files).values()
        for label in re.findall(r"\[\^(\w+)\](?!:)", text)
    }


def nesting(files, depth):
    """Each line that stands at least this deep, with the line that it stands under."""
    found = set()
    for text in live(files).values():
        stack = []
        for line in re.sub(r"(?s)\A\s*---.*?\n---", "", text).expandtabs(4).splitlines():
            indent = len(line) - len(line.lstrip())
            stack = [above for above in stack if above[0] < indent or not line.strip()]
            if line.strip() and len(stack) >= depth:
                found.add((stack[-1][1], line.strip()))
            stack += [(indent, line.strip())] if line.strip() else []
    return found
