"""What each line stands under: its heading, label, table header or bullet, or the line that it goes on from."""

from collections import Counter
from itertools import pairwise

from vault_memory.language.disclaimers import turns_around
from vault_memory.markdown.syntax.blocks import Block, parse
from vault_memory.markdown.syntax.dittos import leans_on
from vault_memory.markdown.syntax.inline import cells
from vault_memory.markdown.syntax.labels import labels_in


def with_other_heads(lines: set[str], was: list[str], now: list[str]) -> list[str]:
    """Those of some lines, without their indent, that stand under something else now."""
    was_under, is_under = heads_of(was), heads_of(now)
    gone, new = ({line.strip() for line in Counter(one) - Counter(other)} for one, other in ((was, now), (now, was)))

    def is_the_same(old: str, head: str | None) -> bool:
        """One that has only been reworded is, but not "Former jobs" for "Jobs", nor a header with moved columns."""
        if old not in gone or head is None or head not in new:
            return old == head
        if turns_around(old, head):
            return False
        return "|" not in old or _columns(head)[: len(_columns(old))] == _columns(old)

    return [line for line, head in was_under.items() if line in lines and not is_the_same(head, is_under.get(line))]


def _columns(header: str) -> list[str]:
    return [cell.strip() for cell in cells(header)]


def heads_of(lines: list[str]) -> dict[str, str]:
    """For each line, the one that it stands under."""
    heads = {}
    for section in parse("".join(lines), bold_headings=True).sections:
        above: list[Block] = []
        labels = {block.line for block in labels_in(section)}
        label = heading = lines[section.line - 1].strip() if section.level else ""
        if section.parent and section.parent.level:
            heads[heading] = lines[section.parent.line - 1].strip()
        for block in section.blocks:
            above = [other for other in above if other.indent < block.indent]
            first, *rest = (line.strip() for line in lines[block.line - 1 : block.end])
            if above:
                heads[first] = lines[above[-1].line - 1].strip()
            elif block.kind == "item":
                heads[first] = label
            else:
                heads[first], label = heading, lines[block.end - 1].strip() if block.line in labels else heading
            heads |= dict.fromkeys(rest, first if block.kind in ("table", "item") else heads[first])
            above.append(block)
    heads |= {line.strip(): over.strip() for over, line in pairwise(lines) if leans_on(over, line)}
    return heads
