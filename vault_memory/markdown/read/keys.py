"""The keys that a record answers to, and the ties by which it joins others."""

import re
from collections.abc import Iterator
from itertools import combinations

from vault_memory.language import people
from vault_memory.language.words import before_copying, is_unspaced, key_of
from vault_memory.model import DECLARED, DERIVED, HINTED, OUTRIGHT, Record, Tie

_PATTERN = re.compile(r"(\w+?)[-_ ]?(?:[Xx]{2,}|N{2,}|(?<=[-_])n{2,}|#+|<\w+>|\{\w+\})|(\w+)-[*NXnx]")
_DROPPED = re.compile(
    r"^(?:the|project|proyecto|projeto|projet|projekt|progetto|проект|프로젝트|dự án) +(?=\w)| +project$", re.I
)
_PLURAL = re.compile(r"[^\Wsui]s$")
_AS_IN_CODE = re.compile(r"[-/.$:]*(\w[\w.-]+?)(?:\(\)|/)?")  # holdSlot(), --skip-intro, /deploy
_HAN_NAME = "[\u4e00-\u9fff]{3,4}"  # ends in a given name of two characters; with four, a surname of two opens it
_ARTICLE = re.compile(r"^(?:(?:the|el|la|los|las|le|les|il|lo|o|der|die|das|het) |l['’])(?=\w)")


def with_keys(record: Record) -> Record:
    strongest: dict[tuple[str, str], int] = {}
    for spelling, strength in _spellings(record):
        if key := key_of(spelling):
            strongest[key, spelling] = min(strength, strongest.get((key, spelling), strength))
    record.keys = [(key, strength, spelling) for (key, spelling), strength in strongest.items()]
    if record.form != "note":
        seeks, offers = _person_ties(record) if record.kind == "person" else _thing_ties(record)
        if record.kind == "person" and record.form == "profile":
            original = before_copying(record.file)
            (offers if original == record.file else seeks).insert(0, f"{Tie.SYNC_COPY}{original}")
        record.seeks, record.offers = list(dict.fromkeys(seeks)), list(dict.fromkeys(offers))
    return record


def _spellings(record: Record) -> Iterator[tuple[str, int]]:
    """Each way to write a record's names, with how firmly that names it."""
    names = [name for name in (record.name, record.full_name, *record.aliases, record.written) if name]
    yield from _stated_names(record, names)
    if record.kind == "person":
        yield from _parts_of_names(record)
    for name in dict.fromkeys(names):
        if record.kind != "person":
            yield from _shorter_forms(name)
        if _ARTICLE.match(name):
            yield _derived(_ARTICLE.sub("", name))
    if record.guess:
        yield record.guess, DERIVED if record.kind == "person" else OUTRIGHT


def _stated_names(record: Record, names: list[str]) -> Iterator[tuple[str, int]]:
    declared = HINTED if record.hinted else DECLARED
    qualified = [name.strip() for name in record.written.split(",") if name.endswith((")", "）"))]
    yield from ((name, declared) for name in (*names, *qualified))
    yield from ((name, HINTED) for name in record.hints)
    parts = people.name_parts(record.full_name or record.name) if record.kind == "person" else []
    if record.handle and key_of(record.handle) not in map(key_of, [*names, *parts]):
        yield record.handle, declared if "-" in record.handle or record.kind == "project" else HINTED


def _derived(spelling: str) -> tuple[str, int]:
    """What is left of a name in small letters is too ordinary to look for in running text."""
    return spelling, OUTRIGHT if spelling.islower() else DERIVED


def _parts_of_names(record: Record) -> Iterator[tuple[str, int]]:
    """First names and surnames, also of an earlier name or of `Sasha K.`"""
    names = [record.full_name, record.name, record.guess, *record.aliases, *(record.hints if record.own else ())]
    for name in filter(None, dict.fromkeys(names)):
        parts = people.name_parts(name)
        yield " ".join(parts), DERIVED
        if len(parts) > 1 and _is_surely_a_name(name, record):
            yield from ((part, DERIVED) for part in _short_names(name, parts))
        elif len(parts) == 2 and len(parts[1].rstrip(".")) == 1:
            yield parts[0], DERIVED
        elif record.own and re.fullmatch(_HAN_NAME, name):
            yield from ((part, DERIVED) for part in (name[-2:], name[:2] if len(name) == 4 else ""))


