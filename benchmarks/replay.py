"""Replay the real rules over years of meetings: python benchmarks/replay.py MEETINGS.tsv

The file has a row for each day and person (date, person, mentions), counted from the public TC39 meeting notes
(github.com/tc39/notes). Before each meeting day from 2013 on, 30 people are chosen from what came before.
"""

import csv
import sys
from collections import Counter, defaultdict
from datetime import date

from vault_memory.promote import Room, Sighting, Standing, moves
from vault_memory.store.settings import Settings

SLOTS, FIRST_SCORED = 30, date(2013, 1, 1)


def by_rules(settings):
    def choose(past, hot, day, _):
        people = [Standing("person", person, person in hot, sightings) for person, sightings in past.items()]
        last_active = max((sightings[-1].day for sightings in past.values()), default=None)
        return hot ^ {standing.name for standing in moves(people, settings, day, last_active, Room())}

    return choose


def by_rank(rank):
    return lambda past, *_: set(sorted(past, key=lambda person: rank(past[person]), reverse=True)[:SLOTS])


def in_hindsight(_past, _hot, _day, mentions):
    return {person for person, _ in mentions.most_common(SLOTS)}


def replay(days, choose):
    past, hot, covered, total, swaps, passes = {}, set(), 0, 0, 0, 0
    for day, mentions in sorted(days.items()):
        before, hot = hot, choose(past, hot, day, mentions)
        if day >= FIRST_SCORED:
            covered, total = covered + sum(mentions[person] for person in hot), total + mentions.total()
            swaps, passes = swaps + len(hot - before), passes + 1
        for person, count in mentions.items():
            past.setdefault(person, []).append(Sighting(day, str(day), count))
    return covered / total, swaps / passes


def read_days(path):
    days = defaultdict(Counter)
    with open(path, encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            days[date.fromisoformat(row["date"])][row["person"]] += int(row["mentions"])
    return days


if __name__ == "__main__":
    policies = {
        "rules, stale_days 0, occasions 1": by_rules(Settings(stale_days=0, promote_occasions=1)),
        "rules, default settings": by_rules(Settings()),
        "most recent": by_rank(lambda sightings: (sightings[-1].day, sightings[-1].mentions)),
        "all-time frequency": by_rank(lambda sightings: sum(sighting.mentions for sighting in sightings)),
        "hindsight": in_hindsight,
    }
    for label, policy in policies.items():
        print("{:<34}{:.1%} covered, {:.2f} swaps a pass".format(label, *replay(read_days(sys.argv[1]), policy)))
