"""A line over a list, such as `Never:` or `**2026-01-03**`, which is part of what each item says."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import reduce
from itertools import islice, pairwise

from vault_memory.language.disclaimers import (
    is_negative,
    is_retired,
    tells_against,
)
from vault_memory.language.vocabulary import is_label
from vault_memory.markdown.syntax.blocks import Block, Section
from vault_memory.markdown.syntax.dittos import opens_by_going_on

_LISTS = ("item", "table")
_NOT_TEXT = ("→", "@", "[", "#", "**", "`")  # a pointer, import, footnote, tag or key
_ABOVE = re.compile(r"(?i)\babove\b")
_POINTING = re.compile(
    r"(?i)\W*(?:(?:\w+ ){0,4}(?:these|those|they|them|following|below|both(?!(?: \S+){1,3} and ))"
    r"|[^.]{0,120} the following|neither|all (?:of|have|are|were))\b"
)
_KEYED = re.compile(r"\*\*[^*]+\*\* ?[—–=-] |<")  # an entry, or HTML
_NOTE_OR_FACT = re.compile(r" \^n-\w+$|^\[?[\w-]+:: ")
_OPEN_FOLD = re.compile(r"(?i)<(?:details[^<>]*> ?<)?(?:summary[^<>]*>(.{0,300}?)</summary>|details)")
_MY_WAYS = re.compile(r"\b(?:[Hh]ow|[Tt]he way) I\b|\bI (?:prefer|like|want|expect)\b")
ALL_BOLD = re.compile(r"(\*\*|__)[^*_]{1,80}\1")
FIELD = re.compile(r"[^:：]{1,60}(?:::|[:：](?:\*\*)?) +[^\s*]|→|\^|<!--|%%|!\[|#\w")  # or a pointer, comment or tag


def labels_a_list(line: str, *, is_adjacent: bool) -> bool:
    """Whether a paragraph's last line labels the list that comes next. After a blank line, it must look the part."""
    if line.rstrip("*_ ").endswith((":", "：")) or ALL_BOLD.fullmatch(line.strip()):
        return True
    return (is_adjacent or is_negative(line)) and not FIELD.match(line.lstrip("> "))


def introduces(section: Section, at: int) -> bool:
    """Whether the block at this index is a paragraph that says something of the list or table after it."""
    block, following = section.blocks[at], section.blocks[at + 1 : at + 2]
    if block.kind != "paragraph" or not following or following[0].kind not in _LISTS or following[0].ruled_off:
        return False
    if is_under_a_bullet(section, at) and following[0].indent < block.indent:
        return False
    if block.quoted and not following[0].quoted and at > 0:  # a remark on what is above it
        return False
    if _ABOVE.search(block.text) and not block.text.rstrip("*_").endswith(":"):
        return False
    if labels_a_list(block.lines[-1], is_adjacent=following[0].line == block.end + 1):
        return True
    parts_two_lists = at > 0 and section.blocks[at - 1].kind in _LISTS
    is_a_sentence = not FIELD.match(block.text) and not _KEYED.match(block.text)
    return is_a_sentence and (parts_two_lists or is_retired(block.text) or _POINTING.match(block.text) is not None)


def is_under_a_bullet(section: Section, at: int) -> bool:
    """Whether the block at this index is indented, and so a further paragraph of the bullet above it."""
    above = section.blocks[at - 1] if at else None
    return section.blocks[at].indent > 1 and above is not None and (above.kind == "item" or above.indent > 1)


def closing_remarks(section: Section) -> dict[int, str]:
    """For each bullet that has one, by its line."""
    found, items = dict[int, str](), list[int]()
    for at, block in enumerate(section.blocks):
        if block.kind == "item":
            items.append(block.line)
        elif block.kind == "paragraph":
            found |= dict.fromkeys(items, block.text) if items and _closes(section, at) else {}
            items = []
    return found


