"""The only code that touches disk, SQLite or git."""
