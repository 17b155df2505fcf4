"""The hot cache, the inbox and undo."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.errors import Conflict, VaultError
from vault_memory.interfaces.text.steps import for_page
from vault_memory.interfaces.web.visit import Notice, attempt, paged, refuse, see, site, snapshot, writer
from vault_memory.operations.editable import digest

routes = Blueprint("upkeep", __name__)


@routes.get("/hot")
def hot() -> ResponseReturnValue:
    skip = tuple(request.args.getlist("skip"))
    try:
        pending = snapshot().pending(skip)
    except VaultError as error:
        return render_template("hot.html", skip=skip, fault=for_page(error))
    return render_template("hot.html", skip=skip, pending=pending, seen=digest([pending.outcome.diff]))


@routes.post("/hot")
def apply() -> ResponseReturnValue:
    skip = tuple(request.args.getlist("skip"))
    try:
        shown = snapshot().pending(skip).outcome.diff
        if digest([shown]) != request.form["seen"]:
            raise Conflict("The plan changed since it was shown, so nothing was written. This is the new one.")
        attempt(lambda: writer(as_shown=shown).update(comprehensive=True, skip=skip)[1])
    except VaultError as error:
        refuse(error)
    return see(url_for(".hot"))


@routes.get("/inbox")
def inbox() -> ResponseReturnValue:
    return _inbox(request.args.get("at", 0, int))


@routes.post("/inbox")
def decide() -> ResponseReturnValue:
    identity, at = request.form["identity"], request.form.get("at", 0, int)
    meaning = request.form.get("meaning", "").strip() or None
    if attempt(lambda: writer().dismiss(identity) if "dismiss" in request.form else writer().accept(identity, meaning)):
        return see(url_for(".inbox", at=at))
    waiting = [candidate.identity for candidate in snapshot().inbox]
    return _inbox(waiting.index(identity) if identity in waiting else at, gone=identity not in waiting), 409


def _inbox(at: int, *, gone: bool = False) -> str:
    at = max(min(at, len(snapshot().inbox) - 1), 0)
    return render_template("inbox.html", page=paged(list(enumerate(snapshot().inbox)), at), at=at, gone=gone)


@routes.get("/undo")
def last_change() -> ResponseReturnValue:
    try:
        if not (last := site().memory.last_change()):
            return render_template("undo.html")
        back = site().memory.undo(dry_run=True)
    except VaultError as error:
        return render_template("undo.html", fault=for_page(error))
    return render_template("undo.html", last=last, back=back, seen=digest([back.diff]))


@routes.post("/undo")
def undo() -> ResponseReturnValue:
    """An agent may have written since, and its change is not the one that the user means."""
    try:
        back = site().memory.undo(dry_run=True)
        if digest([back.diff]) != request.form["seen"]:
            raise Conflict("That is no longer the latest change, so nothing was undone. This one is.")
        outcome = writer(as_shown=back.diff).undo()
    except VaultError as error:
        refuse(error)
        return see(url_for(".last_change"))
    site().notice = Notice(outcome.summary, outcome.warnings)
    origin = request.form.get("from", "")
    return see(origin if origin.startswith(f"{request.script_root}/") else url_for(".last_change"))
