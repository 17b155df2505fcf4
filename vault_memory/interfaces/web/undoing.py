"""The last change, and taking a change back in whichever vaults it was made."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory import detours
from vault_memory.errors import Conflict, VaultError
from vault_memory.interfaces.text.steps import for_page
from vault_memory.interfaces.web.answering import refuse, see, summary_of, tell, writer
from vault_memory.interfaces.web.site import Notice
from vault_memory.interfaces.web.visit import layer, layers, memory, own_url
from vault_memory.operations.editable import digest

routes = Blueprint("undoing", __name__)


@routes.get("/undo")
def last_change() -> ResponseReturnValue:
    try:
        if not (last := detours.last_written(memory()).last_change()):
            return render_template("undo.html")
        back = writer(dry_run=True).undo()
    except VaultError as error:
        return render_template("undo.html", fault=for_page(error))
    return render_template("undo.html", summary=summary_of(last), back=back, seen=digest([last.diff]))


@routes.post("/undo")
def undo() -> ResponseReturnValue:
    """A notice names the vaults that took its change. Nothing is undone in one unless it can be in all."""
    diffs, vault = [], ""
    try:
        for vault, seen in zip(request.form.getlist("to") or [""], request.form.getlist("seen"), strict=False):
            diffs.append((vault, _undoing(vault, seen)))
        outcomes = [writer(to, as_shown=diff).undo() for to, diff in diffs]
    except VaultError as error:
        refuse(error)
        return see(url_for(".last_change", vault=vault if vault in layers() else layer().name))
    if outcomes:
        tell(Notice(summary_of(outcomes[-1]), [text for outcome in outcomes for text in outcome.warnings]))
    return see(own_url(request.form.get("from"), url_for(".last_change")))


def _undoing(vault: str, seen: str) -> str:
    """The diff that takes back the change with this digest. An agent may have written since, and that is not meant."""
    trial = writer(vault, dry_run=True)
    back, last = trial.undo(), detours.last_written(trial.memory).last_change()
    if not last or digest([last.diff]) != seen:
        raise Conflict("That is no longer the latest change, so nothing was undone. This one is.")
    return back.diff
