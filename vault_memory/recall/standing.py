"""Standing notes: those that bear on a prompt, by words alone. On the prompt hook's path.

A word that a prompt shares with a note is evidence by how unlikely it was to be there by chance. Chance is kinder to a
long prompt, a long note and a large vault, so those need more.
"""

from __future__ import annotations

from math import log10

from vault_memory.language.evidence import Cues, cues_of, names_in, topic_cue
from vault_memory.language.prose import prose_and_pasted
from vault_memory.language.stems import telling_stems
from vault_memory.model import Value
from vault_memory.store.caches.note_cues import NoteCues
from vault_memory.store.home import user_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Sequence

    from vault_memory.model import Result

MOST_NOTES = 3
_CANDIDATES = 50
_MOST_LOOKED_AT = 1_500  # notes that have a cue, over all cues; it bounds the time that a long prompt takes

# Chosen on the tuning parts of the prompts in benchmarks/prompts.py. Frequencies are on the Zipf scale.
EVERYDAY = 6.5  # a word this frequent is no evidence; each step rarer adds 1
RAREST = 3.5  # rarer words count as this
SHOP_TALK = 5.2  # how frequent the words below are in prompts, whatever they are elsewhere
PER_TENFOLD_SPREAD = 0.5  # the share that a cue loses by being in ten notes
FEW = 2_000  # among more notes, that takes more than ten
PAIR = 0.5  # what two words add by being neighbours in both
IDENTIFIER = 3.0  # beside the weightiest word in it
ENTRY = 3.5  # a person, project or term that the prompt names, and that the note names or is filed under
ENOUGH = 5.4  # for a prompt and a note of ten telling words, in a vault of ten notes
PASTED = 4.0  # how much more is needed of logs and code
PER_TENFOLD_PROMPT, PER_TENFOLD_NOTE, PER_TENFOLD_VAULT = 3.5, 2.0, 0.5

_SHOP_TALK = telling_stems("""
add app apply button call change check class click code command component config console create data default delete
display error fail feature file fix folder function http https implement import info issue item js json line list load
log look md message method name new option output page path project py read remove return run set show src start status
string table test text ts type update user value version view work write
""")


class Recalled(Value):
    id: str
    text: str
    kind: str
    day: str | None
    source: str | None
    vault: str
    root: str
    file: str
    line: int
    margin: float  # the evidence beyond what was needed


def bearing_on(
    prompt: str, results: Sequence[Result], caches: Sequence[NoteCues], *, besides: Container[str] = ()
) -> list[Recalled]:
    """The notes that bear most on a prompt, less those with an id in `besides`. `results` are its shorthand."""
    prose, pasted = prose_and_pasted(prompt)
    parts = [(cues_of(prose), _entries(results), ENOUGH)]
    parts += [(cues_of(pasted), [], ENOUGH + PASTED)] if pasted.strip() else []
    found = [note for cache in caches for part in parts for note in _candidates(cache, *part)]
    best: dict[str, Recalled] = {}
    for note in sorted(found, key=lambda note: -note.margin):
        best.setdefault(note.id, note)
    return [note for note in list(best.values())[:MOST_NOTES] if note.id not in besides]


def prepare(root: str) -> None:
    """Take in a vault's new notes now, so that the next prompt does not wait for that."""
    if user_settings()["standing_notes"]:
        NoteCues(root).refresh()


def _entries(results: Sequence[Result]) -> list[set[str]]:
    """For each entry that is named, the cues by which a note would name it or be filed under it."""
    found: dict[str, set[str]] = {}
    for result in results:
        if result.status == "resolved":
            match = result.matches[0]
            cues = found.setdefault(match.name, set())
            for name in (result.query, match.name, *match.aliases):
                named = cues_of(name)
                cues |= {topic_cue(name), *(named.pairs or named.words)}
    return list(found.values())


def _candidates(cache: NoteCues, cues: Cues, entries: list[set[str]], enough: float) -> list[Recalled]:
    """The notes for which there is enough evidence."""
    count = cache.count()
    weights = _weights(cache, count, cues, entries)
    needed = enough + PER_TENFOLD_PROMPT * _tenfolds(len(cues.words)) + PER_TENFOLD_VAULT * _tenfolds(count)
    found: list[Recalled] = []
    for file, line, id, kind, day, source, text, size, shared in cache.best(weights, _CANDIDATES):
        evidence = _evidence({cue: weights[cue] for cue in shared.split("\n")}, cues, entries, text)
        margin = evidence - needed - PER_TENFOLD_NOTE * _tenfolds(size)
        if evidence and margin >= 0:
            place = {"vault": cache.vault, "root": cache.root, "file": file, "line": line}
            found.append(Recalled(id=id, text=text, kind=kind, day=day, source=source, margin=margin, **place))
    return found


def _weights(cache: NoteCues, count: int, cues: Cues, entries: list[set[str]]) -> dict[str, float]:
    """What each cue is worth in a vault of `count` notes. Those that fewest notes have come first."""
    named = set[str]().union(*entries)
    spread = cache.spread([*named, *cues.words, *cues.pairs, *cues.identifiers])
    weights, looked_at = {}, 0
    for cue, having, zipf in sorted(spread, key=lambda row: row[1]):
        looked_at += having
        if cue in named:
            weights[cue] = ENTRY
        elif looked_at <= _MOST_LOOKED_AT:
            loss = PER_TENFOLD_SPREAD * log10(max(having * min(FEW / count, 1), 1))
            weights[cue] = _weight(cue, zipf, cues) * max(1 - loss, 0)
    return weights


def _tenfolds(count: int) -> float:
    return log10(max(count, 5) / 10)


def _weight(cue: str, zipf: float, cues: Cues) -> float:
    if cue in cues.pairs:
        return PAIR
    if cue in cues.identifiers:
        return IDENTIFIER
    frequency = max(zipf, RAREST, SHOP_TALK if cue in _SHOP_TALK or cue.isdigit() else 0)
    return max(EVERYDAY - frequency, 0)


def _evidence(shared: dict[str, float], cues: Cues, entries: list[set[str]], note: str) -> float:
    """An entry counts once, by however many names, and an identifier or a name stands for the words in it. One word,
    or one name, is no evidence: a note on Phoenix does not bear on all that is said of Phoenix."""
    named = [entry for entry in entries if not entry.isdisjoint(shared)]
    pieces = [ENTRY] * len(named)
    left = shared.keys() & cues.words.keys() - {word for entry in named for cue in entry for word in cue.split()}
    wholes = [(set(cues.identifiers[cue]), [shared[cue]]) for cue in sorted(shared.keys() & cues.identifiers.keys())]
    for words, own in wholes + [(words, []) for words in names_in(note)]:
        if inside := words & left:
            pieces += [*own, max(shared[word] for word in inside)]
            left -= inside
    pairs = [shared[pair] for pair in shared.keys() & cues.pairs if not left.isdisjoint(pair.split())]
    pieces += [shared[word] for word in left]
    return sum(pieces) + sum(pairs) if len(pieces) > 1 else 0
