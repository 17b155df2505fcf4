"""What an agent should know when a session starts, beyond the files that it has loaded by itself."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta

from vault_memory.briefing.goals import goal_notes, is_goal_note, is_under_goals, read_goals
from vault_memory.briefing.latest import volunteered, waking_notes
from vault_memory.briefing.work import Work, unfinished
from vault_memory.entries.entry import join
from vault_memory.inbox import review
from vault_memory.language.vocabulary import says
from vault_memory.language.words import key_of, one_line, without_name
from vault_memory.markdown.formats.fact_lines import take_facts
from vault_memory.markdown.formats.note_lines import PREFERENCE, Note
from vault_memory.markdown.read.glossary import section_kind
from vault_memory.markdown.syntax.blocks import Section, parse
from vault_memory.markdown.syntax.inline import cells, plain
from vault_memory.markdown.syntax.pairs import split_pair
from vault_memory.resolve import look_up
from vault_memory.store import contents, files, layers, personal, usage
from vault_memory.store.caches.index import Index
from vault_memory.store.location import is_within

PASS_EVERY = timedelta(days=14)
_MOST_FILES = 40  # of context; more could not be named within the budget
_MOST_NAMES = 8  # of the things that one context file defines


@dataclass
class Waking:
    """Each list has its most important line first."""

    attached: list[str] = field(default_factory=list)  # the vaults, each with its folder
    warnings: list[str] = field(default_factory=list)
    due: list[str] = field(default_factory=list)
    me: list[str] = field(default_factory=list)
    preferences: list[str] = field(default_factory=list)
    goals: list[str] = field(default_factory=list)
    work: list[Work] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    organisation: list[str] = field(default_factory=list)
    shorthand: list[str] = field(default_factory=list)


def wake(
    indexes: list[Index], cwd: str | None, today: date, *, certain: list[str] | None = None, is_decoded: bool = True
) -> Waking:
    """`cwd` is where an agent that loads CLAUDE.md works. Without one, it has nothing loaded.

    `certain` names the files of the nearest vault that it has loaded, where its client tells. Unless each prompt
    `is_decoded` for it, it is told the hot cache that it lacks. An attached vault's Me, preferences, goals and work
    are somebody else's, and are left out.
    """
    nearest = indexes[0]
    waking = Waking() if nearest.is_attached else Waking(due=_due(nearest, today), work=unfinished(nearest.root))
    waking.attached = [f"{index.vault} ({index.root})" for index in indexes[1:] if index.is_attached]
    waking.warnings = [*layers.moved().values(), *personal.unseen_warning(nearest.root)]
    worked_in = [index for index in indexes if cwd and is_within(cwd, index.root)]
    loaded = {index.root: index.loaded if index in worked_in else [] for index in indexes}
    if certain is not None:
        loaded[nearest.root] = certain
    said = _said_in(loaded)
    notes = volunteered(indexes, cwd or ".")
    waking.preferences = [text for text in _own_preferences(notes, nearest) if _is_new(text, said)]
    waking.notes = [note for note in waking_notes(notes, nearest, cwd) if _is_new(note.text, said)]
    for at, index in enumerate(indexes):
        general = [file for file in _general_files(index) if file not in loaded[index.root]]
        for file in general:
            _add_file(waking, index, file, said, place=file if at == 0 else os.path.join(index.root, file))
        for file in () if index.is_attached else dict.fromkeys([*general, *goal_notes(index.note_files, today)]):
            waking.goals += [goal for goal in read_goals(index.root, file, today) if _is_new(goal, said)]
        if index not in worked_in or not (is_decoded or set(index.hot_files) <= set(loaded[index.root])):
            waking.shorthand += [row + (f" ({index.vault})" if at else "") for row in _hot_cache(index, indexes[:at])]
    return waking


def _own_preferences(notes: list[Note], nearest: Index) -> list[str]:
    """Those for this repository. A worktree's copy of the vault lacks the main checkout's CLAUDE.local.md."""
    main = None if nearest.is_attached else personal.main_checkouts(nearest.root)
    in_main = _about_the_user(_sections(main, personal.OWN_INSTRUCTIONS)) if main else ()
    filed = [note.text for note in notes if note.kind == PREFERENCE]
    return filed + [text for kind, text in in_main if kind == "preferences"]


def _said_in(loaded: dict[str, list[str]]) -> set[str]:
    """The keys of all that the agent has read in these files, by vault."""
    sections = [section for vault, names in loaded.items() for file in names for section in _sections(vault, file)]
    said = {key_of(plain(block.text)) for section in sections for block in section.blocks}
    return said | {key_of(text) for _, text in _about_the_user(sections)}


def _is_new(text: str, said: set[str]) -> bool:
    """From now on it counts as said."""
    if key_of(text) in said:
        return False
    said.add(key_of(text))
    return True


def _add_file(waking: Waking, index: Index, file: str, said: set[str], *, place: str) -> None:
    sections = [section for section in _sections(index.root, file) if not is_under_goals(section)]
    for kind, text in () if index.is_attached else _about_the_user(sections):
        if _is_new(text, said):
            (waking.me if kind == "me" else waking.preferences).append(text)
    is_context = file.lower().startswith("memory/context/") and not is_goal_note(file)
    if is_context and (about := _quick_reference(index, file, sections)):
        waking.organisation.append(f"{about} ({place})")


def _general_files(index: Index) -> list[str]:
    """The hot cache, and the memory files that are not about one person or project."""
    return list(dict.fromkeys([*index.loaded, *files.general_files(index.root)[:_MOST_FILES]]))


def _sections(root: str, file: str) -> list[Section]:
    document = parse(contents.text_or_nothing(root, file), bold_headings=True)
    take_facts(document)
    return document.sections


def _about_the_user(sections: list[Section]) -> Iterator[tuple[str, str]]:
    for section in sections:
        kind = section_kind(section)
        for block in section.blocks if kind in ("me", "preferences") else ():
            if block.kind == "table":
                yield from ((kind, ": ".join(filter(None, map(plain, cells(row))))) for row in block.lines[2:])
            elif block.kind != "code" and not block.text.startswith("→"):
                yield kind, plain(block.text)


def _quick_reference(index: Index, file: str, sections: list[Section]) -> str:
    """A context file's title, how it opens, and the names that it defines."""
    general = [section for section in sections if section_kind(section) not in ("me", "preferences")]
    title = next((section.title for section in sections if section.level == 1), os.path.basename(file)[:-3])
    blocks = (block for section in general for block in section.blocks if block.kind in ("paragraph", "item"))
    texts = (plain(block.text) for block in blocks if not says(plain(split_pair(block.text)[0]), "alias"))
    names = [record.name for record in index.records_in(file) if record.form != "profile" and not record.hinted]
    parts = [one_line(next(texts, ""), 120), one_line(", ".join(names[:_MOST_NAMES]), 120)]
    return f"{one_line(title, 60)}: {' — '.join(filter(None, parts))}" if any(parts) else ""


