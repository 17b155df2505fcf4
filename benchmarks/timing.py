"""Timing whole processes against `python -c pass`, taking turns so that both meet the same load."""

import compileall
import contextlib
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from large_vault import as_users_keep_it, generate

import vault_memory

COMMAND = str(Path(sys.executable).with_name("vault-memory"))
BARE = [sys.executable, "-c", "pass"]


@contextlib.contextmanager
def scratch_vault(scale=1.0, notes=None, own_layout=False):
    """A generated vault with a home of its own, old enough for its files' stamps to be trusted."""
    compileall.compile_dir(Path(vault_memory.__file__).parent, quiet=1)  # as an installer does
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VAULT_MEMORY_HOME"] = f"{folder}/home"
        os.environ.pop("VAULT_MEMORY_VAULT", None)
        root = Path(folder, "vault").resolve()
        generate(root, scale, notes)
        if own_layout:
            as_users_keep_it(root)
        time.sleep(2.1)
        yield root


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spent(work):
    """Wall seconds, and the CPU seconds of the processes that it ran. Other load on the machine alters those less."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    wall = seconds(work)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run(command, stdin=b"", *, highest=1, **options):
    """A command's output. An exit status over `highest` ends the benchmark."""
    done = subprocess.run([str(part) for part in command], input=stdin, capture_output=True, **options)
    if not 0 <= done.returncode <= highest:
        raise SystemExit(done.stderr.decode())
    return done.stdout.decode()


def megabytes(command, stdin=b""):
    """A command's peak resident memory, measured from a small parent because a child inherits its parent's peak."""
    wrapper = "import os,sys; print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"
    peak = int(run([sys.executable, "-S", "-c", wrapper, *command], stdin).split()[-1])
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def report(label, work, target=None, rounds=31):
    """Print the median of some work as a multiple of the median bare start."""
    work()
    pairs = [(seconds(lambda: run(BARE)), seconds(work)) for _ in range(rounds)]
    bare, took = (statistics.median(column) for column in zip(*pairs, strict=True))
    verdict = "" if target is None else f"  target {target}x: {'met' if took <= target * bare else 'MISSED'}"
    print(f"{label:<34}{took * 1000:8.1f} ms {took / bare:6.2f}x of {bare * 1000:.1f} ms{verdict}")
