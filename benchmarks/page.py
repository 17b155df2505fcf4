"""The page's views over HTTP, from the real command: python benchmarks/page.py [SCALE]"""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

from large_vault import PROMPT, TODAY
from timing import COMMAND, report, run, scratch_vault, seconds

VIEWS = {  # an address, and what it must show
    "people": ("person", "1 of "),
    "a page of terms": ("term?page=2", "2 of "),
    "the most mentioned entry": ("person?name=BUSIEST", 'id="mentions"'),
    "a note": ("read?file=memory/people/todd-marsh.md&line=4&q=Todd", 'id="marked"'),
    "a long glossary": ("read?file=memory/glossary.md&line=500&q=calibration", 'id="marked"'),
    "preferences": ("preferences", "Preferences"),
    "a filtered list": ("term?filter=calib", "calibration"),
    "all of its mentions": ("person/mentions?name=BUSIEST", 'class="place"'),
    "hot cache and plan": ("hot", "promote"),
    "inbox": ("inbox", "Inbox"),
    "decode and lexical search": (f"search?mode=lexical&q={quote(PROMPT)}", 'class="hit"'),
}
ATTACHED = {  # the same, from a small vault that has the large one attached
    "own terms": ("term", "parts list"),
    "its most mentioned entry": ("person?name=BUSIEST&vault=team", 'id="mentions"'),
    "its note": ("read?file=memory/people/todd-marsh.md&line=4&q=Todd&vault=team", 'id="marked"'),
    "a search of both": (f"search?mode=lexical&q={quote(PROMPT)}", 'class="hit"'),
}


def view(address, path, expected):
    connection = HTTPConnection(address.netloc)
    connection.request("GET", address.path + path)
    assert expected in connection.getresponse().read().decode()
    connection.close()


def busiest(root):
    """The person whom the daily notes name most."""
    text = "".join(note.read_text(encoding="utf-8") for note in root.glob("daily_notes/*.md"))
    return quote(Counter(re.findall(r"[A-Z][a-z]{5} [A-Z][a-z]{7}", text)).most_common(1)[0][0])


@contextmanager
def served(root):
    command = [COMMAND, "browse", "--vault", root, "--today", str(TODAY), "--no-open", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield urlsplit(json.loads(server.stdout.readline())["url"])
        finally:
            server.terminate()


def measure(address, views, name):
    for label, (path, expected) in views.items():
        work = partial(view, address, path.replace("BUSIEST", name), expected)
        print(f"{label}, first time: {seconds(work):.2f} s")
        report(label, work, 5)


with scratch_vault(float(sys.argv[1]) if len(sys.argv) > 1 else 1) as root:
    name, own = busiest(root), root.with_name("own")
    (own / "memory").mkdir(parents=True)
    (own / "memory/glossary.md").write_text("- **BOM**: parts list\n")
    with served(root) as address:
        measure(address, VIEWS, name)
        (root / "daily_notes/2026-06-01.md").write_text("Asked Todd Marsh.\n")
        time.sleep(2.1)
        print(f"people, after an edit: {seconds(partial(view, address, *VIEWS['people'])):.2f} s")
    print("\nWith the large vault attached to a small one:")
    run([COMMAND, "attach", "team", root])
    with served(own) as address:
        measure(address, ATTACHED, name)
