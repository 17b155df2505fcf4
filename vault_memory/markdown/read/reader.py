"""A file of the hot cache or of deep storage in, its records and problems out. Its place decides how it is read."""

from pathlib import PurePosixPath

from vault_memory.language.everyday import needed_by_thing
from vault_memory.markdown.formats.fact_lines import fact_sections, take_facts
from vault_memory.markdown.read.glossary import KINDS, read_glossary, title_kind
from vault_memory.markdown.read.keys import with_keys
from vault_memory.markdown.read.profiles import read_profile, read_team, title_section
from vault_memory.markdown.syntax.blocks import Document, parse
from vault_memory.markdown.syntax.inline import links
from vault_memory.model import Problem, Record


def read(file: str, scope: str, text: str) -> tuple[list[Record], list[Problem]]:
    """`scope` is hot or memory."""
    document = parse(text, bold_headings=has_bold_headings(file, scope))
    facts = [(fact.text, fact.since or "", fact.until or "") for fact in take_facts(document)]
    tier, records = ("hot", read_glossary(document, "")) if scope == "hot" else _memory(PurePosixPath(file), document)
    if facts and records and records[0].form == "profile":
        records[0].facts = facts
    for record in records:
        record.file, record.tier = file, tier
        with_keys(record)
        if tier == "note":  # projects.md lists areas of life too, such as Admin and Travel
            record.everyday = {name: needed_by_thing(name, "en", is_defined=False) for _, _, name in record.keys}
    problem = document.properties.problem
    return records, [Problem(file=file, line=1, message=problem)] if problem else []


def has_bold_headings(file: str, scope: str) -> bool:
    """In a profile, a bold line over a list is a field."""
    return scope == "hot" or scope == "glossary" or (scope == "memory" and file.count("/") < 2)


def _memory(path: PurePosixPath, document: Document) -> tuple[str, list[Record]]:
    if len(path.parts) == 1:
        return "note", _manifest(document)
    folder, stem = path.parts[1].lower(), path.stem
    if stem.lower() in ("readme", "index") and len(path.parts) > 3:
        stem = path.parent.name
    if stem.lower() == "readme":
        return "context", []
    if folder == "people":
        return "profile", read_team(document, stem) or [read_profile(document, stem, "person")]
    if folder == "projects":
        if stem.lower() == "index" or title_kind(stem) == "project":
            return "profile", read_glossary(document, "project")
        return "profile", [read_profile(document, stem, "project"), *_terms_within(document)]
    if folder == "context":
        return "context", _context(document, stem)
    kind = title_kind(stem) or ("term" if folder == "glossary" else "")
    if kind in KINDS:
        listed = read_glossary(document, kind)
        is_one_term = not listed and folder == "glossary" and len(path.parts) > 2 and not title_kind(stem)
        return "glossary", [read_profile(document, stem, "term")] if is_one_term else listed
    return "context", read_glossary(document, "") + _aliased(path.stem, document.properties.aliases)


def _terms_within(document: Document) -> list[Record]:
    return [record for record in read_glossary(document, "") if record.kind == "term" and record.form != "heading"]


def _context(document: Document, stem: str) -> list[Record]:
    """Context is prose as much as definitions, so only its tables are taken at their word."""
    subject = read_profile(document, stem, "term")
    records = read_glossary(document, "term", marked_only=True)
    opening = title_section(document, stem) or document.sections[0]
    records = [record for record in records if record.form != "paragraph" or record.line > opening.end]  # its fields
    for record in records:
        record.hinted = record.hinted or (record.form != "row" and record.kind == "term")
    subject.hinted = not subject.aliases
    return [subject, *records] if subject.meaning or subject.details or fact_sections(document) else records


def _manifest(document: Document) -> list[Record]:
    """`- **Name** (`file.md`) — summary`, under headings that often give the status."""
    records = read_glossary(document, "project")
    headings = iter(document.sections[::-1])
    section = next(headings)
    for record in sorted(records, key=lambda record: -record.line):
        while section.line >= record.line and section.level:
            section = next(headings)
        record.links = [*record.links, *links(record.written)]
        record.aliases = [name for name in record.aliases if not name.endswith(".md")]
        record.hints = []
        if section.level > 1:
            record.details.setdefault("Listed under", section.title)
    return records


def _aliased(stem: str, aliases: list[str]) -> list[Record]:
    note = Record(kind="note", name=stem, meaning="", details={}, form="note", line=1, end=1, hinted=True)
    note.aliases = aliases
    return [note] if aliases else []
