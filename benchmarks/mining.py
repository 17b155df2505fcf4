"""Mining a large transcript, and the hooks with capture on: python benchmarks/mining.py [MEGABYTES]"""

import json
import sys
import uuid
from functools import partial

from harvest import PROMPTS
from large_vault import PROMPT
from timing import COMMAND, megabytes, report, run, scratch_vault, seconds


def turn(root, number, prompt, output):
    """A prompt, a tool call with its output, and a closing reply."""
    blocks = [
        ("user", {"type": "text", "text": prompt}),
        ("assistant", {"type": "tool_use", "name": "Read"}),
        ("user", {"type": "tool_result", "content": "a line of some file\n" * (output // 21)}),
        ("assistant", {"type": "text", "text": f"Updated module {number} and its tests."}),
    ]
    common = {"sessionId": "s", "cwd": str(root), "timestamp": "2026-01-05T09:00:00Z"}
    records = ({"type": kind, "uuid": str(uuid.uuid4()), "message": {"content": [block]}} for kind, block in blocks)
    return "".join(json.dumps(record | common) + "\n" for record in records)


def write_transcript(path, root, size, output):
    prompts = [PROMPT, *(json.loads(line)["prompt"] for line in PROMPTS.read_text(encoding="utf-8").splitlines())]
    with path.open("w") as file:
        number = 0
        while file.tell() < size:
            file.write(turn(root, number, prompts[number % len(prompts)], output))
            number += 1
    return number


def measure_mining(root, size, output):
    transcript, peaks = root.parent / f"{output}.jsonl", []
    prompts = write_transcript(transcript, root, size, output)
    mine = [COMMAND, "mine", transcript, "--vault", root]
    took = seconds(lambda: peaks.append(megabytes(mine)))
    assert "Postgres" in (root / "memory/notes/general/decision.md").read_text()
    print(f"{size / 1e6:.0f} MB, {prompts:,} prompts: {took:.1f} s, {peaks[0]:.0f} MB of memory (target 150)")
    again = json.loads(run([*mine, "--json"]))
    assert (again["prompts"], again["files"]) == (0, [])
    transcript.unlink()


def measure_hooks(root):
    def hook(name, expected, **fields):
        """A hook that gave up would look fast, so every answer is checked."""
        event = {"hook_event_name": name, "session_id": "s", "cwd": str(root), **fields}
        answer = run([COMMAND, "hook"], json.dumps(event).encode())
        assert expected in answer if expected else not answer

    plain = partial(hook, "UserPromptSubmit", "calibration", prompt=PROMPT)
    defining = partial(hook, "UserPromptSubmit", "be remembered", prompt=f"WBR means weekly business review. {PROMPT}")
    run([COMMAND, "decode", PROMPT, "--vault", root])  # builds the index
    report("prompt, capture off", plain, 3)
    run([COMMAND, "config", "capture", "true"])
    report("prompt, capture on", plain, 3)
    report("prompt that defines a term", defining, 3)
    write_transcript(transcript := root.parent / "short.jsonl", root, 1_000_000, 100_000)
    report("stop, 1 MB since the checkpoint", partial(hook, "Stop", "", transcript_path=str(transcript)))


size = float(sys.argv[1]) * 1e6 if len(sys.argv) > 1 else 200e6
with scratch_vault() as root:
    measure_hooks(root)
    measure_mining(root, size, output=20_000)
