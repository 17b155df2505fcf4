"""Work records, which an agent keeps in `memory/work/` so that a task can be taken up again. We only read them."""

import re
from dataclasses import dataclass

from vault_memory.language.words import key_of
from vault_memory.markdown.syntax.blocks import Document, parse
from vault_memory.markdown.syntax.inline import plain
from vault_memory.markdown.syntax.pairs import pairs
from vault_memory.store import contents, files
from vault_memory.store.location import spelled

FOLDER = "memory/work"
_FINISHED = ("complete", "completed", "done", "finished", "abandoned", "cancelled", "canceled", "closed")


@dataclass
class Work:
    task: str
    phase: str
    done: int  # criteria that are ticked
    total: int
    next: str  # the first that is not
    file: str


def unfinished(root: str) -> list[Work]:
    """The latest first. The phase decides; without one, a record is unfinished while a criterion is open."""
    names = sorted(files.walk(root, spelled(root, FOLDER) + "/", lambda _: False), reverse=True)
    names = [file for file in names if not files.is_template(file)]
    records = (_read(file, parse(contents.text_or_nothing(root, file))) for file in names)
    return [work for work in records if _is_open(work)]


def _is_open(work: Work) -> bool:
    words = re.findall(r"\w+", key_of(work.phase))
    return words[0] not in _FINISHED if words else work.done < work.total


def _read(file: str, document: Document) -> Work:
    blocks = [block for section in document.sections for block in section.blocks]
    boxes = [box for block in blocks if block.kind == "item" and (box := re.match(r"\[(.)\]\s+(.+)", block.text))]
    waiting = [plain(box[2]) for box in boxes if box[1] not in "xX-"]
    labelled = {key_of(pair.label): plain(pair.value) for pair in reversed(pairs(blocks))}
    task, phase = (next(iter(document.properties.get(name)), labelled.get(name, "")) for name in ("task", "phase"))
    title = next((section.title for section in document.sections if section.level == 1), file[len(FOLDER) + 1 : -3])
    return Work(task or title, phase, len(boxes) - len(waiting), len(boxes), "".join(waiting[:1]), file)