def _hot_cache(index: Index, nearer: list[Index]) -> Iterator[str]:
    """Its rows, less any name to which a nearer vault gives a meaning of its own."""
    records = [record for file in index.hot_files for record in index.records_in(file) if not record.owner]
    for entry in sorted(join(records), key=lambda entry: entry.id):
        if names := [name for name in (entry.name, *entry.aliases) if not look_up(name, nearer)]:
            meaning = entry.meaning if entry.name not in names else without_name(entry.meaning, entry.name)
            yield " = ".join(filter(None, (" / ".join(names[:3]), one_line(meaning, 100))))


def _due(index: Index, today: date) -> list[str]:
    root = index.root
    uses = usage.spooled(root).union(*usage.by_device(root).values())
    last = max((day for day, _, _, how, _ in uses if how == usage.PASS), default="")
    days = [*(use[0] for use in uses), *usage.parts(root).values()]
    due = []
    if (last or _first_day(index, days) or str(today)) <= str(today - PASS_EVERY):
        since = f"the last was on {last}" if last else "there has been none yet"
        due.append(f"a comprehensive `update` of the hot cache, as {since}")
    if waiting := len(review.waiting(root)):
        due.append(f"a `review` of the inbox, which holds {waiting}")
    return due


def _first_day(index: Index, days: list[str]) -> str:
    """When the vault was first in use, by these days and those in its notes' names."""
    named = re.findall(r"20\d\d-[01]\d-[0-3]\d", " ".join(index.note_files))
    return min([*days, *named], default="")
