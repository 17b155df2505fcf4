"""Plans, status and the inbox in words, for the terminal and the MCP server alike. Each line comes with an aside."""

from collections.abc import Mapping

from vault_memory.entries.homes import Home
from vault_memory.errors import Step
from vault_memory.hotcache.status import Report
from vault_memory.hotcache.update import Plan
from vault_memory.inbox.discover import MOST_CANDIDATES
from vault_memory.language.words import one_line
from vault_memory.markdown.formats.candidates import INBOX, Candidate
from vault_memory.store.settings import CONFIG

_PLURALS = {"person": "people"}
_BARS = "▁▂▃▄▅▆▇█"


def percent(share: float | None) -> str:
    return "no mentions" if share is None else f"{share:.0%}"


def candidate_line(candidate: Candidate) -> tuple[str, str]:
    names = " / ".join([candidate.name, *candidate.aliases])
    meaning = f" — {candidate.meaning}" if candidate.meaning else ""
    seen = f"{candidate.count}×, " if candidate.count > 1 else ""
    evidence = f"{seen}{candidate.source}: {one_line(candidate.example, 80)}" if candidate.source else ""
    if candidate.example.startswith(candidate.name) and candidate.example.endswith(candidate.meaning or "\n"):
        evidence = candidate.source  # a row of a list, which says no more than the line does
    return one_line(f"{names} ({candidate.kind}){meaning}"), one_line(evidence)


def candidate_lines(candidates: list[Candidate]) -> list[tuple[str, str]]:
    return [(f"  {line}", aside) for line, aside in map(candidate_line, candidates)]


def proposal_lines(proposed: list[Candidate]) -> list[tuple[str, str]]:
    """What has just been put in the inbox, or the first of it, and how to go on."""
    lines = [("Waiting in the inbox for `vault-memory review`:", ""), *candidate_lines(proposed[:MOST_CANDIDATES])]
    if len(proposed) > MOST_CANDIDATES:
        lines.append((f"  and {len(proposed) - MOST_CANDIDATES:,} more", INBOX))
    if (defined := sum(bool(candidate.meaning) for candidate in proposed)) > 1:
        lines.append((f"`vault-memory review --accept-defined` takes the {defined:,} that have a meaning.", ""))
    return lines


def found_lines(found: list[Home]) -> list[tuple[str, str]]:
    """What a vault has of its own, as in “38 people in People/, 13 projects”, and how to correct that."""
    if not found:
        return []
    parts = []
    for home in found:
        kind = home.kind if home.count == 1 else _PLURALS.get(home.kind, f"{home.kind}s")
        parts.append(f"{home.count:,} {kind} in {home.place}" if home.place else f"{home.count:,} {kind}")
    return [
        (one_line(f"Found {', '.join(parts)}"), ""),
        (f"To correct that, set people, projects, terms or ignore in {CONFIG}.", "`vault-memory doctor` has hints"),
    ]


def plan_lines(plan: Plan, *, comprehensive: bool) -> list[tuple[str, str]]:
    lines = [(one_line(f"{move.action} {move.kind} {move.name}"), one_line(move.reason)) for move in plan.moves]
    if comprehensive and not plan.moves:
        lines.append(("The hot cache is right as it is.", ""))
    if plan.candidates:
        lines += [("New shorthand, for the inbox:", ""), *candidate_lines(plan.candidates)]
    else:
        lines.append(("No new shorthand in recent notes.", ""))
    before, after = percent(plan.coverage["before"]), percent(plan.coverage["after"])
    change = f"{before} → {after}" if plan.moves and plan.coverage["before"] is not None else before
    return [*lines, (f"Hot cache coverage of the last 30 days: {change}", "")]


def _bar(share: float | None) -> str:
    return "·" if share is None else _BARS[round(share * (len(_BARS) - 1))]


def _time_left(days: int) -> str:
    return f"{days} days left" if days > 0 else "stale"


def status_lines(report: Report, words: Mapping[Step, str]) -> list[tuple[str, str]]:
    """`words` say how the reader runs a pass and reviews the inbox."""
    trend = "".join(_bar(week.coverage) for week in report.trend)
    fading = [f"{one_line(entry.name)} ({_time_left(entry.days_left)})" for entry in report.going_stale]
    entries = ", ".join(f"{count} {tier}" for tier, count in report.entries.items())
    return [
        (f"Vault        {report.vault}", ""),
        (f"Entries      {entries}", "each in its earliest tier"),
        (f"Facts        {report.facts} current", ""),
        ("Budget       " + ", ".join(f"{use.used}/{use.limit} {what}" for what, use in report.budget.items()), ""),
        (f"Coverage     {percent(report.coverage)} in the last 30 days", f"by week: {trend}"),
        (f"Going stale  {', '.join(fading) or 'nobody'}", words[Step.RUN_A_PASS] if fading else ""),
        (f"Inbox        {report.inbox or 'nothing'} waiting", words[Step.REVIEW] if report.inbox else ""),
    ]
