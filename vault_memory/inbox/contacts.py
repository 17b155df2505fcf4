"""People from an address book (vCard), and people and text from a calendar (iCalendar)."""

import re
from collections.abc import Iterator
from typing import Any

from vault_memory.inbox.listed import listed_person, listed_term, without_contact_details
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.store.files import Unreadable

_CARD_LINES = re.compile(
    r"(?:[\w-]+\.)?(?:BEGIN|END|VERSION|FN|N|NICKNAME|TITLE|ROLE|ORG|[\w-]*KIND|X-ABShowAs)[;:]", re.I
)
_AGENT = re.compile(r"(?im)^AGENT:\s{0,4}BEGIN:VCARD\s(?:.*\n){0,50}?END:VCARD")  # vCard 2.1 nests an assistant's card
_NOT_PEOPLE = ("ROOM", "RESOURCE", "GROUP")  # among attendees


def _parts(text: str, opening: str) -> Iterator[tuple[int, str]]:
    """The text from each line that matches `opening` to the next such line, with the number of its first line."""
    text, line = re.sub(r"(?im)^((?:BEGIN|END):\w+)[ \t]+$", r"\1", text), 1
    for part in re.split(rf"(?im)^(?={opening}\s*$)", text):
        if re.match(opening, part, re.I):
            yield line, part
        line += part.count("\n")


def read_address_book(text: str, file: str, warnings: list[str]) -> list[Candidate]:
    """A candidate for each card, with its role, organisation and nicknames. A broken card hides no other."""
    import vobject

    text = _AGENT.sub(lambda nested: "\n" * nested[0].count("\n"), text)
    cards, found = list(_parts(text, "BEGIN:VCARD")), []
    if not cards:
        raise Unreadable("it has no line BEGIN:VCARD, so it is not a vCard file")
    for line, card in cards:
        try:
            read = vobject.readOne(_without_unused_lines(card), allowQP=True)
        except (vobject.base.VObjectError, ValueError, LookupError, StopIteration):
            warnings.append(f"{file}:{line}: this card is skipped: it is cut short or not valid vCard")
            continue
        if candidate := _from_card(read.contents, f"{file}:{line}"):
            found.append(candidate)
    return found


def _without_unused_lines(card: str) -> str:
    """Photos, addresses and notes are most of a file and most of its faults, and none of them may be proposed."""
    kept: list[str] = []
    is_used = False
    fold = r"(?<!=)\n[ \t]" if "QUOTED-PRINTABLE" in card.upper() else r"\n[ \t]"  # after a soft break, a space is text
    for line in map(str.rstrip, re.sub(fold, "", card).split("\n")):
        goes_on = is_used and kept[-1].endswith("=") and "QUOTED-PRINTABLE" in kept[-1].upper()
        if goes_on:
            kept[-1] = kept[-1][:-1] + line
        elif is_used := bool(_CARD_LINES.match(line)):
            kept.append(re.sub(r"(?i)^(?:[\w-]+\.)?NICKNAME", "CATEGORIES", line))  # which vobject reads as a list
    return "\n".join(kept) + "\n"


def _from_card(contents: dict[str, list[Any]], source: str) -> Candidate | None:
    def text(name: str) -> str:
        return _joined(contents[name][0].value) if name in contents else ""

    group = contents["title"][0].group if "title" in contents else None  # `item2.TITLE` is at `item2.ORG`
    places = sorted(contents.get("org", ()), key=lambda line: line.group != group)
    organisation = _joined(places[0].value[:1]) if places else ""
    name = text("fn")
    if "n" in contents and not any(map(str.isalpha, without_contact_details(name))):
        parts = contents["n"][0].value
        generation = parts.suffix if re.fullmatch(r"[JS]r\.?|I{2,3}|IV", _joined(parts.suffix)) else ""
        name = _joined([parts.given, parts.family, generation])
    nicknames = [nickname for line in contents.get("categories", ()) for nickname in line.value]
    kind = (text("kind") or text("x-addressbookserver-kind") or text("x-abshowas")).lower()
    if kind in ("group", "location"):
        return None
    if kind in ("org", "company") or (organisation and key_of(name) in ("", key_of(organisation))):
        return listed_term(organisation or name, source, aliases=nicknames)
    role = text("title") or text("role")
    return listed_person(name, source, role=role, organisation=organisation, nicknames=nicknames)


def _joined(value: Any) -> str:
    """The text of a property, which vobject gives as a list where it has commas."""
    return " ".join(map(_joined, value)).strip() if isinstance(value, list) else str(value)


def read_calendar(text: str, file: str, warnings: list[str]) -> tuple[list[Candidate], list[tuple[int, str]]]:
    """Who attends, the most frequent first; and each event's or task's own words, with the line that it begins on."""
    from icalendar import Component

    parts = list(_parts(text, "BEGIN:V(?:EVENT|TODO|JOURNAL)"))
    if not parts and "BEGIN:VCALENDAR" not in text.upper():
        raise Unreadable("it has no line BEGIN:VCALENDAR, so it is not an iCalendar file")
    attendees: dict[str, Candidate] = {}
    texts = []
    for line, part in parts:
        end = re.search(r"(?im)^END:V(?:EVENT|TODO|JOURNAL)", part)
        try:
            event = Component.from_ical(part[: end.end() if end else None])
        except ValueError:
            warnings.append(f"{file}:{line}: this event is skipped: it is cut short or not valid iCalendar")
            continue
        if str(event.get("CLASS", "")).strip().upper() in ("PRIVATE", "CONFIDENTIAL"):
            continue
        title = without_contact_details(str(event.get("SUMMARY", "")))
        texts.append((line, "\n".join([title, *_own_words(str(event.get("DESCRIPTION", "")))])))
        for key, person in _people_at(event, f"{file}:{line}").items():
            person.example, person.count = one_line(f"{person.name}, at {title}" if title else person.name, 160), 0
            attendees.setdefault(key, person).count += 1
    return sorted(attendees.values(), key=lambda person: -person.count), texts


def _own_words(description: str) -> list[str]:
    """Its lines, up to the rule or the link that opens an invitation's dial-in details."""
    own = re.split(r"(?m)^[-_=~:*─]{8,}|^.*(?:zoom\.us|meet\.google|teams\.microsoft|webex\.com)", description)[0]
    return [without_contact_details(line) for line in own.splitlines()]


def _people_at(event: Any, source: str) -> dict[str, Candidate]:
    found = {}
    for name in ("ORGANIZER", "ATTENDEE"):
        value = event.get(name, [])
        for address in value if isinstance(value, list) else [value]:
            written = address.params.get("CN", "")
            written = ", ".join(map(str.strip, written)) if isinstance(written, list) else written
            is_person = str(address.params.get("CUTYPE", "")).upper() not in _NOT_PEOPLE
            if is_person and "calendar.google.com" not in address and (person := listed_person(written, source)):
                found[key_of(person.identity)] = person
    return found
