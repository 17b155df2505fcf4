"""Changing or removing a row, bullet or heading that is already there."""

import re
from collections.abc import Callable

from vault_memory.language.words import key_of
from vault_memory.markdown.read.fields import section_pairs
from vault_memory.markdown.read.records import alias_list
from vault_memory.markdown.read.tables import Columns, Table, columns, tables
from vault_memory.markdown.syntax.blocks import MARKER
from vault_memory.markdown.syntax.inline import COMMENT, cell_spans, cells, escape, plain, unseen_parts, with_marks_of
from vault_memory.markdown.syntax.page import Misread, Page
from vault_memory.markdown.syntax.pairs import pairs, split_pair
from vault_memory.markdown.write.rows import like_label
from vault_memory.model import Record

Rewrite = Callable[[str], str]


def _span(page: Page, record: Record) -> tuple[int, int]:
    if record.form == "prose":
        raise Misread(
            f"{record.name} shares {record.file}:{record.line} with other text or entries, and so is never rewritten"
        )
    return page.span(record)


def _table_at(page: Page, line: int, kind: str) -> tuple[Table, Columns]:
    table = next(
        t
        for section in page.document.sections
        if section.line <= line <= section.end
        for t in tables(section)
        if line in t.rows
    )
    return table, columns(table, kind)


def instead(page: Page, text: str) -> Rewrite:
    """A rewrite that gives the old words up for this text."""

    def rewrite(old: str) -> str:
        page.given_up.append(old)
        return with_marks_of(old, escape(text))

    return rewrite


def rewrite_cell(page: Page, line: int, column: int, rewrite: Rewrite) -> None:
    row = page[line]
    while len(spans := cell_spans(row)) <= column:
        row = row.rstrip().removesuffix("|").rstrip() + " |  |"
    start, end = spans[column]
    old = row[start:end].strip()
    if (new := rewrite(old)) != old:
        page.replace(line, line, [f"{row[:start]}{' ' * (start > 0)}{new}{' ' * (end < len(row))}{row[end:]}"])


def lines_of(page: Page, record: Record) -> range:
    """A record's lines, with the blank one after it if it stands between two."""
    first, last = _span(page, record)
    stands_alone = not page[first - 1].strip() and not page[last + 1].strip() and last < len(page)
    return range(first, last + stands_alone + 1)


def remove(page: Page, record: Record, *, asked: bool = False) -> None:
    lines, (first, last) = lines_of(page, record), page.span(record)
    following = next((page[line] for line in range(last + 1, len(page) + 1) if page[line].strip()), "")
    indent, marks = page[first].removesuffix(page[first].lstrip()), page[first].partition(" ")[0]
    nested = {"bullet": (f"{indent}  ", f"{indent}\t"), "heading": (f"{marks}#",)}
    if following.startswith(nested.get(record.form, ())):
        raise Misread(f"what stands under {record.name} at {record.file}:{record.line} would be left behind")
    if record.form == "heading" and _ends_in_a_stray_paragraph(page, first, last):
        raise Misread(f"the paragraph at {record.file}:{record.end} may be the file's own, and not about {record.name}")
    page.replace(lines[0], lines[-1], [], asked=asked)


def _ends_in_a_stray_paragraph(page: Page, first: int, last: int) -> bool:
    """Whether the last of several headings has a closing paragraph more than any of the others."""
    own = next(section for section in page.document.sections if section.line == first)
    *others, final = (section for section in page.document.sections if section.parent is own.parent)
    is_longest = 0 < max((len(section.blocks) for section in others), default=0) < len(own.blocks)
    return (
        own is final
        and is_longest
        and own.end == last
        and own.blocks[-1].kind == "paragraph"
        and not pairs(own.blocks)[-1].key
    )


def check_movable(page: Page, record: Record) -> None:
    """A row elsewhere cannot hold a code block, callout or image, and a footnote belongs to its file."""
    first, last = _span(page, record)
    lines = (re.sub(r"`[^`]+`", "", page[line]) for line in range(first, last + 1))
    if any(re.search(r"^\s*(?:```|~~~|>)|!\[|\[\^|\w\]\[\w", line) for line in lines):
        raise Misread(f"{record.name} has code, a quote, an image or a footnote at {record.file}:{record.line}")


