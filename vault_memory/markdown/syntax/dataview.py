"""Dataview's inline fields: `[key:: value]` and `(key:: value)`."""

import re

from vault_memory.language.words import fold

_KEY = r"[*_]{0,2}([^\W_][\w -]{0,79})\*{0,2}::"
_LINK = r"\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\](?=\()"
_FIELD = re.compile(
    rf"\\.|\[{_KEY}((?:\\.|{_LINK}|[^\[\]\\])*+)\]|\({_KEY}((?:\\.|\([^()]*+\)|[^()\\])*+)\)",
)
BARE_FIELD = re.compile(rf"{_KEY}(.*)")  # `key:: value`, which runs to the end of its line


def field_name(key: str) -> str:
    """`Works at`, `works-at` and `works_at` are one name."""
    return "_".join(re.sub(r"[-_]", " ", fold(key)).split())


def split_fields(markdown: str, only: tuple[str, ...] = ()) -> tuple[str, list[tuple[str, str]]]:
    """A text without its fields, and their names and values as Markdown. With `only`, other fields are text."""
    fields = []

    def take(found: re.Match[str]) -> str:
        name = field_name(found[1] or found[3] or "")
        if not name or (only and name not in only):
            return found[0]
        fields.append((name, (found[2] or found[4] or "").strip()))
        return ""

    return (_FIELD.sub(take, markdown) if "::" in markdown else markdown).strip(), fields


def apart(markdown: str) -> list[str]:
    """A text that opens with a field, parted into its fields, as `key:: value`, and the words between. Else nothing."""
    fields = [found for found in _FIELD.finditer(markdown) if found[1] or found[3]] if "::" in markdown else []
    if not fields or fields[0].start() or fields[0].end() == len(markdown.rstrip()):
        return []
    parts = []
    for found, stop in zip(fields, [*(found.start() for found in fields[1:]), len(markdown)], strict=True):
        parts += [found[0][1:-1], markdown[found.end() : stop].strip(" ,;·|")]
    return list(filter(None, parts))


def field(name: str, markdown: str) -> str:
    value = re.sub(r"\\.|\[\[[^\[\]]*\]\]|\]", lambda found: "\\]" if found[0] == "]" else found[0], markdown)
    return f"[{name}:: {value}]"
