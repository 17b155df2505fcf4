INBOX = "memory/inbox.md"


def proposed(vault, files, *paths):
    """The name, kind and meaning of what `start --from` proposes, and its warnings."""
    vault.lay({name: text if isinstance(text, bytes) else text.encode() for name, text in files.items()})
    report = vault.json("start", *(word for path in paths or files for word in ("--from", path)))
    return [(c["name"], c["kind"], c["meaning"]) for c in report["candidates"]], report["warnings"]
