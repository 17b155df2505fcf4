"""A note's YAML frontmatter. Every value is read as the text that was typed: `No` and `007` are names."""

import re
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any

_BOUNDARY = r"(?m)^---[ \t]*$"
MAX_CHARACTERS = 65_536
MAX_DEPTH = 20
MAX_REFERENCES = 10  # YAML aliases, of which a few hundred bytes can stand for gigabytes


@dataclass
class Properties:
    values: dict[str, list[str]] = field(default_factory=dict)
    lines: int = 0  # how many lines of the file they take
    problem: str = ""
    start: int = 1  # the line of the opening ---
    tree: dict[str, object] = field(default_factory=dict)  # the values with their nesting

    def get(self, *names: str) -> list[str]:
        return [value for name, values in self.values.items() if name.lower() in names for value in values]

    @property
    def aliases(self) -> list[str]:
        """Obsidian wants a list, and once took one comma-separated text."""
        names: list[str] = []
        for key in (key for key in self.values if key.lower() in ("aliases", "alias")):
            is_a_list = isinstance(self.tree.get(key), list)
            names += self.values[key] if is_a_list else [part for text in self.values[key] for part in text.split(",")]
        return [name.strip() for name in names if name.strip()]


def read_properties(text: str) -> Properties:
    """Blank lines above the frontmatter are a slip, and hide nothing."""
    blank = re.match(r"(?:[ \t]*\n){1,5}(?=---[ \t]*\n[\w\"'-]+:)", text)
    if not blank:
        return _read_from_the_top(text)
    properties, above = _read_from_the_top(text[blank.end() :]), blank[0].count("\n")
    return replace(properties, start=above + 1, lines=properties.lines + above) if properties.lines else properties


def _read_from_the_top(text: str) -> Properties:
    if not re.match(_BOUNDARY, text):
        return Properties()
    import yaml  # most notes have no frontmatter, and rereading one need not wait for this

    try:
        source, _ = _handler().split(text)
    except ValueError:
        return Properties(problem="its frontmatter is never closed with ---" if re.match(r"---\s*\w+:", text) else "")
    lines = source.count("\n") + 1
    try:
        loaded = _load(source)
    except (yaml.YAMLError, ValueError) as error:
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        return Properties(lines=lines, problem=f"its frontmatter was skipped: {cause}")
    if not isinstance(loaded, dict):  # text between two rules
        return Properties(lines=0 if loaded else lines)
    return Properties({name: _texts(value) for name, value in loaded.items()}, lines, tree=loaded)


@cache
def _handler() -> Any:
    from frontmatter.default_handlers import YAMLHandler

    return YAMLHandler(re.compile(_BOUNDARY))


@lru_cache(maxsize=2)  # a note's opening and its blocks both ask
def _load(source: str) -> Any:
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    _check_limits(source, loader)
    return _handler().load(source, Loader=loader)


def _check_limits(source: str, loader: Any) -> None:
    import yaml

    if len(source) > MAX_CHARACTERS:
        raise ValueError(f"it is over {MAX_CHARACTERS:,} characters")
    if "*" not in source and sum(map(source.count, "[{-:?")) <= MAX_DEPTH:  # each level takes one of these
        return
    depth = references = 0
    for event in yaml.parse(source, Loader=loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        references += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH or references > MAX_REFERENCES:
            raise ValueError(f"it nests over {MAX_DEPTH} deep or has over {MAX_REFERENCES} YAML references")


def _texts(value: object) -> list[str]:
    """YAML takes an unquoted `[[link]]` for a list in a list."""
    match value:
        case str(text) if text.strip() not in ("", "null", "~"):
            return [text.strip()]
        case [[str(), *_] as parts] if all(isinstance(part, str) for part in parts):
            return [f"[[{', '.join(map(str, parts))}]]"]
        case list(items):
            return [text for item in items for text in _texts(item)]
    return []
