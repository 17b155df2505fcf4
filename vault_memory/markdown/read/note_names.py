"""The names of what a user's own note is about, from its file name, its properties and its heading."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from vault_memory.language import people
from vault_memory.language.everyday import is_phrase
from vault_memory.language.roles import groups_of
from vault_memory.language.vocabulary import has, is_label, is_placeholder, says
from vault_memory.language.words import KIN, is_unspaced, key_of
from vault_memory.markdown.read.opening import Opening, bare
from vault_memory.markdown.read.records import LONGEST_NAME, unquoted, without_also
from vault_memory.markdown.read.roles import KINDS, subject_of
from vault_memory.markdown.syntax.inline import plain

_PARTING = re.compile(r"\s(?:--?|[|/·])\s|\s-(?=\w.*-$)|\s?[—–：／]\s?|:\s|\s?[(（]|[)）]")
_INVERTED = re.compile(r"([^\W\d][\w'’ -]+), ([^\W\d][\w'’. -]*)")
_SORTING_PREFIX = re.compile(r"^(?:\d{4}-\d\d(?:-\d\d)?[ _-]+|\d[\d.]*(?:_| - |\. )|0\d[ -])(?=[^\W\d])")
_LEGAL_FORM = re.compile(r",? (?:Inc|Ltd|LLC|GmbH|Corp|Co|AG|AB|SA|BV|plc)\.?$")
FIRST_NAMES = ("first name", "firstname", "given name")
LAST_NAMES = ("last name", "lastname", "surname", "family name")
_LONGEST_HEADING = 8  # words; a longer one is a sentence


@dataclass
class Names:
    main: str
    aliases: list[str] = field(default_factory=list)  # declared
    hints: list[str] = field(default_factory=list)  # other spellings, and what a title has in brackets
    remark: str = ""  # the rest of a title: a job, or what an acronym stands for


@lru_cache(maxsize=8)  # a note's names and its meaning both ask
def is_titled_by(title: str, file: str) -> bool:
    """Whether a heading or property names the note's subject, as "Notes" or "Head of sales" does not."""
    ours, theirs = key_of(spelled_out(subject_of(file))), key_of(title)
    if not theirs or len(title) > LONGEST_NAME or is_placeholder(title) or re.search(r"\{\{|<%", title):
        return False
    shares_a_word = any(len(word) > 1 and word in theirs.split() for word in ours.split())
    in_another_script = ours.isascii() != theirs.isascii() and not (is_label(title) or has(title, "job"))
    return shares_a_word or in_another_script or _is_respelled(ours, theirs)


def _is_respelled(ours: str, theirs: str) -> bool:
    from rapidfuzz.distance import OSA  # which a write to the glossary need not load

    return OSA.distance(ours.replace(" ", ""), theirs.replace(" ", "")) <= len(ours) // 5


def person_names(file: str, opening: Opening) -> Names:
    titles = [_person_title(title) for title in _titles(file, opening)]
    titles += [_person_title(opening.heading)] if _is_someones_name(opening.heading, titles) else []
    filed = titles[0].main
    fuller = (title.main for title in titles[1:] if _says_more(title.main, filed, file))
    names = Names(_stated_name(opening) or next(fuller, filed), remark=next((t.remark for t in titles if t.remark), ""))
    names.aliases = [name for title in titles for name in title.aliases] + _declared(opening)
    names.hints = [name for title in titles for name in (title.main, *title.hints)]
    return _tidied(names)


def thing_names(file: str, opening: Opening) -> Names:
    filed, *others = [_thing_title(title) for title in _titles(file, opening)]
    is_slug = subject_of(file).islower()
    others = [
        title for title in others if not _words(title.main) < _words(filed.main) or title.main in _stated(opening)
    ]
    respelled = (title.main for title in others if key_of(title.main) == key_of(filed.main))
    fuller = (title.main for title in others if is_slug and len(_words(title.main)) <= len(_words(filed.main)) + 2)
    names = Names(next(respelled, "") or next(fuller, filed.main), _declared(opening))
    names.hints = [name for title in (filed, *others) for name in (title.main, *title.hints)]
    names.hints.append(_LEGAL_FORM.sub("", names.main))
    if "/" in subject_of(file) and is_phrase(names.main):  # Logseq's Artifact/Management is not all management
        names.main = subject_of(file)
    names.remark = next((title.remark for title in (filed, *others) if title.remark), "")
    return _tidied(names)


def note_titles(file: str, opening: Opening) -> list[str]:
    """The other ways to write the title of a note that is no entry."""
    name = subject_of(file)
    within = [title for title in map(_text, (opening.first("title"), opening.heading)) if is_titled_by(title, file)]
    whole = [title for title in within if not _words(title) < _words(name)]
    capitalised = name.title() if name.isalpha() and name.islower() else name
    return [
        *whole,
        capitalised,
        _LEGAL_FORM.sub("", name),
        _in_natural_order(name) if "," in name else name,
        *_thing_title(name).hints,
    ]


def _words(name: str) -> set[str]:
    return set(key_of(name).split())


def states_a_name(label: str) -> bool:
    """Whether a property with this label says what a note goes by."""
    return says(label, "name", "full_name") or key_of(label) in (*FIRST_NAMES, *LAST_NAMES)


def _stated(opening: Opening) -> list[str]:
    """The values of properties such as `name`."""
    return [
        _text(values[0]) for label, values in opening.properties.items() if values and says(label, "name", "full_name")
    ]


def _titles(file: str, opening: Opening) -> list[str]:
    """The file's name, then the titles within that name the same thing."""
    within = [_text(title) for title in (opening.first("title"), opening.heading)]
    titles = [*_stated(opening), *(title for title in within if is_titled_by(title, file))]
    return [spelled_out(subject_of(file)), *(t for t in titles if t and len(t.split()) <= _LONGEST_HEADING)]


