"""What an undo would do beyond its own lines: break links, miss a file, or take the last copy of an entry."""

from vault_memory.draft.revision import Revisions
from vault_memory.edit.forwarding import FORWARDING
from vault_memory.errors import Conflict, Step
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.syntax.links import anchor_key, anchors, leads_to
from vault_memory.model import Record
from vault_memory.store.caches.index import Index
from vault_memory.store.changes import Change, current
from vault_memory.store.git.checkouts import checkout_of
from vault_memory.store.git.plumbing import ask

_COPYING = ("Made deep copies", "Pinned", "Updated")  # how the journal sums up a change that copies entries
_MOST_TRACED = 3  # lines; two people hardly make a longer change alike


def broken_links(index: Index, change: Change) -> list[str]:
    """Warnings of the links that were written to a new file, heading or block, which undo takes away."""
    made = [file.file for file in change.files if file.before is None and not file.file.startswith((".", FORWARDING))]
    vault, taken_back = Revisions(index, [], [], {}, {}), {file.file for file in change.files}
    linking = set()
    for name in made:
        namesakes = vault.namesakes_of(name)
        for file, _, link in vault.links_to(name):
            if file not in taken_back and not any(leads_to(link, file, other) for other in namesakes):
                linking.add((file, name))
    for changed in (file for file in change.files if file.before is not None and file.file.endswith(".md")):
        before, after = (anchors((data or b"").decode(errors="replace")) for data in (changed.before, changed.after))
        links = vault.links_to(changed.file) if (gone := after.keys() - before.keys()) else ()
        outside = ((file, link) for file, _, link in links if file not in taken_back)
        linking |= {(file, link.target) for file, link in outside if anchor_key(link.anchor) in gone}
    return [f"{file} links to {name}, which undo takes away" for file, name in sorted(linking)]


def files_gone_since(change: Change, root: str) -> list[str]:
    """Warnings of the files that a change made, and that undo does not find."""
    made = (file.file for file in change.files if file.before is None and not file.file.startswith("."))
    return [f"{file} was not there any more; if you moved it, it stays" for file in made if current(root, file) is None]


def shared_lines(change: Change, root: str) -> list[str]:
    """Warnings of the lines that undo takes away, and that somebody else has committed too."""
    only_adding = (file for file in change.files if file.file.endswith(".md") and not _gone(file.before, file.after))
    lines = [(file.file, line) for file in only_adding for line in sorted(_gone(file.after, file.before))]
    if len(lines) > _MOST_TRACED or not checkout_of(root) or not (own := ask(root, "var", "GIT_AUTHOR_IDENT")):
        return []
    warnings = []
    for file, line in ((file, line.decode(errors="replace")) for file, line in lines):
        log = ask(root, "log", "--full-history", "--no-textconv", "-2", "--format=%ae", f"-S{line}", "--", file) or ""
        if others := [address for address in log.split() if f"<{address.lower()}>" not in own.lower()]:
            warnings.append(f"{others[0]} has committed “{one_line(line, 120)}” too, and undo takes that out of {file}")
    return warnings


def refuse_to_take_a_last_copy(index: Index, change: Change) -> None:
    """Raise `Conflict` if a change only copied an entry, and the user has removed the original since."""
    removes_lines = any(file.after is None or _gone(file.before, file.after) for file in change.files)
    if removes_lines or not change.summary.startswith(_COPYING):
        return
    going = {file.file: _gone(file.after, file.before) for file in change.files}
    texts = {file.file: (file.after or b"").splitlines() for file in change.files}

    def goes(record: Record) -> bool:
        lines = texts.get(record.file, [])[record.line - 1 : record.end]
        return any(line.strip() in going[record.file] for line in lines[:1])

    copies = (
        record for file in going for record in index.records_in(file) if record.tier != "context" and goes(record)
    )
    entries = {entry.id: entry for record in copies for entry in index.entries(key_of(record.name))}
    for entry in entries.values():
        if entry.meaning and all(map(goes, entry.records)):
            place = f"{entry.anchor.file}:{entry.anchor.line}"
            raise Conflict(f"Undo would remove the last copy of {entry.name} ({place}).", Step.SKIP_UNDO)


def _gone(old: bytes | None, new: bytes | None) -> set[bytes]:
    return {*map(bytes.strip, (old or b"").splitlines())} - {b"", *map(bytes.strip, (new or b"").splitlines())}
