"""Glossaries and lists of people or projects in CSV or TSV, as spreadsheets and address books export them."""

import re
from collections import Counter
from dataclasses import dataclass

from vault_memory.inbox.csv_rows import Row, all_rows, opening_rows
from vault_memory.inbox.listed import listed_person, listed_term
from vault_memory.language import people
from vault_memory.language.disclaimers import is_retired
from vault_memory.language.vocabulary import gives_names, has, is_label, is_placeholder, says
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.markdown.read.records import alias_list
from vault_memory.store.files import Unreadable

_SEPARATORS = "\t;,|"
_LONGEST_TERM = 6  # words; a column of longer texts holds tasks or remarks

# Headers that say what the vocabulary does not, as address books write them.
_HEADERS = {
    "first": ("first name", "firstname", "given name", "forename", "vorname", "prenom", "voornaam", "fornavn"),
    "last": (
        "last name",
        "lastname",
        "family name",
        "surname",
        "nachname",
        "nom de famille",
        "achternaam",
        "apellidos",
    ),
    "suffix": ("suffix", "name suffix"),
    "name": ("display name", "employee name", "code", "key"),
    "role": ("organization title", "organization 1 title"),
    "affiliation": ("organization name", "organization 1 name", "company name"),
}
_GROUPS = (  # of the vocabulary; a header is in the first that it says
    "term", "full_name", "person", "project", "codename", "name", "role", "affiliation", "meaning",
    "contact", "context", "status",
)  # fmt: skip
# What a candidate keeps.
_TOLD = ("meaning", "role", "other role", "affiliation", "context", "aliases", "status", "suffix")
_TIES = ("relationship", "relation")  # these, like "Title" for Dr or Ms, give way to a better column of roles
_ANOTHER_PERSON = re.compile(r"(?i)\b(?:emergency|kin|parent|guardian|carer|spouse|partner)\b")
_ELDERS = ("parent", "guardian", "father", "mother")  # a job behind one of these is not the child's
_STOPPED = ("waiting", "complete", "dormant")  # groups of the vocabulary, for a project's status
_GONE = ("left", "departed", "resigned", "terminated")  # as a person's status


@dataclass
class _Layout:
    kind: str
    columns: dict[str, int]  # by what they hold: key, last, more (of a meaning), or one of _TOLD
    first_row: int  # of data, among the rows that are not empty
    width: int


def read_spreadsheet(text: str, file: str, *, surely_a_list: bool = True) -> list[Candidate] | None:
    """A candidate for each row; None if the columns are not those of a glossary or of a list of people or projects.

    Unless it is `surely_a_list`, a header has to name a column of meanings or roles.
    """
    openings = {separator: opening_rows(text, separator) for separator in _SEPARATORS}
    separator = max(openings, key=lambda separator: _likelihood(openings[separator]))
    layout = _headed(openings[separator])
    if not surely_a_list and not (layout and layout.columns.keys() & {"meaning", "role"}):
        return None
    if not (layout := layout or _unheaded(openings[separator])):
        return None
    rows = all_rows(text, separator)
    header = rows[layout.first_row - 1][1] if layout.first_row else []
    _refuse_tables_side_by_side(header)
    found, group, previous = [], "", header
    filled = {line + more for line, cells in rows for more in range("".join(cells).count("\n") + 1)}
    for line, cells in _with_run_ons_joined(rows[layout.first_row :], layout):
        if line - 1 not in filled and cells != header and _is_a_header(cells):
            raise Unreadable(f"line {line} is the header of a second table; save that as a file of its own")
        if line - 1 not in filled and previous != [group]:
            group = ""
        if len(cells) == 1 < len(layout.columns) and not _are_people(cells):  # it may head the rows below
            group = cells[0] if _is_a_status_to_tell(cells[0], layout.kind) else ""
        previous = cells
        if cells not in (header, [group]):
            _refuse_a_parted_name(cells, layout, line)
            cells = _with_overflow_joined(cells, layout, separator)
            found.append(_candidate(cells, layout, f"{file}:{line}", group))
    return [candidate for candidate in found if candidate]


def _is_a_status_to_tell(text: str, kind: str) -> bool:
    return is_retired(text) or key_of(text) in _GONE or (kind == "project" and says(text, *_STOPPED))


def _refuse_tables_side_by_side(header: list[str]) -> None:
    is_doubled = len(set(map(key_of, header))) * 2 <= len(header) + 1
    if is_doubled and sum(_holds(label) == "term" for label in header) > 1:
        raise Unreadable("it has two tables side by side; save each as a file of its own")


