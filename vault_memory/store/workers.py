"""Sharing a long job among processes, one to a core.

`multiprocessing` would either fork, which is unsafe in a server with threads, or run the main script of whoever uses
the Python API a second time. So a worker is a plain subprocess that is sent its work and sends back its results.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST = 6  # each loads its own word lists, and one process has to store all their results
_PROGRAM = f"import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); import {__name__} as w; w.work()"


def worth_starting(items: int, fewest_each: int) -> int:
    """How many workers to start: none where there would be only one."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(cores, _MOST, items // fewest_each)
    return count if count > 1 else 0


@contextlib.contextmanager
def shared_out(
    function: Callable[[Item], Result], items: Sequence[Item], workers: int
) -> Iterator[Iterator[Result | None]]:
    """The results in the order of the items. For those of a worker that did not start or has failed there is None,
    and the caller does that work itself."""
    with contextlib.ExitStack() as running:
        started = [_start(running) for _ in range(workers)]
        for at, worker in enumerate(started):
            _send(worker, sys.path, (function, items[at::workers]))
        streams = [_received(worker) for worker in started] or [_received(None)]
        yield (next(stream, None) for stream in islice(cycle(streams), len(items)))


def _start(running: contextlib.ExitStack) -> "subprocess.Popen[bytes] | None":
    """The folder we are in may be a stranger's clone, so Python is told not to import from it."""
    try:
        worker = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError:
        return None
    running.enter_context(worker)
    running.callback(worker.kill)
    return worker


def _send(worker: "subprocess.Popen[bytes] | None", *messages: object) -> None:
    if worker and worker.stdin:
        with contextlib.suppress(OSError), worker.stdin:
            worker.stdin.write(b"".join(map(pickle.dumps, messages)))


def _received(worker: "subprocess.Popen[bytes] | None") -> Iterator[Any]:
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while worker and worker.stdout:
            yield pickle.load(worker.stdout)


def work() -> None:
    """A worker's side. It ends at its next result if the process that started it has gone."""
    gc.set_threshold(300_000)
    function, items = pickle.load(sys.stdin.buffer)
    for item in items:
        pickle.dump(function(item), sys.stdout.buffer)
    sys.stdout.buffer.flush()
