"""What `start --from .` proposes first in some vaults, to be labelled by reading, and the CPU time that it takes.

Usage: python -m benchmarks.discovery VAULT...

Nothing is written in a vault. The first run builds the index, in a scratch home, and the second has it.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

TOP = 20


def propose(vault: Path, home: str) -> tuple[list[dict[str, Any]], float]:
    """The candidates, and the seconds of CPU that finding them took."""
    command = [sys.executable, "-m", "vault_memory", "start", vault, "--from", vault, "--dry-run", "--json"]
    before = os.times()
    done = subprocess.run(command, env=os.environ | {"VAULT_MEMORY_HOME": home}, capture_output=True, check=True)
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return json.loads(done.stdout)["candidates"], seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("vaults", type=Path, nargs="+")
    for vault in parser.parse_args().vaults:
        with tempfile.TemporaryDirectory() as home:
            _, cold = propose(vault, home)
            candidates, warm = propose(vault, home)
        print(f"{vault}: {cold:.1f} s with no index, {warm:.1f} s with one")
        for each in candidates[:TOP]:
            print(f"  {each['name']} ({each['kind']}, {each['count']}) {each['meaning'] or ''} | {each['example']}")


if __name__ == "__main__":
    main()
