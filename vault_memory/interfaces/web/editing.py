"""Adding, editing, pinning and forgetting entries. A refused form comes back with what was typed."""

import difflib
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.draft import Draft
from vault_memory.edit import remember, validate
from vault_memory.edit.forget import forget, remove
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, VaultError
from vault_memory.hotcache import pins
from vault_memory.interfaces.web.browse import KIND
from vault_memory.interfaces.web.visit import attempt, check_unchanged, entry_url, see, seen, site, snapshot
from vault_memory.language.words import key_of
from vault_memory.markdown.read.fields import detail
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import amend
from vault_memory.model import Record
from vault_memory.store import files

_REMEMBER: dict[str, Callable[..., str]] = {
    "person": remember.person,
    "project": remember.project,
    "term": remember.term,
}
_FIELDS = {"person": ("role", "affiliation", "contact"), "project": ("status",), "term": ("meaning", "context")}
_ONLY_NEW = {"person": ("handle",), "project": ("background",), "term": ()}
routes = Blueprint("editing", __name__)


@routes.route(f"/{KIND}/new", methods=["GET", "POST"])
def add(kind: str) -> ResponseReturnValue:
    fields = (*_FIELDS[kind], *_ONLY_NEW[kind])
    if request.method == "POST":
        name, options = request.form["name"], {field: request.form.get(field, "").strip() for field in fields}
        aliases = [alias for alias in request.form.get("aliases", "").split(",") if alias.strip()]
        if attempt(partial(_REMEMBER[kind], name=name, aliases=aliases, hot="hot" in request.form, **options)):
            return see(_url_of(kind, name))
    return _form("add.html", kind=kind, fields=fields, values=request.values)


@routes.route(f"/{KIND}/edit", methods=["GET", "POST"])
def edit(kind: str) -> ResponseReturnValue:
    if request.method == "POST" and attempt(_on_entry(kind, _edit)):
        return see(_back_to(kind))
    entry = _asked(kind)
    now = _values(entry) if entry else {}
    values = {**now, **{f"was-{field}": value for field, value in now.items()}, **request.form}
    for field in now:  # after a refusal, a field that was left alone follows the file
        if _plain(values[field]) == _plain(values[f"was-{field}"]):
            values[field] = values[f"was-{field}"] = now[field]
    stamp = seen(record.file for record in entry.records) if entry else ""
    return _form("edit.html", kind=kind, entry=entry, fields=_FIELDS[kind], values=values, now=now, seen=stamp)


def _values(entry: Entry) -> dict[str, str]:
    """The fields as the deepest tier has them, since the hot cache may cut them short."""
    deep = entry.profile or next(iter(entry.in_tier("glossary")), entry.records[0])
    return {
        field: deep.meaning if field == "meaning" else detail(deep.details, field) or detail(entry.details, field)
        for field in _FIELDS[entry.kind]
    }


def _edit(draft: Draft, entry: Entry) -> str:
    check_unchanged(draft, (record.file for record in entry.records))
    now = _values(entry)
    changed = {field: value for field in now if (value := _plain(request.form[field])) != _plain(now[field])}
    if emptied := next((field for field, value in changed.items() if not value), None):
        raise VaultError(f"The {emptied} cannot be emptied here. Go back, and edit the text of its source.")
    if note := request.form.get("note", "").strip():
        changed["note"] = note
    if not changed:
        return ""
    if list(changed) != ["context"] or not _set_context(draft, entry, changed["context"]):
        meaning = {"meaning": now["meaning"]} if entry.kind == "term" else {}
        _REMEMBER[entry.kind](draft, _sure_name(draft, entry), replace=True, **meaning | changed)
    return f"Edited {entry.name}"


def _set_context(draft: Draft, entry: Entry, context: str) -> int:
    """In the rows that have a place for it. Remembering the term again would give every tier one wording."""
    context, rows = validate.text(context, "context"), (record for record in entry.records if record.form != "profile")
    return sum(amend.set_detail(draft.page(record.file), record, "Context", context) for record in rows)


@routes.route(f"/{KIND}/source", methods=["GET", "POST"])
def source(kind: str) -> ResponseReturnValue:
    if request.method == "POST" and attempt(_on_entry(kind, _edit_source)):
        return see(_back_to(kind))
    entry = _asked(kind)
    record = _source_of(entry) if entry else None
    if not record and request.method == "GET":
        abort(404)
    page = Page(files.text_or_nothing(site().memory.root, record.file) if record else "")
    now = "\n".join(page[line] for line in _span(page, record)) if record else ""
    stamp = seen([record.file]) if record else ""
    return _form("source.html", kind=kind, entry=entry, record=record, now=now, seen=stamp)


