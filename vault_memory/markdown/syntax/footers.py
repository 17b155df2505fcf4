"""What a plugin keeps at the very end of a note: a Kanban board's settings, or an Excalidraw drawing.

The plugin looks for it there, and rewrites it on saving, so nothing of ours goes into it or after it.
"""

import re

_OPENING = r"(?m)^(?:%% kanban:settings|(?:%%\r?\n)?# (?:Excalidraw Data|Text Elements)\r?$)"


def footer_of(text: str) -> str:
    """Nothing if there is none."""
    has_one = "kanban:settings" in text or "excalidraw-plugin" in text
    found = re.search(_OPENING, text) if has_one else None
    return text[found.start() :] if found else ""