def markup_of(page: Page, record: Record) -> dict[str, str]:
    """The Markdown behind a row's texts, where they have any. Its other links and comments follow the meaning."""
    if record.form in ("profile", "prose"):
        return {}
    first, last = page.span(record)
    lines = [page[line] for line in range(first, last + 1)]
    whole = " ".join(line.strip() for line in lines)
    parts = (
        cells(whole)
        if record.form == "row"
        else [split_pair(re.sub(f"^{MARKER}", "", text))[1] for text in (*lines, whole)]
    )
    found = {plain(re.sub(COMMENT, "", part)): part.strip() for part in parts}
    markup = {text: found[text] for text in (record.meaning, *record.details.values()) if text and text in found}
    placed = unseen_parts(" ".join(markup.values()))
    if record.meaning and (others := [part for part in unseen_parts(whole) if part not in placed]):
        markup[record.meaning] = " ".join([markup.get(record.meaning, escape(record.meaning)), *others])
    return {text: markdown for text, markdown in markup.items() if markdown != escape(text)}


def set_meaning(page: Page, record: Record, meaning: str) -> None:
    first, _ = _span(page, record)
    if record.form == "row":
        *expansions, last = _table_at(page, first, record.kind)[1].meaning
        for column in expansions:
            rewrite_cell(page, first, column, instead(page, ""))
        rewrite_cell(page, first, last, instead(page, meaning))
    else:
        _rewrite_text(page, record, instead(page, meaning))
    page.expected.append((record.name, meaning))


def extend_meaning(page: Page, record: Record, text: str, *, ahead: bool = False) -> None:
    """Add to a meaning, keeping the Markdown that is there."""

    def extended(old: str) -> str:
        return "; ".join(filter(None, (escape(text), old) if ahead else (old, escape(text))))

    _rewrite_meaning(page, record, extended)
    page.expected.append((record.name, text))


def replace_in_meaning(page: Page, record: Record, old: str, new: str) -> None:
    """Put new words in the place of the last such whole words of a meaning, or else ahead of it."""

    def replaced(markdown: str) -> str:
        found = whole_words(markdown, escape(old))
        if not found:
            return "; ".join(filter(None, (escape(new), markdown)))
        page.given_up.append(found[-1][0])
        return markdown[: found[-1].start()] + escape(new) + markdown[found[-1].end() :]

    _rewrite_meaning(page, record, replaced)
    page.expected.append((record.name, new))


def whole_words(text: str, words: str) -> list[re.Match[str]]:
    """Where they stand outside any longer word, link, path or address."""
    return [*re.finditer(rf"(?<![\w/\[@.-]){re.escape(words)}(?![\w/\]@-]|\.\w)", text, re.I)] if words else []


def _rewrite_meaning(page: Page, record: Record, rewrite: Rewrite) -> None:
    first, _ = _span(page, record)
    if record.form == "row":
        rewrite_cell(page, first, _table_at(page, first, record.kind)[1].meaning[-1], rewrite)
    else:
        _rewrite_text(page, record, rewrite)


def _rewrite_text(page: Page, record: Record, rewrite: Rewrite) -> None:
    first, _ = page.span(record)
    section = next(section for section in reversed(page.document.sections) if section.line <= first)
    key, value, _ = split_pair(section.markup)
    if record.form == "heading" and key and value:
        return rewrite_value(page, first, first, rewrite)
    every = [each for pair in pairs(section.blocks) for each in (pair, *pair.children)]
    if record.form == "heading":
        pair = next(
            (pair for pair in section_pairs(section) if plain(pair.value) and plain(pair.value) in record.meaning), None
        )
    else:
        pair = next((pair for pair in every if pair.line == first), None)
    if pair is None or pair.form in ("row", "prose"):
        raise Misread(f"the meaning of {record.name} has no line of its own")
    return rewrite_value(page, pair.line, pair.children[0].line - 1 if pair.children else pair.end, rewrite)


def rewrite_value(page: Page, first: int, last: int, rewrite: Rewrite) -> None:
    """Rewrite what follows the key of a bullet, field or paragraph."""
    lines = [page[line] for line in range(first, last + 1) if page[line].strip()]
    text = " ".join([lines[0].rstrip(), *(line.strip() for line in lines[1:])])
    value = split_pair(re.sub(f"^(?:{MARKER}|#+ )", "", text).strip())[1]
    opening = text.removesuffix(value)
    if not value:
        opening += " " if re.search(r"[:：—=-]\**$", opening) else " — "
    line_break = "  " if lines[-1].endswith("  ") else ""
    if (new := rewrite(value)) != value:
        page.replace(first, first + len(lines) - 1, [(opening + new).rstrip() + line_break])


