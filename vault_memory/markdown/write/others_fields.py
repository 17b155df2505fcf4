"""The fields of a profile that follow the mention of someone or something else, and so may be said of that."""

import re
from itertools import pairwise

from vault_memory.language.everyday import is_personal_name
from vault_memory.language.vocabulary import ALIAS_LABELS, RELATIVE, has, is_label, says
from vault_memory.language.words import fold, key_of
from vault_memory.markdown.syntax.inline import shown
from vault_memory.markdown.syntax.pairs import Pair

_THROUGH_ANOTHER = r"(?i)\b(?:through|via|ask) (?:his|her|their)\b"
_NEXT_OF_KIN = r"(?i)\bkin\b|emergency"
_PIECES_OF_WORK = (
    "task", "subtask", "action", "action item", "todo", "to do", "bug", "risk", "decision", "request", "invoice",
    "order", "permit", "application", "payment",
)  # fmt: skip
_EARLIER_JOB = r"(?:previous|former|past|prior|last) (?:employer|company|job|firm)"
_CONTACTS = ("contact", "phone")
_PARTICULARS = (*_CONTACTS, "role", "affiliation")
_ANY = (*_PARTICULARS, "status")


def fields_of_others(pairs: list[Pair], name: str) -> set[int]:
    """Their lines. The doubt lasts while such fields follow each other, and under a caption until a gap.

    An empty field is among them only under a job, as in `Accountant:`. Any other label may be a template's.
    """
    lines, own_name = set[int](), set(key_of(name).split())
    doubted: set[str] = set()
    caption: Pair | None = None
    for above, pair in pairwise(pairs):
        may_stand_apart = not above.key or (not above.value and opens_anothers_fields(above))
        if pair.line > above.end + 1 + may_stand_apart:
            doubted, caption = set(), None
            continue
        caption = above if _is_a_caption(above, pair) else caption
        carried = doubted if above.line in lines else set()
        doubted = {*carried, *_doubted_after(above), *(_ANY if caption else ())}
        is_own = not own_name.isdisjoint(re.findall(r"\w+", fold(pair.value.partition("@")[0])))
        may_be_filled = not pair.value and not pair.children and not (caption and has(caption.label, "job"))
        if pair.key and doubted and says(pair.label, *doubted) and not is_own and not may_be_filled:
            lines.add(pair.line)
    return lines


def _is_a_caption(pair: Pair, following: Pair) -> bool:
    """As `Next of kin: Tom` is, a sentence that ends in a colon, or a bare label such as `Phase 1:`."""
    if not pair.key:
        return pair.text.endswith(":")
    if re.search(_NEXT_OF_KIN, pair.label):
        return True
    return _is_a_bare_label(pair) and (bool(following.value) or has(pair.label, "job"))


def _is_a_bare_label(pair: Pair) -> bool:
    return bool(pair.key) and not pair.value and not pair.children and not is_label(pair.label)


def opens_anothers_fields(pair: Pair) -> bool:
    """As `Partner: Tom`, `Phase 1:` or `Task: order parts` may, and `Boss: Jo` does not."""
    if _is_a_bare_label(pair):
        return has(pair.label, "job") or " " in pair.label
    label = key_of(pair.label) if pair.key and pair.value else ""
    is_a_relative = (RELATIVE.fullmatch(label) and label != "boss") or re.search(_NEXT_OF_KIN, label)
    return bool(is_a_relative or re.fullmatch(_EARLIER_JOB, label)) or label in _PIECES_OF_WORK


def _doubted_after(pair: Pair) -> tuple[str, ...]:
    """The groups of the fields that may be about what a line brings up, as `Accountant: Jo Orr` or "Book through her
    assistant" does."""
    if not pair.key and re.match(r"(?i)(?:her|his|their) ", pair.text) and RELATIVE.match(pair.text):
        return _PARTICULARS
    if not pair.key:
        return _CONTACTS if RELATIVE.search(pair.text) or re.search(_THROUGH_ANOTHER, pair.text) else ()
    if not pair.value or says(pair.label, "name", "full_name", "affiliation", "role", *ALIAS_LABELS):
        return ()
    if opens_anothers_fields(pair):
        return ("status",) if key_of(pair.label) in _PIECES_OF_WORK else _PARTICULARS
    name = shown(pair.value).partition(",")[0][:100]
    is_a_name = name.istitle() and "@" not in name and is_personal_name(name)
    return _CONTACTS if is_a_name or RELATIVE.fullmatch(pair.label) or has(pair.label, "job") else ()
