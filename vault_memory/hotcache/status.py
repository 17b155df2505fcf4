"""How the hot cache is doing."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from vault_memory.draft import Draft
from vault_memory.edit.budget import Use, budget
from vault_memory.hotcache.sightings import Survey
from vault_memory.inbox import review
from vault_memory.markdown.formats.fact_lines import holds
from vault_memory.model import TIERS
from vault_memory.promote import days_left

TREND_WEEKS = 8
SOON = 14  # days


@dataclass
class Week:
    until: str
    coverage: float | None  # of that week's mentions, by the hot cache as it is now


@dataclass
class Fading:
    kind: str
    name: str
    days_left: int


@dataclass
class Report:
    vault: str
    entries: dict[str, int]
    budget: dict[str, Use]
    coverage: float | None
    trend: list[Week]
    going_stale: list[Fading]
    facts: int  # that hold today
    inbox: int
    warnings: list[str]


def status(draft: Draft, today: date) -> Report:
    survey = Survey(draft.index, today, sums_up=True)
    by_tier = Counter(entry.tier for entry in survey.entries)
    ends = [today - timedelta(weeks=weeks) for weeks in reversed(range(TREND_WEEKS))]
    left = (
        (standing, days_left(standing, survey.settings, today))
        for standing in survey.hot
        if not (standing.fixed or survey.is_idle)
    )
    fading = [
        Fading(standing.kind, standing.name, days) for standing, days in left if days is not None and days <= SOON
    ]
    return Report(
        vault=draft.root,
        entries={tier: by_tier[tier] for tier in TIERS},
        budget=budget(draft, survey.entries, survey.settings),
        coverage=survey.coverage(survey.hot),
        trend=[Week(str(end), survey.coverage(survey.hot, end, 7)) for end in ends],
        going_stale=sorted(fading, key=lambda entry: (entry.days_left, entry.name)),
        facts=sum(holds(since, until, str(today)) for record in survey.records for _, since, until in record.facts),
        inbox=len(review.waiting(draft.root)),
        warnings=[*survey.warnings, *survey.old_devices()],
    )
