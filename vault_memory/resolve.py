"""From a name to its entry: by strength, then by tier, and with a question wherever there is doubt."""

from __future__ import annotations

from vault_memory.language.words import fold, key_of, listed, one_line, without_name
from vault_memory.model import DERIVED, HINTED, OUTRIGHT, TIERS, Match, Record, Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from vault_memory.entries.entry import Entry
    from vault_memory.entries.lexicon import Lexicon

_NAMED_IN_A_QUESTION = 5


class Hit:
    """One way in which typed text names an entry."""

    __slots__ = ("entry", "inflected", "lexicon", "needs", "rank", "spelling", "strength", "tier")

    def __init__(
        self, lexicon: Lexicon, depth: int, entry: Entry, record: Record, strength: int, spelling: str, typed: str,
        inflected: bool,
    ) -> None:  # fmt: skip
        """`depth` is the number of vaults that are looked in before this one."""
        self.lexicon, self.entry, self.tier = lexicon, entry, record.tier
        self.spelling, self.inflected = spelling, inflected
        self.strength = max(strength, DERIVED) if inflected else strength
        self.needs = (record.everyday or {}).get(spelling, "")  # to match in running text
        is_note = entry.kind == "note"
        standing = (record.archived, is_note, depth, record.tier == "note")
        by_alias = is_note and spelling in record.aliases  # a link leads to the note that has the name as its title
        among_equals = (TIERS.index(record.tier), by_alias, spelling != typed)
        self.rank = (*standing, self.strength, among_equals if self.strength <= HINTED else ())

    def match(self, matched_by: str = "") -> Match:
        return self.entry.match(self.lexicon.vault, matched_by or ("exact" if self.strength <= HINTED else "derived"))


def base_forms(key: str) -> list[str]:
    """What a key may be the plural of, or the pattern that it fills: `tkt 481` fills `tkt #`."""
    if key[-1:].isdigit():
        return [f"{prefix} #"] if (prefix := key.rstrip("0123456789").rstrip()) else []
    if not key.endswith("s") or key.endswith(" s"):
        return []
    forms = [key[:-1]]
    if key.endswith(("ses", "xes", "ches", "shes")):
        forms.append(key[:-2])
    return [*forms, key[:-3] + "y"] if key.endswith("ies") else forms


def find(key: str, typed: str, lexicons: Sequence[Lexicon]) -> list[Hit]:
    """Every way in which a key, or its base form, names an entry. AWS is no plural of AW, and POs is one of PO."""
    forms = [] if typed.endswith("S") and (len(typed) < 4 or listed(typed, "acronyms", "trade")) else base_forms(key)
    plural = [
        hit for form in forms for hit in _hits(form, typed, lexicons, inflected=True) if hit.entry.kind != "person"
    ]
    is_plural = typed[:-1].isupper() and any(hit.spelling == typed[:-1] for hit in plural)
    whole = _hits(key, typed, lexicons, inflected=False)
    return [hit for hit in whole if not (is_plural and hit.spelling.isupper())] + plural


def _hits(key: str, typed: str, lexicons: Sequence[Lexicon], *, inflected: bool) -> Iterator[Hit]:
    for depth, lexicon in enumerate(lexicons):
        for entry in lexicon.entries(key):
            for record in entry.records:
                for own, strength, spelling in record.keys:
                    if own == key and not entry.only_quotes(record, spelling):
                        yield Hit(lexicon, depth, entry, record, strength, spelling, typed, inflected)
                for own, spelling, needs in record.shown:
                    if own == key:
                        hit = Hit(lexicon, depth, entry, record, DERIVED, spelling, typed, inflected)
                        hit.needs = needs
                        yield hit


def choose(hits: list[Hit]) -> tuple[list[Hit], list[Hit]]:
    """The best hits, of which several mean doubt, and those that they shadow: one for each entry."""
    ranked: dict[object, Hit] = {}
    for hit in sorted(hits, key=lambda hit: (hit.rank, TIERS.index(hit.entry.tier), hit.entry.id)):
        ranked.setdefault((hit.lexicon.vault, hit.entry.id), hit)
    found = list(ranked.values())
    best = [hit for hit in found if hit.rank == found[0].rank]
    return best, found[len(best) :]


def look_up(query: str, lexicons: Sequence[Lexicon]) -> list[Hit]:
    """The hits for a name that was asked for outright."""
    typed = query.strip()
    if typed.startswith("[[") and typed.endswith("]]"):
        return linked(typed[2:-2].partition("|")[0], lexicons)
    key = key_of(typed)
    hits = find(key, typed, lexicons)
    for bare in (
        key.removesuffix(" ' s").removesuffix(" '"),
        key.removeprefix("the ").removeprefix("project ").removesuffix(" project"),
        key.rstrip(" ?!,"),
    ):
        if bare != key and not hits:
            hits = list(_hits(bare, typed, lexicons, inflected=True))
    return hits or _with_remarks(typed, lexicons)


