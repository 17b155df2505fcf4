"""The files in memory/context/, for what is said of something that has no profile."""

import re

from vault_memory.draft import Draft
from vault_memory.edit import validate
from vault_memory.entries.entry import Entry
from vault_memory.entries.namesakes import are_two_symbols
from vault_memory.errors import Conflict
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.fact_lines import fact_sections
from vault_memory.markdown.syntax.blocks import Section
from vault_memory.markdown.syntax.inline import escape
from vault_memory.markdown.syntax.page import Page
from vault_memory.markdown.write.moving import Move
from vault_memory.model import DERIVED
from vault_memory.resolve import choose, look_up

_SIGN = re.compile(r"[+$€£¥₹%*<>=]|(?<=\w)[-−#](?!\S)")


def title_of_note(draft: Draft, name: str) -> str:
    """The title of the one plain note that has this name as an alias, or else the name."""
    best = [hit.entry for hit in choose(look_up(name, [draft.index]))[0]]
    is_an_alias = len(best) == 1 and best[0].kind == "note" and key_of(name) in map(key_of, best[0].anchor.aliases)
    return best[0].name if is_an_alias else name


def path_for(draft: Draft, name: str) -> str:
    """A new one does not take the name of a note of the user's, whose links might then lead to it."""
    stem = f"memory/context/{validate.slug(name)}"
    usual, beside_a_note = f"{stem}.md", f"{stem}.context.md"
    if draft.exists(usual):
        return usual
    return beside_a_note if draft.exists(beside_a_note) or draft.revisions().namesakes_of(usual) else usual


def file_for(draft: Draft, name: str) -> str:
    """It is made if need be. CR and Cr cannot share one, nor Net and .NET."""
    _refuse_a_short_form(draft, name)
    page = draft.page(file := path_for(draft, name), f"# {escape(name)}\n")
    title = next((section.title for section in page.document.sections if section.level == 1), name)
    if are_two_symbols(title, name) or _differ_in_signs(title, name) or title.startswith(".") != name.startswith("."):
        raise _about_another(file, title)
    return file


def _refuse_a_short_form(draft: Draft, name: str) -> None:
    """A file on "Ann" would answer in the place of Ann Lee from then on, and one on "POs" in that of PO."""
    lexicons = [draft.index, *([] if draft.is_chosen else draft.others)]
    best = choose([hit for hit in look_up(name, lexicons) if hit.entry.kind != "note"])[0]
    if near := sorted({hit.entry.name for hit in best if hit.strength >= DERIVED}):
        raise Conflict(
            f"By {name}, do you mean {' or '.join(near[:5])}? Give that name. If {name} is something else, give a "
            "fuller name, or remember it as a term first."
        )


def refuse_another_sign(entry: Entry, name: str) -> None:
    """Tier A+ answers to "Tier A-" too, by its file's name."""
    if entry.profile and name not in entry.aliases and _differ_in_signs(entry.name, name):
        raise _about_another(entry.profile.file, entry.name)


def _differ_in_signs(one: str, other: str) -> bool:
    """In nothing but those that a file's name leaves out: Streamo+, Tier A-, Budget €."""
    ours, theirs = (list(filter(str.isalnum, key_of(name))) for name in (one, other))
    return ours == theirs and _SIGN.findall(one) != _SIGN.findall(other)


def _about_another(file: str, title: str) -> Conflict:
    return Conflict(f"{file} is about {title}. If you mean that, give its spelling; if not, a fuller name.")


def hand_over_facts(draft: Draft, name: str, profile: str) -> None:
    """Move the facts that were stated before their subject had a profile. The file's other text stays."""
    file = path_for(draft, name)
    if not draft.exists(file) or not (facts := _movable_facts(source := draft.page(file))):
        return
    page = draft.page(profile)
    move = Move(source, page, draft.exists)
    page.insert(page.add_section("Facts").line, move.lines([source[n] for n in range(facts.line + 1, facts.end + 1)]))
    move.finish()
    source.given_up.append(source[facts.line])  # the heading, which the profile has in its own words
    if sum(bool(section.blocks) for section in source.document.sections) == 1:
        draft.trash(file)
    else:
        is_after_a_gap = not source[facts.line - 1].strip()
        source.replace(facts.line - 1 if is_after_a_gap else facts.line, facts.end, [])


def _movable_facts(page: Page) -> Section | None:
    """The one section of facts, if it stands straight under the title and has no subsections."""
    sections, found = page.document.sections, fact_sections(page.document)
    if len(found) != 1 or not found[0].blocks or found[0] not in sections:
        return None
    is_under_the_title = any(found[0].parent is section for section in sections[:2])
    has_subsections = any(section.parent is found[0] for section in sections)
    return found[0] if is_under_the_title and not has_subsections else None
