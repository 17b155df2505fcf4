"""The templates and skills that come with the package: inside it in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def shipped(folder: str) -> Path:
    return next(path for path in (_PACKAGE / folder, _PACKAGE.parent / folder) if path.is_dir())


def template(name: str) -> str:
    return (shipped("templates") / name).read_text(encoding="utf-8")
