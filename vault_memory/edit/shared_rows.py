"""A row that defines two terms at once, as `ARR / MRR — annual / monthly revenue` does."""

import re

from vault_memory.entries.entry import Entry
from vault_memory.errors import VaultError
from vault_memory.language.words import key_of
from vault_memory.model import Record

_PARTS = r"\w ?/ ?\w| (?:vs\.?|respectively)\b"
_MAY_PART = rf"{_PARTS}| (?:and|or) "


def refuse_a_shared_row(record: Record, parting: str = _MAY_PART) -> None:
    has_several = re.search(r"/|,| and | & | vs\.? ", record.written) and record.written != record.name
    if has_several and re.search(parting, record.meaning):
        place = f"{record.file}:{record.line}"
        raise VaultError(f"{place} gives the meanings of {record.written} together. Edit it by hand.")


def refuse_half_a_row(entry: Entry, name: str) -> None:
    """Where a whole entry is to be forgotten or renamed, and `name` is only one of its row's terms."""
    for record in entry.records if entry.kind == "term" else ():
        if "/" in record.written and key_of(record.written) != key_of(name):
            refuse_a_shared_row(record, _PARTS)
