"""Answering a form: writing once however often it is sent, and saying what came of it, with a way to undo that."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from vault_memory.errors import Conflict, Elsewhere, Step, VaultError
from vault_memory.interfaces.text.steps import for_page
from vault_memory.interfaces.web.site import Notice, keep
from vault_memory.interfaces.web.visit import layer, memory, site
from vault_memory.model import Outcome
from vault_memory.operations.editable import digest
from vault_memory.operations.writer import Writer


def once(view: Callable[..., Any]) -> Callable[..., Any]:
    """A form that is sent twice from one showing, as by a double click, gets its first answer again."""

    @wraps(view)
    def answer(**values: Any) -> Any:
        if request.method != "POST":
            return view(**values)
        key = digest([request.full_path, repr(sorted(request.form.items(multi=True)))])
        with site().writing:
            if key in site().answered:
                return redirect(site().answered[key], 303)
            response = make_response(view(**values))
            if response.status_code == 303 and "once" in request.form:
                keep(site().answered, key, response.location)
            return response

    return answer


class Locked(Conflict):
    """A change to an attached vault that the user has not allowed."""

    def __init__(self, vault: str) -> None:
        self.vault = vault
        super().__init__(f"Nothing was written: {vault} is an attached vault, and you have not allowed changes to it.")


def writer(to: str | None = None, *, dry_run: bool = False, as_shown: str | None = None) -> Writer:
    """For the vault that is shown, unless the user has pressed a button that names one to write `to`."""
    if not to and not dry_run and layer().is_locked:
        raise Locked(layer().name)
    return Writer(site().home.memory.layer(to) if to else memory(), site().today(), dry_run, as_shown)


def chosen_writer() -> Writer:
    """For a form that offers the `choices` of a refusal."""
    return writer(request.form.get("to"))


def choices() -> dict[str, str]:
    """The vaults that a refused form can be sent to instead, each with the words for its button."""
    refusal = g.get("refusal")
    if not isinstance(refusal, Elsewhere | Locked):
        return {}
    own = {refusal.values["own"]: "Make a separate entry here"} if Step.OWN_ENTRY in refusal.steps else {}
    return {refusal.vault: f"Write it to {refusal.vault}"} | own


def attempt(operation: Callable[[], Outcome | list[Outcome]], *, undone_url: str = "") -> Outcome | None:
    """The outcome of a write, or nothing if it was refused. The next view says which, and why.

    Of several outcomes, each in a vault of its own, the first is told and returned, and all are undone together.
    """
    try:
        done = operation()
    except VaultError as error:
        refuse(error)
        return None
    outcomes = done if isinstance(done, list) else [done]
    undo = [(outcome.vault, digest([outcome.diff])) for outcome in reversed(outcomes) if outcome.applied]
    tell(Notice(summary_of(outcomes[0]), [text for one in outcomes for text in one.warnings], undo, undone_url))
    return outcomes[0]


def summary_of(outcome: Outcome) -> str:
    """With the vault that took the change, unless that is the page's own and the one shown."""
    goes_without_saying = not outcome.files or outcome.vault == layer().name == site().home.name
    return outcome.summary if goes_without_saying else f"{outcome.summary} (in the vault {outcome.vault})"


def refuse(error: VaultError) -> None:
    g.refusal = error
    said = f"{error.cause} Nothing was written." if isinstance(error, Elsewhere) else for_page(error)
    tell(Notice(said, failed=True))


def tell(said: Notice) -> None:
    g.notice = said
    g.pop("snapshots", None)


def notice() -> Notice | None:
    """What this view has to say of the form that led to it."""
    said: Notice | None = g.get("notice") or site().notices.get(request.args.get("said", ""))
    return said


def see(url: str) -> Response:
    """The address carries the notice, so that no other tab or request can take it away."""
    if "notice" in g:
        url += f"{'&' if '?' in url else '?'}said={site().keep_notice(g.notice)}"
    return redirect(url, 303)


def form_view(template: str, **shown: Any) -> ResponseReturnValue:
    """A form, which comes back with what was typed if that was refused."""
    return render_template(template, **shown), 409 if request.method == "POST" else 200
