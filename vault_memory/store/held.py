"""On Windows, a file that another program has open cannot be replaced or removed, and at times not even read.

Virus scanners, sync clients and editors let go again within moments. On the hook's path.
"""

from __future__ import annotations

import os
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

_PAUSE = 0.05  # seconds


def patiently(action: Callable[..., T], *arguments: object, seconds: float = 2.0) -> T:
    """What the action gives, once it is let through. Elsewhere a refusal is final."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return action(*arguments)
        except PermissionError:
            if os.name != "nt" or time.monotonic() > deadline:
                raise
        time.sleep(_PAUSE)
