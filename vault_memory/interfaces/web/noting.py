"""Adding, editing and forgetting single notes."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.draft import Draft
from vault_memory.errors import Conflict
from vault_memory.interfaces.web.visit import attempt, check_unchanged, see, seen, site, snapshot
from vault_memory.recall.notes import Note, edit_note, forget_note, remember_note

routes = Blueprint("noting", __name__, url_prefix="/notes")


@routes.route("/new", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("note.html", values=request.args)
    form, known = request.form, {note.id for note in _notes()}
    topic, kind = (form.get(field, "").strip() for field in ("topic", "kind"))
    operation = partial(remember_note, text=form["text"], today=site().today(), topic=topic, kind=kind)
    if attempt(partial(operation, important="important" in form)):
        return see(_url_of(next((note for note in _notes() if note.id not in known), None)))
    return render_template("note.html", values=form), 409


@routes.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    note = _asked()
    if request.method == "GET" and not note:
        abort(404)
    if request.method == "POST" and attempt(_on_note(note, partial(edit_note, text=request.form["text"]))):
        return see(_url_of(note))
    note, values = _asked(), request.form or {"text": note and note.text}
    view = render_template("note.html", editing=True, note=note, values=values, seen=seen([note.file] if note else []))
    return view, 409 if request.method == "POST" else 200


@routes.post("/forget")
def forget() -> ResponseReturnValue:
    attempt(_on_note(note := _asked(), forget_note))
    return see(_url_of(note))


def _notes() -> list[Note]:
    return [note for notes in snapshot().topics.values() for note in notes]


def _asked() -> Note | None:
    return next((note for note in _notes() if note.id == request.args["id"]), None)


def _on_note(note: Note | None, operation: Callable[[Draft, str], str]) -> Callable[[Draft], str]:
    def on_it(draft: Draft) -> str:
        if not note:
            raise Conflict("That note was changed or removed since it was shown, so nothing was written.")
        check_unchanged(draft, [note.file])
        return operation(draft, note.id)

    return on_it


def _url_of(note: Note | None) -> str:
    return url_for("browse.notes", topic=note.topic if note and note.topic in snapshot().topics else None)
