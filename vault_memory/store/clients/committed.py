"""Which of a client's files a team shares."""

import subprocess


def committed(root: str, files: list[str]) -> list[str]:
    """Those that git tracks. Outside a repository, none."""
    command = ["git", "-C", root, "-c", "core.fsmonitor=false", "ls-files", "-z", "--", *files]
    try:
        return subprocess.run(command, capture_output=True, encoding="utf-8").stdout.split("\0")[:-1] if files else []
    except OSError:
        return []