def _is_a_header(cells: list[str]) -> bool:
    return len(cells) > 1 and all(map(_holds, cells)) and _layout(cells, [], 1) is not None


def _is_unfinished(cells: list[str], at: int) -> bool:
    return len(cells) > at and not cells[at].endswith((".", "!", "?"))


def _with_run_ons_joined(rows: list[Row], layout: _Layout) -> list[Row]:
    """A row of a glossary that has nothing but a meaning goes on with an unfinished one in the row just above."""
    joined: list[Row] = []
    at, previous = layout.columns.get("meaning", 0), 0
    for line, cells in rows:
        runs_on = layout.kind == "term" and at and len(cells) == at + 1 and not any(cells[:at])
        if runs_on and joined and line == previous + 1 and _is_unfinished(joined[-1][1], at):
            joined[-1][1][at] += f" {cells[at]}"
        else:
            joined.append((line, cells))
        previous = line
    return joined


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return widths.most_common(1)[0][0] if widths else 1


def _likelihood(rows: list[list[str]]) -> tuple[int, int]:
    """How well a separator fits: the columns that it finds a header for, and the rows that it parts alike."""
    layout, width = _headed(rows), _usual_width(rows)
    return len(layout.columns) if layout else 0, sum(len(cells) == width for cells in rows) if width > 1 else 0


def _holds(header: str) -> str:
    """What a column holds: a key of _HEADERS, one of _GROUPS, "aliases", or nothing."""
    header = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header.strip()).replace("_", " ")
    for what, spellings in _HEADERS.items():
        if key_of(header) in spellings:
            return what
    if gives_names(header) and not says(header, "codename", "handle", "term") and not has(header, "contact"):
        return "aliases"
    return next((group for group in _GROUPS if says(header, group)), "")


def _headed(rows: list[list[str]]) -> _Layout | None:
    """The layout that the fullest header gives. A title above it names one column at most."""
    best = None
    for at, cells in enumerate(rows):
        layout = _layout(cells, rows, at + 1)
        if layout and (not best or len(layout.columns) > len(best.columns)):
            best = layout
        if best and len(best.columns) > 1 and len(cells) >= _usual_width(rows):
            break
    return best


def _layout(header: list[str], rows: list[list[str]], first_row: int) -> _Layout | None:
    places: dict[str, int] = {}
    for at, label in enumerate(header):
        what = _holds(label)
        if what in ("name", "full_name") and what in places and key_of(label) == key_of(header[places[what]]):
            break  # from here on, the row is about someone else
        if what in ("role", "affiliation") and _is_anothers(label, header[:at]):
            continue
        if what not in places or (what == "role" and key_of(header[places[what]]) in ("title", *_TIES)):
            places[what] = at
        elif what == "role" and key_of(label) not in ("title", *_TIES):
            places.setdefault("other role", at)
    key = next((k for k in ("term", "full_name", "first", "person", "name", "project", "codename") if k in places), "")
    if not key or (len(places.keys() - {""}) == 1 and first_row > 1 and _is_data(rows[first_row - 2])):
        return None
    kind = _kind(key, places, [cells[places[key]] for cells in rows[first_row:] if len(cells) > places[key]])
    columns = _columns(key, places, len(header))
    if kind == "term" and (more := _second_meaning(header, columns)) is not None:
        columns["more"] = more
    return _Layout(kind, columns, first_row, len(header)) if kind else None


def _second_meaning(header: list[str], columns: dict[str, int]) -> int | None:
    """A glossary may both spell a term out and explain it."""
    free = (
        at for at, label in enumerate(header) if at not in columns.values() and key_of(label) not in _HEADERS["name"]
    )
    return next((at for at in free if _holds(header[at]) in ("term", "full_name", "name", "meaning")), None)


def _is_anothers(label: str, before: list[str]) -> bool:
    """Whether a column of roles or firms is about someone else, as “Relation 1 - Label” is, or about a second job."""
    is_a_tie = key_of(label) in _TIES and any(map(_ANOTHER_PERSON.search, before))
    is_numbered = re.match(r"relation \d|organization [2-9]", key_of(label)) is not None
    return is_a_tie or is_numbered or any(key_of(one) in _ELDERS for one in before)


def _columns(key: str, places: dict[str, int], width: int) -> dict[str, int]:
    """The column of each thing that a candidate takes, given what the key column holds."""
    columns = {what: at for what, at in places.items() if what in _TOLD}
    columns["key"] = places[key]
    if key == "first" and (last := places.get("last", places.get("name"))) is not None:
        columns["last"] = last
    if key == "project" and "codename" in places:
        columns.setdefault("aliases", places["codename"])
    if key == "term" and "meaning" not in columns:
        _find_meanings(columns, places, width)
    return columns


