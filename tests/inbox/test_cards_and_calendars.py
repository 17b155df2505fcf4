"""What address books and calendars propose."""

import pytest

from tests.inbox.proposing import INBOX, proposed

CARDS = """BEGIN:VCARD
VERSION:3.0
FN:Ilse Varga
NICKNAME:Illy,Ils
ORG:Tern Acoustics;Sales
TITLE:Head of sales\\, no
 rth
TEL:+44 20 7946 0000
NOTE:lives at 14 Quay Street
PHOTO;ENCODING=b:not base 64
END:VCARD
BEGIN:VCARD
VERSION:2.1
N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=C3=BCller;J=C3=
=B6rg;;;
TEL;CELL:555-010-0199
END:VCARD
begin:vcard
version:4.0
fn:oda@example.org
end:vcard
BEGIN:VCARD
VERSION:4.0
KIND:group
FN:Choir
END:VCARD
BEGIN:VCARD
FN:Cut Short
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_address_book_gives_people(vault, line_end):
    assert proposed(vault, {"all.vcf": CARDS.replace("\n", line_end)}) == (
        [("Ilse Varga", "person", "Head of sales, north, Tern Acoustics"), ("Jörg Müller", "person", None)],
        ["all.vcf:27: this card is skipped: it is cut short or not valid vCard"],
    )
    assert not any(detail in vault.text(INBOX) for detail in ("7946", "Quay", "0199", "example.org"))
    vault.run("review", "--accept-defined")
    assert vault.match("Illy").name == vault.match("Ils").name == "Ilse Varga"


def test_a_card_for_a_known_person_gives_only_what_is_new(vault):
    vault.lay({"memory/people/ilse-varga.md": "# Ilse Varga\n**Role:** Buyer\n**Also known as:** Ils\n"})
    assert proposed(vault, {"a.vcf": CARDS.partition("END:VCARD")[0] + "END:VCARD"})[0] == [
        ("Illy", "alias", "Ilse Varga")
    ]


def test_a_card_fills_a_role_that_is_missing(vault):
    proposed(vault.lay({"memory/people/ilse-varga.md": "# Ilse Varga\n"}), {"a.vcf": CARDS})
    vault.run("review", "--accept-defined")
    assert vault.match("Ilse Varga").details["Role"] == "Head of sales, north"


CALENDAR = """BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
DTSTART;TZID=Nowhere:20260504T090000
SUMMARY:Harbour Acceptance Trial (HAT2) plan
ORGANIZER;CN=Oda Lund:mailto:oda@example.org
ATTENDEE;CN="Varga, Ilse":mailto:ilse@example.org
ATTENDEE;CUTYPE=ROOM;CN=Blue Room:mailto:room@example.org
ATTENDEE;CN=bo@example.org:mailto:bo@example.org
DESCRIPTION:Bring the DSR\\, or call +44 20 7946 0000\\n__________\\nJoin by PSTN
END:VEVENT
BEGIN:VTODO
SUMMARY:Send the DSR
ATTENDEE;CN=Ilse Varga:mailto:ilse@example.org
END:VTODO
BEGIN:VEVENT
CLASS:PRIVATE
SUMMARY:The HBQ
END:VEVENT
END:VCALENDAR
"""


def test_a_calendar_gives_its_people_and_the_shorthand_of_its_events(vault):
    assert proposed(vault, {"work.ics": CALENDAR}) == (
        [("Ilse Varga", "person", None), ("Oda Lund", "person", None), ("DSR", "term", None), ("HAT2", "term", "Harbour Acceptance Trial")],
        [],
    )  # fmt: skip
    assert "  - seen 2 times, work.ics:3: “Bring the DSR, or”" in vault.text(INBOX)


def test_an_assistants_card_inside_another_does_not_take_its_place(vault):
    agent = "AGENT:\r\nBEGIN:VCARD\r\nVERSION:2.1\r\nFN:Jo Rask\r\nEND:VCARD\r\n"
    card = f"BEGIN:VCARD\r\nVERSION:2.1\r\nFN:Ilse Varga\r\n{agent}TITLE:Buyer\r\nEND:VCARD\r\n"
    assert proposed(vault, {"a.vcf": card}) == ([("Ilse Varga", "person", "Buyer")], [])


@pytest.mark.parametrize(
    "files",
    [
        {"t.csv": "Name,Previous role,Current role,Previous company,Company\nJo Fox,Clerk,Buyer,Acme,Zed\n"},
        {"a.vcf": "BEGIN:VCARD\nVERSION:4.0\nFN:Jo Fox\nitem1.ORG:Acme\nitem2.ORG:Zed\nitem2.TITLE:Buyer\nEND:VCARD\n"},
    ],
)
def test_a_role_comes_with_its_own_organisation(vault, files):
    assert proposed(vault, files) == ([("Jo Fox", "person", "Buyer, Zed")], [])


def test_a_space_after_a_soft_break_is_text(vault):
    card = "BEGIN:VCARD\nVERSION:2.1\nFN:Oda Brill\nTITLE;ENCODING=QUOTED-PRINTABLE:Head of=\n sales\nEND:VCARD\n"
    assert proposed(vault, {"a.vcf": card})[0] == [("Oda Brill", "person", "Head of sales")]
