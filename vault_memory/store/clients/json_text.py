"""Editing a JSON file in place: all that an edit is not about keeps its order, comments and layout."""

import json
import re
from typing import Any, Literal, NamedTuple

Path = tuple[str | int, ...]
Dialect = Literal["plain", "comments", "comments and commas"]  # the last allows a comma before a closing bracket

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENT = r"//[^\r\n]*|/\*(?s:.*?)\*/"
_SPACE = re.compile(r"[\s,:]*")


class WrongShape(Exception):
    """A value is not of the kind that the client expects there."""


class _Item(NamedTuple):
    key: str | int
    start: int  # of its key, if it has one
    value: int
    end: int


class JsonText:
    """Raises `ValueError` for text that does not parse. Empty text is an empty object."""

    def __init__(self, text: str, dialect: Dialect = "plain") -> None:
        self._dialect, self._newline = dialect, "\r\n" if "\r\n" in text else "\n"
        indent = re.search(r'\n([ \t]+)"', text)
        self._step = indent[1] if indent else "  "
        self.text = text
        self._read(text)

    def _read(self, text: str) -> None:
        self._blanked = " " + text[1:] if text.startswith("\ufeff") else text
        if self._dialect != "plain":
            self._blanked = _blank(_COMMENT, self._blanked)
        bare = _blank(r",(?=\s*[\]}])", self._blanked) if self._dialect == "comments and commas" else self._blanked
        self.value: Any = json.loads(bare) if bare.strip() else {}
        self.text, self._bare = text, bare

    @property
    def has_comments(self) -> bool:
        return bool(_comments(self.text))

    def get(self, path: Path, kind: type) -> Any:
        """The value at a path, or an empty one of its kind."""
        value = self.value
        for key in path:
            if isinstance(key, int):
                value = value[key]
            elif not isinstance(value, dict):
                raise WrongShape(path)
            elif key not in value:
                return kind()
            else:
                value = value[key]
        if not isinstance(value, kind):
            raise WrongShape(path)
        return value

    def put(self, path: Path, value: Any) -> None:
        """Set a key, adding the objects on the way to it."""
        *above, key = path
        if not self._find(tuple(above)):
            return self.put(tuple(above), {key: value}) if above else self._begin(path, value)
        if key not in self.get(tuple(above), dict):
            return self._add(tuple(above), f"{json.dumps(key)}: ", value)
        if self.get(tuple(above), dict)[key] != value and (item := self._find(path)):
            self._splice(item.value, item.end, self._dumps(value, self._indent_at(item.start)))
        return None

    def append(self, path: Path, value: Any) -> None:
        self.get(path, list)
        return self._add(path, "", value) if self._find(path) else self.put(path, [value])

    def remove(self, path: Path) -> None:
        """Take out a key or item, and each object or list above it that this leaves empty."""
        if not (item := self._find(path)) or not (holder := self._find(path[:-1])):
            return None
        others = [other for other in self._items(holder) if other != item]
        if not others and len(path) > 1 and not _comments(self.text[holder.start : holder.end]):
            return self.remove(path[:-1])
        self._cut(item, [other for other in others if other.start < item.start], holder)
        return self.remove(path) if isinstance(path[-1], str) else None  # the key may be there twice

    def _cut(self, item: _Item, earlier: list[_Item], holder: _Item) -> None:
        """With one comma, and the white space before it. Comments stay."""
        text = self.text
        comma = re.compile(r"\s*,").match(self._blanked, item.end, holder.end)
        start = len(text[: item.start].rstrip())
        space, kept = text[start : item.start], _comments(text[item.start : item.end])
        if comma:
            text = text[: comma.end() - 1] + text[comma.end() :]
        rest = text[item.end :]
        left = "".join(f"{space}{comment}{'' if self._newline in space else self._newline}" for comment in kept)
        follows_comment = bool(left) or not self._blanked[start - 1].strip()
        if follows_comment and not re.match(r"[ \t]*\r?\n", rest):
            left += space
        text = text[:start] + left + rest
        if earlier and not comma:
            at = self._blanked.index(",", earlier[-1].end)
            text = text[:at] + text[at + 1 :]
        self._read(text)

    def _begin(self, path: Path, value: Any) -> None:
        start = self._newline if self.text.strip("\ufeff") and not self.text.endswith("\n") else ""
        self._read(f"{self.text}{start}{{}}{self._newline}")
        self.put(path, value)

    def _add(self, path: Path, label: str, value: Any) -> None:
        """After the last item, laid out like that."""
        holder = self._find(path)
        assert holder
        items, at = self._items(holder), len(self.text[: holder.end - 1].rstrip())
        closing = self.text[at : holder.end - 1]
        if not items:
            outer = self._indent_at(holder.start)
            new = f"{self._newline}{outer}{self._step}{label}{self._dumps(value, outer + self._step)}"
            return self._splice(at, holder.end - 1, new + (closing if "\n" in closing else self._newline + outer))
        last = items[-1]
        if "\n" in self.text[holder.value : holder.end]:
            indent = self._indent_at(last.start)
            new = f"{self._newline}{indent}{label}{self._dumps(value, indent)}"
        else:
            new = f" {label}{json.dumps(value, ensure_ascii=False)}"
        if "," in self._blanked[last.end : at]:
            return self._splice(at, at, f"{new},")
        return self._splice(last.end, at, f",{self.text[last.end : at]}{new}")

    def _splice(self, start: int, end: int, new: str) -> None:
        self._read(self.text[:start] + new + self.text[end:])

    def _dumps(self, value: Any, indent: str) -> str:
        return json.dumps(value, indent=self._step, ensure_ascii=False).replace("\n", self._newline + indent)

    def _indent_at(self, offset: int) -> str:
        line = self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _find(self, path: Path) -> _Item | None:
        """Of two keys that are alike, the last counts."""
        start, end = len(self._bare) - len(self._bare.lstrip()), len(self._bare.rstrip())
        found = _Item("", start, start, end) if end else None
        for key in path:
            found = {item.key: item for item in self._items(found)}.get(key) if found else None
        return found

    def _items(self, holder: _Item) -> list[_Item]:
        bare, read, items = self._bare, json.JSONDecoder().raw_decode, list[_Item]()
        if bare[holder.value] not in "{[":
            raise WrongShape(holder.key)
        start = _past_space(bare, holder.value + 1)
        while start < holder.end - 1:
            key, after = read(bare, start) if bare[holder.value] == "{" else (len(items), start)
            value = _past_space(bare, after)
            items.append(_Item(key, start, value, read(bare, value)[1]))
            start = _past_space(bare, items[-1].end)
        return items


def _past_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


def _blank(pattern: str, text: str) -> str:
    """With spaces for what matches outside strings, so that every offset and line number stays."""
    return re.sub(f"{_STRING}|({pattern})", lambda found: re.sub(".", " ", found[1]) if found[1] else found[0], text)


def _comments(text: str) -> list[str]:
    return [comment for comment in re.findall(f"{_STRING}|({_COMMENT})", text) if comment]