def _with_remarks(typed: str, lexicons: Sequence[Lexicon]) -> list[Hit]:
    """`PG / postgres` or `Pim (design)`: a name, and more words that are all in that entry."""
    name, *remarks = (
        typed.replace("(", "/").replace(")", "").replace("（", "/").replace("）", "").replace(",", "/").split("/")
    )
    hits = list(_hits(key_of(name), typed, lexicons, inflected=True)) if remarks else []
    return [hit for hit in hits if all(f" {key_of(remark)} " in f" {key_of(hit.entry.text)} " for remark in remarks)]


def link_target(link: str) -> str:
    """The name of the note that a wikilink leads to."""
    return link[2:-2].partition("|")[0].rstrip("\\").partition("#")[0].rpartition("/")[2].removesuffix(".md")


def linked(target: str, lexicons: Sequence[Lexicon]) -> list[Hit]:
    """The hits for a link's target. Of several entries with its name, it means the one in the file that it leads to."""
    name = link_target(f"[[{target}]]")
    folder = target.partition("#")[0].rpartition("/")[0].lstrip("./")
    ending = fold(f"/{folder}/{name}.md".replace("//", "/"))
    hits = find(key_of(name), name, lexicons)
    in_that_file = [hit for hit in hits if _has_a_file(hit.entry, ending) and (folder or hit.entry.kind != "note")]
    return in_that_file or hits


def _has_a_file(entry: Entry, ending: str) -> bool:
    return any(fold(f"/{record.file}").replace("___", "/").endswith(ending) for record in entry.records)


def resolve(query: str, lexicons: Sequence[Lexicon]) -> Result:
    best, shadowed = choose(look_up(query, lexicons))
    return with_suggestions(result(query, 0, best, shadowed), lexicons)


def result(query: str, start: int, best: list[Hit], shadowed: list[Hit], matched_by: str = "") -> Result:
    if len(best) > 1:
        best = sorted(best, key=lambda hit: hit.lexicon.last_used(hit.entry), reverse=True)
    matches = [hit.match(matched_by) for hit in best]
    if len(best) == 1 and (note := _note_behind(best[0])):
        matches[0].meaning = " — ".join(filter(None, (matches[0].meaning, note.meaning)))
        matches[0].sources += note.match(best[0].lexicon.vault, "exact").sources
    status = "unknown" if not best else "resolved" if len(best) == 1 else "ambiguous"
    return Result(
        query=query, status=status, matches=matches, also=[hit.match() for hit in shadowed if _is_worth_naming(hit)],
        question=_question(query, status, matches), start=start, end=start + len(query),
    )  # fmt: skip


def _note_behind(hit: Hit) -> Entry | None:
    """A file in context adds to what the user's one note of that title says of its subject, and does not hide it."""
    entry, key = hit.entry, key_of(hit.entry.name)
    if not entry.is_only_context:
        return None
    notes = [other for other in hit.lexicon.entries(key) if other.kind == "note" and not other.anchor.archived]
    notes = [note for note in notes if key_of(note.name) == key]
    return notes[0] if len(notes) == 1 and key_of(notes[0].meaning) not in key_of(entry.meaning) else None


def _is_worth_naming(shadowed: Hit) -> bool:
    """A note that only has an entry's name as its title is about that entry, and no other meaning."""
    is_a_title = shadowed.entry.kind == "note" and shadowed.spelling not in shadowed.entry.anchor.aliases
    return shadowed.strength < OUTRIGHT and not is_a_title


def with_suggestions(found: Result, lexicons: Sequence[Lexicon]) -> Result:
    if found.status == "unknown":
        from vault_memory.entries.suggest import suggest

        if matches := suggest(found.query, lexicons):
            found.status, found.matches = "suggested", matches
            found.question = _question(found.query, found.status, matches)
    return found


def _question(query: str, status: str, matches: list[Match]) -> str | None:
    query = one_line(query)
    if status == "unknown":
        return f"What's {query}? I'll remember it."
    if status == "resolved":
        return None
    shown = matches[:_NAMED_IN_A_QUESTION]
    abouts = [one_line(without_name(match.meaning, match.name), 50) for match in shown]
    names = [
        one_line(match.name) + (f" ({about})" if about else "") for match, about in zip(shown, abouts, strict=True)
    ]
    if len(matches) > len(shown):
        names.append(f"one of {len(matches) - len(shown)} more")
    choices = " or ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)
    return f"Which {query}: {choices}?" if status == "ambiguous" else f"By {query}, do you mean {choices}?"
