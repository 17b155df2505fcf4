"""A brief in words, for the terminal and the MCP server alike."""

from vault_memory.briefing.fitting import LONGEST_HEAD
from vault_memory.briefing.parts import Brief, FiledNote, Mentioned, Part, Task
from vault_memory.interfaces.text.answers import gist
from vault_memory.interfaces.text.recalled import fact_lines, place
from vault_memory.language.words import one_line
from vault_memory.model import Match
from vault_memory.recall.facts import Fact

_TITLES = {
    "facts": "Facts",
    "tasks": "Open tasks",
    "notes": "Notes",
    "mentions": "Latest mentions",
    "related": "Named with it",
}
_LONGEST_GIST, _LONGEST_PLACE = 300, 200


def brief_lines(brief: Brief) -> list[tuple[str, str]]:
    lines = _head(brief.entry)
    for name, title in _TITLES.items():
        parts = getattr(brief, name)
        if parts or name in brief.cut:
            lines.append((f"{title} ({len(parts)} shown, more left out):" if name in brief.cut else f"{title}:", ""))
            lines += [(f"- {text}", aside) for text, aside in map(_line, parts)]
    if len(lines) == len(_head(brief.entry)):
        lines.append(("The vault says no more of it.", ""))
    return lines


def _head(entry: Match) -> list[tuple[str, str]]:
    """Its name and meaning, and its other names if they fit."""
    source = entry.sources[0]
    where = one_line(f"{'' if entry.vault == 'local' else entry.vault} {source.file}:{source.line}", _LONGEST_PLACE)
    called = f"; also {one_line(', '.join(entry.aliases), 70)}" if entry.aliases else ""
    line = one_line(gist("", entry, _LONGEST_GIST) + called, LONGEST_HEAD - len(where) - 20)
    return [(line, f"{entry.kind} · {where}")]


def _line(part: Part) -> tuple[str, str]:
    if isinstance(part, Fact):
        return fact_lines([part], None)[0]
    if isinstance(part, Task):
        due = f"{'overdue' if part.overdue else 'due'} {part.due}: " if part.due else ""
        return f"[ ] {due}{part.text}", _with_repeats(part)
    if isinstance(part, FiledNote):
        return f"{part.date or ''} {part.kind}: {part.text}".lstrip(), f"{place(part)} · {part.id}"
    if isinstance(part, Mentioned):
        return f"{part.date or ''} {part.text}".lstrip(), _with_repeats(part)
    return one_line(part.name), place(part)


def _with_repeats(part: Task | Mentioned) -> str:
    return f"{place(part)} · {part.repeats + 1} times" if part.repeats else place(part)
