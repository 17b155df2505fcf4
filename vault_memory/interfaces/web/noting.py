"""Adding, editing and forgetting single notes."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.errors import Conflict
from vault_memory.interfaces.web.visit import attempt, see, seen, site, snapshot, writer
from vault_memory.operations import editable
from vault_memory.operations.pointed import OnNote
from vault_memory.recall.notes import Note

routes = Blueprint("noting", __name__, url_prefix="/notes")


@routes.route("/new", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("note.html", values=request.args)
    form, known = request.form, {note.id for note in _notes()}
    topic, kind = (form.get(field, "").strip() for field in ("topic", "kind"))
    if attempt(lambda: writer().remember_note(form["text"], topic=topic, kind=kind, important="important" in form)):
        return see(_url_of(next((note for note in _notes() if note.id not in known), None)))
    return render_template("note.html", values=form), 409


@routes.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    note = _asked()
    if request.method == "GET" and not note:
        abort(404)
    if request.method == "POST" and attempt(lambda: _on(note).edit(request.form["text"])):
        return see(_url_of(note))
    note = _asked()
    values = request.form or {"text": note and (editable.note_markdown(site().memory, note) or note.text)}
    view = render_template("note.html", editing=True, note=note, values=values, seen=seen([note.file] if note else []))
    return view, 409 if request.method == "POST" else 200


@routes.post("/forget")
def forget() -> ResponseReturnValue:
    note = _asked()
    attempt(lambda: _on(note).forget())
    return see(_url_of(note))


def _notes() -> list[Note]:
    return [note for notes in snapshot().topics.values() for note in notes]


def _asked() -> Note | None:
    return next((note for note in _notes() if note.id == request.args["id"]), None)


def _on(note: Note | None) -> OnNote:
    if not note:
        raise Conflict("That note was changed or removed since it was shown, so nothing was written.")
    return OnNote(writer(), note, request.form["seen"])


def _url_of(note: Note | None) -> str:
    return url_for("browse.notes", topic=note.topic if note and note.topic in snapshot().topics else None)
