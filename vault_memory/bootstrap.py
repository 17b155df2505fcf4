"""Starting a vault, or adopting a folder that is there, by only adding."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from vault_memory.draft import Draft
from vault_memory.edit import placement, validate
from vault_memory.errors import VaultError
from vault_memory.inbox import review
from vault_memory.inbox.discover import discover, presentable
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.markdown.read.glossary import section_kind
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.markdown.syntax.inline import escape
from vault_memory.memory import Memory
from vault_memory.store import files
from vault_memory.store.shipped import shipped, template

_TEXT_FILES = (".md", ".markdown", ".txt")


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


def files_under(paths: list[str]) -> list[Path]:
    """The task lists and notes that the user named, with folders opened up."""
    found: list[Path] = []
    for path in (Path(path).expanduser() for path in paths):
        if not path.exists():
            raise VaultError(f"{path} does not exist. Give --from a file, a folder, or - for stdin.")
        found += [path] if not path.is_dir() else _text_files(path)
    return list(dict.fromkeys(found))


def _text_files(folder: Path) -> Iterator[Path]:
    """Links that lead out of the folder are left out: it may be a stranger's."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and name.lower() not in files.NEVER_NOTES)
        paths = (Path(parent, name) for name in sorted(names) if name.lower().endswith(_TEXT_FILES))
        yield from (path for path in paths if path.is_file() and path.resolve().is_relative_to(folder.resolve()))


def read_texts(paths: Iterable[Path], root: str, warnings: list[str]) -> Iterator[tuple[str, str]]:
    """Each file's name and text. The vault's own memory files hold nothing to discover."""
    loaded = files.with_imports(root, files.instruction_files(root))
    for real in (path.resolve() for path in paths):
        name = real.relative_to(root).as_posix() if real.is_relative_to(root) else real.name
        if real.is_relative_to(root) and (files.is_memory(name) or name in loaded):
            continue
        try:
            yield name, files.decoded(files.read_bytes(str(real.parent), real.name)).replace("\r\n", "\n")
        except files.Unreadable as error:
            warnings.append(f"{name}: skipped: {error}")


def candidates_in(memory: Memory, texts: Iterable[tuple[str, str]]) -> list[Candidate]:
    """What some texts name that neither resolves, nor waits, nor was dismissed."""
    with memory.reading() as indexes:
        return presentable(review.only_new(Draft(*indexes), discover(texts, indexes)))
