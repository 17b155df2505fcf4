"""A generated vault: at scale 1, 1,000 profiles, 5,000 glossary rows and 5,000 dated notes."""

import datetime
import itertools
import random
import sys
from pathlib import Path

TODAY = datetime.date(2026, 6, 1)
PROMPT = "ask todd about the cal status, then send the QZR to Nene before Friday"
_SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
_PROSE = """the a we to of and for on with after before review budget draft sensor meeting plan decided needs blocked
sent waiting figures release customer supplier test results schedule report update agreed moved checked invoice
contract prototype firmware battery shipment hiring travel proposal deadline measurement drift repair order"""
PROSE = _PROSE.split()


def coined(rng, count, syllables):
    found = {}
    while len(found) < count:
        found["".join(rng.choices(_SYLLABLES, k=syllables))] = None
    return list(found)


def _write(root, name, text):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text, encoding="utf-8")


def generate(root, scale=1.0, notes=None):
    """Returns the people's full names and the terms with their meanings."""
    rng, prose = random.Random(1), PROSE
    firsts = coined(rng, 400, 3)
    people = [f"{rng.choice(firsts)} {last}".title() for last in coined(rng, int(950 * scale), 4)]
    projects = [word.title() + "x" for word in coined(rng, int(50 * scale), 3)]
    keys = [word + "q" if at % 2 else word.upper() + "K" for at, word in enumerate(coined(rng, int(5000 * scale), 3))]
    terms = {key: " ".join(rng.choices(prose[10:], k=5)) for key in keys} | {"cal": "calibration"}
    for name in ["Todd Marsh", "Ines Duarte", *people]:
        alias = "Nene" if name == "Ines Duarte" else name.split()[1][:6] + "y"
        _write(
            root,
            f"memory/people/{name.lower().replace(' ', '-')}.md",
            f"---\naliases: [{alias}]\n---\n# {name}\n\n**Also known as:** {alias}\n"
            f"**Role:** {' '.join(rng.choices(prose[10:], k=2))} lead\n**Affiliation:** Lakeside\n\n"
            f"## Projects with the user\n- {rng.choice(projects)}\n\n"
            f"## Notes\n- {' '.join(rng.choices(prose, k=20))}\n",
        )
    for name in projects:
        text = f"# {name}\n\n**Status:** {rng.choice(['Idea', 'Complete'])}\n\n## Background\nA {rng.choice(prose)}.\n"
        _write(root, f"memory/projects/{name.lower()}.md", text)
    rows = "".join(f"| {key} | {meaning} | {rng.choice(prose[10:])} |\n" for key, meaning in terms.items())
    _write(root, "memory/glossary.md", f"# Glossary\n\n| Term | Meaning | Context |\n|---|---|---|\n{rows}")
    hot_people = "".join(f"| **{name}** | colleague |\n" for name in people[:25])
    hot_terms = "".join(f"| {key} | {terms[key]} |\n" for key in keys[:25])
    tables = f"## People\n| Who | Role |\n|---|---|\n{hot_people}\n## Terms\n| Term | Meaning |\n|---|---|\n{hot_terms}"
    _write(root, "CLAUDE.md", tables)
    _write_notes(root, rng, notes or int(5000 * scale), [*people[:500], *keys[:1000]], prose)
    return people, terms


def as_users_keep_it(root):
    """Move the people, projects and glossary out of memory/, to where an Obsidian user has them."""
    (root / ".obsidian").mkdir()
    for ours, theirs in (("people", "People"), ("projects", "Projects"), ("glossary.md", "Glossary.md")):
        (root / "memory" / ours).rename(root / theirs)


def _write_notes(root, rng, count, names, prose):
    rng.shuffle(names)
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(names) + 1)))
    for at in range(count):
        day = TODAY - datetime.timedelta(days=at % 1000)
        lines = [f"# {day}", ""]
        for marker in ("- ", "- ", "- [x] ", "- ", "\n", "\n"):
            words = rng.choices(prose, k=rng.randint(10, 30))
            words.insert(rng.randrange(len(words)), rng.choices(names, cum_weights=weights)[0])
            lines.append(marker + " ".join(words) + ".")
        name = f"daily_notes/{day}.md" if at < 1000 else f"meetings/{day.year}/{day} meeting {at}.md"
        _write(root, name, "\n".join(lines) + "\n")


if __name__ == "__main__":
    generate(Path(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) > 2 else 1)
