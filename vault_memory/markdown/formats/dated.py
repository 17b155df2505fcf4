"""Which day each part of a note belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import chain

from vault_memory.language.dates import by_moment_format, find_date, is_ambiguous

_HEADING_OR_FENCE = re.compile(r"(#{1,6})[ \t]+(.*)|[ \t]*(?:[-*+] )?(?:`{3,}+|~~~)(?!.*`)")
_DATE_PROPERTY = re.compile(r"^(?:date|date[ _-]?time|day|fecha|datum|data|dato|дата|日期|日付) *:(.*)", re.I | re.M)
_BEGUN = re.compile(r"^(?:- )?\**(?:date|created|date[ _-]?created|created[ _-]?(?:at|on))\** *:(.*)", re.I | re.M)
TASK_DATE = re.compile(r"(📅|⏳|🛫|➕|✅|\b(?:due|scheduled|start|created|completion)::?)\ufe0f? *(\d{4}-\d\d-\d\d)")


@dataclass
class DailyFormat:
    """Where an editor puts daily notes, and the Moment format that it names them by."""

    folder: str = ""
    format: str = ""


DailyNotes = list[DailyFormat]


@dataclass
class DatedLine:
    number: int
    text: str
    day: date | None
    by_heading: bool  # it has its day from a heading, not from the whole note


def note_date(file: str, text: str, daily: DailyNotes) -> date | None:
    """Its day by a daily-note format, its name, its properties or its folders, if any."""
    stem = file[:-3]
    by_format = (_by_format(stem, own) for own in daily if own.format)
    stated = [stem.rpartition("/")[2], *_DATE_PROPERTY.findall(_frontmatter(text) or _page_properties(text)), stem]
    return next(filter(None, chain(by_format, map(find_date, stated))), None)


def _by_format(stem: str, daily: DailyFormat) -> date | None:
    """Obsidian finds a daily note in any subfolder, by its base name."""
    folder = f"{daily.folder}/" if daily.folder else ""
    if not stem.lower().startswith(folder.lower()):
        return None
    whole = by_moment_format(stem[len(folder) :], daily.format)
    return whole or by_moment_format(stem.rpartition("/")[2], daily.format.rpartition("/")[2])


def _page_properties(text: str) -> str:
    """Logseq's `key:: value` lines at the top of a page."""
    found = re.match(r"(?:[\w-]+:: .*\n)+", text)
    return found[0] if found else ""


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
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").split("\n"), 1):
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
