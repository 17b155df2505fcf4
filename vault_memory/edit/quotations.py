"""The quotation under a candidate is ours and goes with it, unless the user has written in it."""

import re
from collections import defaultdict
from functools import cached_property

from vault_memory.draft import Draft
from vault_memory.language.words import fold
from vault_memory.markdown.formats.candidates import INBOX, Waiting
from vault_memory.store import changes, contents


class Quotations:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def with_typed(self, item: Waiting) -> Waiting:
        """The item, with its quotation among the remarks if that has words which we did not write."""
        line = self._draft.page(INBOX)[max(item.ours)] if item.ours else ""
        if "“" in line and self._is_written_in(item, line):
            item.ours.remove(max(item.ours))
            item.remarks.append(line.strip())
        return item

    def _is_written_in(self, item: Waiting, line: str) -> bool:
        """The journal has it as we wrote it, unless that was long ago or elsewhere. Then only a note can tell."""
        source, words = _parted(line)
        if originals := [ours for ours in self._written[source] if len(ours & words) * 2 > len(ours)]:
            return not any(words <= ours for ours in originals)
        file = item.candidate.source.rpartition(":")[0]
        if item.candidate.is_imported or file not in self._draft.index.listed.files:
            return False
        note = fold(contents.text_or_nothing(self._draft.root, file))
        has_each = [word in note for word in _words(item.candidate.example.replace("[redacted]", ""))]
        return any(has_each[:1]) and not all(has_each)

    @cached_property
    def _written(self) -> defaultdict[str, list[set[str]]]:
        """The words of our quotations, by their source."""
        written = defaultdict(list)
        for line in changes.lines_added_to(self._draft.root, self._draft.page(INBOX).file):
            source, words = _parted(line)
            written[source].append(words)
        return written


def _parted(line: str) -> tuple[str, set[str]]:
    source, _, quoted = line.partition("“")
    return " ".join(_words(source)), set(_words(quoted))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))
