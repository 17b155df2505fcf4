"""What is a secret by its form alone: private keys, and vendors' tokens by detect-secrets' patterns.

Only the detector's patterns are used. Its verification, which sends a secret to its vendor, is never called.
"""

import re
from functools import cache

REDACTED = "[redacted]"

# Some of the detector's patterns are quadratic, so they see one run at a time. A longer run is a blob, and goes.
MAX_RUN = 512
RUN = re.compile(r"(?:https?:)?[A-Za-z0-9_+/.-]{16,}+=*+")
KEY_BLOCK = re.compile(
    r"-{0,5} ?BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY.*?(?:END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{0,5}|\Z)"
    r"|PuTTY-User-Key-File-\d.*?(?:Private-MAC: *+\w++|\Z)",
    re.DOTALL,
)
# Vendors that the detector lacks, and whose tokens need not look random.
_PREFIXED = (
    r"(?<![A-Za-z0-9])(?:sk-|[rs]k_test_|whsec_|github_pat_|gl[a-z]{2,5}-(?=\w{12})|hf_|AIza|xapp-|xox[a-z]-|do[opr]_v1_"
    r"|shp[a-z]{2}_|dapi|lin_api_|pypi-AgE|AGE-SECRET-KEY-|hvs\.)"
    r"(?!(?:[a-z]{1,15}-){4,20}\w{1,4}(?![\w-]))"  # words, as in a branch's name
    r"(?=[\w-]*[A-Z\d])(?:[\w-]*?[A-Za-z0-9]{16}|[\w-]{35})"
)


def redact_keys(text: str) -> str:
    """Only what is a secret by its form, for text that has to stay word for word: private keys and vendors' tokens."""
    text = KEY_BLOCK.sub(REDACTED, text)
    return blank(text, [run.span() for run in RUN.finditer(text) if len(run[0]) <= MAX_RUN and is_vendors(run[0])])


def is_vendors(run: str) -> bool:
    return not re.fullmatch(r"[a-z_/.:-]+", run) and any(pattern.search(run) for pattern in _vendor_patterns())


@cache
def _vendor_patterns() -> list[re.Pattern[str]]:
    """Loaded on first need, since the import takes a fifth of a second."""
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
    from detect_secrets.plugins.base import RegexBasedDetector

    detectors = [detector() for detector in get_mapping_from_secret_type_to_class().values()]
    patterns = [pattern for one in detectors if isinstance(one, RegexBasedDetector) for pattern in one.denylist]
    # Those that search the surroundings with `.{0,100}` are slow, and a run has no surroundings.
    return [re.compile(_PREFIXED), *(pattern for pattern in patterns if ".{" not in pattern.pattern)]


def blank(text: str, spans: list[tuple[int, int]]) -> str:
    """Overlapping spans become one mark. A full stop or comma at the end is the sentence's."""
    kept, position = [], 0
    for start, end in sorted(spans):
        if start >= position:
            kept += [text[position:start], REDACTED]
        position = max(position, end - (end - start > 1 and text[end - 1] in ".,"))
    return "".join(kept) + text[position:]
