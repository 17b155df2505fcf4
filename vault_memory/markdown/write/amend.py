"""Changing a row, bullet or heading that is already there, a span at a time."""

import re
from collections.abc import Callable

from vault_memory.language.vocabulary import gives_names, says
from vault_memory.markdown.syntax.blocks import MARKER
from vault_memory.markdown.syntax.inline import as_cell, cell_spans, cells, escape, shown, with_marks_of, without_marks
from vault_memory.markdown.syntax.page import Misread, Page, Span
from vault_memory.markdown.syntax.pairs import CALLOUT
from vault_memory.markdown.write import name_lists
from vault_memory.markdown.write.rows import like_label
from vault_memory.markdown.write.spans import Spans, locate, table_at
from vault_memory.model import Record

_BLOCK_ID = re.compile(r" \^[\w-]+$")
_SLUG = re.compile(r"`[a-z\d]+(?:[-_][a-z\d]+)+`")
_BAR_IN_A_FORMULA = r"\$(?![\s\d])[^$]{0,200}(?<!\\)\|[^$]{0,200}(?<!\s)\$(?!\d)"
_RESPELLED = 75  # of 100
_SAYS_MORE = re.compile(r"~~|!\[|\n")  # struck words, a picture, another line
_MOST_CLAUSES = 12  # of a meaning, in which marked-up words are looked for

Rewrite = Callable[[str], str]
Finder = Callable[[str, str], list[re.Match[str]]]


def write(page: Page, span: Span, markdown: str, *, in_row: bool = False) -> None:
    """Put Markdown in a span, with the space or separator that an empty one lacks."""
    text = page.between(span.first, span.last)
    before, after = text[: span.start], text[span.end :]
    if (block_id := _BLOCK_ID.search(page.read(span))) and f"{block_id[0]} " in markdown.replace(", ", " "):
        markdown = markdown.replace(block_id[0], "", 1) + block_id[0]  # which must end the line
    if in_row:
        markdown = as_cell(markdown)
    if markdown and span.start == span.end:
        if in_row:
            markdown = f"{'' if before.endswith(' ') else ' '}{markdown}{' ' if after.startswith('|') else ''}"
        else:
            markdown = f" {markdown}" if re.search(r"[:：—=-]\**$", before) else f" — {markdown}"
    page.rewrite(span, markdown)


def overwrite(page: Page, span: Span, text: str, *, in_row: bool = False) -> None:
    """Give a span's words up for a text, as the user asked. Its comments, footnotes and block id stay."""
    old = page.read(span)
    page.given_up.append(old)
    write(page, span, with_marks_of(old, escape(text)), in_row=in_row)


def _editable(page: Page, record: Record) -> Spans:
    """A record's spans, after a short row was given its missing cells."""
    spans = locate(page, record)
    if spans.form != "row":
        return spans
    row = page[spans.first]
    if any(text.count("$") % 2 for text in cells(row)) and re.search(_BAR_IN_A_FORMULA, row):
        raise Misread(f"a | inside a formula parts the cells of {record.name} at {page.file}:{spans.first}")
    missing = len(table_at(page, spans.first, record.kind)[0].header) - len(cell_spans(row))
    if missing <= 0:
        return spans
    page.replace(spans.first, spans.first, [row.rstrip().removesuffix("|").rstrip() + " |" + "  |" * missing])
    return locate(page, record)


def meaning_of(page: Page, record: Record) -> str:
    """The Markdown of a record's meaning."""
    return " — ".join(filter(None, map(page.read, locate(page, record).meaning)))


def set_meaning(page: Page, record: Record, meaning: str) -> None:
    page.expected.append((record.name, meaning))
    if span := respelled_cell(page, record, meaning):
        overwrite(page, span, meaning, in_row=True)
        return
    for at in range(len(locate(page, record).meaning) - 1):  # an expansion beside the description
        overwrite(page, locate(page, record).meaning[at], "", in_row=True)

    def replaced(old: str) -> str:
        page.given_up.append(old)
        return with_marks_of(old, escape(meaning))

    if span := _quoted_or_listed_meaning(page, record):
        overwrite(page, span, meaning)
    else:
        rewrite_meaning(page, record, replaced)


