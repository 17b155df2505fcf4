"""The one line that says who or what a user's own note is about. It goes into prompts, so in doubt there is none."""

import re
from collections.abc import Iterator
from functools import lru_cache

from vault_memory.language.dates import find_date
from vault_memory.language.roles import groups_at_an_end
from vault_memory.language.vocabulary import has, is_label, is_placeholder, says
from vault_memory.language.words import is_unspaced, one_line
from vault_memory.markdown.read.note_names import is_titled_by
from vault_memory.markdown.read.opening import Opening
from vault_memory.markdown.syntax.inline import plain

LONGEST_MEANING = 240  # characters
_FEWEST_WORDS = 2
_MOST_LINES = 40  # in which the first sentence is looked for
_LINE_MARKS = re.compile(r"^(?:>\s*|[-*+]\s+|\d+[.)]\s+)*")
_HEADING = re.compile(r"(?:#{1,6} +|\[!(?=\w))(?P<title>.*)")  # or a callout's first line
_LABELLED = re.compile(r"[^\w\s]{0,3} ?[*_]{0,2}([^:：.!?]{1,40}?)[*_]{0,2}(?:::|:(?![^\s*_])|：)[*_]{0,2}\s*(.*)")
_NO_PROSE = re.compile(r"^(?:\[.\] |\[\^|[|<=^$]|TODO |DONE |LATER |NOW )|!\[|\{\{|<%|`\$?=")
_LINK_OR_TAG = re.compile(r"#?\[\[[^\[\]]*\]\]|\[[^\[\]]*\]\([^()]*\)|(?<!\S)#\S+")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{2}[.!?])(?<!\b[A-Z][a-z]\.)(?<!\bInc\.)(?<!\bMrs\.) +(?=[^a-z])|(?<=[。！？])")
_PRIVATE = re.compile(
    r"\S@\S|://|www\.|(?:\d[ ()./-]{0,2}){7}"
    r"|\b(?:passwor[dt]|passcode|passport|iban|ssn|social security|api key|phone number|home address"
    r"|lives? (?:at|on))\b"
    r"|\b\d+\w? (?:\w+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|drive|boulevard|blvd|way|close|court|place)\b"
    r"|(?:stra(?:ß|ss)e|str\.|gatan|gade|vej|weg|straat) \d",
    re.IGNORECASE,
)
_STREET = re.compile(r"\b[A-Z]\w+ (?:Street|Road|Avenue|Lane|Boulevard)\b|(?i:\b(?:rue|calle|улица|ул\.) )")
_HARMLESS_NUMBER = re.compile(r"\b(?:19|20)\d\d(?:-\d\d-\d\d)?s?\b|\b\d{1,2}(?:st|nd|rd|th|[ -]years?)\b|[A-Za-z]\d\b")


@lru_cache(maxsize=1024)
def is_fit_for_prompts(text: str, *, about_a_person: bool) -> bool:
    """Whether a text is free of contact details. Of a person, any number but a year may be one."""
    dateless = _HARMLESS_NUMBER.sub("", text)
    if _PRIVATE.search(dateless) or re.search(r"\{\{|<%", text):
        return False
    return not (about_a_person and (re.search(r"\d", dateless) or _STREET.search(text)))


def summary(file: str, opening: Opening, *, about_a_person: bool) -> str:
    """A note's description, or else its first sentence of prose, or else nothing."""
    stated = [", ".join(values) for label, values in opening.properties.items() if _describes(label)]
    prose = sorted(_prose(file, opening), key=lambda found: not found[0])
    for markdown in (*stated, *(text for _, text in prose)):
        sentence = _first_sentence(markdown)
        is_a_stated_word = markdown in stated and sentence.isalpha() and not is_placeholder(sentence)
        if (is_a_stated_word or _is_telling(sentence)) and is_fit_for_prompts(sentence, about_a_person=about_a_person):
            return one_line(sentence, LONGEST_MEANING)
    return ""


def _describes(label: str) -> bool:
    return says(label, "meaning", "background")


def _prose(file: str, opening: Opening) -> Iterator[tuple[bool, str]]:
    """The lines under the title or under a heading such as Overview, each with whether it is called a description."""
    is_description, is_wanted = False, True
    lines = [_LINE_MARKS.sub("", line) for line in opening.lines[:_MOST_LINES]]
    for at, line in enumerate(lines):
        if heading := _HEADING.match(line):
            title = plain(heading["title"].replace("]", " / "))
            is_description = _describes(title) or says(title, "role")
            is_title = heading["title"].rstrip("# ") == opening.heading and _is_the_title(file, line, title)
            is_wanted = is_description or is_title or (is_wanted and line.startswith("[!"))
        elif labelled := _LABELLED.fullmatch(line):
            if is_wanted and _describes(labelled[1]):
                yield True, labelled[2]
        elif is_wanted and _is_prose(line):
            yield is_description, _with_its_wrapping(lines[at:], opening.lines[at:])


def _is_the_title(file: str, line: str, title: str) -> bool:
    """Whether the first heading is the note's title, and does not open its diary or its minutes."""
    if is_titled_by(title, file):
        return True
    is_a_section = is_label(title) or find_date(title) or "occasion" in groups_at_an_end(title)
    return line.startswith("# ") and not is_a_section


@lru_cache(maxsize=1024)
def _is_prose(line: str) -> bool:
    return not _NO_PROSE.search(line) and re.search(r"[^\W\d_]{2}", _LINK_OR_TAG.sub("", line)) is not None


def _with_its_wrapping(lines: list[str], as_typed: list[str]) -> str:
    """A line and those that carry its sentence on."""
    text = lines[0]
    for line, typed in zip(lines[1:4], as_typed[1:], strict=False):
        if not line[:1].islower() or typed[0] in "-*+" or _LABELLED.fullmatch(line) or text.endswith((".", "!", "?")):
            break
        text += f" {line}"
    return text


def _first_sentence(markdown: str) -> str:
    without_tags = re.sub(r"(?:\s+(?:#\S+|\^[\w-]+))+$", "", markdown[:1_000])
    text = re.sub(r"</?\w+[^<>@]*>", "", plain(without_tags))
    return _SENTENCE_END.split(text, maxsplit=1)[0].strip()


def _is_telling(sentence: str) -> bool:
    is_long_enough = len(sentence.split()) >= _FEWEST_WORDS or is_unspaced(sentence[-2:]) or sentence.endswith(".")
    is_a_label = (
        sentence.endswith((":", "：")) or is_label(sentence) or (has(sentence, "contact") and len(sentence.split()) < 4)
    )
    return is_long_enough and not is_placeholder(sentence) and not is_a_label
