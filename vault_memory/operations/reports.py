"""What can be asked about a vault as a whole."""

from datetime import date

from vault_memory.hotcache import status as hot_status
from vault_memory.inbox import review
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.memory import Memory
from vault_memory.store import layers


def status(memory: Memory, today: date) -> hot_status.Report:
    with memory.inspecting() as draft:
        report = hot_status.status(draft, today)
    report.warnings += layers.moved().values()
    return report


def waiting(memory: Memory) -> list[Candidate]:
    """The candidates in the inbox."""
    return [item.candidate for item in review.waiting(memory.root)]
