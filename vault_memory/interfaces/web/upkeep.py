"""The hot cache with its plan."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.errors import Conflict, VaultError
from vault_memory.interfaces.text.steps import for_page
from vault_memory.interfaces.web.answering import attempt, see, writer
from vault_memory.interfaces.web.visit import snapshot
from vault_memory.model import Outcome
from vault_memory.operations.editable import digest

routes = Blueprint("upkeep", __name__)


@routes.get("/hot")
def hot() -> ResponseReturnValue:
    try:
        pending = snapshot().pending(_skipped())
    except VaultError as error:
        return render_template("hot.html", skip=_asked_to_skip(), fault=for_page(error))
    return render_template("hot.html", skip=_asked_to_skip(), pending=pending, seen=digest([pending.outcome.diff]))


@routes.post("/hot")
def apply() -> ResponseReturnValue:
    """What was skipped stays skipped, whether this goes through or not."""

    def as_shown() -> Outcome:
        diff = snapshot().pending(_skipped()).outcome.diff
        if digest([diff]) != request.form["seen"]:
            raise Conflict("The plan changed since it was shown, so nothing was written. This is the new one.")
        return writer(as_shown=diff).update(comprehensive=True, skip=_skipped())[1]

    attempt(as_shown)
    return see(url_for(".hot", skip=_asked_to_skip()))


def _asked_to_skip() -> list[str]:
    return list(dict.fromkeys(request.args.getlist("skip")))


def _skipped() -> tuple[str, ...]:
    """Those that the plan still has."""
    if not _asked_to_skip():
        return ()
    whole = snapshot().pending(()).plan
    planned = {*(move.name for move in whole.moves), *(candidate.name for candidate in whole.candidates)}
    return tuple(name for name in _asked_to_skip() if name in planned)
