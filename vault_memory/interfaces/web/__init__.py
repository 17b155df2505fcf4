"""The local page: `vault-memory browse`."""
