"""Adding, editing, pinning and forgetting entries. A refused form comes back with what was typed."""

from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict
from vault_memory.interfaces.web.browse import KIND
from vault_memory.interfaces.web.visit import attempt, entry_url, see, seen, site, snapshot, writer
from vault_memory.language.words import key_of
from vault_memory.model import Outcome, Record
from vault_memory.operations import editable
from vault_memory.operations.editable import FIELDS, tidy
from vault_memory.operations.pointed import OnEntry

_ONLY_NEW = {"person": ("handle",), "project": ("background",), "term": ()}
routes = Blueprint("editing", __name__)


@routes.route(f"/{KIND}/new", methods=["GET", "POST"])
def add(kind: str) -> ResponseReturnValue:
    fields = (*FIELDS[kind], *_ONLY_NEW[kind])
    if request.method == "POST":
        name, options = request.form["name"], {field: request.form.get(field, "").strip() for field in fields}
        aliases = [alias for alias in request.form.get("aliases", "").split(",") if alias.strip()]
        remember = getattr(writer(), f"remember_{kind}")
        if attempt(lambda: remember(name, aliases=aliases, hot="hot" in request.form, **options)):
            return see(_url_of(kind, name))
    return _form("add.html", kind=kind, fields=fields, values=request.values)


@routes.route(f"/{KIND}/edit", methods=["GET", "POST"])
def edit(kind: str) -> ResponseReturnValue:
    form = request.form
    if form and attempt(lambda: _on(kind).edit_fields(form, note=form.get("note", ""), seen=form["seen"])):
        return see(_back_to(kind))
    entry = _asked(kind)
    now = editable.field_values(entry) if entry else {}
    values = {**now, **{f"was-{field}": value for field, value in now.items()}, **request.form}
    for field in now:  # after a refusal, a field that was left alone follows the file
        if tidy(values[field]) == tidy(values[f"was-{field}"]):
            values[field] = values[f"was-{field}"] = now[field]
    stamp = seen(record.file for record in entry.records) if entry else ""
    return _form("edit.html", kind=kind, entry=entry, fields=now or FIELDS[kind], values=values, now=now, seen=stamp)


@routes.route(f"/{KIND}/source", methods=["GET", "POST"])
def source(kind: str) -> ResponseReturnValue:
    def save() -> Outcome:
        on = _on(kind)
        if not (record := _source_of(on.entry)):
            raise Conflict(f"{on.entry.name} is no longer in that file, so nothing was written.")
        return on.edit_source(record, request.form["text"], was=None, seen=request.form["seen"])

    if request.method == "POST" and attempt(save):
        return see(_back_to(kind))
    entry = _asked(kind)
    record = _source_of(entry) if entry else None
    if not record and request.method == "GET":
        abort(404)
    now = editable.source_markdown(site().memory, record) if record else ""
    stamp = seen([record.file]) if record else ""
    return _form("source.html", kind=kind, entry=entry, record=record, now=now, seen=stamp)


def _source_of(entry: Entry) -> Record | None:
    within = [record for record in entry.records if record.file == request.args.get("file")]
    return next((record for at, record in enumerate(within) if at == request.args.get("at", 0, int)), None)


@routes.post(f"/{KIND}/pin")
def pin(kind: str) -> ResponseReturnValue:
    how = request.form["how"]
    attempt(lambda: _on(kind).pin(deep=how == "deep") if how else _on(kind).unpin())
    return see(_back_to(kind))


@routes.post(f"/{KIND}/alias")
def alias(kind: str) -> ResponseReturnValue:
    if "drop" in request.form:
        attempt(lambda: _on(kind).drop_alias(request.form["drop"]))
    else:
        attempt(lambda: _on(kind).add_aliases([request.form["alias"]]))
    return see(_back_to(kind))


@routes.post(f"/{KIND}/forget")
def forget_entry(kind: str) -> ResponseReturnValue:
    is_gone = attempt(lambda: _on(kind).forget(seen=request.form["seen"]))
    return see(url_for("browse.entries", kind=kind) if is_gone else _back_to(kind))


def _asked(kind: str) -> Entry | None:
    entry = snapshot().find(kind, request.args["name"], request.args.get("nth", 0, int))
    return abort(404) if not entry and request.method == "GET" else entry


def _on(kind: str) -> OnEntry:
    if not (entry := _asked(kind)):
        raise Conflict(f"{request.args['name']} is no longer in the vault, so nothing was written.")
    return OnEntry(writer(), entry)


def _url_of(kind: str, name: str) -> str:
    """The entry that now goes by a name, or else its list."""
    named = (entry for entry in snapshot().survey.lexicon.entries(key_of(name)) if entry.kind == kind)
    return next(map(entry_url, named), url_for("browse.entries", kind=kind))


def _back_to(kind: str) -> str:
    entry = _asked(kind)
    return entry_url(entry) if entry else _url_of(kind, request.args["name"])


def _form(template: str, **shown: Any) -> ResponseReturnValue:
    return render_template(template, **shown), 409 if request.method == "POST" else 200
