"""Files, SQLite and git: the vault's and our own."""
