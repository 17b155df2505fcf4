"""Look-ups in words, for the terminal, the hook and the MCP server alike."""

from __future__ import annotations

from vault_memory.language.words import key_of, one_line
from vault_memory.model import LOCAL, Match, Outcome, Result

_MOST_WARNINGS = 3
_LONGEST_DETAIL = 200


def gist(query: str, match: Match, limit: int = 300) -> str:
    """The name, unless it is the query or opens the meaning, and then the meaning."""
    name = key_of(match.name)
    repeats = name == key_of(query) or key_of(match.meaning[: len(match.name)]) == name
    meaning = match.meaning or match.details.get("Facts", "") or (f"a {match.kind}" if name == key_of(query) else "")
    parts = [meaning] if repeats and meaning else [match.name, meaning]
    return one_line(" — ".join(part for part in parts if part), limit)


def place(match: Match) -> str:
    source = match.sources[0]
    return one_line(f"{source.file}:{source.line}")


def distinct(results: list[Result]) -> list[Result]:
    """One result for each thing said, however often it was said."""
    firsts: dict[tuple[str, str], Result] = {}
    for result in results:
        firsts.setdefault((key_of(result.query), result.status + " ".join(map(_origin, result.matches))), result)
    return list(firsts.values())


def answer_lines(result: Result, *, details: bool) -> list[tuple[str, str]]:
    """Lines, each with an aside that says where it comes from."""
    if result.status != "resolved":
        shown = [(f"    {gist('', match, 80)}", _origin(match)) for match in result.matches[:5]]
        return [(f"? {result.question}", ""), *(shown if details else ())]
    match = result.matches[0]
    lines = [(f"{one_line(result.query)} = {gist(result.query, match, 2000 if details else 300)}", _origin(match))]
    if details:
        lines += [
            (f"    {one_line(label)}: {one_line(value, _LONGEST_DETAIL)}", "")
            for label, value in match.details.items()
            if value not in match.meaning
        ]
        others = [
            source for source in match.sources if key_of(source.text) not in key_of(f"{match.name} {match.meaning}")
        ]
        lines += [
            (f"    also worded: {one_line(source.text, _LONGEST_DETAIL)}", one_line(f"{source.file}:{source.line}"))
            for source in others
        ]
        lines += [(f"    or else: {gist('', other, 80)}", _origin(other)) for other in result.also[:3]]
    return lines


def _origin(match: Match) -> str:
    return f"{_of(match.vault)}{match.tier} · {place(match)}"


def _of(vault: str) -> str:
    """A vault's name, to stand before a place in it. The nearest goes without saying."""
    return "" if vault == LOCAL else f"{vault} "


def outcome_line(outcome: Outcome) -> tuple[str, str]:
    if not outcome.files:
        return outcome.summary, ""
    listed = ", ".join(outcome.files[:8]) + (f" and {len(outcome.files) - 8} more" if len(outcome.files) > 8 else "")
    return (outcome.summary, _of(outcome.vault) + listed) if outcome.applied else ("Dry run: nothing was written.", "")


def warning_lines(warnings: list[str]) -> list[str]:
    lines = [one_line(f"warning: {warning}") for warning in warnings[:_MOST_WARNINGS]]
    more = len(warnings) - len(lines)
    return [*lines, f"warning: and {more} more; `vault-memory doctor` lists them"] if more else lines
