"""The lists of entries and notes, and an entry with all that the vault says of it."""

from collections import Counter
from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.entries.entry import Entry
from vault_memory.interfaces.web import charts
from vault_memory.interfaces.web.answering import see
from vault_memory.interfaces.web.document import profile_of
from vault_memory.interfaces.web.snapshot import KINDS, REMEMBERED
from vault_memory.interfaces.web.visit import KIND, asked_entry, paged, seen, snapshot, snapshots
from vault_memory.promote import days_left
from vault_memory.store import contents

FEW = 8  # lines of each list beside an entry
MOST_LISTED = 300  # and in the view of that list alone
LISTS = {"tasks": "Open tasks", "notes": "Notes", "mentions": "Mentions"}
routes = Blueprint("browse", __name__)


@routes.get("/")
def home() -> ResponseReturnValue:
    kind = next((kind for kind in KINDS if snapshot().entries[kind]), "person")
    return see(url_for(".entries", kind=kind))


@routes.get(f"/{KIND}")
def entries(kind: str) -> ResponseReturnValue:
    name, listed = request.args.get("name"), snapshot().listed(kind, request.args.get("filter", ""))
    entry = snapshot().find(kind, name, request.args.get("nth", 0, int)) if name else None
    page = paged(listed, listed.index(entry) if entry in listed else 0)
    entry = entry if name else next(iter(page.rows), None)
    view = render_template("entries.html", kind=kind, page=page, entry=entry, **(_about(entry) if entry else {}))
    return view, 404 if name and not entry else 200


def _about(entry: Entry) -> dict[str, Any]:
    now = snapshot()
    standing = now.survey.standings.get(entry)
    sightings = [sighting for sighting in standing.sightings if sighting.mentions] if standing else []
    file = entry.profile.file if entry.profile else ""
    ages = standing is not None and standing.hot and not standing.fixed
    return {
        "profile": profile_of(contents.text_or_nothing(now.memory.root, file), file) if file else None,
        "pin": now.pin(entry),
        "sightings": sightings,
        "mentioned": [sighting for sighting in sightings if sighting.occasion != REMEMBERED],
        "remembered": next((sighting.day for sighting in sightings if sighting.occasion == REMEMBERED), None),
        "weeks": charts.weeks(sightings, now.today),
        "days_left": days_left(standing, now.survey.settings, now.today) if standing and ages else None,
        "timeline": now.timeline(entry),
        "related": now.related(entry),
        "around": vars(now.around(entry, FEW + 1, snapshots())),
        "lists": LISTS,
        "few": FEW,
        "seen": seen(record.file for record in entry.records),
    }


@routes.get(f"/{KIND}/<any(tasks, notes, mentions):which>")
def lines(kind: str, which: str) -> ResponseReturnValue:
    entry = asked_entry(kind) or abort(404)
    found = getattr(snapshot().around(entry, MOST_LISTED, snapshots()), which)
    shown = {"which": which, "title": LISTS[which], "is_cut": len(found) >= MOST_LISTED}
    return render_template("lines.html", entry=entry, page=paged(found[:MOST_LISTED]), **shown)


@routes.get("/notes")
def notes() -> ResponseReturnValue:
    topics = snapshot().topics
    topic, kind = request.args.get("topic", next(iter(topics), "")), request.args.get("kind")
    kinds = Counter(note.kind for note in topics.get(topic, ()))
    kind = kind if kind in kinds else None
    page = paged([note for note in topics.get(topic, ()) if kind in (None, note.kind)])
    stamps = {file: seen([file]) for file in {note.file for note in page.rows}}
    return render_template("notes.html", topic=topic, note_kind=kind, kinds=kinds, page=page, seen=stamps)
