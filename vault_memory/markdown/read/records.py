"""From a key and its meaning, in whatever form they stood, to records: which names the key holds, and whose."""

import re
from collections import Counter
from collections.abc import Sequence

from vault_memory.language import people
from vault_memory.language.vocabulary import STATUSES, has, is_placeholder, opens_with, says
from vault_memory.language.words import is_unspaced, key_of
from vault_memory.markdown.syntax.inline import links, plain
from vault_memory.model import Record, replaced

LONGEST_NAME = 120  # characters
_PARENTHESIS = re.compile(r"(?:\s\(|\s?（|(?<=[^\x00-\x7f])\()([^()（）]+)[)）]")
_PARTING = re.compile(r"\s[/|·]\s|[,;]\s|[，、；／]|\s(?:aka|a\.k\.a\.)\s")
_SERIES = re.compile(r" (?:or|→|->) ")
_PLURAL = re.compile(r"(?<=\w)\(e?s\)$")
_TRAILING_FILE = re.compile(r" \(([^\s()]+)\.md\)$")
_ALSO = re.compile(
    r"^(?:a\.?k\.?a\.?|also(?: called)?|formerly|or) "
    r"|^(?:was|previously|ex|o|ou|oder|dite?|detto|antes|anciennement|früher|ehemals|dawniej|ранее) (?=[\"“„«])",
    re.I,
)
_BRACKETED = re.compile(r"[(\[（][^)\]]+[)\]）]|<[^<>]+>|\{\{.+\}\}")  # [Name], (add more), <term>, {{title}}
_ITALIC = re.compile(r"\*[^*]+\*|_[^_]+_")
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z\d-]+$")
_FOOTNOTE = re.compile(r"(?<=[\w*])\[\^[\w-]+\]")
_QUOTED_WHOLE = re.compile(r'"(?=.*(?: [(—–]))[^"]{1,120}"')  # "Kite (EU)", whose brackets are no remark
_ASIDE = re.compile(r"(?: [—–] |(?<=\w{5})\. )[^,;]*")  # Gus — only at the lab
_SAYS_WHO_USES_IT = re.compile(  # Gus, to his friends
    r"(?:by|to|among|at|in|since|until|only) [A-Z\d]|(?:by|to) (?:his|her|my|their) |for short$"
)
_TIMES = re.compile(r"\d{3,}(?:/\d{3,}){2,}")  # 0800/1200/1600
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_LONGEST_NICKNAME = 3  # words
_EMPLOYER = re.compile(r" @ ([^()]+)$")  # Marta @ Tinroof
_INVERTED = re.compile(r"[^,]+, [a-z ]+")  # Profit, net
_QUOTES = "\"'“”„«»「」『』【】《》‘’ "
_EMOJI = r"[\U0001f000-\U0001faff\u2600-\u27bf\u2b50\u23e9-\u23fa\ufe0f\u200d]"
_ORNAMENT = rf"^{_EMOJI}++\s*+(?=\w)|(?<=\w|\))\s?{_EMOJI}++$"


def blank_record(kind: str, form: str, line: int, end: int) -> Record:
    """A record that has its place, and no name or meaning yet."""
    return Record(kind=kind, name="", meaning="", details={}, form=form, line=line, end=end)


def unquoted(name: str) -> str:
    """A name without the quotes around it or the emoji beside it."""
    name = name.strip() if name.isascii() else re.sub(_ORNAMENT, "", name.strip())
    bare = name.strip(_QUOTES)
    return bare if name[:1] in _QUOTES and name[-1:] in _QUOTES and '"' not in bare else name


def is_italic(markdown: str) -> bool:
    return _ITALIC.fullmatch(markdown.strip()) is not None


def without_block_id(text: str) -> str:
    """A text without the `^id` by which Obsidian links to it."""
    return _BLOCK_ID.sub("", text).rstrip() if "^" in text else text


