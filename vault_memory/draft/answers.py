"""What names resolve to before and after a change, for those names that its records have."""

from collections import Counter
from collections.abc import Iterator

from vault_memory.entries.entry import Entry, join
from vault_memory.entries.lexicon import Lexicon
from vault_memory.language.words import key_of
from vault_memory.model import HINTED, OUTRIGHT, Record
from vault_memory.resolve import choose, look_up
from vault_memory.store.caches.index import Index


class Answers:
    """Both sides are joined from the same few records: those that changed, and the entries that share a name."""

    def __init__(self, index: Index, reread: dict[str, list[Record]]) -> None:
        old = [(_wording(record), record) for file in reread for record in index.records_in(file)]
        new = [(_wording(record), record) for records in reread.values() for record in records]
        was, will = (Counter(wording for wording, _ in side) for side in (old, new))
        differing = {wording for wording, _ in was.items() ^ will.items()}
        changed = [record for wording, record in (*old, *new) if wording in differing]
        self._names = sorted({name for record in changed for name in _names(record)})
        self._own_files = {record.file for record in changed if record.form in ("profile", "note")}
        near = _near(index, changed)
        others = [record for record in near if record.file not in reread]
        wanted = differing | set(map(_wording, near))
        self._entries = join(others + [record for wording, record in new if wording in wanted])
        self._old_entries = join(others + [record for wording, record in old if wording in wanted])
        self._before = Lexicon(self._old_entries)
        self._after = Lexicon(self._entries)

    def changed(self, subjects: list[Entry], names: list[str]) -> Iterator[tuple[str, list[str]]]:
        """Each name that would resolve otherwise, with the names of the subjects that it did or would lead to."""
        about = {key_of(name): name for name in (*names, *(entry.name for entry in subjects))}
        places = {(r.file, r.line, r.name): entry.name for entry in subjects for r in entry.records}
        for name in self._names:
            was, will = _meant(name, self._before), _meant(name, self._after)
            concerned = [
                places[at] for entry in was for r in entry.records if (at := (r.file, r.line, r.name)) in places
            ]
            concerned += [subject for entry in (*was, *will) for subject in self._subjects_in(entry, about)]
            if was and not _is_a_guess(was) and not _are_the_same(was, will, in_wording=not concerned):
                yield name, concerned

    def taken_over(self, subjects: list[Entry]) -> Iterator[tuple[str, Entry]]:
        """Each name that would no longer lead to a bystander whose first name, surname or plural it is."""
        concerned = {subject.name for subject in subjects}
        for name in self._names:
            was, will = _meant(name, self._before), _meant(name, self._after)
            if not (was and will):
                continue
            old = was[0]
            is_a_bystander = old.kind != "note" and old.name not in concerned
            if is_a_bystander and key_of(name) not in _declared(old) and not any(_continues(new, old) for new in will):
                yield name, old

    def _subjects_in(self, entry: Entry, about: dict[str, str]) -> list[str]:
        """A change to an entry's own file is about that entry, whether or not the operation says so."""
        found = [about[key] for key in _declared(entry) if key in about]
        is_own = any(r.form in ("profile", "note") and r.file in self._own_files for r in entry.records)
        return found or ([entry.name] if is_own else [])

    def are_one(self, name: str, other: str) -> bool:
        """Whether one entry would have both names, and, if the second is new, none would have that alone."""
        having = [entry for entry in self._entries if key_of(other) in _declared(entry) and entry.kind != "note"]
        has_both = [key_of(name) in _declared(entry) for entry in having]
        is_new = not any(key_of(other) in _declared(entry) for entry in self._before.entries(key_of(other)))
        return any(has_both) and (all(has_both) or not is_new)

    def not_moved(self, moved: list[Entry]) -> Iterator[Entry]:
        """Those that would have no record in the other tier."""
        for entry in moved:
            records = (record for new in self._entries if _continues(new, entry) for record in new.records)
            if not any((r.tier == "hot") != (entry.tier == "hot") for r in records if r.tier != "note"):
                yield entry

    def split(self, subjects: list[Entry]) -> Iterator[Entry]:
        """Those whose hot row would no longer join their other records, and so hide them."""
        for entry in subjects:
            was, will = (
                [one for one in side.entries(key_of(entry.name)) if _continues(one, entry)]
                for side in (self._before, self._after)
            )
            if 0 < len(was) < len(will) and any(one.anchor.tier == "hot" for one in will):
                yield entry

    def joined_by_another(self, moved: list[Entry]) -> Iterator[Entry]:
        """Those whose new record a namesake's row would be read as a part of."""
        old_rows = {_row(record) for entry in self._old_entries for record in entry.records if not record.hinted}
        for entry in moved:
            own = set(map(_row, entry.records))
            for new in (new for new in self._entries if _continues(new, entry)):
                rows = {_row(record) for record in new.records if record.kind == entry.kind}
                anothers = (rows & old_rows) - own
                if anothers and rows != anothers:
                    yield entry


def _row(record: Record) -> tuple[str, str, str]:
    return record.file, record.written or record.name, record.meaning


def _wording(record: Record) -> tuple[object, ...]:
    """All of a record that decides what a name resolves to, whatever its line."""
    return record.file, record.kind, record.meaning, record.qualifier, tuple(record.keys), tuple(record.seeks)


def _names(record: Record) -> Iterator[str]:
    """What it answers to, apart from whole keys such as `Otto "Ace" Berg`, whose parts are names."""
    for _, strength, name in record.keys:
        is_a_fragment = name.endswith(")") and "(" not in name
        if strength < OUTRIGHT and (name != record.written or name == record.name) and not is_a_fragment:
            yield name


def _near(index: Index, changed: list[Record]) -> list[Record]:
    """The records of the entries that these could join or shadow."""
    keys = {key for record in changed for key, _, _ in record.keys}
    keys |= {key_of(link.rpartition("/")[2]) for record in changed for link in record.links}
    keys |= {key_of(record.meaning) for record in changed if record.kind == "project"}  # a codename's row
    records = (record for key in keys if key for entry in index.entries(key) for record in entry.records)
    return list({(record.file, record.line, record.name): record for record in records}.values())


def _meant(name: str, lexicon: Lexicon) -> list[Entry]:
    return [hit.entry for hit in choose(look_up(name, [lexicon]))[0]]


def _declared(entry: Entry) -> set[str]:
    return {key for record in entry.records for key, strength, _ in record.keys if strength <= HINTED}


def _continues(new: Entry, old: Entry) -> bool:
    is_of_its_kind = new.kind == old.kind or (old.kind, new.kind) == ("term", "project")
    return is_of_its_kind and (new.name == old.name or key_of(old.name) in _declared(new))


def _are_the_same(was: list[Entry], will: list[Entry], *, in_wording: bool) -> bool:
    """A term and a project of one name may become one entry, as they are in deep storage. No others may."""
    become_one = sorted(entry.kind for entry in was) == ["project", "term"] and len(will) == 1 and not in_wording
    if len(was) != len(will) and not become_one:
        return False
    return all(
        any(_continues(new, old) and (new.meaning == old.meaning or not in_wording) for new in will) for old in was
    )


def _is_a_guess(entries: list[Entry]) -> bool:
    """Whether they are only read from lines that are often no definition, such as a footnote's."""
    return all(
        record.hinted and record.form not in ("profile", "note") for entry in entries for record in entry.records
    )
