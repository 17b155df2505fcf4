"""The texts that authors show for a link to an entry, as in `[[Ann Lee|Annie]]`: other names that it goes by."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from vault_memory.edit.validate import is_alias
from vault_memory.entries.entry import Entry
from vault_memory.entries.lexicon import Lexicon
from vault_memory.inbox.prose import Line, Uses
from vault_memory.inbox.rarity import Rarity
from vault_memory.language.people import is_given_name
from vault_memory.language.words import key_of
from vault_memory.markdown.syntax.inline import plain
from vault_memory.model import HINTED
from vault_memory.resolve import choose, link_target, look_up

_EVERYDAY = 3.8  # on the Zipf scale: "landlord" and "wizard" are above it
_LONGEST_NAME = 4  # words
_LONGEST_ENDING = 2  # letters that a case or a possessive adds to a name, or changes in it
_MAY_LINK = re.compile(r"\|[^\[\]|]{1,60}\]\]|\]\(\[\[|\.md>?\)")
_LINKS = (  # Obsidian's, Logseq's and Markdown's
    re.compile(r"(?<!!)\[\[(?P<target>[^\[\]|#]{1,200}?)\\?\|(?P<text>[^\[\]|]{1,60})\]\]"),
    re.compile(r"(?<!!)\[(?P<text>[^\[\]]{1,60})\]\(\[\[(?P<target>[^\[\]]{1,200})\]\]\)"),
    re.compile(r"(?<!!)\[(?P<text>[^\[\]]{1,60})\]\(<?(?P<target>[^():#]{1,300}\.md)>?\)"),
)


def link_aliases(lines: list[Line], lexicons: Sequence[Lexicon], rarity: Rarity) -> Iterator[tuple[str, Entry, Uses]]:
    """Each text with its entry and its uses. A text that is shown for two entries names neither."""
    links: dict[tuple[str, str], list[Line]] = defaultdict(list)
    for line in lines:
        for pattern in _LINKS if _MAY_LINK.search(line.written) else ():
            for link in pattern.finditer(re.sub("`[^`]*`", "", line.written)):
                links[re.sub("['’]s$", "", plain(link["text"])), unquote(link["target"])].append(line)
    shown: dict[str, dict[object, tuple[str, Entry, Uses]]] = defaultdict(dict)
    for (text, target), using in links.items():
        is_the_files_name = key_of(text) == key_of(link_target(f"[[{target}]]"))
        if not is_the_files_name and _may_be_a_name(text, rarity) and (entry := _linked(target, lexicons)):
            shown[key_of(text)].setdefault(entry.id, (text, entry, Uses()))[2].lines.extend(using)
    for (text, entry, uses), *others in (by_entry.values() for by_entry in shown.values()):
        if not others and entry.kind != "note" and _is_new(text, entry, lexicons):
            yield text, entry, uses


def _linked(target: str, lexicons: Sequence[Lexicon]) -> Entry | None:
    best = choose(look_up(link_target(f"[[{target}]]"), lexicons[:1]))[0]
    return best[0].entry if len(best) == 1 else None


def _may_be_a_name(text: str, rarity: Rarity) -> bool:
    """Not "his wife" or "the Captain"; but Bob, however common, and initials."""
    words = re.findall(r"[^\W\d_]+", text)
    if not 0 < len(words) <= _LONGEST_NAME or "/" in text or not is_alias(text):
        return False
    if text.islower():
        return any(not rarity.zipf(word) and not rarity.is_built_of_ordinary_words(word) for word in words)
    return any(
        is_given_name(word) or rarity.zipf(word) < _EVERYDAY or (word.isupper() and len(word) > 1) for word in words
    )


def _is_new(text: str, entry: Entry, lexicons: Sequence[Lexicon]) -> bool:
    """Whether it is declared for nothing, and neither holds one of the entry's names nor is a part of one."""
    if any(
        hit.strength <= HINTED and hit.entry.kind != "note" and _declares(hit.entry, text)
        for hit in look_up(text, lexicons)
    ):
        return False
    names = [key_of(name) for name in (entry.name, *entry.aliases)]
    parts = {word for name in names for word in name.split()}
    if any(f" {name} " in f" {key_of(text)} " for name in names):
        return False
    return not all(_is_a_form_of(word, parts) for word in key_of(text).split() if word.isalnum())


def _declares(entry: Entry, text: str) -> bool:
    return key_of(text) in map(key_of, (entry.name, *entry.aliases))


def _is_a_form_of(word: str, parts: set[str]) -> bool:
    """Anns or Анны is; Annie is not, since the nickname tables have it."""
    if word in parts or len(word) == 1:
        return True
    for part in parts:
        stem = part[: max(len(part) - 1, 3)]
        if word.startswith(stem) and len(word) <= len(part) + _LONGEST_ENDING and not word.endswith(("ie", "y", "i")):
            return not is_given_name(word)
    return False
