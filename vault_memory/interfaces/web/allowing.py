"""Allowing changes to an attached vault, for as long as the server runs or until the user stops that."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.interfaces.web.answering import see
from vault_memory.interfaces.web.visit import layer, own_url

routes = Blueprint("allowing", __name__)


@routes.post("/allow")
def allow() -> ResponseReturnValue:
    layer().is_locked = layer().is_attached and "stop" in request.form
    return see(own_url(request.form.get("from"), url_for("browse.home")))
