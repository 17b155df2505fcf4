"""What is read as one entry and may be two, so that a write to one would take the other's words."""

import re
from collections.abc import Sequence
from itertools import combinations

from vault_memory.draft import Draft
from vault_memory.edit.placement import declares
from vault_memory.entries.entry import Entry, says_the_same
from vault_memory.entries.namesakes import are_two_symbols
from vault_memory.errors import Conflict, VaultError
from vault_memory.language import people
from vault_memory.language.disclaimers import is_retired
from vault_memory.language.vocabulary import has
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import differ_in_accents
from vault_memory.markdown.syntax.inline import links
from vault_memory.markdown.syntax.page import Misread
from vault_memory.markdown.write.profile_fields import opening
from vault_memory.model import Record

_PARTS = r"\w / \w| (?:vs\.?|respectively)\b"
_QUALIFIER = re.compile(r" \(([^\s()]+(?: [^\s()]+)?)\)$")
_MOST_COMPARED = 20  # records
_LONGEST_FILLER = 3  # characters, as in "the" and "for"


def refuse_a_shared_row(record: Record, *, only_if_sure: bool = False) -> None:
    """Such as `ARR / MRR — annual / monthly revenue`."""
    has_several = re.search(r"/|,| and | & | vs\.? ", record.written) and record.written != record.name
    is_a_series = len({re.sub(r"\d+", "#", name) for name in (record.name, *record.aliases)}) == 1  # P0, P1, P2
    may_be_parted = _is_parted_by_and(record) or _has_a_part_for_each(record)
    is_parted = re.search(_PARTS, record.meaning) or _is_slashed(record) or (may_be_parted and not only_if_sure)
    if has_several and (is_parted or (is_a_series and record.aliases)):
        place = f"{record.file}:{record.line}"
        raise VaultError(f"{place} gives the meanings of {record.written} together. Edit it by hand.")


def _is_slashed(record: Record) -> bool:
    """As `ARR, MRR — annual/monthly revenue` is, and `pitch, outreach — DM/email to a lead` is not."""
    initials = {name[0].lower() for name in (record.name, *record.aliases)}
    for run in re.findall(r"\b\w+(?: ?/ ?\w+)+", record.meaning):
        has_the_initials = {word.strip()[0].lower() for word in run.split("/")} == initials
        if "/" in record.written or has_the_initials or run == record.meaning:
            return True
    return False


def _is_parted_by_and(record: Record) -> bool:
    """As `R, W — read and write` is. Names that open alike, as in `PnL, P&L — profit and loss`, are of one thing."""
    parts = re.split(" (?:and|or) ", record.meaning.lower())
    initials = {name[0].lower() for name in (record.name, *record.aliases)}
    return len(parts) > 1 and (len(initials) > 1 or {part[:1] for part in parts} == initials)


def _has_a_part_for_each(record: Record) -> bool:
    """As `AM, PM — morning, afternoon` has, or `QA, UAT — testing by us; testing by them`."""
    names, parts = [record.name, *record.aliases], [part.split() for part in re.split("[,;] ", record.meaning.lower())]
    if len(parts) != len(names) or not record.aliases or not all(parts):
        return False
    have_the_initials = all(name[0].lower() == part[0][0] for name, part in zip(names, parts, strict=True))
    are_single_words = max(map(len, parts)) == 1 and "," in record.meaning  # `merge` parts two wordings by a semicolon
    return have_the_initials or are_single_words or len({part[0] for part in parts}) == 1


def refuse_half_a_row(entry: Entry, name: str) -> None:
    """Where a whole entry is to be forgotten or renamed, and `name` is only one of its row's terms."""
    for record in entry.records if entry.kind == "term" else ():
        if re.search("[/,]", record.written) and key_of(record.written) != key_of(name):
            refuse_a_shared_row(record, only_if_sure=True)
            is_a_part = key_of(name) in map(key_of, record.name.split("/")) and "/" in record.name
            if is_a_part and not declares([r for r in entry.records if r.written != record.written], name):
                raise Conflict(f"{name} is only a part of {record.name}. If you mean all of that, give it whole.")


