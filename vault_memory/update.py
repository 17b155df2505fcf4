"""The update: fold usage in, propose new shorthand and, when comprehensive, move entries between the tiers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache

from vault_memory import promote, review, tiers
from vault_memory.discover import discover, presentable
from vault_memory.draft import Draft
from vault_memory.entries import Entry, join
from vault_memory.errors import VaultError
from vault_memory.lexicon import Lexicon
from vault_memory.markdown import amend
from vault_memory.markdown.budget import Size, memory_size, size_of
from vault_memory.markdown.inbox import Candidate
from vault_memory.markdown.page import Misread, Page
from vault_memory.markdown.rows import Row, add_row
from vault_memory.promote import Move, Room, Standing
from vault_memory.resolve import choose, look_up
from vault_memory.store import usage
from vault_memory.store.settings import CONFIG, FORMAT
from vault_memory.survey import RECENT_DAYS, Survey


@dataclass
class Plan:
    moves: list[Move] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    coverage: dict[str, float | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def update(draft: Draft, plan: Plan, today: date, *, comprehensive: bool, skip: Sequence[str] = ()) -> str:
    """Draft an update, and describe it in `plan`."""
    survey = Survey(draft.index, today)
    moves = _safe_moves(draft, survey) if comprehensive else {}
    candidates = _new_shorthand(draft, survey)
    for name in skip:
        skipped = [standing for standing in survey.declaring(name) if standing in moves]
        others = [candidate for candidate in candidates if candidate.name.casefold() != name.casefold()]
        if not skipped and len(others) == len(candidates):
            raise VaultError(f"{name} is not in the plan, so it cannot be skipped. Use a name as the plan gives it.")
        moves, candidates = {standing: move for standing, move in moves.items() if standing not in skipped}, others
    if skip:
        _carry_out(draft, survey, moves)
    after = survey.hot ^ moves.keys()
    plan.moves, plan.candidates = list(moves.values()), review.propose(draft, candidates)
    plan.coverage = {"before": survey.coverage(survey.hot), "after": survey.coverage(after)}
    plan.warnings = [*survey.warnings, *survey.old_devices()]
    _fold_usage(draft, survey, after if comprehensive else None)
    promoted = sum(move.action == "promote" for move in plan.moves)
    done = f"{promoted} promoted, {len(moves) - promoted} demoted, " if comprehensive else ""
    return f"Updated: {done}{len(plan.candidates)} new in the inbox"


def _new_shorthand(draft: Draft, survey: Survey) -> list[Candidate]:
    """What recent notes define, or use more than once."""
    texts = survey.diary.texts(str(survey.today - timedelta(RECENT_DAYS)), str(survey.today))
    found = [candidate for candidate in discover(texts, [survey.lexicon]) if candidate.count > 1 or candidate.meaning]
    fresh = review.only_new(draft, found)
    return presentable(fresh) if fresh else []


def _fold_usage(draft: Draft, survey: Survey, hot: set[Standing] | None) -> None:
    """The spool is kept, so that undoing an update loses no sighting."""
    name, today = usage.device(draft.root), str(survey.today)
    before = survey.devices.get(name, set())
    uses = before | survey.spooled
    if hot is not None:
        uses |= {(today, s.kind, s.name, usage.MET, "") for s in hot if not s.sightings and s.met is None}
        uses.add((today, "", "", usage.PASS, ""))
    if uses != before:
        draft.put(f"{usage.USAGE}/{name}.tsv", usage.HEADER + usage.as_text(uses))
        draft.page(CONFIG, f"format = {FORMAT}\n")


def _safe_moves(draft: Draft, survey: Survey) -> dict[Standing, Move]:
    """The rules' moves, carried out on the draft. An entry whose move would change any answer stays where it is."""
    entries = {standing: entry for entry, standing in survey.standings.items()}
    for standing in survey.hot:
        if prose := next((record for record in entries[standing].in_tier("hot") if record.form == "prose"), None):
            if (
                not standing.fixed
                and (left := promote.days_left(standing, survey.settings, survey.today)) is not None
                and left <= 0
            ):
                survey.warnings.append(
                    f"{standing.name} is stale, but stands in running text at {prose.file}:{prose.line}; remove "
                    "it by hand"
                )
            standing.fixed = True
    counted = [
        s for s, entry in entries.items() if not (s.hot and all(record.owner for record in entry.in_tier("hot")))
    ]
    while True:
        draft.clear()
        moves = promote.moves(counted, survey.settings, survey.today, survey.last_active, _room(draft, entries))
        unsafe = _carry_out(draft, survey, moves) or _changing_answers(draft, survey, {s: entries[s] for s in moves})
        if not unsafe:
            return moves
        for standing, why in unsafe.items():
            standing.fixed = True
            survey.warnings.append(f"{standing.name} stays where it is: {why}")


