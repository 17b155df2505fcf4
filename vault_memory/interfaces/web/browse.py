"""The views that only read: entries, notes and search."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vault_memory.entries.entry import Entry
from vault_memory.errors import VaultError
from vault_memory.interfaces.text.answers import distinct
from vault_memory.interfaces.text.steps import for_page
from vault_memory.interfaces.web import charts
from vault_memory.interfaces.web.snapshot import KINDS
from vault_memory.interfaces.web.visit import paged, see, seen, site, snapshot
from vault_memory.memory import MAX_TERM
from vault_memory.model import Result
from vault_memory.promote import days_left
from vault_memory.recall.search import MODES
from vault_memory.recall.search import search as search_vault
from vault_memory.store import files

KIND = "<any(person, project, term):kind>"
MOST_HITS = 20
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
    ages = standing is not None and standing.hot and not standing.fixed
    return {
        "profile": files.text_or_nothing(now.memory.root, entry.profile.file) if entry.profile else "",
        "pin": now.pin(entry),
        "sightings": sightings,
        "weeks": charts.weeks(sightings, now.today),
        "days_left": days_left(standing, now.survey.settings, now.today) if standing and ages else None,
        "timeline": now.timeline(entry),
        "related": now.related(entry),
        "seen": seen(record.file for record in entry.records),
    }


@routes.get("/notes")
def notes() -> ResponseReturnValue:
    topics = snapshot().topics
    topic, kind = request.args.get("topic", next(iter(topics), "")), request.args.get("kind")
    kinds = Counter(note.kind for note in topics.get(topic, ()))
    kind = kind if kind in kinds else None
    page = paged([note for note in topics.get(topic, ()) if kind in (None, note.kind)])
    stamps = {file: seen([file]) for file in {note.file for note in page.rows}}
    return render_template("notes.html", topic=topic, note_kind=kind, kinds=kinds, page=page, seen=stamps)


@routes.get("/search")
def search() -> ResponseReturnValue:
    snapshot(notes=False)  # it only gives the links here, and the search itself checks the notes
    query, mode = request.args.get("q", "").strip(), request.args.get("mode") or None
    shown: dict[str, Any] = {"query": query, "modes": MODES, "mode": mode}
    try:
        if query:
            results = _decoded(query)
            shown |= {"pieces": list(_pieces(query, results)), "results": distinct(results)}
            found = search_vault(site().memory, query, today=site().today(), mode=mode, limit=MOST_HITS)
            shown |= {"found": found, "mode": found.mode}
    except VaultError as error:
        shown["fault"] = for_page(error)
    return render_template("search.html", **shown)


def _decoded(query: str) -> list[Result]:
    """A word or two may be a name asked for outright, and mistyped."""
    results = site().memory.decode(query, notes=False).results
    if results or len(query) > MAX_TERM or len(query.split()) > 2:
        return results
    return [result for result in site().memory.resolve(query).results if result.matches]


def _pieces(text: str, results: list[Result]) -> Iterator[tuple[str, Result | None]]:
    at = 0
    for result in sorted(results, key=lambda result: result.start):
        if result.start >= at:
            yield text[at : result.start], None
            yield text[result.start : result.end], result
            at = result.end
    yield text[at:], None
