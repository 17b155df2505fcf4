"""Contact details are kept out of imported meanings, and what only looks like one is not."""

import pytest

from tests.inbox.proposing import proposed


@pytest.mark.parametrize(
    "detail",
    ["ilse@example.org", "+44 20 7946 0000", "(555) 010-0199", "555-010-0199", "020 7946 0000", "14 Quay Street"],
)
def test_a_contact_detail_is_never_a_meaning(vault, detail):
    assert proposed(vault, {"l.csv": f"Name,Description\nAnna Varga,{detail}\n"})[0] == [("Anna Varga", "person", None)]


def test_figures_and_dates_in_a_meaning_stay(vault):
    meaning = "cut-off of 01.02.2026, at 10 000 000 units or ISO 27001-2022"
    assert proposed(vault, {"t.csv": f"Term;Meaning\nCO;{meaning}\n"})[0] == [("CO", "term", meaning)]


@pytest.mark.parametrize(
    "meaning",
    [
        "budget cap of 1 000 000 000 NOK",
        "Top 10 Wall Street banks",
        "4 Wheel Drive",
        "tolerance +0.001 0.002 0.003",
        "uplift of +1 250 000",
    ],
)
def test_what_only_looks_like_a_contact_detail_stays(vault, meaning):
    vault.lay({"terms.csv": f"Term,Meaning\nQZR,{meaning}\n"})
    assert [each["meaning"] for each in vault.json("start", "--from", "terms.csv")["candidates"]] == [meaning]


def test_the_address_of_a_repository_is_no_e_mail_address(vault):
    remote = "git@host.example.org:team/repo"
    assert proposed(vault, {"t.csv": f"Term,Meaning\nGRP,{remote}\n"}) == ([("GRP", "term", remote)], [])


@pytest.mark.parametrize("meaning", ["500 GB Hard Drive", "code 400 638 133 3931", "Top 10 Supplier Road Test"])
def test_what_only_looks_like_an_address_stays(vault, meaning):
    assert proposed(vault, {"t.csv": f"Term,Meaning\nQZX,{meaning}\n"}) == ([("QZX", "term", meaning)], [])


def test_what_an_acronym_stands_for_is_no_street(vault):
    found, _ = proposed(vault, {"t.csv": "Term,Meaning\n4WD,4 Wheel Drive\nHQ,4 Quay Drive\n"})
    assert found == [("4WD", "term", "4 Wheel Drive"), ("HQ", "term", None)]


@pytest.mark.parametrize("meaning", ["pinned to react@18.2.0", "office hours 0900-1700"])
def test_a_version_or_hours_are_no_contact_details(vault, meaning):
    assert proposed(vault, {"t.csv": f"Term,Meaning\nPKG,{meaning}\n"})[0] == [("PKG", "term", meaning)]


def test_a_part_number_is_no_telephone_number(vault):
    found, _ = proposed(vault, {"t.csv": "Term,Meaning\nGSK,gasket part no. 044-123-4567\nHD,help desk 044-123-4567\n"})
    assert [meaning for _, _, meaning in found] == ["gasket part no. 044-123-4567", "help desk …"]


@pytest.mark.parametrize(
    "meaning",
    [
        "our 2 Day Blood Drive",
        "2026 Product Road Map",
        "open 0900-1700 2026-03-02",
        "growth +12.5 (2024-2025)",
        "logo@2x.png for retina",
    ],
)
def test_what_only_looks_like_contact_details_stays(vault, meaning):
    assert proposed(vault, {"t.csv": f"Term;Meaning\nCO;{meaning}\n"})[0] == [("CO", "term", meaning)]


@pytest.mark.parametrize(("meaning", "left"), [("batch 020 7946 0000", "batch …"), ("desk, 020 7946 0000", "desk")])
def test_a_cut_at_the_end_of_a_phrase_is_shown(vault, meaning, left):
    assert proposed(vault, {"t.csv": f"Term;Meaning\nCO;{meaning}\n"})[0] == [("CO", "term", left)]
