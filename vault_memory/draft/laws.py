"""The four laws that every change is checked against before it is written.

1. Each word on a removed line arrives elsewhere, outside the trash, unless the user asked to remove or replace it.
2. Every name that the change is not about resolves as before, and those that it is about read back as given.
3. Every link that led somewhere still does.
4. Frontmatter that parsed still parses, with its other keys as they were.

Each looks only at what the change can affect, and raises `Misread`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from vault_memory.draft.answers import Answers
from vault_memory.draft.revision import Revision, Revisions
from vault_memory.entries.entry import Entry
from vault_memory.language.words import fold, key_of, one_line, tokenizer
from vault_memory.markdown.syntax.footers import footer_of
from vault_memory.markdown.syntax.links import (
    Exists,
    Link,
    anchor_key,
    anchors,
    definitions,
    destination,
    find_links,
    leads_to,
    stem_of,
    with_targets,
)
from vault_memory.markdown.syntax.page import Misread
from vault_memory.markdown.syntax.properties import read_properties
from vault_memory.model import Record

_LOGSEQ_ID = re.compile(r"\bid:: ([0-9a-f-]{36})")
_NO_WORDS = re.compile(r"^[ \t>]*\d{1,9}[.)](?=\s)|<br ?/?>|&#?\w+;|\[\^[^\[\]\s]{1,100}\]", re.M)


@dataclass
class About:
    """What an operation declared that it is about."""

    subjects: list[Entry]
    names: list[str]
    synonyms: list[tuple[str, str]]
    moved: list[Entry]
    renamed: list[Entry]
    asked_for_moves: bool


def check(revisions: Revisions, reread: dict[str, list[Record]], about: About) -> list[str]:
    """Returns warnings of what the laws allow and the user may not expect."""
    frontmatter_holds(revisions)
    footers_hold(revisions)
    no_word_is_lost(revisions)
    for revision in revisions.changed:
        if revision.file in reread and not revision.is_removed:
            _reads_back(revision, reread[revision.file])
    names_resolve_as_before(answers := Answers(revisions.index, reread), about)
    links_still_lead_somewhere(revisions)
    return [f"“{name}” no longer means {old.name}" for name, old in answers.taken_over(about.subjects)]


def no_word_is_lost(revisions: Revisions) -> None:
    """A word arrives if it is on an added line, in a new note's name, or in a record of an entry that the change is
    about."""
    texts = [*(revision.added for revision in revisions.changed), *(text for _, text in revisions.standing)]
    texts += [stem_of(revision.file) for revision in revisions.changed if not revision.before]
    arrived = set(_words("\n".join(texts)))
    for revision in revisions.changed:
        removed = _without_paths(revision.removed)
        gone = Counter(_words(removed)) - Counter(_words(_without_paths(revision.given_up)))
        cut_short = set(_words(" ".join(re.findall(r"\b\w+(?=…)", removed))))  # by us, for the hot cache
        lost = [word for word in gone if word not in arrived]
        lost = [word for word in lost if word not in cut_short or not any(w.startswith(word) for w in arrived)]
        if lost:
            raise Misread(f"{revision.file} would lose the words “{' '.join(lost[:8])}”")


def _words(markdown: str) -> list[str]:
    """The words of a text, without case or accents. List numbers, footnote labels and line breaks are markup."""
    text = fold(_NO_WORDS.sub(" ", markdown))
    return [word for word in tokenizer(text).findall(text) if word[0].isalnum()]


def _without_paths(markdown: str) -> str:
    """Where a link leads is for the third law to judge."""
    return with_targets(markdown, {link: " " for link in find_links(markdown) if link.is_local})


def _reads_back(revision: Revision, records: list[Record]) -> None:
    for name, text in [*revision.page.expected, *(("", value) for value in revision.page.fields.values())]:
        key = key_of(name)
        named = [record for record in records if not name or any(own == key for own, _, _ in record.keys)]
        told = (told for r in named for told in (r.meaning, r.name, r.full_name, *r.details.values()))
        if not any(one_line(text) in one_line(other) for other in told):
            cause = f"{name or text} would not read back from {revision.file} as given"
            raise Misread(cause, {name: cause})


def names_resolve_as_before(answers: Answers, about: About) -> None:
    for name, other in about.synonyms:
        if not answers.are_one(name, other):
            raise Misread(f"{name} and {other} would not read back as one entry")
    causes = {entry.name: "its row would not read back as the same entry" for entry in answers.not_moved(about.moved)}
    first = next((f"{name} would not read back as the same entry" for name in causes), "")
    for entry in answers.joined_by_another(about.moved):
        first = first or f"{entry.name} would be read as one with another of that name"
        causes.setdefault(entry.name, "it would be read as one with another of that name")
    for entry in answers.split([*about.renamed, *(entry for entry in about.subjects if entry.tier != "hot")]):
        first = first or f"{entry.name} would be read as two entries"
        causes.setdefault(entry.name, "it would be read as two entries")
    for name, concerned in answers.changed(about.subjects, about.names):
        if not concerned or not about.asked_for_moves:
            first = first or f"it would change what “{name}” means"
            causes = dict.fromkeys(concerned, f"moving it would change what “{name}” means") | causes
    if first:
        raise Misread(first, causes)


def links_still_lead_somewhere(revisions: Revisions) -> None:
    """Those on the lines that change, and those from anywhere to a file, heading or block that goes."""
    if lost := next(_lost_links(revisions), None):
        raise Misread(f"the link to {lost[1].target} in {lost[0]} would no longer lead there")
    for revision in revisions.changed:
        for file, link in _orphaned_links(revisions, revision):
            raise Misread(f"the link to {link.target} in {file} would lead nowhere")


def _lost_links(revisions: Revisions) -> Iterator[tuple[str, Link]]:
    ends = _Ends(revisions)
    arrived = {end for file, text in revisions.standing for end in ends.after(file, text, text).values()}
    missing = []
    for revision in revisions.changed:
        arrived.update(ends.after(revision.file, revision.after, _affected(revision, revision.after)).values())
        given_up = {(link.kind, link.target) for link in find_links(revision.given_up)}
        given_up |= {("label", label) for label in definitions(revision.given_up)}
        for link, end in ends.before(revision.file, revision.before, _affected(revision, revision.before)).items():
            if given_up.isdisjoint({(link.kind, link.target), (link.kind, link.target.lower())}):
                missing.append((revision.file, link, end))
    return ((file, link) for file, link, end in missing if end not in arrived)


def _affected(revision: Revision, side: str) -> str:
    """The lines that are only on this side, and any that rely on a definition."""
    lines = revision.removed if side is revision.before else revision.added
    has_definitions = "]:" in revision.before or "]:" in revision.after
    relying = [line for line in side.split("\n") if "[" in line] if has_definitions else []
    text = "\n".join([lines, *relying]).replace("```", "").replace("~~~", "")
    if not (links := find_links(text)):
        return text
    in_text = {(link.kind, link.target) for link in find_links(side)}  # a line by itself may be part of a code block
    return with_targets(text, {link: "" for link in links if (link.kind, link.target) not in in_text})


class _Ends:
    """What links lead to, in terms that stay the same when a link or its file moves."""

    def __init__(self, revisions: Revisions) -> None:
        self._revisions = revisions
        self._stems = {stem_of(old).lower(): stem_of(new).lower() for old, new in revisions.forwarded.items()}

    def before(self, file: str, text: str, lines: str) -> dict[Link, str]:
        return self._ends(file, text, lines, self._revisions.existed)

    def after(self, file: str, text: str, lines: str) -> dict[Link, str]:
        return self._ends(file, text, lines, self._revisions.exists)

    def _ends(self, file: str, text: str, lines: str, exists: Exists) -> dict[Link, str]:
        defined = definitions(text)
        ends = {link: self._end(link, file, defined, exists) for link in find_links(lines)}
        return {link: end for link, end in ends.items() if end}

    def _end(self, link: Link, file: str, defined: dict[str, Link], exists: Exists) -> str:
        """Nothing, for bracketed text that is no link."""
        if link.kind == "label":
            definition = defined.get(link.target.lower())
            label = "[^1]:" if link.target[0] == "^" else "[label]:"  # so that a reference's path is one
            return f"says {_words(_without_paths(label + definition.target))}" if definition else ""
        if not link.is_local:
            return link.target
        if link.kind == "import" and self._revisions.index.scope_of(file) == "hot":
            return f"loads {destination(link, file, exists) or link.path}"
        if link.kind == "wiki" or not link.path:
            stem = stem_of(link.path or file).lower()
        else:
            path = destination(link, file, exists)
            stem = stem_of(path).lower() if path.endswith(".md") else path or f"nowhere: {link.path}"
        return self._stems.get(stem, stem)


def lost_anchors(revision: Revision) -> set[str]:
    """The keys of the headings and block ids that a file no longer has, though the user did not ask for that."""
    if not (gone := set(anchors(revision.removed))):
        return gone
    return gone - set(anchors(revision.after)) - set(anchors(revision.given_up))


def links_to_what_is_given_up(revisions: Revisions) -> Iterator[str]:
    """Warnings of the links to a heading or block that the user asked to remove."""
    for revision in (revision for revision in revisions.changed if not revision.is_removed and revision.given_up):
        if gone := anchors(revision.given_up).keys() - anchors(revision.after).keys():
            for file, _, link in revisions.links_to(revision.file):
                if link.anchor and anchor_key(link.anchor) in gone:
                    yield f"{file} links to {link.target}, which is no longer there"
        for block in set(_LOGSEQ_ID.findall(revision.given_up)) - set(_LOGSEQ_ID.findall(revision.after)):
            referring = (file for file, text in revisions.every_text().items() if f"(({block}))" in text)
            yield from (f"{file} refers to the block {block}, which is no longer there" for file in referring)


def links_made_ambiguous(revisions: Revisions) -> Iterator[str]:
    """Warnings of the new files that have the name of a linked note."""
    for new in (revision.file for revision in revisions.changed if not revisions.existed(revision.file)):
        for old in filter(revisions.exists, revisions.namesakes_of(new)):
            for file, _, link in revisions.links_to(old):
                if link.kind == "wiki" and leads_to(link, file, new):
                    yield f"[[{link.path}]] in {file} may now lead to {new}, and not to {old}; give the link its folder"
                    break


def _orphaned_links(revisions: Revisions, revision: Revision) -> Iterator[tuple[str, Link]]:
    if revision.is_removed and revision.before.strip() not in revision.given_up:
        stem = stem_of(revision.file).lower()
        has_namesake = any(stem_of(other.file).lower() == stem and other.after for other in revisions.changed)
        for file, _, link in revisions.links_to(revision.file):
            by_name = link.kind == "wiki" and "/" not in link.path
            if not (has_namesake if by_name else destination(link, file, revisions.exists)):
                yield file, link
    elif not revision.is_removed and (gone := lost_anchors(revision)):
        for file, _, link in revisions.links_to(revision.file):
            if link.anchor and anchor_key(link.anchor) in gone:
                yield file, link


def frontmatter_holds(revisions: Revisions) -> None:
    after = {revision.file: revision for revision in revisions.changed}
    for revision in revisions.changed:
        if revision.is_removed:  # it is held to this only where it lives on under another name
            successor = after.get(revisions.forwarded.get(revision.file, ""))
            if successor and successor.page is revision.page:
                _same_properties(revision, successor.after)
        else:
            _same_properties(revision, revision.after)


def footers_hold(revisions: Revisions) -> None:
    """A board's settings or a drawing is neither changed nor followed by anything."""
    for revision in revisions.changed:
        stays = not revision.is_removed and revision.page.file == revision.file
        if stays and footer_of(revision.before) != footer_of(revision.after):
            raise Misread(f"a Kanban board's settings or an Excalidraw drawing would be disturbed in {revision.file}")


def _same_properties(revision: Revision, after: str) -> None:
    old = read_properties(revision.before)
    if not old.tree:
        return
    new = read_properties(after)
    if new.problem:
        raise Misread(f"the frontmatter of {revision.file} would no longer parse")
    for key in sorted({*old.tree, *new.tree} - revision.page.properties_set):
        if old.tree.get(key) != new.tree.get(key):
            raise Misread(f"the property {key} of {revision.file} would change")
