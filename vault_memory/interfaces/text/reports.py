"""Plans, status and the inbox in words, for the terminal and the MCP server alike. Each line comes with an aside."""

from vault_memory.hotcache.status import Report
from vault_memory.hotcache.update import Plan
from vault_memory.language.words import one_line
from vault_memory.markdown.formats.candidates import Candidate

_BARS = "▁▂▃▄▅▆▇█"


def percent(share: float | None) -> str:
    return "no mentions" if share is None else f"{share:.0%}"


def candidate_line(candidate: Candidate) -> tuple[str, str]:
    meaning = f" — {candidate.meaning}" if candidate.meaning else ""
    seen = f"{candidate.count}×, " if candidate.count > 1 else ""
    evidence = f"{seen}{candidate.source}: {one_line(candidate.example, 80)}" if candidate.source else ""
    return one_line(f"{candidate.name} ({candidate.kind}){meaning}"), one_line(evidence)


def candidate_lines(candidates: list[Candidate]) -> list[tuple[str, str]]:
    return [(f"  {line}", aside) for line, aside in map(candidate_line, candidates)]


def plan_lines(plan: Plan, *, comprehensive: bool) -> list[tuple[str, str]]:
    lines = [(one_line(f"{move.action} {move.kind} {move.name}"), one_line(move.reason)) for move in plan.moves]
    if comprehensive and not plan.moves:
        lines.append(("The hot cache is right as it is.", ""))
    lines += (
        [("New shorthand, for the inbox:", ""), *candidate_lines(plan.candidates)]
        if plan.candidates
        else [("No new shorthand in recent notes.", "")]
    )
    before, after = percent(plan.coverage["before"]), percent(plan.coverage["after"])
    change = f"{before} → {after}" if plan.moves and plan.coverage["before"] is not None else before
    return [*lines, (f"Hot cache coverage of the last 30 days: {change}", "")]


def status_lines(report: Report) -> list[tuple[str, str]]:
    trend = "".join("·" if week.coverage is None else _BARS[round(week.coverage * 7)] for week in report.trend)
    fading = [
        f"{one_line(f.name)} ({f'{f.days_left} days left' if f.days_left > 0 else 'stale'})" for f in report.going_stale
    ]
    return [
        (f"Vault        {report.vault}", ""),
        (
            "Entries      " + ", ".join(f"{count} {tier}" for tier, count in report.entries.items()),
            "each in its earliest tier",
        ),
        (f"Facts        {report.facts} current", ""),
        ("Budget       " + ", ".join(f"{use.used}/{use.limit} {what}" for what, use in report.budget.items()), ""),
        (f"Coverage     {percent(report.coverage)} in the last 30 days", f"by week: {trend}"),
        (f"Going stale  {', '.join(fading) or 'nobody'}", "vault-memory update --comprehensive" if fading else ""),
        (f"Inbox        {report.inbox or 'nothing'} waiting", "vault-memory review" if report.inbox else ""),
    ]
