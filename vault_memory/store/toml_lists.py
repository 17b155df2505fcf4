"""Changing a TOML list of several lines. tomlkit drops an item's comment, and may add an item inside one."""

import re
import tomllib

import tomlkit

_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'[^']*')|(#.*)""")


def relisted(written: str, wanted: list[str]) -> str:
    """The list with just these items, each where it stood or else at the end, and with all its comments."""
    first, *rest = written.strip()[1:-1].split("\n")
    indent = next((line[: -len(line.lstrip())] for line in rest if line.strip()), "  ")
    had = tomllib.loads(f"list = {written}")["list"]
    lines = [indent + kept for line in rest if (kept := _kept(line, wanted))]
    lines += [f"{indent}{tomlkit.string(item).as_string()}," for item in wanted if item not in had]
    return "\n".join([f"[{_kept(first, wanted)}", *lines, "]"])


def _kept(line: str, wanted: list[str]) -> str:
    """A comment whose item goes keeps that item with it, or it would be read as about the next."""
    parts = []
    for string, comment in _STRING_OR_COMMENT.findall(line):
        if comment or tomllib.loads(f"item = {string}")["item"] in wanted:
            parts.append(comment or f"{string},")
    is_orphaned = len(parts) == 1 and parts[0].startswith("#") and not line.lstrip().startswith("#")
    return f"# {line.strip()}" if is_orphaned else " ".join(parts)
