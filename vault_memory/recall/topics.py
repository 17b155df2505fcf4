"""The topics of notes, and how they connect: a note of one links to, mentions, supersedes or depends on another."""

import dataclasses
from collections import Counter
from collections.abc import Iterator

from vault_memory.language.words import key_of
from vault_memory.markdown.formats.note_lines import NO_TOPIC, Note
from vault_memory.matching.decode import mentions_in
from vault_memory.matching.mentions import Matcher
from vault_memory.memory import Memory
from vault_memory.recall.notes import all_notes

_LONGEST_TOPIC = 4  # words


@dataclasses.dataclass
class Topic:
    name: str  # its folder
    kinds: dict[str, int]
    count: int
    connections: dict[str, int] = dataclasses.field(default_factory=dict)  # filled by `connected_topics`


def topics(root: str) -> list[Topic]:
    """The fullest first."""
    kinds: dict[str, Counter[str]] = {}
    for note in all_notes(root):
        kinds.setdefault(note.topic, Counter())[note.kind] += 1
    found = [Topic(name, dict(counts.most_common()), counts.total()) for name, counts in kinds.items()]
    return sorted(found, key=lambda topic: -topic.count)


def connected_topics(memory: Memory) -> list[Topic]:
    """Every topic, with the number of notes that connect it to each other one, in either direction."""
    notes, found = all_notes(memory.root), topics(memory.root)
    by_key = {key_of(topic.name): topic.name for topic in found if topic.name != NO_TOPIC}
    by_key |= {key_of(note.id): note.topic for note in notes}
    counts: dict[str, Counter[str]] = {topic.name: Counter() for topic in found}
    with memory.reading() as indexes:
        matcher = Matcher(indexes)
        for note in notes:
            for other in {by_key[key] for key in _named(note, matcher) if key in by_key} - {note.topic}:
                counts[note.topic][other] += 1
                counts[other][note.topic] += 1
    for topic in found:
        topic.connections = dict(sorted(counts[topic.name].items(), key=lambda item: (-item[1], item[0])))
    return found


def _named(note: Note, matcher: Matcher) -> Iterator[str]:
    """The keys of whatever a note may name: runs of its words, entries under all their names, and other notes."""
    words = key_of(note.text).split()
    yield from (
        " ".join(words[at : at + length]) for at in range(len(words)) for length in range(1, _LONGEST_TOPIC + 1)
    )
    for mention in mentions_in(note.text, matcher):
        if len(mention.best) == 1:
            yield from map(key_of, (mention.best[0].entry.name, *mention.best[0].entry.aliases))
    yield from map(key_of, (*note.supersedes, *note.depends_on))
