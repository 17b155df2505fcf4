"""The update: fold usage in, propose new shorthand and, when comprehensive, move entries between the tiers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from vault_memory.draft import Draft
from vault_memory.errors import VaultError
from vault_memory.hotcache.apply_moves import safe_moves
from vault_memory.hotcache.folding import fold
from vault_memory.hotcache.sightings import RECENT_DAYS, Survey
from vault_memory.inbox import review
from vault_memory.inbox.cues import meaning_in
from vault_memory.inbox.discover import MOST_CANDIDATES, discover, presentable
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.promote import Move, Standing
from vault_memory.store import usage

_FEW = 10  # candidates, which take a minute to review
_MOST_OLDER_LINES = 500  # that are searched for the meaning of one


@dataclass
class Plan:
    moves: list[Move] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    coverage: dict[str, float | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def update(draft: Draft, plan: Plan, today: date, *, comprehensive: bool, skip: Sequence[str] = ()) -> str:
    """Draft an update, and describe it in `plan`."""
    survey = Survey(draft.index, today, sums_up=True)
    moves = safe_moves(draft, survey) if comprehensive else {}
    candidates = _new_shorthand(draft, survey)
    for name in skip:
        moves, candidates = _without(name, survey, moves, candidates)
    if skip and comprehensive:  # a promotion may have needed the room that a skipped demotion made
        for standing in survey.everyone:
            standing.fixed |= standing not in moves
        moves = safe_moves(draft, survey)
    after = survey.hot ^ moves.keys()
    plan.moves, plan.candidates = list(moves.values()), review.propose(draft, candidates)
    plan.coverage = {"before": survey.coverage(survey.hot), "after": survey.coverage(after)}
    plan.warnings = [*survey.warnings, *survey.old_devices()]
    _fold_usage(draft, survey, after if comprehensive else None)
    promoted = sum(move.action == "promote" for move in plan.moves)
    done = f"{promoted} promoted, {len(moves) - promoted} demoted, " if comprehensive else ""
    return f"Updated: {done}{len(plan.candidates)} new in the inbox"


def _without(
    name: str, survey: Survey, moves: dict[Standing, Move], candidates: list[Candidate]
) -> tuple[dict[Standing, Move], list[Candidate]]:
    """The moves and candidates that are not about a name, which has to be among them."""
    skipped = set(survey.declaring(name))
    other_moves = {standing: move for standing, move in moves.items() if standing not in skipped}
    others = [candidate for candidate in candidates if candidate.name.casefold() != name.casefold()]
    if len(other_moves) == len(moves) and len(others) == len(candidates):
        raise VaultError(f"{name} is not in the plan, so it cannot be skipped. Use a name as the plan gives it.")
    return other_moves, others


def _new_shorthand(draft: Draft, survey: Survey) -> list[Candidate]:
    """What recent notes use. Where that is a lot, only what they define or use more than once."""
    since = survey.today - timedelta(RECENT_DAYS)
    found = discover(survey.diary.texts(str(since), str(survey.today), bool), [draft.index])
    if len(found) > _FEW:
        found = [candidate for candidate in found if candidate.count > 1 or candidate.meaning]
    fresh = review.only_new(draft, found)[:MOST_CANDIDATES]
    for candidate in fresh:
        if candidate.kind == "term" and not candidate.meaning:  # an older note may define it
            older = survey.diary.lines_with(candidate.name)[:_MOST_OLDER_LINES]
            candidate.meaning = meaning_in(older, candidate.name)
    return presentable(fresh) if fresh else []


def _fold_usage(draft: Draft, survey: Survey, hot: set[Standing] | None) -> None:
    today, uses = str(survey.today), set(survey.spooled)
    if hot is not None:
        uses |= {(today, s.kind, s.name, usage.MET, "") for s in hot if not s.sightings and s.met is None}
        uses.add((today, "", "", usage.PASS, ""))
    fold(draft, survey.devices.get(usage.device(draft.root), set()), uses)
