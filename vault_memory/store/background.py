"""Work that outlives a hook."""

import os
import subprocess
import sys


def start(module: str, *arguments: str) -> None:
    """Run one of our modules in a process that the client neither waits for nor ends with its own.

    The folder we are in may be a stranger's clone, so Python is told not to import from it.
    """
    subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=os.name == "posix",
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
