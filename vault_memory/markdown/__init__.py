"""Text in, records or edited text out. Nothing here touches a file."""
