"""Learning from conversations."""
