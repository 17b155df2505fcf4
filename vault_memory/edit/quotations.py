"""The quotation under a candidate is ours and goes with it, unless the user has written in it."""

import re

from vault_memory.draft import Draft
from vault_memory.language.words import fold
from vault_memory.markdown.formats.candidates import INBOX, Waiting
from vault_memory.store import contents


def with_typed_quotation(draft: Draft, item: Waiting) -> Waiting:
    """The item, with its quotation among the remarks if that has words which the note still being quoted lacks."""
    file = item.candidate.source.rpartition(":")[0]
    if not item.ours or item.candidate.is_imported or file not in draft.index.listed.files:
        return item
    line = draft.page(INBOX)[max(item.ours)]
    words = re.findall(r"\w+", fold(item.candidate.example.replace("[redacted]", "")))
    source = fold(contents.text_or_nothing(draft.root, file))
    has_each = [word in source for word in words]
    if "“" in line and any(has_each[:1]) and not all(has_each):
        item.ours.remove(max(item.ours))
        item.remarks.append(line.strip())
    return item
