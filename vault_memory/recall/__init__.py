"""Notes, facts, search and waking up."""
