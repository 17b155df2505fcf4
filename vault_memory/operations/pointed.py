"""Changes to an entry, note or preference that the user points at in a view. `seen` is its files' `stamp` then."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from vault_memory.draft import Draft
from vault_memory.edit import fields, merge, note_text, preferences, rename, shown, source_text
from vault_memory.edit.forget import forget, remove
from vault_memory.entries.entry import Entry
from vault_memory.hotcache import pins
from vault_memory.inbox import accept
from vault_memory.markdown.formats.note_lines import Note
from vault_memory.markdown.syntax.inline import escape
from vault_memory.model import Outcome, Record
from vault_memory.operations.writer import Writer
from vault_memory.recall import notes


@dataclass(frozen=True)
class OnEntry:
    writer: Writer
    entry: Entry

    def _write(self, edit: Callable[[Draft], str], seen: str | None = None) -> Outcome:
        def guarded(draft: Draft) -> str:
            if seen is not None:
                shown.check_unchanged(draft, (record.file for record in self.entry.records), seen)
            shown.take_up(draft, self.entry)
            return edit(draft)

        return self.writer.write(guarded)

    def edit_fields(self, typed: Mapping[str, str], *, note: str = "", seen: str) -> Outcome:
        return self._write(lambda draft: fields.edit_fields(draft, self.entry, typed, note), seen)

    def edit_source(self, record: Record, typed: str, *, was: str | None, seen: str) -> Outcome:
        """With `was`, the text that the user began with, edits that were made since are kept and not refused."""

        def edit(draft: Draft) -> str:
            if was is None:
                shown.check_unchanged(draft, [record.file], seen)
            return source_text.edit_source(draft, record, typed, was)

        return self._write(edit)

    def pin(self, *, deep: bool) -> Outcome:
        return self._write(lambda draft: pins.pin(draft, shown.sure_name(draft, self.entry), deep=deep))

    def unpin(self) -> Outcome:
        return self._write(lambda draft: pins.unpin(draft, shown.sure_name(draft, self.entry)))

    def add_aliases(self, aliases: list[str]) -> Outcome:
        def edit(draft: Draft) -> str:
            accept.add_alias(draft, self.entry, aliases)
            return f"{self.entry.name} is also called {', '.join(aliases)}"

        return self._write(edit)

    def drop_alias(self, alias: str) -> Outcome:
        return self._write(lambda draft: forget(draft, shown.picking_name(draft, self.entry), alias))

    def rename(self, new: str) -> Outcome:
        return self._write(lambda draft: rename.rename(draft, shown.picking_name(draft, self.entry), new))

    def merge_into(self, other: Entry) -> Outcome:
        def edit(draft: Draft) -> str:
            shown.take_up(draft, other)
            return merge.merge(draft, shown.picking_name(draft, self.entry), shown.picking_name(draft, other))

        return self._write(edit)

    def forget(self, *, seen: str) -> Outcome:
        def edit(draft: Draft) -> str:
            if name := shown.own_name(draft, self.entry):
                return forget(draft, name)
            remove(draft, self.entry.records)
            return f"Forgot {self.entry.name}"

        return self._write(edit, seen)


@dataclass(frozen=True)
class OnNote:
    writer: Writer
    note: Note
    seen: str

    def _write(self, edit: Callable[[Draft], str]) -> Outcome:
        def guarded(draft: Draft) -> str:
            shown.check_unchanged(draft, [self.note.file], self.seen)
            return edit(draft)

        return self.writer.write(guarded)

    def edit(self, typed: str) -> Outcome:
        """What is typed is Markdown if the note has any of its own, and else plain text."""

        def edit(draft: Draft) -> str:
            if note_text.own_markdown(draft.page(self.note.file), self.note):
                return note_text.edit_markdown(draft, self.note, typed)
            if self._has_a_twin(draft):
                return note_text.edit_markdown(draft, self.note, escape(typed))
            return notes.edit_note(draft, self.note.id, typed)

        return self._write(edit)

    def forget(self) -> Outcome:
        def edit(draft: Draft) -> str:
            if self._has_a_twin(draft):
                return note_text.remove(draft, self.note)
            return notes.forget_note(draft, self.note.id)

        return self._write(edit)

    def _has_a_twin(self, draft: Draft) -> bool:
        """Whether its id is another's too, as with two hand-written bullets that read the same."""
        return sum(note.id == self.note.id for note in notes.all_notes(draft.root)) > 1


@dataclass(frozen=True)
class OnPreference:
    writer: Writer
    file: str
    was: str  # its Markdown, as shown

    def edit(self, markdown: str) -> Outcome:
        return self.writer.write(lambda draft: preferences.reword(draft, self.file, self.was, markdown))

    def forget(self) -> Outcome:
        return self.writer.write(lambda draft: preferences.remove(draft, self.file, self.was))
