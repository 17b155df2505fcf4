"""The application, and who may talk to it."""

import logging
import os
import secrets
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from flask import Flask, Response, render_template
from flask.typing import ResponseReturnValue
from jinja2 import Environment
from waitress.server import create_server
from werkzeug.exceptions import Forbidden, HTTPException

from vault_memory.errors import VaultError
from vault_memory.interfaces.text.answers import gist
from vault_memory.interfaces.text.reports import percent
from vault_memory.interfaces.text.steps import for_page
from vault_memory.interfaces.web import (
    allowing,
    answering,
    browse,
    document,
    editing,
    highlight,
    markup,
    naming,
    noting,
    reading,
    reviewing,
    searching,
    undoing,
    upkeep,
    visit,
)
from vault_memory.interfaces.web.obsidian import obsidian_url
from vault_memory.interfaces.web.site import Site
from vault_memory.interfaces.web.snapshot import KINDS, pointer
from vault_memory.memory import Memory
from vault_memory.operations.editable import about
from vault_memory.store.layers import moved

HOST = "127.0.0.1"
MAX_FORM = 2_000_000  # bytes
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
}


def create_app(memory: Memory, token: str, today: Callable[[], date]) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_FORM, MAX_FORM_MEMORY_SIZE=MAX_FORM)
    app.extensions["site"] = Site(memory, today)
    for module in (browse, searching, reading, editing, naming, noting, reviewing, upkeep, undoing, allowing):
        app.register_blueprint(module.routes)
    app.view_functions = {endpoint: answering.once(view) for endpoint, view in app.view_functions.items()}
    app.url_defaults(visit.stay_in_layer)
    _furnish(app.jinja_env)
    app.after_request(_with_headers)
    for failure in (VaultError, HTTPException):
        app.register_error_handler(failure, _failed)
    app.wsgi_app = _guarded(app.wsgi_app, token)  # type: ignore[method-assign, assignment]
    return app


def _furnish(templates: Environment) -> None:
    templates.trim_blocks = templates.lstrip_blocks = True
    templates.filters.update(
        blocks_html=document.blocks_html, inline_html=markup.inline_html,
        by_file=markup.by_file, percent=percent, basename=os.path.basename, pointer=pointer,
        with_code=markup.with_code,
    )  # fmt: skip
    templates.globals.update(
        KINDS=KINDS, Words=highlight.Words, site=visit.site, layer=visit.layer, layers=visit.layers, moved=moved,
        snapshot=visit.snapshot, notice=answering.notice, choices=answering.choices, here=visit.here,
        entry_url=visit.entry_url, listed_url=visit.listed_url, match_url=visit.match_url, obsidian_url=obsidian_url,
        gist=gist, about=about, token=secrets.token_hex,
    )  # fmt: skip


def _guarded(app: WSGIApplication, token: str) -> WSGIApplication:
    """The token is the first part of every path. A cookie would also go to every other server on this host."""

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host, port = environ.get("HTTP_HOST", ""), environ["SERVER_PORT"]
        if host not in (f"{HOST}:{port}", f"localhost:{port}"):
            refusal = f"This page answers only as {HOST} or localhost."
        elif environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
            refusal = "This page takes no requests from other sites."
        elif not secrets.compare_digest((shift_path_info(environ) or "").encode(), token.encode()):
            refusal = "Open the address that `vault-memory browse` printed. It is new on every run."
        else:
            return app(environ, start_response)
        return Forbidden(refusal)(environ, start_response)

    return guard


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if response.mimetype == "text/html":
        response.headers["Cache-Control"] = "no-store"
    return response


def _failed(error: VaultError | HTTPException) -> ResponseReturnValue:
    if not isinstance(error, HTTPException):
        return render_template("failure.html", title="The vault cannot be read", message=for_page(error)), 500
    told = {
        404: "There is nothing at this address. It may have been renamed or forgotten.",
        413: f"That is over the limit of {MAX_FORM // 1_000_000} MB. Go back, and edit the file itself.",
        500: "Something went wrong. The terminal that runs vault-memory browse has the details.",
    }
    status = error.code or 500
    if error.description != type(error).description:  # the route has said more
        told.pop(status, None)
    return render_template("failure.html", title=error.name, message=told.get(status, error.description)), status


def listen(memory: Memory, today: Callable[[], date], port: int = 0) -> tuple[Any, str]:
    """A server that is ready to `run`, and its address."""
    token = secrets.token_urlsafe(24)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a held arrow key is no overload
    try:
        server: Any = create_server(create_app(memory, token, today), host=HOST, port=port)
    except OSError as error:
        raise VaultError(f"Port {port} cannot be used ({error.strerror}). Give another, or none.") from error
    return server, f"http://{HOST}:{server.effective_port}/{token}/"
