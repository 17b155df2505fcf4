"""What every view shares: the vault that the request is about, paging, and addresses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from flask import abort, current_app, g, request, url_for

from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict
from vault_memory.interfaces.web.site import Layer, Site
from vault_memory.interfaces.web.snapshot import Snapshot
from vault_memory.memory import MAX_TERM, Memory
from vault_memory.model import Match
from vault_memory.operations.editable import stamp

KIND = "<any(person, project, term):kind>"
PAGE_SIZE = 50
T = TypeVar("T")


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def layers() -> dict[str, Layer]:
    """The open vaults, in the order of look-up."""
    if "layers" not in g:
        g.layers = site().layers()
    found: dict[str, Layer] = g.layers
    return found


def layer(name: str | None = None) -> Layer:
    """The vault of this name, or else the one that is shown: the page's own, unless the address names another."""
    name = name or request.args.get("vault") or site().home.name
    return layers().get(name) or abort(404, f"No open vault is called {name}. It may have been detached or moved.")


def stay_in_layer(endpoint: str, values: dict[str, Any]) -> None:
    """An address is in the same vault as the view that has it, unless it names one. A search is of them all."""
    name = values.pop("vault", request.args.get("vault"))
    if endpoint not in ("static", "searching.search") and name not in (None, site().home.name):
        values["vault"] = name


def memory() -> Memory:
    return layer().memory


def snapshot(vault: str | None = None, *, notes: bool = True) -> Snapshot:
    """A vault's files are checked once a request. Without `notes`, other notes go unchecked."""
    checked: dict[Layer, Snapshot] = g.setdefault("snapshots", {})
    if (asked := layer(vault)) not in checked:
        checked[asked] = asked.snapshot(site().today(), notes=notes)
    return checked[asked]


def snapshots(*, notes: bool = True) -> list[Snapshot]:
    """One of each open vault, in the order of look-up."""
    return [snapshot(name, notes=notes) for name in layers()]


def chosen_entry(given: str) -> tuple[str | None, Entry]:
    """The entry of a "This one" button, and its vault unless that is the one shown."""
    vault, _, place = given.partition("\t")
    if vault not in layers() or not (entry := snapshot(vault).pointed_at(place)):
        raise Conflict("That entry has changed since it was shown, so nothing was written. Choose again.")
    return None if vault == layer().name else vault, entry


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
    nth = snapshot(more.get("vault")).nth(entry)
    return url_for(endpoint, kind=entry.kind, name=entry.name, nth=nth or None, **more)


def listed_url(entry: Entry, endpoint: str = "browse.entries", **more: Any) -> str:
    """An address that keeps the filter of the list which the user is in. The page follows from the entry."""
    return entry_url(entry, endpoint, filter=request.args.get("filter") or None, **more)


def match_url(match: Match) -> str:
    """The view of an answer, in whichever vault has it."""
    source = match.sources[0]
    if entry := snapshot(match.vault).at(source.file, source.line, match.name):
        return entry_url(entry, vault=match.vault)
    return url_for("reading.note", file=source.file, vault=match.vault)


def named_url(name: str, vault: str | None = None) -> str:
    """The view of what a name means, looked up from a vault on; nothing if it is unknown or in doubt."""
    if not name.strip() or len(name) > MAX_TERM:
        return ""
    result = layer(vault).memory.resolve(name).results[0]
    return match_url(result.matches[0]) if result.status == "resolved" else ""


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