def without_also(remark: str) -> str:
    """The name in `aka Gus` or `dawniej „Gus”`."""
    return _ALSO.sub("", remark.strip())


def split_names(text: str) -> list[str]:
    """The names in a text. `PG / postgres` and `P0/P1/P2` hold several; `I/O`, `70/30` and `src/app.py` hold one."""
    if text.isalnum():
        return [] if is_placeholder(text) or len(text) > LONGEST_NAME else [text]
    names: list[str] = []
    for part in [text] if "(" in text else _parts(text):
        pieces = part.strip().split("/")
        several = all(len(piece) > 1 and re.fullmatch(r"[\w\"-]+", piece) and not piece.isdigit() for piece in pieces)
        names += pieces if several or _TIMES.fullmatch(part.strip()) else [part]
    return [name for name in map(unquoted, names) if not is_placeholder(name) and len(name) <= LONGEST_NAME]


def _parts(text: str) -> list[str]:
    """The items of a list. A comma within quotes parts nothing."""
    shielded = re.sub(r'"[^"]*"', lambda quoted: quoted[0].replace(",", "\0"), text)
    return [part.replace("\0", ",") for part in _PARTING.split(shielded)]


def alias_list(text: str) -> list[str]:
    """The names in a field or cell of aliases, without the remarks beside them."""
    items = map(str.strip, _parts(text)) if '"' in text else ()
    quoted = [item[1:-1] for item in items if _QUOTED_WHOLE.fullmatch(item)]
    text = _ASIDE.sub("", _PARENTHESIS.sub("", text).replace("\n", ", ")).removesuffix(".")
    names = [name for name in split_names(text) if not _SAYS_WHO_USES_IT.match(name)]
    return list(dict.fromkeys([*names, *_slashed(text), *quoted]))


def _slashed(text: str) -> list[str]:
    """The items such as `CI/CD`, which hold several names and are also one as they stand."""
    parts = _PARTING.split(text) if "/" in text else []
    return [part.strip() for part in parts if "/" in part and len(split_names(part)) > 1]


def named(key: str, record: Record, *, full_name: str = "") -> list[Record]:
    """The record with the names in a key's Markdown: none if it names nothing, several if it names several things.

    `full_name` is text that surely opens with a person's.
    """
    text = plain(_FOOTNOTE.sub("", key)).removeprefix("→ ")  # after a struck name
    whole = unquoted(text)
    if not whole or len(whole) > LONGEST_NAME or _holds_a_place(key.strip(), whole, record):
        return []
    base, record.qualifier = _without_remark(whole, record.kind)
    is_a_quoted_phrase = whole != text and "," in base and text[0] in _QUOTES
    names = [base] if is_a_quoted_phrase else split_names(base) or [base]
    record.links = [*links(key), *record.links]
    if meanings := _meaning_of_each(names, base, record):
        copies = [replaced(record, meaning=meaning, form="prose") for meaning in meanings]
        return [_with_names(copy, [name], whole, "") for name, copy in zip(names, copies, strict=True)]
    if record.kind == "project":
        _take_trailing_file(record)
    return [_with_names(record, _take_hints(record, base, names), whole, full_name)]


def _holds_a_place(key: str, text: str, record: Record) -> bool:
    """Whether a key only shows where a name is to go: `[Name]`, `_nobody yet_`, `e.g. PSR`, `TBD`."""
    if _BRACKETED.fullmatch(text) and not text.isupper() and "`" not in key:
        return True
    if is_placeholder(text):
        return not _defines(text, record)
    if " " not in text and text.isascii():
        return False
    return _is_a_sample(text) or (not record.meaning and (is_italic(key) or opens_with(text, "vacant")))


def _is_a_sample(text: str) -> bool:
    """Whether it is given as an example. "Sample rate" is a term, and "Sample: PSR" or "PSR (example)" is not."""
    opening = re.match(r"\(?[\w. ]{1,12}[.:)],? ", text)
    remark = _PARENTHESIS.search(text)
    return any(says(found[0].strip("(（)） "), "sample") for found in (opening, remark) if found and len(found[0]) > 4)