def _source_of(entry: Entry) -> Record | None:
    within = [record for record in entry.records if record.file == request.args.get("file")]
    return next((record for at, record in enumerate(within) if at == request.args.get("at", 0, int)), None)


def _span(page: Page, record: Record) -> range:
    return range(1, len(page) + 1) if record.form in ("profile", "note") else range(record.line, record.end + 1)


def _edit_source(draft: Draft, entry: Entry) -> str:
    """Only the lines that differ are touched. The change is about all that the user had in the text box."""
    if not (record := _source_of(entry)):
        raise Conflict(f"{entry.name} is no longer in that file, so nothing was written.")
    check_unchanged(draft, [record.file])
    if not request.form["text"].strip():
        raise VaultError(f"The text is empty. To remove {entry.name}, forget it.")
    page = draft.page(record.file)
    span, typed = _span(page, record), re.split(r"\r\n?|\n", request.form["text"])
    edits = difflib.SequenceMatcher(None, [page[line] for line in span], typed).get_opcodes()
    keys = set(page.document.properties.tree)
    for how, first, last, start, end in reversed(edits):
        if how != "equal":
            page.replace(span.start + first, span.start + last - 1, typed[start:end], asked=True)
    page.properties_set = keys | set(page.document.properties.tree) if span.start == 1 else set()
    typed_lines = range(span.start, span.start + len(typed))
    draft.names += [old.name for old in draft.index.records_in(record.file) if old.line in span]
    draft.names += [new.name for new in draft.rereading().get(record.file, []) if new.line in typed_lines]
    return f"Edited {entry.name} in {record.file}"


@routes.post(f"/{KIND}/pin")
def pin(kind: str) -> ResponseReturnValue:
    def operation(draft: Draft, entry: Entry) -> str:
        name, how = _sure_name(draft, entry), request.form["how"]
        return pins.pin(draft, name, deep=how == "deep") if how else pins.unpin(draft, name)

    attempt(_on_entry(kind, operation))
    return see(_back_to(kind))


@routes.post(f"/{KIND}/alias")
def alias(kind: str) -> ResponseReturnValue:
    def operation(draft: Draft, entry: Entry) -> str:
        name = _sure_name(draft, entry)
        if "drop" in request.form:
            return forget(draft, name, request.form["drop"])
        meaning = {"meaning": entry.meaning} if kind == "term" else {}
        _REMEMBER[kind](draft, name, aliases=[request.form["alias"]], **meaning)
        return f"{entry.name} is also called {request.form['alias']}"

    attempt(_on_entry(kind, operation))
    return see(_back_to(kind))


@routes.post(f"/{KIND}/forget")
def forget_entry(kind: str) -> ResponseReturnValue:
    def operation(draft: Draft, entry: Entry) -> str:
        check_unchanged(draft, (record.file for record in entry.records))
        if name := _own_name(draft, entry):
            return forget(draft, name)
        remove(draft, entry.records)
        return f"Forgot {entry.name}"

    return see(url_for("browse.entries", kind=kind) if attempt(_on_entry(kind, operation)) else _back_to(kind))


def _asked(kind: str) -> Entry | None:
    entry = snapshot().find(kind, request.args["name"], request.args.get("nth", 0, int))
    return abort(404) if not entry and request.method == "GET" else entry


def _on_entry(kind: str, operation: Callable[[Draft, Entry], str]) -> Callable[[Draft], str]:
    entry = _asked(kind)

    def on_it(draft: Draft) -> str:
        if not entry:
            raise Conflict(f"{request.args['name']} is no longer in the vault, so nothing was written.")
        draft.subjects.append(entry)
        return operation(draft, entry)

    return on_it


def _own_name(draft: Draft, entry: Entry) -> str:
    """Operations go by name, and a name may belong to another entry first."""
    names = (entry.name, *entry.aliases, *(name for r in entry.records for name in (r.written, r.handle) if name))
    return next((name for name in names if [found.id for found in draft.exact(name)] == [entry.id]), "")


def _sure_name(draft: Draft, entry: Entry) -> str:
    if name := _own_name(draft, entry):
        return name
    raise Conflict(f"{entry.name} shares its name with another entry. Edit the text of its source, or forget one.")


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _url_of(kind: str, name: str) -> str:
    """The entry that now goes by a name, or else its list."""
    named = (entry for entry in snapshot().survey.lexicon.entries(key_of(name)) if entry.kind == kind)
    return next(map(entry_url, named), url_for("browse.entries", kind=kind))


def _back_to(kind: str) -> str:
    entry = _asked(kind)
    return entry_url(entry) if entry else _url_of(kind, request.args["name"])


def _form(template: str, **shown: Any) -> ResponseReturnValue:
    return render_template(template, **shown), 409 if request.method == "POST" else 200
