from datetime import date

import pytest

from vault_memory.language.periods import find_period, iso_date

TODAY = date(2026, 6, 10)  # a Wednesday


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [
        ("in March", "2026-03-01", "2026-03-31"),
        ("IN DECEMBER", "2025-12-01", "2025-12-31"),
        ("last June", "2025-06-01", "2025-06-30"),
        ("February 2024", "2024-02-01", "2024-02-29"),
        ("March last year", "2025-03-01", "2025-03-31"),
        ("2026-03", "2026-03-01", "2026-03-31"),
        ("2026-03-02", "2026-03-02", "2026-03-02"),
        ("2.3.2026", "2026-03-02", "2026-03-02"),
        ("2nd of March", "2026-03-02", "2026-03-02"),
        ("Mar 2, 2025", "2025-03-02", "2025-03-02"),
        ("six weeks ago", "2026-04-22", "2026-05-06"),
        ("2 days ago", "2026-06-08", "2026-06-08"),
        ("yesterday", "2026-06-09", "2026-06-09"),
        ("today", "2026-06-10", "2026-06-10"),
        ("last night", "2026-06-09", "2026-06-09"),
        ("on Monday", "2026-06-08", "2026-06-08"),
        ("last Wednesday", "2026-06-03", "2026-06-03"),
        ("last week", "2026-06-01", "2026-06-07"),
        ("this month", "2026-06-01", "2026-06-30"),
        ("last quarter", "2026-01-01", "2026-03-31"),
        ("last year", "2025-01-01", "2025-12-31"),
        ("the last 10 days", "2026-05-31", "2026-06-10"),
        ("past week", "2026-06-03", "2026-06-10"),
        ("in Q4", "2025-10-01", "2025-12-31"),
        ("in 2024", "2024-01-01", "2024-12-31"),
        ("since March", "2026-03-01", "9999-12-31"),
        ("before 2025", "0001-01-01", "2024-12-31"),
        ("week before 9 May", "2026-05-02", "2026-05-08"),
    ],
)
def test_a_phrase_gives_its_days(phrase, first, last):
    question = f"Straße plans {phrase}?"
    period = find_period(question, TODAY)
    assert (str(period.first), str(period.last), question[period.start : period.end]) == (first, last, phrase)


def test_last_week_is_not_taken_for_a_count():
    period = find_period("last week meetings", TODAY)
    assert (str(period.first), str(period.last)) == ("2026-06-01", "2026-06-07")


@pytest.mark.parametrize("text", ["may we march on", "ask Jan", "DEC-0054", "port 2024", "31 February", "01/02/2026"])
def test_other_words_and_unclear_dates_give_none(text):
    assert find_period(text, TODAY) is None


@pytest.mark.parametrize(
    ("typed", "iso"),
    [("2024", "2024"), ("2024/3", "2024-03"), ("March 2024", "2024-03"), (" 2 Mar 2024", "2024-03-02"),
     ("2024-13", None), ("2024-02-30", None), ("01/02/2024", None), ("soon", None)],
)  # fmt: skip
def test_a_typed_date_keeps_its_precision(typed, iso):
    assert iso_date(typed) == iso