def refuse_renaming_several(entry: Entry, name: str) -> None:
    """A new name leads the whole row, which in `Jira / Confluence` is about two things, and in `PG / postgres` one."""
    for record in entry.records if entry.kind == "term" else ():
        others = (other for other in record.aliases if f"/ {other}" in record.written)
        if key_of(name) != key_of(record.written) and not all(_is_short_for(record.name, own) for own in others):
            raise Conflict(f"{record.written} may be several things. To rename them all, give that whole.")


def is_one_of_several(entry: Entry, name: str) -> bool:
    """Whether a name is one of a row's, such as `Dev/Staging` or `Jira / Confluence`, and not what that goes by."""
    if entry.kind != "term" or key_of(name) == key_of(entry.name):
        return False
    parts = {key_of(part) for record in entry.records if "/" in record.written for part in record.written.split("/")}
    return key_of(name) in parts and ("/" in entry.name or not _is_short_for(entry.name, name))


def refuse_one_of_several(entry: Entry, name: str) -> None:
    """What is said of that name would be told of the row's others too."""
    if is_one_of_several(entry, name):
        raise Conflict(
            f"{name} shares a row with other names, at {entry.anchor.file}:{entry.anchor.line}. If you mean all of "
            f"them, give {entry.name}; if not, give {name} a row of its own first."
        )


def _is_short_for(one: str, other: str) -> bool:
    """Whether either has the other's letters, in order and from the first."""
    short, long = sorted((key_of(one), key_of(other)), key=len)
    letters = iter(long)
    return short[:1] == long[:1] and all(letter in letters for letter in short if letter.isalpha())


def refuse_another_spelling(entry: Entry, name: str) -> None:
    """A look-up passes over accents and case, but papa may not be papá, nor MW mW."""
    spellings = [
        own for record in entry.records for own in (record.name, *record.aliases) if key_of(own) == key_of(name)
    ]
    are_others = all(differ_in_accents(own, name) or are_two_symbols(own, name) for own in spellings)
    if entry.kind == "term" and spellings and are_others:
        raise Conflict(f"There is only {spellings[0]}. If you mean that, give its spelling.")


def refuse_a_mixed_entry(draft: Draft, entry: Entry, touched: Sequence[Record] = ()) -> None:
    """Raise `Misread` if its records are qualified apart, as Gold (EU) and Gold (US) are, if it is listed as two
    people, or if one of its rows also names another entry, as `Basic / Pro` does. A line about several people counts
    only if it is `touched`, as all are by default."""
    refuse_two_listed(entry)
    for one, other in combinations(entry.records[:_MOST_COMPARED], 2):
        ours, theirs = (_qualifier(draft, record) for record in (one, other))
        are_set_apart = key_of(ours) != key_of(theirs) and ((ours and theirs) or is_retired(ours + theirs))
        is_linked = _leads_to(one, other) or _leads_to(other, one)
        if are_set_apart and not is_linked and not says_the_same(one.meaning, other.meaning):
            places = f"{one.file}:{one.line} and {other.file}:{other.line}"
            raise Misread(f"{entry.name} is qualified differently at {places}, and may be two entries")
        if _are_two_of_a_name(draft, one, other):
            places = f"{one.file}:{one.line} and line {other.line}"
            raise Misread(f"{entry.name} is listed twice with another role, at {places}, and may be two people")
    if shared := next((record for record in touched or entry.records if _lists_several_people(record, entry)), None):
        raise Misread(f"{shared.written} at {shared.file}:{shared.line} may be about several people")
    for record in (record for record in entry.records if "/" in record.written and record.kind != "person"):
        named = (other for alias in record.aliases for other in draft.index.entries(key_of(alias)))
        if any(other.id != entry.id and other.kind == entry.kind and other.name in record.aliases for other in named):
            raise Misread(f"{record.written} at {record.file}:{record.line} is about two entries")


def _leads_to(row: Record, profile: Record) -> bool:
    """Whether a row gives the profile's path."""
    paths = (link.lstrip("./") for link in (*row.links, *links(row.meaning)) if "/" in link)
    return any(profile.file.removesuffix(".md").endswith(path) for path in paths)


