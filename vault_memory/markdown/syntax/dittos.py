"""Lines that say nothing without the one above them."""

import re

_CELL_END = r"(?= *(?:\||$))"
_FORMS = (
    r"(?:ditto|idem|ibid|(?:same as|as|see|like)(?: the)? (?:above|previous))\b",
    rf"(?:same|likewise|the (?:opposite|reverse|inverse)|[〃″\"^]|\^\^|''){_CELL_END}",
    rf"(?:(?:his|her|their|its)(?: \w+){{1,2}}|\w+ (?:him|her)){_CELL_END}",  # her deputy; replaced him
    r"(?:\w+ ){0,5}the (?:previous one|preceding|above|one above)\b",
    r"[↳└⤷]",
)
_DITTO = re.compile(rf"(?i)(?:[|—–:=,]|(?:^| )-) *({'|'.join(_FORMS)})")


def ditto_in(line: str) -> str:
    """The words with which a cell or meaning points to the line above, if any."""
    return found[1] if (found := _DITTO.search(line)) else ""


def leans_on_the_line_above(line: str) -> bool:
    """As a row without its first cell does, or a line with "ditto"."""
    return re.match(r"\s*\|\s*\|", line) is not None or bool(ditto_in(line))
