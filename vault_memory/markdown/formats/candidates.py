"""The inbox: a tickable bullet for each candidate, with its evidence underneath."""

import re
from dataclasses import dataclass

from vault_memory.language.words import one_line
from vault_memory.markdown.syntax.inline import escape, plain
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.syntax.pairs import pairs

INBOX = "memory/inbox.md"
KINDS = ("term", "person", "project", "preference", "correction")
_CANDIDATE = re.compile(rf"\s*[-*+] \[(.)\] \*\*(.+?)\*\* ?\(({'|'.join(KINDS)})\)\s*[—–=:-]*(.*)", re.I)


@dataclass
class Candidate:
    name: str
    kind: str
    meaning: str | None
    count: int
    example: str  # a line that has it
    source: str  # where or when that was

    @property
    def identity(self) -> str:
        """What a dismissal holds back: a term whatever it is said to mean, but only this remark about a person."""
        about_the_meaning = self.meaning and self.kind in ("person", "correction")
        return one_line(f"{self.name}: {self.meaning}" if about_the_meaning else self.name)


@dataclass
class Waiting:
    candidate: Candidate
    mark: str  # what is in its box
    line: int
    end: int


def read_inbox(page: Page) -> list[Waiting]:
    waiting: list[Waiting] = []
    for pair in (pair for section in page.document.sections for pair in pairs(section.blocks)):
        if (found := _CANDIDATE.match(page[pair.line])) and not (waiting and waiting[-1].line == pair.line):
            evidence = plain(page[pair.children[0].line].lstrip(" \t-*")) if pair.children else ""
            parts = re.match(r"(?:seen (\d{1,9}) times?, )?(.*?): “(.*)”", evidence)
            count, source, example = parts.groups("1") if parts else ("1", "", "")
            candidate = Candidate(
                plain(found[2]), found[3].lower(), plain(found[4]) or None, int(count), example, source
            )
            waiting.append(Waiting(candidate, found[1].lower(), pair.line, pair.end))
    return waiting


def add_candidates(page: Page, candidates: list[Candidate]) -> None:
    lines = []
    for candidate in candidates:
        lines.append(
            f"- [ ] **{escape(candidate.name)}** ({candidate.kind}) — {escape(candidate.meaning or '')}".rstrip()
        )
        seen = f"seen {candidate.count} times, " if candidate.count > 1 else ""
        lines.append(f"  - {escape(f'{seen}{candidate.source}: “{candidate.example}”')}")
    if lines:
        page.add_item(page.document.sections[-1], lines[0].removeprefix("- "), *lines[1:])
