import pytest

from tests.inbox.test_sources import proposed


@pytest.mark.parametrize(
    "header",
    [
        "Abbreviation,Full name,Description",
        "Acronym,Term,Definition",
        "Acronym,Stands for,Description",
        "Term,Name,Definition",
    ],
)
def test_a_term_keeps_both_its_long_form_and_its_explanation(vault, header):
    rows = "ARR,annual recurring revenue,what we bill in a year\nPSR,-,sent on Fridays\nHC,head count,\n"
    meanings = {name: meaning for name, _, meaning in proposed(vault, {"g.csv": f"{header}\n{rows}"})[0]}
    assert meanings == {
        "ARR": "annual recurring revenue — what we bill in a year",
        "PSR": "sent on Fridays",
        "HC": "head count",
    }


def test_a_column_of_codes_is_no_part_of_a_meaning(vault):
    assert proposed(vault, {"g.csv": "Code,Term,Meaning\n17,HC,head count\n"})[0] == [("HC", "term", "head count")]
