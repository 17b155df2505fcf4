"""Adding, editing and forgetting single notes and preferences."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.errors import Conflict
from vault_memory.interfaces.web.answering import attempt, chosen_writer, form_view, see
from vault_memory.interfaces.web.visit import here, seen, snapshot
from vault_memory.markdown.formats.note_lines import Note
from vault_memory.model import Outcome
from vault_memory.operations import editable
from vault_memory.operations.pointed import OnNote, OnPreference

routes = Blueprint("noting", __name__)


@routes.route("/notes/new", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    form = request.form
    if request.method == "POST":
        known, topic, kind = {note.id for note in _notes()}, form.get("topic", "").strip(), form.get("kind", "").strip()
        text, important = form["text"], "important" in form
        if attempt(lambda: chosen_writer().remember_note(text, topic=topic, kind=kind, important=important)):
            new = next((note for note in _notes() if note.id not in known), None)
            return see(url_for("browse.notes", topic=new.topic) if new else _back(None))
    return form_view("note.html", values=form or request.args, back=_back(None))


@routes.route("/notes/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    note = _asked()
    if request.method == "GET" and not note:
        abort(404)
    if request.method == "POST" and attempt(lambda: _on(note).edit(request.form["text"])):
        return see(_back(note))
    note = _asked()
    markdown = editable.note_markdown(snapshot().page(note.file), note) if note else ""
    now = markdown or (note.text if note else "")
    return form_view(
        "note.html", editing=True, is_markdown=bool(markdown), now=now, values=request.form or {"text": now},
        seen=seen([note.file] if note else []), back=_back(note),
    )  # fmt: skip


@routes.post("/notes/forget")
def forget() -> ResponseReturnValue:
    note = _asked()
    attempt(lambda: _on(note).forget(), undone_url=_back(note))
    return see(_back(note))


def _notes() -> list[Note]:
    return [note for notes in snapshot().topics.values() for note in notes]


def _asked() -> Note | None:
    """Two bullets without an id of their own may read the same, and then their place tells them apart."""
    file, line = request.args.get("file"), request.args.get("line", 0, int)
    alike = [note for note in _notes() if note.id == request.args["id"]]
    return min(alike, key=lambda note: (note.file != file, note.line != line), default=None)


def _on(note: Note | None) -> OnNote:
    if not note:
        raise Conflict("That note was changed or removed since it was shown, so nothing was written.")
    return OnNote(chosen_writer(), note, request.form["seen"])


def _back(note: Note | None) -> str:
    """The list that the user came from, at the same kind and page."""
    topic = note.topic if note else request.args.get("topic")
    if topic not in snapshot().topics:
        return url_for("browse.notes")
    return url_for("browse.notes", topic=topic, kind=request.args.get("kind"), page=request.args.get("page"))


@routes.route("/preferences", methods=["GET", "POST"])
def preferences() -> ResponseReturnValue:
    if request.method == "POST" and attempt(_change_preferences):
        return see(here())
    return form_view("preferences.html")


def _change_preferences() -> Outcome:
    form = request.form
    if "was" not in form:
        return chosen_writer().remember_preference(form["text"])
    on = OnPreference(chosen_writer(), form["file"], form["was"])
    return on.forget() if "forget" in form else on.edit(form["text"])
