"""The entry point. It dispatches `hook` before typer loads, which would triple the hook's time."""

import gc
import os
import sys


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8":  # file names are UTF-8 like the notes, whatever the locale
        arguments = [argument.encode("utf-8", "surrogateescape") for argument in sys.orig_argv[1:]]
        os.execve(sys.executable, [os.fsencode(sys.executable), *arguments], os.environ | {"PYTHONUTF8": "1"})
    gc.set_threshold(300_000)  # imports and large files make many objects and little garbage
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from vault_memory.interfaces.hooks import hook

        hook.main()
    from vault_memory.interfaces import cli

    cli.main()


if __name__ == "__main__":
    main()
