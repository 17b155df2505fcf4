"""Warm calls through a real MCP client over stdio, on the large vault: python benchmarks/mcp_calls.py [SCALE]"""

import json
import os
import statistics
import sys
import time

from anyio.from_thread import start_blocking_portal
from large_vault import PROMPT
from mcp import Client, StdioServerParameters
from timing import BARE, COMMAND, report, run, scratch_vault, seconds

from vault_memory.interfaces.mcp.tools import NOTES_EVERY


def mention_often(root):
    """Todd comes up 10,000 times, a tenth of them in open tasks, and Ines 100 times."""
    for at, path in enumerate(sorted(root.glob("daily_notes/*.md"))):
        lines = [f"- Went through item {at}.{n} with {'[[todd-marsh]]' if n % 2 else 'Todd'}" for n in range(9)]
        lines += [f"- [ ] Send Todd the figures for item {at}", *([f"- Call {at} with Nene"] if at % 10 == 0 else [])]
        path.write_text(path.read_text(encoding="utf-8") + "\n".join(lines) + "\n", encoding="utf-8")
    time.sleep(2.1)


with scratch_vault(float(sys.argv[1]) if len(sys.argv) > 1 else 1) as root, start_blocking_portal() as portal:
    mention_often(root)
    server = StdioServerParameters(command=COMMAND, args=["mcp"], cwd=root, env=dict(os.environ))
    with portal.wrap_async_context_manager(Client(server)) as client:

        def call(tool, **arguments):
            result = portal.call(client.call_tool, tool, arguments)
            assert not result.is_error, result
            return result.content[0].text

        tools = [tool.model_dump(by_alias=True, exclude_none=True) for tool in portal.call(client.list_tools).tools]
        print(f"{len(tools)} tools in {len(json.dumps(tools)):,} characters")
        assert "calibration" in call("decode", text=PROMPT)
        report("decode, all known", lambda: call("decode", text="ask todd about the cal status"), 1)
        report("decode, with an unknown", lambda: call("decode", text=PROMPT), 1)
        report("resolve", lambda: call("resolve", terms=["cal"]))
        print(f"first brief, which indexes every line: {seconds(lambda: call('brief', name='cal')):.1f} s")
        for label, name in {"brief, a person": "Ines Duarte", "brief, 10,000 mentions": "Todd Marsh"}.items():
            report(label, lambda name=name: call("brief", name=name), 5)
            print(f"  {len(call('brief', name=name)):,} characters")
        ratios = []
        for _ in range(7):
            time.sleep(NOTES_EVERY)
            ratios.append(seconds(lambda: call("decode", text=PROMPT)) / seconds(lambda: run(BARE)))
        print(f"decode after a pause, which checks every note: {statistics.median(ratios):.2f}x")
    start = json.dumps({"hook_event_name": "SessionStart", "cwd": str(root)}).encode()
    report("SessionStart hook", lambda: run([COMMAND, "hook"], start), rounds=11)
    prompt = json.dumps({"prompt": PROMPT, "cwd": str(root)}).encode()
    report("prompt hook", lambda: run([COMMAND, "hook"], prompt), 4)
    report("prompt hook of the plugin", lambda: run([COMMAND, "hook", "--plugin"], prompt), 4)
    run([COMMAND, "install", "--vault", root])
    report("the same, standing down", lambda: run([COMMAND, "hook", "--plugin"], prompt))
