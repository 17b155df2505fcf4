"""The prompt hook and CLI decode, whole process: python benchmarks/lookups.py [SCALE]"""

import json
import sys

from large_vault import PROMPT
from timing import COMMAND, megabytes, report, run, scratch_vault, seconds

scale = float(sys.argv[1]) if len(sys.argv) > 1 else 1
with scratch_vault(scale) as root:
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "cwd": str(root), "prompt": PROMPT}
    hook = [COMMAND, "hook"], json.dumps(event).encode()
    decode = [COMMAND, "decode", PROMPT, "--vault", root]
    print(f"first index: {seconds(lambda: run(decode)):.2f} s")
    report("hook", lambda: run(*hook).index("calibration"), 3 if scale <= 1 else 6)
    print(f"hook memory: {megabytes(*hook):.0f} MB")
    report("decode", lambda: run(decode).index("calibration"), 12 if scale <= 1 else None)
