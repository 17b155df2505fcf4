"""Dates as people write them in file names, headings and fields."""

import re
from datetime import date
from functools import cache

from vault_memory.language.words import fold

_MONTH_NAMES = """
january february march april may june july august september october november december
jan feb mar apr may jun jul aug sep oct nov dec
enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro
janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
januar februar marz april mai juni juli august september oktober november dezember
"""
MONTHS = {name: at % 12 + 1 for at, name in enumerate(_MONTH_NAMES.split())} | {"sept": 9}
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_SPELLINGS = (
    rf"{_YEAR}[-_./ 年](?P<month>\d\d?)[-_./ 月](?P<day>\d\d?)(?!\d)",
    rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:\d{{4}}|\d{{6}})?(?!\d)",
    rf"{_YEAR}[-/](?:\d\d[- ])?(?P<month>[a-z]{{3,10}})[-/](?P<day>\d\d?)(?!\d)",
    rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR}(?!\d)",
    rf"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- _](?:de |of )?(?P<month>[a-z]{{3,10}})\.?,?[- _](?:de )?{_YEAR}(?!\d)",
    rf"(?<![a-z])(?P<month>[a-z]{{3,10}})\.?[- _](?P<day>\d\d?)(?:st|nd|rd|th)?,?[- _]{_YEAR}(?!\d)",
)
_EITHER_ORDER = rf"(?<!\d)(\d\d?)[-/_](\d\d?)[-/_]{_YEAR}(?!\d)"
_MOMENT = {
    "YYYY": r"(?P<year>\d{4})",
    "YY": r"(?P<year>\d\d)",
    "MMMM": r"(?P<month>[^\W\d_]++)",
    "MMM": r"(?P<month>[^\W\d_]++)",
    "MM": r"(?P<month>\d\d)",
    "M": r"(?P<month>\d\d?)",
    "Do": r"(?P<day>\d\d?)[a-z.]{1,2}",
    "DD": r"(?P<day>\d\d)",
    "D": r"(?P<day>\d\d?)",
}


def _date(year: str, month: str, day: str) -> date | None:
    try:
        return date(int(year) + 2000 * (len(year) == 2), int(month) if month.isdigit() else MONTHS[month], int(day))
    except (ValueError, KeyError):
        return None


def _readings(text: str) -> set[date]:
    text = fold(text[:300])
    if "19" not in text and "20" not in text:
        return set()
    for spelling in _SPELLINGS:
        for found in re.finditer(rf"(?<!\d){spelling}", text):
            if day := _date(found["year"], found["month"], found["day"]):
                return {day}
    either = re.search(_EITHER_ORDER, text)
    days = (_date(either[3], either[1], either[2]), _date(either[3], either[2], either[1])) if either else ()
    return {day for day in days if day}


def find_date(text: str) -> date | None:
    """The date in a short text, unless it can be read two ways, as 01/02/2026 can."""
    readings = _readings(text)
    return readings.pop() if len(readings) == 1 else None


def is_ambiguous(text: str) -> bool:
    return len(_readings(text)) > 1


def by_moment_format(text: str, pattern: str) -> date | None:
    """The date in a name that Obsidian made from a Moment format, such as `YYYY/DD.MM.YYYY`."""
    found = _moment(pattern[:60]).fullmatch(fold(text))
    parts = {name.rstrip("_"): value for name, value in found.groupdict().items()} if found else {}
    return _date(parts["year"], parts["month"], parts["day"]) if len(parts) == 3 else None


@cache
def _moment(pattern: str) -> re.Pattern[str]:
    regex = ""
    for token in re.findall(r"\[[^\]]*\]|Do|Y+|M+|D+|d+|[wW]+|g+|G+|Q|.", pattern):
        if token in _MOMENT:
            regex += _MOMENT[token].replace(">", "_" * len(regex) + ">")  # a part may come twice
        elif token[0] in "dwWgGQ":
            regex += r"[^\W\d]++" if token.startswith("dd") else r"\d++"
        else:
            regex += re.escape(fold(token.strip("[]")))
    return re.compile(regex)
