"""The prompt hook on the large vault, with 5,000 notes filed under 100 topics: python benchmarks/standing.py"""

import itertools
import json
import random
import time

from large_vault import PROMPT
from timing import COMMAND, report, run, scratch_vault, seconds
from wordfreq import top_n_list

from vault_memory.markdown.formats.note_lines import id_for, note_markdown

NOTES, TOPICS, KINDS = 5_000, 100, ("decision", "learning")
LONG = " ".join(top_n_list("en", 400))
WANTED = "Never retry POST /charges: it is not idempotent"


def file_notes(root):
    """Their words are as frequent as in English, so that any prompt shares some with many notes."""
    rng, words = random.Random(1), top_n_list("en", 8_000)
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    places = list(itertools.product(range(TOPICS), KINDS))
    for topic, kind in places:
        texts = [" ".join(rng.choices(words, cum_weights=weights, k=18)) for _ in range(NOTES // len(places))]
        texts[0] = WANTED if (topic, kind) == places[0] else texts[0]
        path = root / f"memory/notes/topic-{topic}/{kind}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"- {note_markdown('2026-01-01', t, [], id_for(t))}\n" for t in texts), "utf-8")


with scratch_vault() as root:
    sessions = itertools.count()

    def hook(prompt, name="UserPromptSubmit"):
        event = {"hook_event_name": name, "session_id": f"s{next(sessions)}", "cwd": str(root), "prompt": prompt}
        output = run([COMMAND, "hook"], json.dumps(event).encode())
        return json.loads(output)["hookSpecificOutput"]["additionalContext"] if output else ""

    run([COMMAND, "resolve", "cal", "--vault", root])
    report("no notes filed", lambda: hook(PROMPT).index("calibration"), 4)
    report("the same, 400 different words", lambda: hook(LONG), 4)
    file_notes(root)
    time.sleep(2.1)
    print(f"SessionStart, which takes the notes in: {seconds(lambda: hook('', 'SessionStart')):.1f} s")
    prompts = {
        "shorthand": PROMPT,
        "shorthand, a note and a hint": "ask todd about cal, and from now on add a retry around POST /charges",
        "400 different words": LONG,
    }
    assert WANTED in hook(prompts["shorthand, a note and a hint"])
    for label, prompt in prompts.items():
        report(label, lambda prompt=prompt: hook(prompt), 4)
        print(f"  {len(hook(prompt)):,} characters")
