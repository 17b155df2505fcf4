"""Candidates from the rows and cards of a list. A meaning goes into prompts, so it never holds contact details."""

import re
from collections.abc import Iterable

from vault_memory.edit.validate import is_alias
from vault_memory.entries.entry import Entry, says_the_same
from vault_memory.language import people
from vault_memory.language.vocabulary import has, is_placeholder
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.formats.candidates import CONTEXT, ORGANISATION, Candidate
from vault_memory.markdown.read.fields import detail

_LONGEST_EXAMPLE = 160
# Not git@host.org:repo, react@18.2.0 or logo@2x.png.
_E_MAIL = r"(?:mailto:)?(?<![\w.+-])[\w.+-]{1,64}@(?!\dx\.)[\w-]+(?:\.[\w-]+)++(?<!\d)(?!:[\w~/])"
_DATE = r"(?:\d{4}[-.]\d\d[-.]\d\d|\d\d?[-.]\d\d?[-.]\d{4})\b"
_HOURS = r"0\d[0-5][05] ?- ?[0-2]\d[0-5][05]\b(?![ /-]?(?!\d{4}-\d\d-)\d)"
_PHONE = (
    r"(?:\+(?!0|\d+\.\d |\d{1,3}(?: \d{3}){1,2}(?![ .-]?\d))\d[\d ().-]{6,20}\d|\(\d{2,5}\)[\d .-]{5,15}\d"
    r"|\b\d{3}[.-]\d{3}[.-]\d{4}\b|(?<!\d )\b\d{3} \d{3} \d{4}\b"
    rf"|(?<!\d )(?<![\d.,/-])(?!{_DATE}|{_HOURS})\b0\d[\d /-]{{6,14}}\d)"
)
_STREET = (  # not "500 GB Hard Drive", "4 Wheel Drive", "Top 10 Road Tests" or "our 2 Day Blood Drive"
    r"(?<![Tt]op )(?<!\b[Tt]he )(?<!\b[Oo]ur )(?<!\b[Aa] )\b\d{1,5} (?![KMGT]B |Wheel )(?:[A-Z]\w+ ){1,3}"
    r"(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Boulevard|Blvd)\b(?! [a-z]{4}| Map\b)\.?"
)
_LABEL = r"(?:\b(?i:e-?mail|mail|phone|tel|mobile|cell|fax|call|contact|at)\.?:? ?)?"
_CONTACT = re.compile(rf"{_LABEL}<?(?:{_E_MAIL}|{_PHONE}|{_STREET})>?")
_NAMES_A_NUMBER = re.compile(
    r"(?i)\b(?:part|p/n|item|sku|model|serial|order|ref|id|code|form|cost cent(?:er|re))(?: nos?| numbers?)?[.:# ]*$"
)
# These say nothing once they have left their table.
_DITTO = r"(?i)(?:ditto|dito|-do-|idem|same|(?:same as|as|see) above|[〃\"])\.?"
_WEB_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S+")


def without_contact_details(text: str) -> str:
    """The text on one line, less e-mail addresses, telephone numbers and street addresses."""
    text = one_line(text)
    if not _CONTACT.search(text):
        return text
    rest = re.sub(r"\([ ,;/]*\)", "", _CONTACT.sub(_gap, text))
    return one_line(re.sub(r" ?([,;])(?: ?[,;])*", r"\1", rest)).strip(" ,;:/|-—–")


def _gap(found: re.Match[str]) -> str:
    """It is shown between two words, or they would seem to belong together, and where a figure may have been taken
    for a contact detail. A part's number is no telephone's."""
    before, after = found.string[: found.start()].rstrip(), found.string[found.end() :].lstrip()
    if re.fullmatch(r"[\d ./-]+", found[0]) and _NAMES_A_NUMBER.search(before[-30:]):
        return found[0]
    takes_a_verb = found[0].lower().startswith("call ")
    if after[:1].isalnum():
        return "…" if before[-1:].isalnum() or takes_a_verb else ""
    may_be_a_figure = not found[0][0].isalpha() and "@" not in found[0]
    return "…" if before[-1:].isalnum() and may_be_a_figure else ""


def _told(text: str) -> str:
    text = without_contact_details(text)
    return "" if is_placeholder(text) or re.fullmatch(_DITTO, text) else text


def _spells_out(meaning: str, name: str) -> bool:
    """As "4 Wheel Drive" does 4WD, though it looks like a street."""
    return len(name) > 1 and "".join(word[0] for word in meaning.split()).lower() == name.lower()


def _other_names(name: str, others: Iterable[str]) -> list[str]:
    names = {key_of(other): other for other in map(_told, others) if other and "," not in other and is_alias(other)}
    names.pop(key_of(name), None)
    return list(names.values())


def _is_another_name(name: str, remark: str) -> bool:
    return remark[0] in "@#" or people.is_given_name(remark.split()[0]) or people.goes_by(name, [remark])


def may_be_another(entry: Entry, candidate: Candidate) -> bool:
    """Whether a row says nothing that is known of the person, or gives them another firm."""
    ours, theirs = detail(entry.details, "affiliation"), candidate.details.get(ORGANISATION, "")
    is_elsewhere = bool(ours and theirs) and not says_the_same(ours, theirs)
    return is_elsewhere or not entry.has_a_word_of(candidate.meaning or "")


def listed_person(
    name: str, source: str, *, role: str = "", organisation: str = "", nicknames: Iterable[str] = ()
) -> Candidate | None:
    """Nothing, where an address or a number stands for the name."""
    name, quoted = people.without_nickname(people.in_natural_order(_told(name).strip("'")))
    if (bracketed := re.fullmatch(r"([^()]+) \(([^()]+)\)", name)) and not _is_another_name(*bracketed.groups()):
        name, remark = bracketed.groups()  # in a profile's title, it would be read as a name of theirs
        if remark[0].isupper() and not organisation and not has(remark, "job"):
            organisation = remark
        elif key_of(remark) != key_of(organisation):
            role = f"{role} ({remark})" if role else remark
    if not any(map(str.isalpha, name)):
        return None
    role, organisation = (_told(_WEB_ADDRESS.sub("", text)) for text in (role, organisation))
    meaning = ", ".join(filter(None, (role, organisation)))
    example = one_line(", ".join(filter(None, (name, meaning))), _LONGEST_EXAMPLE)
    details = {ORGANISATION: organisation} if organisation else {}
    return Candidate(
        name, "person", meaning or None, 1, example, source, _other_names(name, [*quoted, *nicknames]), details
    )


def listed_term(
    name: str, source: str, *, kind: str = "term", meaning: str = "", context: str = "", aliases: Iterable[str] = ()
) -> Candidate | None:
    """A term or a project. Nothing, where there is no name."""
    name, context = without_contact_details(name), _told(context)
    meaning = one_line(meaning) if _spells_out(meaning, name) else _told(meaning)
    if not any(map(str.isalnum, name)) or (is_placeholder(name) and not meaning):
        return None
    example = one_line(": ".join(filter(None, (name, meaning))), _LONGEST_EXAMPLE)
    details = {CONTEXT: context} if context and kind == "term" else {}
    return Candidate(name, kind, meaning or None, 1, example, source, _other_names(name, aliases), details)
