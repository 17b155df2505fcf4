"""Giving deep storage all that some rows say, so that they can go."""

from vault_memory.draft import Draft
from vault_memory.edit import placement, validate
from vault_memory.entries.entry import Entry
from vault_memory.language.vocabulary import says
from vault_memory.language.words import key_of, one_line
from vault_memory.markdown.syntax.inline import escape, unseen_parts
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write import amend, profile_edits
from vault_memory.markdown.write.rows import Row, add_row, like_label
from vault_memory.model import Record


def demote(draft: Draft, entry: Entry) -> None:
    keep_deep(draft, entry, entry.in_tier("hot"))
    for record in entry.in_tier("hot"):
        amend.check_movable(draft.page(record.file), record)
        amend.remove(draft.page(record.file), record)


def keep_deep(draft: Draft, entry: Entry, leaving: list[Record]) -> None:
    draft.subjects.append(entry)
    deep = (record for record in entry.records if record.tier not in ("hot", "note"))
    staying = [record for record in deep if not any(record is other for other in leaving)]
    stated = ((r.name, r.full_name, *r.aliases, *r.hints, r.guess if r.kind == "person" else "") for r in leaving)
    names = list(
        dict.fromkeys(name for names in stated for name in names if name and not placement.declares(staying, name))
    )
    markup = {text: markdown for r in leaving for text, markdown in amend.markup_of(draft.page(r.file), r).items()}
    in_a_team_file = entry.kind != "term" and not entry.profile and any(record.tier == "profile" for record in staying)
    if entry.kind == "term" or in_a_team_file:
        staying.sort(key=lambda record: record.tier != ("profile" if in_a_team_file else "glossary"))
        _keep_in_row(draft, staying, leaving, [name for name in names if validate.is_alias(name)], markup)
    else:
        _keep_in_profile(draft, entry, staying, leaving, names, markup)


def _keep_in_profile(
    draft: Draft, entry: Entry, staying: list[Record], leaving: list[Record], names: list[str], markup: dict[str, str]
) -> None:
    page = draft.page(file := placement.ensure_profile(draft, entry))
    aliases = [name.lstrip("#@") for name in names if validate.is_alias(name)]
    spellings = [name for name in aliases if any(name in (r.full_name, r.guess) for r in leaving)]  # no nicknames
    profile_edits.add_aliases(
        page, placement.ALIAS_LABELS[entry.kind], [name for name in spellings if name != entry.name]
    )
    placement.add_names(
        draft, entry.kind, entry.name, file, [name for name in aliases if name not in spellings], staying
    )
    told = [
        *_texts(staying),
        entry.name,
        *aliases,
        *([] if entry.profile else [placement.without_name(entry.meaning, entry.name)]),
    ]
    with page.spelling({escape(text): markdown for text, markdown in markup.items()}):
        for label, text in _untold(leaving, told, _richer(markup, page)):
            group = next((group for group in ("affiliation", "contact", "status") if says(label, group)), "")
            if group and not (entry.profile and like_label(label, entry.profile.details)):
                profile_edits.set_field(page, group, label, text)
            else:
                label = f"{label} as listed" if group else label  # or it would be read as the profile's own
                section = profile_edits.section_titled(page, "Notes" if entry.kind == "person" else "Background")
                page.add_item(section, escape(_labelled(label, text)))


def _keep_in_row(
    draft: Draft, staying: list[Record], leaving: list[Record], names: list[str], markup: dict[str, str]
) -> None:
    home = next((record for record in staying if record.tier == "glossary" or record.kind != "term"), None)
    page = draft.page(home.file) if home else placement.glossary(draft)
    richer = _richer(markup, page)
    with page.spelling({escape(text): markdown for text, markdown in markup.items()}):
        if home is None:
            add_row(page, _as_one_row(leaving, names, richer), hot=False)
            return
        amend.add_names(page, home, names)
        for label, text in _untold(leaving, _texts(staying), richer):
            if not label or like_label(label, home.details) or not amend.set_detail(page, home, label, text):
                was_the_answer = not label and leaving[0].tier == "hot"
                amend.extend_meaning(page, home, _labelled(label, text), ahead=was_the_answer)


def _as_one_row(records: list[Record], names: list[str], richer: set[str]) -> Row:
    first, *others = records
    remarks = [_labelled(label, text) for label, text in _untold(others, _texts([first]), richer)]
    aliases = [name for name in names if key_of(name) not in key_of(first.written)]
    details = {label: text for label, text in first.details.items() if text != first.meaning}
    name = first.name if first.form == "prose" else first.written
    return Row("term", name, "; ".join([first.meaning, *remarks]), aliases, details, literal=name == first.name)


def _labelled(label: str, text: str) -> str:
    return f"{label}: {text}" if label else text


def _richer(markup: dict[str, str], page: Page) -> set[str]:
    """The texts whose Markdown holds a link or comment that the page lacks."""
    return {text for text, markdown in markup.items() if any(part not in page.text for part in unseen_parts(markdown))}


def _texts(records: list[Record]) -> list[str]:
    return [text for r in records for text in (r.written, r.meaning, *r.details.values(), *r.aliases)]


def _untold(records: list[Record], told: list[str], richer: set[str]) -> list[tuple[str, str]]:
    """The meanings and labelled details that these records have and the told texts lack."""
    known = [one_line(text) for text in told]
    untold = []
    for record in records:
        names = key_of(" ".join([record.name, record.full_name, *record.aliases, *record.hints])).split()
        has_remark = any(word.isalnum() and word not in names for word in key_of(record.written).split())
        remarks = (
            [("Listed as", record.written)] if has_remark or (record.qualifier and record.kind == "person") else []
        )
        for label, text in [("", record.meaning), *record.details.items(), *remarks]:
            if text in richer or not any(one_line(text).removesuffix("…") in other for other in known):
                untold.append((label, text))
                known.append(one_line(text))
                richer = richer - {text}
    return untold
