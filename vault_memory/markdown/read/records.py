"""From a key and its meaning, in whatever form they stood, to records: which names the key holds, and whose."""

import re
from collections import Counter
from collections.abc import Sequence

from vault_memory.language import people
from vault_memory.language.vocabulary import has, is_placeholder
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
_QUOTES = "\"'“”„«»「」『』【】《》‘’ "
_EMOJI = r"[\U0001f000-\U0001faff\u2600-\u27bf\u2b50\u23e9-\u23fa\ufe0f\u200d]"
_ORNAMENT = rf"^{_EMOJI}++\s*+(?=\w)|(?<=\w|\))\s?{_EMOJI}++$"


def unquoted(name: str) -> str:
    name = name.strip() if name.isascii() else re.sub(_ORNAMENT, "", name.strip())
    bare = name.strip(_QUOTES)
    return bare if name[:1] in _QUOTES and name[-1:] in _QUOTES and '"' not in bare else name


def without_also(remark: str) -> str:
    """The name in `aka Gus` or `dawniej „Gus”`."""
    return _ALSO.sub("", remark.strip())


def split_names(text: str) -> list[str]:
    """`PG / postgres` and `P0/P1/P2` hold several names; `I/O`, `70/30` and `src/app.py` hold one."""
    names: list[str] = []
    for part in [text] if "(" in text else _parts(text):
        pieces = part.strip().split("/")
        several = all(len(piece) > 1 and re.fullmatch(r"[\w\"-]+", piece) and not piece.isdigit() for piece in pieces)
        names += pieces if several else [part]
    return [name for name in map(unquoted, names) if not is_placeholder(name) and len(name) <= LONGEST_NAME]


def _parts(text: str) -> list[str]:
    """A comma within quotes parts nothing."""
    shielded = re.sub(r'"[^"]*"', lambda quoted: quoted[0].replace(",", "\0"), text)
    return [part.replace("\0", ",") for part in _PARTING.split(shielded)]


def alias_list(text: str) -> list[str]:
    """The names in a field or cell of aliases, without the remarks beside them."""
    text = _PARENTHESIS.sub("", text).replace("\n", ", ").removesuffix(".")
    return list(dict.fromkeys([*split_names(text), *_slashed(text)]))


def _slashed(text: str) -> list[str]:
    """`CI/CD` is also a name as it stands."""
    return [part.strip() for part in _PARTING.split(text) if "/" in part and len(split_names(part)) > 1]


def named(key: str, record: Record, *, full_name: str = "") -> list[Record]:
    """Give a record the names in a key's Markdown. `full_name` is text that surely opens with a person's."""
    whole = unquoted(text := plain(key).removeprefix("→ "))  # after a struck name
    if not whole or len(whole) > LONGEST_NAME or (is_placeholder(whole) and not _defines(whole, record)):
        return []
    if re.fullmatch(r"[(\[（].*[a-z].*[)\]）]", whole) and not re.search(r"[)\]]", whole[:-1]):  # [Name], (add more)
        return []
    bracketed = re.sub(r" @ ([^()]+)$", r" (\1)", whole) if record.kind == "person" else whole  # Marta @ Tinroof
    remark = _PARENTHESIS.search(bracketed)
    base = _PLURAL.sub("", _PARENTHESIS.sub("", bracketed).strip()) or whole
    names = [base] if whole != text and "," in base and text[0] in _QUOTES else split_names(base) or [base]
    record.links = [*links(key), *record.links]
    record.qualifier = without_also(remark[1]) if remark else ""
    meanings = record.meaning.split(" / ")
    if (
        record.kind != "project"
        and "/" in base
        and "," not in base
        and len(names) == len(meanings) > 1
        and _pairs_up(record.kind, meanings)
    ):
        copies = (replaced(record, meaning=meaning, form="prose") for meaning in meanings)
        return [_with_names(copy, [name], whole, "") for name, copy in zip(names, copies, strict=True)]
    if record.kind == "person" and people.are_several(names):
        return [_with_names(replaced(record, form="prose"), [name], whole, "") for name in names]
    if record.kind == "project" and (file := _TRAILING_FILE.search(record.meaning[-200:])):
        record.meaning, record.links = record.meaning.removesuffix(file[0]), [*record.links, file[1]]
    if record.kind != "person" and (compounds := _slashed(base)):  # IP is a part of TCP/IP, not another name for it
        record.hints = [name for compound in compounds for name in compound.split("/")]
        names = [unquoted(part) for part in _parts(base) if part.strip()]
    for series in map(_SERIES.split, names):  # EVT → DVT, but not "make or buy"
        if len(series) > 1 and all(" " not in name and not name.islower() for name in series):
            record.hints = [*record.hints, *series]
    return [_with_names(record, names, whole, full_name)]


def _defines(name: str, record: Record) -> bool:
    """`TBD | to be decided` is an entry."""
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
    if record.kind == "person":
        _identify(record, described, full_name)
    elif described and record.kind == "term" and (described == record.meaning or people.goes_by(described, names)):
        record.guess = described
    return record


def _identify(record: Record, described: str, certain: str) -> None:
    record.name, nicknames = people.without_nickname(record.name)
    names = [record.name, *nicknames, *record.aliases]
    record.handle = next((name[1:] for name in names if name[0] in "#@"), record.handle)
    stated = next((name for name in (*names, record.qualifier) if people.is_full_name(name) and " " in name), "")
    described = described or people.name_opening_with(record.name, record.meaning)
    is_theirs = described and people.is_fuller(described, stated, names)
    record.full_name = people.leading_name(certain) or (described if is_theirs else stated)
    if not record.full_name:
        described = "" if is_unspaced(described) and described == record.meaning else described  # any short phrase
        record.guess = described or (certain if certain.isalpha() and certain.istitle() else "")
    record.aliases = names[1:]


def settle_parentheses(records: Sequence[Record]) -> None:
    """A parenthesis in a key is an alias, unless the key or the parenthesis repeats: then it only qualifies."""
    keys = Counter(key_of(record.name) for record in records)
    remarks = Counter(record.qualifier for record in records)
    for record in records:
        is_inverted = (
            record.kind == "term" and record.aliases and re.fullmatch(r"[^,]+, [a-z ]+", record.written)
        )  # Profit, net
        if keys[key_of(record.name)] > 1 and (record.qualifier or is_inverted):
            record.qualifier = record.qualifier or record.aliases[0]
            others = record.aliases[1:] if is_inverted else record.aliases
            qualified = f"{record.name} ({record.qualifier})" if others else record.written
            record.name, record.aliases = qualified, [record.name, *others]
            continue
        if not record.qualifier:
            continue
        for name in split_names(record.qualifier) if remarks[record.qualifier] == 1 else ():
            if (
                record.kind == "person"
                and (has(name, "job") or name.islower() or " @ " in record.written)
                and name[0] not in "@#"
            ):
                continue
            if record.kind == "person" or name[0] == record.name[0]:
                record.aliases = [*record.aliases, name]
            else:
                record.hints = [*record.hints, name]
        record.qualifier = ""
