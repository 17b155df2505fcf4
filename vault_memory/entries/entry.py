"""One person, term or project is one entry, joined from its records in every tier."""

from __future__ import annotations

import time

from vault_memory.entries.namesakes import are_titled_apart, are_two_people, are_two_symbols
from vault_memory.language.words import key_of, listed
from vault_memory.model import TIERS, Match, Record, Source, Tie

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_PARTING = frozenset(",;:.()—…→、。")
_JOINING_ORDER = ("profile", "glossary", "hot", "context", "note")


class Entry:
    def __init__(self, records: list[Record]) -> None:
        self.records = sorted(records, key=lambda r: (TIERS.index(r.tier), r.hinted, r.owner, *_nearness(r)))
        self.anchor = records[0]  # the record that the others joined, which has the fullest name
        self.kind = next((record.kind for record in records if record.kind != "term"), "term")
        self.name = self.anchor.full_name or (self.anchor if self.kind != "term" else self.records[0]).name
        if self.anchor.full_name and self.only_quotes(self.anchor, self.name):
            self.name = self.anchor.name
        self.id = (self.anchor.file, self.anchor.line, self.anchor.name)
        self.tier = self.records[0].tier

    @property
    def meaning(self) -> str:
        """The earliest tier's wording, unless that only repeats the name, as a nickname's row does."""
        meanings = [record.meaning for record in self.records if record.meaning and not self._only_remarks(record)]
        return next((text for text in meanings if key_of(text) != key_of(self.name)), meanings[0] if meanings else "")

    def _only_remarks(self, row: Record) -> bool:
        """As `Gigi | Gina Gold (she dislikes it)` does, where her profile gives her role."""
        remark = row.meaning.removeprefix(f"{self.name} (")
        if self.kind != "person" or row.tier != "glossary" or remark == row.meaning or not remark[:1].islower():
            return False
        return any(key_of(label) == "role" for label in self.profile.details) if self.profile else False

    @property
    def aliases(self) -> list[str]:
        names = {key_of(self.name): self.name}
        for record in self.records:
            for name in (record.name, *record.aliases):
                if not self.only_quotes(record, name):
                    names.setdefault(key_of(name), name)
        return list(names.values())[1:]

    def only_quotes(self, row: Record, name: str) -> bool:
        """Whether what reads as a name in a hot row is only a piece of what the user's own note says: the HR of
        `Onboarding (HR)`, or the firm in `Sue | Morgan Stanley`."""
        note = self.profile if row.tier == "hot" and row.written != name else None
        if not note or not note.own or any(key == key_of(name) for key, _, _ in note.keys):
            return False
        rest, quoted = row.written, [text for text in (row.guess, row.full_name) if text in note.meaning]
        for own in sorted((note.name, *note.aliases), key=len, reverse=True):
            quoted += [own] if own in rest and ("/" in own or "(" in own) else []
            rest = rest.replace(own, " ", 1)
        return any(_has_words(text, name) for text in quoted) and not _has_words(rest, name)

    @property
    def details(self) -> dict[str, str]:
        details: dict[str, str] = {}
        for record in self.records:
            for label, value in record.details.items():
                known = details.get(label, "")
                details[label] = value if known in value else known if value in known else f"{known}; {value}"
        today = time.strftime("%Y-%m-%d")
        facts = [text for r in self.records for text, since, until in r.facts if since <= today < (until or "9")]
        return details | {"Facts": "; ".join(facts)} if facts else details

    @property
    def text(self) -> str:
        """All that its records say, on one line."""
        told = ((r.written, r.full_name, *r.aliases, r.meaning, *r.details.values()) for r in self.records)
        return " ".join(" ; ".join(text for texts in told for text in texts).split())

    @property
    def profile(self) -> Record | None:
        """The file that what is remembered about it goes into, if it has one. A project's task file is never that."""
        profiles = (record for record in self.records if record.form == "profile" and record.kind == self.kind)
        return next((record for record in profiles if not (record.own and self.has_task_file(record.handle))), None)

    @property
    def is_only_context(self) -> bool:
        """Whether a file in memory/context/ is about it, and no earlier tier has it."""
        return self.tier == "context" and self.profile is not None and not self.profile.own

    def has_task_file(self, stem: str) -> bool:
        """Whether our records name a file called so, in whatever folder."""
        naming = (r for r in self.records if not r.own and (r.tier == "note" or r.form == "profile"))
        return any(key_of(link.rpartition("/")[2]) == key_of(stem) for record in naming for link in record.links)

    @property
    def asides(self) -> list[Record]:
        """Lines in context, or plain ones, that open with its name and say something else than its definitions do."""
        defining = [r.meaning for r in self.records if r.tier in ("hot", "glossary", "profile") and not r.hinted]
        loose = (r for r in self.records if defining and r.form != "profile" and (r.tier == "context" or r.hinted))
        return [record for record in loose if not any(says_the_same(record.meaning, text) for text in defining)]

    def has_a_word_of(self, text: str) -> bool:
        return not set(filter(str.isalnum, key_of(text).split())).isdisjoint(key_of(self.text).split())

    def without(self, records: list[Record]) -> Entry:
        left_out = set(map(id, records))
        rest = [record for record in self.records if id(record) not in left_out]
        return Entry(sorted(rest, key=lambda record: record is not self.anchor))

    def in_tier(self, tier: str) -> list[Record]:
        return [record for record in self.records if record.tier == tier]

    def match(self, vault: str, matched_by: str) -> Match:
        return Match(
            kind=self.kind, name=self.name, meaning=self.meaning, aliases=self.aliases, details=self.details,
            tier=self.tier, vault=vault, matched_by=matched_by,
            sources=[Source(file=record.file, line=record.line, text=record.meaning) for record in self.records],
        )  # fmt: skip


