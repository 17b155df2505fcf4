"""Hits, facts, notes and work records in words, for the terminal and the MCP server alike. Each line has an aside."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vault_memory.language.words import one_line

if TYPE_CHECKING:
    from datetime import date

    from vault_memory.briefing.parts import Part
    from vault_memory.briefing.work import Work
    from vault_memory.markdown.formats.note_lines import Note
    from vault_memory.recall.excerpts import Excerpt
    from vault_memory.recall.facts import Fact
    from vault_memory.recall.search import Hit
    from vault_memory.recall.topics import Topic


def _vault(found: Hit | Note | Part) -> str:
    return "" if found.vault == "local" else f"{found.vault} "


def place(found: Hit | Part) -> str:
    return one_line(f"{_vault(found)}{found.file}:{found.line}")


def _aside(*parts: str | None) -> str:
    return one_line(" · ".join(filter(None, parts)))


def hit_lines(hits: list[Hit]) -> list[tuple[str, str]]:
    lines = [
        (
            (f"[superseded by {hit.superseded_by}] " if hit.superseded_by else "")
            + one_line(hit.text.replace("**", "")),
            _aside(hit.date, place(hit), hit.id, f"and {hit.repeats:,} more like it" if hit.repeats else None),
        )
        for hit in hits
    ]
    return lines or [("Nothing found.", "")]


def excerpt_lines(excerpt: Excerpt) -> list[tuple[str, str]]:
    """Each line with its number and indent."""
    extent = f"lines {excerpt.first} to {excerpt.last} of {excerpt.length}"
    lines = [(f"From the user's note {one_line(excerpt.file)}, {extent}:", "")]
    for number, text in excerpt.lines:
        indent = " " * (len(text) - len(text.lstrip()))
        lines.append((f"{number}: {indent}{one_line(text)}", ""))
    return lines


def fact_lines(facts: list[Fact], as_of: date | None) -> list[tuple[str, str]]:
    from vault_memory.markdown.formats.fact_lines import span

    lines = [(one_line(f"{f.subject} {f.relation} {f.object}{span(f.since, f.until)}"), place(f)) for f in facts]
    return lines or [(f"No fact holds on {as_of}. The history may have some." if as_of else "No facts found.", "")]


def note_line(note: Note, limit: int = 200) -> tuple[str, str]:
    return one_line(note.text, limit), _aside(note.day, f"{_vault(note)}{note.topic}/{note.kind}", note.id)


def work_line(work: Work) -> tuple[str, str]:
    state = [work.phase, f"{work.done}/{work.total} criteria" if work.total else "", work.next and f"next: {work.next}"]
    return f"{one_line(work.task, 120)}: {one_line(', '.join(filter(None, state)), 160)}", one_line(work.file)


def topic_lines(topics: list[Topic]) -> list[tuple[str, str]]:
    lines = [
        (
            one_line(f"{topic.name}: {', '.join(f'{count} {kind}' for kind, count in topic.kinds.items())}"),
            one_line(f"connects to {', '.join(topic.connections)}", 200) if topic.connections else "",
        )
        for topic in topics
    ]
    return lines or [("No notes yet.", "")]
