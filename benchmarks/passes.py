"""The comprehensive pass, whole process, against a bare mistune parse: python benchmarks/passes.py [NOTES]"""

import sys

from large_vault import TODAY
from timing import COMMAND, run, scratch_vault, seconds

PARSE = """import mistune, pathlib, sys
parse = mistune.create_markdown(renderer=None, plugins=["table"])
[parse(path.read_text(encoding="utf-8")) and 0 for path in pathlib.Path(sys.argv[1]).rglob("*.md")]"""


def measure(notes):
    """Seconds for the parse, the first pass from an empty cache, and a pass after one new note."""
    with scratch_vault(notes=notes) as root:
        update = [COMMAND, "update", "--comprehensive", "--apply", "--today", TODAY, "--vault", root]
        parse = seconds(lambda: run([sys.executable, "-c", PARSE, root]))
        first, later = seconds(lambda: run(update)), []
        for at in range(5):
            (root / f"daily_notes/{TODAY} extra {at}.md").write_text("Asked todd about the cal.\n")
            later.append(seconds(lambda: run(update)))
        return parse, first, sorted(later)[2]


notes = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
parse, first, later = measure(notes)
print(f"bare parse {parse:.2f} s; first pass {first:.2f} s, {first / parse:.2f}x the parse (target 3)")
print(f"after one new note {later:.2f} s, {later / first:.3f} of the first (target 0.1)")
larger = measure(notes * 10)[1]
print(f"ten times the notes {larger:.2f} s, {larger / first:.1f}x the first (target 12)")
