"""Asking git one thing. GitPython takes longer to import than a prompt may."""

import os
import subprocess
from io import BytesIO

from vault_memory.errors import VaultError


def ask(folder: str, *arguments: str, given: str = "") -> str | None:
    """What git prints, or None if it fails or is not installed. It fetches nothing."""
    try:
        return os.fsdecode(_run(folder, arguments, os.fsencode(given)).stdout)
    except (OSError, subprocess.CalledProcessError):
        return None


def tell(folder: str, *arguments: str) -> None:
    """Have git do something, and raise `VaultError` with its own words if it does not."""
    try:
        _run(folder, arguments)
    except OSError as error:
        raise VaultError(f"git could not be started ({error.strerror})") from error
    except subprocess.CalledProcessError as error:
        raise VaultError(f"git {arguments[0]} failed ({error.stderr.decode(errors='replace').strip()})") from error


def texts_at(folder: str, commit: str, paths: list[str]) -> dict[str, str]:
    """The text of each of these files, given from `folder`, that a commit has."""
    paths = [path for path in paths if "\n" not in path]
    try:
        asked = os.fsencode("".join(f"{commit}:./{path}\n" for path in paths))
        answers = BytesIO(_run(folder, ("cat-file", "--batch"), asked).stdout)
    except (OSError, subprocess.CalledProcessError):
        return {}
    texts = {}
    for path in paths:
        if (size := answers.readline().split()[-1]).isdigit():
            texts[path] = answers.read(int(size) + 1)[:-1].decode("utf-8-sig", "replace")
    return texts


def _run(folder: str, arguments: tuple[str, ...], given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    command = ["git", "-C", folder, "-c", "core.fsmonitor=false", "-c", "protocol.allow=never", *arguments]
    return subprocess.run(command, input=given, capture_output=True, check=True)
