"""A brief in words, for the terminal and the MCP server alike."""

from vault_memory.briefing.fitting import LONGEST_HEAD
from vault_memory.briefing.parts import Brief, FiledNote, Mentioned, Part, Task
from vault_memory.interfaces.text.recalled import fact_lines, place
from vault_memory.language.words import key_of, one_line
from vault_memory.model import Match
from vault_memory.recall.facts import Fact

_TITLES = {
    "facts": "Facts",
    "tasks": "Open tasks",
    "notes": "Notes",
    "mentions": "Mentions, the latest first",
    "related": "Related",
}
_LONGEST_PLACE = 200


def brief_lines(brief: Brief) -> list[tuple[str, str]]:
    lines = [_head(brief.entry)]
    for name, title in _TITLES.items():
        parts = getattr(brief, name)
        if parts or name in brief.cut:
            lines.append((f"{title} ({len(parts)} shown, more left out):" if name in brief.cut else f"{title}:", ""))
            lines += [(f"- {text}", aside) for text, aside in map(_line, parts)]
    return lines if len(lines) > 1 else [*lines, ("Nothing else was found.", "")]


def _head(entry: Match) -> tuple[str, str]:
    """Its name and meaning, and its other names if they fit."""
    source = entry.sources[0]
    where = one_line(f"{'' if entry.vault == 'local' else entry.vault} {source.file}:{source.line}", _LONGEST_PLACE)
    opens_with_name = f"{key_of(entry.meaning)} ".startswith(f"{key_of(entry.name)} ")
    about = entry.meaning if opens_with_name else " — ".join(filter(None, [entry.name, entry.meaning]))
    called = f"; also {', '.join(entry.aliases)}" if entry.aliases else ""
    return one_line(about + called, LONGEST_HEAD - len(where) - 20), f"{entry.kind} · {where}"


def _line(part: Part) -> tuple[str, str]:
    if isinstance(part, Fact):
        return fact_lines([part], None)[0]
    if isinstance(part, Task):
        due = f" (due {part.due})" if part.due and part.due not in part.text else ""
        return f"{'Overdue: ' if part.overdue else ''}{part.text}{due}", _with_repeats(part)
    if isinstance(part, FiledNote):
        return f"{part.date or ''} {part.kind}: {part.text}".lstrip(), f"{place(part)} · {part.id}"
    if isinstance(part, Mentioned):
        return f"{part.date or ''} {part.text}".lstrip(), _with_repeats(part)
    return one_line(part.name), place(part)


def _with_repeats(part: Task | Mentioned) -> str:
    return f"{place(part)} · {part.repeats + 1} times" if part.repeats else place(part)