def _has_words(text: str, words: str) -> bool:
    return f" {key_of(words)} " in f" {key_of(text)} "


def _nearness(record: Record) -> tuple[bool, bool, bool, int, str, int]:
    """Within a tier, the user's own note comes first, and of several, a live one that is named for its subject."""
    stem = record.file[:-3]  # so that a file comes before its copies
    if not record.own:
        return record.archived, True, False, 0, stem, record.line
    is_a_readme = not stem.endswith(record.handle)
    return record.archived, False, is_a_readme, record.file.count("/"), stem, record.line


def says_the_same(one: str, other: str) -> bool:
    """Whether one wording holds the other."""
    shorter, longer = sorted((f" {key_of(one)} ", f" {key_of(other)} "), key=len)
    return shorter in longer or shorter.isspace()


def is_one_meaning(one: str, other: str) -> bool:
    """Whether one wording is the other, or a part of it that punctuation sets off. Any word more may make another
    thing of it, as "assistant" does of a project manager."""
    shorter, longer = sorted(map(_phrases, (one, other)), key=len)
    return shorter in longer or _phrases("") == shorter


def _phrases(meaning: str) -> str:
    """Its words but for articles, with a bar at either end and for each run of punctuation."""
    words = (word for word in key_of(meaning.replace(" - ", ", ")).split() if word not in ("a", "an", "the"))
    phrases = " ".join("|" if word in _PARTING else word for word in words).split("|")
    return f"|{'|'.join(filter(None, map(str.strip, phrases)))}|"


def join(records: Iterable[Record]) -> list[Entry]:
    """Each record joins the one entry that offers what it seeks. In doubt it stays an entry of its own."""
    groups: list[list[Record]] = []
    offered: dict[str, dict[int, list[Record]]] = {}
    for record in sorted(records, key=_joining_order):
        group = _group_for(record, offered)
        if group is None:
            groups.append(group := [])
        group.append(record)
        for tie in record.offers:
            offered.setdefault(tie, {})[id(group)] = group
    return [Entry(group) for group in groups]


def _joining_order(record: Record) -> tuple[object, ...]:
    depth = _JOINING_ORDER.index(record.tier)
    return not record.full_name, record.kind == "term", depth, record.hinted, *_nearness(record)


_CROWD = 50  # a tie that more entries offer tells nothing, and weighing them all would take quadratic time


def _group_for(record: Record, offered: dict[str, dict[int, list[Record]]]) -> list[Record] | None:
    for tie in record.seeks:
        offering = offered.get(tie, {})
        groups = (
            [group for group in offering.values() if _may_join(record, group, tie)] if len(offering) <= _CROWD else []
        )
        if len(groups) > 1:
            alike = _saying(groups, record.meaning, is_one_meaning) or _saying(groups, record.meaning, says_the_same)
            groups = alike or [group for group in groups if not group[0].hinted and group[0].name == record.name]
        if len(groups) == 1:
            return groups[0]
    return None


