"""The inbox."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.errors import Conflict
from vault_memory.interfaces.web.answering import attempt, form_view, see, writer
from vault_memory.interfaces.web.visit import paged, snapshot
from vault_memory.model import Outcome
from vault_memory.operations.deciding import Deciding

routes = Blueprint("reviewing", __name__)


@routes.get("/inbox")
def inbox() -> ResponseReturnValue:
    return _inbox(request.args.get("at", 0, int))


@routes.post("/inbox")
def decide() -> ResponseReturnValue:
    identity, at = request.form["identity"], request.form.get("at", 0, int)
    if attempt(lambda: _decide(identity)):
        return see(url_for(".inbox", at=at))
    waiting = [candidate.identity for candidate in snapshot().inbox]
    return _inbox(waiting.index(identity) if identity in waiting else at, gone=identity not in waiting)


def _decide(identity: str) -> Outcome:
    form = request.form
    if "dismiss" in form:
        return writer().dismiss(identity)
    if "this" not in form:
        meaning = form.get("meaning", "").strip()
        return Deciding(writer()).accept(identity, form.get("as"), meaning if "as" in form else meaning or None)
    if not (entry := snapshot().pointed_at(form["this"])):
        raise Conflict("That entry has changed since it was shown, so nothing was written. Choose again.")
    return Deciding(writer()).accept_as(identity, entry)


def _inbox(at: int, *, gone: bool = False) -> ResponseReturnValue:
    at = max(min(at, len(snapshot().inbox) - 1), 0)
    return form_view("inbox.html", page=paged(list(enumerate(snapshot().inbox)), at), at=at, gone=gone)
