"""What a note shows of how its author names things: the texts of its links, and its capitalised words."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from vault_memory.language import everyday
from vault_memory.language.frequency import language_of
from vault_memory.language.roles import groups_of
from vault_memory.language.words import is_unspaced, key_of
from vault_memory.markdown.syntax.inline import plain
from vault_memory.model import AS_WRITTEN, NEVER

_LINKS = (
    re.compile(r"\[(?<!!\[)\[(?P<target>[^\[\]|#^\n]{1,200}?)\\?\|(?P<text>[^\[\]|\n]{1,40})\]\]"),
    re.compile(r"\[(?P<text>[^\[\]\n]{1,40})\]\(\[\[(?P<target>[^\[\]\n]{1,200})\]\]\)"),  # Logseq
    re.compile(r"\[(?<!!\[)(?P<text>[^\[\]\n]{1,40})\]\(<?(?P<target>[^():#<>\n]{1,200})\.md>?\)"),
)
_CAPITALISED = re.compile(r"[^a-z _\d\W](?<![\w&].)[\w&]+")
_TAG = re.compile(r"[#@](?<![\w&].)[\w-]+")
_LONGEST_NAME = 4  # words


def link_key(target: str) -> str:
    """The key by which a link and the file that it leads to meet: that of the file's name."""
    return key_of(unquote(target).replace("___", "/").rpartition("/")[2].removesuffix(".md"))


def shown_names(text: str) -> Iterator[tuple[str, str, str]]:
    """For each link that shows a name other than its target's: its `link_key`, that name, and what the name needs."""
    pairs = {(link_key(link["target"]), plain(link["text"])) for links in _LINKS for link in links.finditer(text)}
    language = ""
    for target, shown in pairs:
        name = re.sub(r"['’]s?$", "", shown)
        if key_of(name) != target and _is_a_name(name) and not groups_of(name) & {"person", "project"}:
            language = language or language_of(text)
            needs = everyday.needed_by_person(name, language, is_a_part=True)
            if needs != NEVER:
                yield target, name, needs or AS_WRITTEN if " " in name else needs


def _is_a_name(text: str) -> bool:
    """Annie or the Red Falcon, but not "his wife" or "see here"."""
    words = text.split()
    if not 0 < len(words) <= _LONGEST_NAME or len(text) < 2 or not any(map(str.isalpha, text)):
        return False
    return is_unspaced(text) or not words[-1].islower()


def capitalised_words(text: str) -> str:
    """Each of a text's tags and words with a capital, once: all that a prompt may be asked about."""
    return " ".join({*_CAPITALISED.findall(text), *_TAG.findall(text)})
