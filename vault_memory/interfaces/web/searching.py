"""The one box: a sentence as the agent reads it, the passages that match, and saying what a word in it is."""

from collections.abc import Iterator
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from vault_memory.errors import VaultError
from vault_memory.interfaces.text.answers import distinct
from vault_memory.interfaces.text.steps import for_page
from vault_memory.interfaces.web.answering import attempt, chosen_writer, form_view, see, writer
from vault_memory.interfaces.web.highlight import for_query
from vault_memory.interfaces.web.snapshot import KINDS
from vault_memory.interfaces.web.visit import chosen_entry, here, memory, site, snapshots
from vault_memory.language.words import key_of
from vault_memory.memory import MAX_TERM
from vault_memory.model import Match, Outcome, Result
from vault_memory.operations.deciding import OnWord
from vault_memory.recall.search import MODES
from vault_memory.recall.search import search as search_vault

MOST_HITS = 20
_LONGEST_NAME = 3  # words of a query that may be a name, asked for outright
routes = Blueprint("searching", __name__)


@routes.route("/search", methods=["GET", "POST"])
def search() -> ResponseReturnValue:
    if request.method == "POST" and attempt(_teach):
        return see(here())
    vaults = snapshots(notes=False)  # they only give the links here, and the search itself checks the notes
    query, mode = request.args.get("q", "").strip(), request.args.get("mode") or None
    shown: dict[str, Any] = {"query": query, "modes": MODES, "mode": mode, "can_settle": _can_settle}
    try:
        if query:
            results = _decoded(query)
            shown |= {"pieces": list(_pieces(query, results)), "results": distinct(results)}
            shown["may_be_a_name"] = not results and _may_be_a_name(query)
            found = search_vault(memory(), query, today=site().today(), mode=mode, limit=MOST_HITS)
            words = for_query(query, vaults)
            has_a_word = any(words.are_in(f"{hit.text} {hit.file}") for hit in found.hits)
            shown |= {"found": found, "mode": found.mode, "words": words, "has_a_word": has_a_word}
    except VaultError as error:
        shown["fault"] = for_page(error)
    return form_view("search.html", **shown)


def _teach() -> Outcome:
    form = request.form
    if "this" not in form:
        return OnWord(chosen_writer(), form["word"]).teach(form.get("as", ""), form.get("meaning", "").strip())
    vault, entry = chosen_entry(form["this"])
    return OnWord(writer(vault), form["word"]).settle(entry)


def _can_settle(result: Result, match: Match) -> bool:
    """Whether a doubtful word can be made to mean this entry. Another's own name cannot be taken from it."""
    is_taken = any(key_of(other.name) == key_of(result.query) for other in result.matches if other is not match)
    return match.kind in KINDS and not is_taken


def _may_be_a_name(query: str) -> bool:
    return len(query) <= MAX_TERM and len(query.split()) <= _LONGEST_NAME


def _decoded(query: str) -> list[Result]:
    """A word or two may be a name asked for outright, and mistyped."""
    results = memory().decode(query, notes=False).results
    if results or not _may_be_a_name(query):
        return results
    return [result for result in memory().resolve(query).results if result.matches]


def _pieces(text: str, results: list[Result]) -> Iterator[tuple[str, Result | None]]:
    at = 0
    for result in sorted(results, key=lambda result: result.start):
        if result.start >= at:
            yield text[at : result.start], None
            yield text[result.start : result.end], result
            at = result.end
    yield text[at:], None
