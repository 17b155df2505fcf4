"""Registering the merge driver in one clone alone: in `.git/info/attributes` and the clone's config."""

import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from vault_memory.store import atomic
from vault_memory.store.git.checkouts import Checkout, checkout_of
from vault_memory.store.git.plumbing import ask, tell

NAME = "vault-memory"
CONFLICTED = 10  # the driver's exit status once it has written markers; after any other but 0, it has written nothing
_KEY = f"merge.{NAME}.driver"
_BY_LINES = "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B"


def command(program: str) -> str:
    """What git's shell runs. If the program is missing or breaks, git's own merge of lines does the work."""
    ours = f"{shlex.quote(program).replace('%', '%%')} merge-driver --marker-size %L -- %O %A %B %P"
    return f"{ours}; case $? in 0) ;; {CONFLICTED}) exit 1;; *) {_BY_LINES} || exit 1;; esac"


def register(root: str, program: str, patterns: Iterable[str], *, dry_run: bool = False) -> bool:
    """Have the files of a vault that match these patterns merged by us. Returns whether anything was to change."""
    if not (checkout := checkout_of(root)):
        return False
    prefix = literal(checkout.within(root))
    lines = [f"{_quoted(f'/{prefix}{pattern}')} merge={NAME}\n" for pattern in patterns]
    old = _attributes(checkout)
    new = _with_block(old, checkout.within(root), "".join(lines))
    is_defined = _defined(checkout) == command(program)
    if not dry_run and not is_defined:
        tell(checkout.top, "config", "--local", "--replace-all", _KEY, command(program))
    if not dry_run and new != old:
        atomic.write(_attributes_file(checkout), new.encode(errors="surrogateescape"))
    return new != old or not is_defined


def unregister(root: str, *, dry_run: bool = False) -> bool:
    """Take that back. The definition stays while another vault of the clone needs it. Returns whether it was there."""
    if not (checkout := checkout_of(root)):
        return False
    old = _attributes(checkout)
    new = _with_block(old, checkout.within(root), "")
    is_left_over = f"merge={NAME}" not in new and bool(_defined(checkout))
    if not dry_run and new != old:
        if new:
            atomic.write(_attributes_file(checkout), new.encode(errors="surrogateescape"))
        else:
            _attributes_file(checkout).unlink()
    if not dry_run and is_left_over:
        tell(checkout.top, "config", "--local", "--remove-section", f"merge.{NAME}")
    return new != old or is_left_over


def is_registered(root: str) -> bool:
    checkout = checkout_of(root)
    return checkout is not None and _opening(checkout.within(root)) in _attributes(checkout)


def registered_program(root: str) -> str | None:
    """The program that merges this vault's files in this clone, if one is registered."""
    checkout = checkout_of(root)
    if not (checkout and is_registered(root)):
        return None
    quoted, found, _ = _defined(checkout).partition(" merge-driver ")
    return "".join(shlex.split(quoted.replace("%%", "%"))) if found else None


def literal(path: str) -> str:
    """A pattern that matches only this path."""
    return re.sub(r"[*?\[\\]", r"\\\g<0>", path)


def _quoted(pattern: str) -> str:
    if not re.search(r'[\s"]', pattern):
        return pattern
    return '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", pattern).replace("\n", r"\n").replace("\r", r"\r"))


def _defined(checkout: Checkout) -> str:
    return (ask(checkout.top, "config", "--local", "--get", _KEY) or "").strip()


def _attributes_file(checkout: Checkout) -> Path:
    return Path(checkout.common, "info", "attributes").resolve()


def _attributes(checkout: Checkout) -> str:
    file = _attributes_file(checkout)
    return file.read_bytes().decode(errors="surrogateescape") if file.exists() else ""


def _opening(prefix: str) -> str:
    return f"# {NAME} merges the vault in {_quoted(f'/{prefix}')} ("


def _with_block(text: str, prefix: str, lines: str) -> str:
    """The attributes with these lines for one vault. They come first, so that any line of the user's overrules them."""
    block = f"{_opening(prefix)}`{NAME} uninstall` removes this).\n{lines}" if lines else ""
    ours = rf"(?m)^{re.escape(_opening(prefix))}.*\n(?:.* merge={NAME}\r?(?:\n|\Z))*"
    changed, count = re.subn(ours, lambda _: block, text)
    return changed if count else block + text
