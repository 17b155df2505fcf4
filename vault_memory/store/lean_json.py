"""JSON on the prompt hook's path, through the C half of `json`. The rest would add a twentieth to the hook's time."""

from __future__ import annotations

from _json import encode_basestring, make_scanner
from types import SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

quoted = encode_basestring
_OPTIONS: Any = SimpleNamespace(
    strict=True,
    object_hook=None,
    object_pairs_hook=None,
    array_hook=None,
    parse_float=float,
    parse_int=int,
    parse_constant=float,
)


def loads(data: bytes) -> Any:
    text = data.decode(errors="replace").lstrip("\ufeff \t\r\n").rstrip()
    try:
        value, end = make_scanner(_OPTIONS)(text, 0)
        if end == len(text):
            return value
    except Exception:
        pass
    import json

    return json.loads(text)  # for its account of what is wrong
