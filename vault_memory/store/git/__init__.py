"""The vault's history, and committing to it."""
