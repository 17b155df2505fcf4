"""How topics connect: a note of one links to, mentions, supersedes or depends on another."""

from collections import Counter
from collections.abc import Iterator

from vault_memory.language.words import key_of
from vault_memory.markdown.formats.note_lines import NO_TOPIC, Note
from vault_memory.matching.decode import mentions_in
from vault_memory.matching.mentions import Matcher
from vault_memory.memory import Memory
from vault_memory.recall.notes import Topic, all_notes, topics

_LONGEST_TOPIC = 4  # words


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
