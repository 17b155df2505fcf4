"""The inbox: a tickable bullet for each candidate, with its evidence underneath.

- [ ] **Ilse Varga** (person) — Head of sales, Tern Acoustics
  - Other names: Illy
  - Organisation: Tern Acoustics
  - seen 2 times, contacts.vcf:1: “Ilse Varga, Head of sales, Tern Acoustics”
  - anything else is the user's own remark
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from textwrap import dedent, indent

from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.syntax.blocks import Block
from vault_memory.markdown.syntax.inline import COMMENT, escape, plain, unseen_parts
from vault_memory.markdown.syntax.page import Page

INBOX = "memory/inbox.md"
KINDS = ("term", "person", "project", "preference", "correction", "alias")
TICKED, STRUCK = "x", "-"  # in a box: accepted, and dismissed
ORGANISATION, CONTEXT = "Organisation", "Context"  # the details that a candidate can have
_OTHER_NAMES = "Other names"
_CANDIDATE = re.compile(rf"\s*[-*+] \[(.)\] \*\*(.+?)\*\* ?\(({'|'.join(KINDS)})\)\s*[—–=:-]*(.*)", re.I)
_DETAIL = re.compile(rf"\s+[-*+] ({_OTHER_NAMES}|{ORGANISATION}|{CONTEXT}): (.+)")
_EVIDENCE = re.compile(r"\s+[-*+] (?:seen (\d{1,9}) times?, )?(.*?(?::\d+|, \d{4}-\d\d-\d\d)): “(.*)”(.*)")
_NOT_A_REMARK = re.compile(r"\s*(?:#+ |---|\[[^\]]+\]:|[-*+] \[.\] \*\*|- .+ \((?:accepted|dismissed)\))")
_FOOTNOTE = r"(?<!\\)\[\^[\w-]+\]"
_TIME_OF_DAY = re.compile(r"\s\d\d?:\d\d$")  # "at 10:30" ends as a file and line do
_ONE_QUOTATION = re.compile(r"[^”]*|(?:[^“”]|“[^“”]*”)*")  # in any other, the user may have written on after ours


@dataclass
class Candidate:
    name: str
    kind: str
    meaning: str | None  # of an alias: the name of its entry
    count: int
    example: str  # a line that has it
    source: str  # where or when that was
    aliases: list[str] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)

    @property
    def identity(self) -> str:
        """What a dismissal holds back: a term whatever it is said to mean, but only this remark about a person."""
        about_the_meaning = self.meaning and self.kind in ("person", "correction")
        return one_line(f"{self.name}: {self.meaning}" if about_the_meaning else self.name)

    def details_not_in(self, text: str) -> list[str]:
        """Its other names and details as bullets, less those that a text has. The user may have typed any."""
        names = ", ".join(name for name in self.aliases if not _has(text, name))
        stated = {_OTHER_NAMES: names, **self.details}.items()
        return [f"- {label}: {escape(value)}" for label, value in stated if value and not _has(text, value)]

    @property
    def is_imported(self) -> bool:
        """From a list, which has its details too."""
        return re.search(r"\.(?:[ct]sv|vcf|ics):\d+$", self.source, re.I) is not None

    @property
    def may_be_a_namesakes(self) -> bool:
        """Whether it is a nickname from a row whose role, which its example then gives, is not the entry's."""
        return self.kind == "alias" and self.is_imported and self.example.startswith(f"{self.meaning} (")


def _has(text: str, words: str) -> bool:
    return words in text or escape(words) in text


@dataclass
class Waiting:
    candidate: Candidate
    mark: str  # what is in its box
    line: int
    end: int
    ours: list[int] = field(default_factory=list)  # the lines under it that hold no remark of the user's
    remarks: list[str] = field(default_factory=list)  # the user's own Markdown, a line each, without its indent
    has_loose_text: bool = False  # unindented under it or a comment over it, and so perhaps about it

    @property
    def has_users_meaning(self) -> bool:
        """Whether its meaning is not the one in its evidence, and so was written or mended in the inbox."""
        meaning, example = self.candidate.meaning or "", self.candidate.example
        quoted_part = meaning[:20].rpartition(" ")[0] if example.endswith("…") and " " in meaning[:20] else meaning
        return key_of(quoted_part) not in key_of(example)

    @property
    def subject(self) -> str:
        """The candidate's identity as it was proposed, before the user typed a role after a person's name."""
        is_typed = self.has_users_meaning and not self.candidate.source.startswith("conversation")
        return self.candidate.name if is_typed and self.candidate.kind == "person" else self.candidate.identity

    def remarks_beside(self, meaning: str) -> list[str]:
        """All that the user wrote about it, where it is remembered with this meaning instead of its own."""
        own = self.candidate.meaning or ""
        is_kept = key_of(own) == key_of(meaning) or any(own in plain(line) for line in self.remarks[:1])
        return self.remarks if is_kept or not self.has_users_meaning else [f"- {escape(own)}", *self.remarks]


def read_inbox(page: Page) -> list[Waiting]:
    return [_read_item(page, head, block) for head, block in _heads(page)]


def unread_ticks(page: Page) -> list[int]:
    """The lines with a mark in their box that look like a candidate, and are not in its form."""
    items = (block for section in page.document.sections for block in section.blocks if block.kind == "item")
    ticked = (item.line for item in items if item.indent < 2 and re.match(r"\[[xX-]\] ", item.text))
    return [line for line in ticked if not _CANDIDATE.match(page[line])]


def _heads(page: Page) -> Iterator[tuple[re.Match[str], Block]]:
    for section in page.document.sections:
        for block in section.blocks:
            if block.kind == "item" and (head := _CANDIDATE.match(page[block.line])):
                yield head, block