def respelled_cell(page: Page, record: Record, meaning: str) -> Span | None:
    """Of the two cells that make up a meaning, the one that a new wording is only a correction of."""
    from rapidfuzz import fuzz

    spans = locate(page, record).meaning
    alike = [span for span in spans if fuzz.ratio(shown(page.read(span)).lower(), meaning.lower()) >= _RESPELLED]
    return alike[0] if len(spans) > 1 and alike and " — " not in meaning else None


def _quoted_or_listed_meaning(page: Page, record: Record) -> Span | None:
    """Where a meaning is that stands under its heading or bullet, and is no paragraph, field or first of a list."""
    spans = locate(page, record)
    is_in_a_field = any(says(label, "meaning", "role") for label, _ in spans.fields)
    if spans.form == "row" or any(map(page.read, spans.meaning)) or is_in_a_field or not record.meaning:
        return None
    for line in range(spans.body, spans.last + 1):
        start = len(page[line]) - len(re.sub(rf"^[ \t>]*(?:{MARKER})?", "", page[line]))
        if shown(page[line][start:]) == record.meaning:
            is_one_of_a_list = line < spans.last and all(re.match(MARKER, page[at]) for at in (line, line + 1))
            is_the_first = not page.between(spans.body, line - 1).strip() or CALLOUT.match(page[line - 1].lstrip("> "))
            return Span(line, line, start, len(page[line].rstrip())) if is_the_first and not is_one_of_a_list else None
    raise Misread(f"the meaning of {record.name} takes several lines under {record.file}:{record.line}")


def extend_meaning(page: Page, record: Record, markdown: str, *, ahead: bool = False) -> None:
    """Add to a meaning, keeping the Markdown that is there."""

    def extended(old: str) -> str:
        texts = [markdown, old] if ahead else [old, markdown]
        block_ids = [found[0] for text in texts if (found := _BLOCK_ID.search(text))]  # these must end the line
        return "; ".join(_BLOCK_ID.sub("", text) for text in texts if text) + "".join(block_ids)

    rewrite_meaning(page, record, extended)


def replace_in_meaning(page: Page, record: Record, old: str, new: str, find: Finder | None = None) -> bool:
    """Put new words in the place of the last such whole words of a meaning that `find` gives, or else ahead of it.
    Returns whether any made way."""
    earlier = len(page.given_up)

    def replaced(markdown: str) -> str:
        if not markdown.strip("-—– "):
            return escape(new)
        places = (find or whole_words)(markdown, escape(old))
        found = _clauses_showing(markdown, old) or [words.span() for words in places]
        if not found:
            return "; ".join(filter(None, (escape(new), markdown)))
        start, end = found[-1]
        page.given_up.append(markdown[start:end])
        return markdown[:start] + with_marks_of(markdown[start:end], escape(new)) + markdown[end:]

    rewrite_meaning(page, record, replaced)
    page.expected.append((record.name, new))
    return len(page.given_up) > earlier


def _clauses_showing(markdown: str, text: str) -> list[tuple[int, int]]:
    """Where clauses have links or other markup, and show just this text."""
    gaps = list(re.finditer(r"[;,.:](?: |$)| — | \(", markdown))[:_MOST_CLAUSES]
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(markdown)]
    wanted = without_marks(text).lower()

    def shows_it(clause: str) -> bool:
        has_markup = clause.lower() != wanted
        return has_markup and shown(clause).lower() == wanted and not _SAYS_MORE.search(clause)

    spans = [(start, end) for start in starts for end in ends if start < end]
    return [(start, end) for start, end in spans if shows_it(markdown[start:end])] if wanted else []


def whole_words(text: str, words: str) -> list[re.Match[str]]:
    """Where they stand outside any longer word, link, path or address."""
    wrapped = r"\s+".join(map(re.escape, words.split()))
    return [*re.finditer(rf"(?<![\w/\[@.-]){wrapped}(?![\w/\]@-]|\.\w)", text, re.I)] if wrapped else []


def rewrite_meaning(page: Page, record: Record, rewrite: Rewrite) -> None:
    spans = _editable(page, record)
    labelled = [span for label, span in spans.fields if spans.form != "row" and says(label, "meaning", "role")]
    own = [span for span in spans.meaning if page.read(span) or spans.form == "row"] or labelled[:1] or spans.meaning
    if own:
        write(page, own[-1], rewrite(page.read(own[-1])), in_row=spans.form == "row")
    elif spans.form == "heading":
        page.insert(spans.body - 1, [rewrite(""), *([""] if page[spans.body].strip() else [])])
    else:
        raise Misread(f"the row of {record.name} at {record.file}:{record.line} has no column for its meaning")