def closing_remark(section: Section, line: int) -> Block | None:
    """A paragraph such as "All of the above are secret", straight after the list or table that has a line."""
    below = (at for at, block in enumerate(section.blocks) if block.kind == "paragraph" and block.line > line)
    return next((section.blocks[at] for at in islice(below, 1) if _closes(section, at)), None)


def _closes(section: Section, at: int) -> bool:
    block = section.blocks[at]
    if block.ruled_off or block.text.rstrip("*_").endswith(":") or introduces(section, at):
        return False
    above = (other for other in reversed(range(at)) if section.blocks[other].kind == "paragraph")
    is_one_of_a_series = any(
        _POINTING.match(section.blocks[label].text) and introduces(section, label) for label in islice(above, 1)
    )
    return bool(_ABOVE.search(block.text) or (_POINTING.match(block.text) and not is_one_of_a_series))


def set_apart(section: Section) -> Iterator[Block]:
    """What may not be the page's own word: quoted, folded away, after "Her son said:", or before a closing remark."""
    summary, remarked_on = "", closing_remarks(section)
    for at, block in enumerate(section.blocks):
        above = section.blocks[at - 1] if at else None
        is_introduced = above and above.kind == block.kind == "paragraph" and above.text.endswith((":", "："))
        if block.quoted or summary or is_introduced or block.line in remarked_on:
            yield block
        summary = fold_after(block, summary)


def end_of_examples(section: Section, line: int) -> int:
    """The last line of the unindented blocks after a line that go on about its entry, or 0: code, a quotation, a list
    that it leads up to, and where entries are paragraphs, any paragraph that is none."""
    first = bisect_right(section.blocks, line, key=lambda block: block.line)
    own, end, fold = section.blocks[first - 1], 0, ""
    for at, block in enumerate(section.blocks[first:], first):
        if not (fold or is_a_part_of(own, block) or _goes_on_about(own, section, at, follows_more=bool(end))):
            break
        fold = fold_after(block, fold)
        end = end if fold else block.end  # a `<details>` counts as a whole
    return end


def _goes_on_about(own: Block, section: Section, at: int, *, follows_more: bool) -> bool:
    above, block = section.blocks[at - 1 : at + 1]
    if block.ruled_off or (block.kind != "code" and not block.quoted and block.text.startswith(_NOT_TEXT)):
        return False
    is_led_up_to = above.text.endswith(":") or (follows_more and own.kind != above.kind == block.kind == "item")
    is_text = own.kind == block.kind == "paragraph" and not FIELD.match(block.text)
    is_more_text = is_text and not _closes(section, at) and not block.text.rstrip("*").endswith(":")
    is_an_example = block.kind == "code" or (block.quoted and not own.quoted)
    return is_an_example or is_led_up_to or is_more_text or _comments_on(own, section, at)


def is_a_part_of(entry: Block, block: Block) -> bool:
    """As a picture or formula under any entry is, or a plain list, table or field under one that is a paragraph."""
    if block.ruled_off:
        return False
    if block.kind == "paragraph" and block.text.startswith(("![", "$$")):
        return True
    has_a_bold_line = len(entry.lines) > 1 and ALL_BOLD.fullmatch(entry.lines[0].strip())
    if entry.kind != "paragraph" or not (has_a_bold_line or (entry.text[0] == "*" and _KEYED.match(entry.text))):
        return False
    if block.kind == "paragraph":
        return bool(FIELD.match(block.text)) and is_label(block.text.partition(":")[0].strip("*"))
    return block.kind == "table" or (block.kind == "item" and not _KEYED.match(block.text))


def _comments_on(own: Block, section: Section, at: int) -> bool:
    """Under a note or a fact, any paragraph may. Elsewhere it is as often the page's own, and has to say so."""
    block = section.blocks[at]
    if block.kind == "paragraph" and own.kind == "item" and _runs_on(section.blocks[at - 1], block):
        return True
    if block.kind != "paragraph" or introduces(section, at):
        return False
    is_under_a_record = own.kind == "item" and _NOTE_OR_FACT.search(own.text) and not _closes(section, at)
    return bool(is_under_a_record) or opens_by_going_on(block.text)


