"""Answering a form: writing once however often it is sent, and saying what came of it, with a way to undo that."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from vault_memory.errors import VaultError
from vault_memory.interfaces.text.answers import outcome_line
from vault_memory.interfaces.text.steps import for_page
from vault_memory.interfaces.web.site import Notice, keep
from vault_memory.interfaces.web.visit import memory, site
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


def writer(*, dry_run: bool = False, as_shown: str | None = None) -> Writer:
    return Writer(memory(), site().today(), dry_run, as_shown)


def attempt(operation: Callable[[], Outcome], *, undone_url: str = "") -> Outcome | None:
    """The outcome of a write, or nothing if it was refused. The next view says which, and why."""
    try:
        outcome = operation()
    except VaultError as error:
        refuse(error)
        return None
    tell(Notice(outcome_line(outcome)[0], outcome.warnings, _undoing(outcome), undone_url))
    return outcome


def _undoing(outcome: Outcome) -> str:
    """The digest of the diff that takes a change back, while that is the latest and its files are untouched."""
    try:
        last = memory().last_change() if outcome.applied else None
        return digest([writer(dry_run=True).undo().diff]) if last and last.diff == outcome.diff else ""
    except VaultError:
        return ""


def refuse(error: VaultError) -> None:
    g.refusal = error
    tell(Notice(for_page(error), failed=True))


def tell(said: Notice) -> None:
    g.notice = said
    g.pop("snapshot", None)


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