def set_detail(page: Page, record: Record, label: str, value: str) -> bool:
    """Fill the row's column, or the heading's or bullet's field, for this label. Returns whether there is one."""
    if record.form in ("prose", "profile"):
        return False
    line, last = page.span(record)
    if record.form != "row":
        section = next(section for section in reversed(page.document.sections) if section.line <= line)
        under = (p for pair in pairs(section.blocks) for p in (pair, *pair.children) if line < p.line <= last)
        field = next((p for p in under if p.key and p.form != "prose" and like_label(p.label, {label: value})), None)
        if field:
            rewrite_value(page, field.line, field.line, instead(page, value))
        return field is not None
    table, layout = _table_at(page, line, record.kind)
    others = (at for at in range(len(table.header)) if at != layout.key and at not in layout.meaning)
    column = next((at for at in others if like_label(table.header[at], {label: value})), None)
    if column is not None:
        rewrite_cell(page, line, column, instead(page, value))
    return column is not None


def rewrite_key(page: Page, record: Record, rewrite: Rewrite) -> None:
    line, _ = _span(page, record)
    if record.form == "row":
        return rewrite_cell(page, line, _table_at(page, line, record.kind)[1].key, rewrite)
    text = re.sub(r"(\*\*[^*]+?)([:：])\*\*", r"\1**\2", page[line], count=1)
    bare = re.sub(f"^(?:{MARKER}|#+ )", "", text).strip()
    key = split_pair(bare)[0] or bare
    if (new := rewrite(key)) != key:
        page.replace(line, line, [text.replace(key, new, 1)])
    return None


def joined_key(record: Record, names: list[str]) -> str:
    """Several names' Markdown as one key. Outside a table or heading, one bold run must hold them all."""
    joined = ", ".join(names)
    return joined if record.form in ("row", "heading") else f"**{joined.replace('**', '')}**"


def add_names(page: Page, record: Record, names: list[str]) -> None:
    def with_names(key: str) -> str:
        return joined_key(record, [key, *map(escape, names)])

    if names:
        rewrite_key(page, record, with_names)
        page.expected += [(name, "") for name in names]


def drop_name(page: Page, record: Record, name: str) -> None:
    """Take one of a record's several names out of its key and its columns of aliases."""

    def without(markdown: str) -> str:
        if unseen_parts(markdown):  # a link or comment stays as it is, so only a plain later name can be cut
            return re.sub(rf"(?i)(?:,| /) {re.escape(escape(name))}(?=,| /| <| %|\*\*|$)", "", markdown)
        text = re.sub(r"\s*[(（]([^()（）]*)[)）]", r", \1", plain(markdown))
        names = alias_list(text)
        kept = [escape(other) for other in names if key_of(other) != key_of(name)]
        if len(kept) == len(names):
            return markdown
        return f"**{', '.join(kept)}**" if kept and markdown.startswith(("**", "`")) else ", ".join(kept)

    rewrite_key(page, record, without)
    if record.form == "row":
        line, _ = page.span(record)
        for column in _table_at(page, line, record.kind)[1].aliases:
            rewrite_cell(page, line, column, without)


def substitute(page: Page, record: Record, old: str, new: str, *, in_links: bool = False) -> bool:
    """Replace whole words in a record's lines, as a rule not in links, paths or code. Returns whether any were."""
    first, last = _span(page, record)
    skipped = "" if in_links else r"\[\[[^\]]*\]\]|\]\([^)]*\)|`[^`]*`|[^\s|]*(?:://|/[\w.-]*/|\.md\b)[^\s|]*|"
    pattern = re.compile(rf"{skipped}(?<![\w-])(?P<old>{re.escape(old if in_links else escape(old))})(?![\w-])", re.I)
    changed = False
    for line in range(first, last + 1):
        text = pattern.sub(lambda found: (new if in_links else escape(new)) if found["old"] else found[0], page[line])
        if text != page[line]:
            page.replace(line, line, [text])
            changed = True
    return changed
