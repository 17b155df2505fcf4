"""The days that a question is about: "in March", "six weeks ago", "last year". Phrases are read in English."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from vault_memory.language.dates import MONTHS, find_date

_COUNTS = {"a": 1, "an": 1, "a couple of": 2, "a couple": 2, "a few": 3, "several": 4} | {
    word: count
    for count, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"], 1
    )
}
_DAYS_IN = {"day": 1, "week": 7, "month": 30.4, "quarter": 91.3, "year": 365.25}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_COUNT = rf"(\d{{1,3}}|{'|'.join(_COUNTS)})"
_UNIT = f"({'|'.join(_DAYS_IN)})"
_MONTH = f"({'|'.join(MONTHS)})"
_YEAR = r"((?:19|20)\d\d)"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"

Days = tuple[date, date]  # the first and the last


@dataclass
class Period:
    first: date
    last: date
    start: int  # where the question says so
    end: int


def iso_date(text: str) -> str | None:
    """A day, a month or a year in any clear spelling, as YYYY-MM-DD, YYYY-MM or YYYY."""
    text = text.strip().lower()
    if day := find_date(text):
        return str(day)
    if found := re.fullmatch(rf"{_YEAR}(?:[-/.](0?[1-9]|1[0-2]))?", text):
        return f"{found[1]}-{int(found[2]):02}" if found[2] else found[1]
    found = re.fullmatch(rf"{_MONTH}\.?,? {_YEAR}", text)
    return f"{found[2]}-{MONTHS[found[1]]:02}" if found else None


def says_more_than_a_date(text: str) -> bool:
    """As "2024-03-03, bought from Kim" and "when Tam is back" do. One word, such as "present", stands for a date."""
    words = re.findall(r"(?<!\w)[^\W\d_]{3,}", text.lower())
    others = [word for word in words if word not in MONTHS]
    has_a_date = re.search(r"\d{4}", text) or find_date(text)
    return bool(others) if has_a_date else len(others) > 1


def _months(year: int, month: int, count: int = 1) -> Days:
    """`month` may lie outside 1 to 12."""
    first, following = (date(year + at // 12, at % 12 + 1, 1) for at in (month - 1, month - 1 + count))
    return first, following - timedelta(1)


def _calendar(today: date, which: str, unit: str) -> Days:
    back = which != "this"
    if unit == "week":
        monday = today - timedelta(today.weekday() + 7 * back)
        return monday, monday + timedelta(6)
    length = {"month": 1, "quarter": 3, "year": 12}[unit]
    return _months(today.year, today.month - (today.month - 1) % length - length * back, length)


def _ago(today: date, count: str, unit: str) -> Days:
    """Nobody who says "six weeks ago" means 42 days."""
    days = (_COUNTS.get(count) or int(count)) * _DAYS_IN[unit]
    slack = max(_DAYS_IN[unit] / 2, days / (2 if " " in count or count == "several" else 6))
    return today - timedelta(int(days + slack)), today - timedelta(round(days - slack + 0.01))


def _past(today: date, count: str | None, unit: str) -> Days:
    return today - timedelta(round((_COUNTS.get(count or "a") or int(count or 1)) * _DAYS_IN[unit])), today


def _month(today: date, name: str, year: str | None = None) -> Days:
    """Without a year, the latest that has begun."""
    return _months(int(year) if year else today.year - (MONTHS[name] > today.month), MONTHS[name])


def _day(today: date, day: str, name: str, year: str | None) -> Days:
    ahead = (MONTHS[name], int(day)) > (today.month, today.day)
    return _only(date(int(year) if year else today.year - ahead, MONTHS[name], int(day)))


def _quarter(today: date, number: str, year: str | None) -> Days:
    month = int(number) * 3 - 2
    return _months(int(year) if year else today.year - (month > today.month), month, 3)


def _only(day: date | None) -> Days:
    if day is None:
        raise ValueError
    return day, day


_PHRASES: dict[str, Callable[..., Days]] = {
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})": lambda _, text: _only(find_date(text)),
    rf"{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR})?": _day,
    rf"{_MONTH}\.? {_DAY}(?:,? ?{_YEAR})?": lambda today, name, day, year: _day(today, day, name, year),
    rf"{_MONTH},? (?:of )?{_YEAR}": _month,
    rf"{_YEAR}-(0[1-9]|1[0-2])": lambda _, year, month: _months(int(year), int(month)),
    rf"{_MONTH} (?:of )?(last|this) year": lambda today, name, which: _months(
        today.year - (which == "last"), MONTHS[name]
    ),
    rf"last {_MONTH}": lambda today, name: _months(today.year - (MONTHS[name] >= today.month), MONTHS[name]),
    rf"(?:(?:in|during|from|early|late|mid|this|(?:start|beginning|end) of)[ -]|(?<=since )|(?<=before )|(?<=after ))"
    rf"{_MONTH}": _month,
    rf"(?:in q|(?<=since )q|q(?=\d \d{{4}}))([1-4])(?: {_YEAR})?": _quarter,
    rf"{_COUNT} {_UNIT}s? (?:ago|back)": _ago,
    rf"(?:past|last(?! (?:week|month|quarter|year|day)\b)|the last) (?:{_COUNT} )?{_UNIT}s?(?! of)": _past,
    r"(?<!the )(last|this) (week|month|quarter|year)": _calendar,
    rf"(?:last |on |(?<=since ))({'|'.join(_WEEKDAYS)})": lambda today, name: _only(
        today - timedelta((today.weekday() - _WEEKDAYS.index(name)) % 7 or 7)
    ),
    r"(yesterday|last night|today|this morning)": lambda today, word: _only(today - timedelta(word[0] != "t")),
    rf"(?:(?:in|during|of) |(?<=since )|(?<=before )|(?<=after )){_YEAR}": lambda _, year: _months(int(year), 1, 12),
}
# Spares most queries compiling the phrases.
_HINT = r"\d|\b(?:last|this|past|ago|back|today|yesterday|(?:on|since) \w+day)\b"


def find_period(question: str, today: date) -> Period | None:
    text = "".join(char.lower() if char.isascii() else char for char in question)
    months = "|".join(MONTHS.keys() & re.findall(r"[a-z]+", text))  # compiling all their names takes long
    if not months and not re.search(_HINT, text):
        return None
    for phrase, days in _PHRASES.items():
        if _MONTH in phrase and not months:
            continue
        phrase = phrase.replace(_MONTH, f"({months})")
        if found := re.search(
            rf"(?<![\w-])(?:(?:(day|week|weekend|month) )?(since|after|before) )?{phrase}(?![\w-])", text
        ):
            try:
                first, last = days(today, *found.groups()[2:])
                return Period(*_bounded(found[1], found[2], first, last), *found.span())
            except (ValueError, OverflowError):  # 31 February, or 01/02/2026, which can be read two ways
                return None
    return None


def _bounded(unit: str | None, word: str | None, first: date, last: date) -> Days:
    """ "Before March" has no beginning, but "the week before March" has."""
    reach = timedelta(_DAYS_IN[unit.removesuffix("end")]) if unit else None
    if word == "before":
        return first - reach if reach else date.min, first - timedelta(1)
    if word:
        return last + timedelta(1) if word == "after" else first, last + reach if reach else date.max
    return first, last
