"""Forgetting an entry, one of its aliases, or a preference."""

from vault_memory.draft import Draft
from vault_memory.edit.placement import declares, hot_pages
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, VaultError
from vault_memory.language.words import key_of
from vault_memory.markdown.read.glossary import section_kind
from vault_memory.markdown.syntax.inline import escape
from vault_memory.markdown.syntax.pairs import pairs
from vault_memory.markdown.write import amend, profile_edits
from vault_memory.model import Record


def forget(draft: Draft, name: str, alias: str | None = None) -> str:
    if not alias and not draft.exact(name) and _forget_preference(draft, name):
        return f"Forgot the preference: {name}"
    entry = draft.target(name)
    if alias:
        drop_alias(draft, entry, alias)
        return f"{entry.name} is no longer called {alias}"
    within = (
        [r.name for r in draft.index.records_in(entry.profile.file) if r.form != "profile"] if entry.profile else []
    )
    also = f", with {len(within)} more that it defines: {', '.join(within[:5])}" if within else ""
    return f"Forgot {entry.name}" + "".join(
        f"; its profile is in {file}{also}" for file in remove(draft, entry.records)
    )


def remove(draft: Draft, records: list[Record], *, asked: bool = True) -> list[str]:
    """Take records out of their files. Returns where profiles went."""
    for record in records:
        page = draft.page(record.file)
        if record.form != "profile":
            amend.remove(page, record, asked=asked)
        elif asked:
            page.given_up.append(page.text)
    return [draft.trash(record.file) for record in records if record.form == "profile"]


def drop_alias(draft: Draft, entry: Entry, alias: str) -> None:
    if key_of(alias) == key_of(entry.name):
        raise VaultError(f"{alias} is the entry's own name. Rename it, or forget it whole.")
    declaring = [record for record in entry.records if declares([record], alias)]
    if not declaring:
        raise Conflict(f"{entry.name} has no alias {alias}. It has: {', '.join(entry.aliases) or 'none'}.")
    own = escape(entry.name)
    for record in declaring:
        page = draft.page(record.file)
        page.given_up += [alias] * 3
        if record.form == "profile":
            profile_edits.drop_alias(page, alias)
        elif any(key_of(name) != key_of(alias) for name in (record.name, *record.aliases)):
            amend.drop_name(page, record, alias)
        elif key_of(record.meaning) == key_of(entry.name) and entry.profile and record.tier != "hot":
            amend.remove(page, record, asked=True)
        else:
            amend.rewrite_key(page, record, lambda key: f"**{own}**" if key.startswith("**") else own)
    reread = draft.rereading()
    for record in declaring:
        others = sum(declares([r], alias) for r in draft.index.records_in(record.file))
        if sum(declares([r], alias) for r in reread.get(record.file, [record] * others)) >= others:
            raise VaultError(
                f"{alias} is in a title, link or file name at {record.file}:{record.line}. Edit that by hand."
            )


def _forget_preference(draft: Draft, text: str) -> bool:
    for page in hot_pages(draft):
        sections = [section for section in page.document.sections if section_kind(section) == "preferences"]
        for pair in (pair for section in sections for pair in pairs(section.blocks)):
            if pair.form == "bullet" and key_of(pair.text) == key_of(text):
                page.replace(pair.line, pair.end, [], asked=True)
                return True
    return False
