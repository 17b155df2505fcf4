"""Memory for coding agents that lives in your own Markdown vault."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from vault_memory.errors import Conflict, VaultError, VaultNotFound
    from vault_memory.model import Answer, Match, Outcome, Result, Source
    from vault_memory.vault import Vault

__all__ = [
    "Answer",
    "Conflict",
    "Match",
    "Outcome",
    "Result",
    "Source",
    "Vault",
    "VaultError",
    "VaultNotFound",
]


def __getattr__(name: str) -> object:
    """Import on first use: the prompt hook passes through this module and cannot afford the rest."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from vault_memory import errors, model, vault

    return next(getattr(module, name) for module in (errors, model, vault) if hasattr(module, name))
