"""Renaming an entry, merging it into another, and the names that a box can suggest."""

from flask import Blueprint, jsonify, request
from flask.typing import ResponseReturnValue

from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, VaultError
from vault_memory.interfaces.text.steps import for_page
from vault_memory.interfaces.web.answering import attempt, form_view, see, writer
from vault_memory.interfaces.web.changing import back_to, change
from vault_memory.interfaces.web.snapshot import KINDS, Snapshot
from vault_memory.interfaces.web.visit import KIND, asked_entry, entry_url, memory, snapshot
from vault_memory.language.words import fold, key_of
from vault_memory.model import Outcome
from vault_memory.operations.editable import digest
from vault_memory.operations.pointed import OnEntry

MOST_OFFERED = 12
routes = Blueprint("naming", __name__)


@routes.route(f"/{KIND}/rename", methods=["GET", "POST"])
def rename(kind: str) -> ResponseReturnValue:
    if request.form and (url := change(kind, lambda on: on.rename(request.form["new"]))):
        return see(url)
    return form_view("rename.html", values=request.form or {"new": request.args["name"]}, back=back_to(kind))


@routes.route(f"/{KIND}/merge", methods=["GET", "POST"])
def merge(kind: str) -> ResponseReturnValue:
    """The other entry is found and chosen, and the change is shown before it is made."""
    entry, other = asked_entry(kind), snapshot().pointed_at(request.args.get("into", ""))
    if request.form and attempt(lambda: _merge(entry, other), undone_url=back_to(kind)) and other:
        kept = snapshot().with_profile(other.profile.file) if other.profile else snapshot().find(other.kind, other.name)
        return see(entry_url(kept) if kept else back_to(kind))
    shown = {"entry": entry, "other": other, "back": back_to(kind), "offered": _offered(entry) if entry else []}
    try:
        trial = _trial(entry, other) if other else None
    except VaultError as error:
        return form_view("merge.html", fault=for_page(error), **shown)
    return form_view("merge.html", trial=trial, seen=digest([trial.diff]) if trial else "", **shown)


def _trial(entry: Entry | None, other: Entry | None) -> Outcome:
    if not entry or not other:
        raise Conflict("One of the two has changed or gone since it was shown, so nothing was written.")
    return OnEntry(writer(dry_run=True), entry).merge_into(other)


def _merge(entry: Entry | None, other: Entry | None) -> Outcome:
    diff = _trial(entry, other).diff
    if digest([diff]) != request.form["seen"] or not entry or not other:
        raise Conflict("The files changed since this was shown, so nothing was written. This is what it would do now.")
    return OnEntry(writer(as_shown=diff), entry).merge_into(other)


def _offered(entry: Entry) -> list[Entry]:
    """Those that match what was typed, or else those that share a word of its name. A term may join any kind."""
    kinds = list(KINDS) if entry.kind == "term" else [entry.kind]
    if typed := request.args.get("find", "").strip():
        found = _matching(typed, kinds, [snapshot()])
    else:
        words = set(key_of(entry.name).split())
        everyone = (other for kind in kinds for other in snapshot().entries[kind])
        found = [other for other in everyone if not words.isdisjoint(key_of(other.name).split())]
    return [other for other in found if other is not entry][:MOST_OFFERED]


def _matching(typed: str, kinds: list[str], vaults: list[Snapshot]) -> list[Entry]:
    """By name first, then by alias or meaning."""
    found = [entry for now in vaults for kind in kinds for entry in now.listed(kind, typed)]
    wanted = fold(typed)
    return sorted(found, key=lambda entry: (not fold(entry.name).startswith(wanted), wanted not in fold(entry.name)))


@routes.get("/names")
def names() -> ResponseReturnValue:
    vaults = [snapshot(open_vault.name, notes=False) for open_vault in memory().layers]
    found = _matching(request.args.get("q", "").strip(), list(KINDS), vaults)
    return jsonify(list(dict.fromkeys(entry.name for entry in found))[:MOST_OFFERED])
