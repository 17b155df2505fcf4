"""Starting a vault, or adopting a folder that is there, by only adding."""

from collections.abc import Iterable
from string import Template

from vault_memory.draft import Draft
from vault_memory.edit import placement, validate
from vault_memory.entries.homes import Home
from vault_memory.inbox.sources import Source, candidates_from
from vault_memory.language.dates import find_date
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.markdown.read.kinds import section_kind
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.markdown.syntax.inline import escape
from vault_memory.markdown.syntax.page import Page
from vault_memory.memory import Memory
from vault_memory.store.editors import daily_notes
from vault_memory.store.location import is_editors
from vault_memory.store.shipped import shipped, template

_ONLY_FOR = {  # the files of our layout that a vault does without if it has its own of that kind
    "memory/people/README.md": "person",
    "memory/projects/README.md": "project",
    "projects.md": "project",
    "memory/context/README.md": "organisation",
    placement.GLOSSARY: "term",
}


def scaffold(draft: Draft, found: list[Home]) -> None:
    """Add the files and the hot cache's sections that the vault lacks."""
    has = {home.kind for home in found}
    folder = shipped("templates") / "vault"
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        file = path.relative_to(folder).as_posix()
        if not draft.exists(file) and _ONLY_FOR.get(file) not in has:
            draft.page(file, path.read_text(encoding="utf-8"))
    if not draft.exists("daily_notes") and not _has_daily_notes(draft):
        draft.folders.append("daily_notes")
    _add_hot_sections(draft, found)


def _has_daily_notes(draft: Draft) -> bool:
    is_set_up = is_editors(draft.root) and any(daily.folder for daily in daily_notes(draft.root))
    return is_set_up or any(find_date(file.rpartition("/")[2]) for file in draft.index.note_files)


def _where_the_rest_is(found: list[Home]) -> dict[str, str]:
    """For the hot cache's pointers: the user's own place for each kind, or else ours."""
    places = {"person": "memory/glossary.md, then memory/people/", "term": placement.GLOSSARY}
    places["project"] = "memory/projects/"
    for kind in places:
        if own := [home.place or "this vault's notes" for home in found if home.kind == kind]:
            places[kind] = escape(", ".join(dict.fromkeys(own)))
    return places


def _add_hot_sections(draft: Draft, found: list[Home]) -> None:
    present = {section_kind(section) for page in placement.hot_pages(draft) for section in page.document.sections}
    present |= {
        record.kind for file in draft.index.hot_files for record in draft.index.records_in(file) if not record.owner
    }
    text = Template(template("hot-cache.md")).substitute(_where_the_rest_is(found))
    for section in parse(text).sections[1:]:
        if section_kind(section) not in present:
            page = _page_for(draft, section_kind(section))
            page.insert(page.add_section(section.title).line, text.splitlines()[section.line : section.end])


def _page_for(draft: Draft, kind: str) -> Page:
    """A lone AGENTS.md keeps the entries. Not every Claude Code loads that, so a new CLAUDE.md imports it."""
    if kind == "preferences" and (first := draft.index.hot_files[0]).lower() == "agents.md":
        return draft.page("CLAUDE.md", f"@{first}\n")
    return placement.hot_page(draft, kind)


def introduce(draft: Draft, text: str) -> str:
    """Say who the user is, under "Me", ahead of the other memory sections."""
    page = placement.personal_page(draft, "me")
    page.personal = "what you said of yourself"
    sections = [section for section in page.document.sections if section_kind(section)]
    if not any(section_kind(section) == "me" for section in sections):
        page.insert_block(
            sections[0].line - 1 if sections else len(page), ["## Me", escape(validate.text(text, "answer"))]
        )
    return "Remembered who you are"


def candidates_in(memory: Memory, texts: Iterable[tuple[str, str]]) -> list[Candidate]:
    """What some (where, text) pairs name that neither resolves, nor waits, nor was dismissed."""
    return candidates_from(memory, [Source(where, text) for where, text in texts], [])