def _without_remark(key: str, kind: str) -> tuple[str, str]:
    """A key without its parentheses, and what one of them says: the first, unless that is within a term's name."""
    if key.isalnum():
        return key, ""
    bracketed = _EMPLOYER.sub(r" (\1)", key) if kind == "person" else key
    remarks = _PARENTHESIS.findall(bracketed) or [""]
    base = _PLURAL.sub("", _PARENTHESIS.sub("", bracketed).strip()) or key
    is_within_the_name = kind == "term" and remarks[-1].isupper() and ") (" not in key  # Port Authority (PA) Levy (PAL)
    return base, without_also(remarks[-1] if is_within_the_name else remarks[0])


def _meaning_of_each(names: list[str], base: str, record: Record) -> list[str]:
    """A meaning for each name, if they name different things. Nothing if they are names of one thing."""
    meanings = record.meaning.split(" / ")
    are_parallel = "/" in base and "," not in base and len(names) == len(meanings) > 1
    if are_parallel and record.kind != "project" and _pairs_up(record.kind, meanings):
        return meanings
    return [record.meaning] * len(names) if record.kind == "person" and people.are_several(names) else []


def _take_trailing_file(record: Record) -> None:
    """Make a link of the `(tasks.md)` that ends a meaning."""
    if file := _TRAILING_FILE.search(record.meaning[-200:]):
        record.meaning, record.links = record.meaning.removesuffix(file[0]), [*record.links, file[1]]


def _take_hints(record: Record, base: str, names: list[str]) -> list[str]:
    """The names that are left when the parts of compounds have become the record's hints."""
    if record.kind != "person" and (compounds := _slashed(base)):  # IP is a part of TCP/IP, not another name for it
        record.hints = [name for compound in compounds for name in compound.split("/")]
        names = [unquoted(part) for part in _parts(base) if part.strip()]
    for series in map(_SERIES.split, names):  # EVT → DVT, but not "make or buy"
        if len(series) > 1 and all(" " not in name and not name.islower() for name in series):
            record.hints = [*record.hints, *series]
    return names


def _defines(name: str, record: Record) -> bool:
    """Whether a placeholder is itself being defined, as in `TBD | to be decided`."""
    return record.kind == "term" and name.replace("/", "").isalpha() and not is_placeholder(record.meaning)


def _pairs_up(kind: str, meanings: list[str]) -> bool:
    """Whether `A / B | x / y` says that A is x and B is y."""
    if kind == "person":
        return all(map(people.leading_name, meanings))
    lengths = [len(meaning.split()) for meaning in meanings]
    if max(lengths) > 2 * min(lengths) + (min(lengths) > 1) or len({"," in meaning for meaning in meanings}) > 1:
        return False  # "active users, weekly / monthly" is one meaning
    return all(
        meaning.count("(") == meaning.count(")") and not re.search(r"[:;—]|\. ", meaning) for meaning in meanings
    )


def _with_names(record: Record, names: list[str], whole: str, full_name: str) -> Record:
    record.name, record.aliases, record.written = names[0], [*names[1:], *record.aliases], whole
    described = people.leading_name(record.meaning)
    if described and not people.goes_by(described, names) and _lists_people(record.meaning):
        described = full_name = ""  # `Legal | Dana Fuller, Eric Nolan`
    if record.kind == "person":
        _identify(record, described, full_name)
    elif described and record.kind == "term" and (described == record.meaning or people.goes_by(described, names)):
        record.guess = described
    return record


def _lists_people(meaning: str) -> bool:
    names = re.split(r", | (?:[/&]|and) ", _PARENTHESIS.sub("", meaning[:200]))[:2]
    return people.may_be_several(names) and people.is_given_name(names[1].split()[0])  # and is no firm


