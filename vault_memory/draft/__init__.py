"""A change in the making: edits to pages in memory, verified by reading them back before any is written."""

import os
import re
import shlex
import zlib
from collections import Counter

from vault_memory.draft import laws
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, VaultError
from vault_memory.language.words import key_of
from vault_memory.markdown.read.reader import has_bold_headings
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.model import HINTED, Record
from vault_memory.resolve import choose, look_up, resolve
from vault_memory.store import files
from vault_memory.store.caches.index import Index
from vault_memory.store.changes import Change, ChangedMeanwhile, FileChange
from vault_memory.store.location import spelled


class Draft:
    def __init__(self, index: Index, *others: Index) -> None:
        self.index, self.root, self._others = index, index.root, others
        self.clear()

    def clear(self) -> None:
        self.folders: list[str] = []  # to create even if empty
        self.remembered: list[tuple[str, str]] = []  # kind and name; being remembered is a sighting
        self.profiles: dict[object, str] = {}  # the files made so far for entries that had none, by their ids
        self.subjects: list[Entry] = []  # the entries that the change is about
        self._before: dict[str, bytes | None] = {}
        self._pages: dict[str, Page] = {}
        self._removed: set[str] = set()
        self._modes: dict[str, int] = {}
        self._readings: dict[tuple[str, str], list[Record]] = {}

    def exists(self, file: str) -> bool:
        file = spelled(self.root, file)
        return file not in self._removed and (
            len(self._pages.get(file, "")) > 0 or os.path.lexists(os.path.join(self.root, file))
        )

    def page(self, file: str, new: str = "") -> Page:
        """A file to edit. If there is none, it starts with the text `new`."""
        file = spelled(self.root, file)
        if file not in self._pages:
            self._before[file] = data = self._read(file)
            self.put(file, "" if data is None else data.decode())
        if new and not self._pages[file].text.strip("\ufeff \r\n"):
            self._pages[file].insert(0, new.splitlines())
        return self._pages[file]

    def put(self, file: str, text: str) -> None:
        """Set the whole text of a file that is ours, or that was read with `page`."""
        if file not in self._before:
            self._before[file] = self._read(file)
        self._pages[file] = Page(
            text, bold_headings=has_bold_headings(file, self.index.scope_of(file) or "note"), file=file
        )

    def move(self, file: str, to: str) -> None:
        page = self.page(file)
        if os.path.islink(os.path.join(self.root, file)):
            raise VaultError(f"{file} is a link, which we do not move. Move or delete it by hand.")
        self._before[to], self._pages[to] = self._read(to), page
        if self._before[file] is not None:
            self._modes[file] = self._modes[to] = os.stat(os.path.join(self.root, file)).st_mode & 0o777
        self._removed.add(file)

    def trash(self, file: str) -> str:
        stem = os.path.splitext(os.path.basename(file))[0]
        names = (f".trash/{stem}{f' {n}' if n > 1 else ''}.md" for n in range(1, 10_000))
        self.move(file, to := next(name for name in names if not self.exists(name)))
        return to

    def _read(self, file: str) -> bytes | None:
        if not os.path.exists(os.path.join(self.root, file)):
            return None
        try:
            files.decoded(data := files.read_bytes(self.root, file))
        except files.Unreadable as error:
            raise VaultError(f"Nothing was changed, since {file} cannot be edited: {error}.") from error
        if self.index.scope_of(file) and self.index.checksum(file) not in (None, zlib.crc32(data)):
            raise ChangedMeanwhile(file)
        return data

    def exact(self, name: str, *kinds: str) -> list[Entry]:
        """The entries that declare this name. Nothing is ever written through a guess."""
        hits = [hit for hit in look_up(name, [self.index]) if hit.strength <= HINTED and hit.entry.kind != "note"]
        return [hit.entry for hit in choose([hit for hit in hits if not kinds or hit.entry.kind in kinds])[0]]

    def target(self, name: str, *kinds: str) -> Entry:
        """The one entry that declares this name, or else the question to ask. `PM (afternoon)` picks one of two."""
        bare, _, remark = name.removesuffix(")").partition(" (")
        found = self.exact(name, *kinds) or [
            e for e in self.exact(bare, *kinds) if remark and key_of(remark) in key_of(e.text)
        ]
        if len(found) > 1:
            choices = (
                e.name if key_of(e.name) != key_of(bare) else f"{e.name} ({' '.join(e.meaning.split()[:6])})"
                for e in found[:5]
            )
            raise Conflict(f"Which {bare}? Give one of: {'; '.join(choices)}.")
        if not found:
            self.refuse_if_global(name)
            near = " or ".join(match.name for match in resolve(name, [self.index]).matches[:5])
            advice = f"Do you mean {near}? Give that name." if near else "Check the name."
            raise Conflict(f"Nothing is called exactly {name}. {advice}")
        return found[0]

    def refuse_if_global(self, name: str, otherwise: str = "") -> None:
        for hit in look_up(name, self._others):
            if hit.strength <= HINTED:
                raise Conflict(
                    f"{name} is in your global vault. Add --vault {shlex.quote(self._others[0].root)}{otherwise}."
                )

    def new_files(self) -> list[str]:
        return [file for file in self._pages if self._before[file] is None and self._after(file) is not None]

    def rereading(self) -> dict[str, list[Record]]:
        """The records that each changed memory file would have."""
        changed = [
            file for file in self._pages if self.index.scope_of(file) and self._after(file) != self._before[file]
        ]
        return {file: [] if file in self._removed else self._reread(file) for file in changed}

    def _reread(self, file: str) -> list[Record]:
        text = self._pages[file].text.removeprefix("\ufeff")
        if (file, text) not in self._readings:
            self._readings[file, text] = self.index.read(file, text)
        return self._readings[file, text]

    def _after(self, file: str) -> bytes | None:
        text = self._pages[file].text
        return None if file in self._removed or (not text and self._before[file] is None) else text.encode()

    def verify(self) -> None:
        """Each changed file must read back with what was written, and with all that was left alone."""
        for file, records in self.rereading().items():
            if file not in self._removed:
                self._verify(file, records)
        revisions = [
            laws.Revision(file, (self._before[file] or b"").decode(), (self._after(file) or b"").decode(), page)
            for file, page in self._pages.items()
            if file.lower().endswith(".md") and not file.startswith(".trash/")
        ]
        laws.no_word_is_lost(revisions, [self._standing(r) for entry in self.subjects for r in entry.records])

    def _standing(self, record: Record) -> str:
        """A record's lines as the change leaves them."""
        if record.file in self._removed or record.tier == "note":
            return ""
        page = self.page(record.file)
        try:
            first, last = (1, len(page)) if record.form == "profile" else page.span(record)
        except Misread:  # it was removed
            return ""
        return "\n".join(page[line] for line in range(first, last + 1))

    def change(self, summary: str) -> Change:
        self.verify()
        edits = [FileChange(file, self._before[file], self._after(file), self._modes.get(file)) for file in self._pages]
        edits = [edit for edit in edits if edit.before != edit.after]
        if large := next((edit.file for edit in edits if len(edit.after or b"") > files.MAX_BYTES), None):
            raise VaultError(f"{large} would be over the limit of {files.MAX_BYTES // 1_000_000} MB. Split it first.")
        if torn := next((edit.file for edit in edits if re.search(rb"(?m)^<{7} ", edit.before or b"")), None):
            raise VaultError(f"{torn} has git conflict markers, so nothing was changed. Settle the conflict first.")
        edits.sort(
            key=lambda edit: (edit.after is None, self.index.scope_of(edit.file) == "hot", edit.before is not None)
        )
        return Change(summary, edits, self.folders)

    def _verify(self, file: str, records: list[Record]) -> None:
        page = self._pages[file]
        now = Counter((record.written, record.meaning) for record in records)
        for record in self.index.records_in(file):
            untouched = record.form != "profile" and page.touched.isdisjoint(range(record.line, record.end + 1))
            if untouched and not record.hinted and not record.owner and not now[record.written, record.meaning]:
                raise Misread(f"{file}:{record.line} would no longer read as {record.name}")
        for name, text in [*page.expected, *(("", value) for value in page.fields.values())]:
            named = [record for record in records if not name or any(key == key_of(name) for key, _, _ in record.keys)]
            texts = (
                told
                for record in named
                for told in (record.meaning, record.name, record.full_name, *record.details.values())
            )
            if not any(" ".join(text.split()) in " ".join(told.split()) for told in texts):
                raise Misread(f"{name or text} would not read back from {file} as given", name)
