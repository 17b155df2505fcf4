"""Adding, editing, pinning and forgetting entries. A refused form comes back with what was typed."""

import re
from collections.abc import Callable

from flask import Blueprint, abort, g, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict
from vault_memory.interfaces.web.answering import attempt, chosen_writer, form_view, see
from vault_memory.interfaces.web.changing import back_to, change, list_url, touched
from vault_memory.interfaces.web.visit import KIND, asked_entry, entry_url, layer, named_url, page_with, seen, snapshot
from vault_memory.model import Outcome, Record
from vault_memory.operations import editable
from vault_memory.operations.editable import FIELDS, Clashes, tidy
from vault_memory.operations.pointed import OnEntry

_NEW = {"person": (*FIELDS["person"], "handle"), "project": ("background", "status"), "term": FIELDS["term"]}
_KEPT_ALIASES = 1_000  # characters of those that were refused, which go back in the address
_COMMAS = re.compile(r"[,;，、；､،]")
routes = Blueprint("editing", __name__)


@routes.route(f"/{KIND}/new", methods=["GET", "POST"])
def add(kind: str) -> ResponseReturnValue:
    if request.method == "POST":
        before = snapshot().entries[kind]
        if outcome := attempt(lambda: _remember(kind), undone_url=list_url(kind)):
            return see(_added_url(kind, before, outcome) or list_url(kind))
    return form_view("add.html", kind=kind, fields=_NEW[kind], values=request.values, back=list_url(kind))


def _remember(kind: str) -> Outcome:
    form = request.form
    remember: Callable[..., Outcome] = getattr(chosen_writer(), f"remember_{kind}")
    fields = {field: form.get(field, "").strip() for field in _NEW[kind]}
    return remember(form["name"], aliases=_names(form.get("aliases", "")), hot="hot" in form, **fields)


def _added_url(kind: str, before: list[Entry], outcome: Outcome) -> str:
    """The entry that was made or changed, else the one that had it all already."""
    entry = touched(kind, before, outcome) if outcome.vault == layer().name else None
    return entry_url(entry) if entry else named_url(request.form["name"], outcome.vault)


def _names(typed: str) -> list[str]:
    return [name.strip() for name in _COMMAS.split(typed) if name.strip()]


@routes.route(f"/{KIND}/edit", methods=["GET", "POST"])
def edit(kind: str) -> ResponseReturnValue:
    form = request.form
    if form and (url := change(kind, lambda on: on.edit_fields(form, note=form.get("note", ""), seen=form["seen"]))):
        return see(url)
    entry = asked_entry(kind)
    now = editable.field_values(entry) if entry else {}
    values = {**now, **{f"was-{field}": value for field, value in now.items()}, **form}
    for field in now:  # after a refusal, a field that was left alone follows the file
        if tidy(values[field]) == tidy(values[f"was-{field}"]):
            values[field] = values[f"was-{field}"] = now[field]
    profile = entry.profile if entry and kind != "term" else None
    also = editable.other_wordings(snapshot().page(profile.file), entry) if entry and profile else {}
    typed = [field for field in form if field.startswith("meaning") or field in FIELDS[kind]]
    return form_view(
        "edit.html", kind=kind, fields=list(dict.fromkeys([*now, *typed])), values=values, now=now, back=back_to(kind),
        wordings=editable.wordings(entry) if entry else {}, seen=seen(r.file for r in entry.records) if entry else "",
        also=also,
    )  # fmt: skip


@routes.route(f"/{KIND}/source", methods=["GET", "POST"])
def source(kind: str) -> ResponseReturnValue:
    form = request.form

    def save(on: OnEntry) -> Outcome:
        if not (record := _source_of(on.entry)):
            raise Conflict(f"{on.entry.name} is no longer in that file, so nothing was written.")
        return on.edit_source(record, form["text"], was=form.get("was"), seen=form.get("seen", ""))

    if form and (url := change(kind, save)):
        return see(url)
    entry = asked_entry(kind)
    record = _source_of(entry) if entry else None
    if not record and not form:
        abort(404)
    now = editable.source_markdown(snapshot().page(record.file), record) if record else ""
    text, was, clashes = form.get("text", now), form.get("was", now), []
    if isinstance(refusal := g.get("refusal"), Clashes):
        text, was, clashes = refusal.text, refusal.now, refusal.clashes
    shown = {"text": text, "was": was, "clashes": clashes, "seen": seen([record.file]) if record else ""}
    return form_view("source.html", record=record, back=back_to(kind), **shown)


def _source_of(entry: Entry) -> Record | None:
    within = [record for record in entry.records if record.file == request.args.get("file")]
    return next((record for at, record in enumerate(within) if at == request.args.get("at", 0, int)), None)


@routes.post(f"/{KIND}/pin")
def pin(kind: str) -> ResponseReturnValue:
    how = request.form["how"]
    return see(change(kind, lambda on: on.pin(deep=how == "deep") if how else on.unpin()) or back_to(kind))


@routes.post(f"/{KIND}/alias")
def alias(kind: str) -> ResponseReturnValue:
    if "drop" in request.form:
        return see(change(kind, lambda on: on.drop_alias(request.form["drop"])) or back_to(kind))
    names = _names(request.form["alias"]) or [""]
    return see(
        change(kind, lambda on: on.add_aliases(names)) or back_to(kind, alias=request.form["alias"][:_KEPT_ALIASES])
    )


@routes.post(f"/{KIND}/forget")
def forget_entry(kind: str) -> ResponseReturnValue:
    entry, listed = asked_entry(kind), snapshot().listed(kind, request.args.get("filter", ""))
    page = page_with(listed.index(entry)) if entry in listed else 1
    if not change(kind, lambda on: on.forget(seen=request.form["seen"])):
        return see(back_to(kind))
    return see(url_for("browse.entries", kind=kind, filter=request.args.get("filter"), page=page if page > 1 else None))
