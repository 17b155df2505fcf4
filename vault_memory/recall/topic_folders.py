"""Which folders of memory/notes/ hold the notes on a topic."""

from collections.abc import Sequence

from vault_memory.edit import validate
from vault_memory.edit.two_in_one import is_one_of_several
from vault_memory.entries.entry import Entry
from vault_memory.entries.lexicon import Lexicon
from vault_memory.errors import Conflict
from vault_memory.language import everyday
from vault_memory.language.words import key_of
from vault_memory.markdown.formats.note_lines import FOLDER
from vault_memory.model import HINTED
from vault_memory.resolve import Hit, choose, look_up, result
from vault_memory.store import files
from vault_memory.store.location import spelled


def topic_folders(topic: str, lexicons: Sequence[Lexicon]) -> list[str]:
    """The folders that a topic's notes may be in: that of the entry it names, then those of its other names."""
    hits = [hit for hit in look_up(topic, lexicons) if hit.entry.kind != "note" and not _is_wider(hit, topic)]
    if topic.islower() and everyday.is_word(topic):  # "page" is not Ann Page
        hits = [hit for hit in hits if hit.entry.kind != "person" or hit.strength <= HINTED]
    best = choose(hits)[0]
    if len(best) > 1:
        raise Conflict(str(result(topic, 0, best, []).question))
    names = (topic_names(best[0].entry, lexicons) or [best[0].entry.name]) if best else []
    names = [name for name in names if any(map(str.isalnum, name))]
    return list(dict.fromkeys(map(folder_name, [*names, topic])))


def _is_wider(hit: Hit, topic: str) -> bool:
    """As `TKT-XXX` is than TKT-481, and `Dev/Staging` than Staging."""
    return hit.spelling.endswith(" #") or is_one_of_several(hit.entry, topic)


def topic_names(entry: Entry, lexicons: Sequence[Lexicon]) -> list[str]:
    """Its names that no other entry has. One of several namesakes goes by its profile's file name."""

    def is_its_alone(name: str) -> bool:
        return [hit.entry.id for hit in choose(look_up(name, lexicons))[0]] == [entry.id]

    aliases = list(filter(is_its_alone, entry.aliases))
    if is_its_alone(entry.name):
        return [entry.name, *aliases]
    stem = entry.profile.handle.removesuffix(".context") if entry.profile else entry.name
    return [stem, *aliases] if key_of(stem) != key_of(entry.name) else []


def files_of_topic(root: str, topic: str) -> list[str]:
    folder = f"{spelled(root, FOLDER)}/{folder_name(topic)}/" if any(map(str.isalnum, topic)) else ""
    return list(files.walk(root, folder, lambda _: True)) if folder else []


def folder_name(topic: str) -> str:
    name = validate.slug(topic)
    return f"{name}-1" if name in files.NEVER_NOTES else name  # a folder called templates is never searched
