"""The entry point. It dispatches `hook` before typer loads, which would triple the hook's time."""

import sys


def main() -> None:
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from vault_memory.interfaces import hook

        hook.main()
    from vault_memory.interfaces import cli

    cli.main()


if __name__ == "__main__":
    main()
