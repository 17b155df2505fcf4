"""Usage that has grown for years: it is folded, parted and summed up, and nothing of it is lost."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest

from tests.passes import BERTH, GLOSSARY, TERMS, TODAY, notes
from vault_memory.hotcache import folding
from vault_memory.hotcache.sightings import Survey
from vault_memory.operations.writer import Writer
from vault_memory.promote import score
from vault_memory.store import files, usage
from vault_memory.store.home import vault_file


def seen(name, days_ago, occasion):
    return str(TODAY - timedelta(days_ago)), "term", name, usage.SEEN, occasion


def many(count, name="berth"):
    return {seen(name, at % 3650, f"{at:08x}") for at in range(count)}


def in_the_vault(vault):
    uses = usage.in_files(map(str, (vault.path / usage.USAGE).glob("*.tsv")))
    return {use for use in uses if use[3] == usage.SEEN}


def update(vault, days_on=0, **options):
    return Writer(vault.memory, TODAY + timedelta(days_on), **options).update(comprehensive=True)[0]


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(folding, "PART", 10)


def test_more_sightings_than_a_file_may_hold_are_all_folded_and_counted(vault):
    root, uses = str(vault.lay(BERTH).path), many(230_000)
    folded = set(sorted(uses)[:190_000])  # as the first release left them: all in one file, and all still spooled
    vault.lay({f"{usage.USAGE}/{usage.device(root)}.tsv": usage.HEADER + usage.as_text(folded)})
    usage.spool(root, uses)
    assert len(usage.as_text(uses)) > files.MAX_BYTES
    assert update(vault).moves[0].reason.startswith("seen on 230000 occasions")
    assert in_the_vault(vault) == uses
    assert usage.spooled(root) == set()


def test_a_plan_that_is_not_applied_leaves_the_spool(vault):
    usage.spool(root := str(vault.lay(BERTH).path), many(5))
    update(vault, dry_run=True)
    assert usage.spooled(root) == many(5)


def test_undoing_any_number_of_updates_loses_no_sighting(vault, small_parts):
    root = str(vault.lay(BERTH).path)
    for count in (25, 50, 75):
        usage.spool(root, many(count))
        update(vault)
    assert sum(path.read_text().count("seen") for path in (vault.path / usage.USAGE).iterdir()) == 75
    for left in (50, 25, 0):
        Writer(vault.memory).undo()
        assert (in_the_vault(vault), usage.spooled(root)) == (many(left), many(75) - many(left))


def test_what_is_in_a_part_is_not_new_and_a_part_is_no_retired_device(vault, small_parts):
    usage.spool(root := str(vault.lay(BERTH).path), many(100))
    update(vault)
    assert usage.parts(root)
    assert usage.not_recorded(root, many(101)) == many(101) - many(100)
    assert "device" not in " ".join(update(vault).warnings)


def test_prompts_that_come_while_the_spool_is_pruned_are_kept(vault):
    root, uses = str(vault.path), sorted(many(300))
    with ThreadPoolExecutor(1) as pool:
        prompts = pool.submit(lambda: [usage.spool(root, [use]) for use in uses])
        while not prompts.done():
            usage.prune(root)
    assert usage.spooled(root) == set(uses)


@pytest.mark.parametrize("written", ["2026-03-20", "2026-03-20\tterm\tbert", "2026-03-20\tterm\tberth\tseen\t0000"])
def test_a_line_that_is_still_being_written_is_no_sighting(vault, written):
    usage.spool(root := str(vault.path), many(3))
    with Path(vault_file(root, "state", "spool.tsv")).open("a") as spool:
        spool.write(written)
    assert usage.spooled(root) == many(3)
    usage.prune(root)
    assert usage.spooled(root) == many(3)


def test_a_line_that_was_cut_short_does_not_swallow_the_next(vault):
    usage.spool(root := str(vault.path), many(3))
    with Path(vault_file(root, "state", "spool.tsv")).open("a") as spool:
        spool.write("2026-03-20\tterm\tbert")
    usage.spool(root, many(5) - many(3))
    assert usage.spooled(root) == many(5)


def test_a_spool_that_a_crash_left_aside_is_read_and_folded(vault):
    usage.spool(root := str(vault.lay(BERTH).path), many(5))
    spool = Path(vault_file(root, "state", "spool.tsv"))
    spool.rename(f"{spool}.0a1b2c3d")
    update(vault)
    assert (in_the_vault(vault), list(spool.parent.glob("spool*"))) == (many(5), [])


def standings(vault, days_on, *, sums_up):
    with vault.memory.reading() as indexes:
        survey = Survey(indexes[0], today := TODAY + timedelta(days_on), sums_up=sums_up)
    return survey.last_active, survey.coverage(set(survey.everyone[:1])), {
        one.name: (one.last, one.occasions, one.met, round(score(one.sightings, today) + one.earlier.score, 9))
        for one in survey.everyone
    }  # fmt: skip


def test_sums_say_what_the_sightings_do_through_edits_and_renames(vault, small_parts):
    rng, names = random.Random(1), ["berth", "quay", "dolphin", "fender"]
    vault.lay({GLOSSARY: TERMS + "| berth | a slot |\n| quay | a wall |\n| dolphin | a post |\n"})
    vault.lay(notes(**{f"d{ago}": " and ".join(rng.choices(names, k=3)) for ago in range(0, 400, 7)}))
    uses = [seen(rng.choice(names), rng.randrange(400), f"{rng.randrange(40):08x}") for _ in range(300)]
    usage.spool(str(vault.path), uses)
    writer = Writer(vault.memory, TODAY)
    steps = [
        lambda: None,
        lambda: update(vault),
        lambda: vault.lay(notes(d301="quay, quay")),
        lambda: writer.remember_term("fender", "a cushion"),
        lambda: writer.rename("berth", "mooring"),
        lambda: writer.merge("dolphin", "quay"),
        lambda: Path(min(usage.parts(str(vault.path)))).write_text(""),
    ]
    for step in steps:
        step()
        for days_on in (0, 200, 1, 0):
            assert standings(vault, days_on, sums_up=True) == standings(vault, days_on, sums_up=False)