def _room(draft: Draft, entries: dict[Standing, Entry]) -> Room:
    @cache
    def growth(kind: str, standing: Standing | None) -> Size:
        """What a row adds beside a sample row, or what the sample's section adds."""
        page = Page(tiers.hot_page(draft, kind).text, bold_headings=True)
        sizes = [memory_size([page])]
        for row in (Row(kind, "x", "x"), tiers.hot_row(entries[standing]) if standing else Row(kind, "x", "x")):
            add_row(page, row, hot=True)
            sizes.append(memory_size([page]))
        last = sizes[2].minus(sizes[1])
        return last if standing else sizes[1].minus(sizes[0]).minus(last)

    @cache
    def row(standing: Standing) -> Size:
        if not standing.hot:
            return growth(standing.kind, standing)
        sizes = (
            size_of(draft.page(r.file), amend.lines_of(draft.page(r.file), r)) for r in entries[standing].in_tier("hot")
        )
        return Size(*map(sum, zip(*sizes, strict=True)))

    base = memory_size(tiers.hot_pages(draft))
    for standing in entries:
        base = base.minus(row(standing)) if standing.hot and not standing.fixed else base
    return Room(base, row, {kind: growth(kind, None) for kind in ("person", "term", "project")})


def _carry_out(draft: Draft, survey: Survey, moves: dict[Standing, Move]) -> dict[Standing, str]:
    """Make the moves on a cleared draft: promotions first, so that new rows can copy the leaving ones' markup."""
    draft.clear()
    moving = [(entry, standing) for entry, standing in survey.standings.items() if standing in moves]
    order = {standing: at for at, standing in enumerate(moves)}
    for entry, standing in sorted(moving, key=lambda pair: (pair[1].hot, order[pair[1]])):
        try:
            if standing.hot:
                tiers.demote(draft, entry)
            else:
                tiers.add_hot_row(draft, tiers.hot_row(entry))
        except Misread as error:
            return {standing: str(error)}
    return {}


def _changing_answers(draft: Draft, survey: Survey, moved: dict[Standing, Entry]) -> dict[Standing, str]:
    if not moved:
        return {}
    reread = draft.rereading()
    after = Lexicon(
        join(
            [*(r for r in survey.records if r.file not in reread), *(r for records in reread.values() for r in records)]
        )
    )
    unsafe = {}
    for standing, entry in moved.items():
        now = [other for record in entry.records for key, _, _ in record.keys[:1] for other in after.entries(key)]
        for name in {spelling for each in (entry, *now) for record in each.records for _, _, spelling in record.keys}:
            was, will = (
                [hit.entry for hit in choose(look_up(name, [lexicon]))[0]] for lexicon in (survey.lexicon, after)
            )
            concerned = entry in was or any(_continues(other, entry) for other in will)
            if (
                was
                and concerned
                and (len(was) != len(will) or not all(any(_continues(new, old) for new in will) for old in was))
            ):
                unsafe[standing] = f"moving it would change what “{name}” means"
        if not any(_continues(other, entry) and (other.tier == "hot") != standing.hot for other in now):
            unsafe.setdefault(standing, "its row would not read back as the same entry")
    return unsafe


def _continues(new: Entry, old: Entry) -> bool:
    """Whether an entry after the moves is this one from before, with all its text."""
    told = " ".join(" ".join([r.written, r.full_name, *r.aliases, r.meaning, *r.details.values()]) for r in new.records)
    texts = (
        tiers.without_name(text, old.name)
        for r in old.records
        if r.form != "profile"
        for text in (r.meaning, *r.details.values())
    )
    return (
        new.kind == old.kind
        and tiers.declares(new.records, old.name)
        and all(" ".join(text.split()).removesuffix("…") in " ".join(told.split()) for text in texts)
    )
