"""Adding one table to a TOML file and taking it out again. Every other line stays, comments in that table included.

To a TOML library, a comment above the next table belongs to this one, and would go with it.
"""

import re
import tomllib
from typing import Any

import tomlkit

_TO_A_COMMENT = r"""(?:"(?:\\.|[^"\\])*+"|'[^']*+'|[^#"'])*+(?=#)"""


def parsed(text: str) -> dict[str, Any]:
    return tomllib.loads(text.removeprefix("\ufeff"))


def with_table(text: str, path: tuple[str, str], table: dict[str, Any]) -> str:
    gap = "" if not text.strip("\ufeff") else "\n" if text.endswith("\n") else "\n\n"
    return text + _like(text, f"{gap}[{'.'.join(path)}]\n{tomlkit.dumps(table)}")


def without_table(text: str, path: tuple[str, str]) -> str:
    """Without the tables under it too. One that is not written under a heading stays."""
    heading = r"\s*\[\s*{}\s*\.\s*{}\s*[.\]]".format(*(f"[\"']?{re.escape(name)}[\"']?" for name in path))
    kept, is_inside = list[str](), False
    for line in text.removeprefix("\ufeff").splitlines(keepends=True):
        if line.lstrip().startswith("["):
            is_inside = bool(re.match(heading, line))
            if is_inside and kept and kept[-1].isspace():
                kept.pop()
        if not is_inside or line.isspace() or line.lstrip().startswith("#"):
            kept.append(line)
        elif comment := re.match(_TO_A_COMMENT, line):
            kept.append(line[comment.end() :])
    return _mark(text) + "".join(kept)


def with_value(text: str, path: tuple[str, ...], value: str) -> str:
    """With another value for a key that is there."""
    table: Any = (document := tomlkit.parse(text.removeprefix("\ufeff")))
    for name in path[:-1]:
        table = table[name]
    table[path[-1]] = value
    return _mark(text) + tomlkit.dumps(document)


def with_first_line(text: str, line: str) -> str:
    return _mark(text) + _like(text, f"{line}\n") + text.removeprefix("\ufeff")


def without_line(text: str, line: str) -> str:
    return re.sub(rf"(?m)(?:^|(?<=\ufeff)){re.escape(line)}\r?(?:\n|\Z)", "", text)


def _like(text: str, lines: str) -> str:
    return lines.replace("\n", "\r\n") if "\r\n" in text else lines


def _mark(text: str) -> str:
    return "\ufeff" if text.startswith("\ufeff") else ""
