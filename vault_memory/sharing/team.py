"""Making a vault a team's, in which what is personal stays out of git."""

from collections.abc import Iterator

from vault_memory.draft import Draft
from vault_memory.errors import Step
from vault_memory.markdown.read.kinds import section_kind
from vault_memory.markdown.syntax.blocks import parse
from vault_memory.model import Problem
from vault_memory.store import contents, personal
from vault_memory.store.caches.index import Index
from vault_memory.store.git import privacy
from vault_memory.store.settings import CONFIG, with_setting

_HEADING = "# vault-memory: what is only yours"


def mark(draft: Draft) -> None:
    """Set `team` in the vault's config, and have every clone ignore the personal files."""
    config = draft.page(CONFIG, "format = 1\n")
    if not draft.is_team:
        draft.put(CONFIG, with_setting(config.text, "team", True))
    if missing := personal.missing_patterns(draft.root):
        ignored = draft.page(".gitignore")
        ignored.insert_block(len(ignored), [*([] if _HEADING in ignored.text else [_HEADING]), *missing])


def withdraw(index: Index, *, dry_run: bool) -> list[str]:
    """Take the personal files out of git's index. Returns what the user should know, of that and of what stays."""
    notices = []
    if own := personal.tracked_files(index.root):
        privacy.untrack(index.root, [] if dry_run else own)
        verb = "would no longer track" if dry_run else "no longer tracks"
        notices.append(
            f"git {verb} {', '.join(own[:5])}{' and more' * (len(own) > 5)}; they stay on disk and in the history, "
            "and leave other clones when those pull"
        )
    shared = privacy.exposed(index.root, [file for file in index.hot_files if not personal.is_own(file)])
    if files_with := [file for file in shared if _is_about_the_user(index.root, file)]:
        notices.append(
            f"what {files_with[0]} has under Me and Preferences stays shared; "
            f"move what is only yours to {personal.OWN_INSTRUCTIONS}"
        )
    return notices


def _is_about_the_user(root: str, file: str) -> bool:
    sections = parse(contents.text_or_nothing(root, file), bold_headings=True).sections
    return any(section.blocks and section_kind(section) in ("me", "preferences") for section in sections)


def faults(root: str) -> Iterator[Problem]:
    for file in personal.tracked_files(root) if personal.is_team(root) else ():
        yield Problem(file=file, line=1, message="git tracks this file, which is only yours.", step=Step.START_TEAM)
