"""A project's status, as its task file, its profile and projects.md give it."""

import re
from collections.abc import Iterator

from vault_memory.entries.entry import Entry
from vault_memory.language.dates import find_date
from vault_memory.language.vocabulary import has, opens_with
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.read.fields import detail, status_of
from vault_memory.markdown.read.profiles import read_profile
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.promote import COMPLETE, DORMANT, RUNNING, UNCLEAR, WAITING, Status
from vault_memory.store import contents

_STATES = (RUNNING, WAITING, COMPLETE, DORMANT)
_DIRECTIONS = {WAITING: RUNNING, DORMANT: COMPLETE}
_PARTLY = re.compile(
    r"(?<!\d)\d\d? ?%|^\W*(?:\w+ (?:alpha|beta|pilot|phase|stage|milestone|except)|complete by|done (?:by|with))\b",
    re.I,
)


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


def _task_file_names(project: Entry) -> Iterator[str]:
    """The notes that its records name, and then those named like it, unless it has a note of the user's own."""
    for record in project.records:
        is_a_row = record.form != "profile" and record.tier != "note"  # whose link into projects/ is to the profile
        yield from (link for link in record.links if not (is_a_row and "projects/" in link))
    if not (project.profile and project.profile.own):
        yield from (record.handle for record in project.records if record.handle)
        yield from (project.name, key_of(project.name).replace(" ", "-"))


class Statuses:
    def __init__(self, root: str, notes: list[str]) -> None:
        self._root = root
        self._notes: dict[str, list[str]] = {}
        for file in notes:
            self._notes.setdefault(file.rpartition("/")[2][:-3].lower(), []).append(file)

    def of(self, project: Entry) -> tuple[Status | None, str]:
        """Its status; or, where its sources disagree, what each says. Its task file overrules all others."""
        if status := self.in_task_file(project):
            return status, ""
        stated = list(self._in_records(project, ("profile", "note")))
        stated = stated or list(self._in_records(project, ("glossary", "hot")))[:1]  # a row's is a last resort
        if len({_DIRECTIONS.get(status.state, status.state) for status in stated}) > 1:
            return None, " but ".join(f"“{status.wording}” in {status.where}" for status in stated)
        return max(stated, key=lambda status: (status.state == WAITING, status.day is not None), default=None), ""

    def in_task_file(self, project: Entry) -> Status | None:
        file = next(filter(None, map(self._note_called, _task_file_names(project))), None)
        if not file or (project.profile and project.profile.file == file):
            return None
        document = parse(contents.text_or_nothing(self._root, file))
        record = read_profile(document, file[:-3].rpartition("/")[2], "project")
        wording = detail(record.details, "status")
        return read_status(wording, file) if wording else None

    def _note_called(self, link: str) -> str | None:
        found = self._notes.get(link.rpartition("/")[2].lower(), [])
        found = [file for file in found if file[:-3].lower() == link.lower()] or found
        return found[0] if len(found) == 1 else None

    def _in_records(self, project: Entry, tiers: tuple[str, ...]) -> Iterator[Status]:
        for record in (record for record in project.records if record.tier in tiers):
            if record.archived and record is project.profile:
                yield Status(COMPLETE, "archived", record.file)
            elif record.archived:
                continue
            elif wording := status_of(record):
                yield read_status(wording, record.file)
            elif (listed := read_status(record.details.get("Listed under", ""), record.file)).state != UNCLEAR:
                yield listed
