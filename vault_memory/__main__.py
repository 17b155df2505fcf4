"""The entry point. It dispatches `hook` before typer loads, which would triple the hook's time."""

import gc
import sys


def main() -> None:
    gc.set_threshold(50_000)  # imports make many objects and little garbage
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from vault_memory.interfaces import hook

        hook.main()
    from vault_memory.interfaces import cli

    cli.main()


if __name__ == "__main__":
    main()