def _is_surely_a_name(name: str, record: Record) -> bool:
    if re.search(r"['’]s ", name):  # Ann's mother
        return False
    return name == record.full_name or is_unspaced(name) or (name != record.meaning and people.is_full_name(name))


def _short_names(name: str, parts: list[str]) -> Iterator[str]:
    first, last = parts[0], parts[-1]
    yield from (part for part in parts if not part.islower() or part in (first, last))
    yield from (" ".join(some) for some in ([first, last], parts[1:], parts[:2]))
    if honorific := name.partition(first)[0]:
        yield from (honorific + first, honorific + last)


def _shorter_forms(name: str) -> Iterator[tuple[str, int]]:
    bare = _DROPPED.sub("", name)
    if bare != name:
        yield _derived(bare)
    if _PLURAL.search(bare) and len(bare) > 2:
        yield bare[:-1], DERIVED if bare[:-1].isupper() else OUTRIGHT
    core = _AS_IN_CODE.fullmatch(name)
    if core and core[1] != name:
        yield core[1], DERIVED if name.endswith("()") else OUTRIGHT
    if pattern := _PATTERN.fullmatch(name):
        yield f"{pattern[1] or pattern[2]} #", DERIVED


def _stem(link: str) -> str:
    return key_of(link.rpartition("/")[2])


def _person_ties(record: Record) -> tuple[list[str], list[str]]:
    """People join by file or full name. Only a row without one goes by its short name."""
    files = [f"{Tie.FILE}{_stem(link)}" for link in (*record.links, record.handle) if link]
    full = [
        f"{Tie.FULL_NAME}{people.in_any_order(name)}"
        for name in (record.full_name, *record.aliases)
        if name and (" " in name or name == record.full_name or is_unspaced(name))
    ]
    short = [
        f"{Tie.SHORT_NAME}{key_of(name)}"
        for name in (record.written, record.name, *record.aliases, record.handle)
        if name
    ]
    if record.full_name:
        near = _near_ties(record)
        first = f"{Tie.FIRST_NAME}{people.identity(record.full_name).partition(' ')[0]}"
        return [*files, *full[:1], *near], [*files, *full, *near, *short, first]
    guessed = (
        [f"{Tie.FULL_NAME}{people.in_any_order(record.guess)}", f"{Tie.SHORT_NAME}{key_of(record.guess)}"]
        if record.guess
        else []
    )
    return [
        *files,
        *guessed,
        *short,
        *(tie + people.identity(record.name) for tie in (Tie.SHORT_NAME, Tie.FIRST_NAME)),
    ], files + short


def _near_ties(record: Record) -> list[str]:
    """For full names that differ: one holds the other, or they share a surname and a nickname."""
    words = [] if is_unspaced(record.full_name) else people.identity(record.full_name).split()
    pairs = [f"{Tie.TWO_WORDS}{' '.join(sorted(pair))}" for pair in combinations(words[:5], 2)]
    nicknames = [key_of(name) for name in (record.name, *record.aliases) if name.isalpha()]
    return pairs + [
        f"{Tie.NICK_AND_SURNAME}{name}:{word}"
        for name in nicknames
        for word in words[1:]
        if len(word) > 3 and (name not in words or [name, word] == words)
    ]


def _thing_ties(record: Record) -> tuple[list[str], list[str]]:
    """Terms and projects join where the main name of one is any name of the other."""
    main, *others = (key_of(_DROPPED.sub("", name)) for name in (record.name, *record.aliases, record.handle) if name)
    whole = [f"{Tie.ANY_NAME}{key_of(record.written)}"] if record.written else []
    seeks = [*whole, f"{Tie.ANY_NAME}{main}", *(f"{Tie.MAIN_NAME}{other}" for other in others)]
    offers = [*whole, f"{Tie.MAIN_NAME}{main}", *(f"{Tie.ANY_NAME}{name}" for name in (main, *others))]
    if record.kind == "project":
        files = [f"{Tie.PROJECT}{_stem(link)}" for link in (*record.links, record.handle) if link]
        titled = f"{Tie.PROJECT}{key_of(_DROPPED.sub('', record.meaning[:60]))}"
        return [*files, *seeks, titled], [*files, *offers, f"{Tie.PROJECT}{main}"]
    names = [name for name in (record.guess, record.name) if " " in name or is_unspaced(name)]
    return [*(f"{Tie.FULL_NAME}{people.in_any_order(name)}" for name in names), *seeks], offers
