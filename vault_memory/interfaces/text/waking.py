"""The wake-up in words, for the SessionStart hook, the terminal and the MCP server alike."""

from vault_memory.briefing.wake import Waking
from vault_memory.interfaces.text.recalled import note_line, work_line
from vault_memory.interfaces.text.room import BUDGET, size
from vault_memory.language.words import one_line

_TITLES = {
    "me": "The user",
    "preferences": "Their preferences",
    "goals": "Their goals",
    "work": "Unfinished work",
    "notes": "Important and recent notes",
    "organisation": "Their organisation",
    "shorthand": "Their everyday shorthand",
}
_LONGEST_LINE = 400
_MOST_WARNINGS = 3
_LONGEST_NOTE = 160
_PERSONAL_SHARE = 0.6  # of the room goes to the user and their preferences, before the other parts take turns


def wake_text(waking: Waking, root: str, room: int = BUDGET) -> str:
    """Whole lines, within `room` UTF-16 units."""
    head = [one_line(f"vault-memory: from the user's notes in {root}")]
    head[0] += one_line(f"; attached: {', '.join(waking.attached)}", _LONGEST_LINE) if waking.attached else ""
    head += [one_line(f"warning: {warning}", _LONGEST_LINE) for warning in waking.warnings[:_MOST_WARNINGS]]
    head += [f"Due: {'; '.join(waking.due)}."] if waking.due else []
    texts = vars(waking) | {
        "work": ["{} ({})".format(*work_line(work)) for work in waking.work],
        "notes": ["{} ({})".format(*note_line(note, _LONGEST_NOTE)) for note in waking.notes],
    }
    parts = {name: [f"- {one_line(line, _LONGEST_LINE)}" for line in texts[name]] for name in _TITLES}
    personal = _filled(head, parts, dict.fromkeys(parts, 0), ("me", "preferences"), int(room * _PERSONAL_SHARE))
    text = _text(head, parts, _filled(head, parts, personal, tuple(parts), room))
    return text if size(text) <= room else ""


def _filled(
    head: list[str], parts: dict[str, list[str]], shown: dict[str, int], names: tuple[str, ...], room: int
) -> dict[str, int]:
    """How many lines of each part are shown, once these parts have taken turns to add one while it fits."""
    growing = list(names)
    while growing:
        name = growing.pop(0)
        more = shown | {name: shown[name] + 1}
        if more[name] <= len(parts[name]) and size(_text(head, parts, more)) <= room:
            shown = more
            growing.append(name)
    return shown


def _text(head: list[str], parts: dict[str, list[str]], shown: dict[str, int]) -> str:
    lines = list(head)
    for name, count in shown.items():
        if count:
            share = f" ({count} of {len(parts[name])})" if count < len(parts[name]) else ""
            lines += [f"{_TITLES[name]}{share}:", *parts[name][:count]]
    return "\n".join(lines)
