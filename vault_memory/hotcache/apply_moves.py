"""Carrying the rules' moves out on a draft. One that would break a law is left out."""

from functools import cache

from vault_memory import promote
from vault_memory.draft import Draft
from vault_memory.edit import placement
from vault_memory.edit.demote import demote, holds_other_entries
from vault_memory.entries.entry import Entry
from vault_memory.hotcache.sightings import Survey
from vault_memory.markdown.read.sizes import Size, memory_size, size_of
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.write import removing
from vault_memory.markdown.write.rows import Row, add_row
from vault_memory.model import Record
from vault_memory.promote import Move, Room, Standing


def safe_moves(draft: Draft, survey: Survey) -> dict[Standing, Move]:
    """The rules' moves, made on the draft. An entry whose move would change any answer stays where it is."""
    _leave_prose(draft, survey)
    owners = {standing for standing in survey.hot if all(r.owner for r in survey.entry(standing).in_tier("hot"))}
    counted = [standing for standing in survey.everyone if standing not in owners]  # "Me" takes no row
    while True:
        draft.clear()
        moves = promote.moves(counted, survey.settings, survey.today, survey.last_active, _room(draft, survey))
        moved = {standing: survey.entry(standing) for standing in moves}
        unsafe = _carry_out(draft, moved)
        if not unsafe:
            return moves
        for standing, why in unsafe.items():
            standing.fixed = True
            survey.warnings.append(f"{standing.name} stays where it is: {why}")


def _leave_prose(draft: Draft, survey: Survey) -> None:
    for standing in (standing for standing in survey.everyone if standing.hot):
        entry = survey.entry(standing)
        prose = [f"{r.file}:{r.line}" for r in entry.in_tier("hot") if not _has_its_own_lines(draft, r)]
        if prose and not standing.fixed:
            standing.fixed = True
            if why := promote.why_out(standing, survey.settings, survey.today, stale=not survey.is_idle):
                survey.warnings.append(f"{entry.name} could go ({why}), but is in running text at {prose[0]}")


def _has_its_own_lines(draft: Draft, record: Record) -> bool:
    try:
        return record.form != "prose" or not holds_other_entries(draft, record)
    except Misread:
        return False


def _room(draft: Draft, survey: Survey) -> Room:
    @cache
    def growth(kind: str, standing: Standing | None) -> Size:
        """What a row adds beside a sample row, or what the sample's section adds."""
        page = Page(placement.hot_page(draft, kind).text, bold_headings=True)
        sizes = [memory_size([page])]
        for row in (
            Row(kind, "x", "x"),
            placement.hot_row(survey.entry(standing)) if standing else Row(kind, "x", "x"),
        ):
            add_row(page, row, hot=True)
            sizes.append(memory_size([page]))
        last = sizes[2].minus(sizes[1])
        return last if standing else sizes[1].minus(sizes[0]).minus(last)

    @cache
    def row(standing: Standing) -> Size:
        if not standing.hot:
            return growth(standing.kind, standing)
        sizes = (
            size_of(draft.page(r.file), removing.lines_of(draft.page(r.file), r))
            for r in survey.entry(standing).in_tier("hot")
        )
        return Size(*map(sum, zip(*sizes, strict=True)))

    base = memory_size(placement.hot_pages(draft))
    for standing in survey.hot:
        base = base.minus(row(standing)) if standing.hot and not standing.fixed else base
    return Room(base, row, {kind: growth(kind, None) for kind in ("person", "term", "project")})


def _carry_out(draft: Draft, moved: dict[Standing, Entry]) -> dict[Standing, str]:
    """Make the moves on a cleared draft. Returns some that cannot be made, if any, with the causes.

    Promotions come first, so that new rows can copy the markup of those that leave.
    """
    draft.clear()
    draft.asked_for_moves = False
    for standing, entry in sorted(moved.items(), key=lambda move: move[0].hot):
        try:
            (demote if standing.hot else placement.promote)(draft, entry)
        except Misread as error:
            return {standing: str(error)}
    try:
        draft.verify()
    except Misread as error:
        return _blamed(draft, moved, error)
    return {}


def _blamed(draft: Draft, moved: dict[Standing, Entry], error: Misread) -> dict[Standing, str]:
    """The moves that a broken law names, or else those found by trying each half by itself."""
    if named := {standing: error.causes[entry.name] for standing, entry in moved.items() if entry.name in error.causes}:
        return named
    moves = list(moved.items())
    halves = [moves[: len(moves) // 2], moves[len(moves) // 2 :]] if len(moves) > 1 else []
    found = {standing: why for half in halves for standing, why in _carry_out(draft, dict(half)).items()}
    return found or {moves[-1][0]: str(error)}
