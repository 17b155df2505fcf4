"""The user's goals: under a Goals heading in their general files, in a Goals note, or in TELOS files."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

from vault_memory.language.vocabulary import has, is_placeholder, says
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.note_properties import property_block
from vault_memory.markdown.syntax.blocks import Block, Section, parse
from vault_memory.markdown.syntax.inline import cells, plain
from vault_memory.store import contents

_GOALS = "goals goal objectives okrs ziele objectifs objetivos metas obiettivi doelen mål cele цели цілі 目标 目標 목표"
_QUALIFIERS = """my our mes mis meine meus minhas мои current active personal work life career top main key and
    priorities annual yearly quarterly long short term this for year quarter q1 q2 q3 q4 h1 h2"""
_MISSION = ("mission", "missions")
_OVER = re.compile(r"\b(?:done|completed?|achieved|abandoned|dropped|past|previous|old|last year|archived?|non)\b")
_MOST_FILES = 5
_MOST_GOALS = 30  # more could not be shown within the wake-up's budget


def names_goals(title: str) -> bool:
    """Whether a heading or file name is "Goals", "My goals for 2026" or the like."""
    if len(title) > 60:
        return False
    words = [word for word in re.findall(r"[^\W\d_]+\d?", key_of(title)) if word not in _QUALIFIERS.split()]
    return " ".join(words) in _goal_words()


def _goal_words() -> list[str]:
    return [key_of(word) for word in _GOALS.split()]


def goal_notes(names: Iterable[str], today: date) -> list[str]:
    """The notes that hold the user's own goals, nearest the top first. A project's goals are not theirs."""
    likely = re.compile("|".join([*_GOALS.split(), "telos", r"\bme\.md"]), re.I)  # spares most notes a closer look
    named = [file for file in filter(likely.search, names) if is_goal_note(file) or says(_name(file), "me")]
    found = [file for file in named if _is_the_users(file) and not _is_over(file, today)]
    return sorted(found, key=lambda file: (file.count("/"), file))[:_MOST_FILES]


def _name(file: str) -> str:
    return file[:-3].rpartition("/")[2]


def is_goal_note(file: str) -> bool:
    *folders, name = file[:-3].lower().split("/")
    is_telos = name == "telos" or ("telos" in folders and name in _MISSION)
    return is_telos or names_goals(_title(file))


def _title(file: str) -> str:
    """Its name. `Goals/2026.md` is called by its folder too."""
    *folders, name = file[:-3].lower().split("/")
    return next((both for folder in folders[-1:] if names_goals(both := f"{folder} {name}")), name)


def _is_the_users(file: str) -> bool:
    folders = file.split("/")[:-1]
    return not any(has(folder, "projects", "projects_alone", "people", "people_alone") for folder in folders)


def is_under_goals(section: Section) -> bool:
    return any(map(names_goals, _titles(section)))


def _is_over(title: str, today: date) -> bool:
    years = [int(year) for year in re.findall(r"(?<!\d)20\d\d(?!\d)", title)]
    return bool(_OVER.search(title.lower())) or max(years, default=today.year) < today.year


def read_goals(root: str, file: str, today: date) -> list[str]:
    """A file's goals that are still open."""
    document = parse(contents.text_or_nothing(root, file), bold_headings=True)
    path = file[:-3].lower().split("/")
    properties = property_block(document)
    listed: list[str] = []
    prose: list[str] = []  # it only introduces a list, unless there is none
    for section in document.sections:
        titles = [*_titles(section), _title(file)]
        is_goals = any(names_goals(title) or ("telos" in path and key_of(title) in _MISSION) for title in titles)
        if is_goals and not any(_is_over(title, today) for title in titles):
            blocks = [block for block in section.blocks if block is not properties]
            listed += _listed(blocks)
            prose += [plain(block.text) for block in blocks if block.kind == "paragraph"][:1]
    return [goal for goal in listed or prose if not is_placeholder(goal)][:_MOST_GOALS]


def _titles(section: Section | None) -> Iterator[str]:
    while section:
        yield section.title
        section = section.parent


def _listed(blocks: list[Block]) -> Iterator[str]:
    """A section's outermost bullets and its rows."""
    items = [block for block in blocks if block.kind == "item"]
    rows = [row for block in blocks if block.kind == "table" for row in block.lines[2:]]
    outermost = min((item.indent for item in items), default=0)
    for item in items:
        if item.indent == outermost and not re.match(r"\[[xX-]\]|DONE |~~", item.text):
            yield plain(item.text.removeprefix("[ ]"))
    for row in rows:
        yield ": ".join(filter(None, map(plain, cells(row))))