def _runs_on(above: Block, paragraph: Block) -> bool:
    """Markdown takes a sentence on the very next line for a part of the bullet. One that points to memory is not."""
    is_a_sentence = paragraph.text.endswith((".", "!", "。")) and not FIELD.match(paragraph.text)
    is_next = above.kind == "item" and paragraph.line == above.end + 1
    return is_a_sentence and is_next and "memory/" not in paragraph.text


def goes_on(section: Section, at: int) -> bool:
    """Whether the block at this index is text or code that may be about the one above: no entry, label or pointer."""
    block = section.blocks[at]
    if block.ruled_off or block.kind in _LISTS:
        return False
    is_its_own = block.text.startswith(_NOT_TEXT) or _KEYED.match(block.text) or introduces(section, at)
    return block.kind == "code" or block.quoted or not is_its_own


def last_words(section: Section) -> Block | None:
    """The paragraph that ends a section, if it may speak against or of a list that is begun under it."""
    for block in section.blocks[-1:]:
        is_a_sentence = block.kind == "paragraph" and not FIELD.match(block.text) and not _KEYED.match(block.text)
        closes_a_list = len(section.blocks) > 1 and section.blocks[-2].kind in _LISTS and _POINTING.match(block.text)
        if is_a_sentence and (closes_a_list or tells_against(block.lines[-1])):
            return block
    return None


def labels_in(section: Section) -> list[Block]:
    """The paragraphs that label a section's lists, unless its only list is introduced like "How I work:"."""
    labels = [
        block
        for at, (block, following) in enumerate(pairwise(section.blocks))
        if following.kind == "item" and introduces(section, at)
    ]
    if folds := [block for block in section.blocks if _is_html(block, "<details")]:
        return sorted({block.line: block for block in (*folds, *labels)}.values(), key=lambda block: block.line)
    if len(labels) != 1 or any(block.kind == "item" and block.line < labels[0].line for block in section.blocks):
        return labels
    return [] if _MY_WAYS.search(labels[0].text) and not is_negative(labels[0].text) else labels


def warning_among_bullets(section: Section) -> Block | None:
    """A bullet such as `- Never:`, whose list goes on at its own level."""
    for block, following in pairwise([*section.blocks, *section.blocks[-1:]]):  # the last may wait for its list
        is_level = block.kind == following.kind == "item" and block.indent == following.indent < 2
        if is_level and block.text.rstrip("*_.").endswith((":", "the following")) and tells_against(block.text):
            return block
    return None


def fold_around(section: Section, line: int) -> str:
    """The summary of the `<details>` that a line is in. Nothing outside one."""
    above = (block for block in section.blocks if block.line < line)
    return reduce(lambda summary, block: fold_after(block, summary), above, "")


def fold_after(block: Block, summary: str) -> str:
    if block.kind == "paragraph" and (found := _OPEN_FOLD.search(block.text.rpartition("</details")[2])):
        return re.sub(r"<[^<>]*>", "", found[1] or "").strip() or "Details"
    return "" if summary and _is_html(block, "</details") else summary


def _is_html(block: Block, tag: str) -> bool:
    return block.kind != "code" and tag in block.text.lower()


def with_labels(lines: list[str]) -> list[str]:
    """The lines, with its label put before each line of a labelled list, so that equal lines say the same."""
    found, label = [], ""
    for line, following in pairwise([*lines, ""]):
        if re.match(r"\s|[-*+] |\d+[.)] |$", line):
            found.append(f"{label} {line.strip()}" if line.strip() else "")
        else:
            found.append(line)
            is_a_label = labels_a_list(line, is_adjacent=bool(following.strip())) and not line.startswith("#")
            label = line.strip() if is_a_label else ""
    return found
