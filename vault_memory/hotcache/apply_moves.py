"""Carrying the rules' moves out on a draft, and checking that no answer changes by them."""

from collections.abc import Iterator
from functools import cache

from vault_memory import promote
from vault_memory.draft import Draft
from vault_memory.edit import placement
from vault_memory.edit.demote import demote
from vault_memory.entries.entry import Entry, join
from vault_memory.entries.lexicon import Lexicon
from vault_memory.hotcache.sightings import Survey
from vault_memory.language.words import one_line
from vault_memory.markdown.read.sizes import Size, memory_size, size_of
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.write import amend
from vault_memory.markdown.write.rows import Row, add_row
from vault_memory.model import OUTRIGHT
from vault_memory.promote import Move, Room, Standing
from vault_memory.resolve import choose, look_up


def safe_moves(draft: Draft, survey: Survey) -> dict[Standing, Move]:
    """The rules' moves, made on the draft. An entry whose move would change any answer stays where it is."""
    _leave_prose(survey)
    owners = {standing for standing in survey.hot if all(r.owner for r in survey.entry(standing).in_tier("hot"))}
    counted = [standing for standing in survey.everyone if standing not in owners]  # "Me" takes no row
    while True:
        draft.clear()
        moves = promote.moves(counted, survey.settings, survey.today, survey.last_active, _room(draft, survey))
        moved = {standing: survey.entry(standing) for standing in moves}
        unsafe = _carry_out(draft, moved) or dict(_changed_answers(draft, survey, moved))
        if not unsafe:
            return moves
        for standing, why in unsafe.items():
            standing.fixed = True
            survey.warnings.append(f"{standing.name} stays where it is: {why}")


def _leave_prose(survey: Survey) -> None:
    for standing in (standing for standing in survey.everyone if standing.hot):
        entry = survey.entry(standing)
        prose = [f"{r.file}:{r.line}" for r in entry.records if r.tier == "hot" and r.form == "prose"]
        if prose and not standing.fixed:
            standing.fixed = True
            if why := promote.why_out(standing, survey.settings, survey.today, stale=not survey.is_idle):
                survey.warnings.append(f"{entry.name} could go ({why}), but is in running text at {prose[0]}")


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
            size_of(draft.page(r.file), amend.lines_of(draft.page(r.file), r))
            for r in survey.entry(standing).in_tier("hot")
        )
        return Size(*map(sum, zip(*sizes, strict=True)))

    base = memory_size(placement.hot_pages(draft))
    for standing in survey.hot:
        base = base.minus(row(standing)) if standing.hot and not standing.fixed else base
    return Room(base, row, {kind: growth(kind, None) for kind in ("person", "term", "project")})


def _carry_out(draft: Draft, moved: dict[Standing, Entry]) -> dict[Standing, str]:
    """Make the moves on a cleared draft. Returns the one that cannot be made, if any, with the cause.

    Promotions come first, so that new rows can copy the markup of those that leave.
    """
    draft.clear()
    for standing, entry in sorted(moved.items(), key=lambda move: move[0].hot):
        try:
            if standing.hot:
                demote(draft, entry)
            else:
                placement.add_hot_row(draft, placement.hot_row(entry))
        except Misread as error:
            return {standing: str(error)}
    try:
        draft.verify()
    except Misread as error:
        if blamed := {s: str(error) for s, entry in moved.items() if placement.declares(entry.records, error.name)}:
            return blamed
        raise
    return {}


def _changed_answers(draft: Draft, survey: Survey, moved: dict[Standing, Entry]) -> Iterator[tuple[Standing, str]]:
    if not moved:
        return
    reread = draft.rereading()
    kept = [record for record in survey.records if record.file not in reread]
    after = Lexicon(join(kept + [record for records in reread.values() for record in records]))
    for standing, entry in moved.items():
        now = [other for record in entry.records for key, _, _ in record.keys[:3] for other in after.entries(key)]
        if not any(_continues(other, entry) and (other.tier == "hot") != standing.hot for other in now):
            yield standing, "its row would not read back as the same entry"
        for name in sorted({name for each in (entry, *now) for name in _names(each)}):
            was, will = _meant(name, survey.index), _meant(name, after)
            concerned = any(other.id == entry.id for other in was) or any(_continues(other, entry) for other in will)
            same = len(was) == len(will) and all(any(_continues(new, old) for new in will) for old in was)
            if was and concerned and not same:
                yield standing, f"moving it would change what “{name}” means"


def _names(entry: Entry) -> Iterator[str]:
    """What it answers to, apart from whole keys such as `Otto "Ace" Berg`, whose parts are names."""
    for record in entry.records:
        for _, strength, name in record.keys:
            if strength < OUTRIGHT and (name != record.written or name == record.name):
                yield name


def _meant(name: str, lexicon: Lexicon) -> list[Entry]:
    return [hit.entry for hit in choose(look_up(name, [lexicon]))[0]]


def _continues(new: Entry, old: Entry) -> bool:
    """Whether an entry after the moves is this one from before, with all its text."""
    rows = (record for record in old.records if record.form != "profile")
    texts = (placement.without_name(text, old.name) for row in rows for text in (row.meaning, *row.details.values()))
    is_whole = all(one_line(text).removesuffix("…") in new.text for text in texts)
    return new.kind == old.kind and placement.declares(new.records, old.name) and is_whole
