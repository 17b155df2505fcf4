"""Finding names, known and unknown, in running text."""
