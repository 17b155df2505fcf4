"""Starting a vault, or adopting a folder that is there, by only adding."""

from collections.abc import Iterable

from vault_memory.draft import Draft
from vault_memory.edit import placement, validate
from vault_memory.inbox.sources import Source, candidates_from
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.markdown.read.glossary import section_kind
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.markdown.syntax.inline import escape
from vault_memory.memory import Memory
from vault_memory.store import files
from vault_memory.store.shipped import shipped, template


def scaffold(draft: Draft) -> None:
    folder = shipped("templates") / "vault"
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        file = path.relative_to(folder).as_posix()
        if not draft.exists(file):
            draft.page(file, path.read_text(encoding="utf-8"))
    if not draft.exists("daily_notes") and not files.obsidian_settings(draft.root, "daily-notes").get("folder"):
        draft.folders.append("daily_notes")
    _add_hot_sections(draft)


def _add_hot_sections(draft: Draft) -> None:
    present = {section_kind(section) for page in placement.hot_pages(draft) for section in page.document.sections}
    present |= {
        record.kind for file in draft.index.hot_files for record in draft.index.records_in(file) if not record.owner
    }
    text = template("hot-cache.md")
    for section in parse(text).sections[1:]:
        if section_kind(section) not in present:
            page = placement.hot_page(draft, section_kind(section))
            page.insert(page.add_section(section.title).line, text.splitlines()[section.line : section.end])


def introduce(draft: Draft, text: str) -> str:
    """Say who the user is, under "Me", ahead of the other memory sections."""
    page = placement.hot_page(draft, "me")
    sections = [section for section in page.document.sections if section_kind(section)]
    if not any(section_kind(section) == "me" for section in sections):
        page.insert_block(
            sections[0].line - 1 if sections else len(page), ["## Me", escape(validate.text(text, "answer"))]
        )
    return "Remembered who you are"


def candidates_in(memory: Memory, texts: Iterable[tuple[str, str]]) -> list[Candidate]:
    """What some (where, text) pairs name that neither resolves, nor waits, nor was dismissed."""
    return candidates_from(memory, [Source(where, text) for where, text in texts], [])
