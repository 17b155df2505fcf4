"""Claude Code's auto-memory: one fact to a file, which the agent wrote."""

import re

from vault_memory.capture.findings import MAX_PROMPT, keepable
from vault_memory.capture.typed import typed
from vault_memory.edit.validate import LONGEST_TEXT
from vault_memory.markdown.syntax.properties import read_properties

# At the top or under `metadata`. Agents leave colons unquoted, so the YAML around it often does not load.
_TYPE = re.compile(r"""(?im)(?:^|[{,])[ \t]*+type: *+["']?(user|feedback|project|reference)\b""")


def read_fact(text: str) -> tuple[str, str] | None:
    """A file's type and its redacted text, which is empty if it is private. Nothing, if it is no such file."""
    properties, lines = read_properties(text), text.split("\n")
    header, body = "\n".join(lines[: properties.lines]), "\n".join(lines[properties.lines :])
    if not (kind := _TYPE.search(header)):
        return None
    public = typed(body.strip() or "".join(properties.get("description"))) if typed(header) else ""
    fact = keepable(public[:MAX_PROMPT]).strip()
    return kind[1].lower(), fact if len(fact) <= LONGEST_TEXT else fact[: LONGEST_TEXT - 1].rstrip() + "…"