def _is_data(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1


def _find_meanings(columns: dict[str, int], places: dict[str, int], width: int) -> None:
    """In a glossary with no column called so, they are under "Name", in the only other column, or under "Notes"."""
    for what in ("full_name", "name", "" if width == 2 else "name", "context"):
        if what in places:
            columns["meaning"] = places[what]
            if what == "context":
                del columns["context"]
            return


def _kind(key: str, places: dict[str, int], names: list[str]) -> str:
    if key in ("term", "project", "codename"):
        return "term" if key == "term" else "project"
    if key != "name" or places.keys() & {"role", "affiliation", "contact"} or _are_people(names):
        return "person"
    return "term" if "meaning" in places and _are_short(names) else ""


def _are_people(names: list[str]) -> bool:
    natural = [people.in_natural_order(name.strip()) for name in names]
    full = [name for name in natural if people.is_full_name(name)]
    return len(full) * 2 > len(names) and any(people.is_given_name(people.name_parts(name)[0]) for name in full)


def _are_short(names: list[str]) -> bool:
    terms = [name for name in names if len(name.split()) <= _LONGEST_TERM and any(map(str.isalpha, name))]
    return len(terms) * 2 > len(names)


def _unheaded(rows: list[list[str]]) -> _Layout | None:
    """Two columns are a name and what it is. With more, nothing tells which is which."""
    pairs = [at for at, cells in enumerate(rows) if _is_data(cells)]
    if _usual_width(rows) != 2 or not pairs:
        return None
    left, right = ([rows[at][column] for at in pairs] for column in (0, 1))
    is_reversed = sum(map(str.isupper, right)) * 2 > len(right) and not any(map(str.isupper, left))
    is_reversed = is_reversed and not _are_people(left)  # "Ann Lee, CTO"
    names, meanings = (right, left) if is_reversed else (left, right)
    if not _are_short(names) or sum(any(map(str.isalpha, text)) for text in meanings) * 2 <= len(meanings):
        return None
    first_row = pairs[0] + 1 if is_label(meanings[0]) else pairs[0]
    columns = {"key": 1, "meaning": 0} if is_reversed else {"key": 0, "meaning": 1}
    return _Layout("person" if _are_people(names) else "term", columns, first_row, 2)


def _refuse_a_parted_name(cells: list[str], layout: _Layout, line: int) -> None:
    """`Lund, Pia` without quotes moves each later cell under the wrong header."""
    if layout.kind == "person" and len(cells) > layout.width > layout.columns["key"] and "last" not in layout.columns:
        surname, following = cells[layout.columns["key"] :][:2]
        if " " not in surname and people.is_given_name(following):
            raise Unreadable(f"line {line} has more cells than the header; put a name that has a comma in quotes")


def _with_overflow_joined(cells: list[str], layout: _Layout, separator: str) -> list[str]:
    """In a list typed by hand, a last column's text may hold the separator without quotes."""
    last = layout.width - 1
    if last not in layout.columns.values():
        return cells
    return [*cells[:last], f"{separator} ".join(filter(None, cells[last:]))]


def _candidate(cells: list[str], layout: _Layout, source: str, group: str) -> Candidate | None:
    def cell(what: str) -> str:
        at = layout.columns.get(what)
        return cells[at] if at is not None and at < len(cells) else ""

    has_stopped = layout.kind == "project" and has(cell("status"), *_STOPPED)
    status = cell("status") if has_stopped or _is_a_status_to_tell(cell("status"), layout.kind) else group

    def with_status(text: str) -> str:
        """Without "Deprecated" or "Former", the row would pass for current."""
        return f"{text} ({status})" if text and status else text

    aliases = alias_list(cell("aliases").replace(" ::: ", ", "))  # as Google Contacts parts several values
    if layout.kind == "person":
        name = " ".join(map(cell, ("key", "last", "suffix")))
        role = cell("role") or cell("other role") or cell("meaning")
        role = "" if says(role, "honorific") and "role" in layout.columns and not has(role, "job") else role
        role = with_status(role) if role else status
        return listed_person(name, source, role=role, organisation=cell("affiliation"), nicknames=aliases)
    parts = [
        cell(what) for what in sorted(layout.columns, key=layout.columns.__getitem__) if what in ("meaning", "more")
    ]
    meaning = with_status(" — ".join(dict.fromkeys(part for part in parts if part and not is_placeholder(part))))
    return listed_term(cell("key"), source, kind=layout.kind, meaning=meaning, context=cell("context"), aliases=aliases)
