"""The preferences as they stand in the hot cache, and changing one of them in its place."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from vault_memory.draft import Draft
from vault_memory.edit import validate
from vault_memory.edit.placement import hot_pages
from vault_memory.errors import Conflict, VaultError
from vault_memory.language.disclaimers import tells_against
from vault_memory.language.vocabulary import has, says
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.read.kinds import KINDS, section_kind, title_kind
from vault_memory.markdown.syntax.blocks import MARKER, Block, Section
from vault_memory.markdown.syntax.inline import is_struck_out, plain, shown
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.syntax.pairs import Pair, pairs
from vault_memory.markdown.write.captions import is_restricted
from vault_memory.markdown.write.own_words import says_just, unlabelled
from vault_memory.store import contents, files

_ANOTHERS = r"(?i)(?<!\buser)['’]s\b|\b(?:client|customer|vendor|supplier|guest|patient|student|partner|boss)\b"


@dataclass
class Preference:
    """A bullet with all under it, a paragraph or a table."""

    file: str
    line: int
    end: int
    marker: str
    markdown: str  # without the marker


class _Fit(NamedTuple):
    """What speaks against a bullet's being the one that is meant, weightiest first."""

    is_inexact: bool
    is_spelled_otherwise: bool
    is_struck_out: bool
    is_qualified: bool


def listed(draft: Draft) -> list[Preference]:
    found: list[Preference] = []
    for page in hot_pages(draft):
        sections = (section for section in page.document.sections if section_kind(section) == "preferences")
        end = 0
        for block in (block for section in sections for block in section.blocks):
            if block.line > end and not block.text.startswith("→"):
                found.append(_read(page, block))
                end = found[-1].end
    return found


def holds_for_everything(section: Section) -> bool:
    """Not "When reviewing" under Preferences, "Old preferences", "Oda's preferences", nor those under a name."""
    parent = section.parent
    above = section_kind(parent) if parent else ""
    if above == "preferences" and not says(section.title, "preferences", "basics"):
        return False
    is_an_entrys = parent and parent.level > 1 and not _is_about_the_user(parent)
    is_anothers = re.search(_ANOTHERS, section.title) or has(section.title, "circle", "job")
    return not (is_an_entrys or is_anothers or is_restricted(section.title) or tells_against(section.title))


def _is_about_the_user(section: Section) -> bool:
    if section.level > 2 and section_kind(section) in KINDS:
        return False
    return bool(title_kind(section.title)) or re.search(r"(?i)\b(?:memory|me|user)\b", section.title) is not None


def bullets_saying(draft: Draft, text: str) -> list[tuple[Page, Pair]]:
    """The preference with these words, in each file that has it. The nearest wording wins; a tie is a question."""
    keys = _wording(text), _wording(plain(text))
    bullets = _bullets(hot_pages(draft))
    alike = ((page, pair, is_qualified) for page, pair, is_qualified in bullets if _wording(pair.text) in keys)
    found = [(_fit(pair, text, is_qualified), page, pair) for page, pair, is_qualified in alike]
    if not found:
        return []
    best = min(fit for fit, _, _ in found)
    nearest = [(page, pair) for fit, page, pair in found if fit == best]
    are_copies = not best.is_qualified and len({pair.text for _, pair in nearest}) == 1
    if len(nearest) > 1 and not are_copies:
        places = " and ".join(f"{page.file}:{pair.line}" for page, pair in nearest[:5])
        raise Conflict(f"{places} have such a preference. Give its exact words, or remove the one you mean by hand.")
    return nearest


def places_saying(draft: Draft, text: str) -> list[str]:
    """Also those in deep storage. A wake-up tells them, but they may be another's, so they are never edited."""
    deep = (Page(contents.text_or_nothing(draft.root, file), file=file) for file in files.general_files(draft.root))
    bullets = _bullets([*hot_pages(draft), *deep])
    return [f"{page.file}:{pair.line}" for page, pair, _ in bullets if _wording(pair.text) == _wording(text)]


def _wording(text: str) -> tuple[str, list[str]]:
    """Case and punctuation do not count, except in a command's flags: `ls -R` is not `ls -r`."""
    return key_of(text), re.findall(r"(?<![\w-])--?[A-Za-z]\w*", text)


def _bullets(pages: Iterable[Page]) -> Iterator[tuple[Page, Pair, bool]]:
    """Each with whether a heading or label qualifies it."""
    for page in pages:
        for section in (section for section in page.document.sections if section_kind(section) == "preferences"):
            general = {pair.line for pair in unlabelled(section)} if holds_for_everything(section) else set()
            bullets = (pair for pair in pairs(section.blocks) if pair.form == "bullet")
            yield from ((page, pair, pair.line not in general) for pair in bullets)


def _fit(pair: Pair, text: str, is_qualified: bool) -> _Fit:
    is_exact = one_line(text) in (pair.text, pair.markdown)
    is_near = is_exact or says_just(pair.text, plain(text))
    return _Fit(not is_exact, not is_near, is_struck_out(pair.markdown), is_qualified)


def _read(page: Page, block: Block) -> Preference:
    marker = found[0] if block.kind == "item" and (found := re.match(MARKER, page[block.line])) else ""
    end = page.indented_until(block.end, block.indent + 2) if marker else block.end
    return Preference(page.file, block.line, end, marker, page.between(block.line, end).removeprefix(marker))


def _find(draft: Draft, file: str, markdown: str) -> Preference:
    for preference in listed(draft):
        if preference.file == file and preference.markdown.split() == markdown.split():
            return preference
    raise Conflict("That preference was changed or removed since it was shown, so nothing was written.")


def reword(draft: Draft, file: str, was: str, markdown: str) -> str:
    """Give the preference that reads `was` other Markdown. Returns the summary."""
    old, markdown = _find(draft, file, was), validate.text(markdown, "preference")
    before = [preference.markdown for preference in listed(draft)]
    draft.page(file).replace(old.line, old.end, (old.marker + markdown).split("\n"), asked=True)
    if len(listed(draft)) < len(before) or re.search(r"^#+ ", markdown, re.M):
        raise VaultError("That would not be read as a preference. Leave out headings, and close any comment or code.")
    return f"Changed the preference: {shown(markdown)}"


def remove(draft: Draft, file: str, was: str) -> str:
    old = _find(draft, file, was)
    draft.page(file).replace(old.line, old.end, [], asked=True)
    return f"Forgot the preference: {shown(old.markdown)}"
