"""Which day each part of a note belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from vault_memory.language.dates import by_moment_format, find_date, is_ambiguous

_HEADING_OR_FENCE = re.compile(r"(#{1,6})[ \t]+(.*)|[ \t]*(?:```|~~~)")
_DATE_PROPERTY = re.compile(r"^(?:date|day|fecha|datum|data) *:(.*)", re.I | re.M)
_BEGUN = re.compile(r"^(?:- )?\**(?:date|created|date[ _-]?created|created[ _-]?(?:at|on))\** *:(.*)", re.I | re.M)
TASK_DATE = re.compile(r"(📅|⏳|🛫|➕|✅|\b(?:due|scheduled|start|created|completion)::?)\ufe0f? *(\d{4}-\d\d-\d\d)")


@dataclass
class DailyNotes:
    """Obsidian's settings for them."""

    folder: str = ""
    format: str = ""


@dataclass
class DatedLine:
    number: int
    text: str
    day: date | None
    by_heading: bool  # it has its day from a heading, not from the whole note


def note_date(file: str, text: str, daily: DailyNotes) -> date | None:
    """From Obsidian's daily-note format, the file's name, its frontmatter, or its folders."""
    stem = file[:-3]
    within = stem.removeprefix(f"{daily.folder}/")
    if daily.format and (within != stem or not daily.folder) and (day := by_moment_format(within, daily.format)):
        return day
    stated = _DATE_PROPERTY.findall(_frontmatter(text))
    return next(filter(None, map(find_date, [stem.rpartition("/")[2], *stated, stem])), None)


def _frontmatter(text: str) -> str:
    return text[: text.find("\n---", 3) + 1] if text.startswith("---") else ""


def date_problem(file: str) -> str:
    if is_ambiguous(file):
        return (
            "the date in its name can be read two ways; name it YYYY-MM-DD, or set the format in Obsidian's daily notes"
        )
    return ""


def dated_lines(text: str, day: date | None) -> Iterator[DatedLine]:
    """A heading with a date dates what is under it, in a note that has no date of its own. The rest of such a note is
    from when it was created, if a field at its top says so."""
    top = "" if day else text[: len(_frontmatter(text)) + 300].partition("\n##")[0]
    created = next(filter(None, map(find_date, _BEGUN.findall(top))), None)
    dated_level, in_code, heading_day = 0, False, None
    for number, line in enumerate(re.split(r"\r\n?|\n", text.replace("\xa0", " ")), 1):
        if day is None and (found := _HEADING_OR_FENCE.match(line)):
            if not found[1]:
                in_code = not in_code
            elif not in_code and (stated := find_date(found[2])):
                dated_level, heading_day = len(found[1]), stated
            elif not in_code and len(found[1]) <= dated_level:
                dated_level, heading_day = 0, None
        yield DatedLine(number, line, heading_day or day or created, heading_day is not None)


def task_dates(line: str) -> list[tuple[str, bool]]:
    """A task's dates, each with whether it is a day that the task is still due on."""
    box = re.match(r"[\s>]*(?:[-*+]|\d+[.)]) \[(.)\]", line)
    found = TASK_DATE.findall(line) if box else []
    is_open = box is not None and box[1] not in "xX-"
    return [
        (day, is_open and mark.startswith(("📅", "⏳", "due", "scheduled"))) for mark, day in found if find_date(day)
    ]
