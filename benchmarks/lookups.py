"""The prompt hook and CLI decode, whole process: python benchmarks/lookups.py [SCALE]"""

import json
import sys
from functools import partial

from large_vault import PROMPT
from timing import COMMAND, megabytes, report, run, scratch_vault, seconds


def answered(command, stdin=b""):
    assert "calibration" in run(command, stdin)


scale = float(sys.argv[1]) if len(sys.argv) > 1 else 1
for own_layout in (False, True):
    print("People/, Projects/ and Glossary.md" if own_layout else "memory/")
    with scratch_vault(scale, own_layout=own_layout) as root:
        event = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "cwd": str(root), "prompt": PROMPT}
        hook = [COMMAND, "hook"], json.dumps(event).encode()
        decode = [COMMAND, "decode", PROMPT, "--vault", root]
        print(f"first index: {seconds(partial(run, decode)):.2f} s")
        report("hook", partial(answered, *hook), 4 if scale <= 1 else None)
        print(f"hook memory: {megabytes(*hook):.0f} MB")
        report("decode", partial(answered, decode))
