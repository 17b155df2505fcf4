"""SQLite mirrors of the vault. Deleting one changes no answer."""
