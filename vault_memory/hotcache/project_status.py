"""A project's status, as its task file, its profile and projects.md give it."""

import re
from collections.abc import Iterator

from vault_memory.entries.entry import Entry
from vault_memory.language.dates import find_date
from vault_memory.language.vocabulary import has, opens_with
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.read.fields import detail
from vault_memory.markdown.read.profiles import read_profile
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.promote import COMPLETE, DORMANT, RUNNING, UNCLEAR, WAITING, Status
from vault_memory.store import files

_STATES = (RUNNING, WAITING, COMPLETE, DORMANT)
_PARTLY = re.compile(
    r"(?<!\d)\d\d? ?%|^\W*(?:\w+ (?:alpha|beta|pilot|phase|stage|milestone|except)|complete by|done (?:by|with))\b",
    re.I,
)
_IN_A_SUMMARY = re.compile(r"\bstatus: *([^.;)]+)", re.I)


def read_status(wording: str, where: str) -> Status:
    """The leading word decides: "Active — pilot completed" is running, and "Phase 1 complete" is unclear."""
    state, *others = (_leading_state(part) for part in re.split(r"→|->|\|", wording))
    if set(others) - {state, UNCLEAR}:  # "Active → Complete", or a template's choices
        state = UNCLEAR
    if state == COMPLETE and (has(wording, RUNNING, WAITING) or _PARTLY.search(wording)):
        state = UNCLEAR
    return Status(state, one_line(wording, 60), where, find_date(wording))


def _leading_state(wording: str) -> str:
    return next((state for state in _STATES if opens_with(wording, state)), UNCLEAR)


class Statuses:
    def __init__(self, root: str, notes: list[str]) -> None:
        self._root = root
        self._notes: dict[str, list[str]] = {}
        for file in notes:
            self._notes.setdefault(file.rpartition("/")[2][:-3].lower(), []).append(file)

    def of(self, project: Entry) -> tuple[Status | None, str]:
        """Its status; or, where its sources disagree, what each says. A row's own status is only a last resort."""
        stated = [*self._in_task_file(project), *self._in_records(project, ("profile", "note"))]
        stated = stated or list(self._in_records(project, ("glossary", "hot")))[:1]
        directions = {{WAITING: RUNNING, DORMANT: COMPLETE}.get(status.state, status.state) for status in stated}
        if len(directions) > 1:
            return None, " but ".join(f"“{status.wording}” in {status.where}" for status in stated)
        return max(stated, key=lambda status: (status.state == WAITING, status.day is not None), default=None), ""

    def _in_task_file(self, project: Entry) -> Iterator[Status]:
        named = [
            link
            for record in project.records
            for link in record.links
            if "projects/" not in link or record.form == "profile"
        ]
        guessed = [record.handle for record in project.records if record.handle] + [
            project.name,
            key_of(project.name).replace(" ", "-"),
        ]
        for link in (*named, *guessed):
            found = self._notes.get(link.rpartition("/")[2].lower(), [])
            found = [file for file in found if file[:-3].lower() == link.lower()] or found
            if len(found) == 1:
                record = read_profile(parse(files.text_or_nothing(self._root, found[0])), link, "project")
                if wording := detail(record.details, "status"):
                    yield read_status(wording, found[0])
                return

    def _in_records(self, project: Entry, tiers: tuple[str, ...]) -> Iterator[Status]:
        for record in (record for record in project.records if record.tier in tiers):
            inline = _IN_A_SUMMARY.search(record.meaning) if record.tier == "note" else None
            if wording := detail(record.details, "status") or (inline[1] if inline else ""):
                yield read_status(wording, record.file)
            elif (listed := read_status(record.details.get("Listed under", ""), record.file)).state != UNCLEAR:
                yield listed
