"""What has the form of an entry and is none: a field, a tip, a pointer, the words with which a file opens."""

import re

from vault_memory.language import people
from vault_memory.language.vocabulary import asks, has, is_a_relation, is_label, says
from vault_memory.markdown.read.records import is_italic
from vault_memory.markdown.syntax.inline import plain
from vault_memory.markdown.syntax.pairs import Pair, is_shorthand

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_QUESTION = re.compile(r"what(?: does|'s| is) (?:this|that|it)\b", re.I)
_FOLDER = re.compile(r"memory/|[\w.\[\]/-]+/(?:\s|$)")
_LINKS = re.compile(r"(?:\[\[[^\[\]]+\]\] ?[·•|] ?)+\[\[[^\[\]]+\]\]")  # a bar to get about the vault
_OF_THE_FILE = re.compile(r"\bCLAUDE\.md\b|\bthis (?:file|page|note|list)\b", re.I)
_PAGE_PROPERTY = re.compile(r"(?:alias|filters|icon|public|tags|title|type|exclude-from-graph-view)::")  # Logseq's


def is_remark(pair: Pair, name: str, kind: str) -> bool:
    """Whether a pair with this key is no entry of this kind, wherever it stands."""
    value = plain(pair.value)
    if _PAGE_PROPERTY.match(pair.markdown) or _LINKS.fullmatch(pair.markdown) or _is_an_aside(pair):
        return True
    if kind == "project" and _is_only_named_like_a_field(pair, name, value):
        return False
    if kind != "term":
        return is_field_label(pair) or _is_about_the_list(pair, name, value, kind)
    if says(name, "remark"):  # but `- **Source** — where data comes from` defines a word
        return pair.has_colon or not (pair.marked and pair.form == "bullet")
    if pair.marked:
        return False
    return (pair.has_colon and is_field_label(pair)) or _is_a_jotting(name, value)


def is_field_label(pair: Pair) -> bool:
    """Whether its key is a known label, or is worded like one: "Why it matters:", "Relationship to Ana:"."""
    return is_label(pair.label) or ((asks(pair.label) or is_a_relation(pair.label)) and pair.has_colon)


def _is_only_named_like_a_field(pair: Pair, name: str, value: str) -> bool:
    """As `- **Website** — a redesign` is. A field has a colon, or gives an address, a figure or a person."""
    is_a_description = value[:1].isalpha() and " " in value and not people.is_full_name(value)
    return pair.marked and pair.form == "bullet" and not pair.has_colon and is_a_description and says(name, "field")


def _is_an_aside(pair: Pair) -> bool:
    """Whether a whole line is in italics, as `_Updated: May_` is."""
    return pair.form != "bullet" and is_italic(pair.markdown)


def _is_a_jotting(name: str, value: str) -> bool:
    """Whether it is a line of a log, an open question, or a pointer to the rest of memory."""
    return bool(_DATE.fullmatch(name) or _QUESTION.match(value) or value.startswith("memory/"))


def _is_about_the_list(pair: Pair, name: str, value: str, kind: str) -> bool:
    """Whether, among people or projects, it is an instruction or says where more is kept."""
    is_a_labelled_line = pair.form != "bullet" and pair.has_colon
    if kind == "person" and is_a_labelled_line and _is_in_sentence_case(name):
        return True
    if pair.marked:
        return False
    if _FOLDER.match(value):
        return is_a_labelled_line or people.is_ordinary(name)
    return bool(_DATE.fullmatch(name) or _QUESTION.match(value))


def _is_in_sentence_case(name: str) -> bool:
    """Whether it is written like "Hard limits", as no person's name is."""
    first, *others = name.split() or [""]
    return first.istitle() and bool(others) and all(word.isalpha() and word.islower() for word in others)


def introduction(opening: list[Pair]) -> set[int]:
    """The lines that speak of the glossary itself, among the pairs that stand under its title."""
    keyed = [pair for pair in opening if pair.key and pair.form != "bullet"]
    unmarked = [pair for pair in keyed if not pair.marked]
    lines = {pair.line for pair in unmarked if _introduces(pair, is_alone=len(unmarked) == 1)}
    fields = list(filter(_is_a_field_of_the_file, keyed))
    if len(fields) * 2 > len(keyed):  # else they are some terms among many
        lines.update(pair.line for pair in fields)
    return lines


def _is_a_field_of_the_file(pair: Pair) -> bool:
    return pair.has_colon and (is_field_label(pair) or says(pair.label, "preface"))


def _introduces(pair: Pair, *, is_alone: bool) -> bool:
    """Whether a plain line is about the file: by its words, or as a lone sentence that happens to hold a dash."""
    if is_shorthand(pair.label):
        return False
    if has(pair.label, "terms") or says(pair.label, "terms_alone"):
        return True
    if not is_alone or " " not in pair.label or pair.label.islower():
        return False
    return pair.text.endswith((".", "。")) or has(pair.text, "terms") or bool(_OF_THE_FILE.search(pair.text))
