"""Where in a glossary or hot cache a new entry belongs: beside its like, and never among the retired."""

import re
from bisect import bisect
from collections.abc import Iterator

from vault_memory.language.disclaimers import tells_against
from vault_memory.language.vocabulary import is_label, says
from vault_memory.language.words import fold
from vault_memory.markdown.read.kinds import section_kind, table_kind, title_kind
from vault_memory.markdown.read.tables import Table, columns, guessed_column, tables
from vault_memory.markdown.syntax.blocks import Section
from vault_memory.markdown.syntax.labels import last_words
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.syntax.pairs import Pair, pairs
from vault_memory.markdown.write.captions import captions, is_an_index_letter

BLOCKS_TITLE = "Other terms"  # the section for those that a row cannot hold
_MOST_LISTS = 20  # in a section, that are weighed

# The table to add to or the pair to follow. With neither, the section is an entry to follow or has none yet.
Place = tuple[Section | None, Table | Pair | None]


def for_row(page: Page, kind: str, name: str, title: str, *, hot: bool) -> Place:
    """The best place for an entry of one line. No section: it needs one of this title; a pair lends its form."""
    places = _open_places(page, kind, hot)
    plain = [place for place in places if list(map(fold, _captions(page, *place))) in ([], [fold(title)])]
    if hot and places and not plain and (above := _section_of_kind(places[0][0], kind)):
        return above, None  # and not under "Finance only"
    if lettered := [place for place in plain if "" < _letter(place[0]) <= fold(name)[:1]]:
        return max(lettered, key=lambda place: _letter(place[0]))
    section, best = max(plain or places, key=lambda place: _fit(kind, name, *place), default=(None, None))
    if plain:
        return section, best
    return None, best if isinstance(best, Pair) else None


def _letter(section: Section) -> str:
    """The letter of an A to Z index that a section has, or stands under."""
    titles = (section.title, section.parent.title if section.parent else "")
    return next((fold(title)[0] for title in titles if is_an_index_letter(title)), "")


def _section_of_kind(section: Section, kind: str) -> Section | None:
    """The heading over this one that only says what kind they hold."""
    parent = section.parent
    return parent if parent and parent.level > 1 and title_kind(parent.title) == kind else None


def for_block(page: Page, kind: str, *, is_bullet: bool) -> Place:
    """The last bullet, or else heading, that is an entry of deep storage. No section: there is none."""
    for section, place in reversed(_open_places(page, kind, False)):
        if is_bullet and isinstance(place, Pair) and place.form == "bullet" and page[place.line].lstrip()[0] in "-*+":
            return section, place
        if not is_bullet and place is None and is_an_entry(section) and section.level > 2:
            return section, None
    return None, None


def is_acronym(name: str) -> bool:
    return name.removesuffix("s").isupper()


def is_an_entry(section: Section) -> bool:
    return section.level > 1 and not title_kind(section.title)


def end_of(page: Page, section: Section) -> int:
    """The last line of a section with its subsections."""
    end = section.end
    for later in (other for other in page.document.sections if other.line > section.line):
        if later.level <= section.level:
            break
        end = later.end
    return end


def _open_places(page: Page, kind: str, hot: bool) -> list[tuple[Section, Table | Pair | None]]:
    found = []
    for section, place in _places(page, kind, hot):
        title = [] if is_an_entry(section) or section.level < 2 else [section.title]
        above = [*_captions(page, section, place), *title]
        if not any(map(tells_against, above)):
            found.append((section, place))
    return found


def _captions(page: Page, section: Section, place: Table | Pair | None) -> list[str]:
    if place is None:
        return captions(page, section.line if is_an_entry(section) else section.end)
    return captions(page, _line_of(place))


def _line_of(place: Table | Pair) -> int:
    return place.end if isinstance(place, Table) else place.line


def _places(page: Page, kind: str, hot: bool) -> Iterator[tuple[Section, Table | Pair | None]]:
    default = "" if hot else "term"
    sections = page.document.sections
    parents = {id(section.parent) for section in sections}
    to_follow = _headings_to_follow(sections, hot)
    for section in sections:
        for table in tables(section):
            if _takes_rows(table, section, kind) and table_kind(table, section, default) == kind:
                yield section, table
        if (section_kind(section) or default) != kind:
            continue
        is_an_empty_list = title_kind(section.title) == kind and section.level > 1 and id(section) not in parents
        if listed := [pair for pair in pairs(section.blocks) if _is_listed(pair)]:
            yield from ((section, pair) for pair in _last_of_each_list(section, listed))
        elif (is_an_empty_list and not last_words(section)) or id(section) in to_follow:
            yield section, None


def _last_of_each_list(section: Section, listed: list[Pair]) -> list[Pair]:
    """From the bottom. A paragraph that is no entry parts two lists."""
    starts = [pair.line for pair in listed]
    others = {block.line for block in section.blocks if block.kind == "paragraph"} - set(starts)
    ends = {bisect(starts, line) for line in others} | {len(listed)}
    return [listed[end - 1] for end in sorted(ends, reverse=True)[:_MOST_LISTS] if end]


def _headings_to_follow(sections: list[Section], hot: bool) -> set[int]:
    """The ids of the last headings that are entries: one for each index letter, or memory section of the hot cache."""
    entries = [s for s in sections if is_an_entry(s) and {block.kind for block in s.blocks} == {"paragraph"}]
    if not hot:
        return set(map(id, {_letter(entry): entry for entry in entries}.values())) if len(entries) > 1 else set()
    last_under = {id(entry.parent): entry for entry in entries if entry.parent and title_kind(entry.parent.title)}
    return set(map(id, last_under.values()))


def _takes_rows(table: Table, section: Section, kind: str) -> bool:
    if kind == "term" and guessed_column(table, columns(table, kind), kind):
        return False
    is_plain = len(set(table.header)) == len(table.header) > 1 and not table.quoted
    is_under_a_kind = bool(section_kind(section)) and section.level > 1
    return is_plain and (bool(table.kind) or is_under_a_kind or any(says(label, "meaning") for label in table.header))


def _is_listed(pair: Pair) -> bool:
    if not pair.key or not pair.value or pair.form == "prose" or is_label(pair.label):
        return False
    return pair.key.startswith(("**", "`")) or pair.form == "bullet"


def _fit(kind: str, name: str, section: Section | None, place: Table | Pair | None) -> tuple[bool, ...]:
    """What speaks for a place, weightiest first."""
    assert section
    for_acronyms = re.search("acron|abbrev|abk|sigl", fold(section.title)) is not None
    is_titled_so = title_kind(section.title) == kind and section.level > 1
    holds_blocks = isinstance(place, Pair) and section.title == BLOCKS_TITLE
    return (
        not holds_blocks,
        is_titled_so and for_acronyms == (kind == "term" and is_acronym(name)),
        isinstance(place, Table) and place.kind == kind,
        isinstance(place, Table),
        isinstance(place, Pair) and place.marked,
        place is not None,
    )
