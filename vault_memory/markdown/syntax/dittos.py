"""Lines that say nothing without the one above them."""

import re

_CELL_END = r"(?= *(?:\||$))"
_FORMS = (
    r"(?:ditto|dito|idem|ídem|ibid|(?:same as|as|see|like)(?: the)? (?:above|previous))\b",
    rf"(?:same|likewise|the (?:opposite|reverse|inverse)|[〃″\"^↑⬆]|\^\^|''){_CELL_END}",
    r"(?:the )?(?:same|likewise)(?:,| but| except| for)(?= )",
    rf"(?:(?:his|her|their|its)(?: \w+){{1,2}}|\w+ (?:him|her)){_CELL_END}",  # her deputy; replaced him
    r"(?:\w+ ){0,5}the (?:previous one|preceding|above|one above)\b",
    r"[↳└⤷]",
)
_DITTO = re.compile(rf"(?i)(?:[|—–:=,]|(?:^| )-) *({'|'.join(_FORMS)})")
_GOING_ON = re.compile(  # a bullet's own words; in a cell, "It was" is said of the row
    r"(?i)\s*[-*+] +(?:((?:this|that|it) (?:was|did|turned|failed|worked|ended)|that(?: is|['’]s))"
    r"|[^:—\[]* (there)\.?$)"
)


def ditto_in(line: str) -> str:
    """The words with which a cell, meaning or bullet points to the line above, if any."""
    found = _DITTO.search(line) or _GOING_ON.match(line)
    return found[found.lastindex or 0] if found else ""


def leans_on_the_line_above(line: str) -> bool:
    """As a row without its first cell does, or a line with "ditto"."""
    return re.match(r"\s*\|\s*\|", line) is not None or bool(ditto_in(line))
