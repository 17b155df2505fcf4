"""Refusing an option that is given twice, where the parser would keep only the last of two texts to be written."""

from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand

from vault_memory.errors import VaultError

_SETTINGS = {"--vault", "--to", "--today"}  # a wrapper may give these, and its caller override them


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if any("--dry-run" in option.opts for option in self.params):  # as each command that writes has
            _, _, given = self.make_parser(ctx).parse_args(list(args))
            for option, times in Counter(given).items():
                takes_one = not (option.multiple or getattr(option, "is_flag", False))
                if times > 1 and takes_one and _SETTINGS.isdisjoint(option.opts):
                    raise VaultError(f"{option.opts[0]} takes one value, and is given {times}. Run it once for each.")
        return super().parse_args(ctx, args)


def refusing_repeats(app: typer.Typer) -> typer.Typer:
    for command in app.registered_commands:
        command.cls = _Command
    for group in app.registered_groups:
        if group.typer_instance:
            refusing_repeats(group.typer_instance)
    return app
