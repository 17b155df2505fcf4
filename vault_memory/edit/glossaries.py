"""Which of the user's own glossaries a new term goes into."""

from collections.abc import Container
from functools import lru_cache

from vault_memory.draft import Draft
from vault_memory.language.roles import groups_of
from vault_memory.markdown.read import roles
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.write.rows import Row, add_row
from vault_memory.model import Record
from vault_memory.store import contents
from vault_memory.store.location import spelled

_TRIAL = Row("term", "ZQX", "a term to try a glossary with")
_LONG_TABLE = 50  # rows of terms, under which one more needs no trial; the laws still check the real one


@lru_cache(maxsize=1)
def own_glossary(draft: Draft, *, than: str) -> str:
    """The user's largest glossary that can take a row, unless the file `than` has more terms. An empty one counts."""
    listed = {file: draft.index.records_in(file) for file in draft.index.own_glossaries()}
    than = spelled(draft.root, than)
    if not draft.index.has_a_term(than):
        listed |= {file: [] for file in _empty_glossaries(draft, besides=listed)}
    if not listed:
        return ""
    ours = sum(record.kind == "term" for record in draft.index.records_in(than))
    for file in sorted(listed, key=lambda file: -len(listed[file])):
        if len(listed[file]) >= ours and not roles.is_archived(file) and _takes_a_row(draft, file, listed[file]):
            return file
    return ""


def _empty_glossaries(draft: Draft, besides: Container[str]) -> list[str]:
    others = (file for file in draft.index.note_files if file not in besides)
    named = (file for file in others if "glossary" in groups_of(roles.page_name(file)))
    return [file for file in named if [record.form for record in draft.index.records_in(file)] == ["note"]]


def _takes_a_row(draft: Draft, file: str, records: list[Record]) -> bool:
    """Whether a new term would be read there, with all those that are."""
    page = Page(contents.text_or_nothing(draft.root, file), bold_headings=True)
    try:
        line, _ = page.span(add_row(page, _TRIAL, hot=False))
    except Misread:
        return False
    rows = {record.line for record in records if record.kind == "term" and record.form == "row"}
    if rows.issuperset(range(line - _LONG_TABLE, line)):
        return True
    names = {record.name for record in draft.index.read(file, page.text) if record.kind == "term"}
    return names >= {_TRIAL.name, *(record.name for record in records if record.kind == "term")}