def _text(markdown: str) -> str:
    return re.sub(r"<[^<>]*>", "", plain(bare(markdown))).strip()


def spelled_out(stem: str) -> str:
    """`ann-lee`, `Ann-Lee`, `ann_lee` and `2501_Ann Lee` as Ann Lee."""
    name = unquoted(_SORTING_PREFIX.sub("", stem.rpartition("/")[2])).replace("_", " ").strip() or stem
    if not name.islower():
        return name if " " in name or not name.istitle() else name.replace("-", " ")
    return " ".join(word[:1].upper() + word[1:] for word in re.split(r"[- ]+", name))


def _declared(opening: Opening) -> list[str]:
    """Its aliases. Logseq's carry the page's namespace, as in `Person/Annie`."""
    aliases = []
    for alias in opening.aliases:
        namespace, _, rest = alias.partition("/")
        aliases.append(_text(rest if rest and not groups_of(namespace).isdisjoint(KINDS) else alias))
    return aliases


def _parts(title: str) -> list[str]:
    """A title's parts, less a leading `Project:` or `NPC -`."""
    parts = [unquoted(without_also(part)).strip(" -") for part in _PARTING.split(title)]
    parts = [part for part in parts if not is_placeholder(part)] or [title]
    return parts[1:] if len(parts) > 1 and not groups_of(parts[0]).isdisjoint(KINDS) else parts


def _person_title(title: str) -> Names:
    first, *rest = _parts(people.in_natural_order(title))
    name, nicknames = people.without_nickname(_in_natural_order(first.removeprefix("@")))
    name, _, epithet = name.partition(", ")
    bracketed = re.findall(r"[(（][^()（）]*|/ [^(（]*", title)
    hints = [part for part in rest if any(part in text for text in bracketed) and _is_a_name(part)]
    remarks = [part for part in (epithet, *rest) if part and part not in hints and not re.search(r"\d", part)]
    return Names(name, nicknames, hints, ", ".join(remarks))


def _in_natural_order(name: str) -> str:
    """`Lee, Ann Marie` and `AnnLee`, but not `Ann, the smith`, `Ann Lee, PhD` or `McLean`."""
    inverted = _INVERTED.fullmatch(name)
    after = inverted[2] if inverted else ""
    is_an_epithet = has(after, "job") or says(after, "honorific") or key_of(after).startswith("the ")
    if inverted and after[0].isupper() and not is_an_epithet:
        return f"{inverted[2]} {inverted[1]}"
    humps = re.fullmatch(r"(?!Ma?c[A-Z])([A-Z][a-zà-ÿ]{2,})((?:Mc|O)?[A-Z][a-zà-ÿ]+)([A-Z][a-zà-ÿ]+)?", name)
    return " ".join(filter(None, humps.groups())) if humps else name


def _is_a_name(part: str) -> bool:
    if has(part, "job") or len(part.split()) > 3 or re.search(r"\d", part):
        return False
    return is_unspaced(part) or not is_phrase(part) or people.is_full_name(part) or key_of(part) in KIN


def _is_someones_name(heading: str, titles: list[Names]) -> bool:
    """Whether the heading of a note that is filed under a handle gives the full name."""
    return len(titles) == 1 and " " not in titles[0].main and _is_full_and_no_phrase(_text(heading))


def _is_full_and_no_phrase(text: str) -> bool:
    return " " in text and people.is_full_name(text) and not is_phrase(text)


def _says_more(title: str, filed: str, file: str) -> bool:
    """Whether a title within the note is a better name than the file's."""
    is_slug = subject_of(file).islower()
    return is_slug or (len(title) > len(filed) and people.is_full_name(title) and not is_unspaced(title))


def _stated_name(opening: Opening) -> str:
    """A full name that a field gives, whole or in two parts."""
    given = opening.fields | opening.properties
    first, last = (
        next((values[0] for label, values in given.items() if values and key_of(label) in labels), "")
        for labels in (FIRST_NAMES, LAST_NAMES)
    )
    whole = next((values[0] for label, values in given.items() if values and says(label, "full_name")), "")
    return people.leading_name(_text(whole or f"{first} {last}"))


def _thing_title(title: str) -> Names:
    """`ABC — Full Name` and `Full Name (ABC)` have two names, but `Onboarding (HR)` has one."""
    first, *rest = parts = _parts(title)
    if len(parts) == 2 and _abbreviates(*parts):
        return Names(first, hints=rest, remark=rest[0])
    if len(parts) == 2 and _abbreviates(rest[0], first):
        return Names(first, hints=rest)
    if rest and re.search(r"[—–:：]| - ", title.partition(first)[2][:3]):
        return Names(first, remark=", ".join(rest))
    return Names(title[title.find(first) :] if rest else first)


def _abbreviates(short: str, long: str) -> bool:
    letters, rest = key_of(short).replace(" ", ""), iter(key_of(long))
    is_short = " " not in short and 1 < len(letters) < len(long) and sum(map(str.isupper, short)) > 1
    return is_short and key_of(long)[:1] == letters[0] and all(letter in rest for letter in letters)


def _tidied(names: Names) -> Names:
    """Each name once, and none that is no name."""
    seen = {key_of(names.main), ""}
    for listed in (names.aliases, names.hints):
        kept = []
        for name in listed:
            if (
                key_of(name) not in seen
                and groups_of(name).isdisjoint(KINDS)
                and len(name) <= LONGEST_NAME
                and not re.search(r"\{\{|<%", name)
            ):
                seen.add(key_of(name))
                kept.append(name)
        listed[:] = kept
    return names
