"""What can be asked about a vault as a whole."""

from datetime import date

from vault_memory.hotcache import status as hot_status
from vault_memory.inbox import review
from vault_memory.markdown.formats.candidates import Candidate
from vault_memory.memory import Memory


def status(memory: Memory, today: date) -> hot_status.Report:
    with memory.inspecting() as draft:
        return hot_status.status(draft, today)


def waiting(memory: Memory) -> list[Candidate]:
    """The candidates in the inbox."""
    return [item.candidate for item in review.waiting(memory.root)]
