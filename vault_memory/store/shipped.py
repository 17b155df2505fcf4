"""The templates and skills that come with the package: inside it in a wheel, beside it in a checkout."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from vault_memory.errors import VaultError

_PACKAGE = Path(__file__).parent.parent


def shipped(folder: str) -> Path:
    return next(path for path in (_PACKAGE / folder, _PACKAGE.parent / folder) if path.is_dir())


def template(name: str) -> str:
    return (shipped("templates") / name).read_text(encoding="utf-8")


def program() -> str:
    """This command's own path, for those who start it with another PATH."""
    for folder in (os.path.dirname(sys.argv[0]), sysconfig.get_path("scripts"), None):
        if found := shutil.which("vault-memory", path=folder):
            return Path(os.path.abspath(found)).as_posix()
    raise VaultError("The vault-memory command cannot be found. Install the package with pip, pipx or uv.")