def _depth(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _last_line(page: Page, first: int, last: int) -> int:
    """The end of all that is indented under a bullet, whose own text runs from `first` to `last`."""
    for line in range(last + 1, len(page) + 1):
        if not page[line].strip():
            continue
        if _depth(page[line]) <= _depth(page[first]) or _CANDIDATE.match(page[line]):
            break
        last = line
    return last


def _read_item(page: Page, head: re.Match[str], bullet: Block) -> Waiting:
    first, last = bullet.line, _last_line(page, bullet.line, bullet.end)
    mark, name, kind, meaning = head.groups()
    further = range(first + 1, bullet.end + 1) if meaning else range(0)
    wrapped = list(takewhile(lambda line: page[line].strip()[:1].islower(), further))
    meaning = " ".join([meaning, *(page[line].strip() for line in wrapped)])
    stated = plain(re.sub(rf"^(?:{COMMENT}) *— |{COMMENT}|{_FOOTNOTE}", "", meaning).strip()) or None
    item = Waiting(Candidate(plain(name), kind.lower(), stated, 1, "", ""), mark.lower(), first, last, wrapped)
    below = next((page[line] for line in range(last + 1, len(page) + 1) if page[line].strip()), "")
    item.has_loose_text = bool((below and not _NOT_A_REMARK.match(below)) or re.fullmatch(COMMENT, page[first - 1]))
    _read_evidence(page, item, range(first + 1, last + 1))
    theirs = [page[line] for line in range(first + 1, last + 1) if line not in item.ours]
    item.remarks = dedent("\n".join(theirs)).strip("\n").splitlines()
    if unseen_parts(meaning) or re.search(_FOOTNOTE, meaning):  # which the plain meaning has lost
        item.remarks.insert(0, f"- {meaning.strip()}")
    return item


def _read_evidence(page: Page, item: Waiting, lines: range) -> None:
    """Read our quotation and the details above it. A line that may be the user's own remark is not taken for ours."""
    quoting = {line: found for line in lines if (found := _EVIDENCE.fullmatch(page[line]))}
    naming = [line for line, found in quoting.items() if key_of(item.candidate.name) in key_of(plain(found[3]))]
    likely = naming or list(quoting)
    if not likely:
        return
    line = likely[0]
    count, source, example, addition = quoting[line].groups("1")
    item.candidate.count, item.candidate.source = int(count), plain(source)
    item.candidate.example = plain(example)
    _read_details(page, item, range(lines.start, line))
    is_surely_ours = len(likely) == 1 and not _TIME_OF_DAY.search(source)
    has_more = addition.strip() or _is_written_in(item.candidate)
    if is_surely_ours and not has_more and _ONE_QUOTATION.fullmatch(example):
        item.ours.append(line)


def _is_written_in(candidate: Candidate) -> bool:
    """The quotation of a list's row only gives its name and meaning, so more words after those may be the user's."""
    rest = candidate.example.partition(candidate.meaning)[2] if candidate.meaning else ""
    is_a_row = candidate.is_imported and ".ics:" not in candidate.source.lower()
    return is_a_row and candidate.kind != "alias" and rest.strip() != ""


def _read_details(page: Page, item: Waiting, lines: range) -> None:
    for line in lines:
        detail = _DETAIL.fullmatch(page[line])
        if detail and detail[1] not in item.candidate.details and not unseen_parts(detail[2]):
            item.ours.append(line)
            if detail[1] == _OTHER_NAMES:
                item.candidate.aliases += [name.strip() for name in plain(detail[2]).split(",") if name.strip()]
            else:
                item.candidate.details[detail[1]] = plain(detail[2])


def add_candidates(page: Page, candidates: list[Candidate]) -> None:
    lines = [line for candidate in candidates for line in _lines_of(candidate)]
    last = page.document.sections[-1]
    if lines and last.blocks and last.blocks[-1].kind != "item" and any(block.kind == "item" for block in last.blocks):
        page.check_closed(len(page))
        page.insert_block(len(page), lines)  # and not between a candidate and what was written under it
    elif lines:
        page.add_item(last, lines[0].removeprefix("- "), *lines[1:])


def _lines_of(candidate: Candidate) -> list[str]:
    lines = [f"- [ ] **{escape(candidate.name)}** ({candidate.kind}) — {escape(candidate.meaning or '')}".rstrip()]
    for label, value in {_OTHER_NAMES: ", ".join(candidate.aliases), **candidate.details}.items():
        if value:
            lines.append(f"  - {label}: {escape(value)}")
    seen = f"seen {candidate.count} times, " if candidate.count > 1 else ""
    return [*lines, f"  - {escape(f'{seen}{candidate.source}: “{candidate.example}”')}"]


def take_out(page: Page, item: Waiting) -> None:
    """Remove an accepted candidate. Its meaning and remarks are for the caller to keep; loose text keeps its name."""
    _remove(page, item)
    if item.has_loose_text:
        page.insert(item.line - 1, [f"- {escape(item.candidate.name)} (accepted)"])


def _remove(page: Page, item: Waiting) -> None:
    for line in range(item.end, item.line - 1, -1):
        page.replace(line, line, [], asked=line == item.line or line in item.ours)


def close(page: Page, item: Waiting, outcome: str) -> None:
    """Remove a candidate, but leave what the user wrote about it, under a plain bullet that says what became of it."""
    _remove(page, item)
    remarks = [*item.candidate.details_not_in(item.candidate.example), *item.remarks]
    if remarks or item.has_users_meaning or item.has_loose_text:
        meaning = f" — {escape(item.candidate.meaning or '')}" if item.has_users_meaning else ""
        head = f"- {escape(item.candidate.name)} ({outcome}){meaning}"
        page.insert(item.line - 1, [head, *indent("\n".join(remarks), "  ").splitlines()])
