"""What every view shares: the vault that the request is about, paging, and addresses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from flask import abort, current_app, g, request, url_for

from vault_memory.entries.entry import Entry
from vault_memory.interfaces.web.site import Layer, Site
from vault_memory.interfaces.web.snapshot import Snapshot
from vault_memory.memory import Memory
from vault_memory.model import Match
from vault_memory.operations.editable import stamp

KIND = "<any(person, project, term):kind>"
PAGE_SIZE = 50
T = TypeVar("T")


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def layer() -> Layer:
    """The vault that is shown, and that a form writes to: the page's own, unless the address names another."""
    if "layer" not in g:
        name = request.args.get("vault")
        g.layer = (site().layers().get(name) or abort(404)) if name else site().home
    found: Layer = g.layer
    return found


def stay_in_layer(endpoint: str, values: dict[str, Any]) -> None:
    """An address is in the same vault as the view that has it, unless it names one."""
    name = values.pop("vault", g.layer.name if "layer" in g else request.args.get("vault"))
    if endpoint != "static" and name not in (None, site().home.name):
        values["vault"] = name


def memory() -> Memory:
    return layer().memory


def snapshot(*, notes: bool = True) -> Snapshot:
    """The files are checked once a request. Without `notes`, other notes go unchecked."""
    if "snapshot" not in g:
        g.snapshot = layer().snapshot(site().today(), notes=notes)
    found: Snapshot = g.snapshot
    return found


def seen(names: Iterable[str]) -> str:
    """Goes into a form, to tell later whether these files are still as the user saw them."""
    return stamp(memory().root, names)


@dataclass
class Paged(Generic[T]):
    rows: Sequence[T]
    number: int
    last: int
    total: int


def page_with(at: int) -> int:
    return at // PAGE_SIZE + 1


def paged(rows: Sequence[T], showing: int = 0) -> Paged[T]:
    """The page asked for, or else the one with the row at `showing`."""
    last = page_with(max(len(rows) - 1, 0))
    number = min(max(request.args.get("page", page_with(showing), int), 1), last)
    return Paged(rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, last, len(rows))


def entry_url(entry: Entry, endpoint: str = "browse.entries", **more: Any) -> str:
    return url_for(endpoint, kind=entry.kind, name=entry.name, nth=snapshot().nth(entry) or None, **more)


def listed_url(entry: Entry, endpoint: str = "browse.entries", **more: Any) -> str:
    """An address that keeps the filter of the list which the user is in. The page follows from the entry."""
    return entry_url(entry, endpoint, filter=request.args.get("filter") or None, **more)


def match_url(match: Match) -> str:
    """The view of an answer, in whichever vault has it."""
    source = match.sources[0]
    entry = snapshot().at(source.file, source.line, match.name) if match.vault == layer().name else None
    if entry:
        return entry_url(entry)
    return url_for("reading.go", file=source.file, line=source.line, name=match.name, vault=match.vault)


def asked_entry(kind: str) -> Entry | None:
    """The entry that the address names. Only a form that is sent may be about one that is gone."""
    entry = snapshot().find(kind, request.args["name"], request.args.get("nth", 0, int))
    return abort(404) if not entry and request.method == "GET" else entry


def here() -> str:
    """This view's own address, without the notice that it may carry."""
    query = urlencode([(name, value) for name, value in request.args.items(multi=True) if name != "said"])
    return f"{request.script_root}{request.path}{'?' if query else ''}{query}"


def own_url(given: str | None, otherwise: str) -> str:
    """An address that a request gave to go back to, if it is one of the page's."""
    return given if given and given.startswith(f"{request.script_root}/") and given.isprintable() else otherwise
