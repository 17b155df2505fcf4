"""A change in the making: edits to pages in memory, checked against the laws before any is written."""

import os
import re
import zlib
from functools import cached_property

from vault_memory.draft import laws
from vault_memory.draft.revision import Revision, Revisions
from vault_memory.entries.entry import Entry
from vault_memory.errors import Conflict, Elsewhere, Step, VaultError
from vault_memory.language.vocabulary import is_placeholder
from vault_memory.language.words import key_of
from vault_memory.markdown.read.reader import has_bold_headings
from vault_memory.markdown.syntax.inline import COMMENT, shown
from vault_memory.markdown.syntax.page import Page
from vault_memory.model import HINTED, Record
from vault_memory.resolve import choose, look_up, resolve
from vault_memory.store import contents, files
from vault_memory.store.caches.index import Index
from vault_memory.store.changes import Change, ChangedMeanwhile, FileChange, has_conflict_markers
from vault_memory.store.git.checkouts import checkout_of
from vault_memory.store.location import spelled
from vault_memory.store.personal import is_own, is_team

_TRASHED = "<!-- vault-memory moved this note to the trash. -->"


class Draft:
    def __init__(self, index: Index, *others: Index, is_chosen: bool = False) -> None:
        """`others` are looked in after this vault. With `is_chosen`, the user has named it as the one to write to."""
        self.index, self.root, self.others, self.is_chosen = index, index.root, others, is_chosen
        self.is_a_graph = os.path.isdir(os.path.join(self.root, "logseq"))
        self._on_disk: dict[str, str] = {}  # the vault's texts, once a link had to be looked for
        self.clear()

    def clear(self) -> None:
        self.folders: list[str] = []  # to create even if empty
        self.remembered: list[tuple[str, str]] = []  # kind and name; being remembered is a sighting
        self.profiles: dict[object, str] = {}  # the files made so far for entries that had none, by their ids
        self.subjects: list[Entry] = []  # the entries that the change is about
        self.names: list[str] = []  # and the names that it gives
        self.replaced: list[str] = []  # what the fields said that it overwrites
        self.left: list[str] = []  # and those that it only outranks, since they may be another's
        self.synonyms: list[tuple[str, str]] = []  # names that it makes names of one entry
        self.moved: list[Entry] = []  # the subjects that change their tier, and so must go on answering as they did
        self.renamed: list[Entry] = []  # and those that change their name, and so must stay in one piece
        self.asked_for_moves = True  # False where the rules chose them, which may then change no answer at all
        self.forwarded: dict[str, str] = {}  # for a file that goes, the one that its links now mean
        self.layout = self.index.layout  # as the change leaves the config
        self.cautions: list[str] = []  # warnings of what the change leaves behind
        self._names_taken: list[str] = []  # warnings, as of the last check
        self._before: dict[str, bytes | None] = {}
        self._pages: dict[str, Page] = {}
        self._removed: set[str] = set()
        self._modes: dict[str, int] = {}
        self._readings: dict[tuple[str, str], list[Record]] = {}

    @cached_property
    def is_team(self) -> bool:
        return is_team(self.root)

    def is_only_yours(self, file: str) -> bool:
        """Whether this is a team's vault, and keeps the file out of git."""
        return self.is_team and is_own(file)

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
        scope = self.index.scope_of(file) or "note"
        is_in_a_graph = self.is_a_graph and scope == "note" and not file.lower().startswith("memory/")
        is_a_glossary = scope == "note" and file in self.index.own_glossaries()
        bold_headings = is_a_glossary or has_bold_headings(file, scope)
        self._pages[file] = Page(text, bold_headings=bold_headings, file=file, outline=is_in_a_graph)

    def move(self, file: str, to: str) -> None:
        page = self.page(file)
        if os.path.islink(os.path.join(self.root, file)):
            raise VaultError(f"{file} is a link, which we do not move. Move or delete it by hand.")
        self._before[to], self._pages[to] = self._read(to), page
        if self._before[file] is not None:
            self._modes[file] = self._modes[to] = os.stat(os.path.join(self.root, file)).st_mode & 0o777
        self._removed.add(file)
        if not to.startswith(".trash/"):
            self.forwarded[file] = to

    def trash(self, file: str, *, asked: bool = False) -> str:
        """Move a file to the trash, and return its place there. Unless `asked`, its words must be elsewhere."""
        if asked:
            self.page(file).given_up.append(self.page(file).text)
        if checkout_of(self.root):  # git follows a file that only moved, and would see no conflict
            self.page(file).insert_block(len(self.page(file)), [_TRASHED])
        self.move(file, to := self.place_in_trash(os.path.splitext(os.path.basename(file))[0]))
        return to

    def place_in_trash(self, stem: str) -> str:
        names = (f".trash/{stem}{f' {n}' if n > 1 else ''}.md" for n in range(1, 10_000))
        return next(name for name in names if not self.exists(name))

    def delete(self, file: str) -> None:
        """Remove a file of ours that has nothing left in it."""
        self.page(file)
        self._removed.add(file)

    def _read(self, file: str) -> bytes | None:
        if not os.path.exists(os.path.join(self.root, file)):
            return None
        try:
            files.decoded(data := contents.read_bytes(self.root, file))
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
        found = self._called(name, kinds) or (_described(self._called(bare, kinds), key_of(remark)) if remark else [])
        if len(found) > 1:
            choices = (e.name if key_of(e.name) != key_of(bare) else _set_apart(e) for e in found[:5])
            raise Conflict(f"Which {bare}? Give one of: {'; '.join(choices)}.")
        if not found:
            self.refuse_if_elsewhere(name, *kinds)
            matches = resolve(name, [self.index]).matches[:5]
            if any(match.kind == "note" and match.name == name for match in matches):
                raise Conflict(f"{name} is a plain note. Remember it as a person, project or term first.")
            near = " or ".join(match.name for match in matches)
            advice = f"Do you mean {near}? Give that name." if near else "Check the name."
            raise Conflict(f"Nothing is called exactly {name}. {advice}")
        return found[0]

    def picked(self, name: str, kind: str) -> Entry | None:
        """Of several with one name, the one that is given as the question of `target` offered it."""
        bare, _, remark = name.removesuffix(")").partition(" (")
        namesakes = self.exact(bare, kind) if remark and not self.exact(name, kind) else []
        offered = [
            entry
            for entry in namesakes
            if key_of(name) == key_of(_set_apart(entry)) or key_of(remark) == key_of(entry.anchor.file)
        ]
        return offered[0] if len(offered) == 1 and len(namesakes) > 1 else None

    def _called(self, name: str, kinds: tuple[str, ...]) -> list[Entry]:
        """A look-up gives the term Ada for being in an earlier tier, but a write may as well mean the person Ada."""
        found = self.exact(name, *kinds)
        if len(found) != 1 or kinds:
            return found
        others = (self.exact(name, kind) for kind in ("term", "person", "project") if kind != found[0].kind)
        return [*found, *(entry for entries in others for entry in entries if entry.name == name)]

    def refuse_if_elsewhere(self, name: str, *kinds: str) -> None:
        """Raise `Elsewhere` if another open vault declares a name."""
        if vault := self._declared_in(name, kinds):
            raise Elsewhere(name, vault)

    def refuse_a_copy(self, name: str, *kinds: str) -> None:
        """Raise `Elsewhere` where a change to another vault's entry would make a second one here, unasked."""
        if not self.is_chosen and not self.exact(name, *kinds) and (vault := self._declared_in(name, kinds)):
            raise Elsewhere(name, vault, Step.OWN_ENTRY, own=self.index.vault)

    def namesake_elsewhere(self, entry: Entry) -> str:
        """In words, that another open vault has an entry of this name, which the change leaves as it is."""
        told = ""
        for other in self.others:
            if any(theirs.name == entry.name for theirs in Draft(other).exact(entry.name)):
                told += f"; the vault “{other.vault}” still has its own {entry.name}"
        return told

    def _declared_in(self, name: str, kinds: tuple[str, ...]) -> str:
        hits = [hit for hit in look_up(name, self.others) if hit.strength <= HINTED and hit.entry.kind != "note"]
        if not (there := next((hit for hit in hits if not kinds or hit.entry.kind in kinds), None)):
            return ""
        here = [hit.entry.name for hit in choose(look_up(name, [self.index]))[0] if hit.entry.kind == there.entry.kind]
        if here and there.entry.name not in here:  # a look-up gives that one
            theirs = f"{there.entry.name} in the vault “{there.lexicon.vault}”"
            raise Conflict(
                f"Which {name}: {' or '.join(here[:5])}, or {theirs}? Give the full name, or name the vault."
            )
        return there.lexicon.vault

    def new_files(self) -> list[str]:
        return [file for file in self._pages if self._before[file] is None and self._after(file) is not None]

    def written_besides(self, file: str) -> str:
        """The text of all the other pages that it has opened."""
        return "\n".join(page.text for name, page in self._pages.items() if name != file)

    def rereading(self) -> dict[str, list[Record]]:
        """The records that each changed memory file would have."""
        changed = [
            file for file in self._pages if self.index.scope_of(file) and self._after(file) != self._before[file]
        ]
        return {file: [] if file in self._removed else self._reread(file) for file in changed}

    def reread_profile(self, file: str) -> Record | None:
        """The record that a profile would have, if the draft changes it."""
        return next(iter(self.rereading().get(file, [])), None)

    def _reread(self, file: str) -> list[Record]:
        text = self._pages[file].text.removeprefix("\ufeff")
        if (file, text) not in self._readings:
            self._readings[file, text] = self.index.read(file, text, self.layout)
        return self._readings[file, text]

    def _after(self, file: str) -> bytes | None:
        text = self._pages[file].text
        return None if file in self._removed or (not text and self._before[file] is None) else text.encode()

    def revision(self, file: str) -> Revision:
        page = self.page(file)
        return Revision(file, _text(self._before[file]), _text(self._after(file)), page, file in self._removed)

    def revisions(self) -> Revisions:
        """The Markdown files that the draft changes, with what the laws need to know of the others."""
        changed = [
            self.revision(file)
            for file in self._pages
            if self._after(file) != self._before[file]
            and file.lower().endswith(".md")
            and not file.startswith(".trash/")
        ]
        standing = [(r.file, self._standing(r)) for entry in self.subjects for r in entry.records if r.tier != "note"]
        return Revisions(self.index, changed, standing, self.forwarded, self._on_disk)

    def _standing(self, record: Record) -> str:
        """A record's lines as the change leaves them. A profile's file name may be all that names it."""
        if record.file in self._removed:
            return ""
        page = self.page(record.file)
        if record.form != "profile":
            return page.what_is_left_of(record)
        is_spelled_out = key_of(record.name).replace(" ", "") == key_of(record.handle)  # AnnLee.md
        run_on = (word.replace("]]", "") for word in page.text.split() if "]]" in word)  # [[repo]]s
        return "\n".join([record.handle, record.name if is_spelled_out else "", page.text, *run_on])

    @property
    def gives_up_words(self) -> bool:
        return any(page.given_up for page in self._pages.values())

    @property
    def keeps_marks(self) -> bool:
        """Whether a comment or footnote stood by words that were given up, and is still in their page."""
        if any(page.keeps_a_comment for page in self._pages.values()):
            return bool(self.replaced)
        return bool(self.replaced) and any(
            mark in page.text
            for page in self._pages.values()
            for mark in re.findall(rf"{COMMENT}|\[\^[\w-]+\]", "\n".join(page.given_up))
        )

    def all_replaced(self) -> list[str]:
        """`replaced`, and whatever else was given up with words that are neither there nor on a line that is added."""
        told = list(dict.fromkeys(self.replaced))
        pages = {file: page for file, page in self._pages.items() if self.index.scope_of(file) and page.given_up}
        if pages:
            added = (self.revision(file).added for file in self._pages)
            arrived = set(key_of(" ".join([*told, *added])).split())
            given_up = (markdown.replace("~~", "") for page in pages.values() for markdown in page.given_up)
            for text in map(shown, given_up):
                words = {word for word in key_of(text).split() if word.isalnum()} - arrived
                if words and not is_placeholder(text):
                    told.append(text)
                    arrived |= words
        return told

    def all_left(self) -> list[str]:
        """`left`, and of a text that was edited too, the longest part that is as it was."""
        texts = []
        for text in self.left:
            parts = [text]
            for old in filter(None, self.replaced):
                parts = [piece for part in parts for piece in (part.split(old, 1) if part != old else [part])]
            is_whole = len(parts) == 1 or any(text in page.text for page in self._pages.values())
            texts.append(text if is_whole else max(parts, key=len).strip(" ,;"))
        return list(dict.fromkeys(texts))

    def verify(self) -> None:
        """Raise `Misread` if the change breaks one of the four laws."""
        names = [*self.names, *(name for _, name in self.remembered)]
        about = laws.About(self.subjects, names, self.synonyms, self.moved, self.renamed, self.asked_for_moves)
        self._names_taken = laws.check(self.revisions(), self.rereading(), about)

    def warnings(self) -> list[str]:
        """The cautions, and those of names that change hands, of links to what the user asked to remove, and of links
        that a new file may draw to itself."""
        may_be_linked = any(re.search(r"[#^]|id:: ", text) for page in self._pages.values() for text in page.given_up)
        dead = laws.links_to_what_is_given_up(self.revisions()) if may_be_linked else ()
        ambiguous = laws.links_made_ambiguous(self.revisions()) if self.new_files() else ()
        return list(dict.fromkeys([*self.cautions, *self._names_taken[:5], *dead, *ambiguous]))

    def change(self, summary: str) -> Change:
        edits = [FileChange(file, self._before[file], self._after(file), self._modes.get(file)) for file in self._pages]
        edits = [edit for edit in edits if edit.before != edit.after]
        if large := next((edit.file for edit in edits if len(edit.after or b"") > files.MAX_BYTES), None):
            raise VaultError(f"{large} would be over the limit of {files.MAX_BYTES // 1_000_000} MB. Split it first.")
        if torn := next((edit.file for edit in edits if has_conflict_markers(edit.before)), None):
            raise VaultError(f"{torn} has git conflict markers, so nothing was changed. Settle the conflict first.")
        self.verify()
        edits.sort(
            key=lambda edit: (edit.after is None, self.index.scope_of(edit.file) == "hot", edit.before is not None)
        )
        return Change(summary, edits, self.folders)


def _set_apart(entry: Entry) -> str:
    """Its name, with words by which `_described` finds it."""
    words = entry.meaning.split()[:6] if key_of(entry.meaning) != key_of(entry.name) else []
    return f"{entry.name} ({' '.join(words) or entry.anchor.file})"


def _described(entries: list[Entry], words: str) -> list[Entry]:
    """Those whose meaning or file is these words; else those whose meaning opens with them; else any with them."""
    return (
        [entry for entry in entries if words in (key_of(entry.meaning), key_of(entry.anchor.file))]
        or [entry for entry in entries if key_of(entry.meaning).startswith(words)]
        or [entry for entry in entries if words in key_of(entry.text)]
    )


def _text(data: bytes | None) -> str:
    return re.sub(r"\r\n?", "\n", (data or b"").decode("utf-8-sig"))
