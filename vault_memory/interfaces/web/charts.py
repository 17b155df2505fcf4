"""The numbers behind the sightings chart."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from vault_memory.promote import Sighting

WEEKS = 26


class Bar(NamedTuple):
    until: date
    mentions: int


def weeks(sightings: Iterable[Sighting], today: date) -> list[Bar]:
    """Mentions in each seven days up to today, oldest first."""
    counts = Counter[int]()
    for day, _, mentions in sightings:
        counts[(today - day).days // 7] += mentions
    return [Bar(today - timedelta(weeks=ago), counts[ago]) for ago in reversed(range(WEEKS))]
