"""The errors we raise. Each message is one line that gives the cause and the next step."""


class VaultError(Exception):
    """Bad input, or a failure. Nothing was written."""


class VaultNotFound(VaultError):
    """There is no vault where we looked."""


class Conflict(VaultError):
    """Only the user can settle this: a second meaning, an unclear name, or a file that changed meanwhile."""