def _identify(record: Record, described: str, certain: str) -> None:
    """Settle a person's handle and full name. `described` opens the meaning, and may be someone else's name."""
    record.name, nicknames = people.without_nickname(record.name)
    names = [record.name, *nicknames, *record.aliases]
    record.aliases = names[1:]
    record.handle = next((name[1:] for name in names if name[0] in "#@"), record.handle)
    stated = next((name for name in (*names, record.qualifier) if people.is_full_name(name) and " " in name), "")
    described = described or people.name_opening_with(record.name, record.meaning)
    is_theirs = described and people.is_fuller(described, stated, names)
    given = people.leading_name(certain)
    given = "" if people.is_only_a_team(given, names) else given
    record.full_name = given or (described if is_theirs else stated)
    if not record.full_name:
        record.guess = _guessed_name(described, certain, record.meaning)


def _guessed_name(described: str, certain: str, meaning: str) -> str:
    """What may be the person's name, or nothing."""
    is_any_short_phrase = is_unspaced(described) and described == meaning
    if described and not is_any_short_phrase:
        return described
    return certain if certain.isalpha() and certain.istitle() else ""


def settle_parentheses(records: Sequence[Record]) -> None:
    """A parenthesis in a key is an alias, unless the key or the parenthesis repeats: then it only qualifies."""
    distinct = {record.written: record for record in records}.values()
    keys = Counter(key_of(record.name) for record in distinct)
    remarks = Counter(record.qualifier for record in distinct)
    for record in records:
        if keys[key_of(record.name)] > 1 and (record.qualifier or _is_inverted(record)):
            _qualify(record)
        elif record.qualifier:
            if remarks[record.qualifier] == 1:
                _add_bracketed_names(record)
            record.qualifier = ""


def _is_inverted(record: Record) -> bool:
    return record.kind == "term" and bool(record.aliases and _INVERTED.fullmatch(record.written))


def _qualify(record: Record) -> None:
    """Make `Gold (EU)` the name, and `Gold` an alias that it shares."""
    others = record.aliases[1:] if _is_inverted(record) else record.aliases
    record.qualifier = record.qualifier or record.aliases[0]
    qualified = f"{record.name} ({record.qualifier})" if others else record.written
    record.name, record.aliases = qualified, [record.name, *others]


def _add_bracketed_names(record: Record) -> None:
    names = split_names(record.qualifier)
    if record.kind == "person":
        record.aliases = [*record.aliases, *_nicknames(names, record)]
    elif not _says_how_it_stands(record.qualifier):
        record.aliases = [*record.aliases, *(name for name in names if name[0] == record.name[0])]
        record.hints = [*record.hints, *(name for name in names if name[0] != record.name[0])]


def _says_how_it_stands(remark: str) -> bool:
    """Whether what is in brackets is a status, a word class or a date, and so no name."""
    if remark.isupper():
        return False
    return says(remark, *STATUSES, "word_class") or bool(_YEAR.search(remark))


def _nicknames(remarks: list[str], record: Record) -> list[str]:
    """The other names in brackets after a person's. Beside a job, as in `(intern, Turku)`, a word is rather a place."""
    names = [remark for remark in remarks if _is_a_nickname(remark, record)]
    if len(names) == len(remarks):
        return names
    return [name for name in names if name[0] in "@#" or people.is_given_name(name) or _is_short_for(name, record)]


def _is_short_for(name: str, record: Record) -> bool:
    return people.goes_by(record.full_name or record.name, [name])


def _is_a_nickname(remark: str, record: Record) -> bool:
    """Whether what stands in brackets after a person's name is another name, and no job or employer."""
    if remark[0] in "@#":
        return True
    is_a_phrase = remark[0].islower() or len(remark.split()) > _LONGEST_NICKNAME
    return not (is_a_phrase or has(remark, "job") or " @ " in record.written)