def _saying(groups: list[list[Record]], meaning: str, is_alike: Callable[[str, str], bool]) -> list[list[Record]]:
    return [group for group in groups if any(record.meaning and is_alike(record.meaning, meaning) for record in group)]


def _may_join(record: Record, group: list[Record], tie: str) -> bool:
    others = group[:_CROWD]
    if tie.startswith(Tie.SAME_NOTE):
        return record.kind == group[0].kind
    if tie.startswith(Tie.SYNC_COPY):
        return _has_the_role(record, others)
    if any(_are_namesakes(record, other) for other in others):
        return False
    if not tie.startswith(Tie.FILE) and any(_are_told_apart(record, other) for other in others):
        return False
    if tie.startswith((Tie.FILE, Tie.TWO_WORDS)) and record.full_name:
        return all(_may_be_one(record, other) for other in others if other.full_name)
    if tie.startswith(Tie.FIRST_NAME):
        return _has_the_role(record, others)
    if tie.startswith((Tie.FILE, Tie.FULL_NAME, Tie.NICK_AND_SURNAME, Tie.PROJECT)):
        return True
    return all(_agrees(record, other, group) for other in others if _is_peer(record, other))


def _has_the_role(record: Record, others: list[Record]) -> bool:
    return any(other.meaning and key_of(other.meaning) == key_of(record.meaning) for other in others)


def _are_namesakes(record: Record, other: Record) -> bool:
    """Two files are about two things, unless one is ours and one the user's, or they are, say, a firm and a concept."""
    if record.form != "profile" or other.form != "profile":
        return False
    if record.own != other.own:
        are_alike = record.meaning and other.meaning and says_the_same(record.meaning, other.meaning)
        return are_titled_apart(record, other) and not are_alike
    if record.own and record.full_name and key_of(record.full_name) == key_of(other.full_name):
        return not says_the_same(record.meaning, other.meaning)  # or one is a stub
    return not record.own or record.tier == other.tier or "person" in (record.kind, other.kind)


def _are_told_apart(record: Record, other: Record) -> bool:
    """By their names, unless one has the other's as an alias."""
    if record.name in other.aliases or other.name in record.aliases:
        return False
    if record.kind == other.kind == "term":
        return are_two_symbols(record.name, other.name) and not says_the_same(record.meaning, other.meaning)
    if record.full_name == other.full_name and not record.qualifier:
        return False
    return are_two_people(record, other, say_the_same=says_the_same(record.meaning, other.meaning))


def _is_peer(record: Record, other: Record) -> bool:
    """Whether two rows stand side by side, so that different wordings mean different things."""
    in_one_place = other.file == record.file if record.kind == "project" else other.own == record.own
    is_a_row = other.form != "profile" and not other.owner and not (record.own and record.form == "profile")
    return other.tier == record.tier and in_one_place and is_a_row


def _agrees(record: Record, peer: Record, group: list[Record]) -> bool:
    is_remark = record.hinted and not record.aliases and not group[0].hinted
    is_its_codename = (record.kind, peer.kind) == ("term", "project") and _share_a_word(record.meaning, peer.meaning)
    is_a_nickname = record.kind == "person" and (record.meaning == peer.name or peer.meaning == record.name)
    is_alike = is_remark or is_its_codename or is_a_nickname or is_one_meaning(record.meaning, peer.meaning)
    return is_alike and record.qualifier == peer.qualifier


def _share_a_word(one: str, other: str) -> bool:
    shared = set(key_of(one).split()) & set(key_of(other).split())
    return any(len(word) > 4 and not listed(word, "common") for word in shared)


def _may_be_one(person: Record, other: Record) -> bool:
    """Whether one's full name holds the other's, or is a name that the other had."""
    ours, theirs = (next(tie for tie in r.seeks if tie.startswith(Tie.FULL_NAME)) for r in (person, other))
    shorter, longer = sorted((set(tie.removeprefix(Tie.FULL_NAME).split()) for tie in (ours, theirs)), key=len)
    return shorter <= longer or ours in other.offers
