"""Folding the spool into this device's usage file, and handing it back to the spool when that is undone."""

import itertools
from collections.abc import Iterable

from vault_memory.draft import Draft
from vault_memory.store import changes, usage
from vault_memory.store.settings import CONFIG, FORMAT

PART = 2_000  # lines; a file with twice as many gives up its oldest. Even with long names, far below the size limit


def fold(draft: Draft, before: set["usage.Use"], uses: set["usage.Use"]) -> None:
    """Add uses to this device's file, which has `before`. Its latest pass stays in it, where a wake-up looks."""
    name = usage.device(draft.root)
    if not (new := usage.not_in_parts(draft.root, uses - before, name)):
        return
    last_pass = sorted(use for use in before | new if use[3] == usage.PASS)[-1:]
    lines = sorted((before | new).difference(last_pass))
    moved = max(len(lines) // PART - 1, 0) * PART
    for at in range(0, moved, PART):
        files = (f"{usage.USAGE}/{name}.{lines[at + PART - 1][0]}.{number}.tsv" for number in itertools.count(1))
        _put(draft, next(file for file in files if not draft.exists(file)), lines[at : at + PART])
    _put(draft, f"{usage.USAGE}/{name}.tsv", [*lines[moved:], *last_pass])
    draft.page(CONFIG, f"format = {FORMAT}\n")


def _put(draft: Draft, file: str, uses: Iterable["usage.Use"]) -> None:
    draft.put(file, usage.HEADER + usage.as_text(uses))
    draft.page(file).personal = "the record of what you use"


def hand_back(root: str) -> None:
    """Spool again what the latest change folded, so that undoing it loses no sighting."""
    change = changes.latest(root)
    if not (files := [file for file in change.files if file.file.startswith(f"{usage.USAGE}/")] if change else []):
        return
    folded = _uses(file.after for file in files) - _uses(file.before for file in files) - usage.spooled(root)
    usage.append(root, (use for use in folded if use[3] not in (usage.MET, usage.PASS)))


def _uses(contents: Iterable[bytes | None]) -> set["usage.Use"]:
    return usage.parse("\n".join((data or b"").decode("utf-8-sig", "replace") for data in contents))
