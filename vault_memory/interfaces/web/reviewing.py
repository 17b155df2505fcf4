"""The inbox."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.entries.entry import Entry
from vault_memory.interfaces.web.answering import attempt, chosen_writer, form_view, see, writer
from vault_memory.interfaces.web.visit import chosen_entry, memory, paged, snapshot
from vault_memory.model import Outcome
from vault_memory.operations.deciding import ALIAS, OnCandidate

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


def _decide(identity: str) -> Outcome | list[Outcome]:
    form = request.form
    if "dismiss" in form:
        return writer().dismiss(identity)
    meaning = form.get("meaning", "").strip()
    if "this" in form:
        vault, entry = chosen_entry(form["this"])
        return OnCandidate(writer(), identity, writer(vault)).accept_as(
            entry, None if form.get("as", ALIAS) == ALIAS else meaning
        )
    on = OnCandidate(writer(), identity, chosen_writer())
    return on.accept(form.get("as"), meaning if "as" in form else meaning or None)


def _may_mean(name: str) -> list[tuple[str, Entry]]:
    """The entries that a candidate could be, with their vault: the first in the order of look-up that has any."""
    for vault in (open_vault.name for open_vault in memory().layers):
        if entries := snapshot(vault, notes=False).may_mean(name):
            return [(vault, entry) for entry in entries]
    return []


def _inbox(at: int, *, gone: bool = False) -> ResponseReturnValue:
    at = max(min(at, len(snapshot().inbox) - 1), 0)
    page = paged(list(enumerate(snapshot().inbox)), at)
    return form_view("inbox.html", page=page, at=at, gone=gone, may_mean=_may_mean)