def _are_two_of_a_name(draft: Draft, one: Record, other: Record) -> bool:
    """Whether one list has two rows for a name, and each gives a job of which the other has no word."""
    if not (one.kind == other.kind == "person" and one.file == other.file and one.written == other.written):
        return False
    if not all(record.form in ("row", "bullet") and has(record.meaning, "job") for record in (one, other)):
        return False
    page = draft.page(one.file)
    is_one_list = page.section_at(page.span(one)[0]) is page.section_at(page.span(other)[0])
    ours, theirs = (_telling_words(record.meaning) for record in (one, other))
    return is_one_list and one.tier != "context" and ours.isdisjoint(theirs)


def refuse_two_listed(entry: Entry) -> None:
    for one, other in combinations(entry.records[:_MOST_COMPARED], 2):
        if _are_two_listed(one, other, entry):
            raise Misread(f"{one.name} and {other.name} in {one.file} are read as {entry.name}, and may be two people")


def _lists_several_people(record: Record, entry: Entry) -> bool:
    """As `Cy Dunn, Di Fox` does, unless a profile has both as its names."""
    if record.kind != "person" or record.form == "profile":
        return False
    names = [name for name in (record.name, *record.aliases) if name in record.written]
    is_one = entry.profile and all(declares([entry.profile], name) for name in names if " " in name)
    return not is_one and people.may_be_several(names)


def _are_two_listed(one: Record, other: Record, entry: Entry) -> bool:
    """Whether the hot cache has a row for each of two names that are not short for the entry's. What they are taken to
    be nicknames of may be their team."""
    if entry.kind != "person" or one.tier != "hot" or one.file != other.file or key_of(one.name) == key_of(other.name):
        return False
    return not any(people.goes_by(entry.name, [record.name]) for record in (one, other))


def _qualifier(draft: Draft, record: Record) -> str:
    """A word or two in brackets after its name, unless they are a person's nickname or job."""
    is_a_profile = record.form == "profile"
    found = _QUALIFIER.search(opening(draft.page(record.file)).title if is_a_profile else record.written)
    remark = found[1] if found else ""
    if record.kind == "person" and remark:
        is_a_name = remark[0] in "@#" or people.is_given_name(remark) or people.goes_by(record.name, [remark])
        return "" if is_a_name or has(remark, "job") else remark
    return remark


def mentions(entry: Entry) -> list[Record]:
    """The lines in context that give a person as the value of something else, as `Author | Ann Lee` does."""
    in_context = entry.in_tier("context") if entry.kind == "person" else []
    found = [record for record in in_context if record.kind == "term" and record.guess and record.form != "profile"]
    return [record for record in found if not people.goes_by(entry.name, [record.name])]


def strangers(entry: Entry, name: str) -> list[Record]:
    """The rows of terms that have only an alias in common with its note, as CRM may with a project. A write to the
    entry by this `name` is not about them."""
    note = next((record for record in entry.records if record.form == "profile"), None)
    if note is None:
        return []
    rows = (r for r in entry.records if r.kind == "term" and r.form != "profile" and r.meaning and not r.guess)
    apart = (row for row in rows if not declares([row], name) and not declares([row], note.name))
    said = [text for text in (note.name, note.meaning) if text]
    return [row for row in apart if not any(says_the_same(row.meaning, text) for text in said)]


def unrelated_terms(entry: Entry) -> list[Record]:
    """The rows of terms that are called as a project is, or in context as a term is, and have no word in common with
    what that is said to be."""
    if entry.kind == "term":
        own, others = entry.without(entry.asides).records, entry.asides
    else:
        own, others = [record for record in entry.records if record.kind == "project"], entry.records
    if not any(record.meaning for record in own):
        return []
    known = _telling_words(Entry(own).text) | _telling_words("project codename initiative")
    rows = (r for r in others if r.kind == "term" and r.form != "profile" and declares([r], entry.name))
    return [row for row in rows if row.meaning and known.isdisjoint(_telling_words(row.meaning))]


def _telling_words(text: str) -> set[str]:
    return {word for word in key_of(text).split() if len(word) > _LONGEST_FILLER}
