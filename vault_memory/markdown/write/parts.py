"""All that an entry says, taken apart along its spans. Each part is Markdown as it was typed."""

import re
from dataclasses import dataclass, field

from vault_memory.language.vocabulary import says
from vault_memory.markdown.read.tables import says_what_it_is
from vault_memory.markdown.syntax.inline import COMMENT
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write.captions import captions
from vault_memory.markdown.write.moving import Move, dedented, on_one_line, trimmed
from vault_memory.markdown.write.spans import Spans, locate, table_at
from vault_memory.model import Record

LISTED_UNDER = "Listed under"
_OWN_FIELDS = ("role", "affiliation", "contact", "status", "alias", "nickname", "codename", "full_name")


@dataclass
class Parts:
    key: str = ""
    meaning: str = ""
    fields: list[tuple[str, str]] = field(default_factory=list)  # label and value
    body: list[str] = field(default_factory=list)  # the lines under it, without the entry's own indent
    whole: list[str] = field(default_factory=list)  # all its lines, if it is a bullet or heading

    def moved(self, move: Move) -> "Parts":
        fields = [(label, move.text(value)) for label, value in self.fields]
        return Parts(
            move.text(self.key), move.text(self.meaning), fields, move.lines(self.body), move.lines(self.whole)
        )


def take_apart(page: Page, record: Record, *, for_profile: bool = False) -> Parts:
    """A record's parts. For a profile, the lines under it that a profile has fields for are fields."""
    spans = locate(page, record)
    parts = Parts(_key(page, spans), " — ".join(filter(None, (on_one_line(page.read(s)) for s in spans.meaning))))
    taken: set[int] = set()
    if spans.form == "row":
        _add_cells(page, record, spans, parts)
    for label, span in spans.fields if for_profile and spans.form != "row" else ():
        if says(label, *_OWN_FIELDS) and _stands_alone(page, spans, span.first, span.last):
            parts.fields.append((label, on_one_line(page.read(span))))
            page.given_up.append(label)  # the profile has its own label for it
            taken.update(range(span.first, span.last + 1))
    body = trimmed([page[line] for line in (*spans.lead, *range(spans.body, spans.last + 1)) if line not in taken])
    parts.body = body if spans.form == "heading" else dedented(body)
    if spans.form in ("bullet", "heading"):
        parts.whole = dedented(page.between(spans.first, spans.last).split("\n"))
    if above := captions(page, spans.first):
        parts.fields.append((LISTED_UNDER, " / ".join(above)))
    return parts


def _key(page: Page, spans: Spans) -> str:
    """The key, with any symbol before it and any comment around it."""
    if spans.form == "row":
        return page.read(spans.key)
    text = page.between(spans.key.first, spans.key.last)
    on_its_line = [span.start for span in spans.meaning if span.first == spans.key.first]
    before, after = text[: spans.key.start], text[spans.key.end : min(on_its_line, default=len(text))]
    symbols = re.findall(r"[^\w\s*+•#>.)-]+", re.sub(COMMENT, "", before))
    key = re.sub(r" ?[:：]\*\*$", "**", page.read(spans.key))
    return on_one_line(" ".join([*symbols, key, *re.findall(COMMENT, before + after)]))


def _stands_alone(page: Page, spans: Spans, first: int, last: int) -> bool:
    """Whether a field has its lines to itself, directly under the entry and with nothing under it."""
    own = [span for _, span in spans.fields if span.first == first]
    text = page.between(first, last)
    indent = len(text) - len(text.lstrip())
    top = min(
        len(line) - len(line.lstrip()) for line in page.between(spans.body, spans.last).split("\n") if line.strip()
    )
    is_whole = own[0].end == len(text.rstrip()) and text[: own[0].start].count("**") <= 2 and len(own) == 1
    has_comment = re.search(COMMENT, text[: own[0].start])
    return is_whole and not has_comment and indent == top and page.indented_until(last, indent + 2) == last


def _add_cells(page: Page, record: Record, spans: Spans, parts: Parts) -> None:
    table, layout = table_at(page, spans.first, record.kind)
    label = table.header[layout.meaning[0]] if len(layout.meaning) == 1 else ""
    if record.kind != "term" and (not says_what_it_is(label) or says(label, "narrow")):
        parts.fields, parts.meaning = [(label, parts.meaning)], ""  # `Project | Owner`
    for label, span in spans.fields:
        value = page.read(span)
        if label == "#" and value.isdigit() and _only_counts_rows(table.header.index("#"), [*table.rows.values()]):
            page.given_up.append(value)
        elif value.strip("-—– "):
            parts.fields.append((label, value))


def _only_counts_rows(column: int, rows: list[list[str]]) -> bool:
    """Whether a column's numbers rise, and are no larger than a hot table is long. Others may be ids."""
    numbers = [int(row[column]) for row in rows if len(row) > column and row[column].strip().isdecimal()]
    return numbers == sorted(set(numbers)) and max(numbers, default=0) < 100