def _field(spans: Spans, label: str) -> Span | None:
    """The cell or line with this label, or else with its like."""
    alike = [(own.lower() != label.lower(), span) for own, span in spans.fields if like_label(own, {label: ""})]
    return min(alike)[1] if alike else None


def set_detail(page: Page, record: Record, label: str, value: str) -> bool:
    """Overwrite the row's column, or the heading's or bullet's field, for this label. Returns whether there is one."""
    if record.form in ("prose", "profile") or not _field(locate(page, record), label):
        return False
    spans = _editable(page, record)
    if span := _field(spans, label):
        overwrite(page, span, value, in_row=spans.form == "row")
    return True


def extend_detail(page: Page, record: Record, label: str, markdown: str) -> None:
    """Add to what a row has in the column for this label."""
    if span := _field(_editable(page, record), label):
        write(page, span, "; ".join(filter(None, (page.read(span), markdown))), in_row=True)


def fill_detail(page: Page, record: Record, label: str, markdown: str) -> bool:
    """Fill the column or field for this label if it is empty. Returns whether it was."""
    span = _field(locate(page, record), label)
    if span is None or page.read(span).strip("-—– "):
        return False
    spans = _editable(page, record)
    write(page, _field(spans, label) or span, markdown, in_row=spans.form == "row")
    return True


def rewrite_key(page: Page, record: Record, rewrite: Rewrite) -> None:
    """The colon of `**Key:**` is not given to `rewrite`, and stays where it is."""
    spans = locate(page, record)
    old, colon = page.read(spans.key), ""
    if found := re.fullmatch(r"(.*?)( ?[:：])\*\*", old):
        old, colon = f"{found[1]}**", found[2]
    new = rewrite(old)
    if spans.form in ("bullet", "paragraph") and old.startswith("**") and not new.startswith("**"):
        new = f"**{new.replace('**', '')}**"
    new = f"{new[:-2]}{colon}**" if new.endswith("**") else new + colon
    page.rewrite(spans.key, as_cell(new) if spans.form == "row" else new)


def joined_key(record: Record, names: list[str]) -> str:
    """Several names' Markdown as one key. Outside a table or heading, one bold run must hold them all."""
    joined = ", ".join(names)
    return joined if record.form in ("row", "heading") else f"**{joined.replace('**', '')}**"


def add_names(page: Page, record: Record, names: list[str]) -> None:
    if names:
        rewrite_key(page, record, lambda key: joined_key(record, [key, *map(escape, names)]))
        page.expected += [(name, "") for name in names]


def drop_name(page: Page, record: Record, name: str) -> None:
    """Take one of a record's several names out of its key and its lists of aliases."""

    def without(markdown: str, with_remark: bool = False) -> str:
        rest, cut = name_lists.without(markdown, name, with_remark=with_remark)
        page.given_up.append(cut)
        return rest

    for label, span in reversed(locate(page, record).fields):
        if gives_names(label) or says(label, "term", "name", "english"):
            page.rewrite(span, without(page.read(span), with_remark=True))
    rewrite_key(page, record, lambda key: rest if shown(rest := without(key)).strip("*") else key)


def replace_name(page: Page, record: Record, old: str, new: str) -> bool:
    """Replace a name where it names the entry: in its key and its columns of names. Returns whether it stood there."""
    before = page.text
    spans = locate(page, record)
    is_a_slug = _SLUG.fullmatch(page.read(spans.key)) and " " in new
    for label, span in reversed(spans.fields):
        if says(label, "name", "full_name", "person", "project", "handle") and not _SLUG.fullmatch(page.read(span)):
            write(page, span, name_lists.with_other(page.read(span), old, new), in_row=spans.form == "row")
    if not is_a_slug or page.text == before:  # a slug beside the name is what other things go by
        rewrite_key(page, record, lambda key: name_lists.with_other(key, old, new, is_a_key=True))
    return page.text != before


def replace_handle(page: Page, record: Record, old: str, new: str) -> None:
    """Replace a `#handle` in a record's own lines."""
    first, last = page.span(record)
    for line in range(first, last + 1):
        text = re.sub(rf"(?<![\w/\]])#{re.escape(old)}(?![\w-])(?![^\[]*\]\]|[^(]*\))", f"#{new}", page[line])
        if text != page[line]:
            page.replace(line, line, [text])
